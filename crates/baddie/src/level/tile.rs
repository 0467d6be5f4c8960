//! Kinds of terrain, and what each does.

use super::{Flag, Planes};
use crate::base::fixed::{Fixed, TILE};
use crate::base::stored::stored;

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

/// What every part of baddie knows of a kind of tile.
#[derive(Clone, Copy)]
struct Kind {
    /// In a text level. It also stands for the tile in fingerprints, so it never changes.
    character: char,
    /// In a legend.
    name: &'static str,
    planes: Planes,
    is_pickup: bool,
}

const fn terrain(character: char, name: &'static str, planes: Planes) -> Kind {
    Kind { character, name, planes, is_pickup: false }
}

const fn pickup(character: char, name: &'static str, planes: Planes) -> Kind {
    Kind { character, name, planes, is_pickup: true }
}

const NOTHING: Planes = Planes(0);
const ENEMIES: Planes = Planes::of(Flag::BlocksEnemies);
const BODIES: Planes = ENEMIES.or(Planes::of(Flag::BlocksPlayers));
const SHOTS: Planes = Planes::of(Flag::BlocksShots);
const RAYS: Planes = SHOTS.or(Planes::of(Flag::BlocksSight));
const OBSTACLE: Planes = BODIES.or(Planes::FULL).or(Planes::TALL);
const SLOPE: Planes = BODIES.or(RAYS).or(Planes::SHAPED).or(Planes::TALL);

/// Makes the list of kinds, and the look-up, which the compiler holds to every tile. A row's number is saved, so it never changes.
macro_rules! kinds {
    ($($tag:literal $tile:ident => $kind:expr,)+ { slopes } $($later_tag:literal $later:ident => $later_kind:expr,)+) => {
        stored!(enum Tile { $($tag => $tile,)+ 4 => Floor(floor), $($later_tag => $later),+ });

        const KINDS: &[Tile] = &[$(Tile::$tile,)+ Tile::SLOPE_UP, Tile::SLOPE_DOWN, $(Tile::$later),+];

        #[inline]
        const fn kind_of(tile: Tile) -> Kind {
            match tile {
                $(Tile::$tile => $kind,)+
                $(Tile::$later => $later_kind,)+
                Tile::Floor(floor) if floor.left < floor.right => terrain('/', "slope_up", SLOPE),
                Tile::Floor(floor) if floor.left > floor.right => terrain('\\', "slope_down", SLOPE),
                Tile::Floor(_) => terrain('#', "solid", SLOPE),
            }
        }
    };
}

// Text levels, legends, schemas, messages, pictures and the playground all follow this table.
kinds! {
    0 Empty => terrain('.', "empty", NOTHING),
    1 Solid => terrain('#', "solid", OBSTACLE.or(RAYS)),
    2 OneWay => terrain('=', "one_way", Planes::ONE_WAY),
    3 Ladder => terrain('H', "ladder", Planes::LADDER),
    5 Hazard => terrain('^', "hazard", Planes::HAZARD),
    { slopes }
    6 Tree => terrain('T', "tree", OBSTACLE.or(SHOTS)),
    7 Water => terrain('~', "water", BODIES.or(Planes::FULL)),
    8 Grass => terrain('"', "grass", ENEMIES),
    9 Block => terrain('B', "block", OBSTACLE.or(RAYS)),
    10 Heart => pickup('*', "heart", ENEMIES.or(RAYS)),
    11 Pill => pickup('o', "pill", NOTHING),
    12 Health => pickup('+', "health", NOTHING),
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

    /// One tile of each kind, with the two 45° slopes for all floors.
    pub const KINDS: &'static [Self] = KINDS;

    /// The tile that a character means in a text level.
    pub fn from_char(character: char) -> Option<Self> {
        let character = if character == ' ' { '.' } else { character };
        KINDS.iter().copied().find(|tile| tile.to_char() == character)
    }

    /// The nearest character of a text level. Text has only 45° slopes and whole blocks, so other
    /// floors lose their heights.
    pub fn to_char(self) -> char {
        kind_of(self).character
    }

    /// The name of that character in a legend, such as `one_way`.
    pub const fn name(self) -> &'static str {
        kind_of(self).name
    }

    /// Whether a body takes it away by touching it.
    #[inline]
    pub fn is_pickup(self) -> bool {
        kind_of(self).is_pickup
    }

    /// Whether the whole cell stops every body that walks.
    #[inline]
    pub fn fills_cell(self) -> bool {
        kind_of(self).planes.0 & Planes::FULL.0 != 0
    }

    pub(crate) fn stops_bodies(self) -> bool {
        self.fills_cell() || matches!(self, Self::Floor(_))
    }

    pub(super) fn planes(self, above: Tile) -> Planes {
        let is_ladder_top = self == Self::Ladder && !matches!(above, Self::Ladder | Self::OneWay);
        kind_of(self).planes.or(if is_ladder_top { Planes::ONE_WAY } else { NOTHING })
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
