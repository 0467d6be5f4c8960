//! What a brain from a blueprint does to a simulation besides pressing buttons, and what it is told of in return.

mod limit;
mod scripted;
mod spawning;

pub use limit::Limit;
pub(super) use scripted::Scripted;

use super::cast::Cast;
use super::missiles::Missiles;
use super::perception::{Sound, Sounds};
use super::saving::Tape;
use super::stage::Stage;
use crate::blueprint::{Custom, Effect, Offspring};
use crate::{ActorId, Brain, Death, Event, Overrides};

/// Room for one tick's work.
#[derive(Clone, Debug, Default)]
pub(super) struct Scripts {
    effects: Vec<Effect>,
    /// Each with the index of its parent.
    births: Vec<(usize, Offspring)>,
    /// How many spawned enemies there are, once that has been asked in this tick.
    spawned: Option<usize>,
    /// A bit for each limit that this tick has met.
    reported: u8,
    shouts: Vec<Sound>,
}

impl Scripts {
    /// Carries out what an actor's brain has just asked for, if it has thought on this tick.
    #[inline(never)]
    pub fn carry_out(
        &mut self,
        index: usize,
        stage: &Stage,
        cast: &mut Cast,
        missiles: &mut Missiles,
        tape: &mut Tape,
        events: &mut Vec<Event>,
    ) {
        let actor = &cast.actors[index];
        let id = actor.id;
        let brain = actor.brain.as_ref().and_then(Brain::custom);
        let has_thought = !actor.is_reeling();
        let wanted = brain.map_or(&Overrides::NONE, Custom::overrides);
        let change = (wanted != actor.overrides()).then(|| wanted.clone());
        let mut effects = std::mem::take(&mut self.effects);
        effects.extend(brain.filter(|_| has_thought).into_iter().flat_map(Custom::effects));
        if let Some(overrides) = tape.overrides(id, change) {
            set_overrides(index, overrides, stage, cast, events);
        }
        self.admit(id, &mut effects, cast, missiles, events);
        tape.effects(id, &mut effects);
        let dies = effects.contains(&Effect::Die);
        effects.drain(..).for_each(|effect| self.take_effect(index, effect, stage, cast, missiles, events));
        self.effects = effects;
        if dies && cast.actors[index].alive {
            cast.kill(index, Death::Scripted, stage, events);
        }
    }

    /// Lets this tick's shouts be heard on the next, and adds those who were spawned.
    #[inline]
    pub fn finish(&mut self, stage: &Stage, cast: &mut Cast, sounds: &mut Sounds, events: &mut Vec<Event>) {
        sounds.made.append(&mut self.shouts);
        self.births
            .drain(..)
            .for_each(|(parent, child)| spawning::spawn(parent, &child, stage, cast, events));
        self.spawned = None;
        self.reported = 0;
    }

    /// Drops what is past a limit, and says so once a tick.
    fn admit(
        &mut self,
        actor: ActorId,
        effects: &mut Vec<Effect>,
        cast: &Cast,
        missiles: &Missiles,
        events: &mut Vec<Event>,
    ) {
        let mut missiles = missiles.in_flight.len();
        effects.retain(|effect| {
            let (count, most, limit) = match effect {
                Effect::Fire(_) => (&mut missiles, Limit::MISSILES, Limit::Missiles),
                Effect::Spawn(_) => {
                    let count = || cast.actors.iter().filter(|actor| actor.is_spawned()).count();
                    (self.spawned.get_or_insert_with(count), Limit::SPAWNS, Limit::Spawns)
                }
                Effect::Overflow => (&mut 0, 0, Limit::Actions),
                _ => return true,
            };
            let is_admitted = *count < most;
            *count += usize::from(is_admitted);
            if !is_admitted && self.reported & 1 << limit as u8 == 0 {
                self.reported |= 1 << limit as u8;
                events.push(Event::Limited { actor, limit });
            }
            is_admitted
        });
    }

    fn take_effect(
        &mut self,
        index: usize,
        effect: Effect,
        stage: &Stage,
        cast: &mut Cast,
        missiles: &mut Missiles,
        events: &mut Vec<Event>,
    ) {
        let actor = cast.actors[index].id;
        let team = cast.actors[index].team();
        match effect {
            Effect::Fire(mut missile) => {
                missile.shot.iter_mut().for_each(|shot| shot.team = team.0);
                missiles.launch(actor, missile, stage, events);
            }
            Effect::Spawn(child) => self.births.push((index, child)),
            Effect::Shout(noise) => {
                self.shouts.push(Sound { noise, team: Some(team), caller: Some(actor) });
                events.push(Event::Shouted { actor });
            }
            Effect::Tell(name) => events.push(Event::Told { actor, name }),
            Effect::Animate(name) => events.push(Event::Animated { actor, name }),
            Effect::Spare => cast.actors[index].spare(stage.config.tick_rate),
            Effect::Die | Effect::Overflow => {}
        }
    }
}

/// One that is in a wall when it stops passing through them is pushed out, or crushed if there is no room nearby.
fn set_overrides(
    index: usize,
    overrides: Overrides,
    stage: &Stage,
    cast: &mut Cast,
    events: &mut Vec<Event>,
) {
    let actor = &mut cast.actors[index];
    let who = (actor.id, actor.team());
    let is_solid_again = actor.overrides().through && !overrides.through;
    actor.scripted.script.get_or_insert_default().overrides = overrides;
    if is_solid_again && actor.is_stepped() && !actor.frame.make_room(&stage.level, &mut cast.crowd, who) {
        cast.kill(index, Death::Crushed, stage, events);
    }
}
