use baddie::{Cell, Error, Intent, Tile};

use super::*;

fn is_revival(event: &Event) -> bool {
    matches!(event, Event::Revived { .. })
}

#[test]
fn a_dead_or_caught_player_goes_on_and_is_hunted_again() {
    for world in WORLDS {
        for name in ["hunter", "guard"] {
            let mut sim = room(world);
            let player = sim.add_player(at(4)).unwrap();
            sim.add_enemy(at(0), brain(world, name)).unwrap();
            for column in [9, 9, 12] {
                until(&mut sim, is_caught);
                assert_eq!(
                    (sim.outcome(), sim.actor(player).unwrap().is_alive()),
                    (Some(Outcome::Caught), name == "hunter")
                );
                sim.revive(player, [column, ROW], 2).unwrap();
                assert_eq!(
                    (sim.outcome(), health(&sim, player), x_of(&sim, player)),
                    (None, 2, column as f32 + 0.5)
                );
            }
            sim.set_intent(player, Intent::new(1.0, 0.0)).unwrap();
            assert_eq!(ticks_of(&play(&mut sim, 10), is_revival).len(), 1);
            assert!(x_of(&sim, player) > 13.0);
        }
    }
}

#[test]
fn a_caught_player_can_go_on_where_it_stands() {
    let mut sim = room(World::Topdown);
    let player = sim.add_player(at(4)).unwrap();
    sim.add_enemy(at(0), brain(World::Topdown, "hunter")).unwrap();
    until(&mut sim, is_caught);
    let caught = sim.tick();
    sim.make_invulnerable(player, 1.0).unwrap();
    sim.clear_outcome();
    assert_eq!(ticks_of(&play(&mut sim, 90), is_caught), [caught + 61]);
}

#[test]
fn each_call_on_a_dead_player_works_or_says_why_not() {
    for world in WORLDS {
        let mut sim = room(world);
        let player = sim.add_player(at(4)).unwrap();
        sim.set_tile([4, ROW], Tile::Hazard).unwrap();
        sim.step();
        assert_eq!(sim.outcome(), Some(Outcome::Crashed));
        let results = [
            sim.knock(player, [9.5, 3.5], [0.0; 2]),
            sim.knock_back(player, [1.0, 0.0]),
            sim.stun(player, 1.0),
            sim.make_invulnerable(player, 1.0),
        ];
        assert!(results.iter().all(|result| matches!(result, Err(Error::Dead { .. }))));
        sim.set_health(player, 2).unwrap();
        assert_eq!(ticks_of(&play(&mut sim, 60), is_revival), [2]);
        let actor = sim.actor(player).unwrap();
        assert_eq!((sim.outcome(), actor.is_alive(), actor.health()), (None, true, 2));
        assert!(actor.cell().column.abs_diff(4) <= 1);
    }
}

#[test]
fn a_player_respawns_until_its_lives_run_out() {
    for world in WORLDS {
        for seconds in [0.0, 1.0] {
            let mut sim = room(world);
            let rules = fight(&[("respawn", seconds), ("lives", 3.0), ("invulnerability", seconds)]);
            let player = sim.add_player(at(4).with_fight(rules)).unwrap();
            sim.add_enemy(at(0), brain(world, "hunter")).unwrap();
            for lives in [2, 1] {
                until(&mut sim, is_caught);
                let death = sim.tick();
                let actor = sim.actor(player).unwrap();
                assert_eq!((sim.outcome(), actor.is_respawning(), actor.lives()), (None, true, Some(lives)));
                until(&mut sim, is_revival);
                assert_eq!(sim.tick() - death, (60.0 * seconds).max(1.0) as u64);
                if seconds == 0.0 {
                    // It is caught again at once, and so has one life fewer than this loop expects.
                    break;
                }
                assert_eq!((health(&sim, player), sim.actor(player).unwrap().is_invulnerable()), (3, true));
            }
            assert!(!ticks_of(&play(&mut sim, 300), is_caught).is_empty());
            assert_eq!((sim.outcome(), sim.actor(player).unwrap().lives()), (Some(Outcome::Caught), Some(0)));
        }
    }
}

#[test]
fn a_respawn_finds_room_beside_a_start_that_has_been_built_over() {
    for world in WORLDS {
        let mut sim = room(world);
        let player = sim.add_player(at(0).with_fight(fight(&[("respawn", 0.5)]))).unwrap();
        sim.knock(player, [20.5, 4.5], [0.0; 2]).unwrap();
        (0..=ROW).for_each(|row| sim.set_tile([0, row], Tile::Solid).unwrap());
        sim.set_health(player, 0).unwrap();
        until(&mut sim, is_revival);
        assert_eq!(sim.actor(player).unwrap().cell(), Cell::new(1, ROW));
    }
}
