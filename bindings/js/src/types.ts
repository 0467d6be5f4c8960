// What a simulation reports. Points, sizes and speeds are in your units, and speeds are a second's.

import type { PlatformerBody } from "./generated/keys.js";

export type World = "platformer" | "topdown" | "flight";
export type Footing = "ground" | "air" | "ladder";
export type Facing = "right" | "down" | "left" | "up";
export type Move = "walk" | "climb" | "jump" | "air jump" | "wall jump" | "dash" | "fall" | "drop";
export type Outcome = "caught" | "crashed";
export type MoverState = "running" | "stopped" | "gone";
export type Point = readonly [x: number, y: number];

/** Counted from 0, 0 at the top left. */
export type Cell = [column: number, row: number];

/** Names a player or an enemy within one simulation and its snapshots. It is never 0. */
export type ActorId = number;

/** What a gamepad could say. A button is true while it is held. */
export interface Intent {
  /** From -1 to 1: the share of the top speed. */
  x: number;
  /** From -1 to 1, growing as your y does. In a platformer it climbs ladders. */
  y: number;
  /** A jump starts on the tick when this turns on. */
  jump: boolean;
  /** Passes down through one-way platforms, and lets go of a ladder. */
  drop: boolean;
  attack: boolean;
  dash: boolean;
  /** A way to turn, whichever way the body moves. */
  look?: Facing;
}

/** The centre of a box, its velocity, and what holds it up. */
export interface Motion {
  x: number;
  y: number;
  vx: number;
  vy: number;
  footing: Footing;
}

/** Where your game has put an actor. By default it is at rest on the ground, and turns with its intent. */
export interface Body extends Partial<Motion> {
  actor: ActorId;
  x: number;
  y: number;
  facing?: Facing;
  /** Its box from now on, as for a crouch. Routes are still planned for its own body. */
  width?: number;
  height?: number;
}

/**
 * Moves `body` by one tick against your own terrain. `memory` is whatever else you must remember, and all zeros must mean at
 * rest on the ground. It is called many times a tick on bodies that are only imagined, so it must change nothing else.
 */
export type StepFunction = (body: Motion, memory: DataView, intent: Intent) => void;

export interface Actor extends Required<Body> {
  health: number;
  isPlayer: boolean;
  /** Only a player is listed once it is dead. */
  isAlive: boolean;
  /** That of its brain. */
  state?: string;
  /** A cue for animation. */
  currentMove?: Move;
}

export interface Info {
  tick: number;
  /** Two runs that differ in this have diverged. */
  hash: string;
  /** The level's columns and rows. */
  width: number;
  height: number;
  /** How far a flight field has scrolled. */
  scrolled: number;
  world: World;
  outcome?: Outcome;
  /** Signs that the level's file was misread. Always show these. */
  warnings: string[];
}

export interface Spawn {
  column: number;
  row: number;
  isPlayer: boolean;
}

// prettier-ignore
export type EventKind =
  | "started" | "stopped" | "stateChanged" | "jumped" | "landed" | "died" | "caught" | "attacked"
  | "hurt" | "fired" | "shot" | "missileStopped" | "collected" | "pushed" | "tileChanged" | "stunned"
  | "recovered" | "invulnerable" | "vulnerable" | "knocked" | "revived" | "teamChanged" | "sprung" | "enteredLink"
  | "leftLink" | "stomped" | "spawned" | "shouted" | "told" | "animated" | "hit" | "limited";

/** Something that happened on a tick. It has only the keys that its kind uses. */
export interface SimEvent {
  kind: EventKind;
  /** To whom. */
  actor?: ActorId;
  /** Who did it to them. */
  by?: ActorId;
  column?: number;
  row?: number;
  /** Health, ticks, the index of a spring or a link, or 0. */
  amount: number;
  tile?: string;
  /** A state, a cause, a team, a link, an animation or a message. */
  name?: string;
  /** The velocity for your game to give: to `actor` if it is `knocked`, or to `by` if it is `stomped`. */
  vx?: number;
  vy?: number;
  /** What was `fired`, as it set off. */
  missile?: Missile;
}

/** A knock-back or a bounce that began on the last tick. */
export interface Push {
  actor: ActorId;
  /** By whose blow, or off whose head. */
  by?: ActorId;
  vx: number;
  vy: number;
}

export interface Fighter {
  team: string;
  /** In ticks. */
  stunnedFor: number;
  invulnerableFor: number;
  /** What is left of its knock-back. */
  knockbackX: number;
  knockbackY: number;
  /** If they are counted. */
  lives?: number;
  maxHealth: number;
  isStunned: boolean;
  isInvulnerable: boolean;
  isRespawning: boolean;
}

/** What the state of a brain file changes about an actor. A number is left out where the body's own holds. */
export interface Overrides {
  animation: string;
  speedX?: number;
  speedY?: number;
  jumpHeight?: number;
  gravity?: number;
  /** Its velocity is simply its intent times its speed, on both axes. */
  floats: boolean;
  /** It collides with no terrain. */
  through: boolean;
  invulnerable: boolean;
}

/** The centre and size of a box. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Missile extends Box {
  name: string;
  owner?: ActorId;
  vx: number;
  vy: number;
  gravity: number;
  /** How far over its place to draw a lob that is seen from above. */
  altitude?: number;
  ticksLeft: number;
  damage: number;
  /** Whether terrain lets it by. */
  through: boolean;
}

/** It has no `x` or `y` while it is gone. */
export interface Mover extends Partial<Box> {
  name: string;
  state: MoverState;
  width: number;
  height: number;
  tile: string;
}

export interface TimedTiles {
  at: Cell;
  to: Cell;
  tile: string;
  isOn: boolean;
}

export interface Link {
  name: string;
  team?: string;
  from: Cell;
  to: Cell;
  time: number;
  bothWays: boolean;
  isOpen: boolean;
  isCustom: boolean;
}

/** How far to trust a fitted body. */
export interface Fit {
  /** The body's keys in your units, without its size. `inTiles` takes them, and so does the Phaser plugin. */
  movement: Omit<PlatformerBody, "width" | "height">;
  /** Three in four of its jumps stay this near to the player's. */
  error: number;
  /** How much movement it was learned from. */
  seconds: number;
  /** Your steps a second, which the simulation should have too. */
  tickRate: number;
  /** The ticks from a press to its effect. */
  lag: number;
  /** Whether the steps were all of one length. */
  isSteady: boolean;
  /** What the player never tried, as advice. */
  unseen: string[];
}

export interface Route {
  /** If not, the route leads as near as it can. */
  arrives: boolean;
  seconds: number;
  /** Why it does not arrive, such as `too high` or `cut off`. */
  reason?: string;
  /** Where the move that fails starts, and should end. */
  failsFrom?: Cell;
  failsTo?: Cell;
}

/** The body after one tick of a route, and what it pressed. */
export interface Waypoint extends Motion {
  intent: Intent;
  currentMove?: Move;
}

/** Where a body can go from its start. Each place is the centre of a cell. */
export interface Reach {
  reachable: Point[];
  /** It can get there, and never back. */
  traps: Point[];
  unreachable: Point[];
  /** The closest that it comes to each area that it cannot reach. */
  failedJumps: { path: Point[]; reason: string }[];
}

/** One straight piece of a debug shape. */
export interface Line {
  from: Point;
  to: Point;
  label: string;
}

export interface Replay {
  /** Whether every tick ended as it was recorded. */
  matches: boolean;
  /** The last tick, or else the first that differed, and the hash after it. */
  tick: number;
  hash: string;
}
