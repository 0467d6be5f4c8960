//! The rays that a fighter casts: two across, and a band of them up or down.

use super::RayFighterParams;
use crate::draw::{Layer, Shape};
use crate::senses::{Hit, Ray, Struck};
use crate::{Level, Observation, Vec2};

pub(super) struct Rays<'a> {
    pub params: &'a RayFighterParams,
    pub level: &'a Level,
    pub me: &'a Observation,
    pub player: Option<&'a Observation>,
}

/// A ray's start and direction.
type Aim = (Vec2, Vec2);

impl Rays<'_> {
    pub fn hits_across(&self) -> bool {
        self.across().any(|aim| self.hits(aim))
    }

    pub fn hits_vertically(&self) -> bool {
        self.vertical().any(|aim| self.hits(aim))
    }

    /// Whether the boxes overlap. That counts as a hit across, though a ray that starts in a box misses it.
    pub fn touches(&self) -> bool {
        self.player.is_some_and(|player| player.overlaps(self.me))
    }

    pub fn draw(&self, shapes: &mut Vec<Shape>) {
        shapes.extend(self.across().chain(self.vertical()).map(|aim @ (from, direction)| {
            let along = |start: f32, step: f32, side: i32| {
                (start + step * self.params.ray_range).clamp(start.min(0.0), start.max(side as f32))
            };
            let end = Vec2::new(
                along(from.x, direction.x, self.level.width()),
                along(from.y, direction.y, self.level.height()),
            );
            let label = if self.hits(aim) { "hit" } else { "" };
            Shape::line(Layer::Rays, label, vec![from, self.cast(aim).map_or(end, |hit| hit.at)])
        }));
    }

    fn across(&self) -> impl Iterator<Item = Aim> {
        [-1.0, 1.0].into_iter().map(|way| (self.me.position(), Vec2::new(way, 0.0)))
    }

    /// They go down unless the player is higher.
    fn vertical(&self) -> impl Iterator<Item = Aim> {
        let centre = self.me.position();
        let count = self.params.vertical_rays;
        let direction =
            Vec2::new(0.0, if self.player.is_some_and(|player| player.y < self.me.y) { -1.0 } else { 1.0 });
        let gaps = count.saturating_sub(1) as f32;
        let spacing = self.params.band_width / gaps.max(1.0);
        (0..count).map(move |index| {
            (Vec2::new(centre.x + (index as f32 - gaps / 2.0) * spacing, centre.y), direction)
        })
    }

    fn hits(&self, aim @ (from, direction): Aim) -> bool {
        // Most rays pass nowhere near, and need not be cast.
        let is_in_line = |player: &Observation| {
            let at = player.position();
            let size = player.size();
            if direction.x == 0.0 { (at.x - from.x).abs() <= size.x } else { (at.y - from.y).abs() <= size.y }
        };
        self.player.is_some_and(is_in_line)
            && self.cast(aim).is_some_and(|hit| matches!(hit.what, Struck::Actor(_)))
    }

    fn cast(&self, (from, direction): Aim) -> Option<Hit> {
        Ray::new(from, direction, self.params.ray_range)
            .cast(self.level, self.player.map_or(&[], std::slice::from_ref))
    }
}
