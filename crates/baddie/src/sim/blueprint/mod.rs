//! Enemies as data: states that each run a behaviour, and transitions on conditions.
//!
//! Brain files compile to these. Names are `'static` so that events can carry them at no cost.
//!
//! ```
//! use baddie::blueprint::{Behaviour, Blueprint, Condition, Design, State};
//! use baddie::{Outcome, Placement, Sim, World};
//!
//! let hunt = Behaviour::named(World::Topdown, "hunter").ok_or("no such behaviour")?;
//! let design = Design::new("spider", World::Topdown)
//!     .state(State::new("lurk", Behaviour::stand()).when(Condition::Distance(0.0..=5.0), "pounce", "near"))
//!     .state(State::new("pounce", hunt).when(Condition::Time(2.0), "lurk", "tired"));
//! let spider = Blueprint::new(design)?;
//!
//! let mut sim = Sim::new(World::Topdown, "........".parse()?);
//! sim.add_player(Placement::new("fly", [4, 0]))?;
//! sim.add_enemy(Placement::new("spider", [0, 0]), spider.brain())?;
//! (0..60).for_each(|_| _ = sim.step());
//! assert_eq!(sim.outcome(), Some(Outcome::Caught));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod behaviour;
mod blackboard;
mod checks;
mod compile;
mod condition;
mod custom;
mod deferral;
mod design;
mod effect;
mod flaws;
mod harm;
mod locomotion;
mod moment;
mod spares;
mod table;
mod tuning;

pub use action::{Action, Aim, FireParams, SpawnParams, Spot, Way};
pub use behaviour::Behaviour;
pub use condition::Condition;
pub use custom::Custom;
pub use design::{Design, State};
pub use effect::{Effect, Feeling, Offspring};
pub use flaws::Flaw;
pub use moment::Moment;
pub use tuning::Parameter;

use std::fmt;
use std::sync::Arc;

use crate::brain::overrides::Movement;
use crate::machine::{Arrow, Diagram};
use crate::{Error, World};
use table::Table;

/// A [`Design`] compiled to flat tables. Clones, and all the brains made from it, share them.
#[derive(Clone)]
pub struct Blueprint(Arc<Table>);

impl Blueprint {
    /// # Errors
    /// If it has no states, two with one name, a transition to none, a behaviour of another world,
    /// or a number out of range.
    pub fn new(design: Design) -> Result<Self, Error> {
        Table::new(design).map(|table| Self(Arc::new(table)))
    }

    /// A new brain in its first state.
    pub fn brain(&self) -> Custom {
        Custom::new(self.clone(), 0)
    }

    /// The name of its design.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// The world whose motor it drives.
    pub fn world(&self) -> World {
        self.0.world
    }

    /// The text that it was made from, if any.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The states that cannot be reached, the transitions that can never be taken, and whether it can never
    /// do harm.
    pub fn flaws(&self) -> Vec<Flaw> {
        flaws::find(&self.0)
    }

    /// Its states and transitions.
    pub fn diagram(&self) -> Diagram {
        let Table { states, rules, .. } = &*self.0;
        let words = |when: &str, actions: &[Action]| {
            let actions = Vec::from_iter(actions.iter().map(Action::to_string));
            if actions.is_empty() { when.to_owned() } else { format!("{when} / {}", actions.join(", ")) }
        };
        let arrows = rules.iter().filter_map(|rule| {
            Some(Arrow {
                from: rule.from.map(usize::from),
                to: rule.to?.into(),
                when: words(rule.cause, &rule.actions),
            })
        });
        let ends = states.iter().enumerate().flat_map(|(index, row)| {
            let lists =
                [("entry", &row.entry), ("exit", &row.exit)].into_iter().filter(|(_, list)| !list.is_empty());
            lists.map(move |(when, list)| (Some(index), words(when, list)))
        });
        let reactions = rules.iter().filter(|rule| rule.to.is_none());
        let reactions = reactions.map(|rule| (rule.from.map(usize::from), words(rule.cause, &rule.actions)));
        Diagram {
            states: states.iter().map(|state| state.name.into()).collect(),
            finals: (0..states.len()).filter(|&index| states[index].is_final).collect(),
            arrows: arrows.collect(),
            notes: ends.chain(reactions).collect(),
        }
    }

    pub(super) fn has_movement(&self, movement: &Movement) -> bool {
        self.0.states.iter().any(|row| row.movement.as_ref() == Some(movement))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Blueprint").field(&self.name()).finish()
    }
}
