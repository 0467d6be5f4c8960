//! Turns what a hunter is after into a set of spots.

use super::Graph;
use crate::base::area::Area;
use crate::base::fixed::{FAR, Fixed, HALF, TILE, cell_of, from_tiles};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::platformer::terrain::{Side, Spot, Terrain};
use crate::platformer::{BodyState, Motor};
use crate::{Cell, Footing, Intent, Level, Observation};

/// A goal holds no spot further than this from its centre, in cells.
const WIDEST: i32 = 20;
/// How many seconds ahead a landing is looked for.
const FORESIGHT: u32 = 4;

/// The speeds at which reaching a place counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    AtRest,
    /// Any from which the body can brake before its surface ends.
    Safe,
    /// Any at all: a finishing line.
    Flying,
    /// On a moving part, whose index stands in the place of the xs.
    Aboard,
}
stored!(enum Ending { 0 => AtRest, 1 => Safe, 2 => Flying, 3 => Aboard });

/// The spots in a rectangle, and how to arrive at them.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Goal {
    pub xs: (Fixed, Fixed),
    pub feet: (Fixed, Fixed),
    pub ladders: bool,
    pub ending: Ending,
    /// The point to get near if none of them can be reached.
    pub centre: (Fixed, Fixed),
}
stored!(Goal { xs, feet, ladders, ending, centre } if |goal| {
    [goal.xs, goal.feet, goal.centre].iter().all(|&(a, b)| a.unsigned_abs().max(b.unsigned_abs()) <= 14_000 << 16)
});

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

impl Goal {
    pub const ANY_REST: Self =
        Self { xs: (-FAR, FAR), feet: (-FAR, FAR), ladders: true, ending: Ending::AtRest, centre: (0, 0) };

    #[inline(always)]
    pub fn is_any_rest(&self) -> bool {
        self.xs == Self::ANY_REST.xs
    }

    pub fn rest_at(spot: &Spot) -> Self {
        let x = spot.x;
        let feet = spot.feet;
        Self {
            xs: (x, x),
            feet: (feet, feet),
            centre: (x, feet),
            ladders: spot.id.is_ladder(),
            ..Self::ANY_REST
        }
    }

    /// Anywhere on a block, which starts in this box.
    pub fn aboard(block: usize, home: Rect) -> Self {
        let xs = (block as Fixed, block as Fixed);
        let centre = (home.centre()[0], home.top);
        Self { xs, feet: (-FAR, -FAR), ladders: false, ending: Ending::Aboard, centre }
    }

    pub fn block(&self) -> Option<usize> {
        (self.ending == Ending::Aboard).then_some(self.xs.0 as usize)
    }

    /// Anywhere in a cell, at any speed.
    pub fn finish_in(graph: &Graph, cell: Cell) -> Self {
        let below = || {
            let placed = graph.motor().place(graph.level(), cell).ok()?;
            Self::standing_in(
                graph,
                landing(graph.level(), &Motor::of(graph.motor().physics), placed, 600)?.0.cell(),
            )
        };
        let rungs = Self { ladders: true, ..Self::whole(cell) };
        let on_a_ladder = || {
            (graph.level().tile(cell) == crate::Tile::Ladder)
                .then(|| rungs.spots(&graph.terrain).next().map(|_| rungs))?
        };
        Self::standing_in(graph, cell).or_else(on_a_ladder).or_else(below).unwrap_or(Self::whole(cell))
    }

    fn whole(cell: Cell) -> Self {
        let left = cell.column.clamp(-9000, 9000) * TILE;
        let top = cell.row.clamp(-9000, 9000) * TILE;
        let xs = (left, left + TILE - 1);
        let feet = (top + 1, top + TILE);
        Self { xs, feet, ladders: false, ending: Ending::Flying, centre: (left + HALF, top + TILE) }
    }

    /// A slope can run through two cells of a column. Either stands for all of it.
    fn standing_in(graph: &Graph, cell: Cell) -> Option<Self> {
        let whole = Self::whole(cell);
        let near = graph
            .terrain
            .spots_in(Area::of(Cell::new(cell_of(whole.xs.0), cell_of(whole.feet.0))).grown(1, 1));
        let mut passing =
            near.filter(|spot| !spot.id.is_ladder() && spot.cells().any(|own| own == cell)).peekable();
        passing.peek()?;
        let heights = passing.filter(|spot| cell_of(spot.x) == cell.column).flat_map(Spot::heights);
        let feet = heights.fold(whole.feet, |(top, bottom), feet| (top.min(feet), bottom.max(feet)));
        Some(Self { feet, ..whole })
    }

    /// At rest, as near the middle of a cell as the body can be.
    pub fn stop_in(graph: &Graph, cell: Cell) -> Self {
        let whole = Self::finish_in(graph, cell);
        let rank = |spot: &&Spot| ((spot.x - whole.centre.0).abs(), (spot.feet - whole.centre.1).abs());
        let Some(spot) = whole.spots(&graph.terrain).min_by_key(rank) else {
            return Self { ending: Ending::AtRest, ..whole };
        };
        let side = usize::from(whole.centre.0 > spot.x);
        // A wide body can only get there by leaning on the wall.
        if cell_of(spot.x) != cell_of(whole.centre.0) && spot.sides[side] == Side::Wall {
            let x = spot.span[side];
            let feet = spot.ends[side];
            return Self { xs: (x, x), feet: (feet, feet), ..Self::rest_at(spot) };
        }
        Self::rest_at(spot)
    }

    /// Wherever the hunter's box would overlap one of this size with its feet at this point.
    pub fn touching(graph: &Graph, target: &Observation, (x, feet): (Fixed, Fixed)) -> Self {
        let physics = &graph.motor().physics;
        let around = |(x, feet): (Fixed, Fixed), margin: Fixed| {
            let beside = (physics.half_width + target.half_width - 1 - margin).max(TILE / 4);
            let [above, below] = [2 * target.half_height, physics.height]
                .map(|size| (size - 1 - margin / 2).max(TILE * 3 / 8));
            let xs = (x - beside, x + beside);
            let heights = (feet - above, feet + below);
            Self { xs, feet: heights, ladders: true, ending: Ending::Safe, centre: (x, feet) }
        };
        // Rounding lets hunters keep one search while the target shuffles about.
        let round = |value: Fixed, unit: Fixed| (value + unit / 2).div_euclid(unit) * unit;
        let rounded = around((round(x, HALF), round(feet, TILE / 4)), TILE / 4);
        let exact = around((x, feet), 0);
        let terrain = &graph.terrain;
        let is_kept = |spot: &Spot| rounded.spots(terrain).any(|kept| terrain.leads_to(spot, kept.piece, 2));
        if exact.spots(terrain).all(is_kept) { rounded } else { exact }
    }

    pub fn is_level_with(&self, body: &BodyState) -> bool {
        (self.feet.0..=self.feet.1).contains(&body.feet)
    }

    pub fn holds(&self, body: &BodyState) -> bool {
        (self.xs.0..=self.xs.1).contains(&body.x)
            && self.is_level_with(body)
            && (body.footing == Footing::Ground || self.ladders && body.footing == Footing::Ladder)
    }

    pub fn spots<'a>(&self, terrain: &'a Terrain) -> impl Iterator<Item = &'a Spot> + use<'a> {
        let goal = *self;
        let centre = Cell::new(cell_of(self.centre.0), cell_of(self.centre.1));
        let columns =
            (cell_of(self.xs.0).max(centre.column - WIDEST), cell_of(self.xs.1).min(centre.column + WIDEST));
        let rows =
            (cell_of(self.feet.0).max(centre.row - WIDEST), cell_of(self.feet.1).min(centre.row + WIDEST));
        terrain.spots_in(Area::new(columns, rows).grown(1, 2)).filter(move |spot| goal.includes(spot))
    }

    pub fn includes(&self, spot: &Spot) -> bool {
        if self.ending == Ending::AtRest && self.xs.0 == self.xs.1 {
            return (spot.x, spot.feet) == self.centre && spot.id.is_ladder() == self.ladders;
        }
        // A climber keeps to the middle, as the floor round a ladder may leave it no room to lean.
        let [left, right] = if spot.id.is_ladder() { [spot.x; 2] } else { spot.span };
        let column = cell_of(spot.x);
        // Past its own column, a body is at the height of that end.
        let past =
            [cell_of(self.xs.1) < column, cell_of(self.xs.0) > column].iter().position(|&is_past| is_past);
        let [top, bottom] =
            past.filter(|_| !spot.id.is_ladder()).map_or(spot.heights(), |side| [spot.ends[side]; 2]);
        (self.ladders || !spot.id.is_ladder())
            && left <= self.xs.1
            && self.xs.0 <= right
            && top <= self.feet.1
            && self.feet.0 <= bottom
    }

    /// Whether a body that only runs across one of its spots has reached it.
    pub fn is_crossed_on(&self, spot: &Spot) -> bool {
        self.ending == Ending::Flying && (self.xs.0..=self.xs.1).contains(&spot.x)
    }
}

/// Where a target's feet are, or where and in how many ticks they land if it keeps its sideways
/// speed. Its body is not known, so it is taken to fall like the hunter's.
pub(crate) fn resting_place(graph: &Graph, target: &Observation) -> Option<((Fixed, Fixed), u32)> {
    if target.footing != Footing::Air {
        return Some(((target.x, target.feet()), 0));
    }
    let mut motor = Motor::of(graph.motor().physics);
    let mut body = motor.still(0, 0, Footing::Air);
    (motor.physics.half_width, motor.physics.height) =
        (target.half_width.max(1), 2 * target.half_height.max(1));
    if graph.motor().custom.is_some() {
        let fall = graph.table.fall;
        [motor.physics.gravity, motor.physics.max_fall_speed] =
            [fall.gravity, fall.top_speed].map(|rate| from_tiles(rate).clamp(1, 24 * TILE));
    }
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
        if motor.step_on_tiles(level, &mut body, intent).is_some() {
            break;
        }
    }
    None
}
