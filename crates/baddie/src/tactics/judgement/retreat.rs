//! Finds another surface to wait on, for one whose pack has filled a pit or a narrow ledge.

use super::course::point_of;
use crate::base::fixed::{FAR, Fixed};
use crate::base::stored::stored;
use crate::brain::nav_graph::{Cost, Direction, NavGraph, Place, STRIDE, Scratch, straight, with_scratch};
use crate::brain::pack::Pack;
use crate::{Level, Observation, Target};

/// The furthest that it goes, each way.
const RANGE: Cost = 10 * STRIDE;
/// It comes back when its target has moved this far, or after so many meetings.
const MOVED: Cost = 2 * STRIDE;
const MEETINGS: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Retreat {
    pub place: Place,
    target: [Fixed; 2],
    left: u8,
}
stored!(Retreat { place, target, left } if |retreat| retreat.target.iter().all(|at| (-FAR..=FAR).contains(at)));

impl Retreat {
    /// The nearest free place that it can come back from.
    pub fn find(nav: &mut dyn NavGraph, pack: &Pack, me: &Observation, target: &Target) -> Option<Self> {
        let here = nav.here()?;
        nav.survey().ok()?;
        let place = with_scratch(nav, |nav, Scratch { searches: [out, back], .. }| {
            for (search, direction) in [(&mut *out, Direction::Forward), (&mut *back, Direction::Backward)] {
                search.restart([(here, 0)]);
                search.flood(nav, (direction, RANGE), |_, _| true).ok()?;
            }
            let places = out.reached.iter().map(|step| step.0).filter(|&place| back.cost(place) < Cost::MAX);
            places.filter(|&place| nav.is_restful(place)).find(|place| pack.has_room_at(place.centre(), me))
        })?;
        Some(Self { place, target: point_of(target), left: MEETINGS })
    }

    /// One meeting later.
    pub fn kept(self, level: &Level, target: &Target) -> Option<Self> {
        let left = self.left.checked_sub(1)?;
        // A hop is no move.
        let is_hopping = matches!(target, Target::Body(body) if body.footing == crate::Footing::Air);
        let [x, y] = point_of(target);
        let now = [x, if is_hopping { self.target[1] } else { y }];
        (straight(level, self.target, now) < MOVED).then_some(Self { left, ..self })
    }
}
