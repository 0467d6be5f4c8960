// The thief and those who chase it.

import { TILE } from "./level.js";

/** @typedef {Phaser.Types.Physics.Arcade.SpriteWithDynamicBody} Sprite */
/** @typedef {Phaser.Scene & { baddie: import("baddie/phaser").BaddiePlugin }} Scene */

export const GRAVITY = 900;
const ACCELERATION = 900;
const JUMP_SPEED = 345;

/**
 * Everyday Arcade movement code. The thief's buttons come from the keyboard, and the hound's from its brain.
 * @param {Sprite} sprite @param {{ x: number, jump: boolean }} buttons
 */
export function run(sprite, { x, jump }) {
  sprite.setAccelerationX(Math.sign(x) * ACCELERATION);
  if (jump && !sprite.getData("jumpHeld") && sprite.body.blocked.down) sprite.setVelocityY(-JUMP_SPEED);
  sprite.setData("jumpHeld", jump);
}

/** Their boxes, and their speeds in pixels a second. */
export const KINDS = {
  thief: { width: 10, height: 14, runSpeed: 130, jumpSpeed: JUMP_SPEED },
  goblin: { width: 10, height: 14, runSpeed: 85, jumpSpeed: 330 },
  hound: { width: 12, height: 11, runSpeed: 100, jumpSpeed: JUMP_SPEED },
  bat: { width: 12, height: 8, runSpeed: 32, jumpSpeed: 0 },
};

/**
 * Stands a character in a cell, and tells the plugin about it.
 * @param {Scene} scene
 * @param {Phaser.Tilemaps.TilemapLayer} layer
 * @param {keyof KINDS} kind
 * @param {number} column
 * @param {number} row
 */
export function addCharacter(scene, layer, kind, column, row) {
  const { width, height, runSpeed, jumpSpeed } = KINDS[kind];
  const sprite = scene.physics.add.sprite((column + 0.5) * TILE, (row + 0.5) * TILE, kind).setCollideWorldBounds(true);
  sprite
    .setBodySize(width, height)
    .setOffset((TILE - width) / 2, kind === "bat" ? 4 : TILE - height)
    .setMaxVelocity(runSpeed, 400);
  const collider = scene.physics.add.collider(sprite, layer);
  sprite.once("destroy", () => collider.destroy());

  switch (kind) {
    case "thief":
      return scene.baddie.addPlayer(sprite.setDragX(1200));
    case "goblin":
      // The plugin moves it, up ladders too. Its size, top speed and gravity are the sprite's.
      return scene.baddie.addEnemy(sprite, { movement: { jumpSpeed, dropThrough: true } });
    case "hound":
      // It moves by the thief's own code, which `movement` describes.
      return scene.baddie.addEnemy(sprite.setDragX(1200), {
        drive: run,
        movement: { jumpSpeed, acceleration: ACCELERATION, steering: "digital" },
      });
    case "bat":
      // With no gravity, it flies.
      sprite.body.setAllowGravity(false);
      return scene.baddie.addEnemy(sprite, { params: { anyAngle: true }, movement: { step: 0 } });
  }
}
