//! What a strike, a touch or a missile does to the one it hits.

use super::at_least_a_tick;
use super::knockback::Push;
use crate::base::fixed::to_tiles;
use crate::sim::{Actor, ActorId, Event, Sim};
use crate::{AttackParams, Missile, Observation};

#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Blow {
    pub damage: u32,
    pub knockback: f32,
    pub stun: f32,
}

impl Blow {
    pub fn missile(missile: &Missile) -> Self {
        let [knockback, stun] = missile.shot.map_or([0; 2], |shot| [shot.knockback, shot.stun]).map(to_tiles);
        Self { damage: missile.damage().into(), knockback, stun }
    }

    pub fn strike(&AttackParams { damage, knockback, stun, .. }: &AttackParams) -> Self {
        Self { damage, knockback, stun }
    }

    pub fn touch(actor: &Actor) -> Self {
        let params = actor.fight();
        let overrides = actor.overrides();
        Self {
            damage: actor.contact_damage().unwrap_or(actor.attack.damage),
            knockback: overrides.contact_knockback.unwrap_or(params.contact_knockback),
            stun: overrides.contact_stun.unwrap_or(params.contact_stun),
        }
    }
}

/// The part of a blow that waits until all have been dealt, so that two who strike at once both hit.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Jolt {
    index: usize,
    by: ActorId,
    push: Push,
    stun: u32,
}

impl Actor {
    #[inline]
    pub(in crate::sim) fn can_be_hurt(&self) -> bool {
        self.alive && self.health[0] > 0 && !self.is_invulnerable() && !self.is_in_link()
    }
}

impl Sim {
    /// Deals a blow that comes from this body.
    pub(in crate::sim) fn hurt(&mut self, index: usize, (by, from): (ActorId, &Observation), blow: Blow) {
        let victim = &mut self.actors[index];
        let rate = self.config.tick_rate;
        if !victim.can_be_hurt() {
            return;
        } else if self.config.events_only {
            return self.events.push(Event::Hit { actor: victim.id, by, damage: blow.damage as u16 });
        }
        let actor = victim.id;
        let damage = blow.damage.min(victim.health[0].into()) as u16;
        victim.health[0] -= damage;
        self.events.push(Event::Hurt { actor, by, damage, health: victim.health[0] });
        if victim.health[0] == 0 {
            return self.events.extend(victim.is_player().then_some(Event::Caught { actor, by }));
        }
        if damage > 0 {
            self.events.extend(victim.shield(rate));
        }
        let share = 1.0 - victim.fight().poise;
        let push = Push::away(&self.level, from, victim, blow.knockback * share, rate);
        let stun = at_least_a_tick(blow.stun * share, rate);
        if push.is_some() || stun > 0 {
            self.jolts.push(Jolt { index, by, push, stun });
        }
    }

    /// Stuns and throws those who have lived through this tick's blows.
    pub(in crate::sim) fn deal_jolts(&mut self) {
        for place in 0..self.jolts.len() {
            let Jolt { index, by, push, stun } = self.jolts[place];
            // A short stun does not cut a long one short.
            if self.actors[index].alive && stun > 0 && stun >= self.actors[index].fight.stunned {
                let event = self.stun_for(index, Some(by), stun);
                self.events.extend(event);
            }
            if self.actors[index].alive && push.is_some() {
                let event = self.throw(index, Some(by), push);
                self.events.push(event);
            }
        }
        self.jolts.clear();
    }
}
