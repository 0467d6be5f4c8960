//! Debug shapes for the senses.

use super::cone::{half_angle, turned};
use super::{Ray, SenseParams, Senses, exact_range};
use crate::base::fixed::{Fixed, to_tiles};
use crate::draw::{Layer, Shape};
use crate::{Level, Observation, Vec2};

const DEGREES_BETWEEN_RAYS: f64 = 2.0;
const CROSS_ARM: f32 = 0.25;

impl Senses {
    /// Adds the shapes of one layer.
    ///
    /// [`Layer::Sight`] has the outline of the cone as walls cut it (`cone`) and the line to whom it
    /// sees (`sees`). [`Layer::Memory`] has a cross at the remembered place (`seen` or `heard`).
    pub fn draw(
        &self,
        params: &SenseParams,
        level: &Level,
        me: &Observation,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        match layer {
            Layer::Sight => {
                shapes.push(Shape::line(layer, "cone", cone_outline(params, level, me)));
                let line_to =
                    |other: Observation| vec![me.position(), other.nearest_to(level, me).position()];
                shapes.extend(self.seen().map(|other| Shape::line(layer, "sees", line_to(other))));
            }
            Layer::Memory => shapes.extend(self.memory().map(|memory| {
                Shape::line(layer, if memory.body.is_some() { "seen" } else { "heard" }, cross(memory.at))
            })),
            _ => {}
        }
    }
}

fn cone_outline(params: &SenseParams, level: &Level, me: &Observation) -> Vec<Vec2> {
    let eye = me.position();
    let half = half_angle(params.sight_angle);
    let range = to_tiles(exact_range(params.sight_range) as Fixed);
    let rays_a_side = ((half / DEGREES_BETWEEN_RAYS).ceil() as i32).max(1);
    let rim = (-rays_a_side..=rays_a_side).map(|ray| {
        let [x, y] = turned(me.facing, half * f64::from(ray) / f64::from(rays_a_side));
        let hit = Ray::new(eye, [x, y], range).cast(level, &[]);
        hit.map_or(Vec2::new(eye.x + x * range, eye.y + y * range), |hit| hit.at)
    });
    let mut points: Vec<Vec2> = (half < 180.0).then_some(eye).into_iter().chain(rim).collect();
    points.push(points[0]);
    points
}

fn cross(at: Vec2) -> Vec<Vec2> {
    let stroke = [(-1.0, -1.0), (1.0, 1.0), (0.0, 0.0), (1.0, -1.0), (-1.0, 1.0)];
    stroke.map(|(x, y)| Vec2::new(at.x + x * CROSS_ARM, at.y + y * CROSS_ARM)).to_vec()
}
