//! Gathers the verdicts on everything in a map, before any is weighed against another.

use std::collections::BTreeMap;

use super::footprint::Overhangs;
use super::objects;
use super::overrides::Overrides;
use super::tiles::{self, TileKind};
use super::verdict::{EMPTY, Rank, Verdict};
use super::words::Sense;
use crate::limits::Budget;
use crate::map::{Content, Grid, ID_BITS, Layer, Map, Nature, Object, TileRef};

/// What judging one kind of tile or one object costs, apart from its labels, in steps.
const JUDGING: usize = 64;

/// A layer with its verdicts.
#[derive(Clone)]
pub(super) struct Surveyed<'a> {
    pub layer: &'a Layer,
    pub verdict: Option<Verdict>,
    pub items: Items<'a>,
}

#[derive(Clone)]
pub(super) enum Items<'a> {
    Tiles(&'a Grid, BTreeMap<u32, TileKind>),
    Objects(Vec<(&'a Object, Verdict)>),
}

impl<'a> Surveyed<'a> {
    /// Each of the layer's objects, with its verdict if it has one.
    pub(super) fn objects(&self) -> impl Iterator<Item = (&'a Object, Option<&Verdict>)> {
        let judged = match &self.items {
            Items::Objects(objects) => &objects[..],
            Items::Tiles(..) => &[],
        };
        // Those with verdicts are in the layer's order.
        let mut judged = judged.iter().peekable();
        self.layer.objects().iter().map(move |object| {
            (object, judged.next_if(|(other, _)| std::ptr::eq(*other, object)).map(|(_, verdict)| verdict))
        })
    }

    pub(super) fn name(&self) -> String {
        crate::message::quote(&self.layer.labels.name)
    }

    /// Each verdict, with the number of tiles or objects that it covers.
    pub(super) fn verdicts(&self) -> Vec<(&Verdict, usize)> {
        match &self.items {
            Items::Tiles(_, kinds) => kinds.values().map(|kind| (&kind.verdict, kind.cells)).collect(),
            Items::Objects(objects) => objects.iter().map(|(_, verdict)| (verdict, 1)).collect(),
        }
    }

    pub(super) fn count(&self, test: impl Fn(&Verdict) -> bool) -> usize {
        self.verdicts().iter().filter(|(verdict, _)| test(verdict)).map(|(_, count)| count).sum()
    }

    /// Whether nothing on it is to count, as the legend says so or it has no fixed cells.
    pub(super) fn is_dropped(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| {
            verdict.is_dropped() || self.layer.nature == Nature::Sliding && verdict.rank != Rank::Legend
        })
    }

    pub(super) fn is_collision(&self) -> bool {
        self.verdict.as_ref().is_some_and(Verdict::is_collision)
    }

    pub(super) fn sense(&self) -> Option<Sense> {
        self.verdict.as_ref()?.sense
    }
}

/// Without `trusts_tilesets`, a mark on a whole tileset says nothing of its tiles.
pub(super) fn survey<'a>(
    map: &'a Map,
    overrides: &Overrides,
    trusts_tilesets: bool,
    steps: &mut Budget,
) -> Result<Vec<Surveyed<'a>>, String> {
    let mut verdicts = Vec::new();
    let mut counts = Vec::new();
    let mut overhangs = Overhangs::default();
    for layer in &map.layers {
        steps.spend(layer.groups.iter().map(|group| group.weight()).sum())?;
        let mut pictures = layer.objects().iter().filter_map(|object| object.tile.as_ref());
        pictures.try_for_each(|(tile, _)| steps.spend(cost(tile)))?;
        counts.push(match &layer.content {
            Content::Grid(grid) => count_tiles(grid, steps)
                .inspect(|own| overhangs.add(grid, own.keys().copied(), map.cell_pixels))?,
            Content::Objects(_) => BTreeMap::new(),
        });
        verdicts.push(Verdict::of_layer(layer, overrides));
    }
    // Every tileset has a tile 0, so a legend's bare ids are kept to the likeliest layers.
    let collides = |verdict: &Option<Verdict>| verdict.as_ref().is_some_and(Verdict::is_collision);
    let has_collision_grid = map
        .layers
        .iter()
        .zip(&verdicts)
        .any(|(layer, verdict)| matches!(layer.content, Content::Grid(_)) && collides(verdict));

    let surveyed = map.layers.iter().zip(verdicts).zip(counts).map(|((layer, verdict), counts)| {
        let items = match &layer.content {
            Content::Grid(grid) => {
                let is_art = verdict.as_ref().is_some_and(|verdict| verdict.mark == EMPTY)
                    || layer.nature != Nature::Drawn;
                let bare_ids = if has_collision_grid { collides(&verdict) } else { !is_art };
                let judge = tiles::Judge {
                    layer: verdict.as_ref(),
                    overrides,
                    bare_ids,
                    trusts_tilesets,
                    overhangs: &overhangs,
                };
                Items::Tiles(grid, judge.kinds(grid, counts, map.cell_pixels))
            }
            Content::Objects(all) => {
                Items::Objects(objects::judge(all, verdict.as_ref(), overrides, trusts_tilesets))
            }
        };
        Surveyed { layer, verdict, items }
    });
    Ok(surveyed.collect())
}

fn count_tiles(grid: &Grid, steps: &mut Budget) -> Result<BTreeMap<u32, usize>, String> {
    let mut counts = BTreeMap::new();
    let uses = grid.patches.iter().flat_map(|patch| patch.tiles.counts());
    for (placed, length) in uses.filter(|(placed, length)| placed & ID_BITS != 0 && *length > 0) {
        let count = counts.entry(placed).or_insert(0);
        if *count == 0 {
            let tile = grid
                .palette
                .tile(placed)
                .ok_or("a layer uses a tile that is in no tileset; add the tileset to the map")?;
            steps.spend(cost(&tile))?;
        }
        *count += length;
    }
    Ok(counts)
}

fn cost(tile: &TileRef) -> usize {
    let set = &tile.tileset.labels;
    let shared = set.weight().saturating_sub(64) + tile.info().picture.len();
    let tile = tile.info();
    let shapes = tile.shapes.iter().map(|shape| shape.labels.weight() + shape.shape.points().len());
    JUDGING + shared + tile.labels.weight() + shapes.sum::<usize>()
}
