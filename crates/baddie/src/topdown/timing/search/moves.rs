//! The moves from a node: a walk to the next haven, or a run.

use super::{NONE, Node, Query, Run, Search};
use crate::Cell;
use crate::base::fixed::{TILE, hypotenuse};
use crate::topdown::paths::{Cost, DIAGONAL, STRAIGHT, Step};
use crate::topdown::timing::windows::{Hold, NEVER};

/// The most cells in a run, and the most windows that it is tried for in a cell that is exposed.
const LONGEST_RUN: usize = 32;
const MOST_WINDOWS: usize = 6;
/// What counts against a route beside its time: seconds for a stop where a part will come, a share of each tick that it
/// waits there, and cells for a run that another body is in the way of.
const STOP: f64 = 0.125;
const LOITER: f64 = 0.25;
const CROWDED: Cost = 3;
/// The share of its time after the goal that does not count.
const AFTERWARD: f64 = 0.9;

impl Search<'_> {
    pub(super) fn expand(&mut self, node: Node, index: u32) {
        for step in self.query.grid.moves(node.cell) {
            if !self.is_exposed(node.cell, step) && self.is_haven(node.cell) {
                let time = node.time + self.travel_time.ticks_for(length_of(step));
                let toll = node.toll + self.travel_time.ticks_for(step.cost - length_of(step));
                self.offer(Node { cell: step.to, time, toll, run: None, parent: index, ..node });
            }
            self.run_along(node, index, step.by);
        }
    }

    fn is_exposed(&self, from: Cell, Step { to, by: [dx, dy], .. }: Step) -> bool {
        !self.is_haven(to)
            || dx != 0 && dy != 0 && ![[dx, 0], [0, dy]].iter().all(|&by| self.is_haven(from.plus(by)))
    }

    /// Tries each length of run one way. It starts and ends no further from exposed cells than a run-up.
    fn run_along(&mut self, node: Node, index: u32, way: [i32; 2]) {
        let grid = self.query.grid;
        let run_up = self.travel_time.run_up();
        let mut cells = [node.cell; LONGEST_RUN + 1];
        let mut last_exposed = (!self.is_haven(node.cell)).then_some(0);
        let mut dear = 0;
        for count in 1..=LONGEST_RUN {
            let from = cells[count - 1];
            let Some(step) = grid.moves(from).find(|step| step.by == way) else { return };
            if self.guide.clips_door(grid, from, way) {
                return;
            }
            (cells[count], dear) = (step.to, dear + step.cost - length_of(step));
            if self.is_exposed(from, step) {
                last_exposed = Some(count);
            }
            if last_exposed.is_some() {
                let toll = node.toll + self.travel_time.ticks_for(dear);
                self.try_run(Node { toll, ..node }, index, &cells[..=count], way);
            }
            let is_clear = self.is_haven(step.to) && count > last_exposed.unwrap_or(0) + run_up;
            if is_clear || self.guide.door_at(step.to).is_some() {
                return;
            }
        }
    }

    fn try_run(&mut self, node: Node, index: u32, cells: &[Cell], way: [i32; 2]) {
        let Query { machinery, grid, is_exposed, lateness, margin, .. } = *self.query;
        let travel_time = self.travel_time;
        let last = cells[cells.len() - 1];
        let door = self.guide.door_at(last);
        let cell = door.map_or(last, |door| door.to);
        if !grid.is_open(cell) {
            return;
        }
        let by = way.map(|part| part * (cells.len() as i32 - 1));
        let is_blocked = !node.has_landed && (self.query.is_blocked)(node.cell, by);
        if is_blocked && is_exposed && margin.is_some() {
            return;
        }
        let (leaves, lasts) = self.hold(cells, way);
        let has_walked = node.parent != NONE && node.run.is_none();
        let delay = if has_walked {
            travel_time.halt() + if node.has_run { 0.0 } else { lateness.into() }
        } else {
            0.0
        };
        let touches = door.is_some() && self.guide.dares() && self.left_from(last) == Some(0);
        let mut ready = (node.time + delay - 1e-6).ceil() as i32;
        for _ in 0..MOST_WINDOWS {
            let range = [ready, node.until - 1 - leaves];
            let memory = &mut *self.memory;
            let Some(start) = memory.windows.departure((machinery, grid), &memory.holds, range) else {
                return;
            };
            let time = f64::from(start + lasts);
            let next = self.spell(cell, start + lasts);
            let mut toll =
                node.toll + if is_blocked { travel_time.ticks_for(CROWDED * STRAIGHT) } else { 0.0 };
            toll += if self.is_haven(cell) { 0.0 } else { STOP * self.second };
            toll += if self.is_haven(node.cell) { 0.0 } else { LOITER * (f64::from(start) - node.time) };
            toll -= node.touched.map_or(0.0, |_| AFTERWARD * (time - node.time));
            let run =
                Some(Run { by, wait: start as u32, then: Default::default(), landing: cell, is_blocked });
            let touched = node.touched.or(touches.then_some(time));
            self.offer(Node {
                cell,
                time,
                toll,
                until: next[0],
                touched,
                run,
                has_run: true,
                has_landed: node.has_landed || self.is_haven(cell),
                parent: index,
                ..node
            });
            if next[1] == NEVER {
                return;
            }
            ready = next[1] + 1 - lasts;
        }
    }

    /// Lists the exposed cells that a run needs. Returns the ticks until it has left the first, and until it is over.
    fn hold(&mut self, cells: &[Cell], way: [i32; 2]) -> (i32, i32) {
        let Query { grid, havens, .. } = *self.query;
        let travel_time = self.travel_time;
        let count = (cells.len() - 1) as f64;
        let slack = travel_time.slack(way);
        let unit = hypotenuse(way[0] * TILE, way[1] * TILE) as f64;
        let time = |gone: f64| travel_time.time_at(gone.min(count) * unit, count * unit);
        let early = |gone: f64| time(gone) as i32;
        let late = |gone: f64| (time(gone) + travel_time.turning - 1e-2).ceil() as i32;
        let mut lasts = late(count) + travel_time.settling as i32;
        let holds = &mut self.memory.holds;
        holds.clear();
        let mut hold = |cell: Cell, ticks: [i32; 2]| {
            holds.extend(
                grid.wrapped(cell).filter(|&cell| !havens.is_open(cell)).map(|cell| Hold { cell, ticks }),
            );
        };
        for (pair, gone) in cells.windows(2).zip((0..).map(f64::from)) {
            let enters = early(gone + slack);
            let is_last = gone + 1.0 == count;
            hold(pair[1], [enters, if is_last { lasts } else { late(gone + 2.0 - slack) }]);
            for side in [[way[0], 0], [0, way[1]]].into_iter().filter(|_| !way.contains(&0)) {
                hold(pair[0].plus(side), [enters, late(gone + 1.0 - slack)]);
            }
        }
        if let Some(door) = self.guide.door_at(cells[cells.len() - 1]) {
            let is_exact = grid.mover().block().iter().all(|side| side % 2 == 1);
            let [first, last] = if is_exact { [count - 0.5; 2] } else { [count - 1.0, count] };
            lasts = late(last) + 1 + door.ticks as i32;
            hold(door.to, [early(first) + door.ticks as i32, lasts]);
        }
        (late(1.0 - slack), lasts)
    }
}

fn length_of(step: Step) -> Cost {
    if step.by.contains(&0) { STRAIGHT } else { DIAGONAL }
}
