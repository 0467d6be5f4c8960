//! A guard's states, and what takes it from one to another.

use crate::base::names::named_enum;
use crate::machine::{Chart, Transition};

named_enum! {
    /// What a guard is doing.
    #[non_exhaustive]
    pub enum GuardState {
        /// It walks its route or its platform.
        Patrol = "patrol",
        /// It goes after a player that it sees.
        Follow = "follow",
        /// It winds up, strikes and cools down.
        Attack = "attack",
        /// It goes to the last known place and looks around.
        Search = "search",
        /// It gets away from the last known place.
        Flee = "flee",
    }
}

named_enum! {
    pub(crate) enum Cause {
        LowHealth = "low health",
        Healed = "healed",
        Sees = "sees the player",
        Hears = "hears a noise",
        InRange = "in range",
        OutOfRange = "out of range",
        LostSight = "lost sight",
        GaveUp = "found nobody",
    }
}

pub(crate) const GUARD_CHART: Chart<'static, GuardState, Cause> = {
    use GuardState::{Attack, Flee, Follow, Patrol, Search};
    Chart::new(
        Patrol,
        &[
            Transition::from_any(Cause::LowHealth, Flee),
            Transition::new(Patrol, Cause::Sees, Follow),
            Transition::new(Patrol, Cause::Hears, Search),
            Transition::new(Follow, Cause::InRange, Attack),
            Transition::new(Follow, Cause::LostSight, Search),
            Transition::new(Attack, Cause::OutOfRange, Follow),
            Transition::new(Search, Cause::Sees, Follow),
            Transition::new(Search, Cause::GaveUp, Patrol),
            Transition::new(Flee, Cause::Healed, Patrol),
        ],
    )
};
