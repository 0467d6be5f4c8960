//! `baddie::check`, on levels with one fault each.

mod enemies;
mod parts;
mod slow;

use baddie::check::{Check, Finding, Kind, Report, Stage};
use baddie::draw::Layer;
use baddie::platformer::Body;
use baddie::{AnyBody, Brain, Cell, Error, World, topdown};
use baddie_testkit::bodies::body;

use crate::support::Case;

const LEDGE: &str = "........ ......P. .....### .....### .....### .E...### ########";
const PIT: &str = "......... .E.....P. ####.#### ####.#### ####.#### ####.#### ####.#### #########";

fn check(case: &Case, body: impl Into<AnyBody>) -> Check<'_> {
    Check::new(&case.level, body).with_starts([case.enemy]).with_player_start(case.player)
}

fn report(rows: &str, body: impl Into<AnyBody>) -> Report {
    check(&Case::new(rows), body).run().unwrap()
}

fn of_kind(report: &Report, kind: Kind) -> Vec<&Finding> {
    report.findings.iter().filter(|finding| finding.kind == kind).collect()
}

fn row(columns: std::ops::RangeInclusive<i32>, row: i32) -> Vec<Cell> {
    columns.map(|column| Cell::new(column, row)).collect()
}

fn fix(finding: &Finding) -> String {
    finding.fix.as_ref().map_or("none".into(), ToString::to_string)
}

fn square(side: f32) -> topdown::Body {
    let mut body = topdown::Body::default();
    (body.width, body.height) = (side, side);
    body
}

#[test]
fn a_sound_level_has_no_findings_and_no_cells_past_its_lips() {
    let report = report("....... .E...P. ###.###", Body::default());
    assert_eq!(report.reachable, [row(0..=2, 1), row(4..=6, 1)].concat());
    assert!(
        report.findings.is_empty() && report.unreachable.is_empty() && report.traps.is_empty(),
        "{report:?}"
    );
}

#[test]
fn a_high_ledge_is_named_with_its_failed_jump_and_the_height_that_reaches_it() {
    let report = report(LEDGE, Body::default());
    let [ledge] = of_kind(&report, Kind::Unreachable)[..] else { panic!("{report:?}") };
    assert_eq!(
        (&ledge.cells, &report.unreachable, ledge.at),
        (&row(5..=7, 1), &row(5..=7, 1), Cell::new(5, 1))
    );
    assert_eq!(ledge.reason, "too high on the way from 4,5 to 5,1");
    assert_eq!(fix(ledge), "set jump_height = 4");
    assert_eq!(of_kind(&report, Kind::CutOff)[0].reason, "the player spawn is out of every enemy's reach");
}

#[test]
fn each_obstacle_gets_the_key_that_mends_it() {
    let no_ladders = body(|body| (body.climb_speed, body.jump_height) = (0.0, 1.25));
    for (rows, body, key) in [
        ("E.......P ##.....## ##^^^^^##", body(|body| body.run_speed = 5.0), "run_speed"),
        ("####### #..#..# #E...P# #######", body(|body| body.height = 1.2), "height = 1"),
        ("#.E.# #===# #.P.# #####", body(|body| body.drop_through = false), "drop_through = true"),
        ("..P .H# .H# .H# .H# .H# EH# ###", no_ladders, "climb_speed = 4"),
    ] {
        for case in Case::both_ways(rows) {
            let report = check(&case, body.clone()).run().unwrap();
            let area = report
                .findings
                .iter()
                .find(|found| found.kind == Kind::Unreachable && found.cells.contains(&case.player));
            assert!(area.is_some_and(|area| fix(area).contains(key)), "{rows}: {report:?}");
        }
    }
}

#[test]
fn all_that_lies_behind_one_jump_is_one_finding_and_a_closed_room_is_sealed() {
    let rows = "................. E..........P..... ##........###.... ##^^^^^^^^###..## ################# ##..############# #################";
    let report = report(rows, Body::default());
    let [beyond, room] = of_kind(&report, Kind::Unreachable)[..] else { panic!("{report:?}") };
    assert!(
        beyond.cells.len() == 7 && beyond.reason.starts_with("too far") && !beyond.is_sealed,
        "{beyond:?}"
    );
    assert!(room.cells == row(2..=3, 5) && room.is_sealed && room.fix.is_none(), "{room:?}");
}

#[test]
fn a_place_far_past_an_unreachable_one_is_explained_from_there() {
    let report = report("EP...................... ##........##........####", Body::default());
    let reasons: Vec<_> = report.findings.iter().map(|finding| finding.reason.as_str()).collect();
    let far = "too far on the way from 11,0 to 20,0, and that starts in an unreachable place too";
    assert_eq!(reasons, ["too far on the way from 1,0 to 10,0", far]);
}

#[test]
fn the_void_round_a_building_is_sealed_and_its_rooms_are_not() {
    let report = report("........ .######. .#EP#.#. .######. ........", square(1.0));
    let areas: Vec<_> =
        report.findings.iter().map(|finding| (finding.cells.len(), finding.is_sealed)).collect();
    assert_eq!(areas, [(1, false), (22, true)]);
}

#[test]
fn a_pit_is_a_trap_with_the_jump_that_would_leave_it() {
    for acceleration in [None, Some(30.0)] {
        let report = report(PIT, body(|body| body.acceleration = acceleration));
        let [pit] = of_kind(&report, Kind::Trap)[..] else { panic!("{report:?}") };
        assert_eq!((&report.traps, &pit.cells), (&row(4..=4, 6), &row(4..=4, 6)));
        assert!(
            pit.reason.starts_with("no way out: too high") && report.reachable.contains(&pit.at),
            "{pit:?}"
        );
        assert_eq!(fix(pit), "set jump_height = 5");
    }
}

#[test]
fn bad_spawns_are_findings_and_the_rest_are_still_checked() {
    let case = Case::new("........... .E.P.^..... ######.....");
    let starts = [[1, 1], [2, 2], [5, 1], [10, 2], [99, 0]];
    let report = check(&case, Body::default()).with_starts(starts).run().unwrap();
    let faults: Vec<_> = of_kind(&report, Kind::BadSpawn)
        .iter()
        .map(|found| found.reason.replace("the enemy spawn ", ""))
        .collect();
    assert_eq!(
        faults,
        ["is inside a wall", "is on a hazard", "falls out of the level", "is outside the level"]
    );
    assert_eq!(report.starts, [Cell::new(1, 1)]);
}

#[test]
fn a_spawn_that_can_never_meet_the_player_is_cut_off() {
    let case = Case::new("########## #E..P.#..# ##########");
    for check in [check(&case, Body::default()), Check::new(&case.level, Body::default())] {
        let report = check.with_starts([[1, 1], [7, 1]]).run().unwrap();
        assert_eq!(
            Vec::from_iter(of_kind(&report, Kind::CutOff).iter().map(|found| found.at)),
            [Cell::new(7, 1)]
        );
    }
}

#[test]
fn a_jump_is_tight_only_without_a_margin_or_a_way_round() {
    let tight = |rows, height| {
        let report = report(rows, body(|body| body.jump_height = height));
        assert!(report.unreachable.is_empty());
        of_kind(&report, Kind::Tight).len()
    };
    let with_a_step = "........ ......P. .....### .....### ....#### .E..#### ########";
    assert_eq!([tight(LEDGE, 4.1), tight(LEDGE, 4.5), tight(with_a_step, 4.1)], [1, 0, 0]);
}

#[test]
fn the_player_is_safe_only_where_it_can_get_and_no_enemy_can_touch() {
    let safe = |rows, enemy: AnyBody, player: AnyBody| {
        let report = check(&Case::new(rows), enemy).with_player_body(player).run().unwrap();
        of_kind(&report, Kind::Safe).iter().flat_map(|found| found.cells.clone()).collect::<Vec<_>>()
    };
    let ledge = "........ ........ .....### .....### .....### .E.P.### ########";
    let usual = || AnyBody::from(Body::default());
    assert_eq!(safe(ledge, usual(), body(|body| body.air_jumps = 1).into()), row(5..=7, 1));
    assert_eq!(safe(ledge, usual(), usual()), []);
    assert_eq!(safe("E..### ..P... ...###", square(2.0).into(), square(1.0).into()), row(3..=5, 1));
    assert_eq!(safe("E.P\".", square(1.0).into(), square(1.0).into()), row(3..=4, 0));
}

#[test]
fn from_above_the_fix_is_a_smaller_body_or_the_cells_to_clear() {
    let narrow = report("E..#... ....P.. ...#...", square(2.0));
    let [room] = of_kind(&narrow, Kind::Unreachable)[..] else { panic!("{narrow:?}") };
    assert!(room.reason.contains("too narrow") && fix(room) == "set height = 1", "{room:?}");
    let moat = report("E.##. ..~.P ..##.", square(1.0));
    let [island] = of_kind(&moat, Kind::Unreachable)[..] else { panic!("{moat:?}") };
    assert_eq!((island.reason.as_str(), fix(island).as_str()), ("water is in the way at 2,1", "clear 2,1"));
}

#[test]
fn a_brain_is_reported_where_it_sticks_circles_or_dies() {
    let run = |rows, world, name| {
        let case = Case::new(rows);
        let brain = Brain::named(world, name).unwrap();
        check(&case, AnyBody::of(world)).with_brain(brain).run().unwrap()
    };
    let gap = "........... ........... .E.......P. ####...#### ####^^^####";
    let hunter = run(gap, World::Platformer, "hunter");
    assert!(hunter.findings.is_empty() && (hunter.runs, hunter.catches) == (7, 7), "{hunter:?}");
    let patrol = run(gap, World::Platformer, "patrol");
    let [beat] = &patrol.findings[..] else { panic!("{patrol:?}") };
    assert!(
        beat.kind == Kind::Circles && beat.cells == row(0..=3, 2) && beat.reason.contains("4 of 7"),
        "{beat:?}"
    );
    let skull = run("E... ..P*", World::Topdown, "skull");
    let [still] = &skull.findings[..] else { panic!("{skull:?}") };
    assert!(still.kind == Kind::Sticks && still.reason.contains("`waiting`"), "{still:?}");

    // A hint that sends it at a gap that it cannot cross.
    let mut case = Case::new("H..P........ H###........ H........... H........... HE.......... ####^^^^^^^^");
    case.level.set_hint([3, 5], baddie::Hint::JumpRight, true).unwrap();
    let brain = Brain::named(World::Platformer, "patrol").unwrap();
    let leaper = check(&case, Body::default()).with_brain(brain).run().unwrap();
    let [death] = of_kind(&leaper, Kind::Dies)[..] else { panic!("{leaper:?}") };
    assert!(death.reason.contains("hazard") && death.at.column > 4 && death.path.len() > 10, "{death:?}");
}

#[test]
fn with_no_effort_no_body_is_tried_and_the_report_says_so() {
    let case = Case::new("E..#... ....P.. ...#...");
    let mut stages = Vec::new();
    let lazy = check(&case, square(2.0)).with_effort(0.0).run_with(|stage, _, _| stages.push(stage)).unwrap();
    assert!(lazy.ran_out_of_effort && fix(of_kind(&lazy, Kind::Unreachable)[0]).starts_with("clear"));
    assert_eq!(stages, [Stage::Enemy, Stage::Player, Stage::Brain]);
}

#[test]
fn findings_are_drawn_as_outlines_and_paths() {
    let mut shapes = Vec::new();
    report(LEDGE, Body::default()).draw(&mut shapes);
    assert!(shapes.iter().all(|shape| shape.layer == Layer::Findings));
    let edges = shapes.iter().filter(|shape| shape.label == "unreachable").flat_map(|shape| shape.segments());
    let edges: Vec<_> = edges.map(|[from, to]| [from.x, from.y, to.x, to.y]).collect();
    assert_eq!(
        edges,
        [[5.0, 1.0, 8.0, 1.0], [5.0, 2.0, 8.0, 2.0], [5.0, 1.0, 5.0, 2.0], [8.0, 1.0, 8.0, 2.0]]
    );
    assert!(shapes.iter().any(|shape| shape.label == "failed jump"));
}

#[test]
fn bad_settings_are_errors_and_an_empty_level_is_not() {
    let case = Case::new("E.P");
    let usual = || check(&case, Body::default());
    for bad in [
        usual().with_margin(f32::NAN),
        usual().with_effort(-1.0),
        usual().with_tick_rate(0),
        check(&case, square(f32::NAN)),
    ] {
        assert!(matches!(bad.run(), Err(Error::OutOfRange { .. })), "{bad:?}");
    }
    assert_eq!(usual().with_player_body(square(1.0)).run().unwrap_err().key(), Some("player_body"));
    assert_eq!(check(&case, AnyBody::of(World::Flight)).run().unwrap_err().key(), Some("world"));
    assert!(matches!(usual().with_brain(topdown::Alma::default()).run(), Err(Error::WrongWorld { .. })));
    let empty = usual().run().unwrap();
    assert!(empty.starts.is_empty() && empty.reachable.is_empty() && empty.findings.len() == 2);
}
