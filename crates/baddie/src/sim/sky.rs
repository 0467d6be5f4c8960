//! Missiles, crashes between ships, and assistance.

use super::fight::Blow;
use super::frame::Frame;
use super::machinery::crash;
use super::{Actor, ActorId, Event, Sim};
use crate::base::fixed::{TILE, to_tiles};
use crate::base::rect::Rect;
use crate::flight::{Assistant, Motor, per_tick};
use crate::{Death, Error, Intent, Level, Missile, Observation, Situation, World};

impl Sim {
    /// The missiles in flight, oldest first.
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    /// How far the field has scrolled, in tiles: the x in the level of the left edge of the view. It
    /// wraps if the level's sides are joined.
    ///
    /// Positions are always in the level. To show the terrain moving, draw everything this far left.
    pub fn scrolled(&self) -> f32 {
        let moved = i128::from(per_tick(self.config.scroll, self.config.tick_rate)) * i128::from(self.tick);
        let width = i128::from(self.level.width() * TILE);
        to_tiles(
            if self.level.wrap().joins(0) { moved.rem_euclid(width) } else { moved.clamp(-width, width) }
                as i32,
        )
    }

    /// Gives a ship an assistant, replaces the one that it has, or with `None` takes it away.
    ///
    /// # Errors
    /// If there is no such actor, or it is not a ship.
    pub fn set_assistant(&mut self, actor: ActorId, assistant: Option<Assistant>) -> Result<(), Error> {
        let index = self.index(actor)?;
        self.actors[index].frame.set_assistant(assistant)
    }

    /// What to apply to a body that the game [moves itself](Sim::observe): its intent, as its assistant filters that
    /// if it has one. Call it once after each step.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn assist(&mut self, actor: ActorId) -> Result<Intent, Error> {
        let index = self.index(actor)?;
        Ok(self.with_assistant(index, Assistant::filter).unwrap_or(self.actors[index].intent()))
    }

    /// Runs something on a living ship's assistant, if it has one, with what the ship is pressing.
    #[inline]
    pub(super) fn with_assistant<T>(
        &mut self,
        index: usize,
        run: impl FnOnce(&mut Assistant, Situation<'_>, &Motor, Intent) -> T,
    ) -> Option<T> {
        let actor = &mut self.actors[index];
        let me = (actor.assistant().is_some() && actor.alive && !actor.is_stunned())
            .then(|| actor.observation())?;
        let Frame::Flight { motor, assistant: Some(assistant), .. } = &mut actor.frame else { return None };
        let situation =
            Situation::new(&self.level, me).with_ships(&self.sides.ships).with_missiles(&self.missiles);
        Some(run(assistant, situation, motor, actor.intent))
    }

    pub(super) fn launch(&mut self, actor: ActorId, missile: Missile) {
        self.missiles.extend((!self.config.events_only).then_some(missile));
        self.events.push(Event::Fired { actor, missile });
    }

    /// Flies the missiles, and crashes the ships that have met one or each other.
    pub(super) fn judge_sky(&mut self) {
        let rate = self.config.tick_rate as i32;
        let mut missiles = std::mem::take(&mut self.missiles);
        if !missiles.is_empty() {
            self.lineup.fill(&self.level, self.actors.iter().map(Actor::observation), rate);
        }
        missiles.retain_mut(|missile| {
            let is_stopped = missile.fly(&self.level, rate) || meets_part(&self.level, missile);
            // A lob that is seen from above hits only where it lands.
            let is_aloft = missile.altitude().map(|_| missile.ticks_left > 0);
            let is_stopped = is_stopped || is_aloft == Some(false);
            let has_hit = is_aloft != Some(true) && self.hit_with(missile);
            if is_stopped && !has_hit {
                self.events.push(Event::MissileStopped { by: owner(missile), cell: missile.body.cell() });
            }
            !is_stopped && !has_hit && missile.ticks_left > 0
        });
        self.missiles = missiles;
        // The list is from before these deaths, so both of two ships crash.
        self.lineup.fill(&self.level, self.sides.ships.iter().copied(), rate);
        for index in 0..self.sides.ships.len() {
            let ship = &self.sides.ships[index];
            if self.lineup.met_by(&self.level, ship, rate).any(|other| other.id != ship.id)
                && let Ok(index) = self.index(ActorId(ship.id))
                && self.actors[index].alive
                && !self.actors[index].is_invulnerable()
            {
                self.kill(index, Death::Collision);
            }
        }
    }

    /// A missile destroys the first ship in its way, and hurts any other body. Only a ship's gun hits its own team.
    fn hit_with(&mut self, missile: &Missile) -> bool {
        let by = owner(missile);
        let level = &self.level;
        let body = &missile.body;
        let met = self.lineup.met_by(level, body, self.config.tick_rate as i32).filter_map(|other| {
            let offset = level.offset(body.centre(), other.centre());
            let way = if missile.shot.is_some() { body.velocity } else { body.facing.times(1) };
            let ahead = i64::from(offset[0]) * i64::from(way[0]) + i64::from(offset[1]) * i64::from(way[1]);
            let index = self.index(ActorId(other.id)).ok()?;
            let actor = &self.actors[index];
            (actor.can_be_hurt()
                && actor.id != by
                && missile.shot.is_none_or(|shot| shot.team != actor.team().0))
            .then_some((ahead, index))
        });
        let Some((_, index)) = met.min() else { return false };
        let actor = &self.actors[index];
        self.events.push(Event::Shot { actor: actor.id, by });
        if actor.world() == World::Flight {
            self.kill(index, Death::Missile);
        } else {
            // It throws its victim on, the way that it was going.
            let [x, y] = [0, 1].map(|axis| actor.observation().centre()[axis] - body.velocity[axis] / 16);
            self.hurt(index, (by, &Observation { x, y, ..*body }), Blow::missile(missile));
        }
        true
    }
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
