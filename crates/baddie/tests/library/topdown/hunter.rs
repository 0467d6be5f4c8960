use baddie::ParamValue::{Number, Switch};
use baddie::topdown::{Hunter, Motor, Navigator, Trip};
use baddie::{Crowd, HunterState, Presence, Rng, Situation};
use baddie_testkit::rooms::{breadth_first, open_cells, pick, scattered};

use super::*;

fn trip(level: &Level, body: &Body, ends: [Cell; 2], diagonal: bool) -> Trip {
    Navigator::new().trip(level, &Motor::new(body, 60).unwrap(), ends[0], ends[1], diagonal).unwrap()
}

fn square(size: f32) -> Body {
    body(|body| (body.width, body.height) = (size, size))
}

#[test]
fn corners() {
    for mut room in Room::both_ways("####### #E....# #####.# #P....# #######") {
        for diagonal in [false, true] {
            let trip = trip(room.sim.level(), &square(0.9), [room.cell(1, 1), room.cell(1, 3)], diagonal);
            assert_eq!((trip.arrived, trip.length, trip.ticks()), (true, Some(10.0), 160));
        }
        let hunter = room.spawn(brain("hunter", []), Facing::Right, square(0.9));
        room.until(160, |room| {
            room.assert_apart();
            assert_ne!(room.actor(hunter).observation().velocity(), [0.0; 2].into());
            room.is_caught()
        });
    }
}

#[test]
fn wide_body() {
    for room in
        Room::both_ways("########## #E.......# #........# ##.####..# #P.......# #........# ##########")
    {
        for (size, length) in [(1, 5.0), (2, 15.0)] {
            let column = if room.mirrored { size } else { 1 };
            let trip =
                trip(room.sim.level(), &square(size as f32), [1, 4].map(|row| room.cell(column, row)), false);
            assert_eq!((trip.arrived, trip.length), (true, Some(length)));
        }
    }
}

#[test]
fn sealed_target() {
    for mut room in Room::both_ways("########## #E....#### #.....#P## #.....#### ##########") {
        let hunter = room.enemy("hunter");
        room.run(600);
        assert_eq!(room.at(hunter), <[f32; 2]>::from(room.cell(5, 2).centre()));
        assert_eq!(room.states(hunter), "unreachable");
    }
}

#[test]
fn a_hundred_hunters_do_not_search_again_for_a_sealed_target() {
    let mut level = Level::new(256, 256).unwrap();
    for cell in [[127, 128], [129, 128], [128, 127], [128, 129]] {
        level.set(cell, Tile::Solid).unwrap();
    }
    let motor = Motor::new(&body(|body| body.speed = 20.0), 60).unwrap();
    let players = [Observation::new([128.5; 2], [1.0; 2])];
    let mut navigator = Navigator::new();
    let mut crowd = Crowd::new();
    let start = |index: i32| motor.place(&level, [index % 10 * 28, index / 10 * 28]).unwrap();
    let mut hunters: Vec<_> = (0..100).map(|index| (Hunter::default(), start(index))).collect();
    (0..)
        .zip(&hunters)
        .for_each(|(id, (_, state))| crowd.set(&motor.observe(state).with_id(id), Presence::Enemy));
    let mut searched = Vec::new();
    for _ in 0..3000 {
        let before = navigator.cells_searched();
        for (id, (hunter, state)) in (0..).zip(&mut hunters) {
            let me = motor.observe(state).with_id(id);
            let situation = Situation::new(&level, me).with_opponents(&players).with_crowd(&mut crowd);
            let intent = hunter.think(situation, &motor, &mut navigator);
            motor.step_among(&level, &mut crowd, id, state, intent);
            assert_eq!(hunter.state(), HunterState::Unreachable);
        }
        searched.push(navigator.cells_searched() - before);
    }
    assert!(searched[0] <= 256 * 256);
    // What is left is stepping round one another.
    assert!(searched[1..].iter().all(|&cells| cells < 256 * 256 / 8), "{:?}", searched[1..].iter().max());
    assert_eq!(searched[2500..].iter().sum::<u64>(), 0);
}

#[test]
fn diagonals_shorten_a_route_but_never_cut_a_corner() {
    let ends = [Cell::new(0, 0), Cell::new(2, 2)];
    let length = |rows: &str| trip(Room::new(rows).sim.level(), &square(0.5), ends, true).length;
    assert!((length("... ... ...").unwrap() - 8_f64.sqrt()).abs() < 1e-9);
    assert_eq!((length("... .#. ..."), length("..# .#. #..")), (Some(4.0), None));
}

#[test]
fn it_goes_round_dear_ground_and_hazards_and_across_joined_edges() {
    let mut room = Room::new("E.P ...");
    room.sim.set_cost([1, 0], 4).unwrap();
    let hunter = room.enemy("hunter");
    assert_eq!(room.cells(hunter, 3), "0,1 1,1 2,1");
    let mut room = Room::new("E^P ...");
    let hunter = room.enemy("hunter");
    assert_eq!(room.cells(hunter, 3), "0,1 1,1 2,1");
    let mut room = Room::build(".E#P...", Wrap::X, false);
    let hunter = room.enemy("hunter");
    assert_eq!(room.cells(hunter, 3), "0,0 6,0 5,0");
}

#[test]
fn edits_take_effect_by_themselves() {
    let mut room = Room::new("E...#..P ....#...");
    let hunter = room.enemy("hunter");
    room.run(99);
    room.sim.set_tile([4, 0], Tile::Empty).unwrap();
    room.run(3);
    room.sim.set_tile([4, 0], Tile::Solid).unwrap();
    room.sim.set_tile([4, 1], Tile::Empty).unwrap();
    room.until(99, Room::is_caught);
    room.run(1);
    assert_eq!(room.states(hunter), "unreachable chase arrived");
}

#[test]
fn a_small_budget_delays_it_but_does_not_stop_it() {
    let mut room = Room::new("E.............. ############### ..............P");
    room.sim.set_tile([7, 1], Tile::Empty).unwrap();
    let hunter =
        room.spawn(brain("hunter", [("search_budget", Number(2.0))]), Facing::Right, Body::default());
    room.until(400, Room::is_caught);
    assert_eq!(room.states(hunter), "planning chase");
}

#[test]
fn it_arrives_whenever_a_plain_search_says_it_can() {
    let mut reached = 0;
    for seed in 0..cases(1500) {
        let rng = &mut Rng::new(seed);
        let size = [pick(rng, &[3, 9, 16, 70]), pick(rng, &[3, 8, 13])];
        let share = pick(rng, &[0.05, 0.15, 0.35]);
        let mut level = scattered(rng, size, share, &[Tile::Solid, Tile::Water, Tile::Grass, Tile::Hazard]);
        level.set_wrap(pick(rng, &[Wrap::None, Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]));
        let body = random_body(rng);
        let diagonal = rng.below(2) == 0;
        let block = [body.width, body.height].map(|size| size.ceil() as i32);
        let open = open_cells(&level, block);
        if open.is_empty() {
            continue;
        }
        let ends = [pick(rng, &open), pick(rng, &open)];
        let moves = breadth_first(&level, ends[0], block).get(&ends[1]).copied();
        let trip = trip(&level, &body, ends, diagonal);
        let context = format!("seed {seed}: {body:?} {ends:?} {diagonal} {}\n{level}", level.wrap());
        assert_eq!((trip.reachable, trip.arrived), (moves.is_some(), moves.is_some()), "{context}");
        let Some(moves) = moves else { continue };
        let Some(length) = trip.length else { continue };
        assert!(if diagonal { length <= moves.into() } else { length == f64::from(moves) }, "{context}");
        let motor = Motor::new(&body, 60).unwrap();
        let [mut state, goal] = ends.map(|cell| motor.place(&level, cell).unwrap());
        assert!(
            trip.steps.iter().all(|step| motor.step(&level, &mut state, step.intent).is_none()),
            "{context}"
        );
        let [end, goal] = [state, goal].map(|state| motor.observe(&state).position());
        assert!((end.x - goal.x).abs() + (end.y - goal.y).abs() < 0.003, "{context}");
        // A tick may be lost at each turn, and a stepping body takes at most one step in one.
        let speed = (body.speed / 60.0).min(body.step.filter(|&step| step > 0.0).unwrap_or(9.0));
        assert!(trip.ticks() as f64 <= length / f64::from(speed) * 1.01 + f64::from(moves + 1), "{context}");
        reached += 1;
    }
    assert!(reached > 700);
}

#[test]
fn it_catches_any_player_that_it_can_reach_after_being_knocked_about() {
    for seed in 0..cases(600) {
        let rng = &mut Rng::new(seed);
        let mut level = scattered(rng, [12, 9], 0.15, &[Tile::Solid, Tile::Water]);
        level.set_wrap(pick(rng, Wrap::ALL));
        let body = random_body(rng);
        let mut players = random_body(rng);
        let block = [body.width, body.height].map(|size| size.ceil() as i32);
        let mut room = Room::of(level.clone());
        let start = pick(rng, &open_cells(&level, block));
        // A tiny player can hide between the places where a stepping body stops.
        let least = if body.step > Some(0.0) { 0.9 } else { 0.0 };
        (players.width, players.height) = (players.width.clamp(least, 1.0), players.height.clamp(least, 1.0));
        room.player = room
            .sim
            .add_player(Placement::new("", pick(rng, &open_cells(&level, [1, 1]))).with_body(players))
            .ok();
        let diagonal = rng.below(2) == 0;
        let hunter =
            room.add(start, brain("hunter", [("diagonal", Switch(diagonal))]), Facing::Right, body.clone());
        for _ in 0..4 {
            room.walk(pick(rng, Facing::ALL), rng.below(20));
            let velocity = [0; 2].map(|_| 20.0 * rng.unit() - 10.0);
            room.sim.knock(hunter, room.at(hunter), velocity).unwrap();
        }
        room.run(40);
        let player = room.actor(room.player.unwrap()).cell();
        let reach = breadth_first(&level, level.wrapped(room.actor(hunter).cell()).unwrap(), block);
        if reach.contains_key(&player) {
            room.run((reach[&player] as f32 * 60.0 / body.speed.min(15.0)) as u32 + 200);
            assert_eq!(room.actor(hunter).state(), "arrived", "seed {seed}: {body:?}\n{room}");
            assert!(room.is_caught(), "seed {seed}: {body:?}\n{room}");
        }
    }
}

#[test]
fn a_body_left_a_hair_out_of_line_does_not_snag_on_a_corner() {
    for (name, step) in [("hunter", 0.0), ("hunter", 0.5), ("skull", 0.0), ("skull", 0.5)] {
        let mut room = Room::new("E. .# .# P#");
        let enemy = room.spawn(brain(name, []), Facing::Down, body(|body| body.step = Some(step)));
        room.sim.knock(enemy, [0.5003, 0.5], [0.0; 2]).unwrap();
        room.until(40, Room::is_caught);
    }
}

#[test]
fn a_bat_flies_through_a_platformer() {
    let level: Level = "...#...\n...#...\n.......\n===#..#\n.......\n#######".parse().unwrap();
    let mut room = Room { sim: Sim::new(World::Platformer, level), ..Room::new(".") };
    room.sim.add_player(Placement::new("", [1, 4])).unwrap();
    room.add(Cell::new(6, 0), brain("hunter", []), Facing::Left, square(0.6));
    room.until(160, Room::is_caught);
}
