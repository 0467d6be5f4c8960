//! Which kind of terrain a claim is, by its name and its shape.

use super::Setting;
use crate::map::Nature;
use crate::recognise::reading::claim::{Claim, Medium};
use crate::recognise::reading::form::Form;
use crate::recognise::reading::sample::Ground;
use crate::recognise::verdict::Rank;
use crate::recognise::words::{Sense, has_word};

impl Setting<'_> {
    /// What a claim could be if it is terrain, with the weights of those against each other.
    pub(super) fn kinds(&self, claim: &Claim, form: &Form) -> Vec<(Ground, f64)> {
        let drowns = claim.key.said == Ground::Water && !self.is_top_down;
        let mut kinds = vec![(if drowns { Ground::Hazard } else { claim.key.said }, 0.0)];
        if self.is_top_down || claim.key.said != Ground::Solid {
            return kinds;
        }
        if claim.key.sense == Some(Sense::Platform) {
            let is_thin = form.flat >= 0.8 || claim.cells.is_empty();
            // A designer who tells platforms from walls nearly always means one-way.
            let weight = match claim.key.rank {
                _ if self.walls == 0.0 => -6.0,
                Rank::Collision if !claim.is_inherited => 4.0,
                _ if self.board.is_told => -6.0,
                // Beside `dirt` or `stone`, it may be only another look.
                _ if is_thin
                    && claim.holds_values()
                    && self.board.claims.iter().take(256).all(|other| !is_wall(other)) =>
                {
                    0.3
                }
                _ if is_thin && form.floating >= 0.5 => 1.8,
                _ if is_thin => 1.2,
                _ => -3.0,
            };
            kinds.push((Ground::OneWay, weight));
        }
        if is_ladder_like(claim, form) {
            kinds.push((Ground::Ladder, 1.5));
        }
        // What a platformer calls an obstacle, and stands on its ground, is as often spikes as a block.
        let is_obstacle =
            claim.is_inherited && !claim.objects.is_empty() && has_word(&claim.key.layer, &["obstacle"]);
        if is_obstacle
            && form.flat >= 0.8
            && claim.size() <= 2.0 * claim.objects.len() as f64
            && !self.board.is_told
        {
            kinds.push((Ground::Hazard, -0.3));
        }
        // A game has a second marker for a reason, and its shape tells which reasons are likely.
        let is_blank =
            claim.key.rank == Rank::Unmarked || claim.is_inherited || claim.reason.starts_with("the tileset");
        if claim.key.medium == Medium::Markers
            && is_blank
            && claim.size() < self.commonest_marker
            && !self.board.is_told
        {
            let looks = [
                (Ground::OneWay, form.floating >= 0.6),
                (Ground::Ladder, form.upright >= 0.8 && form.flat <= 0.2 && form.free_sided >= 0.6),
                (Ground::Hazard, form.resting >= 0.6),
            ];
            kinds.extend(looks.into_iter().filter(|(_, fits)| *fits).map(|(ground, _)| (ground, -0.3)));
        }
        kinds
    }
}

/// Tiles that nothing explains, in upright lines.
pub(super) fn is_ladder_like(claim: &Claim, form: &Form) -> bool {
    (claim.key.rank, claim.key.medium) == (Rank::Unmarked, Medium::Art)
        && claim.layer_sense.is_none()
        && claim.layer.nature == Nature::Drawn
        && form.upright >= 0.8
        && form.flat <= 0.1
        && form.fill < 0.2
}

fn is_wall(claim: &Claim) -> bool {
    claim.key.rank == Rank::Collision
        || matches!(claim.key.sense, Some(Sense::Wall | Sense::Collision | Sense::Bounds))
}
