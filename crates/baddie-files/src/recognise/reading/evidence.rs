//! Weighs what speaks for and against each claim, before any reading is tried.

mod attested;
mod kinds;
mod unmarked;

use super::claim::{Board, Claim, Medium};
use super::form::{self, COLLIDING, Form, MARKED, OUTLINED, Overlay, SOLIDS};
use super::sample::{Ground, Sample};
use crate::World;
use crate::message::{list, quote};
use crate::recognise::verdict::Rank;
use crate::recognise::words::{self, Sense};

/// Fields by which a game can give an object another size than is drawn.
const SIZES: [&str; 9] = ["left", "right", "top", "bottom", "up", "down", "width", "height", "length"];

/// Weights, each with its reason.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence(pub Vec<(f64, String)>);

impl Evidence {
    pub(super) fn add(&mut self, weight: f64, reason: impl Into<String>) {
        self.0.push((weight, reason.into()));
    }

    pub(super) fn total(&self) -> f64 {
        self.0.iter().map(|(weight, _)| weight).sum()
    }

    /// The weightiest reason for, or against.
    pub(super) fn strongest(&self, is_for: bool) -> Option<&str> {
        let signed = self.0.iter().map(|(weight, reason)| (if is_for { *weight } else { -weight }, reason));
        let reasons = signed.filter(|(weight, reason)| *weight > 0.0 && !reason.is_empty());
        reasons.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, reason)| reason.as_str())
    }
}

pub(super) struct Weights {
    /// That the claim is terrain of some kind.
    pub terrain: Evidence,
    /// Each meaning that it could have, with its weight against being open.
    pub meanings: Vec<(Ground, f64)>,
    /// It is drawn as if it mattered, so a reading that leaves it out has less to its credit.
    pub wants_meaning: bool,
    /// What the user should know if it is taken for terrain.
    pub caveat: Option<String>,
    /// Why only the game can know where it is.
    pub unknowable: Option<String>,
}

/// What the file as a whole says.
struct Setting<'a> {
    board: &'a Board<'a>,
    is_top_down: bool,
    /// The name of a layer that exists for collision.
    collision: Option<String>,
    /// That is one of objects.
    is_outlined: bool,
    /// Something surer than the names of layers says what is solid.
    is_marked: bool,
    colliding: f64,
    solids: f64,
    /// The size of all the claims with evidence, and of those that are not platforms.
    attested: f64,
    walls: f64,
    /// The size of the largest claim of markers.
    commonest_marker: f64,
}

pub(super) fn weigh(board: &Board, sample: &Sample, world: World) -> Vec<Weights> {
    let is_top_down = world == World::Topdown;
    let counts =
        |claim: &Claim| form::flag(claim) != 0 && !(is_top_down && claim.key.sense == Some(Sense::Floor));
    let mut overlay = Overlay::new(board, sample, counts);
    let attested = || board.claims.iter().filter(|claim| counts(claim) && form::fill(claim, sample) < 0.9);
    let certain: f64 = board.certain.iter().sum();
    let markers = board
        .claims
        .iter()
        .filter(|claim| claim.key.medium == Medium::Markers && claim.layer_sense != Some(Sense::Scenery));
    let collision =
        attested().find(|claim| claim.key.rank == Rank::Collision).map(|claim| quote(&claim.key.layer));
    let setting = Setting {
        board,
        is_top_down,
        collision: board.told_layer.clone().or(collision),
        is_outlined: attested()
            .any(|claim| claim.key.rank == Rank::Collision && claim.key.medium == Medium::Outlines),
        is_marked: overlay.count(COLLIDING | MARKED | OUTLINED) > 0.0
            || board.claims.iter().any(|claim| claim.key.medium == Medium::Blanks),
        colliding: overlay.count(COLLIDING),
        solids: overlay.count(SOLIDS),
        attested: attested().map(Claim::size).sum::<f64>() + certain,
        walls: attested()
            .filter(|claim| {
                let is_platform = |sense| sense == Some(Sense::Platform);
                !is_platform(claim.key.sense)
                    && (!is_platform(claim.layer_sense) || claim.key.sense == Some(Sense::Wall))
            })
            .map(Claim::size)
            .sum::<f64>()
            + if board.is_told { certain } else { 0.0 },
        commonest_marker: markers.map(Claim::size).fold(0.0, f64::max),
    };
    board.claims.iter().map(|claim| setting.weigh(claim, &overlay.form(claim))).collect()
}

impl Setting<'_> {
    fn weigh(&self, claim: &Claim, form: &Form) -> Weights {
        let mut terrain = Evidence::default();
        let tally = &self.board.tallies[&claim.key.layer];
        let is_liquid = matches!(claim.key.said, Ground::Water | Ground::Hazard);
        match claim.key.rank {
            _ if is_liquid => self.liquid(claim, form, &mut terrain),
            _ if claim.key.medium == Medium::Blanks => self.blanks(claim, tally, &mut terrain),
            Rank::Unmarked => self.unmarked(claim, form, tally, &mut terrain),
            _ => self.attested(claim, form, tally, &mut terrain),
        }
        if claim.key.rank == Rank::Collision && form.fill >= 0.97 && claim.cells.len() > 8 {
            terrain.add(-15.0, "it fills the level");
        } else if claim.key.rank != Rank::Collision && form.fill >= 0.9 && !claim.in_alphabet && !is_liquid {
            terrain.add(-9.0, "it fills the level");
        }
        let weight = terrain.total();
        let kinds = self.kinds(claim, form);
        let likeliest = kinds.iter().map(|(_, own)| *own).fold(f64::MIN, f64::max);
        let meanings = kinds.into_iter().map(|(ground, own)| (ground, weight + own - likeliest));
        let could_be_terrain = claim.key.medium != Medium::Sprites && !is_liquid && weight > -4.5;
        Weights {
            meanings: meanings.chain([(Ground::Open, 0.0)]).collect(),
            wants_meaning: could_be_terrain && !self.is_top_down && self.collision.is_none(),
            unknowable: stretched(claim),
            caveat: self.caveat(claim, form),
            terrain,
        }
    }

    fn caveat(&self, claim: &Claim, form: &Form) -> Option<String> {
        if claim.is_numbered_slope {
            return Some("its tiles' `slope` is the number of a shape that only the game knows, so they are whole blocks; give the slopes' `ids` in a legend".into());
        }
        let [strip] = claim.objects[..] else { return None };
        let is_at_bottom = form.flat > 0.9 && form.floating + form.resting < 0.1 && claim.size() >= 8.0;
        let is_all_named = claim.key.rank == Rank::Floor && (self.attested - claim.size()).abs() < 1.0;
        let name = strip.labels.names().next().filter(|_| is_at_bottom && is_all_named)?;
        Some(format!(
            "the strip {} is taken to be ground, but games also use one to catch falls; if so, put it under `hazard` in a legend",
            quote(name)
        ))
    }
}

/// Objects that are drawn as one cell, and have fields that say how far they reach.
fn stretched(claim: &Claim) -> Option<String> {
    let is_size = |(key, value): &(&String, &String)| {
        matches!(&words::split(key)[..], [word] if SIZES.contains(&word.as_str()))
            && value.parse().is_ok_and(|cells: f64| cells > 1.0)
    };
    let is_one_cell = claim.size() <= claim.objects.len() as f64;
    let mut fields: Vec<_> = claim
        .objects
        .iter()
        .flat_map(|object| object.labels.properties.iter().filter(is_size))
        .map(|(key, _)| key.as_str())
        .collect();
    fields.sort_unstable();
    fields.dedup();
    let name = claim.objects.first()?.labels.names().next().unwrap_or(&claim.key.layer);
    (is_one_cell && !fields.is_empty()).then(|| {
        format!(
            "{} is drawn as one cell, but the game may stretch it by its fields {}",
            quote(name),
            list(&fields)
        )
    })
}
