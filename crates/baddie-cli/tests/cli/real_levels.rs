//! Other people's levels, read in place from the folder that `BADDIE_LEVELS` names.

use std::path::{Path, PathBuf};

use crate::support::*;

fn levels() -> PathBuf {
    std::env::var_os("BADDIE_LEVELS").expect("set BADDIE_LEVELS to the folder of levels").into()
}

fn assert_caught(files: &[&str]) {
    let folder = Folder::with(&[]);
    for file in files {
        let ask = |arguments: &str| {
            Ran::from(folder.command(arguments).arg(levels().join(file)).output().unwrap()).exits(0)
        };
        for level in items(&ask("inspect --json").json()["levels"]) {
            let name = level["name"].as_str().unwrap();
            let report = ask(&format!("run --json --picture a.png --level {name}")).json();
            assert_eq!(report["outcome"], "caught", "{file}: {report}");
        }
    }
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn hunters_catch_the_player_on_tiled_maps() {
    assert_caught(&[
        "tiled/arcade/map2_level_1.json",
        "tiled/arcade/map_with_ladders.json",
        "tiled/bevy_ecs_tiled/demo.tmx",
        "tiled/hawkthorne/black-caverns-2.tmx",
        "tiled/leap/map_everything.tmx",
        "tiled/melonjs/platformer/data/map/map1.tmx",
        "tiled/phaser-blog/post-5/assets/tilemaps/level.json",
        "tiled/sticker-knight/sandbox.tmx",
    ]);
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn hunters_catch_the_player_on_every_level_of_ldtk_projects() {
    assert_caught(&[
        "ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk",
        "ldtk/ldtk-samples/WorldMap_GridVania_layout.ldtk",
        "ldtk/nuclear-blaze/world.ldtk",
    ]);
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn diagonal_routes_have_the_published_lengths() {
    let folder = Folder::with(&[]);
    let mut folders = vec![levels().join("movingai")];
    let mut checked = 0;
    let mut files = Vec::new();
    while let Some(next) = folders.pop() {
        for path in next.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() { folders.push(path) } else { files.push(path) }
        }
    }
    for scenario in files.iter().filter(|path| path.extension().is_some_and(|end| end == "scen")) {
        let text = std::fs::read_to_string(scenario).unwrap();
        let lines: Vec<_> = text.lines().skip(1).filter(|line| !line.trim().is_empty()).collect();
        for line in lines.iter().rev().step_by(lines.len().div_ceil(3)) {
            let [_, map, _, _, x, y, to_x, to_y, length] = line.split_whitespace().collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            let map = files.iter().find(|path| path.file_name() == Path::new(map).file_name()).unwrap();
            let mut command =
                folder.command(&format!("route --diagonal --json --from {x},{y} --to {to_x},{to_y}"));
            let report = Ran::from(command.arg(map).output().unwrap()).exits(0).json();
            // The published lengths have as few as six digits.
            let published: f64 = length.parse().unwrap();
            assert!(
                (report["length"].as_f64().unwrap() - published).abs() < 0.01,
                "{line}: {}",
                report["length"]
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn hunters_catch_the_player_on_top_down_levels() {
    assert_caught(&[
        "ldtk/ldtk-samples/Typical_TopDown_example.ldtk",
        "movingai/hog2/maps/cities/Berlin_0_256.map",
        "movingai/hog2/maps/rooms/16room_000.map",
        "tiled/kidscancode/part 23/maps/level1.tmx",
        "tiled/ourcade-dungeon/dungeon-01.json",
        "tiled/tiled-examples/orthogonal-outside.tmx",
    ]);
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn a_hunter_gets_to_every_target_that_a_check_calls_reachable() {
    for file in [
        "tiled/hawkthorne/village-forest-mines.tmx",
        "tiled/leap/map_everything.tmx",
        "ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk",
    ] {
        let mut command = Folder::with(&[])
            .command("check --json --effort 0 --brain hunter --targets 8 --fail-on sticks,circles,dies");
        let report = Ran::from(command.current_dir(levels()).arg(file).output().unwrap()).exits(0).json();
        assert!(report["runs"].as_u64().unwrap() >= 8, "{file}");
    }
}

/// Chases a player who stands still, and gives the outcome with the hunter's cell on each tick.
fn chase(file: &str, flags: &str, legend: &str) -> (String, Vec<[i64; 2]>) {
    let folder = Folder::with(&[("legend.toml", &format!("world = 'platformer'\n{legend}"))]);
    let mut command = folder.command(&format!("run --json --legend legend.toml --trace trace.jsonl {flags}"));
    let report = Ran::from(command.arg(levels().join(file)).output().unwrap()).json();
    let cell =
        |tick: &serde_json::Value| ["x", "y"].map(|axis| tick["actors"][1][axis].as_f64().unwrap() as i64);
    (report["outcome"].as_str().unwrap().to_owned(), folder.trace("trace.jsonl").iter().map(cell).collect())
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn the_hunter_crosses_gridvania_from_room_to_room() {
    let file = "ldtk/ldtk-samples/WorldMap_GridVania_layout.ldtk";
    let folder = Folder::with(&[]);
    let whole =
        Ran::from(folder.command("inspect --json --level all").arg(levels().join(file)).output().unwrap())
            .json();
    let room_of = |cell: &[i64; 2]| {
        let covers = |room: &&serde_json::Value| {
            (0..2).all(|axis| {
                (0..room["size"][axis].as_i64().unwrap())
                    .contains(&(cell[axis] - room["at"][axis].as_i64().unwrap()))
            })
        };
        items(&whole["levels"][0]["rooms"]).iter().find(covers).unwrap()["name"].as_str().unwrap()
    };
    for (player, expected) in [
        ("100,139", "Entrance Cross_roads Sewers1 Sewers2 Sewers_trash"),
        // By a teleporter.
        ("150,107", "Entrance Cross_roads Sewers1 The_ponds Flooded_rooms"),
    ] {
        let (outcome, cells) = chase(file, &format!("--level all --enemy 82,26 --player {player}"), "");
        let mut rooms = Vec::from_iter(cells.iter().map(room_of));
        rooms.dedup();
        assert_eq!((outcome.as_str(), rooms.join(" ").as_str()), ("caught", expected));
    }
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn the_hunter_crosses_real_levels_by_their_moving_platforms_and_not_without() {
    for (file, flags, without) in [
        (
            "tiled/arcade/map_with_ladders.json",
            "--enemy 2,15 --player 16,1",
            "empty.layers = ['Moving Platforms']",
        ),
        (
            "tiled/leap/map_everything.tmx",
            "--enemy 16,24 --player 15,7",
            "empty.objects = ['SnowyMovingPlatform']",
        ),
    ] {
        let flags = format!("{flags} --ticks 3000");
        assert_eq!(chase(file, &flags, "").0, "caught", "{file}");
        assert_ne!(chase(file, &flags, without).0, "caught", "{file}");
    }
}
