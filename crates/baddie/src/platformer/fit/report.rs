//! What a fit tells its user: the body, how far to trust it, what was never seen, or why there is none.

use std::fmt;

use super::events::{Events, Launch};
use super::guess::{fastest_fall, rise};
use super::quantile;
use super::ticks::{Play, Tick};
use crate::base::unfit::{LEAST_JUMPS, LEAST_SECONDS, Unfit};
use crate::platformer::{Body, Steering};
use crate::{Footing, ParamValue, Params, Vec2};

/// The error is that which this share of jumps stay within. The rest may have been knocked.
const MOST_JUMPS: f32 = 0.75;
const MARGINS: (f32, f32) = (0.01, 0.1);
/// A fit whose error is over this share of a jump's size explains nothing.
const WORST_ERROR: f32 = 0.3;

/// A body that was learned from play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// It is complete, with its `steering` and `margin`. It has only the moves that were seen.
    pub body: Body,
    /// The game's steps a second, which the body should be run at. It is 60 if they are uneven.
    pub tick_rate: u32,
    /// Whether the steps were all of one length. If not, call [`Hunter::set_time_step`](super::super::Hunter::set_time_step).
    pub is_steady: bool,
    /// The ticks from a press to its effect. A hunter finds that out for itself.
    pub lag: u32,
    /// In tiles: three in four of the fitted jumps stay this near to the logged ones throughout.
    pub error: f32,
    /// The seconds of movement that it was learned from.
    pub seconds: f32,
    /// What more play would teach it.
    pub unseen: Vec<Unseen>,
    /// Each jump from the ground.
    pub jumps: Vec<FittedJump>,
}

/// The centre of the box on each tick of one jump, in tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FittedJump {
    /// Where the player went.
    pub logged: Vec<Vec2>,
    /// Where the fitted body goes with the same buttons.
    pub fitted: Vec<Vec2>,
}

/// Something that the player never tried. It displays as advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unseen {
    /// No run lasted long enough to reach a steady speed.
    TopSpeed,
    /// No jump was held to its top.
    FullJump,
    /// No jump was let go early.
    ShortHop,
    /// No fall reached a steady speed.
    LongFall,
    /// The jump button was never pressed in the air.
    AirJump,
    /// The body never fell while steering into a wall.
    WallSlide,
    /// The jump button was never pressed at a wall.
    WallJump,
    /// The dash button was never pressed.
    Dash,
    /// It was never pressed in the air.
    AirDash,
    /// It was never pressed again before it could work, so the cooldown may be shorter than was seen.
    QuickDash,
    /// The drop button was never pressed on a one-way platform.
    Drop,
    /// No ladder was climbed.
    Ladder,
    /// The stick was never pushed part of the way.
    PartialStick,
}

impl fmt::Display for Unseen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TopSpeed => "no run reached a steady speed: run further without turning",
            Self::FullJump => "no jump was held to its top: play some full jumps in the open",
            Self::ShortHop => "no jump was let go early: play some short hops",
            Self::LongFall => "no fall reached a steady speed: if there is a limit, fall from higher up",
            Self::AirJump => "jump was never pressed in the air: if there are air jumps, play some",
            Self::WallSlide => "it never fell while steering into a wall: if it can slide, do that",
            Self::WallJump => "jump was never pressed at a wall: if there are wall jumps, play some",
            Self::Dash => "dash was never pressed: if there is a dash, log its button and play some",
            Self::AirDash => "dash was never pressed in the air: if it works there, play some",
            Self::QuickDash => "no dash came too soon after another, so the cooldown may be shorter: press dash again and again",
            Self::Drop => "drop was never pressed on a one-way platform: if it can drop through, do that",
            Self::Ladder => "no ladder was climbed: if it can climb, log `move_y` and climb one",
            Self::PartialStick => "the stick was only ever full or at rest, so it steers digitally: if the game reads a stick, push it gently",
        })
    }
}

fn seconds_of_movement(play: &Play) -> f32 {
    play.seconds(play.ticks.iter().filter(|tick| tick.is_known && tick.by != Vec2::default()).count())
}

pub(super) fn check_length(play: &Play) -> Result<(), Unfit> {
    let seconds = seconds_of_movement(play);
    let jumps = play.launches(Launch::Jump).count();
    if seconds < LEAST_SECONDS || jumps < LEAST_JUMPS {
        Err(Unfit::TooShort { seconds, jumps })
    } else {
        Ok(())
    }
}

impl FittedJump {
    /// The furthest that the two are apart, and the longer side of the box round the logged one.
    fn error_and_size(&self) -> [f32; 2] {
        let apart = |a: &Vec2, b: &Vec2| (a.x - b.x).abs().max((a.y - b.y).abs());
        let error = self.logged.iter().zip(&self.fitted).map(|(a, b)| apart(a, b)).fold(0.0, f32::max);
        [error, self.logged.iter().map(|at| apart(at, &self.logged[0])).fold(1.0, f32::max)]
    }
}

impl Fit {
    pub(super) fn new(
        play: &Play,
        events: &Events,
        mut body: Body,
        jumps: Vec<FittedJump>,
    ) -> Result<Self, Unfit> {
        let errors = Vec::from_iter(jumps.iter().map(FittedJump::error_and_size));
        let error = quantile(errors.iter().map(|[error, _]| *error), MOST_JUMPS).unwrap_or(0.0);
        let share = quantile(errors.iter().map(|[error, size]| error / size), MOST_JUMPS).unwrap_or(1.0);
        if share > WORST_ERROR || body.run_speed < 0.5 {
            return Err(Unfit::Unexplained { error });
        }
        // A margin weakens the speed and the jump at once, so it covers an error of twice its size.
        body.margin = ((share * 100.0).round() / 200.0).clamp(MARGINS.0, MARGINS.1);
        round_numbers(&mut body);
        let unseen = unseen(play, events, &body);
        let seconds = seconds_of_movement(play);
        let lag = events.lag as u32;
        Ok(Self { body, tick_rate: play.rate, is_steady: play.is_steady, lag, error, seconds, unseen, jumps })
    }
}

/// To three or four figures, which is all that a log shows.
fn round_numbers(body: &mut Body) {
    let round = |number: f32| {
        let scale =
            [1.0, 10.0, 100.0, 1000.0].into_iter().find(|scale| number * scale >= 300.0).unwrap_or(1000.0);
        (number * scale).round() / scale
    };
    for param in body.list().into_iter().filter(|param| !["width", "height"].contains(&param.key)) {
        let value = match param.value {
            ParamValue::Number(number) => ParamValue::Number(round(number)),
            ParamValue::Numbers(numbers) => ParamValue::Numbers(numbers.into_iter().map(round).collect()),
            other => other,
        };
        body.set(param.key, value).ok();
    }
}

fn unseen(play: &Play, events: &Events, body: &Body) -> Vec<Unseen> {
    let count =
        |test: &dyn Fn(&Tick) -> bool| play.ticks.iter().filter(|tick| tick.is_known && test(tick)).count();
    let top = rise(play).len();
    let flights = || play.launches(Launch::Jump).map(|start| play.ticks[start..].iter());
    let is_rising = |tick: &&Tick| tick.by.y < 0.0 && !tick.after.ceiling;
    let is_full = |mut flight: std::slice::Iter<'_, Tick>| {
        let end = flight.find(|tick| !tick.intent.jump || !is_rising(tick));
        end.is_some_and(|end| end.by.y >= 0.0 && !end.before.ceiling)
    };
    let is_short =
        |flight: std::slice::Iter<'_, Tick>| flight.take(top.div_ceil(2)).any(|tick| !tick.intent.jump);
    let is_at_speed = |tick: &Tick| {
        tick.before.footing == Footing::Ground && play.speed(tick.by.x.abs()) >= 0.9 * body.run_speed
    };
    let is_limited = body.max_fall_speed <= 1.1 * fastest_fall(play) || body.vertical_drag > 0.0;
    let has_dash = body.dash_speed > 0.0;
    let all = [
        (Unseen::TopSpeed, count(&is_at_speed) == 0),
        (Unseen::FullJump, !flights().any(is_full)),
        (Unseen::ShortHop, !flights().any(is_short)),
        (Unseen::LongFall, !is_limited),
        (Unseen::AirJump, events.air_jumps[0].is_untried()),
        (Unseen::WallSlide, count(&|tick| tick.leans_on_wall() && tick.by.y > 0.0) < play.ticks_in(0.2)),
        (Unseen::WallJump, events.wall_jumps.is_untried()),
        (Unseen::Dash, count(&|tick| tick.intent.dash) == 0),
        (Unseen::AirDash, has_dash && events.air_dashes[0].is_untried()),
        (Unseen::QuickDash, has_dash && events.ground_dashes.failed == 0),
        (Unseen::Drop, events.drops.is_untried()),
        (Unseen::Ladder, body.climb_speed == 0.0),
        (
            Unseen::PartialStick,
            body.steering == Steering::Digital
                && count(&|tick| (0.05..0.95).contains(&tick.intent.x.abs())) == 0,
        ),
    ];
    all.into_iter().filter_map(|(what, is_unseen)| is_unseen.then_some(what)).collect()
}
