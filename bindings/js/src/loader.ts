// Compiles the module, and keeps the instance in which new simulations open.

import { BaddieError } from "./error.js";
import { Module } from "./module.js";

let loaded: { compiled: WebAssembly.Module; module: Module } | undefined;

/** By size: the larger module has all that the smaller does. */
let largest = { size: 0, ready: Promise.resolve() };

/** Takes a module's gzipped bytes in base64. */
export function install(packed: string): Promise<void> {
  if (packed.length > largest.size) {
    const before = largest;
    const ready = before.ready.catch(() => {}).then(() => start(packed));
    largest = { size: packed.length, ready };
    // A later call may then try again.
    ready.catch(() => (largest = largest.ready === ready ? { size: 0, ready: Promise.resolve() } : largest));
  }
  return largest.ready;
}

async function start(packed: string): Promise<void> {
  const text = atob(packed);
  const gzipped = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) gzipped[index] = text.charCodeAt(index);
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const compiled = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  const module = new Module();
  loaded = { compiled, module: module.start(await WebAssembly.instantiate(compiled, module.imports)) };
}

export function currentModule(): Module {
  if (!loaded) throw new BaddieError("invalid", "baddie has not loaded; `await init()` first");
  if (loaded.module.isBroken) {
    const module = new Module();
    loaded.module = module.start(new WebAssembly.Instance(loaded.compiled, module.imports));
  }
  return loaded.module;
}
