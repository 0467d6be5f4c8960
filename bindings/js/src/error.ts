/**
 * - `invalid`: an argument or an option is refused.
 * - `badHandle`: there is no such simulation, actor or fitter, or no longer.
 * - `unreadable`: a file, snapshot or graph is missing, broken or for something else.
 * - `unfit`: no body fits the play so far. More may help.
 * - `bug`: baddie failed or ran out of memory. Every simulation that was open is lost, and new ones work.
 */
export type ErrorKind = "invalid" | "badHandle" | "unreadable" | "unfit" | "bug";

/** Why a call failed. Its message gives the cause and the fix. */
export class BaddieError extends Error {
  override readonly name = "BaddieError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.kind = kind;
  }
}

/** The error for an argument that has the wrong value. */
export function wrong(name: string, value: unknown, wanted: string): BaddieError {
  return new BaddieError("invalid", `\`${name}\` is ${describe(value)}; use ${wanted}`);
}

function describe(value: unknown): string {
  switch (typeof value) {
    case "undefined":
      return "missing";
    case "number":
    case "boolean":
      return String(value);
    case "string":
      return value.length < 40 ? JSON.stringify(value) : "a long string";
    case "object":
      return value === null ? "null" : Array.isArray(value) ? `an array of ${value.length}` : "an object";
    default:
      return `a ${typeof value}`;
  }
}
