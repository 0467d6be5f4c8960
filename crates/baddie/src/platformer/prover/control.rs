//! The inputs of a move: a few controls, each held for some ticks.
//!
//! A control reacts to the body, so a script corrects small errors by itself.

use super::Target;
use crate::base::fixed::{Fixed, HALF, TILE, cell_of};
use crate::base::stored::{Stored, load_list, save_list, stored};
use crate::platformer::BodyState;
use crate::platformer::table::MoveTable;
use crate::{Footing, Intent};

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

    pub(super) fn is_flight_by_button(self) -> bool {
        self.is_flight() && self != Self::Fall
    }

    /// What a move of two parts is called: after the more striking.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        let rank = |kind: Self| [0, 1, 4, 5, 2, 3, 7, 6][kind as usize];
        if rank(other) > rank(self) { other } else { self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Steer {
    /// To come to rest at the target's aim.
    #[default]
    Aim,
    Left,
    Right,
    Neutral,
    /// To the middle of its column, which lines it up with a shaft or a ladder.
    Centre,
}
stored!(enum Steer { 0 => Aim, 1 => Left, 2 => Right, 3 => Neutral, 4 => Centre });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Press {
    #[default]
    Nothing,
    /// A new press, held for as long as it helps.
    Jump,
    /// The rest of an earlier one.
    Hold,
    Drop,
    Up,
    Down,
    Dash,
    DashUp,
    /// A jump whenever it is not rising. That climbs walls with no need to time each press.
    Scramble,
}
stored!(enum Press { 0 => Nothing, 1 => Jump, 2 => Hold, 3 => Drop, 4 => Up, 5 => Down, 6 => Dash, 7 => DashUp, 8 => Scramble });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Control {
    pub press: Press,
    pub steer: Steer,
}
stored!(Control { press, steer });

impl Control {
    /// The input when it has been held for `tick` ticks.
    #[inline(always)]
    pub fn intent(self, table: &MoveTable, target: &Target, body: &BodyState, tick: u32) -> Intent {
        let jump = match (self.press, tick) {
            (Press::Scramble, _) if body.vy < 0 => body.jump_held,
            // A button that is still down has to be let go first.
            (Press::Jump | Press::Scramble, 0) => !body.jump_held,
            // Two ticks down, for a game in which a press shows a tick late.
            (Press::Scramble, _) => !tick.is_multiple_of(3),
            (Press::Jump, 1) => true,
            (Press::Jump | Press::Hold, _) => {
                // A ceiling stops the rise, and may not stop the jump.
                let rises = body.vy < 0 || body.vy == 0 && body.footing == Footing::Air;
                let helps = rises || self.press == Press::Jump && tick < 3 || table.glides();
                body.jump_held && helps
            }
            _ => false,
        };
        let handling = match body.footing {
            Footing::Ground if !jump => &table.ground,
            Footing::Ladder if !jump && self.press != Press::Drop => &table.ladder,
            _ => &table.air,
        };
        let x = match self.steer {
            Steer::Aim => handling.toward(target.aim[0] - body.x, body.vx),
            Steer::Left => -1.0,
            Steer::Right => 1.0,
            Steer::Neutral => 0.0,
            Steer::Centre => handling.toward(cell_of(body.x) * TILE + HALF - body.x, body.vx),
        };
        let y = match self.press {
            Press::Up | Press::DashUp => -1.0,
            Press::Down => 1.0,
            _ if target.is_ladder() && target.should_grab(table, body) => -1.0,
            _ => 0.0,
        };
        let drop = self.press == Press::Drop && y == 0.0 && (tick == 0 || body.feet < target.drop_until);
        let dash = matches!(self.press, Press::Dash | Press::DashUp) && tick < 2;
        // Many games ignore a dash that has no direction.
        let onward = if body.vx != 0 { body.vx } else { target.aim[0] - body.x };
        let x = if dash && x == 0.0 && y == 0.0 { onward.signum() as f32 } else { x };
        Intent { x, y, jump, drop, dash, ..Intent::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Phase {
    pub control: Control,
    pub ticks: u16,
}
stored!(Phase { control, ticks });

/// The last phase goes on until the move ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Script {
    count: u8,
    phases: [Phase; Self::MOST],
}

impl Script {
    pub const MOST: usize = 24;

    /// Any past the most are left out.
    pub fn new(phases: impl IntoIterator<Item = Phase>) -> Self {
        let mut script = Self::default();
        for (slot, phase) in script.phases.iter_mut().zip(phases) {
            (*slot, script.count) = (phase, script.count + 1);
        }
        script
    }
}

impl std::ops::Deref for Script {
    type Target = [Phase];

    #[inline]
    fn deref(&self) -> &[Phase] {
        &self.phases[..self.count.into()]
    }
}

impl Stored for Script {
    fn save(&self, out: &mut Vec<u8>) {
        save_list(self.iter(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        load_list(input, Phase::load).map(Self::new)
    }
}

/// The speed below which a body has stopped.
pub(crate) const AT_REST: Fixed = TILE / 4096;
