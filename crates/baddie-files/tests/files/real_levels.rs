//! Other people's levels, read in place from the folder that `BADDIE_LEVELS` names. Its
//! `MANIFEST.tsv` lists each file with a count of its solid cells.

use std::path::PathBuf;

use baddie::{Cell, Hint, Tile};
use baddie_files::{LevelFile, ReadOptions, read_levels};

use crate::support::*;

const BY_ID: &str = "one_way.ids = ['26-77']";
const NO_SLOPES: &str = "empty = { values = ['slope'], objects = ['slope'] }";

/// Files whose solids and slopes do not add up to the manifest's count, with ours, and a legend that
/// removes the reason.
const DIFFERENT: [(&str, usize, Option<&str>); 12] = [
    // The manifest counts the floors that ladders go through.
    ("WorldMap_GridVania_layout.ldtk", 15015, Some("empty.objects = ['Ladder']")),
    ("map_ladders.tmx", 1831, Some("empty.objects = ['BasicLadder']")),
    ("map_everything.tmx", 1225, Some("empty = { values = ['slope'], objects = ['BasicLadder'] }")),
    // It leaves out slopes: 18 tiles in that one, and a polygon of 7 cells in these.
    ("map1.json", 137, Some(NO_SLOPES)),
    ("map1.tmx", 137, Some(NO_SLOPES)),
    // Only the game's code knows which tile ids are one-way.
    ("black-caverns-2.tmx", 512, Some(BY_ID)),
    ("hawkthorne/forest.tmx", 596, Some(BY_ID)),
    ("village-forest-mines.tmx", 661, Some("one_way.ids = ['26-77']\nempty.objects = ['climbable']")),
    // Four lethal tiles are hazards, and three crates with `collides` are solid.
    ("level.json", 201, None),
    ("level.tmx", 201, None),
    // Four walls too thin to hold a cell's centre are kept, in 8 cells.
    ("level1.tmx", 190, None),
    // One tile of an upper storey, on a layer that is also named as walls, is over an open cell.
    ("perspective_walls.tmx", 78, Some("empty.layers = ['Walls level 2', 'Walls level 3']")),
];

/// Files that ask. One has platforms that only their ids set apart, and the rest mark no solids at all.
const UNCLEAR: [&str; 4] = ["hawkthorne/forest.tmx", "desert.tmx", "island.tmx", "sewers.tmx"];

/// A row of the manifest.
struct Listed {
    path: PathBuf,
    kind: String,
    marked_by: String,
    count: String,
    notes: String,
}

fn folder() -> PathBuf {
    std::env::var_os("BADDIE_LEVELS").expect("set BADDIE_LEVELS to the folder of levels").into()
}

/// The levels in these folders.
fn listed(formats: &[&str]) -> Vec<Listed> {
    let manifest = std::fs::read_to_string(folder().join("MANIFEST.tsv")).unwrap();
    let rows = manifest.lines().map(|line| line.split('\t').map(String::from).collect::<Vec<_>>());
    let rows = rows
        .filter(|row| formats.iter().any(|format| row[0].starts_with(format)) && row[12].ends_with("level"));
    let listed = rows.map(|row| {
        let [kind, marked_by, count, notes] = [5, 8, 10, 15].map(|column| row[column].clone());
        Listed { path: folder().join(&row[0]), kind, marked_by, count, notes }
    });
    listed.collect()
}

fn is_orthogonal(file: &Listed) -> bool {
    !matches!(file.notes.as_str(), "hexagonal" | "isometric")
}

fn solids(levels: &[LevelFile]) -> String {
    let is_solid = |tile: &Tile| matches!(tile, Tile::Solid | Tile::Floor(_) | Tile::Tree);
    let count = |file: &LevelFile| file.level.tiles().filter(|(_, tile)| is_solid(tile)).count().to_string();
    levels.iter().map(count).collect::<Vec<_>>().join(";")
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn editor_files_open_with_the_expected_solids_and_world() {
    let mut counted = 0;
    for file in listed(&["tiled/", "ldtk/"]) {
        let path = &file.path;
        let levels = read_levels(&file.path, &best_guess());
        if !is_orthogonal(&file) {
            assert_says(levels.unwrap_err(), &file.notes);
            continue;
        }
        let levels = levels.unwrap();
        for level in levels.iter().filter(|_| file.kind != "format-only") {
            assert_eq!(level.world.name(), file.kind, "{path:?}");
            let is_unclear = UNCLEAR.iter().any(|name| path.ends_with(name));
            assert_eq!(level.question.is_some(), is_unclear, "{path:?}");
            assert!(file.kind != "platformer" || is_unclear || level.warnings.is_empty(), "{path:?}");
        }
        if !file.count.is_empty() {
            let known = DIFFERENT.iter().find(|(name, ..)| path.ends_with(name));
            let total: usize = solids(&levels).split(';').map(|count| count.parse::<usize>().unwrap()).sum();
            match known {
                Some((_, ours, _)) => assert_eq!(*ours, total, "{path:?}"),
                None => assert_eq!(solids(&levels), file.count, "{path:?}"),
            }
            if let Some((_, _, Some(legend))) = known {
                assert_eq!(solids(&read_levels(path, &with_legend(legend)).unwrap()), file.count, "{path:?}");
            }
            counted += 1;
        }
    }
    assert!(counted >= 40, "only {counted} files were compared");
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn grids_have_the_expected_solids() {
    let files = listed(&["text/", "csv/", "movingai/"]);
    assert!(files.len() >= 18, "only {} files were found", files.len());
    for file in files {
        let options = match file.marked_by.strip_prefix("characters") {
            _ if file.path.extension().unwrap() == "map" => ReadOptions::default(),
            Some(solid) => {
                let text = std::fs::read_to_string(&file.path).unwrap();
                let rest: String =
                    ('!'..='~').filter(|other| text.contains(*other) && !solid.contains(*other)).collect();
                with_legend(&format!("solid.chars = '{}'\nempty.chars = '{rest}'", solid.replace(' ', "")))
            }
            None => with_legend("solid.ids = ['0-8']"),
        };
        assert_eq!(solids(&read_levels(&file.path, &options).unwrap()), file.count, "{:?}", file.path);
    }
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn starter_legends_change_nothing_and_candidates_answer_their_questions() {
    for file in listed(&["tiled/", "ldtk/", "csv/", "movingai/"]).into_iter().filter(is_orthogonal) {
        match read_levels(&file.path, &ReadOptions::default()) {
            Ok(_) => drop(assert_starter_agrees(&file.path, &ReadOptions::default())),
            Err(_) => drop(crate::questions::question(&file.path)),
        }
    }
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn copies_with_hints_read_back() {
    let scratch = Folder::new();
    let open = |path: &PathBuf| read_levels(path, &best_guess()).unwrap().remove(0);
    for file in listed(&["tiled/"]).into_iter().filter(is_orthogonal) {
        let mut expected = open(&file.path);
        let last = Cell::new(expected.level.width() - 1, expected.level.height() - 1);
        let hints = [(Cell::new(0, 0), Hint::UpLeft), (last, Hint::EdgeRight)];
        hints.iter().for_each(|&(cell, hint)| expected.level.set_hint(cell, hint, true).unwrap());
        let copy = scratch.write(file.path.file_name().unwrap().to_str().unwrap(), "");
        std::fs::write(&copy, baddie_files::tiled_map_with_hints(&file.path, hints, &copy).unwrap()).unwrap();
        let copy = open(&copy);
        assert_eq!((copy.level, copy.spawns), (expected.level, expected.spawns), "{:?}", file.path);
    }
}

#[test]
#[ignore = "needs BADDIE_LEVELS"]
fn maps_saved_as_xml_and_json_agree() {
    for stem in ["tiled/melonjs/platformer/data/map/map1", "tiled/phaser-blog/post-5/assets/tilemaps/level"] {
        let [xml, json] =
            ["tmx", "json"].map(|extension| open(folder().join(stem).with_extension(extension)));
        assert_eq!(xml, json);
    }
}
