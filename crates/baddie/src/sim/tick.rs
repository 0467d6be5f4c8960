//! One tick of a simulation.

use super::controlled::has_jumped;
use super::driver::Turn;
use super::frame::Frame;
use super::machinery::{crash, spring_of};
use super::{Brain, Event, Sim};
use crate::flight::Assistant;
use crate::{Death, Footing, Intent, Overrides, Situation};

impl Sim {
    /// Runs one tick, and returns what happened.
    ///
    /// The actors decide and move in the order added, and every brain sees its opponents as they
    /// were before the tick. Then missiles fly, and crashes, gazes, touches and strikes are judged on
    /// where everyone ended up.
    pub fn step(&mut self) -> &[Event] {
        self.tick += 1;
        self.departed.retain(|(_, until)| *until >= self.tick);
        self.navigators.platformer.begin_tick();
        self.teams.packs.iter_mut().for_each(|pack| pack.begin_tick(self.config.tick_rate));
        self.events.clear();
        self.events.append(&mut self.pending);
        let edited = self.events.iter().any(|event| matches!(event, Event::TileChanged { .. }));
        self.sides.unwatch_all();
        let mut minds_allies = false;
        for index in 0..self.actors.len() {
            if self.actors[index].fight.is_busy() {
                self.age_fight(index);
            }
            let actor = &mut self.actors[index];
            let who = (actor.id, actor.team());
            self.sides.watch(index, actor);
            minds_allies |= actor.ally_range().is_some();
            if actor.alive && actor.health[0] == 0 {
                self.kill(index, Death::Wounds);
            } else if edited
                && actor.is_stepped()
                && !actor.overrides().through
                && actor.may_be_buried(&self.events)
                && !actor.frame.make_room(&self.level, &mut self.crowd, who)
            {
                self.kill(index, Death::Crushed);
            }
        }
        self.list_watched();
        if minds_allies {
            self.allies.fill(&self.actors);
        }
        let has_links = !self.level.links().is_empty();
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            if actor.alive && has_links {
                self.take_turn_among_links(index);
            } else if actor.alive {
                self.think(index);
                self.move_body(index);
            }
        }
        self.set_clock();
        self.sounds.clear();
        self.list_watched();
        self.judge_contacts();
        self.finish_scripts();
        if self.events.iter().any(|event| matches!(event, Event::Died { .. })) {
            let earlier = self.departed.len();
            let dead = self.actors.extract_if(.., |actor| !actor.alive && !actor.is_player());
            self.departed.extend(dead.map(|actor| (actor, self.tick)));
            for (actor, _) in &self.departed[earlier..] {
                self.navigators.platformer.release(&actor.frame, &self.actors);
            }
        }
        &self.events
    }

    /// Runs something on a living actor's brain, if it has one.
    #[inline]
    pub(super) fn with_turn<T>(
        &mut self,
        index: usize,
        run: impl FnOnce(&mut Brain, Turn<'_>) -> T,
    ) -> Option<T> {
        let partner = self.partners.of(&self.actors, index);
        let actor = &mut self.actors[index];
        let team = actor.team();
        let (opponents, leaders) = self.sides.shown_to(team);
        self.heard.clear();
        if !self.sounds.is_empty() {
            self.heard.extend(
                self.sounds.iter().filter(|sound| sound.is_for(actor.id, team)).map(|sound| sound.noise),
            );
        }
        let (name, pack) = self.teams.of(team);
        let me = actor.observation();
        let allies =
            actor.ally_range().map_or(&[][..], |range| self.allies.near(&self.level, team, &me, range));
        let situation = Situation::new(&self.level, me)
            .with_allies(allies)
            .with_opponents(opponents)
            .with_leaders(leaders)
            .with_noises(&self.heard)
            .with_ships(&self.sides.ships)
            .with_missiles(&self.missiles)
            .with_crowd(&mut self.crowd)
            .with_team(name)
            .with_pack(pack);
        let situation = Situation { partner: partner.as_ref(), ..situation };
        let brain = actor.brain.as_mut().filter(|_| actor.alive)?;
        Some(run(brain, Turn { situation, legs: actor.frame.legs(&mut self.navigators) }))
    }

    pub(super) fn report_changes(&mut self, index: usize) {
        let actor = &self.actors[index];
        let Some(brain) = &actor.brain else { return };
        brain.for_each_change(|change| {
            self.events.push(Event::StateChanged {
                actor: actor.id,
                from: change.from,
                to: change.to,
                cause: change.cause,
            });
        });
    }

    #[inline(always)]
    pub(super) fn think(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        let Some(brain) = &actor.brain else { return };
        let is_late = brain.changes_late();
        let is_reeling = actor.fight.is_reeling();
        if !std::mem::replace(&mut actor.thinking, true) {
            self.events.push(Event::Started { actor: actor.id, state: brain.state() });
        }
        actor.share_memory();
        let id = actor.id;
        let claimed = self.tape.claim_of(id, &self.crowd);
        let intent = if is_reeling {
            Intent::default()
        } else {
            self.with_turn(index, |brain, turn| brain.driver_mut().drive(turn)).unwrap_or_default()
        };
        let held = &mut self.actors[index].intent;
        *held = self.tape.press(id, held, intent);
        if let Some(before) = claimed {
            self.tape.claim(id, before, &mut self.crowd);
        }
        if !is_late && !is_reeling {
            self.report_changes(index);
        }
        if self.actors[index].is_scripted() {
            self.carry_out(index, !is_reeling);
        }
    }

    #[inline(always)]
    pub(super) fn move_body(&mut self, index: usize) {
        if !self.actors[index].alive {
            return;
        }
        let death = self.advance_reeling(index);
        let actor = &self.actors[index];
        match death
            .or_else(|| (actor.is_scripted() && actor.has_strayed(&self.level)).then_some(Death::Outside))
        {
            Some(cause) => self.kill(index, cause),
            None => self.collect(index),
        }
    }

    /// Moves a body by its motor, and then by any knock-back.
    #[inline]
    fn advance_reeling(&mut self, index: usize) -> Option<Death> {
        let actor = &self.actors[index];
        let start = actor.fight.is_reeling().then(|| actor.observation().x);
        self.advance(index).or_else(|| self.actors[index].reel(&self.level, start?, self.config.tick_rate))
    }

    #[inline(always)]
    fn advance(&mut self, index: usize) -> Option<Death> {
        if self.actors[index].turn_if_observed(&self.level) {
            return None;
        }
        if self.actors[index].is_player() {
            self.push_blocks(index);
        }
        let helped = self.with_assistant(index, Assistant::filter);
        let actor = &mut self.actors[index];
        let id = actor.id;
        let pressed = actor.intent();
        let intent = helped.map_or(pressed, |helped| self.tape.assist(id, &pressed, helped));
        let overrides = actor.scripted.movers();
        match &mut actor.frame {
            Frame::Flight { motor, state, .. } => {
                let overrides = overrides.unwrap_or(&Overrides::NONE);
                let death = motor.step_overridden(&self.level, state, intent, overrides);
                death.or_else(|| {
                    crash(&self.level, motor.observe(state).rect(), 1).filter(|_| !overrides.through)
                })
            }
            Frame::Topdown { motor, state, .. } if let Some(overrides) = overrides => {
                motor.step_overridden(&self.level, (&mut self.crowd, id.0), state, intent, overrides)
            }
            Frame::Topdown { motor, state, .. } => {
                motor.step_among(&self.level, &mut self.crowd, id.0, state, intent)
            }
            Frame::Platformer { motor, state, facing, control } => {
                let before = *state;
                let (death, jumped) = match control {
                    _ if let Some(overrides) = overrides => {
                        let death = motor.step_overridden(&self.level, state, intent, overrides);
                        (death, !overrides.floats() && has_jumped(&before, state, intent))
                    }
                    None => (
                        motor.step(&self.level, state, intent),
                        motor.will_jump(&self.level, &before, intent),
                    ),
                    Some(control) => {
                        let death = motor.step_with(&self.level, state, &mut control.memory, intent);
                        (death, has_jumped(&before, state, intent))
                    }
                };
                *facing = facing.steered(intent);
                if let Some(spring) = spring_of(motor, &self.level, &before, state) {
                    self.events.push(Event::Sprung { actor: id, spring });
                } else if jumped {
                    self.events.push(Event::Jumped { actor: id });
                }
                if (before.footing, state.footing) == (Footing::Air, Footing::Ground) {
                    self.events.push(Event::Landed { actor: id });
                }
                death
            }
        }
    }
}
