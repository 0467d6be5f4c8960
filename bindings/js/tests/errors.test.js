// Whatever a script gets wrong is an ordinary error.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import * as baddie from "baddie";

import { currentModule } from "../lib/loader.js";
import { BODY, dice, play, stepIn, TILE, WALL } from "./game.js";
import { readText } from "./support.js";

const { BaddieError, parse } = baddie;

test("a call before `init` says so", async () => {
  assert.throws(() => parse("."), { kind: "invalid", message: /await init/ });
  await Promise.all([baddie.init(), baddie.init()]);
});

/** A chase over a wall, by a step function that `meddle` is called from. @param {(body: any) => void} meddle */
function chase(meddle = () => {}) {
  const sim = parse(WALL.join("\n"), { tileSize: TILE });
  const step = stepIn(WALL);
  sim.addController(
    "hopper",
    (body, memory, intent) => {
      step(body, memory, intent);
      meddle(body);
    },
    2,
  );
  sim.addPlayer(null, 9, 2);
  return { sim, addHunter: () => sim.addEnemy("hunter", 0, 6, { controller: "hopper", body: BODY }) };
}

test("a message names the argument as JavaScript spells it, and the call changes nothing", () => {
  /** @type {any} */
  const sim = chase().sim;
  const before = sim.snapshot();
  /** @type {[() => unknown, RegExp][]} */
  const cases = [
    [() => sim.setTile(1.5, 0, "#"), /`column` is 1.5; use a whole number/],
    [() => sim.setTile(2 ** 32, 0, "#"), /`column` is 4294967296/],
    [() => sim.addLink(0, 0, "3", 0), /`toColumn` is "3"/],
    [() => sim.stun(1), /`seconds` is missing/],
    [() => sim.press(1, { jumps: true }), /no key "jumps"/],
    [() => sim.addEnemy("hunter", 0, 6, { body: { runSpeed: NaN } }), /`options.body.runSpeed` is NaN/],
    [() => sim.addEnemy("hunter", 0, 6, { body: { runSped: 2 } }), /`runSped`.*`runSpeed`/],
    [() => sim.addEnemy("hunter", 0, 6, new Map()), /`options` is an object; use .* plain object/],
    [
      () =>
        sim.think([
          { actor: 1, x: 0, y: 0 },
          { actor: 1, x: 0 },
        ]),
      /`bodies\[1\].y` is missing/,
    ],
    [() => sim.think([{ actor: 1, x: 0, y: 0, footing: "floor" }]), /`bodies\[0\].footing` is "floor"/],
    [() => sim.getReach(0, 6), /baddie\/importers/],
    [() => parse("#".repeat(9000)), /8,?192/],
  ];
  for (const [call, message] of cases) assert.throws(call, { name: "BaddieError", kind: "invalid", message });
  assert.throws(() => sim.getActor(7), { kind: "badHandle" });
  assert.deepEqual(sim.snapshot(), before);
});

test("any arguments to any call give a result or a refusal", () => {
  /** @type {Record<string, unknown>} */
  const cycle = {};
  cycle.body = cycle;
  const detached = new Uint8Array(8);
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  const numbers = [
    0,
    1,
    1,
    2,
    2,
    3,
    6,
    -1,
    0.5,
    255,
    1e6,
    2 ** 31 - 1,
    -(2 ** 31),
    2 ** 32,
    1e19,
    1e30,
    -1e38,
    1e300,
    NaN,
    Infinity,
  ];
  const keys = [
    "x",
    "y",
    "actor",
    "width",
    "height",
    "tileSize",
    "origin",
    "seed",
    "tickRate",
    "health",
    "time",
    "pause",
    "body",
    "intent",
  ];
  const others = [
    undefined,
    null,
    true,
    "",
    "#",
    "hunter",
    "hopper",
    "route",
    "a.toml",
    "\0\ud800",
    1n,
    Symbol(),
    () => {},
    cycle,
    [],
    new Array(2 ** 31),
    [
      [0, 0],
      [1e30, 3],
    ],
    [
      [0, 0],
      [48, 0],
    ],
    detached,
    new Uint8Array(40),
    Object.create(null),
    Promise.resolve(),
  ];
  const roll = dice(Number(process.env.BADDIE_SEED ?? 1));
  /** @type {() => unknown} */
  const any = () => {
    const kind = roll(10);
    if (kind === 9) return [{ actor: 1, x: any(), y: any() }];
    if (kind === 8) return { [keys[roll(keys.length)]]: any() };
    return kind < 6 ? numbers[roll(roll(2) ? 7 : numbers.length)] : others[roll(others.length)];
  };
  const prototype = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(chase().sim));
  const methods = Object.keys(prototype).filter(
    (name) => prototype[name].value && !["constructor", "free"].includes(name),
  );
  let accepted = 0;
  for (const name of [...methods, "parse", "fromGrid", "fromShapes", "replay"]) {
    const { sim, addHunter } = chase();
    addHunter();
    /** @type {any} */
    const owner = name in sim ? sim : baddie;
    for (let round = 0; round < (owner[name].length > 0 ? 400 : 1); round++) {
      const given = Array.from({ length: owner[name].length }, any);
      if (["parse", "addEnemy"].includes(name) && roll(2)) given[0] = name === "parse" ? ".\n#" : "hunter";
      try {
        owner[name](...given)?.free?.();
        accepted++;
        sim.step();
      } catch (error) {
        assert.ok(error instanceof BaddieError && error.kind !== "bug", `${name}: ${error}`);
      }
    }
    sim.free();
  }
  assert.ok(accepted > 300);
});

test("a freed simulation refuses every call, and can be freed again", () => {
  const { sim } = chase();
  sim.free();
  sim.free();
  for (const call of [
    () => sim.step(),
    () => sim.think([]),
    () => sim.getActors(),
    () => sim.snapshot(),
    () => sim.outcome,
  ]) {
    assert.throws(call, { kind: "badHandle", message: /freed/ });
  }
});

test("what a step function throws comes out of the call, and the chase goes on as if it had only been late", () => {
  const mistake = new RangeError("mine");
  for (const failsAt of Array.from({ length: 60 }, (_, index) => 17 * index)) {
    let calls = 0;
    const { sim, addHunter } = chase(() => {
      if (calls++ === failsAt) throw mistake;
    });
    assert.throws(
      () => addHunter() && play(sim),
      (thrown) => thrown === mistake,
      `call ${failsAt}`,
    );
    if (sim.getActors().length === 1) addHunter();
    play(sim, 300);
    assert.equal(sim.outcome, "caught", `call ${failsAt}`);
  }
});

test("one that fails for a while throws on each tick, and the chase then goes on", () => {
  let isBroken = false;
  const { sim, addHunter } = chase(() => assert.ok(!isBroken));
  addHunter();
  play(sim, 50);
  isBroken = true;
  for (let tick = 0; tick < 20; tick++) assert.throws(() => sim.step(), assert.AssertionError);
  isBroken = false;
  play(sim, 300);
  assert.equal(sim.outcome, "caught");
});

test("a route that was sought with a broken step function is not remembered, and nothing else changes", () => {
  let isBroken = true;
  const { sim } = chase((body) => isBroken && delete body.vy);
  sim.setTile(0, 0, "=");
  sim.addMover(
    [
      [24, 4],
      [40, 4],
    ],
    16,
    8,
    10,
  );
  sim.addFile("walker.toml", readText("scenes/classics/brains/walker.toml"));
  sim.addEnemy("walker.toml", 3, 6, { params: { pace: 1 } });
  play(sim, 10);
  const before = [sim.getInfo(), sim.getMovers(), sim.getCost(0, 0)];
  const find = () => sim.findRoute(0, 6, 9, 2, { controller: "hopper", body: BODY });
  assert.throws(find, { kind: "invalid", message: /`body.vy` is missing/ });
  assert.deepEqual([sim.getInfo(), sim.getMovers(), sim.getCost(0, 0)], before);
  isBroken = false;
  assert.ok(find().arrives);
});

test("a step function cannot call or free its own simulation", () => {
  for (const method of /** @type {const} */ (["step", "getInfo", "free"])) {
    const { sim, addHunter } = chase(() => sim[method]());
    assert.throws(() => addHunter() && play(sim), { kind: "invalid", message: /middle of a call/ });
    assert.equal(sim.getInfo().width, 10);
  }
});

test("it can call another, even one that makes the memory grow", () => {
  const plain = chase();
  plain.addHunter();
  play(plain.sim);
  const other = chase().sim;
  const before = currentModule().bytes.length;
  let calls = 0;
  const { sim, addHunter } = chase(() => {
    if (calls++ % 700 === 0) other.addFile(`file ${calls}`, new Uint8Array(before));
    other.think([{ actor: 1, x: 150, y: 41 }]);
  });
  addHunter();
  play(sim);
  assert.ok(currentModule().bytes.length > before);
  assert.deepEqual(sim.snapshot(), plain.sim.snapshot());
});

test("the garbage collector frees a simulation, even one that its step function refers to", async (t) => {
  setFlagsFromString("--expose-gc");
  const free = t.mock.method(currentModule(), "free");
  const forget = () => {
    const { sim } = chase(() => sim);
    return new WeakRef(sim);
  };
  const forgotten = forget();
  for (let round = 0; round < 5; round++) {
    await new Promise((resolve) => setTimeout(resolve));
    runInNewContext("gc")();
  }
  assert.ok(!forgotten.deref() && free.mock.callCount() > 0);
});

test("after the module runs out of stack, its simulations say so and new ones work", () => {
  const { sim, addHunter } = chase();
  addHunter();
  const saved = sim.snapshot();
  /** @type {unknown} */
  let failure;
  // On the way back from the deepest call, one has room to enter the module and not to get through it.
  const dive = () => {
    try {
      dive();
    } catch {
      // This is as deep as it goes.
    }
    if (failure instanceof BaddieError) return;
    try {
      sim.snapshot();
    } catch (error) {
      failure = error;
    }
  };
  dive();
  assert.throws(() => sim.step(), { kind: "bug", message: /out of memory or stack.*open a new one/ });
  sim.free();
  const fresh = chase().sim;
  fresh.restore(saved);
  play(fresh);
  assert.equal(fresh.outcome, "caught");
});
