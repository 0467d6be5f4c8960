//! Enemies that brains spawn.

use bevy_baddie::{AnimationCue, BodyOverrides, Spawned};
use bevy_ecs::entity_disabling::Disabled;

use super::*;

/// On its 9th tick it sends a small one right, through the ledge.
const NEST: &str = "
through = true
[[state]]
name = 'wait'
on = [{ when = { time = 0.125 }, to = 'empty', then = { spawn = 'fly', size = 0.5, health = 1 } }]
[[state]]
name = 'empty'
[[state]]
name = 'fly'
do = 'wave'
params = { amplitude = 0 }
speed = 4";

#[derive(Component, Debug, PartialEq)]
struct Sprite(&'static str, Vec2);

fn dress(
    added: On<Add, Spawned>,
    level: Single<&BaddieLevel>,
    parts: Query<(&Spawned, &AnimationCue), With<Agent>>,
    mut commands: Commands,
) {
    let (spawned, cue) = parts.get(added.entity).unwrap();
    assert!(level.actor_of(added.entity).is_some());
    commands.entity(added.entity).insert(Sprite(cue.0, spawned.size));
}

fn float(
    time: Res<Time>,
    mut bodies: Query<(&BodyOverrides, &Controls, &mut Motion, &mut Transform), Without<BuiltInMotor>>,
) {
    for (overrides, controls, mut motion, mut transform) in &mut bodies {
        motion.velocity = overrides.floating_velocity(controls).unwrap_or_default();
        transform.translation += motion.velocity.extend(0.0) * time.delta_secs();
    }
}

fn nesting(has_motor: bool) -> (Game, Entity) {
    let mut game = Game::new(World::Platformer);
    game.app.add_observer(dress).add_systems(FixedUpdate, float.after(BaddieSystems));
    let nest = game.spawn((scripted("platformer", NEST), at([8, 3])));
    if has_motor {
        game.entity(nest).insert(BuiltInMotor);
    }
    (game, nest)
}

fn brood(game: &mut Game) -> Vec<Entity> {
    let world = game.app.world_mut();
    world.query_filtered::<Entity, With<Spawned>>().iter(world).collect()
}

fn only_child(game: &mut Game) -> Entity {
    let [child] = brood(game)[..] else { panic!("{:?}", brood(game)) };
    child
}

#[test]
fn it_gets_an_entity_that_is_moved_as_its_parent_is_and_is_the_games_to_despawn() {
    for has_motor in [false, true] {
        let (mut game, nest) = nesting(has_motor);
        let layer = game.spawn(Transform::from_xyz(32.0, 0.0, 0.0));
        game.entity(nest).insert((ChildOf(layer), at([6, 3])));
        let birth = game.events(12).into_iter().find(|it| matches!(it.event, Event::Spawned { .. })).unwrap();
        let child = only_child(&mut game);
        assert_eq!(
            (birth.entity, birth.by, game.get::<Spawned>(child).by),
            (Some(child), Some(nest), Some(nest))
        );
        assert_eq!(game.get::<Sprite>(child), &Sprite("fly", Vec2::new(6.0, 7.0)));
        assert_eq!(
            (game.entity(child).contains::<BuiltInMotor>(), game.get(child)),
            (has_motor, &ChildOf(layer))
        );
        assert!(game.position(child).distance(game.position(nest)) < 5.0);

        let start = game.get::<Transform>(child).translation;
        assert_eq!(game.events(64), []);
        let end = game.get::<Transform>(child).translation;
        assert!(
            (end.x - start.x - 4.0 * TILE).abs() < 0.1 && (end.y, end.z) == (start.y, 5.0),
            "{start} {end}"
        );
        let death = game.events(300).into_iter().find(|it| matches!(it.event, Event::Died { .. })).unwrap();
        assert_eq!((death.entity, brood(&mut game)), (Some(child), vec![child]));
        assert_eq!(game.level().actors().count(), 1);
    }
}

#[test]
fn a_snapshot_from_before_takes_it_back_and_one_from_its_life_keeps_it() {
    let (mut game, _) = nesting(true);
    game.events(2);
    let before = game.level().snapshot();
    game.events(20);
    let during = game.level().snapshot();
    let first = only_child(&mut game);
    game.events(20);
    let hash = game.level().hash();
    let place = game.position(first);

    for ticks in [0, 400] {
        game.events(ticks);
        game.level().restore(&during).unwrap();
        game.events(20);
        assert_eq!((only_child(&mut game), game.level().hash(), game.position(first)), (first, hash, place));
    }
    game.level().restore(&before).unwrap();
    game.events(1);
    assert_eq!(brood(&mut game), []);
    game.events(39);
    let second = only_child(&mut game);
    assert_eq!((game.level().hash(), game.position(second)), (hash, place));
}

#[test]
fn a_snapshot_brings_back_one_that_was_despawned_even_with_its_parent_gone() {
    for (has_motor, wait, keeps_nest) in
        [(true, 0, true), (true, 5, false), (false, 5, true), (false, 0, false)]
    {
        let (mut game, nest) = nesting(has_motor);
        game.events(20);
        if !keeps_nest {
            game.entity(nest).despawn();
        }
        game.events(2);
        let during = game.level().snapshot();
        let first = only_child(&mut game);
        game.events(20);
        let place = game.position(first);
        game.entity(first).despawn();
        game.events(wait);
        game.level().restore(&during).unwrap();
        game.events(20);
        let second = only_child(&mut game);
        assert!(game.entity(second).contains::<Sprite>());
        assert_eq!(game.entity(second).contains::<BuiltInMotor>(), has_motor);
        // A body that the game moves comes back where baddie last saw it.
        assert!(game.position(second).distance(place) <= if has_motor { 0.0 } else { 1.01 });
    }
}

#[test]
fn it_naps_inside_a_wall_and_keeps_its_size() {
    for has_motor in [false, true] {
        let (mut game, _) = nesting(has_motor);
        game.events(55);
        let child = only_child(&mut game);
        let place = game.position(child);
        let awake = game.level().snapshot();
        assert_eq!(units().cell_at(place.to_array()), [11, 3].into());
        game.entity(child).insert(Disabled);
        game.events(30);
        assert_eq!(game.level().actors().count(), 1);
        game.entity(child).remove::<Disabled>();
        assert_eq!(game.run::<Refused>(16), []);
        assert!(game.position(child).distance(place + Vec2::X * TILE) < 0.1, "{}", game.position(child));
        let actor = game.level().actor_of(child).cloned().unwrap();
        assert_eq!((actor.state(), actor.health(), actor.observation().size().x), ("fly", 1, 0.375));

        game.level().restore(&awake).unwrap();
        game.events(1);
        assert_eq!((only_child(&mut game), game.level().actors().count()), (child, 2));
    }
}

#[test]
fn a_level_that_starts_again_has_none_and_one_can_move_to_another_level() {
    let (mut game, nest) = nesting(true);
    game.events(12);
    *game.level() = tower(World::Platformer);
    game.events(1);
    assert_eq!((brood(&mut game), game.level().actors().count()), (vec![], 1));

    game.events(12);
    let child = only_child(&mut game);
    let other = game.spawn(tower(World::Platformer));
    game.entity(child).insert(ChildOf(other));
    game.events(3);
    assert_eq!(game.get::<BaddieLevel>(other).actor_of(child).unwrap().state(), "fly");
    assert!(game.level().actor_of(nest).is_some() && game.level().actors().count() == 1);
}
