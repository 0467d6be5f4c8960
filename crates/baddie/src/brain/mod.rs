//! What every brain shares: a situation goes in, and an intent comes out.

pub(crate) mod bins;
pub(crate) mod budget;
pub(crate) mod cell_budget;
pub(crate) mod crowd;
mod focus;
pub(crate) mod hunting;
mod intent;
pub(crate) mod missile;
pub(crate) mod nav_graph;
mod observation;
pub(crate) mod overrides;
pub(crate) mod pack;
pub(crate) mod right_of_way;
pub(crate) mod search;
mod situation;
mod units;

pub use crowd::{Crowd, Presence};
pub use focus::Focus;
pub use hunting::HunterState;
pub use intent::{Facing, Intent};
pub use missile::Missile;
pub use observation::{Footing, Observation};
pub use overrides::Overrides;
pub use pack::Pack;
pub use situation::{Noise, Situation, Target};
pub use units::Units;

/// The methods that every built-in brain has. It needs `Default`, and the fields `params` and
/// `machine`. A brain with no parameters names no type for them, and one whose machine is deeper
/// inside gives the path to it.
macro_rules! brain_basics {
    (@states $state:ty, $chart:expr, $($machine:ident).+) => {
        /// What it decided on its last tick.
        pub fn state(&self) -> $state {
            self.$($machine).+.state()
        }

        /// Its changes of state on its last tick, each with the name of its cause.
        pub fn changes(&self) -> impl Iterator<Item = $crate::machine::Change<$state, &'static str>> + use<> {
            self.$($machine).+.changes().map(|$crate::machine::Change { tick, from, to, cause }| {
                $crate::machine::Change { tick, from, to, cause: cause.name() }
            })
        }

        /// Its states and transitions.
        pub fn diagram(&self) -> $crate::machine::Diagram {
            $chart.diagram()
        }

        pub(crate) fn state_number(&self, name: &str) -> Option<usize> {
            <$state>::from_name(name).map(|state| state as usize)
        }

        pub(crate) fn hold(&mut self, number: Option<usize>) {
            self.$($machine).+.hold(number.map(|number| <$state>::ALL[number]));
        }

        pub(crate) fn would_leave(&self) -> bool {
            self.$($machine).+.would_leave()
        }
    };
    ($state:ty, $chart:expr) => {
        $crate::brain::brain_basics!(@states $state, $chart, machine);
    };
    ($state:ty, $params:ty, $chart:expr) => {
        $crate::brain::brain_basics!($state, $params, $chart, machine);
    };
    ($state:ty, $params:ty, $chart:expr, $($machine:ident).+) => {
        /// # Errors
        /// If a parameter is out of range.
        pub fn new(params: $params) -> Result<Self, $crate::Error> {
            $crate::Params::validate(&params)?;
            Ok(Self { params, ..Self::default() })
        }

        /// Its tuning.
        pub fn params(&self) -> &$params {
            &self.params
        }

        $crate::brain::brain_basics!(@states $state, $chart, $($machine).+);
    };
}
pub(crate) use brain_basics;
