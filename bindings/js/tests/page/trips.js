// A trip arrives if, within ten seconds and three times the search's time, the hunter stands alive against a small still
// player at the goal. It twitches, and does not count, if it then moves or presses anything in the second that follows
// half a second's braking. A reversal is the stick changing sides.

import { addCharacter, KINDS, run } from "../../example/characters.js";
import { SPIKES, TILE } from "../../example/level.js";
import { leap, learn } from "./lesson.js";
import { Stage, touches } from "./stage.js";

/** @typedef {{ from: [number, number], to: [number, number], ticks: number }} Trip */
/** @typedef {import("./stage.js").Sprite} Sprite */

/** Those of the hound's size that know their movement only from a player's. */
const PUPILS = {
  "fitted hound": { drive: run, setUp: (/** @type {Sprite} */ it) => it.setMaxVelocity(100, 400).setDragX(1200) },
  "fitted leaper": { drive: leap, setUp: () => {} },
};

/** @type {Map<string, import("baddie").Fit>} */
const fits = new Map();

/** @param {string[]} rows @param {"goblin" | "hound" | keyof PUPILS} kind @param {Trip[]} trips @param {number} seed */
export async function tour(rows, kind, trips, seed) {
  const isTyped = kind === "goblin" || kind === "hound";
  if (!isTyped && !fits.has(kind)) fits.set(kind, await learn(PUPILS[kind].drive, PUPILS[kind].setUp, seed));
  const stage = await Stage.open();
  const layer = stage.build(rows);
  return trips.map((trip) => {
    const goal = stage.scene.physics.add.sprite((trip.to[0] + 0.5) * TILE, (trip.to[1] + 0.75) * TILE, "lantern");
    goal.setBodySize(TILE / 2, TILE / 2).body.setAllowGravity(false);
    stage.baddie.addPlayer(goal);
    const agent = isTyped ? addCharacter(stage.scene, layer, kind, ...trip.from) : addPupil(stage, layer, kind, trip);
    const result = make(stage, layer, agent, goal, 600 + 3 * trip.ticks);
    agent.sprite.destroy();
    goal.destroy();
    return { ...result, trip };
  });
}

/** @param {Stage} stage @param {Phaser.Tilemaps.TilemapLayer} layer @param {keyof PUPILS} kind @param {Trip} trip */
function addPupil(stage, layer, kind, { from }) {
  const { width, height } = KINDS.hound;
  const sprite = stage.sprite(layer, ...from).setCollideWorldBounds(true);
  PUPILS[kind].setUp(sprite.setBodySize(width, height).setOffset((TILE - width) / 2, TILE - height));
  return stage.baddie.addEnemy(sprite, { drive: PUPILS[kind].drive, movement: fits.get(kind)?.movement });
}

/**
 * @param {Stage} stage
 * @param {Phaser.Tilemaps.TilemapLayer} layer
 * @param {import("baddie/phaser").Agent} agent
 * @param {Sprite} goal
 * @param {number} most
 */
function make(stage, layer, agent, goal, most) {
  const sprite = /** @type {Sprite} */ (agent.sprite);
  const { body } = sprite;
  let ticks = 0;
  let reversals = 0;
  let side = 0;
  let isDead = false;
  const dies = () => {
    const tiles = layer.getTilesWithinWorldXY(body.x + 0.01, body.y + 0.01, body.width - 0.02, body.height - 0.02);
    return (isDead ||= body.y > layer.height || tiles.some((tile) => tile.index === SPIKES));
  };
  const hasEnded = stage.until(most, () => {
    const stick = Math.sign(agent.intent.x);
    ticks++;
    reversals += Number(stick * side < 0);
    side = stick || side;
    return dies() || (body.blocked.down && touches(sprite, goal));
  });
  const at = [Math.floor(sprite.x / TILE), Math.floor(sprite.y / TILE)];
  if (!hasEnded) return { outcome: "late", state: agent.state, at, ticks, reversals };
  stage.until(30, dies);
  const { x, y } = sprite;
  const stirs = () =>
    dies() || agent.intent.x !== 0 || agent.intent.jump || Math.hypot(sprite.x - x, sprite.y - y) > 0.5;
  const twitches = stage.until(60, stirs);
  return { outcome: isDead ? "died" : twitches ? "twitched" : "arrived", at, ticks, reversals };
}
