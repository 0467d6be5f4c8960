// What both entry points export.

export { BaddieError, type ErrorKind } from "./error.js";
export { fromGrid, fromShapes, parse, replay } from "./open.js";
export type * from "./options.js";
export type { Sim } from "./sim.js";
export type * from "./types.js";
