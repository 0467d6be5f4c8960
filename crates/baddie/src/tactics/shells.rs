//! The public types of the runner and the companion, which put their rules on one world's hunter.
//!
//! Each macro needs that world's `Hunter` and `HunterParams` in scope, and is given the arguments that its brains take after the
//! situation. Those differ between worlds, so one generic type would not do.

macro_rules! runner {
    ($($argument:ident: $type:ty),+) => {
        use $crate::base::params::params;
        use $crate::base::stored::stored;
        use $crate::brain::brain_basics;
        use $crate::draw::{Layer, Shape};
        use $crate::tactics::runner::{Getaway, RUNNER_CHART};
        use $crate::{FleeParams, Intent, RunnerState, Situation};

        params! {
            /// The tuning of a [`Runner`].
            pub struct RunnerParams {}
            include {
                /// When it runs.
                flee: FleeParams;
                /// How it finds its way.
                hunter: HunterParams;
            }
        }

        /// A brain that gets away from its opponents, by where it can be before they can. It prefers a loop to a dead end.
        #[derive(Clone, Debug, Default)]
        pub struct Runner {
            pub(crate) params: RunnerParams,
            pub(crate) getaway: Getaway,
            pub(crate) legs: Hunter,
        }
        stored!(Runner { params, getaway, legs });

        impl Runner {
            brain_basics!(RunnerState, RunnerParams, RUNNER_CHART, getaway.machine);

            /// Decides one tick.
            pub fn think(&mut self, mut situation: Situation<'_>, $($argument: $type),+) -> Intent {
                let Self { params, getaway, legs } = self;
                let task = legs.with_travel(&params.hunter, &mut situation, $($argument,)+ |situation, travel| {
                    getaway.decide(&params.flee, situation, travel)
                });
                legs.carry_out(&mut situation, $($argument,)+ &task)
            }

            /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
            pub fn seed(&mut self, seed: u64) {
                self.legs.seed(seed);
            }

            /// Adds the shapes of its escape and its route.
            pub fn draw(&self, situation: Situation<'_>, $($argument: $type,)+ layer: Layer, shapes: &mut Vec<Shape>) {
                if layer == Layer::Escape {
                    self.legs.with_nav_graph(&situation, $($argument,)+ |nav| {
                        self.getaway.draw(&self.params.flee, &situation, nav, shapes);
                    });
                }
                self.legs.draw(situation, $($argument,)+ layer, shapes);
            }
        }
    };
}
pub(crate) use runner;

macro_rules! companion {
    ($($argument:ident: $type:ty),+) => {
        use $crate::base::params::params;
        use $crate::base::stored::stored;
        use $crate::brain::brain_basics;
        use $crate::draw::{Layer, Shape};
        use $crate::tactics::companion::{COMPANION_CHART, Escort};
        use $crate::{CompanionState, EscortParams, Intent, Situation};

        params! {
            /// The tuning of a [`Companion`].
            pub struct CompanionParams {}
            include {
                /// How it follows and fights.
                escort: EscortParams;
                /// How it finds its way.
                hunter: HunterParams;
            }
        }

        /// An ally that follows one of its [leaders](Situation::with_leaders), keeps out of that one's way, and fights the
        /// opponents who come near. Turn it as [`Intent::look`] says.
        #[derive(Clone, Debug, Default)]
        pub struct Companion {
            pub(crate) params: CompanionParams,
            pub(crate) escort: Escort,
            pub(crate) legs: Hunter,
        }
        stored!(Companion { params, escort, legs });

        impl Companion {
            brain_basics!(CompanionState, CompanionParams, COMPANION_CHART, escort.machine);

            /// Decides one tick. Its strike is one tick of [`Intent::attack`].
            pub fn think(&mut self, mut situation: Situation<'_>, $($argument: $type),+) -> Intent {
                let Self { params, escort, legs } = self;
                let (task, gesture) =
                    legs.with_travel(&params.hunter, &mut situation, $($argument,)+ |situation, travel| {
                        escort.decide(&params.escort, situation, travel)
                    });
                gesture.apply(legs.carry_out(&mut situation, $($argument,)+ &task))
            }

            /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
            pub fn seed(&mut self, seed: u64) {
                self.legs.seed(seed);
            }

            /// Adds the shapes of its attack, its leader and its route.
            pub fn draw(&self, situation: Situation<'_>, $($argument: $type,)+ layer: Layer, shapes: &mut Vec<Shape>) {
                self.escort.draw(&self.params.escort, &situation, layer, shapes);
                self.legs.draw(situation, $($argument,)+ layer, shapes);
            }
        }
    };
}
pub(crate) use companion;
