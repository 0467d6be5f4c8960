// Does the work that cannot be sliced, off the page's thread.
import init, { answer } from "./baddie_play.js";

/** @param {MessageEvent<{ program: WebAssembly.Module, parcel: Uint8Array }>} event */
self.onmessage = async ({ data: { program, parcel } }) => {
  try {
    await init({ module_or_path: program });
    self.postMessage({ answer: answer(parcel) });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
