//! One move between two nodes.

use super::gaits::{Cost, NodeId};
use super::script::{Buttons, Script};
use crate::Footing;

use crate::stored::stored;

/// A kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Along the ground.
    Walk,
    /// On a ladder, or onto or off one.
    Climb,
    /// A jump from the ground or a ladder.
    Jump,
    /// A flight with a jump in mid-air.
    AirJump,
    /// Off a ledge or a ladder, with no jump.
    Fall,
    /// Down through a one-way platform.
    Drop,
    /// A flight with a jump off a wall.
    WallJump,
    /// A move with a dash.
    Dash,
}
stored!(enum Move { 0 => Walk, 1 => Climb, 2 => Jump, 3 => AirJump, 4 => Fall, 5 => Drop, 6 => WallJump, 7 => Dash });

impl Move {
    /// The name used in reports and as a debug shape's label.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Climb => "climb",
            Self::Jump => "jump",
            Self::AirJump => "air jump",
            Self::Fall => "fall",
            Self::Drop => "drop",
            Self::WallJump => "wall jump",
            Self::Dash => "dash",
        }
    }

    pub(crate) fn is_flight(self) -> bool {
        !matches!(self, Self::Walk | Self::Climb)
    }

    pub(crate) fn of(script: &Script<'_>, from: Footing) -> Self {
        let phases = &script.phases[usize::from(script.lead_in() > 0)..];
        let first = phases.first().map(|phase| phase.buttons).unwrap_or_default();
        if phases
            .windows(2)
            .any(|pair| pair[1].buttons.has(Buttons::JUMP) && !pair[0].buttons.has(Buttons::JUMP))
        {
            Self::AirJump
        } else if first.has(Buttons::JUMP) {
            Self::Jump
        } else if first.has(Buttons::DROP) && from == Footing::Ground {
            Self::Drop
        } else {
            Self::Fall
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub from: NodeId,
    pub to: NodeId,
    /// Its time, with small penalties for leaving the ground and for little room for error.
    pub cost: Cost,
    pub kind: Move,
}
