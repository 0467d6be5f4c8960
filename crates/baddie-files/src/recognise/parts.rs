//! What a legend can name in a map, and where each such thing is.

use std::collections::BTreeMap;

use baddie::Cell;

use super::footprint;
use super::overrides::Overrides;
use super::survey::{self, Items};
use crate::limits::Budget;
use crate::map::{Grid, Map, Nature, Object, TileRef};
use crate::message::printable;
use crate::{Entry, LayerParts, Part};

pub(super) fn entry_of_tile(grid: &Grid, tile: &TileRef, map: &Map) -> Option<Entry> {
    let id = tile.id.to_string();
    let name = &tile.info().labels.name;
    match grid.holds_values {
        true if !name.trim().is_empty() => Entry::new("values", name),
        true => Entry::new(if map.uses_alphabet { "ids" } else { "values" }, &id),
        false => Entry::new("ids", &format!("{}:{id}", tile.tileset.labels.name)),
    }
}

pub(super) fn entry_of_object(object: &Object) -> Option<Entry> {
    let of_tile = || {
        object
            .tile
            .as_ref()
            .and_then(|(tile, _)| Entry::new("ids", &format!("{}:{}", tile.tileset.labels.name, tile.id)))
    };
    object.labels.names().next().and_then(|name| Entry::new("objects", name)).or_else(of_tile)
}

/// What a person would call the thing that an entry names.
fn describe(entry: Option<&Entry>) -> String {
    let Some(Entry { field, text }) = entry else { return "unnamed objects".into() };
    printable(&match (*field, text.rsplit_once(':')) {
        ("ids", Some((tileset, id))) => format!("tile {id} of {tileset}"),
        ("ids", None) => format!("tile {text}"),
        ("values", _) => format!("value {text}"),
        _ => text.clone(),
    })
}

pub(crate) fn parts(map: &Map) -> Result<Vec<LayerParts>, String> {
    let size = [map.width as i32, map.height as i32];
    let steps = &mut Budget::steps();
    let covered = &mut super::cost::budget();
    let mut layers = Vec::new();
    for layer in survey::survey(map, &Overrides::new(None), true, steps)? {
        let mut found = BTreeMap::<Option<Entry>, Vec<[i32; 2]>>::new();
        if let Items::Tiles(grid, kinds) = &layer.items {
            let mut cells = BTreeMap::<u32, Vec<_>>::new();
            for (corner, placed) in grid.tiles() {
                let own: Vec<_> = footprint::of_tile(corner, kinds[&placed].extent, size).collect();
                covered.spend(own.len())?;
                cells.entry(placed).or_default().extend(own);
            }
            for (placed, cells) in cells {
                found.entry(entry_of_tile(grid, &kinds[&placed].tile, map)).or_default().extend(cells);
            }
        }
        for object in layer.layer.objects() {
            let cells = footprint::of_object(object, [0.0; 2], size, covered)?;
            found.entry(entry_of_object(object)).or_default().extend(cells);
        }
        let part = |name: String, entry, mut cells: Vec<Cell>| {
            cells.sort_unstable();
            cells.dedup();
            Part { name, entry, cells }
        };
        let mut parts: Vec<_> = (found.into_iter())
            .filter(|(_, cells)| !cells.is_empty())
            .map(|(entry, cells)| {
                part(describe(entry.as_ref()), entry, cells.into_iter().map(Cell::from).collect())
            })
            .collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.cells.len()));
        let name = &layer.layer.labels.name;
        let cells = parts.iter().flat_map(|part| part.cells.clone()).collect();
        let layer = match layer.layer.nature {
            Nature::Dressing => part(printable(&format!("{name} (tiles)")), None, cells),
            Nature::Blanks => part(printable(&format!("{name} (blanks)")), None, cells),
            _ => part(printable(name), Entry::new("layers", name), cells),
        };
        layers.extend((!parts.is_empty()).then_some(LayerParts { layer, parts }));
    }
    Ok(layers)
}
