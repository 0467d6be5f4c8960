use baddie::flight::{Ace, Body, BodyState, Motor};
use baddie::{Facing, Intent, Level, Placement, Rng, Situation, Tile, Wrap};

use super::support::*;

/// The most ticks, up to `limit`, that any sequence of up, down and level survives.
fn best_of_every_input(level: &Level, motor: &Motor, start: BodyState, limit: u32) -> u32 {
    let mut ships = vec![(0, start)];
    for tick in 0..limit {
        let step = |mut ship: BodyState, y: f32| {
            let is_safe = motor.step(level, &mut ship, Intent::new(0.0, y)).is_none();
            is_safe.then(|| (motor.observe(&ship).position().y.to_bits(), ship))
        };
        ships = [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|y| ships.iter().filter_map(move |ship| step(ship.1, y)))
            .collect();
        ships.sort_by_key(|&(height, _)| height);
        ships.dedup_by_key(|&mut (height, _)| height);
        if ships.is_empty() {
            return tick;
        }
    }
    limit
}

#[test]
fn it_survives_for_as_long_as_a_search_of_every_input() {
    let rng = &mut Rng::new(7);
    let mut twitches = Twitches::default();
    let mut survivable = 0;
    for _ in 0..200 {
        let empty = open(64, pick(rng, &[6, 10, 16]), pick(rng, Wrap::ALL));
        let chance = pick(rng, &[0.04, 0.08, 0.14, 0.2]);
        let mut level = scatter(rng, empty, 0, chance);
        let mut ace = Ace::default();
        let body = random_body(rng);
        ace.seed(rng.next_u64());
        let motor = ace.motor(&body, 60).unwrap();
        let row = rng.below(level.height() as u32 - 1) as i32;
        let (facing, column, clearing) = pick(rng, &[(Facing::Right, 0, 0), (Facing::Left, 62, 60)]);
        (0..4 * level.height())
            .for_each(|index| level.set([clearing + index % 4, index / 4], Tile::Empty).unwrap());
        let mut ship = motor.place(&level, [column, row]).unwrap().with_facing(facing);
        let limit = (61.0 * 60.0 / body.speed) as u32;
        let best = best_of_every_input(&level, &motor, ship, limit);
        for tick in 0..best {
            let intent = ace.think(Situation::new(&level, motor.observe(&ship)), &motor);
            assert_eq!(
                motor.step(&level, &mut ship, intent),
                None,
                "tick {tick} of {best} from row {row} {facing}, {body:?} in {level:?}"
            );
            if body == Body::default() {
                twitches.note(intent.y);
            }
        }
        survivable += u32::from(best == limit);
    }
    println!("ace: {survivable} of 200 fields survivable, {} twitches a minute", twitches.a_minute());
    assert!((60..170).contains(&survivable) && twitches.a_minute() < 6.0);
}

/// The wide way is a dead end, and the other is exactly a ship high.
fn fork() -> Level {
    let mut level = open(60, 6, Wrap::None);
    (10..40).for_each(|column| level.set([column, 1], Tile::Solid).unwrap());
    (2..6).for_each(|row| level.set([39, row], Tile::Solid).unwrap());
    level
}

#[test]
fn it_avoids_a_dead_end_that_is_within_its_horizon() {
    for (name, settings, survives) in
        [("ace", "", true), ("ace", "horizon=16 aggression=1", false), ("auto-pilot", "aggression=1", false)]
    {
        let mut sim = sim(fork(), 0, 0.0);
        sim.add_player(Placement::new("p", [59, 5])).unwrap();
        let ship = sim.add_enemy(Placement::new("a", [0, 4]), pilot(name, settings)).unwrap();
        let events = run(&mut sim, 330);
        assert_eq!(is_alive(&sim, ship), survives, "{name} {settings}");
        if survives {
            assert_eq!(
                changes(&events),
                ["cruise > evacuate: height unsafe ahead", "evacuate > cruise: at a safe height"]
            );
        }
    }
}

#[test]
fn it_goes_upward_on_a_tie_and_follows_an_edit_at_once() {
    let mut sim = sim(open(60, 7, Wrap::None), 0, 0.0);
    sim.add_player(Placement::new("p", [59, 3])).unwrap();
    let ship = sim.add_enemy(Placement::new("a", [0, 3]), pilot("ace", STEADY)).unwrap();
    run(&mut sim, 10);
    sim.set_tile([4, 3], Tile::Solid).unwrap();
    run(&mut sim, 20);
    assert!(position(&sim, ship).y < 2.5);
}

#[test]
fn what_it_remembers_of_the_field_changes_nothing() {
    let rng = &mut Rng::new(3);
    let level = scatter(rng, open(50, 12, Wrap::X), 5, 0.06);
    let mut ace = Ace::default();
    let motor = ace.motor(&Body::default(), 60).unwrap().with_scroll(2.5).unwrap();
    let mut ship = motor.place(&level, [0, 5]).unwrap();
    let mut forgetful = ace.clone();
    let mut marked = level.clone();
    for tick in 0..2000 {
        // A cost means nothing to a ship, but makes it a different level.
        marked.set_cost([0, 0], 1 + (tick % 2) as u8).unwrap();
        let intent = ace.think(Situation::new(&level, motor.observe(&ship)), &motor);
        assert_eq!(forgetful.think(Situation::new(&marked, motor.observe(&ship)), &motor), intent);
        assert_eq!(motor.step(&level, &mut ship, intent), None);
    }
}
