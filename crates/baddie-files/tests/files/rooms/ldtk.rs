//! The layouts, depths and worlds of LDtk.

use baddie_files::{LevelFile, read_level};
use serde_json::{Value, json};

use super::side_on;
use crate::support::*;

/// A level of 16-pixel cells, at an x, a y and a depth.
pub fn level(name: &str, [x, y, depth]: [i32; 3], rows: &str, entities: &[Value]) -> Value {
    let width = rows.split(' ').next().unwrap().len();
    let height = rows.split(' ').count();
    let cells = Vec::from_iter(rows.replace(' ', "").chars().map(|cell| u8::from(cell == '#')));
    let layer = |name: &str, kind: &str, key: &str, contents: Value| json!({ "__identifier": name, "__type": kind, "__cWid": width, "__cHei": height, "__gridSize": 16, key: contents });
    json!({
        "identifier": name, "worldX": x, "worldY": y, "worldDepth": depth, "pxWid": 16 * width, "pxHei": 16 * height,
        "layerInstances": [
            layer("Entities", "Entities", "entityInstances", json!(entities)),
            layer("Collisions", "IntGrid", "intGridCsv", json!(cells)),
        ],
    })
}

/// An entity of one cell that stands on its pivot.
pub fn entity(name: &str, id: &str, [column, row]: [i32; 2], fields: Value) -> Value {
    let field = |(name, value)| json!({ "__identifier": name, "__value": value });
    json!({
        "__identifier": name, "iid": id, "__pivot": [0.5, 1], "px": [16 * column + 8, 16 * row + 16], "width": 16, "height": 16,
        "fieldInstances": Vec::from_iter(fields.as_object().unwrap().iter().map(field)),
    })
}

pub fn project(layout: &str, levels: &[Value]) -> String {
    json!({ "defs": {}, "worldLayout": layout, "levels": levels }).to_string()
}

pub fn named(text: &str, name: &str) -> LevelFile {
    read_level(Folder::new().write("a.ldtk", text), Some(name), &side_on()).unwrap()
}

#[test]
fn each_layout_is_joined() {
    let levels = [level("A", [32, 16, 0], ".. ##", &[]), level("B", [-16, 0, 0], "... ... ###", &[])];
    for (layout, expected) in [
        ("GridVania", "...## ..... #####"),
        ("Free", "...## ..... #####"),
        ("LinearHorizontal", "..... ##... #####"),
        ("LinearVertical", "..# ### ... ... ###"),
    ] {
        assert_eq!(rows(&named(&project(layout, &levels), "all")), expected, "{layout}");
    }
    let with_namesake = [levels[0].clone(), level("all", [0, 0, 0], ". #", &[])];
    assert_eq!(["all", "ALL"].map(|name| named(&project("Free", &with_namesake), name).rooms.len()), [0, 2]);
}

#[test]
fn separate_level_files_are_joined_and_linked() {
    let path = sample("fixtures/tower.ldtk");
    let whole = read_level(&path, Some("all"), &side_on()).unwrap();
    let levels = baddie_files::read_levels(&path, &side_on()).unwrap();
    assert_eq!(whole.linked_files, open(&path).linked_files);
    assert_eq!(whole.rooms.len(), levels.len());
    for (room, file) in whole.rooms.iter().zip(&levels) {
        assert!(
            file.level.tiles().all(|(cell, tile)| whole.level.tile(room.to_world(cell)) == tile),
            "{room:?}"
        );
    }
}

#[test]
fn a_depth_that_meets_another_is_set_apart() {
    let with = |x: i32, depth: i32| {
        let levels = [level("Cellar", [x, 0, depth], "... ###", &[]), level("Hall", [0, 0, 0], ".. ##", &[])];
        named(&project("Free", &levels), "all")
    };
    for (x, depth) in [(0, 1), (-16, -1), (32, 2)] {
        let file = with(x, depth);
        assert_eq!((rows(&file), file.origin), ("..#... ######".into(), [0, 0].into()));
        assert_says(file.guesses.join("\n"), &format!("depth {depth}, 1 room: set apart from column 3 on"));
    }
    assert_eq!(rows(&with(-80, 1)), "...##.. #######");
}

#[test]
fn several_worlds_lie_side_by_side_or_are_joined_alone() {
    let world = |name: &str, layout: &str, y: i32| json!({ "identifier": name, "worldLayout": layout, "levels": [level("A", [0, y, 0], ". #", &[]), level("B", [16, y, 0], ". #", &[])] });
    let text =
        json!({ "defs": {}, "worlds": [world("Town", "Free", 160), world("Well", "LinearVertical", 0)] })
            .to_string();
    assert_eq!(rows(&named(&text, "all")), "..#. #### ###. ####");
    assert_eq!(rows(&named(&text, "Well/all")), ". # . #");
    assert_eq!(named(&text, "Town/all").rooms[1].name, "Town/B");
}

#[test]
fn point_fields_move_with_their_room() {
    let enemy = entity("Enemy", "", [0, 0], json!({ "nest": { "cx": 1, "cy": 0 }, "loot": "1,2" }));
    let levels = [level("A", [0, 0, 0], ".. ##", &[]), level("B", [32, 16, 0], ".. ##", &[enemy])];
    let fields = &named(&project("Free", &levels), "all").spawns[0].fields;
    assert_eq!([&fields["nest"], &fields["loot"]], ["[3, 1]", "1,2"]);
}
