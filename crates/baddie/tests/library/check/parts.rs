//! Levels with moving parts.

use baddie::check::Fate;
use baddie::machinery::{Link, Mover, Spring};
use baddie::{Level, Placement, Tile};
use baddie_testkit::moving::{self, Course};

use super::*;

const GORGE: &str = ".................. .................. .E..............P. ###............###";
const ROOMS: &str = ".E..#..P. ....#....";

fn reasons(report: &Report, kind: Kind) -> Vec<&str> {
    of_kind(report, kind).iter().map(|finding| finding.reason.as_str()).collect()
}

fn with(rows: &str, change: impl FnOnce(&mut Level)) -> Case {
    let mut case = Case::new(rows);
    change(&mut case.level);
    case
}

fn ferry(level: &mut Level) {
    level.add_mover(Mover::new([3.0, 3.0], [3.0, 1.0], [[12.0, 3.0]])).unwrap();
}

#[test]
fn ground_that_only_parts_lead_to_is_reachable() {
    for (name, kind) in moving::Kind::ALL {
        let Course { level, start, goal } = Course::new(kind, 1);
        let check = Check::new(&level, Body::default()).with_starts([start]).with_player_start(goal);
        let report = check.with_effort(0.0).run().unwrap();
        assert!(report.reachable.contains(&goal), "{name}: {:?}", report.findings);
        assert_eq!(report.enemies[0].fate, Fate::Reaches, "{name}");
        assert!(of_kind(&report, Kind::BadPart).is_empty(), "{name}: {:?}", report.findings);
    }
    assert_eq!(of_kind(&report(GORGE, Body::default()), Kind::Unreachable).len(), 1);
    assert_eq!(check(&with(GORGE, ferry), Body::default()).run().unwrap().findings, []);
}

#[test]
fn a_spawn_on_a_mover_is_sound() {
    let case = with(GORGE, ferry);
    for (name, fate) in [("patrol", Fate::Misses), ("hunter", Fate::Reaches)] {
        let brain = Brain::named(World::Platformer, name).unwrap();
        let check = Check::new(&case.level, Body::default()).with_enemy(Placement::new(name, [4, 2]), brain);
        let report = check.with_player_start(case.player).run().unwrap();
        assert_eq!((report.enemies[0].fate, report.findings), (fate, vec![]));
    }
}

#[test]
fn a_link_counts_for_those_who_may_take_it_and_one_way_is_a_trap() {
    for (rows, body) in [
        (ROOMS, AnyBody::of(World::Topdown)),
        ("######### .E..#..P. #########", AnyBody::of(World::Platformer)),
    ] {
        for (both_ways, team, wanted) in
            [(true, None, [0, 0]), (false, None, [0, 1]), (true, Some("players"), [1, 0])]
        {
            let mut link = Link::new([3, 1], [5, 1]);
            (link.both_ways, link.team) = (both_ways, team.map(String::from));
            let case = with(rows, |level| _ = level.add_link(link).unwrap());
            let report = check(&case, body.clone()).run().unwrap();
            let has = |cells: &[Cell]| usize::from(cells.contains(&case.player));
            assert_eq!([has(&report.unreachable), has(&report.traps)], wanted, "{rows} {both_ways} {team:?}");
            assert_eq!(of_kind(&report, Kind::Trap).len(), wanted[1]);
        }
    }
}

#[test]
fn parts_that_are_wrong_are_named() {
    let rows = format!(
        "{}.........### {}.E........P. ######.#####",
        "............ ".repeat(3),
        "............ ".repeat(7)
    );
    let case = with(&rows, |level| {
        let mut door = Link::new([0, 11], [2, 11]);
        door.name = "cellar".into();
        for link in [door, Link::new([3, 11], [7, 11]), Link::new([4, 9], [0, 11])] {
            level.add_link(link).unwrap();
        }
        level.set([2, 11], Tile::Solid).unwrap();
        level.add_spring(Spring::new([4, 10], 2.0)).unwrap();
        let mut lift = Mover::new([11.0, 6.0], [1.0, 1.0], [[11.0, 4.0]]);
        lift.tile = Tile::Solid;
        for mover in [lift, Mover::new([0.0, -8.0], [1.0, 1.0], [[1.0, -8.0]])] {
            level.add_mover(mover).unwrap();
        }
    });
    assert_eq!(
        reasons(&check(&case, Body::default()).with_effort(0.0).run().unwrap(), Kind::BadPart),
        [
            "the exit of link \"cellar\" is inside a wall",
            "the entrance of link 2 has no floor to be entered from",
            "spring 0 is where no body stands",
            "mover 0 crushes whoever rides it, at 11,4",
            "mover 1 cannot be boarded from anywhere",
        ]
    );
}

/// A ferry takes most of a minute to come back, and something high may stand far out on its way.
fn long_ferry(barrier: Tile) -> Case {
    let gap = ".".repeat(90);
    let rows = format!("{}.E.{gap}.P. ###{gap}### ...{gap}...", format!("...{gap}... ").repeat(7));
    with(&rows, |level| {
        let mut ferry = Mover::new([89.0, 8.0], [4.0, 1.0], [[3.0, 8.0]]);
        ferry.speed = 3.5;
        level.add_mover(ferry).unwrap();
        (0..8).for_each(|row| level.set([60, row], barrier).unwrap());
    })
}

#[test]
fn a_long_wait_is_not_sticking_and_a_ride_through_a_wall_leads_nowhere() {
    let report = |barrier| check(&long_ferry(barrier), Body::default()).with_effort(0.0).run().unwrap();
    assert_eq!(report(Tile::Empty).enemies[0].fate, Fate::Reaches);
    assert!(report(Tile::Solid).unreachable.contains(&Cell::new(94, 7)));
}

#[test]
fn a_ride_that_ends_badly_far_ahead_is_given_up_on_the_shore() {
    for barrier in [Tile::Solid, Tile::Hazard] {
        let level = long_ferry(barrier).level;
        let motor = baddie::platformer::Motor::new(&Body::default(), 60).unwrap();
        let trip = baddie::platformer::Navigator::new(&level, &motor).trip(&level, [1, 7], [94, 7]).unwrap();
        let end = trip.steps.last().unwrap().body;
        assert!(!trip.reachable && end.footing() == baddie::Footing::Ground, "{barrier:?}: {end:?}");
    }
}

#[test]
fn a_game_that_never_sets_the_clock_has_its_hunter_go_by_the_tiles() {
    use baddie::platformer::{Hunter, Motor, Navigator};
    let rows = ".................. .......##..##..... .E..##........#.P. ###............###";
    let Case { mut level, player, .. } = with(rows, ferry);
    let motor = Motor::new(&Body::default(), 60).unwrap();
    let mut hunter = Hunter::default();
    let mut navigator = Navigator::new(&level, &motor);
    let mut tiles = level.clone();
    tiles.clear_parts();
    level.set_clock(100, 60).unwrap();
    let mut state = motor.place(&tiles, [1, 2]).unwrap();
    for _ in 0..600 {
        let intent =
            hunter.pursue(baddie::Situation::new(&level, motor.observe(&state)), &mut navigator, player);
        motor.step(&tiles, &mut state, intent);
    }
    assert_eq!(state.cell(), player);
}
