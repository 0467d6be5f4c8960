//! Safe-interval path planning: A* over cells and the windows in which each is safe. Ticks are counted from now.
//!
//! A route goes on past a goal that is exposed, until it is in a haven again.

mod moves;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Guide;
use super::travel_time::TravelTime;
use super::windows::{Hold, NEVER, Windows};
use crate::base::fixed::{Fixed, hypotenuse};
use crate::base::stored::stored;
use crate::level::machinery::Machinery;
use crate::topdown::Motor;
use crate::topdown::paths::{Cost, Grid};
use crate::{Cell, Level};

/// In seconds: the most that a route may wait in all, and how long it must stay alive after its goal if no haven is near.
const LONGEST_WAIT: u32 = 30;
const AFTERMATH: f64 = 4.0;
const FURTHEST_HORIZON: f64 = (1 << 17) as f64;
const NONE: u32 = u32::MAX;

/// What to search for.
#[derive(Clone, Copy)]
pub(in crate::topdown) struct Query<'a> {
    pub machinery: &'a Machinery,
    pub motor: &'a Motor,
    /// Whether a move from a cell, in cells, is kept from it by another body.
    pub is_blocked: &'a dyn Fn(Cell, [i32; 2]) -> bool,
    /// Whether it is where a part comes, and so cannot wait for others.
    pub is_exposed: bool,
    /// Where the body fits, and where it does within the fence.
    pub grid: &'a Grid,
    pub havens: &'a Grid,
    /// The cells that it can start from, each with the move to it.
    pub starts: [Option<(Cell, [Fixed; 2])>; 4],
    /// The steps of the guide that have been paid for, or `None` if any haven will do.
    pub allowance: Option<u32>,
    /// The ticks for which it stays where it is, and by which it may be late for a first run from elsewhere.
    pub stays: u32,
    pub lateness: u32,
    /// The ticks that it keeps clear of parts by. With none, it does not mind other bodies either.
    pub margin: Option<u32>,
    /// Whether to take it that the start is safe, since nothing that is true leads anywhere.
    pub is_desperate: bool,
    pub most_nodes: u32,
}

/// The start of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::topdown) struct Itinerary {
    /// Where its first run starts, or with none where it ends.
    pub via: Cell,
    pub run: Option<Run>,
    /// If not, it ends in the haven that is nearest to the goal.
    pub arrives: bool,
}
stored!(Itinerary { via, run, arrives } if |it| {
    let cells = [it.via, it.run.map_or(it.via, |run| run.landing)];
    cells.iter().all(|cell| cell.column.unsigned_abs().max(cell.row.unsigned_abs()) <= Level::MAX_SIDE as u32)
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::topdown) struct Run {
    /// In cells.
    pub by: [i32; 2],
    /// The ticks until it starts.
    pub wait: u32,
    /// The first few that follow it before it comes to a haven, and where that is.
    pub then: [[i8; 2]; 7],
    pub landing: Cell,
    /// Whether another body is in the way of them.
    pub is_blocked: bool,
}
stored!(Run { by, wait, then, landing, is_blocked } if |run| run.by.iter().all(|part| part.unsigned_abs() <= 64));

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    time: f64,
    /// What is added to its time to rank it.
    toll: f64,
    /// The first tick on which the cell is no longer safe.
    until: i32,
    /// When it came to the goal.
    touched: Option<f64>,
    /// The run that led here, with no landing yet.
    run: Option<Run>,
    has_run: bool,
    /// Whether a run has brought it to a haven. Other bodies count only until then.
    has_landed: bool,
    parent: u32,
    /// The node before it in the same cell.
    sibling: u32,
}

/// Memory for the search, which holds nothing from one use to the next.
#[derive(Clone, Default)]
pub(in crate::topdown) struct Timetable {
    pub searched: u64,
    windows: Windows,
    nodes: Vec<Node>,
    /// The latest node in each cell.
    latest: Vec<u32>,
    /// The estimate in eighths of a tick, the cost that is left, and the node.
    open: BinaryHeap<Reverse<(u64, Cost, u32)>>,
    holds: Vec<Hold>,
}

struct Search<'a> {
    query: &'a Query<'a>,
    guide: &'a mut Guide,
    travel_time: TravelTime,
    second: f64,
    memory: &'a mut Timetable,
}

impl Timetable {
    /// It is `None` if no haven can be reached.
    pub fn search(&mut self, query: &Query<'_>, guide: &mut Guide) -> Option<Itinerary> {
        self.latest.resize(query.grid.cell_count(), NONE);
        let travel_time = TravelTime::new(query.motor);
        let second = query.motor.tick_rate().into();
        let mut search = Search { query, guide, travel_time, second, memory: self };
        search.begin();
        let itinerary = search.finish().map(|(end, arrives)| search.itinerary(end, arrives));
        self.searched += self.nodes.len() as u64;
        self.nodes.drain(..).for_each(|node| self.latest[query.grid.number_of(node.cell)] = NONE);
        self.open.clear();
        itinerary
    }
}

impl Search<'_> {
    fn begin(&mut self) {
        let Query { grid, starts, motor, margin, stays, is_desperate, .. } = *self.query;
        let left = starts.into_iter().flatten().filter_map(|(cell, _)| self.left_from(cell)).max();
        let horizon =
            f64::from(LONGEST_WAIT * motor.tick_rate()) + 2.0 * self.travel_time.ticks_for(left.unwrap_or(0));
        self.memory.windows.restart(grid, horizon.min(FURTHEST_HORIZON) as u32, margin);
        for (cell, [dx, dy]) in starts.into_iter().flatten() {
            let length = hypotenuse(dx, dy) as f64;
            let travel_time = self.travel_time;
            let onto = match length {
                0.0 => 0.0,
                _ if self.is_haven(cell) => travel_time.ticks_over(length) + travel_time.halt(),
                _ => travel_time.time_at(length, length) + travel_time.turning + travel_time.settling,
            };
            let time = onto + f64::from(stays);
            let until = if is_desperate { NEVER } else { self.spell(cell, 0)[0] };
            let touched = (self.left_from(cell) == Some(0)).then_some(time);
            if time < until.into() {
                let toll = 0.0;
                let parent = NONE;
                let sibling = NONE;
                self.offer(Node {
                    cell,
                    time,
                    toll,
                    until,
                    touched,
                    run: None,
                    has_run: false,
                    has_landed: false,
                    parent,
                    sibling,
                });
            }
        }
    }

    /// The node that the best route ends in, and whether it gets to the goal.
    fn finish(&mut self) -> Option<(u32, bool)> {
        let mut nearest: Option<(Cost, u32)> = None;
        while let Some(Reverse((_, left, index))) = self.memory.open.pop() {
            let node = self.memory.nodes[index as usize];
            let is_haven = self.is_haven(node.cell);
            if node.touched.is_some_and(|touched| is_haven || node.time > touched + AFTERMATH * self.second) {
                return Some((index, true));
            } else if is_haven && nearest.is_none_or(|nearest| left < nearest.0) {
                nearest = Some((left, index));
            }
            if self.memory.nodes.len() < self.query.most_nodes as usize && !self.is_outdone(&node, index) {
                self.expand(node, index);
            }
        }
        nearest.map(|(_, index)| (index, false))
    }

    fn itinerary(&self, end: u32, arrives: bool) -> Itinerary {
        let nodes = &self.memory.nodes;
        let mut node = &nodes[end as usize];
        let mut itinerary = Itinerary { via: node.cell, run: None, arrives };
        let mut landing = node.cell;
        let mut is_blocked = false;
        let mut then = [[0; 2]; 7];
        while let Some(parent) = nodes.get(node.parent as usize) {
            if self.is_haven(node.cell) {
                (landing, is_blocked, then) = (node.cell, false, Default::default());
            }
            if let Some(run) = node.run {
                is_blocked |= run.is_blocked;
                (itinerary.via, itinerary.run) =
                    (parent.cell, Some(Run { then, landing, is_blocked, ..run }));
                then.rotate_right(1);
                then[0] = run.by.map(|part| part as i8);
            }
            node = parent;
        }
        itinerary
    }

    fn offer(&mut self, mut node: Node) {
        let Some(left) = (if node.touched.is_some() { Some(0) } else { self.left_from(node.cell) }) else {
            return;
        };
        node.touched = node.touched.or((left == 0).then_some(node.time));
        if self.is_outdone(&node, NONE) {
            return;
        }
        let index = self.memory.nodes.len() as u32;
        let memory = &mut *self.memory;
        node.sibling = std::mem::replace(&mut memory.latest[self.query.grid.number_of(node.cell)], index);
        memory.nodes.push(node);
        let estimate = node.time + node.toll + self.travel_time.ticks_for(left);
        memory.open.push(Reverse(((8.0 * estimate + 0.37) as u64, left, index)));
    }

    /// Whether another node is in the same window no later, and ranks no worse.
    fn is_outdone(&self, node: &Node, index: u32) -> bool {
        const ROUNDING: f64 = 1.0 / 64.0;
        let nodes = &self.memory.nodes;
        let mut next = self.memory.latest[self.query.grid.number_of(node.cell)];
        while let Some(other) = nodes.get(next as usize).filter(|_| next != index) {
            if (other.until, other.touched.is_some()) == (node.until, node.touched.is_some())
                && other.time + other.toll <= node.time + node.toll + ROUNDING
                && (other.time <= node.time + ROUNDING || node.until == NEVER && node.run.is_none())
            {
                return true;
            }
            next = other.sibling;
        }
        false
    }

    fn left_from(&mut self, cell: Cell) -> Option<Cost> {
        self.query.allowance.map_or(Some(0), |allowance| self.guide.least(self.query.grid, cell, allowance))
    }

    fn is_haven(&self, cell: Cell) -> bool {
        self.query.havens.is_open(cell)
    }

    fn spell(&mut self, cell: Cell, tick: i32) -> [i32; 2] {
        if self.is_haven(cell) {
            return [NEVER; 2];
        }
        self.memory.windows.next_spell((self.query.machinery, self.query.grid), cell, tick)
    }
}
