import { isRecord } from "../encode.js";
import { BaddieError, wrong } from "../error.js";
import { fromShapes } from "../open.js";
import type { Bytes } from "../options.js";
import type { Sim } from "../sim.js";
import type { EventKind, Fit, Intent } from "../types.js";
import type { Agent } from "./agent.js";
import { bodyOf, gravityOf } from "./arcade.js";
import { Cast } from "./cast.js";
import type {
  EnemyOptions,
  PlatformOptions,
  PlayerOptions,
  Sprite,
  SpriteEvent,
  Terrain,
  TerrainOptions,
} from "./options.js";
import { Scenery } from "./scenery.js";

const invalid = (message: string) => new BaddieError("invalid", message);

/**
 * A scene plugin for Phaser 3 and 4, which gives brains to Arcade sprites. It does not import Phaser, so it works with
 * whichever copy the game has.
 */
export class BaddiePlugin {
  readonly #scene: Phaser.Scene;
  readonly #listeners = new Map<EventKind, Set<(event: SpriteEvent) => void>>();
  #terrain: { world: Phaser.Physics.Arcade.World; scenery: Scenery; options: TerrainOptions } | undefined;
  #cast: Cast | undefined;

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    scene.sys.events.on("shutdown", this.destroy, this);
    scene.sys.events.once("destroy", this.destroy, this);
  }

  /** Phaser calls this. */
  boot(): void {}

  /** Frees the simulation, and drops every listener. It is called when the scene stops. */
  destroy(): void {
    this.#close();
    this.#listeners.clear();
  }

  /** Says what enemies collide with. Edits are followed. Calling it again starts afresh, with no sprites. */
  setTerrain(terrain: Terrain | readonly Terrain[], options: TerrainOptions = {}): this {
    const world = this.#scene.physics?.world;
    if (!world) throw invalid('the scene has no Arcade physics; add `physics: { default: "arcade" }` to the game');
    if (!world.fixedStep) throw invalid("brains need Arcade's `fixedStep`; leave it on");
    if (world.gravity.x !== 0 || world.gravity.y < 0)
      throw invalid("gravity is sideways or upward; make it downward, or 0");
    if (!isRecord(options as unknown)) throw wrong("options", options, "an object");
    const scenery = new Scenery(world, [terrain].flat(), options);
    this.#close();
    this.#terrain = { world, scenery, options };
    return this;
  }

  /** The simulation, which counts in the world's pixels. Its cells are not the layer's: use `cellNear`. */
  get sim(): Sim {
    return this.#open().stage.sim;
  }

  /** Adds one whom the enemies chase. Your game moves it. */
  addPlayer(sprite: Sprite, options: PlayerOptions = {}): Agent {
    return this.#open().add(sprite, true, options);
  }

  /** Gives a sprite a brain, until it is destroyed. Your game still adds its colliders. */
  addEnemy<T extends Sprite>(sprite: T, options: EnemyOptions<T> = {}): Agent {
    return this.#open().add(sprite, false, options as EnemyOptions);
  }

  /** Says which buttons a player holds, for `fit`. Call it on each frame, where you move the player. */
  watch(sprite: Sprite, buttons: Partial<Intent>): void {
    this.#open().watch(sprite, buttons);
  }

  /** The `movement` that explains a watched player's play so far, for an enemy whose `drive` is the same code. */
  fit(sprite: Sprite): Fit {
    return this.#open().fit(sprite);
  }

  /** Lets enemies ride or avoid a sprite that your game moves along a path. */
  addMover(sprite: Sprite, options: PlatformOptions): void {
    this.#open().addMover(bodyOf(sprite), options);
  }

  /** Takes a sprite's brain away, or stops it being chased. */
  remove(sprite: Sprite): void {
    this.#cast?.remove(sprite);
  }

  /** Listens for one kind of event until the scene stops, or until what this gives is called. */
  on(kind: EventKind, listener: (event: SpriteEvent) => void): () => void {
    if (typeof listener !== "function") throw wrong("listener", listener, "a function");
    const listeners = this.#listeners.get(kind) ?? new Set();
    this.#listeners.set(kind, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** Reads the whole terrain now. In a large map, an edit may otherwise take some steps to be noticed. */
  refresh(): void {
    this.#open().follow(true);
  }

  /** Goes back to `sim.snapshot()`, and puts each sprite where it was. Add the same sprites first, in the same order. */
  restore(snapshot: Bytes): void {
    this.#open().restore(snapshot);
  }

  /** Draws a debug layer, such as `route`, `surfaces` or `sight`, in the current line style. */
  draw(graphics: Phaser.GameObjects.Graphics, layer: string): void {
    for (const { from, to } of this.sim.getLines(layer)) graphics.lineBetween(...from, ...to);
  }

  /** It waits for the first sprite, since a game may give gravity to bodies and not to the world. */
  #open(): Cast {
    if (this.#cast) return this.#cast;
    if (!this.#terrain) throw invalid("there is no terrain; call `setTerrain` first");
    const { world: physics, scenery } = this.#terrain;
    const options = { ...this.#terrain.options, hazards: undefined, ladders: undefined };
    // Phaser 3 has a set of its own.
    const bodies =
      Symbol.iterator in physics.bodies ? [...physics.bodies] : (physics.bodies as { entries: [] }).entries;
    const hasGravity = physics.gravity.y > 0 || bodies.some((body) => gravityOf(body) > 0);
    const world = options.world ?? (hasGravity ? "platformer" : "topdown");
    scenery.isFromSide = world === "platformer";
    scenery.look(true);
    const { columns, rows, ...place } = scenery.grid();
    const sim = fromShapes(scenery.shapes(), columns, rows, {
      eventsOnly: true,
      ...options,
      ...place,
      world,
      tickRate: physics.fps,
    });
    physics.on("worldstep", this.#tick, this);
    return (this.#cast = new Cast({ sim, scenery, world, origin: place.origin, tile: place.tileSize }));
  }

  #close(): void {
    this.#terrain?.world.off("worldstep", this.#tick, this);
    this.#cast?.close();
    this.#cast = this.#terrain = undefined;
  }

  /** Listeners run last, so that they may do anything, even stop the scene. */
  #tick(): void {
    const cast = this.#cast;
    const events = cast?.tick() ?? [];
    for (const event of events) {
      for (const listener of [...(this.#listeners.get(event.kind) ?? [])]) {
        if (this.#cast === cast) listener(event);
      }
    }
    if (this.#cast === cast && events.some(({ kind }) => kind === "spawned")) cast?.dropStrays();
  }
}
