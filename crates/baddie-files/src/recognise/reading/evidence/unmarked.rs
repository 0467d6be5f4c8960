//! The evidence on claims that nothing calls solid.

use super::kinds::is_ladder_like;
use super::{Evidence, Setting};
use crate::map::{Nature, Object};
use crate::recognise::reading::claim::{Claim, Medium, Tally};
use crate::recognise::reading::form::{self, DRAWN, Form, SOLIDS, SPECIAL};
use crate::recognise::reading::markers::LOOSE;
use crate::recognise::words::{self, Sense, has_word};

/// In a layer's name, these hint that it is the level itself.
const MAIN: [&str; 9] =
    ["main", "world", "level", "map", "stage", "midground", "middle", "land", "structure"];
/// Things that are as often in the way as not, if a game collides by layer.
const OBSTACLES_FROM_ABOVE: [&str; 10] =
    ["crate", "box", "pillar", "building", "house", "fence", "furniture", "cliff", "mountain", "hedge"];
const OBSTACLES_FROM_SIDE: [&str; 9] =
    ["crate", "box", "bridge", "bounce", "bouncy", "ice", "conveyor", "sticky", "crumbling"];
/// The weight of what is as likely to be terrain as not.
const TOSS_UP: f64 = -0.5;

impl Setting<'_> {
    pub(super) fn unmarked(&self, claim: &Claim, form: &Form, tally: &Tally, evidence: &mut Evidence) {
        if self.board.is_told {
            return evidence.add(-20.0, "the legend says what is");
        }
        if let Some(weight) = self.of_look(claim, form, tally) {
            return evidence.add(weight, "");
        }
        evidence.add(self.of_medium(claim), "");
        match self.implied(claim, tally) {
            Some((weight, reason)) => evidence.add(weight, reason),
            None => evidence.add(self.of_company(claim, form, tally), ""),
        }
        let medium = claim.key.medium;
        let is_explained = form.under(SPECIAL) >= 0.7 || medium == Medium::Art && form.under(SOLIDS) >= 0.33;
        let is_scattered = medium == Medium::Art && claim.cells.len() > 4 && form.flat + form.upright > 1.2;
        evidence.add(if is_explained { -4.0 } else { 0.0 } + if is_scattered { -2.0 } else { 0.0 }, "");
        if medium == Medium::Outlines && claim.objects.len() > 2 && form.under(DRAWN) >= 0.7 {
            evidence.add(2.5, "its outlines trace the tiles");
        } else if medium == Medium::Outlines && !self.is_top_down && form.under(DRAWN) < 0.7 {
            evidence.add(-1.0, "");
        }
    }

    /// The whole weight, for things that look like ladders, barriers or obstacles.
    fn of_look(&self, claim: &Claim, form: &Form, tally: &Tally) -> Option<f64> {
        let name = &claim.key.layer;
        let medium = claim.key.medium;
        let obstacles = if self.is_top_down { &OBSTACLES_FROM_ABOVE[..] } else { &OBSTACLES_FROM_SIDE[..] };
        if claim.key.name == LOOSE && !self.is_top_down && self.attested == 0.0 {
            return Some(TOSS_UP);
        }
        if !self.is_top_down && is_ladder_like(claim, form) && !has_word(name, obstacles) {
            let unnamed = if self.collision.is_some() { -6.0 } else { -4.0 };
            return Some(if has_word(name, &["stair", "rope", "chain"]) { 2.0 } else { unnamed });
        }
        // A region is as often as not square, but something long and thin is a barrier of some kind.
        let is_bar = |object: &&Object| {
            let [low, high] = object.bounds();
            let width = high[0] - low[0];
            let height = high[1] - low[1];
            !object.is_drawn && width.max(height) >= 4.0 * width.min(height).max(1.0)
        };
        let is_barrier =
            medium == Medium::Outlines && !claim.key.name.is_empty() && claim.objects.iter().all(is_bar);
        let is_obstacle =
            medium != Medium::Markers && !self.is_marked && marked(tally) == 0 && has_word(name, obstacles);
        let is_free =
            claim.layer_sense.is_none() && self.collision.is_none() && form.under(SOLIDS | SPECIAL) < 0.33;
        (is_free && claim.layer.nature == Nature::Drawn && (is_barrier || is_obstacle)).then_some(TOSS_UP)
    }

    fn is_scenery(&self, claim: &Claim) -> bool {
        claim.layer_sense == Some(Sense::Scenery)
            && (self.is_top_down || !words::is_foreground(&claim.key.layer))
    }

    /// How often things of its sort are terrain.
    fn of_medium(&self, claim: &Claim) -> f64 {
        let is_main = has_word(&claim.key.layer, &MAIN) && claim.layer_sense.is_none() && !self.is_top_down;
        let weight = match claim.key.medium {
            _ if claim.layer.nature != Nature::Drawn => -7.0,
            _ if self.is_scenery(claim) => -7.5,
            Medium::Markers if claim.in_alphabet => 4.0,
            Medium::Markers if claim.holds_values() && claim.size() >= self.commonest_marker => 2.0,
            Medium::Markers if claim.holds_values() => 0.5,
            Medium::Markers => TOSS_UP,
            Medium::Art if self.is_top_down => -4.5,
            Medium::Art => -2.5,
            Medium::Outlines if claim.key.name.is_empty() => -3.0,
            Medium::Outlines | Medium::Blanks => -5.5,
            Medium::Sprites => -8.0,
        };
        weight + f64::from(is_main)
    }

    /// Where a designer marks only the exceptions, the rest are solid.
    fn implied(&self, claim: &Claim, tally: &Tally) -> Option<(f64, String)> {
        if claim.key.medium != Medium::Art || marked(tally) > 0 {
            return None;
        }
        if 10 * (tally.open + if self.is_top_down { tally.floors } else { 0 }) >= tally.all {
            let weight = if self.attested > 0.0 { 2.0 } else { 8.0 };
            return Some((weight, "only the open tiles of its layer are marked".into()));
        }
        let of_slopes =
            (tally.slopes > 0 && !self.is_top_down).then(|| "its layer has the slopes".to_owned());
        let other = self.board.opted_out.as_ref().filter(|_| !self.is_scenery(claim));
        let of_other = other.map(|other| format!("layer {other} has to say that it does not collide"));
        Some((5.0, of_slopes.or(of_other).filter(|_| self.collision.is_none())?))
    }

    /// What it loses by there being solids that are marked, on its own layer or another.
    fn of_company(&self, claim: &Claim, form: &Form, tally: &Tally) -> f64 {
        let is_beside_solids = marked(tally) + tally.materials + tally.floors > 0;
        // A stray wall or two says nothing of the rest of the level.
        let is_rivalled = self.attested > 0.0 && 8.0 * self.solids >= claim.cells.len() as f64;
        match claim.key.medium {
            _ if claim.in_alphabet && self.attested > 0.0 => -9.0,
            Medium::Markers if is_beside_solids && self.is_top_down => -2.5,
            // Beside values that are solid, another is too if it is laid in masses as they are.
            Medium::Markers if is_beside_solids && form.flat < 0.5 && form.upright < 0.5 => 0.0,
            // Whoever names a ladder or a spike uses a word for it, so what is left is mostly art.
            Medium::Markers if is_beside_solids && claim.is_named() && form.floating < 0.6 => -5.0,
            Medium::Markers if is_beside_solids => -1.0,
            Medium::Art | Medium::Sprites if marked(tally) > 0 => -4.0,
            _ if !is_rivalled => 0.0,
            _ if self.collision.is_some() => -7.0,
            Medium::Markers => -5.5,
            _ => -2.5,
        }
    }

    /// Where only the floor is marked, the rest is wall, unless something else is.
    pub(super) fn blanks(&self, claim: &Claim, tally: &Tally, evidence: &mut Evidence) {
        let is_wall = |other: &Claim| {
            other.layer.nature == Nature::Drawn
                && form::flag(other) != 0
                && other.key.sense != Some(Sense::Floor)
        };
        let weight = match () {
            () if !self.is_top_down
                || self.board.is_told
                || self.board.claims.iter().take(256).any(is_wall) =>
            {
                -10.0
            }
            () if tally.open > 0 || has_word(&claim.key.layer, &["walkable", "passable"]) => 6.0,
            () if self.board.actors.is_empty() => -3.5,
            () => 1.5,
        };
        evidence.add(weight, "only the floor is marked");
    }
}

/// How many of a layer's tiles are solid by their own marks.
fn marked(tally: &Tally) -> usize {
    tally.colliding + tally.shaped + tally.walls
}
