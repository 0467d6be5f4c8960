//! Gazes, touches and strikes.

use super::fight::Blow;
use super::frame::Frame;
use super::{Actor, ActorId, Brain, Event, Outcome, Sim};
use crate::base::fixed::{TILE, cell_of, from_tiles, ticks};
use crate::{Death, Observation, World};

impl Sim {
    pub(super) fn judge_contacts(&mut self) {
        self.judge_sky();
        let has_links = !self.level.links().is_empty();
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            if !actor.alive || has_links && actor.is_in_link() {
                continue;
            }
            if actor.is_scripted() {
                self.judge_touches(index);
            }
            if self.may_catch(&self.actors[index]) {
                self.catch(index);
            }
            self.strike(index);
        }
        // Deaths come last, so that two who strike at once both hit.
        let any_hurt =
            self.events.iter().any(|event| matches!(event, Event::Hurt { .. } | Event::Caught { .. }));
        for index in 0..if any_hurt { self.actors.len() } else { 0 } {
            if self.actors[index].alive && self.actors[index].health[0] == 0 {
                self.kill(index, Death::Wounds);
            }
        }
        self.deal_jolts();
    }

    /// False for nearly everyone on nearly every tick.
    #[inline]
    fn may_catch(&self, actor: &Actor) -> bool {
        let Some(brain) = &actor.brain else { return actor.contact_damage().is_some() };
        actor.catching
            || !self.tape.is_off()
            || brain.driver().gazes()
            || self.sides.may_meet(&self.level, actor.team(), &actor.observation())
    }

    /// Its gaze and its touch. They catch a player and hurt anyone else, or with contact damage they hurt everyone.
    #[inline(never)]
    fn catch(&mut self, index: usize) {
        let actor = &self.actors[index];
        let has_damage = actor.contact_damage().is_some();
        let is_stunned = actor.is_stunned();
        // A player's own touch and gaze do nothing unless they have been given damage.
        let is_armed = has_damage || !actor.is_player();
        let seen = if is_stunned { None } else { self.gaze(index).filter(|_| is_armed) };
        self.victims.clear();
        // A stunned ghost can still be eaten.
        let touches = is_armed && self.touch(index) && !is_stunned;
        let touched = self.victims.iter().copied().filter(|_| touches);
        let is_catch =
            |other: usize| !has_damage && !self.config.events_only && self.actors[other].is_player();
        let mut reached = seen.into_iter().chain(touched).filter(|&other| self.actors[other].can_be_hurt());
        let caught = reached.clone().find(|&other| is_catch(other)).map(|other| self.actors[other].id);
        let wounds = self.actors[index].fight.cooling == 0 && reached.any(|other| !is_catch(other));
        self.hold(index, caught);
        let wound = wounds.then(|| (touches, seen.map(|other| self.actors[other].id)));
        if let Some((touches, seen)) = self.tape.wound(self.actors[index].id, wound) {
            self.wound(index, touches, seen);
        }
    }

    fn gaze(&mut self, index: usize) -> Option<usize> {
        let brain = self.actors[index].brain.as_ref()?;
        let gazes = brain.driver().gazes();
        let is_late = brain.changes_late();
        let seen =
            if gazes { self.with_turn(index, |brain, turn| brain.driver_mut().gaze(turn)) } else { None };
        if is_late {
            self.report_changes(index);
        }
        self.index(ActorId(seen.flatten()?.id)).ok()
    }

    /// Lists the opponents that it touches in `victims`, and returns whether there are any that it harms.
    fn touch(&mut self, index: usize) -> bool {
        let actor = &self.actors[index];
        let level = &self.level;
        let rate = self.config.tick_rate as i32;
        let me = actor.observation();
        let world = actor.world();
        let is_ghost = actor.brain.as_ref().is_some_and(|brain| brain.ghost().is_some());
        let touches = |other: &Observation| {
            let other = other.nearest_to(level, &me);
            other.overlaps(&me)
                || world == World::Topdown && passed_through(&me, &other, rate)
                || is_ghost && swapped_cells(&me, &other, rate)
        };
        let range = if is_ghost { TILE } else { 0 };
        self.sides.find((level, &self.actors, rate), (actor.team(), &me, range), touches, &mut self.victims);
        self.victims.retain(|&other| {
            let other = &self.actors[other];
            !other.is_in_link() && !actor.spares(&other.observation(), rate as u32)
        });
        if self.victims.is_empty() {
            return false;
        }
        let actor = &mut self.actors[index];
        let has_damage = actor.contact_damage().is_some();
        let Some(brain) = &mut actor.brain else { return true };
        if let Some(ghost) = brain.ghost_mut() {
            ghost.be_eaten();
        }
        // These choose when their touch is harmful, and contact damage does not overrule them.
        let chooses = matches!(brain, Brain::Skull(_) | Brain::Ghost(_) | Brain::Custom(_));
        brain.driver().is_harmful() || has_damage && !chooses
    }

    /// Takes hold of a player, or lets go.
    fn hold(&mut self, index: usize, caught: Option<ActorId>) {
        let actor = &mut self.actors[index];
        let change = (caught.is_some() != actor.catching).then_some(caught);
        let Some(held) = self.tape.catch(actor.id, change) else { return };
        actor.catching = held.is_some();
        let by = actor.id;
        let Some(player) = held.and_then(|id| self.index(id).ok()).map(|index| &mut self.actors[index])
        else {
            return;
        };
        self.events.push(Event::Caught { actor: player.id, by });
        if player.fight().respawn.is_some() {
            player.health[0] = 0;
            self.actors[index].catching = false;
        } else {
            self.outcome.get_or_insert(Outcome::Caught);
        }
    }

    /// Hurts the one that it sees, and those that it touches.
    fn wound(&mut self, index: usize, touches: bool, seen: Option<ActorId>) {
        let seen = seen.and_then(|id| self.index(id).ok());
        self.victims.retain(|&other| touches && Some(other) != seen);
        self.victims.extend(seen);
        if self.actors[index].contact_damage().is_none() && !self.config.events_only {
            self.victims.retain(|&other| !self.actors[other].is_player());
        }
        let actor = &mut self.actors[index];
        actor.fight.cooling = ticks(actor.fight().contact_cooldown, self.config.tick_rate);
        let blow = Blow::touch(actor);
        self.hurt_victims(index, blow);
    }

    #[inline]
    fn strike(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        actor.cooling = actor.cooling.saturating_sub(1);
        if actor.intent.attack && actor.cooling == 0 && !actor.is_stunned() {
            self.attack(index);
        }
    }

    #[inline(never)]
    fn attack(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        if let Frame::Flight { motor, .. } = &actor.frame {
            let (missile, cooldown) = motor.launch(&actor.observation());
            actor.cooling = cooldown;
            let id = actor.id;
            return self.launch(id, missile);
        }
        let own = actor.brain.as_ref().and_then(|brain| brain.driver().attack());
        // A brain's own strike that neither throws nor stuns leaves those to the placement.
        let own = own.map(|own| own.with_effects_of(&actor.attack));
        let attack = self.tape.strike(actor.id, own).unwrap_or_else(|| actor.attack.clone());
        let team = actor.team();
        let me = actor.observation();
        actor.cooling = ticks(attack.cooldown, self.config.tick_rate);
        self.events.push(Event::Attacked { actor: actor.id });
        self.sound_strike(team, &me);
        let hits = |other: &Observation| attack.hits(&self.level, &me, other);
        let world = (&self.level, &self.actors[..], self.config.tick_rate as i32);
        self.sides.find(world, (team, &me, from_tiles(attack.attack_range)), hits, &mut self.victims);
        self.hurt_victims(index, Blow::strike(&attack));
    }

    fn hurt_victims(&mut self, index: usize, blow: Blow) {
        let by = self.actors[index].id;
        let body = self.actors[index].observation();
        for place in 0..self.victims.len() {
            self.hurt(self.victims[place], (by, &body), blow);
        }
    }
}

fn a_tick_ago(body: &Observation, tick_rate: i32) -> Observation {
    Observation {
        x: body.x - body.velocity[0] / tick_rate,
        y: body.y - body.velocity[1] / tick_rate,
        ..*body
    }
}

/// Whether two bodies in one lane went from one side of each other to the other within a tick.
fn passed_through(a: &Observation, b: &Observation, tick_rate: i32) -> bool {
    let old_a = a_tick_ago(a, tick_rate);
    let old_b = a_tick_ago(b, tick_rate);
    (0..2).any(|axis| {
        let side = |a: &Observation, b: &Observation| (a.centre()[axis] - b.centre()[axis]).signum();
        let in_lane = |a: &Observation, b: &Observation| a.rect().gaps(b.rect())[1 - axis] < 0;
        side(a, b) * side(&old_a, &old_b) < 0 && in_lane(a, b) && in_lane(&old_a, &old_b)
    })
}

fn swapped_cells(a: &Observation, b: &Observation, tick_rate: i32) -> bool {
    let cells =
        |body: &Observation| [*body, a_tick_ago(body, tick_rate)].map(|body| body.centre().map(cell_of));
    let [a_now, a_before] = cells(a);
    let [b_now, b_before] = cells(b);
    a_now != a_before && (a_now, a_before) == (b_before, b_now)
}
