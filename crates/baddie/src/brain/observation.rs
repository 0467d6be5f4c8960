//! What a game tells a brain about one body.

use crate::base::fixed::{Fixed, cell_of, from_tiles};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::{Cell, Facing, Level, Vec2};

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
stored!(enum Footing { 0 => Ground, 1 => Air, 2 => Ladder });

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
    pub(crate) facing: Facing,
    /// What is left, and the most.
    pub(crate) health: [u16; 2],
    pub(crate) id: u64,
}
stored!(Observation { x, y, half_width, half_height, velocity, footing, facing, health, id });

impl Observation {
    /// A box of this size, standing still with its centre at `position`. All are in tiles, with y
    /// downward. NaN counts as 0.
    pub fn new(position: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let position = position.into();
        let size = size.into();
        let half = |length: f32| from_tiles(length.clamp(0.0, 1024.0) / 2.0);
        Self::exact([from_tiles(position.x), from_tiles(position.y)], [half(size.x), half(size.y)])
    }

    #[inline]
    pub(crate) const fn exact([x, y]: [Fixed; 2], [half_width, half_height]: [Fixed; 2]) -> Self {
        let footing = Footing::Ground;
        let facing = Facing::Right;
        Self { x, y, half_width, half_height, velocity: [0, 0], footing, facing, health: [1, 1], id: 0 }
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

    /// The same, facing this way and not right.
    #[must_use]
    pub fn with_facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// The same with `health` left out of `most`. Without it, a body is in full health.
    #[must_use]
    pub fn with_health(self, health: u16, most: u16) -> Self {
        Self { health: [health, most], ..self }
    }

    /// The same with a number that tells this body from the others, from one tick to the next. It is
    /// needed with several players, and in a [`Crowd`](crate::Crowd).
    #[must_use]
    pub fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }

    /// The number that tells it from other bodies.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The way that it looks.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// The share of its health that is left, from 0 to 1.
    #[inline]
    pub fn health_share(&self) -> f32 {
        (f32::from(self.health[0]) / f32::from(self.health[1].max(1))).min(1.0)
    }

    /// The centre of the box.
    #[inline]
    pub fn position(&self) -> Vec2 {
        Vec2::from_fixed(self.x, self.y)
    }

    /// The width and height of the box.
    #[inline]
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

    /// Whether it is on top of another body and not rising from it. If they touch, that is a stomp.
    pub fn stomps(&self, other: &Self, tick_rate: u32) -> bool {
        self.velocity[1] >= other.velocity[1].min(0) && self.was_above(other, tick_rate)
    }

    /// Whether its feet are over another's middle, or were a tick ago.
    pub(crate) fn was_above(&self, other: &Self, tick_rate: u32) -> bool {
        let closed =
            (i64::from(self.velocity[1]) - i64::from(other.velocity[1])) / i64::from(tick_rate.max(1));
        i64::from(self.feet()) - closed.max(0) <= other.y.into()
    }

    #[inline]
    pub(crate) fn centre(&self) -> [Fixed; 2] {
        [self.x, self.y]
    }

    /// The cell of its centre.
    pub(crate) fn cell(&self) -> Cell {
        Cell::new(cell_of(self.x), cell_of(self.y))
    }

    #[inline]
    pub(crate) fn rect(&self) -> Rect {
        Rect::around(self.centre(), [self.half_width, self.half_height])
    }

    /// The same body, moved past a joined edge if that brings it nearer to `other`.
    #[inline]
    pub(crate) fn nearest_to(&self, level: &Level, other: &Self) -> Self {
        let [dx, dy] = level.offset(other.centre(), self.centre());
        Self { x: other.x + dx, y: other.y + dy, ..*self }
    }

    /// Whether the boxes, velocities and footings are the same.
    #[inline(always)]
    pub(crate) fn moves_like(&self, other: &Self) -> bool {
        // One branch in place of seven.
        let place = (self.x ^ other.x) | (self.y ^ other.y);
        let size = (self.half_width ^ other.half_width) | (self.half_height ^ other.half_height);
        let speed = (self.velocity[0] ^ other.velocity[0]) | (self.velocity[1] ^ other.velocity[1]);
        (place | size | speed == 0) & (self.footing == other.footing)
    }

    pub(crate) fn feet(&self) -> Fixed {
        self.y + self.half_height
    }
}
