//! Shortest paths and fields, seen from above.
//!
//! A [`Grid`] holds the room that one kind of body has in a level. The searches read only that:
//!
//! | Search | Answers |
//! |---|---|
//! | [`PathFinder`] | What is the whole route from here to there? |
//! | [`DistanceField`] | Which way to the nearest goal, from anywhere? |
//! | [`FleeField`] | Which way from a threat, from anywhere near it? |
//!
//! ```
//! use baddie::topdown::paths::{Grid, Mover, PathFinder};
//! use baddie::{Level, Tile};
//!
//! let mut level: Level = "....\n.##.\n....".parse()?;
//! let mut grid = Grid::new(&level, Mover::default());
//! let mut finder = PathFinder::new();
//! assert_eq!(finder.find(&grid, [0, 0], [2, 0]).unwrap().length(), 2.0);
//!
//! level.set([1, 0], Tile::Water)?;
//! grid.update(&level);
//! assert_eq!(finder.find(&grid, [0, 0], [2, 0]).unwrap().length(), 8.0);
//! # Ok::<(), baddie::Error>(())
//! ```

mod astar;
mod buckets;
mod cost_table;
mod direction;
mod erosion;
mod exits;
mod field;
mod finder;
mod flee;
mod flood;
mod frame;
mod grid;
mod jump;
mod layers;
mod mover;
mod path;
mod regions;
mod runs;
mod sight;
mod stops;
mod taut;
mod threat;
mod tree;

pub use field::{DistanceField, Search};
pub use finder::PathFinder;
pub use flee::FleeField;
pub(crate) use grid::Draft;
pub use grid::Grid;
pub use mover::Mover;
pub use path::Path;
pub(crate) use sight::{Bend, Sight};

use crate::Cell;

/// Length times terrain cost. It holds 25 million tiles: any route over plain ground in any level.
pub(crate) type Cost = u32;

/// A move to the next cell in a row or column.
pub(crate) const STRAIGHT: Cost = 169;
/// [`STRAIGHT`] times √2, to one part in 100,000.
pub(crate) const DIAGONAL: Cost = 239;

/// A move to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Counted within the level, even across a joined edge.
    pub to: Cell,
    pub by: [i32; 2],
    pub cost: Cost,
}
