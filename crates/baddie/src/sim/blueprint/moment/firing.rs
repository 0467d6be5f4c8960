//! Aims missiles.

use super::Moment;
use crate::base::fixed::{from_tiles, ticks, to_tiles};
use crate::blueprint::{Aim, Effect, FireParams};
use crate::brain::missile::{Label, Shot};
use crate::senses::line_of_fire;
use crate::sim::brains::AnyMotor;
use crate::{Facing, Footing, Missile, Observation, Vec2, World};

const LOB_GRAVITY: f32 = 30.0;
/// The heights that a lob is tried at, in turn: so many times its `arc`, and so many tiles more.
const ARCS: [(f32, f32); 10] = [
    (1.0, 0.0),
    (1.0, 1.0),
    (0.5, 0.0),
    (1.0, 2.0),
    (0.25, 0.0),
    (1.0, 3.0),
    (1.0, 4.5),
    (1.0, 6.0),
    (1.0, 9.0),
    (0.05, 0.0),
];
/// How far a lob goes with nobody to aim at, in tiles.
const BLIND_LOB: f32 = 4.0;

impl Moment<'_, '_> {
    /// Whether a missile from its middle would reach the opponent's.
    pub fn has_line_of_fire(&self) -> bool {
        self.opponent
            .is_some_and(|other| line_of_fire(self.situation().level, self.position(), other.position()))
    }

    pub(super) fn fire(&mut self, aim: Aim, params: &FireParams) {
        let missile = if self.blackboard.effects.len() < Effect::MOST {
            self.aim(aim, params)
        } else {
            self.load(params)
        };
        // An angle is upward whichever side it faces.
        let sign = if self.heading() == Facing::Left { 1.0 } else { -1.0 };
        let drift = self.drift();
        for index in 0..params.missiles {
            let angle = params.angle + params.spread * (index as f32 - (params.missiles - 1) as f32 / 2.0);
            let velocity = missile.body.velocity().rotated(sign * angle) + drift;
            let facing =
                if velocity.x == 0.0 { self.heading() } else { Facing::along(0, velocity.x.signum() as i32) };
            let body = missile.body.with_velocity(velocity).with_facing(facing);
            self.blackboard.ask(Effect::Fire(Missile { body, ..missile }));
        }
    }

    /// What scrolling adds to every ship's velocity.
    fn drift(&self) -> Vec2 {
        let AnyMotor::Flight(motor) = self.turn.legs.motor() else { return Vec2::ZERO };
        Vec2::new(to_tiles(motor.top_step()[1]) * self.tick_rate() as f32, 0.0)
    }

    /// A missile that is not yet moving.
    fn load(&self, params: &FireParams) -> Missile {
        let me = self.me();
        let drop = params.height.map_or(0.0, |height| me.size().y / 2.0 - height);
        let shot = Label::new(params.name.as_deref().unwrap_or("missile")).map(|name| Shot {
            name,
            gravity: from_tiles(params.gravity.unwrap_or(0.0)),
            through: params.through,
            aloft: None,
            damage: params.damage as u16,
            knockback: from_tiles(params.knockback),
            stun: from_tiles(params.stun),
            team: 0,
        });
        Missile {
            body: Observation::new(self.position() + Vec2::new(0.0, drop), [params.size; 2]),
            owner: Some(me.id),
            ticks_left: ticks(params.lifetime, self.tick_rate()).max(1),
            shot,
        }
    }

    fn aim(&self, aim: Aim, params: &FireParams) -> Missile {
        let missile = self.load(params);
        let ahead = Vec2::from(self.heading());
        let offset = self.opponent.map(|other| other.position() - missile.body.position());
        let toward = match (aim, offset.zip(self.opponent)) {
            (Aim::Lobbed, _) => return self.lob(missile, offset.unwrap_or(ahead * BLIND_LOB), params),
            (Aim::Aimed, Some((offset, _))) => offset,
            (Aim::Leading, Some((offset, other))) => {
                // One who jumps or falls will not go on doing so in a straight line.
                let is_steady = self.table.world != World::Platformer || other.footing == Footing::Ladder;
                let velocity =
                    Vec2::new(other.velocity().x, if is_steady { other.velocity().y } else { 0.0 });
                intercept(offset, velocity - self.drift(), params.speed)
            }
            _ => ahead,
        };
        let direction = if toward == Vec2::ZERO { ahead } else { toward.normalized() };
        Missile { body: missile.body.with_velocity(direction * params.speed), ..missile }
    }

    fn lob(&self, mut missile: Missile, offset: Vec2, params: &FireParams) -> Missile {
        let rate = self.tick_rate() as f32;
        let level = self.situation().level;
        if !self.is_side_on() {
            let flight = (offset.length() / params.speed * rate).ceil().max(rate / 4.0) as u32;
            missile.ticks_left = flight.min(missile.ticks_left);
            missile.body = missile.body.with_velocity(offset * (rate / flight as f32));
            missile
                .shot
                .iter_mut()
                .for_each(|shot| shot.aloft = Some((missile.ticks_left, from_tiles(params.arc))));
            return missile;
        }
        let gravity = params.gravity.unwrap_or(LOB_GRAVITY);
        missile.shot.iter_mut().for_each(|shot| shot.gravity = from_tiles(gravity));
        let arcs = ARCS.iter().map(|&(share, more)| {
            let fall = |drop: f32| (2.0 * (params.arc * share + more + drop.max(0.0)) / gravity).sqrt();
            let flight = ((fall(-offset.y) + fall(offset.y)) * rate).round().max(1.0);
            let across = offset.x * rate / flight;
            // Each tick's gravity comes before its move.
            let down = offset.y * rate / flight - gravity * (flight + 1.0) / (2.0 * rate);
            let body = missile.body.with_velocity([across.clamp(-params.speed, params.speed), down]);
            (Missile { body, ..missile }, flight as u32, across.abs() <= params.speed)
        });
        let arrives = |&(mut trial, flight, is_in_range): &(Missile, u32, bool)| {
            is_in_range && flight <= trial.ticks_left && (0..flight).all(|_| !trial.fly(level, rate as i32))
        };
        arcs.clone().find(arrives).or(arcs.clone().next()).map_or(missile, |(missile, ..)| missile)
    }
}

/// Where something at this offset and velocity is when a missile of this speed meets it. If none can, it is where it will be
/// when one has flown as far as it is now.
fn intercept(offset: Vec2, velocity: Vec2, speed: f32) -> Vec2 {
    let square = offset.dot(offset);
    let closing = offset.dot(velocity);
    let spare = speed * speed - velocity.dot(velocity);
    // This form of the quadratic's root holds as the two speeds become equal.
    let divisor = (closing * closing + spare * square).sqrt() - closing;
    offset + velocity * if divisor > 0.0 { square / divisor } else { square.sqrt() / speed }
}
