// Reads cargo's JSON messages, and writes the module that it built as a source file.
// Inside the JavaScript, it needs no server or bundler to be set up, and gzipping it first keeps base64 from costing anything.

import { readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";

const messages = (await text(process.stdin))
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line));
const built = messages.flatMap((message) => message.filenames ?? []).find((path) => path.endsWith(".wasm"));
if (!built) throw new Error("cargo built no module; see its errors above");

const packed = gzipSync(readFileSync(built), { level: 9, memLevel: 9 }).toString("base64");
writeFileSync(process.argv[2], `export const packed: string = "${packed}";\n`);
