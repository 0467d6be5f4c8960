//! `baddie check` on spawns with fields of their own, and on projects.

use serde_json::{Value, json};

use crate::support::*;

const HALL: &str = "########## #........# #..#.....# #........# ##########";

/// A Tiled map of these rows, with objects given as `name column,row key=value...`.
fn map(rows: &str, objects: &[&str]) -> String {
    let rows = Vec::from_iter(rows.split(' '));
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    let tiles =
        Vec::from_iter(rows.concat().chars().map(|tile| if tile == '#' { "1" } else { "0" })).join(",");
    let object = |text: &&str| {
        let words = Vec::from_iter(text.split(' '));
        let (x, y) = words[1].split_once(',').unwrap();
        let fields = words[2..].iter().filter_map(|field| field.split_once('='));
        let fields = String::from_iter(
            fields.map(|(key, value)| format!(r#"<property name="{key}" value="{value}"/>"#)),
        );
        let (name, class) = words[0].split_once(':').unwrap_or((words[0], ""));
        format!(
            r#"<object name="{name}" type="{class}" x="{x}0" y="{y}0" width="10" height="10"><properties>{fields}</properties></object>"#
        )
    };
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="art" tilewidth="10" tileheight="10" tilecount="1"/>
        <layer name="solid" {size}><data encoding="csv">{tiles}</data></layer>
        <objectgroup name="things">{}</objectgroup></map>"#,
        String::from_iter(objects.iter().map(object))
    )
}

#[test]
fn check_and_run_agree_on_a_spawn_with_its_own_fields() {
    for (rows, enemy, fate, outcome) in [
        (HALL, "ogre 1,3 brain=hunter", "reaches", Some("caught")),
        (HALL, "ogre 1,3 brain=hunter height=1.8", "no-route", Some("timeout")),
        (HALL, "ogre 3,3 brain=hunter height=1.8", "bad-spawn", None),
        (HALL, "ogre 1,3 brain=doze.toml", "misses", Some("timeout")),
        (
            "########## #........# #........# #........# #.########",
            "bat 1,1 brain=hunter world=topdown",
            "reaches",
            Some("caught"),
        ),
    ] {
        let doze = "world = 'platformer'\n[[state]]\nname = 'doze'\nfinal = true";
        let folder = Folder::with(&[("a.tmx", &map(rows, &["player 8,3", enemy])), ("doze.toml", doze)]);
        let checked = folder.baddie("check a.tmx --world platformer --json --fail-on bad-spawn,cut-off");
        assert_eq!(checked.json()["enemies"][0]["fate"], fate, "{enemy}");
        checked.exits(i32::from(fate == "no-route" || fate == "bad-spawn"));
        let ran = folder.baddie("run a.tmx --world platformer --json");
        match outcome {
            Some(outcome) => assert_eq!(ran.json()["outcome"], outcome, "{enemy}"),
            None => ran.refuses_with("has no room"),
        }
    }
}

#[test]
fn a_finding_names_its_enemy_and_the_flags_replace_a_spawns_own() {
    let folder = Folder::with(&[
        ("a.tmx", &map(HALL, &["player 8,3", "ogre 3,3 brain=guard height=1.8"])),
        ("b.tmx", &map(HALL, &["player 8,3", "ogre 3,3 brain=hunted"])),
        ("small.toml", "height = 0.5"),
    ]);
    let out = folder.baddie("check a.tmx --world platformer").out;
    assert!(
        out.contains(
            "1. bad-spawn at 3,3: the enemy spawn has no room for the body [`ogre`, platformer guard]"
        ),
        "{out}"
    );
    for flags in ["--body small.toml", "--from 3,3"] {
        folder.baddie(&format!("check a.tmx --world platformer --fail-on bad-spawn {flags}")).exits(0);
    }
    folder.baddie("check b.tmx --world platformer").refuses_with("hunter");
}

#[test]
fn a_spawner_of_potions_is_not_the_player() {
    for (object, fate) in
        [("red_potion:spawn 8,3 nodeType=consumable", "no-player"), ("west:spawn 8,3", "reaches")]
    {
        let folder = Folder::with(&[("a.tmx", &map(HALL, &[object, "enemy 1,3"]))]);
        assert_eq!(folder.baddie("check a.tmx --world platformer --json").json()["enemies"][0]["fate"], fate);
    }
}

/// An LDtk project of levels that are drawn as text.
fn project(levels: &[(String, &str)]) -> String {
    let level = |(name, rows): &(String, &str)| {
        let width = rows.find(' ').unwrap();
        let cells = rows.replace(' ', "");
        let layer = |name, kind| json!({"__identifier": name, "__type": kind, "__cWid": width, "__cHei": cells.len() / width, "__gridSize": 8});
        let mut walls = layer("Collisions", "IntGrid");
        let mut entities = layer("Entities", "Entities");
        walls["intGridCsv"] = cells.chars().map(|tile| u8::from(tile == '#')).collect();
        let entity = |(index, mark): (usize, &str)| {
            let name = if mark == "P" { "Player" } else { "Enemy" };
            let px = [index % width * 8, index / width * 8];
            json!({"__identifier": name, "px": px, "width": 8, "height": 8})
        };
        entities["entityInstances"] = cells.match_indices(['P', 'E']).map(entity).collect();
        json!({"identifier": name, "pxWid": 8 * width, "pxHei": 8 * cells.len() / width, "layerInstances": [entities, walls]})
    };
    json!({"defs": {}, "levels": Value::from_iter(levels.iter().map(level))}).to_string()
}

#[test]
fn a_project_puts_the_worst_first_and_ends_with_a_summary() {
    let ledge = "####### #.....# #....## #....## #....## .....## #######";
    let mut levels = Vec::from_iter((1..=12).map(|number| (format!("Room{number}"), ledge)));
    levels.extend([("Sound".into(), "##### #E.P# #####"), ("Jail".into(), "###### #E.#P# ######")]);
    let folder = Folder::with(&[("w.ldtk", &project(&levels))]);
    let ran = folder.baddie("check w.ldtk --world platformer").exits(0);
    assert!(ran.out.starts_with("Jail: ") && ran.out.contains("and 4 more"), "{}", ran.out);
    let summary = ran.out.rsplit("\n\n").next().unwrap();
    assert!(
        summary.starts_with("summary: 2 cut-off, 12 unreachable, 1 walled off in 13 of 14 levels\n  Jail "),
        "{summary}"
    );
    assert!(
        summary.contains("no findings: Sound") && summary.contains("for 12 findings: set jump_height = 4"),
        "{summary}"
    );
    assert_eq!(ran.messages.matches("there is no enemy spawn").count(), 1, "{}", ran.messages);

    let failed = folder.baddie("check w.ldtk --world platformer --fail-on unreachable --all").exits(1).out;
    assert!(
        failed.matches("fix: ").count() == 12 && failed.ends_with("failed on: unreachable\n"),
        "{failed}"
    );
}
