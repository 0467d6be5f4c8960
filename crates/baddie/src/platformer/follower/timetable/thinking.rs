//! When a timetable is searched for, and what is done with the answer.
//!
//! A new search starts from where the present plan will have got to by the time that it is done, so the body need not stop.

use super::{LEADS, Outcome, Timetable};
use crate::Footing;
use crate::brain::nav_graph::Unfinished;
use crate::level::machinery::Machinery;
use crate::platformer::follower::{Follower, Scene};
use crate::platformer::graph::Goal;
use crate::platformer::timing::{Answer, Forecast, Perch, Search, Site, Step};

/// In tenths of a second: how long a wait is worth planning again, and how often it takes in a new goal.
const PAUSE: u32 = 7;
const RETHINK: u32 = 4;
/// The steps that getting out of danger may take in a tick, whatever the budget, and the ticks between reviews of a wait.
const ESCAPE: u32 = 2500;
const REVIEWS: u64 = 8;

impl Timetable {
    /// Starts a search if one is due, and runs any that there is.
    pub(super) fn think(
        &mut self,
        follower: &mut Follower,
        scene: &mut Scene<'_>,
        machinery: &Machinery,
        goal: Goal,
    ) {
        let now = machinery.tick();
        let site = self.site(follower, scene, machinery);
        let stamp = scene.navigator.stamp();
        let perch = site.perch_of(&self.state.body, now);
        let skids =
            || !site.is_resting(&self.state.body) && !site.stays(&mut site.trial(&self.state, now), None);
        let is_in_danger = self.steps.is_empty() && (!self.is_at_refuge(&site) || skids());
        let is_stale = self.last.is_some_and(|last| last.1 != stamp);
        let is_new = self.last != Some((goal, stamp));
        // A part that the game moves may come sooner than its plan has it.
        let is_unsure = self.progress.is_none()
            && self.steps.front().is_some_and(|step| step.depart > now + site.tenths(PAUSE))
            && self.doubts(&site);
        let is_done = self.outcome == Outcome::Arrives || goal.is_any_rest();
        let is_due = self.last.is_none()
            || self.steps.is_empty() && self.outcome == Outcome::Partial && !goal.is_any_rest() && !is_new
            || now >= self.next_search && (is_new || is_unsure || self.steps.is_empty() && !is_done);
        self.search.take_if(|search| is_stale || search.goal.is_any_rest() && perch == Perch::Air);
        if self.search.is_none() && is_due && (perch != Perch::Air || self.progress.is_some()) {
            _ = self.begin_search(follower, scene, machinery, goal, is_in_danger);
        }
        self.run_search(follower, scene, machinery, is_in_danger);
        let is_escaping = self.search.as_ref().is_some_and(|search| search.goal.is_any_rest());
        if is_in_danger && self.steps.is_empty() && !is_escaping {
            self.escape(&self.site(follower, scene, machinery), goal);
            self.run_search(follower, scene, machinery, true);
        }
    }

    /// Starts a search for a refuge, which from the air is one toward its goal.
    fn escape(&mut self, site: &Site<'_>, goal: Goal) {
        let centre = if goal.is_any_rest() { (self.state.body.x, self.state.body.feet) } else { goal.centre };
        let start = (self.state.clone(), site.machinery.tick());
        self.search = Some(Search::new(site, start, (Goal { centre, ..Goal::ANY_REST }, 0), false).into());
    }

    /// Runs its plan ahead again while it waits somewhere unsafe, or while things may not be going as it foresaw. It drops one
    /// that no longer works, unless it is too late to do better.
    pub(super) fn review(&mut self, site: &Site<'_>, goal: Goal, is_edited: bool) -> u32 {
        let now = site.machinery.tick();
        let is_aloft = self.state.body.footing == Footing::Air;
        let is_unsure = is_edited || site.is_loose || self.misses > 0 || self.doubts(site);
        let is_due = match self.progress {
            _ if self.steps.is_empty() => false,
            Some(_) => is_unsure && (!is_aloft || is_edited || now.is_multiple_of(2)),
            None => (is_edited || now.is_multiple_of(REVIEWS)) && (is_unsure || !self.is_at_refuge(site)),
        };
        let mut trial = site.trial(&self.state, now);
        let is_last = |step: &Step, _| step.is_safe || self.progress.is_some();
        if !is_due || site.follow(&mut trial, self.steps.iter(), self.progress, is_last).is_some() {
            return trial.steps;
        }
        let old = self.search.take();
        self.escape(site, goal);
        let (steps, answer) =
            self.search.take().map_or((0, None), |mut search| search.run(site, None, ESCAPE));
        match answer {
            Some(Answer::Plan(plan, _)) => {
                self.give_up();
                (self.progress, self.mark) = (None, self.state.body.x);
                self.steps.extend(plan);
            }
            _ if self.progress.is_none() => self.give_up(),
            _ => self.search = old,
        }
        trial.steps + steps
    }

    fn doubts(&self, site: &Site<'_>) -> bool {
        let decks = self.steps.iter().filter_map(|step| step.lands.block());
        let own = site.perch_of(&self.state.body, site.machinery.tick()).block();
        decks.chain(own).any(|block| site.machinery.doubt(block) > 0)
    }

    fn begin_search(
        &mut self,
        follower: &Follower,
        scene: &mut Scene<'_>,
        machinery: &Machinery,
        goal: Goal,
        is_urgent: bool,
    ) -> Result<(), Unfinished> {
        let now = machinery.tick();
        let site = self.site(follower, scene, machinery);
        let start = now + if scene.navigator.budget.is_limited() && !is_urgent { self.lead } else { 0 };
        // It keeps what it will have done or begun by then.
        let is_waiting = self.progress.is_none()
            && self
                .steps
                .front()
                .is_none_or(|step| step.depart > start + site.tenths(PAUSE) && self.is_at_refuge(&site));
        let mut trial = site.trial(&self.state, now);
        let is_last = |step: &Step, tick: u64| step.is_safe && tick >= start;
        let kept = site
            .follow(&mut trial, self.steps.iter().filter(|_| !is_waiting), self.progress, is_last)
            .ok_or(Unfinished)?;
        let mut waited = trial.clone();
        let trial = if site.wait(&mut waited, start).is_some() { waited } else { trial };
        let from = site.node_of(site.perch_of(&trial.state.body, trial.tick), trial.tick);
        let rethink = site.tenths(RETHINK);
        scene.navigator.budget.spend(trial.steps);
        let cost = match from.filter(|_| !goal.is_any_rest()) {
            Some(from) => scene.navigator.cost_from(&goal, follower.avoided(), from)?,
            None => None,
        };
        self.steps.truncate(kept);
        (self.last, self.next_search) = (Some((goal, scene.navigator.stamp())), now + rethink);
        self.outcome = if cost.is_some() || goal.is_any_rest() { Outcome::Partial } else { Outcome::NoRoute };
        if let Some(cost) = cost {
            let site = self.site(follower, scene, machinery);
            let must_move = std::mem::take(&mut self.must_move);
            self.search = Some(Search::new(&site, (trial.state, trial.tick), (goal, cost), must_move).into());
            self.cost = cost;
        }
        Ok(())
    }

    fn run_search(
        &mut self,
        follower: &mut Follower,
        scene: &mut Scene<'_>,
        machinery: &Machinery,
        is_urgent: bool,
    ) {
        let Some(mut search) = self.search.take() else { return };
        let now = machinery.tick();
        let most = search.widest(&self.site(follower, scene, machinery));
        let field = (!search.goal.is_any_rest())
            .then(|| scene.navigator.flood(&search.goal, follower.avoided(), most));
        let Ok(field) = field.transpose() else { return self.search = Some(search) };
        let budget = &scene.navigator.budget;
        let site = self.site(follower, scene, machinery);
        let allowance = match field {
            None => budget.allowance_for_move().clamp(ESCAPE, 20_000),
            Some(_) if is_urgent && !budget.is_frozen => budget.allowance_for_move() / 2,
            Some(_) => budget.allowance(),
        };
        let forecast = field.map(|index| Forecast { site, field: scene.navigator.field(index), most });
        let (steps, answer) = search.run(&site, forecast.as_ref(), allowance);
        let (start, perch) = search.start();
        let obstacle = || forecast?.obstacle(site.node_of(perch, start)?, |perch| search.has_reached(perch));
        match answer {
            None => self.search = Some(search),
            Some(Answer::Plan(plan, _)) if field.is_none() => {
                self.steps.extend(plan);
                self.outcome = if self.outcome == Outcome::Arrives { Outcome::Partial } else { self.outcome };
            }
            Some(Answer::Plan(plan, arrives)) => {
                self.lead = if now > start {
                    self.lead + 2 * (now - start)
                } else {
                    self.lead - (start - now).min(self.lead) / 2
                }
                .clamp(LEADS[0], LEADS[1]);
                self.outcome = if arrives { Outcome::Arrives } else { Outcome::Partial };
                self.next_search = if plan.is_empty() && !arrives { now } else { self.next_search };
                self.steps.extend(plan);
            }
            Some(Answer::None) if field.is_none() => {}
            Some(Answer::None) => match obstacle() {
                Some(avoid) => {
                    follower.bar(avoid, machinery.tick_rate());
                    self.last = None;
                }
                None => self.outcome = Outcome::Stuck,
            },
        }
        scene.navigator.budget.spend(steps);
        if self.search.is_some() && allowance == 0 {
            scene.navigator.budget.note_denial();
        }
    }
}
