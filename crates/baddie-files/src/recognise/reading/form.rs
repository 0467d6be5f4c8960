//! How a claim's cells lie, on their own and among the others.

use super::claim::{Board, Claim, Medium};
use super::sample::{Ground, Sample};
use crate::recognise::verdict::Rank;
use crate::recognise::words::Sense;

/// On a layer that exists for collision.
pub(super) const COLLIDING: u8 = 1;
/// Solid by a tile's own mark or shape.
pub(super) const MARKED: u8 = 2;
/// Under an outline or a marker that is called solid.
pub(super) const OUTLINED: u8 = 4;
/// Solid by a name that is also given to art.
pub(super) const NAMED: u8 = 8;
/// Certainly a ladder, a hazard or a platform.
pub(super) const SPECIAL: u8 = 16;
/// Under a tile of a layer that does not fill the level.
pub(super) const DRAWN: u8 = 32;
pub(super) const SOLIDS: u8 = COLLIDING | MARKED | OUTLINED | NAMED;

/// What each cell of the sample is said to be, before anything is weighed.
pub(super) struct Overlay<'a> {
    sample: &'a Sample,
    flags: Vec<u8>,
    /// How many claims say that each is solid.
    claimed: Vec<u8>,
    own: Vec<bool>,
}

/// Shares of a claim's cells.
#[derive(Default)]
pub(super) struct Form {
    /// Of the levels that have any of it.
    pub fill: f64,
    /// With none of it above or below.
    pub flat: f64,
    /// With none of it to either side.
    pub upright: f64,
    /// With no solid above or below.
    pub floating: f64,
    /// With another's solid below, and none above.
    pub resting: f64,
    /// With some of it both above and below.
    pub deep: f64,
    /// With a side that no solid is against.
    pub free_sided: f64,
    /// Under each of the flags.
    under: [f64; 8],
}

impl Form {
    /// The largest share that is under any one of these flags.
    pub(super) fn under(&self, flags: u8) -> f64 {
        (0..8).filter(|bit| flags >> bit & 1 == 1).map(|bit| self.under[bit]).fold(0.0, f64::max)
    }
}

/// The flag that a claim puts on its cells.
pub(super) fn flag(claim: &Claim) -> u8 {
    match (claim.key.rank, claim.key.medium) {
        _ if claim.key.said != Ground::Solid => 0,
        (Rank::Scenery | Rank::Unmarked | Rank::Legend, _) => 0,
        (Rank::Collision, _) => COLLIDING,
        (_, Medium::Outlines | Medium::Markers) if claim.key.sense != Some(Sense::Material) => OUTLINED,
        (Rank::Marked, _) if claim.key.sense != Some(Sense::Material) => MARKED,
        _ => NAMED,
    }
}

pub(super) fn fill(claim: &Claim, sample: &Sample) -> f64 {
    let area: usize =
        claim.sizes.keys().filter_map(|level| sample.windows[*level]).map(|window| window.area()).sum();
    claim.cells.len() as f64 / area.max(1) as f64
}

impl<'a> Overlay<'a> {
    pub(super) fn new(board: &Board, sample: &'a Sample, counts: impl Fn(&Claim) -> bool) -> Self {
        let flag_of = |ground: &Ground| match ground {
            Ground::Solid => MARKED,
            Ground::Open | Ground::Outside => 0,
            _ => SPECIAL,
        };
        let mut flags: Vec<_> = board.base.iter().map(flag_of).collect();
        let mut claimed: Vec<_> =
            board.base.iter().map(|ground| u8::from(*ground == Ground::Solid)).collect();
        board.told_cells.iter().for_each(|&cell| flags[cell] |= COLLIDING);
        for claim in board.claims.iter().filter(|claim| fill(claim, sample) < 0.9) {
            let own = if counts(claim) { flag(claim) } else { 0 };
            for &cell in &claim.cells {
                flags[cell] |= own | if claim.key.medium == Medium::Art { DRAWN } else { 0 };
                claimed[cell] = claimed[cell].saturating_add(u8::from(
                    own != 0 || claim.key.medium == Medium::Markers && claim.key.said == Ground::Solid,
                ));
            }
        }
        Self { sample, flags, claimed, own: vec![false; board.base.len()] }
    }

    /// How many cells have any of these flags.
    pub(super) fn count(&self, flags: u8) -> f64 {
        self.flags.iter().filter(|own| *own & flags != 0).count() as f64
    }

    pub(super) fn form(&mut self, claim: &Claim) -> Form {
        let stride = self.sample.stride;
        let mut form = Form::default();
        claim.cells.iter().for_each(|&cell| self.own[cell] = true);
        let share = 1.0 / claim.cells.len() as f64;
        for &cell in &claim.cells {
            let around = [cell - stride, cell + stride, cell - 1, cell + 1];
            let [above, below, left, right] = around.map(|cell| self.own[cell]);
            let [roof, floor, west, east] = around.map(|cell| self.own[cell] || self.claimed[cell] > 0);
            let is_last_row = self.sample.blank[cell + stride] == Ground::Outside;
            let add = |total: &mut f64, holds: bool| *total += if holds { share } else { 0.0 };
            add(&mut form.flat, !above && !below);
            add(&mut form.deep, above && below);
            add(&mut form.upright, !left && !right);
            add(&mut form.floating, !roof && !floor && !is_last_row);
            add(&mut form.resting, !roof && floor && !below);
            add(&mut form.free_sided, !(west && east));
            (0..8).for_each(|bit| add(&mut form.under[bit], self.flags[cell] >> bit & 1 == 1));
        }
        claim.cells.iter().for_each(|&cell| self.own[cell] = false);
        Form { fill: fill(claim, self.sample), ..form }
    }
}
