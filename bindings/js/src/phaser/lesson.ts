// Learns how a player moves, from its buttons and where each physics step takes it.

import { isRecord } from "../encode.js";
import { wrong } from "../error.js";
import type { PlayStep } from "../options.js";
import type { Sim } from "../sim.js";
import type { Body, Fit, Intent } from "../types.js";
import { type ArcadeBody, secondsOf } from "./arcade.js";

export const NO_BUTTONS: Intent = Object.freeze({ x: 0, y: 0, jump: false, drop: false, attack: false, dash: false });

/** Those that a game gives, checked now so that a physics step never throws. */
export function toButtons(given: Partial<Intent>): Intent {
  if (!isRecord(given as unknown)) throw wrong("buttons", given, "an object, such as { x: 1, jump: true }");
  const held = Object.entries(given).filter(([, value]) => value != null);
  for (const [key, value] of held) {
    const kind = Object.hasOwn(NO_BUTTONS, key) ? typeof NO_BUTTONS[key as keyof Intent] : undefined;
    if (!kind) throw wrong(`buttons.${key}`, value, `only the keys ${Object.keys(NO_BUTTONS).join(", ")}`);
    if (kind === "boolean" && typeof value !== kind) throw wrong(`buttons.${key}`, value, "true or false");
    if (kind === "number" && !(typeof value === "number" && Math.abs(value) <= 1))
      throw wrong(`buttons.${key}`, value, "a number from -1 to 1");
  }
  return { ...NO_BUTTONS, ...Object.fromEntries(held) };
}

export class Lesson {
  readonly #name: string;
  readonly #size: { width: number; height: number };
  #steps = 0;
  /** The body before the coming step, unless that is to be left out. */
  #before: Omit<PlayStep, "time" | "intent"> | undefined;

  constructor(
    readonly sim: Sim,
    readonly body: ArcadeBody,
    actor: number,
  ) {
    this.#name = `sprite ${actor}`;
    this.#size = { width: body.width, height: body.height };
    sim.addFitter(this.#name, body.width, body.height);
  }

  /** Call it after a step, with the buttons that were held during it. A crouch is left out, as a pause is. */
  note({ x, y, footing, width, height }: Body, intent: Intent): void {
    const time = this.#steps++ * secondsOf(this.body);
    if (this.#before) this.sim.feedFitter(this.#name, { ...this.#before, time, intent });
    this.#before = width === this.#size.width && height === this.#size.height ? { x, y, footing } : undefined;
  }

  fit(): Fit {
    const fit = this.sim.fitBody(this.#name);
    // Left out, braking would be read from the enemy's drag.
    const { acceleration } = fit.movement;
    if (typeof acceleration === "number") fit.movement.braking ??= acceleration;
    return fit;
  }

  end(): void {
    this.sim.removeFitter(this.#name);
  }
}
