//! Each classic enemy does what it is known for, in its scene and in a mirror.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use baddie::{Death, Event, Facing, Vec2};
use baddie_files::{Scene, Vocabulary, read_brain};

use crate::trace::{Pose, Trace, is_near};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/classics")
}

fn scene(name: &str) -> Scene {
    Scene::read(folder().join(format!("{name}.toml"))).unwrap()
}

fn traces(name: &str) -> [Trace; 2] {
    Trace::both_ways(&scene(name))
}

fn is_still(spell: &[Pose]) -> bool {
    spell.iter().all(|pose| pose.at == spell[0].at)
}

fn faces(pose: Pose, other: Pose) -> bool {
    (other.at.x - pose.at.x) * Vec2::from(pose.facing).x > -0.5
}

#[test]
fn there_are_twelve_short_files_and_each_scene_brings_out_every_state() {
    let paths =
        Vec::from_iter(folder().join("brains").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    assert_eq!(paths.len(), 12);
    for path in paths {
        let brain = read_brain(&path, &Vocabulary::default()).unwrap();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let lines =
            brain.blueprint.source().lines().filter(|line| !line.trim_start().starts_with('#')).count();
        assert!(lines <= if name == "charger" { 80 } else { 40 }, "{name} has {lines} lines");
        assert_eq!((brain.warnings, scene(name).level.warnings), (vec![], vec![]));
        let entered =
            Trace::of(scene(name), false).events.into_iter().filter_map(|(.., event)| match event {
                Event::Started { state, .. } | Event::StateChanged { to: state, .. } => {
                    Some(state.to_owned())
                }
                _ => None,
            });
        assert_eq!(
            BTreeSet::from_iter(entered),
            BTreeSet::from_iter(brain.blueprint.diagram().states),
            "{name}"
        );
    }
}

#[test]
fn the_walker_turns_falls_hurts_and_is_stomped() {
    for trace in traces("walker") {
        let slow = trace.turns("slow");
        let quick = trace.turns("quick");
        assert!(slow[0].tick == quick[0].tick && is_near(quick[0].at.x - slow[0].at.x, 0.75, 0.1));
        assert!(is_near(quick[1].at.x, 19.0 - 0.375, 0.07), "at the wall");
        assert_eq!(
            [trace.at("slow", 30), trace.at("quick", 30)].map(|pose| pose.velocity.x.round()),
            [2.0, -3.0]
        );
        assert_eq!(trace.at("high", 170).at.y - trace.at("high", 0).at.y, 4.0, "off the ledge");

        let hurt = trace.ticks_of("player", "Hurt");
        assert!(hurt.len() == 1 && trace.at("player", hurt[0] - 1).is_grounded, "by its side alone");
        let stomp = trace.ticks_of("high", "Stomped")[0];
        assert!(
            trace.at("player", stomp - 1).velocity.y > 0.0
                && trace.at("player", stomp + 1).velocity.y < -10.0
        );
        assert!(is_still(trace.spells("high", "squashed")[0]));
        assert_eq!(trace.ticks_of("high", "Died"), [stomp + 25]);
    }
}

#[test]
fn the_shell_keeps_to_its_ledge_wakes_and_is_kicked_through_others() {
    for trace in traces("shell") {
        assert_eq!(trace.states("shell"), ["walk", "shell", "walk", "shell", "slide"]);
        assert!(
            is_near(trace.turns("shell")[0].at.x, 9.0, 0.1)
                && trace.spells("shell", "walk")[1].iter().all(|it| it.is_grounded)
        );
        let naps = trace.spells("shell", "shell");
        let slide = trace.spells("shell", "slide")[0];
        assert!(naps.iter().all(|nap| is_still(nap)) && naps[0].len() == 240);
        assert!(
            trace.at("player", slide[0].tick).at.x < slide[0].at.x
                && is_near(slide[0].velocity.x, 11.0, 0.01)
        );
        assert!(slide.iter().any(|pose| pose.velocity.x < -10.0), "off the wall");
        let stomp = trace.ticks_of("shell", "Stomped")[0];
        let top =
            trace.poses("player")[stomp..stomp + 40].iter().map(|pose| pose.at.y).fold(f32::MAX, f32::min);
        assert!(is_near(trace.at("player", stomp).at.y - top, 2.0, 0.05), "the bounce");
        let deaths =
            trace.events.iter().filter(|entry| matches!(entry.2, Event::Died { cause: Death::Wounds, .. }));
        assert_eq!(deaths.count(), 2);
        assert_eq!(trace.last("player").health, 3, "neither the shell nor the kick hurts");
    }
}

#[test]
fn the_thrower_shuffles_faces_hops_and_lobs_in_threes() {
    for trace in traces("thrower") {
        let poses = trace.poses("thrower");
        let strayed = Vec::from_iter(poses.iter().map(|pose| pose.at.x - poses[0].at.x));
        assert!(strayed.iter().all(|x| x.abs() < 2.15) && strayed.iter().any(|x| x.abs() > 0.9));
        assert!(poses[2..].iter().all(|&pose| faces(pose, trace.at("player", pose.tick - 1))));
        assert!(poses.iter().any(|pose| pose.velocity.x * Vec2::from(pose.facing).x < 0.0), "backward too");
        assert_eq!(trace.turns("thrower").len(), 2);
        assert!((2..12).contains(&trace.ticks_of("thrower", "Jumped").len()));

        let shots = trace.shots("thrower");
        let bursts = Vec::from_iter(shots.chunk_by(|a, b| b.0 - a.0 < 30).map(<[_]>::len));
        assert_eq!(bursts, [3; 4]);
        assert!(shots.iter().all(|shot| shot.2.y < -8.0), "upward");
        assert!(trace.ticks_of("player", "Shot")[0] < 290, "over the wall, on a player who stands");
    }
}

#[test]
fn the_shy_ghost_gathers_speed_through_a_wall_and_hides() {
    for trace in traces("shy-ghost") {
        let haunt = trace.spells("ghost", "haunt")[1];
        assert!(haunt[..120].is_sorted_by(|a, b| a.velocity.length() < b.velocity.length()));
        assert!(
            is_near(haunt[170].velocity.length(), 3.5, 0.01)
                && haunt.iter().any(|pose| trace.is_in_wall(pose.at))
        );
        let distance = |pose: &Pose| pose.at.distance(trace.at("player", pose.tick).at);
        assert!(haunt.iter().map(distance).is_sorted_by(|a, b| a >= b));
        for pose in &trace.poses("ghost")[1..] {
            assert_eq!(pose.state == "hide", trace.at("player", pose.tick - 1).facing == Facing::Right);
        }
        assert!(
            trace
                .spells("ghost", "hide")
                .iter()
                .all(|spell| is_still(spell) && spell[0].animation == "cover its eyes")
        );
    }
}

#[test]
fn the_crusher_hangs_falls_rests_and_rises() {
    for trace in traces("crusher") {
        assert_eq!(trace.states("crusher"), ["hang", "fall", "rest", "rise", "hang"]);
        let [hang, fall, rest, rise] =
            ["hang", "fall", "rest", "rise"].map(|state| trace.spells("crusher", state)[0]);
        assert!(is_still(hang) && is_near(hang[0].at.x - trace.at("player", fall[0].tick).at.x, 1.4, 0.11));
        assert!(fall.len() < 25 && rest[0].at.y == 7.0 && is_still(rest) && rest.len() == 60);
        assert!(rise.len() > 6 * fall.len() && rise.iter().all(|pose| pose.velocity.y >= -2.01));
        assert_eq!(trace.last("crusher").at, hang[0].at);
        assert_eq!(trace.ticks_of("crusher", "Told"), [rest[0].tick]);
    }
}

#[test]
fn weavers_cross_in_a_sine_wave_at_the_height_of_the_player() {
    for trace in traces("weaver") {
        let weavers = Vec::from_iter(trace.names[2..].iter().map(|name| trace.poses(name)));
        assert_eq!(Vec::from_iter(weavers.iter().map(|poses| poses[0].tick)), [1, 181, 361, 541]);
        assert!(weavers[0][0].at.y - weavers[1][0].at.y > 2.0, "the player has climbed");
        for poses in &weavers {
            assert_eq!(poses[0].at, Vec2::new(24.5, trace.at("player", poses[0].tick - 1).at.y));
            for (age, pose) in poses.iter().enumerate() {
                let seconds = age as f32 / 60.0;
                let wave = Vec2::new(-4.0 * seconds, -1.5 * (seconds / 1.6 * std::f32::consts::TAU).sin());
                assert!(pose.at.distance(poses[0].at + wave) < 0.01, "{pose:?}");
            }
        }
        assert!(weavers[0].iter().any(|pose| is_near(pose.at.x, 13.0, 0.5) && trace.is_in_wall(pose.at)));
        assert!(weavers[0].last().unwrap().at.x < -2.0 && trace.ticks_of(&trace.names[2], "Died").len() == 1);
    }
}

#[test]
fn crawlers_go_round_inner_and_outer_corners() {
    for trace in traces("crawler") {
        for name in ["inner", "outer"] {
            let poses = trace.poses(name);
            let mut sides = BTreeSet::new();
            for pose in poses {
                let solid = |reach: f32| {
                    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
                    corners.iter().any(|&corner| trace.is_in_wall(pose.at + corner * reach))
                };
                assert!(solid(0.36) && !solid(0.34), "on a surface, and not in one: {pose:?}");
                sides.extend(
                    Facing::ALL.iter().filter(|&&side| trace.is_in_wall(pose.at + Vec2::from(side) * 0.4)),
                );
            }
            assert_eq!(Vec::<&Facing>::from_iter(sides).len(), 4);
            assert!(
                poses[120..].iter().any(|pose| pose.at.distance(poses[0].at) < 0.05),
                "{name} makes a lap"
            );
            assert!(poses[1..].iter().all(|pose| pose.velocity != Vec2::ZERO));
        }
    }
}

#[test]
fn the_bat_sleeps_swoops_in_a_curve_and_finds_its_perch_again() {
    for trace in traces("bat") {
        assert_eq!(trace.states("bat"), ["sleep", "swoop", "return", "sleep"]);
        let sleep = trace.spells("bat", "sleep")[0];
        let swoop = trace.spells("bat", "swoop")[0];
        assert!(is_still(sleep) && trace.is_in_wall(sleep[0].at - Vec2::new(0.0, 0.51)));
        let player = trace.at("player", swoop[0].tick - 1).at;
        assert!(is_near(player.distance(sleep[0].at), 5.95, 0.06));
        assert!(swoop.iter().any(|pose| pose.at.distance(player) < 0.15));
        let slopes = [2, swoop.len() / 2, swoop.len() - 4]
            .map(|index| swoop[index].velocity.y / -swoop[index].velocity.x);
        assert!(slopes[0] > 1.0 && slopes[1].abs() < 0.3 && slopes[2] < -1.0, "{slopes:?}");
        assert!(trace.poses("bat").iter().all(|pose| !trace.is_in_wall(pose.at)));
        assert_eq!(trace.last("bat").at, sleep[0].at);
    }
}

#[test]
fn the_archer_finds_a_line_keeps_its_distance_warns_and_leads() {
    for trace in traces("archer") {
        let aims = trace.spells("archer", "aim");
        let shots = trace.shots("archer");
        let first = aims[0][0];
        let player = trace.at("player", aims[0][0].tick);
        assert!(!baddie::senses::line_of_fire(&trace.level, trace.at("archer", 0).at, player.at));
        assert!(first.at.y < 5.0 && (5.0..=10.0).contains(&first.at.distance(player.at)), "on the wall");
        for &(tick, from, _) in &shots {
            let warning = &trace.poses("archer")[tick - 36..tick];
            assert!(is_still(warning) && warning.iter().all(|pose| pose.animation == "draw the bow"));
            assert!(baddie::senses::line_of_fire(&trace.level, from, trace.at("player", tick - 1).at));
        }
        let (tick, from, velocity) = shots[0];
        let hit = trace.ticks_of("player", "Shot")[0];
        let then = trace.at("player", tick - 1).at;
        let later = trace.at("player", hit).at;
        assert!(later.x - then.x > 2.0 && velocity.normalized().distance((later - from).normalized()) < 0.05);
        assert!(velocity.normalized().distance((then - from).normalized()) > 0.1);
    }
    // Given room, it backs away from a player who walks up to it.
    let mut open = scene("archer");
    (0..3).for_each(|row| {
        (12..14).for_each(|column| open.level.level.set([column, 5 + row], baddie::Tile::Empty).unwrap())
    });
    open.players[0].moves = vec![(baddie::Intent::default(), 120), (baddie::Intent::new(0.3, 0.0), 400)];
    for trace in Trace::both_ways(&open) {
        let gap = |pose: &Pose| pose.at.x - trace.at("player", pose.tick).at.x;
        assert!(trace.poses("archer")[120..].iter().all(|pose| (2.5..=10.0).contains(&gap(pose))));
        assert!(trace.shots("archer").len() >= 4);
    }
}

#[test]
fn spitters_walk_a_few_cells_stop_and_sometimes_spit_ahead() {
    for trace in traces("spitter") {
        let mut ways = BTreeSet::new();
        let mut stops = 0;
        let mut spits = 0;
        for name in ["red", "blue", "green"] {
            for leg in trace.spells(name, "walk").into_iter().filter(|leg| leg[0].tick + leg.len() < 720) {
                let moved = trace.at(name, leg[0].tick + leg.len()).at
                    - trace.at(name, leg[0].tick.saturating_sub(1)).at;
                assert!(moved.x.abs().min(moved.y.abs()) < 0.5 && moved.length() <= 4.5, "{moved:?}");
                ways.extend(
                    (is_near(moved.length(), moved.length().round(), 0.01) && moved.length() > 1.9)
                        .then_some(leg[5].facing),
                );
            }
            assert!(trace.spells(name, "stop").iter().all(|stop| is_still(stop)));
            for (tick, from, velocity) in trace.shots(name) {
                let pose = trace.at(name, tick - 1);
                assert!(from == pose.at && velocity.distance(Vec2::from(pose.facing) * 8.0) < 0.01);
                spits += 1;
            }
            stops += trace.spells(name, "stop").len();
        }
        assert!(ways.len() == 4 && spits > 3 && spits < stops - 3, "{ways:?} {spits} {stops}");
    }
}

#[test]
fn a_watchman_brings_those_in_earshot_to_the_player_and_all_go_back() {
    for trace in traces("watchman") {
        assert_eq!(trace.ticks_of("sentry", "Shouted")[0], 1);
        assert_eq!((trace.at("cook", 2).state, trace.states("clerk")), ("check", vec!["watch"]));
        for name in ["sentry", "cook"] {
            let first = trace.at(name, 0);
            let last = trace.last(name);
            assert!(trace.states(name).ends_with(&["check", "look", "return", "watch"]), "{name}");
            assert_eq!((last.at, last.facing), (first.at, first.facing));
        }
    }
    // With the player gone at once, the one who was told goes to where the player was, and not to the one who shouted.
    let mut fleeting = scene("watchman");
    fleeting.players[0].moves = vec![(Facing::Left.into(), 25), (Default::default(), 1)];
    let mut cue = baddie_files::Cue::default();
    (cue.tick, cue.to, cue.revive) = (3, "player".into(), Some([1, 1].into()));
    fleeting.cues.push(cue);
    fleeting.enemies[2]
        .brain
        .as_mut()
        .map(|brain| baddie::Params::set(brain, "patience", baddie::ParamValue::Number(0.0)));
    let trace = Trace::of(fleeting, false);
    assert!(trace.spells("cook", "look")[0][0].at.distance(trace.at("player", 0).at) < 1.1);
}

#[test]
fn the_charger_is_hurt_only_when_stunned_and_then_leaps_and_rushes() {
    for trace in traces("charger") {
        let round = ["wind up", "charge", "stunned", "recover"];
        assert_eq!(trace.states("boss")[..12], round.repeat(3));
        assert_eq!(trace.states("boss")[12..17], ["crouch", "leap", "snort", "rush", "stunned"]);
        assert!(trace.spells("boss", "wind up").iter().all(|spell| is_still(spell) && spell.len() >= 48));
        assert!(
            trace
                .spells("boss", "stunned")
                .iter()
                .all(|spell| is_still(spell) && is_near((spell[0].at.x - 10.0).abs(), 8.1, 0.07))
        );
        let speeds =
            ["charge", "rush"].map(|state| trace.spells("boss", state)[0][3].velocity.x.abs().round());
        assert_eq!(speeds, [9.0, 14.0]);
        for leap in trace.spells("boss", "leap") {
            let landing = trace.at("boss", leap[0].tick + leap.len());
            let player = trace.at("player", leap[0].tick - 1);
            assert!(landing.is_grounded && is_near(landing.at.x, player.at.x, 0.05));
            let waves =
                trace.shots("boss").into_iter().filter(|shot| shot.0 == landing.tick && shot.1.y > 7.5);
            assert_eq!(
                BTreeSet::from_iter(waves.map(|shot| [shot.2.x, shot.2.y].map(|it| it.round() as i32))),
                [[-9, 0], [9, 0]].into()
            );
        }
    }
    let mut flailing = scene("charger");
    flailing.players[0].moves = vec![(baddie::Intent::default().with_attack(true), 1200)];
    flailing.players[0].attack.attack_range = 20.0;
    (flailing.players[0].health, flailing.players[0].max_health) = (99, 99);
    let trace = Trace::of(flailing, false);
    let hurt = trace.ticks_of("boss", "Hurt");
    assert!(hurt.len() >= 2 && hurt.iter().all(|&tick| trace.at("boss", tick).state == "stunned"));
    assert!(trace.ticks_of("player", "Attacked").len() > 20);
}

#[test]
fn the_check_finds_no_fault_with_those_who_float() {
    use baddie::check::{Check, Fate};
    for (name, fate) in [
        ("weaver", Fate::Reaches),
        ("shy-ghost", Fate::Misses),
        ("crusher", Fate::Misses),
        ("crawler", Fate::Reaches),
    ] {
        let mut scene = scene(name);
        // A walker would be in a wall, or fall to its death.
        let enemy = scene.enemies.pop().unwrap();
        let level = &mut scene.level.level;
        let under = [enemy.at.column, level.height() - 1];
        level
            .set(
                if name == "weaver" { enemy.at } else { under.into() },
                if name == "weaver" { baddie::Tile::Solid } else { baddie::Tile::Hazard },
            )
            .unwrap();
        let check = Check::new(level, baddie::platformer::Body::default())
            .with_player_start(scene.players[0].at)
            .with_effort(0.0);
        let report = check.with_enemy(enemy.placement(), enemy.brain.unwrap()).run().unwrap();
        assert!(
            report.findings.iter().all(|finding| finding.enemy.is_none()),
            "{name}: {:?}",
            report.findings
        );
        assert_eq!(report.enemies[0].fate, fate, "{name}");
    }
}
