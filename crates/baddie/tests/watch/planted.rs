//! Brains that misbehave on purpose, to prove that the watcher sees each bug and only that.

use baddie::blueprint::{Behaviour, Blueprint, Design, Moment, State};
use baddie::{AnyBody, Brain, Cell, Facing, Intent, TextLevel, World};
use baddie_testkit::watch::{Door, Enemy, Kind, Part, Player, Scene};

const WORLDS: [World; 2] = [World::Platformer, World::Topdown];
const OPEN: &str = "................ ....E..........P ################";
const WALLED: &str =
    ".............#.. .............#.. .............#.. .............#.. ....E........#.P ################";

fn brain(world: World, state: &'static str, act: fn(&mut Moment) -> Intent) -> Brain {
    let design = Design::new("planted", world).state(State::new(state, Behaviour::custom("planted", act)));
    Blueprint::new(design).unwrap().brain().into()
}

fn scene(rows: &str, brain: Brain, part: Part) -> Scene {
    let text = TextLevel::parse(&rows.replace(' ', "\n")).unwrap();
    let world = brain.world();
    let enemy = |&at| Enemy {
        at,
        facing: Facing::Right,
        body: AnyBody::of(world),
        brain: brain.clone(),
        part: part.clone(),
        team: "enemies",
    };
    Scene {
        enemies: text.enemies.iter().map(enemy).collect(),
        players: text.players.iter().map(|&at| Player { at, presses: Vec::new() }).collect(),
        ..Scene::new(world, text.level)
    }
}

fn kinds(scene: &Scene) -> Vec<Kind> {
    scene.watch().iter().map(|finding| finding.kind).collect()
}

fn stands(_: &mut Moment) -> Intent {
    Intent::default()
}

/// Walks one way and then the other, each for so many ticks.
fn swings<const TICKS: u32>(moment: &mut Moment) -> Intent {
    Intent::new(if (moment.ticks_in_state() / TICKS).is_multiple_of(2) { 1.0 } else { -1.0 }, 0.0)
}

#[test]
fn standing_is_seen_only_with_a_route_open() {
    for world in WORLDS {
        let lazy = |rows| scene(rows, brain(world, "unreachable", stands), Part::Hunter);
        assert_eq!(kinds(&lazy(OPEN)), [Kind::Standing]);
        assert_eq!(kinds(&lazy(WALLED)), []);

        let mut gated = lazy(&WALLED.replace("#.P", "..P"));
        let gate = |switches| vec![Door { cells: vec![Cell::new(13, 4)], switches }];
        gated.doors = gate((0..45).map(|second| 1 + 60 * second).collect());
        assert_eq!(kinds(&gated), []);
        gated.doors = gate(vec![1, 600]);
        assert!(matches!(&gated.watch()[..], [finding] if (600..660).contains(&finding.ticks[0])));
    }
}

#[test]
fn a_route_of_jumps_counts_and_so_does_hopping_on_the_spot() {
    let hops = |moment: &mut Moment| Intent::default().with_jump(moment.ticks_in_state().is_multiple_of(2));
    let rows = "..........P ........### ........... ....===.... ........... E.......... ###...#####";
    assert_eq!(kinds(&scene(rows, brain(World::Platformer, "chase", hops), Part::Hunter)), [Kind::Standing]);
}

#[test]
fn a_guard_is_seen_to_stare_or_to_give_up_its_round() {
    for world in WORLDS {
        let guard = |state, route| kinds(&scene(WALLED, brain(world, state, stands), Part::Guard(route)));
        assert_eq!(guard("follow", Vec::new()), [Kind::Staring]);
        assert_eq!(guard("patrol", vec![Cell::new(1, 4), Cell::new(9, 4)]), [Kind::Standing]);
        assert_eq!(guard("patrol", Vec::new()), []);
    }
}

#[test]
fn turning_back_and_forth_is_seen_unless_it_is_a_patrol() {
    for world in WORLDS {
        let seen = |state, act| kinds(&scene(OPEN, brain(world, state, act), Part::Guard(Vec::new())));
        assert_eq!(seen("patrol", swings::<4>), [Kind::Shaking]);
        assert_eq!(seen("follow", swings::<60>), [Kind::Dithering]);
        assert_eq!(seen("patrol", swings::<60>), []);
    }
}

#[test]
fn bodies_on_one_spot_are_seen() {
    let leans = |_: &mut Moment| Intent::new(-1.0, 0.0);
    let rows = "........ .E..E..P ########";
    assert_eq!(kinds(&scene(rows, brain(World::Platformer, "", leans), Part::Free)), [Kind::Stacking]);
    assert_eq!(kinds(&scene(rows, brain(World::Topdown, "", leans), Part::Free)), []);
    // Top-down bodies keep out of each other, unless they are ghosts.
    let ghosts = scene("E...E...P", Brain::named(World::Topdown, "ghost").unwrap(), Part::Hunter);
    let mut twins = ghosts.clone();
    twins.enemies[1].at = ghosts.enemies[0].at;
    assert!(kinds(&twins).contains(&Kind::Stacking));
}

#[test]
fn a_death_is_needless_unless_a_door_brought_it() {
    let runs = |_: &mut Moment| Intent::new(1.0, 0.0);
    for (world, rows) in [(World::Platformer, "E......P ###...##"), (World::Topdown, "E...^..P")] {
        assert_eq!(kinds(&scene(rows, brain(world, "chase", runs), Part::Hunter)), [Kind::Dying]);
    }
    let mut trapdoor = scene("E......P .#######", brain(World::Platformer, "", stands), Part::Free);
    trapdoor.doors.push(Door { cells: vec![Cell::new(0, 1)], switches: vec![1, 300] });
    assert_eq!(kinds(&trapdoor), []);
}

#[test]
fn a_bug_is_found_in_a_random_scene_and_kept_as_the_scene_is_cut_down() {
    let found = (0..20).filter_map(|number| {
        let mut scene = Scene::random(number);
        scene.enemies[0].brain = brain(scene.world, "chase", stands);
        scene.enemies[0].part = Part::Hunter;
        scene.enemies.truncate(1);
        scene.shrunk(Kind::Standing)
    });
    assert!(found.filter(|(scene, _)| scene.players.len() == 1 && scene.ticks < 1440).count() >= 10);
}
