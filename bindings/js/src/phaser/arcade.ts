// What is read from an Arcade body, and what Arcade will do to it.

import { wrong } from "../error.js";
import type { Sprite } from "./options.js";

export type ArcadeBody = Phaser.Physics.Arcade.Body;

/** What `maxVelocity` is until a game sets it. */
export const NO_LIMIT = 10000;

/** Edges this near, in pixels, are together. */
export const HAIR = 0.01;

export function bodyOf(sprite: Sprite): ArcadeBody {
  const body = sprite?.body as ArcadeBody | undefined;
  if (body?.maxVelocity) return body;
  throw wrong("sprite", sprite, "a game object with a dynamic Arcade body, as from `physics.add.sprite`");
}

/** `body.center` is rounded for an odd size. */
export const centreX = (body: ArcadeBody): number => body.x + body.width / 2;
export const centreY = (body: ArcadeBody): number => body.y + body.height / 2;

export const gravityOf = (body: ArcadeBody): number => (body.allowGravity ? body.world.gravity.y + body.gravity.y : 0);

export const secondsOf = (body: ArcadeBody): number => 1 / body.world.fps;

export const dragOf = (body: ArcadeBody, axis: "x" | "y"): number => (body.allowDrag ? body.drag[axis] : 0);

/** The vertical velocity with which a step would move a body that has this one. */
export function nextVy(body: ArcadeBody, vy: number): number {
  const seconds = secondsOf(body);
  const drag = dragOf(body, "y");
  const pulled = vy + gravityOf(body) * seconds;
  const linear = Math.sign(pulled) * Math.max(0, Math.abs(pulled) - drag * seconds);
  const slowed = drag && body.useDamping ? pulled * drag ** seconds : linear;
  return Math.max(-body.maxVelocity.y, Math.min(slowed, body.maxVelocity.y));
}

/** Sets a velocity that the next step's gravity and drag will bring to `wanted`. */
export function moveAt(body: ArcadeBody, axis: "x" | "y", wanted: number): void {
  const seconds = secondsOf(body);
  const drag = dragOf(body, axis);
  const before = drag && body.useDamping ? wanted / drag ** seconds : wanted + Math.sign(wanted) * drag * seconds;
  body.velocity[axis] = before - (axis === "y" ? gravityOf(body) * seconds : 0);
}

/** Moves a sprite and its body, during a physics step or between two. */
export function shift(body: ArcadeBody, dx: number, dy: number): void {
  const sprite = body.gameObject as unknown as Phaser.Types.Math.Vector2Like;
  for (const point of [sprite, body.position, body.prev, body.prevFrame]) {
    point.x += dx;
    point.y += dy;
  }
  body.updateCenter();
}
