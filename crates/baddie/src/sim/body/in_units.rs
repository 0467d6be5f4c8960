//! A controller that counts in the game's own units.

use crate::base::fixed::TILE;
use crate::platformer::{Controller, Motion};
use crate::{Footing, Intent, Level, Units, Vec2};

/// Wraps a [`Controller`] whose positions, speeds and y direction are the game's [`Units`].
///
/// Converting rounds, and a box that was snapped onto a floor must not come back a hair inside it. So the
/// controller gets back the very numbers that it left, unless something else has moved the body.
#[derive(Clone, Debug)]
pub struct InUnits<C> {
    units: Units,
    controller: C,
    /// The power of two at or under a 64th of a tile, across and down. Games favour its multiples.
    grid: [f32; 2],
}

impl<C: Controller> InUnits<C> {
    /// The same controller, for a library that counts in tiles.
    pub fn new(units: Units, controller: C) -> Self {
        const EXPONENT: u32 = 0x7F80_0000;
        let fine = <[f32; 2]>::from(units.vector_to_pixels([1.0 / 64.0; 2]));
        Self { units, controller, grid: fine.map(|length| f32::from_bits(length.to_bits() & EXPONENT)) }
    }

    /// Where the game would have put a body that the library has placed.
    fn placed(&self, body: &Motion) -> Vec2 {
        let error = |at: f32| 2.0 / TILE as f32 + at.abs() * f32::EPSILON;
        let error = self.units.vector_to_pixels([error(body.position.x), error(body.position.y)]);
        let on_grid = |at: f32, grid: f32, error: f32| {
            Some((at / grid).round() * grid).filter(|round| (round - at).abs() <= error.abs())
        };
        let Vec2 { x, y } = self.units.point_to_pixels(body.position);
        // A hair above the floor does no harm, where a hair inside it makes it a wall.
        let lifted = if body.footing == Footing::Ground { y - error.y } else { y };
        Vec2::new(
            on_grid(x, self.grid[0], error.x).unwrap_or(x),
            on_grid(y, self.grid[1], error.y).unwrap_or(lifted),
        )
    }
}

impl<C: Controller> Controller for InUnits<C> {
    fn memory_size(&self) -> usize {
        self.controller.memory_size()
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let units = &self.units;
        let [position, velocity] = body.in_units;
        body.position = kept(position, units.point_to_tiles(position), body.position, || self.placed(body));
        body.velocity = kept(velocity, units.vector_to_tiles(velocity), body.velocity, || {
            units.vector_to_pixels(body.velocity)
        });
        self.controller.step(level, body, memory, units.intent(intent));
        body.in_units = [body.position, body.velocity];
        body.position = units.point_to_tiles(body.position);
        body.velocity = units.vector_to_tiles(body.velocity);
    }
}

/// The game's `own` number on each axis where the body is still as it was `left`.
fn kept(own: Vec2, left: Vec2, now: Vec2, convert: impl FnOnce() -> Vec2) -> Vec2 {
    if left == now {
        return own;
    }
    let converted = convert();
    Vec2::new(
        if left.x == now.x { own.x } else { converted.x },
        if left.y == now.y { own.y } else { converted.y },
    )
}
