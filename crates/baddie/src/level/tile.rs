//! Kinds of terrain, and the flags that each sets.

use crate::Role;
use crate::base::fixed::{Fixed, TILE};

/// What fills one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Open space.
    #[default]
    Empty,
    /// Stops everything.
    Solid,
    /// A platform along the top of the cell that holds a body only from above.
    OneWay,
    /// Can be climbed. The top of a ladder is also a one-way platform.
    Ladder,
    /// Solid up to a height at each side: a slope or a low block. Make one with [`Tile::floor`].
    Floor(Floor),
    /// Not solid, and deadly to touch.
    Hazard,
    /// Stops bodies and shots, but not sight.
    Tree,
    /// Stops bodies that do not fly, but not sight or shots.
    Water,
    /// Stops only enemies that do not fly. The platformer motor ignores it.
    Grass,
    /// A block for the player to push. It stops everything.
    Block,
    /// Stops everything but players and flyers. The platformer motor ignores it.
    Heart,
    /// A power pill. It stops nothing.
    Pill,
    /// A health pickup. It stops nothing.
    Health,
}

/// The heights of a [`Tile::Floor`] at its two sides, kept to 1/64 of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Floor {
    pub(crate) left: u8,
    pub(crate) right: u8,
}

impl Floor {
    pub(crate) const STEPS: u8 = 64;

    /// The height at the side that faces a direction, -1 or 1.
    pub(crate) fn height_facing(self, direction: i32) -> Fixed {
        Fixed::from(if direction < 0 { self.left } else { self.right }) * (TILE / Fixed::from(Self::STEPS))
    }

    /// The height at the left side, in tiles above the bottom of the cell.
    pub fn left(self) -> f32 {
        f32::from(self.left) / f32::from(Self::STEPS)
    }

    /// The height at the right side, in tiles above the bottom of the cell.
    pub fn right(self) -> f32 {
        f32::from(self.right) / f32::from(Self::STEPS)
    }
}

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

    pub(crate) const fn of(flag: Flag) -> Self {
        Self(1 << flag as u16)
    }

    /// What a top-down body of this role cannot enter.
    pub(crate) const fn stopping(role: Role) -> Self {
        Self::of(match role {
            Role::Player => Flag::BlocksPlayers,
            Role::Enemy => Flag::BlocksEnemies,
        })
    }

    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) const fn has(self, plane: usize) -> bool {
        self.0 >> plane & 1 != 0
    }
}

impl Tile {
    /// The 45° slope `/`.
    pub const SLOPE_UP: Self = Self::Floor(Floor { left: 0, right: Floor::STEPS });
    /// The 45° slope `\`.
    pub const SLOPE_DOWN: Self = Self::Floor(Floor { left: Floor::STEPS, right: 0 });

    /// Ground with these heights, from 0 to 1, at its left and right sides. Other values are
    /// clamped. Ground that fills the cell is [`Tile::Solid`], and none at all is [`Tile::Empty`].
    pub fn floor(left: f32, right: f32) -> Self {
        let steps = |height: f32| (height.clamp(0.0, 1.0) * f32::from(Floor::STEPS)).round() as u8;
        match (steps(left), steps(right)) {
            (0, 0) => Self::Empty,
            (Floor::STEPS, Floor::STEPS) => Self::Solid,
            (left, right) => Self::Floor(Floor { left, right }),
        }
    }

    /// The tile that a character means in a text level.
    pub fn from_char(character: char) -> Option<Self> {
        Some(match character {
            '.' | ' ' => Self::Empty,
            '#' => Self::Solid,
            '=' => Self::OneWay,
            'H' => Self::Ladder,
            '/' => Self::SLOPE_UP,
            '\\' => Self::SLOPE_DOWN,
            '^' => Self::Hazard,
            'T' => Self::Tree,
            '~' => Self::Water,
            '"' => Self::Grass,
            'B' => Self::Block,
            '*' => Self::Heart,
            'o' => Self::Pill,
            '+' => Self::Health,
            _ => return None,
        })
    }

    /// The nearest character of a text level. Text has only 45° slopes and whole blocks, so other
    /// floors lose their heights.
    pub fn to_char(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Floor(floor) if floor.left < floor.right => '/',
            Self::Floor(floor) if floor.left > floor.right => '\\',
            Self::Solid | Self::Floor(_) => '#',
            Self::OneWay => '=',
            Self::Ladder => 'H',
            Self::Hazard => '^',
            Self::Tree => 'T',
            Self::Water => '~',
            Self::Grass => '"',
            Self::Block => 'B',
            Self::Heart => '*',
            Self::Pill => 'o',
            Self::Health => '+',
        }
    }

    /// Whether the whole cell stops every body.
    pub(crate) fn fills_cell(self) -> bool {
        matches!(self, Self::Solid | Self::Block | Self::Tree | Self::Water)
    }

    pub(crate) fn stops_bodies(self) -> bool {
        self.fills_cell() || matches!(self, Self::Floor(_))
    }

    pub(super) fn planes(self, above: Tile) -> Planes {
        let enemies = Planes::of(Flag::BlocksEnemies);
        let bodies = enemies.or(Planes::of(Flag::BlocksPlayers));
        let shots = Planes::of(Flag::BlocksShots);
        let rays = shots.or(Planes::of(Flag::BlocksSight));
        match self {
            Self::Empty | Self::Pill | Self::Health => Planes(0),
            Self::Solid | Self::Block => bodies.or(rays).or(Planes::FULL).or(Planes::TALL),
            Self::Floor(_) => bodies.or(rays).or(Planes::SHAPED).or(Planes::TALL),
            Self::Tree => bodies.or(shots).or(Planes::FULL).or(Planes::TALL),
            Self::Water => bodies.or(Planes::FULL),
            Self::Grass => enemies,
            Self::Heart => enemies.or(rays),
            Self::OneWay => Planes::ONE_WAY,
            Self::Ladder if matches!(above, Self::Ladder | Self::OneWay) => Planes::LADDER,
            Self::Ladder => Planes::LADDER.or(Planes::ONE_WAY),
            Self::Hazard => Planes::HAZARD,
        }
    }

    /// A number for hashing that is different for every tile, and 0 for an empty one.
    pub(super) fn code(self) -> u32 {
        match self {
            Self::Empty => 0,
            Self::Floor(floor) => 1 << 16 | u32::from(floor.left) << 8 | u32::from(floor.right),
            other => other.to_char().into(),
        }
    }
}
