//! What an actor keeps of its brain's wishes, and of the touches that it has felt.

use crate::base::fixed::TILE;
use crate::base::stored::stored;
use crate::blueprint::Custom;
use crate::{Actor, ActorId, Brain, Level, Overrides};

/// A body that floats or passes through terrain is gone when it is this far beyond a side or the bottom, or over the top.
const BEYOND: i32 = 2 * TILE;
const OVERHEAD: i32 = 64 * TILE;

/// An actor's part in this. It is kept apart from the brain, so that a recording can overrule that.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::sim) struct Script {
    pub overrides: Overrides,
    /// The opponent that touched it on the last tick.
    pub touching: Option<ActorId>,
    /// For how many more ticks that one is let off.
    pub sparing: u32,
    /// The ticks until it can hurt an ally again.
    pub ramming: u32,
    /// Whose action added it.
    pub parent: Option<ActorId>,
}
stored!(Script { overrides, touching, sparing, ramming, parent });

/// Only an actor with such a brain has one.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Scripted {
    pub script: Option<Box<Script>>,
}
stored!(Scripted {} added "script" { script });

impl Scripted {
    /// Its overrides, if they change how it moves.
    #[inline]
    pub fn movers(&self) -> Option<&Overrides> {
        self.script
            .as_ref()
            .map(|script| &script.overrides)
            .filter(|overrides| overrides.movement().is_some())
    }

    pub fn of(brain: Option<&Brain>) -> Self {
        let brain = brain.and_then(Brain::custom).filter(|brain| brain.has_mind());
        Self {
            script: brain
                .map(|brain| Box::new(Script { overrides: brain.overrides().clone(), ..Script::default() })),
        }
    }
}

impl Actor {
    /// What its brain's state changes about its body. A game that moves the body itself should apply them after each step.
    #[inline]
    pub fn overrides(&self) -> &Overrides {
        self.scripted.script.as_ref().map_or(&Overrides::NONE, |script| &script.overrides)
    }

    /// What to play: its state's `animation`, or else its state's name.
    pub fn animation(&self) -> &'static str {
        self.brain.as_ref().and_then(Brain::custom).map_or(self.state(), Custom::animation)
    }

    /// Whether a brain's action added it, and not the game.
    pub fn is_spawned(&self) -> bool {
        self.parent().is_some()
    }

    pub(in crate::sim) fn parent(&self) -> Option<ActorId> {
        self.scripted.script.as_ref()?.parent
    }

    #[inline]
    pub(in crate::sim) fn is_scripted(&self) -> bool {
        self.scripted.script.is_some()
    }

    #[inline]
    pub(in crate::sim) fn ally_range(&self) -> Option<f32> {
        self.scripted.script.as_ref().and_then(|_| self.brain.as_ref()?.custom()?.ally_range())
    }

    /// The health that its touch takes in place of a catch.
    #[inline]
    pub(in crate::sim) fn contact_damage(&self) -> Option<u32> {
        self.overrides().contact_damage.or(self.fight().contact_damage)
    }

    /// Terrain does not hold such a body in.
    pub(in crate::sim) fn has_strayed(&self, level: &Level) -> bool {
        let overrides = self.overrides();
        let rect = self.observation().rect();
        (overrides.through || overrides.floats())
            && (rect.right < -BEYOND
                || rect.bottom < -OVERHEAD
                || rect.left > level.width() * TILE + BEYOND
                || rect.top > level.height() * TILE + BEYOND)
    }
}
