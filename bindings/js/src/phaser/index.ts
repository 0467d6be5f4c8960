export type { Agent } from "./agent.js";
export type * from "./options.js";
export { BaddiePlugin } from "./plugin.js";
