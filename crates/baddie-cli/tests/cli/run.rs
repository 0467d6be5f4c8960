use serde_json::{Value, json};

use crate::support::*;

fn starts(report: &Value) -> Value {
    items(&report["actors"]).iter().map(|actor| actor["start"].clone()).collect()
}

#[test]
fn a_bare_level_is_played_from_its_spawns() {
    let folder = Folder::with(&[("gap.txt", GAP)]);
    let ran = folder.baddie("run gap.txt --json").exits(0);
    let report = ran.json();
    assert_eq!((&report["outcome"], &report["caught_by"]), (&json!("caught"), &json!("enemy1")));
    assert_eq!((starts(&report), ran.messages.as_str()), (json!([[9, 2], [1, 2]]), ""));
    let readable = folder.baddie("run gap.txt").out;
    assert!(
        readable.starts_with("caught by enemy1")
            && readable.contains(&format!("({} ticks)", report["ticks"]))
    );
}

#[test]
fn the_hash_repeats_and_follows_the_seed_but_not_the_outputs() {
    let folder = Folder::with(&[("gap.txt", GAP)]);
    let hash = |flags: &str| folder.baddie(&format!("run gap.txt --json {flags}")).json()["hash"].clone();
    assert!(u64::from_str_radix(hash("").as_str().unwrap(), 16).is_ok());
    assert_eq!(hash(""), hash("--seed 0 --picture a.png --show field,route --trace a.jsonl"));
    assert_ne!(hash(""), hash("--seed 1"));
}

#[test]
fn the_trace_has_every_tick_and_names_the_actors_in_events() {
    let folder = Folder::with(&[("gap.txt", GAP)]);
    let report = folder.baddie("run gap.txt --json --trace t --enemy 9,2 --player 1,2").json();
    let trace = folder.trace("t");
    let actors = json!([
        { "name": "player", "x": 1.5, "y": 2.5625, "facing": "right", "state": "" },
        { "name": "enemy1", "x": 9.5, "y": 2.5625, "facing": "right", "state": "idle" },
    ]);
    assert_eq!(trace[0], json!({ "tick": 0, "actors": actors, "events": [] }));
    assert!(trace.iter().zip(0..).all(|(line, tick)| line["tick"] == tick));
    assert_eq!(report["ticks"], trace.len() - 1);
    assert_eq!(trace[5]["actors"][1]["facing"], "left");
    assert!(events(&trace).any(|event| *event == json!({ "kind": "jumped", "actor": "enemy1" })));
    assert_eq!(events(&trace).last(), Some(&json!({ "kind": "caught", "actor": "player", "by": "enemy1" })));
}

#[test]
fn a_dead_enemy_leaves_the_trace_and_a_dead_player_ends_the_run() {
    let scene = "rows = '''\nE..P\n####\n'''\nedit = [{ tick = 1, at = [0, 0], tile = '^' }, { tick = 9, at = [3, 0], tile = '^' }]";
    let folder = Folder::with(&[("s.toml", scene)]);
    let report = folder.baddie("run s.toml --json --trace t").exits(0).json();
    assert_eq!((&report["outcome"], &report["ticks"]), (&json!("crashed"), &json!(9)));
    assert_eq!(report["actors"][1]["died"], "hazard");
    let trace = folder.trace("t");
    assert_eq!(trace[1]["events"][0], json!({ "kind": "tile_changed", "at": [0, 0], "tile": "^" }));
    assert!(
        events(&trace[1..2])
            .any(|event| *event == json!({ "kind": "died", "actor": "enemy1", "cause": "hazard" }))
    );
    assert_eq!(items(&trace[1]["actors"]).len(), 1);
}

#[test]
fn a_timeout_says_why_there_is_no_route() {
    let folder = Folder::with(&[("chasm.txt", CHASM)]);
    let out = folder.baddie("run chasm.txt").exits(0).out;
    assert!(out.starts_with("timeout after 60.00 s (3600 ticks)") && out.contains("too far"), "{out}");
}

#[test]
fn flags_override_a_scene() {
    let scene =
        "ticks = 5\nrows = '''\n....\n.#..\n'''\n[player]\nat = [1, 1]\n[[enemy]]\nname = 'a'\nat = [9, 9]";
    let folder = Folder::with(&[("s.toml", scene)]);
    let report = folder.baddie("run s.toml --json --ticks 0 --player 1,0 --enemy 2,0 --enemy 3,0").json();
    assert_eq!((starts(&report), &report["ticks"]), (json!([[1, 0], [2, 0], [3, 0]]), &json!(0)));
    assert_eq!(report["actors"][1]["name"], "a");
}

#[test]
fn flags_override_a_scenes_body_legend_and_level() {
    let folder = Folder::with_scenes();
    assert_eq!(
        folder.baddie("run no-route.toml --json --body bodies/double.toml").json()["outcome"],
        "caught"
    );
    std::fs::write(folder.path("s.toml"), "level = 'outpost.ldtk'\nlevel_name = 'Gate'").unwrap();
    assert_eq!(folder.baddie("run s.toml --json --level Well").json()["level"], "Well");
    std::fs::write(folder.path("s.toml"), "level = 'mine.txt'\nlegend = 'gone.toml'").unwrap();
    assert_eq!(folder.baddie("run s.toml --json --legend mine-legend.toml").json()["outcome"], "caught");
}

#[test]
fn a_scene_with_no_player_runs_out_of_time() {
    let folder = Folder::with(&[("s.toml", "ticks = 7\nrows = '''\nE...\n####\n'''")]);
    let report = folder.baddie("run s.toml --json").json();
    assert_eq!((&report["outcome"], &report["ticks"]), (&json!("timeout"), &json!(7)));
}

#[test]
fn missing_spawns_are_picked_inside_and_not_on_the_roof_or_in_a_pocket() {
    let house = "\
....................
####################
#..#...............#
####.......===.....#
####...............#
####....###........#
####...............#
####################";
    let folder = Folder::with(&[("house.txt", house)]);
    for (flags, said) in
        [("", "no spawns"), ("--player 4,6", "no enemy spawn"), ("--enemy 4,6", "no player spawn")]
    {
        let ran = folder.baddie(&format!("run house.txt --json {flags}")).exits(0);
        let report = ran.json();
        assert!(ran.messages.contains(said), "{ran:?}");
        assert_eq!(report["outcome"], "caught");
        let [player, enemy]: [[i32; 2]; 2] = serde_json::from_value(starts(&report)).unwrap();
        assert!(player[1] > 1 && enemy[1] > 1 && (player[0] - enemy[0]).abs() >= 9, "{report}");
    }
}

#[test]
fn a_picked_enemy_is_on_the_side_that_has_a_route() {
    // The far end can be fallen to, and has no way back up.
    let cliff = format!("....P...\n#####...\n{}.....{}", "\n".repeat(5), "#".repeat(20));
    let report = Folder::with(&[("cliff.txt", &cliff)]).baddie("run cliff.txt --json").json();
    assert_eq!((&report["outcome"], starts(&report)), (&json!("caught"), json!([[4, 0], [0, 0]])));
}
