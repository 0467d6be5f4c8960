//! What parts do to bodies.

use baddie::Death;
use baddie::topdown::Motor;

use super::*;

/// Where a body that holds a direction is after two seconds, or what killed it.
fn fate(level: &Level, motor: &Motor, start: [i32; 2], way: f32) -> Result<[f32; 2], Death> {
    let mut level = level.clone();
    let mut body = motor.place(&level, start).unwrap();
    for tick in 0..120 {
        level.set_clock(tick, 60).unwrap();
        motor.step(&level, &mut body, Intent::new(way, 0.0)).map_or(Ok(()), Err)?;
    }
    Ok(motor.observe(&body).position().into())
}

fn motors() -> [Motor; 4] {
    let motor = |body: Body| Motor::new(&body, 60).unwrap();
    let flyer = motor(Body::default()).in_world(World::Platformer);
    [motor(Body::default()), motor(whole_steps()), motor(body(|body| body.acceleration = Some(20.0))), flyer]
}

#[test]
fn a_mover_cuts_pushes_crushes_or_passes_by_its_tile() {
    for (tile, end, wanted) in [
        (Tile::Hazard, 4.0, Err(Death::Hazard)),
        (Tile::Solid, 4.0, Ok(5.5)),
        (Tile::Solid, 5.0, Err(Death::Crushed)),
        (Tile::OneWay, 5.0, Ok(3.5)),
    ] {
        let mut level = level("......");
        level.add_mover(mover(tile, [0.0, 0.0], [end, 0.0], 4.0)).unwrap();
        for motor in motors() {
            assert_eq!(fate(&level, &motor, [3, 0], 0.0), wanted.map(|x| [x, 0.5]), "{tile:?} {end}");
        }
    }
}

#[test]
fn timed_tiles_stop_or_kill_only_while_they_are_there() {
    for (tile, offset, wanted) in [
        (Tile::Solid, 0.0, Ok([2.5, 0.5])),
        (Tile::Hazard, 0.0, Err(Death::Hazard)),
        (Tile::Solid, 3.0, Ok([4.5, 0.5])),
        (Tile::Hazard, 3.0, Ok([4.5, 0.5])),
    ] {
        let mut level = level(".....");
        let mut timed = Timed::new([3, 0], [3, 0], tile, 3.0, 3.0);
        timed.offset = offset;
        level.add_timed(timed).unwrap();
        for motor in motors() {
            assert_eq!(fate(&level, &motor, [0, 0], 1.0), wanted, "{tile:?} {offset}");
        }
    }
}

#[test]
fn a_wall_that_appears_on_a_body_moves_it_out_if_there_is_room() {
    for (rows, wanted) in [("#..", Ok([2.5, 0.5])), ("#.#", Err(Death::Crushed))] {
        let mut level = level(rows);
        let mut timed = Timed::new([1, 0], [1, 0], Tile::Solid, 3.0, 3.0);
        timed.offset = 1.0;
        level.add_timed(timed).unwrap();
        assert_eq!(fate(&level, &motors()[0], [1, 0], 0.0), wanted);
    }
}

#[test]
fn a_classic_chaser_does_not_walk_into_spikes_that_are_out() {
    for mut room in Room::both_ways("E.....P") {
        room.spikes([3, 3], 3.0, 60.0);
        room.enemy("alma");
        assert!(room.until(900, Room::is_caught) > 180);
        assert_eq!(room.deaths(), 0);
    }
}
