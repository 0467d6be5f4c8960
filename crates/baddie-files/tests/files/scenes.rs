use baddie::{Cell, Facing, Intent, Tile};
use baddie_files::{FileError, Scene};

use crate::support::*;

fn scene(rest: &str) -> Result<Scene, FileError> {
    Scene::read(Folder::new().write("scene.toml", format!("rows = \"E.E.P\\n#####\"\n{rest}")))
}

fn enemies(scene: &Scene) -> Vec<String> {
    scene.enemies.iter().map(|enemy| format!("{} {}", enemy.name, enemy.at)).collect()
}

#[test]
fn reads_the_frozen_sample() {
    let scene = Scene::read(sample("frozen/scene-1.toml")).unwrap();
    assert_eq!((scene.seed, scene.tick_rate, scene.ticks), (7, 120, Some(900)));
    assert_eq!(picture(&scene.level), "........ .E..E..P ########");
    assert_eq!(enemies(&scene), ["heavy 1,1", "enemy2 4,1"]);
    let heavy = &scene.enemies[0];
    assert_eq!((heavy.facing, heavy.body.gravity), (Facing::Left, 60.0));
    assert_eq!((heavy.params.plan_interval, heavy.params.search_budget), (0.5, 2000));
    let edit = scene.edits[0];
    assert_eq!((edit.tick, edit.at, edit.tile), (20, Cell::new(5, 1), Tile::Solid));
    let player = scene.player.unwrap();
    assert_eq!((player.at, player.facing, player.body.run_speed), (Cell::new(7, 1), Facing::Left, 4.0));
    let dive = Intent::new(0.0, 1.0).with_drop(true).with_attack(true);
    assert_eq!(
        player.moves,
        [(Intent::default(), 30), (Intent::new(-1.0, 0.0).with_jump(true), 8), (dive, 1)]
    );
}

#[test]
fn spawns_fill_in_what_the_scene_leaves_out() {
    let scene = scene("").unwrap();
    assert_eq!(enemies(&scene), ["enemy1 0,0", "enemy2 2,0"]);
    assert_eq!((scene.player.unwrap().at, scene.tick_rate), (Cell::new(4, 0), 60));
}

#[test]
fn the_level_and_legend_are_relative_to_the_scene() {
    let folder = Folder::new();
    folder.write("rooms/one.txt", "m-\nXX");
    folder.write("marks.toml", "solid.chars = 'X'\nempty.chars = '-'\nenemy.chars = 'm'");
    let scene =
        Scene::read(folder.write("scene.toml", "level = 'rooms\\one.txt'\nlegend = 'marks.toml'")).unwrap();
    assert_eq!((picture(&scene.level).as_str(), scene.player), ("E. ##", None));
}

#[test]
fn a_bad_character_in_the_rows_is_located_in_the_scene() {
    let error =
        Scene::read(Folder::new().write("scene.toml", "seed = 1\nrows = '''\n...\n#?#\n'''")).unwrap_err();
    assert_says(error, "scene.toml:4:2: '?'");
}

#[test]
fn mistakes_point_at_their_line() {
    for (rest, message) in [
        ("world = 'topdown'", "`topdown` is not supported"),
        ("wrap = 'x'", "not supported"),
        ("tick_rate = 5", "from 10 to 240"),
        ("seed = -1", "whole number"),
        ("level = 'a.tmx'", "both `rows` and `level`"),
        ("legend = 'gone.toml'", "`gone.toml` is not a file"),
        ("[[enemies]]", "did you mean `enemy`?"),
        ("[player]\nat = [1, 1]", "inside a wall"),
        ("[player]\nat = [2147483647, 0]", "outside the level"),
        ("[player]\nat = [1]", "[column, row]"),
        ("[player]\nmoves = ['wait 1',\n'lef 3']", "did you mean `left`?"),
        ("[player]\nmoves = ['left']", "number of ticks"),
        ("[player]\nmoves = ['left+right 2']", "cancel out"),
        ("[[enemy]]\nbrain = 'alma'", "`alma` is not supported"),
        ("[[enemy]]\nname = 'player'", "is taken"),
        ("[[enemy]]\n[[enemy]]\nname = 'enemy1'", "is taken"),
        ("[[enemy]]\n[[enemy]]\n[[enemy]]", "no enemy spawn left"),
        ("[[enemy]]\nfacing = 'up'", "cannot face `up`"),
        ("[[enemy]]\nbody = { gravity = 0 }", "`gravity` is 0"),
        ("[[enemy]]\nparams = { plan_interval = nan }", "from 0 to 10"),
        ("[[enemy]]\nparams = { search_budget = 0 }", "from 1 to 100000000"),
        ("[[edit]]", "`tick` is missing"),
        ("[[edit]]\ntick = 1\ntile = '#'\nat = [5, 0]", "outside the level"),
        ("[[edit]]\ntick = 1\nat = [0, 0]\ntile = 'P'", "terrain character"),
    ] {
        let error = scene(rest).unwrap_err();
        assert_eq!(error.line(), Some(1 + rest.lines().count()), "{error}");
        assert_says(error, message);
    }
}
