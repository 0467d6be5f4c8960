//! Learning a body from a player.

use baddie::platformer::{Body, Unfit};
use baddie::{Error, Intent, Units, World};
use bevy_app::App;
use bevy_baddie::{Agent, BaddieLevel, BaddiePlugin, BodyFitter, BuiltInMotor, Controls};
use bevy_ecs::hierarchy::ChildOf;
use bevy_math::vec2;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

#[test]
fn half_a_minute_of_play_gives_the_body_that_played() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, BaddiePlugin::default()));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let units = Units::y_up(16.0, 7).unwrap();
    let rows = format!("{:.<30}\n", "").repeat(6) + &"#".repeat(30);
    let level = app.world_mut().spawn(BaddieLevel::new(World::Platformer, rows.parse().unwrap(), units)).id();
    let mut body = Body::default();
    (body.run_speed, body.jump_height) = (7.5, 2.5);
    let fitter = BodyFitter::new(vec2(12.0, 14.0), units).unwrap();
    // Its translation alone is not where it is.
    let layer = app.world_mut().spawn((Transform::from_xyz(16.0, 40.0, 0.0), ChildOf(level))).id();
    let player = (Agent::player().with_body(body), BuiltInMotor, Transform::from_xyz(40.0, -17.0, 0.0));
    let player = app.world_mut().spawn((player, fitter, ChildOf(layer))).id();

    let mut fit_after = |ticks: std::ops::Range<usize>| {
        for tick in ticks {
            let intent = Intent::new([1.0, 0.0, -1.0][tick / 70 % 3], 0.0).with_jump(tick % 110 < 30);
            app.world_mut().entity_mut(player).insert(Controls(intent));
            app.update();
        }
        app.world().get::<BodyFitter>(player).unwrap().fit(app.world().get(level).unwrap())
    };
    assert!(matches!(fit_after(0..200), Err(Error::Unfit(Unfit::TooShort { .. }))));
    let fit = fit_after(200..1920).unwrap();
    assert_eq!((fit.tick_rate, fit.lag, fit.body.run_speed, fit.body.jump_height), (64, 0, 7.5, 2.5));
}
