use baddie::machinery::{Link, Mover, MoverState};
use bevy_baddie::{BaddieLink, BaddieMover};
use bevy_ecs::entity_disabling::Disabled;
use bevy_math::vec2;

use super::*;

/// Its top is that of row 2, and it starts under column 3.
fn ferry() -> (BaddieMover, Transform) {
    (
        BaddieMover::new([vec2(56.0, 60.0), vec2(152.0, 60.0)], vec2(48.0, 8.0), 32.0),
        Transform::from_xyz(56.0, 60.0, 0.0),
    )
}

fn holding_up(game: &mut Game, cell: [i32; 2]) -> Entity {
    game.spawn((Agent::player(), at(cell), Controls(Intent::new(0.0, 1.0))))
}

#[test]
fn a_platform_that_baddie_moves_sets_off_when_it_is_spawned_and_carries_a_player() {
    let mut game = Game::new(World::Platformer);
    game.events(50);
    let platform = game.spawn((ferry(), BuiltInMotor));
    let player = game.spawn((Agent::player(), BuiltInMotor, at([3, 1])));
    assert_eq!(game.events(64), []);
    assert_eq!((game.position(platform), game.position(player)), (vec2(88.0, 60.0), vec2(88.0, 71.0)));
}

#[test]
fn a_platform_that_the_game_moves_is_reported_and_is_gone_while_it_is_disabled() {
    let mut game = Game::new(World::Platformer);
    let platform = game.spawn(ferry());
    let player = game.spawn((Agent::player(), BuiltInMotor, at([3, 1])));
    for tick in 0..64 {
        game.entity(platform).get_mut::<Transform>().unwrap().translation.x =
            56.0 + (tick * tick) as f32 / 256.0;
        assert_eq!(game.events(1), []);
        assert!((game.position(player).x - game.position(platform).x).abs() < 0.6);
    }
    game.entity(platform).insert(Disabled);
    assert!(game.events(40).iter().any(|it| matches!(it.event, Event::Landed { .. })));
    game.entity(platform).remove::<Disabled>();
    game.events(1);
    assert_eq!(
        (game.level().level().movers().len(), game.level().level().mover_state(0)),
        (1, Some(MoverState::Running))
    );
}

#[test]
fn parts_that_are_added_before_the_first_tick_outlast_a_change_of_tick_rate() {
    let mut game = Game::new(World::Platformer);
    game.app.insert_resource(Time::<bevy_time::Fixed>::from_hz(50.0));
    let index = game.level().add_mover(Mover::new([2.0, 2.0], [2.0, 1.0], [[8.0, 2.0]])).unwrap();
    let platform = game.spawn((BaddieMover::existing(index), BuiltInMotor));
    game.events(50);
    assert_eq!(game.position(platform), vec2(80.0, 56.0));
}

#[test]
fn a_door_moves_a_player_with_its_own_physics_once_it_is_opened() {
    let mut game = Game::new(World::Platformer);
    let mut link = Link::new([2, 4], [18, 4]);
    link.is_open = false;
    let door = game.spawn(BaddieLink(link));
    let player = holding_up(&mut game, [2, 4]);
    assert_eq!(game.events(5), []);
    game.entity(door).get_mut::<BaddieLink>().unwrap().is_open = true;
    assert_eq!(
        Vec::from_iter(game.events(5).iter().map(|it| (it.entity, it.link))),
        [(Some(player), Some(door)); 2]
    );
    assert_eq!(
        (game.position(player), game.level().level().links().len()),
        (at([18, 4]).translation.truncate(), 1)
    );
    game.spawn(BaddieLink(Link::new([2, 4], [0, 4])));
    assert_eq!(game.run::<Refused>(5).len(), 1);
}

#[test]
fn in_a_custom_link_the_transform_is_the_games() {
    let mut game = Game::new(World::Platformer);
    let mut rope = Link::new([2, 4], [18, 4]);
    rope.is_custom = true;
    game.spawn(BaddieLink(rope));
    let player = holding_up(&mut game, [2, 4]);
    game.entity(player).insert(BuiltInMotor);
    let entered = game.events(1)[0].event.actor().unwrap();
    game.entity(player).insert(at([9, 1]));
    assert_eq!((game.events(30), game.position(player)), (vec![], at([9, 1]).translation.truncate()));
    game.level().finish_link(entered).unwrap();
    assert_eq!((game.events(30).len(), game.position(player)), (1, at([18, 4]).translation.truncate()));
}
