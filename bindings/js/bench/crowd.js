// A tick of 1,000 hunters through the package, against the same tick in native Rust. Build the package first.

import { execFileSync } from "node:child_process";

import { init, parse } from "baddie";

const HUNTERS = 1000;
const TICKS = 1200;
const ROUNDS = 7;

const ROWS = [
  "..E.......E.........E.........E.........E.......",
  "======..======....======....======....======....",
  "................................................",
  "......E.........E.........E.........E.........E.",
  "....======....======....======....======....====",
  "................................................",
  ".E.........E.......#....P........#.....E......E.",
  "########..##########################..##########",
  "################################################",
].join("\n");

function crowd() {
  const sim = parse(ROWS, { eventsOnly: true });
  const [player, ...enemies] = sim.getSpawns();
  sim.addPlayer(null, player.column, player.row);
  for (let index = 0; index < HUNTERS; index++) {
    const { column, row } = enemies[index % enemies.length];
    sim.addEnemy("hunter", column, row);
  }
  return sim;
}

/**
 * As `wasm/examples/native_crowd.rs`. For `think`, a second simulation stands in for the game's physics.
 * @param {string} way
 */
function inJavaScript(way) {
  const moved = crowd();
  const observed = crowd();
  let spent = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    moved.press(1, { x: Math.floor(tick / 120) % 2 === 0 ? 1 : -1 });
    const bodies =
      way === "think" &&
      moved.getActors().map(({ actor, x, y, vx, vy, footing, facing }) => ({ actor, x, y, vx, vy, footing, facing }));
    const start = performance.now();
    if (bodies) observed.think(bodies);
    else moved.step();
    spent += performance.now() - start;
    if (bodies) moved.step();
  }
  const { hash } = (way === "think" ? observed : moved).getInfo();
  moved.free();
  observed.free();
  return { microseconds: (spent * 1000) / TICKS, hash };
}

/** @param {string} way */
function inRust(way) {
  const cargo = ["run", "--quiet", "--release", "--package=baddie-js", "--example=native_crowd", "--", ROWS, way];
  const [microseconds, hash] = execFileSync("cargo", cargo, { encoding: "utf8" }).trim().split(" ");
  return { microseconds: Number(microseconds), hash };
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

await init();
for (const way of ["step", "think"]) {
  const rounds = Array.from({ length: ROUNDS }, () => ({ rust: inRust(way), js: inJavaScript(way) }));
  if (rounds.some(({ rust, js }) => rust.hash !== js.hash)) throw new Error(`the two did different work in ${way}`);
  const rust = median(rounds.map((round) => round.rust.microseconds));
  const js = median(rounds.map((round) => round.js.microseconds));
  const ratio = median(rounds.map((round) => round.js.microseconds / round.rust.microseconds));
  console.log(
    `${way}: ${js.toFixed(0)} µs a tick, against ${rust.toFixed(0)} µs in Rust: ${ratio.toFixed(2)} times; the target is 2`,
  );
}
