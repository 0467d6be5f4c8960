// Turns arguments into what the module reads. JSON.stringify would quietly make NaN null and drop a function.

import { wrong } from "./error.js";
import type { Bytes } from "./options.js";

const MOST_DEPTH = 8;
const MOST_ITEMS = 1 << 20;

/** The most bytes of text, or of data, in one call. */
export const MOST_BYTES = 160 << 20;

export const toCamel = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

const toSnake = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** JSON with the library's spelling of keys. A key that is null or undefined is left out. */
export function toJson(named: object): string {
  let room = MOST_BYTES;
  const write = (value: unknown, path: string, depth: number): string => {
    room -= typeof value === "string" ? value.length : 8;
    if (room < 0) throw wrong(path, value, "less than 160 MiB in one call");
    if (typeof value === "string" || typeof value === "boolean") return JSON.stringify(value);
    if (typeof value === "number") {
      if (!Number.isFinite(value)) throw wrong(path, value, "a finite number");
      return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
    }
    if (depth > MOST_DEPTH) throw wrong(path, value, "nothing so deeply nested, and no cycle");
    if (Array.isArray(value)) {
      if (value.length > MOST_ITEMS) throw wrong(path, value, `at most ${MOST_ITEMS} items`);
      return `[${Array.from(value, (item, index) => write(item, `${path}[${index}]`, depth + 1)).join()}]`;
    }
    if (!isRecord(value)) throw wrong(path, value, "a number, string, boolean, array or plain object");
    const present = Object.entries(value).filter(([, item]) => item != null);
    const fields = present.map(([key, item]) => {
      return `${JSON.stringify(toSnake(key))}:${write(item, path ? `${path}.${key}` : key, depth + 1)}`;
    });
    return `{${fields.join()}}`;
  };
  return write(named, "", 0);
}

/** Whether its keys are all that it holds, unlike a map or a promise. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A view of any kind of buffer. */
export function toBytes(name: string, value: Bytes): Uint8Array {
  const isView = ArrayBuffer.isView(value);
  if (!isView && Object.prototype.toString.call(value) !== "[object ArrayBuffer]") {
    throw wrong(name, value, "a Uint8Array or an ArrayBuffer");
  }
  if (value.byteLength > MOST_BYTES) throw wrong(`${name}.byteLength`, value.byteLength, "at most 160 MiB");
  // No view can be made of a buffer that has been transferred.
  if (value.byteLength === 0) return new Uint8Array();
  return isView ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value);
}

export function fileBytes(name: string, contents: string | Bytes): Uint8Array {
  if (typeof contents !== "string") return toBytes(name, contents);
  if (contents.length > MOST_BYTES) throw wrong(name, contents, "at most 160 MiB");
  return new TextEncoder().encode(contents);
}
