//! What is drawn over the terrain: debug layers, trails and marks.

use baddie::draw::{Layer, Shape};
use baddie::{Observation, Vec2};

use super::drawing::{Colour, Drawing, Pen, Point, shortened, text_width};
use super::theme::{ENEMY, GREEN, INK, PAPER, REFUSED_PEN, shape_style};
use super::trails::Motion;
use super::view::View;
use super::{Mark, Trails};

/// Pixels from one arrowhead to the next along a stroke, and to the first.
const ARROW_SPACING: f32 = 170.0;
const FIRST_ARROW: f32 = 26.0;
const LABEL_SIZE: f32 = 13.0;
const NAME_SIZE: f32 = 11.0;

fn pixels(view: &View, places: &[Vec2]) -> Vec<Point> {
    places.iter().map(|&place| view.pixel(place)).collect()
}

pub fn draw_shapes(drawing: &mut Drawing, view: &View, shapes: &[Shape]) {
    for &layer in Layer::ALL {
        for shape in shapes.iter().filter(|shape| shape.layer == layer) {
            let points = pixels(view, &shape.points);
            if view.shows(&points) {
                drawing.line(points, shape_style(shape).0.scaled(view.weight()));
            }
        }
    }
}

pub fn draw_trails(drawing: &mut Drawing, view: &View, trails: &Trails) {
    for stroke in trails.strokes() {
        let points = pixels(view, &stroke.points);
        if view.shows(&points) {
            let pen = stroke.motion.pen().scaled(view.weight());
            if matches!(stroke.motion, Motion::Move(_) | Motion::State(..)) {
                draw_arrows(drawing, &points, pen.colour, view.weight());
            }
            drawing.line(points, pen);
        }
    }
}

/// They are spaced from the start, so that they stay put as a trail grows.
fn draw_arrows(drawing: &mut Drawing, points: &[Point], colour: Colour, weight: f32) {
    let mut until_next = FIRST_ARROW * weight;
    for pair in points.windows(2) {
        let [dx, dy] = [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]];
        let length = dx.hypot(dy);
        while until_next < length {
            let corner = |[along, across]: Point| {
                let along = (until_next + along * weight) / length;
                let across = across * weight / length;
                [pair[0][0] + dx * along - dy * across, pair[0][1] + dy * along + dx * across]
            };
            drawing.polygon([[2.0, 0.0], [-9.0, 5.0], [-6.5, 0.0], [-9.0, -5.0]].map(corner), colour);
            until_next += ARROW_SPACING * weight;
        }
        until_next -= length;
    }
}

pub fn draw_mark(drawing: &mut Drawing, view: &View, mark: &Mark) {
    let weight = view.weight();
    match mark {
        Mark::Start(cell) => draw_start(drawing, view.pixel(cell.centre()), weight),
        Mark::Goal(cell) => {
            let foot = view.pixel([cell.centre().x, cell.centre().y + 0.5]);
            draw_flag(drawing, foot, (1.75 * view.scale).max(22.0));
        }
        Mark::Refused(refusal) => {
            let points = pixels(view, &refusal.path);
            let Some(&[x, y]) = points.last().filter(|_| view.shows(&points)) else { return };
            let top = points.iter().map(|point| point[1]).fold(y, f32::min);
            drawing.line(points, REFUSED_PEN.scaled(weight));
            let arm = 6.0 * weight;
            for pen in [Pen::solid(PAPER, 7.0 * weight), Pen::solid(INK, 3.0 * weight)] {
                drawing.line([[x - arm, y - arm], [x + arm, y + arm]], pen);
                drawing.line([[x - arm, y + arm], [x + arm, y - arm]], pen);
            }
            draw_label(drawing, view, [x, top - 0.6 * view.scale - 16.0], refusal.reason.name());
        }
    }
}

/// Each tag goes over its body, or under it if another tag is there.
pub fn draw_names(drawing: &mut Drawing, view: &View, names: &[(Observation, &str)]) {
    let mut taken: Vec<(Point, Point)> = Vec::new();
    for (body, name) in names {
        let name = shortened(name, NAME_SIZE, 110.0);
        let size = [text_width(&name, NAME_SIZE) + 6.0, NAME_SIZE + 3.0];
        let [x, y] = view.pixel(body.position());
        let height = body.size().y * view.scale;
        let [over, under] = [-0.75 * height - size[1] / 2.0, 0.55 * height + size[1] / 2.0]
            .map(|by| kept_in(view, [x, y + by], size));
        let is_taken = taken.iter().any(|(centre, other)| {
            (0..2).all(|axis| 2.0 * (centre[axis] - over[axis]).abs() < other[axis] + size[axis])
        });
        let [x, y] = if is_taken { under } else { over };
        taken.push(([x, y], size));
        drawing.rounded([x, y], size, 3.0, PAPER);
        drawing.text([x - size[0] / 2.0 + 3.0, y + 3.5], NAME_SIZE, &name, INK);
    }
}

pub fn draw_start(drawing: &mut Drawing, centre: Point, weight: f32) {
    for (radius, colour) in [(8.0, INK), (5.8, PAPER), (3.2, INK)] {
        drawing.disc(centre, radius * weight, colour);
    }
}

pub fn draw_flag(drawing: &mut Drawing, [x, y]: Point, height: f32) {
    let top = y - height;
    drawing.polygon([[x, top], [x + 0.5 * height, top + 0.19 * height], [x, top + 0.38 * height]], GREEN);
    drawing.line([[x, y - 1.0], [x, top]], Pen::solid(INK, (height / 22.0).max(1.5)));
}

/// A tag near a point, moved if need be to stay in the window.
fn draw_label(drawing: &mut Drawing, view: &View, near: Point, text: &str) {
    let size = [text_width(text, LABEL_SIZE) + 16.0, LABEL_SIZE + 10.0];
    let centre = kept_in(view, near, size);
    drawing.rounded(centre, size.map(|length| length + 3.0), 7.0, ENEMY);
    drawing.rounded(centre, size, 6.0, PAPER);
    drawing.text([centre[0] - size[0] / 2.0 + 8.0, centre[1] + 4.5], LABEL_SIZE, text, INK);
}

fn kept_in(view: &View, centre: Point, size: Point) -> Point {
    [0, 1].map(|axis| {
        let half = size[axis] / 2.0 + 3.0;
        centre[axis].min(view.far_corner()[axis] - half).max(view.corner[axis] + half)
    })
}
