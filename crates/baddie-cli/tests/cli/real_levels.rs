//! Other people's levels, read in place from the folder that `BADDIE_LEVELS` names.

use std::path::PathBuf;

use crate::support::*;

fn assert_caught(files: &[&str]) {
    let levels =
        PathBuf::from(std::env::var_os("BADDIE_LEVELS").expect("set BADDIE_LEVELS to the folder of levels"));
    let folder = Folder::with(&[]);
    for file in files {
        let ask = |arguments: &str| {
            Ran::from(folder.command(arguments).arg(levels.join(file)).output().unwrap()).exits(0)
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
        "tiled/hawkthorne/forest.tmx",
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
