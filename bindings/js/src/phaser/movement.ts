// Describes how a sprite moves, from its Arcade body and what the game has said.

import { isRecord } from "../encode.js";
import { BaddieError, wrong } from "../error.js";
import type { Point, World } from "../types.js";
import { type ArcadeBody, dragOf, gravityOf, nextVy, NO_LIMIT, secondsOf } from "./arcade.js";
import type { Movement } from "./options.js";

/** Arcade rounds corners in its own way, so a hunter leaves some room. */
const MARGIN = 0.03;

/** In tiles: the library's own defaults, and the fastest fall that it takes. */
const RUN_SPEED = 6;
const JUMP_HEIGHT = 3.25;
const CLIMB_SPEED = 4;
const TOPDOWN_SPEED = 3.75;
const FASTEST_FALL = 60;

/** What the plugin can do by itself. */
const DRIVEN = {
  platformer: ["runSpeed", "jumpSpeed", "jumpHeight", "acceleration", "climbSpeed", "dropThrough", "margin"],
  topdown: ["speed", "dashSpeed", "flies", "step"],
  flight: ["speed"],
};

/** All that the result depends on in a body, to notice a change by. */
export function measuresOf(body: ArcadeBody): number[] {
  const { width, height, maxVelocity } = body;
  return [width, height, gravityOf(body), maxVelocity.x, maxVelocity.y, dragOf(body, "x"), dragOf(body, "y")];
}

/** The keys of a body, in pixels. `hasDrive` is whether the game's own code moves it. */
export function describeMovement(
  body: ArcadeBody,
  given: Movement,
  world: World,
  tile: Point,
  hasDrive: boolean,
): Movement {
  if (!isRecord(given as unknown)) throw wrong("movement", given, "an object");
  const stranger = hasDrive ? undefined : Object.keys(given).find((key) => !DRIVEN[world].includes(key));
  if (stranger) {
    const known = DRIVEN[world].join(", ");
    throw new BaddieError(
      "invalid",
      `the plugin cannot move a ${world} sprite by \`${stranger}\`; use ${known}, or give a \`drive\``,
    );
  }
  const limit = body.maxVelocity.x;
  const topSpeed = (key: "speed" | "runSpeed", usual: number) => {
    const speed = given[key] ?? (limit < NO_LIMIT ? limit : hasDrive ? undefined : usual * tile[0]);
    if (typeof speed === "number") return Math.min(speed, limit);
    throw wrong(`movement.${key}`, speed, "its top speed, in pixels a second");
  };
  if (world !== "platformer") return { ...given, speed: topSpeed("speed", TOPDOWN_SPEED) };

  const { jumpSpeed, ...keys } = given;
  if (jumpSpeed !== undefined && !(typeof jumpSpeed === "number" && jumpSpeed >= 0)) {
    throw wrong("movement.jumpSpeed", jumpSpeed, "a speed from 0, with no minus sign");
  }
  if (hasDrive && (jumpSpeed ?? keys.jumpHeight) === undefined) {
    throw wrong("movement.jumpSpeed", jumpSpeed, "the speed that your `drive` jumps at, or 0");
  }
  const runSpeed = topSpeed("runSpeed", RUN_SPEED);
  const falls = gravityOf(body) > 0;
  const fastestFall = Math.min(body.maxVelocity.y, FASTEST_FALL * tile[1]);
  return {
    jumpHeight: jumpSpeed !== undefined && falls ? riseOf(body, jumpSpeed) : JUMP_HEIGHT * tile[1],
    maxFallSpeed: fastestFall,
    climbSpeed: hasDrive ? 0 : CLIMB_SPEED * tile[1],
    dropThrough: false,
    margin: MARGIN,
    ...(falls && given.gravity === undefined && falling(body)),
    ...(hasDrive && typeof given.acceleration === "number" && given.braking === undefined && braking(body, runSpeed)),
    ...keys,
    ...(typeof given.airSpeed === "number" && { airSpeed: Math.min(given.airSpeed, limit) }),
    ...(typeof given.maxFallSpeed === "number" && { maxFallSpeed: Math.min(given.maxFallSpeed, fastestFall) }),
    runSpeed,
  };
}

/** `setDrag` with one number slows a jump and a fall too. */
function falling(body: ArcadeBody): Movement {
  const gravity = gravityOf(body);
  const drag = dragOf(body, "y");
  if (!drag) return { gravity };
  if (body.useDamping) return { gravity, verticalDrag: (1 - drag ** secondsOf(body)) / secondsOf(body) };
  if (drag < gravity) return { gravity: gravity + drag, fallGravity: gravity - drag };
  throw new BaddieError(
    "invalid",
    "the sprite's vertical drag outweighs its gravity, so it never falls; use `setDragX`",
  );
}

/** Arcade's drag acts only while there is no acceleration, in the air too. Damping stops a body in about the same distance as this. */
function braking(body: ArcadeBody, runSpeed: number): Movement {
  const drag = dragOf(body, "x");
  const braking = drag && body.useDamping ? (-Math.log(drag) * runSpeed) / 2 : drag;
  return { braking, airBraking: braking };
}

/** How high a jump rises, step by step. The closed form would be 5% off. */
function riseOf(body: ArcadeBody, jumpSpeed: number): number {
  let rise = 0;
  let vy = nextVy(body, -jumpSpeed);
  for (let steps = 0; vy < 0 && steps < 12 * body.world.fps; steps++) {
    rise -= vy * secondsOf(body);
    vy = nextVy(body, vy);
  }
  return rise;
}

/** The speed that starts a jump of this height. `gravity` is a brain file's, in place of the body's. */
export function launchSpeed(body: ArcadeBody, height: number, gravity?: number): number {
  if (gravity !== undefined) return Math.sqrt(2 * gravity * height) + (gravity * secondsOf(body)) / 2;
  let slow = 0;
  let fast = NO_LIMIT;
  for (let halvings = 0; halvings < 24; halvings++) {
    const middle = (slow + fast) / 2;
    if (riseOf(body, middle) < height) slow = middle;
    else fast = middle;
  }
  return fast;
}
