//! The behaviours that are one way of moving. Each is a function of its parameters and a [`Moment`].

mod crawl;
mod floating;
mod goals;
mod nearby;
mod walking;

use super::Moment;
use crate::base::stored::Stored;
use crate::sim::Range;
use crate::{Intent, Params, World};
use crawl::{CrawlParams, crawl};
use floating::{DriftParams, WaveParams, drift, wave};
use goals::{Goal, GoalParams, KeepParams, go, keep, leap};
use walking::{ChargeParams, WalkParams, WanderParams, charge, walk, wander};

macro_rules! locomotion {
    ($($variant:ident($params:ty) = $name:ident $(from $start:expr)?,)+) => {
        #[derive(Clone, Debug)]
        pub(super) enum Locomotion {
            $($variant($params),)+
        }

        impl Locomotion {
            /// Each with its default parameters.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant(None$(.or(Some($start)))?.unwrap_or_default())),+].into_iter()
            }

            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => stringify!($name),)+
                }
            }

            pub fn params(&self) -> &dyn Params {
                match self {
                    $(Self::$variant(params) => params,)+
                }
            }

            pub fn params_mut(&mut self) -> &mut dyn Params {
                match self {
                    $(Self::$variant(params) => params,)+
                }
            }

            pub fn save(&self, out: &mut Vec<u8>) {
                out.extend(self.name().bytes());
                match self {
                    $(Self::$variant(params) => params.save(out),)+
                }
            }

            pub fn step(&self, moment: &mut Moment<'_, '_>) -> Intent {
                match self {
                    $(Self::$variant(params) => $name(params, moment),)+
                }
            }
        }
    };
}

locomotion! {
    Walk(WalkParams) = walk,
    Wander(WanderParams) = wander,
    Go(GoalParams) = go,
    Keep(KeepParams) = keep,
    Charge(ChargeParams) = charge,
    Leap(GoalParams) = leap from GoalParams::at_opponent(),
    Drift(DriftParams) = drift,
    Wave(WaveParams) = wave,
    Crawl(CrawlParams) = crawl,
}

impl Locomotion {
    /// A ship dies of touching what a crawler follows.
    pub fn suits(&self, world: World) -> bool {
        world != World::Flight || !matches!(self, Self::Crawl(_))
    }

    pub fn always_floats(&self) -> bool {
        matches!(self, Self::Drift(_) | Self::Wave(_) | Self::Crawl(_))
    }

    pub fn uses_senses(&self) -> bool {
        matches!(
            self,
            Self::Go(GoalParams { to: Goal::Clue, .. }) | Self::Leap(GoalParams { to: Goal::Clue, .. })
        )
    }

    pub fn minds_allies(&self) -> bool {
        matches!(self, Self::Walk(WalkParams { turn_at_allies: true, .. }))
    }

    pub fn range(&self) -> Range {
        match self {
            Self::Walk(_) | Self::Wander(_) | Self::Wave(_) | Self::Crawl(_) => Range::Beat,
            _ => Range::Anywhere,
        }
    }
}
