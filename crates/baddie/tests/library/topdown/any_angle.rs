//! Routes at any angle, for one body.

use baddie::ParamValue::Number;
use baddie::draw::Layer;
use baddie::topdown::paths::{DistanceField, Grid, Mover, PathFinder};
use baddie::topdown::{Hunter, HunterParams, Motor, Navigator, Trip};
use baddie::{HunterState, Rng, Situation};
use baddie_testkit::rooms::{breadth_first, open_cells, pick, scattered};
use baddie_testkit::visibility::{Visibility, walked};

use super::*;

pub fn params() -> HunterParams {
    let mut params = HunterParams::default();
    params.any_angle = true;
    params
}

pub fn trip(level: &Level, body: &Body, [from, to]: [Cell; 2]) -> Trip {
    Navigator::new().trip_with(level, &Motor::new(body, 60).unwrap(), from, to, &params()).unwrap()
}

/// The angle in degrees between two velocities.
pub fn angle(one: baddie::Vec2, other: baddie::Vec2) -> f32 {
    (one.x * other.y - one.y * other.x).atan2(one.x * other.x + one.y * other.y).to_degrees()
}

#[test]
fn the_reference_knows_lengths_that_can_be_worked_out() {
    let level: Level = ".....\n..#..\n.....".parse().unwrap();
    let shortest =
        |size: f32| Visibility::new(&level, [size; 2]).shortest([0, 1].into(), [4, 1].into(), 9.0).unwrap();
    assert!((shortest(1.0) - (2.0 + 2.0 * 2_f64.sqrt())).abs() < 1e-9);
    assert!((shortest(0.5) - (1.5 + 2.0 * 1.25_f64.hypot(0.75))).abs() < 1e-9);
}

#[test]
fn routes_and_walks_are_within_a_hundredth_of_the_shortest() {
    for size in [[1.0, 1.0], [0.5, 0.5], [1.5, 0.75]] {
        let mut ratios = Vec::new();
        for seed in 0..cases(80) {
            let rng = &mut Rng::new(seed);
            let share = pick(rng, &[0.03, 0.1, 0.2]);
            let level = scattered(rng, [40, 30], share, &[Tile::Solid]);
            let open = open_cells(&level, size.map(|side: f32| side.ceil() as i32));
            let ends = [pick(rng, &open), pick(rng, &open)];
            let trip = trip(&level, &body(|body| [body.width, body.height] = size), ends);
            let shortest = Visibility::new(&level, size).shortest(ends[0], ends[1], 1e4);
            assert_eq!(
                (trip.reachable, trip.arrived),
                (shortest.is_some(), shortest.is_some()),
                "seed {seed}"
            );
            let Some((shortest, planned)) = shortest.zip(trip.length).filter(|_| ends[0] != ends[1]) else {
                continue;
            };
            let ratio = [planned, walked(&trip), trip.ticks() as f64 / 16.0].map(|length| length / shortest);
            assert!(
                ratio[0] > 0.9999 && ratio[1] > 0.9999 && ratio[1] < 1.08,
                "seed {seed}, {size:?}: {ratio:?}"
            );
            ratios.push(ratio);
        }
        let means =
            [0, 1, 2].map(|kind| ratios.iter().map(|ratio| ratio[kind]).sum::<f64>() / ratios.len() as f64);
        assert!(
            ratios.len() > 40 && means[0] < 1.005 && means[1] < 1.01 && means[2] < 1.02,
            "{size:?}: {means:?}"
        );
    }
}

#[test]
fn the_path_tools_give_the_corners() {
    let level: Level = ".....\n..#..\n..#..".parse().unwrap();
    let grid = Grid::new(&level, Mover::any_angle([0.5, 0.5]));
    let path = PathFinder::new().find(&grid, [0, 2], [4, 2]).unwrap();
    let points = [[0.5, 2.5], [1.75, 0.75], [3.25, 0.75], [4.5, 2.5]].map(baddie::Vec2::from);
    assert!(path.points().eq(points), "{path:?}");
    assert!(
        (path.length() - (1.5 + 2.0 * 1.25_f64.hypot(1.75))).abs() < 1e-3 && path.cost() == path.length()
    );
    assert_eq!([path.cells()[0], *path.cells().last().unwrap()], [[0, 2], [4, 2]].map(Cell::from));
    let mut field = DistanceField::new(&grid, [Cell::new(4, 2)]);
    assert_eq!(field.waypoints(&grid, [0, 2]).count(), 0);
    field.fill(&grid);
    assert!(field.waypoints(&grid, [0, 2]).eq(points.into_iter().skip(1)));
}

#[test]
fn it_arrives_whenever_a_plain_search_says_it_can() {
    for seed in 0..cases(1200) {
        let rng = &mut Rng::new(seed);
        let size = [pick(rng, &[3, 9, 16, 40]), pick(rng, &[2, 8, 13])];
        let share = pick(rng, &[0.05, 0.15, 0.3]);
        let mut level = scattered(rng, size, share, &[Tile::Solid, Tile::Hazard]);
        level.set_wrap(pick(rng, &[Wrap::None, Wrap::None, Wrap::X, Wrap::Both]));
        let mut body = random_body(rng);
        (body.step, body.speed) = (None, body.speed.min(size[0].min(size[1]) as f32 * 20.0));
        let body = if seed % 2 == 0 { with_inertia(rng, body) } else { body };
        let block = [body.width, body.height].map(|size| size.ceil() as i32);
        let open = open_cells(&level, block);
        if open.is_empty() {
            continue;
        }
        for _ in 0..pick(rng, &[0, 0, 30]) {
            level.set_cost(pick(rng, &open), pick(rng, &[2, 9])).unwrap();
        }
        let ends = [pick(rng, &open), pick(rng, &open)];
        let has_route = breadth_first(&level, ends[0], block).contains_key(&ends[1]);
        let mut params = params();
        params.any_angle = seed % 8 != 0;
        let motor = Motor::new(&body, 60).unwrap();
        let trip = Navigator::new().trip_with(&level, &motor, ends[0], ends[1], &params).unwrap();
        let context = format!("seed {seed}: {body:?} {ends:?} {}\n{level}", level.wrap());
        assert_eq!((trip.reachable, trip.arrived), (has_route, has_route), "{context}");
        let mut state = motor.place(&level, ends[0]).unwrap();
        assert!(
            trip.steps.iter().all(|step| motor.step(&level, &mut state, step.intent).is_none()),
            "dies, {context}"
        );
        let seconds = trip.length.map(|length| 3.0 + length * (1.2 / f64::from(body.speed) + 1.2));
        assert!(
            seconds.is_none_or(|most| trip.ticks() as f64 <= 60.0 * most),
            "{} ticks, {context}",
            trip.ticks()
        );
    }
}

#[test]
fn it_goes_round_dear_ground_unless_that_costs_more() {
    for (cost, crosses) in [(9, false), (2, true)] {
        let mut level = Level::new(15, 15).unwrap();
        (0..13).for_each(|row| level.set_cost([7, row], cost).unwrap());
        let trip = trip(&level, &Body::default(), [[1, 6], [13, 6]].map(Cell::from));
        let mut places = trip.steps.iter().map(|step| step.body.position());
        assert_eq!(places.any(|at| (at.x - 7.5).abs() < 0.9 && at.y < 13.4), crosses);
        let shortest = if crosses { 12.0 } else { 2.0 + 2.0 * 5_f64.hypot(7.0) };
        assert!(trip.arrived && (walked(&trip) - shortest).abs() < 0.3, "{}", walked(&trip));
    }
}

#[test]
fn it_takes_a_straight_line_across_joined_edges() {
    let mut level = Level::new(20, 20).unwrap();
    level.set_wrap(Wrap::Both);
    let trip = trip(&level, &Body::default(), [[1, 2], [18, 18]].map(Cell::from));
    assert_eq!((trip.length, trip.arrived), (Some(5.0), true));
    assert!(trip.ticks().abs_diff(80) <= 1);
}

#[test]
fn a_target_that_is_moved_on_often_is_followed_at_full_speed_in_a_smooth_curve() {
    for acceleration in [None, Some(15.0)] {
        let level = Level::new(60, 60).unwrap();
        let motor = Motor::new(&body(|body| body.acceleration = acceleration), 60).unwrap();
        let mut hunter = Hunter::new(params()).unwrap();
        let mut navigator = Navigator::new();
        let mut state = motor.place(&level, [2, 2]).unwrap();
        let mut target = Cell::new(0, 0);
        for tick in 0..600 {
            let before = motor.observe(&state);
            if tick % 15 == 0 {
                target =
                    Cell::new(before.position().x as i32 + 4, before.position().y as i32 + tick / 15 % 4);
            }
            let intent = hunter.pursue(Situation::new(&level, before), &motor, &mut navigator, target);
            motor.step(&level, &mut state, intent);
            let after = motor.observe(&state).velocity();
            assert!(
                tick < 20 || after.x.hypot(after.y) > 3.4 && angle(before.velocity(), after).abs() < 10.0,
                "{tick}"
            );
        }
    }
}

#[test]
fn hunters_with_one_target_share_a_search() {
    let level = scattered(&mut Rng::new(1), [64, 64], 0.1, &[Tile::Solid]);
    let motor = Motor::new(&Body::default(), 60).unwrap();
    let open = open_cells(&level, [1, 1]);
    let mut navigator = Navigator::new();
    let mut params = params();
    params.search_budget = 1_000_000;
    for &cell in open.iter().step_by(40) {
        let me = motor.observe(&motor.place(&level, cell).unwrap());
        Hunter::new(params.clone()).unwrap().pursue(
            Situation::new(&level, me),
            &motor,
            &mut navigator,
            open[2000],
        );
    }
    assert!((3000..2 * 64 * 64).contains(&navigator.cells_searched()), "{}", navigator.cells_searched());
}

#[test]
fn it_keeps_to_its_budget_follows_edits_and_draws_its_line() {
    let mut room = Room::new("E........ ......... ####.#### ......... ........P");
    let mut hunter = any_angle("hunter");
    hunter.set("search_budget", Number(64.0)).unwrap();
    let hunter = room.spawn(hunter, Facing::Right, Body::default());
    room.run(40);
    let shapes = room.sim.draw(Layer::Route);
    assert!(shapes.len() == 1 && shapes[0].points.len() == 4, "{shapes:?}");
    room.sim.set_tile([4, 2], Tile::Solid).unwrap();
    room.sim.set_tile([0, 2], Tile::Empty).unwrap();
    room.until(300, Room::is_caught);
    assert!(room.states(hunter).starts_with("planning chase"), "{}", room.states(hunter));
}

#[test]
fn a_guard_patrols_strikes_and_flees_at_any_angle() {
    let mut room = Room::new("E......... .......... .......... .......P.. ..........");
    let mut guard = any_angle("guard");
    guard.set("flee_health", Number(0.4)).unwrap();
    let guard = room.spawn(guard, Facing::Right, body(|body| body.acceleration = Some(20.0)));
    room.until(60, |room| {
        (15.0..35.0).contains(&angle([1.0, 0.0].into(), room.actor(guard).observation().velocity()))
    });
    room.until(300, |room| room.count(|event| matches!(event, Event::Hurt { .. })) > 0);
    room.sim.set_health(guard, 1).unwrap();
    room.until(200, |room| room.at(guard)[0] < 2.0);
}

/// A game that obeys a tick late, eases toward the stick, and lets a body sink a little into walls.
#[test]
fn it_arrives_when_the_game_moves_the_body() {
    for seed in 0..cases(100) {
        let rng = &mut Rng::new(seed);
        let level = scattered(rng, [20, 14], 0.15, &[Tile::Solid]);
        let open = open_cells(&level, [1, 1]);
        let from = pick(rng, &open);
        let to = pick(rng, &open);
        let easing = pick(rng, &[1.0, 0.25]);
        let Some(&moves) = breadth_first(&level, from, [1, 1]).get(&to) else { continue };
        let walls = Visibility::new(&level, [0.68; 2]);
        let mut room = Room::of(level);
        room.sim.add_player(Placement::new("", to)).unwrap();
        let body = body(|body| {
            (body.width, body.height, body.acceleration) = (0.7, 0.7, (easing < 1.0).then_some(25.0))
        });
        let hunter = room.add(from, any_angle("hunter"), Facing::Right, body);
        let mut at = room.at(hunter);
        let mut velocity = [0.0_f32; 2];
        let mut held = Intent::default();
        for _ in 0..moves * 20 + 60 {
            room.sim.observe(hunter, Observation::new(at, [0.7; 2]).with_velocity(velocity)).unwrap();
            room.run(1);
            for axis in 0..2 {
                velocity[axis] += easing * (3.75 * [held.x, held.y][axis] - velocity[axis]);
                let mut next = at;
                next[axis] += velocity[axis] / 60.0;
                if walls.sees(at.map(f64::from), next.map(f64::from)) {
                    at = next
                } else {
                    velocity[axis] = 0.0
                }
            }
            held = room.actor(hunter).intent();
        }
        assert!(
            room.is_caught() && room.actor(hunter).state() == HunterState::Arrived.name(),
            "seed {seed}\n{room}"
        );
    }
}
