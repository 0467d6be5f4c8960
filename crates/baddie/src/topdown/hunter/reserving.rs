//! Keeps hunters out of each other's way where they cannot wait.
//!
//! One sets off only when all its runs are free, as far as a haven. It then posts them as a lane that outranks all others,
//! so nobody steps onto them or sets off across them.

use super::Hunter;
use super::leg::Footwork;
use super::traffic::Road;
use crate::base::fixed::TILE;
use crate::brain::right_of_way::{Lane, Rank};
use crate::topdown::navigator::Slope;
use crate::topdown::{Motor, Navigator};
use crate::{Cell, Situation};

/// The urgency of a hunter that is exposed.
const RESERVED: u8 = 200;

impl Footwork<'_> {
    /// Whether another body, or a lane that one has reserved, is in the way of a run of so many cells.
    pub(super) fn is_run_blocked(&self, from: Cell, by: [i32; 2]) -> bool {
        let Some(crowd) = self.crowd else { return false };
        let rect = self.rect_at(from);
        let by = by.map(|part| part * TILE);
        let is_in_the_way = |lane: &Lane| {
            (lane.rank.urgency, lane.rank.depth) == (RESERVED, 0)
                && crowd.member(lane.owner).is_some_and(|owner| self.collider.minds(owner))
                && lane.meets(self.level, rect.swept(by)).is_some()
                && lane.meets(self.level, self.rect()).is_none()
        };
        self.collider.any_blocker(rect, by, |_| true)
            || !rect.overlaps(self.rect()) && self.collider.is_taken(rect)
            || crowd.any_lane_near(self.level, rect.swept(by), is_in_the_way)
    }
}

impl Hunter {
    pub(super) fn reserve(&self, situation: &mut Situation<'_>, motor: &Motor) {
        let rank = Rank { id: situation.me.id, urgency: RESERVED, ..self.traffic.rank() };
        self.post_runs(situation, motor, rank);
    }

    /// Posts the runs that it waits to make, unless it is on another's lane. So of two that face each other, one stands
    /// aside.
    pub(super) fn ask_for_room(
        &self,
        situation: &mut Situation<'_>,
        (motor, navigator): (&Motor, &mut Navigator),
    ) {
        let grid = &navigator.map(situation.level, motor, self.params.directions()).grid;
        let road = Road { footwork: Footwork::new(situation, motor), grid, slope: Slope::Flat };
        if !self.traffic.must_give_way(&road) {
            self.post_runs(situation, motor, Rank { resting: false, ..self.traffic.rank() });
        }
    }

    fn post_runs(&self, situation: &mut Situation<'_>, motor: &Motor, rank: Rank) {
        let footwork = Footwork::new(situation, motor);
        let lane =
            self.crossing.forecast.itinerary.and_then(|it| Some((it.via, it.run?))).map(|(mut at, run)| {
                let runs = [run.by]
                    .into_iter()
                    .chain(run.then.map(|by| by.map(i32::from)))
                    .take_while(|&by| by != [0; 2]);
                let moves = runs.map(|by| {
                    let to = at.plus(by);
                    footwork.rect_at(std::mem::replace(&mut at, to)).swept(by.map(|part| part * TILE))
                });
                // Only those on the first few moves of a lane step off it.
                Lane::new(footwork.id, rank, [footwork.rect_at(run.landing)].into_iter().chain(moves))
            });
        if let Some(crowd) = &mut situation.crowd {
            crowd.announce(rank, lane);
        }
    }
}
