//! The game with no window, one fixed tick to a frame.

use bevy::ecs::system::RunSystemOnce;
use bevy::image::TextureAtlasPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_avian::{Enemy, Player, fitted_body, hunt, typed_body};
use bevy_baddie::baddie::platformer::Body;
use bevy_baddie::baddie::{Footing, Outcome};
use bevy_baddie::{BaddieLevel, Controls, Motion};
use bevy_ecs_ldtk::LdtkProjectHandle;

/// Bevy's fixed ticks in a second.
const RATE: usize = 64;

fn the<C: Component>(app: &mut App) -> Option<EntityWorldMut<'_>> {
    let world = app.world_mut();
    let entity = world.query_filtered::<Entity, With<C>>().single(world).ok()?;
    Some(world.entity_mut(entity))
}

fn get<C: Component, T: Component + Clone>(app: &mut App) -> T {
    the::<C>(app).unwrap().get::<T>().unwrap().clone()
}

fn loaded_game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), TextureAtlasPlugin))
        .init_asset::<Image>()
        .init_resource::<ButtonInput<KeyCode>>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_plugins(bevy_avian::plugin);
    app.finish();
    while the::<BaddieLevel>(&mut app).is_none() {
        app.update();
        let map = get::<LdtkProjectHandle, LdtkProjectHandle>(&mut app);
        let state = app.world().resource::<AssetServer>().load_state(&map);
        assert!(!state.is_failed(), "{state:?}");
    }
    app
}

/// Holds each key, or lets it go, for a random time.
fn play_aimlessly(app: &mut App, seconds: usize) {
    let mut seed = 1_u32;
    let mut below = |limit: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % limit
    };
    for _ in 0..seconds * RATE {
        let mut keys = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
        if below(40) == 0 {
            let arrows = [KeyCode::ArrowLeft, KeyCode::ArrowRight];
            arrows.into_iter().for_each(|key| keys.release(key));
            arrows.get(below(3) as usize).into_iter().for_each(|&key| keys.press(key));
        }
        if keys.pressed(KeyCode::Space) {
            if below(16) == 0 {
                keys.release(KeyCode::Space);
            }
        } else if below(40) == 0 {
            keys.press(KeyCode::Space);
        }
        app.update();
    }
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().release_all();
}

fn assert_catches(app: &mut App, body: Body) {
    app.world_mut().run_system_once_with(hunt, body).unwrap();
    let mut ticks = 0;
    let mut jumps = 0;
    let mut sides = Vec::new();
    while the::<BaddieLevel>(app).unwrap().get::<BaddieLevel>().unwrap().outcome() != Some(Outcome::Caught) {
        assert!(ticks < 20 * RATE, "it got only to {}", get::<Enemy, Transform>(app).translation);
        let was_grounded = get::<Enemy, Motion>(app).footing == Footing::Ground;
        app.update();
        let stick = get::<Enemy, Controls>(app).x;
        sides.extend((stick != 0.0).then_some(stick > 0.0));
        jumps += usize::from(was_grounded && get::<Enemy, Motion>(app).velocity.y > 100.0);
        ticks += 1;
    }
    let reversals = sides.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let seconds = ticks as f32 / RATE as f32;
    println!("caught in {seconds:.1} s, with {jumps} jumps and {reversals} reversals");
    assert!(jumps >= 7, "it got there with only {jumps} jumps");
    assert!(reversals as f32 <= 1.5 * seconds, "the stick reversed {reversals} times in {seconds} s");
}

#[test]
fn a_typed_body_with_no_margin_catches_the_player() {
    let body = typed_body();
    assert_eq!(body.margin, 0.0);
    assert_catches(&mut loaded_game(), body);
}

#[test]
fn a_body_fitted_to_aimless_play_catches_the_player() {
    let mut app = loaded_game();
    let start = get::<Player, Transform>(&mut app);
    play_aimlessly(&mut app, 60);
    let body = app.world_mut().run_system_once::<_, Result<Body, _>, _>(fitted_body).unwrap().unwrap();
    the::<Player>(&mut app).unwrap().insert((start, Motion::default()));
    assert_catches(&mut app, body);
}
