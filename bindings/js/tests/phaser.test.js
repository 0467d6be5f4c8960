import { after, test } from "node:test";

import { launch, openTrial, readText } from "./support.js";

const brains = ["walker.toml", "shy-ghost.toml", "weaver.toml"];
const files = Object.fromEntries(brains.map((name) => [name, readText(`scenes/classics/brains/${name}`)]));

const browser = await launch();
after(() => browser.close());

await test("the plugin", async (t) => {
  for (const phaser of ["phaser", "phaser3"]) {
    const page = await openTrial(browser, "plugin.js", phaser);
    for (const name of /** @type {string[]} */ (await page.evaluate("Object.keys(trial)"))) {
      await t.test(`${name}, in ${phaser}`, () => page.evaluate(`trial.${name}(${JSON.stringify(files)})`));
    }
  }
});
