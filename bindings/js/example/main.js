// Lantern Keep: take every lantern before you are caught.

import { init } from "baddie";
import { BaddiePlugin } from "baddie/phaser";
import Phaser from "phaser";

import { paint } from "./art.js";
import { addCharacter, GRAVITY, run } from "./characters.js";
import { addLayer, KEEP, LADDER, SPIKES, STONE, TILE } from "./level.js";

/** @type {Record<string, keyof typeof import("./characters.js").KINDS>} */
const CAST = { P: "thief", G: "goblin", D: "hound", B: "bat" };

/** The buttons that are held, by key or by finger. */
const held = { left: false, right: false, jump: false };
/** @type {Record<string, keyof held>} */
const KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "jump", Space: "jump" };

let showsRoutes = false;

/** @param {string} text */
const say = (text) => document.getElementById("status")?.replaceChildren(text);

class Keep extends Phaser.Scene {
  /** @this {import("./characters.js").Scene} */
  create() {
    paint(this);
    const layer = addLayer(this, KEEP);
    this.baddie.setTerrain(layer, { ladders: [LADDER], hazards: [SPIKES] });

    const places = KEEP.flatMap((line, row) => [...line].map((letter, column) => ({ letter, column, row })));
    const agents = places.flatMap(({ letter, column, row }) =>
      CAST[letter] ? addCharacter(this, layer, CAST[letter], column, row) : [],
    );
    const sprites = agents.map(({ sprite }) => /** @type {import("./characters.js").Sprite} */ (sprite));
    const [thief] = sprites.filter((sprite) => sprite.texture.key === "thief");

    /** @param {string} why */
    const end = (why) => {
      if (this.physics.world.isPaused) return;
      say(why);
      this.physics.pause();
      this.time.delayedCall(1500, () => this.scene.restart());
    };
    this.baddie.on("hit", ({ bySprite }) =>
      end(`Caught by the ${sprites.find((it) => it === bySprite)?.texture.key}!`),
    );

    const lanterns = this.physics.add.staticGroup();
    for (const { column, row } of places.filter(({ letter }) => letter === "*")) {
      lanterns.create((column + 0.5) * TILE, (row + 0.5) * TILE, "lantern");
    }
    const count = () =>
      lanterns.getLength() ? say(`Lanterns to take: ${lanterns.getLength()}`) : end("You have them all!");
    this.physics.add.overlap(thief, lanterns, (_, lantern) => {
      lantern.destroy();
      count();
    });
    count();

    // Brains notice an edit by themselves.
    this.input.on("pointerdown", (/** @type {Phaser.Input.Pointer} */ { worldX, worldY }) => {
      const tile = layer.getTileAtWorldXY(worldX, worldY, true);
      const isInside = tile && tile.x > 0 && tile.y > 0 && tile.x < KEEP[0].length - 1 && tile.y < KEEP.length - 1;
      if (!isInside || this.physics.overlapRect(tile.pixelX + 1, tile.pixelY + 1, TILE - 2, TILE - 2).length > 0)
        return;
      if (tile.index === STONE || tile.index === -1) layer.putTileAt(tile.index === STONE ? -1 : STONE, tile.x, tile.y);
    });

    const routes = this.add.graphics();
    const camera = this.cameras.main.startFollow(thief, true);
    const update = () => {
      run(thief, { x: Number(held.right) - Number(held.left), jump: held.jump });
      if (layer.getTileAtWorldXY(thief.x, thief.y)?.index === SPIKES) end("Spiked!");
      for (const sprite of sprites)
        if (Math.abs(sprite.body.velocity.x) > 10) sprite.setFlipX(sprite.body.velocity.x < 0);
      routes.clear().lineStyle(1, 0xffd166, 0.8);
      if (showsRoutes) this.baddie.draw(routes, "route");
      frame(camera, layer);
    };
    this.events.on("update", update).once("shutdown", () => this.events.off("update", update));
  }
}

/**
 * Shows the whole level where there is room, and elsewhere follows the thief.
 * @param {Phaser.Cameras.Scene2D.Camera} camera @param {Phaser.Tilemaps.TilemapLayer} layer
 */
function frame(camera, { width, height }) {
  camera.setZoom(Math.max(2, Math.floor(Math.min(camera.width / width, camera.height / height))));
  const spareX = Math.max(0, camera.displayWidth - width);
  const spareY = Math.max(0, camera.displayHeight - height);
  camera.setBounds(-spareX / 2, -spareY / 2, width + spareX, height + spareY);
}

for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  addEventListener(type, ({ code, repeat }) => {
    if (KEYS[code]) held[KEYS[code]] = type === "keydown";
    if (code === "KeyR" && type === "keydown" && !repeat) showsRoutes = !showsRoutes;
  });
}
for (const button of /** @type {const} */ (["left", "right", "jump"])) {
  for (const type of ["pointerdown", "pointerup", "pointerleave"]) {
    document.getElementById(button)?.addEventListener(type, () => (held[button] = type === "pointerdown"));
  }
}

init().then(
  () => {
    new Phaser.Game({
      backgroundColor: "#1e1b2e",
      pixelArt: true,
      scale: { parent: "game", mode: Phaser.Scale.RESIZE },
      physics: { default: "arcade", arcade: { gravity: { x: 0, y: GRAVITY } } },
      plugins: { scene: [{ key: "baddie", plugin: BaddiePlugin, mapping: "baddie" }] },
      scene: Keep,
    });
  },
  (error) => say(`The game cannot start: ${error}`),
);
