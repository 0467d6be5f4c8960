//! What a brain from a blueprint does to a simulation besides pressing buttons, and what it is told of in return.

mod allies;
mod spawning;
mod touches;

pub(super) use allies::Allies;

use std::fmt;

use super::blueprint::{Custom, Effect, Offspring};
use super::sides::Sound;
use super::{Actor, ActorId, Brain, Event, Sim};
use crate::base::fixed::TILE;
use crate::base::stored::stored;
use crate::{Death, Level, Overrides};

/// A body that floats or passes through terrain is gone when it is this far beyond a side or the bottom, or over the top.
const BEYOND: i32 = 2 * TILE;
const OVERHEAD: i32 = 64 * TILE;

/// An actor's part in this. It is kept apart from the brain, so that a recording can overrule that.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Script {
    overrides: Overrides,
    /// The opponent that touched it on the last tick.
    touching: Option<ActorId>,
    /// For how many more ticks that one is let off.
    sparing: u32,
    /// The ticks until it can hurt an ally again.
    ramming: u32,
    /// Whose action added it.
    parent: Option<ActorId>,
}
stored!(Script { overrides, touching, sparing, ramming, parent });

/// Only an actor with such a brain has one.
#[derive(Clone, Debug, Default)]
pub(super) struct Scripted {
    pub script: Option<Box<Script>>,
}
stored!(Scripted {} added "script" { script });

/// What a brain has asked for too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limit::MISSILES`] are in flight.
    Missiles,
    /// [`Limit::SPAWNS`] enemies that brains have spawned are alive.
    Spawns,
    /// It has asked for [`Effect::MOST`] things in this tick.
    Actions,
}

impl Limit {
    /// The most missiles in flight, beyond which brains' actions launch no more.
    pub const MISSILES: usize = 4096;
    /// The most living enemies that brains have spawned.
    pub const SPAWNS: usize = 1000;

    /// The name used in traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Missiles => "missiles",
            Self::Spawns => "spawns",
            Self::Actions => "actions",
        }
    }
}

/// What happened, and what to do about it.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missiles => write!(
                f,
                "{} missiles are in flight, so no more are launched; fire less often, or lower their `lifetime`",
                Self::MISSILES
            ),
            Self::Spawns => write!(
                f,
                "{} spawned enemies are alive, so no more are added; give `spawn` a `most`, or let them `die`",
                Self::SPAWNS
            ),
            Self::Actions => write!(
                f,
                "it asked for more than {} missiles, spawns, shouts and events in one tick, so the rest were dropped; spread them out",
                Effect::MOST
            ),
        }
    }
}

/// Room for one tick's work.
#[derive(Clone, Debug, Default)]
pub(super) struct Pending {
    effects: Vec<Effect>,
    /// Each with the index of its parent.
    births: Vec<(usize, Offspring)>,
    /// How many spawned enemies there are, once that has been asked in this tick.
    spawned: Option<usize>,
    /// A bit for each limit that this tick has met.
    reported: u8,
    shouts: Vec<Sound>,
}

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

    fn parent(&self) -> Option<ActorId> {
        self.scripted.script.as_ref()?.parent
    }

    #[inline]
    pub(super) fn is_scripted(&self) -> bool {
        self.scripted.script.is_some()
    }

    #[inline]
    pub(super) fn ally_range(&self) -> Option<f32> {
        self.scripted.script.as_ref().and_then(|_| self.brain.as_ref()?.custom()?.ally_range())
    }

    /// The health that its touch takes in place of a catch.
    #[inline]
    pub(super) fn contact_damage(&self) -> Option<u32> {
        self.overrides().contact_damage.or(self.fight().contact_damage)
    }

    /// Terrain does not hold such a body in.
    pub(super) fn has_strayed(&self, level: &Level) -> bool {
        let overrides = self.overrides();
        let rect = self.observation().rect();
        (overrides.through || overrides.floats())
            && (rect.right < -BEYOND
                || rect.bottom < -OVERHEAD
                || rect.left > level.width() * TILE + BEYOND
                || rect.top > level.height() * TILE + BEYOND)
    }
}

impl Sim {
    /// Carries out what an actor's brain has just asked for, if it has thought on this tick.
    #[inline(never)]
    pub(super) fn carry_out(&mut self, index: usize, has_thought: bool) {
        let actor = &self.actors[index];
        let id = actor.id;
        let brain = actor.brain.as_ref().and_then(Brain::custom);
        let wanted = brain.map_or(&Overrides::NONE, Custom::overrides);
        let change = (wanted != actor.overrides()).then(|| wanted.clone());
        let mut effects = std::mem::take(&mut self.scripts.effects);
        effects.extend(brain.filter(|_| has_thought).into_iter().flat_map(Custom::effects));
        if let Some(overrides) = self.tape.overrides(id, change) {
            self.set_overrides(index, overrides);
        }
        self.admit(id, &mut effects);
        self.tape.effects(id, &mut effects);
        let dies = effects.contains(&Effect::Die);
        effects.drain(..).for_each(|effect| self.take_effect(index, effect));
        self.scripts.effects = effects;
        if dies && self.actors[index].alive {
            self.kill(index, Death::Scripted);
        }
    }

    /// Lets this tick's shouts be heard on the next, and adds those who were spawned.
    #[inline]
    pub(super) fn finish_scripts(&mut self) {
        self.sounds.append(&mut self.scripts.shouts);
        for place in 0..self.scripts.births.len() {
            let (parent, child) = self.scripts.births[place];
            self.spawn(parent, &child);
        }
        self.scripts.births.clear();
        (self.scripts.spawned, self.scripts.reported) = (None, 0);
    }

    /// One that is in a wall when it stops passing through them is pushed out, or crushed if there is no room nearby.
    fn set_overrides(&mut self, index: usize, overrides: Overrides) {
        let actor = &mut self.actors[index];
        let who = (actor.id, actor.team());
        let is_solid_again = actor.overrides().through && !overrides.through;
        actor.scripted.script.get_or_insert_default().overrides = overrides;
        if is_solid_again && actor.is_stepped() && !actor.frame.make_room(&self.level, &mut self.crowd, who) {
            self.kill(index, Death::Crushed);
        }
    }

    /// Drops what is past a limit, and says so once a tick.
    fn admit(&mut self, actor: ActorId, effects: &mut Vec<Effect>) {
        let mut missiles = self.missiles.len();
        effects.retain(|effect| {
            let (count, most, limit) = match effect {
                Effect::Fire(_) => (&mut missiles, Limit::MISSILES, Limit::Missiles),
                Effect::Spawn(_) => {
                    let count = || self.actors.iter().filter(|actor| actor.is_spawned()).count();
                    (self.scripts.spawned.get_or_insert_with(count), Limit::SPAWNS, Limit::Spawns)
                }
                Effect::Overflow => (&mut 0, 0, Limit::Actions),
                _ => return true,
            };
            let is_admitted = *count < most;
            *count += usize::from(is_admitted);
            if !is_admitted && self.scripts.reported & 1 << limit as u8 == 0 {
                self.scripts.reported |= 1 << limit as u8;
                self.events.push(Event::Limited { actor, limit });
            }
            is_admitted
        });
    }

    fn take_effect(&mut self, index: usize, effect: Effect) {
        let actor = self.actors[index].id;
        let team = self.actors[index].team();
        match effect {
            Effect::Fire(mut missile) => {
                missile.shot.iter_mut().for_each(|shot| shot.team = team.0);
                self.launch(actor, missile);
            }
            Effect::Spawn(child) => self.scripts.births.push((index, child)),
            Effect::Shout(noise) => {
                self.scripts.shouts.push(Sound { noise, team: Some(team), caller: Some(actor) });
                self.events.push(Event::Shouted { actor });
            }
            Effect::Tell(name) => self.events.push(Event::Told { actor, name }),
            Effect::Animate(name) => self.events.push(Event::Animated { actor, name }),
            Effect::Spare => self.actors[index].spare(self.config.tick_rate),
            Effect::Die | Effect::Overflow => {}
        }
    }
}
