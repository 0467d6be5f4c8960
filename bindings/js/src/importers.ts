// All of `baddie`, and the readers of editors' files.

import { packed } from "./generated/importers.js";
import { install } from "./loader.js";

export * from "./api.js";
export { load, loadScene } from "./open.js";

/** Compiles the larger WebAssembly module, in which every simulation opens from then on. */
export function init(): Promise<void> {
  return install(packed);
}
