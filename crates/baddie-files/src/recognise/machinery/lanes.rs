//! A straight path that is shown and not drawn: by the mover's own long box, or by markers that it turns at.

use super::path::{Path, Start, minus};
use super::pieces::{Piece, centre};
use crate::map::{Map, Object, Point};
use crate::recognise::words::has_word;

/// No platform is this many times as long as it is thick.
const SLENDER: f64 = 16.0;
const SHORTEST: f64 = 3.0;
const TURNS: [&str; 8] = ["boundary", "boundarie", "bound", "limit", "stop", "stopper", "turn", "reverse"];

/// The ends of a box that is too slender to be the mover itself.
pub(super) fn of_box(piece: &Piece) -> Option<[Point; 2]> {
    let object = piece.object().filter(|object| object.tile.is_none() && !object.is_drawn)?;
    let [low, high] = object.bounds();
    let [x, y] = centre(object.bounds());
    let [width, height] = minus(high, low);
    let is_slender = width.max(height) >= SHORTEST.max(SLENDER * width.min(height));
    is_slender.then_some(if width > height {
        [[low[0], y], [high[0], y]]
    } else {
        [[x, low[1]], [x, high[1]]]
    })
}

/// The objects that are named for turning platforms back.
pub(super) fn markers(map: &Map) -> Vec<&Object> {
    let is_turn = |name: &str| {
        has_word(name, &TURNS) && has_word(name, &["platform", "lift", "elevator", "saw", "mover"])
    };
    let marked = map
        .objects()
        .filter(|(layer, object)| layer.labels.names().chain(object.labels.names()).any(is_turn));
    marked.map(|(_, object)| object).collect()
}

/// From the nearest marker behind it to the nearest ahead.
pub(super) fn between(markers: &[&Object], [low, high]: [Point; 2], velocity: Point) -> Option<Path> {
    let axis = (0..2).find(|&axis| velocity[axis] != 0.0 && velocity[1 - axis] == 0.0)?;
    let across = 1 - axis;
    let boxes = markers.iter().map(|marker| marker.bounds());
    let in_lane = boxes.filter(|[first, last]| first[across] <= high[across] && last[across] >= low[across]);
    let middle = centre([low, high])[axis];
    let (before, after): (Vec<_>, Vec<_>) = in_lane.partition(|corners| centre(*corners)[axis] < middle);
    let back = before.iter().map(|[_, last]| last[axis] - low[axis]).max_by(f64::total_cmp)?.min(0.0);
    let on = after.iter().map(|[first, _]| first[axis] - high[axis]).min_by(f64::total_cmp)?.max(0.0);
    let ends = if velocity[axis] < 0.0 { [on, back] } else { [back, on] };
    let places = ends.map(|end| if axis == 0 { [end, 0.0] } else { [0.0, end] });
    let path = Path::open(places.into(), "the markers on each side of it".into());
    (back < on).then_some(Path { start: Start::After(0, [0.0; 2]), ..path })
}
