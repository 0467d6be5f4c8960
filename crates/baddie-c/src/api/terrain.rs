//! What a tile's character cannot say: the heights of a slope, and what a cell costs.

use super::{SimId, Status};
use crate::boundary::{Room, with};

/// Makes a tile a slope or a low block, with these heights above the bottom of its cell at its left and
/// right sides. Each is from 0 to a tile's height, and is kept to 1/64 of that.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_floor(sim: SimId, column: i32, row: i32, left: f32, right: f32) -> Status {
    with(sim, |game| Ok(game.set_floor([column, row], left, right)?))
}

/// Reads those heights. They are a tile's height for '#', and 0 for any other tile that is not a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_floor(
    sim: SimId,
    column: i32,
    row: i32,
    left: *mut f32,
    right: *mut f32,
) -> Status {
    with(sim, |game| {
        let left = Room::new("left", left, 1)?;
        let right = Room::new("right", right, 1)?;
        let heights = game.floor([column, row])?;
        left.write([heights[0]]);
        right.write([heights[1]]);
        Ok(())
    })
}

/// Makes top-down routes avoid a cell, as if it were `cost` tiles across, from 1 to 255. No body is slowed.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_cost(sim: SimId, column: i32, row: i32, cost: i32) -> Status {
    with(sim, |game| Ok(game.set_cost([column, row], cost)?))
}

/// Reads a cell's cost. It is 1 unless it was set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_cost(sim: SimId, column: i32, row: i32, cost: *mut i32) -> Status {
    with(sim, |game| {
        Room::new("cost", cost, 1)?.write([game.cost([column, row])?.into()]);
        Ok(())
    })
}
