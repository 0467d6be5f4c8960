//! Body files, and the same keys in a scene.

use std::path::Path;

use baddie::platformer::{Body, Fit};
use baddie::{AnyBody, Params, World};

use crate::Files;
use crate::error::{FileError, Result};
use crate::message::quote;
use crate::params;
use crate::scene::write;
use crate::source::Source;
use crate::toml_file::{self, Table, Value};

/// The keys that also take the word `instant`.
pub(crate) const RATES: [&str; 2] = ["acceleration", "air_acceleration"];

/// The greatest acceleration. It reverses any speed in one tick at any tick rate.
const AS_GOOD_AS_INSTANT: f32 = 100_000.0;

/// Reads a body of this world from a TOML file. Keys that are left out keep their defaults.
///
/// # Errors
/// If the file is missing or broken, a key is unknown or for another world, or a number is out of range.
pub fn read_body(path: impl AsRef<Path>, world: World) -> Result<AnyBody, FileError> {
    Files::default().read_body(path, world)
}

impl Files {
    /// As [`read_body`], from these files.
    ///
    /// # Errors
    /// As that.
    pub fn read_body(&self, path: impl AsRef<Path>, world: World) -> Result<AnyBody, FileError> {
        toml_file::parse(&Source::read_unicode(self, path.as_ref())?, |table| read(table, world))
    }
}

/// The text of a body file that [reads back](read_body) as a fit's body.
pub fn fitted_body_file(fit: &Fit) -> String {
    let seconds = fit.seconds;
    let rate = fit.tick_rate;
    let error = fit.error;
    let mut lines = vec![
        format!("# Fitted to {seconds:.0} seconds of play, for {rate} ticks a second."),
        format!("# Three in four jumps stay within {error:.3} tiles of the logged ones."),
        "format = 1".to_owned(),
    ];
    for (own, usual) in fit.body.list().into_iter().zip(Body::default().list()) {
        if own.value != usual.value || ["width", "height", "steering", "margin"].contains(&own.key) {
            lines.extend(write::value(own.value).map(|value| format!("{} = {value}", own.key)));
        }
    }
    lines.join("\n") + "\n"
}

/// The width and height of its box.
pub fn size_of_body(body: &AnyBody) -> [f32; 2] {
    match body {
        AnyBody::Platformer(body) => [body.width, body.height],
        AnyBody::Topdown(body) => [body.width, body.height],
        AnyBody::Flight(body) => [body.width, body.height],
        _ => [1.0; 2],
    }
}

pub(crate) fn keys(world: World) -> Vec<&'static str> {
    params::keys(&AnyBody::of(world))
}

/// A table that holds a body and nothing else.
pub(crate) fn read(table: Table, world: World) -> Result<AnyBody> {
    let keys = [keys(world), vec!["format"]].concat();
    from_table(table.allow_with(&keys, |key| proper_home(world, key))?, world)
}

/// Which world's body has a key that this one's lacks.
pub(crate) fn proper_home(world: World, key: &str) -> Option<String> {
    let home = World::ALL.iter().find(|&&other| keys(other).contains(&key))?;
    Some(format!("{} is a key of a {home} body, not a {world} one", quote(key)))
}

/// The table's other keys are ignored.
pub(crate) fn from_table(table: Table, world: World) -> Result<AnyBody> {
    let mut body = AnyBody::of(world);
    let AnyBody::Platformer(platformer) = &mut body else {
        return params::fill(&mut body, table).map(|()| body);
    };
    let [on_ground, in_air] = RATES.map(|key| table.optional(key, rate));
    platformer.acceleration = on_ground?.flatten();
    // `None` in the air means "as on the ground", which may not be instant.
    let instant_in_air = platformer.acceleration.map(|_| AS_GOOD_AS_INSTANT);
    platformer.air_acceleration = in_air?.and_then(|rate| rate.or(instant_in_air));
    platformer.validate().map_err(|error| table.error_at(error.key().unwrap_or_default(), &error))?;
    params::fill_except(platformer, table, &RATES)?;
    Ok(body)
}

/// An acceleration, or `None` for an instant one.
fn rate(value: Value) -> Result<Option<f32>> {
    match value.as_text() {
        Some("instant") => Ok(None),
        _ => value.number().map(Some).map_err(|_| value.expected("a number or \"instant\"")),
    }
}
