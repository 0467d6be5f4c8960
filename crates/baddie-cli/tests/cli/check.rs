//! `baddie check`.

use serde_json::json;

use crate::support::*;

/// A ledge that is too high, and a pit that is too deep.
const FAULTY: &str = "......\n.....#\n.....#\n.....#\nE.P..#\n###.##\n###.##\n###.##\n###.##\n######\n";

fn folder() -> Folder {
    Folder::with(&[("a.txt", FAULTY), ("gap.txt", GAP), ("agile.toml", "air_jumps = 1")])
}

#[test]
fn the_json_lists_the_cells_and_explains_each_area() {
    let ran = folder().baddie("check a.txt --json").exits(0);
    let report = ran.json();
    assert_eq!(report["reachable"], json!([[0, 4], [1, 4], [2, 4], [3, 8], [4, 4]]));
    assert_eq!((&report["unreachable"], &report["traps"]), (&json!([[5, 0]]), &json!([[3, 8]])));
    let ledge = &report["findings"][0];
    assert_eq!(ledge["jump"], json!({"from": [4, 4], "to": [5, 0], "reason": "too high"}));
    assert_eq!(ledge["fix"], json!({"body": {"jump_height": 4.0}}));
    assert_eq!(ran.messages, "", "no progress bar without a terminal");
}

#[test]
fn the_suggested_line_in_a_body_file_mends_the_level() {
    let folder = folder();
    let out = folder.baddie("check a.txt --picture a.svg").exits(0).out;
    assert!(
        out.contains("1. unreachable at 5,0 (1 cell): too high") && out.contains("2. trap at 3,8"),
        "{out}"
    );
    assert!(
        [">1 too high<", ">2 trap<", ">failed jump<"].iter().all(|tag| folder.text("a.svg").contains(tag))
    );
    let line = out.lines().find_map(|line| line.trim().strip_prefix("fix: set ")).unwrap();
    std::fs::write(folder.path("b.toml"), line).unwrap();
    folder.baddie("check a.txt --body b.toml --fail-on unreachable,traps").exits(0);
}

#[test]
fn only_the_chosen_kinds_fail() {
    let folder = folder();
    for (arguments, status) in [
        ("a.txt --fail-on bad-spawn,cut-off", 0),
        ("a.txt --fail-on trap", 1),
        ("a.txt --fail-on any", 1),
        ("a.txt --fail-on safe --player-body default", 0),
        ("a.txt --fail-on safe --player-body agile.toml", 1),
        ("gap.txt --fail-on any --brain hunter", 0),
        ("gap.txt --fail-on circles --brain patrol", 1),
    ] {
        assert_eq!(
            folder.baddie(&format!("check {arguments}")).exits(status).out.contains("failed on"),
            status == 1
        );
    }
}

#[test]
fn slips_in_the_flags_are_refused() {
    for (arguments, message) in [
        ("--from 0,5", "--from 0,5"),
        ("--from 0,5 --world topdown", "--from 0,5"),
        ("--player 99,0", "--player 99,0"),
        ("--fail-on safe", "only with `--player-body"),
        ("--fail-on walls", "use any of bad-spawn"),
        ("--brain alma", "is a topdown brain"),
        ("--world flight", "no routes to check"),
        ("--player-body agile.toml --picture agile.toml", "PNG or SVG"),
    ] {
        folder().baddie(&format!("check a.txt {arguments}")).refuses_with(message);
    }
}

#[test]
fn every_level_of_a_project_is_checked() {
    let folder = Folder::with_scenes();
    let all = folder.baddie("check outpost.ldtk --json").exits(0).json();
    assert_eq!(items(&all["levels"]).len(), 2);
    for level in items(&all["levels"]) {
        let name = level["level"].as_str().unwrap();
        let one = folder.baddie(&format!("check outpost.ldtk --level {name} --json")).json();
        assert!(one["reachable"] == level["reachable"] && !items(&one["reachable"]).is_empty());
    }
}

#[test]
fn a_top_down_level_with_no_spawn_starts_in_its_largest_region() {
    let ran =
        Folder::with(&[("a.txt", "#######\n#.#...#\n#######")]).baddie("check a.txt --world topdown --json");
    assert_eq!((&ran.json()["unreachable"], &ran.json()["traps"]), (&json!([[1, 1]]), &json!([])));
    assert!(
        ran.json()["findings"][0]["fix"] == json!({"clear": [[2, 1]]})
            && ran.messages.contains("starts at 3,1")
    );
}

#[test]
fn moving_platforms_are_said_to_be_left_out() {
    let map = r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="1"/>
        <layer name="solid" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
        <objectgroup name="things"><object name="moving platform" x="0" y="0" width="16" height="8"/></objectgroup></map>"#;
    let ran = Folder::with(&[("a.tmx", map)]).baddie("check a.tmx --world platformer --json").exits(0);
    assert!(
        ran.messages.contains("1 moving platform left out") && ran.json()["moving_platforms"] == 1,
        "{ran:?}"
    );
}

#[test]
fn a_brain_file_is_run_in_its_own_world_only() {
    let brain = "world = 'platformer'\n[[state]]\nname = 'doze'\nfinal = true";
    let folder = Folder::with(&[("gap.txt", GAP), ("idle.toml", brain)]);
    let out = folder.baddie("check gap.txt --brain idle.toml --fail-on sticks").exits(1).out;
    assert!(out.contains("sticks at 1,2: it stops in the state `doze` in 7 of 7 runs"), "{out}");
    folder.baddie("check gap.txt --brain idle.toml --world topdown").refuses_with("a platformer brain");
}
