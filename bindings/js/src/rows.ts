// Bodies, intents and actors as rows of numbers, in the layouts of `wasm/src/rows.rs`.

import { wrong } from "./error.js";
import type { Module } from "./module.js";
import type { Actor, Body, Facing, Footing, Intent, Move } from "./types.js";

export const FOOTINGS: readonly Footing[] = ["ground", "air", "ladder"];
const FACINGS: readonly (Facing | undefined)[] = [undefined, "right", "down", "left", "up"];

const BODY = 9;
const INTENT = 3;
const ACTOR = 16;
const MOST_BODIES = 1 << 20;

/** The largest number that the library's floats hold. */
const LARGEST = 3e38;

export const isId = (id: unknown): id is number => typeof id === "number" && id > 0 && id >>> 0 === id;
export const AN_ID = "the number that it was given when it was added";
export const A_FOOTING = '"ground", "air" or "ladder"';

function number(value: unknown, index: number, key: string): number {
  if (typeof value === "number" && Math.abs(value) < LARGEST) return value;
  throw wrong(`bodies[${index}].${key}`, value, "a finite number");
}

function side(value: unknown, index: number, key: string): number {
  if (typeof value === "number" && value > 0 && value < LARGEST) return value;
  throw wrong(`bodies[${index}].${key}`, value, "a `width` and a `height` over 0, or neither");
}

/** Lays out bodies, in the same memory from one tick to the next. */
export class BodyRows {
  #rows = new Float64Array();

  of(bodies: readonly Body[]): Float64Array {
    if (!Array.isArray(bodies) || bodies.length > MOST_BODIES) {
      throw wrong("bodies", bodies, `an array of up to ${MOST_BODIES}`);
    }
    const count = bodies.length;
    if (this.#rows.length < count * BODY) this.#rows = new Float64Array(2 * count * BODY);
    const rows = this.#rows;
    for (let index = 0; index < count; index++) {
      const body: Body = bodies[index];
      if (typeof body !== "object" || body === null) throw wrong(`bodies[${index}]`, body, "an object");
      const { actor, vx, vy, footing, facing, width, height } = body;
      if (!isId(actor)) throw wrong(`bodies[${index}].actor`, actor, AN_ID);
      const footingCode =
        footing == null || footing === "ground" ? 0 : footing === "air" ? 1 : footing === "ladder" ? 2 : -1;
      if (footingCode < 0) throw wrong(`bodies[${index}].footing`, footing, A_FOOTING);
      const facingCode = facing == null ? 0 : facing === "right" ? 1 : facing === "left" ? 3 : FACINGS.indexOf(facing);
      if (facingCode < 0) throw wrong(`bodies[${index}].facing`, facing, '"right", "down", "left" or "up"');
      const hasSize = width != null || height != null;
      const at = index * BODY;
      rows[at] = actor;
      rows[at + 1] = number(body.x, index, "x");
      rows[at + 2] = number(body.y, index, "y");
      rows[at + 3] = number(vx ?? 0, index, "vx");
      rows[at + 4] = number(vy ?? 0, index, "vy");
      rows[at + 5] = footingCode;
      rows[at + 6] = facingCode;
      rows[at + 7] = hasSize ? side(width, index, "width") : 0;
      rows[at + 8] = hasSize ? side(height, index, "height") : 0;
    }
    return rows.subarray(0, count * BODY);
  }
}

export function readIntent(rows: ArrayLike<number>, at: number): Intent {
  const buttons = rows[at + 2];
  return {
    x: rows[at],
    y: rows[at + 1] + 0,
    jump: (buttons & 1) !== 0,
    drop: (buttons & 2) !== 0,
    attack: (buttons & 4) !== 0,
    dash: (buttons & 8) !== 0,
    look: FACINGS[buttons >> 4],
  };
}

export function readIntents(rows: Float64Array): Intent[] {
  const intents = new Array<Intent>(rows.length / INTENT);
  for (let index = 0; index < intents.length; index++) intents[index] = readIntent(rows, index * INTENT);
  return intents;
}

export function readActors(rows: Float64Array, module: Module): Actor[] {
  const actors: Actor[] = [];
  for (let at = 0; at < rows.length; at += ACTOR) {
    actors.push({
      actor: rows[at],
      x: rows[at + 1],
      y: rows[at + 2],
      vx: rows[at + 3],
      // Turning y over makes -0 of 0.
      vy: rows[at + 4] + 0,
      footing: FOOTINGS[rows[at + 5]],
      facing: FACINGS[rows[at + 6]] ?? "right",
      width: rows[at + 7],
      height: rows[at + 8],
      health: rows[at + 9],
      isPlayer: rows[at + 10] !== 0,
      isAlive: rows[at + 11] !== 0,
      state: module.name(rows[at + 12], rows[at + 13]),
      currentMove: module.name(rows[at + 14], rows[at + 15]) as Move | undefined,
    });
  }
  return actors;
}
