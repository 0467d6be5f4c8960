// The ways to open a simulation.

import { fileBytes, isRecord, toBytes, toJson } from "./encode.js";
import { wrong } from "./error.js";
import { Handle } from "./handle.js";
import { currentModule } from "./loader.js";
import { fromJson } from "./module.js";
import type { Bytes, LoadOptions, SceneOptions, Shape, SimOptions } from "./options.js";
import { Sim } from "./sim.js";
import type { Replay } from "./types.js";

/** The library's limits on a level. */
const MOST_SIDE = 8192;
const MOST_CELLS = 1 << 25;

function open(named: object, given: LoadOptions | undefined): Sim {
  if (!isRecord(given ?? {})) throw wrong("options", given, "an object");
  const { files: contents, ...options } = given ?? {};
  if (!isRecord(contents ?? {})) throw wrong("options.files", contents, "an object of contents by path");
  const paths = Object.keys(contents ?? {});
  const data = Object.entries(contents ?? {}).map(([path, it]) =>
    fileBytes(`options.files[${JSON.stringify(path)}]`, it),
  );
  const json = toJson({ ...named, options, files: paths.map((path, index) => [path, data[index].length]) });
  const module = currentModule();
  return new Sim(new Handle(module, fromJson(module.call(0, json, data))));
}

/** Opens a simulation of a level drawn as lines of text. */
export function parse(rows: string, options?: SimOptions): Sim {
  return open({ method: "parse", rows }, options);
}

/** Opens one of rows of your own tiles. `tileOf` gives the character for each, as in a text level. */
export function fromGrid<T>(grid: readonly ArrayLike<T>[], tileOf: (tile: T) => string, options?: SimOptions): Sim {
  if (!Array.isArray(grid) || grid.length > MOST_SIDE) throw wrong("grid", grid, `an array of up to ${MOST_SIDE} rows`);
  if (typeof tileOf !== "function") throw wrong("tileOf", tileOf, "a function");
  const widest = Math.min(MOST_SIDE, Math.floor(MOST_CELLS / grid.length));
  const lines = Array.from(grid, (tiles: ArrayLike<T>, row) => {
    if (!(tiles?.length > 0 && tiles.length <= widest)) throw wrong(`grid[${row}]`, tiles, `1 to ${widest} tiles`);
    const characters = Array.from(tiles, (tile, column) => {
      const character = tileOf(tile);
      if (typeof character === "string" && character.length === 1 && character >= " ") return character;
      throw wrong(`tileOf(grid[${row}][${column}])`, character, 'one character, such as "#" or "."');
    });
    return characters.join("");
  });
  return parse(lines.join("\n"), options);
}

/** Opens one of so many columns and rows, with the tiles that some polygons come to. They need not lie on the grid. */
export function fromShapes(shapes: readonly Shape[], columns: number, rows: number, options?: SimOptions): Sim {
  return open({ method: "fromShapes", shapes, columns, rows }, options);
}

/** Opens one of a text, CSV, Tiled, LDtk or Moving AI file. That, and those that it refers to, are among `options.files`. */
export function load(path: string, options: LoadOptions): Sim {
  return open({ method: "load", path }, options);
}

/** Opens one of a scene file, with its actors, players first. It and all that it names are among `options.files`. */
export function loadScene(path: string, options: SceneOptions): Sim {
  return open({ method: "loadScene", path }, options);
}

/** Plays a recording from `baddie run --record`, and says whether the brains still do the same. */
export function replay(recording: Bytes): Replay {
  return fromJson(currentModule().call(0, toJson({ method: "replay" }), [toBytes("recording", recording)]));
}
