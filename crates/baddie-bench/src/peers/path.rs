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
    let mut rows = vec![
        Row::mean("path", "`pathfinding`'s A* over ours, mean of the maps", &times).at_least(120.0),
        Row::ratio("path_worst", "The same on the worst map", worst(&times)?).at_least(15.0),
    ];
    for (scenario, &times) in scenarios.iter().zip(&times) {
        rows.push(Row::ratio(format!("path.{}", scenario.name), "The same on one map", times));
    }
    let against_peer = |ours: fn(&Scenario) -> f64| {
        Vec::from_iter(scenarios.iter().zip(&times).map(|(scenario, &[peer, _])| [peer, ours(scenario)]))
    };
    let first = against_peer(first_search);
    let edited = against_peer(edit_and_search);
    let upkeep = Vec::from_iter(scenarios.iter().map(upkeep));
    let bytes = Vec::from_iter(scenarios.iter().map(finder_bytes));
    rows.extend([
        Row::mean("path.first", "That A* over a new `PathFinder`'s first search", &first),
        Row::ratio("path.first_worst", "The same on the worst map", worst(&first)?),
        Row::mean("path.edit", "That A* over an edit on the route, an update and a search", &edited),
        Row::ratio("path.edit_worst", "The same on the worst map", worst(&edited)?),
        Row::mean("path.grid", "Making a `Grid`, over updating it after an edit", &upkeep),
        Row::figure(
            "path.bytes",
            "A `PathFinder`'s bytes a cell after every problem, on the median map",
            median(&bytes),
        ),
        Row::figure("path.bytes_worst", "The same on the worst map", bytes.into_iter().fold(0.0, f64::max)),
    ]);
    Ok(rows)
}

fn worst(times: &[[f64; 2]]) -> Result<[f64; 2], Failure> {
    Ok(*times.iter().min_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1]))).ok_or("no maps")?)
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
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

/// A search with nothing remembered, and with all of its allocation.
fn first_search(scenario: &Scenario) -> f64 {
    let grid = scenario.grid(true);
    timing::mean_of_least(&scenario.sample(TIMED_PROBLEMS), |problem| {
        PathFinder::new().find(&grid, problem.from, problem.to)
    })
}

/// Blocks the middle of each route and searches, then clears it and searches again. It is the mean of the two.
fn edit_and_search(scenario: &Scenario) -> f64 {
    let mut level = scenario.level.clone();
    let mut grid = scenario.grid(true);
    let mut finder = PathFinder::new();
    let cases = Vec::from_iter(scenario.sample(TIMED_PROBLEMS).into_iter().filter_map(|problem| {
        let path = finder.find(&grid, problem.from, problem.to)?;
        Some((problem, path.cells()[path.cells().len() / 2]))
    }));
    let both = timing::mean_of_least(&cases, |&(problem, middle)| {
        [Tile::Block, Tile::Empty].map(|tile| {
            level.set(middle, tile).ok()?;
            grid.update(&level);
            finder.find(&grid, problem.from, problem.to)
        })
    });
    both / 2.0
}

fn finder_bytes(scenario: &Scenario) -> f64 {
    let grid = scenario.grid(true);
    let mut finder = PathFinder::new();
    let held = allocation_counter::measure(|| {
        scenario.problems.iter().for_each(|problem| drop(finder.find(&grid, problem.from, problem.to)));
    });
    held.bytes_current as f64 / f64::from(scenario.level.width() * scenario.level.height())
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
