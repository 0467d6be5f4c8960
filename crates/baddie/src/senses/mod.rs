//! What an enemy can see, hear and remember.
//!
//! [`Senses`] is all of it for one body. The parts work alone too: [`Ray`], [`line_of_sight`],
//! [`line_of_fire`], [`FieldOfView`] and [`is_audible`].
//!
//! All of them work across joined edges, and the other edges of a level stop nothing. The geometry
//! is exact, to 1/65536 of a tile. A coordinate that is NaN counts as 0.
//!
//! ```
//! use baddie::Level;
//! use baddie::senses::{line_of_fire, line_of_sight};
//!
//! let level: Level = ".T.#.".parse()?;
//! assert!(line_of_sight(&level, [0.5, 0.5], [2.5, 0.5]));
//! assert!(!line_of_fire(&level, [0.5, 0.5], [2.5, 0.5]));
//! assert!(!line_of_sight(&level, [0.5, 0.5], [4.5, 0.5]));
//! # Ok::<(), baddie::Error>(())
//! ```

mod awareness;
mod cone;
mod hearing;
mod line;
mod params;
mod ray;
mod shapes;
mod sight;
mod terrain;
mod view;

pub use awareness::{Memory, Senses};
pub(crate) use hearing::Ear;
pub use hearing::is_audible;
pub use params::SenseParams;
pub use ray::{Hit, Ray, Struck};
pub(crate) use sight::{first_stop, sees};
pub use sight::{line_of_fire, line_of_sight};
pub use view::FieldOfView;

use crate::Vec2;
use crate::base::fixed::{Fixed, from_tiles};

fn exact_point(point: Vec2) -> [Fixed; 2] {
    [from_tiles(point.x), from_tiles(point.y)]
}

/// A range that is negative or NaN counts as 0.
fn exact_range(tiles: f32) -> i64 {
    from_tiles(tiles).max(0).into()
}
