//! Solid blocks and saws.

use baddie::Rng;
use baddie_testkit::overlap::overlapped;

use super::*;

#[test]
fn a_solid_mover_pushes_a_body_along_and_crushes_it_on_a_wall() {
    for way in [-1.0, 1.0] {
        for mut hall in halls() {
            let piston =
                mover(Tile::Solid, [15.0 - 3.0 * way, 17.0, 1.0, 3.0], [15.0 + 6.0 * way, 17.0], 4.0);
            hall.sim.add_mover(piston).unwrap();
            (10..FLOOR).for_each(|row| hall.sim.set_tile([15 + 7 * way as i32, row], Tile::Solid).unwrap());
            hall.place([15, FLOOR - 1]);
            assert_eq!(death(&hall.hold(STILL, 1.5)), None);
            assert_near(hall.x(), 15.5 + (3.5 + hall.body.width / 2.0) * way, 0.01);
            assert_eq!(death(&hall.hold(STILL, 1.0)), Some(Death::Crushed));
        }
    }
}

#[test]
fn a_solid_mover_crushes_against_a_floor_or_a_ceiling_and_a_one_way_one_does_not() {
    for (tile, end) in [(Tile::Solid, Some(Death::Crushed)), (Tile::OneWay, None)] {
        for (from, to, row) in [(14.0, 19.0, FLOOR - 1), (14.0, 9.0, 13)] {
            for mut hall in halls() {
                hall.sim.add_mover(mover(tile, [8.0, from, 3.0, 1.0], [8.0, to], 4.0)).unwrap();
                (7..12).for_each(|column| hall.sim.set_tile([column, 8], Tile::Solid).unwrap());
                hall.place([9, row]);
                assert_eq!(death(&hall.hold(STILL, 3.0)), end);
            }
        }
    }
}

#[test]
fn a_one_way_lift_leaves_its_rider_under_a_solid_block_as_it_does_under_a_ceiling() {
    for mut hall in halls() {
        hall.sim.add_mover(mover(Tile::Solid, [7.0, 8.0, 5.0, 1.0], [7.5, 8.0], 0.1)).unwrap();
        hall.sim.add_mover(mover(Tile::OneWay, [8.0, 14.0, 3.0, 1.0], [8.0, 2.0], 4.0)).unwrap();
        hall.place([9, 13]);
        assert_eq!((death(&hall.hold(STILL, 3.0)), hall.feet()), (None, 20.0));
    }
}

#[test]
fn timed_tiles_hold_a_body_while_they_are_there() {
    for mut hall in halls() {
        hall.sim.add_timed(Timed::new([8, 15], [10, 15], Tile::Solid, 1.0, 5.0)).unwrap();
        hall.place([9, 14]);
        assert_eq!((hall.hold(STILL, 0.9), hall.feet()), (vec![], 15.0));
        assert_eq!((kinds(&hall.hold(STILL, 1.0)), hall.feet()), (vec!["Landed".into()], 20.0));
    }
}

#[test]
fn timed_tiles_that_appear_on_a_body_push_it_out_or_crush_it_or_spike_it() {
    for (tile, side, end) in [
        (Tile::Solid, 0, None),
        (Tile::Solid, 7, Some(Death::Crushed)),
        (Tile::Hazard, 0, Some(Death::Hazard)),
    ] {
        for mut hall in halls() {
            let mut timed = Timed::new([9 - side, FLOOR - 1 - side], [9 + side, FLOOR - 1], tile, 2.0, 2.0);
            timed.offset = 0.5;
            hall.sim.add_timed(timed).unwrap();
            hall.place([9, FLOOR - 1]);
            assert_eq!(hall.hold(STILL, 0.4), []);
            assert_eq!(death(&hall.hold(STILL, 0.6)), end);
            assert!(
                end.is_some()
                    || hall.feet() == 19.0
                    || (hall.x() - 9.5).abs() >= 0.499 + hall.body.width / 2.0
            );
        }
    }
}

#[test]
fn saws_and_solid_movers_crash_ships() {
    for (tile, end) in
        [(Tile::Hazard, Some(Death::Hazard)), (Tile::Solid, Some(Death::Terrain)), (Tile::OneWay, None)]
    {
        let mut sim = Sim::new(World::Flight, hall());
        sim.add_mover(mover(tile, [9.0, 2.0, 2.0, 1.0], [9.0, 15.0], 6.0)).unwrap();
        sim.add_player(Placement::new("ship", [9, 9])).unwrap();
        assert_eq!(death(&crate::support::run(&mut sim, 200)), end);
    }
}

#[test]
fn nobody_ends_a_tick_alive_in_a_wall_or_a_solid_block() {
    let mut crushed = 0;
    let mut lived = 0;
    for seed in 0..500 {
        let mut rng = Rng::new(seed);
        let mut level = hall();
        for _ in 0..14 {
            let tile = [Tile::Solid, Tile::Solid, Tile::OneWay, Tile::Ladder, Tile::floor(0.0, 1.0)]
                [rng.below(5) as usize];
            level.set([9 + rng.below(12) as i32, 12 + rng.below(8) as i32], tile).unwrap();
        }
        for tile in [Tile::Solid, Tile::Solid, Tile::OneWay] {
            let [x, y, across, down, width, speed] =
                [12.0, 7.0, 12.0, 7.0, 3.0, 9.0].map(|most| most * rng.unit());
            let block = [8.0 + x, 13.0 + y, 0.5 + width, 1.0];
            level.add_mover(mover(tile, block, [8.0 + across, 13.0 + down], 1.0 + speed)).unwrap();
        }
        let corner = [10 + rng.below(8) as i32, 17];
        level.add_timed(Timed::new(corner, [corner[0] + 1, 19], Tile::Solid, 0.4, 0.7)).unwrap();
        level.add_conveyor(Conveyor::new([6, FLOOR], [14, FLOOR], 4.0)).unwrap();
        let mut sim = at_rate(World::Platformer, level, [20, 60, 120][seed as usize % 3]);
        let placement = Placement::new("player", [15, 10]).with_body(bodies::random_with_moves(&mut rng));
        let player = sim.add_player(placement).unwrap();
        for _ in 0..400 {
            if rng.below(12) == 0 {
                let [x, y] = [0; 2].map(|_| rng.below(3) as f32 - 1.0);
                let intent = Intent::new(x, y).with_jump(rng.below(2) == 0).with_drop(rng.below(8) == 0);
                sim.set_intent(player, intent.with_dash(rng.below(6) == 0)).unwrap();
            }
            if let Some(cause) = death(sim.step()) {
                crushed += usize::from(cause == Death::Crushed);
                break;
            }
            lived += 1;
            let level = sim.level();
            let body = sim.actor(player).unwrap().observation();
            let place = format!("seed {seed}, tick {}: {body:?}", sim.tick());
            assert_eq!(overlapped(level, &body), None, "{place}");
            let movers = (0..2)
                .map(|index| (level.mover_centre(index).unwrap().into(), level.movers()[index].size.into()));
            let timed = level.is_timed_on(0).then_some(([corner[0] as f32 + 1.0, 18.5], [2.0, 3.0]));
            for (centre, size) in movers.chain(timed) {
                let [middle, sides]: [[f32; 2]; 2] = [body.position().into(), body.size().into()];
                let depth =
                    |axis: usize| (size[axis] + sides[axis]) / 2.0 - (centre[axis] - middle[axis]).abs();
                assert!(depth(0).min(depth(1)) < 0.02, "{place} is in the block at {centre:?}");
            }
        }
    }
    assert!(crushed > 20 && lived > 80_000, "{crushed} {lived}");
}
