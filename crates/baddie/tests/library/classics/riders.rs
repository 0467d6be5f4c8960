//! The walkers on movers and conveyors.

use baddie::machinery::{Conveyor, Mover, Timed};
use baddie::platformer::{Body, Steering};
use baddie::{Footing, Level, ParamValue, Placement, Sim, Tile, World};
use baddie_testkit::bodies::body;

use super::stage::brain;

fn bodies() -> [Body; 3] {
    [
        Body::default(),
        body(|body| body.steering = Steering::Digital),
        body(|body| body.acceleration = Some(8.0)),
    ]
}

/// Shores of four tiles round a pit of twelve, in row 6.
fn gorge() -> Level {
    (format!("{}\n", ".".repeat(20)).repeat(6) + "####............####").parse().unwrap()
}

/// The least and most of its x, counted from the first mover's middle if it `rides`, over 20 seconds on its feet.
#[track_caller]
fn span(level: &Level, (name, body): (&str, &Body), start: [i32; 2], rides: bool) -> [f32; 2] {
    let mut sim = Sim::new(World::Platformer, level.clone());
    let mut params = vec![("hints", ParamValue::Name("none".into()))];
    if name == "hint-chaser" {
        params.push(("chase_distance", ParamValue::Number(40.0)));
        sim.add_player(Placement::new("player", [19, 5])).unwrap();
    }
    let id =
        sim.add_enemy(Placement::new("enemy", start).with_body(body.clone()), brain(name, &params)).unwrap();
    let mut span = [f32::MAX, f32::MIN];
    for tick in 0..1200 {
        sim.step();
        let me = sim.actor(id).expect("alive").observation();
        assert!(me.footing() == Footing::Ground || tick < 20, "tick {tick}: {me:?} {body:?}");
        let x =
            me.position().x - sim.level().mover_centre(0).filter(|_| rides).map_or(0.0, |centre| centre.x);
        span = [span[0].min(x), span[1].max(x)];
    }
    span
}

#[test]
fn a_patrol_paces_its_mover_from_end_to_end_and_never_gets_off() {
    for (tile, to) in [
        (Tile::OneWay, [12.0, 6.0]),
        (Tile::Solid, [12.0, 6.0]),
        (Tile::OneWay, [4.0, 2.0]),
        (Tile::Solid, [9.0, 3.0]),
    ] {
        let mut level = gorge();
        let mut ferry = Mover::new([4.0, 6.0], [4.0, 1.0], [to]);
        (ferry.tile, ferry.speed, ferry.pause) = (tile, 3.0, 1.5);
        level.add_mover(ferry).unwrap();
        for body in bodies() {
            let [left, right] = span(&level, ("patrol", &body), [5, 5], true);
            assert!(
                (-2.01..-1.7).contains(&left) && (1.7..2.01).contains(&right),
                "{tile:?} {to:?}: {left} {right}"
            );
        }
    }
}

#[test]
fn a_patrol_on_land_keeps_off_a_ferry_and_a_timed_bridge() {
    let mut with_ferry = gorge();
    let mut with_bridge = gorge();
    let mut ferry = Mover::new([4.0, 6.0], [4.0, 1.0], [[12.0, 6.0]]);
    (ferry.speed, ferry.pause) = (8.0, 2.0);
    with_ferry.add_mover(ferry).unwrap();
    with_bridge.add_timed(Timed::new([4, 6], [15, 6], Tile::Solid, 3.0, 1.0)).unwrap();
    for (level, body) in [with_ferry, with_bridge].iter().flat_map(|level| bodies().map(|body| (level, body)))
    {
        let [left, right] = [1, 18].map(|column| span(level, ("patrol", &body), [column, 5], false));
        assert!(
            (3.7..4.01).contains(&left[1]) && (15.99..16.3).contains(&right[0]),
            "{left:?} {right:?} {body:?}"
        );
    }
}

#[test]
fn no_conveyor_takes_a_patrol_over_its_end() {
    for (speed, length) in [(3.0, 8), (-3.0, 8), (2.0, 2), (-2.0, 2)] {
        let mut level = gorge();
        (6..6 + length).for_each(|column| level.set([column, 6], Tile::Solid).unwrap());
        level.add_conveyor(Conveyor::new([6, 6], [5 + length, 6], speed)).unwrap();
        for body in bodies() {
            let [left, right] = span(&level, ("patrol", &body), [6 + length / 2, 5], false);
            assert!(right - left > length as f32 - 0.8, "{speed} {length}: {left} {right} {body:?}");
        }
    }
}

#[test]
fn a_patrol_turns_at_a_timed_wall() {
    let mut level = gorge();
    level.add_timed(Timed::new([3, 5], [3, 5], Tile::Solid, 60.0, 1.0)).unwrap();
    assert!(span(&level, ("patrol", &Body::default()), [1, 5], false)[0] < 0.5);
}

#[test]
fn a_chaser_waits_at_the_end_of_its_mover() {
    let mut level = gorge();
    level.add_mover(Mover::new([4.0, 6.0], [3.0, 1.0], [[8.0, 6.0]])).unwrap();
    for body in bodies() {
        assert!(span(&level, ("hint-chaser", &body), [5, 5], true)[1] > 1.2);
    }
}
