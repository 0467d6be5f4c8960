//! Where the level's tiles fall among the picture's pixels.

use std::ops::Range;

use baddie::Vec2;

use super::drawing::Point;
use super::theme::NOMINAL_TILE;

/// The part of a level that a picture shows, and its scale.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    /// The window's top left pixel.
    pub corner: Point,
    /// The window's size in pixels.
    pub size: Point,
    /// The place in the level that is at the corner, in tiles.
    pub origin: Point,
    /// Pixels a tile.
    pub scale: f32,
}

impl View {
    /// Where a point in tiles falls in the picture.
    pub fn pixel(&self, place: impl Into<Vec2>) -> Point {
        let place = Point::from(place.into());
        // The origin is rounded on its own, so that a moving camera shifts everything alike.
        [0, 1].map(|axis| {
            self.corner[axis] + place[axis] * self.scale - (self.origin[axis] * self.scale).round()
        })
    }

    /// The bottom right corner of what is shown, in pixels.
    pub fn far_corner(&self) -> Point {
        [self.corner[0] + self.size[0], self.corner[1] + self.size[1]]
    }

    /// The columns (axis 0) or rows (axis 1) that can be seen, of the `count` that the level has.
    pub fn visible(&self, axis: usize, count: i32) -> Range<i32> {
        let end = self.origin[axis] + self.size[axis] / self.scale;
        (self.origin[axis].floor() as i32).max(0)..(end.ceil() as i32).min(count)
    }

    /// Whether the box around these pixels comes near the window.
    pub fn shows(&self, points: &[Point]) -> bool {
        let margin = 16.0 * self.scale;
        (0..2).all(|axis| {
            points.iter().any(|point| point[axis] > self.corner[axis] - margin)
                && points.iter().any(|point| point[axis] < self.far_corner()[axis] + margin)
        })
    }

    /// How much to scale pens and marks. They stay readable when the tiles are tiny.
    pub fn weight(&self) -> f32 {
        (self.scale / NOMINAL_TILE).clamp(0.7, 1.3)
    }
}
