//! Files that only the game's code can explain, and how a tool lets the user answer.

use std::path::{Path, PathBuf};

use baddie::{Cell, Mark, Tile, World};
use baddie_files::{Legend, Question, ReadOptions, read_level, read_levels, read_parts};

use crate::support::*;

fn fixture(name: &str) -> PathBuf {
    sample("fixtures/conventions").join(name)
}

fn using(legend: &Legend) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.legend = Some(legend.clone());
    options
}

/// Also checks that every candidate answers it, each in its own way, and that the first is the best guess.
#[track_caller]
pub fn question(path: &Path) -> Question {
    let error = read_levels(path, &ReadOptions::default()).unwrap_err();
    let question = error.question().unwrap_or_else(|| panic!("{error}")).clone();
    let read = |options: &ReadOptions| read_level(path, Some(&question.level), options).unwrap();
    let mut readings = Vec::new();
    for candidate in &question.candidates {
        let file = read(&using(&candidate.legend));
        assert_eq!(file, read(&with_legend(&candidate.lines.join("\n"))));
        candidate.lines.iter().for_each(|line| assert_says(&error, line));
        assert!(!readings.contains(&(file.world, file.level.clone())), "{error}");
        readings.push((file.world, file.level));
    }
    let guess = read(&best_guess());
    assert_eq!((guess.question.as_ref(), &(guess.world, guess.level)), (Some(&question), &readings[0]));
    assert_eq!(
        read(&with_legend(&Legend::starter(path, &ReadOptions::default()).unwrap())).level,
        readings[0].1
    );
    question
}

fn asked(map: String) -> Question {
    question(&Folder::new().write("a.tmx", map))
}

#[test]
fn a_layer_that_fills_the_map_asks_with_its_ids_commonest_first() {
    let question = question(&fixture("one-full-layer.tmx"));
    assert_says(&question.text, "layer `Tile Layer 1` has `sheet:4` (6 cells), ");
    assert_says(&question.text, "`sheet:2` (4 cells), `sheet:3` (1 cell)");
    let first = read_level(fixture("one-full-layer.tmx"), None, &using(&question.candidates[0].legend));
    assert_eq!(rows(&first.unwrap()), "###### #....# #..### ######");
}

#[test]
fn walls_that_the_game_stretches_ask() {
    let text = question(&fixture("wall-size-in-fields.ldtk")).to_string();
    ["`Wall`", "`bottom`, `left`, `right`, `top`", "solid.layers = [\"Drawing\"]"]
        .iter()
        .for_each(|part| assert_says(&text, part));
}

#[test]
fn two_layers_with_the_same_evidence_ask() {
    let question =
        asked(drawn("", &[("A", "...... 111111 ...... ......"), ("B", "...... ...... ...... 222222")], ""));
    assert_says(&question.text, "layer `A` and layer `B`");
}

#[test]
fn a_second_marker_that_is_shaped_like_platforms_asks() {
    let map =
        drawn("", &[("Collision", "1....... 1..222.. 1....... 11111111")], "").replace("marks", "collision");
    let question = asked(map.clone());
    assert_says(question.candidates[1].lines.join("\n"), "one_way.ids = [\"collision:1\"]");
    assert_eq!(
        rows(&read("a.tmx", map.replace("\"collision\"", "\"forest\""))),
        "#....... #..###.. #....... ########"
    );
}

#[test]
fn a_world_that_could_be_either_asks() {
    let room = "1111111111 1...1....1 1.1.1.1..1 1.1...1..1 1.1.1.1..1 1...1....1 1111111111";
    let question =
        asked(drawn("", &[("Walls", room)], &objects("", r#"<object name="player" x="24" y="96"/>"#)));
    assert_says(&question.text, "from the side or from above");
    assert!(question.candidates.iter().any(|own| own.legend.world() == Some(World::Topdown)));
}

#[test]
fn a_name_in_a_question_stays_text() {
    let question = asked(drawn(
        "",
        &[("A&quot;]&#10;x", "...... 111111 ...... ......"), ("B\\", "...... ...... ...... 222222")],
        "",
    ));
    assert!(!question.to_string().contains(char::is_control));
}

#[test]
fn parts_can_be_given_meanings_and_saved() {
    let path = fixture("one-full-layer.tmx");
    let layers = read_parts(&path, None, &ReadOptions::default()).unwrap();
    let layer = &layers[0].layer;
    let parts = &layers[0].parts;
    assert_eq!(
        (layers.len(), layer.name.as_str(), layer.cells.len(), parts.len()),
        (1, "Tile Layer 1", 24, 6)
    );
    let at = |column, row| parts.iter().find(|part| part.cells.contains(&Cell::new(column, row))).unwrap();
    assert_eq!(at(3, 2).name, "tile 5 of sheet");

    let mut legend = Legend::default();
    for (part, tile) in
        [(at(3, 2), Tile::Solid), (at(3, 2), Tile::Hazard), (at(1, 1), Tile::Empty), (layer, Tile::Solid)]
    {
        legend.set(part.entry.as_ref().unwrap(), Some(Mark::Tile(tile)));
    }
    legend.set_world(Some(World::Platformer));
    assert_eq!(legend.get(at(3, 2).entry.as_ref().unwrap()), Some(Mark::Tile(Tile::Hazard)));
    assert_eq!(rows(&read_level(&path, None, &using(&legend)).unwrap()), "###### #....# #..^## ######");
    assert_eq!(Legend::parse(&legend.to_toml(), "saved").unwrap(), legend);
    legend.set(layer.entry.as_ref().unwrap(), None);
    assert_eq!(legend.get(layer.entry.as_ref().unwrap()), None);
}

#[test]
fn a_collision_layer_with_no_open_space_asks() {
    let question = asked(drawn("", &[("Collision", "111111 122221 122221 122221 111111")], ""));
    assert_says(&question.text, "`marks:0` (18 cells) and `marks:1` (12 cells)");
}

#[test]
fn things_that_are_terrain_in_some_games_only_ask() {
    let ground = [("Ground", "........ ........ ........ 11111111")];
    let switched_off = r#"<object name="wall" y="16" width="48" height="16"><properties><property name="solid" value="false"/></properties></object>"#;
    for (object, line) in [
        (switched_off, "one_way.properties = [\"solid=false\"]"),
        (r#"<object name="Grill" y="16" width="80" height="16"/>"#, "solid.objects = [\"Grill\"]"),
    ] {
        assert_says(asked(drawn("", &ground, &objects("Things", object))), line);
    }
}

#[test]
fn props_on_the_only_layer_ask() {
    let question = asked(drawn("", &[("Tiles", "........ ..2...3. ........ 11111111 11111111")], ""));
    assert_says(&question, "empty.ids = [\"marks:1-2\"]");
}

#[test]
fn names_that_their_shapes_belie_ask() {
    let ground = ("Collision", "...... ...... ...... ...... 111111");
    let thick = asked(drawn("", &[("Passthrough", "222... 222... 222... 222... ......"), ground], ""));
    assert_says(&thick, "empty.layers = [\"Passthrough\"]");
    let small = objects("Obstacles", r#"<object x="16" y="48" width="16" height="16"/>"#);
    assert_says(asked(drawn("", &[ground], &small)), "hazard.layers = [\"Obstacles\"]");
}

#[test]
fn one_marked_tile_does_not_explain_a_level() {
    let [floor, trees] = ["1", "2"].map(|id| [id.repeat(10).as_str(); 10].join(" "));
    let trees = trees.replacen('2', "3", 1).replacen('2', ".", 30);
    let question =
        asked(drawn(r#"<tile id="2" type="breakable"/>"#, &[("Floor", &floor), ("Scenery", &trees)], ""));
    assert_says(&question, "solid.layers = [\"Scenery\"]");
}

#[test]
fn a_value_with_an_unknown_name_on_a_top_down_floor_asks() {
    let project = r#"{"defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"Water"},{"value":2,"identifier":"Kiosk"}]}]},
        "levels":[{"identifier":"One","pxWid":48,"pxHei":32,"layerInstances":[{"__identifier":"Ground","__type":"IntGrid",
        "__cWid":6,"__cHei":4,"__gridSize":8,"layerDefUid":1,"intGridCsv":[1,1,1,1,1,1,0,0,2,2,0,0,0,0,2,2,0,0,0,0,0,0,0,0]}]}]}"#;
    let error = try_read("a.ldtk", project, &with_legend("world = 'topdown'")).unwrap_err();
    assert_says(&error.question().unwrap().text, "value `Kiosk`");
}
