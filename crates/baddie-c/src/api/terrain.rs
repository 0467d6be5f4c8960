//! What a tile's character cannot say: the heights of a slope, and what a cell costs.

use baddie::{Cell, Tile};

use super::{SimId, Status};
use crate::boundary::{Failure, Room};
use crate::handles::with;

/// Makes a tile a slope or a low block, with these heights above the bottom of its cell at its left and
/// right sides. Each is from 0 to a tile's height, and is kept to 1/64 of that.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_floor(sim: SimId, column: i32, row: i32, left: f32, right: f32) -> Status {
    with(sim, |game| {
        let most = game.tile_height();
        for (name, height) in [("left", left), ("right", right)] {
            if !(0.0..=most).contains(&height) {
                return Err(Failure::invalid(format!("`{name}` is {height}; use a height from 0 to {most}")));
            }
        }
        Ok(game.sim.set_tile([column, row], Tile::floor(left / most, right / most))?)
    })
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
        let (left, right) = (Room::new("left", left, 1)?, Room::new("right", right, 1)?);
        let shares = match game.sim.level().tile(game.inside(Cell::new(column, row))?) {
            Tile::Floor(floor) => [floor.left(), floor.right()],
            Tile::Solid => [1.0; 2],
            _ => [0.0; 2],
        };
        left.write([shares[0] * game.tile_height()]);
        right.write([shares[1] * game.tile_height()]);
        Ok(())
    })
}

/// Makes top-down routes avoid a cell, as if it were `cost` tiles across, from 1 to 255. No body is slowed.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_cost(sim: SimId, column: i32, row: i32, cost: i32) -> Status {
    with(sim, |game| {
        let refused = || Failure::invalid(format!("`cost` is {cost}; use a number from 1 to 255"));
        let cost = u8::try_from(cost).ok().filter(|&cost| cost > 0).ok_or_else(refused)?;
        Ok(game.sim.set_cost([column, row], cost)?)
    })
}

/// Reads a cell's cost. It is 1 unless it was set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_cost(sim: SimId, column: i32, row: i32, cost: *mut i32) -> Status {
    with(sim, |game| {
        Room::new("cost", cost, 1)?.write([game
            .sim
            .level()
            .cost(game.inside(Cell::new(column, row))?)
            .into()]);
        Ok(())
    })
}
