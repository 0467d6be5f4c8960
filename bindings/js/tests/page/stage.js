// A Phaser game that is stepped by hand, with the example's art and layer.

import { init } from "baddie";
import { BaddiePlugin } from "baddie/phaser";
import Phaser from "phaser";

import { paint } from "../../example/art.js";
import { GRAVITY } from "../../example/characters.js";
import { addLayer, LADDER, SPIKES, TILE } from "../../example/level.js";

/** @typedef {import("../../example/characters.js").Sprite} Sprite */

/** @type {Phaser.Game | undefined} */
let game;

export class Stage {
  #time = 0;

  /** Stops the last one's scene. */
  static async open(gravity = GRAVITY) {
    await init();
    game ??= await new Promise((postBoot) => {
      const plugins = { scene: [{ key: "baddie", plugin: BaddiePlugin, mapping: "baddie" }] };
      new Phaser.Game({
        type: Phaser.CANVAS,
        banner: false,
        audio: { noAudio: true },
        plugins,
        callbacks: { postBoot },
      });
    });
    const running = /** @type {Phaser.Game} */ (game);
    await new Promise((resolve) => setTimeout(resolve));
    running.loop.stop();
    if (running.scene.getScene("stage")) running.scene.remove("stage");
    const physics = { arcade: { gravity: { x: 0, y: gravity } } };
    return new Stage(
      /** @type {any} */ (running.scene.add("stage", new Phaser.Scene({ key: "stage", physics }), true)),
    );
  }

  /** @param {import("../../example/characters.js").Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.baddie = scene.baddie;
    paint(scene);
  }

  /** @param {readonly string[]} rows @param {import("baddie/phaser").TerrainOptions} [options] */
  build(rows, options) {
    const layer = addLayer(this.scene, rows);
    this.baddie.setTerrain(layer, { ladders: [LADDER], hazards: [SPIKES], ...options });
    return layer;
  }

  /** A sprite of 10 by 14 that stands in a cell. @param {any} terrain @param {number} column @param {number} row */
  sprite(terrain, column, row) {
    const sprite = this.scene.physics.add.sprite((column + 0.5) * TILE, (row + 0.5) * TILE, "goblin");
    const collider = this.scene.physics.add.collider(sprite, terrain);
    sprite.once("destroy", () => collider.destroy());
    return sprite.setBodySize(10, 14).setOffset(3, 2);
  }

  /** One frame. By default it is one physics step. */
  frame(milliseconds = 1000 * (1 / 60)) {
    this.scene.game.headlessStep((this.#time += milliseconds), milliseconds);
  }

  /**
   * Whether something comes true within so many frames.
   * @param {number} frames
   * @param {() => unknown} isDone
   * @param {number} [milliseconds]
   */
  until(frames, isDone, milliseconds) {
    for (let frame = 0; frame < frames; frame++) {
      this.frame(milliseconds);
      if (isDone()) return true;
    }
    return false;
  }
}

/** @param {Sprite} one @param {Sprite} other */
export function touches({ body: a }, { body: b }) {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) <= 0.5;
}
