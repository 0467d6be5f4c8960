use std::collections::BTreeSet;

use baddie::flight::{Body, ManualPilot, scan};
use baddie::{Facing, Intent, Observation, Placement, Rng, Situation, Wrap};

use super::support::*;

#[test]
fn in_a_million_ticks_it_never_touches_terrain_nor_sticks() {
    let rng = &mut Rng::new(1);
    let mut twitches = [Twitches::default(), Twitches::default()];
    let mut longest = 0;
    let mut ticks = 0;
    while ticks < 1_000_000 {
        let empty = open(pick(rng, &[40, 70]), 24, pick(rng, Wrap::ALL));
        let chance = pick(rng, &[0.02, 0.1, 0.2, 0.35]);
        let level = scatter(rng, empty, 0, chance);
        let mut pilot = ManualPilot::default();
        pilot.seed(rng.next_u64());
        let body = random_body(rng);
        let scroll = pick(rng, &[0.0, 0.0, 3.0]);
        let motor = pilot.motor(&body, 60).unwrap().with_scroll(scroll).unwrap();
        let Some(mut ship) = place_anywhere(rng, &level, &motor) else { continue };
        let opponents =
            Vec::from_iter(place_anywhere(rng, &level, &motor).map(|other| motor.observe(&other).with_id(1)));
        let mut stuck = 0;
        for _ in 0..2000 {
            let before = motor.observe(&ship);
            let intent = pilot.think(Situation::new(&level, before).with_opponents(&opponents), &motor);
            let has_room = || {
                (0..9).map(|index| Intent::new((index % 3 - 1) as f32, (index / 3 - 1) as f32)).any(
                    |intent| {
                        let mut tried = ship;
                        let is_safe = motor.step(&level, &mut tried, intent).is_none();
                        let by = motor.observe(&tried).velocity();
                        let bumped = scan::bumpers(&level, &before, [by.x / 60.0, by.y / 60.0]);
                        let [at, size] = [motor.observe(&tried).position(), before.size()];
                        let berth = Observation::new(at, [size.x + 1.2, size.y + 1.2]);
                        let is_apart = !opponents.iter().any(|other| berth.overlaps(other));
                        is_safe && is_apart && by != [0.0; 2].into() && !bumped.x && !bumped.y
                    },
                )
            };
            let mut next = ship;
            assert_eq!(motor.step(&level, &mut next, intent), None, "{before:?} in {level:?}");
            stuck = if motor.observe(&next).position() == before.position() && has_room() {
                stuck + 1
            } else {
                0
            };
            assert!(stuck <= 60, "{motor:?} {before:?} {opponents:?} in {level:?}");
            (ship, longest, ticks) = (next, longest.max(stuck), ticks + 1);
            if body == Body::default() && scroll == 0.0 {
                twitches[0].note(motor.observe(&ship).velocity().x);
                twitches[1].note(intent.y);
            }
        }
    }
    assert!(twitches.iter().all(|axis| axis.a_minute() < 1.0));
    println!(
        "manual-pilot: still for {longest} ticks at most; twitches a minute {:?}",
        twitches.map(|axis| axis.a_minute())
    );
}

#[test]
fn it_meanders_in_legs_of_random_length_and_any_direction() {
    let mut sim = sim(open(40, 24, Wrap::Both), 3, 0.0);
    let ship = sim.add_enemy(Placement::new("a", [5, 5]), pilot("manual-pilot", "")).unwrap();
    let directions: Vec<[i8; 2]> = (0..6000)
        .map(|_| {
            sim.step();
            let intent = sim.actor(ship).unwrap().intent();
            [intent.x as i8, intent.y as i8]
        })
        .collect();
    let mut legs: Vec<usize> = directions.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    legs.pop();
    assert_eq!(BTreeSet::from_iter(&directions).len(), 8);
    assert!(
        !directions.contains(&[0, 0])
            && legs.iter().all(|&ticks| ticks >= 15)
            && BTreeSet::from_iter(legs).len() > 20
    );
}

#[test]
fn it_intercepts_straight_up_or_down_and_meanders_when_it_has_hovered() {
    let mut sim = sim(open(40, 24, Wrap::None), 0, 0.0);
    sim.add_player(Placement::new("p", [2, 15])).unwrap();
    let ship = sim
        .add_enemy(Placement::new("a", [30, 5]), pilot("manual-pilot", &format!("{STEADY} legs=100")))
        .unwrap();
    assert_eq!(changes(&run(&mut sim, 100)), ["meander > intercept: picked intercept"]);
    assert!(position(&sim, ship).x == 30.5 && (position(&sim, ship).y - 15.5).abs() < 0.07);
    assert_eq!(sim.actor(ship).unwrap().facing(), Facing::Left);
    assert_eq!(changes(&run(&mut sim, 40)), ["intercept > meander: still for too long"]);
}

#[test]
fn it_picks_its_mode_again_after_its_legs() {
    let mut sim = sim(open(400, 400, Wrap::None), 0, 0.0);
    sim.add_player(Placement::new("p", [2, 398])).unwrap();
    sim.add_enemy(Placement::new("a", [200, 100]), pilot("manual-pilot", "leg_spread=0")).unwrap();
    let events = run(&mut sim, 1500);
    assert!(events.iter().all(|(tick, _)| tick % 90 == 1), "{events:?}");
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(changes(&events))),
        ["intercept > meander: picked meander", "meander > intercept: picked intercept"]
    );
}

#[test]
fn when_all_motion_is_cancelled_it_meanders_on_the_same_tick() {
    let mut sim =
        sim(field("......... ......... ......... ....##### ......... .........", Wrap::None), 0, 0.0);
    sim.add_player(Placement::new("p", [0, 5])).unwrap();
    let ship = sim
        .add_enemy(Placement::new("a", [6, 0]), pilot("manual-pilot", &format!("{STEADY} legs=100")))
        .unwrap();
    let mut events = Vec::new();
    for _ in 0..200 {
        events.extend(run(&mut sim, 1));
        assert_ne!(sim.actor(ship).unwrap().observation().velocity(), [0.0; 2].into());
    }
    assert_eq!(changes(&events)[1..], ["intercept > meander: all motion cancelled"]);
}

#[test]
fn pilots_in_a_small_room_keep_off_each_other() {
    let mut sim = sim(open(10, 8, Wrap::None), 1, 0.0);
    sim.add_player(Placement::new("p", [5, 4])).unwrap();
    for at in [[1, 1], [8, 1], [1, 6], [8, 6]] {
        sim.add_enemy(Placement::new("a", at), pilot("manual-pilot", "fire=false")).unwrap();
    }
    run(&mut sim, 20_000);
    assert_eq!(sim.actors().filter(|actor| actor.is_alive()).count(), 5);
}
