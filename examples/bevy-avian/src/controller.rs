//! A kinematic character controller, in pixels and seconds. It cannot tell a brain from a keyboard.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_baddie::baddie::Footing;
use bevy_baddie::{Controls, Motion};

pub const SIZE: Vec2 = Vec2::new(12.0, 14.0);
pub const RUN_SPEED: f32 = 112.0;
pub const ACCELERATION: f32 = 900.0;
pub const AIR_ACCELERATION: f32 = 600.0;
pub const GRAVITY: f32 = 900.0;
pub const MAX_FALL_SPEED: f32 = 360.0;
pub const JUMP_SPEED: f32 = 310.0;
/// The share of its speed that a jump keeps when the button is let go.
pub const JUMP_CUT: f32 = 0.4;

#[derive(PhysicsLayer, Default)]
enum Layer {
    #[default]
    Walls,
    Characters,
}

#[derive(Component, Default)]
#[require(
    RigidBody::Kinematic,
    CustomPositionIntegration,
    Collider::rectangle(SIZE.x, SIZE.y),
    CollisionLayers::new(Layer::Characters, Layer::Walls),
    Controls,
    Motion
)]
pub struct Character {
    jump_held: bool,
}

pub fn move_characters(
    time: Res<Time>,
    physics: MoveAndSlide,
    mut characters: Query<(&mut Character, &Controls, &Collider, &mut Transform, &mut Motion)>,
) {
    for (mut character, controls, collider, mut transform, mut motion) in &mut characters {
        let mut velocity = motion.velocity;
        let is_grounded = motion.footing == Footing::Ground;
        let thrust = if is_grounded { ACCELERATION } else { AIR_ACCELERATION } * time.delta_secs();
        velocity.x += (controls.x.round() * RUN_SPEED - velocity.x).clamp(-thrust, thrust);
        if controls.jump && !character.jump_held && is_grounded {
            velocity.y = JUMP_SPEED;
        } else if !controls.jump && character.jump_held && velocity.y > 0.0 {
            velocity.y *= JUMP_CUT;
        }
        character.jump_held = controls.jump;
        velocity.y = (velocity.y - GRAVITY * time.delta_secs()).max(-MAX_FALL_SPEED);

        motion.footing = Footing::Air;
        let moved = physics.move_and_slide(
            collider,
            transform.translation.xy(),
            0.0,
            velocity,
            time.delta(),
            &MoveAndSlideConfig::default(),
            &SpatialQueryFilter::from_mask(Layer::Walls),
            |hit| {
                // A jump from beside a wall touches the floor too.
                if hit.normal.y > 0.7 && velocity.y <= 0.0 {
                    motion.footing = Footing::Ground;
                }
                MoveAndSlideHitResponse::Accept
            },
        );
        transform.translation = moved.position.extend(transform.translation.z);
        motion.velocity = moved.projected_velocity;
    }
}
