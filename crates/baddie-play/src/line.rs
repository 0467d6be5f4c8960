//! Debug shapes with their pens, and a way to find those on screen.

use std::borrow::Cow;
use std::collections::BTreeMap;

use baddie::draw::{Layer, Shape};
use baddie::{Cell, Vec2};
use baddie_art::drawing::{Colour, Pen};
use baddie_art::theme::shape_style;
use serde::{Deserialize, Serialize};

/// The side of a bucket, in tiles.
const BUCKET: f32 = 16.0;
/// More lines than this in the buckets on screen would be a blur, and slow to draw.
const MOST_LINES: usize = 24_000;
/// A point that is within this many tiles of the line between its neighbours is left out.
const TOLERANCE: f32 = 0.015;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Colour")]
struct StoredColour(u32);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pen")]
struct StoredPen {
    #[serde(with = "StoredColour")]
    colour: Colour,
    width: f32,
    dash: Option<[f32; 2]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub layer: Layer,
    pub label: Cow<'static, str>,
    #[serde(with = "StoredPen")]
    pub pen: Pen,
    pub points: Vec<Vec2>,
}

impl From<Shape> for Line {
    fn from(shape: Shape) -> Self {
        let mut points = Vec::from_iter(shape.points.first().copied());
        simplify(&shape.points, &mut points);
        Self { pen: shape_style(&shape).0, layer: shape.layer, label: shape.label.into(), points }
    }
}

impl Line {
    pub fn distance(&self, place: Vec2) -> f32 {
        self.points.windows(2).map(|pair| distance(place, [pair[0], pair[1]])).fold(f32::INFINITY, f32::min)
    }
}

/// A jump has a point for every tick. This adds those that matter, but for the first.
fn simplify(points: &[Vec2], kept: &mut Vec<Vec2>) {
    let [first, between @ .., last] = points else { return };
    let gaps = between.iter().map(|&point| distance(point, [*first, *last])).zip(1..);
    match gaps.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gap, _)| gap > TOLERANCE) {
        Some((_, corner)) => {
            [&points[..=corner], &points[corner..]].into_iter().for_each(|part| simplify(part, kept))
        }
        None => kept.push(*last),
    }
}

fn distance(place: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let [[x, y], [across, down]] = [place, to].map(|point| [point.x - from.x, point.y - from.y]);
    let share = ((x * across + y * down) / (across * across + down * down).max(f32::EPSILON)).clamp(0.0, 1.0);
    ((x - share * across).powi(2) + (y - share * down).powi(2)).sqrt()
}

/// The lines of a whole level, by place.
#[derive(Default, Serialize, Deserialize)]
pub struct Atlas {
    /// Each with the corners of its bounds.
    lines: Vec<(Line, [Vec2; 2])>,
    buckets: BTreeMap<[i32; 2], Vec<usize>>,
}

impl Atlas {
    pub fn new(shapes: Vec<Shape>) -> Self {
        let mut atlas = Self::default();
        shapes.into_iter().for_each(|shape| atlas.add(shape));
        atlas
    }

    pub fn add(&mut self, shape: Shape) {
        let index = self.lines.len();
        for bucket in shape.segments().flat_map(buckets_between) {
            let list = self.buckets.entry(bucket).or_default();
            list.extend((list.last() != Some(&index)).then_some(index));
        }
        let line = Line::from(shape);
        let corner = |pick: fn(f32, f32) -> f32| {
            let points = line.points.iter().copied();
            points.reduce(|a, b| Vec2::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
        };
        let bounds = [corner(f32::min), corner(f32::max)];
        self.lines.push((line, bounds));
    }

    /// Every line that comes into a block of cells and some near it, unless it is crowded.
    pub fn near(&self, corners @ [first, last]: [Cell; 2]) -> impl Iterator<Item = &Line> {
        let is_crowded = self.is_crowded(corners);
        let mut indices: Vec<usize> =
            self.lists(corners).filter(|_| !is_crowded).flatten().copied().collect();
        indices.sort_unstable();
        indices.dedup();
        let [from, to] = [first, last].map(Cell::centre);
        indices.into_iter().filter_map(move |index| {
            let (line, [low, high]) = &self.lines[index];
            let gap = (from.x - high.x).max(low.x - to.x).max(from.y - high.y).max(low.y - to.y);
            (gap < 1.0).then_some(line)
        })
    }

    pub fn is_crowded(&self, corners: [Cell; 2]) -> bool {
        self.lists(corners).map(Vec::len).sum::<usize>() > MOST_LINES
    }

    fn lists(&self, corners: [Cell; 2]) -> impl Iterator<Item = &Vec<usize>> {
        buckets_between(corners.map(Cell::centre)).filter_map(|bucket| self.buckets.get(&bucket))
    }
}

fn buckets_between([a, b]: [Vec2; 2]) -> impl Iterator<Item = [i32; 2]> {
    let span = |a: f32, b: f32| (a.min(b) / BUCKET).floor() as i32..=(a.max(b) / BUCKET).floor() as i32;
    span(a.y, b.y).flat_map(move |row| span(a.x, b.x).map(move |column| [column, row]))
}

#[test]
fn an_atlas_finds_what_a_loop_does_and_little_more() {
    use baddie::platformer::{Body, Graph, Motor};

    let level = format!("\n.\n.\n{}\n.\n{}", "..==.".repeat(80), "###.".repeat(100)).parse().unwrap();
    let mut shapes = Vec::new();
    Graph::bake(&level, &Motor::new(&Body::default(), 60).unwrap()).draw(Layer::Links, &mut shapes);
    let atlas = Atlas::new(shapes.clone());
    for left in (-20..420).step_by(13) {
        let found: Vec<_> = atlas.near([Cell::new(left, -9), Cell::new(left + 9, 9)]).collect();
        let is_inside = |point: &Vec2| (left..left + 10).contains(&(point.x.floor() as i32));
        let mut wanted = shapes.iter().filter(|shape| shape.points.iter().any(is_inside));
        let traces =
            |line: &Line, shape: &Shape| shape.points.iter().all(|&point| line.distance(point) <= TOLERANCE);
        assert!(wanted.all(|shape| found.iter().any(|line| traces(line, shape))));
        assert!(found.len() < shapes.len() / 4);
    }
    let crowded = Atlas::new(shapes.iter().cycle().take(MOST_LINES + 1).cloned().collect());
    let all = [Cell::new(0, -9), Cell::new(400, 9)];
    assert_eq!([atlas.near(all).count(), crowded.near(all).count()], [shapes.len(), 0]);
}
