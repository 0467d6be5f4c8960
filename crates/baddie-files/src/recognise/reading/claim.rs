//! A file's contents as readings see them: what is certain, who is in it, and the claims to be weighed.

use std::collections::BTreeMap;

use super::sample::Ground;
use crate::Entry;
use crate::map::{Content, Layer, Object};
use crate::recognise::verdict::{Rank, SOLID, Verdict};
use crate::recognise::words::Sense;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Medium {
    /// Tiles that are pictures.
    Art,
    /// Tiles or values that exist to carry a meaning.
    Markers,
    /// The cells that markers of floors leave out.
    Blanks,
    /// Objects that are only outlines.
    Outlines,
    /// Objects that are pictures.
    Sprites,
}

/// What the members of a claim have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub layer: String,
    pub medium: Medium,
    pub rank: Rank,
    pub sense: Option<Sense>,
    /// What its marks say that it is.
    pub said: Ground,
    /// Its marker or its objects' name, where that is all that tells it from its neighbours.
    pub name: String,
}

#[derive(Clone, Copy)]
pub(super) enum Member {
    Tile(u32),
    Object(usize),
}

/// Tiles or objects of one layer that have the same evidence, in all levels.
pub(super) struct Claim<'a> {
    pub key: Key,
    pub layer: &'a Layer,
    pub layer_sense: Option<Sense>,
    /// Its verdicts' reason.
    pub reason: String,
    /// It has that reason from its layer.
    pub is_inherited: bool,
    pub is_numbered_slope: bool,
    /// Its layer is drawn behind one that is called a background.
    pub is_behind_backdrop: bool,
    pub in_alphabet: bool,
    /// By level and layer.
    pub members: Vec<(usize, usize, Member)>,
    pub objects: Vec<&'a Object>,
    /// How a legend names its members, with how many cells each covers.
    pub entries: BTreeMap<Option<Entry>, usize>,
    /// That of a tile near the middle of a level.
    pub middle: Option<Entry>,
    /// About how many cells it covers in each level.
    pub sizes: BTreeMap<usize, f64>,
    /// Those of them that are in the sample.
    pub cells: Vec<usize>,
}

impl Claim<'_> {
    /// Whether it is a value with a name, and not only a number.
    pub(super) fn is_named(&self) -> bool {
        self.holds_values() && self.key.name.contains(char::is_alphabetic)
    }

    pub(super) fn holds_values(&self) -> bool {
        matches!(&self.layer.content, Content::Grid(grid) if grid.holds_values)
    }

    pub(super) fn size(&self) -> f64 {
        self.sizes.values().sum()
    }
}

/// Something that should be in the open.
pub(super) struct Actor {
    pub feet: usize,
    pub centre: usize,
    /// How much it can be relied on to be placed with care.
    pub weight: f64,
    pub is_spawn: bool,
}

/// How many tiles or objects of a layer are marked in each way.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub all: usize,
    pub colliding: usize,
    pub shaped: usize,
    pub walls: usize,
    pub slopes: usize,
    pub open: usize,
    pub floors: usize,
    pub materials: usize,
}

impl Tally {
    /// `verdict` is their own, and not their layer's.
    pub(super) fn add(&mut self, verdict: Option<&Verdict>, number: usize) {
        self.all += number;
        let Some(verdict) = verdict else { return };
        let counter = match verdict.sense {
            Some(Sense::Collision) => &mut self.colliding,
            Some(Sense::Wall | Sense::Bounds) => &mut self.walls,
            Some(Sense::Slope) => &mut self.slopes,
            Some(Sense::Open) => &mut self.open,
            Some(Sense::Floor) => &mut self.floors,
            Some(Sense::Material) => &mut self.materials,
            None if verdict.mark == SOLID && verdict.rank == Rank::Marked => &mut self.shaped,
            _ => return,
        };
        *counter += number;
    }
}

pub(super) struct Board<'a> {
    pub claims: Vec<Claim<'a>>,
    /// The sample, with what is certain.
    pub base: Vec<Ground>,
    pub actors: Vec<Actor>,
    /// How many cells certainly stop or hold a body, in each level.
    pub certain: Vec<f64>,
    /// The cells of the layers that a legend calls solid, and the name of one.
    pub told_cells: Vec<usize>,
    pub told_layer: Option<String>,
    /// A legend names something solid.
    pub is_told: bool,
    pub tallies: BTreeMap<String, Tally>,
    /// A layer has a property that switches collision off, and this is its name.
    pub opted_out: Option<String>,
}
