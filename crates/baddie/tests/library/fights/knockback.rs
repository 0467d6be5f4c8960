use baddie::platformer::{Body, Steering};
use baddie::{Death, Facing, Intent, Observation, Rng, Tile};
use baddie_testkit::bodies::{self, body};
use baddie_testkit::levels;
use baddie_testkit::overlap::overlapped;

use super::*;
use crate::controllers::Hopper;
use crate::support::assert_near;

fn is_knock(event: &Event) -> bool {
    matches!(event, Event::Knocked { .. })
}

fn settle(sim: &mut Sim, actor: ActorId) {
    while sim.actor(actor).unwrap().knockback() != [0.0; 2].into() {
        sim.step();
    }
}

#[test]
fn a_strike_throws_its_victim_as_far_as_it_says_whatever_the_victim_presses() {
    for world in WORLDS {
        for (rate, sign) in [(20, 1), (60, 1), (60, -1), (240, -1)] {
            for is_player in [true, false] {
                let mut sim = room_at(world, rate);
                let way = if sign > 0 { Facing::Right } else { Facing::Left };
                let striker =
                    at(15).with_facing(way).with_team("red").with_attack(attack(&[("knockback", 3.0)]));
                let striker = sim.add_player(striker).unwrap();
                let place = at(15 + sign);
                let victim = if is_player {
                    sim.add_player(place)
                } else {
                    sim.add_enemy(place, brain(world, "guard"))
                };
                let victim = victim.unwrap();
                sim.set_intent(striker, Intent::default().with_attack(true)).unwrap();
                until(&mut sim, is_knock);
                sim.set_intent(victim, Intent::new(-sign as f32, 0.0)).unwrap();
                let start = x_of(&sim, victim);
                settle(&mut sim, victim);
                assert_near(x_of(&sim, victim) - start, 3.0 * sign as f32, 0.05);
            }
        }
    }
}

#[test]
fn a_knock_moves_every_platformer_body_sideways() {
    let digital = body(|body| body.steering = Steering::Digital);
    let all = bodies::standard().into_iter().map(|(_, body)| body).chain([
        bodies::modern(),
        bodies::acrobat(),
        digital,
    ]);
    let hopper = body(|body| (body.width, body.height) = (0.75, 0.75));
    let placements =
        all.map(|body| at(15).with_body(body)).chain([at(15).with_body(hopper).with_controller("hopper")]);
    for placement in placements {
        for (speed, moves_it) in [(-12.0, true), (12.0, true), (12.0, false)] {
            let mut sim = room(World::Platformer);
            sim.add_controller("hopper", Hopper).unwrap();
            let player = sim.add_player(placement.clone()).unwrap();
            let start = sim.actor(player).unwrap().observation().position();
            if moves_it {
                sim.knock(player, start, [speed, 0.0])
            } else {
                sim.knock_back(player, [speed, 0.0])
            }
            .unwrap();
            assert_eq!(ticks_of(&play(&mut sim, 18), is_knock), [1]);
            let moved = (x_of(&sim, player) - start.x) * speed.signum();
            assert!((1.8..=3.7).contains(&moved), "{moved} {placement:?}");
        }
    }
}

#[test]
fn a_wall_stops_it_and_spikes_kill_it() {
    for world in WORLDS {
        for tile in [Tile::Solid, Tile::Hazard] {
            let mut sim = room(world);
            let player = sim.add_player(at(5)).unwrap();
            sim.set_tile([8, ROW], tile).unwrap();
            sim.knock_back(player, [600.0, 0.0]).unwrap();
            let events = play(&mut sim, 3);
            let burns = ticks_of(&events, |event| matches!(event, Event::Died { cause: Death::Hazard, .. }));
            assert_eq!(burns.len(), usize::from(tile == Tile::Hazard));
            assert!(tile == Tile::Hazard || x_of(&sim, player) < 8.0);
            assert_eq!(sim.actor(player).unwrap().knockback(), [0.0; 2].into());
        }
    }
}

#[test]
fn no_throw_puts_a_body_in_a_wall() {
    for seed in 0..60 {
        let level = levels::random(seed, 30, 12);
        let mut rng = Rng::new(seed);
        let shape = if seed % 2 == 0 { Body::default() } else { bodies::random_with_moves(&mut rng) };
        let Some(&start) = levels::starts(&level, &bodies::motor(&shape)).iter().min() else { continue };
        let mut sim = Sim::new(World::Platformer, level.clone());
        let player =
            sim.add_player(Placement::new("", start).with_body(shape).with_fight(fight(&[("respawn", 0.0)])));
        let player = player.unwrap();
        for tick in 0..600 {
            if tick % 15 == 0 {
                let _ = sim.knock_back(player, [80.0 * rng.unit() - 40.0, 30.0 * rng.unit() - 20.0]);
                sim.set_intent(player, Intent::new(2.0 * rng.unit() - 1.0, -1.0).with_jump(tick % 2 == 0))
                    .unwrap();
            }
            sim.step();
            let actor = sim.actor(player).unwrap();
            let found = overlapped(&level, &actor.observation());
            assert_eq!(
                found.filter(|&(_, tile)| actor.is_alive() || tile != Tile::Hazard),
                None,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_touch_throws_and_an_observed_body_is_only_told() {
    for world in WORLDS {
        let mut sim = room(world);
        let player = sim.add_player(at(5)).unwrap();
        let spiky = fight(&[("contact_damage", 1.0), ("contact_knockback", 2.0), ("contact_stun", 0.2)]);
        sim.add_enemy(at(8).with_fight(spiky), brain(world, "hunter")).unwrap();
        let seen = Observation::new([5.5, 4.5], [1.0, 1.0]);
        sim.observe(player, seen).unwrap();
        let Event::Knocked { actor, push, by: Some(_), .. } = until(&mut sim, is_knock) else { panic!() };
        assert_eq!(actor, player);
        assert_near(push.velocity().x, -12.32, 0.01);
        assert_near(push.velocity().y, if world == World::Platformer { -6.16 } else { 0.0 }, 0.01);
        assert!(sim.actor(player).unwrap().is_stunned());
        let mut moved = 0.0;
        for _ in 0..25 {
            moved += sim.actor(player).unwrap().knockback().x / 60.0;
            sim.step();
        }
        assert_near(moved, -2.0, 0.05);
        assert_eq!(x_of(&sim, player), 5.5);
    }
}

#[test]
fn a_hunter_that_is_carried_along_on_every_tick_keeps_its_stride() {
    let mut sim = room(World::Platformer);
    sim.add_player(at(29)).unwrap();
    let enemy = sim.add_enemy(at(0), brain(World::Platformer, "hunter")).unwrap();
    play(&mut sim, 10);
    let start = x_of(&sim, enemy);
    for _ in 0..60 {
        let body = sim.actor(enemy).unwrap().observation();
        sim.knock(enemy, [body.position().x + 0.05, body.position().y], body.velocity()).unwrap();
        assert!(!sim.step().iter().any(is_knock));
    }
    assert!(x_of(&sim, enemy) - start > 8.0);
}
