//! What a fit found, for people and as JSON.

use std::path::Path;

use baddie::platformer::{Body, Fit};
use serde::Serialize;

use crate::console::count;

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    level: &'a str,
    seconds: f32,
    jumps: usize,
    tick_rate: u32,
    steady: bool,
    steering: &'static str,
    lag: u32,
    error: f32,
    margin: f32,
    moves: Vec<&'static str>,
    unseen: Vec<String>,
}

impl<'a> Summary<'a> {
    pub fn new(level: &'a str, fit: &Fit) -> Self {
        Self {
            level,
            seconds: fit.seconds,
            jumps: fit.jumps.len(),
            tick_rate: fit.tick_rate,
            steady: fit.is_steady,
            steering: fit.body.steering.name(),
            lag: fit.lag,
            error: fit.error,
            margin: fit.body.margin,
            moves: moves(&fit.body),
            unseen: fit.unseen.iter().map(ToString::to_string).collect(),
        }
    }
}

pub(super) fn lines(level: &str, saved: &Path, fit: &Fit) -> Vec<String> {
    let Summary { seconds, jumps, tick_rate, steady, steering, lag, error, margin, moves, unseen, .. } =
        Summary::new(level, fit);
    let jumps = count(jumps, "jump");
    let uneven = if steady { "" } else { ", as the game's steps are uneven" };
    let mut lines = vec![
        format!("{level}: saved {}, from {seconds:.0} s of movement and {jumps}", saved.display()),
        format!("  tick rate  {tick_rate} a second{uneven}"),
        format!("  steering   {steering}"),
        format!("  lag        {}", count(lag as usize, "tick")),
        format!("  error      {error:.3} tiles or less, in three jumps out of four"),
        format!("  margin     {margin}"),
        format!("  moves      {}", moves.join(", ")),
    ];
    lines.extend((!unseen.is_empty()).then(|| "never seen:".to_owned()));
    lines.extend(unseen.iter().map(|advice| format!("  {advice}")));
    lines
}

fn moves(body: &Body) -> Vec<&'static str> {
    let all = [
        ("run", true),
        ("jump", body.jump_height > 0.0),
        ("short hop", body.variable_jump || body.jump_hold > 0.0),
        ("air jump", body.air_jumps > 0),
        ("wall slide", body.wall_slide_speed.is_some()),
        ("wall jump", body.wall_jump_height > 0.0),
        ("dash", body.dash_speed > 0.0),
        ("air dash", body.dash_speed > 0.0 && body.air_dashes > 0),
        ("drop", body.drop_through),
        ("climb", body.climb_speed > 0.0),
    ];
    all.into_iter().filter_map(|(name, is_found)| is_found.then_some(name)).collect()
}
