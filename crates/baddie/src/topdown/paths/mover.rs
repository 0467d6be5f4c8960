//! What a route needs to know about a body.

use crate::base::fixed::{Fixed, HALF, TILE, from_tiles};
use crate::level::Planes;
use crate::{Role, Vec2, World};

/// A body as routes see it: a block of cells, named by the cell at its top left.
///
/// The default is an enemy of one cell that moves in four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mover {
    block: [i32; 2],
    role: Role,
    diagonal: bool,
    /// At any angle: how far its box can be from the middle of its block.
    slack: Option<[Fixed; 2]>,
    flies: bool,
    has_sky: bool,
}

impl Default for Mover {
    fn default() -> Self {
        Self::new([1.0, 1.0])
    }
}

impl Mover {
    const MAX_SIDE: i32 = 16;
    /// How many rows over a platformer are open to a flyer.
    const SKY: i32 = 16;

    /// An enemy of this size in tiles that moves in four directions. Each side is rounded up to
    /// whole cells and kept from 1 to 16.
    pub fn new(size: impl Into<Vec2>) -> Self {
        // Rounding to the motor's units first keeps the block equal to what the body covers.
        let cells = |side: f32| ((from_tiles(side) + TILE - 1) / TILE).clamp(1, Self::MAX_SIDE);
        Self::of_block(<[f32; 2]>::from(size.into()).map(cells))
    }

    /// An enemy of this size that moves at any angle. It fits where its block does, and its routes pass corners as
    /// closely as its real box can.
    pub fn any_angle(size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self::new(size).at_any_angle([size.x, size.y].map(|side| from_tiles(side / 2.0)))
    }

    pub(crate) fn at_any_angle(self, half: [Fixed; 2]) -> Self {
        Self {
            slack: Some([0, 1].map(|axis| (self.block[axis] * HALF - half[axis]).clamp(0, HALF - 1))),
            ..self
        }
    }

    #[inline]
    pub(crate) fn of_block(block: [i32; 2]) -> Self {
        Self { block, role: Role::Enemy, diagonal: false, slack: None, flies: false, has_sky: false }
    }

    /// Sets which terrain stops it.
    #[must_use]
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Sets whether it moves in eight directions. It never cuts a corner.
    #[must_use]
    pub fn with_diagonal(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// Sets whether it crosses water, grass and hearts.
    #[must_use]
    pub fn with_flight(self, flies: bool) -> Self {
        Self { flies, ..self }
    }

    /// Sets the world of the level. In a platformer it flies, and 16 rows over the top one are open to it.
    #[must_use]
    pub fn in_world(self, world: World) -> Self {
        Self { has_sky: world == World::Platformer, ..self }
    }

    pub(crate) fn with_block(self, block: [i32; 2]) -> Self {
        Self { block, ..self }
    }

    pub(crate) fn block(self) -> [i32; 2] {
        self.block
    }

    pub(crate) fn diagonal(self) -> bool {
        self.diagonal || self.is_any_angle()
    }

    #[inline]
    pub(crate) fn is_any_angle(self) -> bool {
        self.slack.is_some()
    }

    #[inline]
    pub(crate) fn slack(self) -> [Fixed; 2] {
        self.slack.unwrap_or_default()
    }

    /// Its centre in tiles, at a point that is counted from where that is on cell `0,0`.
    pub(crate) fn centre_at(self, [x, y]: [Fixed; 2]) -> Vec2 {
        Vec2::from_fixed(x + self.block[0] * HALF, y + self.block[1] * HALF)
    }

    #[inline]
    pub(crate) fn stopped_by(self) -> Planes {
        if self.flies || self.has_sky { Planes::TALL } else { Planes::stopping(self.role) }
    }

    /// The open rows over the level, unless its top is joined to its bottom.
    #[inline]
    pub(crate) fn sky(self) -> i32 {
        if self.has_sky { Self::SKY } else { 0 }
    }
}
