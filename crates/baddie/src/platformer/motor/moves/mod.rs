//! What a body can do beyond running and a plain jump: finer handling, shaped jumps, walls and dashes.
//!
//! A body with none of it has no [`Moves`], and the motor never comes here.

mod bend;
mod laws;
mod motor;
mod tick;
mod timers;

pub(super) use timers::Timers;

use super::Body;
use super::body::LONGEST_CURVE;
use super::physics::{INSTANT, Physics, SWIFTEST, Units};
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::stored::stored;

/// A share from 0 to 1, in 65,536ths.
type Share = i32;

/// A body's further numbers, as integers per tick. A pair is for the air and then the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moves {
    pub braking: [Option<Fixed>; 2],
    pub turning: [Option<Fixed>; 2],
    pub drag: [Share; 2],
    pub vertical_drag: Share,
    pub fall_gravity: Option<Fixed>,
    pub release_gravity: Option<Fixed>,
    pub apex: Option<Apex>,
    /// The ticks of a held jump that are powered, counting the first.
    pub hold: u8,
    pub curve: Curve,
    /// Whether that goes on under a ceiling.
    pub skims: bool,
    pub cut: Option<Share>,
    pub cut_speed: Option<Fixed>,
    pub coyote: u8,
    pub committed_jump: bool,
    pub air_jump_speed: Option<Fixed>,
    pub wall_slide_speed: Option<Fixed>,
    pub wall_grab_delay: Option<u8>,
    pub wall_jump: Option<WallJump>,
    pub dash: Option<Dash>,
}
stored!(Moves {
    braking, turning, drag, vertical_drag, fall_gravity, release_gravity, apex, hold, curve, skims, cut, cut_speed, coyote, committed_jump,
    air_jump_speed, wall_slide_speed, wall_grab_delay, wall_jump, dash,
} if Moves::is_sound);

/// Another gravity near the top of a held jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Apex {
    pub gravity: Fixed,
    pub speed: Fixed,
}
stored!(Apex { gravity, speed } if |apex| is_gravity(apex.gravity) && is_speed(apex.speed));

/// A powered jump's speeds after the first, in 16,384ths of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Curve {
    length: u8,
    points: [u16; LONGEST_CURVE],
}
stored!(Curve { length, points } if |curve| {
    usize::from(curve.length) <= LONGEST_CURVE && curve.points.iter().all(|&point| point <= 2 * Curve::ONE)
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WallJump {
    pub upward: Fixed,
    pub away: Fixed,
    pub lock: u8,
}
stored!(WallJump { upward, away, lock } if |jump| is_speed(jump.upward) && is_speed(jump.away));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dash {
    pub speed: Fixed,
    pub ticks: u8,
    pub cooldown: u16,
    pub in_air: u8,
}
stored!(Dash { speed, ticks, cooldown, in_air } if |dash| {
    is_speed(dash.speed) && dash.cooldown <= Timers::LONGEST_COOLDOWN && dash.in_air <= 8
});

fn is_speed(speed: Fixed) -> bool {
    (0..=SWIFTEST).contains(&speed)
}

fn is_gravity(gravity: Fixed) -> bool {
    (1..=INSTANT).contains(&gravity)
}

impl Moves {
    /// `None` if the body has none. A number that has no effect is left out, so that bodies which
    /// move alike share a graph. `base` gives the gravity that the jumps must overcome.
    pub(super) fn new(body: &Body, base: &Physics, units: Units) -> Option<Self> {
        let rates = |rates: [Option<f32>; 2]| rates.map(|rate| rate.map(|rate| units.acceleration(rate)));
        let ticks = |seconds: f32| units.ticks(seconds) as u8;
        let hold = Some(ticks(body.jump_hold)).filter(|&hold| hold > 1);
        let has_walls = body.wall_slide_speed.is_some() || body.wall_jump_height > 0.0;
        let mut moves = Self {
            braking: rates([body.air_braking, body.braking]),
            turning: rates([body.air_turn_acceleration, body.turn_acceleration]),
            drag: [body.air_drag, body.drag].map(|drag| units.speed(drag).min(TILE)),
            vertical_drag: units.speed(body.vertical_drag).min(TILE),
            fall_gravity: body.fall_gravity.map(|gravity| units.acceleration(gravity)),
            release_gravity: body.release_gravity.map(|gravity| units.acceleration(gravity)),
            apex: body.apex_gravity.map(|gravity| Apex {
                gravity: units.acceleration(gravity),
                speed: units.speed(body.apex_speed),
            }),
            hold: hold.unwrap_or(0),
            curve: hold.map_or_else(Curve::default, |_| Curve::new(&body.jump_curve)),
            skims: hold.is_some() && !body.ceiling_ends_hold,
            cut: (body.variable_jump && body.jump_cut != 0.5).then(|| from_tiles(body.jump_cut)),
            cut_speed: body.jump_cut_speed.filter(|_| body.variable_jump).map(|speed| units.speed(speed)),
            coyote: ticks(body.coyote_time),
            committed_jump: body.committed_jump,
            air_jump_speed: None,
            wall_slide_speed: body.wall_slide_speed.map(|speed| units.speed(speed)),
            wall_grab_delay: body.wall_grab_delay.filter(|_| has_walls).map(ticks),
            wall_jump: None,
            dash: (body.dash_speed > 0.0).then(|| Dash {
                speed: units.speed(body.dash_speed),
                ticks: ticks(body.dash_time).max(1),
                cooldown: units.ticks(body.dash_cooldown) as u16,
                in_air: body.air_dashes as u8,
            }),
        };
        let shape = moves;
        let launch = |height: f32| shape.launch_speed(base, from_tiles(height));
        moves.air_jump_speed = body.air_jump_height.filter(|_| base.air_jumps > 0).map(launch);
        moves.wall_jump = (body.wall_jump_height > 0.0).then(|| WallJump {
            upward: launch(body.wall_jump_height),
            away: units.speed(body.wall_jump_speed),
            lock: ticks(body.wall_jump_lock),
        });
        (moves != Self::default()).then_some(moves)
    }

    /// Whether the motor can use these numbers without overflow.
    fn is_sound(&self) -> bool {
        let mut rates = self.braking.into_iter().chain(self.turning).flatten();
        let mut shares = self.drag.into_iter().chain([self.vertical_drag]).chain(self.cut);
        rates.all(|rate| (0..=INSTANT).contains(&rate))
            && shares.all(|share| (0..=TILE).contains(&share))
            && [self.fall_gravity, self.release_gravity].into_iter().flatten().all(is_gravity)
            && [self.cut_speed, self.air_jump_speed, self.wall_slide_speed]
                .into_iter()
                .flatten()
                .all(is_speed)
    }
}

impl Curve {
    const ONE: u16 = 1 << 14;

    fn new(shares: &[f32]) -> Self {
        let mut points = [0; LONGEST_CURVE];
        for (point, share) in points.iter_mut().zip(shares) {
            *point = (share * f32::from(Self::ONE)).round() as u16;
        }
        Self { length: shares.len() as u8, points }
    }

    /// The speed on one tick of a jump that is powered from tick 0 to tick `last`.
    fn speed(&self, launch: Fixed, tick: u8, last: u8) -> Fixed {
        let length = i64::from(self.length);
        let last = i64::from(last.max(1));
        let point = |index: i64| match index.min(length) {
            0 => i64::from(Self::ONE),
            index => i64::from(self.points[index as usize - 1]),
        };
        let along = i64::from(tick) * length;
        let index = along / last;
        let past = along % last;
        let share = point(index) + (point(index + 1) - point(index)) * past / last;
        // A speed of zero would read as a bump on the head.
        ((i64::from(launch) * share / i64::from(Self::ONE)) as Fixed).max(1)
    }
}
