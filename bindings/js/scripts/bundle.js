// Makes the files for a script tag. Each defines the global `Baddie`, with the Phaser plugin in it.

import { build } from "esbuild";

for (const [entry, name] of [
  ["index", "baddie"],
  ["importers", "baddie-importers"],
]) {
  await build({
    stdin: { contents: `export * from "./${entry}.js"; export * from "./phaser/index.js";`, resolveDir: "lib" },
    outfile: `lib/${name}.min.js`,
    globalName: "Baddie",
    target: "es2022",
    bundle: true,
    minify: true,
  });
}
