//! How time grows with ten times the level, and with ten times the enemies.

use baddie::platformer::Baker;
use baddie_testkit::bodies;

use super::crowd::{RUNS, SEEDS, TICKS, Ticks};
use super::stage::{Chase, body, courses, repeated, shaft};
use crate::table::{Levels, Row};
use crate::{Failure, timing};

/// `growth`, and the four ratios that it is the worst of.
///
/// # Errors
/// If a level has no room for a body.
pub fn measure(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let base = courses(&levels.platformers).swap_remove(0);
    let motor = bodies::motor(&body());
    let long = repeated(&base, 10 * base.width())?;
    let bakes = timing::least_in_turn(7, |side| Baker::new([&long, &base][side], &motor).finish());
    let shafts = [shaft(400)?, shaft(40)?];
    let climbs = timing::least_in_turn(7, |side| Baker::new(&shafts[side], &motor).finish());
    let compare = |&seed| {
        let chase = |level, hunters| Chase::new(level, hunters, 1, TICKS, seed);
        let chases = [chase(&base, 1000)?, chase(&long, 1000)?, chase(&base, 10_000)?];
        let mut ticks: [Ticks; 3] = Default::default();
        for _ in 0..RUNS {
            ticks.iter_mut().zip(&chases).try_for_each(|(ticks, chase)| ticks.run_sim(chase).map(drop))?;
        }
        Ok(ticks)
    };
    let chases = SEEDS.iter().map(compare).collect::<Result<Vec<_>, Failure>>()?;
    let [few, far, many] = Ticks::pool(&chases).map(|ticks| ticks.mean());
    let parts = [
        ("growth_bake", "A bake of ten times the level over the base", bakes),
        ("growth_height", "A bake of a 20×400 shaft over one of 20×40", climbs),
        ("growth_level", "A tick of 1,000 hunters on ten times the level over the base", [far, few]),
        ("growth_enemies", "A tick of 10,000 hunters over 1,000", [many, few]),
    ];
    let worst = parts.iter().map(|part| part.2).max_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    let growth = worst.map(|times| Row::ratio("growth", "The worst of the next four", times).at_most(12.0));
    Ok(growth.into_iter().chain(parts.map(|(key, what, times)| Row::ratio(key, what, times))).collect())
}
