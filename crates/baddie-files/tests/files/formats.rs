//! Files are read as their formats' references say, or as their editors draw them.

pub mod json;
mod ldtk;
mod tiled;

use baddie::{Tile, World};
use baddie_files::{Legend, ReadOptions, read_level};

use crate::support::*;

/// Those in `fixtures/formats`, with their rows and spawns.
const EXPECTED: [(&str, &str); 22] = [
    ("empty-tileset.tmx", "...... ...... ...... ######"),
    ("odd-size-tile.tmx", "...... .###.. ...... ######"),
    ("small-tile.tmx", "...... ...... ..#... ######"),
    ("tile-offset.tmx", "...... ...... ...... ######"),
    ("two-shapes.tmx", "...... ..^... ..#... ######"),
    ("ladder-shape.tmx", "..H... ..H... ..H... ######"),
    ("shape-outside.tmx", "...... ..#... ..#... ######"),
    ("parallax.tmx", "...... ...... ...... ######"),
    ("ceiling-slope.tmx", "###### ....## ...... ..../# ######"),
    ("template-class.tmj", "...... ...... ..E... ######"),
    ("unset-object.tmx", "...... .===.. ...... ######"),
    ("unset-file.tmx", "...... ...... ...... ######"),
    ("overridden-property.tmx", "...... ...... .^.... ######"),
    ("windows-1252.tmx", "...... ...... ...... ######"),
    ("slope-heights.ldtk", "...... ...... ../\\.. ######"),
    ("stacked-tiles.ldtk", "...... ...... ...... ######"),
    ("auto-tile-tags.ldtk", "...... ..H... ..H... ######"),
    ("ladder-through-floor.ldtk", "...... ##H### ..H... ..H... ######"),
    ("simplified/data.json", "...... ...... .P.... ######"),
    ("quoted-comma.csv", ".... .#.. ####"),
    ("doubled-quote.csv", "#### #\".# ####"),
    ("blank-row.tsv", "#..# .... ####"),
];

fn fixture(name: &str) -> std::path::PathBuf {
    sample("fixtures/formats").join(name)
}

#[test]
fn each_file_is_read_as_its_format_says() {
    for (name, expected) in EXPECTED {
        assert_eq!(picture(&open(fixture(name))), expected, "{name}");
        assert_starter_agrees(&fixture(name), &ReadOptions::default());
    }
    assert_eq!(open(fixture("small-tile.tmx")).level.tile([2, 2]), Tile::floor(0.5, 0.5));
}

#[test]
fn each_map_is_the_same_as_json() {
    for (name, _) in EXPECTED.iter().filter(|(name, _)| name.ends_with(".tmx") && *name != "windows-1252.tmx")
    {
        let folder = Folder::new();
        folder.write("empty-tileset.tsx", r#"{"tilewidth":0,"tileheight":0,"tilecount":0}"#);
        let json = json::convert(&std::fs::read_to_string(fixture(name)).unwrap());
        assert_eq!(open(folder.write("a.tmj", json)).level, open(fixture(name)).level, "{name}");
    }
}

#[test]
fn a_slope_in_a_legend_turns_with_its_tile() {
    let mut options = ReadOptions::default();
    options.legend = Some(Legend::read(fixture("flipped-slope.toml")).unwrap());
    let file = read_level(fixture("flipped-slope.tmx"), None, &options).unwrap();
    assert_eq!(picture(&file), "...... ...... ./#\\.. ######");

    let [x, y, diagonal] = [1_u32 << 31, 1 << 30, 1 << 29];
    let ids = [0, x, y, x | y, diagonal, diagonal | x, diagonal | y, diagonal | x | y];
    let map = tmx("", &layer("Solid", &ids.map(|flips| (flips | 2).to_string()).join(",")));
    assert_eq!(picture(&try_read("a.tmx", map, &options).unwrap()), "/\\## /\\##");
}

#[test]
fn xml_is_in_the_encoding_that_it_declares() {
    let saved = |encoding: &str, name: &[u8]| {
        let map = tmx(
            "",
            &(layer("Solid", "0,0,0,0,1,1,1,1") + &objects("", r#"<object type="enemy" name="@"/>"#)),
        );
        let (before, after) = map.split_once('@').unwrap();
        [format!("<?xml version='1.0' encoding='{encoding}'?>{before}").as_bytes(), name, after.as_bytes()]
            .concat()
    };
    for (encoding, bytes, name) in [
        ("ISO-8859-15", &b"\xbcuf \xa4"[..], "Œuf €"),
        ("windows-1252", b"\x8cuf \x80", "Œuf €"),
        ("ISO-8859-1", b"\xe9t\xe9", "été"),
        ("Shift_JIS", b"\x93\x47", "敵"),
        ("utf-16", "été".as_bytes(), "été"),
    ] {
        assert_eq!(read("a.tmx", saved(encoding, bytes)).spawns[0].name, name, "{encoding}");
    }
    assert_says(refusal("a.tmx", saved("Klingon", b"a")), "`Klingon` is unknown; save it as UTF-8");
    assert_says(refusal("a.tmx", saved("UTF-8", b"\xe9t")), "not UTF-8");
}

#[test]
fn quotes_in_a_grid_follow_rfc_4180_unless_they_are_all_grass() {
    assert_eq!(rows(&read("a.csv", "air;\"wall;\nmossy\";air\nwall;wall;wall")), ".#. ###");
    let mut options = ReadOptions::default();
    options.world = Some(World::Topdown);
    assert_eq!(rows(&try_read("a.csv", "#,\",\",#\n#,\",.,#", &options).unwrap()), "#\"\"# #\".#");
    assert_says(refusal("a.csv", "1,1\n\n1,\"wall\n1,1\n"), "a.csv:3:1: a quote in this row is never closed");
}
