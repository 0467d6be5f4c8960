//! Body files, and the same keys in a scene.

use std::path::Path;

use baddie::platformer::Body;

use crate::error::{FileError, Result};
use crate::source::Source;
use crate::toml_file::{self, Table, Value};

pub(crate) const KEYS: &[&str] = &[
    "width",
    "height",
    "run_speed",
    "air_speed",
    "acceleration",
    "air_acceleration",
    "keep_momentum",
    "jump_height",
    "variable_jump",
    "air_jumps",
    "gravity",
    "max_fall_speed",
    "max_slope",
    "climb_speed",
    "drop_through",
    "format",
];

/// The greatest acceleration. It reverses any speed in one tick at any tick rate.
const AS_GOOD_AS_INSTANT: f32 = 100_000.0;

/// Reads a platformer body from a TOML file. Keys that are left out keep their defaults.
///
/// # Errors
/// If the file is missing or broken, a key is unknown, or a number is out of range.
pub fn read_body(path: impl AsRef<Path>) -> Result<Body, FileError> {
    toml_file::parse(&Source::read(path.as_ref())?, |table| from_table(table.allow(KEYS)?))
}

pub(crate) fn from_table(table: Table) -> Result<Body> {
    let mut body = Body::default();
    for (key, number) in [
        ("width", &mut body.width),
        ("height", &mut body.height),
        ("run_speed", &mut body.run_speed),
        ("jump_height", &mut body.jump_height),
        ("gravity", &mut body.gravity),
        ("max_fall_speed", &mut body.max_fall_speed),
        ("max_slope", &mut body.max_slope),
        ("climb_speed", &mut body.climb_speed),
    ] {
        *number = table.optional(key, Value::number)?.unwrap_or(*number);
    }
    for (key, switch) in [
        ("keep_momentum", &mut body.keep_momentum),
        ("variable_jump", &mut body.variable_jump),
        ("drop_through", &mut body.drop_through),
    ] {
        *switch = table.optional(key, Value::boolean)?.unwrap_or(*switch);
    }
    body.air_speed = table.optional("air_speed", Value::number)?;
    body.air_jumps = table.optional("air_jumps", |value| value.integer(0..=8))?.unwrap_or(body.air_jumps);
    body.acceleration = table.optional("acceleration", rate)?.flatten();
    // `None` in the air means "as on the ground", which may not be instant.
    let instant_in_air = body.acceleration.map(|_| AS_GOOD_AS_INSTANT);
    body.air_acceleration =
        table.optional("air_acceleration", rate)?.and_then(|rate| rate.or(instant_in_air));

    body.validate().map_err(|error| table.error_at(error.key().unwrap_or_default(), &error))?;
    Ok(body)
}

/// An acceleration, or `None` for an instant one.
fn rate(value: Value) -> Result<Option<f32>> {
    match value.as_text() {
        Some("instant") => Ok(None),
        _ => value.number().map(Some).map_err(|_| value.expected("a number or \"instant\"")),
    }
}
