// WebAssembly gives the same bits as the native program.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as small from "baddie";
import * as large from "baddie/importers";

import { native, PROJECT, readText, scratch } from "./support.js";

const folder = scratch();
const scenes = ["scenes", "scenes/classics"]
  .flatMap((family) => readdirSync(join(PROJECT, family)).map((name) => `${family}/${name}`))
  .filter((path) => path.endsWith(".toml") && /^about = /m.test(readText(path)));
const runs = scenes.map((scene) => {
  const { ticks, hash } = native("run", scene, "--record", join(folder, "run.rec"));
  return { scene, ending: { matches: true, tick: ticks, hash }, recording: readFileSync(join(folder, "run.rec")) };
});

// The larger module takes the smaller's place, so it comes second.
for (const [name, baddie] of Object.entries({ small, large })) {
  test(`every tick of every scene has Rust's hash, in the ${name} module`, async (t) => {
    await baddie.init();
    assert.ok(runs.length >= 50);
    for (const { scene, ending, recording } of runs) assert.deepEqual(baddie.replay(recording), ending, scene);
    t.diagnostic(`${runs.length} scenes match`);
  });
}

test("every scene opens from its files, and ends on its pinned hash", () => {
  const paths = readdirSync(join(PROJECT, "scenes"), { recursive: true, encoding: "utf8" });
  const read = (/** @type {string} */ path) => [path, readFileSync(join(PROJECT, "scenes", path))];
  const files = Object.fromEntries(paths.filter((path) => path.includes(".")).map(read));
  const pinned = readText("crates/baddie-determinism/hashes.txt").trim().split("\n");
  assert.equal(pinned.length, scenes.length);
  for (const [name, ticks, hash] of pinned.map((line) => line.split(" "))) {
    const sim = large.loadScene(`${name.replace("classic-", "classics/")}.toml`, { files });
    for (let tick = 0; tick < Number(ticks); tick++) sim.step();
    assert.equal(sim.getInfo().hash, hash, name);
    sim.free();
  }
  const lacking = { "a.toml": 'level = "cave.tmx"' };
  assert.throws(() => large.loadScene("a.toml", { files: lacking }), { kind: "unreadable", message: /cave\.tmx/ });
});

test("a recording that goes differently does not match", () => {
  const recording = readFileSync(join(PROJECT, "crates/baddie-determinism/frozen/recording-differs-1.bin"));
  assert.equal(small.replay(recording).matches, false);
});

/** As `baddie run` does with a level. @param {import("baddie").Sim} sim @param {string} path */
function assertRunsAsNative(sim, path) {
  const { ticks, hash, outcome } = native("run", path);
  for (const { isPlayer, column, row } of sim.getSpawns()) {
    if (isPlayer) sim.addPlayer(null, column, row);
    else sim.addEnemy("hunter", column, row);
  }
  for (let tick = 0; tick < ticks; tick++) sim.step();
  assert.deepEqual([sim.outcome, sim.getInfo().hash], [outcome, hash]);
}

test("a chase that is built in JavaScript ends on Rust's hash", () => {
  const rows = "..........P..\n.........====\n.E...........\n####^^^######\n";
  writeFileSync(join(folder, "level.txt"), rows);
  assertRunsAsNative(small.parse(rows), join(folder, "level.txt"));
});

test("so does one in a Tiled map", () => {
  const files = { "maps/keep.tmx": readFileSync(join(PROJECT, "scenes/keep.tmx")) };
  assertRunsAsNative(large.load("maps/keep.tmx", { files }), "scenes/keep.tmx");
});

test("a map finds its tileset and template among the files, and names one that is missing", () => {
  const read = (/** @type {string} */ name) => readText(`crates/baddie-files/tests/fixtures/${name}`);
  const files = Object.fromEntries(["cave.tmx", "cave.tsx", "bat.tx"].map((name) => [name, read(name)]));
  assert.match(large.load("cave.tmx", { files }).getTiles().join(""), /#/);
  delete files["cave.tsx"];
  assert.throws(() => large.load("cave.tmx", { files }), { kind: "unreadable", message: /cave\.tsx/ });
});

test("an LDtk project is read as the program reads it", () => {
  const [{ name, width, height }] = native("inspect", "scenes/outpost.ldtk").levels;
  const info = large
    .load("outpost.ldtk", { level: name, files: { "outpost.ldtk": readText("scenes/outpost.ldtk") } })
    .getInfo();
  assert.deepEqual([info.width, info.height], [width, height]);
});

test("a body's reach has a trap and a ledge that is too high", () => {
  const sim = large.parse(
    "........\n.......#\n.......#\n.......#\n.......#\n##.#####\n##.#####\n##.#####\n##.#####\n########",
  );
  const { reachable, traps, unreachable } = sim.getReach(0, 4);
  assert.deepEqual([reachable.length, traps, unreachable], [6, [[2.5, 8.5]], [[7.5, 0.5]]]);
});
