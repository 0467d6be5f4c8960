use baddie::{Cell, Facing, Hint, Intent, ParamValue, Tile, World, Wrap};
use baddie_files::{FileError, Scene};

use crate::bodies::{from_above, from_the_side};
use crate::params::param;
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
    assert_eq!((heavy.facing, from_the_side(heavy.body.clone()).gravity), (Facing::Left, 60.0));
    assert_eq!(
        ["plan_interval", "search_budget"].map(|key| param(heavy, key)),
        [0.5, 2000.0].map(ParamValue::Number)
    );
    let edit = scene.edits[0];
    assert_eq!((edit.tick, edit.at, edit.tile), (20, Cell::new(5, 1), Tile::Solid));
    let player = scene.players[0].clone();
    assert_eq!(
        (player.at, player.facing, from_the_side(player.body).run_speed),
        (Cell::new(7, 1), Facing::Left, 4.0)
    );
    let dive = Intent::new(0.0, 1.0).with_drop(true).with_attack(true);
    assert_eq!(
        player.moves,
        [(Intent::default(), 30), (Intent::new(-1.0, 0.0).with_jump(true), 8), (dive, 1)]
    );
}

#[test]
fn reads_the_frozen_sample_that_names_other_files() {
    let scene = Scene::read(sample("frozen/scene-linked-1.toml")).unwrap();
    let level = &scene.level.level;
    assert_eq!([level.tile([6, 0]), level.tile([6, 1])], [Tile::floor(0.25, 0.5), Tile::Solid]);
    assert_eq!((enemies(&scene)[0].as_str(), scene.players[0].at), ("sleeper 1,0", Cell::new(7, 0)));
    let [signal] = &scene.signals[..] else { panic!("{:?}", scene.signals) };
    assert_eq!((signal.tick, signal.name.as_str(), signal.to.as_deref()), (5, "alarm", Some("sleeper")));
}

#[test]
fn reads_the_frozen_top_down_sample() {
    let scene = Scene::read(sample("frozen/scene-topdown-1.toml")).unwrap();
    let level = &scene.level.level;
    assert_eq!(
        (scene.about.as_deref(), scene.level.world, level.wrap()),
        (Some("A yard."), World::Topdown, Wrap::X)
    );
    assert_eq!([[1, 0], [2, 0], [3, 1], [4, 1]].map(|cell| level.cost(cell)), [1, 5, 5, 1]);
    assert!(level.hints().iter().eq([Hint::JumpLeft, Hint::EdgeRight].map(|hint| (Cell::new(1, 3), hint))));
    let [first, second] = &scene.players[..] else { panic!("{:?}", scene.players) };
    assert_eq!((first.facing, first.health, first.max_health, first.attack.damage), (Facing::Up, 2, 5, 3));
    assert_eq!(first.moves, [(Intent::new(0.0, -1.0).with_dash(true), 8)]);
    assert_eq!(
        (second.name.as_str(), param(second, "route")),
        ("ally", ParamValue::Cells(vec![Cell::new(0, 0), Cell::new(7, 0)]))
    );
    let [ghost, brute] = &scene.enemies[..] else { panic!("{:?}", scene.enemies) };
    assert_eq!(param(ghost, "personality"), ParamValue::Name("shy".into()));
    assert_eq!(param(ghost, "timetable"), ParamValue::Numbers(vec![1.0, 2.5]));
    assert_eq!(param(ghost, "corner"), ParamValue::Cell(Cell::new(-1, 9)));
    assert_eq!(
        (param(brute, "diagonal"), from_above(brute.body.clone()).speed),
        (ParamValue::Switch(true), 5.0)
    );
}

#[test]
fn an_enemy_of_another_world_has_that_world_s_hunter_and_body() {
    let bat = scene("[[enemy]]\nworld = 'topdown'\nbody.speed = 7").unwrap().enemies.remove(0);
    assert_eq!((bat.brain.unwrap().world(), from_above(bat.body).speed), (World::Topdown, 7.0));
}

#[test]
fn spawns_fill_in_what_the_scene_leaves_out() {
    let scene = scene("").unwrap();
    assert_eq!(enemies(&scene), ["enemy1 0,0", "enemy2 2,0"]);
    assert_eq!((scene.players[0].at, scene.tick_rate), (Cell::new(4, 0), 60));
}

#[test]
fn the_level_and_legend_are_relative_to_the_scene() {
    let folder = Folder::new();
    folder.write("rooms/one.txt", "m-\nXX");
    folder.write("marks.toml", "solid.chars = 'X'\nempty.chars = '-'\nenemy.chars = 'm'");
    let scene =
        Scene::read(folder.write("scene.toml", "level = 'rooms\\one.txt'\nlegend = 'marks.toml'")).unwrap();
    assert_eq!((picture(&scene.level).as_str(), scene.players.len()), ("E. ##", 0));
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
        ("world = 'top-down'", "did you mean `topdown`?"),
        ("wrap = 'x'", "a platformer body cannot cross"),
        ("wrap = 'boht'", "did you mean `both`?"),
        ("about = \"one\\ntwo\"", "one line"),
        ("[[cost]]\nat = [0, 0]\ncost = 0", "from 1 to 255"),
        ("[[cost]]\nat = [0, 0]\ncost = 2\nto = [9, 9]", "outside the level"),
        ("[[hint]]\nat = [0, 1]\nhint = 'jump_left'", "did you mean `jumpLeft`?"),
        ("[player]\nparams = {}", "add a `brain`"),
        ("[player]\nbrain = 'guard'\nmoves = ['left 1']", "both `moves` and a `brain`"),
        ("[player]\nmax_health = 2\nhealth = 3", "`health` is 3"),
        ("[player]\nhealth = 0", "from 1 to 65535"),
        ("[player]\nattack = { range = 1 }", "did you mean `attack_range`?"),
        ("[[enemy]]\nbrain = 'guard'\nattack = { damage = 2 }", "move these keys to `params`"),
        ("[[enemy]]\nbrain = 'gaurd'", "did you mean `guard`?"),
        ("[[enemy]]\nmoves = []", "unknown key `moves`"),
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
        ("[[enemy]]\nbrain = 'alma'", "`alma` is a topdown brain, not a platformer one"),
        ("[[enemy]]\nname = 'player'", "is taken"),
        ("[[enemy]]\n[[enemy]]\nname = 'enemy1'", "is taken"),
        ("[[enemy]]\n[[enemy]]\n[[enemy]]", "no enemy spawn left"),
        ("[[enemy]]\nfacing = 'up'", "use `left` or `right`"),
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

#[test]
fn a_partner_who_is_nobody_is_warned_of() {
    let warnings = |partner: &str| {
        let ghosts = "world = 'topdown'\n[[enemy]]\nname = 'leader'\n[[enemy]]\nbrain = 'ghost'";
        scene(&format!("{ghosts}\nparams = {{ partner = '{partner}' }}")).unwrap().level.warnings
    };
    assert_eq!(warnings("leader"), [""; 0]);
    let [warning] = &warnings("laeder")[..] else { panic!("one warning") };
    assert!(warning.contains("nobody has that name; did you mean `leader`?"), "{warning}");
}

#[test]
fn a_scene_in_memory_finds_all_that_it_names_there_and_says_which_is_missing() {
    let scene = "level = 'a.txt'\nlegend = 'l.toml'\n[[enemy]]\nbrain = '../b.toml'\nbody = 'body.toml'";
    let named = [
        ("game/l.toml", "format = 1"),
        ("game/a.txt", "E.P\n###"),
        ("game/../b.toml", "world = 'platformer'\n[[state]]\nname = 'nap'"),
        ("game/body.toml", "run_speed = 3"),
    ];
    let mut options = baddie_files::SceneOptions::default();
    options.read.files = baddie_files::Files::in_memory();
    options.read.files.insert("game/scene.toml", scene);
    for (path, text) in named {
        let error = Scene::read_with("game/scene.toml", &options).unwrap_err();
        assert_eq!(error.missing(), Some(path.as_ref()));
        options.read.files.insert(path, text);
    }
    let scene = Scene::read_with("game/scene.toml", &options).unwrap();
    assert_eq!(scene.enemies[0].brain.as_ref().unwrap().state(), "nap");
}
