// A scene's layers, static bodies and bounds, as the shapes of a level.

import { BaddieError, wrong } from "../error.js";
import type { Shape } from "../options.js";
import type { Point } from "../types.js";
import { type Block, COST, HAZARD, LADDER, Layer, ONE_WAY, SOLID } from "./layer.js";
import type { Terrain, TerrainOptions } from "./options.js";

/** The world's bounds count if they are within so many tiles of the terrain. */
const FARTHEST_BOUND = 32;

const TILES = [
  [SOLID, "#"],
  [ONE_WAY, "="],
  [LADDER, "H"],
  [HAZARD, "^"],
] as const;

export interface Grid {
  origin: Point;
  tileSize: Point;
  columns: number;
  rows: number;
}

export class Scenery {
  /** Whether the world's bounds stop enemies. */
  hasBounds = false;
  isFromSide = false;

  readonly #world: Phaser.Physics.Arcade.World;
  readonly #layers: Layer[] = [];
  readonly #statics: Terrain[] = [];
  readonly #tile: Point;
  /** The static bodies and bounds, as they were last seen. */
  #blocks: Block[] = [];
  /** Those, and where each layer was. */
  #outlines: Block[] = [];

  constructor(world: Phaser.Physics.Arcade.World, parts: readonly Terrain[], options: TerrainOptions) {
    this.#world = world;
    for (const key of ["hazards", "ladders"] as const) {
      if (!Array.isArray(options[key] ?? [])) throw wrong(`options.${key}`, options[key], "an array of tiles' indexes");
    }
    for (const part of parts) {
      const isObject = typeof part === "object" && part !== null;
      if (isObject && "tilemap" in part) this.#layers.push(new Layer(part as Phaser.Tilemaps.TilemapLayer, options));
      else if (isObject && ("getChildren" in part || staticBodyOf(part))) this.#statics.push(part);
      else throw wrong("terrain", part, "a tilemap layer, a static group, or a game object with a static body");
    }
    const [layer] = this.#layers;
    const size = options.tileSize ?? (layer && [layer.tileWidth, layer.tileHeight]);
    this.#tile = typeof size === "number" ? [size, size] : size;
    if (!(this.#tile?.[0] > 0 && this.#tile[1] > 0)) {
      throw wrong("options.tileSize", size, "the size of your platforms' grid, or a layer that is not mirrored");
    }
  }

  /** Looks for edits, and says whether there were any. */
  look(isWhole = false): boolean {
    const isEdited = this.#layers.filter((layer) => layer.look(isWhole)).length > 0;
    // An edit is seldom of one row.
    if (isEdited && !isWhole) this.#layers.forEach((layer) => layer.look(true));
    const statics = [...this.#staticBlocks()];
    this.#blocks = [...statics, ...this.#boundingBlocks(), ...this.#pit(statics)];
    const before = this.#outlines;
    const now = (this.#outlines = [...this.#blocks, ...this.#layers.map((layer) => layer.bounds)]);
    return isEdited || now.length !== before.length || now.some((block, index) => !isSame(block, before[index]));
  }

  /** The tiles that hold all of it. Seen from above, a layer's edge is the edge of the level. */
  grid(): Grid {
    const blocks = [...this.#layers.map((layer) => layer.bounds), ...this.#staticBlocks()];
    const { bounds } = this.#world;
    const anchor = this.#layers[0]?.bounds ?? bounds;
    const addsBounds = this.isFromSide || this.#layers.length === 0;
    const span = (axis: 0 | 1, near: "left" | "top", far: "right" | "bottom") => {
      const inTiles = (at: number) => (at - anchor[near]) / this.#tile[axis];
      let start = blocks.reduce((least, block) => Math.min(least, inTiles(block[near])), Infinity);
      let end = blocks.reduce((most, block) => Math.max(most, inTiles(block[far])), -Infinity);
      if (addsBounds) {
        start = Math.min(start, Math.max(inTiles(bounds[near]), start - FARTHEST_BOUND)) - 1;
        end = Math.max(end, Math.min(inTiles(bounds[far]), end + FARTHEST_BOUND)) + 1;
      }
      start = Math.floor(start + 1e-6);
      return [anchor[near] + start * this.#tile[axis], Math.ceil(end - 1e-6) - start];
    };
    if (blocks.length === 0) throw new BaddieError("invalid", "the terrain is empty; fill it before adding any sprite");
    const [left, columns] = span(0, "left", "right");
    const [top, rows] = span(1, "top", "bottom");
    return { origin: [left, top], tileSize: this.#tile, columns, rows };
  }

  shapes(): Shape[] {
    const blocks = [...this.#layers.flatMap((layer) => [...layer.blocks()]), ...this.#blocks];
    return blocks.flatMap(({ left, top, right, bottom, kind }) => {
      const corners: Point[] = [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ];
      const shapes: Shape[] = TILES.filter(([bit]) => kind & bit).map(([, tile]) => ({ tile, corners }));
      return kind < COST ? shapes : [...shapes, { tile: ".", corners, cost: Math.floor(kind / COST) }];
    });
  }

  /** What overlaps an area. */
  within(left: number, top: number, right: number, bottom: number): Block[] {
    const found = this.#blocks.filter((it) => it.left < right && it.right > left && it.top < bottom && it.bottom > top);
    for (const layer of this.#layers) layer.collect(left, top, right, bottom, found);
    return found;
  }

  /** Whether a ladder crosses an upright line. */
  hasLadder(x: number, top: number, bottom: number): boolean {
    return this.within(x, top, x + 1e-6, bottom).some(({ kind }) => (kind & (LADDER | SOLID)) === LADDER);
  }

  *#staticBlocks(): Generator<Block> {
    // A group that has been destroyed has no children.
    const objects = this.#statics.flatMap((part) =>
      "getChildren" in part ? (part.children ? part.getChildren() : []) : part,
    );
    for (const body of objects.map(staticBodyOf)) {
      if (!body?.enable || body.checkCollision.none) continue;
      const { up, down, left, right } = body.checkCollision;
      const kind = down || (!up && (left || right)) ? SOLID : up ? ONE_WAY : 0;
      if (kind) yield { left: body.left, top: body.top, right: body.right, bottom: body.bottom, kind };
    }
  }

  /** Games kill what falls out of the map, each at its own line, so no flight may dip below it. */
  #pit(statics: readonly Block[]): Block[] {
    const { bounds, checkCollision } = this.#world;
    if (!this.isFromSide || (this.hasBounds && checkCollision.down)) return [];
    const all = [...(this.#layers.length > 0 ? this.#layers.map((layer) => layer.bounds) : [bounds]), ...statics];
    const top = all.reduce((lowest, block) => Math.max(lowest, block.bottom), -Infinity);
    const left = all.reduce((least, block) => Math.min(least, block.left), Infinity);
    const right = all.reduce((most, block) => Math.max(most, block.right), -Infinity);
    return [{ left, top, right, bottom: top + this.#tile[1], kind: HAZARD }];
  }

  #boundingBlocks(): Block[] {
    if (!this.hasBounds) return [];
    const { left, top, right, bottom } = this.#world.bounds;
    const sides = this.#world.checkCollision;
    const thick = FARTHEST_BOUND * Math.max(...this.#tile);
    const outer = { left: left - thick, top: top - thick, right: right + thick, bottom: bottom + thick, kind: SOLID };
    const walls = [
      sides.left && { ...outer, right: left },
      sides.right && { ...outer, left: right },
      sides.up && { ...outer, bottom: top },
      sides.down && { ...outer, top: bottom },
    ];
    return walls.filter((wall) => wall !== false);
  }
}

function staticBodyOf(object: Phaser.GameObjects.GameObject): Phaser.Physics.Arcade.StaticBody | undefined {
  const body = object.body as Phaser.Physics.Arcade.StaticBody | undefined;
  // That is `Phaser.Physics.Arcade.STATIC_BODY`.
  return body?.physicsType === 1 ? body : undefined;
}

function isSame(a: Block, b: Block): boolean {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom && a.kind === b.kind;
}
