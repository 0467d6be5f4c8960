//! A level as one body can travel it, in terms that fit every world, for the brains that choose where to go.

use super::cell_budget::{CellBudget, Priority};
use super::search::Search;
use crate::base::fixed::{Fixed, HALF, TILE, hypotenuse};
use crate::base::stored::stored;
use crate::{Cell, Level, Observation, Target};

/// A travel time, counted in how far the body would run in it. So a choice is the same at any speed.
pub(crate) type Cost = u32;
/// The cost of running one tile.
pub(crate) const STRIDE: Cost = 64;

/// Rows and columns are kept this much larger, as the sky has negative ones.
const BIAS: i32 = 1024;

/// A cell where a body can stop, or a ladder in one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub bits: u32,
}
stored!(Place { bits } if |place| {
    let Cell { column, row } = place.cell();
    column.max(row) < Level::MAX_SIDE as i32 + BIAS
});

impl Place {
    #[inline]
    pub const fn new(cell: Cell, is_ladder: bool) -> Self {
        Self {
            bits: ((cell.row + BIAS) as u32) << 15 | ((cell.column + BIAS) as u32) << 1 | is_ladder as u32,
        }
    }

    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new((self.bits >> 1 & 0x3FFF) as i32 - BIAS, (self.bits >> 15) as i32 - BIAS)
    }

    #[inline]
    pub const fn is_ladder(self) -> bool {
        self.bits & 1 != 0
    }

    #[inline]
    pub const fn centre(self) -> [Fixed; 2] {
        [self.cell().column * TILE + HALF, self.cell().row * TILE + HALF]
    }
}

/// The cost of a straight line between two points.
#[inline]
pub(crate) fn straight(level: &Level, from: [Fixed; 2], to: [Fixed; 2]) -> Cost {
    let [dx, dy] = level.offset(from, to);
    (hypotenuse(dx, dy) / i64::from(TILE / STRIDE as Fixed)) as Cost
}

/// The tick's budget ran out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unfinished;

/// What a route is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate {
    /// If not, the cost is that of getting as near as can be.
    pub reaches: bool,
    pub cost: Cost,
}
stored!(Estimate { reaches, cost });

/// Where a route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Target(Target),
    Place(Place),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// One move to or from a place.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// Its other end.
    pub place: Place,
    pub cost: Cost,
    /// Whether it leaves the ground, and so may not [hold](NavGraph::holds) or have a way back.
    pub is_link: bool,
}

/// Working space, which holds nothing from one use to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub searches: [Search; 2],
    /// Some places, each with a cost.
    pub path: Vec<(Place, Cost)>,
    pub edges: Vec<Edge>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

pub(crate) trait NavGraph {
    fn tick_rate(&self) -> u32;

    /// The cost that passes in a second.
    fn cost_per_second(&self) -> Cost;

    /// Whether allies can be on one spot.
    fn bodies_overlap(&self) -> bool;

    /// Changes whenever the routes may have.
    fn stamp(&self) -> u64;

    /// Where the body is, or where its move lands.
    fn here(&mut self) -> Option<Place>;

    /// Where another body is, or the nearest that this one could be to it, and how soon it can be there.
    fn place_of(&mut self, body: &Observation) -> Option<(Place, Cost)>;

    /// The route from here, by the search that all who go there share. Unless it `is_eager`, it may leave that search
    /// to its legs.
    fn estimate(&mut self, end: &End, is_eager: bool) -> Result<Estimate, Unfinished>;

    /// Lists that route as far as it is known, up to so many places, each with the cost that is left from it.
    fn trace(&mut self, end: &End, most: usize, path: &mut Vec<(Place, Cost)>);

    /// Readies the [forward](Direction::Forward) edges round here.
    fn survey(&mut self) -> Result<(), Unfinished>;

    fn edges(&mut self, place: Place, direction: Direction, edges: &mut Vec<Edge>) -> Result<(), Unfinished>;

    /// Whether a link can really be made.
    fn holds(&mut self, from: Place, to: Place) -> Result<bool, Unfinished>;

    /// No route between two places costs less.
    fn least(&self, from: Place, to: Place) -> Cost;

    /// Whether a body can wait here without hanging over a drop or on a ladder.
    fn is_restful(&self, place: Place) -> bool;

    /// Pays for having looked at so many edges.
    fn spend(&mut self, edges: u32);

    /// From above, the budget that searches which cannot be paused must ask.
    fn cell_budget(&mut self) -> Option<&mut CellBudget> {
        None
    }

    /// Asks to begin a long search of edges.
    fn admit(&mut self) -> Result<(), Unfinished> {
        self.cell_budget().map_or(Ok(()), |budget| budget.admit(Priority::Normal))
    }

    fn scratch(&mut self) -> &mut Scratch;
}

/// Lends working space along with the graph that keeps it.
pub(crate) fn with_scratch<R: NavGraph + ?Sized, T>(
    nav: &mut R,
    run: impl FnOnce(&mut R, &mut Scratch) -> T,
) -> T {
    let mut scratch = std::mem::take(nav.scratch());
    let result = run(nav, &mut scratch);
    nav.spend(scratch.searches.iter_mut().map(Search::take_work).sum());
    *nav.scratch() = scratch;
    result
}
