// A hunter stops once it is up to half a tile into its target. If the two collide it never gets so far, and would try to jump
// over what is in its way. So a player's box is said to be that much larger while such an enemy is against it.

import type { Body, Point } from "../types.js";
import type { Member } from "./agent.js";

/** Boxes this near, in pixels, are against each other. */
const GAP = 1;

export class Contacts {
  /** The enemies that Arcade has been seen to keep out of a player. */
  readonly #solid = new WeakSet<Member>();

  /** `bodies` are those of `members`, in order. */
  allowFor(members: readonly Member[], bodies: Body[], tile: Point): void {
    members.forEach((player, index) => {
      if (!player.isPlayer || !members.some((enemy) => !enemy.isPlayer && this.#isAgainst(enemy, player))) return;
      bodies[index].width = player.body.width + 1.125 * tile[0];
      bodies[index].height = player.body.height + (player.world === "platformer" ? GAP : 1.125 * tile[1]);
    });
  }

  #isAgainst(enemy: Member, player: Member): boolean {
    const a = enemy.body;
    const b = player.body;
    const gap = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
    // An overlap check sets `touching` too, but lets the boxes into each other.
    if (gap < -GAP) this.#solid.delete(enemy);
    else if (Math.abs(gap) < 1e-6 && !a.touching.none && !b.touching.none) this.#solid.add(enemy);
    return gap <= GAP && this.#solid.has(enemy);
  }
}
