//! Turns what a hunter is after into a set of nodes.

use super::graph::gaits::NodeId;
use super::graph::spots::{Side, SpotId};
use super::{BodyState, Graph, Motor};
use crate::fixed::{FAR, Fixed, HALF, TILE};
use crate::stored::stored;
use crate::{Cell, Footing, Intent, Level, Observation};

/// How many seconds ahead a landing is looked for.
const FORESIGHT: u32 = 4;

/// The speeds at which reaching a place counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    AtRest,
    /// Any from which the body can brake before its surface ends.
    Safe,
    /// Any at all: a finishing line.
    Flying,
}
stored!(enum Ending { 0 => AtRest, 1 => Safe, 2 => Flying });

/// The spots in a rectangle, and how to arrive at them.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Goal {
    pub xs: (Fixed, Fixed),
    pub feet: (Fixed, Fixed),
    pub ladders: bool,
    pub ending: Ending,
    /// The point to get near if none of them can be reached.
    pub centre: (Fixed, Fixed),
}
stored!(Goal { xs, feet, ladders, ending, centre });

/// A hunter compares goals several times a tick, so this has no branches.
impl PartialEq for Goal {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let Self { xs, feet, ladders, ending, centre } = self;
        let apart = |a: &(Fixed, Fixed), b: &(Fixed, Fixed)| (a.0 ^ b.0) | (a.1 ^ b.1);
        (apart(xs, &other.xs) | apart(feet, &other.feet) | apart(centre, &other.centre) == 0)
            & (*ladders == other.ladders)
            & (*ending == other.ending)
    }
}

impl std::hash::Hash for Goal {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.xs.0, self.feet.0).hash(state);
    }
}

impl Goal {
    pub const ANY_REST: Self =
        Self { xs: (-FAR, FAR), feet: (-FAR, FAR), ladders: true, ending: Ending::AtRest, centre: (0, 0) };

    pub fn rest_at(graph: &Graph, spot: SpotId) -> Self {
        let (x, feet) = (graph.spots[spot].x, graph.spots[spot].feet);
        Self { xs: (x, x), feet: (feet, feet), centre: (x, feet), ..Self::ANY_REST }
    }

    /// Anywhere in a cell, at any speed.
    pub fn finish_in(graph: &Graph, cell: Cell) -> Self {
        let below = || {
            let placed = graph.motor().place(graph.level(), cell).ok()?;
            Self::standing_in(graph, landing(graph.level(), graph.motor(), placed, 600)?.0.cell())
        };
        let rungs = Self { ladders: true, ..Self::whole(cell) };
        let on_a_ladder = || rungs.spots(graph).next().map(|_| rungs);
        Self::standing_in(graph, cell).or_else(on_a_ladder).or_else(below).unwrap_or(Self::whole(cell))
    }

    fn whole(cell: Cell) -> Self {
        let (left, top) = (cell.column.clamp(-9000, 9000) * TILE, cell.row.clamp(-9000, 9000) * TILE);
        let (xs, feet) = ((left, left + TILE - 1), (top + 1, top + TILE));
        Self { xs, feet, ladders: false, ending: Ending::Flying, centre: (left + HALF, top + TILE) }
    }

    /// A slope can run through two cells of a column. Either stands for all of it.
    fn standing_in(graph: &Graph, cell: Cell) -> Option<Self> {
        let (whole, spots) = (Self::whole(cell), &graph.spots);
        let around = Self { feet: (whole.feet.0 - TILE, whole.feet.1 + TILE), ..whole };
        let mut passing = around.spots(graph).filter(|&id| spots[id].cells().contains(&cell)).peekable();
        passing.peek()?;
        let in_column = |id: &SpotId| spots[*id].cell().column == cell.column;
        let stretch =
            passing.flat_map(|id| [-1, 1].map(|way| spots.along(id, way).take_while(in_column))).flatten();
        let heights = stretch.flat_map(|id| [spots[id].feet, spots[id].next_at.1]);
        let feet = heights.fold(whole.feet, |(top, bottom), feet| (top.min(feet), bottom.max(feet)));
        Some(Self { feet, ..whole })
    }

    /// At rest, as near the middle of a cell as the body can be.
    pub fn stop_in(graph: &Graph, cell: Cell) -> Self {
        let whole = Self::finish_in(graph, cell);
        let off_centre = |&id: &SpotId| ((graph.spots[id].x - whole.centre.0).abs(), -graph.spots[id].feet);
        whole.spots(graph).min_by_key(off_centre).map_or(whole, |spot| Self::rest_at(graph, spot))
    }

    /// Wherever the hunter's box would overlap one of this size with its feet at this point.
    pub fn touching(graph: &Graph, target: &Observation, (x, feet): (Fixed, Fixed)) -> Self {
        let physics = &graph.motor().physics;
        let around = |(x, feet): (Fixed, Fixed), margin: Fixed| {
            let beside = (physics.half_width + target.half_width - 1 - margin).max(TILE / 4);
            let [above, below] = [2 * target.half_height, physics.height]
                .map(|size| (size - 1 - margin / 2).max(TILE * 3 / 8));
            let (xs, heights) = ((x - beside, x + beside), (feet - above, feet + below));
            Self { xs, feet: heights, ladders: true, ending: Ending::Safe, centre: (x, feet) }
        };
        // Rounding lets hunters keep one search while the target shuffles about.
        let round = |value: Fixed, unit: Fixed| (value + unit / 2).div_euclid(unit) * unit;
        let rounded = around((round(x, HALF), round(feet, TILE / 4)), TILE / 4);
        let exact = around((x, feet), 0);
        let on = |surface: u32| rounded.spots(graph).any(|id| graph.spots.surface_id(id) == surface);
        let rounded_away = |id: SpotId| match graph.spots[id].footing {
            Footing::Ladder => rounded.spots(graph).next().is_none(),
            _ => !on(graph.spots.surface_id(id)),
        };
        if exact.spots(graph).any(rounded_away) { exact } else { rounded }
    }

    pub fn is_level_with(&self, body: &BodyState) -> bool {
        (self.feet.0..=self.feet.1).contains(&body.feet)
    }

    pub fn holds(&self, body: &BodyState) -> bool {
        (self.xs.0..=self.xs.1).contains(&body.x)
            && self.is_level_with(body)
            && (body.footing == Footing::Ground || self.ladders && body.footing == Footing::Ladder)
    }

    pub fn spots<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = SpotId> + use<'a> {
        let ladders = self.ladders;
        let spots = graph.spots.within(self.xs.0..=self.xs.1, self.feet.0..=self.feet.1);
        spots.filter(move |&id| ladders || graph.spots[id].footing == Footing::Ground)
    }

    pub fn nodes<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = NodeId> + use<'a> {
        let ending = self.ending;
        self.spots(graph).flat_map(move |id| {
            let nodes = graph.gaits.nodes(id).filter(move |&node| match ending {
                Ending::AtRest => graph.gaits.speed(node) == 0,
                Ending::Safe => can_stop(graph, node),
                Ending::Flying => true,
            });
            nodes.chain((ending == Ending::Flying).then(|| graph.gaits.touch_down(id)))
        })
    }
}

/// Whether a body at a node can come to rest without leaving its surface.
pub(super) fn can_stop(graph: &Graph, node: NodeId) -> bool {
    let (spot, speed) = (graph.gaits.spot(node), graph.gaits.speed(node));
    let end = graph.spots.end(spot, speed);
    let stop =
        graph.gaits.stopping_point(graph.spots[spot].x, speed + speed.signum() * graph.gaits.tolerance());
    node == graph.gaits.at_rest(spot)
        || speed != 0 && (end.side(speed) == Side::Wall || (end.x - stop) * speed.signum() >= 0)
}

/// Where a target's feet are, or where and in how many ticks they land if it keeps its sideways
/// speed. Its body is not known, so it is taken to fall like the hunter's.
pub(super) fn resting_place(graph: &Graph, target: &Observation) -> Option<((Fixed, Fixed), u32)> {
    if target.footing != Footing::Air {
        return Some(((target.x, target.feet()), 0));
    }
    let mut motor = Motor::of(graph.motor().physics);
    let mut body = motor.still(0, 0, Footing::Air);
    (motor.physics.half_width, motor.physics.height) =
        (target.half_width.max(1), 2 * target.half_height.max(1));
    motor.adopt(&mut body, target);
    motor.physics.air_speed = body.vx.abs();
    landing(graph.level(), &motor, body, FORESIGHT).map(|(body, ticks)| ((body.x, body.feet), ticks))
}

/// Where a body that keeps steering the way it is going comes down alive within some seconds.
fn landing(level: &Level, motor: &Motor, mut body: BodyState, seconds: u32) -> Option<(BodyState, u32)> {
    let intent = Intent::new(body.vx.signum() as f32, 0.0);
    for ticks in 0..seconds * motor.tick_rate() {
        if body.footing != Footing::Air {
            return Some((body, ticks));
        }
        if motor.step(level, &mut body, intent).is_some() {
            break;
        }
    }
    None
}
