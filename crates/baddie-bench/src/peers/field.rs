//! Distances from every cell to a goal, against `bracket-pathfinding`'s Dijkstra map.

use baddie::Cell;
use baddie::topdown::paths::DistanceField;

use super::map::Map;
use super::scenarios::{self, Problem, Scenario};
use crate::table::{Levels, Row};
use crate::{Failure, timing};

const TIMED_GOALS: usize = 4;

pub(crate) fn measure(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let scenarios = scenarios::of(levels)?;
    let each = |diagonal| scenarios.iter().map(|map| compare(map, diagonal)).collect::<Result<Vec<_>, _>>();
    let four = each(false)?;
    let eight = each(true)?;
    let mut rows = vec![
        Row::mean("field", "`bracket-pathfinding`'s Dijkstra map over ours, 4 directions", &four)
            .at_least(15.0),
        Row::mean("field_diagonal", "The same in 8 directions", &eight).at_least(10.0),
    ];
    for (key, times) in [("field", four), ("field_diagonal", eight)] {
        for (scenario, times) in scenarios.iter().zip(times) {
            rows.push(Row::ratio(format!("{key}.{}", scenario.name), "The same on one map", times));
        }
    }
    Ok(rows)
}

fn compare(scenario: &Scenario, diagonal: bool) -> Result<[f64; 2], Failure> {
    let grid = scenario.grid(diagonal);
    let map = Map::new(&scenario.level, diagonal);
    let mut field = DistanceField::default();
    let mut peer = map.dijkstra_map();
    let fill = |field: &mut DistanceField, goal: Cell| {
        field.restart(&grid, [goal]);
        field.fill(&grid);
    };
    let problems = scenario.sample(TIMED_GOALS);
    for &Problem { to, .. } in &problems {
        fill(&mut field, to);
        map.fill(&mut peer, to);
        // The peer gives the goal itself the length of a walk out and back.
        for (cell, _) in scenario.level.tiles().filter(|&(cell, _)| cell != to) {
            let ours = field.distance(cell).unwrap_or(f32::MAX);
            let theirs = peer.map[map.index(cell)];
            if (ours - theirs).abs() > 1e-4 * ours.min(theirs) {
                return Err(format!("{}: {cell} to {to} is {ours} or {theirs}", scenario.name).into());
            }
        }
    }
    Ok([
        timing::mean_of_least(&problems, |problem| map.fill(&mut peer, problem.to)),
        timing::mean_of_least(&problems, |problem| fill(&mut field, problem.to)),
    ])
}
