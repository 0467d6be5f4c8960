//! Runs the script of a move, and mends it when the body is off course.

use super::leg::{Attempt, Leg};
use super::planning::REFRESH;
use super::searching::LOOK;
use super::shortcuts::SHORTCUTS;
use super::tracker::Course;
use super::{Follower, Scene};
use crate::platformer::Move;
use crate::platformer::prover::{Cursor, Effort, Press};
use crate::{Footing, Intent};

impl Follower {
    #[inline(always)]
    pub(super) fn go_on_moving(&mut self, scene: &mut Scene<'_>, course: Course) -> Option<Intent> {
        let Leg::Move(attempt) = &self.leg else { return None };
        let is_airborne = self.tracker.state.body.footing == Footing::Air;
        let is_quiet = course == Course::Exact && attempt.tried_in == scene.level.fingerprint();
        if !(is_quiet && is_airborne) {
            self.review_move(scene, is_quiet);
        }
        if is_airborne && matches!(&self.leg, Leg::Move(attempt) if attempt.shortcuts < SHORTCUTS) {
            self.look_for_shortcut(scene);
        }
        match &self.leg {
            Leg::Move(attempt) if attempt.has_left || is_airborne => {
                if self.ticks_since_plan.is_multiple_of(REFRESH / 4) && scene.navigator.budget.is_limited() {
                    self.plan_ahead(scene, attempt.landing);
                }
                self.play(scene)
            }
            Leg::Move(_) if self.is_current(scene) => self.play(scene),
            _ => None,
        }
    }

    /// Ends a move that is over, and mends one that would now fail.
    #[inline(never)]
    fn review_move(&mut self, scene: &mut Scene<'_>, is_quiet: bool) {
        let &Leg::Move(attempt) = &self.leg else { return };
        let graph = &scene.navigator.graph;
        let body = self.tracker.state.body;
        // A run-up is timed for the slowest body, and a quicker one would use up its room before the lip.
        let is_strict = attempt.is_strict && !attempt.has_left && body.footing == Footing::Ground;
        let problem = self.problem(graph, scene.level, &attempt.target, attempt.window, is_strict);
        if attempt.done.is_some_and(|done| problem.arrival(&body, &attempt.script, done).is_some()) {
            return self.leg = Leg::None;
        } else if is_quiet {
            return;
        }
        let next = self.next_cursor(&attempt).map(|next| next.0);
        let holds = next.is_some_and(|next| {
            problem.play(&mut self.tracker.state.clone(), (&attempt.script, next), |_| ()).0.is_some()
        });
        if self.gives_up_ignored_press(scene, &attempt) {
            return;
        } else if holds {
            return self.leg.amend(|attempt| attempt.tried_in = scene.level.fingerprint());
        }
        self.leg = Leg::None;
        let is_hop = self.link.is_some_and(|link| link.kind == Move::Walk);
        let is_still_blocked = is_hop && body.footing == Footing::Ground && body.vx == 0;
        if !is_still_blocked && !self.mend(scene, &attempt, next) && !attempt.has_left {
            self.note_false_start(scene.navigator);
        }
    }

    /// Looks for another way to a move's target, and returns whether there is one.
    fn mend(&mut self, scene: &mut Scene<'_>, attempt: &Attempt, next: Option<Cursor>) -> bool {
        if attempt.target.piece.is_none() || self.has_overrun(scene.navigator) {
            return false;
        }
        let rest = next.map_or((&[][..], Cursor::default()), |next| (&attempt.script[..], next));
        let most = scene.navigator.graph.effort().most;
        let effort = self.afford(scene.navigator, Effort { most, is_bold: attempt.has_left, ..LOOK });
        let Some(mended) = self.search_or_dare(scene, (attempt.target, attempt.window), rest, effort) else {
            return false;
        };
        let added = mended.ticks.saturating_sub(rest.1.ticks_left(&attempt.script));
        self.add_overrun(added.max(attempt.has_left.into()));
        self.leg.amend(|mended| {
            (mended.has_left, mended.kind) = (attempt.has_left, attempt.kind.and(mended.kind))
        });
        true
    }

    /// The cursor for this tick, and how far the time is then ahead of it.
    #[inline(always)]
    pub(super) fn next_cursor(&self, attempt: &Attempt) -> Option<(Cursor, f32)> {
        let Some(mut cursor) = attempt.done else { return Some((Cursor::default(), 0.0)) };
        if self.tracker.drift.is_none() {
            return Some((cursor.next(&attempt.script)?, 0.0));
        }
        // A press is neither skipped nor made twice, whatever the length of a step.
        let mut overdue = attempt.overdue + self.tracker.elapsed();
        let mut is_first = true;
        while if cursor.tick == 0 { is_first } else { overdue >= 0.5 } {
            (cursor, overdue, is_first) = (cursor.next(&attempt.script)?, overdue - 1.0, false);
        }
        // A long step must not carry it past a take-off, which may be at a lip.
        let [phase, next] = [0, 1].map(|later| attempt.script.get(usize::from(cursor.phase) + later));
        let horizon = self.tracker.horizon();
        let stands = self.tracker.state.body.footing == Footing::Ground;
        let left = f32::from(phase?.ticks.saturating_sub(cursor.tick)) - overdue;
        if stands
            && horizon > 1.0
            && left < horizon
            && next.is_some_and(|next| next.control.press == Press::Jump)
        {
            return Some((Cursor { phase: cursor.phase + 1, tick: 0 }, 0.0));
        }
        Some((cursor, overdue.clamp(-8.0, 8.0)))
    }

    /// The input of its script, if it has one.
    #[inline(always)]
    pub(super) fn play(&mut self, scene: &Scene<'_>) -> Option<Intent> {
        let Leg::Move(attempt) = &self.leg else { return None };
        let next = self
            .next_cursor(attempt)
            .and_then(|next| Some((next, *attempt.script.get(usize::from(next.0.phase))?)));
        let (Some(((cursor, overdue), phase)), Leg::Move(attempt)) = (next, &mut self.leg) else {
            self.leg = Leg::None;
            return None;
        };
        let body = &self.tracker.state.body;
        (attempt.done, attempt.overdue) = (Some(cursor), overdue);
        attempt.has_left |= body.footing == Footing::Air
            || !matches!(phase.control.press, Press::Nothing | Press::Up | Press::Down);
        self.doing = Some(match body.footing {
            _ if attempt.has_left => attempt.kind,
            Footing::Ground if phase.control.press == Press::Nothing => Move::Walk,
            _ => Move::Climb,
        });
        Some(phase.control.intent(&scene.navigator.graph.table, &attempt.target, body, cursor.tick.into()))
    }
}
