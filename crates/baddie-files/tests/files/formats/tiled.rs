use baddie::Tile;
use baddie_files::LevelFile;

use super::json;
use crate::support::*;

const GROUND: (&str, &str) = ("Collision", "...... ...... ...... ...... 111111");

/// Reads it as XML and as JSON, which must agree. `second` is a tileset whose first tile is 5.
#[track_caller]
pub fn both(second: &str, layers: &[(&str, &str)], rest: &str) -> LevelFile {
    let map = drawn("", layers, rest).replacen(
        "</tileset>",
        &format!(r#"</tileset><tileset firstgid="5" {second}</tileset>"#),
        1,
    );
    let xml = read("a.tmx", &map);
    let json = read("a.tmj", json::convert(&map));
    assert_eq!((&xml.level, &xml.spawns), (&json.level, &json.spawns));
    xml
}

fn sized(width: u32, height: u32, rest: &str) -> String {
    format!(r#"tilewidth="{width}" tileheight="{height}" {rest}"#)
}

#[test]
fn the_offset_grows_and_shrinks_with_the_tile() {
    let doubled = r#"<object type="wall" gid="5" y="32" width="32" height="32"/><object type="enemy" gid="5" y="48" width="16" height="16"/>"#;
    let file = both(&sized(16, 16, r#"><tileoffset x="16" y="0"/>"#), &[GROUND], &objects("", doubled));
    assert_eq!(picture(&file), "..##.. ..##.. .E.... ...... ######");
    let halved = sized(32, 32, r#"tilerendersize="grid"><tileoffset x="64" y="-32"/>"#);
    let file = both(&halved, &[("Collision", "...... ...... 5..... ...... 111111")], "");
    assert_eq!(picture(&file), "...... ..#... ...... ...... ######");
    let spawn = sized(16, 16, r#"><tileoffset x="32" y="16"/><tile id="0" type="enemy"/>"#);
    let file = both(&spawn, &[GROUND, ("Actors", "...... ...... 5..... ...... ......")], "");
    assert_eq!(picture(&file), "...... ...... ...... ..E... ######");
}

#[test]
fn a_tile_that_keeps_its_proportions_is_centred_in_its_box() {
    let wide = objects("", r#"<object type="wall" gid="5" y="32" width="80" height="16"/>"#);
    let fitted = both(&sized(16, 16, r#"fillmode="preserve-aspect-fit">"#), &[GROUND], &wide);
    assert_eq!(picture(&fitted), "...... ..#... ...... ...... ######");
    assert_eq!(picture(&both(&sized(16, 16, ">"), &[GROUND], &wide)), "...... #####. ...... ...... ######");
}

#[test]
fn a_tile_with_no_shape_keeps_its_size_unless_it_is_art_that_overlaps() {
    let placed = |width, height, row: &str| {
        both(&sized(width, height, ">"), &[("Collision", &format!("...... ...... {row} ...... 111111"))], "")
    };
    assert_eq!(rows(&placed(46, 20, ".5....")), "...... ...... .###.. ...... ######");
    assert_eq!(rows(&placed(33, 33, ".555..")), "...... ...... .###.. ...... ######");
    assert_eq!(placed(16, 4, ".5....").level.tile([1, 2]), Tile::floor(0.25, 0.25));
}

#[test]
fn a_shape_that_strays_over_its_edge_keeps_to_its_cell() {
    let tile =
        r#"><tile id="0"><objectgroup><object x="-1" y="-2" width="18" height="19"/></objectgroup></tile>"#;
    let file = both(&sized(16, 16, tile), &[("Collision", "...... ...... ..5... ...... 111111")], "");
    assert_eq!(rows(&file), "...... ...... ..#... ...... ######");
}

#[test]
fn each_shape_of_a_tile_object_has_its_own_class() {
    let tile = r#"><tile id="0"><objectgroup><object type="spikes" width="16" height="16"/>
        <object type="sensor" y="16" width="16" height="16"/><object y="32" width="16" height="16"/></objectgroup></tile>"#;
    let file = both(
        &sized(16, 48, tile),
        &[GROUND],
        &objects("", r#"<object gid="5" x="16" y="48" width="16" height="48"/>"#),
    );
    assert_eq!(rows(&file), ".^.... ...... .#.... ...... ######");
}

#[test]
fn a_capsule_has_its_corners_cut() {
    let capsule = objects("Solid", r#"<object width="160" height="96"><capsule/></object>"#);
    let file = both(&sized(16, 16, ">"), &[("Art", &[".........."; 6].join(" "))], &capsule);
    let corners = [[0, 0], [9, 0], [0, 5], [9, 5]].map(|cell| file.level.tile(cell) == Tile::Solid);
    let sides = [[3, 0], [6, 0], [3, 5], [6, 5], [0, 3]].map(|cell| file.level.tile(cell) == Tile::Solid);
    assert_eq!((corners, sides), ([false; 4], [true; 5]));
}

#[test]
fn nothing_in_a_group_with_a_parallax_factor_counts() {
    let inside = objects(
        "Collision",
        r#"<object width="16" height="16"/><object name="enemy" x="40" y="8"/><object name="upLeft" y="60"/>"#,
    );
    let file = both(&sized(16, 16, ">"), &[GROUND], &format!(r#"<group parallaxy="1.5">{inside}</group>"#));
    assert_eq!((picture(&file).as_str(), hints(&file).as_str()), ("...... ...... ...... ...... ######", ""));
}

#[test]
fn an_unset_colour_says_nothing_and_an_empty_string_is_a_switch() {
    for (kind, row) in [("color", "......"), ("file", "......"), ("string", "..^...")] {
        let tile = format!(
            r#"><tile id="0"><properties><property name="hurt" type="{kind}" value=""/></properties></tile>"#
        );
        let file = both(&sized(16, 16, &tile), &[GROUND, ("Main", "...... ...... ...... ..5... ......")], "");
        assert_eq!(rows(&file), format!("...... ...... ...... {row} ######"));
    }
}

#[test]
fn an_instance_borrows_what_it_leaves_blank_and_can_unset_the_rest() {
    let folder = Folder::new();
    folder.write(
        "a.tx",
        r#"<template><object name="Boris" type="enemy" width="16" height="16"><properties>
        <property name="loot" type="file" value="gold.json"/></properties></object></template>"#,
    );
    let instance = r#"<object template="a.tx" name="" type="" x="16" width="0" height="0"><properties>
        <property name="loot" type="file" value=""/></properties></object>"#;
    let file =
        open(folder.write("a.tmx", tmx("", &(layer("Solid", "0,0,0,0,1,1,1,1") + &objects("", instance)))));
    assert_eq!(
        (picture(&file).as_str(), file.spawns[0].name.as_str(), file.spawns[0].fields.len()),
        (".E.. ####", "Boris", 0)
    );
}

#[test]
fn a_ladder_opens_only_a_floor_that_it_goes_right_through() {
    let solids = ("Collision", "..... 11111 1...1 1...1 11111");
    let file = both(&sized(16, 16, ">"), &[solids, ("Ladders", "..... 11... 11.1. 11.1. 11.1.")], "");
    assert_eq!(rows(&file), "..... #H### #H.H# #H.H# #####");
}
