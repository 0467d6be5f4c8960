//! Agents and levels that are disabled for a while.

use baddie::Brain;
use bevy_ecs::entity_disabling::Disabled;

use super::*;

impl Game {
    fn hurt(&mut self, entity: Entity, health: u16) {
        let id = self.level().actor_of(entity).unwrap().id();
        self.level().set_health(id, health).unwrap();
    }

    fn health(&mut self, entity: Entity) -> Option<u16> {
        self.level().actor_of(entity).map(baddie::Actor::health)
    }

    fn nap(&mut self, entity: Entity, ticks: u32) {
        self.entity(entity).insert(Disabled);
        self.events(ticks);
        self.entity(entity).remove::<Disabled>();
    }
}

#[derive(Component)]
struct Offscreen;

#[test]
fn an_agent_keeps_its_mind_and_health_whichever_component_disables_it() {
    let mut app = App::new();
    app.world_mut().register_disabling_component::<Offscreen>();
    let mut game = Game::in_app(app, World::Platformer);
    let player = game.spawn((Agent::player(), at([17, 4])));
    let guard = game.spawn((Agent::enemy(platformer::Guard::default()), BuiltInMotor, at([13, 4])));
    let state = |game: &mut Game| game.level().actor_of(guard).unwrap().state();
    game.events(1);
    game.hurt(guard, 2);
    game.events(20);
    game.entity(player).despawn();
    game.events(2);
    let alert = state(&mut game);
    let place = game.position(guard);
    assert_ne!(alert, Brain::from(platformer::Guard::default()).state());

    game.entity(guard).insert(Offscreen);
    game.events(2000);
    assert_eq!((game.level().actors().count(), game.position(guard)), (0, place));
    game.entity(guard).remove::<Offscreen>();
    let events = game.events(1);
    assert!(matches!(events[..], [BaddieEvent { event: Event::Started { .. }, .. }]), "{events:?}");
    assert_eq!((state(&mut game), game.health(guard)), (alert, Some(2)));
    assert!(game.position(guard).distance(place) < 2.0);
}

/// The same run with and without a nap, at a few moments, in the air too.
#[test]
fn every_brain_carries_on_from_where_it_was() {
    for &(world, name) in Brain::ALL {
        for before in [3, 21, 77] {
            let [steady, napper] = [false, true].map(|naps| {
                let mut game = Game::new(world);
                let lifted = |cell| at(cell) * Transform::from_xyz(0.0, 1.0, 0.0);
                game.spawn((Agent::player(), lifted([19, 0])));
                let brain = Brain::named(world, name).unwrap();
                let enemy = game.spawn((Agent::enemy(brain), BuiltInMotor, lifted([2, 4])));
                game.events(before);
                if naps {
                    game.nap(enemy, 5);
                }
                assert_eq!(game.run::<Refused>(2), []);
                let place = game.position(enemy);
                let is_there = game.health(enemy).is_some();
                (
                    place,
                    is_there,
                    name != "hunter" || game.level().outcome().is_some() || game.catch(500).is_some(),
                )
            });
            let case = format!("{world} {name} after {before}: {steady:?} and {napper:?}");
            assert!(steady.0.distance(napper.0) < TILE && steady.1 == napper.1, "{case}");
            assert!(napper.2, "{case}");
        }
    }
}

#[test]
fn a_disabled_player_is_not_hunted_and_the_dead_stay_dead() {
    let mut game = Game::new(World::Platformer);
    let player = game.spawn((Agent::player(), BuiltInMotor, at([4, 4])));
    let enemy = game.spawn((hunter(), BuiltInMotor, at([1, 4])));
    game.events(1);
    game.entity(player).insert(Disabled);
    assert_eq!(game.catch(100), None);
    game.entity(player).remove::<Disabled>();
    assert_eq!(game.catch(100), Some([player, enemy]));

    for entity in [player, enemy] {
        game.hurt(entity, 0);
        game.events(2);
        game.nap(entity, 2);
        assert_eq!(game.events(2), []);
        assert!(game.level().actor_of(entity).is_none_or(|actor| !actor.is_alive()));
    }
}

#[test]
fn what_is_done_to_a_disabled_agent_counts() {
    let mut game = Game::new(World::Platformer);
    let [moved, buried, replaced, gone] =
        [1, 2, 3, 4].map(|x| game.spawn((hunter(), BuiltInMotor, at([x, 4]))));
    let all = [moved, buried, replaced, gone];
    game.events(1);
    for entity in all {
        game.hurt(entity, 1);
        game.entity(entity).insert(Disabled);
    }
    game.events(2);
    game.entity(moved).insert(at([15, 0]));
    game.level().set_tile([2, 4], Tile::Solid).unwrap();
    game.entity(replaced).insert(hunter());
    game.entity(gone).remove::<Agent>();
    game.events(2);
    all.into_iter().for_each(|entity| _ = game.entity(entity).remove::<Disabled>());
    game.events(1);
    assert_eq!(all.map(|entity| game.health(entity)), [Some(1), Some(1), Some(3), None]);
    assert_eq!(game.position(moved), at([15, 0]).translation.truncate());
    assert!(game.position(buried).distance(at([2, 4]).translation.truncate()) < 1.1 * TILE);
}

#[test]
fn a_snapshot_goes_back_through_naps() {
    let mut game = Game::new(World::Platformer);
    let enemy = game.spawn((hunter().with_health(9, 9), BuiltInMotor, at([1, 4])));
    let mut saved = Vec::new();
    game.events(1);
    for health in [8, 7, 6] {
        game.hurt(enemy, health);
        saved.push((health, game.level().snapshot()));
        game.nap(enemy, 2);
        saved.push((health, game.level().snapshot()));
        game.events(2);
    }
    game.hurt(enemy, 1);
    for (health, snapshot) in saved.into_iter().rev() {
        game.level().restore(&snapshot).unwrap();
        game.events(1);
        assert_eq!((game.health(enemy), game.level().actors().count()), (Some(health), 1));
    }
}

#[test]
fn the_agents_of_a_disabled_level_wait_for_it() {
    let mut game = Game::new(World::Platformer);
    let room = game.level;
    let other = game.spawn(tower(World::Platformer));
    let [kept, replaced] = [1, 2].map(|x| game.spawn((hunter(), BuiltInMotor, at([x, 4]), ChildOf(room))));
    game.events(1);
    [kept, replaced].into_iter().for_each(|entity| game.hurt(entity, 1));
    game.entity(room).insert(Disabled);
    game.entity(replaced).insert(hunter());
    game.events(3);
    assert_eq!(game.get::<BaddieLevel>(other).actors().count(), 0);
    game.entity(room).remove::<Disabled>();
    game.events(1);
    assert_eq!([kept, replaced].map(|entity| game.health(entity)), [Some(1), Some(3)]);
}
