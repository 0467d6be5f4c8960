// Reads what each tile of a tilemap layer is to an enemy. Phaser has no event for an edit, so it looks again and again.

import { BaddieError } from "../error.js";
import type { TerrainOptions } from "./options.js";

export const SOLID = 1;
export const ONE_WAY = 2;
export const LADDER = 4;
export const HAZARD = 8;

/** A cost is kept above those bits. */
export const COST = 16;

/** The most tiles that one physics step looks at. */
const TILES_A_STEP = 4096;

export interface Block {
  left: number;
  top: number;
  right: number;
  bottom: number;
  kind: number;
}

export class Layer {
  readonly #layer: Phaser.Tilemaps.TilemapLayer;
  readonly #options: TerrainOptions;
  readonly #columns: number;
  readonly #rows: number;
  readonly #kinds: Uint16Array;
  /** What each index is, apart from its collisions. */
  readonly #marks = new Map<number, number>();
  #nextRow = 0;

  constructor(layer: Phaser.Tilemaps.TilemapLayer, options: TerrainOptions) {
    if (![0, "orthogonal"].includes(layer.layer.orientation)) {
      throw new BaddieError(
        "invalid",
        `the layer "${layer.layer.name}" is isometric or hexagonal; use an orthogonal one`,
      );
    }
    this.#layer = layer;
    this.#options = options;
    this.#columns = layer.layer.width;
    this.#rows = layer.layer.height;
    this.#kinds = new Uint16Array(this.#columns * this.#rows);
  }

  get tileWidth(): number {
    return (this.#layer.layer?.baseTileWidth ?? 0) * this.#layer.scaleX;
  }

  get tileHeight(): number {
    return (this.#layer.layer?.baseTileHeight ?? 0) * this.#layer.scaleY;
  }

  get bounds(): Block {
    return this.#block(0, 0, this.#columns, this.#rows, 0);
  }

  /** Reads the next few rows, or all, and says whether any has changed. */
  look(isWhole: boolean): boolean {
    const data = this.#layer.layer?.data;
    const count = isWhole ? this.#rows : Math.min(this.#rows, Math.ceil(TILES_A_STEP / this.#columns));
    let hasChanged = false;
    for (let done = 0; done < count; done++) {
      const row = this.#nextRow;
      this.#nextRow = (row + 1) % this.#rows;
      for (let column = 0; column < this.#columns; column++) {
        const tile = data?.[row]?.[column];
        const kind = tile && tile.index >= 0 ? this.#kindOf(tile) : 0;
        hasChanged ||= kind !== this.#kinds[row * this.#columns + column];
        this.#kinds[row * this.#columns + column] = kind;
      }
    }
    return hasChanged;
  }

  /** Each run of tiles of one kind. */
  *blocks(): Generator<Block> {
    for (let row = 0; row < this.#rows; row++) {
      let start = 0;
      for (let column = 1; column <= this.#columns; column++) {
        const kind = this.#kindAt(start, row);
        if (column < this.#columns && this.#kindAt(column, row) === kind) continue;
        if (kind) yield this.#block(start, row, column, row + 1, kind);
        start = column;
      }
    }
  }

  /** Adds the tiles that overlap an area to a list. */
  collect(left: number, top: number, right: number, bottom: number, found: Block[]): void {
    const { x, y } = this.#layer;
    const { tileWidth, tileHeight } = this;
    const lastRow = Math.min(this.#rows, Math.ceil((bottom - y) / tileHeight));
    const lastColumn = Math.min(this.#columns, Math.ceil((right - x) / tileWidth));
    for (let row = Math.max(0, Math.floor((top - y) / tileHeight)); row < lastRow; row++) {
      for (let column = Math.max(0, Math.floor((left - x) / tileWidth)); column < lastColumn; column++) {
        const kind = this.#kindAt(column, row);
        if (kind) found.push(this.#block(column, row, column + 1, row + 1, kind));
      }
    }
  }

  #kindAt(column: number, row: number): number {
    return this.#kinds[row * this.#columns + column];
  }

  #block(column: number, row: number, endColumn: number, endRow: number, kind: number): Block {
    const { x, y } = this.#layer;
    const { tileWidth, tileHeight } = this;
    const left = x + column * tileWidth;
    return { left, top: y + row * tileHeight, right: x + endColumn * tileWidth, bottom: y + endRow * tileHeight, kind };
  }

  #kindOf(tile: Phaser.Tilemaps.Tile): number {
    const marks = this.#marks.get(tile.index) ?? this.#mark(tile);
    if (tile.collideDown || tile.collideLeft || tile.collideRight) return marks | SOLID;
    // Phaser takes the face off a platform that is under another tile, and then it holds nothing.
    return tile.collideUp && tile.faceTop ? marks | ONE_WAY : marks;
  }

  /** A tile's own properties are those of whatever was there before an edit, so the tileset is asked. */
  #mark({ index, tileset }: Phaser.Tilemaps.Tile): number {
    const { hazard, ladder, cost }: Record<string, unknown> = { ...tileset?.getTileProperties(index) };
    const marks =
      (hazard || this.#options.hazards?.includes(index) ? HAZARD : 0) |
      (ladder || this.#options.ladders?.includes(index) ? LADDER : 0) |
      (typeof cost === "number" && cost >= 2 ? COST * Math.min(Math.round(cost), 255) : 0);
    this.#marks.set(index, marks);
    return marks;
  }
}
