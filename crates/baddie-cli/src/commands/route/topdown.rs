//! A trip seen from above.

use baddie::draw::Shape;
use baddie::topdown::paths::{Grid, Mover};
use baddie::topdown::{Body, Hunter, HunterParams, Motor, Navigator};
use baddie::{Cell, Level, Observation, Situation};

use crate::failure::{Failure, Result};
use crate::flags::Route;
use crate::journey::{Journey, Step, legs};
use crate::setup::misplaced;

/// The trip, and the layers of `--show` as a hunter sees them when it sets out.
pub fn travel(flags: &Route, level: &Level, body: &Body, tick_rate: u32) -> Result<(Journey, Vec<Shape>)> {
    if let Some(flag) = super::directions_flag(flags).filter(|_| body.step.is_some_and(|step| step > 0.0)) {
        let message =
            "a body with a `step` moves along one axis at a time; set `step = 0`, or leave the flag out";
        return Err(Failure::new(flag, message));
    }
    let in_level = |error| Failure::in_file(&flags.file, error);
    let motor = Motor::new(body, tick_rate).map_err(in_level)?;
    let place = |flag, at| motor.place(level, at).map_err(|error| misplaced(&flags.file, flag, at, &error));
    let start = motor.observe(&place("from", flags.from)?);
    place("to", flags.to)?;

    let mut navigator = Navigator::new();
    let mut params = HunterParams::default();
    (params.diagonal, params.any_angle, params.search_budget) =
        (flags.diagonal, flags.any_angle, 100_000_000);
    let trip = navigator.trip_with(level, &motor, flags.from, flags.to, &params).map_err(in_level)?;
    let steps = trip.steps.iter().map(|step| Step {
        body: step.body,
        state: step.state,
        motion: None,
        holds_jump: false,
    });
    let steps: Vec<_> = steps.collect();

    let mut shapes = Vec::new();
    if !flags.report.show.is_empty() {
        let mut hunter = Hunter::new(params).map_err(in_level)?;
        hunter.pursue(Situation::new(level, start), &motor, &mut navigator, flags.to);
        for &layer in &flags.report.show {
            hunter.draw(Situation::new(level, start), &motor, &mut navigator, layer, &mut shapes);
        }
    }
    let name = |before: &Step, after: &Step| {
        if after.is_through_link(before, level) { "link" } else { name_direction(before, after) }
    };
    let journey = Journey {
        reachable: trip.reachable,
        arrived: trip.arrived,
        length: trip.length,
        reason: (!trip.reachable).then(|| reason(level, body, flags)),
        refusal: None,
        legs: legs(&steps, name, corner_cell),
        steps,
    };
    Ok((journey, shapes))
}

fn reason(level: &Level, body: &Body, &Route { from, to, .. }: &Route) -> String {
    if Grid::new(level, Mover::default().with_flight(body.flies)).is_connected(from, to) {
        format!("too narrow for a {}×{} body on the way from {from} to {to}", body.width, body.height)
    } else {
        format!("the terrain cuts {to} off from {from}")
    }
}

fn name_direction(before: &Step, after: &Step) -> &'static str {
    const NAMES: [[&str; 3]; 3] =
        [["up left", "up", "up right"], ["left", "wait", "right"], ["down left", "down", "down right"]];
    let from = before.body.position();
    let to = after.body.position();
    let side = |from: f32, to: f32| usize::from(to >= from) + usize::from(to > from);
    NAMES[side(from.y, to.y)][side(from.x, to.x)]
}

/// The top left cell of the block that a body is most nearly in.
fn corner_cell(body: Observation) -> Cell {
    let corner = |centre: f32, size: f32| (centre - size.ceil() / 2.0).round() as i32;
    Cell::new(corner(body.position().x, body.size().x), corner(body.position().y, body.size().y))
}
