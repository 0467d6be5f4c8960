//! The time to a goal from every spot: Dijkstra's search over the coarse graph, run backward and only as far as asked.
//!
//! When it runs out of spots it starts again from the nearest one to the goal that it has not come to. So a body
//! with no route is led to the nearest place that it can reach. Spots settle in the same order however often
//! the search pauses, so a field is known by its goal and how many it has settled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::avoid::Avoid;
use crate::Cell;
use crate::base::area::Area;
use crate::base::fixed::{TILE, cell_of, hypotenuse};
use crate::platformer::graph::{Cost, Ending, Ends, Goal, Graph, Inbound, Run, Standing};
use crate::platformer::terrain::{BLOCK, Side, Spot, SpotId};

const NO_PAGE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub cost: Cost,
    /// Where it stops walking or climbing, and the spot that a link leads to from there.
    pub leg_end: SpotId,
    pub landing: Option<SpotId>,
    /// Where the route ends.
    pub end: SpotId,
    run: Run,
    pub is_settled: bool,
    /// Whether that is the goal, and not only the nearest place to it.
    pub reaches: bool,
    /// Whether every link on the way is known to hold.
    pub is_proven: bool,
}

impl Entry {
    fn blank(spot: SpotId) -> Self {
        Self {
            cost: Cost::MAX,
            leg_end: spot,
            landing: None,
            end: spot,
            run: Run::default(),
            is_settled: false,
            reaches: false,
            is_proven: false,
        }
    }
}

#[inline]
fn stop_index(graph: &Graph, id: SpotId) -> Option<usize> {
    id.stop().filter(|&index| index < graph.stops.len())
}

#[derive(Clone, Default)]
pub(crate) struct Field {
    pub goal: Option<Goal>,
    pub avoided: Vec<Avoid>,
    /// How many turns it has taken, and how many it has been paid for, which is more after a restore.
    pub turns: u32,
    pub paid: u32,
    /// By block, where its entries start, and the blocks that have any.
    pages: Vec<u32>,
    paged: Vec<u32>,
    /// Those of the stops come first.
    entries: Vec<Entry>,
    /// Working space.
    ways: Vec<(SpotId, Cost)>,
    open: BinaryHeap<Reverse<(Cost, SpotId)>>,
    /// Places to wait, by their distance from the goal, from so many rings of blocks round it.
    nearest: BinaryHeap<Reverse<(i64, SpotId)>>,
    rings: i32,
}

/// What a field needs for its next turn.
pub(super) enum Turn {
    Settle(SpotId),
    /// Another place to wait.
    Seed,
    Done,
}

impl Field {
    pub fn restart(&mut self, graph: &Graph, goal: Goal) {
        self.paged.drain(..).for_each(|block| self.pages[block as usize] = NO_PAGE);
        self.pages.resize(graph.terrain.block_count(), NO_PAGE);
        self.entries.clear();
        self.entries.resize(graph.stops.len(), Entry::blank(SpotId::default()));
        self.open.clear();
        self.nearest.clear();
        (self.goal, self.turns, self.paid, self.rings) = (Some(goal), 0, 0, 0);
        for spot in goal.spots(&graph.terrain) {
            let off = (goal.xs.0 - spot.x).max(spot.x - goal.xs.1).clamp(0, TILE);
            let cost = (i64::from(off) * i64::from(graph.step_cost(spot.id)) / i64::from(TILE)) as Cost;
            self.seed(graph, spot.id, cost, true);
        }
        for (stop, _) in goal.block().into_iter().flat_map(|block| graph.stops.of_part(block)) {
            self.seed(graph, stop, 0, true);
        }
    }

    #[inline]
    pub fn entry(&self, graph: &Graph, spot: SpotId) -> Option<&Entry> {
        let Some((block, index)) = graph.terrain.locate(spot) else {
            return Some(&self.entries[stop_index(graph, spot)?]).filter(|entry| entry.is_settled);
        };
        let page = *self.pages.get(block).filter(|&&page| page != NO_PAGE)?;
        Some(&self.entries[page as usize + index]).filter(|entry| entry.is_settled)
    }

    pub fn mark_proven(&mut self, graph: &Graph, spot: SpotId) {
        if let Some(index) = self.index(graph, spot) {
            self.entries[index].is_proven = true;
        }
    }

    /// Each spot that it has settled.
    pub fn settled<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (&'a Spot, &'a Entry)> {
        let of_block = |&block: &u32| {
            graph
                .terrain
                .spots_of(block as usize)
                .iter()
                .zip(&self.entries[self.pages[block as usize] as usize..])
        };
        self.paged.iter().flat_map(of_block).filter(|(_, entry)| entry.is_settled)
    }

    #[inline]
    fn index(&mut self, graph: &Graph, spot: SpotId) -> Option<usize> {
        let Some((block, index)) = graph.terrain.locate(spot) else { return stop_index(graph, spot) };
        if self.pages[block] == NO_PAGE {
            self.pages[block] = self.entries.len() as u32;
            self.paged.push(block as u32);
            self.entries.resize(self.entries.len() + graph.terrain.spots_of(block).len(), Entry::blank(spot));
        }
        Some(self.pages[block] as usize + index)
    }

    fn seed(&mut self, graph: &Graph, spot: SpotId, cost: Cost, reaches: bool) {
        let entry = Entry {
            cost,
            leg_end: spot,
            landing: None,
            end: spot,
            run: Run::ending(!reaches || self.goal.is_some_and(|goal| goal.ending == Ending::AtRest)),
            is_settled: false,
            reaches,
            is_proven: true,
        };
        if let Some(index) = self.index(graph, spot) {
            self.offer(index, spot, entry);
        }
    }

    #[inline]
    fn offer(&mut self, index: usize, spot: SpotId, entry: Entry) {
        let known = &mut self.entries[index];
        if entry.cost < known.cost && !known.is_settled {
            *known = entry;
            self.open.push(Reverse((entry.cost, spot)));
        }
    }

    pub(super) fn next_turn(&mut self, graph: &Graph) -> Turn {
        while let Some(&Reverse((_, spot))) = self.open.peek() {
            if self.entry(graph, spot).is_none() {
                return Turn::Settle(spot);
            }
            self.open.pop();
        }
        if self.nearest.is_empty() && self.has_all_rings(graph) { Turn::Done } else { Turn::Seed }
    }

    /// Settles the spot of [`Turn::Settle`], whose piece must have its links. Returns the steps that it counts for.
    pub fn settle(&mut self, graph: &Graph, id: SpotId) -> u32 {
        self.open.pop();
        self.turns += 1;
        let Some(index) = self.index(graph, id) else { return 1 };
        self.entries[index].is_settled = true;
        let mut here = Entry { is_settled: false, ..self.entries[index] };
        // It does not ride anywhere only to wait there.
        let steps = if graph.stops.len() > 0 && here.reaches { self.offer_parts(graph, id, here) } else { 0 };
        let Some(spot) = graph.terrain.spot(id) else { return 1 + steps };
        if id.is_ladder() {
            here.run = Run::ending(false);
        }
        for from in [-1, 1].into_iter().filter_map(|direction| spot.next(direction)) {
            if let Some(index) = self
                .index(graph, from)
                .filter(|_| !self.avoided.iter().any(|avoid| avoid.bars_step(from, id)))
            {
                let way = id.cell().column - from.cell().column;
                let is_walled = spot.side(way) == Side::Wall;
                let (run, cost) = graph.inertia.extend(here.run, way, is_walled, graph.step_cost(id));
                self.offer(index, from, Entry { cost: here.cost.saturating_add(cost), run, ..here });
            }
        }
        steps + graph.inbound(spot.piece).map_or(1, |inbound| self.offer_links(graph, inbound, spot, here))
    }

    #[inline(never)]
    fn offer_parts(&mut self, graph: &Graph, to: SpotId, here: Entry) -> u32 {
        let mut ways = std::mem::take(&mut self.ways);
        let is_better = |id: SpotId, cost: Cost| match stop_index(graph, id) {
            Some(index) => here.cost.saturating_add(cost) < self.entries[index].cost,
            None => self.entry(graph, id).is_none(),
        };
        let steps = graph.ways_by_parts(to, is_better, &mut ways);
        for (from, cost) in ways.drain(..) {
            let is_barred =
                graph.stops.get(from).is_some_and(|stop| self.avoided.contains(&Avoid::part(stop.part)));
            if let Some(index) = self.index(graph, from).filter(|_| !is_barred) {
                let cost = here.cost.saturating_add(cost);
                let run = Run::ending(false);
                self.offer(
                    index,
                    from,
                    Entry { cost, leg_end: from, landing: Some(to), run, is_proven: false, ..here },
                );
            }
        }
        self.ways = ways;
        steps
    }

    /// The cost of the next spot that it would settle, if that reaches the goal.
    pub fn frontier(&mut self, graph: &Graph) -> Option<Cost> {
        let Turn::Settle(spot) = self.next_turn(graph) else { return None };
        let index = self.index(graph, spot)?;
        Some(self.entries[index]).filter(|entry| entry.reaches).map(|entry| entry.cost)
    }

    fn offer_links(&mut self, graph: &Graph, inbound: &Inbound, to: &Spot, here: Entry) -> u32 {
        let links = inbound.links.as_ref().map_or(&[][..], |links| &links.all);
        let is_finish =
            here.end == to.id && here.reaches && self.goal.is_some_and(|goal| goal.is_crossed_on(to));
        let mut verdicts = inbound
            .verdicts
            .iter()
            .filter(|known| known.1 == Standing::Applied)
            .map(|known| &known.0)
            .peekable();
        for link in links {
            while verdicts.next_if(|verdict| verdict.from < link.from).is_some() {}
            let slow = match verdicts
                .peek()
                .filter(|verdict| verdict.from == link.from)
                .map(|verdict| &verdict.proof)
            {
                None => None,
                Some(Some(proof)) if proof.is_safe() || is_finish && proof.touches >> to.index & 1 != 0 => {
                    Some(proof).filter(|proof| proof.delay > 0)
                }
                Some(_) => continue,
            };
            let ends = Ends { from: link.from, to: to.piece };
            let Some(first) = self
                .index(graph, link.from)
                .filter(|_| !self.avoided.iter().any(|avoid| avoid.bars_link(graph, ends)))
            else {
                continue;
            };
            for (index, from) in graph.terrain.piece(link.from).iter().enumerate() {
                let Some(cost) = link.cost(index, to.index.into()) else { continue };
                let cost = slow.map_or(cost, |proof| graph.slow_cost(proof, [from.id, to.id], cost));
                let columns = to.id.cell().column - from.id.cell().column;
                let is_walled = to.id.is_ladder() || to.side(columns) == Side::Wall;
                let (run, cost) = graph.inertia.extend(here.run, columns, is_walled, cost);
                let cost = here.cost.saturating_add(cost);
                let landing = Some(to.id);
                self.offer(
                    first + index,
                    from.id,
                    Entry { cost, leg_end: from.id, landing, run, is_proven: false, ..here },
                );
            }
        }
        2 + links.len() as u32 * 2 / 3
    }

    fn has_all_rings(&self, graph: &Graph) -> bool {
        self.rings > (graph.level().width().max(graph.level().height()) + BLOCK) / BLOCK + 1
    }

    /// Takes a [`Turn::Seed`]. Returns the steps that it counts for.
    pub fn seed_nearest(&mut self, graph: &Graph) -> u32 {
        self.turns += 1;
        let (x, feet) = self.goal.map_or((0, 0), |goal| goal.centre);
        let covered = i64::from((self.rings - 1) * BLOCK) * i64::from(TILE);
        if let Some(&Reverse((distance, spot))) = self.nearest.peek()
            && (distance <= covered || self.has_all_rings(graph))
        {
            self.nearest.pop();
            self.seed(graph, spot, 0, false);
            return 1;
        }
        let whole = graph.terrain.whole();
        let middle = Cell::new(
            cell_of(x).clamp(whole.left, whole.right),
            cell_of(feet).clamp(whole.top, whole.bottom),
        );
        let ring = Area::of(middle).grown(self.rings * BLOCK, self.rings * BLOCK);
        let half_width = graph.motor().physics.half_width;
        let left = ring.left;
        let right = ring.right;
        let top = ring.top;
        let bottom = ring.bottom;
        let rows = [top, bottom].map(|row| Area::new((left, right), (row, row)));
        let columns = [left, right].map(|column| Area::new((column, column), (top + BLOCK, bottom - BLOCK)));
        let sides = rows.into_iter().chain(columns).take(if self.rings == 0 { 1 } else { 4 });
        let mut steps = 1;
        for block in sides.flat_map(|side| graph.terrain.blocks_in(side)) {
            steps += 1 + graph.terrain.spots_of(block).len() as u32;
            for spot in graph.terrain.spots_of(block) {
                if self.entry(graph, spot.id).is_none() {
                    let penalty = if spot.is_precarious(half_width) { 2 * i64::from(TILE) } else { 0 };
                    self.nearest.push(Reverse((hypotenuse(spot.x - x, spot.feet - feet) + penalty, spot.id)));
                }
            }
        }
        self.rings += 1;
        steps
    }
}
