//! Agents with a game's own step function.

use baddie::platformer::{Controller, Hunter, Motion};
use baddie::{InUnits, Intent, Level, Outcome, Units, World};
use bevy_app::App;
use bevy_baddie::{Agent, BaddieLevel, BaddiePlugin, BuiltInMotor, ControllerMemory, Controls, Refused};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

/// Goes one pixel a tick, and more for each gear that it remembers being in.
struct Cart;

impl Controller for Cart {
    fn memory_size(&self) -> usize {
        1
    }

    fn step(&self, _: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        body.velocity.x = intent.x * (1.0 + f32::from(memory[0])) * 64.0;
        body.position.x = (body.position.x + body.velocity.x / 64.0).clamp(6.0, 186.0);
    }
}

/// The app and its level, which has not ticked yet.
fn game() -> (App, Entity) {
    let units = Units::y_up(16.0, 2).unwrap();
    let mut app = App::new();
    app.add_plugins((TimePlugin, BaddiePlugin::default().with_controller("cart", InUnits::new(units, Cart))));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // The first update only starts the clock.
    app.update();
    let mut level = BaddieLevel::new(World::Platformer, "............\n############".parse().unwrap(), units);
    level.add_controller("the level's own", InUnits::new(units, Cart)).unwrap();
    let level = app.world_mut().spawn(level).id();
    (app, level)
}

fn spawn(app: &mut App, agent: Agent, x: f32) -> Entity {
    app.world_mut().spawn((agent, BuiltInMotor, Transform::from_xyz(x, 23.0, 0.0))).id()
}

fn refusals(app: &mut App) -> Vec<String> {
    app.world_mut().resource_mut::<Messages<Refused>>().drain().map(|it| it.error.to_string()).collect()
}

#[test]
fn an_agent_is_moved_by_the_controller_that_it_names_with_the_memory_that_it_is_handed() {
    for name in ["cart", "the level's own"] {
        let (mut app, _) = game();
        let player = spawn(&mut app, Agent::player().with_controller(name), 8.0);
        let x_after_ten_ticks = |app: &mut App| {
            (0..10).for_each(|_| app.update());
            app.world().get::<Transform>(player).unwrap().translation.x
        };
        app.world_mut().entity_mut(player).insert(Controls(Intent::new(1.0, 0.0)));
        assert_eq!(x_after_ten_ticks(&mut app), 18.0);
        app.world_mut().entity_mut(player).insert(ControllerMemory(vec![2]));
        assert_eq!(x_after_ten_ticks(&mut app), 48.0);
        // It keeps its memory while it is disabled, and takes what it is handed meanwhile.
        for (memory, x) in [(None, 78.0), (Some(ControllerMemory(vec![0])), 88.0)] {
            let mut entity = app.world_mut().entity_mut(player);
            entity.insert(Disabled).remove::<ControllerMemory>();
            memory.into_iter().for_each(|memory| _ = entity.insert(memory));
            x_after_ten_ticks(&mut app);
            app.world_mut().entity_mut(player).remove::<Disabled>();
            assert_eq!(x_after_ten_ticks(&mut app), x);
        }
    }
}

#[test]
fn an_unknown_controller_and_memory_of_another_size_are_refused() {
    let (mut app, _) = game();
    spawn(&mut app, Agent::player().with_controller("kart"), 8.0);
    let player = spawn(&mut app, Agent::player().with_controller("cart"), 8.0);
    app.world_mut().entity_mut(player).insert(ControllerMemory(vec![1, 2]));
    app.update();
    let refused = refusals(&mut app);
    assert!(refused[0].contains("`cart`") && refused[1].contains("has 2 bytes"), "{refused:?}");
    app.update();
    assert_eq!(refusals(&mut app), [""; 0]);
}

#[test]
fn a_hunter_with_a_controller_catches_the_player() {
    let (mut app, level) = game();
    spawn(&mut app, Agent::player(), 168.0);
    spawn(&mut app, Agent::enemy(Hunter::default()).with_controller("cart"), 8.0);
    let outcome_after = |app: &mut App, ticks| {
        (0..ticks).for_each(|_| app.update());
        app.world().get::<BaddieLevel>(level).unwrap().outcome()
    };
    assert_eq!(outcome_after(&mut app, 140), None, "only the built-in motor is so fast");
    assert_eq!(outcome_after(&mut app, 160), Some(Outcome::Caught));
}
