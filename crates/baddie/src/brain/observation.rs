//! What a game tells a brain about one body.

use crate::Vec2;
use crate::fixed::{Fixed, from_tiles};

/// What holds a body up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Footing {
    /// It stands.
    #[default]
    Ground,
    /// Nothing does.
    Air,
    /// It holds a ladder.
    Ladder,
}

/// Where a body is and how it moves, on one tick.
///
/// ```
/// use baddie::{Footing, Observation};
///
/// let falling = Observation::new([3.5, 2.0], [0.75, 0.875])
///     .with_velocity([6.0, 4.0])
///     .with_footing(Footing::Air);
/// assert_eq!(falling.velocity().x, 6.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    pub(crate) x: Fixed,
    pub(crate) y: Fixed,
    pub(crate) half_width: Fixed,
    pub(crate) half_height: Fixed,
    /// Per second, so that an observation does not depend on the tick rate.
    pub(crate) velocity: [Fixed; 2],
    pub(crate) footing: Footing,
}

impl Observation {
    /// A box of this size, standing still with its centre at `position`. All are in tiles, with y
    /// downward. NaN counts as 0.
    pub fn new(position: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (position, size) = (position.into(), size.into());
        let half = |length: f32| from_tiles(length.clamp(0.0, 1024.0) / 2.0);
        Self {
            x: from_tiles(position.x),
            y: from_tiles(position.y),
            half_width: half(size.x),
            half_height: half(size.y),
            velocity: [0, 0],
            footing: Footing::Ground,
        }
    }

    /// The same, moving at this many tiles a second.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        let velocity = velocity.into();
        Self { velocity: [from_tiles(velocity.x), from_tiles(velocity.y)], ..self }
    }

    /// The same with this footing.
    #[must_use]
    pub fn with_footing(self, footing: Footing) -> Self {
        Self { footing, ..self }
    }

    /// The centre of the box.
    pub fn position(&self) -> Vec2 {
        Vec2::from_fixed(self.x, self.y)
    }

    /// The width and height of the box.
    pub fn size(&self) -> Vec2 {
        Vec2::from_fixed(2 * self.half_width, 2 * self.half_height)
    }

    /// In tiles a second.
    pub fn velocity(&self) -> Vec2 {
        Vec2::from_fixed(self.velocity[0], self.velocity[1])
    }

    /// What holds the body up.
    pub fn footing(&self) -> Footing {
        self.footing
    }

    /// Whether the boxes overlap. Boxes that only share an edge do not.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.x - other.x).abs() < self.half_width + other.half_width
            && (self.y - other.y).abs() < self.half_height + other.half_height
    }

    pub(crate) fn feet(&self) -> Fixed {
        self.y + self.half_height
    }
}
