// A simulation's place in the module, and the rules for calling it.

import { Controllers } from "./controllers.js";
import { toJson } from "./encode.js";
import { BaddieError } from "./error.js";
import { fromJson, type Module } from "./module.js";

const collector = new FinalizationRegistry<{ module: Module; id: number }>(({ module, id }) => module.free(id));

export class Handle {
  readonly controllers = new Controllers();
  readonly #module: Module;
  #id: number;
  #isBusy = false;

  constructor(module: Module, id: number) {
    this.#module = module;
    this.#id = id;
    collector.register(this, { module, id }, this);
  }

  free(): void {
    if (this.#id === 0) return;
    this.#checkIsIdle();
    collector.unregister(this);
    this.#module.free(this.#id);
    this.#id = 0;
  }

  /** Calls a method by name, and gives its JSON. */
  ask<T = void>(method: string, named: object = {}, data?: Uint8Array): T {
    return this.read(method, named, fromJson<T>, data);
  }

  /** `copy` is lent the bytes of the answer. */
  read<T>(method: string, named: object, copy: (answer: Uint8Array) => T, data?: Uint8Array): T {
    const json = toJson({ method, ...named });
    return this.enter((module, id) => copy(module.call(id, json, data && [data])));
  }

  /** Makes a call in which step functions may run. If one throws, so does this. */
  enter<T>(call: (module: Module, id: number) => T): T {
    if (this.#id === 0) throw new BaddieError("badHandle", "this simulation has been freed; open another");
    this.#checkIsIdle();
    const module = this.#module;
    const outer = module.stepper;
    module.stepper = this.controllers;
    this.#isBusy = true;
    try {
      try {
        return call(module, this.#id);
      } finally {
        this.#rethrow();
      }
    } finally {
      this.controllers.failure = undefined;
      module.stepper = outer;
      this.#isBusy = false;
    }
  }

  /** The same, for a call whose result would be wrong if one threw, and so is undone. */
  undoably<T>(call: (module: Module, id: number) => T): T {
    return this.enter((module, id) => {
      if (this.controllers.count === 0) return call(module, id);
      const before = module.call(id, toJson({ method: "snapshot" })).slice();
      try {
        return call(module, id);
      } finally {
        if (this.controllers.failure) module.call(id, toJson({ method: "restore" }), [before]);
      }
    });
  }

  /** What was proven while a step function could not answer is wrong. None is run meanwhile, as it may throw again. */
  #rethrow(): void {
    const { failure } = this.controllers;
    if (!failure) return;
    this.#module.call(this.#id, toJson({ method: "forgetMoves" }));
    throw failure.thrown;
  }

  #checkIsIdle(): void {
    if (!this.#isBusy) return;
    throw new BaddieError("invalid", "this simulation is in the middle of a call; do not call it from a step function");
  }
}
