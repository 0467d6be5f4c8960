//! The `params` of an enemy's brain.

use crate::error::Result;
use crate::toml_file::Value;

/// The hunter's parameters. `None` leaves one at its default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HunterParams {
    /// Seconds between plans, from 0 to 10.
    pub plan_interval: Option<f32>,
    /// Steps of search allowed on one tick, from 1 to 100,000,000.
    pub search_budget: Option<u32>,
}

pub(super) fn read(value: Value) -> Result<HunterParams> {
    let table = value.table(&["plan_interval", "search_budget"])?;
    let seconds = |value: Value| {
        let seconds = value.number().ok().filter(|seconds| (0.0..=10.0).contains(seconds));
        seconds.ok_or_else(|| value.expected("a number from 0 to 10 (seconds)"))
    };
    Ok(HunterParams {
        plan_interval: table.optional("plan_interval", seconds)?,
        search_budget: table.optional("search_budget", |value| value.integer(1..=100_000_000))?,
    })
}
