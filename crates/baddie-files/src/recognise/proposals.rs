//! Proposes the entries of a legend that would spell out the guesses.

use std::collections::BTreeSet;

use baddie::Mark;

use super::machinery;
use super::overrides::Overrides;
use super::survey::{Items, Surveyed};
use super::tiles::TileKind;
use super::verdict::{EMPTY, Rank, SOLID, Verdict};
use super::words::{Sense, fold};
use crate::legend::Kind;
use crate::limits::Budget;
use crate::map::{Grid, Map, Nature};
use crate::{Entry, ReadOptions};

const MOST_ENTRIES: usize = 400;

/// Something in a file that a legend can name.
#[derive(Clone)]
pub(crate) struct Proposal {
    pub entry: Entry,
    /// What it may have been taken for, likeliest first.
    pub marks: Vec<Mark>,
}

type Parts = BTreeSet<(Kind, Entry)>;

/// Those for terrain and spawns, and the names of the moving parts.
pub(crate) fn proposals(maps: &[Map], options: &ReadOptions) -> Result<(Vec<Proposal>, Parts), String> {
    let overrides = Overrides::new(options.legend.as_ref());
    let steps = &mut Budget::steps();
    let peaks = machinery::Peaks::of(maps);
    let mut list = List::default();
    let mut parts = Parts::new();
    for (map, mut settled) in maps.iter().zip(super::settle(maps, &overrides, options)?) {
        parts.extend(
            machinery::find(map, &mut settled.layers, (&overrides, &peaks, settled.world), steps)?.entries(),
        );
        for layer in settled.layers.iter().filter(|layer| layer.sense() != Some(Sense::Moving)) {
            list.add_layer(map, layer);
        }
    }
    // To list one as anything else would drop it.
    list.entries
        .retain(|proposal| parts.iter().take(MOST_ENTRIES).all(|(_, entry)| *entry != proposal.entry));
    Ok((list.entries, parts.into_iter().take(MOST_ENTRIES).collect()))
}

#[derive(Default)]
struct List {
    entries: Vec<Proposal>,
    seen: BTreeSet<(&'static str, String)>,
}

impl List {
    fn add(&mut self, field: &'static str, text: &str, mut marks: Vec<Mark>) {
        marks.dedup();
        let key = if field == "ids" { text.to_owned() } else { fold(text) };
        let has_room =
            self.entries.len() < MOST_ENTRIES || marks.len() == 1 && self.entries.len() < 10 * MOST_ENTRIES;
        if has_room && !key.is_empty() && self.seen.insert((field, key)) {
            self.entries.push(Proposal { entry: Entry { field, text: text.to_owned() }, marks });
        }
    }

    fn add_layer(&mut self, map: &Map, layer: &Surveyed) {
        if layer.layer.nature == Nature::Blanks && layer.count(|verdict| verdict.mark != EMPTY) == 0 {
            return;
        }
        let commonest = layer.verdicts().into_iter().max_by_key(|(_, count)| *count);
        let marks = match &layer.verdict {
            Some(verdict) if verdict.rank <= Rank::Marked || verdict.mark != SOLID => {
                vec![verdict.mark, EMPTY]
            }
            _ => vec![commonest.map_or(EMPTY, |(verdict, _)| verdict.mark), SOLID],
        };
        let is_listed = match &layer.items {
            Items::Tiles(grid, kinds) => {
                kinds.values().for_each(|kind| self.add_tile(map, layer, grid, kind));
                !kinds.is_empty() && !grid.holds_values && layer.layer.nature != Nature::Dressing
            }
            // Listing a layer of mixed objects as empty would hide any added later.
            Items::Objects(objects) => {
                !objects.is_empty()
                    && layer
                        .verdict
                        .as_ref()
                        .is_some_and(|verdict| verdict.mark != EMPTY && verdict.sense != Some(Sense::Start))
            }
        };
        if is_listed {
            self.add("layers", &layer.layer.labels.name, marks);
        }
        for (object, verdict) in layer.objects() {
            let is_part =
                verdict.is_some_and(|verdict| matches!(verdict.sense, Some(Sense::Moving | Sense::Part)));
            if is_part
                || verdict.is_none_or(|verdict| verdict.mark == EMPTY)
                    && machinery::is_door(object, layer.layer)
            {
                continue;
            }
            let name = object.labels.names().next().unwrap_or_default();
            self.add("objects", name, vec![verdict.map_or(EMPTY, |verdict| verdict.mark), EMPTY]);
        }
    }

    fn add_tile(&mut self, map: &Map, layer: &Surveyed, grid: &Grid, kind: &TileKind) {
        let Verdict { mark, sense, .. } = kind.verdict;
        let marks = vec![mark, EMPTY];
        let id = kind.tile.id;
        let tileset = &kind.tile.tileset.labels.name;
        match kind.tile.info().labels.names().last() {
            _ if matches!(sense, Some(Sense::Moving | Sense::Part)) => {}
            Some(name) => self.add("values", name, marks),
            None if map.uses_alphabet => self.add("ids", &id.to_string(), marks),
            None if grid.holds_values => self.add("values", &id.to_string(), marks),
            None if layer.is_collision() && !tileset.trim().is_empty() => {
                self.add("ids", &format!("{tileset}:{id}"), marks)
            }
            None => {}
        }
    }
}
