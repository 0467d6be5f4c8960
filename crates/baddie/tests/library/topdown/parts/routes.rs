//! One hunter's way among parts.

use std::collections::{BTreeMap, BTreeSet};

use baddie::machinery::MoverState;
use baddie::topdown::{HunterParams, Motor, Navigator, Trip};

use super::*;

/// The fewest ticks to a cell for the default body, by the motor: on each tick at a cell it may wait, or go to the next.
fn best_time(level: &Level, [start, goal]: [Cell; 2]) -> Option<u64> {
    let first = level.tick();
    let mut level = level.clone();
    let motor = Motor::new(&Body::default(), 60).unwrap();
    let mut arrivals = BTreeMap::from([(first, BTreeSet::from([start]))]);
    while let Some((tick, cells)) = arrivals.pop_first().filter(|(tick, _)| tick - first < 900) {
        if cells.contains(&goal) {
            return Some(tick - first);
        }
        for (cell, [dx, dy]) in
            cells.iter().flat_map(|&cell| [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]].map(|by| (cell, by)))
        {
            let to = Cell::new(cell.column + dx, cell.row + dy);
            let mut body = motor.place(&level, cell).unwrap();
            let link = level.link_from(to, "enemies").filter(|_| to != cell);
            let ticks = if to == cell {
                1
            } else if link.is_some() {
                8
            } else {
                16
            };
            let (end, away) = link
                .map_or((to, 0), |(link, exit)| (exit, ((level.links()[link].time * 60.0) as u64).max(1)));
            if arrivals.get(&(tick + ticks + away)).is_some_and(|cells| cells.contains(&end)) {
                continue;
            }
            let is_made = (1..=ticks).all(|step| {
                level.set_clock(tick + step - 1, 60).unwrap();
                let gone = step as f32 / 16.0;
                let from = cell.centre();
                motor.step(&level, &mut body, Intent::new(dx as f32, dy as f32)).is_none()
                    && motor.observe(&body).position()
                        == [from.x + gone * dx as f32, from.y + gone * dy as f32].into()
            });
            if is_made {
                arrivals.entry(tick + ticks + away).or_default().insert(end);
            }
        }
    }
    None
}

fn trip(level: &Level, body: &Body, [start, goal]: [Cell; 2], params: &HunterParams) -> Trip {
    Navigator::new().trip_with(level, &Motor::new(body, 60).unwrap(), start, goal, params).unwrap()
}

#[test]
fn it_is_as_quick_as_a_search_of_every_tick() {
    let mut ratios = Vec::new();
    for seed in 0..cases(20) {
        let rng = &mut Rng::new(seed);
        let mut level = workshop(rng, seed as u32 % 3);
        level.set_clock(rng.below(600).into(), 60).unwrap();
        let ends = [0, 13].map(|column| Cell::new(column, rng.below(7) as i32));
        let Some(best) = best_time(&level, ends) else { continue };
        let trip = trip(&level, &Body::default(), ends, &HunterParams::default());
        assert_eq!(trip.arrived, trip.reachable, "seed {seed}: {:?}", trip.steps.last());
        ratios.push((if trip.arrived { trip.ticks() as f64 / best as f64 } else { f64::INFINITY }, seed));
    }
    ratios.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [least, median, high] = [0, 50, 90].map(|share| ratios[(ratios.len() - 1) * share / 100].0);
    println!("{} trips: median {median:.3}, 90% {high:.3}, worst {:?}", ratios.len(), ratios.last());
    assert!(least >= 0.99 && median <= 1.05 && high <= 1.35, "{ratios:?}");
}

#[test]
fn any_body_arrives_alive_or_stops_short_in_any_mode() {
    let mut arrivals = 0;
    let count = cases(120);
    for seed in 0..count {
        let rng = &mut Rng::new(seed);
        let level = workshop(rng, seed as u32 % 2);
        let mut body = random_body(rng);
        body = if seed % 3 == 0 { with_inertia(rng, body) } else { body };
        let mut params = HunterParams::default();
        (params.diagonal, params.any_angle) = pick(rng, &[(false, false), (true, false), (false, true)]);
        let ends = [0, 12].map(|column| Cell::new(column, rng.below(6) as i32));
        let trip = trip(&level, &body, ends, &params);
        assert!(
            trip.arrived == trip.reachable && trip.ticks() < 6000,
            "seed {seed}: {body:?} {params:?} {:?}",
            trip.steps.last()
        );
        arrivals += u64::from(trip.arrived);
    }
    assert!(2 * arrivals > count, "{arrivals}");
}

#[test]
fn it_waits_for_spikes_unless_the_way_round_is_quicker() {
    for (on, waits) in [(1.0, true), (5.0, false)] {
        let mut level = level("....... .#####. .#####. .......");
        level.add_timed(Timed::new([2, 0], [3, 0], Tile::Hazard, on, 2.0)).unwrap();
        let trip =
            trip(&level, &Body::default(), [Cell::new(0, 0), Cell::new(6, 0)], &HunterParams::default());
        assert!(trip.arrived && trip.ticks() <= 12 * 16);
        assert_eq!(trip.steps.iter().all(|step| step.body.position().y == 0.5), waits);
        assert_eq!(crate::support::count_turns(trip.steps.iter().map(|step| step.intent.x)), 0);
    }
}

#[test]
fn a_saw_that_is_switched_off_in_its_way_sends_it_round_or_stops_it() {
    for (rows, reaches) in [("E...P .###. .....", true), ("E...P ##### .....", false)] {
        let mut room = Room::new(rows);
        let saw = room.sim.add_mover(mover(Tile::Hazard, [2.0, 0.0], [2.0, 1.0], 1.0)).unwrap();
        room.sim.set_mover_state(saw, MoverState::Stopped).unwrap();
        let hunter = room.enemy("hunter");
        room.run(200);
        assert_eq!(
            (room.is_caught(), room.actor(hunter).state() == "unreachable"),
            (reaches, !reaches),
            "{room}"
        );
        room.sim.set_mover_state(saw, MoverState::Gone).unwrap();
        room.until(90, Room::is_caught);
    }
}

#[test]
fn it_takes_only_the_links_that_it_may_and_wants() {
    for (team, is_open, entries) in [(None, true, 1), (Some("players"), true, 0), (None, false, 0)] {
        for mut room in Room::both_ways("E.....#.P ......#..") {
            let mut link = Link::new(room.cell(5, 0), room.cell(7, 1));
            (link.team, link.is_open, link.time) = (team.map(String::from), is_open, 0.5);
            for link in [link, Link::new(room.cell(2, 0), room.cell(0, 1))] {
                room.sim.add_link(link).unwrap();
            }
            let hunter = room.enemy("hunter");
            room.run(400);
            assert_eq!((room.entries(), room.is_caught()), (entries, entries == 1), "{room}");
            assert_eq!(room.actor(hunter).state() == "unreachable", entries == 0);
        }
    }
}

#[test]
fn it_comes_out_of_the_way_of_a_saw_with_no_target_and_catches_one_who_stands_in_it() {
    for has_player in [false, true] {
        let mut room = Room::new(if has_player {
            "......... ....P.... E........"
        } else {
            "......... ....E.... ........."
        });
        let mut saw = mover(Tile::Hazard, [0.0, 1.0], [8.0, 1.0], 1.0);
        saw.pause = 1.0;
        room.sim.add_mover(saw).unwrap();
        let hunter = room.enemy("hunter");
        room.run(if has_player { 120 } else { 20 });
        assert!(if has_player { room.is_caught() } else { room.at(hunter)[1] != 1.5 }, "{room}");
        room.run(1200);
        assert!(room.sim.actor(hunter).is_some_and(Actor::is_alive));
    }
}

#[test]
fn a_small_budget_only_makes_it_slow_to_start() {
    let mut room = Room::new(&format!("E{0} .{0} {0}P", ".".repeat(20)));
    room.spikes([10, 11], 1.0, 1.5);
    let hunter = room.spawn(
        brain("hunter", [("search_budget", ParamValue::Number(2.0))]),
        Facing::Right,
        Body::default(),
    );
    room.until(900, Room::is_caught);
    assert!(room.states(hunter).starts_with("planning") && room.deaths() == 0, "{}", room.states(hunter));
}
