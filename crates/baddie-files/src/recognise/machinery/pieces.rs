//! Picks out the objects and runs of tiles that may be moving parts.

use std::collections::BTreeMap;

use baddie::{Tile, World};

use super::doors;
use super::fields::Fields;
use super::names::{CARRIERS, SAWS, guess, is_harmful, kind_named, over};
use super::units::Peaks;
use crate::legend::{Entry, Kind, PartRule};
use crate::limits::Budget;
use crate::map::{Grid, Labels, Map, Nature, Object, Point, Shape, bounds};
use crate::message::quote;
use crate::recognise::canvas::{nearest_cell, outlines};
use crate::recognise::overrides::Overrides;
use crate::recognise::parts::entry_of_tile;
use crate::recognise::survey::{Items, Surveyed};
use crate::recognise::verdict::{EMPTY, Rank, SOLID, Verdict};
use crate::recognise::words::{has_word, sense_of_name};

/// What an object costs to look at, in steps, apart from its labels.
const LOOKING: usize = 64;

static PLAIN: [PartRule; 5] = [
    PartRule::plain(Kind::Mover),
    PartRule::plain(Kind::Timed),
    PartRule::plain(Kind::Spring),
    PartRule::plain(Kind::Conveyor),
    PartRule::plain(Kind::Link),
];

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Object(&'a Object),
    /// A run of tiles, one of which has this placed number.
    Tile(u32),
}

#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub rule: &'a PartRule,
    pub source: Source<'a>,
    pub layer: usize,
    /// Its own, over those of its tile and then its layer.
    pub labels: Labels,
    /// The box that bodies meet, which for a point has no size.
    pub corners: [Point; 2],
    pub entry: Option<Entry>,
    /// It is a part even if too little is known to make it one.
    pub is_certain: bool,
    pub is_terrain: bool,
    pub is_harmful: bool,
    pub peaks: &'a Peaks<'a>,
}

impl<'a> Piece<'a> {
    pub(super) fn object(&self) -> Option<&'a Object> {
        if let Source::Object(object) = self.source { Some(object) } else { None }
    }

    pub(super) fn fields(&self) -> Fields<'_> {
        let name = self.object().and_then(|object| object.labels.names().next());
        self.peaks.fields(name.unwrap_or_default(), &self.labels)
    }

    pub(super) fn is_from_legend(&self) -> bool {
        !self.rule.entries.is_empty()
    }

    pub(super) fn is_platform(&self) -> bool {
        self.rule.kind == Kind::Mover && !self.is_harmful
    }

    pub(super) fn is_called(&self, words: &[&str]) -> bool {
        self.labels.names().any(|name| has_word(name, words))
    }

    /// Whether its name alone makes it likely to move.
    pub(super) fn is_likely(&self) -> bool {
        self.is_certain || self.is_called(&SAWS[..4]) || self.is_called(&CARRIERS)
    }

    pub(super) fn noun(&self) -> &'static str {
        match self.rule.kind {
            Kind::Mover if self.is_harmful => "saw",
            Kind::Mover => "moving platform",
            Kind::Timed => "timed tile",
            kind => kind.key(),
        }
    }

    pub(super) fn title(&self) -> String {
        quote(self.entry.as_ref().map_or("", |entry| &entry.text))
    }
}

pub(super) fn plain(kind: Kind) -> &'static PartRule {
    &PLAIN[kind as usize]
}

pub(super) fn gather<'a>(
    map: &Map,
    layers: &[Surveyed<'a>],
    (overrides, peaks, world): (&Overrides<'a>, &'a Peaks<'a>, World),
    steps: &mut Budget,
) -> Result<Vec<Piece<'a>>, String> {
    let mut pieces = Vec::new();
    for (index, surveyed) in layers.iter().enumerate().filter(|(_, it)| it.layer.nature != Nature::Blanks) {
        let layer = surveyed.layer;
        let of_layer = overrides.part_of_layer(surveyed.layer);
        let piece = |rule: Option<&'a PartRule>, own: Labels, verdict: Option<&Verdict>, source| {
            let labels = over(own, layer);
            let is_harmful = is_harmful(&labels, verdict);
            let (rule, is_certain) = match rule.or(of_layer) {
                Some(rule) => (rule, true),
                None if surveyed.is_dropped() || layer.nature == Nature::Sliding => return None,
                None => guess(&labels, verdict, is_harmful, world).map(|(kind, sure)| (plain(kind), sure))?,
            };
            let is_terrain = verdict.is_some_and(|verdict| verdict.mark != EMPTY);
            let is_harmful = rule.tile().map_or(is_harmful, |tile| tile == Tile::Hazard);
            let corners = [[0.0; 2]; 2];
            let entry = None;
            Some(Piece {
                rule,
                source,
                layer: index,
                labels,
                corners,
                entry,
                is_certain,
                is_terrain,
                is_harmful,
                peaks,
            })
        };
        let whole = || Entry::new("layers", &layer.labels.name);
        for (object, verdict) in surveyed.objects() {
            steps.spend((LOOKING + layer.labels.weight()) / 16)?;
            let rule = overrides.part_of_object(object);
            let is_overruled = rule.is_none() && overrides.object(object).is_some();
            let found = piece(rule, object.all_labels(), verdict, Source::Object(object));
            if let Some(found) = found.filter(|_| !is_overruled) {
                let shapes = outlines(object, &Verdict::new(SOLID, Rank::Marked, ""));
                let corners = bounds(shapes.iter().flat_map(|(shape, _)| shape.points().iter().copied()));
                let corners = if corners[0][0].is_finite() { corners } else { object.bounds() };
                // Its class may be one that everything has.
                let telling = object
                    .labels
                    .names()
                    .find(|name| sense_of_name(name).is_some() || kind_named(name).is_some());
                let entry = telling
                    .or(object.labels.names().next())
                    .and_then(|name| Entry::new("objects", name))
                    .or_else(whole);
                pieces.push(Piece { corners, entry, ..found });
            } else if !is_overruled && verdict.is_none() && doors::is_door(object, layer) {
                pieces.extend(piece(
                    Some(plain(Kind::Link)),
                    Labels::default(),
                    None,
                    Source::Object(object),
                ));
            }
        }
        let Items::Tiles(grid, kinds) = &surveyed.items else { continue };
        let of_kinds = kinds.iter().filter_map(|(&placed, kind)| {
            let info = kind.tile.info();
            let rule = overrides.part_of_tile(&kind.tile, grid.holds_values, kind.bare_ids);
            let mut labels = info.labels.clone();
            labels.classes.extend(Some(info.picture.clone()).filter(|name| kind_named(name).is_some()));
            let found = piece(rule, labels, Some(&kind.verdict), Source::Tile(placed))?;
            let has_own =
                rule.is_some() || of_layer.is_none() && info.labels.weight() + info.picture.len() > 0;
            let entry = if has_own { entry_of_tile(grid, &kind.tile, map) } else { whole() };
            // A tile can have a path only in its properties.
            let may_be = found.is_certain
                || found.rule.kind == Kind::Timed
                || found.fields().amount("speed velocity distance").is_some();
            (may_be && found.rule.kind != Kind::Link).then_some((placed, Piece { entry, ..found }))
        });
        runs(grid, &of_kinds.collect(), steps, &mut pieces)?;
    }
    Ok(pieces)
}

/// Tiles of one part that lie side by side are one piece, and so are such rows of a mover that lie flush.
fn runs<'a>(
    grid: &Grid,
    kinds: &BTreeMap<u32, Piece<'a>>,
    steps: &mut Budget,
    pieces: &mut Vec<Piece<'a>>,
) -> Result<(), String> {
    let mut tiles = Vec::new();
    for (corner, placed) in kinds.first_key_value().into_iter().flat_map(|_| grid.tiles()) {
        if let Some(piece) = kinds.get(&placed) {
            steps.spend(1)?;
            tiles.push((nearest_cell(corner.map(|at| at / grid.scale)), corner, piece));
        }
    }
    tiles.sort_by_key(|(cell, ..)| (cell.row, cell.column));
    let is_alike = |one: &Piece, other: &Piece| {
        std::ptr::eq(one.rule, other.rule)
            && one.is_harmful == other.is_harmful
            && one.labels.properties == other.labels.properties
            && (one.rule.kind != Kind::Conveyor || one.labels.names().eq(other.labels.names()))
    };
    let mut open = BTreeMap::<_, usize>::new();
    for run in tiles.chunk_by(|one, next| {
        one.0.row == next.0.row && one.0.column + 1 == next.0.column && is_alike(one.2, next.2)
    }) {
        let (cell, low, piece) = run[0];
        steps.spend((LOOKING + piece.labels.weight()) / 16)?;
        let high = [low[0] + run.len() as f64 * grid.scale, low[1] + grid.scale];
        let above = open.remove(&(cell.row, cell.column, run.len()));
        let above = above.filter(|&index| piece.rule.kind <= Kind::Timed && is_alike(&pieces[index], piece));
        open.insert((cell.row + 1, cell.column, run.len()), above.unwrap_or(pieces.len()));
        match above {
            Some(index) => pieces[index].corners[1] = high,
            None => pieces.push(Piece { corners: [low, high], ..piece.clone() }),
        }
    }
    Ok(())
}

/// The middle of a box.
pub(super) fn centre([low, high]: [Point; 2]) -> Point {
    [0, 1].map(|axis| f64::midpoint(low[axis], high[axis]))
}

pub(super) fn is_point(object: &Object) -> bool {
    matches!(object.shape, Shape::Point(_))
}
