//! Bumpers, the front scan and the corridor search, on the level's bit rows.
//!
//! None loops over tiles: each tests up to 64 cells at once. They keep nothing, so they are right on
//! the tick that the field changes, and they look across joined edges. Ahead is the way that the
//! ship faces.
//!
//! ```
//! use baddie::flight::{ScanParams, scan};
//! use baddie::{Level, Observation};
//!
//! let level: Level = "......\n......\n....#.\n#.....".parse()?;
//! let ship = Observation::new([0.5, 2.5], [1.0, 1.0]);
//! assert!(scan::bumpers(&level, &ship, [0.1, 0.1]).y);
//! assert_eq!(scan::front(&level, &ship, 4.0), Some(3.0));
//! let nearest = scan::corridors(&level, &ship, &ScanParams::default()).next();
//! assert_eq!(nearest.map(|corridor| (corridor.rows(), corridor.offset())), Some((0..2, -1.0)));
//! # Ok::<(), baddie::Error>(())
//! ```

mod bumpers;
mod corridors;
mod rows;
mod word;

pub use bumpers::{Bumpers, bumpers};
pub(super) use bumpers::{bump, draw_bumpers, entered, guard};
pub(super) use corridors::Search;
pub use corridors::{Corridor, corridors, longest_band};
pub(super) use rows::Rows;

use super::motor::nose;
use crate::base::fixed::{FAR, Fixed, TILE, cell_of, to_tiles};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::{Level, Observation};

/// The front scan: the gap from the ship's nose to the first solid in its rows, if that is under
/// `length` tiles. It does not see the level's end, which no steering avoids.
#[inline]
pub fn front(level: &Level, ship: &Observation, length: f32) -> Option<f32> {
    let length = exact(length);
    // Each arm is compiled for its own way.
    let gap = match nose(ship.facing) {
        1 => distance_ahead(level, Planes::CRASH, ship.rect(), 1, length),
        _ => distance_ahead(level, Planes::CRASH, ship.rect(), -1, length),
    };
    gap.map(to_tiles)
}

/// The gap from a box to the first cell of these planes in its rows, if that is under `length`.
#[inline(always)]
pub(super) fn distance_ahead(
    level: &Level,
    planes: Planes,
    rect: Rect,
    way: i32,
    length: Fixed,
) -> Option<Fixed> {
    if length <= 0 {
        return None;
    }
    let cells = rect.cells();
    // How far the nose is into the first column that the scan covers.
    let (first, inside) = if way < 0 {
        (cell_of(rect.left - 1), -rect.left & (TILE - 1))
    } else {
        (cell_of(rect.right), rect.right & (TILE - 1))
    };
    let count = cell_of(inside + length - 1) + 1;
    let clear = level.clear_columns(planes, (cells.top, cells.bottom), (first, way), count);
    (clear < count).then(|| (clear * TILE - inside).max(0))
}

/// As `from_tiles`, without a call to `round`, which takes as long as a scan.
#[inline]
fn exact(tiles: f32) -> Fixed {
    let halves = ((tiles * (2 * TILE) as f32) as Fixed).clamp(-2 * FAR, 2 * FAR);
    (halves + Fixed::from(halves >= 0)) >> 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::base::fixed::from_tiles;

    #[test]
    fn lengths_are_rounded_as_everywhere_else() {
        let mut rng = Rng::new(1);
        let any = (0..20_000).map(|_| f32::from_bits(rng.next_u64() as u32));
        let ties = (-20..20).map(|quarters| quarters as f32 / (4 * TILE) as f32);
        for tiles in any.chain(ties).chain([f32::NAN, f32::INFINITY, f32::NEG_INFINITY]) {
            assert_eq!(exact(tiles), from_tiles(tiles), "{tiles}");
        }
    }
}
