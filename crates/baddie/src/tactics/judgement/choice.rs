//! Which opponent to go after: the one that it can reach soonest.

use crate::base::stored::stored;
use crate::brain::nav_graph::{Cost, End, Estimate, NavGraph, STRIDE, Unfinished, straight};
use crate::{Focus, Observation, Situation, Target};

/// It times the routes to so many of the nearest in a straight line, and to one of the rest in turn, or more while it
/// has a route to none.
const NEAREST: usize = 3;
const IN_TURN: usize = 8;
/// After a change of target it keeps to the new one for a second, and twice as long after each further change.
const MOST_DOUBLINGS: u8 = 4;
/// One that is this near is taken whatever it had resolved.
const AT_HAND: Cost = 2 * STRIDE;
/// It forgets its changes after so many reviews with no cause for one.
const CALM: u8 = 20;
/// It reviews its choice this often in a second.
const REVIEWS: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Choice {
    /// The ticks until its next review.
    wait: u16,
    /// Whether its target was chosen by time, and not only for being nearest.
    is_timed: bool,
    /// That of the route to it, if there was one.
    pub cost: Option<Cost>,
    changes: u8,
    /// The reviews since it last changed, and since it last had cause to.
    kept: u8,
    calm: u8,
    turn: u16,
}
stored!(Choice { wait, is_timed, cost, changes, kept, calm, turn });

impl Choice {
    /// The opponent for this tick, among those that pass a test.
    #[inline(always)]
    pub fn pick(
        &mut self,
        focus: &mut Focus,
        situation: &Situation<'_>,
        nav: &mut dyn NavGraph,
        test: &dyn Fn(&Observation) -> bool,
    ) -> Option<Observation> {
        let current = focus.current(situation).filter(test);
        self.wait = self.wait.saturating_sub(1);
        if current.is_some() && self.wait > 0 {
            return current;
        }
        self.pick_again(current, focus, situation, nav, test)
    }

    #[inline(never)]
    fn pick_again(
        &mut self,
        current: Option<Observation>,
        focus: &mut Focus,
        situation: &Situation<'_>,
        nav: &mut dyn NavGraph,
        test: &dyn Fn(&Observation) -> bool,
    ) -> Option<Observation> {
        if current.is_none() {
            *self = Self { changes: self.changes, ..Self::default() };
        }
        let picked = match self.review(current, situation, nav, test) {
            Ok(picked) => picked,
            Err(Unfinished) => {
                self.wait = 2;
                current.or_else(|| focus.pick_among(situation, test))
            }
        };
        focus.set(picked.as_ref());
        picked
    }

    fn review(
        &mut self,
        current: Option<Observation>,
        situation: &Situation<'_>,
        nav: &mut dyn NavGraph,
        test: &dyn Fn(&Observation) -> bool,
    ) -> Result<Option<Observation>, Unfinished> {
        let Situation { level, me, opponents, .. } = *situation;
        let distance = |other: &Observation| straight(level, me.centre(), other.centre());
        let mut near = [(i64::MAX, u64::MAX, usize::MAX); NEAREST];
        for (index, other) in opponents.iter().enumerate() {
            let [dx, dy] = level.offset(me.centre(), other.centre()).map(i64::from);
            let entry = (dx * dx + dy * dy, other.id, index);
            if entry.0 <= near[NEAREST - 1].0
                && entry < near[NEAREST - 1]
                && test(&other.nearest_to(level, &me))
            {
                near[NEAREST - 1] = entry;
                near.sort_unstable();
            }
        }
        let (earlier, later) = opponents.split_at(usize::from(self.turn) % opponents.len().max(1));
        let nearest = near.iter().filter_map(|entry| opponents.get(entry.2));
        let rivals = nearest.chain(later.iter().chain(earlier).take(IN_TURN));
        // With no route to any, it makes for the nearest in a straight line.
        let mut time = |other: &Observation| {
            let Estimate { reaches, cost } = nav.estimate(&End::Target(Target::Body(*other)), true)?;
            Ok((!reaches, if reaches { cost } else { distance(other) }))
        };
        let kept = current.map(|current| time(&current)).transpose()?;
        let mut best = current.zip(kept);
        let mut turn = self.turn;
        for (index, other) in rivals.map(|other| other.nearest_to(level, &me)).enumerate() {
            if index > NEAREST && best.is_some_and(|(_, (is_cut_off, _))| !is_cut_off) {
                break;
            }
            turn = turn.wrapping_add((index >= NEAREST).into());
            // A fall is quicker than a run, but not three times as quick.
            let [across, down] = level.offset(me.centre(), other.centre());
            let least = straight(level, [0, 0], [across, down / 3]).saturating_sub(2 * STRIDE);
            let is_timed =
                [current, best.map(|best| best.0)].iter().flatten().any(|known| known.id == other.id);
            if !is_timed && best.is_none_or(|best| (false, least) < best.1) && test(&other) {
                let rank = time(&other)?;
                best = Some(best.filter(|best| best.1 <= rank).unwrap_or((other, rank)));
            }
        }
        let picked = match (current.zip(kept).filter(|_| self.is_timed), best) {
            (Some(old), Some(new)) if !self.changes_to(old.1, new.1) => Some(old),
            _ => best,
        };
        (self.is_timed, self.cost) =
            (true, picked.and_then(|(_, (is_cut_off, cost))| (!is_cut_off).then_some(cost)));
        (self.wait, self.turn) = ((nav.tick_rate() / REVIEWS) as u16, turn);
        Ok(picked.map(|picked| picked.0))
    }

    /// Each is whether there is no route, and the cost.
    fn changes_to(&mut self, old: (bool, Cost), new: (bool, Cost)) -> bool {
        let is_better = (new.0, new.1.saturating_add(new.1 / 4 + STRIDE)) < old;
        (self.kept, self.calm) =
            (self.kept.saturating_add(1), if is_better { 0 } else { self.calm.saturating_add(1) });
        self.changes = if self.calm >= CALM { 0 } else { self.changes };
        let is_free =
            self.changes == 0 || u32::from(self.kept) >= REVIEWS << self.changes.min(MOST_DOUBLINGS);
        let changes = is_better && (is_free || new <= (false, AT_HAND));
        if changes {
            (self.changes, self.kept) = (self.changes.saturating_add(1), 0);
        }
        changes
    }
}
