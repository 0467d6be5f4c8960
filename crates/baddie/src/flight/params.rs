//! The tuning that pilots and assistance share.

use crate::base::fixed::{Fixed, from_tiles};
use crate::base::names::named_enum;
use crate::base::params::{choice_field, params};

named_enum! {
    /// A pilot's reaction time, aim and aggression, in one word.
    #[non_exhaustive]
    pub enum Difficulty {
        /// Reacts in 0.6 seconds, aims to within a tile, and intercepts a quarter of the time.
        Easy = "easy",
        /// Reacts in 0.25 seconds, aims to within 0.3 tiles, and intercepts half of the time.
        Normal = "normal",
        /// Reacts in 0.05 seconds, aims exactly, and intercepts nine times in ten.
        Hard = "hard",
    }
}
choice_field!(Difficulty);

params! {
    /// How any pilot roams and fights.
    pub struct PilotParams {
        /// Sets `reaction_time`, `aim_error` and `aggression`, where they are unset.
        difficulty: Difficulty = Difficulty::Normal;
        /// How long a missile or ship has to be coming before the pilot heeds it.
        reaction_time: Option<f32> = None, 0..=10 "seconds";
        /// How far out of line it may aim and fire.
        aim_error: Option<f32> = None, 0..=16 "tiles";
        /// The chance that it intercepts, and does not meander, each time that it picks its mode.
        aggression: Option<f32> = None, 0..=1 "chance";
        /// Whether it avoids missiles and other ships.
        dodge: bool = true;
        /// Whether it fires.
        fire: bool = true;
        /// How long it holds a direction, on average.
        leg_time: f32 = 0.5, 0.01..=60 "seconds";
        /// How much longer or shorter a leg can be.
        leg_spread: f32 = 0.5, 0..=1 "share of `leg_time`";
        /// It picks its mode again after this many legs.
        legs: u32 = 3, 1..=1000 "legs";
        /// It flies level for this long before it turns from up to down, or back, of its own accord.
        turn_pause: f32 = 0.1, 0..=10 "seconds";
    }
    include {
        /// How it dodges.
        dodging: DodgeParams;
    }
}

/// What a difficulty comes to.
pub(super) struct Skill {
    pub reaction_time: f32,
    pub aim_error: f32,
    pub aggression: f32,
}

impl PilotParams {
    pub(super) fn skill(&self) -> Skill {
        let (reaction_time, aim_error, aggression) = match self.difficulty {
            Difficulty::Easy => (0.6, 1.0, 0.25),
            Difficulty::Normal => (0.25, 0.3, 0.5),
            Difficulty::Hard => (0.05, 0.0, 0.9),
        };
        Skill {
            reaction_time: self.reaction_time.unwrap_or(reaction_time),
            aim_error: self.aim_error.unwrap_or(aim_error),
            aggression: self.aggression.unwrap_or(aggression),
        }
    }
}

params! {
    /// When a ship dodges, and by how much.
    pub struct DodgeParams {
        /// It ignores a missile that is further off than this.
        missile_warning: f32 = 1.0, 0..=10 "seconds";
        /// In auto flight, it ignores a ship that is further off than this. Too high, and two pilots
        /// never line up to fire.
        ship_warning: f32 = 0.4, 0..=10 "seconds";
        /// The gap that it leaves to what it dodges, where there is room.
        dodge_margin: f32 = 0.25, 0..=16 "tiles";
    }
}

params! {
    /// The front scan and the corridor search.
    pub struct ScanParams {
        /// How far ahead the front scan reaches. Too short, and no corridor can be reached in time.
        scan_length: f32 = 4.0, 0..=1024 "tiles";
        /// The fewest rows in a corridor. A taller ship needs its own height.
        corridor_rows: u32 = 2, 1..=1024 "rows";
        /// How far ahead a corridor must be clear. Unset, it is across the whole field.
        corridor_length: Option<f32> = None, 0..=8192 "tiles";
        /// The gap that a ship leaves above and below itself, where there is room.
        clearance: f32 = 0.25, 0..=16 "tiles";
    }
}

impl ScanParams {
    pub(super) fn reach(&self) -> Fixed {
        from_tiles(self.scan_length)
    }
}
