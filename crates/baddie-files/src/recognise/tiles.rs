//! Decides what each kind of tile on a layer claims to be.

use std::collections::BTreeMap;

use baddie::{Mark, Tile};

use super::footprint::Overhangs;
use super::overrides::Overrides;
use super::verdict::{EMPTY, Rank, SOLID, Verdict};
use super::words::Sense;
use super::{clue, hints, slopes};
use crate::map::{Grid, Labels, Point, TileRef};

/// A tile, with its flips, and how often a layer places it.
#[derive(Clone)]
pub(super) struct TileKind {
    pub tile: TileRef,
    pub cells: usize,
    /// The box that it takes up, from the top left corner of its place.
    pub extent: [Point; 2],
    pub verdict: Verdict,
    /// A legend's ids apply to it even if they name no tileset.
    pub bare_ids: bool,
}

/// What bears on all the tiles of a layer.
pub(super) struct Judge<'a> {
    pub layer: Option<&'a Verdict>,
    pub overrides: &'a Overrides<'a>,
    /// A legend's ids apply here even if they name no tileset.
    pub bare_ids: bool,
    pub trusts_tilesets: bool,
    pub overhangs: &'a Overhangs,
}

impl Judge<'_> {
    /// The kinds on a layer, by their placed numbers.
    pub(super) fn kinds(
        &self,
        grid: &Grid,
        counts: BTreeMap<u32, usize>,
        cell_pixels: Point,
    ) -> BTreeMap<u32, TileKind> {
        let kinds = counts.into_iter().filter_map(|(placed, cells)| {
            let tile = grid.palette.tile(placed)?;
            let verdict = self.verdict(&tile, grid);
            let extent = self.overhangs.extent(grid, &tile, placed, cell_pixels);
            Some((placed, TileKind { tile, cells, extent, verdict, bare_ids: self.bare_ids }))
        });
        kinds.collect()
    }

    fn verdict(&self, tile: &TileRef, grid: &Grid) -> Verdict {
        let info = tile.info();
        let mut own = own_verdict(tile, &info.labels, self.trusts_tilesets);
        if self.layer.is_none_or(|layer| layer.mark == SOLID)
            && let Some(plain) = clue::without_shade(&info.labels)
        {
            own = own_verdict(tile, &plain, self.trusts_tilesets);
        }
        match (self.overrides.tile(tile, grid.holds_values, self.bare_ids), info.mark) {
            (Some(mark), _) => Verdict::from_legend(mark),
            (None, Some(EMPTY)) if tile.id == 0 => Verdict::new(EMPTY, Rank::Marked, "the number 0"),
            (None, Some(mark)) => Verdict::new(mark, Rank::Legend, "the alphabet"),
            _ if own.is_none() && self.layer.is_none() && !hints::named(&info.labels).is_empty() => {
                Verdict::thing()
            }
            _ => combine(own, self.layer),
        }
    }
}

/// What a tile says of itself, by these labels of its own or by its collision shapes.
pub(super) fn own_verdict(placed: &TileRef, labels: &Labels, trusts_tilesets: bool) -> Option<Verdict> {
    let tile = placed.info();
    if slopes::is_numbered(placed) {
        let verdict = Verdict::new(SOLID, Rank::Marked, "the number of a shape in `slope`");
        return Some(Verdict { sense: Some(Sense::Slope), ..verdict });
    }
    let shapes = || tile.shapes.iter().filter(|shape| shape.shape.points().len() > 1);
    let by_shape = || Verdict::new(SOLID, Rank::Marked, "the tiles' collision shapes");
    let of_shapes = || {
        // Each shape has its own meaning when it is painted. The firmest stands for the tile.
        let clues = tile.shapes.iter().filter_map(|shape| clue::of_labels(&shape.labels));
        let firmest =
            clues.map(Verdict::from_clue).min_by_key(|own| (own.mark != SOLID, own.mark == EMPTY))?;
        let has_plain = shapes().any(|shape| clue::of_labels(&shape.labels).is_none());
        Some(if has_plain && firmest.mark != SOLID { by_shape() } else { firmest })
    };
    let of_heights = || {
        slopes::heights(labels, tile.pixels[1])
            .map(|_| Verdict::new(SOLID, Rank::Marked, "the tiles' heights"))
    };
    (clue::of_labels(labels).map(Verdict::from_clue))
        .or_else(of_shapes)
        .or_else(|| clue::of_picture(placed, trusts_tilesets).map(Verdict::from_clue))
        .or_else(of_heights)
        .or_else(|| shapes().next().map(|_| by_shape()))
}

fn combine(own: Option<Verdict>, layer: Option<&Verdict>) -> Verdict {
    let unmarked = || Verdict::new(SOLID, Rank::Unmarked, "how it fits the level");
    let Some(layer) = layer else { return own.unwrap_or_else(unmarked) };
    match own {
        _ if layer.is_final() => layer.clone(),
        Some(own) if layer.rank == Rank::Legend && own.mark == EMPTY => layer.clone(),
        Some(own) if layer.is_collision() => own.on_collision_layer(),
        Some(own) if layer.mark == SOLID => own,
        own if layer.sense == Some(Sense::Scenery) => match own {
            Some(own) if matches!(own.mark, SOLID | Mark::Tile(Tile::OneWay)) => {
                Verdict { rank: Rank::Scenery, ..own }
            }
            own => own.unwrap_or_else(unmarked),
        },
        // On a layer of ladders, lava or coins, a shape or `collides` only means "can be touched".
        Some(own) if own.mark != SOLID && own.mark != EMPTY => own,
        _ => layer.clone(),
    }
}
