//! The collision shapes of a body.

use godot::classes::{
    CharacterBody2D, CollisionObject2D, ConcavePolygonShape2D, ConvexPolygonShape2D, Shape2D,
};
use godot::classes::{SeparationRayShape2D, WorldBoundaryShape2D};
use godot::prelude::*;

/// One enabled shape, in its body's own space.
pub struct Shape {
    /// Empty for one that encloses nothing.
    pub corners: Vec<Vector2>,
    pub is_one_way: bool,
}

pub fn corners_of(rect: Rect2) -> [Vector2; 4] {
    let end = rect.end();
    [rect.position, Vector2::new(end.x, rect.position.y), end, Vector2::new(rect.position.x, end.y)]
}

/// A round shape counts as its box.
fn outline(shape: Gd<Shape2D>) -> Vec<Vector2> {
    match_class! { shape,
        polygon @ ConvexPolygonShape2D => polygon.get_points().to_vec(),
        _ @ ConcavePolygonShape2D => Vec::new(),
        _ @ WorldBoundaryShape2D => Vec::new(),
        ray @ SeparationRayShape2D => vec![Vector2::ZERO, Vector2::new(0.0, ray.get_length())],
        other => corners_of(other.get_rect()).to_vec(),
    }
}

pub fn shapes_of(body: &Gd<CollisionObject2D>) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for owner in body.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
        if body.is_shape_owner_disabled(owner) {
            continue;
        }
        let transform = body.shape_owner_get_transform(owner);
        let is_one_way = body.is_shape_owner_one_way_collision_enabled(owner);
        for index in 0..body.shape_owner_get_shape_count(owner) {
            let corners = body.shape_owner_get_shape(owner, index).map(outline).unwrap_or_default();
            shapes.push(Shape {
                corners: corners.into_iter().map(|corner| transform * corner).collect(),
                is_one_way,
            });
        }
    }
    shapes
}

/// The box that holds a node's shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// In the node's own space.
    pub centre: Vector2,
    /// In the world's, with the gap that a character keeps from walls.
    pub size: Vector2,
}

impl Bounds {
    pub fn of(node: &Gd<Node2D>) -> Option<Self> {
        let shapes = shapes_of(&node.clone().try_cast().ok()?);
        let corners = shapes.iter().flat_map(|shape| &shape.corners);
        let rect = corners.map(|&corner| Rect2::new(corner, Vector2::ZERO)).reduce(Rect2::merge)?;
        let skin = node.clone().try_cast::<CharacterBody2D>().map_or(0.0, |body| body.get_safe_margin());
        let scale = if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() };
        // To a sixty-fourth, since a body that turns round by its scale would otherwise seem to change.
        let size = (rect.size * Vector2::new(scale.a.length(), scale.b.length()) * 64.0).round() / 64.0;
        Some(Self { centre: rect.center(), size: size + Vector2::splat(2.0 * skin) })
    }

    /// Where its centre is in the world.
    pub fn place(&self, node: &Node2D) -> Vector2 {
        node.get_global_transform() * self.centre
    }
}
