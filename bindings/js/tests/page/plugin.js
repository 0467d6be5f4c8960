// What the plugin reads from Phaser, and does to it. Each function is a test, and throws if it fails.

import { addCharacter, run } from "../../example/characters.js";
import { PLANK, SPIKES, STONE, TILE } from "../../example/level.js";
import { leap, learn } from "./lesson.js";
import { Stage, touches } from "./stage.js";

const FLAT = [...Array(6).fill("...................."), "####################"];
const LEDGE = [...Array(5).fill("............"), ...Array(3).fill("........####"), "############"];

/** @param {unknown} isTrue @param {string} wanted */
function expect(isTrue, wanted) {
  if (!isTrue) throw new Error(`expected ${wanted}`);
}

/** @param {() => unknown} call @param {RegExp} message */
function expectRefusal(call, message) {
  try {
    call();
  } catch (error) {
    return expect(message.test(String(error)), `${message}, not ${error}`);
  }
  expect(false, `a refusal, ${message}`);
}

/** A still player and an enemy that has yet to be given a brain. @param {string[]} rows @param {number[]} cells */
async function pair(rows, [column, row, toColumn, toRow], gravity = 900) {
  const stage = await Stage.open(gravity);
  const layer = stage.build(rows);
  const player = stage.sprite(layer, toColumn, toRow);
  const enemy = stage.sprite(layer, column, row);
  const catches = (frames = 600, milliseconds = 1000 / 60) =>
    stage.until(frames, () => touches(enemy, player), milliseconds);
  const start = (/** @type {import("baddie/phaser").EnemyOptions} */ options = {}) => {
    stage.baddie.addPlayer(player);
    return stage.baddie.addEnemy(enemy, options);
  };
  return { stage, baddie: stage.baddie, layer, player, enemy, catches, start };
}

export async function readsGravityAndFollowsAChangeInIt() {
  const { enemy, catches, start } = await pair(LEDGE, [1, 7, 10, 4], 0);
  enemy.setGravityY(1500);
  const agent = start({ movement: { jumpSpeed: 330 } });
  expect(!catches(200) && agent.state === "unreachable", "the ledge to be too high");
  enemy.setGravityY(900);
  expect(catches(), "a catch");
}

export async function readsTheBoxAndAMovedScaledLayer() {
  const stage = await Stage.open();
  const layer = stage.build(["..=.", ".H.^", "####"]).setPosition(100, -50).setScale(2);
  stage.baddie.setTerrain(layer, { hazards: [SPIKES], ladders: [2] });
  const sprite = stage.scene.physics.add
    .sprite(110, 0, "goblin")
    .setOrigin(0, 1)
    .setScale(1.5)
    .setBodySize(7, 9)
    .setOffset(2, 4);
  const { sim } = stage.baddie;
  const agent = stage.baddie.addEnemy(sprite);
  stage.frame();
  const { x, y, width, height } = sim.getActor(agent.actor ?? 0);
  expect(
    [x - 118.25, y + 11, width - 10.5, height - 13.5].every((off) => Math.abs(off) < 0.01),
    `another box than ${[x, y, width, height]}`,
  );
  const [column, row] = sim.cellNear(116, -34);
  const rows = sim
    .getTiles()
    .slice(row, row + 3)
    .map((line) => line.slice(column, column + 4));
  expect(rows.join() === "..=.,.H.^,####", `other tiles than ${rows}`);
}

export async function followsEditsAndATilesetsProperties() {
  const { stage, baddie, layer, catches, start } = await pair(FLAT, [1, 5, 18, 5]);
  Object.assign(layer.tileset[0].tileProperties, { [PLANK]: { hazard: true } });
  const agent = start();
  stage.frame();
  layer.fill(STONE, 9, 0, 1, 6);
  layer.putTileAt(PLANK, 15, 5);
  expect(
    !catches(200) && agent.state === "unreachable" && baddie.sim.getTiles().join().includes(".^."),
    "a wall and a hazard",
  );
  for (let row = 0; row < 6; row++) layer.removeTileAt(9, row);
  expect(catches(), "a catch once the wall is gone");
}

export async function usesStaticBodiesAndTheWorldsFloor() {
  const stage = await Stage.open();
  const { physics } = stage.scene;
  physics.world.setBounds(0, 0, 320, 160);
  const platforms = physics.add.staticGroup([
    stage.scene.add.rectangle(150, 122, 64, 12),
    stage.scene.add.rectangle(240, 80, 64, 12),
  ]);
  stage.baddie.setTerrain(platforms, { tileSize: TILE });
  const player = stage.sprite(platforms, 15, 3);
  const enemy = stage.sprite(platforms, 1, 8).setCollideWorldBounds(true);
  stage.baddie.addPlayer(player);
  stage.baddie.addEnemy(enemy);
  expect(
    stage.until(600, () => touches(enemy, player)),
    "a catch",
  );
}

export async function keepsUpAtAnyFrameRate() {
  for (const rate of [20, 30, 50, 144]) {
    for (const kind of /** @type {const} */ (["goblin", "hound"])) {
      const { stage, baddie, layer, player } = await pair(LEDGE, [0, 0, 10, 4]);
      baddie.addPlayer(player);
      const enemy = /** @type {any} */ (addCharacter(stage.scene, layer, kind, 1, 7).sprite);
      expect(
        stage.until(3 * rate, () => touches(enemy, player), 1000 / rate),
        `the ${kind} to catch at ${rate} frames a second`,
      );
    }
  }
}

export async function allowsForDragAndBounce() {
  for (const [drag, isDamped] of /** @type {const} */ ([
    [300, false],
    [0.2, true],
  ])) {
    const { enemy, player, catches, start } = await pair(LEDGE, [1, 7, 10, 4]);
    enemy.setDrag(drag).setDamping(isDamped).setBounce(0.3);
    player.setBounce(0.2);
    start({ movement: { acceleration: 600 } });
    expect(catches(200), `a catch with a drag of ${drag}`);
  }
}

export async function learnsASecondJumpFromThePlayer() {
  const { movement } = await learn(leap, () => {}, 1);
  expect(movement.airJumps === 1 && Math.abs((movement.runSpeed ?? 0) - 120) < 1, `not ${JSON.stringify(movement)}`);
  const cliff = [...Array(5).fill("............"), ...Array(6).fill("........####"), "############"];
  const { stage, baddie, enemy, player, catches } = await pair(cliff, [1, 10, 10, 4]);
  baddie.addPlayer(player);
  baddie.addEnemy(enemy, { drive: leap, movement });
  expect(catches(240) && !stage.until(30, () => enemy.y > 5 * TILE), "a catch on a cliff of six tiles");
}

export async function neverDipsBelowTheMap() {
  const { movement } = await learn(leap, () => {}, 3);
  const { stage, baddie, enemy, player, layer } = await pair(
    ["..............", ".....#####....", "..............", "..............", "####.....#####"],
    [10, 3, 0, 3],
  );
  baddie.addPlayer(player);
  baddie.addEnemy(enemy, { drive: leap, movement });
  stage.until(300, () => touches(enemy, player) || enemy.body.bottom > layer.height);
  expect(touches(enemy, player), "a catch with no dip");
}

export async function learnsAtAnyFrameRate() {
  for (const rate of [30, 144]) {
    const { movement } = await learn(run, (sprite) => sprite.setMaxVelocity(130, 400).setDragX(1200), 1, rate);
    const { runSpeed = 0, jumpHeight = 0 } = movement;
    const rise = 345 ** 2 / (2 * 900) - 345 / 120;
    expect(Math.abs(runSpeed - 130) < 1 && Math.abs(jumpHeight - rise) < 1, `not ${JSON.stringify(movement)}`);
  }
}

export async function climbsAndDropsThroughPlatforms() {
  const tower = ["......", "##H###", ...Array(5).fill("..H..."), "######"];
  for (const [rows, cells] of /** @type {[string[], number[]][]} */ ([
    [tower, [5, 6, 5, 0]],
    [tower, [5, 0, 5, 6]],
    [
      ["......", "#====#", "#....#", "######"],
      [0, 0, 4, 2],
    ],
  ])) {
    const { stage, enemy, baddie, catches, start } = await pair(rows, cells);
    start({ movement: { dropThrough: true } });
    expect(catches(240), `a catch from ${cells}`);
    stage.frame();
    baddie.remove(enemy);
    expect(enemy.body.checkCollision.down, "its collisions back");
  }
}

export async function landsOnACornerAtSpeed() {
  const { stage, enemy, start } = await pair([...FLAT.slice(0, 6), "........############"], [0, 0, 18, 5]);
  enemy.setPosition(8 * TILE - 4, 5 * TILE).setVelocityY(400);
  start({ drive: () => {}, movement: { runSpeed: 100, jumpSpeed: 0 } });
  expect(
    stage.until(5, () => enemy.body.blocked.down && enemy.body.bottom === 6 * TILE),
    "a landing on one pixel",
  );
}

export async function slidesDownAWall() {
  const { stage, enemy, start } = await pair([...Array(6).fill(".#."), "###"], [0, 0, 2, 5]);
  start({ drive: () => enemy.setVelocityX(60), movement: { runSpeed: 60, jumpSpeed: 0 } });
  expect(
    stage.until(26, () => enemy.body.blocked.down),
    "a free fall",
  );
}

export async function goesRoundWallsFromAbove() {
  const { catches, start } = await pair(["........", "######..", "........"], [0, 0, 0, 2], 0);
  start({ movement: { speed: 90 } });
  expect(catches(240), "a catch");
}

export async function stopsAgainstASolidPlayerAndHitsIt() {
  const { stage, baddie, player, enemy, catches, start } = await pair(FLAT, [1, 5, 8, 5]);
  stage.scene.physics.add.collider(player.setPushable(false), enemy);
  let hits = 0;
  baddie.on("hit", ({ sprite, bySprite }) => (hits += Number(sprite === player && bySprite === enemy)));
  const agent = start();
  expect(catches(), "a catch");
  stage.until(20, () => false);
  expect(!stage.until(120, () => agent.intent.jump || agent.intent.x) && hits > 0, "it to stand still, and hit");
}

export async function ridesAMover() {
  const { stage, baddie, enemy, catches, start } = await pair(
    [...FLAT.slice(1, 6), "###^^^^^^^^^^^^^^###"],
    [0, 4, 19, 4],
  );
  const ferry = stage.scene.physics.add
    .sprite(80, 76, "lantern")
    .setBodySize(48, 8)
    .setImmovable(true)
    .setVelocityX(60);
  ferry.body.setAllowGravity(false);
  stage.scene.physics.add.collider(enemy, ferry);
  stage.scene.events.on("update", () =>
    ferry.x <= 80 ? ferry.setVelocityX(60) : ferry.x >= 240 && ferry.setVelocityX(-60),
  );
  baddie.addMover(ferry, {
    path: [
      [80, 76],
      [240, 76],
    ],
    speed: 60,
  });
  start();
  expect(catches(1200), "a catch");
}

export async function goesThroughADoor() {
  const { baddie, catches, start } = await pair([...Array(6).fill("....#...."), "#########"], [0, 5, 8, 5]);
  start();
  baddie.sim.addLink(...baddie.sim.cellNear(40, 88), ...baddie.sim.cellNear(104, 88), { time: 0.2 });
  expect(catches(), "a catch");
}

/** @param {Record<string, string>} files */
export async function obeysBrainFiles(files) {
  const stage = await Stage.open();
  const { baddie } = stage;
  const layer = stage.build([...Array(6).fill("........#..........."), "#".repeat(20)], { files });
  const player = stage.sprite(layer, 15, 2);
  baddie.addPlayer(player);
  const walker = baddie.addEnemy(stage.sprite(layer, 15, 5), { brain: "walker.toml", params: { pace: 0.5 } });
  baddie.on("died", ({ sprite }) => sprite?.destroy());
  expect(
    stage.until(60, () => player.body.velocity.y < -100),
    "a bounce",
  );
  expect(
    stage.until(60, () => !walker.sprite.active),
    "the walker to die",
  );

  const ghost = stage.sprite(layer, 4, 2);
  baddie.addEnemy(ghost, { brain: "shy-ghost.toml" });
  expect(
    stage.until(600, () => touches(ghost, player)),
    "the ghost to come through the wall",
  );

  /** @type {import("./stage.js").Sprite[]} */
  const young = [];
  baddie.on("spawned", ({ actor }) => baddie.addEnemy((young[young.length] = stage.sprite(layer, 0, 0)), { actor }));
  baddie.addEnemy(stage.sprite(layer, 1, 1), { brain: "weaver.toml" });
  expect(
    stage.until(600, () => young.some((it) => it.body && touches(it, player))),
    "a weaver to cross the player",
  );
}

export async function letsSpritesComeAndGo() {
  const { stage, baddie, enemy, player, catches, start } = await pair(FLAT, [1, 5, 18, 5]);
  const agent = start();
  enemy.disableBody();
  expect(!catches(30) && baddie.sim.getActors().length === 1, "a disabled enemy to sit out");
  enemy.enableBody();
  stage.frame();
  baddie.sim.stun(agent.actor ?? 0, 1);
  stage.frame();
  enemy.setVelocityX(-10);
  expect(!stage.until(30, () => enemy.body.velocity.x !== -10), "a stunned enemy to drift");
  expect(catches(), "a catch");
  player.destroy();
  stage.frame();
  const { sim } = baddie;
  expect(sim.getActors().length === 1, "the player to be gone");
  stage.scene.scene.stop();
  stage.frame();
  expectRefusal(() => sim.step(), /freed/);
}

export async function savesAndRestores() {
  const { stage, baddie, enemy, catches, start } = await pair(LEDGE, [1, 7, 10, 4]);
  start();
  stage.until(200, () => enemy.body.velocity.y < 0 && !enemy.body.blocked.down);
  const saved = baddie.sim.snapshot();
  const { x, y } = enemy;
  expect(catches(), "a catch");
  baddie.restore(saved);
  expect(Math.hypot(enemy.x - x, enemy.y - y) < 0.01 && catches(90), "the same jump again");
}

export async function refusesMistakes() {
  const stage = await Stage.open();
  /** @type {any} */
  const baddie = stage.baddie;
  expectRefusal(() => baddie.sim, /setTerrain/);
  expectRefusal(() => baddie.setTerrain("ground"), /`terrain` is "ground"/);
  const sprite = stage.sprite(stage.build(FLAT), 1, 5);
  expectRefusal(() => baddie.addEnemy(stage.scene.add.sprite(0, 0, "goblin")), /dynamic Arcade body/);
  expectRefusal(() => baddie.addEnemy(sprite, { movement: { jumpSpeed: -300 } }), /no minus sign/);
  expectRefusal(() => baddie.addEnemy(sprite, { movement: { airJumps: 1 } }), /`airJumps`.*`drive`/);
  expectRefusal(() => baddie.addEnemy(sprite, { drive: () => {} }), /`movement.jumpSpeed` is missing/);
  expectRefusal(() => baddie.addEnemy(sprite, { runSpeed: 100 }), /`runSpeed`/);
  baddie.addEnemy(sprite);
  expectRefusal(() => baddie.addEnemy(sprite), /has been added/);
  expectRefusal(() => baddie.watch(sprite, {}), /`addPlayer`/);
  baddie.remove(sprite);
  baddie.addPlayer(sprite);
  expectRefusal(() => baddie.fit(sprite), /call `watch`/);
  expectRefusal(() => baddie.watch(sprite, { left: true }), /`buttons.left`.*x, y, jump/);
  expectRefusal(() => baddie.watch(sprite, { x: 160 }), /-1 to 1/);
  expectRefusal(() => baddie.watch(sprite, { jump: 1 }), /true or false/);
  baddie.watch(sprite, { x: 1 });
  expectRefusal(() => baddie.fit(sprite), /seconds/);
}
