//! The evidence on claims that a name, a mark or a shape stands behind.

use super::{Evidence, Setting};
use crate::map::{Nature, Object};
use crate::message::quote;
use crate::recognise::clue::names_solids;
use crate::recognise::reading::claim::{Claim, Medium, Tally};
use crate::recognise::reading::form::{COLLIDING, Form, MARKED, OUTLINED};
use crate::recognise::verdict::Rank;
use crate::recognise::words::{self, Sense};

impl Setting<'_> {
    pub(super) fn attested(&self, claim: &Claim, form: &Form, tally: &Tally, evidence: &mut Evidence) {
        let rank = claim.key.rank;
        let sense = claim.key.sense;
        let (weight, reason) = self.of_word(claim, form);
        evidence.add(weight, reason);
        if matches!(rank, Rank::Collision | Rank::Scenery) || sense == Some(Sense::OneWay) || weight < 0.0 {
            return;
        }
        let is_value = claim.key.medium == Medium::Markers && !claim.is_inherited;
        if sense == Some(Sense::Platform) && is_value && self.walls > 0.0 {
            let is_among_solids =
                claim.layer_sense.is_some() || tally.walls + tally.colliding + tally.floors > 0;
            if claim.is_behind_backdrop {
                evidence.add(-6.5, "it is drawn behind the background");
            } else if !is_among_solids && form.flat < 0.8 {
                evidence.add(-4.5, "the walls are on another layer");
            }
        }
        if rank != Rank::Marked || is_object(claim) && sense == Some(Sense::Material) {
            self.as_art(claim, form, tally, evidence);
        }
    }

    /// What the name or mark is worth where it is, and why if that is less than nothing.
    fn of_word(&self, claim: &Claim, form: &Form) -> (f64, &'static str) {
        let is_in_the_way =
            self.is_top_down && self.collision.is_none() && words::is_decoration(&claim.key.layer);
        match (claim.key.rank, claim.key.sense) {
            (Rank::Collision, _) if self.is_afterthought(claim) => (0.5, ""),
            (Rank::Collision, _) => (9.0, ""),
            (Rank::Scenery, Some(Sense::Open))
                if !self.is_top_down && !self.board.is_told && form.flat >= 0.8 =>
            {
                (-0.1, "it is switched off")
            }
            (Rank::Scenery, Some(Sense::Open)) => (-9.0, "it is switched off"),
            // A game that collides with shapes may do so on every layer.
            (Rank::Scenery, None) if is_in_the_way && !self.board.is_told => (0.5, ""),
            (Rank::Scenery, _) => (if self.attested > 0.0 { -4.5 } else { -1.0 }, "its layer is scenery"),
            (_, Some(Sense::OneWay)) if form.deep > 0.3 && !self.board.is_told => {
                (-0.3, "it is too thick for a platform")
            }
            (_, Some(Sense::OneWay)) => (12.0, ""),
            // One grid of values holds the floors and what stands on them alike.
            (_, Some(Sense::Floor))
                if self.is_top_down && claim.is_inherited && claim.is_named() && self.collision.is_none() =>
            {
                (-0.5, "it is a floor seen from above")
            }
            (_, Some(Sense::Floor)) if self.is_top_down => (-6.0, "it is a floor seen from above"),
            (_, Some(Sense::Material))
                if is_object(claim) && !claim.layer_sense.is_some_and(Sense::is_solid) =>
            {
                match (self.board.is_told, is_built_in(claim)) {
                    (true, _) => (-9.0, "the legend says what is"),
                    (_, true) => (3.0, ""),
                    (_, false) => (-3.0, "it lies loose, off the grid"),
                }
            }
            (Rank::Marked, Some(Sense::Material | Sense::Platform | Sense::Bounds)) => (4.5, ""),
            (Rank::Marked, Some(Sense::Collision)) if self.collision.is_some() && is_touchable(claim) => {
                (-3.0, "on a small thing with a name, that only means that it can be touched")
            }
            (Rank::Marked, _) => (7.0, ""),
            (_, Some(Sense::Material)) => (3.0, ""),
            _ => (4.5, ""),
        }
    }

    /// A few outlines called `collision`, beside many called `ground`, often only turn enemies round.
    fn is_afterthought(&self, claim: &Claim) -> bool {
        let is_main = |other: &Claim| {
            other.key.medium == Medium::Outlines
                && matches!(other.key.rank, Rank::Named | Rank::Floor)
                && other.size() > 8.0 * claim.size()
        };
        let is_vague = claim.is_inherited && words::has_word(&claim.key.layer, &["collision", "collider"]);
        claim.key.medium == Medium::Outlines
            && is_vague
            && !self.is_top_down
            && !self.board.is_told
            && self.board.claims.iter().take(256).any(is_main)
    }

    /// The signs that something with a name such as `Walls` is only the picture of them.
    fn as_art(&self, claim: &Claim, form: &Form, tally: &Tally, evidence: &mut Evidence) {
        let cells = claim.cells.len() as f64;
        let medium = claim.key.medium;
        if claim.layer.nature == Nature::Generated {
            evidence.add(if self.commonest_marker > 0.0 { -9.0 } else { -5.0 }, "the editor's rules drew it");
        }
        if !is_object(claim) && (tally.colliding > 0 || 2 * tally.shaped > tally.all) {
            evidence.add(-9.0, "it lacks the mark that the layer's other tiles have");
        }
        // A collision layer with a stray wall or two does not speak for the whole level.
        if let Some(layer) = self.collision.as_ref().filter(|_| 8.0 * self.colliding >= cells) {
            let is_apart = form.under(COLLIDING) < 0.1 && !self.board.is_told;
            let weight = match claim.key.sense {
                _ if self.board.is_told => -12.0,
                Some(Sense::Platform) if is_apart => 0.0,
                // Where outlines are what collides, each sort often has a layer.
                Some(Sense::Material) if medium == Medium::Outlines && self.is_outlined => 0.0,
                Some(Sense::Material) if is_object(claim) => -5.5,
                _ if is_apart && (is_object(claim) || cells > self.colliding) => -1.5,
                _ => -9.0,
            };
            evidence.add(weight, format!("layer {layer} says what is"));
        }
        if medium == Medium::Art && form.under(COLLIDING | MARKED | OUTLINED) >= 0.33 {
            evidence.add(-8.0, "it is drawn over solids that are marked more plainly");
        }
    }

    /// From above, water and lava count unless they are art. From the side, water is open unless it drowns.
    pub(super) fn liquid(&self, claim: &Claim, form: &Form, evidence: &mut Evidence) {
        if self.is_top_down {
            let is_art = claim.key.medium == Medium::Art
                && (form.under(COLLIDING | OUTLINED) >= 0.1 || form.fill >= 0.9);
            return match self.collision.as_ref().filter(|layer| is_art && **layer != quote(&claim.key.layer))
            {
                Some(layer) => evidence.add(-4.0, format!("layer {layer} says what is")),
                None => evidence.add(5.0, ""),
            };
        }
        // Pools that the game looks for, which are too shallow to swim in and have nothing in them.
        let is_visited =
            self.board.actors.iter().any(|actor| claim.cells.binary_search(&actor.centre).is_ok());
        let is_trap =
            claim.key.medium == Medium::Markers && claim.cells.len() > 5 && form.deep < 0.5 && !is_visited;
        evidence.add(if is_trap && !self.board.is_told { -0.5 } else { -10.0 }, "");
    }
}

fn is_object(claim: &Claim) -> bool {
    !claim.objects.is_empty()
}

/// A `rock` that lies anywhere is something to pick up or push.
fn is_built_in(claim: &Claim) -> bool {
    let is_on_grid =
        |object: &&&Object| object.bounds().as_flattened().iter().all(|at| (at - at.round()).abs() <= 0.25);
    3 * claim.objects.iter().filter(is_on_grid).count() >= 2 * claim.objects.len()
}

/// Whether they are pickups or the like, by their size and their having names that are not for terrain.
fn is_touchable(claim: &Claim) -> bool {
    let is_thing = |object: &&Object| object.labels.names().next().is_some() && !names_solids(&object.labels);
    claim.key.medium == Medium::Outlines
        && claim.size() <= 2.0 * claim.objects.len() as f64
        && claim.objects.iter().all(is_thing)
}
