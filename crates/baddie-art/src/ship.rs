//! Ships and missiles. An enemy's ship has swept wings and a player's is round, so colour is not the
//! only cue.

use std::f32::consts::TAU;

use baddie::{Facing, Observation, Vec2};

use super::drawing::{Colour, Drawing, Point};
use super::figure::{Figure, Mood};
use super::theme::{AMBER, INK, PAPER, SKY, YELLOW};
use super::view::View;

/// A missile is at least this many pixels long and thick.
const SMALLEST_MISSILE: Point = [6.0, 3.0];

/// Draws a ship that fills a box of `size` pixels.
pub fn draw(drawing: &mut Drawing, figure: &Figure, centre: Point, size: Point) {
    let forward = heading(figure.body);
    // From -1 to 1 across the box, with the nose at 1.
    let at = |[x, y]: Point| [centre[0] + forward * x * size[0] / 2.0, centre[1] + y * size[1] / 2.0];
    let tint = |colour: Colour| colour.toward(SKY, if figure.is_faded { 0.6 } else { 0.0 });
    let hull = tint(figure.colour());
    if figure.mood == Mood::Dead {
        draw_blast(drawing, centre, 0.5 * size[0].max(size[1]));
    } else if !figure.is_faded {
        drawing.polygon([[-0.6, -0.3], [-1.45, 0.0], [-0.6, 0.3]].map(at), YELLOW);
    }
    if figure.is_player {
        let fins = [[0.2, 0.0], [-0.6, -1.0], [-1.0, -1.0], [-0.7, 0.0], [-1.0, 1.0], [-0.6, 1.0]];
        drawing.polygon(fins.map(at), hull.toward(SKY, 0.4));
        drawing.rounded(at([0.08, 0.0]), [0.92 * size[0], 0.55 * size[1]], size[1], hull);
    } else {
        let wings = [[0.5, -1.0], [-1.0, -0.7], [-0.6, 0.0], [-1.0, 0.7], [0.5, 1.0], [-0.2, 0.0]];
        drawing.polygon(wings.map(at), hull.toward(SKY, 0.3));
        drawing.polygon([[1.0, 0.0], [-0.4, -0.55], [-0.8, 0.0], [-0.4, 0.55]].map(at), hull);
    }
    let cockpit = at([if figure.is_player { 0.4 } else { 0.0 }, 0.0]);
    let unit = size[0].min(size[1]);
    drawing.disc(cockpit, 0.16 * unit, PAPER);
    drawing.disc(cockpit, 0.1 * unit, tint(INK));
}

/// A lob that is seen from above is drawn at its `altitude`, over its shadow.
pub fn draw_missile(drawing: &mut Drawing, view: &View, body: Observation, altitude: Option<f32>) {
    let [x, ground] = view.pixel(body.position());
    let y = ground - altitude.unwrap_or(0.0) * view.scale;
    if !view.shows(&[[x, y], [x, ground]]) {
        return;
    }
    let [length, thickness] =
        [0, 1].map(|axis| (Point::from(body.size())[axis] * view.scale).max(SMALLEST_MISSILE[axis]));
    if altitude.is_some() {
        drawing.disc([x, ground], thickness / 2.0, INK.toward(SKY, 0.7));
    } else {
        let way = if body.velocity() == Vec2::ZERO {
            Vec2::new(heading(body), 0.0)
        } else {
            body.velocity().normalized()
        };
        let centre = Vec2::new(x, y);
        let side = Vec2::new(-way.y, way.x) * (thickness / 2.0);
        drawing
            .polygon([centre - side, centre - way * (1.5 * length), centre + side].map(Point::from), AMBER);
    }
    drawing.rounded([x, y], [length, thickness], thickness, INK);
}

fn draw_blast(drawing: &mut Drawing, [x, y]: Point, radius: f32) {
    for (reach, colour) in [(2.0, AMBER), (1.4, YELLOW)] {
        let points = (0..16_u8).map(|index| {
            let (sine, cosine) = (f32::from(index) * TAU / 16.0).sin_cos();
            let length = radius * reach * if index % 2 == 0 { 1.0 } else { 0.55 };
            [x + length * cosine, y + length * sine]
        });
        drawing.polygon(points.collect::<Vec<_>>(), colour);
    }
}

fn heading(body: Observation) -> f32 {
    if body.facing() == Facing::Left { -1.0 } else { 1.0 }
}
