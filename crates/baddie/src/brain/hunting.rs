//! The states that the hunters of every world share.

use crate::base::names::named_enum;
use crate::machine::{Chart, Hooks, Machine, Transition};

named_enum! {
    /// What a hunter is doing.
    #[non_exhaustive]
    pub enum HunterState {
        /// It has no target.
        Idle = "idle",
        /// It has used this tick's search budget and has no route yet.
        Planning = "planning",
        /// It is on its way.
        Chase = "chase",
        /// It is touching its target, or has stopped in its cell.
        Arrived = "arrived",
        /// No route leads there. It goes as near as it can and waits.
        Unreachable = "unreachable",
    }
}

named_enum! {
    pub(crate) enum HunterCause {
        Touching = "touching the target",
        NoTarget = "no target",
        Searching = "search unfinished",
        NoRoute = "no route",
        AtGoal = "at the goal",
        HasRoute = "has a route",
    }
}

pub(crate) const HUNTER_CHART: Chart<'static, HunterState, HunterCause> = Chart::new(
    HunterState::Idle,
    &[
        Transition::from_any(HunterCause::Touching, HunterState::Arrived),
        Transition::from_any(HunterCause::NoTarget, HunterState::Idle),
        Transition::from_any(HunterCause::Searching, HunterState::Planning),
        Transition::from_any(HunterCause::NoRoute, HunterState::Unreachable),
        Transition::from_any(HunterCause::AtGoal, HunterState::Arrived),
        Transition::from_any(HunterCause::HasRoute, HunterState::Chase),
    ],
);

impl Default for Machine<HunterState, HunterCause> {
    fn default() -> Self {
        Self::new(&HUNTER_CHART)
    }
}

/// How a hunt stands on one tick. The default is a hunter on its way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hunt {
    pub touching: bool,
    pub no_target: bool,
    pub searching: bool,
    pub no_route: bool,
    pub at_goal: bool,
}

impl Hunt {
    /// The state that [`HUNTER_CHART`] gives for it.
    #[inline]
    pub fn state(self) -> HunterState {
        match self {
            Self { touching: true, .. } => HunterState::Arrived,
            Self { no_target: true, .. } => HunterState::Idle,
            Self { searching: true, .. } => HunterState::Planning,
            Self { no_route: true, .. } => HunterState::Unreachable,
            Self { at_goal: true, .. } => HunterState::Arrived,
            _ => HunterState::Chase,
        }
    }
}

impl Hooks<HunterState, HunterCause> for Hunt {
    #[inline]
    fn holds(&mut self, cause: HunterCause) -> bool {
        match cause {
            HunterCause::Touching => self.touching,
            HunterCause::NoTarget => self.no_target,
            HunterCause::Searching => self.searching,
            HunterCause::NoRoute => self.no_route,
            HunterCause::AtGoal => self.at_goal,
            HunterCause::HasRoute => !self.no_route,
        }
    }
}
