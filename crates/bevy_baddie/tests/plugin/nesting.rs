//! Agents under parents that move them.

use bevy_ecs::entity_disabling::Disabled;
use bevy_math::{Quat, Vec3};

use super::*;

#[test]
fn a_nested_agent_does_just_what_a_plain_one_does() {
    let outer = Transform::from_xyz(64.0, -32.0, 1.0).with_scale(Vec3::new(2.0, -0.5, 0.0));
    let inner = Transform::from_xyz(8.0, 4.0, 0.0).with_rotation(Quat::from_xyzw(0.0, 0.0, 1.0, 0.0));
    let local = Transform::from_xyz(28.0, 114.0, 5.0);
    let seen = |local: &Transform| outer.transform_point(inner.transform_point(local.translation)).truncate();
    assert_eq!(seen(&local), at([1, 4]).translation.truncate());

    for is_under_level in [true, false] {
        let [mut plain, mut nested] = [(); 2].map(|()| Game::new(World::Platformer));
        let level = nested.level;
        let room = nested.spawn(Transform::from_xyz(500.0, 70.0, 0.0));
        nested.entity(level).insert(ChildOf(room));
        let top = nested.spawn((outer, ChildOf(if is_under_level { level } else { room })));
        let middle = nested.spawn((inner, ChildOf(top), Disabled));
        plain.spawn((Agent::player(), at([19, 0])));
        nested.spawn((Agent::player(), at([19, 0]), ChildOf(level)));
        plain.events(1);
        nested.events(1);
        let enemies = [
            plain.spawn((hunter(), BuiltInMotor, at([1, 4]))),
            nested.spawn((hunter(), BuiltInMotor, local, ChildOf(middle))),
        ];
        if is_under_level {
            nested.entity(level).insert(Transform::from_xyz(-90.0, 3.0, 0.0));
            nested.spawn(tower(World::Platformer));
        }
        for _ in 0..400 {
            plain.events(1);
            nested.events(1);
            assert_eq!(nested.level().hash(), plain.level().hash());
            assert!(seen(nested.get(enemies[1])).distance(plain.position(enemies[0])) < 0.01);
        }
        assert!(nested.level().outcome().is_some());
    }
}

#[test]
fn the_games_own_body_is_seen_where_its_parents_have_just_put_it() {
    let mut game = Game::new(World::Platformer);
    let top = game.spawn((Transform::from_xyz(TILE, 0.0, 0.0), ChildOf(game.level)));
    let lift = game.spawn((Transform::default(), ChildOf(top)));
    let player = game.spawn((Agent::player(), at([1, 4]), ChildOf(lift)));
    game.events(1);
    game.entity(lift).insert(Transform::from_xyz(0.0, 2.0 * TILE, 0.0));
    game.events(1);
    assert_eq!(game.level().actor_of(player).unwrap().cell(), baddie::Cell::new(2, 2));
}

#[test]
fn a_parent_that_is_scaled_to_nothing_leaves_the_translation_a_number() {
    let mut game = Game::new(World::Platformer);
    let parent = game.spawn(at([2, 4]).with_scale(Vec3::ZERO));
    let enemy = game.spawn((hunter(), BuiltInMotor, ChildOf(parent)));
    game.events(3);
    assert!(game.level().actor_of(enemy).is_some() && game.position(enemy).is_finite());
}
