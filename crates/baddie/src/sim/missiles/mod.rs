//! Missiles in flight, and crashes between ships.

mod lineup;

use super::body::crash;
use super::cast::Cast;
use super::fight::{Blow, Fights};
use super::stage::Stage;
use crate::base::rect::Rect;
use crate::{Actor, ActorId, Death, Event, Level, Missile, Observation, World};
use lineup::Lineup;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Missiles {
    /// Oldest first.
    pub in_flight: Vec<Missile>,
    lineup: Lineup,
}

impl Missiles {
    pub fn launch(&mut self, actor: ActorId, missile: Missile, stage: &Stage, events: &mut Vec<Event>) {
        self.in_flight.extend((!stage.config.events_only).then_some(missile));
        events.push(Event::Fired { actor, missile });
    }

    /// Moves each on by a tick, into whomever it meets.
    pub fn fly(&mut self, stage: &Stage, cast: &mut Cast, fights: &mut Fights, events: &mut Vec<Event>) {
        let rate = stage.config.tick_rate as i32;
        if !self.in_flight.is_empty() {
            self.lineup.fill(&stage.level, cast.actors.iter().map(Actor::observation));
        }
        self.in_flight.retain_mut(|missile| {
            let is_stopped = missile.fly(&stage.level, rate) || meets_part(&stage.level, missile);
            // A lob that is seen from above hits only where it lands.
            let is_aloft = missile.altitude().map(|_| missile.ticks_left > 0);
            let is_stopped = is_stopped || is_aloft == Some(false);
            let has_hit = is_aloft != Some(true) && hit(missile, &self.lineup, stage, cast, fights, events);
            if is_stopped && !has_hit {
                events.push(Event::MissileStopped { by: owner(missile), cell: missile.body.cell() });
            }
            !is_stopped && !has_hit && missile.ticks_left > 0
        });
    }

    /// Crashes the ships that have met each other.
    pub fn crash_ships(
        &mut self,
        ships: &[Observation],
        stage: &Stage,
        cast: &mut Cast,
        events: &mut Vec<Event>,
    ) {
        let rate = stage.config.tick_rate as i32;
        if ships.len() < 2 {
            return;
        }
        // The list is from before these deaths, so both of two ships crash.
        self.lineup.fill(&stage.level, ships.iter().copied());
        for ship in ships {
            let mut has_crashed = false;
            self.lineup.for_each_met(&stage.level, ship, rate, |other| has_crashed |= other.id != ship.id);
            if has_crashed
                && let Ok(index) = cast.index(ActorId(ship.id))
                && cast.actors[index].alive
                && !cast.actors[index].is_invulnerable()
            {
                cast.kill(index, Death::Collision, stage, events);
            }
        }
    }
}

/// A missile destroys the first ship in its way, and hurts any other body. Only a ship's gun hits its own team.
fn hit(
    missile: &Missile,
    lineup: &Lineup,
    stage: &Stage,
    cast: &mut Cast,
    fights: &mut Fights,
    events: &mut Vec<Event>,
) -> bool {
    let by = owner(missile);
    let level = &stage.level;
    let body = &missile.body;
    let rank = |other: &Observation| {
        let offset = level.offset(body.centre(), other.centre());
        let way = if missile.shot.is_some() { body.velocity } else { body.facing.times(1) };
        let ahead = i64::from(offset[0]) * i64::from(way[0]) + i64::from(offset[1]) * i64::from(way[1]);
        let index = cast.index(ActorId(other.id)).ok()?;
        let actor = &cast.actors[index];
        (actor.can_be_hurt() && actor.id != by && missile.shot.is_none_or(|shot| shot.team != actor.team().0))
            .then_some((ahead, index))
    };
    let mut first = None;
    lineup.for_each_met(level, body, stage.config.tick_rate as i32, |other| {
        first = [first, rank(other)].into_iter().flatten().min();
    });
    let Some((_, index)) = first else { return false };
    let actor = &cast.actors[index];
    events.push(Event::Shot { actor: actor.id, by });
    if actor.world() == World::Flight {
        cast.kill(index, Death::Missile, stage, events);
    } else {
        // It throws its victim on, the way that it was going.
        let [x, y] = [0, 1].map(|axis| actor.observation().centre()[axis] - body.velocity[axis] / 16);
        fights.hurt(index, (by, &Observation { x, y, ..*body }), Blow::missile(missile), stage, cast, events);
    }
    true
}

fn meets_part(level: &Level, missile: &Missile) -> bool {
    let rect = if missile.shot.is_some() {
        Rect::around(missile.body.centre(), [1, 1])
    } else {
        missile.body.rect()
    };
    !missile.passes_through() && crash(level, rect, 0) == Some(Death::Terrain)
}

/// Every missile of a simulation has one.
fn owner(missile: &Missile) -> ActorId {
    ActorId(missile.owner.unwrap_or(u64::MAX))
}
