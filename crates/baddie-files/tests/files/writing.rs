use std::path::Path;

use baddie::{Hint, Tile};
use baddie_files::{Playback, Scene};

use crate::support::{Folder, sample};

fn saved_and_read(scene: &Scene) -> Scene {
    let folder = Folder::new();
    let text = scene.to_toml(|blueprint| {
        let name = format!("brains/{}.toml", blueprint.name());
        folder.write(&name, blueprint.source());
        name
    });
    Scene::read(folder.write("saved.toml", &text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn every_scene_plays_the_same_after_it_is_written() {
    let scenes = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes").read_dir().unwrap();
    let paths = scenes.chain(sample("frozen").read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let scenes: Vec<_> = paths.filter_map(|path| Scene::read(path).ok()).collect();
    assert!(scenes.len() > 30);
    for scene in scenes {
        let again = saved_and_read(&scene);
        assert_eq!((&again.about, again.ticks, &again.edits), (&scene.about, scene.ticks, &scene.edits));
        let [first, second] = [&scene, &again].map(|scene| {
            let mut playback = Playback::new(scene).unwrap();
            (0..300).for_each(|_| _ = playback.step());
            playback.sim().snapshot()
        });
        assert!(first == second, "{}", scene.level.name);
    }
}

#[test]
fn odd_terrain_and_names_survive() {
    let mut scene = Scene::read(Folder::new().write("a.toml", "rows = '''\nP..E\"\\\n######'''")).unwrap();
    let level = &mut scene.level.level;
    level.set([1, 0], Tile::floor(0.5, 0.5)).unwrap();
    level.set([2, 0], Tile::floor(0.015625, 0.75)).unwrap();
    level.set_hint([1, 1], Hint::JumpLeft, true).unwrap();
    for (column, cost) in [(0, 4), (1, 4), (2, 9), (4, 9)] {
        level.set_cost([column, 0], cost).unwrap();
    }
    scene.enemies[0].name = "\"a\\b''' # ]]".into();
    let again = saved_and_read(&scene);
    assert_eq!(again.level.level, scene.level.level);
    assert_eq!(again.enemies[0].name, scene.enemies[0].name);
}

#[test]
fn a_floor_needs_two_heights_from_0_to_1() {
    for heights in ["[0.5]", "[0.5, 1.5]", "[nan, 0]", "\"low\""] {
        let text = format!("rows = '..'\nfloor = [{{ at = [0, 0], heights = {heights} }}]");
        let error = Scene::read(Folder::new().write("a.toml", text)).unwrap_err().to_string();
        assert!(error.contains("a.toml:2:") && error.contains("two heights from 0 to 1"), "{error}");
    }
}
