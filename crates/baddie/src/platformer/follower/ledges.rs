//! Learns how far below its top a game's one-way platform still catches a body.
//!
//! One that walks off such a platform and turns back under it too soon is put on it again, for ever.

use crate::base::area::Area;
use crate::base::fixed::{FAR, Fixed, TILE, cell_of};
use crate::base::stored::stored;
use crate::level::Planes;
use crate::platformer::{BodyState, Motor};
use crate::{Footing, Intent, Level};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ledges {
    depth: Fixed,
    /// The x and feet where it last stood, until it rises or climbs.
    stood: Option<[Fixed; 2]>,
}
stored!(Ledges { depth, stood } if |ledges| {
    (0..=TILE).contains(&ledges.depth) && ledges.stood.iter().flatten().all(|at| at.unsigned_abs() <= (FAR + FAR / 4) as u32)
});

impl Ledges {
    /// Notes how a step went.
    pub fn note(&mut self, motor: &Motor, level: &Level, [before, after]: [&BodyState; 2]) {
        let lift = before.feet - after.feet;
        let lands = (before.footing, after.footing) == (Footing::Air, Footing::Ground) && before.vy >= 0;
        let row = cell_of(after.feet);
        let under = || Area::new(motor.collider(level).columns(after.x), (row, row));
        let is_near = (1..=TILE).contains(&lift) && (after.x - before.x).abs() <= TILE;
        if lands && is_near && level.any(Planes::ONE_WAY, under()) {
            // The real depth is at least that, and each try at it costs a turn.
            self.depth = self.depth.max(2 * lift + TILE / 16).min(TILE);
        }
    }

    /// Keeps a body from turning back under a ledge until it is out of reach.
    pub fn press(&mut self, body: &BodyState, intent: Intent) -> Intent {
        self.stood = match body.footing {
            Footing::Ground if self.depth > 0 && !intent.drop => Some([body.x, body.feet]),
            Footing::Air if body.vy >= 0 => self.stood.filter(|[_, feet]| body.feet - feet <= self.depth),
            _ => None,
        };
        let turns_back = self.stood.is_some_and(|[x, _]| intent.x * ((body.x - x) as f32) < 0.0);
        Intent { x: if turns_back { 0.0 } else { intent.x }, ..intent }
    }
}
