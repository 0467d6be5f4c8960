//! The directions that a body looks in.

use crate::Facing;
use crate::base::fixed::{Fixed, from_tiles};
use crate::base::geometry::cosine_and_sine;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    facing: Facing,
    /// How far its edge goes forward and sideways in one tile.
    edge: [Fixed; 2],
}

impl Cone {
    /// `degrees` is the whole width.
    pub fn new(facing: Facing, degrees: f32) -> Self {
        Self { facing, edge: cosine_and_sine(half_angle(degrees)).map(from_tiles) }
    }

    /// Whether a direction is in the cone or on its edge.
    #[inline]
    pub fn holds(self, offset: [Fixed; 2]) -> bool {
        let [x, y] = offset.map(i64::from);
        let [ahead_x, ahead_y] = ahead(self.facing).map(i64::from);
        let forward = x * ahead_x + y * ahead_y;
        let sideways = (x * ahead_y - y * ahead_x).abs();
        let [cosine, sine] = self.edge.map(i64::from);
        // The first test alone would let a cone of no width look straight backward.
        cosine * sideways <= sine * forward && (forward >= 0 || cosine < 0)
    }
}

/// Half of a cone's width, from 0 to 180 degrees. NaN counts as 0.
pub(super) fn half_angle(degrees: f32) -> f64 {
    if degrees > 0.0 { f64::from(degrees.min(360.0)) / 2.0 } else { 0.0 }
}

/// The direction that is some degrees clockwise of a facing.
pub(super) fn turned(facing: Facing, degrees: f64) -> [f32; 2] {
    let [cosine, sine] = cosine_and_sine(degrees);
    let [x, y] = ahead(facing).map(f64::from);
    [x * cosine - y * sine, x * sine + y * cosine].map(|part| part as f32)
}

fn ahead(facing: Facing) -> [i32; 2] {
    match facing {
        Facing::Right => [1, 0],
        Facing::Down => [0, 1],
        Facing::Left => [-1, 0],
        Facing::Up => [0, -1],
    }
}
