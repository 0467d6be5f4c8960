//! Dijkstra's search, or A*, over some [`NavGraph`] near a body. Its user takes one place at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::nav_graph::{Cost, Direction, Edge, NavGraph, Place, Unfinished};

/// A place's slot repeats every 64 rows and columns. Of two that share one, the later is taken to be out of range.
const SLOTS: usize = 64 * 64 * 2;

#[derive(Clone, Copy)]
struct Slot {
    place: Place,
    /// Until it is settled, the least cost that does not rest on a link in doubt.
    cost: Cost,
    parent: Place,
    is_settled: bool,
}

const FREE: Slot =
    Slot { place: Place { bits: u32::MAX }, cost: Cost::MAX, parent: Place { bits: 0 }, is_settled: false };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    /// The cost with the least that is left, and then the greater cost first.
    rank: u64,
    place: Place,
    parent: Place,
    is_link: bool,
}

#[derive(Default)]
pub(crate) struct Search {
    slots: Vec<Slot>,
    used: Vec<u16>,
    open: BinaryHeap<Reverse<Offer>>,
    edges: Vec<Edge>,
    work: u32,
    /// Soonest first.
    pub reached: Vec<(Place, Cost)>,
}

#[inline]
fn slot_of(place: Place) -> usize {
    ((place.bits >> 15 & 63) << 7 | place.bits & 127) as usize
}

impl Search {
    pub fn restart(&mut self, starts: impl IntoIterator<Item = (Place, Cost)>) {
        self.slots.resize(SLOTS, FREE);
        self.used.drain(..).for_each(|slot| self.slots[usize::from(slot)] = FREE);
        self.open.clear();
        self.reached.clear();
        for (place, cost) in starts {
            self.offer(place, Edge { place, cost, is_link: false }, 0);
        }
    }

    /// The edges that it has looked at since it was last asked.
    pub fn take_work(&mut self) -> u32 {
        std::mem::take(&mut self.work)
    }

    /// `Cost::MAX` for a place that it has not settled.
    #[inline]
    pub fn cost(&self, place: Place) -> Cost {
        self.settled(place).map_or(Cost::MAX, |slot| slot.cost)
    }

    /// A settled place, and then each on the way back to its start.
    pub fn chain(&self, place: Place) -> impl Iterator<Item = (Place, Cost)> + '_ {
        let parent = |slot: &&Slot| self.settled(slot.parent).filter(|_| slot.parent != slot.place);
        std::iter::successors(self.settled(place), parent).map(|slot| (slot.place, slot.cost))
    }

    /// Settles the next place, unless it costs more than `limit`. `holds` is asked of a link that it would come by,
    /// with the place that it is offered from and then its own.
    #[inline]
    pub fn settle(
        &mut self,
        limit: Cost,
        mut holds: impl FnMut(Place, Place) -> Result<bool, Unfinished>,
    ) -> Result<Option<(Place, Cost)>, Unfinished> {
        while let Some(Reverse(Offer { rank, place, parent, is_link })) = self.open.pop() {
            let slot = &mut self.slots[slot_of(place)];
            let cost = !(rank as Cost);
            if rank >> 32 > limit.into() {
                break;
            } else if !slot.is_settled && (!is_link || holds(parent, place)?) {
                *slot = Slot { place, cost, parent, is_settled: true };
                self.reached.push((place, cost));
                return Ok(Some((place, cost)));
            }
        }
        Ok(None)
    }

    /// Offers the moves from a settled place. `weigh` gives an edge's cost and the least that is left after it, or bars it.
    #[inline]
    pub fn expand(
        &mut self,
        nav: &mut dyn NavGraph,
        (from, cost): (Place, Cost),
        direction: Direction,
        mut weigh: impl FnMut(&dyn NavGraph, &Edge) -> Option<(Cost, Cost)>,
    ) -> Result<(), Unfinished> {
        self.edges.clear();
        nav.edges(from, direction, &mut self.edges)?;
        self.work += self.edges.len() as u32;
        for index in 0..self.edges.len() {
            let edge = self.edges[index];
            if !self.slots[slot_of(edge.place)].is_settled
                && let Some((more, left)) = weigh(nav, &edge)
            {
                self.offer(from, Edge { cost: cost.saturating_add(more), ..edge }, left);
            }
        }
        Ok(())
    }

    /// Runs to a limit, going on only from the places that pass a test. Links are proven as far as the budget goes, the
    /// nearest first, and the rest are trusted.
    pub fn flood(
        &mut self,
        nav: &mut dyn NavGraph,
        (direction, limit): (Direction, Cost),
        mut passes: impl FnMut(Place, Cost) -> bool,
    ) -> Result<(), Unfinished> {
        let holds = |nav: &mut dyn NavGraph, near: Place, far: Place| {
            let [from, to] = if direction == Direction::Forward { [near, far] } else { [far, near] };
            Ok(nav.holds(from, to).unwrap_or(true))
        };
        while let Some((place, cost)) = self.settle(limit, |near, far| holds(nav, near, far))? {
            if passes(place, cost) {
                self.expand(nav, (place, cost), direction, |_, edge| Some((edge.cost, 0)))?;
            }
        }
        Ok(())
    }

    /// Runs to a limit without leaving the ground.
    pub fn walk(&mut self, nav: &mut dyn NavGraph, limit: Cost) -> Result<(), Unfinished> {
        while let Some(from) = self.settle(limit, |_, _| Ok(true))? {
            self.expand(nav, from, Direction::Backward, |_, edge| (!edge.is_link).then_some((edge.cost, 0)))?;
        }
        Ok(())
    }

    #[inline]
    fn settled(&self, place: Place) -> Option<&Slot> {
        self.slots.get(slot_of(place)).filter(|slot| slot.is_settled && slot.place == place)
    }

    #[inline]
    fn offer(&mut self, parent: Place, Edge { place, cost, is_link }: Edge, left: Cost) {
        let slot = &mut self.slots[slot_of(place)];
        if slot.place == FREE.place {
            slot.place = place;
            self.used.push(slot_of(place) as u16);
        }
        if slot.place == place && cost < slot.cost {
            slot.cost = if is_link { slot.cost } else { cost };
            let rank = u64::from(cost.saturating_add(left)) << 32 | u64::from(!cost);
            self.open.push(Reverse(Offer { rank, place, parent, is_link }));
        }
    }
}
