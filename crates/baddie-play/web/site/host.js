// What the playground asks of its page. A worker loads this too, so nothing may touch the document until it is called.

/** @type {{ program?: WebAssembly.Module, isUnsaved: boolean }} */
export const state = { isUnsaved: false };

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  const found = element(selector, HTMLElement);
  if (found.textContent !== text) found.textContent = text;
}

/**
 * @param {string} title
 * @param {string} news
 * @param {string} description
 * @param {boolean} isUnsaved
 */
export function describe(title, news, description, isUnsaved) {
  write("title", title);
  write("#news", news);
  write("#description", description);
  state.isUnsaved = isUnsaved;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  // The browser may first ask the user where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

export function chooseFiles() {
  element("#files", HTMLInputElement).click();
}

/** @param {string} cause */
export function crash(cause) {
  write("#message", `The playground has stopped. Reload the page to start it again.\n${cause}`);
  element("#cover", HTMLElement).hidden = false;
  state.isUnsaved = false;
}

/** A Web Worker with its own copy of the playground, which answers one parcel at a time. */
export class Courier {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{ answer?: Uint8Array, failure?: string }} */
  #reply = {};

  constructor() {
    this.#worker.onmessage = (event) => (this.#reply = event.data);
    this.#worker.onerror = (event) => (this.#reply = { failure: event.message || "it could not be loaded" });
  }

  /** @param {Uint8Array} parcel A view of the program's memory, all of which would be sent with it. */
  send(parcel) {
    this.#worker.postMessage({ program: state.program, parcel: parcel.slice() });
  }

  /** @returns {Uint8Array | undefined} */
  receive() {
    const { answer, failure } = this.#reply;
    this.#reply = {};
    if (failure !== undefined) throw failure;
    return answer;
  }

  stop() {
    this.#worker.terminate();
  }
}
