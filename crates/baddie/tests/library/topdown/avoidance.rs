//! Crowds that move at any angle.

use baddie::Rng;
use baddie::topdown::{Hunter, Motor};
use baddie_testkit::rooms::{open_cells, pick, scattered};

use super::any_angle::{angle, params};
use super::crowds::{Errands, halls, random_errands};
use super::*;

/// The same errands, with each hunter at any angle or not.
fn steering(mut errands: Errands, mut steers: impl FnMut() -> bool) -> Errands {
    errands
        .walkers
        .iter_mut()
        .filter(|_| steers())
        .for_each(|walker| walker.1 = Hunter::new(params()).unwrap());
    errands
}

fn round(size: f32, acceleration: Option<f32>) -> Body {
    body(|body| (body.width, body.height, body.acceleration) = (size, size, acceleration))
}

/// The ticks that all take, and how many times one of them stops on the way, turns sharply or wobbles.
fn watch(errands: &mut Errands) -> (u32, u32) {
    let mut twitches = 0;
    let mut turns = vec![0.0_f32; errands.walkers.len()];
    for tick in 0..3000 {
        let seen = |errands: &Errands| {
            Vec::from_iter(errands.walkers.iter().map(|walker| walker.2.observe(&walker.3)))
        };
        let before = seen(errands);
        errands.step();
        for (index, after) in seen(errands).iter().enumerate() {
            let goal = errands.walkers[index].4.centre();
            let at = after.position();
            let turn = angle(before[index].velocity(), after.velocity());
            let turn = if before[index].velocity() == [0.0; 2].into() || after.velocity() == [0.0; 2].into() {
                0.0
            } else {
                turn
            };
            let stops = after.velocity() == [0.0; 2].into() && before[index].velocity() != after.velocity();
            let wobbles = std::mem::replace(&mut turns[index], turn) * turn < -9.0;
            twitches += u32::from(
                (goal.x - at.x).hypot(goal.y - at.y) > 0.5 && (stops || wobbles || turn.abs() > 30.0),
            );
        }
        if errands.walkers.iter().all(|walker| walker.1.state() == baddie::HunterState::Arrived) {
            return (tick, twitches);
        }
    }
    panic!("they never arrive");
}

#[test]
fn two_that_meet_in_the_open_pass_without_a_twitch() {
    for other in [[[14, 7], [0, 7]], [[7, 0], [7, 14]], [[12, 2], [2, 12]], [[7, 7], [7, 7]]] {
        for body in [round(1.0, None), round(0.6, None), round(0.8, Some(12.0))] {
            let errands = [[[0, 7], [14, 7]], other].map(|[from, to]| (body.clone(), from.into(), to.into()));
            let (ticks, twitches) =
                watch(&mut steering(Errands::new(Level::new(15, 15).unwrap(), false, errands), || true));
            assert!(ticks < 290 && twitches == 0, "{other:?} {body:?}: {ticks} ticks, {twitches} twitches");
        }
    }
}

#[test]
fn a_ring_changes_sides_with_hardly_a_twitch() {
    for body in [round(1.0, None), round(0.8, Some(12.0))] {
        let places = [[9, 0], [8, 4], [4, 8], [0, 9], [-4, 8], [-8, 4]];
        let errands = places.into_iter().flat_map(|[x, y]| [[x, y], [-x, -y]]);
        let errands =
            errands.map(|[x, y]| (body.clone(), Cell::new(10 + x, 10 + y), Cell::new(10 - x, 10 - y)));
        let (ticks, twitches) =
            watch(&mut steering(Errands::new(Level::new(21, 21).unwrap(), false, errands), || true));
        assert!(ticks < 600 && twitches <= 12, "{body:?}: {ticks} ticks, {twitches} twitches");
    }
}

#[test]
fn other_teams_are_neither_dodged_nor_asked_for_room() {
    for steers in [false, true] {
        let errands =
            [[0, 8], [8, 0]].map(|[from, to]| (Body::default(), Cell::new(from, 1), Cell::new(to, 1)));
        let mut errands = steering(Errands::new(Level::new(9, 3).unwrap(), false, errands), || steers);
        errands.crowd.set_team(1, 1);
        for _ in 0..130 {
            errands.think_and_move();
            assert!(errands.walkers.iter().all(|walker| walker.2.observe(&walker.3).position().y == 1.5));
        }
        assert!(errands.walkers.iter().all(|walker| walker.1.state() == baddie::HunterState::Arrived));
    }
}

#[test]
fn crowds_pass_through_a_door_both_ways_at_once() {
    for (size, acceleration) in [(1.0, None), (0.5, None), (0.8, Some(30.0))] {
        let errands = (0..40).map(|index| {
            let ends = [8, 24].map(|column| Cell::new(column + index / 34, index / 2 % 17));
            let side = index as usize % 2;
            (round(size, acceleration), ends[side], Cell::new([40, 1][side], index % 17))
        });
        let mut errands = steering(Errands::new(halls(), false, errands), || true);
        errands.finish(true, 60 * 120).unwrap_or_else(|stuck| panic!("{stuck}"));
    }
}

#[test]
fn two_that_meet_in_a_corridor_use_the_passing_place() {
    for rows in ["......... #.#######", "......... #######.#", "...###... ......... ...###..."] {
        for body in [round(1.0, None), round(0.4, None), round(0.8, Some(10.0))] {
            let level = Room::new(rows).sim.level().clone();
            let row = i32::from(rows.len() > 20);
            let errands =
                [[0, 8], [8, 0]].map(|[from, to]| (body.clone(), Cell::new(from, row), Cell::new(to, row)));
            let mut errands = steering(Errands::new(level, false, errands), || true);
            errands.finish(false, 1500).unwrap_or_else(|stuck| panic!("{stuck}"));
        }
    }
}

#[test]
fn mixed_crowds_all_get_there_in_random_rooms() {
    let stuck = (0..cases(400)).filter_map(|seed| {
        let (mut errands, context) = random_errands(seed, 0.2, seed % 2 == 0);
        let rng = &mut Rng::new(!seed);
        for walker in errands.walkers.iter_mut().filter(|_| seed % 3 > 0) {
            let size = walker.2.observe(&walker.3).size();
            let free = body(|body| {
                (body.width, body.height, body.speed) = (size.x, size.y, pick(rng, &[3.75, 7.0]))
            });
            walker.2 = Motor::new(&if seed % 3 == 1 { with_inertia(rng, free) } else { free }, 60).unwrap();
        }
        let stuck = steering(errands, || rng.below(4) > 0).finish(true, 12_000).err()?;
        Some(format!("{context}: {stuck}"))
    });
    let stuck = Vec::from_iter(stuck);
    assert!(stuck.is_empty(), "{} stuck\n{}", stuck.len(), stuck[..stuck.len().min(2)].join("\n"));
}

#[test]
fn among_classic_chasers_they_catch_never_overlap_and_replay_from_a_snapshot() {
    for seed in 0..cases(60) {
        let rng = &mut Rng::new(seed);
        let mut room = Room::of(scattered(rng, [20, 14], 0.1, &[Tile::Solid]));
        let level = room.sim.level().clone();
        let open = open_cells(room.sim.level(), [1, 1]);
        room.player = room.sim.add_player(Placement::new("", pick(rng, &open))).ok();
        for index in 0..10 {
            let brain = if index < 6 {
                any_angle("hunter")
            } else {
                brain(pick(rng, &["hunter", "skull", "alma"]), [])
            };
            let body = round(pick(rng, &[0.6, 1.0]), pick(rng, &[None, Some(15.0)]));
            room.add(pick(rng, &open), brain, Facing::Right, body);
        }
        for _ in 0..8 {
            room.press(toward(pick(rng, Facing::ALL)));
            room.sim.set_tile(pick(rng, &open), pick(rng, &[Tile::Empty, Tile::Pill])).unwrap();
            let mut fresh = Sim::new(World::Topdown, level.clone());
            fresh.restore(&baddie::Snapshot::from_bytes(room.sim.snapshot().as_bytes()).unwrap()).unwrap();
            for _ in 0..60 {
                room.run(1);
                room.assert_apart();
                fresh.step();
            }
            assert!(fresh.snapshot().as_bytes() == room.sim.snapshot().as_bytes(), "seed {seed}");
        }
        assert!(room.is_caught(), "seed {seed}\n{room}");
    }
}

#[test]
fn a_crowd_round_its_prey_comes_to_rest() {
    for body in [round(1.0, None), round(0.6, Some(15.0))] {
        let mut room = Room::of(halls());
        room.sim.add_player(Placement::new("", [26, 8])).unwrap();
        for index in 0..30 {
            room.add(Cell::new(index / 15, index % 15), any_angle("hunter"), Facing::Right, body.clone());
        }
        room.until(3000, |room| room.sim.actors().all(|actor| actor.cell().column > 16));
        room.run(1500);
        let settled: Vec<_> = room.sim.actors().map(Actor::observation).collect();
        room.run(300);
        assert!(room.sim.actors().map(Actor::observation).eq(settled), "they never settle:\n{room}");
    }
}
