//! The places that a mover goes through, and where among them it starts.

use super::pieces::centre;
use crate::map::{Object, Point, Shape};
use crate::recognise::routes::drawn_path;

/// A line that comes this near to a mover's box, in cells, passes through it.
pub(super) const TOUCHING: f64 = 0.5;
/// Places nearer than this, in cells, are one.
pub(super) const SAME: f64 = 1.0 / 128.0;

/// The places of a mover, counted from where it is drawn.
pub(super) struct Path {
    pub places: Vec<Point>,
    pub is_closed: bool,
    pub start: Start,
    pub reason: String,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Start {
    #[default]
    First,
    /// At this point, on its way from the place with this index to the next.
    After(usize, Point),
}

impl Path {
    pub(super) fn open(places: Vec<Point>, reason: String) -> Self {
        Self { places, is_closed: false, start: Start::First, reason }
    }
}

/// A mover that the line passes through stays where it is drawn. Any other is put with its middle on the line's start.
pub(super) fn along(line: &Object, corners: [Point; 2], reason: String) -> Path {
    let mut points = line.shape.points().to_vec();
    let is_closed = matches!(line.shape, Shape::Polygon(_)) || points.first() == points.last();
    if points.first() == points.last() {
        points.pop();
    }
    let (distance, index, nearest) = gap(line, corners);
    let corner = points.iter().position(|point| outside(*point, corners) <= TOUCHING);
    let (from, start) = match corner {
        Some(index) => (points[index], Start::After(index, [0.0; 2])),
        None if distance <= TOUCHING => (nearest, Start::After(index.min(points.len() - 1), [0.0; 2])),
        None => (centre(corners), Start::First),
    };
    Path { places: points.into_iter().map(|point| minus(point, from)).collect(), is_closed, start, reason }
}

/// How far from a box an outline comes, on which of its sides, and where.
pub(super) fn gap(line: &Object, corners: [Point; 2]) -> (f64, usize, Point) {
    let middle = [centre(line.bounds())];
    let points = drawn_path(line).unwrap_or(&middle);
    let last = if matches!(line.shape, Shape::Polygon(_)) { points.first() } else { points.last() };
    let nearest = |(index, (&from, &to)): (usize, (&Point, &Point))| {
        let [run, rise] = minus(to, from);
        let [x, y] = minus(centre(corners), from);
        let share = ((x * run + y * rise) / (run * run + rise * rise).max(1e-9)).clamp(0.0, 1.0);
        let point = [from[0] + share * run, from[1] + share * rise];
        (outside(point, corners), index, point)
    };
    let sides = points.iter().zip(points.iter().skip(1).chain(last)).enumerate();
    sides.map(nearest).min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or((f64::INFINITY, 0, middle[0]))
}

fn outside(point: Point, [low, high]: [Point; 2]) -> f64 {
    (0..2).map(|axis| (low[axis] - point[axis]).max(point[axis] - high[axis])).fold(0.0, f64::max)
}

fn is_same(one: Point, other: Point) -> bool {
    minus(one, other).iter().all(|gap| gap.abs() < SAME)
}

/// Without a first place that is given twice, or a last one that is the first.
pub(super) fn tidy(mut path: Path) -> Path {
    if matches!(path.start, Start::First) {
        path.places.dedup_by(|one, other| is_same(*one, *other));
        if path.places.len() > 2 && is_same(path.places[0], path.places[path.places.len() - 1]) {
            path.places.pop();
            path.is_closed = true;
        }
    }
    path
}

/// The places from where it starts, and whether they are a loop. To start between two ends is to go round a loop that
/// doubles back, but a loop rests only at its start.
pub(super) fn lap(path: Path, rests: bool, notes: &mut Vec<String>) -> (Vec<Point>, bool) {
    let Path { mut places, is_closed, start, .. } = path;
    let Start::After(index, at) = start else { return (places, is_closed) };
    let is_at_end = is_same(at, places[places.len() - 1]);
    if !is_closed && (is_at_end || is_same(at, places[0])) {
        if is_at_end {
            places.reverse();
        }
        return (places, false);
    } else if !is_closed && rests {
        notes.push("it rests at its ends, so it starts at one".into());
        return (places, false);
    } else if !is_closed {
        places.extend(Vec::from_iter(places[1..places.len() - 1].iter().rev().copied()));
    }
    let length = places.len();
    places.rotate_left((index + 1) % length);
    places.insert(0, at);
    places.dedup_by(|one, other| is_same(*one, *other));
    places.pop_if(|last| is_same(*last, at));
    (places, true)
}

/// The point that the editor gives as an object's x and y.
pub(super) fn position(object: &Object) -> Point {
    let [low, high] = object.bounds();
    [0, 1].map(|axis| low[axis] + object.pivot[axis] * (high[axis] - low[axis]))
}

pub(super) fn minus(one: Point, other: Point) -> Point {
    [one[0] - other[0], one[1] - other[1]]
}
