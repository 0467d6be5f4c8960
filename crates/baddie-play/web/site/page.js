// Starts the playground, and hands it the files that are dropped or chosen.
import init, { Page } from "./baddie_play.js";
import { crash, element, state } from "./host.js";

/** The most that the readers take. */
const MOST_MIB = 160;

export async function start() {
  const response = await fetch(new URL("baddie_play_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  // Compiling from the stream would need the host to know the type of a .wasm file.
  state.program = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: state.program });

  const canvas = element("canvas", HTMLCanvasElement);
  const page = await Page.start(canvas);
  element("#cover", HTMLElement).hidden = true;
  canvas.focus();
  canvas.addEventListener("webglcontextlost", () => crash("The browser took its graphics away."));
  takeFiles(page, canvas);
  addEventListener("keydown", keepOwnKeys, { capture: true });
  addEventListener("beforeunload", (event) => state.isUnsaved && event.preventDefault());
}

/** @param {KeyboardEvent} event */
function keepOwnKeys(event) {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if (event.key === "F1" || (isCommand && ["b", "g"].includes(event.key))) event.preventDefault();
}

/**
 * @param {Page} page
 * @param {HTMLCanvasElement} canvas
 */
function takeFiles(page, canvas) {
  // Files are handed over in the order that they came, however long each takes to read.
  let queue = Promise.resolve();
  /** @param {File[]} files */
  const take = (files) => {
    if (files.length > 0) queue = queue.then(() => handOver(page, files));
    canvas.focus();
  };
  /** @param {DragEvent} event */
  const drop = (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])];
    const folder = items.map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (folder) page.complain(`${folder.name} is a folder; drop the files that are in it.`);
    else take([...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", drop, { capture: true });

  const input = element("#files", HTMLInputElement);
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    // Or choosing the same file again, once it is edited, would be no change.
    input.value = "";
  });
}

/**
 * @param {Page} page
 * @param {File[]} files
 */
async function handOver(page, files) {
  const contents = [];
  for (const file of files) {
    if (file.size > MOST_MIB * 2 ** 20) return page.complain(`${file.name} is larger than ${MOST_MIB} MiB; split it.`);
    try {
      contents.push(new Uint8Array(await file.arrayBuffer()));
    } catch {
      return page.complain(`${file.name} cannot be read; check that it is a file, and drop it again.`);
    }
  }
  page.receive(
    files.map((file) => file.name),
    contents,
  );
}
