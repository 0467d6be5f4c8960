//! The slowest tick of a crowd, over its mean tick.
//!
//! Each brain plays two scenes of ten seconds, with 100 enemies and with 400, in 256×256 rooms, a 1000×14
//! course or a 512×128 field. The first tick counts, and so does each call that adds an enemy, as if it were a tick.

use baddie::World;

use super::scene::{Case, Scene, least_times};
use super::{Ratio, levels, worst_first};
use crate::Failure;
use crate::table::{Levels, Row};

const COUNTS: [usize; 2] = [100, 400];
const TICKS: usize = 600;

/// `worst_tick`, and the ratios that it is the worst of.
///
/// # Errors
/// If a level has no room for a body, or `BADDIE_CASE` names no brain.
pub fn measure(_: &Levels) -> Result<Vec<Row>, Failure> {
    let mut ratios = Vec::new();
    for case in Case::all()? {
        let size = match case.world {
            World::Platformer => [1000, 14],
            World::Flight => [512, 128],
            _ => [256, 256],
        };
        let level = levels::of(case.world, size)?;
        let scenes = COUNTS.map(|count| Scene::new(&case, &level, count));
        for (count, times) in COUNTS.into_iter().zip(least_times(&scenes, TICKS)?) {
            let (call, slowest) = times.slowest();
            let key = format!("worst_tick.{}.{count}", case.name);
            ratios.push(Ratio::new(key, format!("{call} over the mean tick"), [slowest, times.mean_from(0)]));
        }
    }
    Ok(worst_first("worst_tick", 30.0, ratios))
}
