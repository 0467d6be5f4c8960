import assert from "node:assert/strict";
import { test } from "node:test";

import { fromGrid, fromShapes, init, parse } from "baddie";

import { BODY, dice, play, stepIn, TILE, WALL } from "./game.js";
import { readText } from "./support.js";

await init();

const ROOM = "............\n............\n............\n############";

test("every C function has a method, and every kind of event a type", () => {
  const names = [...readText("crates/baddie-c/include/baddie.h").matchAll(/^baddie_status baddie_(\w+)\(/gm)];
  const methods = names.map(([, name]) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
  const sim = parse(ROOM);
  assert.deepEqual(
    methods.filter((method) => !(method in sim)),
    ["parse", "load", "loadScene"],
  );
  const kinds = (/** @type {string} */ text) =>
    [...text.matchAll(/"(\w+)"/g)].map(([, it]) => it.replaceAll("_", "").toLowerCase());
  const inRust = /^kinds! \{[^]*?^\}/m.exec(readText("crates/baddie-engine/src/events.rs"));
  const inTypes = /type EventKind =[^;]*/.exec(readText("bindings/js/src/types.ts"));
  assert.deepEqual(kinds(inTypes?.[0] ?? "none"), kinds(inRust?.[0] ?? '"none"'));
});

test("a hunter catches a player, in the game's units", () => {
  const sim = parse(".........\n##^^#####", { tileSize: 32, yUp: true, origin: [100, 0] });
  const player = sim.addPlayer(null, 8, 0, { maxHealth: 5 });
  const goblin = sim.addEnemy("hunter", 0, 0, { body: { runSpeed: 7 }, facing: "left" });
  const box = { x: 116, y: 46, vx: 0, vy: 0, width: 24, height: 28, footing: "ground", facing: "left" };
  const { state, currentMove, ...seen } = sim.getActor(goblin);
  assert.deepEqual(seen, { actor: goblin, ...box, health: 3, isPlayer: false, isAlive: true });
  assert.deepEqual([typeof state, currentMove], ["string", undefined]);
  const events = play(sim);
  assert.ok(["started", "jumped", "landed"].every((kind) => events.some((event) => event.kind === kind)));
  assert.deepEqual(
    events.find(({ kind }) => kind === "caught"),
    { kind: "caught", actor: player, by: goblin, amount: 0 },
  );
  assert.deepEqual(
    sim.getActors().map(({ isPlayer }) => isPlayer),
    [true, false],
  );
});

test("think takes bodies and gives buttons", () => {
  const sim = parse(ROOM, { tileSize: TILE });
  const player = { actor: sim.addPlayer(null, 0, 2), x: 180, y: 44, width: 12, height: 8 };
  const goblin = { actor: sim.addEnemy("hunter", 5, 2), x: 88, y: 41 };
  const intents = Array.from({ length: 10 }, () => sim.think([player, goblin])[1]);
  assert.deepEqual(intents[9], { x: 1, y: 0, jump: false, drop: false, attack: false, dash: false, look: undefined });
  assert.equal(sim.getActor(player.actor).height, 8);
  sim.press(player.actor, { x: -0.5, drop: true, dash: true, look: "left" });
  const pressed = { x: -0.5, y: 0, jump: false, drop: true, attack: false, dash: true, look: "left" };
  assert.deepEqual(sim.think([{ ...player, footing: "ladder", facing: "left", vy: 8 }]), [pressed]);
  assert.deepEqual([sim.getActor(player.actor).footing, sim.getActor(player.actor).vy], ["ladder", 8]);
});

test("levels come from grids and shapes, and can be edited", () => {
  const sim = fromGrid([new Uint8Array([2, 0, 0]), [1, 1, 1]], (id) => ".#P"[id], { tileSize: [16, 8] });
  assert.deepEqual(sim.getSpawns(), [{ column: 0, row: 0, isPlayer: true }]);
  sim.setTile(1, 0, "H");
  sim.setFloor(2, 0, 0, 8);
  sim.setCost(0, 0, 9);
  assert.deepEqual([sim.getTiles(), sim.getFloor(2, 0), sim.getCost(0, 0)], [[".H/", "###"], [0, 8], 9]);

  const corners = /** @type {const} */ ([
    [10, 20],
    [30, 20],
    [30, 30],
    [10, 30],
  ]);
  const shaped = fromShapes([{ tile: "#", corners }], 3, 2, { tileSize: 10, origin: [0, 10] });
  assert.deepEqual(
    [shaped.getTiles(), shaped.cellNear(22, 21)],
    [
      ["...", ".##"],
      [2, 0],
    ],
  );
  shaped.matchShapes([{ tile: "=", corners }]);
  assert.deepEqual(shaped.getTiles(), ["...", ".=="]);
});

test("lengths and places turn into tiles and cells", () => {
  const sim = parse(ROOM, { tileSize: [16, 8] });
  const given = { brain: "guard", body: { runSpeed: 96, jumpHeight: 16, airJumps: 1 }, params: { route: [[40, 20]] } };
  assert.deepEqual(sim.inTiles(given), {
    world: "platformer",
    body: { runSpeed: 6, jumpHeight: 2, airJumps: 1 },
    params: { route: [[2, 2]] },
  });
});

test("brain files fire, are stomped and take parameters", () => {
  const files = { "thrower.toml": readText("scenes/classics/brains/thrower.toml") };
  const sim = parse(`${"............\n".repeat(5)}${ROOM}`, { tileSize: TILE, files });
  const player = sim.addPlayer(null, 0, 7, { health: 99 });
  const thrower = sim.addEnemy("thrower.toml", 9, 7, { params: { rest: 0.2 } });
  for (let tick = 0; tick < 100 && sim.getLaunches().length === 0; tick++) sim.step();
  assert.deepEqual([sim.getLaunches()[0].name, sim.getMissiles()[0].owner], ["hammer", thrower]);
  assert.deepEqual([sim.getOverrides(thrower).speedX, sim.getOverrides(thrower).gravity], [24, undefined]);
  sim.remove(thrower);

  sim.addFile("walker.toml", new TextEncoder().encode(readText("scenes/classics/brains/walker.toml")));
  const walker = sim.addEnemy("walker.toml", 5, 7, { params: { pace: 0.5 } });
  sim.knock(player, 88, 95, 0, 50);
  for (let tick = 0; tick < 60 && sim.getBounces().length === 0; tick++) sim.step();
  const [{ actor, by, vy }] = sim.getBounces();
  assert.deepEqual([actor, by, vy < 0], [player, walker, true]);

  sim.addFile(
    "deaf.toml",
    'format = 1\nworld = "platformer"\n[[state]]\nname = "a"\non = [{ when = { signal = "go" }, to = "b" }]\n[[state]]\nname = "b"',
  );
  const listener = sim.addEnemy("deaf.toml", 11, 7);
  sim.signal(null, "go");
  sim.step();
  assert.equal(sim.getActor(listener).state, "b");
  sim.addFile("broken.toml", "format = 1\nno_such_key = 2");
  assert.throws(() => sim.addEnemy("broken.toml", 1, 7), {
    kind: "unreadable",
    message: /broken\.toml:2.*no_such_key/s,
  });
});

test("fights", () => {
  const sim = parse(ROOM, { tileSize: TILE });
  const player = sim.addPlayer(null, 0, 2);
  const wolf = sim.addEnemy("hunter", 9, 2);
  sim.addTeam("wolves");
  sim.setTeam(wolf, "wolves");
  sim.stun(wolf, 1);
  sim.makeInvulnerable(wolf, 0.5);
  sim.knockBack(wolf, 32, -64);
  sim.setHealth(wolf, 2);
  const { team, stunnedFor, invulnerableFor, isStunned } = sim.getFighter(wolf);
  assert.deepEqual(
    [team, stunnedFor, invulnerableFor, isStunned, sim.getActor(wolf).health],
    ["wolves", 60, 30, true, 2],
  );
  sim.step();
  assert.deepEqual(
    sim.getPushes().map(({ actor, vx, vy }) => [actor, Math.round(vx), Math.round(vy)]),
    [[wolf, 32, -64]],
  );
  play(sim);
  assert.equal(sim.outcome, "caught");
  sim.revive(player, 11, 2, 1);
  assert.deepEqual([sim.outcome, sim.getActor(player).x], [undefined, 184]);
});

test("a guard hears a noise, and a ship is assisted", () => {
  const sim = parse(ROOM, { tileSize: TILE });
  const guard = sim.addEnemy("guard", 9, 2);
  play(sim, 5);
  const { state } = sim.getActor(guard);
  sim.makeNoise(100, 40, 200);
  assert.ok(play(sim, 60).some(({ kind }) => kind === "stateChanged"));
  assert.notEqual(sim.getActor(guard).state, state);

  const field = parse("......\n......\n######", { world: "flight" });
  const ship = field.addPlayer(null, 1, 1);
  field.setAssist(ship, { assist: ["bumpers"] });
  field.press(ship, { y: 1 });
  assert.ok(field.think([{ actor: ship, x: 1.5, y: 1.5 }])[0].y <= 0);
});

test("moving parts", () => {
  const sim = parse("..#.........\n".repeat(6) + "############", { tileSize: TILE });
  const ferry = sim.addMover(
    [
      [72, 20],
      [168, 20],
    ],
    48,
    8,
    32,
    { name: "ferry", pause: 0.5 },
  );
  sim.addTimed(10, 3, 11, 3, "=", 1, 1);
  sim.addSpring(11, 5, 32);
  sim.addConveyor(7, 6, 8, -16);
  const rope = sim.addLink(1, 5, 4, 5, { name: "rope", custom: true, bothWays: true });
  sim.setLinkTeam(rope, "enemies");
  sim.setLinkOpen(rope, true);
  sim.reportMover(ferry, 100, 20);
  sim.setMoverState(ferry, "gone");
  assert.deepEqual(sim.getMovers(), [{ name: "ferry", state: "gone", width: 48, height: 8, tile: "=" }]);
  assert.deepEqual(sim.getTimed(), [{ at: [10, 3], to: [11, 3], tile: "=", isOn: true }]);
  const link = {
    name: "rope",
    team: "enemies",
    from: [1, 5],
    to: [4, 5],
    time: 0,
    bothWays: true,
    isOpen: true,
    isCustom: true,
  };
  assert.deepEqual(sim.getLinks(), [link]);
  sim.addPlayer(null, 5, 5);
  const goblin = sim.addEnemy("hunter", 0, 5);
  play(sim, 120);
  assert.deepEqual([sim.getTransit(goblin), sim.outcome], [rope, undefined]);
  sim.finishLink(goblin);
  assert.ok(play(sim).some(({ kind, column }) => kind === "leftLink" && column === 4));
  assert.equal(sim.outcome, "caught");
});

test("routes, graphs and debug lines", () => {
  const sim = parse(WALL.join("\n"), { tileSize: TILE });
  const { arrives, reason, failsTo } = sim.findRoute(0, 6, 8, 2);
  assert.deepEqual([arrives, reason, failsTo?.[1]], [false, "too high", 2]);
  const options = { body: { jumpHeight: 4.5 } };
  const { seconds } = sim.findRoute(0, 6, 8, 2, options);
  const waypoints = sim.getWaypoints();
  assert.equal(waypoints.length, Math.round(seconds * 60) + 1);
  assert.ok(
    waypoints.some(({ intent, footing, currentMove }) => intent.jump && footing === "air" && currentMove === "jump"),
  );

  const graph = sim.bakeGraph(options);
  assert.throws(() => sim.addGraph(null, graph), { kind: "unreadable" });
  sim.addGraph(options, graph);
  sim.setPlanningBudget(500);
  sim.addPlayer(null, 8, 2);
  sim.setBody(sim.addEnemy("hunter", 0, 6), options);
  play(sim);
  assert.equal(sim.outcome, "caught");
  assert.ok(sim.getLines("bodies").some(({ from }) => from[0] === 130));
});

test("a step function finds its air jump, and is saved and restored", () => {
  const open = () => {
    const sim = parse(WALL.join("\n"), { tileSize: TILE });
    sim.addController("hopper", stepIn(WALL), 2);
    return sim;
  };
  const sim = open();
  sim.addPlayer(null, 9, 2);
  const goblin = sim.addEnemy("hunter", 0, 6, { controller: "hopper", body: BODY });
  sim.setMemory(goblin, new Uint8Array(2));
  play(sim, 55);
  const saved = sim.snapshot();
  play(sim);
  assert.equal(sim.outcome, "caught");
  const other = open();
  other.restore(saved);
  play(other);
  assert.deepEqual(other.getInfo(), sim.getInfo());
});

test("a save loads in a level that has been patched", () => {
  const sim = parse("....\n####");
  sim.addPlayer(null, 0, 0);
  const patched = parse("##....\n######");
  assert.throws(() => patched.restore(sim.snapshot()), { kind: "unreadable" });
  assert.equal(patched.restoreAdapted(sim.snapshot()), 1);
});

test("a body is fitted to play, and hunts in the game's physics", () => {
  const rows = [...Array(6).fill(".".repeat(30)), ".........##.........##........", "#".repeat(30)];
  const sim = parse(rows.join("\n"), { tileSize: TILE });
  const step = stepIn(rows, 0);
  const memory = new DataView(new ArrayBuffer(2));
  const body = { x: 24, y: 105, vx: 0, vy: 0, footing: /** @type {import("baddie").Footing} */ ("ground") };
  sim.addFitter("hero", 12, 14);
  assert.throws(() => sim.fitBody("hero"), { kind: "unfit" });
  const roll = dice(1);
  const intent = { x: 0, y: 0, jump: false, drop: false, attack: false, dash: false };
  for (let tick = 0; tick < 3600; tick++) {
    if (roll(20) === 0) intent.x = roll(3) - 1;
    if (roll(20) === 0) intent.jump = !intent.jump;
    sim.feedFitter("hero", { time: tick / 60, ...body, intent });
    step(body, memory, intent);
  }
  const { error, tickRate } = sim.fitBody("hero");
  assert.ok(error < 1 && tickRate === 60);
  const rise = 270 ** 2 / (2 * 800) + 270 / 120;
  assert.ok(Math.abs(Number(/jump_height = (\S+)/.exec(sim.getBodyFile("hero"))?.[1]) - rise / TILE) < 0.05);

  sim.addPlayer(null, 29, 6);
  const goblin = { ...body, x: 8, y: 105, vy: 0, actor: sim.addEnemy("hunter", 0, 6, { fitter: "hero" }) };
  sim.removeFitter("hero");
  for (let tick = 0; tick < 600 && !sim.outcome; tick++) step(goblin, memory, sim.think([goblin])[0]);
  assert.equal(sim.outcome, "caught");
});
