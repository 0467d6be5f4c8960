//! Debug drawing.

use baddie::draw::Layer;
use bevy_app::{App, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::{GizmoConfigStore, Gizmos};
use bevy_math::Vec2;
use bevy_transform::TransformSystems;
use bevy_transform::components::GlobalTransform;

use crate::BaddieLevel;

/// Put this beside a [`BaddieLevel`] to draw these layers with gizmos, each in a colour of its own.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct DebugLayers(pub Vec<Layer>);

pub(crate) fn build(app: &mut App) {
    // A server has no gizmos.
    let draw = draw.run_if(resource_exists::<GizmoConfigStore>);
    app.add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
}

fn draw(mut levels: Query<(&mut BaddieLevel, &DebugLayers, &GlobalTransform)>, mut gizmos: Gizmos) {
    for (mut level, layers, placed) in &mut levels {
        let level = level.bypass_change_detection();
        for &layer in &layers.0 {
            for shape in level.draw(layer) {
                let points = shape.points.iter().map(|&point| level.units.point_to_pixels(point));
                let points =
                    points.map(|point| placed.transform_point(Vec2::new(point.x, point.y).extend(0.0)));
                gizmos.linestrip(points, colour(layer));
            }
        }
        // The layer has a lob's box on the ground, and this is the lob itself.
        let up = Vec2::Y * level.units.vector_to_pixels([0.0, -1.0]).y.signum();
        for missile in level.missiles_in_units().filter(|_| layers.0.contains(&Layer::Bodies)) {
            let Some(altitude) = missile.altitude else { continue };
            let centre = missile.position + up * altitude;
            let half = missile.size / 2.0;
            let diamond = [-up, Vec2::X, up, Vec2::NEG_X, -up].map(|way| centre + way * half);
            let points = [missile.position].into_iter().chain(diamond);
            gizmos.linestrip(
                points.map(|point| placed.transform_point(point.extend(0.0))),
                colour(Layer::Bodies),
            );
        }
    }
}

fn colour(layer: Layer) -> Color {
    // The golden angle keeps neighbours apart, however many layers there are.
    let hue = (layer as u8 as f32 * 137.5 + 90.0) % 360.0;
    let is_dense = matches!(layer, Layer::Links | Layer::Refused | Layer::Field);
    Color::hsla(hue, 0.8, 0.6, if is_dense { 0.2 } else { 1.0 })
}
