// The tarball, installed in an empty folder. BADDIE_PICTURES names a folder for screenshots of the example.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { launch, PACKAGE, readText, scratch } from "./support.js";

/** The aim is 500,000, which the library is too large for. This only keeps it from growing unnoticed. */
const MOST_GZIPPED = 1_500_000;

const folder = scratch();
/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(folder, name), text);
/** @type {(page: string, language: string) => string[]} */
const samples = (page, language) =>
  [...readText(page).matchAll(/^```(\w+)\n([^]*?)^```/gm)].filter((it) => it[1] === language).map((it) => it[2]);

const [tarball] = readdirSync(join(PACKAGE, "dist"));
write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", join(PACKAGE, "dist", tarball));

const browser = await launch();
after(() => browser.close());

/**
 * A page of that folder, whose errors fail the test.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function visit(name, options) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(pathToFileURL(join(folder, name)).href);
  return page;
}

test("it has the workspace's version and licences, and has not grown", (t) => {
  const read = (/** @type {string} */ name) => readFileSync(join(folder, "node_modules/baddie", name), "utf8");
  assert.equal(JSON.parse(read("package.json")).version, /^version = "(.*)"/m.exec(readText("Cargo.toml"))?.[1]);
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) assert.equal(read(name), readText(name));
  const [small, large] = ["baddie", "baddie-importers"].map(
    (name) => gzipSync(read(`lib/${name}.min.js`), { level: 9 }).length,
  );
  t.diagnostic(`${small} bytes gzipped, and ${large} with the importers`);
  assert.ok(small <= MOST_GZIPPED);
});

test("the first example of the manual and of the README runs in Node, and bundled", async () => {
  for (const page of ["docs/javascript.md", "bindings/js/README.md"]) {
    write("chase.js", samples(page, "js")[0]);
    assert.match(run(process.execPath, "chase.js"), /^caught/);
  }
  const { outputFiles } = await build({
    absWorkingDir: folder,
    entryPoints: ["chase.js"],
    bundle: true,
    format: "esm",
    write: false,
  });
  write(
    "bundled.html",
    `<script>console.log = (text) => (document.title = text)</script><script type="module">${outputFiles[0].text}</script>`,
  );
  await (await visit("bundled.html")).waitForFunction("document.title.startsWith('caught')");
});

test("the manual's script tag runs a chase", async () => {
  write("tag.html", samples("docs/javascript.md", "html")[0]);
  await (await visit("tag.html")).getByText("caught").waitFor();
});

test("its types check the manual's examples, and catch a wrong key", () => {
  symlinkSync(join(PACKAGE, "node_modules/phaser"), join(folder, "node_modules/phaser"));
  const wrong = '// @ts-expect-error\nsim.addEnemy("hunter", 0, 0, { body: { runSped: 1 } });';
  write("chase.ts", samples("docs/javascript.md", "js")[0] + wrong);
  write("scene.ts", samples("docs/phaser.md", "ts")[0]);
  const tsc = [join(PACKAGE, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext"];
  run(process.execPath, ...tsc, "chase.ts");
  run(process.execPath, ...tsc, "--skipLibCheck", "scene.ts");
});

test("the example game is bundled, takes keys, and ends in a catch", async () => {
  cpSync(join(PACKAGE, "example"), folder, { recursive: true });
  await build({ absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, outfile: "game.js" });
  const screens = { laptop: { width: 1366, height: 768 }, narrow: { width: 390, height: 780 } };
  for (const [name, viewport] of Object.entries(screens)) {
    const page = await visit("index.html", { viewport });
    await page.getByText("Lanterns to take").waitFor();
    await page.keyboard.press("r");
    if (process.env.BADDIE_PICTURES) {
      await page.waitForTimeout(1500);
      await page.screenshot({ path: join(process.env.BADDIE_PICTURES, `phaser-${name}.png`) });
    }
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    // Standing still, the thief is caught. Running right, it meets the spikes first.
    if (name === "narrow") await page.getByRole("button", { name: "Right" }).dispatchEvent("pointerdown");
    await page.getByText(name === "narrow" ? "Spiked" : "Caught by").waitFor({ timeout: 60_000 });
    await page.getByText("Lanterns to take").waitFor();
    await page.close();
  }
});
