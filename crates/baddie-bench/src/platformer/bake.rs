//! The time of baking: against a search of every input, after an edit, and on two threads.

use baddie::platformer::{Baker, Graph};
use baddie::{Cell, Tile};
use baddie_testkit::{bodies, levels, reference};

use super::stage::{self, body, courses, first_course, repeated, step_time};
use crate::table::{Levels, Row};
use crate::{Failure, timing};

/// The motor steps that it takes to bake every flight of the modern body on Mario 1-1.
const EVERY_FLIGHT: f64 = 70_000_000.0;

/// `bake`. The search starts from the leftmost ground.
///
/// # Errors
/// If the graph lacks more than one in a hundred of the cells that the search reaches.
pub fn against_search(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let body = body();
    let mut times = Vec::new();
    let motor = bodies::motor(&body);
    for level in courses(&levels.platformers) {
        let starts = levels::starts(&level, &motor).into_iter();
        let start = starts.min_by_key(|cell| (cell.column, -cell.row)).ok_or("a level has no ground")?;
        let searched = reference::search(&level, &body, start).ticks;
        let reached = Graph::bake(&level, &motor).reachable_cells(start)?;
        let missed = searched.keys().filter(|cell| reached.binary_search(cell).is_err()).count();
        if 100 * missed > searched.len() {
            return Err(format!("the graph lacks {missed} of {} cells", searched.len()).into());
        }
        let search = timing::least(|| reference::search(&level, &body, start));
        times.push([search, timing::least(|| Baker::new(&level, &motor).finish())]);
    }
    Ok(vec![Row::mean("bake", "A search of every input over a whole bake", &times).at_least(40.0)])
}

/// `bake_modern`. It has a target only on the real Mario 1-1.
///
/// # Errors
/// If the graph does not lead from end to end.
pub fn modern(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let (level, is_real) = first_course(&levels.platformers);
    let motor = bodies::motor(&stage::modern(4.25));
    let [start, goal] = stage::ends(&level)?;
    let bake = || Baker::new(&level, &motor).with_threads(1).finish();
    if !bake().reachable_cells(start)?.contains(&goal) {
        return Err("the graph does not cross the level".into());
    }
    let times = [timing::least(bake), step_time(&level)?];
    let row = Row::ratio("bake_modern", "A whole bake for the modern body over a motor step", times);
    Ok(vec![if is_real { row.at_most(EVERY_FLIGHT / 10.0) } else { row }])
}

/// `edit`: the mean of twenty tiles spread along the level, each changed and changed back.
///
/// # Errors
/// If a rebake differs from a full bake.
pub fn edit(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let mut level = repeated(&courses(&levels.platformers)[0], 2000)?;
    let motor = bodies::motor(&body());
    let full = timing::least(|| Baker::new(&level, &motor).finish());
    let mut graph = Graph::bake(&level, &motor);
    let cells = Vec::from_iter((0..20).map(|index| Cell::new(50 + 97 * index, 13 - index % 8)));
    let mut toggle = |cell: &Cell| {
        let tile = if level.tile(*cell) == Tile::Solid { Tile::Empty } else { Tile::Solid };
        level.set(*cell, tile).map(|()| graph.update(&level))
    };
    let both_ways = timing::mean_of_least(&cells, |cell| [toggle(cell), toggle(cell)]);
    cells.iter().try_for_each(|cell| toggle(cell).map(drop))?;
    if graph != Graph::bake(&level, &motor) {
        return Err("the rebaked graph differs from a full bake".into());
    }
    Ok(vec![
        Row::ratio("edit", "A full bake of 2000×14 over a one-tile rebake", [full, both_ways / 2.0])
            .at_least(50.0),
    ])
}

/// `bake_threads`.
///
/// # Errors
/// If the two graphs differ.
pub fn threads(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let level = repeated(&courses(&levels.platformers)[0], 4000)?;
    let motor = bodies::motor(&body());
    let bake = |threads: usize| Baker::new(&level, &motor).with_threads(threads).finish();
    if bake(1) != bake(2) {
        return Err("two threads baked another graph than one".into());
    }
    let times = timing::least_in_turn(5, |side| bake(side + 1));
    Ok(vec![Row::ratio("bake_threads", "A bake of 4000×14 on one thread over two", times).at_least(1.6)])
}
