//! Where to run from a threat, which is taken to move like the one who runs.
//!
//! The two race outward over the graph. Of the places that the runner gets to first, it picks the
//! one that the threat needs longest to reach, and it prefers a surface with two ways off.

use std::cmp::Reverse;

use crate::fixed::Fixed;
use crate::platformer::graph::{Goal, TICK};
use crate::platformer::navigator::{Race, Unfinished};
use crate::platformer::terrain::Spot;
use crate::platformer::{Graph, Navigator};
use crate::stored::stored;
use crate::{Cell, Footing, Observation};

/// How far ahead the race is run, in seconds.
const HORIZON: u32 = 6;
/// How many seconds of distance a second way off is worth.
const WAY_OUT: u32 = 3;

/// The furthest that it looks along a surface for its end, in cells.
const LONGEST_BEAT: usize = 256;

/// The place that one body is running to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Escape {
    /// The threat's cell and the graph that it was chosen for.
    chosen_for: Option<(Cell, u64)>,
    refuge: Option<Cell>,
}
stored!(Escape { chosen_for, refuge });

impl Escape {
    /// It chooses again when the threat changes cell, though not in mid-air. Until it can, it runs from the
    /// threat along its own surface.
    pub fn refuge(&mut self, navigator: &mut Navigator, me: &Observation, threat: Cell) -> Option<Cell> {
        let key = Some((threat, navigator.stamp()));
        if self.chosen_for != key && me.footing != Footing::Air {
            let mut races = std::mem::take(&mut navigator.races);
            let chosen = choose(navigator, &mut races, me, (threat, self.refuge));
            navigator.races = races;
            let away = || {
                safe_end(
                    &navigator.graph,
                    (me.x, me.feet()),
                    if threat.column > me.cell().column { -1 } else { 1 },
                )
            };
            *self = match chosen {
                Ok(refuge) => Self { chosen_for: key, refuge },
                Err(Unfinished) => Self { chosen_for: None, refuge: self.refuge.or_else(away) },
            };
        }
        self.refuge
    }
}

fn choose(
    navigator: &mut Navigator,
    [theirs, mine]: &mut [Race; 2],
    me: &Observation,
    (threat, current): (Cell, Option<Cell>),
) -> Result<Option<Cell>, Unfinished> {
    let graph = &navigator.graph;
    let (second, body) = (graph.motor().tick_rate() * TICK, graph.motor().read(graph.level(), me));
    let Some(start) = graph.terrain.spot_of(&body).map(|spot| spot.id) else { return Ok(current) };
    let threat = Goal::stop_in(graph, threat).spots(&graph.terrain).next().map(|spot| spot.id);
    theirs.prepare(navigator, start)?;
    mine.prepare_like(theirs);
    theirs.run(navigator, (threat, 2 * HORIZON * second, false), |_, _, _| true)?;
    let their_time = |spot| theirs.time(spot).min(2 * HORIZON * second);
    mine.run(navigator, (Some(start), HORIZON * second, true), |_, spot, time| time < their_time(spot))?;

    let (graph, mut last_surface) = (&navigator.graph, None);
    let first = mine.reached.iter().filter(|&&(id, time)| time < their_time(id) && !id.is_ladder());
    let places = first.filter_map(|&(id, time)| Some((graph.terrain.spot(id)?, time)));
    let places = places.filter(|(spot, _)| !spot.is_precarious(graph.motor().physics.half_width));
    let best = places.max_by_key(|&(spot, time)| {
        let known = last_surface.filter(|&(piece, _)| piece == spot.piece);
        let (_, is_open) =
            *last_surface.insert(known.unwrap_or_else(|| (spot.piece, has_two_ways_off(graph, mine, spot))));
        // A place has to be clearly better before it turns round for it.
        let loyalty = if current == Some(spot.id.cell()) { second / 2 } else { 0 };
        (their_time(spot.id) + if is_open { WAY_OUT * second } else { 0 } + loyalty, Reverse(time), spot.id)
    });
    Ok(best.map(|(spot, _)| spot.id.cell()))
}

/// Whether links may lead from a spot's surface to two other surfaces.
fn has_two_ways_off(graph: &Graph, race: &Race, spot: &Spot) -> bool {
    let terrain = &graph.terrain;
    let along = terrain.along(terrain.end(spot, -1, 32), 1).take(64).filter(|spot| spot.index == 0);
    let mut others = along.flat_map(|spot| race.onward(spot.id)).filter_map(|id| terrain.spot(id));
    others.next().is_some_and(|first| others.any(|other| !terrain.leads_to(first, other.piece, 64)))
}

/// The last cell in a direction, -1 or 1, where a body can wait on the surface under a point.
pub(super) fn safe_end(graph: &Graph, (x, feet): (Fixed, Fixed), direction: i32) -> Option<Cell> {
    Some(last_safe_spot(graph, graph.terrain.under(x, feet)?, direction).id.cell())
}

pub(super) fn last_safe_spot<'a>(graph: &'a Graph, start: &'a Spot, direction: i32) -> &'a Spot {
    let half_width = graph.motor().physics.half_width;
    graph
        .terrain
        .along(start, direction)
        .take(LONGEST_BEAT)
        .filter(|spot| !spot.is_precarious(half_width))
        .last()
        .unwrap_or(start)
}
