// What a game passes in. An unknown key is an error.

import type * as Keys from "./generated/keys.js";
import type { Facing, Footing, Intent, Point, World } from "./types.js";

export type * from "./generated/keys.js";

export type Bytes = ArrayBuffer | ArrayBufferView;

/** In tiles and seconds. */
export type BodyKeys = Keys.PlatformerBody | Keys.TopdownBody | Keys.FlightBody;

/** A built-in brain's parameters, or a brain file's own. */
export type Params = Keys.BrainParams | Record<string, number | boolean | string>;

export interface SimOptions {
  /** A platformer by default, or guessed from an editor's file. */
  world?: World;
  /** Your units in a tile, for every point, size and speed in a call: 1 by default. */
  tileSize?: number | Point;
  /** y grows upward from the level's bottom left corner, not downward from its top left. */
  yUp?: boolean;
  /** Where that corner is. */
  origin?: Point;
  /** Ticks a second: 60 by default. */
  tickRate?: number;
  seed?: number;
  /** Joins opposite edges. */
  wrap?: "x" | "y" | "both";
  /** The tiles a second that a flight field moves. */
  scroll?: number;
  /** The health in a `+`. */
  healing?: number;
  /** The tiles that a strike is heard for. */
  strikeNoise?: number;
  /** Leaves missiles and damage to your game. */
  eventsOnly?: boolean;
  /** The names of teams besides `players` and `enemies`. */
  teams?: readonly string[];
  /** The contents of each file that may be named, by its path. baddie reads no disk or network. */
  files?: Readonly<Record<string, string | Bytes>>;
  /** Brain files to read now. A snapshot can be restored only once its brain files have been read. */
  brains?: readonly string[];
}

export interface LoadOptions extends SimOptions {
  /** One level of an LDtk project or a Tiled world, or `all`. */
  level?: string;
  /** The path of a legend. */
  legend?: string;
}

/** A scene settles all the rest. */
export type SceneOptions = Pick<SimOptions, "tileSize" | "yUp" | "origin" | "files">;

/** Which body something is for. */
export interface BodyOptions {
  /** Another world's motor than the level's, as for a bat in a platformer. */
  world?: World;
  /** Its keys, or the path of a body file. */
  body?: BodyKeys | string;
  /** The name of a fitter, whose last body it takes in place of `body`. */
  fitter?: string;
  /** The name of your own step function. `body` then needs only `width`, `height` and `steering`. */
  controller?: string;
}

export interface RouteOptions extends BodyOptions {
  /** A top-down body with no `step` may go in eight directions. */
  diagonal?: boolean;
}

/** The help that a ship gets. */
export interface AssistOptions {
  assist?: readonly ("bumpers" | "front-scan" | "dodge")[];
  assistParams?: Keys.AssistParams;
}

/** Lengths here are in tiles, as in files. */
export interface ActorOptions extends BodyOptions, AssistOptions {
  params?: Params;
  facing?: Facing;
  health?: number;
  maxHealth?: number;
  attack?: Keys.AttackParams;
  team?: string;
  fight?: Keys.FightParams;
  /** What a ghost's `partner` refers to. */
  name?: string;
}

export interface MoverOptions {
  name?: string;
  /** It goes round, and not there and back. */
  loop?: boolean;
  /** The seconds that it waits at each end. */
  pause?: number;
  /** `=` by default, or `#`, or `^` for a saw. */
  tile?: "=" | "#" | "^";
}

export interface LinkOptions {
  name?: string;
  /** The seconds that it takes. */
  time?: number;
  bothWays?: boolean;
  open?: boolean;
  /** The only team that may take it. */
  team?: string;
  /** Your game makes the move, and then calls `finishLink`. */
  custom?: boolean;
}

/** One physics step of your player. */
export interface PlayStep {
  /** When it began, in seconds. */
  time: number;
  /** The centre of the box before it. */
  x: number;
  y: number;
  /** The buttons that were held during it. */
  intent: Partial<Intent>;
  /** Before it. Left out, it is worked out from the level. */
  footing?: Footing;
}

/** A polygon of terrain, in your units. */
export interface Shape {
  /** Solid, one-way, ladder or hazard; or open ground, with a `cost`. */
  tile: "#" | "=" | "H" | "^" | ".";
  corners: readonly Point[];
  cost?: number;
}
