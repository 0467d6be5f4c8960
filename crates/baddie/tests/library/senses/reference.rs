//! Slow and plain answers to compare with.

use std::collections::{BTreeMap, VecDeque};

use baddie::{Cell, Flag, Level, Tile};

/// In quarters of a tile.
pub type Point = [i64; 2];

/// The way from one point to the nearest copy of another.
pub fn offset(level: &Level, from: Point, to: Point) -> Point {
    let joins = [[-1, 0], [0, -1]].map(|outside| level.wrapped(outside).is_some());
    [0, 1].map(|axis| {
        let side = 4 * i64::from([level.width(), level.height()][axis]);
        if !joins[axis] {
            return to[axis] - from[axis];
        }
        let direct = to[axis].rem_euclid(side) - from[axis].rem_euclid(side);
        [direct, direct - side, direct + side].into_iter().min_by_key(|way| way.abs()).unwrap()
    })
}

/// The share of the way at which a line first has matter on both sides. It tries every place where
/// the line crosses the edge of a tile, and one between each two of those.
pub fn first_stop(level: &Level, flag: Flag, from: Point, way: Point) -> Option<f64> {
    let cross = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
    let edges = |shape: [Point; 4]| {
        let ends = [0, 1, 2, 3].map(|corner| (shape[corner], shape[(corner + 1) % 4]));
        ends.map(|(a, b)| (a, [b[0] - a[0], b[1] - a[1]]))
    };
    let shapes = shapes_near(level, flag, from, way);
    let crossings = shapes.iter().flat_map(|&shape| edges(shape)).filter_map(|(start, edge)| {
        let above = cross(start, edge);
        let below = cross(way, edge);
        Some((above * below.signum(), below.abs())).filter(|&(above, below)| 0 < above && above < below)
    });
    let mut places = Vec::from_iter(crossings.chain([(0, 1), (1, 1)]));
    places.sort_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
    places.dedup_by(|a, b| a.0 * b.1 == b.0 * a.1);
    let is_stopped = |(above, below): (i64, i64)| {
        let touches = |shape: &&[Point; 4]| {
            let between_sides = (shape[0][0] * below..=shape[1][0] * below).contains(&(way[0] * above));
            let is_inside = |(start, edge)| cross(edge, way) * above >= cross(edge, start) * below;
            between_sides && edges(**shape).into_iter().all(is_inside)
        };
        let sides = || shapes.iter().filter(touches).flatten().map(|&corner| cross(way, corner));
        sides().any(|side| side < 0) && sides().any(|side| side > 0)
    };
    let stopped = |pair: &&[(i64, i64)]| {
        pair[0].0 > 0 && is_stopped(pair[0]) || is_stopped((pair[0].0 + pair[1].0, pair[0].1 + pair[1].1))
    };
    places.windows(2).find(stopped).map(|pair| pair[0].0 as f64 / pair[0].1 as f64)
}

/// The outlines of tiles, clockwise from the top left, and measured from the line's start.
fn shapes_near(level: &Level, flag: Flag, from: Point, way: Point) -> Vec<[Point; 4]> {
    let span = |axis: usize| (from[axis] + way[axis].min(0)) / 4 - 2..(from[axis] + way[axis].max(0)) / 4 + 2;
    let cells = span(0).flat_map(|column| span(1).map(move |row| (column, row)));
    Vec::from_iter(cells.filter_map(|(column, row)| {
        let cell = level.wrapped([column as i32, row as i32]).filter(|&cell| level.has(cell, flag))?;
        let heights = match level.tile(cell) {
            Tile::Floor(floor) => [floor.left(), floor.right()].map(|height| (4.0 * height) as i64),
            _ => [4, 4],
        };
        let x = 4 * column - from[0];
        let y = 4 * row + 4 - from[1];
        Some([[x, y - heights[0]], [x + 4, y - heights[1]], [x + 4, y], [x, y]])
    }))
}

/// The steps to every cell, by breadth-first search.
pub fn walks(level: &Level, from: Cell) -> BTreeMap<Cell, u32> {
    let mut steps = BTreeMap::from([(from, 0)]);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, so_far)) = queue.pop_front() {
        let around =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| level.wrapped([cell.column + x, cell.row + y]));
        for next in around.into_iter().flatten() {
            steps.entry(next).or_insert_with(|| {
                queue.extend((!level.has(next, Flag::BlocksPlayers)).then_some((next, so_far + 1)));
                so_far + 1
            });
        }
    }
    steps
}
