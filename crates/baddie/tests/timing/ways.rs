use baddie::machinery::{Conveyor, Link, Mover, MoverState, Spring, Timed};
use baddie::{Cell, Level, ParamValue, Params, Placement, Tile};
use baddie_testkit::bodies::{self, body};

use crate::stage::{Stage, brain, level, river};

fn saw(at: [f32; 2], to: [f32; 2], speed: f32) -> Mover {
    let mut saw = Mover::new(at, [1.0, 1.0], [to]);
    (saw.tile, saw.speed) = (Tile::Hazard, speed);
    saw
}

#[test]
fn it_waits_still_for_a_platform_and_is_in_its_chase_meanwhile() {
    let mut stage = Stage::new(river(), [22, 3], [1, 3]);
    assert_eq!(stage.run(150), None);
    assert!(
        stage.state() == "chase" && stage.track[60..].iter().all(|&x| x == stage.x()),
        "{:?}",
        stage.track
    );
    assert!(stage.run(700).is_some());
}

#[test]
fn it_catches_a_player_who_rides() {
    for from in [[1, 3], [22, 3]] {
        assert!(Stage::new(river(), from, [5, 3]).run(900).is_some(), "{from:?}");
    }
}

#[test]
fn a_guard_patrols_by_a_platform() {
    let mut guard = brain("guard");
    guard.set("route", ParamValue::Cells(vec![Cell::new(22, 3), Cell::new(1, 3)])).unwrap();
    let mut stage = Stage::with(river(), Placement::new("guard", [1, 3]), guard, None);
    stage.run(2000);
    let mut ends = Vec::from_iter(stage.track.iter().filter(|&&x| x == 1.5 || x == 22.5));
    ends.dedup();
    assert!(ends.len() >= 4, "{ends:?}");
}

#[test]
fn a_companion_follows_over_a_platform() {
    let mut stage =
        Stage::with(river(), Placement::new("dog", [1, 3]), brain("companion"), Some(Cell::new(23, 3)));
    stage.run(700);
    assert!(stage.x() > 20.0 && stage.state() == "wait", "{} {}", stage.x(), stage.state());
}

#[test]
fn it_takes_the_long_way_only_when_that_is_quicker_than_waiting() {
    let rows = ".............................. .............................. H############################H H............................H #####....................#####";
    let ticks = [0.0, 30.0].map(|offset| {
        let mut level = level(rows);
        let mut bridge = Timed::new([5, 4], [24, 4], Tile::OneWay, 30.0, 30.0);
        bridge.offset = offset;
        level.add_timed(bridge).unwrap();
        Stage::new(level, [4, 3], [25, 3]).run(900).unwrap()
    });
    assert!(ticks[0] < 225 && (300..500).contains(&ticks[1]), "{ticks:?}");
}

#[test]
fn it_gives_up_on_a_platform_that_is_off_and_comes_when_that_is_on() {
    for state in [MoverState::Stopped, MoverState::Gone] {
        let mut stage = Stage::new(river(), [22, 3], [1, 3]);
        stage.run(20);
        stage.sim.set_mover_state(0, state).unwrap();
        assert_eq!((stage.run(400), stage.state()), (None, "unreachable"), "{state}");
        stage.sim.set_mover_state(0, MoverState::Running).unwrap();
        assert!(stage.run(1000).is_some(), "{state}");
    }
}

#[test]
fn it_stays_on_a_platform_that_stops_under_it() {
    let mut stage = Stage::new(river(), [1, 3], [22, 3]);
    stage.run(200);
    stage.sim.set_mover_state(0, MoverState::Stopped).unwrap();
    assert_eq!(stage.run(300), None);
    stage.sim.set_mover_state(0, MoverState::Running).unwrap();
    assert!(stage.run(400).is_some());
}

#[test]
fn it_climbs_past_a_saw_and_under_a_crusher() {
    let mut level = level(
        "............ ............ ######H##### ......H..... ......H..... ......H..... ......H..... ......H..... ......H..... ############",
    );
    level.add_mover(saw([3.0, 4.0], [9.0, 4.0], 4.0)).unwrap();
    let mut crusher = Mover::new([8.0, -3.0], [2.0, 3.0], [[8.0, -1.0]]);
    (crusher.tile, crusher.speed) = (Tile::Solid, 1.5);
    level.add_mover(crusher).unwrap();
    for wait in (0..180).step_by(20) {
        let mut stage = Stage::with(level.clone(), Placement::new("enemy", [0, 8]), brain("hunter"), None);
        stage.run(wait);
        stage.sim.add_player(Placement::new("player", [11, 1])).unwrap();
        assert!(stage.run(700).is_some(), "{wait}");
    }
}

#[test]
fn it_does_not_rest_where_a_saw_will_come() {
    let mut level = level("################ ................ ################");
    level.add_mover(saw([12.0, 1.0], [3.0, 1.0], 3.0)).unwrap();
    let mut stage = Stage::with(level, Placement::new("enemy", [7, 1]), brain("hunter"), None);
    stage.run(900);
    assert!(stage.x() < 3.0 && stage.track[300] == stage.x());
}

#[test]
fn it_waits_calmly_at_a_saw_that_it_can_never_pass() {
    let mut level = level("################ ................ ################");
    level.add_mover(saw([9.0, 1.0], [6.0, 1.0], 3.0)).unwrap();
    let mut stage = Stage::new(level, [0, 1], [15, 1]);
    assert_eq!(stage.run(1500), None);
    let turns = stage.track.windows(3).filter(|x| (x[1] - x[0]) * (x[2] - x[1]) < 0.0).count();
    let moving = stage.track.windows(2).filter(|x| x[0] != x[1]).count();
    assert!(turns <= 2 && moving < 120 && stage.x() > 3.0, "{turns} {moving} {}", stage.x());
}

#[test]
fn it_jumps_off_walls_between_two_platforms() {
    let mut level = river();
    let mut tall = Level::new(28, 16).unwrap();
    level.tiles().for_each(|(cell, tile)| tall.set([cell.column, cell.row + 11], tile).unwrap());
    (4..16)
        .flat_map(|row| (24..28).map(move |column| [column, row]))
        .for_each(|cell| tall.set(cell, Tile::Solid).unwrap());
    (0..12).for_each(|row| tall.set([20, row], Tile::Solid).unwrap());
    level = tall;
    level.add_mover(Mover::new([4.0, 15.0], [2.0, 1.0], [[18.0, 15.0]])).unwrap();
    let climber = body(|body| (body.wall_jump_height, body.wall_jump_speed) = (2.5, 6.0));
    assert!(Stage::of_body(level, climber, [1, 14], [26, 3]).run(1200).is_some());
}

#[test]
fn it_crosses_thirty_platforms_in_a_row() {
    let mut level = Level::new(30 * 12 + 3, 8).unwrap();
    for index in 0..=30 {
        (0..3).for_each(|column| level.set([12 * index + column, 7], Tile::Solid).unwrap());
    }
    for index in 0..30 {
        let left = 12.0 * index as f32 + 3.0;
        let mut ferry = Mover::new([left, 7.0], [2.0, 1.0], [[left + 7.0, 7.0]]);
        ferry.speed = 2.0 + (index % 5) as f32 / 2.0;
        level.add_mover(ferry).unwrap();
    }
    assert!(Stage::new(level, [0, 6], [361, 6]).run(9000).is_some());
}

#[test]
fn springs_and_conveyors_serve_every_body() {
    let mut level = level(&format!(
        "{} ..........#### {} ##############",
        "..............  ".repeat(3),
        "..........#### ".repeat(7)
    ));
    level.add_spring(Spring::new([8, 10], 9.5)).unwrap();
    level.add_conveyor(Conveyor::new([2, 11], [6, 11], -2.0)).unwrap();
    for body in [body(|_| {}), bodies::modern(), body(|body| (body.width, body.height) = (1.5, 1.75))] {
        assert!(Stage::of_body(level.clone(), body.clone(), [1, 10], [13, 2]).run(600).is_some(), "{body:?}");
    }
}

fn rooms(change: impl FnOnce(&mut Link)) -> Stage {
    let mut level = level("######### ....#.... #########");
    let mut link = Link::new([2, 1], [6, 1]);
    link.time = 0.5;
    change(&mut link);
    level.add_link(link).unwrap();
    Stage::new(level, [0, 1], [8, 1])
}

#[test]
fn it_takes_only_links_that_are_open_to_its_team() {
    assert!(rooms(|_| {}).run(100).is_some());
    assert!(rooms(|link| link.team = Some("enemies".into())).run(100).is_some());
    for mut stage in [rooms(|link| link.team = Some("players".into())), rooms(|link| link.is_open = false)] {
        assert_eq!((stage.run(700), stage.state(), stage.links_taken()), (None, "unreachable", 0));
        assert!(stage.track[100..].iter().all(|&x| x == stage.x()));
        stage.sim.set_link_team(0, None).and(stage.sim.set_link_open(0, true)).unwrap();
        assert!(stage.run(100).is_some());
    }
}

#[test]
fn it_waits_in_a_link_of_the_games_own_until_told() {
    let mut stage = rooms(|link| link.is_custom = true);
    assert_eq!((stage.run(400), stage.links_taken()), (None, 1));
    stage.sim.finish_link(stage.enemy).unwrap();
    assert!(stage.run(40).is_some());
}

#[test]
fn a_pack_waits_in_line_for_a_platform_and_all_of_it_crosses() {
    let mut level = level(&format!("{} ####{}########", vec![".".repeat(28); 4].join(" "), ".".repeat(16)));
    let mut ferry = Mover::new([4.0, 4.0], [3.0, 1.0], [[17.0, 4.0]]);
    ferry.speed = 1.5;
    level.add_mover(ferry).unwrap();
    let mut stage = Stage::new(level, [27, 3], [1, 3]);
    let pack = [26, 25]
        .map(|column| stage.sim.add_enemy(Placement::new("more", [column, 3]), brain("hunter")).unwrap());
    let xs = |stage: &Stage| {
        [stage.enemy, pack[0], pack[1]].map(|id| stage.sim.actor(id).unwrap().observation().position().x)
    };
    stage.run(170);
    let mut line = xs(&stage);
    stage.run(60);
    assert_eq!(line, xs(&stage));
    line.sort_by(f32::total_cmp);
    assert!(line.windows(2).all(|pair| pair[1] - pair[0] >= 0.375), "{line:?}");
    assert!(stage.run(900).is_some() && xs(&stage).iter().all(|&x| x < 10.0), "{:?}", xs(&stage));
}

#[test]
fn a_ray_fighter_crosses_by_a_platform() {
    let mut stage =
        Stage::with(river(), Placement::new("enemy", [1, 3]), brain("ray-fighter"), Some(Cell::new(22, 3)));
    assert!(stage.run(1500).is_some(), "{} {}", stage.x(), stage.state());
}
