//! Top-down bodies with an acceleration or a turning rate.

use baddie::Rng;
use baddie::topdown::Motor;
use baddie_testkit::rooms::{open_cells, pick, scattered};

use super::any_angle::{angle, trip};
use super::*;

fn speed(velocity: baddie::Vec2) -> f32 {
    velocity.x.hypot(velocity.y)
}

#[test]
fn no_input_beats_the_limits() {
    let level = Level::new(200, 200).unwrap();
    for seed in 0..cases(60) {
        let rng = &mut Rng::new(seed);
        let body = with_inertia(rng, Body::default());
        let rate = pick(rng, &[30, 60, 120]);
        let motor = Motor::for_player(&body, rate).unwrap();
        let mut state = motor.place(&level, [100, 100]).unwrap();
        let mut intent = Intent::default();
        for tick in 0..600 {
            if tick % 40 == 0 {
                intent = Intent::new(pick(rng, &[-1.0, 0.0, 0.4, 1.0]), pick(rng, &[-1.0, 0.0, 1.0]));
            }
            let before = motor.observe(&state).velocity();
            let heading = motor.heading(&state);
            motor.step(&level, &mut state, intent);
            let after = motor.observe(&state).velocity();
            let change = (after.x - before.x).hypot(after.y - before.y) * rate as f32;
            assert!(
                body.acceleration
                    .is_none_or(|most| change <= 1.1 * most + 0.2 || speed(before).max(speed(after)) < 0.17)
                    && speed(after) < 3.76,
                "seed {seed}"
            );
            let turn = angle(heading, motor.heading(&state)).abs();
            let rounding = if speed(after) > 0.0 { 0.2 / speed(after) } else { 0.01 };
            assert!(
                body.turn_rate.is_none_or(|most| turn <= most / rate as f32 + rounding),
                "seed {seed}: {turn}"
            );
        }
    }
}

#[test]
fn a_player_turns_on_the_spot_speeds_up_and_skids() {
    let level = Level::new(30, 30).unwrap();
    for step in [None, Some(0.5)] {
        let body =
            body(|body| (body.acceleration, body.turn_rate, body.step) = (Some(7.5), Some(180.0), step));
        let motor = Motor::for_player(&body, 60).unwrap();
        let mut state = motor.place(&level, [0, 0]).unwrap();
        let mut hold = |intent: Intent, ticks: u32| {
            (0..ticks).for_each(|_| assert_eq!(motor.step(&level, &mut state, intent), None));
            motor.observe(&state)
        };
        assert!(hold(toward(Facing::Down), 29).position().y < 0.51);
        assert!((speed(hold(toward(Facing::Down), 15).velocity()) - 1.875).abs() < 0.15);
        let running = hold(toward(Facing::Down), 60).position().y;
        let skid = hold(Intent::default(), 60).position().y - running;
        assert!(if step.is_some() { skid < 0.5 } else { (skid - 0.92).abs() < 0.03 }, "{skid}");
    }
}

#[test]
fn every_brain_that_chases_still_catches() {
    for (seed, name) in
        (0..12).flat_map(|seed| ["hunter", "guard", "skull", "alma", "ghost"].map(|name| (seed, name)))
    {
        for mut room in Room::both_ways("#...... E..T... ......P") {
            let rng = &mut Rng::new(seed);
            let step = pick(rng, &[None, Some(0.0), Some(0.5)]);
            room.spawn(brain(name, []), Facing::Right, with_inertia(rng, body(|body| body.step = step)));
            room.until(1800, Room::is_caught);
        }
    }
}

#[test]
fn a_classic_brain_takes_the_same_way_with_inertia() {
    for (seed, name) in (0..6).flat_map(|seed| ["skull", "don-medusa"].map(|name| (seed, name))) {
        let [plain, heavy] =
            [Body::default(), with_inertia(&mut Rng::new(seed), Body::default())].map(|body| {
                let mut room = Room::new("E..#.... .#.#.##. .#...#.. .#####.P");
                let enemy = room.spawn(brain(name, []), Facing::Right, body);
                room.cells(enemy, 10)
            });
        assert_eq!(plain, heavy, "{name}");
    }
}

#[test]
fn it_rounds_corners_without_touching_or_stopping() {
    for room in
        Room::both_ways("............ ............ ########.... ########.... ............ ............")
    {
        for (acceleration, turn_rate) in [(Some(10.0), None), (Some(20.0), Some(270.0)), (None, Some(270.0))]
        {
            let body = body(|body| {
                (body.width, body.height, body.acceleration, body.turn_rate) =
                    (0.7, 0.7, acceleration, turn_rate);
            });
            let trip = trip(room.sim.level(), &body, [room.cell(0, 0), room.cell(0, 5)]);
            let walls = baddie_testkit::visibility::Visibility::new(room.sim.level(), [0.72; 2]);
            assert!(trip.arrived && trip.ticks() < 430, "{}", trip.ticks());
            for step in &trip.steps[70..trip.ticks() - 40] {
                let at = <[f32; 2]>::from(step.body.position()).map(f64::from);
                assert!(walls.sees(at, at) && speed(step.body.velocity()) > 1.5, "{body:?} {step:?}");
            }
        }
    }
}

#[test]
fn nobody_slides_into_a_hazard_after_a_player_who_jumps_about() {
    for seed in 0..cases(150) {
        let rng = &mut Rng::new(seed);
        let mut room = Room::of(scattered(rng, [16, 12], 0.15, &[Tile::Hazard, Tile::Hazard, Tile::Solid]));
        let open = open_cells(room.sim.level(), [1, 1]);
        room.player = room.sim.add_player(Placement::new("", open[0])).ok();
        for _ in 0..4 {
            let size = pick(rng, &[0.5, 1.0]);
            let speed = pick(rng, &[3.75, 9.0]);
            let body =
                with_inertia(rng, body(|body| (body.width, body.height, body.speed) = (size, size, speed)));
            let switch = pick(rng, &["any_angle", "any_angle", "diagonal", "pack"]);
            let placement = Placement::new("", pick(rng, &open)).with_body(body);
            room.sim.add_enemy(placement, brain("hunter", [(switch, ParamValue::Switch(true))])).ok();
        }
        for _ in 0..15 {
            let seen = Observation::new(pick(rng, &open).centre(), [1.0; 2]);
            room.sim.observe(room.player.unwrap(), seen).unwrap();
            for _ in 0..10 + rng.below(90) {
                let before = Vec::from_iter(room.sim.actors().map(Actor::observation));
                room.run(1);
                let dead = before
                    .iter()
                    .filter(|seen| room.sim.actors().all(|actor| actor.observation().id() != seen.id()));
                assert_eq!(Vec::from_iter(dead), [&before[0]; 0], "seed {seed}\n{room}");
            }
            room.assert_apart();
            assert_eq!(room.count(|event| matches!(event, Event::Died { .. })), 0, "seed {seed}\n{room}");
        }
    }
}
