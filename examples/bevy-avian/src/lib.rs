//! A platformer whose level is loaded by `bevy_ecs_ldtk` and whose bodies are moved by `avian2d`. The
//! player and the enemy have the same controller, and baddie only presses the enemy's buttons.

mod controller;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_baddie::baddie::platformer::{Body, Hunter, Steering};
use bevy_baddie::baddie::{self, Intent, Level, Tile, Units};
use bevy_baddie::{Agent, BaddieLevel, BaddiePlugin, BaddieSystems, BodyFitter, Controls};
use bevy_ecs_ldtk::prelude::*;
use controller::*;

/// In pixels.
const TILE: f32 = 16.0;

#[derive(Component)]
pub struct Player;

#[derive(Component)]
pub struct Enemy;

/// The whole game. The enemy stands still until it is told to [`hunt`].
pub fn plugin(app: &mut App) {
    app.add_plugins((LdtkPlugin, PhysicsPlugins::default().with_length_unit(TILE), BaddiePlugin::default()))
        .insert_resource(LevelSelection::index(0))
        .add_systems(Startup, load_map)
        .add_systems(Update, build_level.run_if(any_match_filter::<Added<LayerMetadata>>))
        .add_systems(FixedUpdate, (read_keys.before(BaddieSystems), move_characters.after(BaddieSystems)));
}

fn load_map(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(LdtkWorldBundle { ldtk_handle: assets.load("yard.ldtk").into(), ..default() });
}

fn build_level(
    mut commands: Commands,
    layers: Query<(&LayerMetadata, &ChildOf)>,
    walls: Query<(Entity, &GridCoords), With<IntGridCell>>,
    spawns: Query<(Entity, &EntityInstance)>,
) -> Result {
    let (grid, &ChildOf(map)) =
        layers.iter().find(|(layer, _)| layer.identifier == "Collisions").ok_or("no Collisions layer")?;
    let mut level = Level::new(grid.c_wid, grid.c_hei)?;
    let units = Units::y_up(TILE, grid.c_hei)?;
    for (wall, at) in &walls {
        // `GridCoords` count up from the bottom, and baddie's rows down from the top.
        level.set([at.x, grid.c_hei - 1 - at.y], Tile::Solid)?;
        commands.entity(wall).insert((RigidBody::Static, Collider::rectangle(TILE, TILE)));
    }
    commands.entity(map).insert(BaddieLevel::new(baddie::World::Platformer, level, units));

    for (entity, spawn) in &spawns {
        let mut entity = commands.entity(entity);
        match spawn.identifier.as_str() {
            "Player" => {
                let agent = Agent::player().with_body(typed_body());
                entity.insert((Player, Character::default(), agent, BodyFitter::new(SIZE, units)?));
            }
            "Enemy" => _ = entity.insert((Enemy, Character::default())),
            _ => {}
        }
    }
    Ok(())
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut controls: Single<&mut Controls, With<Player>>) {
    let x = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    controls.0 = Intent::new(x, 0.0).with_jump(keys.pressed(KeyCode::Space));
}

/// The controller's numbers, in tiles.
pub fn typed_body() -> Body {
    let mut body = Body::default();
    (body.width, body.height) = (SIZE / TILE).into();
    body.steering = Steering::Digital;
    body.run_speed = RUN_SPEED / TILE;
    body.acceleration = Some(ACCELERATION / TILE);
    body.air_acceleration = Some(AIR_ACCELERATION / TILE);
    body.gravity = GRAVITY / TILE;
    body.max_fall_speed = MAX_FALL_SPEED / TILE;
    body.jump_height = JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY) / TILE;
    (body.variable_jump, body.jump_cut) = (true, JUMP_CUT);
    body
}

/// The body that moves as the player has so far.
pub fn fitted_body(fitter: Single<&BodyFitter>, level: Single<&BaddieLevel>) -> Result<Body, baddie::Error> {
    Ok(fitter.fit(&level)?.body)
}

/// Sets the enemies on the player. They plan with this body.
pub fn hunt(In(body): In<Body>, mut commands: Commands, enemies: Query<Entity, With<Enemy>>) {
    for enemy in &enemies {
        commands.entity(enemy).insert(Agent::enemy(Hunter::default()).with_body(body.clone()));
    }
}
