//! How a tick's time grows with the cast and the level, and how even it is, for every brain.

mod bakes_and_crowds;
pub mod growth;
mod levels;
mod scene;
pub mod worst_tick;

use crate::table::Row;

/// A row that may turn out to be the worst.
struct Ratio {
    key: String,
    what: String,
    times: [f64; 2],
}

impl Ratio {
    fn new(key: impl Into<String>, what: impl Into<String>, times: [f64; 2]) -> Self {
        Self { key: key.into(), what: what.into(), times }
    }

    fn value(&self) -> f64 {
        self.times[0] / self.times[1]
    }
}

/// A row with a target for the greatest of some ratios, and then a row for each.
fn worst_first(key: &str, target: f64, ratios: Vec<Ratio>) -> Vec<Row> {
    let worst = ratios.iter().max_by(|one, other| one.value().total_cmp(&other.value()));
    let worst = worst.map(|it| Row::ratio(key, format!("The worst, which is `{}`", it.key), it.times));
    let each = ratios.into_iter().map(|it| Row::ratio(it.key, it.what, it.times));
    worst.map(|row| row.at_most(target)).into_iter().chain(each).collect()
}
