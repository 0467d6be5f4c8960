// Runs a simulation's step functions for the module.

import { wrong } from "./error.js";
import type { Module, Stepper } from "./module.js";
import { A_FOOTING, FOOTINGS, readIntent } from "./rows.js";
import type { Motion, StepFunction } from "./types.js";

const AXES = ["x", "y", "vx", "vy"] as const;

export class Controllers implements Stepper {
  /** What a step function has thrown in this call. It cannot be let through the module, which does not unwind. */
  failure: { thrown: unknown } | undefined;

  /** Each works on a copy of the memory, which no growth of the module's can empty. */
  #added: { step: StepFunction; bytes: Uint8Array; memory: DataView }[] = [];

  get count(): number {
    return this.#added.length;
  }

  add(step: StepFunction, memorySize: number): void {
    const bytes = new Uint8Array(memorySize);
    this.#added.push({ step, bytes, memory: new DataView(bytes.buffer) });
  }

  run(module: Module, index: number, row: number, memoryAt: number): void {
    const at = row / 8;
    try {
      if (!this.failure) return this.#step(module, index, at, memoryAt);
    } catch (thrown) {
      this.failure = { thrown };
    }
    // A body that is nowhere stays where it was, so the call soon ends.
    module.numbers[at] = NaN;
  }

  #step(module: Module, index: number, at: number, memoryAt: number): void {
    const { step, bytes, memory } = this.#added[index];
    let numbers = module.numbers;
    let heap = module.bytes;
    for (let byte = 0; byte < bytes.length; byte++) bytes[byte] = heap[memoryAt + byte];
    const body: Motion = {
      x: numbers[at],
      y: numbers[at + 1],
      vx: numbers[at + 2],
      vy: numbers[at + 3],
      footing: FOOTINGS[numbers[at + 4]],
    };

    step(body, memory, readIntent(numbers, at + 5));

    const { x, y, vx, vy } = body;
    if (typeof x !== "number" || typeof y !== "number" || typeof vx !== "number" || typeof vy !== "number") {
      const key = AXES.find((key) => typeof body[key] !== "number") ?? "x";
      throw wrong(`body.${key}`, body[key], "a number in your step function");
    }
    const footing = FOOTINGS.indexOf(body.footing);
    if (footing < 0) throw wrong("body.footing", body.footing, `${A_FOOTING} in your step function`);
    // It may have called another simulation, and so made the memory grow.
    numbers = module.numbers;
    heap = module.bytes;
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = vx;
    numbers[at + 3] = vy;
    numbers[at + 4] = footing;
    for (let byte = 0; byte < bytes.length; byte++) heap[memoryAt + byte] = bytes[byte];
  }
}
