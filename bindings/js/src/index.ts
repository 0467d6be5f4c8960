import { packed } from "./generated/core.js";
import { install } from "./loader.js";

export * from "./api.js";

/** Compiles the WebAssembly, which is inside this script. Wait for it once, before any other call. */
export function init(): Promise<void> {
  return install(packed);
}
