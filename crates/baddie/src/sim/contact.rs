//! Gazes, touches and strikes.

use super::frame::Frame;
use super::{ActorId, Event, Outcome, Sim};
use crate::fixed::{cell_of, ticks};
use crate::{Death, Noise, Observation, Role, World};

impl Sim {
    pub(super) fn judge_contacts(&mut self) {
        self.judge_sky();
        for index in 0..self.actors.len() {
            if self.actors[index].alive {
                self.catch(index);
                self.strike(index);
            }
        }
        // Deaths come last, so that two who strike at once both hit.
        let any_hurt =
            self.events.iter().any(|event| matches!(event, Event::Hurt { .. } | Event::Shot { .. }));
        for index in 0..if any_hurt { self.actors.len() } else { 0 } {
            if self.actors[index].alive && self.actors[index].health[0] == 0 {
                self.kill(index, Death::Wounds);
            }
        }
    }

    fn catch(&mut self, index: usize) {
        let Some(brain) = &self.actors[index].brain else { return };
        let (gazes, is_late) = (brain.driver().gazes(), brain.changes_late());
        let seen =
            if gazes { self.with_turn(index, |brain, turn| brain.driver_mut().gaze(turn)) } else { None };
        if is_late {
            self.report_changes(index);
        }
        let caught = seen.flatten().or_else(|| self.touch(index));
        let actor = &mut self.actors[index];
        let change = (caught.is_some() != actor.catching).then(|| caught.map(|player| ActorId(player.id)));
        let Some(held) = self.tape.catch(actor.id, change) else { return };
        actor.catching = held.is_some();
        if let Some(player) = held.filter(|_| !actor.is_player()) {
            self.events.push(Event::Caught { actor: player, by: actor.id });
            self.outcome = self.outcome.or(Some(Outcome::Caught));
        }
    }

    /// The player whom an enemy's touch catches.
    fn touch(&mut self, index: usize) -> Option<Observation> {
        let (actor, rate) = (&mut self.actors[index], self.config.tick_rate as i32);
        let (me, world, is_player) = (actor.observation(), actor.world(), actor.is_player());
        let brain = actor.brain.as_mut().filter(|_| !is_player)?;
        let is_ghost = brain.ghost().is_some();
        let touched = self.sides[0].iter().copied().find(|player| {
            let player = player.nearest_to(&self.level, &me);
            player.overlaps(&me)
                || world == World::Topdown && passed_through(&me, &player, rate)
                || is_ghost && swapped_cells(&me, &player, rate)
        })?;
        if let Some(ghost) = brain.ghost_mut() {
            ghost.be_eaten();
        }
        brain.driver().is_harmful().then_some(touched)
    }

    fn strike(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        actor.cooling = actor.cooling.saturating_sub(1);
        if !actor.intent.attack || actor.cooling > 0 {
            return;
        }
        if let Frame::Flight { motor, .. } = &actor.frame {
            let (missile, cooldown) = motor.launch(&actor.observation());
            actor.cooling = cooldown;
            self.missiles.push(missile);
            self.events.push(Event::Fired { actor: actor.id });
            return;
        }
        let own = actor.brain.as_ref().and_then(|brain| brain.driver().attack()).cloned();
        let attack = self.tape.strike(actor.id, own).unwrap_or_else(|| actor.attack.clone());
        let (by, role, me) = (actor.id, actor.role, actor.observation());
        actor.cooling = ticks(attack.cooldown, self.config.tick_rate);
        self.events.push(Event::Attacked { actor: by });
        if actor.is_player() && self.config.strike_noise > 0.0 {
            self.noises.push(Noise::new(me.position(), self.config.strike_noise));
        }
        // Many enemies can strike on one tick, so each looks only at the few players.
        let is_player = role == Role::Player;
        for index in 0..if is_player { self.actors.len() } else { self.sides[0].len() } {
            let index = if is_player { Ok(index) } else { self.index(ActorId(self.sides[0][index].id)) };
            let Ok(other) = index.map(|index| &mut self.actors[index]) else { continue };
            let can_be_hurt = other.alive && other.role != role && other.health[0] > 0;
            if can_be_hurt && attack.hits(&self.level, &me, &other.observation()) {
                let damage = attack.damage.min(other.health[0].into()) as u16;
                other.health[0] -= damage;
                self.events.push(Event::Hurt { actor: other.id, by, damage, health: other.health[0] });
                if other.health[0] == 0 && other.is_player() {
                    self.events.push(Event::Caught { actor: other.id, by });
                }
            }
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
    let (old_a, old_b) = (a_tick_ago(a, tick_rate), a_tick_ago(b, tick_rate));
    (0..2).any(|axis| {
        let side = |a: &Observation, b: &Observation| (a.centre()[axis] - b.centre()[axis]).signum();
        let in_lane = |a: &Observation, b: &Observation| a.rect().gaps(b.rect())[1 - axis] < 0;
        side(a, b) * side(&old_a, &old_b) < 0 && in_lane(a, b) && in_lane(&old_a, &old_b)
    })
}

fn swapped_cells(a: &Observation, b: &Observation, tick_rate: i32) -> bool {
    let cells =
        |body: &Observation| [*body, a_tick_ago(body, tick_rate)].map(|body| body.centre().map(cell_of));
    let ([a_now, a_before], [b_now, b_before]) = (cells(a), cells(b));
    a_now != a_before && (a_now, a_before) == (b_before, b_now)
}
