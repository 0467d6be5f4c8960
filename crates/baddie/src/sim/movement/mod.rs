//! Moves bodies by what they press: on their motors, through links and over pickups.

pub mod links;
mod pickups;
mod riders;

pub(in crate::sim) use links::Passage;
pub use links::Transit;
pub(in crate::sim) use riders::Riders;

use super::body::{Frame, crash, has_jumped, spring_of};
use super::cast::Cast;
use super::saving::Tape;
use super::stage::Stage;
use crate::brain::bins::Airspace;
use crate::flight::{Assistant, Motor};
use crate::{Actor, Crowd, Death, Event, Footing, Intent, Level, Missile, Observation, Overrides, Situation};

/// What an assistant keeps its ship clear of.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Traffic<'a> {
    pub ships: &'a [Observation],
    pub missiles: &'a [Missile],
    pub airspace: Option<&'a Airspace>,
}

/// Moves a living actor by its motor and then by any knock-back, and has it take what it comes to.
#[inline(always)]
pub(in crate::sim) fn step(
    index: usize,
    stage: &mut Stage,
    cast: &mut Cast,
    traffic: Traffic<'_>,
    tape: &mut Tape,
    events: &mut Vec<Event>,
) {
    let actor = &mut cast.actors[index];
    let start = actor.is_reeling().then(|| actor.observation().x);
    let mut death = None;
    if !actor.turn_if_observed(&stage.level) {
        if actor.is_player() {
            pickups::push_blocks(actor, stage, &cast.crowd, events);
        }
        let changed = (actor.is_reeling() || actor.assistant().is_some())
            .then(|| actor.applied_intent(&stage.level, traffic, tape));
        death = actor.advance(changed.as_ref(), &stage.level, &mut cast.crowd, events);
    }
    let death = death
        .or_else(|| actor.reel(&stage.level, start?, stage.config.tick_rate))
        .or_else(|| (actor.is_scripted() && actor.has_strayed(&stage.level)).then_some(Death::Outside));
    match death {
        Some(cause) => cast.kill(index, cause, stage, events),
        None => pickups::collect(index, stage, cast, events),
    }
}

impl Actor {
    /// Runs something on a living ship's assistant, if it has one, with what the ship is pressing.
    #[inline]
    pub(in crate::sim) fn with_assistant<T>(
        &mut self,
        level: &Level,
        traffic: Traffic<'_>,
        run: impl FnOnce(&mut Assistant, Situation<'_>, &Motor, Intent) -> T,
    ) -> Option<T> {
        let me =
            (self.assistant().is_some() && self.alive && !self.is_stunned()).then(|| self.observation())?;
        let Frame::Flight { motor, assistant: Some(assistant), .. } = &mut self.frame else { return None };
        let situation = Situation::new(level, me).with_ships(traffic.ships).with_missiles(traffic.missiles);
        Some(run(assistant, Situation { airspace: traffic.airspace, ..situation }, motor, self.intent))
    }

    /// What it presses, as a knock-back and an assistant leave that.
    #[inline(never)]
    fn applied_intent(&mut self, level: &Level, traffic: Traffic<'_>, tape: &mut Tape) -> Intent {
        let helped = self.with_assistant(level, traffic, Assistant::filter);
        let pressed = self.intent();
        helped.map_or(pressed, |helped| tape.assist(self.id, &pressed, helped))
    }

    /// One step of its motor, on its own intent unless that has been `changed`.
    #[inline(always)]
    fn advance(
        &mut self,
        changed: Option<&Intent>,
        level: &Level,
        crowd: &mut Crowd,
        events: &mut Vec<Event>,
    ) -> Option<Death> {
        let id = self.id;
        // By reference, as a copy that is put together again from its fields stalls the processor.
        let intent = changed.unwrap_or(&self.intent);
        let overrides = self.scripted.movers();
        match &mut self.frame {
            Frame::Flight { motor, state, .. } => {
                let overrides = overrides.unwrap_or(&Overrides::NONE);
                let death = motor.step_overridden(level, state, *intent, overrides);
                death.or_else(|| crash(level, motor.observe(state).rect(), 1).filter(|_| !overrides.through))
            }
            Frame::Topdown { motor, state, .. } if let Some(overrides) = overrides => {
                motor.step_overridden(level, (crowd, id.0), state, *intent, overrides)
            }
            Frame::Topdown { motor, state, .. } => motor.step_among(level, crowd, id.0, state, *intent),
            Frame::Platformer { motor, state, facing, control } => {
                let before = *state;
                let (death, jumped) = match control {
                    _ if let Some(overrides) = overrides => {
                        let death = motor.step_overridden(level, state, *intent, overrides);
                        (death, !overrides.floats() && has_jumped(&before, state, *intent))
                    }
                    None => (motor.step(level, state, *intent), motor.will_jump(level, &before, *intent)),
                    Some(control) => {
                        let death = motor.step_with(level, state, &mut control.memory, *intent);
                        (death, has_jumped(&before, state, *intent))
                    }
                };
                *facing = facing.steered(*intent);
                if let Some(spring) = spring_of(motor, level, &before, state) {
                    events.push(Event::Sprung { actor: id, spring });
                } else if jumped {
                    events.push(Event::Jumped { actor: id });
                }
                if (before.footing, state.footing) == (Footing::Air, Footing::Ground) {
                    events.push(Event::Landed { actor: id });
                }
                death
            }
        }
    }
}
