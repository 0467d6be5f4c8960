//! Chooses how to join the graph, within the tick's search budget.

use super::Hunter;
use super::follower::{Leg, Options};
use crate::Footing;
use crate::fixed::TILE;
use crate::platformer::field::Search;
use crate::platformer::goal::{Ending, Goal};
use crate::platformer::graph::spots::SpotId;
use crate::platformer::{BodyState, Graph, Navigator};
use crate::stored::stored;

/// Searches that take more than one tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Backlog {
    /// A goal whose search ran out of steps, and on how many ticks. It is finished before another
    /// is begun.
    searching: Option<(Goal, u32)>,
    /// The steps that it has put toward a goal on earlier ticks. It pays for a search even if someone
    /// else has made it, so that what the navigator happens to hold never changes what it does.
    paid: Option<(Goal, u32)>,
}
stored!(Backlog { searching, paid });

impl Hunter {
    #[inline]
    pub(super) fn searching(&self) -> Option<(Goal, u32)> {
        self.backlog.as_ref()?.searching
    }

    /// Call when the graph, or what it avoids there, has changed.
    pub(super) fn plan_afresh(&mut self) {
        self.planned_for = None;
        self.backlog.iter_mut().for_each(|backlog| backlog.paid = None);
        self.follower.forget_nodes();
    }

    pub(super) fn plan(&mut self, navigator: &mut Navigator, body: &BodyState, wanted: Goal) {
        let (goal, ticks) =
            self.backlog.as_mut().and_then(|backlog| backlog.searching.take()).unwrap_or((wanted, 0));
        self.ticks_since_plan = 0;
        let stopped = body.footing != Footing::Air && (body.vx == 0 || !navigator.graph.gaits.has_inertia());
        if goal == Goal::ANY_REST && stopped {
            (self.follower.leg, self.follower.goal, self.planned_for) = (Leg::Done, Some(goal), Some(goal));
            return;
        }
        // A body too fast to stop before an edge may still have a jump.
        let kinds: &[Options] = match body.footing {
            Footing::Air => &[Options::Flights],
            Footing::Ground if !stopped => &[Options::Nearby, Options::Flights],
            _ => &[Options::Nearby],
        };
        let paid = self
            .backlog
            .as_ref()
            .and_then(|backlog| backlog.paid)
            .filter(|paid| paid.0 == goal)
            .map_or(0, |paid| paid.1);
        let allowance = paid.saturating_add(self.params.search_budget);
        let waiting_at =
            self.follower.goal.filter(|&goal| self.planned_for.is_some_and(|wanted| wanted != goal));
        for &kind in kinds {
            self.follower.list_options(navigator, body, kind);
            let mut follow = |navigator: &mut Navigator, goal: Goal| {
                self.follower.follow(navigator, body, goal, kind, allowance)
            };
            let search = match follow(navigator, goal) {
                Search::NoRoute => match navigator.nearest(&goal) {
                    Some(spot) => follow(navigator, waiting_place(&navigator.graph, spot, waiting_at)),
                    None => Search::NoRoute,
                },
                search => search,
            };
            match search {
                Search::Found { .. } => return self.planned_for = Some(goal),
                Search::NoRoute => {}
                Search::OutOfSteps => {
                    **self.backlog.get_or_insert_default() = Backlog {
                        searching: Some((goal, ticks.saturating_add(1))),
                        paid: Some((goal, allowance)),
                    };
                    return self.mark_time(navigator, body, kind);
                }
            }
        }
        (self.follower.leg, self.follower.goal, self.planned_for) = (Leg::Unplanned, None, Some(goal));
    }

    /// While a search is unfinished, carries on toward the last goal, or at least lands safely.
    fn mark_time(&mut self, navigator: &mut Navigator, body: &BodyState, kind: Options) {
        if self.follower.leg != Leg::Unplanned || body.footing != Footing::Air && body.vx == 0 {
            return;
        }
        for goal in self.follower.goal.into_iter().chain([Goal::ANY_REST]) {
            if let Search::Found { .. } = self.follower.follow(navigator, body, goal, kind, u32::MAX) {
                return;
            }
        }
    }
}

/// The nearest spot to a target out of reach, unless the hunter is already bound for one within a
/// tile of it: it should not copy every shuffle of a player that it cannot get to.
fn waiting_place(graph: &Graph, nearest: SpotId, current: Option<Goal>) -> Goal {
    let close_by = |id: SpotId| {
        graph.spots.surface_id(id) == graph.spots.surface_id(nearest)
            && (graph.spots[id].x - graph.spots[nearest].x).abs() <= TILE
    };
    current
        .filter(|goal| {
            *goal != Goal::ANY_REST && goal.ending == Ending::AtRest && goal.spots(graph).any(close_by)
        })
        .unwrap_or(Goal::rest_at(graph, nearest))
}
