use baddie::{Event, Limit, Placement, Rng, Sim, SimConfig, Vec2, World};
use baddie_files::{LoadedBrain, Playback, Vocabulary};

use super::*;
use crate::trace::is_near;

fn told(trace: &Trace) -> Vec<&'static str> {
    trace
        .events
        .iter()
        .filter_map(|entry| if let Event::Told { name, .. } = entry.2 { Some(name) } else { None })
        .collect()
}

#[test]
fn they_are_taken_in_order_and_counters_last() {
    let brain = "world = 'topdown'; on = [{ when = { laps = 2 }, then = [{ tell = 'two' }, { reset = 'laps' }] }]; state = [; \
        { name = 'a', enter = { tell = 'in a' }, exit = { tell = 'out of a' }, on = { when = { time = 0.1 }, to = 'b', then = { tell = 'on' } } },; \
        { name = 'b', enter = [{ tell = 'in b' }, { count = 'laps' }], on = { when = 'always', to = 'a' } }]";
    let lap = ["out of a", "on", "in b", "in a"];
    let trace = Trace::of(scene(brain, "E", "ticks = 26"), false);
    assert_eq!(told(&trace), [&["in a"][..], &lap, &lap, &["two"], &lap, &lap, &["two"]].concat());
}

#[test]
fn a_jump_rises_by_the_state_s_height_at_any_gravity() {
    for (settings, body) in
        [("", ""), ("gravity = 12", ""), ("gravity = 150", "variable_jump = true, fall_gravity = 20")]
    {
        let lines = format!("jump_height = 1.5; {settings}; on = {{ when = 'grounded', then = 'jump' }}");
        let [trace, _] =
            play("platformer", &lines, ". . . E #", &format!("ticks = 200 @ body = {{ {body} }}"));
        let top = trace.poses("enemy1").iter().map(|pose| pose.at.y).fold(f32::MAX, f32::min);
        assert!(is_near(trace.at("enemy1", 0).at.y - top, 1.5, 0.03), "{settings}: {top}");
        assert!(trace.ticks_of("enemy1", "Jumped").len() >= 3, "{settings}");
    }
}

#[test]
fn every_aim_hits_in_every_world_and_passes_allies() {
    for world in ["platformer", "topdown", "flight"] {
        let sky = format!("{} ", ".".repeat(24)).repeat(12);
        let rows = format!("{sky}.E...E...P{} {}", ".".repeat(14), "#".repeat(24));
        for (aim, moves, hits) in [
            ("straight", "wait", 1),
            ("aimed", "wait", 1),
            ("lobbed", "wait", 1),
            ("leading", "up+right", 1),
            ("lobbed", "right", 0),
        ] {
            let brain = format!(
                "world = '{world}'; params = {{ armed = false }}; [[state]]; name = 'a'; \
                                 on = {{ when = {{ always = '$armed', time = 0.1 }}, then = {{ fire = '{aim}', speed = 24 }} }}"
            );
            let mut scene = scene(&brain, &rows, &format!("ticks = 70; [player]; moves = ['{moves} 45']"));
            baddie::Params::set(
                scene.enemies[0].brain.as_mut().unwrap(),
                "armed",
                baddie::ParamValue::Switch(true),
            )
            .unwrap();
            for trace in Trace::both_ways(&scene) {
                let shot = ["player", "enemy2"].map(|name| trace.ticks_of(name, "Shot").len());
                assert_eq!(shot, [hits, 0], "{world} {aim} {moves}");
            }
        }
    }
}

#[test]
fn terrain_stops_a_missile_unless_it_goes_through_or_over() {
    let rows = "........... ........... ........... ........... .....#..... .E...#...P. ###########";
    for world in ["platformer", "topdown", "flight"] {
        for (fire, hits) in
            [("'aimed'", false), ("'aimed', through = true", true), ("'lobbed', arc = 0.5, speed = 20", true)]
        {
            for trace in play(world, &format!("enter = {{ fire = {fire} }}"), rows, "ticks = 90") {
                assert_eq!(trace.ticks_of("player", "Shot").len(), usize::from(hits), "{world} {fire}");
                assert!(trace.missiles[90].is_empty());
                let is_aloft = trace.missiles[10][0].altitude().is_some_and(|altitude| altitude > 0.2);
                assert_eq!(is_aloft, world == "topdown" && fire.contains("lobbed"));
            }
        }
    }
}

/// The slow version tries every time of flight.
#[test]
fn a_lob_finds_an_arc_wherever_there_is_a_roomy_one() {
    let mut rng = Rng::new(1);
    let mut possible = 0;
    let mut made = 0;
    for _ in 0..150 {
        let mut rows = vec![vec!['.'; 16]; 13];
        rows[12].fill('#');
        let ceiling = rng.below(9) as usize;
        let [from, to] = [(); 2].map(|()| 9 + rng.below(3) as usize);
        rows[ceiling].fill('#');
        (11 - rng.below(6) as usize..12)
            .for_each(|row| rows[row][4 + rng.below(1) as usize * 2 + ceiling % 5] = '#');
        (rows[from][1], rows[from + 1][1], rows[to][12], rows[to + 1][12]) = ('E', '#', 'P', '#');
        let rows = Vec::from_iter(rows.iter().map(String::from_iter)).join(" ");
        let trace = Trace::of(
            scene(&one_state("platformer", "enter = { fire = 'lobbed', speed = 200 }"), &rows, "ticks = 150"),
            false,
        );
        let start = trace.at("enemy1", 0).at;
        let offset = trace.at("player", 0).at - trace.at("enemy1", 0).at;
        let is_roomy = (10..100).map(|ticks| ticks as f32 / 60.0).any(|time| {
            let at = |share: f32| {
                start + offset * share - Vec2::new(0.0, 15.0 * time * time * share * (1.0 - share))
            };
            let room = |share: f32| 0.6 * (8.0 * share.min(1.0 - share)).min(1.0);
            (0..=200).map(|step| step as f32 / 200.0).all(|share| {
                [-1.0, 1.0]
                    .iter()
                    .all(|side| !trace.is_in_wall(at(share) + Vec2::new(0.0, side * room(share))))
            })
        });
        possible += usize::from(is_roomy);
        made += usize::from(is_roomy && !trace.ticks_of("player", "Shot").is_empty());
    }
    assert!(possible > 50 && made == possible, "{made} of {possible}");
}

#[test]
fn a_volley_fans_out_and_a_missile_throws_its_victim_onward() {
    let lines =
        "enter = { fire = 'straight', missiles = 3, spread = 90, damage = 2, knockback = 2, name = 'bolt' }";
    for trace in play("topdown", lines, "......... .E..P.... .........", "ticks = 60") {
        let ways =
            Vec::from_iter(trace.shots("enemy1").iter().map(|shot| [shot.2.x, shot.2.y].map(f32::round)));
        assert_eq!(ways, [[0.0, 10.0], [10.0, 0.0], [0.0, -10.0]]);
        assert!(trace.last("player").health == 1 && is_near(trace.last("player").at.x, 6.5, 0.1));
        assert_eq!(trace.missiles[1][0].name(), "bolt");
    }
}

#[test]
fn the_spawned_take_after_their_parent_in_every_world() {
    for world in ["platformer", "topdown", "flight"] {
        let brain = format!(
            "world = '{world}'; params = {{ pace = 1 }}; state = [; \
            {{ name = 'big', enter = [{{ spawn = 'small', size = 0.5, ahead = 2, health = 1 }}, {{ spawn = 'small', size = 0.5, ahead = -2 }}, 'die'] }},; \
            {{ name = 'small', do = 'walk', speed = '$pace' }}]"
        );
        let scene = scene(
            &brain,
            "............. ......E...... #############",
            "ticks = 61; teams = ['ooze'] @ team = 'ooze'; params = { pace = 2 }",
        );
        for trace in Trace::both_ways(&scene) {
            assert_eq!(trace.names, ["enemy1", "enemy1.1", "enemy1.2"]);
            let [ahead, behind] = ["enemy1.1", "enemy1.2"].map(|name| trace.last(name));
            assert!(
                is_near(ahead.at.x, 10.5, 0.01) && is_near(behind.at.x, 2.5, 0.01),
                "{world}: {ahead:?} {behind:?}"
            );
            assert_eq!([ahead.health, behind.health], [1, 3]);
        }
        let mut playback = Playback::new(&scene).unwrap();
        let whole = playback.sim().actors().next().unwrap().observation().size();
        playback.step();
        let is_like = |actor: &baddie::Actor| {
            actor.observation().size() == whole / 2.0 && Some(actor.team()) == scene.team("ooze")
        };
        assert!(playback.sim().actors().all(|actor| actor.is_spawned() && is_like(actor)));
    }
}

#[test]
fn a_file_that_spawns_or_fires_without_end_meets_its_limits() {
    let fire =
        ["{ fire = 'straight', missiles = 64, speed = 0.1, lifetime = 60, through = true }"; 14].join(", ");
    let lines = format!(
        "through = true; on = {{ when = {{ every = 0 }}, then = [{{ spawn = 'only' }}, {{ spawn = 'only' }}, {fire}] }}"
    );
    let mut playback = Playback::new(&scene(&one_state("topdown", &lines), "..... ..E.. .....", "")).unwrap();
    let mut limits = Vec::new();
    for _ in 0..16 {
        limits = Vec::from_iter(playback.step().iter().filter_map(|event| match event {
            Event::Limited { limit, .. } => Some(*limit),
            _ => None,
        }));
    }
    assert_eq!(limits, [Limit::Spawns, Limit::Missiles, Limit::Actions]);
    assert_eq!(
        (playback.sim().actors().count(), playback.sim().missiles().len()),
        (1 + Limit::SPAWNS, Limit::MISSILES)
    );
    assert!(Limit::Spawns.to_string().starts_with("1000 spawned enemies are alive"));
}

#[test]
fn a_game_can_take_just_the_events() {
    let text =
        "world = 'platformer'\n[[state]]\nname = 'a'\ndo = 'walk'\nenter = { fire = 'aimed', damage = 2 }";
    let brain = LoadedBrain::parse(text, "a", &Vocabulary::default()).unwrap().blueprint.brain();
    let mut config = SimConfig::default();
    config.events_only = true;
    let mut sim =
        Sim::with_config(World::Platformer, "..........\n##########".parse().unwrap(), config).unwrap();
    let player = sim.add_player(Placement::new("player", [4, 0])).unwrap();
    sim.add_enemy(Placement::new("enemy", [0, 0]), brain).unwrap();
    let events = Vec::from_iter((0..60).flat_map(|_| sim.step_twice().unwrap().to_vec()));
    assert!(
        matches!(events[1..], [Event::Fired { missile, .. }, Event::Hit { damage: 1, .. }] if missile.damage() == 2),
        "{events:?}"
    );
    assert_eq!((sim.outcome(), sim.actor(player).unwrap().health(), sim.missiles().len()), (None, 3, 0));
}

#[test]
fn most_counts_only_the_living_that_this_parent_has_spawned() {
    let brain = "world = 'topdown'; state = [\
        { name = 'nest', on = { when = { every = 0.1 }, then = { spawn = 'young', most = 2 } } },; \
        { name = 'young', through = true, on = { when = { time = 1 }, then = 'die' } }]";
    let mut playback = Playback::new(&scene(brain, "....... .E...E. .......", "")).unwrap();
    let mut count = || {
        playback.step();
        playback.sim().actors().filter(|actor| actor.is_spawned() && actor.is_alive()).count()
    };
    let counts = Vec::from_iter((0..200).map(|_| count()));
    assert!(counts.iter().max() == Some(&4) && counts[150..].contains(&4), "{counts:?}");
}
