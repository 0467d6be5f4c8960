//! Shortest paths in eight directions, against `pathfinding`'s A*.

use baddie::Tile;
use baddie::topdown::paths::PathFinder;

use super::map::Map;
use super::scenarios::{self, Scenario};
use crate::table::{Levels, Row};
use crate::{Failure, timing};

/// How many of a map's problems are timed. The peer is too slow for them all.
const TIMED_PROBLEMS: usize = 50;

pub(crate) fn measure(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let scenarios = scenarios::of(levels)?;
    let times = scenarios.iter().map(compare).collect::<Result<Vec<_>, _>>()?;
    let worst = times.iter().min_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1]))).ok_or("no maps")?;
    let mut rows = vec![
        Row::mean("path", "`pathfinding`'s A* over ours, mean of the maps", &times).at_least(30.0),
        Row::ratio("path_worst", "The same on the worst map", *worst).at_least(2.0),
    ];
    for (scenario, times) in scenarios.iter().zip(times) {
        rows.push(Row::ratio(format!("path.{}", scenario.name), "The same on one map", times));
    }
    let upkeep = scenarios.iter().map(upkeep).collect::<Vec<_>>();
    rows.push(Row::mean("path.grid", "Making a `Grid`, over updating it after an edit", &upkeep));
    Ok(rows)
}

/// Finds every `stride`th route.
///
/// # Errors
/// If one is not of the published length.
pub fn check(scenario: &Scenario, stride: usize) -> Result<(), Failure> {
    let grid = scenario.grid(true);
    let mut finder = PathFinder::new();
    scenario.problems.iter().step_by(stride).try_for_each(|problem| {
        problem.check(finder.find(&grid, problem.from, problem.to).map(|path| path.length()))
    })
}

fn compare(scenario: &Scenario) -> Result<[f64; 2], Failure> {
    check(scenario, 1)?;
    let grid = scenario.grid(true);
    let map = Map::new(&scenario.level, true);
    let mut finder = PathFinder::new();
    let problems = scenario.sample(TIMED_PROBLEMS);
    problems.iter().try_for_each(|problem| problem.check(map.astar(problem.from, problem.to)))?;
    Ok([
        timing::mean_of_least(&problems, |problem| map.astar(problem.from, problem.to)),
        timing::mean_of_least(&problems, |problem| finder.find(&grid, problem.from, problem.to)),
    ])
}

/// The preprocessing that the times of paths and fields leave out.
fn upkeep(scenario: &Scenario) -> [f64; 2] {
    let mut level = scenario.level.clone();
    let mut grid = scenario.grid(true);
    let there_and_back = timing::mean_of_least(&scenario.sample(TIMED_PROBLEMS), |problem| {
        [Tile::Block, Tile::Empty].map(|tile| level.set(problem.to, tile).is_ok() && grid.update(&level))
    });
    [timing::least(|| scenario.grid(true)), there_and_back / 2.0]
}
