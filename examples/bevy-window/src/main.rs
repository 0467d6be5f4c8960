//! Two hunters and a guard, with their routes and sight drawn. Arrows and space move you.

use bevy::prelude::*;
use bevy_baddie::baddie::draw::Layer;
use bevy_baddie::baddie::platformer::{Guard, Hunter};
use bevy_baddie::baddie::{self, Cell, Intent, TextLevel, Tile, Units};
use bevy_baddie::{Agent, BaddieEvent, BaddieLevel, BaddiePlugin, BaddieSystems, BuiltInMotor};
use bevy_baddie::{Controls, DebugLayers};

const TILE: f32 = 32.0;
const LEVEL: &str = "
#########################
#.......................#
#.....................P.#
#..................######
#............===........#
#.......................#
#.......###.......==....#
#....................H..#
#..===...............H..#
#.............E......H..#
#.......#...#####....H..#
#.......#............H..#
#.E.....#..E.........H..#
#########################";

#[derive(Component)]
struct Player;

fn main() -> AppExit {
    let window = Window { title: "baddie".into(), resolution: (800, 448).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(BaddiePlugin::default())
        .insert_resource(ClearColor(Color::srgb(0.09, 0.1, 0.13)))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (read_keys.before(BaddieSystems), report.after(BaddieSystems)))
        .run()
}

fn set_up(mut commands: Commands) -> Result {
    let TextLevel { level, players, enemies, .. } = TextLevel::parse(LEVEL)?;
    let corner = Vec2::new(level.width() as f32, level.height() as f32) * TILE / -2.0;
    let units = Units::y_up(TILE, level.height())?.with_origin(corner.to_array());
    let at = |cell: Cell, depth| {
        let centre = units.point_to_pixels(cell.centre());
        Transform::from_xyz(centre.x, centre.y, depth)
    };
    commands.spawn((Camera2d, Msaa::Off));
    for (cell, tile) in level.tiles() {
        let (colour, size, lift) = match tile {
            Tile::Solid => (Color::srgb(0.3, 0.33, 0.4), Vec2::ONE, 0.0),
            Tile::OneWay => (Color::srgb(0.6, 0.45, 0.3), Vec2::new(1.0, 0.25), 0.375),
            Tile::Ladder => (Color::srgb(0.4, 0.32, 0.22), Vec2::new(0.5, 0.875), 0.0),
            _ => continue,
        };
        let place = at(cell, -2.0) * Transform::from_xyz(0.0, lift * TILE, 0.0);
        commands.spawn((Sprite::from_color(colour, size * TILE), place));
    }

    let figure =
        |cell, colour| (BuiltInMotor, at(cell, -1.0), Sprite::from_color(colour, Vec2::new(24.0, 28.0)));
    commands.spawn((Player, Agent::player(), figure(players[0], Color::srgb(0.35, 0.7, 1.0))));
    commands.spawn((Agent::enemy(Guard::default()), figure(enemies[0], Color::srgb(0.8, 0.5, 1.0))));
    for &cell in &enemies[1..] {
        commands.spawn((Agent::enemy(Hunter::default()), figure(cell, Color::srgb(1.0, 0.4, 0.35))));
    }
    let layers = DebugLayers(vec![Layer::Surfaces, Layer::Route, Layer::Sight]);
    commands.spawn((BaddieLevel::new(baddie::World::Platformer, level, units), layers));
    Ok(())
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut controls: Single<&mut Controls, With<Player>>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    controls.0 = Intent::new(x, y).with_jump(keys.pressed(KeyCode::Space));
}

fn report(mut events: MessageReader<BaddieEvent>) {
    for message in events.read() {
        if let (baddie::Event::Caught { .. }, Some(enemy)) = (message.event, message.by) {
            info!("caught by {enemy}");
        }
    }
}
