//! Opens and frees simulations, and reads and edits their levels.

use std::ffi::c_char;

use baddie_engine::{Game, handles};

use super::{BADDIE_ABI, Info, SimId, Spawn, Status};
use crate::boundary::{Failure, Result, Room, guard, last_message, list, read, text, with};
use crate::describe;

/// Why the last failed call on this thread failed, or "". It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_error() -> *const c_char {
    last_message()
}

/// Opens a simulation of a level drawn as lines of text. Pass BADDIE_ABI. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_parse(
    abi: u32,
    rows: *const c_char,
    options: *const c_char,
    sim: *mut SimId,
) -> Status {
    guard(|| open(abi, sim, || Ok(Game::parse(text("rows", rows)?, read(options)?)?)))
}

/// As baddie_parse(), for a text, CSV, Tiled, LDtk or Moving AI file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_load(
    abi: u32,
    path: *const c_char,
    options: *const c_char,
    sim: *mut SimId,
) -> Status {
    guard(|| open(abi, sim, || Ok(Game::load(text("path", path)?, read(options)?)?)))
}

/// Opens a simulation of a scene file, with its actors. Each tick makes the moves, edits and cues that the scene
/// has for it. `options` may be null, or have `tile_size`, `y_up` and `origin`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_load_scene(
    abi: u32,
    path: *const c_char,
    options: *const c_char,
    sim: *mut SimId,
) -> Status {
    guard(|| open(abi, sim, || Ok(Game::load_scene(text("path", path)?, read(options)?)?)))
}

unsafe fn open(abi: u32, sim: *mut SimId, make: impl FnOnce() -> Result<Game>) -> Result {
    if abi != BADDIE_ABI {
        let message = format!("`abi` is {abi}; pass BADDIE_ABI, from a header no newer than {BADDIE_ABI}");
        return Err(Failure::invalid(message));
    }
    let sim = Room::new("sim", sim, 1)?;
    sim.write([handles::insert(make()?)?]);
    Ok(())
}

/// Frees a simulation, and every string that it lent. Once this returns, its controllers are never called.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_free(sim: SimId) -> Status {
    guard(|| Ok(handles::remove(sim)?))
}

/// Reads the level's size, the tick and more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_info(sim: SimId, info: *mut Info) -> Status {
    with(sim, |game| {
        Room::new("info", info, 1)?.write([describe::info(game)]);
        Ok(())
    })
}

/// Lists the level's spawns, players first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_spawns(
    sim: SimId,
    spawns: *mut Spawn,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| list(("spawns", spawns), capacity, count, game.spawns().iter().map(describe::spawn)))
}

/// Lists the tiles' characters, row by row from the top, with no line breaks or terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_tiles(
    sim: SimId,
    tiles: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| list(("tiles", tiles), capacity, count, game.tiles().map(|tile| tile as c_char)))
}

/// Changes a tile to one of the characters of a text level. Brains notice by themselves.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_tile(sim: SimId, column: i32, row: i32, tile: c_char) -> Status {
    with(sim, |game| Ok(game.set_tile([column, row], char::from(tile as u8))?))
}
