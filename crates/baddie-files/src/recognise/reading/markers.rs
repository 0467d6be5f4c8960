//! Tells tiles that stand for meanings from tiles that are pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::map::Map;
use crate::recognise::survey::{Items, Surveyed};
use crate::recognise::tiles::TileKind;
use crate::recognise::words::{self, Sense};

/// A layer with more kinds of tile than this is drawn with art, and not with markers.
const MOST_MARKERS: usize = 16;
const LONGEST_LOOSE: isize = 4;
const MOST_SCANNED: usize = 1 << 18;
/// The name of a claim of [`loose`] tiles. No marker has it.
pub(super) const LOOSE: &str = " ";

/// Whether a layer is drawn with a few tiles that are not meant to be seen. Art needs many, for its edges.
/// Unless it `is_alone`, another level may show it to be art.
pub(super) fn are_markers(map: &Map, layer: &Surveyed, layers: &[Surveyed], is_alone: bool) -> bool {
    let Items::Tiles(grid, kinds) = &layer.items else { return false };
    if grid.holds_values {
        return true;
    }
    let is_named =
        |kind: &TileKind| words::sense_of_name(&kind.tile.tileset.labels.name) == Some(Sense::Collision);
    let ids = BTreeSet::from_iter(kinds.values().map(|kind| kind.tile.id)).len();
    let cells: usize = kinds.values().map(|kind| kind.cells).sum();
    let has_own_tileset = || {
        let sets = |kinds: &BTreeMap<u32, TileKind>| {
            BTreeSet::from_iter(kinds.values().map(|kind| Rc::as_ptr(&kind.tile.tileset)))
        };
        let others = layers.iter().take(64).filter(|other| !std::ptr::eq(*other, layer));
        let others = others.filter_map(|other| match &other.items {
            Items::Tiles(_, kinds) if !kinds.is_empty() => Some(sets(kinds)),
            _ => None,
        });
        let own = sets(kinds);
        let others = Vec::from_iter(others);
        own.len() == 1 && !others.is_empty() && others.iter().all(|other| other.is_disjoint(&own))
    };
    let is_plain =
        || (2..=MOST_MARKERS / 2).contains(&ids) && is_alone && cells >= 30 * ids && has_own_tileset();
    match layer.is_collision() {
        true => ids <= MOST_MARKERS && (layer.layer.hidden || kinds.values().all(is_named) || is_plain()),
        false => layer.verdict.is_none() && 2 * cells < map.width * map.height && is_plain(),
    }
}

/// The kinds of tile that nearly always stand alone, as props do, on the one layer that holds a whole level.
pub(super) fn loose(layer: &Surveyed, layers: &[Surveyed]) -> BTreeSet<u32> {
    let is_plain = |other: &&Surveyed| {
        other.verdict.is_none() && matches!(&other.items, Items::Tiles(_, kinds) if !kinds.is_empty())
    };
    let Items::Tiles(grid, _) = &layer.items else { return BTreeSet::new() };
    let is_only = is_plain(&layer) && layers.iter().take(64).filter(is_plain).count() == 1;
    let mut uses = BTreeMap::<u32, [usize; 2]>::new();
    for patch in grid.patches.iter().filter(|patch| is_only && patch.tiles.len() <= MOST_SCANNED) {
        let tiles = Vec::from_iter(patch.tiles.iter());
        for (index, &placed) in tiles.iter().enumerate().filter(|(_, placed)| **placed != 0) {
            let column = index % patch.width;
            let has = |index: usize| tiles.get(index).is_some_and(|other| *other != 0);
            // A short row with nothing over it, which lies on the rest, is as loose as one tile.
            let ends = |step: isize| {
                let mut columns = (0..=LONGEST_LOOSE)
                    .map_while(|far| column.checked_add_signed(far * step).filter(|own| *own < patch.width));
                let is_lying =
                    |at: usize| has(at) && has(at + patch.width) && !has(at.wrapping_sub(patch.width));
                columns
                    .find(|own| !is_lying(index - column + own))
                    .is_some_and(|own| !has(index - column + own))
            };
            let is_single = (1..patch.width - 1).contains(&column)
                && ![index.wrapping_sub(1), index + 1, index.wrapping_sub(patch.width)].into_iter().any(has);
            let is_joined = !(is_single || ends(-1) && ends(1));
            uses.entry(placed).or_default()[usize::from(is_joined)] += 1;
        }
    }
    let total: usize = uses.values().flatten().sum();
    uses.retain(|_, [alone, joined]| *alone > *joined && 4 * (*alone + *joined) < total);
    uses.into_keys().collect()
}
