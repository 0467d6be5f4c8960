// Serves the built site from a sub-path, and drives it in headless Chromium.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const DIST = new URL("../dist/", import.meta.url);
const FOLDER = "/some/folder/";
/** As on the plainest host, WebAssembly has no type of its own. */
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
]);
const PATIENCE = 60_000;

/** @typedef {[number, number]} Point */

export async function serve() {
  const server = createServer(async (request, response) => {
    const path = request.url ?? "";
    const name = path.slice(FOLDER.length) || "index.html";
    const isOurs = path.startsWith(FOLDER) && !name.includes("/");
    const bytes = isOurs ? await readFile(new URL(name, DIST)).catch(() => undefined) : undefined;
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES.get(extname(name)) ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${FOLDER}`, close: () => server.close() };
}

/** @param {string[]} flags */
export function launch(flags = ["--enable-unsafe-swiftshader"]) {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert(executablePath, "chromium is not on PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic", ...flags] });
}

/**
 * Tries until `attempt` stops throwing.
 * @template Value
 * @param {() => Promise<Value>} attempt
 */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** One visit to the playground. */
export class Visit {
  /**
   * Errors, and requests for anything but the site's own files.
   * @type {string[]}
   */
  faults = [];
  /** @type {import("playwright-core").Download[]} */
  #downloads = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {string} address
   */
  static async open(browser, address, viewport = { width: 1280, height: 720 }) {
    const visit = new Visit(await browser.newPage({ viewport }));
    const { page, faults } = visit;
    page.context().on("request", (request) => {
      const isOurs = request.url().startsWith(address) && request.method() === "GET" && !request.url().includes("?");
      if (!isOurs) faults.push(`${request.method()} ${request.url()}`);
    });
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("download", (download) => visit.#downloads.push(download));
    await page.goto(address);
    await visit.reads("#description", /Tick [1-9]/);
    return visit;
  }

  /**
   * Waits for an element's text to match.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  reads(selector, pattern) {
    return eventually(async () => {
      const text = (await this.page.locator(selector).textContent()) ?? "";
      return pattern.exec(text) ?? assert.fail(`${selector} reads “${text}”, not ${pattern}`);
    });
  }

  async frames(count = 3) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {string} key */
  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  /**
   * With one point, it is a click.
   * @param {Point[]} points
   */
  async drag(...points) {
    for (const [index, point] of points.entries()) {
      await this.page.mouse.move(...point);
      await this.frames(2);
      if (points.length === 1) await this.page.mouse.click(...point);
      else if (index === 0) await this.page.mouse.down();
      await this.frames(2);
    }
    if (points.length > 1) await this.page.mouse.up();
    await this.frames();
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** @param {Record<string, string | Uint8Array>} files */
  async drop(files) {
    const entries = Object.entries(files).map(([name, content]) => ({ name, base64: Buffer.from(content).toString("base64") }));
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const { name, base64 } of entries) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      }
      return transfer;
    }, entries);
    await this.page.dispatchEvent("canvas", "dragover", { dataTransfer });
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  /** @param {string} name */
  async downloaded(name) {
    const find = async () => this.#downloads.find((it) => it.suggestedFilename() === name) ?? assert.fail(`no ${name}`);
    return readFile(await (await eventually(find)).path());
  }

  /**
   * How many pixels of a rectangle are of a colour.
   * @param {number} colour
   * @param {[number, number, number, number]} area
   */
  async count(colour, [x, y, width, height]) {
    const { data } = PNG.sync.read(await this.page.screenshot({ clip: { x, y, width, height } }));
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += Number(data.readUIntBE(at, 3) === colour);
    return count;
  }

  /** @param {string} name */
  async photograph(name) {
    await this.page.screenshot({ path: `screenshots/${name}.png` });
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
