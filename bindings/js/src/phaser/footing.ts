// Where Arcade's floors differ from what a brain expects.

import { type ArcadeBody, HAIR, moveAt, nextVy, secondsOf } from "./arcade.js";
import { LADDER, ONE_WAY, SOLID } from "./layer.js";
import type { Scenery } from "./scenery.js";

/** Knows whether a body stands. */
export class Feet {
  /** The vertical velocity that it would have if the step met nothing. */
  #free = NaN;

  constructor(readonly body: ArcadeBody) {}

  /** Call it last before a step. */
  expect(): void {
    this.#free = nextVy(this.body, this.body.velocity.y);
  }

  /** Arcade clears `blocked` once a frame, so after a frame's second step it may be left from the first. */
  get isGrounded(): boolean {
    const { blocked, touching, velocity } = this.body;
    return (blocked.down || touching.down) && Math.abs(velocity.y - this.#free) > 1e-6;
  }
}

/**
 * Makes floors hold an enemy just when its brain expects. Left alone, Arcade
 * - lifts a falling body onto any one-way tile within `tileBias` of its feet, so it could never step off one and go under it;
 * - pushes one off a corner if a step sinks it further in than it overlaps, which at speed is half a tile;
 * - knows no ladders, whose tops are platforms.
 */
export class Platforms {
  /** The sides that this has turned off, so that it turns on no others. */
  readonly #off = { up: false, down: false, left: false, right: false };
  #feetBefore = NaN;

  constructor(
    readonly body: ArcadeBody,
    readonly scenery: Scenery,
  ) {}

  /** Call it last before a step. `passes` is whether it means to go down through a platform. */
  prepare(passes: boolean, isGhost: boolean): void {
    this.#feetBefore = passes || isGhost ? NaN : this.body.bottom;
    this.#turn("down", isGhost || this.#meetFloors(passes));
    this.#turn("up", isGhost);
    this.#turn("left", isGhost);
    this.#turn("right", isGhost);
  }

  /** Call it first after a step. It says whether it has stood the body on top of a ladder. */
  landOnLadder(): boolean {
    const { body, scenery } = this;
    const before = this.#feetBefore;
    if (!(body.bottom >= before - HAIR)) return false;
    const tops = scenery.within(body.left + HAIR, before - HAIR, body.right - HAIR, body.bottom + HAIR);
    const ladder = tops.find(({ kind, top, left, right }) => {
      return kind & LADDER && top >= before - HAIR && !scenery.hasLadder((left + right) / 2, top - 1, top - HAIR);
    });
    if (!ladder) return false;
    body.position.y = ladder.top - body.height;
    body.updateCenter();
    body.velocity.y = 0;
    body.blocked.down = true;
    body.blocked.none = false;
    return true;
  }

  release(): void {
    for (const side of ["up", "down", "left", "right"] as const) this.#turn(side, false);
  }

  /** Readies a falling body for the floors in its way. It says whether the step must ignore them all. */
  #meetFloors(passes: boolean): boolean {
    const { body } = this;
    const seconds = secondsOf(body);
    const feet = body.bottom + nextVy(body, body.velocity.y) * seconds;
    // What it rides on is not part of the scenery.
    if (feet <= body.bottom || (body.touching.down && !passes)) return false;
    const run =
      Math.max(-body.maxVelocity.x, Math.min(body.velocity.x + body.acceleration.x * seconds, body.maxVelocity.x)) *
      seconds;
    const highest = Math.min(feet - body.world.TILE_BIAS, body.bottom);
    const near = this.scenery.within(body.left + Math.min(run, 0), highest, body.right + Math.max(run, 0), feet);
    const floors = near.filter(
      ({ kind, top }) => top >= body.bottom - HAIR && (kind & SOLID || (kind & ONE_WAY && !passes)),
    );
    if (floors.length === 0) return near.some(({ kind }) => kind & ONE_WAY);

    const [{ left, top, right }] = floors;
    const overlap = Math.min(body.right + run - left, right - body.left - run);
    const isOnCorner = floors.length === 1 && body.bottom < top && overlap > HAIR && overlap < feet - top;
    const isWalledOff = () =>
      this.scenery.within(body.left + run, body.top, body.right + run, top).some(({ kind }) => kind & SOLID);
    if (isOnCorner && !isWalledOff()) moveAt(body, "y", (top + HAIR - body.bottom) / seconds);
    return false;
  }

  #turn(side: "up" | "down" | "left" | "right", isOff: boolean): void {
    const { checkCollision } = this.body;
    if (isOff === this.#off[side] || (isOff && !checkCollision[side])) return;
    this.#off[side] = isOff;
    checkCollision[side] = !isOff;
  }
}
