// The plugin's own movement code: it sets a body's velocity as the library's motor would, and Arcade does the rest.

import type { Intent, Overrides } from "../types.js";
import { type ArcadeBody, centreX, gravityOf, HAIR, moveAt, secondsOf } from "./arcade.js";
import { launchSpeed } from "./movement.js";
import type { Movement } from "./options.js";
import type { Scenery } from "./scenery.js";

/** How far the stick must be pushed to take hold of a ladder. */
const GRAB = 0.5;

/** For a body that is seen from above, or floats. A diagonal is no faster, except for a ship. */
export function fly(body: ArcadeBody, { x, y }: Intent, speedX: number, speedY: number, isShip = false): void {
  const length = isShip ? 1 : Math.max(1, Math.hypot(x, y));
  moveAt(body, "x", (x / length) * speedX);
  moveAt(body, "y", (y / length) * speedY);
}

export class Walker {
  isClimbing = false;
  #wasJumpHeld = false;
  /** The ladder that it jumped from cannot be taken again before it lands. */
  #hasLeftLadder = false;

  constructor(
    readonly body: ArcadeBody,
    readonly scenery: Scenery,
  ) {}

  /** Lets go of a ladder if the last step has taken it off one, or stood it on the ground. */
  settle(isGrounded: boolean): void {
    const { body } = this;
    const isOnLadder = (this.isClimbing || this.#hasLeftLadder) && this.#reachesLadder(false);
    this.#hasLeftLadder &&= isOnLadder && !isGrounded;
    if (this.isClimbing && (isGrounded || !isOnLadder)) {
      this.isClimbing = false;
      body.velocity.set(0, 0);
    }
  }

  drive(intent: Intent, isGrounded: boolean, movement: Movement, own?: Overrides): void {
    const { body } = this;
    const jumps = intent.jump && !this.#wasJumpHeld && (isGrounded || this.isClimbing);
    this.#wasJumpHeld = intent.jump;
    if (this.isClimbing && (jumps || intent.drop)) {
      this.isClimbing = false;
      this.#hasLeftLadder = jumps;
      body.velocity.set(0, 0);
    } else if (!jumps && !intent.drop && Math.abs(intent.y) >= GRAB && movement.climbSpeed && !this.#hasLeftLadder) {
      this.isClimbing ||= this.#reachesLadder(isGrounded && intent.y > 0);
    }
    if (this.isClimbing) return this.#climb(intent, movement.climbSpeed ?? 0);

    const wanted = intent.x * (own?.speedX ?? movement.runSpeed ?? 0);
    const most = typeof movement.acceleration === "number" ? movement.acceleration * secondsOf(body) : Infinity;
    moveAt(body, "x", body.velocity.x + Math.max(-most, Math.min(wanted - body.velocity.x, most)));
    if (jumps) body.velocity.y = -launchSpeed(body, own?.jumpHeight ?? movement.jumpHeight ?? 0, own?.gravity);
    // A body that bounced would never stand.
    else if (isGrounded && body.blocked.down) body.velocity.y = 0;
    if (own?.gravity !== undefined) body.velocity.y += (own.gravity - gravityOf(body)) * secondsOf(body);
  }

  #reachesLadder(isUnderfoot: boolean): boolean {
    const { top, bottom } = this.body;
    const x = centreX(this.body);
    return isUnderfoot
      ? this.scenery.hasLadder(x, bottom + HAIR, bottom + 1)
      : this.scenery.hasLadder(x, top + HAIR, bottom - HAIR);
  }

  #climb({ x, y }: Intent, speed: number): void {
    const { body } = this;
    const seconds = secondsOf(body);
    let vy = y * speed;
    // It stops at the top, and does not hop off it.
    const above = body.bottom + vy * seconds;
    if (vy < 0 && !this.scenery.hasLadder(centreX(body), above - body.height + HAIR, above - HAIR)) {
      const [ladder] = this.scenery
        .within(centreX(body), above, centreX(body) + HAIR, body.bottom)
        .filter(({ top }) => top >= above);
      vy = ladder ? (ladder.top - body.bottom) / seconds : vy;
    }
    moveAt(body, "x", x * speed);
    moveAt(body, "y", vy);
  }
}
