//! The properties of terrain, each of which a level keeps as a plane of bits.

use crate::Role;

/// One property of terrain. A level keeps a row of bits for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flag {
    /// Players cannot enter.
    BlocksPlayers,
    /// Enemies cannot enter.
    BlocksEnemies,
    /// Cannot be seen through.
    BlocksSight,
    /// Cannot be shot through.
    BlocksShots,
    /// Holds a body from above only: a one-way platform or the top of a ladder.
    OneWay,
    /// Can be climbed.
    Ladder,
    /// Deadly to touch.
    Hazard,
}

/// A set of bit planes: those of [`Flag`], and three that the motors need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Planes(pub(super) u16);

impl Planes {
    pub(super) const COUNT: usize = 10;
    pub(crate) const ONE_WAY: Self = Self::of(Flag::OneWay);
    pub(crate) const LADDER: Self = Self::of(Flag::Ladder);
    pub(crate) const HAZARD: Self = Self::of(Flag::Hazard);
    /// The whole cell stops every body.
    pub(crate) const FULL: Self = Self(1 << 7);
    /// A [`Tile::Floor`].
    pub(crate) const SHAPED: Self = Self(1 << 8);
    /// What a top-down body that flies cannot enter.
    pub(crate) const TALL: Self = Self(1 << 9);

    #[inline]
    pub(crate) const fn of(flag: Flag) -> Self {
        Self(1 << flag as u16)
    }

    /// What a top-down body of this role cannot enter.
    #[inline]
    pub(crate) const fn stopping(role: Role) -> Self {
        Self::of(match role {
            Role::Player => Flag::BlocksPlayers,
            Role::Enemy => Flag::BlocksEnemies,
        })
    }

    #[inline]
    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(super) const fn has(self, plane: usize) -> bool {
        self.0 >> plane & 1 != 0
    }
}
