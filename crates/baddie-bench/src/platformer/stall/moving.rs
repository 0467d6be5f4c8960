//! The cases of `stall` with moving parts, and with many rooms.

use std::path::Path;

use baddie::machinery::Mover;
use baddie::platformer::Body;
use baddie::{Cell, Level, Rng, Role, Tile};
use baddie_files::{ReadOptions, read_level};
use baddie_testkit::rooms::pick;

use super::cases::Case;
use crate::Failure;
use crate::platformer::stage::modern;

const BAYS: i32 = 10;
const BAY: i32 = 22;
const FLOOR: i32 = 18;

const WORLD: &str = "ldtk/ldtk-samples/WorldMap_GridVania_layout.ldtk";
/// A place to stand in a room that is far from the player's spawn.
const FAR_ROOM: Cell = Cell::new(150, 107);

/// Ten bays, each with a pit that needs its ferry, a saw across the way, a lift, and two platforms overhead.
pub fn movers() -> Result<Case, Failure> {
    let mut level = Level::new(BAYS * BAY + 4, FLOOR + 2)?;
    let rng = &mut Rng::new(1);
    for column in (0..level.width()).filter(|column| column % BAY < 8) {
        level.set([column, FLOOR], Tile::Solid)?;
    }
    for left in (0..BAYS).map(|bay| bay * BAY) {
        for (tile, width, ends) in [
            (Tile::OneWay, 3.0, [[8, 0], [BAY - 3, 0]]),
            (Tile::Hazard, 1.0, [[5, 5], [5, 1]]),
            (Tile::OneWay, 2.0, [[1, 3], [1, 11]]),
            (Tile::Solid, 2.0, [[4, 11], [12, 11]]),
            (Tile::OneWay, 2.0, [[13, 14], [20, 9]]),
        ] {
            let [at, to] = ends.map(|[column, height]| [(left + column) as f32, (FLOOR - height) as f32]);
            let mut mover = Mover::new(at, [width, 1.0], [to]);
            (mover.tile, mover.speed, mover.pause) = (tile, 2.0 + 2.0 * rng.unit(), pick(rng, &[0.0, 0.5]));
            level.add_mover(mover)?;
        }
    }
    let hunter = Cell::new(0, FLOOR - 1);
    let player = Cell::new(level.width() - 1, FLOOR - 1);
    Ok(case(
        "movers",
        "The default body, over ten pits among 50 movers",
        level,
        [hunter, player],
        Body::default(),
    ))
}

/// LDtk's GridVania sample, if the folder has it.
pub fn world(folder: &Path) -> Result<Option<Case>, Failure> {
    let path = folder.join(WORLD);
    if !path.exists() {
        return Ok(None);
    }
    let mut options = ReadOptions::default();
    options.best_guess = true;
    let file = read_level(path, Some("all"), &options)?;
    let spawn = file.spawns_of(Role::Player).next().ok_or("the world has no player")?.at;
    let what = "The modern body, across the 21 rooms of LDtk's GridVania";
    Ok(Some(case("world", what, file.level, [spawn, FAR_ROOM], modern(4.25))))
}

fn case(
    name: &'static str,
    what: &'static str,
    level: Level,
    [hunter, player]: [Cell; 2],
    body: Body,
) -> Case {
    Case { name, what, level, player, hunters: vec![(hunter, body)], is_edited: false, baseline: &[] }
}
