// A small game with its own movement code, in pixels.

export const TILE = 16;
export const BODY = /** @type {const} */ ({ width: 0.75, height: 0.875, steering: "digital" });

/**
 * It has an air jump, which it keeps count of in its memory.
 * @param {string[]} rows
 * @returns {import("baddie").StepFunction}
 */
export function stepIn(rows, airJumps = 1) {
  /** @type {(x: number, y: number) => boolean} */
  const isSolid = (x, y) =>
    x < 0 || x >= rows[0].length * TILE || rows[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] === "#";
  /** @type {(x: number, y: number) => boolean} */
  const hits = (x, y) => [-5.99, 5.99].some((side) => isSolid(x + side, y - 6.99) || isSolid(x + side, y + 6.99));
  return (body, memory, intent) => {
    if (body.footing === "ground") memory.setUint8(1, 0);
    const presses = intent.jump && !memory.getUint8(0);
    memory.setUint8(0, Number(intent.jump));
    body.vx = Math.round(intent.x) * 96;
    body.vy = Math.min(body.vy + 800 / 60, 320);
    if (presses && (body.footing === "ground" || memory.getUint8(1) < airJumps)) {
      memory.setUint8(1, memory.getUint8(1) + Number(body.footing !== "ground"));
      body.vy = -270;
    }
    if (hits(body.x + body.vx / 60, body.y)) body.vx = 0;
    body.x += body.vx / 60;
    body.y += body.vy / 60;
    body.footing = "air";
    if (!hits(body.x, body.y)) return;
    if (body.vy > 0) body.footing = "ground";
    body.y = body.vy > 0 ? Math.floor((body.y + 7) / TILE) * TILE - 7 : Math.ceil((body.y - 7) / TILE) * TILE + 7;
    body.vy = 0;
  };
}

/** The wall needs both jumps. */
export const WALL = [
  "..........",
  "..........",
  "..........",
  "......####",
  "......####",
  "......####",
  "......####",
  "##########",
];

/** The kinds of event until the run ends. @param {import("baddie").Sim} sim */
export function play(sim, most = 900) {
  const events = [];
  for (let tick = 0; tick < most && !sim.outcome; tick++) {
    sim.step();
    events.push(...sim.getEvents());
  }
  return events;
}

/** A seeded number from 0 up to `count`. @param {number} seed */
export const dice = (seed) => (/** @type {number} */ count) =>
  Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * count);
