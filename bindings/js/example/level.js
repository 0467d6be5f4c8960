// The level, as a Phaser tilemap layer.

export const TILE = 16;

/** The tiles, in the order of their indexes. */
const TILES = "#=H^";
export const [STONE, PLANK, LADDER, SPIKES] = [0, 1, 2, 3];

/** P is the thief, G a goblin, D the hound, B the bat, and * a lantern. */
export const KEEP = [
  "########################################",
  "#......................................#",
  "#...B..................................#",
  "#.*...............G..................*.#",
  "#####H###.....########....====....######",
  "#....H.................................#",
  "#....H.................................#",
  "#....H....===..........*......===......#",
  "#....H................###..............#",
  "#....H.................................#",
  "#....H.*.......====........====....G...#",
  "#..#######......................###H####",
  "#..................................H...#",
  "#..........===.......###...........H...#",
  "#..................................H...#",
  "#...............*..........===.....H...#",
  "#......===.....###.................H...#",
  "#......................##..........H...#",
  "#.P....................##....D.....H.*.#",
  "###########^^^#####^^###################",
  "########################################",
];

/** @param {Phaser.Scene} scene @param {readonly string[]} rows */
export function addLayer(scene, rows) {
  const data = rows.map((row) => [...row].map((letter) => TILES.indexOf(letter)));
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
  const layer = /** @type {Phaser.Tilemaps.TilemapLayer} */ (map.createLayer(0, map.addTilesetImage("tiles") ?? []));
  layer.setCollision(STONE);
  // Planks hold from above alone. The last `false` leaves the stones beside them their faces.
  layer.forEachTile((tile) => tile.index === PLANK && tile.setCollision(false, false, true, false, false));
  scene.physics.world.setBounds(0, 0, map.widthInPixels, map.heightInPixels, true, true, false, false);
  return layer;
}
