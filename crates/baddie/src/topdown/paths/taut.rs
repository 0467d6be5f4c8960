//! A distance field at any angle: each cell knows the first bend of its route.
//!
//! As in Theta*, a cell takes the bend of the neighbour that the search came from, if it can see it. If not, the
//! string is pulled tight round the corners between them, so bends are exactly where the body's box clears a corner.

use super::buckets::{Buckets, Entry};
use super::direction::{self, START};
use super::sight::{Bend, Sight};
use super::{Cost, Grid, STRAIGHT};
use crate::base::fixed::{Fixed, TILE};
use crate::topdown::sweep::{minus, point_of};

const NONE: u32 = u32::MAX;
/// The most corners that one pull of the string finds, and the most that it lets go of.
const MOST_CAUGHT: usize = 4;
const MOST_RELEASED: usize = 2;

/// The routes of a field, as a tree that has the goals at its roots.
#[derive(Clone, Debug, Default)]
pub(super) struct Taut {
    /// Each bend, and the index of the next.
    bends: Vec<(Bend, u32)>,
    /// By cell. It means nothing where the field has no cost.
    first: Vec<u32>,
}

/// A route from some point: round a few corners, to a bend of the tree.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub cost: u64,
    joins: u32,
    /// The first to be reached is last.
    corners: [Bend; MOST_CAUGHT],
    count: usize,
}

impl Way {
    fn straight(joins: u32, cost: u64) -> Self {
        Self { cost, joins, corners: Default::default(), count: 0 }
    }
}

impl Taut {
    pub fn reset(&mut self, grid: &Grid) {
        self.bends.clear();
        self.bends.reserve(grid.corners() + grid.frame().perimeter());
        self.first.resize(grid.cell_count(), NONE);
    }

    pub fn add_goal(&mut self, grid: &Grid, index: usize) {
        self.first[index] = self.add(centre_of(grid, index, 0), NONE);
    }

    /// The route of a cell that has a cost.
    pub fn way_of(&self, grid: &Grid, index: usize) -> Way {
        let joins = self.first[index];
        Way::straight(joins, self.bend(joins).cost_from(grid, point_at(grid, index)))
    }

    /// Every bend of a route, in order.
    pub fn bends(&self, way: Way) -> impl Iterator<Item = Bend> + Clone + '_ {
        let tree = std::iter::successors(self.bends.get(way.joins as usize), |(_, next)| {
            self.bends.get(*next as usize)
        });
        way.corners.into_iter().take(way.count).rev().chain(tree.map(|&(bend, _)| bend))
    }

    /// The route of a cell, pulled tight to a point near it, if that costs less than `limit`.
    pub fn pull(&self, grid: &Grid, index: usize, from: [Fixed; 2], limit: u64) -> Option<Way> {
        let first = self.first[index];
        let via = point_at(grid, index);
        let mut joins = first;
        let mut last_released = via;
        for _ in 0..MOST_RELEASED {
            let (bend, next) = &self.bends[joins as usize];
            let is_slack = |(on, _): &(Bend, u32)| on.rate == bend.rate && !bend.holds(grid, from, on.at);
            if self.bends.get(*next as usize).is_some_and(is_slack) {
                (joins, last_released) = (*next, bend.at);
            }
        }
        let released =
            (joins != first).then(|| self.catch(grid, joins, [from, last_released], limit)).flatten();
        self.catch(grid, first, [from, via], released.map_or(limit, |way| way.cost)).or(released)
    }

    /// Offers each entry's route to its neighbours, and queues those that it improves.
    pub fn expand(&mut self, grid: &Grid, entries: &[Entry], costs: &mut [Cost], queue: &mut Buckets) {
        // A line can reach a cell for less than a whole move more. It is counted as no less than this, so that what
        // is final stays so, and every cell has a neighbour that costs less.
        let least = queue.horizon();
        for entry in entries {
            let index = entry.index();
            if costs[index] != entry.cost {
                continue;
            }
            for direction in direction::each(grid.exits()[index]) {
                let to = grid.frame().neighbour(index, direction);
                if costs[to] <= least || costs[to] != Cost::MAX && self.has_as_good(grid, to, index) {
                    continue;
                }
                let is_dearer = |side| {
                    grid.terrain(grid.frame().neighbour(index, side))
                        > grid.terrain(index).max(grid.terrain(to))
                };
                if !grid.is_plain()
                    && direction::is_diagonal(direction)
                    && direction::sides(direction).into_iter().any(is_dearer)
                {
                    continue;
                }
                let limit = u64::from(costs[to]) * TILE as u64 / u64::from(STRAIGHT);
                let line = self.line(grid, (index, to), costs, limit);
                let centre = || centre_of(grid, index, self.way_of(grid, index).cost);
                // A line can lose to a plain move only where it has been bent.
                let step =
                    line.is_none_or(|line| line.joins != self.first[index] || line.count > 0).then(centre);
                let step = step.map(|centre| (centre, centre.cost_from(grid, point_at(grid, to))));
                let way = match (line, step) {
                    (_, Some((centre, cost)))
                        if cost < line.map_or(limit, |line| line.cost.saturating_sub(8)) =>
                    {
                        let mut way = Way { count: 1, ..Way::straight(self.first[index], cost) };
                        way.corners[0] = centre;
                        way
                    }
                    (Some(line), _) => line,
                    _ => continue,
                };
                let cost = Cost::try_from(way.cost * u64::from(STRAIGHT) / TILE as u64)
                    .unwrap_or(Cost::MAX)
                    .max(least);
                if cost < costs[to] {
                    costs[to] = cost;
                    self.first[to] =
                        way.corners[..way.count].iter().fold(way.joins, |next, &bend| self.add(bend, next));
                    queue.push(Entry::new(to, cost, START));
                }
            }
        }
    }

    /// Whether a cell's route goes by the first bend of another's, or is caught on a corner on its way there.
    fn has_as_good(&self, grid: &Grid, index: usize, other: usize) -> bool {
        let (own, next) = &self.bends[self.first[index] as usize];
        let offered = self.bend(self.first[other]);
        let is_same = |bend: &Bend| bend.at == offered.at && bend.cost <= offered.cost;
        is_same(own)
            || self
                .bends
                .get(*next as usize)
                .is_some_and(|(next, _)| is_same(next) && own.holds(grid, point_at(grid, index), next.at))
    }

    /// The route of one cell, carried on to its neighbour over like ground.
    fn line(&self, grid: &Grid, (index, to): (usize, usize), costs: &[Cost], limit: u64) -> Option<Way> {
        let joins = self.first[index];
        let from = point_at(grid, to);
        let (bend, next) = &self.bends[joins as usize];
        if [index, to].iter().any(|&cell| grid.terrain(cell) != Cost::from(bend.rate)) {
            return None;
        }
        let is_caught =
            self.bends.get(*next as usize).is_none_or(|(next, _)| bend.holds(grid, from, next.at));
        if is_caught && self.is_between_those_who_see(grid, to, bend, costs) {
            let cost = bend.cost_from(grid, from);
            return (cost < limit).then(|| Way::straight(joins, cost));
        }
        self.pull(grid, index, from, limit)
    }

    /// No obstacle fits between the lines from two cells that are side by side. That spares most cells any look.
    fn is_between_those_who_see(&self, grid: &Grid, index: usize, bend: &Bend, costs: &[Cost]) -> bool {
        let line = grid.offset(point_at(grid, index), bend.at);
        let main = usize::from(line[1].abs() > line[0].abs());
        let diagonal = line.map(i32::signum);
        let straight = [0, 1].map(|axis| if axis == main { diagonal[axis] } else { 0 });
        let sees = |by: [i32; 2]| {
            direction::each(grid.exits()[index]).find(|&way| direction::OFFSETS[way] == by).is_some_and(
                |way| {
                    let other = grid.frame().neighbour(index, way);
                    costs[other] != Cost::MAX
                    // Round a joined edge, its line to the same bend can go the other way.
                    && grid.offset(point_at(grid, other), bend.at) == minus(line, point_of(by.into()))
                    && grid.terrain(other) == Cost::from(bend.rate)
                    && self.bend(self.first[other]).at == bend.at
                },
            )
        };
        line[main].abs() > TILE && sees(straight) && sees(diagonal)
    }

    /// The way from a point to a bend, round whatever is between, on the side of `via`.
    fn catch(&self, grid: &Grid, joins: u32, [from, via]: [[Fixed; 2]; 2], limit: u64) -> Option<Way> {
        let mut end = *self.bend(joins);
        let sight = Sight::new(grid, end.rate);
        let mut way = Way::straight(joins, 0);
        loop {
            way.cost = Some(end.cost_from(grid, from)).filter(|&cost| cost < limit)?;
            let Some(corner) = sight.corner_before(&end, via, from) else { return Some(way) };
            if corner.cost_from(grid, from) >= limit || !sight.strict().sees(corner.at, end.at) {
                return None;
            }
            *way.corners.get_mut(way.count)? = corner;
            (end, way.count) = (corner, way.count + 1);
        }
    }

    fn bend(&self, index: u32) -> &Bend {
        &self.bends[index as usize].0
    }

    fn add(&mut self, bend: Bend, next: u32) -> u32 {
        self.bends.push((bend, next));
        self.bends.len() as u32 - 1
    }
}

#[inline]
fn point_at(grid: &Grid, index: usize) -> [Fixed; 2] {
    point_of(grid.frame().in_level(grid.frame().cell(index)))
}

fn centre_of(grid: &Grid, index: usize, cost: u64) -> Bend {
    Bend { at: point_at(grid, index), out: [0; 2], rate: grid.terrain(index) as u8, cost }
}
