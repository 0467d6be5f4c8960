//! First guesses at a body's numbers, read straight from the log.

use super::events::{Events, Launch};
use super::ticks::{Play, Tick};
use super::{median, quantile};
use crate::Footing;
use crate::platformer::motor::body::LONGEST_CURVE;
use crate::platformer::{Body, Steering};

/// A body with instant steering and a plain jump. It may make any move at any time.
pub(super) fn first_guess(play: &Play, events: &Events, body: Body) -> Body {
    let speed = |by: Option<f32>| by.map(|by| play.speed(by.abs()).min(199.0));
    let known = || play.ticks.iter().filter(|tick| tick.is_known);
    let mut guess =
        Body { steering: Steering::Digital, air_dashes: 8, dash_cooldown: 0.0, air_jumps: 1, ..body };
    if let Some(dash) = speed(median(play.launches(Launch::Dash).map(|index| play.ticks[index].by.x.abs()))) {
        let length = |index: usize| {
            let is_quick = |tick: &&Tick| play.speed(tick.by.x.abs()) > 0.8 * dash;
            play.seconds(play.ticks[index..].iter().take_while(is_quick).count())
        };
        guess.dash_speed = dash;
        guess.dash_time =
            quantile(play.launches(Launch::Dash).map(length), 0.75).unwrap_or(0.0).clamp(0.01, 1.0);
    }
    let is_dash = |by: f32| guess.dash_speed > 0.0 && play.speed(by) > 0.8 * guess.dash_speed;
    let runs = known().map(|tick| tick.by.x.abs()).filter(|&by| by > 0.0 && !is_dash(by));
    guess.run_speed = speed(quantile(runs, 0.93)).unwrap_or(0.0).max(0.1);
    let span = play.ticks_in(0.07).max(1);
    let falls = play.ticks.windows(span + 1).filter(|ticks| ticks.iter().all(Tick::is_free));
    let gains =
        falls.map(|ticks| (ticks[span].by.y - ticks[0].by.y) / span as f32).filter(|&gain| gain > 0.0);
    guess.gravity =
        median(gains).map_or(guess.gravity, |gain| play.speed(play.speed(gain))).clamp(5.0, 2000.0);
    guess.max_fall_speed = fastest_fall(play).clamp(5.0, 199.0);
    guess.jump_height = rise(play).iter().sum::<f32>().clamp(0.1, 30.0);
    if events.has_wall_jump() {
        let kicks = play.launches(Launch::WallJump).map(|index| play.ticks[index].by.x.abs());
        (guess.wall_jump_height, guess.wall_jump_speed) =
            (guess.jump_height, speed(median(kicks)).unwrap_or(0.0));
    }
    guess
}

pub(super) fn fastest_fall(play: &Play) -> f32 {
    let falls = play.ticks.iter().filter(|tick| tick.is_free() && tick.by.y > 0.0);
    quantile(falls.map(|tick| play.speed(tick.by.y)), 0.997).unwrap_or(0.0)
}

/// The speed at which falls were seen to stop speeding up, if they were.
pub(super) fn terminal_speed(play: &Play, gravity: f32) -> Option<f32> {
    // Long enough for gravity to add more than rounding to pixels could hide.
    let span = play.ticks_in(2.5 / gravity).max(2);
    let fastest = fastest_fall(play);
    let is_level = |ticks: &&[Tick]| {
        let is_alike = |tick: &Tick| play.speed((tick.by.y - ticks[0].by.y).abs()) < 0.3 && tick.is_free();
        play.speed(ticks[0].by.y) > 0.9 * fastest && ticks.iter().all(is_alike)
    };
    median(
        play.ticks
            .windows(span + 1)
            .filter(is_level)
            .map(|ticks| play.speed(ticks[0].by.y).clamp(1.0, 200.0)),
    )
}

/// A body that only flies past a ladder does not keep one speed, but for a held jump, a wall slide and its fastest fall.
pub(super) fn climb_speed(play: &Play, fastest_fall: f32) -> Option<f32> {
    let is_climb = |ticks: &&[Tick]| {
        let by = ticks[0].by.y;
        let is_steady = |tick: &Tick| {
            let is_held =
                tick.after.footing == Footing::Ladder && tick.intent.y.abs() >= 0.9 && !tick.intent.jump;
            is_held && (tick.by.y - by).abs() < 0.03 * by.abs()
        };
        let may_be_falling = play.speed(by) >= 0.6 * fastest_fall || by > 0.0 && ticks[0].before.grips;
        !may_be_falling && ticks.iter().all(is_steady)
    };
    let climbs = play.ticks.windows(play.ticks_in(0.1).max(4)).filter(is_climb);
    median(climbs.map(|ticks| play.speed(ticks[0].by.y.abs()).min(200.0)))
}

pub(super) fn slide_speed(play: &Play) -> Option<f32> {
    let slides = play.ticks.iter().filter(|tick| tick.leans_on_wall() && tick.by.y >= 0.0);
    quantile(slides.map(|tick| play.speed(tick.by.y).min(199.0)), 0.6)
}

/// How far a jump whose button is held rises on each tick.
pub(super) fn rise(play: &Play) -> Vec<f32> {
    let mut by_tick: Vec<Vec<f32>> = Vec::new();
    for start in play.launches(Launch::Jump) {
        let is_held = |&(age, tick): &(usize, &Tick)| {
            let is_clear = tick.after.footing == Footing::Air && !tick.after.ceiling && !tick.leans_on_wall();
            tick.is_known && tick.intent.jump && is_clear && (age == 0 || tick.launch.is_none())
        };
        for (age, tick) in play.ticks[start..].iter().enumerate().take_while(is_held) {
            by_tick.resize_with(by_tick.len().max(age + 1), Vec::new);
            by_tick[age].push(-tick.by.y);
        }
    }
    by_tick.into_iter().map_while(|rises| median(rises).filter(|&rise| rise > 0.0)).collect()
}

/// Ways that a jump may be powered while it is held: not at all, steadily, or by a table of its whole rise.
pub(super) fn jump_shapes(play: &Play, body: &Body) -> Vec<Body> {
    let rise = rise(play);
    let mut shapes = vec![body.clone()];
    let Some(&first) = rise.first() else { return shapes };
    let hold = rise.len().min(play.rate as usize);
    let steady = rise.iter().take(hold).take_while(|&&speed| speed >= 0.95 * first).count();
    if steady > 1 {
        shapes.push(Body { jump_hold: play.seconds(steady), ..body.clone() });
    }
    let points = (hold - 1).min(LONGEST_CURVE);
    let point = |index: usize| {
        let age = (index * (hold - 1)) as f32 / points as f32;
        let [before, after] = [age.floor(), age.ceil()].map(|age| rise[age as usize]);
        ((before + (after - before) * age.fract()) / first).min(2.0)
    };
    if points > 0 {
        let jump_curve = (1..=points).map(point).collect();
        shapes.push(Body { jump_hold: play.seconds(hold), jump_curve, ..body.clone() });
    }
    shapes
}
