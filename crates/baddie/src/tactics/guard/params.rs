//! The tuning that the guards of both worlds share.

use crate::base::params::params;
use crate::senses::SenseParams;
use crate::{AttackParams, Cell};

params! {
    /// How a guard patrols, fights and searches.
    pub struct DutyParams {
        /// The cells that it visits in turn, starting again after the last. With none, it paces its
        /// platform, or in a top-down world the line that it starts out facing along.
        route: Vec<Cell> = Vec::new();
        /// How long it stands at each end or cell of its patrol.
        pause: f32 = 0.0, 0..=600 "seconds";
        /// The warning before a strike. Too low, and nobody can dodge.
        wind_up: f32 = 0.4, 0..=600 "seconds";
        /// How long it looks around once it has got to the last known place.
        search_time: f32 = 3.0, 0..=600 "seconds";
        /// The time between its turns as it looks around.
        look_time: f32 = 0.6, 0.05..=600 "seconds";
        /// It flees with this much of its health or less. Unset, it never does.
        flee_health: Option<f32> = None, 0..=1 "of its full health";
        /// How many tiles of walking its call carries while it sees a player. The guards of its team who hear it come
        /// to search there. At 0 it keeps quiet.
        alert_range: f32 as added = 0.0, 0..=1024 "tiles";
    }
    include {
        /// What it notices.
        senses: SenseParams;
        /// Its strike.
        attack: AttackParams;
    }
}

impl DutyParams {
    /// The cell of its route to go to after this many others.
    pub(crate) fn waypoint(&self, visited: u32) -> Option<Cell> {
        self.route.get(visited as usize % self.route.len().max(1)).copied()
    }
}
