//! What a brain file does besides pressing buttons.

use baddie::ParamValue;
use bevy_baddie::{AnimationCue, BodyOverrides};

use super::*;

const WALKER: &str = "
[params]
pace = { default = 2, min = 0.5, max = 8 }
[[state]]
name = 'walk'
do = 'walk'
speed = '$pace'
contact_damage = 1
bounce = 2
on = [{ when = 'stomped', to = 'ghost' }]
[[state]]
name = 'ghost'
do = 'drift'
animation = 'rise'
through = true
speed = 3
harmful = false";

#[test]
fn a_stomp_bounces_a_player_that_the_game_moves_and_changes_the_overrides_and_the_cue() {
    let mut game = Game::new(World::Platformer);
    game.app.add_systems(FixedUpdate, physics.after(BaddieSystems));
    let player = game.spawn((Agent::player(), at([3, 2])));
    let slow = scripted("platformer", WALKER).with_param("pace", ParamValue::Number(0.5)).unwrap();
    let enemy = game.spawn((slow, BuiltInMotor, at([3, 4])));
    game.events(1);
    let overrides = *game.get::<BodyOverrides>(enemy);
    assert_eq!((overrides.speed, game.get::<AnimationCue>(enemy).0), (Some(Vec2::splat(8.0)), "walk"));
    assert_eq!(overrides.floating_velocity(game.get(enemy)), None);

    let is_stomp = |it: &BaddieEvent| matches!(it.event, Event::Stomped { .. });
    let stomp = (0..60).find_map(|_| game.events(1).into_iter().find(is_stomp)).unwrap();
    assert_eq!((stomp.entity, stomp.by), (Some(enemy), Some(player)));
    let from = game.position(player).y;
    game.events(17);
    assert!((game.position(player).y - from - 2.0 * TILE).abs() < 5.0, "{from} {}", game.position(player));

    let overrides = *game.get::<BodyOverrides>(enemy);
    assert!(
        overrides.through && overrides.gravity == Some(0.0) && game.get::<AnimationCue>(enemy).0 == "rise"
    );
    let velocity = overrides.floating_velocity(game.get(enemy)).unwrap();
    assert!(velocity.y > 0.0 && velocity.distance(game.get::<Motion>(enemy).velocity) < 0.1, "{velocity}");
}

#[test]
fn a_bad_parameter_is_an_error() {
    let set = |agent: Agent, key, value| agent.with_param(key, ParamValue::Number(value)).map(drop);
    assert!(matches!(set(scripted("platformer", WALKER), "pase", 1.0), Err(Error::UnknownParam { .. })));
    assert!(set(scripted("platformer", WALKER), "pace", 99.0).is_err());
    assert!(set(Agent::player(), "pace", 1.0).is_err());
}

const GUNNER: &str = "
[[state]]
name = 'lob'
contact_damage = 2
enter = { fire = 'lobbed', arc = 1, size = 0.5, name = 'bomb' }";

#[test]
fn missiles_are_in_the_levels_units() {
    for (world, name) in [(World::Platformer, "platformer"), (World::Topdown, "topdown")] {
        let mut game = Game::new(world);
        game.spawn((Agent::player(), BuiltInMotor, at([1, 4])));
        let enemy = game.spawn((scripted(name, GUNNER), BuiltInMotor, at([4, 4])));
        game.events(3);
        let before = game.level().missiles_in_units().next().unwrap().position;
        game.events(1);
        let level = game.level();
        let bomb = level.missiles_in_units().next().unwrap();
        assert_eq!((bomb.name, bomb.owner, bomb.size), ("bomb", Some(enemy), Vec2::splat(8.0)));
        assert!(bomb.velocity.x < 0.0 && (bomb.position - before).distance(bomb.velocity / 64.0) < 0.01);
        if world == World::Platformer {
            assert!(bomb.velocity.y > 0.0 && bomb.gravity > TILE && bomb.altitude.is_none());
        } else {
            assert!((1.0..=TILE).contains(&bomb.altitude.unwrap()));
        }
    }
}

#[test]
fn a_level_can_leave_missiles_and_damage_to_the_game_at_the_apps_rate() {
    let mut game = Game::new(World::Platformer);
    let mut config = SimConfig::default();
    config.events_only = true;
    game.app.insert_resource(Time::<bevy_time::Fixed>::from_hz(50.0));
    *game.level() =
        BaddieLevel::with_config(World::Platformer, TOWER.parse().unwrap(), units(), config).unwrap();
    let player = game.spawn((Agent::player(), BuiltInMotor, at([2, 4])));
    let enemy = game.spawn((scripted("platformer", GUNNER), BuiltInMotor, at([2, 4])));
    let events = game.events(1);
    let hit = events.iter().find(|it| matches!(it.event, Event::Hit { damage: 2, .. })).unwrap();
    assert_eq!((hit.entity, hit.by), (Some(player), Some(enemy)));
    let level = game.level();
    let is_bomb = |it: &BaddieEvent| matches!(&it.event, Event::Fired { missile, .. } if level.missile_in_units(missile).name == "bomb");
    assert!(events.iter().any(is_bomb) && level.missiles().is_empty());
    assert_eq!((level.tick_rate(), level.actor_of(player).unwrap().health()), (50, 3));
}
