//! The platformer levels of a folder that a `MANIFEST.tsv` describes.

use std::collections::BTreeMap;
use std::path::Path;

use baddie::{Cell, Level, Mark, Role, TextLevel, Tile};
use baddie_files::{ReadOptions, read_levels};

use crate::Failure;

/// One level to measure on.
pub struct Sample {
    /// Its file, and its name within that.
    pub name: String,
    /// Its terrain.
    pub level: Level,
    /// Where its player starts, if it says.
    pub spawn: Option<Cell>,
}

type Row<'a> = BTreeMap<&'a str, &'a str>;

/// Reads every level that the manifest calls a platformer, leaving out repeats.
///
/// # Errors
/// If the manifest or a level cannot be read.
pub fn read(folder: &Path) -> Result<Vec<Sample>, Failure> {
    let read_text =
        |path: &Path| std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()));
    let manifest = read_text(&folder.join("MANIFEST.tsv"))?;
    let mut lines = manifest.lines().map(|line| line.split('\t'));
    let headings: Vec<&str> = lines.next().into_iter().flatten().collect();
    let mut samples: Vec<Sample> = Vec::new();
    for row in lines.map(|values| headings.iter().copied().zip(values).collect::<Row<'_>>()) {
        if (field(&row, "kind"), field(&row, "role")) != ("platformer", "level") {
            continue;
        }
        let name = field(&row, "path");
        let path = folder.join(field(&row, "path"));
        let mut add = |name: String, level: Level, spawn: Option<Cell>| {
            if samples.iter().all(|sample| sample.level != level) {
                samples.push(Sample { name, level, spawn });
            }
        };
        match field(&row, "encoding").split(' ').next() {
            Some("text") => {
                let meaning = |character: char| Some(Mark::Tile(tile_for(&row, &character.to_string())));
                add(name.to_owned(), TextLevel::parse_with(&read_text(&path)?, meaning)?.level, None);
            }
            Some("csv") => {
                let line = |line: &str| {
                    line.split(',').map(|id| tile_for(&row, id).to_char()).collect::<String>() + "\n"
                };
                add(name.to_owned(), read_text(&path)?.lines().map(line).collect::<String>().parse()?, None);
            }
            _ => {
                // Any likely reading is a level to measure on.
                let mut options = ReadOptions::default();
                options.best_guess = true;
                for mut file in read_levels(&path, &options)? {
                    // The searches and games that these are measured in have only tiles.
                    file.level.clear_parts();
                    let spawn = file.spawns_of(Role::Player).next().map(|spawn| spawn.at);
                    add(format!("{name} {}", file.name), file.level, spawn);
                }
            }
        }
    }
    Ok(samples)
}

fn field<'a>(row: &Row<'a>, heading: &str) -> &'a str {
    row.get(heading).copied().unwrap_or_default()
}

/// What a character or id means, by the manifest's notes such as `characters X S`, `ids 0..8` and
/// `ladder: #; one-way: T`.
fn tile_for(row: &Row<'_>, mark: &str) -> Tile {
    let lists = |text: &str| {
        text.split([' ', ',']).any(|item| {
            match item.split_once("..").map(|(low, high)| [low, high, mark].map(str::parse::<i32>)) {
                Some([Ok(low), Ok(high), Ok(id)]) => (low..=high).contains(&id),
                _ => item == mark,
            }
        })
    };
    let noted = |kind: &str| {
        let mut notes = field(row, "other_marked").split("; ").filter_map(|note| note.split_once(": "));
        notes.any(|(label, marks)| label.starts_with(kind) && lists(marks))
    };
    if field(row, "solids_marked_by").split(';').next().is_some_and(lists) {
        return Tile::Solid;
    }
    let kinds = [("one-way", Tile::OneWay), ("ladder", Tile::Ladder), ("hazard", Tile::Hazard)];
    kinds.into_iter().find(|(kind, _)| noted(kind)).map_or(Tile::Empty, |(_, tile)| tile)
}
