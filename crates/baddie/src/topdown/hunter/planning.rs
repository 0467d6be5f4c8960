//! Chooses the goal to go down to, within the tick's search budget.

use super::Errand;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, HALF, TILE, cell_of};
use crate::base::random::StateHash;
use crate::base::stored::{Stored, stored};
use crate::topdown::Motor;
use crate::topdown::navigator::{Answer, Goal, Request, Route, Searches};
use crate::topdown::paths::Grid;
use crate::{Cell, Level, Target};

/// A hunter counts a search against its own `search_budget` even if someone else has already made it, so
/// that what the navigator happens to hold never changes what the hunter does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    /// What it last had an answer for, and where it goes for that. They differ with no route.
    answer: Option<(Paid, Option<Goal>)>,
    /// A search that ran out of steps. It is finished before another is begun, or a moving target
    /// would never be found.
    searching: Option<Paid>,
    stalled: bool,
    pub route: Route,
    /// Whether what it wants on this tick is a place, and not a body.
    pub is_fixed: bool,
}
stored!(Plan { answer, searching, stalled } added "plan" { route } skip { is_fixed });

/// The steps put toward a goal on earlier ticks. They still count after an edit, or a level that keeps
/// changing would never be searched to the end.
#[derive(Clone, Copy, Debug)]
struct Paid {
    wanted: Goal,
    steps: u32,
}

/// The number between its fields is not used. Version 1 has a grid's stamp there.
impl Stored for Paid {
    fn save(&self, out: &mut Vec<u8>) {
        (self.wanted, 0_u64, self.steps).save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let (wanted, _, steps): (_, u64, _) = Stored::load(input)?;
        Some(Self { wanted, steps })
    }
}

impl Plan {
    pub fn is_searching(&self) -> bool {
        self.searching.is_some()
    }

    /// Whether it has nowhere to go until a search ends.
    pub fn is_stalled(&self) -> bool {
        self.stalled
    }

    pub fn has_no_route(&self) -> bool {
        self.answer.is_some_and(|(paid, goal)| goal != Some(paid.wanted))
    }

    pub fn goal(&self) -> Option<Goal> {
        self.answer?.1
    }

    /// Waits for the grid.
    pub fn stall(&mut self, wanted: Option<Goal>) {
        let searching = wanted.map(|wanted| Paid { wanted, steps: 0 });
        *self = Self { searching, stalled: wanted.is_some(), ..Self::default() };
    }

    /// The goal to follow, whose [slope](Route::slope) is right for all of some cells in one region. `budget` is
    /// used up if that takes more.
    pub fn update(
        &mut self,
        searches: &mut Searches<'_>,
        (cells, heading): (impl Iterator<Item = Cell> + Clone, [i32; 2]),
        wanted: Option<Goal>,
        budget: &mut u32,
    ) -> Option<Goal> {
        let Some(wanted) = wanted else {
            *self = Self::default();
            return None;
        };
        let answer = self.answer;
        let begun = self.searching.filter(|paid| paid.steps > 0);
        let paid = begun.or(answer.map(|(paid, _)| paid).filter(|paid| paid.wanted == wanted));
        let mut paid = paid.unwrap_or(Paid { wanted, steps: 0 });
        let goal = cells.clone().next().and_then(|cell| searches.map.within_reach(cell, paid.wanted));
        let mut find = |goal: Goal, paid: Paid| {
            let allowance = paid.steps.saturating_add(*budget);
            let request = Request { goal, allowance, heading, is_fixed: self.is_fixed };
            searches.find_way(request, cells.clone(), &mut self.route)
        };
        let found = goal.map_or(Answer::Found, |goal| find(goal, paid));
        if found == Answer::Found {
            self.answer = Some((paid, goal));
            self.searching = None;
            self.stalled = false;
            return goal;
        }
        let earlier = answer.and_then(|(paid, goal)| goal.filter(|&goal| find(goal, paid) == Answer::Found));
        // One that has yet to begin is free to take up a newer goal, which others are more likely to share.
        paid.steps =
            if found == Answer::Refused { 0 } else { paid.steps.saturating_add(std::mem::take(budget)) };
        self.searching = Some(paid);
        self.stalled = earlier.is_none();
        earlier
    }
}

pub(super) fn goal_of(level: &Level, motor: &Motor, errand: Errand) -> Option<Goal> {
    Some(match errand {
        Errand::Seek(Target::None) => return None,
        Errand::Seek(Target::Cell(cell)) => Goal::Reach(Area::of(cell)),
        Errand::Seek(Target::Body(body)) | Errand::Hold(body) => {
            let half = [body.half_width, body.half_height].map(|half| half.max(1));
            let centre = level.wrapped_point(body.centre());
            let block = motor.lattice(1).block;
            let [columns, rows] = [0, 1].map(|axis| {
                let within = |reach: Fixed| {
                    (cell_of(centre[axis] - reach) + 1 - block[axis], cell_of(centre[axis] + reach - 1))
                };
                // Of the spare room in its block, a stepping body can close in by whole steps only.
                let step = TILE.checked_div(motor.steps_a_tile).unwrap_or(1);
                let spare = (block[axis] * HALF - motor.half[axis]) % step;
                Some(within(half[axis] - spare)).filter(|(first, last)| first <= last).unwrap_or(within(1))
            });
            Goal::Reach(Area::new(columns, rows))
        }
        Errand::Flee(threat) => Goal::Flee(threat),
    })
}

/// A number that is the same for hunters whose costs are on one field.
pub(super) fn key_of(goal: Option<Goal>, grid: &Grid) -> u64 {
    let parts = match goal {
        None => return 0,
        Some(Goal::Reach(Area { left, right, top, bottom })) => [left, right, top, bottom],
        Some(Goal::Flee(Cell { column, row })) => [column, i32::MIN, row, i32::MIN],
    };
    let mut hash = StateHash::default();
    parts.into_iter().for_each(|part| hash.add(part));
    hash.add(grid.stamp());
    hash.add(grid.mover().diagonal());
    hash.finish()
}
