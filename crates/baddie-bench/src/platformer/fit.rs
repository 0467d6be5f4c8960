//! How long a fit takes, for the test game that it is slowest on.

use baddie_testkit::games::arcade::{Game, Kind};

use super::stage::{first_course, step_time};
use crate::table::{Levels, Row};
use crate::{Failure, timing};

/// Two seconds, where a motor step takes 67 ns.
const MOST_STEPS: f64 = 30_000_000.0;

/// `fit` and `fit_growth`.
///
/// # Errors
/// If a log is refused.
pub fn measure(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let mut times = Vec::new();
    for game in Kind::ALL.map(|kind| Game::new(kind, 1)) {
        let logs = [600.0, 60.0].map(|seconds| game.practise(seconds, 1));
        game.fit(&logs[1])?;
        times.push(timing::least_in_turn(2, |side| game.fit(&logs[side])));
    }
    let minute = times.iter().map(|times| times[1]).fold(0.0, f64::max);
    let steepest =
        times.into_iter().max_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1]))).unwrap_or_default();
    let step = step_time(&first_course(&levels.platformers).0)?;
    Ok(vec![
        Row::ratio("fit", "Fitting a minute's play over a motor step, at worst", [minute, step])
            .at_most(MOST_STEPS),
        Row::ratio("fit_growth", "Ten minutes' over one, at worst", steepest).at_most(12.0),
    ])
}
