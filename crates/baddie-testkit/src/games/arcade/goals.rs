//! Chooses trips that a player of a game could make, with no help from the planner.

use baddie::{Cell, Level, Rng};

use super::search::Search;
use super::{Game, Tuning};
use crate::rooms::pick;

const FIRST: Search = Search { hold: 0.1, grain: 1.0, most_states: 60_000 };
/// A goal must also be reached with these holds by a weaker body, so that it needs no perfect tick.
const SECOND: Search = Search { hold: 0.133, ..FIRST };
const WEAKER: f32 = 0.95;
/// Finer than the first, so that a goal is not said to need an ability for want of looking.
const WITHOUT_ABILITY: Search = Search { grain: 0.5, most_states: 120_000, ..FIRST };

const STARTS: usize = 4;
const MOST_TRIES: usize = 20;
const DRAWS: usize = 6;
/// In cells, along both axes together.
const SHORTEST_TRIP: i32 = 4;

/// A start, and a goal that can be reached from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// Where the body starts, at rest.
    pub start: Cell,
    /// Where it must stand.
    pub goal: Cell,
    /// The time that the search took to come to rest there.
    pub ticks: u32,
    /// Whether the goal is out of reach without the game's wall jump or dash.
    pub needs_ability: bool,
}

impl Game {
    /// Up to `count` trips with different goals, from a few random starts. Half need the game's ability
    /// if enough do, and each is the longest of several draws.
    pub fn trips(&self, level: &Level, count: usize) -> Vec<Trip> {
        let mut rng = Rng::new(!self.tuning.seed.unwrap_or(0));
        let cells = level.tiles().map(|(cell, _)| cell);
        let starts = Vec::from_iter(cells.filter(|&cell| self.place(level, cell).is_some()));
        if starts.is_empty() {
            return Vec::new();
        }
        // A start in a sealed pocket has no trips, and does not count.
        let tries = (0..MOST_TRIES).map(|_| self.trips_from(level, pick(&mut rng, &starts)));
        let mut open = Vec::from_iter(tries.filter(|trips| !trips.is_empty()).take(STARTS).flatten());
        let mut trips = Vec::new();
        while trips.len() < count && !open.is_empty() {
            let is_special = trips.len() % 2 == 0;
            let wanted = Vec::from_iter(open.iter().copied().filter(|trip| trip.needs_ability == is_special));
            let pool = if wanted.is_empty() { &open } else { &wanted };
            let mut draws = [(); DRAWS].map(|()| pick(&mut rng, pool));
            draws.sort_by_key(|trip| trip.ticks);
            let longest = draws[DRAWS - 1];
            open.retain(|trip| trip.goal != longest.goal);
            trips.push(longest);
        }
        trips
    }

    /// Every fair trip from a cell.
    pub fn trips_from(&self, level: &Level, start: Cell) -> Vec<Trip> {
        let first = FIRST.run(self, level, start);
        let weaker =
            Self::tuned(self.kind, Tuning { strength: WEAKER * self.tuning.strength, ..self.tuning });
        let second = SECOND.run(&weaker, level, start);
        let plain = self.kind.has_ability().then(|| {
            WITHOUT_ABILITY.run(
                &Self::tuned(self.kind, Tuning { ability: false, ..self.tuning }),
                level,
                start,
            )
        });
        // A search that gave up shows nothing about what it did not reach.
        let plain = plain.filter(|plain| plain.is_complete);
        let is_far =
            |goal: &Cell| (goal.column - start.column).abs() + (goal.row - start.row).abs() >= SHORTEST_TRIP;
        let goals =
            first.ticks.into_iter().filter(|(goal, _)| is_far(goal) && second.ticks.contains_key(goal));
        let needs_ability = |goal| plain.as_ref().is_some_and(|plain| !plain.ticks.contains_key(&goal));
        goals.map(|(goal, ticks)| Trip { start, goal, ticks, needs_ability: needs_ability(goal) }).collect()
    }
}
