// Uses the built site as a visitor does. Places on the canvas are for a window of 1280×720, unless a test says.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Visit, eventually, launch, serve } from "./driver.js";

/** @typedef {import("./driver.js").Point} Point */

const STONE = 0x3a4666;
const SURFACE = 0x2fd1a0;
const ENEMY = 0xff6f3c;
const ERROR = 0xf29c9c;
/** @type {Record<string, Point>} */
const AT = {
  editTab: [1114, 57],
  solid: [1072, 168],
  brainTab: [1240, 57],
  walker: [990, 170],
  brainText: [1200, 560],
  chooseFiles: [824, 55],
};

const site = await serve();
const browser = await launch();
after(async () => {
  await browser.close();
  site.close();
});

/** @param {Visit} visit */
async function position(visit) {
  const [, tick, column] = await visit.reads("#description", /Tick (\d+)\. The player is at (\d+),/);
  return { tick: Number(tick), column: Number(column) };
}

/** A hall with no spawns, a ladder and a wall, whose tiles mean nothing without their tileset. */
const MAP = `<map orientation="orthogonal" width="10" height="7" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../tiles/a.tsx"/><tileset firstgid="2" source="../tiles/b.tsx"/>
  <layer name="tiles" width="10" height="7"><data encoding="csv">
  0,0,0,0,0,0,0,0,0,0,${"0,0,0,0,0,0,0,0,1,1,".repeat(4)}2,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1,1,1,1,1</data></layer></map>`;

/** @param {string} type */
const tileset = (type) =>
  `<tileset name="${type}" tilewidth="8" tileheight="8" tilecount="1"><tile id="0" type="${type}"/></tileset>`;

test("it opens on a running chase, which is played, rewound, painted and downloaded", async () => {
  const visit = await Visit.open(browser, site.address);
  assert.equal(await visit.page.title(), "keep - baddie playground");
  await visit.reads("#news", /Demo: move to take over/);

  // The demo's player waits, and then goes left.
  await visit.press("r");
  const start = await position(visit);
  await visit.page.keyboard.down("ArrowRight");
  await eventually(async () => assert((await position(visit)).column > start.column));
  await visit.page.keyboard.up("ArrowRight");
  await visit.press("p");
  await visit.reads("#news", /^Paused/);

  await visit.page.keyboard.down("Backspace");
  await visit.reads("#description", /Tick 0\./);
  await visit.page.keyboard.up("Backspace");
  await visit.reads("#news", /Rewound/);
  assert.equal((await position(visit)).column, start.column);

  /** @type {[number, number, number, number]} */
  const stroke = [431, 365, 110, 22];
  assert.equal(await visit.count(STONE, stroke), 0);
  await visit.drag(AT.editTab);
  await visit.drag(AT.solid);
  await visit.drag([442, 376], [530, 376]);
  assert((await visit.count(STONE, stroke)) > 1500);
  assert.equal(await visit.page.title(), "*keep - baddie playground");
  await visit.photograph("painting");

  await visit.press("Control+s");
  await visit.press("Enter");
  const rows = String(await visit.downloaded("keep-1.toml")).split("'''")[1].trim().split("\n");
  assert.equal(rows[10].slice(17, 24), ".#####.");
  await visit.reads("title", /^keep-1.toml/);

  await visit.press("Control+Shift+s");
  await visit.press("Enter");
  await visit.drop({ "run.rec": await visit.downloaded("keep-1-1.rec") });
  await visit.reads("title", /^run.rec/);
  await visit.close();
});

test("a brain file is edited into an error, and out again", async () => {
  const visit = await Visit.open(browser, site.address);
  await visit.drag(AT.brainTab);
  await visit.drag(AT.walker);
  await visit.reads("#description", /in state walk\./);
  await visit.press("p");
  await visit.drag(AT.brainText);
  await visit.press("Control+a");
  const brain = 'world = "platformer"\n[params]\npace = { default = 2, min = 0, max = 9 }\n[[state]]\nname = "<b>stroll"\nspeed = "$pace"\ndo = "wlak"';
  await visit.paste(brain);
  await visit.reads("#news", /walker.toml, line 7: .*`wlak`.*`walk`/);
  await visit.reads("#description", /in state walk\./);
  assert((await visit.count(ERROR, [730, 215, 540, 60])) > 400, "the error is framed under its line");
  await visit.photograph("brain-error");

  for (let count = 0; count < 4; count++) await visit.page.keyboard.press("Backspace");
  await visit.page.keyboard.type('alk"');
  await visit.reads("#description", /in state <b>stroll\./);
  assert.doesNotMatch((await visit.reads("#news", /.*/s))[0], /line/);
  assert.equal(await visit.page.locator("b").count(), 0);

  await visit.press("Control+s");
  await visit.press("Enter");
  assert.equal(String(await visit.downloaded("walker.toml")), brain.replace("wlak", "walk"));
  assert.match(String(await visit.downloaded("walker-1.toml")), /brain = "walker.toml"/);
  await visit.close();
});

test("a level is dropped with one tileset and asks for the other, and is checked in a worker", async () => {
  const visit = await Visit.open(browser, site.address);
  await visit.press("p");
  const name = "<img src=x onerror=alert(1)>.tmx";
  await visit.drop({ "a.tsx": tileset("solid"), [name]: MAP });
  await visit.reads("#news", /<img src=x onerror=alert\(1\)>.tmx needs b.tsx/);
  await visit.photograph("missing-tileset");

  const chooser = visit.page.waitForEvent("filechooser");
  await visit.drag(AT.chooseFiles);
  await (await chooser).setFiles({ name: "b.tsx", mimeType: "text/xml", buffer: Buffer.from(tileset("ladder")) });
  await visit.reads("#news", /Caught by/);
  assert.equal(await visit.page.title(), `${name} - baddie playground`);
  assert.equal(await visit.page.locator("img").count(), 1);

  // The graph is baked in slices.
  await visit.press("1");
  await eventually(async () => assert((await visit.count(SURFACE, [0, 40, 950, 600])) > 100));
  await visit.press("0");
  await visit.reads("#news", /reaches 11 of 11 cells/);
  await visit.photograph("own-level");
  await visit.drop({ "b.tsx": tileset("solid") });
  await visit.reads("#news", /reaches 10 of 10 cells/);
  await visit.close();
});

test("a narrow window shows the whole chase, with the panel under it", async () => {
  const visit = await Visit.open(browser, site.address, { width: 390, height: 760 });
  await visit.press("p");
  assert((await visit.count(ENEMY, [0, 40, 390, 600])) > 5, "the hunter is in view");
  assert((await visit.count(STONE, [0, 380, 390, 60])) > 3000);
  await visit.photograph("narrow");
  await visit.drag([356, 18]);
  await visit.photograph("narrow-panel");
  assert((await visit.count(STONE, [300, 40, 90, 280])) > 1000);
  assert((await visit.count(STONE, [0, 380, 390, 60])) < 100);
  await visit.close();
});

test("it says that it is loading, and why it cannot start", async () => {
  const page = await browser.newPage();
  const message = page.getByRole("alert");
  /** @type {Promise<import("playwright-core").Route>} */
  const request = new Promise((resolve) => void page.route("**/*.wasm", resolve));
  await page.goto(site.address);
  const route = await request;
  assert.equal(await message.textContent(), "Loading…");
  await route.fulfill({ status: 404 });
  await message.getByText(/could not start.*404/s).waitFor();
  await page.goto(new URL("../dist/index.html", import.meta.url).href);
  await message.getByText("web server").waitFor();
  await page.close();

  const plain = await launch(["--disable-3d-apis"]);
  try {
    const page = await plain.newPage();
    await page.goto(site.address);
    await page.getByRole("alert").getByText("needs WebGL").waitFor();
    await page.screenshot({ path: "screenshots/no-webgl.png" });
  } finally {
    await plain.close();
  }
});
