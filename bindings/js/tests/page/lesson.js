// A player whose movement the plugin is not told, and a minute of its play.

import { KEEP } from "../../example/level.js";
import { dice } from "../game.js";
import { Stage } from "./stage.js";

/** @typedef {import("./stage.js").Sprite} Sprite */
/** @typedef {(sprite: Sprite, buttons: { x: number, jump: boolean }) => void} Drive */

/** It sets its own velocity, has coyote time, cuts a jump short, and jumps again in the air. @type {Drive} */
export function leap(sprite, { x, jump }) {
  const { velocity, blocked } = sprite.body;
  const own = sprite.getData("leap") ?? { isHeld: false, airborne: 0, hasSecond: false };
  const step = blocked.down ? 20 : 12;
  velocity.x += Math.max(-step, Math.min(Math.sign(x) * 120 - velocity.x, step));
  own.airborne = blocked.down ? 0 : own.airborne + 1;
  own.hasSecond ||= blocked.down;
  if (jump && !own.isHeld && own.airborne < 6) {
    velocity.y = -350;
    own.airborne = 6;
  } else if (jump && !own.isHeld && own.hasSecond) {
    velocity.y = -280;
    own.hasSecond = false;
  } else if (!jump && own.isHeld && velocity.y < 0) {
    velocity.y /= 2;
  }
  sprite.setData("leap", { ...own, isHeld: jump });
}

/**
 * Presses keys at random in the example's level, each for as long as a person might, and gives the fit as it would be stored.
 * @param {Drive} drive @param {(sprite: Sprite) => unknown} setUp @param {number} seed
 * @returns {Promise<import("baddie").Fit>}
 */
export async function learn(drive, setUp, seed, framesASecond = 60) {
  const stage = await Stage.open();
  const player = stage.sprite(stage.build(KEEP), 2, 18);
  setUp(player);
  stage.baddie.addPlayer(player);
  const roll = dice(seed);
  const buttons = { x: 0, jump: false };
  for (let frame = 0; frame < 60 * framesASecond; frame++) {
    if (roll(framesASecond / 2) === 0) buttons.x = [-1, -1, 0, 1, 1][roll(5)];
    if (roll(framesASecond / 3) === 0) buttons.jump = !buttons.jump;
    drive(player, buttons);
    stage.baddie.watch(player, buttons);
    stage.frame(1000 * (1 / framesASecond));
  }
  return JSON.parse(JSON.stringify(stage.baddie.fit(player)));
}
