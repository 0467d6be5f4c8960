//! The changes to a body that are tried, each in steps from the smallest.

use super::Fix;
use crate::platformer::Body;
use crate::{AnyBody, ParamValue, Params};

/// A new ability is as large a change as this many times a number.
const ABILITY: f32 = 1.6;
const AIR_JUMP: f32 = 2.0;
const WALL_JUMP: f32 = 2.2;
const DASH: f32 = 2.4;

pub(super) struct Rung {
    /// The larger of the old and new values over the smaller.
    pub size: f32,
    pub body: AnyBody,
    pub settings: Vec<(&'static str, ParamValue)>,
}

impl Rung {
    pub fn fix(&self) -> Fix {
        Fix::Body { settings: self.settings.clone(), body: self.body.clone() }
    }
}

/// The likeliest and cheapest come first.
pub(super) fn ladders(body: &AnyBody) -> Vec<Vec<Rung>> {
    match body {
        AnyBody::Platformer(body) => {
            [from_the_side(body), further_moves(body)].into_iter().flatten().collect()
        }
        AnyBody::Topdown(body) => {
            let rung = |[width, height]: [f32; 2]| {
                let changes = [("width", width, body.width), ("height", height, body.height)];
                let settings = changes.into_iter().filter(|(_, new, old)| new != old);
                Rung {
                    size: body.width * body.height / (width * height),
                    body: crate::topdown::Body { width, height, ..body.clone() }.into(),
                    settings: settings.map(|(key, new, _)| (key, ParamValue::Number(new))).collect(),
                }
            };
            let below = |side: f32| steps(side, 1.0, 1.0).filter(move |&less| less < side);
            let both = below(body.width.min(body.height)).map(|side| rung([side; 2]));
            vec![
                below(body.width).map(|width| rung([width, body.height])).collect(),
                below(body.height).map(|height| rung([body.width, height])).collect(),
                both.collect(),
            ]
        }
        AnyBody::Flight(_) => Vec::new(),
    }
}

fn from_the_side(body: &Body) -> Vec<Vec<Rung>> {
    let rung = |key, value, size, change: &dyn Fn(&mut Body)| {
        let mut changed = body.clone();
        change(&mut changed);
        changed.validate().is_ok().then(|| Rung { size, body: changed.into(), settings: vec![(key, value)] })
    };
    let number = |key, old: f32, [last, step]: [f32; 2], set: fn(&mut Body, f32)| -> Vec<Rung> {
        // From nothing, any number is a new ability, and a larger one is still a larger change.
        let size = |new: f32| if old == 0.0 { ABILITY + new / 100.0 } else { new.max(old) / new.min(old) };
        let values = steps(old, last, step);
        values
            .filter_map(|new| rung(key, ParamValue::Number(new), size(new), &|body| set(body, new)))
            .collect()
    };
    let optional = |key, old: Option<f32>, step: f32, set: fn(&mut Body, f32)| {
        old.map_or(Vec::new(), |old| {
            number(key, old, [(3.0 * old).max(4.0), step.max((old / 8.0).floor())], set)
        })
    };
    let ability = |key, value, is_lacking: bool, size, change: &dyn Fn(&mut Body)| {
        Vec::from_iter(is_lacking.then(|| rung(key, value, size, change)).flatten())
    };
    let jump = body.jump_height;
    let speed = body.run_speed;
    let on = || ParamValue::Switch(true);
    let climb = Body::default().climb_speed;
    let jumps = body.air_jumps + 1;
    vec![
        number("jump_height", jump, [(3.0 * jump).max(jump + 4.0), 0.25], |body, new| body.jump_height = new),
        number("run_speed", speed, [2.5 * speed, 0.25], |body, new| body.run_speed = new),
        optional("air_speed", body.air_speed, 0.25, |body, new| body.air_speed = Some(new)),
        optional("acceleration", body.acceleration, 0.5, |body, new| body.acceleration = Some(new)),
        optional("air_acceleration", body.air_acceleration, 0.5, |body, new| {
            body.air_acceleration = Some(new)
        }),
        number("width", body.width, [body.width.min(0.75), 0.25], |body, new| body.width = new),
        number("height", body.height, [body.height.min(0.5), 0.25], |body, new| body.height = new),
        number("max_slope", body.max_slope, [90.0, 10.0], |body, new| body.max_slope = new),
        number("jump_height", jump, [jump.min(0.5), 0.25], |body, new| body.jump_height = new),
        ability("drop_through", on(), !body.drop_through, ABILITY, &|body| body.drop_through = true),
        ability("climb_speed", ParamValue::Number(climb), body.climb_speed == 0.0, ABILITY, &|body| {
            body.climb_speed = climb
        }),
        ability("variable_jump", on(), !body.variable_jump, ABILITY, &|body| body.variable_jump = true),
        ability("air_jumps", ParamValue::Number(jumps as f32), true, AIR_JUMP, &|body| {
            body.air_jumps = jumps
        }),
    ]
}

/// More of each further move that a body has, and then the moves that it lacks.
fn further_moves(body: &Body) -> Vec<Vec<Rung>> {
    let rung = |size, numbers: &[(&'static str, f32)]| {
        let settings = Vec::from_iter(numbers.iter().map(|&(key, new)| (key, ParamValue::Number(new))));
        let mut changed = body.clone();
        settings.iter().try_for_each(|(key, value)| changed.set(key, value.clone())).ok()?;
        Some(Rung { size, body: changed.into(), settings })
    };
    let number = |key, old: Option<f32>, times: f32, step: f32| -> Vec<Rung> {
        let Some(old) = old.filter(|&old| old > 0.0) else { return Vec::new() };
        // Rounded, since a multiple of a twentieth is not the number that a person would type.
        let values =
            steps(old, times * old, step.max((old / 8.0).floor())).map(|new| (new * 100.0).round() / 100.0);
        let values = values.filter(|&new| new != old && new > 0.0);
        values.filter_map(|new| rung(new.max(old) / new.min(old), &[(key, new)])).collect()
    };
    let ability = |is_lacking: bool, size, numbers: &[_]| {
        Vec::from_iter(is_lacking.then(|| rung(size, numbers)).flatten())
    };
    let has_wall_jump = body.wall_jump_height > 0.0;
    let has_dash = body.dash_speed > 0.0;
    let more = 3.0;
    let less = 1.0 / 3.0;
    let wall_jump = [
        ("wall_jump_height", body.jump_height.max(2.0)),
        ("wall_jump_speed", body.run_speed),
        ("wall_jump_lock", 0.15),
    ];
    let dash = [("dash_speed", (3.0 * body.run_speed).ceil().min(200.0)), ("dash_time", 0.2)];
    vec![
        number("air_jump_height", body.air_jump_height.filter(|_| body.air_jumps > 0), more, 0.25),
        number("wall_jump_height", Some(body.wall_jump_height), more, 0.25),
        number("wall_jump_speed", has_wall_jump.then_some(body.wall_jump_speed), more, 0.5),
        number("wall_jump_lock", has_wall_jump.then_some(body.wall_jump_lock), less, 0.05),
        number("dash_speed", Some(body.dash_speed), more, 0.5),
        number("dash_time", has_dash.then_some(body.dash_time), more, 0.05),
        number("coyote_time", Some(body.coyote_time), more, 0.05),
        number("fall_gravity", body.fall_gravity, less, 1.0),
        number("drag", Some(body.drag), less, 0.25),
        number("air_drag", Some(body.air_drag), less, 0.25),
        ability(has_dash, AIR_JUMP, &[("air_dashes", (body.air_dashes + 1) as f32)]),
        ability(!has_wall_jump, WALL_JUMP, &wall_jump),
        ability(!has_dash, DASH, &dash),
    ]
}

/// The multiples of `step` past `old`, as far as `last`, nearest first.
fn steps(old: f32, last: f32, step: f32) -> impl Iterator<Item = f32> {
    let way = if last < old { -1.0 } else { 1.0 };
    let first = (way * old / step).floor() as i32 + 1;
    (first..=(way * last / step).floor() as i32).map(move |count| way * count as f32 * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first fix of each ladder, from the smallest change.
    fn first_rungs(body: Body) -> Vec<String> {
        let mut rungs =
            Vec::from_iter(ladders(&body.into()).into_iter().filter_map(|ladder| ladder.into_iter().next()));
        rungs.sort_by(|a, b| a.size.total_cmp(&b.size));
        rungs.iter().map(|rung| rung.fix().to_string()).collect()
    }

    #[test]
    fn a_wall_jump_and_a_dash_are_offered_after_an_air_jump() {
        let last = [
            "set air_jumps = 1",
            "set wall_jump_height = 3.25, wall_jump_speed = 6 and wall_jump_lock = 0.15",
            "set dash_speed = 18 and dash_time = 0.2",
        ];
        let fixes = first_rungs(Body::default());
        assert_eq!(fixes[fixes.len() - 3..], last);
    }

    #[test]
    fn a_body_that_has_them_is_offered_more_of_them() {
        let fixes = first_rungs(Body { wall_jump_height: 2.0, dash_speed: 12.0, ..Body::default() });
        for wanted in ["wall_jump_height = 2.25", "dash_speed = 13", "dash_time = 0.2", "air_dashes = 2"] {
            assert!(fixes.contains(&format!("set {wanted}")), "{wanted} is not in {fixes:?}");
        }
        assert!(fixes.iter().all(|fix| !fix.contains(" and ")), "{fixes:?}");
    }
}
