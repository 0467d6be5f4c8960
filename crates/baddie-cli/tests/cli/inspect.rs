use serde_json::json;

use crate::support::*;

#[test]
fn the_json_has_terrain_spawns_and_guesses() {
    let report = Folder::with(&[("a.txt", "E.=P\n#/H")]).baddie("inspect a.txt --json").exits(0).json();
    let level = json!({
        "name": "a", "world": "platformer", "width": 4, "height": 2, "rows": ["..=.", "#/H."],
        "spawns": [
            { "role": "player", "at": [3, 0], "name": "player" },
            { "role": "enemy", "at": [0, 0], "name": "enemy" },
        ],
        "guesses": ["world: platformer, the default for text levels"],
        "warnings": [],
    });
    assert_eq!(report, json!({ "levels": [level] }));
}

#[test]
fn any_world_can_be_inspected() {
    let out = Folder::with(&[("a.txt", "E~TP\n####")]).baddie("inspect a.txt --world topdown").exits(0).out;
    assert!(out.starts_with("a: topdown, 4×2 tiles\nE~TP\n####\n"), "{out}");
}

#[test]
fn a_project_lists_every_level_unless_one_is_named() {
    let folder = Folder::with_scenes();
    let names = |flags: &str| {
        let report = folder.baddie(&format!("inspect outpost.ldtk --json {flags}")).json();
        items(&report["levels"]).iter().map(|level| level["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(""), ["Gate", "Well"]);
    assert_eq!(names("--level Well"), ["Well"]);
}

#[test]
fn warnings_go_to_standard_error() {
    let ran = Folder::with(&[("a.txt", "....")]).baddie("inspect a.txt").exits(0);
    assert!(ran.messages.starts_with("warning: a: no solid") && !ran.out.contains("no solid"), "{ran:?}");
}
