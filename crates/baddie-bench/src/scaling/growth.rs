//! How time grows with ten times the level, and with ten times the enemies.
//!
//! Each brain plays five scenes. The base has 40 enemies, in 64×64 rooms, a 200×14 course or a 128×48 field.
//! Two have those 40 in ten times the width, and in ten times the height. Two have 400 in those same larger levels, which is
//! the density of the base. Platformer bodies do not block each other, so they play a sixth, with 400 in the base level.
//!
//! A figure is a scene's mean tick over that of the base. The first second is left out, as `worst_tick` covers it.

use baddie::World;

use super::scene::{Case, Scene, least_times};
use super::{Ratio, bakes_and_crowds, levels, worst_first};
use crate::Failure;
use crate::table::{Levels, Row};

const FEW: usize = 40;
const MANY: usize = 10 * FEW;
const WARM_UP: usize = 60;
const TICKS: usize = WARM_UP + 180;

/// `growth`, and the ratios that it is the worst of.
///
/// # Errors
/// If a level has no room for a body, or `BADDIE_CASE` names no brain.
pub fn measure(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let mut ratios = Vec::new();
    if Case::chosen().is_none() {
        ratios.extend(bakes_and_crowds::measure(levels)?);
    }
    for case in Case::all()? {
        ratios.push(worst_of(&case)?);
    }
    Ok(worst_first("growth", 12.0, ratios))
}

fn worst_of(case: &Case) -> Result<Ratio, Failure> {
    let [width, height] = match case.world {
        World::Platformer => [200, 14],
        World::Flight => [128, 48],
        _ => [64, 64],
    };
    let base = levels::of(case.world, [width, height])?;
    let wide = levels::of(case.world, [10 * width, height])?;
    let tall = levels::of(case.world, [width, 10 * height])?;
    let mut sides = vec![
        ("", &base, FEW),
        ("width", &wide, FEW),
        ("height", &tall, FEW),
        ("enemies and width", &wide, MANY),
        ("enemies and height", &tall, MANY),
    ];
    sides.extend((case.world == World::Platformer).then_some(("enemies", &base, MANY)));
    let scenes = Vec::from_iter(sides.iter().map(|&(_, level, count)| Scene::new(case, level, count)));
    let means = Vec::from_iter(least_times(&scenes, TICKS)?.iter().map(|times| times.mean_from(WARM_UP)));
    let parts = sides.iter().zip(&means).skip(1);
    let parts = Vec::from_iter(parts.map(|(side, mean)| format!("{} {:.1}", side.0, mean / means[0])));
    let slowest = means[1..].iter().copied().fold(0.0, f64::max);
    let what = format!("Ten times the {}", parts.join(", "));
    Ok(Ratio::new(format!("growth.{}", case.name), what, [slowest, means[0]]))
}
