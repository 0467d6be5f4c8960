//! Reads Tiled's `.world` files, which give each of several maps a position.

use std::collections::BTreeSet;
use std::path::PathBuf;

use regex_lite::RegexBuilder;
use serde::Deserialize;

use crate::error::Result;
use crate::limits::{self, Budget, ROOMS};
use crate::map::{Map, Point, Position};
use crate::message::quote;
use crate::source::Source;

const PATTERNS: usize = 64;
/// The most memory for one compiled pattern, which also bounds the time to match it.
const PATTERN_BYTES: usize = 1 << 16;
/// What else Tiled saves beside its maps, which a loose pattern matches too.
const MAP_EXTENSIONS: [&str; 4] = ["tmx", "tmj", "json", "xml"];

#[derive(Deserialize)]
struct World {
    maps: Option<Vec<Entry>>,
    patterns: Option<Vec<Pattern>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

pub(crate) fn read_world(source: &Source) -> Result<Vec<Map>> {
    let World { maps, patterns } = source.json("Tiled")?;
    let listed = listed(source, &maps.unwrap_or_default())?;
    let places =
        places(source, listed, &patterns.unwrap_or_default()).map_err(|cause| source.error(cause))?;
    let mut cells = Budget::layer_cells();
    let mut bytes = Budget::world_bytes();
    let mut names = BTreeSet::new();
    let mut read = |(path, pixels): (PathBuf, Point)| {
        let file = source.open(&path)?;
        bytes.spend(file.text.len()).map_err(|cause| source.error(cause))?;
        let mut map = super::read(&file)?;
        cells.spend(map.layer_cells()).map_err(|cause| source.error(cause))?;
        // A map can be placed twice, and two folders can use one name.
        let numbered = (2..).map(|number| format!("{}#{number}", map.name));
        let mut choices = [map.name.clone()].into_iter().chain(numbered);
        map.name = choices.find(|name| !names.contains(name)).unwrap_or_default();
        names.insert(map.name.clone());
        map.linked_files.push(path);
        map.position = Position { pixels, ..Position::default() };
        Ok(map)
    };
    places.into_iter().map(&mut read).collect()
}

fn listed(source: &Source, entries: &[Entry]) -> Result<Vec<(PathBuf, Point)>> {
    let blame = |cause| source.error(cause);
    limits::check_rooms(entries.len()).map_err(blame)?;
    entries
        .iter()
        .map(|entry| Ok((source.find("map", &entry.file_name, blame)?, [entry.x, entry.y])))
        .collect()
}

/// Adds the maps that the patterns match to those that are listed.
fn places(
    source: &Source,
    mut places: Vec<(PathBuf, Point)>,
    patterns: &[Pattern],
) -> Result<Vec<(PathBuf, Point)>, String> {
    if patterns.len() > PATTERNS {
        return Err(format!("the world has more than {PATTERNS} patterns; merge them"));
    }
    // As in Tiled, a map's own entry comes before any pattern, and one pattern before the next.
    let mut placed: BTreeSet<_> = places.iter().filter_map(|(path, _)| source.files.identity(path)).collect();
    let names = if patterns.is_empty() { Vec::new() } else { neighbours(source)? };
    for pattern in patterns {
        for (name, pixels) in pattern.matches(&names)?.into_iter().take(ROOMS + 1) {
            let path = source.path.with_file_name(name);
            if source.files.identity(&path).is_some_and(|path| placed.insert(path)) {
                places.push((path, pixels));
            }
        }
    }
    limits::check_rooms(places.len())?;
    match patterns.first() {
        _ if !places.is_empty() => Ok(places),
        Some(pattern) => Err(format!(
            "no map in the world's folder matches {}; put the maps beside this file, or correct the pattern",
            quote(&pattern.regexp)
        )),
        None => Err("the world has no `maps` or `patterns`; add a map to it in Tiled".into()),
    }
}

/// The names of the maps in a file's folder, sorted.
fn neighbours(file: &Source) -> Result<Vec<String>, String> {
    let folder = file.path.with_file_name("");
    let entries = file.files.names_in(&folder);
    let entries =
        entries.map_err(|error| format!("its folder cannot be listed: {error}; check its permissions"))?;
    let is_map = |name: &String| {
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        MAP_EXTENSIONS.contains(&extension.as_str())
            && !name.starts_with('.')
            && file.files.is_file(&folder.join(name))
    };
    let names = entries.into_iter().filter_map(|name| name.into_string().ok());
    Ok(names.filter(is_map).collect())
}

impl Pattern {
    fn matches<'a>(&self, names: &'a [String]) -> Result<Vec<(&'a str, Point)>, String> {
        let refuse = |cause: &str| format!("the pattern {} {cause}", quote(&self.regexp));
        let regex = RegexBuilder::new(&self.regexp).size_limit(PATTERN_BYTES).build();
        let regex = regex
            .map_err(|error| refuse(&format!("cannot be used: {error}; correct it, or list the `maps`")))?;
        if regex.captures_len() != 3 {
            return Err(refuse("must capture two numbers; put the x and the y each in round brackets"));
        }
        let multipliers = [self.multiplier_x, self.multiplier_y].map(|multiplier| multiplier.unwrap_or(1.0));
        if multipliers.contains(&0.0) {
            return Err(refuse("has a multiplier of 0; use the maps' size in pixels"));
        }
        let found = names.iter().filter_map(|name| Some((name.as_str(), regex.captures(name)?)));
        let place = |(name, captures): (&'a str, regex_lite::Captures)| {
            let number = |group| captures.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            let (x, y) = number(1).zip(number(2)).ok_or_else(|| {
                refuse(&format!(
                    "finds no two whole numbers in {}; capture only digits and signs",
                    quote(name)
                ))
            })?;
            Ok((name, [x * multipliers[0] + self.offset_x, y * multipliers[1] + self.offset_y]))
        };
        found.map(place).collect()
    }
}
