//! How the platformer's bakes and its crowds of hunters grow.

use baddie::platformer::Baker;
use baddie_testkit::bodies;

use super::Ratio;
use crate::platformer::crowd::{RUNS, SEEDS, TICKS, Ticks};
use crate::platformer::stage::{Chase, body, courses, repeated, shaft};
use crate::table::Levels;
use crate::{Failure, timing};

pub(super) fn measure(levels: &Levels) -> Result<[Ratio; 4], Failure> {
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
    Ok([
        Ratio::new("growth_bake", "A bake of ten times the level over the base", bakes),
        Ratio::new("growth_height", "A bake of a 20×400 shaft over one of 20×40", climbs),
        Ratio::new(
            "growth_level",
            "A tick of 1,000 hunters on ten times the level over the base",
            [far, few],
        ),
        Ratio::new("growth_enemies", "A tick of 10,000 hunters over 1,000", [many, few]),
    ])
}
