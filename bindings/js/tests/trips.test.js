// The example's two walkers, and two with fitted movement, make trips in ten real levels, in Chromium and under Arcade physics.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { GRAVITY, KINDS } from "../example/characters.js";
import { TILE } from "../example/level.js";
import { BADDIE, launch, openTrial } from "./support.js";

const { BADDIE_LEVELS, BADDIE_SEED = "1" } = process.env;

/** A character's true numbers, for the search that picks goals. @param {"goblin" | "hound"} kind */
function trueBody(kind) {
  const { width, height, runSpeed, jumpSpeed } = KINDS[kind];
  return {
    width: width / TILE,
    height: height / TILE,
    run_speed: runSpeed / TILE,
    jump_height: (jumpSpeed ** 2 / (2 * GRAVITY) - jumpSpeed / 120) / TILE,
    gravity: GRAVITY / TILE,
    max_fall_speed: 400 / TILE,
    climb_speed: kind === "goblin" ? 4 : 0,
    drop_through: kind === "goblin",
  };
}

test(
  "97% of trips arrive, calmly",
  { skip: !BADDIE_LEVELS && "set BADDIE_LEVELS to the folder of real levels" },
  async (t) => {
    const bodies = JSON.stringify({ goblin: trueBody("goblin"), hound: trueBody("hound") });
    const tool = join(dirname(BADDIE), "examples/arcade_trips");
    const courses = JSON.parse(execFileSync(tool, [BADDIE_LEVELS ?? "", BADDIE_SEED, bodies], { encoding: "utf8" }));
    const browser = await launch();
    t.after(() => browser.close());
    for (const phaser of ["phaser", "phaser3"]) {
      const page = await openTrial(browser, "trips.js", phaser);
      for (const kind of ["goblin", "hound", "fitted hound", "fitted leaper"]) {
        await t.test(`the ${kind}, in ${phaser}`, async (t) => {
          const results = [];
          for (const { name, rows, trips } of courses) {
            const given = [rows, kind, trips[kind] ?? trips.hound, Number(BADDIE_SEED)];
            /** @type {Awaited<ReturnType<typeof import("./page/trips.js").tour>>} */
            const made = await page.evaluate(`trial.tour(...${JSON.stringify(given)})`);
            for (const result of made)
              if (result.outcome !== "arrived") t.diagnostic(`${name}: ${JSON.stringify(result)}`);
            results.push(...made);
          }
          const arrived = results.filter(({ outcome }) => outcome === "arrived").length;
          const seconds = results.reduce((sum, { ticks }) => sum + ticks / 60, 0);
          const reversals = results.reduce((sum, result) => sum + result.reversals, 0) / seconds;
          t.diagnostic(`${arrived} of ${results.length} arrive, with ${reversals.toFixed(2)} reversals a second`);
          assert.ok(results.length >= 100 && arrived >= 0.97 * results.length);
          assert.ok(reversals <= 1.5 && results.every(({ outcome }) => outcome !== "twitched"));
        });
      }
    }
  },
);
