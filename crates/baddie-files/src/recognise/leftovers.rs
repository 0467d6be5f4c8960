//! Tells the user what was given no meaning.

use std::collections::BTreeSet;

use super::clue;
use super::survey::{Items, Surveyed};
use super::tiles::TileKind;
use super::verdict::{EMPTY, Rank, SOLID};
use crate::LevelFile;
use crate::map::{Map, Nature};
use crate::message::{count, list, quote};

pub(super) fn report_tiles(map: &Map, layers: &[Surveyed], has_legend: bool, file: &mut LevelFile) {
    let mut names = Vec::new();
    for layer in layers.iter().filter(|layer| layer.verdict.is_none() && layer.layer.nature == Nature::Drawn)
    {
        let Items::Tiles(grid, kinds) = &layer.items else { continue };
        let is_left = |kind: &&TileKind| kind.verdict.rank == Rank::Unmarked && kind.verdict.mark == EMPTY;
        let unmarked: Vec<_> = kinds.values().filter(is_left).collect();
        if unmarked.is_empty() {
            continue;
        }
        if grid.holds_values {
            let note = format!(
                "layer {}, values with nothing to say what they are: empty, for {}",
                layer.name(),
                values(&unmarked)
            );
            let has_words = || unmarked.iter().any(|kind| !kind.tile.info().labels.name.is_empty());
            if map.uses_alphabet && (!has_legend || has_words()) {
                file.warnings.push(format!("{note}; give them meanings in a legend"));
            } else {
                file.guesses.push(note);
            }
            continue;
        }
        names.push(layer.layer.labels.name.as_str());
    }
    if !names.is_empty() {
        file.guesses.push(format!("tiles with nothing to say what they are: empty, on {}", list(&names)));
    }
}

pub(super) fn report_objects(layers: &[Surveyed], file: &mut LevelFile) {
    for layer in layers {
        let unknown = layer.objects().filter(|(_, verdict)| verdict.is_none());
        let names: Vec<_> = unknown.map(|(object, _)| object.labels.names().next().unwrap_or("")).collect();
        let named: BTreeSet<_> = names.iter().copied().filter(|name| !name.is_empty()).collect();
        let named =
            if named.is_empty() { String::new() } else { format!(" ({})", list(&Vec::from_iter(named))) };
        if !names.is_empty() {
            let objects = count(names.len(), "object");
            file.guesses.push(format!(
                "layer {}, {objects}: neither terrain nor a spawn, as nothing says so{named}",
                layer.name()
            ));
        }
    }
    file.guesses.extend(layers.iter().filter_map(unexplained_ids));
}

fn values(kinds: &[&TileKind]) -> String {
    let name = |kind: &&TileKind| {
        kind.tile.info().labels.names().last().map_or_else(|| kind.tile.id.to_string(), str::to_owned)
    };
    let names: Vec<_> = kinds.iter().map(name).collect();
    list(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Several blank tiles on a collision layer hint at meanings that only the game's code knows.
fn unexplained_ids(layer: &Surveyed) -> Option<String> {
    let Items::Tiles(grid, kinds) = &layer.items else { return None };
    let is_blank = |kind: &TileKind| {
        let info = kind.tile.info();
        info.shapes.is_empty() && clue::of_labels(&info.labels).is_none()
    };
    let blank = kinds
        .values()
        .filter(|kind| kind.verdict.rank == Rank::Collision && kind.verdict.mark == SOLID && is_blank(kind));
    let ids: BTreeSet<_> = blank.map(|kind| kind.tile.id).collect();
    let shown: Vec<_> = ids.iter().take(40).map(u32::to_string).collect();
    (ids.len() > 1).then(|| {
        format!(
            "layer {}: {} {}{} are all plain solids; if the game tells them apart, give their `ids` in a legend",
            quote(&layer.layer.labels.name),
            if grid.holds_values { "values" } else { "tile ids" },
            shown.join(", "),
            if shown.len() < ids.len() { " and more" } else { "" }
        )
    })
}
