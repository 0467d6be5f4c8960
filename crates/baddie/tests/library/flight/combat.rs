//! Dodging, firing and difficulty.

use baddie::{Death, Event, Intent, Level, Placement, Rng, Tile, Wrap};

use super::support::*;

const PILOTS: [&str; 3] = ["manual-pilot", "auto-pilot", "ace"];
const FIRE: Intent = Intent::new(0.0, 0.0).with_attack(true);

/// A pilot in line with a player who fires once, on the first tick. Returns the tick at which it began
/// to dodge, the way that it went, and whether it lived.
fn shot_at(name: &str, settings: &str, level: Level, row: i32) -> (Option<u64>, i32, bool) {
    let mut sim = sim(level, 0, 0.0);
    let player = sim.add_player(Placement::new("p", [0, row])).unwrap();
    let patience = if name == "manual-pilot" { "patience=9" } else { "" };
    let ship = sim
        .add_enemy(leftward("a", [20, row]), pilot(name, &format!("{STEADY} {patience} {settings}")))
        .unwrap();
    sim.set_intent(player, FIRE).unwrap();
    run(&mut sim, 1);
    sim.set_intent(player, Intent::default()).unwrap();
    let mut began = None;
    let mut way = 0;
    for _ in 0..70 {
        for (tick, event) in run(&mut sim, 1) {
            assert!(!matches!(event, Event::Died { cause, .. } if cause != Death::Missile));
            if matches!(event, Event::StateChanged { to: "dodge", cause: "about to be hit", .. })
                && began.is_none()
            {
                (began, way) = (Some(tick), sim.actor(ship).unwrap().intent().y as i32);
            }
        }
    }
    assert!(sim.actor(ship).is_none_or(|ship| ship.state() != "dodge"));
    (began, way, is_alive(&sim, ship))
}

#[test]
fn a_missile_is_dodged_after_the_reaction_time_toward_the_side_with_room() {
    for name in PILOTS {
        let sky = || open(30, 7, Wrap::None);
        assert_eq!(shot_at(name, "", sky(), 3), (Some(2 + 15), -1, true), "{name}");
        assert_eq!(shot_at(name, "difficulty=hard", sky(), 0), (Some(2 + 3), 1, true), "{name}");
        assert_eq!(shot_at(name, "reaction_time=2", sky(), 3), (None, 0, false), "{name}");
        assert_eq!(shot_at(name, "dodge=false", sky(), 3), (None, 0, false), "{name}");
        let mut roofed = sky();
        (0..30).for_each(|column| roofed.set([column, 2], Tile::Solid).unwrap());
        assert_eq!(shot_at(name, "", roofed.clone(), 3), (Some(17), 1, true), "{name}");
        (0..30).for_each(|column| roofed.set([column, 4], Tile::Solid).unwrap());
        assert_eq!(shot_at(name, "", roofed, 3), (None, 0, false), "{name}");
    }
}

#[test]
fn a_missile_that_terrain_will_stop_is_ignored() {
    let mut level = open(30, 7, Wrap::None);
    level.set([12, 3], Tile::Solid).unwrap();
    assert_eq!(shot_at("manual-pilot", "difficulty=hard", level, 3), (None, 0, true));
}

#[test]
fn ships_that_meet_head_on_pass_each_other() {
    for (name, row, seed) in (0..24).map(|index| (PILOTS[1 + index % 2], [0, 5, 11][index % 3], index as u64))
    {
        for (settings, survive) in
            [(STEADY, true), ("fire=false", true), (&format!("{STEADY} dodge=false"), false)]
        {
            let mut sim = sim(open(40, 12, Wrap::X), seed, 0.0);
            let a = sim.add_player_with(Placement::new("a", [2, row]), pilot(name, settings)).unwrap();
            let b = sim.add_enemy(leftward("b", [30, row]), pilot(name, settings)).unwrap();
            run(&mut sim, 1500);
            assert_eq!(
                [a, b].map(|ship| is_alive(&sim, ship)),
                [survive; 2],
                "{name} {row} {seed} {settings}"
            );
        }
    }
}

#[test]
fn it_fires_only_ahead_in_line_down_a_clear_lane_and_once_in_a_cooldown() {
    let shots = |name: &str, target: [i32; 2], wall: Option<[i32; 2]>, ally: Option<[i32; 2]>| {
        // Tunnels hold everyone in their rows.
        let mut level = field(&[".", "#", "."].map(|mark| mark.repeat(60)).join(" "), Wrap::None);
        wall.into_iter().for_each(|cell| level.set(cell, Tile::Solid).unwrap());
        let mut sim = sim(level, 0, 0.0);
        let slow = body(|body| body.speed = 0.1);
        sim.add_player(Placement::new("p", target)).unwrap();
        sim.add_enemy(Placement::new("a", [10, 0]).with_body(slow.clone()), pilot(name, "")).unwrap();
        if let Some(at) = ally {
            sim.add_enemy(Placement::new("b", at).with_body(slow), pilot(name, "fire=false")).unwrap();
        }
        let events = run(&mut sim, 70).into_iter();
        events
            .filter(|(_, event)| matches!(event, Event::Fired { .. }))
            .map(|(tick, _)| tick)
            .collect::<Vec<_>>()
    };
    for name in PILOTS {
        assert_eq!(shots(name, [20, 0], None, None), [1, 31, 61]);
        assert_eq!(shots(name, [20, 0], Some([22, 0]), Some([25, 0])), [1, 31, 61]);
        for (target, wall, ally) in [
            ([20, 2], None, None),
            ([40, 0], None, None),
            ([20, 0], Some([15, 0]), None),
            ([20, 0], None, Some([15, 0])),
        ] {
            assert_eq!(shots(name, target, wall, ally), [], "{name} {target:?} {wall:?} {ally:?}");
        }
        assert_eq!(shots(name, [2, 0], None, None).is_empty(), name != "manual-pilot");
    }
}

/// How many of 500 missiles hit. Each is fired at the pilot's height from 10 to 20 tiles ahead.
fn hits(name: &str, settings: &str) -> usize {
    let is_hit = |&seed: &u64| {
        let rng = &mut Rng::new(seed);
        let mut sim = sim(open(120, 24, Wrap::None), seed, 0.0);
        let gunner = sim.add_player(leftward("p", [118, 2 + rng.below(20) as i32])).unwrap();
        let ship = sim
            .add_enemy(Placement::new("a", [30, 12]), pilot(name, &format!("fire=false {settings}")))
            .unwrap();
        run(&mut sim, 30 + u64::from(rng.below(150)));
        let at = position(&sim, ship);
        sim.knock(gunner, [at.x + 10.0 + 10.0 * rng.unit(), at.y], [0.0; 2]).unwrap();
        sim.set_intent(gunner, FIRE).unwrap();
        run(&mut sim, 1);
        sim.set_intent(gunner, Intent::default()).unwrap();
        sim.knock(gunner, [118.0, at.y], [0.0; 2]).unwrap();
        run(&mut sim, 90).iter().any(|(_, event)| matches!(event, Event::Shot { .. }))
    };
    (0..500).filter(is_hit).count()
}

#[test]
fn dodging_cuts_the_hits_of_aimed_missiles_to_under_a_fifth() {
    for name in PILOTS {
        let [on, off] = ["", "dodge=false"].map(|settings| hits(name, settings));
        println!("{name}: hit by {on} of 500 with dodging, and {off} without");
        assert!(5 * on < off && off > 100);
    }
}

/// Wins, losses and the rest, of some duels of at most a minute. A winner outlives the loser's missiles.
fn duels(name: &str, first: &str, second: &str, count: u64) -> [u32; 3] {
    let mut tally = [0; 3];
    for seed in 0..count {
        let rng = &mut Rng::new(!seed);
        let mut sim = sim(open(40, 24, Wrap::X), seed, 0.0);
        let mut sides = [first, second].map(|level| pilot(name, &format!("difficulty={level}")));
        sides.rotate_left(seed as usize % 2);
        let [left, right] = sides;
        let mut ships = [
            sim.add_player_with(Placement::new("a", [4, rng.below(24) as i32]), left).unwrap(),
            sim.add_enemy(leftward("b", [35, rng.below(24) as i32]), right).unwrap(),
        ];
        ships.rotate_left(seed as usize % 2);
        while sim.tick() < 3600
            && (ships.iter().all(|&ship| is_alive(&sim, ship)) || !sim.missiles().is_empty())
        {
            sim.step();
        }
        tally[match ships.map(|ship| is_alive(&sim, ship)) {
            [true, false] => 0,
            [false, true] => 1,
            _ => 2,
        }] += 1;
    }
    println!("{name}: {first} against {second}: won, lost, drawn {tally:?}");
    tally
}

#[test]
fn the_hardest_beats_the_easiest_in_four_duels_of_five() {
    let wins = PILOTS.map(|name| duels(name, "hard", "easy", 500)[0]);
    assert!(wins.iter().all(|&wins| wins >= 400));
}

#[test]
fn each_difficulty_beats_the_one_below() {
    let tallies =
        [("hard", "normal"), ("normal", "easy")].map(|(a, b)| PILOTS.map(|name| duels(name, a, b, 100)));
    assert!(tallies.as_flattened().iter().all(|[won, lost, _]| 2 * won > 3 * lost));
}

#[test]
fn duels_among_rocks_are_smooth_and_nobody_dodges_into_terrain() {
    for name in PILOTS {
        let mut twitches = Twitches::default();
        for seed in 0..150 {
            let mut level = scatter(&mut Rng::new(seed), open(48, 16, Wrap::X), 0, 0.015);
            (0..48 * 6).for_each(|index| {
                level.set([index / 6, [2, 3, 7, 8, 12, 13][index as usize % 6]], Tile::Empty).unwrap()
            });
            let mut sim = sim(level, seed, 0.0);
            let ship = sim.add_player_with(Placement::new("a", [4, 2]), pilot(name, "")).unwrap();
            sim.add_enemy(leftward("b", [40, 12]), pilot(name, "")).unwrap();
            while sim.tick() < 900 && sim.outcome().is_none() {
                assert!(
                    !sim.step()
                        .iter()
                        .any(|event| matches!(event, Event::Died { cause: Death::Terrain, .. })),
                    "{name} {seed}"
                );
                twitches.note(sim.actor(ship).unwrap().intent().y);
            }
        }
        println!("{name}: {} twitches a minute in duels", twitches.a_minute());
        assert!(twitches.a_minute() < 4.0);
    }
}
