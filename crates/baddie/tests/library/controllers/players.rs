//! Bodies that a simulation moves with a controller.

use std::sync::{Arc, Mutex};

use baddie::{Event, InUnits, Units, Vec2, topdown};

use super::*;
use crate::support::run;

#[test]
fn a_player_is_moved_with_its_own_memory_and_its_jump_and_landing_are_reported() {
    let mut sim = room_with(Hopper);
    let [jumper, idler] = [1, 3].map(|column| sim.add_player(hopper(column)).unwrap());
    sim.set_intent(jumper, Intent::default().with_jump(true)).unwrap();
    let mut events = run(&mut sim, 12);
    assert!((seen(&sim, jumper).position().y - (4.625 - 1.8)).abs() < 0.001);
    assert_eq!(seen(&sim, idler).position().y, 4.625);
    // The built-in motor's rule would count this press, as the body has an air jump.
    let mut springy = body();
    springy.air_jumps = 1;
    sim.refit(jumper, springy, None).unwrap();
    for jump in [false, true] {
        sim.set_intent(jumper, Intent::default().with_jump(jump)).unwrap();
        events.extend(run(&mut sim, if jump { 60 } else { 1 }));
    }
    assert!(
        matches!(events[..], [Event::Jumped { actor: a, .. }, Event::Landed { actor: b, .. }] if [a, b] == [jumper; 2]),
        "{events:?}"
    );
}

#[test]
fn mistakes_are_refused_with_the_fix() {
    let says = |result: Result<(), baddie::Error>, words: &str| {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    };
    says(bare_room().add_player(hopper(1)).map(drop), "there are none");
    let mut sim = room_with(Hopper);
    sim.add_controller("full", Simple(256, |_: &mut Motion| {})).unwrap();
    says(sim.add_controller("big", Simple(257, |_: &mut Motion| {})), "0 to 256");
    says(sim.add_controller("hopper", Hopper), "added already");
    says(sim.add_player(hopper(1).with_controller("big")).map(drop), "one of `hopper`, `full`");
    says(sim.add_player(hopper(1).with_body(topdown::Body::default())).map(drop), "for platformer bodies");
    assert_eq!(sim.actors().count(), 0);
    let [plain, own] = [Placement::new("", [1, 4]), hopper(1)].map(|it| sim.add_player(it).unwrap());
    says(sim.set_memory(plain, &[1]), "with a controller");
    says(sim.set_memory(own, &[1, 2]), "give the 1");
}

#[test]
fn memory_can_be_handed_over_and_outlasts_a_knock_and_a_refit() {
    let (mut sim, player) = in_mid_jump();
    assert_eq!(sim.actor(player).unwrap().memory(), Some(&[9][..]));
    sim.set_memory(player, &[20]).unwrap();
    // A hair inside the floor, as a game's own numbers can be.
    sim.knock(player, [3.5, 4.626], [0.0, 0.0]).unwrap();
    assert!(sim.knock(player, [3.5, 4.9], [0.0, 0.0]).is_err());
    let mut narrow = body();
    narrow.width = 0.5;
    sim.refit(player, narrow, None).unwrap();
    run(&mut sim, 20);
    assert_eq!(sim.actor(player).unwrap().controller(), Some("hopper"));
    assert!((seen(&sim, player).position().y - 1.626).abs() < 0.001);
}

#[test]
fn only_a_tile_that_is_put_on_a_body_pushes_it_out() {
    // This game's floor is a quarter of a tile below ours.
    let mut sim = room_with(Simple(0, |body: &mut Motion| body.position.y = 4.875));
    let player = sim.add_player(hopper(2)).unwrap();
    sim.step();
    sim.set_tile([10, 0], Tile::Solid).unwrap();
    sim.step();
    assert_eq!((seen(&sim, player).position().x, seen(&sim, player).footing()), (2.5, Footing::Ground));
    sim.set_tile([2, 3], Tile::Solid).unwrap();
    sim.set_tile([2, 4], Tile::Solid).unwrap();
    sim.step();
    assert_eq!(seen(&sim, player).position().x, 1.625);
}

#[test]
fn a_body_that_is_thrown_nowhere_stays_and_one_that_is_thrown_far_does_no_harm() {
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN] {
        let mut sim = room_with(Simple(0, move |body: &mut Motion| {
            (body.position, body.velocity) = (Vec2::new(wild, wild), Vec2::new(wild, -wild));
        }));
        let player = sim.add_player(hopper(1)).unwrap();
        sim.add_enemy(Placement::new("", [15, 4]), baddie::platformer::Hunter::default()).unwrap();
        for tile in [Tile::Solid, Tile::Empty, Tile::Hazard] {
            sim.set_tile([10, 0], tile).unwrap();
            sim.step_twice().unwrap();
        }
        assert_eq!(seen(&sim, player).position() == Vec2::new(1.5, 4.625), !wild.is_finite());
        assert_eq!(sim.refit(player, body(), None).is_ok(), wild != f32::MIN);
    }
}

#[test]
fn a_controller_in_pixels_starts_clear_of_the_floor_and_gets_its_own_numbers_back() {
    // A box of whole pixels starts exactly on the floor, and any other just above it.
    for (height, most_lift) in [(19.0, 0.0), (19.01, 0.002), (19.03, 0.002)] {
        let units = Units::y_up(40.0, 6).unwrap().with_tile_height(30.0).unwrap().with_origin([1000.0, 7.0]);
        let calls = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&calls);
        let step = move |body: &mut Motion| {
            let before = (body.position, body.velocity);
            body.position = Vec2::new(body.position.x + 0.123, body.position.y + 0.0071);
            body.velocity = Vec2::new(body.velocity.x + 1.7, body.velocity.y - 0.3);
            log.lock().unwrap().push([before, (body.position, body.velocity)]);
        };
        let mut sim = room_with(InUnits::new(units, Simple(0, step)));
        let mut body = body();
        body.height = height / 30.0;
        sim.add_player(hopper(1).with_body(body)).unwrap();
        run(&mut sim, 100);
        let calls = calls.lock().unwrap();
        let lift = calls[0][0].0.y - (37.0 + height / 2.0);
        assert!((0.0..=most_lift).contains(&lift), "{lift}");
        assert!(calls.len() == 100 && calls.windows(2).all(|pair| pair[0][1] == pair[1][0]));
    }
}
