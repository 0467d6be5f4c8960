import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { chromium } from "playwright-core";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const PROJECT = join(PACKAGE, "../..");

/** The native program, which `cargo test --workspace` builds. */
export const BADDIE = process.env.BADDIE ?? join(PROJECT, "target/debug/baddie");

/** @param {string} path */
export const readText = (path) => readFileSync(join(PROJECT, path), "utf8");

/** What the program says in JSON. A run that ends badly for the player still has an answer. @param {...string} words */
export function native(...words) {
  try {
    return JSON.parse(execFileSync(BADDIE, [...words, "--json"], { cwd: PROJECT, encoding: "utf8" }));
  } catch (/** @type {any} */ error) {
    if (error.status === 1) return JSON.parse(error.stdout);
    throw error;
  }
}

/** An empty folder outside the checkout, which lasts as long as the process. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "baddie-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/**
 * A blank page in which a module of `tests/page` is the global `trial`.
 * @param {import("playwright-core").Browser} browser @param {string} name @param {string} phaser
 */
export async function openTrial(browser, name, phaser) {
  const { outputFiles } = await build({
    entryPoints: [join(PACKAGE, "tests/page", name)],
    alias: { phaser },
    absWorkingDir: PACKAGE,
    globalName: "trial",
    bundle: true,
    write: false,
  });
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  return page;
}
