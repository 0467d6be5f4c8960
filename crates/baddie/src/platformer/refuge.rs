//! Where to run from a threat, which is taken to move like the one who runs.
//!
//! The two race outward over the graph. Of the places that the runner gets to first, it picks the
//! one that the threat needs longest to reach, and it prefers a surface with two ways off.

use std::cmp::Reverse;

use super::goal::Goal;
use super::graph::gaits::TICK;
use super::graph::spots::SpotId;
use super::waiting::is_precarious;
use super::{Graph, Navigator};
use crate::stored::stored;
use crate::{Cell, Footing, Observation};

/// How far ahead the race is run, in seconds.
const HORIZON: u32 = 6;
/// How many seconds of distance a second way off is worth.
const WAY_OUT: u32 = 3;

/// The place that one body is running to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Escape {
    /// The threat's cell and the graph that it was chosen for.
    chosen_for: Option<(Cell, u64)>,
    refuge: Option<Cell>,
}
stored!(Escape { chosen_for, refuge });

impl Escape {
    /// It chooses again when the threat changes cell, though not in mid-air.
    pub fn refuge(&mut self, navigator: &mut Navigator, me: &Observation, threat: Cell) -> Option<Cell> {
        let key = Some((threat, navigator.graph.stamp()));
        if self.chosen_for != key && me.footing != Footing::Air {
            *self = Self { chosen_for: key, refuge: choose(navigator, me, threat, self.refuge) };
        }
        self.refuge
    }
}

fn choose(navigator: &mut Navigator, me: &Observation, threat: Cell, current: Option<Cell>) -> Option<Cell> {
    let Navigator { graph, flights, races: [theirs, mine], .. } = navigator;
    let (motor, spots) = (graph.motor(), &graph.spots);
    let second = motor.tick_rate() * TICK;
    let mut body = motor.still(0, 0, Footing::Ground);
    motor.adopt(&mut body, me);
    theirs.starts.clear();
    theirs.starts.extend(Goal::stop_in(graph, threat).spots(graph).map(|spot| graph.gaits.at_rest(spot)));
    theirs.run(graph, 2 * HORIZON * second, |_, _| true);
    let their_time = |spot: SpotId| theirs.time(spot).min(2 * HORIZON * second);
    graph.list_first_nodes(&body, flights, &mut mine.starts);
    mine.run(graph, HORIZON * second, |node, time| time < their_time(graph.gaits.spot(node)));

    let mut last_surface = None;
    let places = mine.spots().filter(|&id| spots[id].footing == Footing::Ground && !is_precarious(graph, id));
    let best = places.max_by_key(|&id| {
        let known = last_surface.filter(|&(surface, _)| surface == spots.surface_id(id));
        let (_, is_open) = *last_surface
            .insert(known.unwrap_or_else(|| (spots.surface_id(id), has_two_ways_off(graph, id))));
        // A place has to be clearly better before it turns round for it.
        let loyalty = if current == Some(spots[id].cell()) { second / 2 } else { 0 };
        (their_time(id) + if is_open { WAY_OUT * second } else { 0 } + loyalty, Reverse(mine.time(id)), id)
    });
    best.map(|id| spots[id].cell())
}

/// Whether links lead from a spot's surface to two other surfaces.
fn has_two_ways_off(graph: &Graph, spot: SpotId) -> bool {
    let (spots, surface) = (&graph.spots, graph.spots.surface_id(spot));
    let along = [-1, 1].into_iter().flat_map(|way| spots.along(spot, way));
    let links = along.flat_map(|id| graph.gaits.nodes(id)).flat_map(|node| graph.outgoing(node));
    let mut others =
        links.map(|link| spots.surface_id(graph.gaits.spot(link.to))).filter(|&other| other != surface);
    others.next().is_some_and(|first| others.any(|other| other != first))
}

impl Graph {
    /// The last cell in a direction, -1 or 1, where a body can wait on the surface under a point.
    pub(super) fn safe_end(&self, (x, feet): (i32, i32), direction: i32) -> Option<Cell> {
        Some(self.spots[self.last_safe_spot(self.spots.under(x, feet)?, direction)].cell())
    }

    pub(super) fn last_safe_spot(&self, start: SpotId, direction: i32) -> SpotId {
        self.spots.along(start, direction).filter(|&id| !is_precarious(self, id)).last().unwrap_or(start)
    }
}
