//! Worlds of many rooms.

pub mod ldtk;

use std::path::PathBuf;

use baddie::{Cell, Level, ParamValue, Params, Recording, Tile, World};
use baddie_files::{
    LevelFile, Playback, ReadOptions, Scene, SceneOptions, read_level, read_levels, read_parts,
};

use crate::support::*;

pub fn side_on() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.world = Some(World::Platformer);
    options
}

pub fn room(rows: &str, things: &str) -> String {
    drawn("", &[("Collision", rows)], &objects("Things", things))
}

/// Each room is a file's name, its position in pixels and its text.
pub fn world(folder: &Folder, rooms: &[(&str, [i32; 2], &str)]) -> PathBuf {
    let entry = |(name, [x, y], text): &(&str, [i32; 2], &str)| {
        folder.write(name, text);
        serde_json::json!({ "fileName": name, "x": x, "y": y })
    };
    let maps = Vec::from_iter(rooms.iter().map(entry));
    folder.write("a.world", serde_json::json!({ "maps": maps, "type": "world" }).to_string())
}

pub fn joined(rooms: &[(&str, [i32; 2], &str)]) -> LevelFile {
    read_level(world(&Folder::new(), rooms), None, &side_on()).unwrap()
}

#[test]
fn rooms_lie_at_their_offsets_in_solid_space() {
    let west = room("... 111", r#"<object name="enemy" x="8" y="16"/>"#);
    let east = room(".. .. 11", r#"<object name="player" x="24" y="32"/><object name="upLeft" y="32"/>"#);
    let folder = Folder::new();
    let path = world(&folder, &[("west.tmx", [-48, 0], &west), ("sub/east.tmx", [0, -16], &east)]);
    let file = read_level(&path, None, &side_on()).unwrap();
    assert_eq!((picture(&file), hints(&file)), ("###.. E...P #####".into(), "3,2 upLeft".into()));
    assert_eq!((file.origin, file.rooms[1].at, file.rooms[1].size), ([-3, -1].into(), [3, 0].into(), [2, 3]));
    assert_eq!(file.spawns[0].name, "player");
    for name in ["west.tmx", "sub/east.tmx"] {
        assert!(file.linked_files.contains(&path.with_file_name(name)), "{:?}", file.linked_files);
    }
    assert_eq!(read_levels(&path, &side_on()).unwrap(), std::slice::from_ref(&file));
    assert_eq!(read_level(&path, Some("all"), &side_on()).unwrap(), file);
    assert_eq!(picture(&read_level(&path, Some("east"), &side_on()).unwrap()), ".. .P ##");
    assert_says(read_level(&path, Some("x"), &side_on()).unwrap_err(), "`west`, `east`, `all`");
    let layers = read_parts(&path, Some(&file.name), &side_on()).unwrap();
    assert_eq!(layers[0].parts[0].cells, [0, 1, 2, 3, 4].map(|column| Cell::new(column, 2)));
    assert_starter_agrees(&path, &side_on());
}

#[test]
fn patterns_place_the_maps_beside_the_world() {
    let folder = Folder::new();
    for (name, rows) in [("ow-1_0.tmx", ".. 11"), ("ow0_0.tmx", ".. .1"), ("ow0_1.tmx", ".. 11")] {
        folder.write(name, room(rows, ""));
    }
    folder.write("ow0_1.tmx.bak", "");
    let read = |pattern: &str, rest: &str| {
        let text = format!(
            r#"{{"patterns":[{{"regexp":"{pattern}","multiplierX":32,"multiplierY":32,"offsetY":-32}}]{rest}}}"#
        );
        read_level(folder.write("a.world", text), None, &side_on())
    };
    let file = read(r"ow(-?\\d+)_(\\d+)\\.tmx", "").unwrap();
    assert_eq!((rows(&file), file.origin), (".... ##.# ##.. ####".into(), Cell::new(-2, -2)));
    let moved = read(r"ow(-?\\d+)_(\\d+)", r#","maps":[{"fileName":"ow0_1.tmx","x":32,"y":-32}]"#).unwrap();
    assert_eq!(rows(&moved), "...... ##.###");
    for (pattern, cause) in [
        (r"ow(\\d+)", "must capture two numbers"),
        ("ow((", "cannot be used"),
        ("(o)(w)", "finds no two whole numbers in `ow-1_0.tmx`"),
        (r"cave(\\d)(\\d)", "no map in the world's folder matches"),
    ] {
        assert_says(read(pattern, "").unwrap_err(), cause);
    }
}

#[test]
fn where_rooms_overlap_the_firmer_tile_is_kept() {
    let [open, walled] = ["... 111", "1.. 111"].map(|rows| room(rows, ""));
    let agreeing = joined(&[("a.tmx", [0, 0], &open), ("a.tmx", [32, 0], &open)]);
    assert_eq!((rows(&agreeing), agreeing.warnings.len()), ("..... #####".into(), 0));
    assert_eq!(agreeing.rooms[1].name, "a#2");
    let mut both = [("a.tmx", [0, 0], open.as_str()), ("b.tmx", [32, 0], &walled)];
    for _ in 0..2 {
        let file = joined(&both);
        assert_eq!(rows(&file), "..#.. #####");
        assert_says(&file.warnings[0], "differs in 1 cell, from 2,0");
        both.reverse();
    }
}

#[test]
fn rooms_off_the_grid_or_with_larger_tiles_share_one_grid() {
    let small = room(".. 11", "");
    let file = joined(&[("a.tmx", [5, 5], &small), ("b.tmx", [40, 18], &small)]);
    assert_eq!(rows(&file), "..## ##.. ####");
    assert_says(file.guesses.join("\n"), "moved to the nearest cell, for `b`");

    let large = room(".. .1", r#"<object name="enemy" x="8" y="32"/>"#).replace("\"16\"", "\"32\"");
    let file = joined(&[("a.tmx", [0, 0], &large), ("b.tmx", [64, 0], &small)]);
    assert_eq!((picture(&file), file.tile_size), ("...... E...## ..#### ..####".into(), Some([16, 16])));

    let folder = Folder::new();
    let wide = small.replace("tilewidth=\"16\"", "tilewidth=\"32\"");
    let path = world(&folder, &[("a.tmx", [0, 0], &wide), ("b.tmx", [64, 0], &small)]);
    assert_says(read_level(path, None, &side_on()).unwrap_err(), "room `a` has tiles of 32×16 pixels");
}

#[test]
fn an_infinite_map_keeps_its_own_origin() {
    let infinite = tmx("", r#"<layer name="Collision"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="2">1,0,1,1</chunk></data></layer>"#)
        .replacen("<map ", r#"<map infinite="1" "#, 1);
    let file = joined(&[("a.tmx", [0, 16], &infinite), ("b.tmx", [0, 0], &room(".. 11", ""))]);
    assert_eq!(rows(&file), "#... ####");
}

#[test]
fn a_spawns_places_move_with_its_room() {
    let spawn = |fields: &[(&str, &str)]| {
        let fields =
            fields.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
        format!(
            r#"<object name="enemy" x="8" y="16"><properties>{}</properties></object>"#,
            String::from_iter(fields)
        )
    };
    let things = spawn(&[("brain", "guard"), ("Route", "[[0, 0], [2, 0]]")])
        + &spawn(&[("brain", "patrol"), ("max_x", "2.5")])
        + &spawn(&[("max_x", "40")])
        + r#"<object name="guard" x="8" y="16"><polyline points="0,0 16,0"/></object>"#;
    let folder = Folder::new();
    let path = world(
        &folder,
        &[("a.tmx", [0, 0], &room(".. 11", "")), ("b.tmx", [32, 16], &room("... 111", &things))],
    );
    let scene = folder.write("a.toml", "world = 'platformer'\nlevel = 'a.world'");
    let scene = Scene::read_with(scene, &SceneOptions::default()).unwrap();
    let param = |enemy: usize, key: &str| {
        let params = scene.enemies[enemy].brain.as_ref().unwrap().list();
        params.into_iter().find(|param| param.key == key).unwrap().value
    };
    assert_eq!(param(0, "route"), ParamValue::Cells(vec![Cell::new(2, 1), Cell::new(4, 1)]));
    assert_eq!(param(1, "max_x"), ParamValue::Number(4.5));
    let spawns = read_level(path, None, &side_on()).unwrap().spawns;
    assert_eq!((&*spawns[2].fields["max_x"], &*spawns[3].route), ("40", &[[2, 1].into(), [3, 1].into()][..]));
}

#[test]
fn a_world_that_cannot_be_joined_says_why() {
    let folder = Folder::new();
    let plain = room(".. 11", "");
    let path = world(&folder, &[("near.tmx", [0, 0], &plain), ("far.tmx", [900_000_000, 0], &plain)]);
    assert_says(read_level(&path, None, &side_on()).unwrap_err(), "from room `near` to room `far`");
    assert!(read_level(&path, Some("far"), &side_on()).is_ok());

    let of = |world: &str| {
        plain.replacen(
            "<tileset",
            &format!(r#"<properties><property name="world" value="{world}"/></properties><tileset"#),
            1,
        )
    };
    let path = world(&folder, &[("a.tmx", [0, 0], &of("platformer")), ("b.tmx", [32, 0], &of("topdown"))]);
    assert_says(read_level(path, None, &ReadOptions::default()).unwrap_err(), "name one world for them all");
    for (text, cause) in [
        ("{}", "has no `maps` or `patterns`"),
        (r#"{"maps":[{"fileName":"gone.tmx"}]}"#, "the map `gone.tmx` is not a file"),
        (r#"{"maps":[{"fileName":"a.world"}]}"#, "a.world"),
        (r#"{"maps":[{"x":0}]}"#, "missing field `fileName`"),
    ] {
        assert_says(refusal("a.world", text), cause);
    }
}

#[test]
fn a_filled_level_equals_one_set_cell_by_cell() {
    for tile in [Tile::Empty, Tile::Solid, Tile::Ladder, Tile::Heart, Tile::SLOPE_UP, Tile::Water] {
        for (width, height) in [(1, 1), (63, 2), (64, 65), (130, 3)] {
            let mut slow = Level::new(width, height).unwrap();
            (0..width * height).for_each(|index| slow.set([index % width, index / width], tile).unwrap());
            assert!(Level::filled(width, height, tile).unwrap() == slow, "{tile:?} {width}");
        }
    }
}

#[test]
fn nobody_crosses_over_the_top_of_the_space_between_rooms() {
    let arrives = |level: &Level, brain: &str| {
        let folder = Folder::new();
        let rest = format!(
            "ticks = 400\nrows = '''\n{level}'''\nplayer.at = [9, 0]\nenemy = [{{ at = [0, 0], {brain} }}]"
        );
        let scene = Scene::read(folder.write("a.toml", format!("ceiling = {}\n{rest}", level.has_ceiling())))
            .unwrap();
        assert_eq!(
            &Scene::read(folder.write("b.toml", scene.to_toml(|_| String::new()))).unwrap().level.level,
            level
        );
        let mut playback = Playback::new(&scene).unwrap();
        let recording = Recording::from_bytes(&Recording::new(playback.sim()).to_bytes()).unwrap();
        assert_eq!(recording.start(&[]).unwrap().level(), level);
        while playback.sim().tick() < 400 && !playback.is_over() {
            playback.step();
        }
        playback.sim().outcome().is_some()
    };
    let open = room("... 111", "");
    let level = joined(&[("a.tmx", [0, 0], &open), ("a.tmx", [112, 0], &open)]).level;
    for brain in ["brain = 'hunter'", "brain = 'hunter', world = 'topdown'"] {
        assert!(arrives(&level.to_string().parse().unwrap(), brain) && !arrives(&level, brain), "{brain}");
    }
    assert!(!joined(&[("a.tmx", [0, 0], &open), ("a.tmx", [48, 0], &open)]).level.has_ceiling());
}
