//! Crowds, and the brains that walk on a hunter's legs.

use baddie::topdown::{Hunter, HunterParams, Motor, Navigator};

use super::*;

fn guard(route: [Cell; 2]) -> Brain {
    brain("guard", [("route", ParamValue::Cells(route.into()))])
}

#[test]
fn a_crowd_comes_through_alive() {
    let mut lost = Vec::new();
    let mut late = Vec::new();
    let count = cases(12);
    for seed in 0..count {
        let rng = &mut Rng::new(seed);
        let mut room = Room::of(workshop(rng, 0));
        let body = [
            Body::default(),
            whole_steps(),
            body(|body| (body.width, body.height) = (0.7, 0.7)),
            body(|body| body.acceleration = Some(30.0)),
        ][seed as usize % 4]
            .clone();
        let mut params = HunterParams::default();
        params.any_angle = seed % 4 >= 2;
        let alone = Navigator::new().trip_with(
            room.sim.level(),
            &Motor::new(&body, 60).unwrap(),
            [0, 3],
            [13, 3],
            &params,
        );
        let is_easy = alone.is_ok_and(|trip| trip.arrived && trip.ticks() < 450);
        room.player = room.sim.add_player(Placement::new("player", [13, 3])).ok();
        for row in 0..6 {
            room.add(
                Cell::new(0, row),
                Hunter::new(params.clone()).unwrap().into(),
                Facing::Right,
                body.clone(),
            );
        }
        for _ in 0..1200 {
            room.run(1);
            room.assert_apart();
        }
        lost.extend((room.deaths() > 0).then_some(seed));
        late.extend((is_easy && !room.is_caught()).then_some(seed));
    }
    assert_eq!((lost, late), (vec![], vec![]));
}

#[test]
fn guards_that_meet_across_spikes_take_turns() {
    for mut room in Room::both_ways("...#####... E.........E ...#####...") {
        room.spikes([5, 5], 1.0, 1.5);
        let ends = [room.cell(0, 1), room.cell(10, 1)];
        let guards = [[ends[1], ends[0]], ends]
            .map(|route| (room.add(route[1], guard(route), Facing::Up, Body::default()), route));
        for (id, route) in guards {
            for end in route {
                room.until(3000, |room| room.actor(id).cell() == end);
            }
        }
        assert_eq!(room.deaths(), 0);
    }
}

#[test]
fn a_guard_keeps_to_a_route_through_a_link_and_over_spikes() {
    let mut room = Room::new("E...#.... ....#....");
    let mut door = Link::new([3, 0], [5, 0]);
    door.both_ways = true;
    room.sim.add_link(door).unwrap();
    room.spikes([7, 8], 1.0, 2.5);
    room.spawn(guard([Cell::new(7, 1), Cell::new(0, 0)]), Facing::Right, Body::default());
    room.until(3000, |room| room.entries() == 6);
    assert_eq!(room.deaths(), 0);
}

#[test]
fn a_companion_follows_and_a_runner_flees_over_spikes() {
    for (name, rows) in
        [("companion", "E...........P ............."), ("runner", "P.E.......... .............")]
    {
        for mut room in Room::both_ways(rows) {
            room.spikes([4, 5], 1.0, 1.5);
            let id = room.enemy(name);
            room.run(600);
            assert!(
                room.deaths() == 0 && room.cell(room.actor(id).cell().column, 0).column > 5,
                "{name}\n{room}"
            );
        }
    }
}

#[test]
fn a_snapshot_goes_on_exactly() {
    for seed in 0..cases(4) {
        let mut room = Room::of(workshop(&mut Rng::new(seed), 2));
        room.sim.add_player(Placement::new("player", [13, 3])).unwrap();
        for row in [1, 5] {
            room.add(Cell::new(0, row), brain("hunter", []), Facing::Right, Body::default());
        }
        for _ in 0..12 {
            let mut copy = Room::of(workshop(&mut Rng::new(seed), 2));
            copy.sim.restore(&room.sim.snapshot()).unwrap();
            [&mut room, &mut copy].into_iter().for_each(|room| room.run(29));
            assert!(room.sim.snapshot().as_bytes() == copy.sim.snapshot().as_bytes(), "seed {seed}\n{room}");
        }
    }
}
