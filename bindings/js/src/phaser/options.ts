// What a Phaser game passes in. Lengths are in pixels, and speeds in pixels a second.

/// <reference types="phaser" preserve="true" />

import type { ActorOptions, MoverOptions, Params, PlatformerBody, SimOptions, TopdownBody } from "../options.js";
import type { ActorId, Intent, Point, SimEvent, World } from "../types.js";

/** Any game object with an Arcade body. */
export type Sprite = Phaser.GameObjects.GameObject;

/** A tilemap layer, a static group, or a game object with a static body. */
export type Terrain = Phaser.GameObjects.GameObject | Phaser.GameObjects.Group;

export interface TerrainOptions extends Omit<SimOptions, "yUp" | "origin" | "tickRate"> {
  /** The indexes of tiles that enemies keep out of, besides those with the property `hazard` in their tileset. */
  hazards?: readonly number[];
  /** The indexes of ladders, besides those with the property `ladder`. */
  ladders?: readonly number[];
}

/** The keys of a body, in pixels. Its size and gravity are the sprite's. */
export interface Movement extends Omit<PlatformerBody & TopdownBody, "width" | "height"> {
  /** The upward velocity that starts a jump, in place of `jumpHeight`. */
  jumpSpeed?: number;
}

export interface PlayerOptions extends Pick<ActorOptions, "team" | "name" | "health" | "maxHealth" | "fight"> {
  /** Another way of getting about. Without gravity, a sprite in a platformer flies as a top-down one. */
  world?: World;
}

export interface EnemyOptions<T extends Sprite = Sprite>
  extends PlayerOptions, Pick<ActorOptions, "facing" | "attack"> {
  /** A built-in brain, or the path of a brain file among `files`: `hunter` by default. */
  brain?: string;
  /** A built-in brain's are in pixels, with points for cells. A brain file's are in the units that it gives. */
  params?: Params;
  movement?: Movement;
  /** Your own movement code, which is called before each physics step. `movement` must describe what it does. */
  drive?: (sprite: T, intent: Intent) => void;
  /** Whether that code has it on a ladder. */
  isClimbing?: (sprite: T) => boolean;
  /** The `actor` of a `spawned` event, which this sprite is to be. */
  actor?: ActorId;
}

export interface PlatformOptions extends MoverOptions {
  /** The points that its centre goes through. */
  path: readonly Point[];
  speed: number;
}

/** An event of the simulation, with the sprites of `actor` and `by`. */
export interface SpriteEvent extends SimEvent {
  sprite?: Sprite;
  bySprite?: Sprite;
}
