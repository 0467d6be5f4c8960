use baddie::platformer::{Body, Motor};
use baddie_files::{FileError, read_body};

use crate::support::*;

fn body(text: &str) -> Result<Body, FileError> {
    read_body(Folder::new().write("body.toml", text))
}

#[test]
fn the_frozen_sample_sets_every_key() {
    let body = read_body(sample("frozen/body-1.toml")).unwrap();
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
        ("gravity: 3", "not valid TOML"),
        ("gravity =\u{a0}3", "no-break spaces"),
        ("format = 2", "newer"),
    ] {
        let error = body(&format!("width = 1\n{line}")).unwrap_err();
        assert_eq!(error.line(), Some(2), "{error}");
        assert_says(error, message);
    }
}
