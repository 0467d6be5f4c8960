//! What the flights from one start have achieved so far, to prune those still to be proven.

use super::gaits::{Cost, TICK};
use super::ground::Terrain;
use super::spans::{Extent, Span};
use super::spots::{SpotId, Spots};
use crate::Footing;
use crate::fixed::{HALF, TILE};

/// A spot that this many proposals have failed to reach is given up on.
const MOST_FAILURES: u8 = 4;

/// A rung next to one that is already reached needs a flight this much quicker than the climb.
const RUNG_SLACK: Cost = 5 * TICK;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Record {
    soonest: Cost,
    failures: u8,
}

const UNTRIED: Record = Record { soonest: Cost::MAX, failures: 0 };

#[derive(Clone, Default)]
pub(super) struct Tally {
    records: Vec<Record>,
    dirty: Vec<SpotId>,
    /// No flight lands outside this.
    xs: Span,
}

impl Tally {
    pub fn reset(&mut self, spots: &Spots, swept: &Extent) {
        self.dirty.drain(..).for_each(|spot| self.records[spot as usize] = UNTRIED);
        self.records.resize(spots.all.len(), UNTRIED);
        self.xs = Span::new(swept.xs.left - HALF, swept.xs.right + HALF);
    }

    pub fn is_worth_trying(&self, spot: SpotId, time: Cost) -> bool {
        let record = self.records[spot as usize];
        time < record.soonest && record.failures < MOST_FAILURES
    }

    pub fn fail(&mut self, spot: SpotId) {
        let record = self.record(spot);
        record.failures = record.failures.saturating_add(1);
    }

    /// Notes that a spot is reached by some time, and so are those that it leads to on foot.
    pub fn reach(&mut self, terrain: &Terrain<'_>, spot: SpotId, cost: Cost, seen: &mut Extent) {
        let (spots, from) = (terrain.spots, &terrain.spots[spot]);
        if from.footing == Footing::Ladder {
            let (left, speed) = (from.x / TILE * TILE, terrain.motor.physics.climb_speed);
            let rungs = spots.within(left..=left + TILE - 1, from.feet - HALF..=from.feet + HALF);
            for id in rungs.filter(|&id| spots[id].footing == Footing::Ladder) {
                let climb = (spots[id].x - from.x).abs().max((spots[id].feet - from.feet).abs()) / speed;
                self.lower(id, cost + (climb as Cost * TICK).saturating_sub(RUNG_SLACK));
            }
            return;
        }
        for (first, direction) in [(Some(spot), -1), (spots.neighbour(spot, 1), 1)] {
            for id in first.into_iter().flat_map(|first| spots.along(first, direction)) {
                let place = &spots[id];
                let in_range = (self.xs.left..=self.xs.right).contains(&place.x);
                if !in_range || !self.lower(id, cost + terrain.gaits.stroll(place.x - from.x)) {
                    break;
                }
                seen.add(place.x, place.feet);
            }
        }
    }

    fn lower(&mut self, spot: SpotId, time: Cost) -> bool {
        let sooner = time < self.records[spot as usize].soonest;
        if sooner {
            self.record(spot).soonest = time;
        }
        sooner
    }

    fn record(&mut self, spot: SpotId) -> &mut Record {
        let record = &mut self.records[spot as usize];
        if *record == UNTRIED {
            self.dirty.push(spot);
        }
        record
    }
}
