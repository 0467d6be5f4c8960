//! Fits shapes to the grid.

use std::ops::Range;

use baddie::Tile;

use crate::limits::Budget;
use crate::map::{Point, Shape, bounds};

/// How many upright lines measure a shape in each column.
const SAMPLES: usize = 8;
/// Shapes are drawn by hand, so an edge this near to a cell's side is taken to be on it.
pub(super) const SLACK: f64 = 0.06;

/// Rounds to the nearest cell boundary. A cell is in a span if its centre is, start included.
fn boundary(at: f64) -> f64 {
    (at - 0.5).ceil()
}

fn clip(span: Range<f64>, cells: i32) -> Range<i32> {
    let clamp = |at: f64| (at as i32).clamp(0, cells);
    clamp(span.start)..clamp(span.end)
}

/// The cells whose centres are in a span, or the one at its middle if it is too thin to hold any.
pub(super) fn cells_in(start: f64, end: f64, cells: i32) -> Range<i32> {
    let first = boundary(start);
    let last = boundary(end);
    let middle = f64::midpoint(start, end).floor();
    clip(if first < last { first..last } else { middle..middle + 1.0 }, cells)
}

pub(super) fn is_on_grid(points: &[Point]) -> bool {
    points.as_flattened().iter().all(|at| (at - at.round()).abs() <= SLACK)
}

/// Gives shapes' cells to `put`, within a grid of `size`.
pub(super) struct Fitter<'a> {
    pub size: [i32; 2],
    pub steps: &'a mut Budget,
    pub put: &'a mut dyn FnMut([i32; 2], Tile),
}

impl Fitter<'_> {
    /// Draws an object. A solid one can give slopes, and a one-way one gives only its top.
    pub(super) fn object(&mut self, shape: &Shape, tile: Tile) -> Result<(), String> {
        match shape {
            Shape::Line(points) if points.len() < 4 || points.first() != points.last() => {
                let is_leftward = points[points.len() - 1][0] < points[0][0];
                let from_left =
                    |ends: &[Point]| if is_leftward { [ends[1], ends[0]] } else { [ends[0], ends[1]] };
                let is_surface = points.len() > 2;
                points.windows(2).for_each(|ends| self.segment(from_left(ends), is_surface, tile));
            }
            Shape::Point(point) => self.rectangle([*point; 2], tile),
            _ if is_box(shape.points()) => self.rectangle(bounds(shape.points().iter().copied()), tile),
            _ => self.polygons(std::slice::from_ref(shape), |cover, _, under_another| match tile {
                Tile::Solid if under_another => (cover.area() >= 0.5).then_some(tile),
                Tile::Solid => cover.slope().or((cover.area() >= 0.5).then_some(tile)),
                Tile::OneWay if under_another => None,
                _ => (cover.area() >= 0.5).then_some(tile),
            })?,
        }
        Ok(())
    }

    pub(super) fn rectangle(&mut self, [low, high]: [Point; 2], tile: Tile) {
        let columns = cells_in(low[0], high[0], self.size[0]);
        let rows = match tile {
            Tile::OneWay => clip(boundary(low[1])..boundary(low[1]) + 1.0, self.size[1]),
            _ => cells_in(low[1], high[1], self.size[1]),
        };
        rows.for_each(|row| columns.clone().for_each(|column| (self.put)([column, row], tile)));
    }

    /// Asks `choose` what each cell under the shapes is, saying whether the one above was filled.
    pub(super) fn polygons(
        &mut self,
        shapes: &[Shape],
        choose: impl Fn(&Cover, [i32; 2], bool) -> Option<Tile>,
    ) -> Result<(), String> {
        let points = || shapes.iter().flat_map(Shape::points).copied();
        let [low, high] = bounds(points());
        let [columns, rows] = [0, 1].map(|axis| clip(low[axis].floor()..high[axis].ceil(), self.size[axis]));
        let point_count = points().count();
        for column in columns {
            let spans: [_; SAMPLES] = std::array::from_fn(|sample| {
                spans_at(shapes, f64::from(column) + (sample as f64 + 0.5) / SAMPLES as f64)
            });
            // One span to a sample was paid for beforehand.
            let extra_spans: usize = spans.iter().map(|spans| spans.len().saturating_sub(1)).sum();
            self.steps.spend(SAMPLES * point_count + rows.len() * extra_spans)?;
            let mut under_another = false;
            for row in rows.clone() {
                let cover = Cover::new(&spans, row.into());
                let tile = choose(&cover, [column, row], under_another);
                tile.into_iter().for_each(|tile| (self.put)([column, row], tile));
                under_another = tile.is_some() || under_another && cover.area() >= 0.5;
            }
        }
        Ok(())
    }

    /// A flat line is the top of the cells under it. Where a surface drops, going right, its cells are to the left.
    fn segment(&mut self, ends: [Point; 2], is_surface: bool, tile: Tile) {
        let [low, high] = bounds(ends);
        let [[x, y], [other_x, other_y]] = ends;
        let run = other_x - x;
        let rise = other_y - y;
        if rise.abs() > run.abs() + SLACK {
            let rows = cells_in(low[1], high[1], self.size[1]);
            for row in rows.filter(|_| tile != Tile::OneWay) {
                let across = x + (f64::from(row) + 0.5 - y) * run / rise;
                // The level's sides are walls already.
                if across > SLACK && across < f64::from(self.size[0]) - SLACK {
                    let inward = if is_surface && rise > 0.0 { -SLACK } else { 0.0 };
                    (self.put)([(across + inward) as i32, row], tile);
                }
            }
        } else if run.abs() > SLACK {
            let columns = cells_in(low[0], high[0], self.size[0]);
            for column in columns {
                let [left, right] = [0.0, 1.0].map(|side| y + (f64::from(column) + side - x) * rise / run);
                let middle = f64::midpoint(left, right);
                let is_slope = tile == Tile::Solid && (left - right).abs() > SLACK;
                let row = if is_slope { middle.floor() } else { boundary(middle) };
                let tile = if is_slope { floor(row + 1.0 - left, row + 1.0 - right) } else { tile };
                clip(row..row + 1.0, self.size[1]).for_each(|row| (self.put)([column, row], tile));
            }
        }
    }
}

pub(super) fn is_box(points: &[Point]) -> bool {
    let upright_or_flat =
        |index: usize| (0..2).any(|axis| points[index][axis] == points[(index + 1) % 4][axis]);
    points.len() == 4 && (0..4).all(upright_or_flat)
}

/// The stretches of an upright line that are inside any of the shapes, from the top, and apart.
fn spans_at(shapes: &[Shape], x: f64) -> Vec<Point> {
    let mut spans = Vec::new();
    for points in shapes.iter().map(Shape::points) {
        let edges = points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .filter(|(from, to)| (from[0] <= x) != (to[0] <= x));
        let mut crossings: Vec<_> =
            edges.map(|(from, to)| from[1] + (x - from[0]) / (to[0] - from[0]) * (to[1] - from[1])).collect();
        crossings.sort_by(f64::total_cmp);
        spans.extend_from_slice(crossings.as_chunks::<2>().0);
    }
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|next, kept| {
        let joins = next[0] <= kept[1];
        if joins {
            kept[1] = kept[1].max(next[1]);
        }
        joins
    });
    spans
}

fn floor(left: f64, right: f64) -> Tile {
    let snap = |height: f64| if (height - height.round()).abs() <= SLACK { height.round() } else { height };
    Tile::floor(snap(left) as f32, snap(right) as f32)
}

/// How much of one cell a shape covers, from left to right.
pub(super) struct Cover {
    heights: [f64; SAMPLES],
    /// All of it rests on the bottom of the cell.
    grounded: bool,
}

impl Cover {
    fn new(spans: &[Vec<Point>; SAMPLES], top: f64) -> Self {
        let mut cover = Self { heights: [0.0; SAMPLES], grounded: true };
        for (height, spans) in cover.heights.iter_mut().zip(spans) {
            for [start, end] in spans.iter().map(|span| span.map(|y| (y - top).clamp(0.0, 1.0))) {
                *height += end - start;
                cover.grounded &= start == end || end >= 1.0 - SLACK;
            }
        }
        cover
    }

    pub(super) fn area(&self) -> f64 {
        self.heights.iter().sum::<f64>() / SAMPLES as f64
    }

    /// The slope that it makes, unless it is flat, stepped, humped or a block with a rounded corner.
    pub(super) fn slope(&self) -> Option<Tile> {
        let steps: [_; SAMPLES - 1] =
            std::array::from_fn(|index| self.heights[index + 1] - self.heights[index]);
        let left = self.heights[0] - steps[0] / 2.0;
        let right = self.heights[SAMPLES - 1] + steps[SAMPLES - 2] / 2.0;
        let smooth = steps.iter().all(|step| (-0.01..0.45).contains(&(step * (right - left).signum())));
        let straight = steps.iter().all(|step| (step - steps[0]).abs() < 0.01);
        let is_slope =
            self.grounded && smooth && (left - right).abs() > SLACK && (straight || self.area() < 0.9);
        is_slope.then(|| floor(left, right)).filter(|tile| *tile != Tile::Empty)
    }

    /// The block that it makes, if it is flat and rests on the bottom.
    pub(super) fn low_block(&self) -> Option<Tile> {
        let height = self.area();
        let flat = self.heights.iter().all(|other| (other - height).abs() <= SLACK);
        (self.grounded && flat && height > SLACK).then(|| floor(height, height))
    }
}
