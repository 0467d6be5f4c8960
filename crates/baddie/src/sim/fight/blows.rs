//! What a strike, a touch or a missile does to the one it hits.

use super::at_least_a_tick;
use super::knockback::Push;
use crate::base::fixed::to_tiles;
use crate::sim::cast::Cast;
use crate::sim::stage::Stage;
use crate::{Actor, ActorId, AttackParams, Event, Missile, Observation};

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
            damage: actor.contact_damage().unwrap_or(actor.cold.attack.damage),
            knockback: overrides.contact_knockback.unwrap_or(params.contact_knockback),
            stun: overrides.contact_stun.unwrap_or(params.contact_stun),
        }
    }
}

/// The part of a blow that waits until all have been dealt, so that two who strike at once both hit.
#[derive(Clone, Copy, Debug)]
struct Jolt {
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

/// The blows of one tick.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Fights {
    jolts: Vec<Jolt>,
}

impl Fights {
    /// Deals a blow that comes from this body.
    pub fn hurt(
        &mut self,
        index: usize,
        (by, from): (ActorId, &Observation),
        blow: Blow,
        stage: &Stage,
        cast: &mut Cast,
        events: &mut Vec<Event>,
    ) {
        let victim = cast.mark_busy(index);
        let rate = stage.config.tick_rate;
        if !victim.can_be_hurt() {
            return;
        } else if stage.config.events_only {
            return events.push(Event::Hit { actor: victim.id, by, damage: blow.damage as u16 });
        }
        let actor = victim.id;
        let damage = blow.damage.min(victim.health[0].into()) as u16;
        victim.health[0] -= damage;
        events.push(Event::Hurt { actor, by, damage, health: victim.health[0] });
        if victim.health[0] == 0 {
            return events.extend(victim.is_player().then_some(Event::Caught { actor, by }));
        }
        if damage > 0 {
            events.extend(victim.shield(rate));
        }
        let share = 1.0 - victim.fight().poise;
        let push = Push::away(&stage.level, from, victim, blow.knockback * share, rate);
        let stun = at_least_a_tick(blow.stun * share, rate);
        if push.is_some() || stun > 0 {
            self.jolts.push(Jolt { index, by, push, stun });
        }
    }

    /// Deals one actor's blow to each of several.
    pub fn hurt_all(
        &mut self,
        victims: &[usize],
        attacker: usize,
        blow: Blow,
        stage: &Stage,
        cast: &mut Cast,
        events: &mut Vec<Event>,
    ) {
        let by = cast.actors[attacker].id;
        let body = cast.actors[attacker].observation();
        victims.iter().for_each(|&victim| self.hurt(victim, (by, &body), blow, stage, cast, events));
    }

    /// Kills those who have no health left, and stuns and throws the others. It comes last, so that two who strike at
    /// once both hit.
    pub fn settle(&mut self, stage: &Stage, cast: &mut Cast, events: &mut Vec<Event>) {
        cast.kill_dying(stage, events);
        for Jolt { index, by, push, stun } in self.jolts.drain(..) {
            // A short stun does not cut a long one short.
            if cast.actors[index].alive && stun > 0 && stun >= cast.actors[index].cold.fight.stunned {
                events.extend(cast.stun_for(index, Some(by), stun, stage));
            }
            if cast.actors[index].alive && push.is_some() {
                events.push(cast.throw(index, Some(by), push, stage));
            }
        }
    }
}
