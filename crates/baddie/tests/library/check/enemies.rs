//! Enemies with bodies, worlds and brains of their own.

use std::collections::BTreeMap;

use baddie::check::{Check, Fate, Kind, Report};
use baddie::platformer::Body;
use baddie::{AnyBody, Brain, Cell, Event, Level, Placement, Rng, Sim, World};
use baddie_testkit::bodies::body;
use baddie_testkit::levels::{random, random_cell};

use super::{of_kind, row, square};
use crate::support::Case;

fn named(world: World, name: &str) -> Brain {
    Brain::named(world, name).unwrap()
}

fn check(case: &Case, world: World) -> Check<'_> {
    Check::new(&case.level, AnyBody::of(world)).with_player_start(case.player).with_effort(0.0)
}

fn report(rows: &str, world: World, brain: Brain, body: impl Into<AnyBody>) -> Report {
    let case = Case::new(rows);
    check(&case, world).with_enemy(Placement::new("own", case.enemy).with_body(body), brain).run().unwrap()
}

fn reasons(report: &Report, kind: Kind) -> Vec<&str> {
    of_kind(report, kind).iter().map(|finding| finding.reason.as_str()).collect()
}

#[test]
fn a_bat_over_a_pit_is_no_bad_spawn_and_gets_to_what_a_walker_cannot() {
    let case = Case::new("...E.... ......P. .....### .....### .....### .....### ##...###");
    let bat = Placement::new("bat", case.enemy);
    let check = check(&case, World::Platformer).with_starts([[0, 5]]);
    let report = check.with_enemy(bat, named(World::Topdown, "hunter")).run().unwrap();
    assert!(report.findings.is_empty() && report.reachable.contains(&case.player), "{report:?}");
    assert_eq!(Vec::from_iter(report.enemies.iter().map(|enemy| enemy.fate)), [Fate::NoRoute, Fate::Reaches]);
}

#[test]
fn a_spawn_is_judged_by_its_own_body() {
    let hunter = || named(World::Platformer, "hunter");
    let tall = || body(|body| body.height = 1.8);
    let cramped = report("##### .E.P. #####", World::Platformer, hunter(), tall());
    assert_eq!(reasons(&cramped, Kind::BadSpawn), ["the enemy spawn has no room for the body"]);

    let case = Case::new("######## #..#...# #E....P# ########");
    let ogre = Placement::new("ogre", case.enemy).with_body(tall());
    let both =
        check(&case, World::Platformer).with_starts([[2, 2]]).with_enemy(ogre, hunter()).run().unwrap();
    let [held] = &both.findings[..] else { panic!("{both:?}") };
    assert_eq!((held.kind, held.at, held.enemy), (Kind::CutOff, case.enemy, Some(1)));
}

#[test]
fn one_that_cannot_move_is_found_with_no_player_too() {
    let level: Level = "......\n#.#...\n######".parse().unwrap();
    for (name, jump_height, is_stuck) in
        [("hunter", 3.0, false), ("hunter", 0.5, true), ("patrol", 3.0, true)]
    {
        let own = Placement::new("own", [1, 1]).with_body(body(|body| body.jump_height = jump_height));
        let report = Check::new(&level, Body::default())
            .with_enemy(own, named(World::Platformer, name))
            .run()
            .unwrap();
        let wanted = Vec::from_iter(is_stuck.then_some("the enemy spawn has no room to move"));
        assert_eq!(
            (reasons(&report, Kind::CutOff), report.enemies[0].fate),
            (wanted, Fate::NoPlayer),
            "{name}"
        );
    }
}

#[test]
fn a_patrol_is_dangerous_only_on_its_beat_and_is_never_trapped() {
    let case = Case::new("......... .E.....P. ####.#### ####.#### ####.#### ####.#### ####.#### #########");
    let patrol = named(World::Platformer, "patrol");
    let check = check(&case, World::Platformer).with_player_body(Body::default());
    let report = check.with_enemy(Placement::new("snail", case.enemy), patrol).run().unwrap();
    assert!(report.findings.iter().all(|finding| finding.kind == Kind::Safe), "{report:?}");
    assert_eq!((&report.findings[0].cells, report.enemies[0].fate), (&row(5..=8, 1), Fate::Misses));
}

#[test]
fn a_gazer_behind_water_is_cut_off_only_if_it_can_see_nothing() {
    let medusa = |rows| report(rows, World::Topdown, named(World::Topdown, "medusa"), square(1.0));
    assert!(of_kind(&medusa("E~... ##..P"), Kind::CutOff).is_empty());
    assert_eq!(of_kind(&medusa("E#... ##..P"), Kind::CutOff).len(), 1);
}

#[test]
fn an_enemy_that_its_own_brain_kills_is_a_finding() {
    let mut case = Case::new("............. .E..........P ####^^^^^^^^#");
    case.level.set_hint([3, 2], baddie::Hint::JumpRight, true).unwrap();
    let leaper = Placement::new("leaper", case.enemy);
    let report =
        check(&case, World::Platformer).with_enemy(leaper, named(World::Platformer, "patrol")).run().unwrap();
    assert_eq!((report.findings[0].kind, report.enemies[0].fate), (Kind::Dies, Fate::Dies), "{report:?}");
}

#[test]
fn a_room_of_a_larger_world_is_entered_and_left_by_the_gaps_in_its_edges() {
    let rows = "############ ...........# ...........# ###.......## ###.......## ###.......## ###.......## ########.###";
    let level: Level = rows.replace(' ', "\n").parse().unwrap();
    let run =
        |has_entrances| Check::new(&level, Body::default()).with_entrances(has_entrances).run().unwrap();
    let door = Cell::new(0, 2);
    assert!(run(false).unreachable.contains(&door) && run(true).reachable.contains(&door));

    let level: Level = "#######\n......#\n##....#\n##....#\n##....#\n##....#\n####.##".parse().unwrap();
    let report = Check::new(&level, Body::default()).with_entrances(true).run().unwrap();
    assert!(report.findings.is_empty(), "the hole in the floor is a way on: {report:?}");
}

/// What a game sees in a minute, or `None` if the enemy cannot be added. It is whether the enemy gets to the
/// player, whether it dies first, and its last state.
fn play(
    level: &Level,
    player: Cell,
    placement: Placement,
    brain: Brain,
) -> Option<(bool, bool, &'static str)> {
    let mut sim = Sim::new(World::Platformer, level.clone());
    sim.add_player(Placement::new("player", player)).unwrap();
    let enemy = sim.add_enemy(placement, brain).ok()?;
    for _ in 0..3600 {
        let events = sim.step();
        if events.iter().any(|event| matches!(event, Event::Caught { .. } | Event::Hurt { .. })) {
            return Some((true, false, ""));
        } else if events.iter().any(|event| matches!(event, Event::Died { .. })) {
            return Some((false, true, ""));
        }
    }
    Some((false, false, sim.actor(enemy)?.state()))
}

#[test]
fn the_fate_of_each_enemy_is_what_a_game_sees() {
    let brains = Vec::from_iter(Brain::ALL.iter().filter(|(world, _)| *world != World::Flight));
    let mut seen = BTreeMap::<_, usize>::new();
    for seed in 0..30 {
        let level = random(seed, 26, 13);
        let mut rng = Rng::new(seed);
        let ground =
            Check::new(&level, Body::default()).with_effort(0.0).with_margin(0.0).run().unwrap().reachable;
        let player = ground[rng.below(ground.len() as u32) as usize];
        let cast = Vec::from_iter((0..10).map(|index| {
            let &(world, name) = brains[rng.below(brains.len() as u32) as usize];
            let (world, name) = if index < 4 { (World::Platformer, "hunter") } else { (world, name) };
            let own: AnyBody = match (world, rng.below(3)) {
                (World::Topdown, size) => square([0.6, 1.0, 1.7][size as usize]).into(),
                (_, 0) => body(|body| (body.width, body.height) = (1.4, 1.8)).into(),
                (_, 1) => body(|body| body.jump_height = 1.25).into(),
                _ => Body::default().into(),
            };
            (Placement::new(name, random_cell(&mut rng, &level)).with_body(own), named(world, name))
        }));
        let check =
            Check::new(&level, Body::default()).with_player_start(player).with_effort(0.0).with_margin(0.0);
        let report =
            cast.iter().cloned().fold(check, |check, (at, brain)| check.with_enemy(at, brain)).run().unwrap();
        for (index, (enemy, (placement, brain))) in report.enemies.iter().zip(cast).enumerate() {
            let game = play(&level, player, placement, brain);
            let has = |kind| of_kind(&report, kind).iter().any(|finding| finding.enemy == Some(index));
            let agrees = match (enemy.fate, game) {
                // One that falls past the player to its death is still a bad spawn.
                (Fate::BadSpawn, game) => has(Kind::BadSpawn) && game.is_none_or(|game| game.0 || game.1),
                (Fate::Reaches, Some((true, ..))) => !has(Kind::CutOff),
                (Fate::Dies, Some((_, true, _))) => has(Kind::Dies),
                (Fate::NoRoute, Some((false, false, state))) => {
                    enemy.brain != "hunter" || state == "unreachable"
                }
                (Fate::Misses, Some((false, false, _))) => {
                    enemy.brain != "hunter" || has(Kind::Sticks) || has(Kind::Circles)
                }
                _ => false,
            };
            assert!(agrees, "seed {seed}, player at {player}: {enemy:?}, and the game saw {game:?}\n{level}");
            *seen.entry(enemy.fate).or_default() += 1;
        }
    }
    let fates = [Fate::BadSpawn, Fate::NoRoute, Fate::Misses, Fate::Reaches];
    assert!(fates.iter().all(|fate| seen[fate] >= 15), "{seen:?}");
}
