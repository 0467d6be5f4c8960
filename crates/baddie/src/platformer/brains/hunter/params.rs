//! The hunter's tuning.

use crate::base::params::params;

params! {
    /// How a [`Hunter`](super::Hunter) spends its time.
    pub struct HunterParams {
        /// The least time between changes of goal. It steers on every tick regardless. Too high, and
        /// it runs to where the target used to be.
        plan_interval: f32 = 0.0, 0..=10 "seconds";
        /// The most of a tick's planning budget that it uses, where there is one. Too low, and it is slow to
        /// react in a large level.
        search_budget: u32 = 20_000, 1..=100_000_000 "steps a tick";
        /// How well it plays. Below 1 it reacts late, hesitates, predicts less and takes wrong turns.
        skill: f32 as added = 1.0, 0..=1 "of the best";
        /// Whether it works with the hunters and guards of its team.
        pack: bool as added = true;
    }
}
