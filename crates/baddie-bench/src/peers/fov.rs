//! What can be seen within 12 tiles, against `bracket-pathfinding`'s field of view.

use baddie::senses::{FieldOfView, line_of_sight};
use baddie::{Cell, Flag, Level, Rng};
use baddie_testkit::{levels, rooms};
use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view_set};

use super::scenarios;
use crate::table::{Levels, Row};
use crate::{Failure, timing};

const RADIUS: i32 = 12;
const VIEWERS: usize = 500;
/// The peer rounds its slopes and we are exact, so the two differ at the edges of shadows.
const LEAST_SHARED: f64 = 0.9;

struct Walls {
    opaque: Vec<bool>,
    size: Point,
}

impl BaseMap for Walls {
    fn is_opaque(&self, index: usize) -> bool {
        self.opaque[index]
    }
}

impl Algorithm2D for Walls {
    fn dimensions(&self) -> Point {
        self.size
    }
}

pub(crate) fn measure(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let scenarios = scenarios::of(levels)?;
    let times =
        scenarios.iter().map(|map| compare(&map.level, LEAST_SHARED)).collect::<Result<Vec<_>, _>>()?;
    // The peer takes a slope for a wall, so it sees less.
    let slopes = compare(&levels::random(1, 200, 40), LEAST_SHARED - 0.1)?;
    Ok(vec![
        Row::mean("fov", "`bracket-pathfinding`'s field of view over ours, mean of the maps", &times)
            .at_least(20.0),
        Row::ratio("fov.slopes", "The same among slopes, which it takes for walls", slopes),
    ])
}

/// Both sides find the view, and then visit every cell of it.
fn compare(level: &Level, least_shared: f64) -> Result<[f64; 2], Failure> {
    let opaque = level.tiles().map(|(cell, _)| level.has(cell, Flag::BlocksSight)).collect();
    let walls = Walls { opaque, size: Point::new(level.width(), level.height()) };
    let open = rooms::open_cells(level, [1, 1]);
    let mut rng = Rng::new(1);
    let viewers: Vec<Cell> = (0..VIEWERS).map(|_| rooms::pick(&mut rng, &open)).collect();
    let theirs = |from: Cell| field_of_view_set(Point::new(from.column, from.row), RADIUS, &walls);
    let mut view = FieldOfView::default();
    let mut shared = 0;
    let mut seen = 0;
    for &from in &viewers {
        view.compute(level, from, RADIUS as f32);
        check(level, from, &view)?;
        shared += theirs(from).iter().filter(|point| view.contains([point.x, point.y])).count();
        seen += view.cells().count();
    }
    if (shared as f64) < least_shared * seen as f64 {
        return Err(format!("the peer sees only {shared} of our {seen} cells").into());
    }
    Ok([
        timing::each(&viewers, |&from| theirs(from).iter().map(|point| point.x ^ point.y).sum::<i32>()),
        timing::each(&viewers, |&from| {
            view.compute(level, from, RADIUS as f32);
            view.cells().map(|cell| cell.column ^ cell.row).sum::<i32>()
        }),
    ])
}

/// Tests a line to each open cell.
fn check(level: &Level, from: Cell, view: &FieldOfView) -> Result<(), Failure> {
    let around = || -RADIUS - 1..=RADIUS + 1;
    for (across, down) in around().flat_map(|across| around().map(move |down| (across, down))) {
        let cell = Cell::new(from.column + across, from.row + down);
        if level.contains(cell) && !level.has(cell, Flag::BlocksSight) {
            let is_seen = across.pow(2) + down.pow(2) <= RADIUS.pow(2)
                && line_of_sight(level, from.centre(), cell.centre());
            if view.contains(cell) != is_seen {
                return Err(format!("from {from}, the view and a line differ about {cell}").into());
            }
        }
    }
    Ok(())
}
