use baddie::flight::{AutoPilot, AutoPilotParams, Body, BodyState, Motor, PilotState, ScanParams, scan};
use baddie::{Facing, Intent, Level, Observation, Placement, Rng, Situation, Tile, Wrap};

use super::support::*;

/// Where a pilot that has no wish to move ends its first evacuation from a cell, and the x at which
/// it began. `edit` is run on each tick.
fn evacuation(
    mut level: Level,
    at: [i32; 2],
    length: Option<f32>,
    mut edit: impl FnMut(u32, &mut Level),
) -> (f32, f32) {
    let mut params = AutoPilotParams::default();
    (params.scan.corridor_length, params.pilot.aggression, params.pilot.aim_error) =
        (length, Some(1.0), Some(0.0));
    let mut pilot = AutoPilot::new(params).unwrap();
    let motor = pilot.motor(&Body::default(), 60).unwrap();
    let mut ship = motor.place(&level, at).unwrap();
    let mut began = None;
    for tick in 0..200 {
        edit(tick, &mut level);
        let me = motor.observe(&ship);
        let level_with_it = [Observation::new([-500.0, me.position().y], [1.0, 1.0])];
        let opponents = if level.wrap() == Wrap::None { &level_with_it[..] } else { &[] };
        let intent = pilot.think(Situation::new(&level, me).with_opponents(opponents), &motor);
        match pilot.changes().next().map(|change| (change.to, change.cause)) {
            Some((PilotState::Evacuate, "solid ahead")) => began = Some(me.position().x),
            Some((PilotState::Cruise, "inside the corridor")) => return (me.position().y, began.unwrap()),
            other => assert_eq!(other, None),
        }
        assert_eq!(motor.step(&level, &mut ship, intent), None);
    }
    panic!("no evacuation");
}

/// A field 20 wide with a solid in each of these cells.
fn with_solids(height: usize, cells: &[[i32; 2]]) -> Level {
    let mut level = open(20, height, Wrap::None);
    cells.iter().for_each(|&cell| level.set(cell, Tile::Solid).unwrap());
    level
}

fn row_reached(level: Level, row: i32, length: Option<f32>) -> i32 {
    let (y, _) = evacuation(level, [1, row], length, |_, _| {});
    y as i32
}

#[test]
fn it_evacuates_four_tiles_from_a_solid_and_upward_on_a_tie_until_fully_inside() {
    let (y, began) = evacuation(with_solids(7, &[[10, 3]]), [1, 3], None, |_, _| {});
    assert!((5.5..5.64).contains(&began) && (2.1..=2.5).contains(&y), "{y} {began}");
}

#[test]
fn it_takes_the_nearest_band_of_two_rows_that_is_clear_across_the_field() {
    assert_eq!(row_reached(with_solids(8, &[[10, 3], [10, 2]]), 3, None), 4);
    assert_eq!(row_reached(with_solids(8, &[[10, 3], [10, 1], [10, 4]]), 3, None), 5);
    assert_eq!(row_reached(with_solids(8, &[[10, 3], [19, 2]]), 3, None), 4);
}

#[test]
fn with_a_corridor_length_it_looks_only_that_far() {
    assert_eq!(row_reached(with_solids(8, &[[10, 3], [19, 2]]), 3, Some(8.0)), 2);
}

#[test]
fn it_passes_over_a_corridor_that_it_has_no_way_to() {
    let roof: Vec<[i32; 2]> = (0..12).map(|column| [column, 2]).chain([[10, 3], [10, 4], [10, 5]]).collect();
    assert_eq!(row_reached(with_solids(8, &roof), 3, None), 6);
}

#[test]
fn with_no_corridor_it_takes_the_band_that_stays_clear_longest() {
    assert_eq!(
        row_reached(with_solids(6, &[[14, 0], [14, 1], [10, 2], [12, 3], [19, 4], [19, 5]]), 2, None),
        4
    );
}

#[test]
fn it_keeps_its_choice_unless_an_edit_closes_the_way() {
    let level = || with_solids(10, &[[10, 2], [10, 3], [10, 4], [10, 5], [10, 6], [10, 7]]);
    let nearer_opens = evacuation(level(), [1, 4], None, |tick, level| {
        [5, 6].into_iter().filter(|_| tick == 33).for_each(|row| level.set([10, row], Tile::Empty).unwrap());
    });
    let way_closes = evacuation(level(), [1, 4], None, |tick, level| {
        (0..20).filter(|_| tick == 32).for_each(|column| level.set([column, 2], Tile::Solid).unwrap());
        level.set([10, 7], if tick < 32 { Tile::Solid } else { Tile::Empty }).unwrap();
    });
    assert_eq!([nearer_opens.0 as i32, way_closes.0 as i32], [1, 7]);
}

#[test]
fn in_a_corridor_it_does_not_steer_into_what_is_coming() {
    let mut sim = sim(with_solids(8, &[[5, 2]]), 0, 0.0);
    sim.add_player(Placement::new("p", [19, 7])).unwrap();
    let ship = sim.add_enemy(Placement::new("a", [1, 1]), pilot("auto-pilot", STEADY)).unwrap();
    assert_eq!((changes(&run(&mut sim, 35)), position(&sim, ship).y), (vec![], 1.5));
    run(&mut sim, 55);
    assert!(position(&sim, ship).y > 7.0);
}

/// Whether a ship that flies level until its scan finds a solid, and then straight at the nearest
/// corridor, gets there with a quarter of a tile to spare.
fn reaches_the_nearest_corridor(level: &Level, motor: &Motor, mut ship: BodyState, step: f32) -> bool {
    let mut left: Option<f32> = None;
    for _ in 0..1000 {
        let me = motor.observe(&ship);
        if left.is_none() && scan::front(level, &me, 4.0).is_some() {
            let Some(nearest) = scan::corridors(level, &me, &ScanParams::default()).next() else {
                return false;
            };
            left = Some(
                nearest.offset()
                    + nearest.offset().signum()
                        * ((nearest.rows().len() as f32 - me.size().y) / 2.0).min(0.25),
            );
        }
        let climb = left.map_or(0.0, |left| (left / step).clamp(-1.0, 1.0));
        left = left.map(|left| left - climb * step);
        if motor.step(level, &mut ship, Intent::new(0.0, climb)).is_some() {
            return false;
        } else if left.is_some_and(|left| left.abs() < 0.001) {
            break;
        }
    }
    true
}

#[test]
fn it_survives_every_field_where_the_nearest_corridor_is_in_reach() {
    let rng = &mut Rng::new(4);
    let mut twitches = Twitches::default();
    let mut fields = 0;
    let mut evacuations = 0;
    while fields < 1000 {
        let empty = open(pick(rng, &[40, 70]), 24, pick(rng, &[Wrap::X, Wrap::Both]));
        let chance = pick(rng, &[0.01, 0.03, 0.1]);
        let mut level = scatter(rng, empty, 0, chance);
        for top in [0; 2].map(|_| rng.below(23) as i32) {
            (0..2 * level.width())
                .for_each(|index| level.set([index / 2, top + index % 2], Tile::Empty).unwrap());
        }
        let mut pilot = AutoPilot::default();
        let body = random_body(rng);
        pilot.seed(rng.next_u64());
        let motor = pilot.motor(&body, 60).unwrap();
        let Some(ship) = place_anywhere(rng, &level, &motor) else { continue };
        let mut ship = ship.with_facing(pick(rng, &[Facing::Left, Facing::Right]));
        if !reaches_the_nearest_corridor(
            &level,
            &motor,
            ship,
            body.vertical_speed.unwrap_or(body.speed) / 60.0,
        ) {
            continue;
        }
        let start = motor.observe(&ship);
        for tick in 0..900 {
            let intent = pilot.think(Situation::new(&level, motor.observe(&ship)), &motor);
            assert_eq!(
                motor.step(&level, &mut ship, intent),
                None,
                "tick {tick} from {start:?}, {body:?} in {level:?}"
            );
            evacuations += pilot.changes().filter(|change| change.to == PilotState::Evacuate).count();
            // A fast ship makes any move in a tick or two.
            if body == Body::default() {
                twitches.note(intent.y);
            }
        }
        fields += 1;
    }
    println!(
        "auto-pilot: {fields} fields, {evacuations} evacuations, {} twitches a minute",
        twitches.a_minute()
    );
    assert!(evacuations > 1000 && twitches.a_minute() < 2.0);
}
