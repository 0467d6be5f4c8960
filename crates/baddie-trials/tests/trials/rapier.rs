//! A level as rapier's colliders, a metre to the tile with y upward, and its character controller.

use baddie::{Flag, Level, Tile, Units, Vec2};
use baddie_testkit::games::{Push, Solids};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

/// Marks the colliders of one-way platforms.
const ONE_WAY: u128 = 1;
const THICKNESS: f32 = 0.1;

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    units: Units,
}

impl Rapier {
    pub fn new(level: &Level) -> Self {
        let units = Units::y_up(1.0, level.height()).unwrap();
        let mut world = PhysicsWorld::new();
        let point = |x: f32, y: f32| vector(units.point_to_pixels([x, y]));
        let block = |left: i32, top: f32, width: i32, height: f32| {
            let half = width as f32 / 2.0;
            ColliderBuilder::cuboid(half, height / 2.0)
                .translation(point(left as f32 + half, top + height / 2.0))
        };
        let walls = [-1, level.width()].map(|column| block(column, -16.0, 1, level.height() as f32 + 32.0));
        let mut colliders = Vec::from(walls);
        for row in 0..level.height() {
            let kind = |column: i32| match level.tile([column, row]) {
                Tile::Solid | Tile::Tree | Tile::Water | Tile::Block => Tile::Solid,
                floor @ Tile::Floor(_) => floor,
                _ if level.has([column, row], Flag::OneWay) => Tile::OneWay,
                _ => Tile::Empty,
            };
            let columns: Vec<i32> = (0..level.width()).collect();
            // Tiles are joined along a row, as games do, or a box catches on the seams.
            for run in columns.chunk_by(|&a, &b| kind(a) == kind(b) && !matches!(kind(a), Tile::Floor(_))) {
                let left = run[0];
                let top = row as f32;
                let width = run.len() as i32;
                match kind(left) {
                    Tile::Solid => colliders.push(block(left, top, width, 1.0)),
                    Tile::OneWay => colliders.push(block(left, top, width, THICKNESS).user_data(ONE_WAY)),
                    Tile::Floor(floor) => {
                        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, floor.right()), (0.0, floor.left())];
                        let corners = corners.map(|(x, height)| point(left as f32 + x, top + 1.0 - height));
                        colliders.extend(ColliderBuilder::convex_hull(&corners));
                    }
                    _ => {}
                }
            }
        }
        for collider in colliders {
            world.insert_collider(collider, None);
        }
        world.step();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.01),
            max_slope_climb_angle: 50_f32.to_radians(),
            min_slope_slide_angle: 50_f32.to_radians(),
            ..KinematicCharacterController::default()
        };
        Self { world, controller, units }
    }
}

impl Solids for Rapier {
    fn slide(&self, _: &Level, push: &Push) -> (Vec2, bool) {
        let centre = self.units.point_to_pixels(push.centre);
        let by = self.units.vector_to_pixels(push.by);
        let feet = centre.y - push.size.y / 2.0;
        let holds = |_, collider: &Collider| {
            collider.user_data != ONE_WAY
                || push.one_ways && by.y <= 0.0 && feet >= collider.translation().y + THICKNESS / 2.0 - 0.005
        };
        let queries = self.world.query_pipeline_with_filter(QueryFilter::default().predicate(&holds));
        let snap_to_ground = self.controller.snap_to_ground.filter(|_| push.walking);
        let moved = KinematicCharacterController { snap_to_ground, ..self.controller }.move_shape(
            1.0 / 60.0,
            &queries,
            &Cuboid::new(vector(push.size) / 2.0),
            &Pose::from_translation(vector(centre)),
            vector(by),
            |_| (),
        );
        let centre = vector(centre) + moved.translation;
        (self.units.point_to_tiles([centre.x, centre.y]), moved.grounded)
    }
}

fn vector(Vec2 { x, y }: Vec2) -> Vector {
    Vector::new(x, y)
}
