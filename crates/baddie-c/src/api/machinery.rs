//! Movers, timed tiles, springs, conveyors and links.

use std::ffi::c_char;

use baddie::Cell;

use super::{ActorId, SimId, Status};
use crate::boundary::{Room, array, list, optional_text, read, text, with};
use crate::describe;

/// A platform or a saw.
#[repr(C)]
pub struct Mover {
    /// Its name, or "".
    pub name: *const c_char,
    /// "running", "stopped" or "gone".
    pub state: *const c_char,
    /// The centre of its box, across. It is 0 while the mover is gone.
    pub x: f32,
    /// The same up or down.
    pub y: f32,
    /// Of its box.
    pub width: f32,
    /// Of its box.
    pub height: f32,
    /// '=', '#' or '^'.
    pub tile: c_char,
}

/// Cells that come and go.
#[repr(C)]
pub struct TimedTiles {
    /// The column and row of one corner.
    pub at: [i32; 2],
    /// Those of the opposite one.
    pub to: [i32; 2],
    /// '=', '#' or '^'.
    pub tile: c_char,
    /// 1 while they are there.
    pub is_on: u8,
}

/// A door, a teleporter, or a move of the game's own.
#[repr(C)]
pub struct Link {
    /// Its name, or "".
    pub name: *const c_char,
    /// The only team that may take it, or "".
    pub team: *const c_char,
    /// The column and row of its entrance.
    pub from: [i32; 2],
    /// Those of its exit.
    pub to: [i32; 2],
    /// The seconds that it takes.
    pub time: f32,
    /// 1 if the exit is an entrance too.
    pub both_ways: u8,
    /// 1 or 0.
    pub is_open: u8,
    /// 1 if it waits for baddie_finish_link().
    pub is_custom: u8,
}

/// Adds a platform or a saw whose centre goes through `points` places, and sets off from the first on tick 0. `path`
/// holds the x and y of each. `options` may be null. `mover` gets its index: each kind of part is counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_mover(
    sim: SimId,
    path: *const f32,
    points: usize,
    width: f32,
    height: f32,
    speed: f32,
    options: *const c_char,
    mover: *mut u32,
) -> Status {
    with(sim, |game| {
        let index = Room::new("mover", mover, 1)?;
        let path = array("path", path.cast::<[f32; 2]>(), points)?;
        index.write([game.add_mover(path, [width, height], speed, read(options)?)? as u32]);
        Ok(())
    })
}

/// Adds cells of '=', '#' or '^' between two corners. They are there for `on` seconds from `offset`, and gone for `off`.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_add_timed(
    sim: SimId,
    column: i32,
    row: i32,
    to_column: i32,
    to_row: i32,
    tile: c_char,
    on: f32,
    off: f32,
    offset: f32,
) -> Status {
    let corners = [Cell::new(column, row), Cell::new(to_column, to_row)];
    with(sim, |game| Ok(game.add_timed(corners, char::from(tile as u8), on, off, offset)?))
}

/// Throws a platformer body that stands in this cell so high.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_add_spring(sim: SimId, column: i32, row: i32, height: f32) -> Status {
    with(sim, |game| Ok(game.add_spring([column, row], height)?))
}

/// Has the floor tiles of a row, from one column to another, carry bodies rightward at this speed.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_add_conveyor(
    sim: SimId,
    column: i32,
    row: i32,
    to_column: i32,
    speed: f32,
) -> Status {
    with(sim, |game| Ok(game.add_conveyor([column, row], to_column, speed)?))
}

/// Adds a link from one cell to another. `options` may be null. `link` gets its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_link(
    sim: SimId,
    column: i32,
    row: i32,
    to_column: i32,
    to_row: i32,
    options: *const c_char,
    link: *mut u32,
) -> Status {
    with(sim, |game| {
        Room::new("link", link, 1)?.write([game.add_link(
            [column, row],
            [to_column, to_row],
            read(options)?,
        )? as u32]);
        Ok(())
    })
}

/// Says where your game has put the centre of a mover. Call it before each tick.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_report_mover(sim: SimId, mover: u32, x: f32, y: f32) -> Status {
    with(sim, |game| Ok(game.report_mover(mover as usize, [x, y])?))
}

/// Makes a mover "running", "stopped" or "gone".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_set_mover_state(sim: SimId, mover: u32, state: *const c_char) -> Status {
    with(sim, |game| Ok(game.set_mover_state(mover as usize, text("state", state)?)?))
}

/// Opens a link, or with 0 shuts it.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_link_open(sim: SimId, link: u32, is_open: u8) -> Status {
    with(sim, |game| Ok(game.set_link_open(link as usize, is_open != 0)?))
}

/// Limits a link to one team, or with null lets all take it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_set_link_team(sim: SimId, link: u32, team: *const c_char) -> Status {
    with(sim, |game| Ok(game.set_link_team(link as usize, optional_text("team", team)?)?))
}

/// Says that your game has taken an actor through its custom link. It comes out on the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_finish_link(sim: SimId, actor: ActorId) -> Status {
    with(sim, |game| Ok(game.finish_link(actor)?))
}

/// `link` gets the index of the link that an actor is in, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_transit(sim: SimId, actor: ActorId, link: *mut i32) -> Status {
    with(sim, |game| {
        Room::new("link", link, 1)?.write([game.transit(actor)?.map_or(-1, |index| index as i32)]);
        Ok(())
    })
}

/// Lists the movers as they are now: first the level's own, and then yours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_movers(
    sim: SimId,
    movers: *mut Mover,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        list(("movers", movers), capacity, count, game.movers().map(|it| describe::mover(game, it)))
    })
}

/// The same for timed tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_timed(
    sim: SimId,
    timed: *mut TimedTiles,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| list(("timed", timed), capacity, count, game.timed().map(describe::timed)))
}

/// The same for links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_links(
    sim: SimId,
    links: *mut Link,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        list(("links", links), capacity, count, game.links().iter().map(|it| describe::link(game, it)))
    })
}
