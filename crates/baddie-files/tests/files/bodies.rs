use baddie::platformer::{Body, Motor};
use baddie::{AnyBody, World};
use baddie_files::{FileError, read_body};

use crate::support::*;

fn body(text: &str) -> Result<Body, FileError> {
    read_body(Folder::new().write("body.toml", text), World::Platformer).map(from_the_side)
}

pub fn from_the_side(body: AnyBody) -> Body {
    let AnyBody::Platformer(body) = body else { panic!("{body:?} is not a platformer body") };
    body
}

pub fn from_above(body: AnyBody) -> baddie::topdown::Body {
    let AnyBody::Topdown(body) = body else { panic!("{body:?} is not a top-down body") };
    body
}

#[test]
fn the_frozen_top_down_sample_sets_every_key() {
    let body = from_above(read_body(sample("frozen/body-topdown-1.toml"), World::Topdown).unwrap());
    assert_eq!([body.width, body.height, body.speed], [2.0, 1.5, 5.0]);
    assert_eq!([body.dash_speed, body.step], [Some(9.0), Some(0.25)]);
}

#[test]
fn top_down_mistakes_name_the_key_and_the_nearest_valid_one() {
    for (line, message) in [
        ("sped = 2", "unknown key `sped`; did you mean `speed`?"),
        ("run_speed = 2", "`run_speed` is a key of a platformer body, not a topdown one; did you mean"),
        (
            "speed = 900",
            "`speed` is 900; use a number from 0.1 to 200 (tiles a second), the nearest being 200",
        ),
        ("speed = '2'", "`speed` cannot be `'2'`; use a number"),
        ("step = 0.3", "the nearest being 0.3333"),
    ] {
        let file = Folder::new();
        let error =
            read_body(file.write("b.toml", format!("width = 1\n{line}")), World::Topdown).unwrap_err();
        assert_eq!(error.line(), Some(2), "{error}");
        assert_says(error, message);
    }
}

#[test]
fn the_frozen_sample_sets_every_key() {
    let body = from_the_side(read_body(sample("frozen/body-1.toml"), World::Platformer).unwrap());
    assert_eq!([body.width, body.height, body.run_speed, body.jump_height], [0.5, 1.5, 7.0, 2.25]);
    assert_eq!(
        [body.gravity, body.max_fall_speed, body.max_slope, body.climb_speed],
        [60.0, 25.0, 30.0, 3.0]
    );
    assert_eq!([body.air_speed, body.acceleration, body.air_acceleration], [5.5, 40.0, 20.0].map(Some));
    assert_eq!(
        (body.keep_momentum, body.variable_jump, body.drop_through, body.air_jumps),
        (true, true, false, 1)
    );
}

#[test]
fn the_keys_of_further_moves_are_read_and_the_samples_are_valid() {
    let text = "steering = 'digital'\njump_hold = 0.2\njump_curve = [0.5, 0.25]\nwall_slide_speed = 0\nair_dashes = 2";
    let read = body(text).unwrap();
    assert_eq!(read.steering, baddie::platformer::Steering::Digital);
    assert_eq!((read.jump_curve, read.wall_slide_speed, read.air_dashes), (vec![0.5, 0.25], Some(0.0), 2));
    assert_says(body(&format!("jump_curve = {:?}", [1; 17])).unwrap_err(), "has 17 numbers");
    let sample = |name| format!("{}/../../scenes/bodies/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let read = |name| from_the_side(read_body(sample(name), World::Platformer).unwrap());
    assert_eq!((read("acrobat").dash_speed, read("modern").air_acceleration), (18.0, Some(40.0)));
}

#[test]
fn every_key_is_optional() {
    assert_eq!(body("").unwrap(), Body::default());
    assert_eq!(body("acceleration = 'instant'").unwrap(), Body::default());
}

#[test]
fn instant_in_the_air_does_not_follow_the_ground() {
    let body = body("acceleration = 10\nair_acceleration = 'instant'").unwrap();
    assert_eq!(body.air_acceleration, Some(100_000.0));
    assert!(Motor::new(&body, 10).is_ok());
}

#[test]
fn mistakes_point_at_their_line() {
    for (line, message) in [
        ("gravity = 0", "`gravity` is 0; use a number from 1 to 2000"),
        ("run_speed = nan", "`run_speed` is NaN"),
        ("jump_height = -1", "`jump_height` is -1"),
        ("height = 1e30", "`height` is 1e30"),
        ("air_jumps = 1.5", "a whole number from 0 to 8"),
        ("acceleration = 'fast'", "a number or \"instant\""),
        ("variable_jump = 1", "true or false"),
        ("jump_hieght = 3", "did you mean `jump_height`?"),
        ("speed = 3", "`speed` is a key of a topdown body, not a platformer one; did you mean `run_speed`?"),
        ("gravity: 3", "not valid TOML"),
        ("gravity =\u{a0}3", "no-break spaces"),
        ("```toml", "remove the lines of backticks"),
        ("format = 2", "newer"),
    ] {
        let error = body(&format!("width = 1\n{line}")).unwrap_err();
        assert_eq!(error.line(), Some(2), "{error}");
        assert_says(error, message);
    }
}
