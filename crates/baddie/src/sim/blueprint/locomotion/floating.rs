//! Free flight: `drift` and `wave`.

use std::f32::consts::TAU;

use crate::base::params::params;
use crate::blueprint::Moment;
use crate::{Intent, Vec2};

params! {
    /// The tuning of `drift`.
    pub struct DriftParams {
        /// How quickly it gathers speed and swerves. Too low, and it circles the opponent.
        acceleration: f32 = 4.0, 0.1..=10_000 "tiles a second squared";
        /// Whether it goes away from the opponent, and not toward it.
        away: bool = false;
    }
}

pub(super) fn drift(params: &DriftParams, moment: &mut Moment<'_, '_>) -> Intent {
    let [has_begun, x, y, ..] = *moment.locals();
    let rate = moment.tick_rate() as f32;
    let velocity = if has_begun > 0.0 { Vec2::new(x, y) } else { moment.situation().me().velocity() };
    let offset = moment.opponent().map_or(Vec2::ZERO, |other| other.position() - moment.position());
    let wanted = if params.away {
        -offset.normalized() * moment.speed()
    } else {
        (offset * rate).limited(moment.speed())
    };
    let velocity = velocity + (wanted - velocity).limited(params.acceleration / rate);
    moment.locals()[..3].copy_from_slice(&[1.0, velocity.x, velocity.y]);
    moment.fly(velocity)
}

params! {
    /// The tuning of `wave`.
    pub struct WaveParams {
        /// How far it swings to each side of its line.
        amplitude: f32 = 1.5, 0..=64 "tiles";
        /// The time from one crest to the next.
        period: f32 = 2.0, 0.1..=600 "seconds";
        /// Whether it turns at a wall. One that passes through terrain never does.
        turn_at_walls: bool = true;
    }
}

pub(super) fn wave(params: &WaveParams, moment: &mut Moment<'_, '_>) -> Intent {
    let rate = moment.tick_rate() as f32;
    let mut way = moment.heading();
    if moment.locals()[0] != 1.0 + way.axis() as f32 {
        let Vec2 { x, y } = moment.position();
        moment.locals()[..4].copy_from_slice(&[1.0 + way.axis() as f32, x, y, 0.0]);
    }
    if params.turn_at_walls
        && !moment.is_faced()
        && moment.is_at_wall(way)
        && !moment.is_at_wall(way.turned(2))
    {
        way = way.turned(2);
    }
    moment.head(way);
    let [_, x, y, phase, ..] = *moment.locals();
    let phase = (phase + 360.0 / (params.period * rate)) % 360.0;
    moment.locals()[3] = phase;
    // It steers for where the wave is, so it does not stray from its line.
    let side = if way.axis() == 0 { Vec2::new(0.0, -1.0) } else { Vec2::new(1.0, 0.0) };
    let wanted =
        Vec2::new(params.amplitude, 0.0).rotated(phase).y + moment.offset_to(Vec2::new(x, y)).dot(side);
    let fastest = 1.1 * TAU * params.amplitude / params.period;
    moment.fly(Vec2::from(way) * moment.speed() + side * (wanted * rate).clamp(-fastest, fastest))
}
