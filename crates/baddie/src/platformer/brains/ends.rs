//! The ends of a surface, as far as a body can wait on it.

use crate::Cell;
use crate::base::fixed::Fixed;
use crate::platformer::Graph;
use crate::platformer::terrain::Spot;

/// The furthest that it looks along a surface for its end, in cells.
const LONGEST_BEAT: usize = 256;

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
