//! One tick of a simulation: the order in which its parts run, and what each is lent.

use super::movement::{self, links};
use super::{Event, Sim, contacts};
use crate::{ActorId, Brain, Intent, World};

impl Sim {
    /// Runs one tick, and returns what happened.
    ///
    /// The actors decide and move in the order added, and every brain sees its opponents as they
    /// were before the tick. Then missiles fly, and crashes, gazes, touches and strikes are judged on
    /// where everyone ended up.
    pub fn step(&mut self) -> &[Event] {
        self.stage.tick += 1;
        self.events.clear();
        self.events.append(&mut self.pending);
        self.navigators.platformer.begin_tick();
        self.navigators.topdown.begin_tick();
        self.cast.begin_tick(&self.stage);
        self.cast.upkeep(&self.stage, &mut self.events);

        self.perception.survey(&self.cast);
        self.perception.file_airspace(&self.stage.level, &self.missiles.in_flight);
        self.take_turns();
        self.stage.set_clock();
        self.perception.sounds.made.clear();
        self.perception.refresh(&self.cast.actors);

        self.missiles.fly(&self.stage, &mut self.cast, &mut self.fights, &mut self.events);
        self.missiles.crash_ships(
            &self.perception.sides.ships,
            &self.stage,
            &mut self.cast,
            &mut self.events,
        );
        self.judge_contacts();
        self.fights.settle(&self.stage, &mut self.cast, &mut self.events);

        self.scripts.finish(&self.stage, &mut self.cast, &mut self.perception.sounds, &mut self.events);
        self.cast.remove_dead(&self.stage, &mut self.navigators.platformer, &self.events);
        &self.events
    }

    /// The one pass over all the actors.
    #[inline(never)]
    fn take_turns(&mut self) {
        let has_links = !self.stage.level.links().is_empty();
        for index in 0..self.cast.actors.len() {
            self.take_turn(index, has_links);
            self.contacts.broad_phase.note(&self.cast.actors[index], self.stage.config.tick_rate);
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, index: usize, has_links: bool) {
        let actor = &self.cast.actors[index];
        if !actor.alive {
            return;
        }
        if !actor.is_in_link() {
            self.think(index);
            let Self { stage, cast, perception, missiles, tape, events, .. } = self;
            // From above a body walks in, and from the side it presses up in place of a step.
            let is_from_above = cast.actors[index].world() == World::Topdown;
            let has_entered = has_links && !is_from_above && links::enter(index, stage, cast, events);
            if !has_entered && cast.actors[index].alive {
                let traffic = perception.traffic(&missiles.in_flight);
                movement::step(index, stage, cast, traffic, tape, events);
            }
            if has_links && is_from_above {
                links::enter(index, stage, cast, events);
            }
        }
        if has_links {
            links::leave(index, &self.stage, &mut self.cast, &mut self.events);
        }
    }

    #[inline(always)]
    fn think(&mut self, index: usize) {
        let Self { stage, cast, navigators, perception, scripts, missiles, tape, events, .. } = self;
        let actor = &mut cast.actors[index];
        let Some(brain) = &actor.brain else { return };
        let is_late = brain.changes_late();
        let is_reeling = actor.is_reeling();
        if !std::mem::replace(&mut actor.thinking, true) {
            events.push(Event::Started { actor: actor.id, state: brain.state() });
        }
        actor.share_memory();
        let id = actor.id;
        let claimed = tape.claim_of(id, &cast.crowd);
        let intent = if is_reeling {
            Intent::default()
        } else {
            perception
                .with_turn(index, stage, cast, navigators, &missiles.in_flight, Brain::drive)
                .unwrap_or_default()
        };
        let held = &mut cast.actors[index].intent;
        *held = tape.press(id, held, intent);
        if let Some(before) = claimed {
            tape.claim(id, before, &mut cast.crowd);
        }
        if !is_late && !is_reeling {
            cast.actors[index].report_changes(events);
        }
        if cast.actors[index].is_scripted() {
            scripts.carry_out(index, stage, cast, missiles, tape, events);
        }
    }

    #[inline(never)]
    fn judge_contacts(&mut self) {
        let Self { stage, perception, contacts, tape, .. } = self;
        // A recording may say that anyone has caught anyone.
        let count = contacts.broad_phase.pick(
            &stage.level,
            &perception.sides,
            stage.config.tick_rate,
            !tape.is_off(),
        );
        (0..count).for_each(|place| self.judge(self.contacts.broad_phase.picked(place)));
    }

    fn judge(&mut self, index: usize) {
        let actor = &self.cast.actors[index];
        if !actor.alive || actor.is_in_link() {
            return;
        }
        if actor.is_scripted() {
            let Self { stage, cast, perception, contacts, fights, events, .. } = self;
            contacts.feel(index, stage, cast, &mut perception.sides, events);
            contacts::ram(index, stage, cast, fights, events);
        }
        if contacts::may_catch(&self.cast.actors[index], &self.stage, &self.perception.sides, &self.tape) {
            self.catch(index);
        }
        if self.cast.actors[index].attacks() {
            self.attack(index);
        }
    }

    #[inline(never)]
    fn catch(&mut self, index: usize) {
        let seen = self.gaze(index);
        let Self { stage, cast, perception, contacts, fights, tape, events, .. } = self;
        let reached = contacts.reach(index, seen, stage, cast, &mut perception.sides);
        if let Some(blow) = contacts.catch(index, reached, stage, cast, tape, events) {
            fights.hurt_all(contacts.victims(), index, blow, stage, cast, events);
        }
    }

    /// The index of the one whom it catches from afar.
    fn gaze(&mut self, index: usize) -> Option<usize> {
        let Self { stage, cast, navigators, perception, missiles, events, .. } = self;
        let actor = &cast.actors[index];
        let brain = actor.brain.as_ref().filter(|brain| !actor.is_stunned() && brain.gazes())?;
        let is_late = brain.changes_late();
        let seen =
            perception.with_turn(index, stage, cast, navigators, &missiles.in_flight, |brain, turn| {
                brain.driver_mut().gaze(turn)
            });
        if is_late {
            cast.actors[index].report_changes(events);
        }
        cast.index(ActorId(seen.flatten()?.id)).ok()
    }

    #[inline(never)]
    fn attack(&mut self, index: usize) {
        let Self { stage, cast, perception, missiles, contacts, fights, tape, events, .. } = self;
        if let Some(missile) = cast.actors[index].fire() {
            return missiles.launch(cast.actors[index].id, missile, stage, events);
        }
        let blow = contacts.strike(index, stage, cast, perception, tape, events);
        fights.hurt_all(contacts.victims(), index, blow, stage, cast, events);
    }
}
