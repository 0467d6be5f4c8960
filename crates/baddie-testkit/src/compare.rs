//! Measures the hunter against the reference.

use std::collections::BTreeMap;

use baddie::platformer::{Body, Navigator, Trip};
use baddie::{Cell, Level};

use crate::bodies::{motor, scaled};
use crate::overlap::overlapped;
use crate::reference::search;

/// No trip should take longer than this many times the best.
pub const WORST_RATIO: f64 = 1.25;

/// Trips with a best time under this, in ticks, are left out of the ratios.
const SHORTEST_TIMED: u32 = 120;

/// The best time, in ticks, to each cell that the reference reaches, and still does with a body 5%
/// weaker or stronger. The other cells rest on luck.
pub fn best_times(level: &Level, body: &Body, start: Cell) -> BTreeMap<Cell, u32> {
    let mut best = search(level, body, start).ticks;
    for factor in [0.95, 1.05] {
        let other = search(level, &scaled(body, factor), start).ticks;
        best.retain(|cell, _| other.contains_key(cell));
    }
    best
}

/// Totals over any number of starts.
#[derive(Default)]
pub struct Score {
    /// How many starts were added.
    pub starts: usize,
    /// Cells that have a best time.
    pub cells: usize,
    /// Those of them that the graph does not reach, described.
    pub missed: Vec<String>,
    /// Trips that the graph planned, which is one to each cell that it reaches.
    pub trips: usize,
    /// Those that did not arrive or overlapped a solid or hazard, described.
    pub failed: Vec<String>,
    /// For each trip of two seconds or more to a counted cell, its time over the best, described.
    pub ratios: Vec<(f64, String)>,
    /// How many of those are over [`WORST_RATIO`].
    pub slow: usize,
    /// How many still are if the best time is that of a body 5% weaker, less 5%. The rest lose only
    /// to a shortcut that rests on luck.
    pub slow_without_luck: usize,
}

impl Score {
    /// Adds every trip from one start, given its [`best_times`].
    ///
    /// # Panics
    /// If the body cannot be placed at the start.
    pub fn add(&mut self, name: &str, level: &Level, body: &Body, start: Cell, best: &BTreeMap<Cell, u32>) {
        let mut navigator = Navigator::new(level, &motor(body));
        let reached = navigator.graph().reachable_cells(start).expect("a valid start");
        self.starts += 1;
        let describe = |goal: Cell| format!("{name}: {start} to {goal}");
        for &cell in best.keys() {
            self.cells += 1;
            self.missed.extend(reached.binary_search(&cell).is_err().then(|| describe(cell)));
        }
        let mut weaker = None;
        for goal in reached {
            let trip = navigator.trip(level, start, goal).expect("a valid goal");
            self.trips += 1;
            if !trip.arrived || trip.steps.iter().any(|step| overlapped(level, &step.body).is_some()) {
                self.failed.push(describe(goal));
            } else if let Some(ticks) =
                time_to_beat(best, goal, &trip).filter(|&ticks| ticks >= SHORTEST_TIMED)
            {
                let text = format!("{}, {} ticks against {ticks}", describe(goal), trip.ticks());
                let taken = trip.ticks() as f64;
                let ratio = trip.ticks() as f64 / f64::from(ticks);
                self.ratios.push((ratio, text));
                if ratio > WORST_RATIO {
                    let weaker =
                        weaker.get_or_insert_with(|| search(level, &scaled(body, 0.95), start).ticks);
                    self.slow += 1;
                    self.slow_without_luck +=
                        usize::from(taken > WORST_RATIO * 0.95 * f64::from(weaker[&goal]));
                }
            }
        }
        self.ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// The share of counted cells that the graph reaches.
    pub fn coverage(&self) -> f64 {
        1.0 - self.missed.len() as f64 / self.cells as f64
    }

    /// The ratio that this share of the timed trips do not exceed: 0.5 for the median, 1 for the worst.
    pub fn ratio(&self, share: f64) -> f64 {
        let index = (self.ratios.len().saturating_sub(1) as f64 * share).round() as usize;
        self.ratios.get(index).map_or(f64::NAN, |ratio| ratio.0)
    }
}

/// On a slope a trip may end in the next row of the goal's column, so it is held to the quicker of
/// the two cells.
fn time_to_beat(best: &BTreeMap<Cell, u32>, goal: Cell, trip: &Trip) -> Option<u32> {
    let end = trip.steps.last()?.body;
    let row = (end.position().y + end.size().y / 2.0).ceil() as i32 - 1;
    Some(*best.get(&goal)?.min(best.get(&Cell { row, ..goal }).unwrap_or(&u32::MAX)))
}
