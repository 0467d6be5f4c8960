//! The brains that walk, and jump where a hint says so.
//!
//! `surroundings` says what lies ahead of a body, `overshoot` when to brake in the air, and `walker` holds the
//! action of each state. `derive` finds hints with the same trials that `surroundings` makes.

mod decks;
mod derive;
mod hint_chaser;
mod hint_map;
mod overshoot;
mod patrol;
mod surroundings;
mod trial;
mod walker;

pub use hint_chaser::{HintChaser, HintChaserParams, HintChaserState};
pub use patrol::{BeatParams, Patrol, PatrolParams, PatrolState};
pub(in crate::platformer) use trial::{Trial, holds_jump};

use crate::Situation;
use crate::base::names::named_enum;
use crate::base::params::choice_field;
use crate::platformer::{Motor, Navigator};
use hint_map::HintMap;
use overshoot::Heeds;
use surroundings::Surroundings;

named_enum! {
    /// Where a brain's [hints](crate::Hint) come from.
    #[non_exhaustive]
    pub enum HintSource {
        /// The designer's: [`Level::hints`](crate::Level::hints).
        Level = "level",
        /// Found for the enemy's own body: [`Navigator::hints`].
        Derived = "derived",
        /// It ignores all hints.
        None = "none",
    }
}
choice_field!(HintSource);

/// What a [`Patrol`] or a [`HintChaser`] knows of its own body. A `&Motor` converts into one, and
/// needs no bake. So does a `&mut Navigator`, which [`HintSource::Derived`] needs: with only a motor,
/// that source has no hints.
#[derive(Debug)]
pub struct Guide<'a>(Knowledge<'a>);

#[derive(Debug)]
enum Knowledge<'a> {
    Motor(&'a Motor),
    Navigator(&'a mut Navigator),
}

impl<'a> From<&'a Motor> for Guide<'a> {
    fn from(motor: &'a Motor) -> Self {
        Self(Knowledge::Motor(motor))
    }
}

impl<'a> From<&'a mut Navigator> for Guide<'a> {
    fn from(navigator: &'a mut Navigator) -> Self {
        Self(Knowledge::Navigator(navigator))
    }
}

impl<'a> Guide<'a> {
    fn surroundings(self, situation: &Situation<'a>, source: HintSource) -> Surroundings<'a> {
        let level = situation.level;
        let designed = (source == HintSource::Level).then(|| HintMap::Designed(level.hints()));
        let (motor, hints) = match self.0 {
            Knowledge::Motor(motor) => (motor, designed),
            Knowledge::Navigator(navigator) if source == HintSource::Derived => {
                navigator.follow_edits(level);
                let Navigator { graph, hints, .. } = navigator;
                (graph.motor(), Some(HintMap::derived(graph, hints)))
            }
            Knowledge::Navigator(navigator) => (navigator.graph.motor(), designed),
        };
        let trial = Trial::new(level, motor);
        Surroundings {
            trial,
            hints,
            is_wary: source == HintSource::Derived,
            heeds: Heeds::EdgeHints,
            body: trial.read(&situation.me),
            facing: situation.me.facing,
        }
    }
}
