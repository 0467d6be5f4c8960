// The game's pictures, a letter to a pixel.

/** @type {Record<string, string>} */
// prettier-ignore
const COLOURS = {
  k: "#14121f", s: "#5c5680", d: "#443f63", l: "#7d77a3", w: "#f4efe2", o: "#b5763c", b: "#7a4a26",
  g: "#6fbf4a", e: "#3f7d34", r: "#e0524d", m: "#96343f", y: "#ffd166", c: "#4aa3df", f: "#f2c29b", p: "#b07fe0",
};

/** @param {number} count @param {...string} rows */
const repeat = (count, ...rows) => Array(count).fill(rows).flat();

// prettier-ignore
const STONE = repeat(1, "lllllllllllllllk", ...repeat(5, "lssssssssssssssk"), "dddddddddddddddk", "kkkkkkkkkkkkkkkk",
  "lllllllkllllllll", ...repeat(5, "sssssssklsssssss"), "dddddddkdddddddd", "kkkkkkkkkkkkkkkk");
const PLANK = ["oooooooooooooooo", "oobooooooooooboo", "bbbbbbbbbbbbbbbb", "..b..........b.."];
const LADDER = repeat(4, "..ob........ob..", "..oooooooooooo..", "..obbbbbbbbbob..", "..ob........ob..");
const SPIKES = [
  ...repeat(5, ""),
  ...repeat(3, "..w....w....w..."),
  ...repeat(4, ".wwl..wwl..wwl.."),
  ...repeat(4, "wwwllwwwllwwwll."),
];

/** Each has a frame of 16 by 16. */
// prettier-ignore
const PICTURES = {
  tiles: [STONE, PLANK, LADDER, SPIKES],
  thief: [["", "", ".....cccccc", "....cccccccc", "....ccffffff", "....ccfkffkf", "....ccffffff", "...rrrrrrrrr", "..rrcccccccc",
    "..r.ccccccccf", "....cccccccc", "....bbbyybbb", "....cccccccc", "....ccc..ccc", "....ccc..ccc", "....bbbb.bbbb"]],
  goblin: [["", "", ".g..gggggggg..g", ".gggggggggggggg", "..gggyygggyygg", "...ggykgggykg", "...gggggggggg", "...gggwkwkwgg",
    "....eeeeeeee", "...gbbbbbbbbg", "..ggbbbbbbbbgg", "....bbboobbb", "....bbbbbbbb", "....gg....gg", "....gg....gg", "....eee...eee"]],
  hound: [[...repeat(5, ""), "..........m..m", "..........rrrr", ".m.......rrryrr", ".rm......rrrrrrk", "..rrrrrrrrrrwrw", "..rrrrrrrrrrm",
    "..rrrrrrrrrr", "..mrrmmmmrrm", "..mr.....mr", "..mr.....mr", "..mrr....mrr"]],
  bat: [[...repeat(4, ""), "......p..p", ".pp...pppp...pp", "ppppp.ypyp.ppppp", "pppppppppppppppp", "p.pp.pppppp.pp.p", "......wppw", ".......pp"]],
  lantern: [[...repeat(3, ""), ".......bb", "......b..b", ".....bbbbbb", ...repeat(2, ".....byyyyb", ".....bywwyb"), ".....byyyyb", ".....bbbbbb"]],
};

/** @param {Phaser.Scene} scene */
export function paint(scene) {
  for (const [key, frames] of Object.entries(PICTURES)) {
    const texture = !scene.textures.exists(key) && scene.textures.createCanvas(key, 16 * frames.length, 16);
    if (!texture) continue;
    frames.forEach((rows, frame) => {
      rows.forEach((row, y) => {
        [...row].forEach((letter, x) => {
          texture.context.fillStyle = COLOURS[letter] ?? "transparent";
          texture.context.fillRect(16 * frame + x, y, 1, 1);
        });
      });
    });
    texture.refresh();
  }
}
