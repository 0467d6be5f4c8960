// One instance of the WebAssembly module. `wasm/src/lib.rs` is the other side.

import { toCamel, toJson } from "./encode.js";
import { BaddieError, type ErrorKind } from "./error.js";

/** Those that run a call give the length of the answer, or minus the length of an error. */
interface Exports {
  memory: WebAssembly.Memory;
  start(): void;
  reserve_bytes(length: number): number;
  reserve_numbers(length: number): number;
  bytes(): number;
  numbers(): number;
  call(sim: number, jsonLength: number): number;
  step(sim: number): number;
  think(sim: number): number;
  actors(sim: number, actor: number): number;
}

/** What runs the step functions of the simulation that is in a call. It must not throw. */
export interface Stepper {
  run(module: Module, index: number, row: number, memory: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Module {
  stepper: Stepper | undefined;
  readonly imports = {
    host: {
      run_step: (index: number, row: number, memory: number) => this.stepper?.run(this, index, row >>> 0, memory >>> 0),
      panicked: (start: number, length: number) => void (this.#panic = this.#text(start >>> 0, length)),
    },
  };

  #exports!: Exports;
  #bytes = new Uint8Array();
  #numbers = new Float64Array();
  #names = new Map<number, string>();
  #panic: string | undefined;
  #failure: BaddieError | undefined;

  start(instance: WebAssembly.Instance): this {
    this.#exports = instance.exports as unknown as Exports;
    this.#exports.start();
    return this;
  }

  /** After a trap, nothing in its memory can be trusted. */
  get isBroken(): boolean {
    return this.#failure !== undefined;
  }

  /** Its memory. Growth empties a view, so keep none across a call. */
  get bytes(): Uint8Array {
    return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.#exports.memory.buffer));
  }

  get numbers(): Float64Array {
    return this.#numbers.length > 0 ? this.#numbers : (this.#numbers = new Float64Array(this.#exports.memory.buffer));
  }

  /** Makes a call by name, and gives a view of its answer. */
  call(sim: number, json: string, data: readonly Uint8Array[] = []): Uint8Array {
    const parts = [encoder.encode(json), ...data];
    const total = parts.reduce((sum, part) => sum + part.length, 0);
    let start = this.#reserve(total, (exports) => exports.reserve_bytes(total));
    for (const part of parts) {
      this.bytes.set(part, start);
      start += part.length;
    }
    const length = this.#run((exports) => exports.call(sim, parts[0].length), json);
    const answer = this.#exports.bytes() >>> 0;
    return this.bytes.subarray(answer, answer + length);
  }

  step(sim: number): void {
    this.#run((exports) => exports.step(sim));
  }

  /** Takes rows of bodies, and gives a view of rows of intents. */
  think(sim: number, rows: Float64Array): Float64Array {
    const start = this.#reserve(rows.byteLength, (exports) => exports.reserve_numbers(rows.length));
    this.numbers.set(rows, start / 8);
    return this.#rows(this.#run((exports) => exports.think(sim)));
  }

  actors(sim: number, actor: number): Float64Array {
    return this.#rows(this.#run((exports) => exports.actors(sim, actor)));
  }

  /** A string that never moves or changes. One can be the start of another. */
  name(start: number, length: number): string | undefined {
    if (length === 0) return undefined;
    const key = length * 2 ** 32 + start;
    let name = this.#names.get(key);
    if (name === undefined) this.#names.set(key, (name = this.#text(start, length)));
    return name;
  }

  free(sim: number): void {
    if (!this.isBroken) this.call(0, toJson({ method: "free", sim }));
  }

  #rows(length: number): Float64Array {
    const start = (this.#exports.numbers() >>> 0) / 8;
    return this.numbers.subarray(start, start + length);
  }

  #text(start: number, length: number): string {
    return decoder.decode(this.bytes.subarray(start, start + length));
  }

  #reserve(bytes: number, reserve: (exports: Exports) => number): number {
    const start = bytes < 2 ** 30 ? this.#guard(reserve) >>> 0 : 0;
    if (start === 0) throw new BaddieError("invalid", `there is no memory for ${bytes} bytes of arguments; pass less`);
    return start;
  }

  #run(call: (exports: Exports) => number, request = ""): number {
    const length = this.#guard(call);
    if (length >= 0) return length;
    const error = JSON.parse(this.#text(this.#exports.bytes() >>> 0, -length)) as { kind: ErrorKind; message: string };
    // Keys are spelt as in JavaScript, but not those of a file, nor the caller's own names.
    const respell = (quoted: string, word: string) => (request.includes(`:"${word}"`) ? quoted : toCamel(quoted));
    const message = error.kind === "unreadable" ? error.message : error.message.replace(/`([a-z_.]+)`/g, respell);
    throw new BaddieError(error.kind, message);
  }

  #guard(call: (exports: Exports) => number): number {
    let result = 0;
    try {
      if (!this.#failure) result = call(this.#exports);
    } catch (cause) {
      const why = this.#panic ? `has a bug (${this.#panic})` : `ran out of memory or stack (${String(cause)})`;
      const message = `baddie ${why}, so every simulation that was open is lost; open a new one, and restore a snapshot`;
      this.#failure ??= new BaddieError("bug", message, { cause });
    }
    if (this.#failure) throw this.#failure;
    return result;
  }
}

/** An answer's JSON, if it has any. */
export function fromJson<T>(answer: Uint8Array): T {
  return (answer.length > 0 ? JSON.parse(decoder.decode(answer)) : undefined) as T;
}
