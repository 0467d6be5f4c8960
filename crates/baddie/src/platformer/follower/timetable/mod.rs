//! Follows a plan through time, and has the next one searched for while it does.
//!
//! Before each step it runs the plan from the real state as far as the next safe place, so it never sets out on what has
//! stopped being true.

mod thinking;

use std::collections::VecDeque;

use super::{Follower, Scene};
use crate::base::fixed::{Fixed, TILE};
use crate::base::stored::stored;
use crate::level::machinery::Machinery;
use crate::platformer::Move;
use crate::platformer::graph::{Cost, Goal};
use crate::platformer::motor::State;
use crate::platformer::timing::{Perch, Progress, Search, Site, Step};
use crate::{Footing, Intent, Observation};

/// In tenths of a second: how long before a danger it leaves, and how long it goes by tiles alone after a search has found
/// nothing in its way.
const DANGER: u32 = 40;
const RESPITE: u32 = 10;
/// The least and the most ticks that it allows for a search.
const LEADS: [u64; 2] = [3, 192];
/// After so many predictions have missed, the game is taken to have its own physics.
const MISSES: u8 = 8;

#[derive(Clone, Debug)]
pub(super) struct Timetable {
    /// The body as the next intent will find it.
    pub state: State,
    misses: u8,
    /// The level of its last tick.
    stamp: u64,
    steps: VecDeque<Step>,
    /// Of the first, once it has begun.
    progress: Option<Progress>,
    /// Where it holds on a conveyor.
    mark: Fixed,
    search: Option<Box<Search>>,
    /// The ticks that it allows for the next search.
    lead: u64,
    must_move: bool,
    /// The goal and the level of its last search, what came of that, and the tick before which it does not search for another.
    last: Option<(Goal, u64)>,
    outcome: Outcome,
    next_search: u64,
    pub cost: Cost,
    /// Where its flight is bound for.
    pub landing: Option<[Fixed; 2]>,
}
stored!(Timetable { state, misses, stamp, steps, progress, mark, search, lead, must_move, last, outcome, next_search, cost, landing } if |it| {
    it.lead <= LEADS[1] && it.mark.unsigned_abs() < 14_000 << 16
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    /// Its plan is only part of the way, or it has none.
    Partial,
    Arrives,
    NoRoute,
    /// It found no way on, and no part to blame.
    Stuck,
}
stored!(enum Outcome { 0 => Partial, 1 => Arrives, 2 => NoRoute, 3 => Stuck });

pub(super) enum Verdict {
    Press(Intent, Option<Move>),
    /// To go by tiles alone, and not to look along its route until a tick.
    Leave {
        looks_again: u64,
    },
}

impl Timetable {
    pub fn new(state: State, must_move: bool) -> Self {
        Self {
            mark: state.body.x,
            state,
            misses: 0,
            stamp: 0,
            steps: VecDeque::new(),
            progress: None,
            search: None,
            lead: LEADS[0],
            must_move,
            last: None,
            outcome: Outcome::Partial,
            next_search: 0,
            cost: 0,
            landing: None,
        }
    }

    pub fn is_cut_off(&self) -> bool {
        self.outcome == Outcome::NoRoute
    }

    pub fn has_arrived(&self) -> bool {
        self.outcome == Outcome::Arrives && self.steps.is_empty()
    }

    pub fn is_on_its_way(&self) -> bool {
        !self.steps.is_empty()
            || self.outcome == Outcome::Partial && self.last.is_none_or(|last| !last.0.is_any_rest())
    }

    pub fn has_plan(&self) -> bool {
        !self.steps.is_empty()
    }

    fn site<'a>(&self, follower: &'a Follower, scene: &'a Scene<'_>, machinery: &'a Machinery) -> Site<'a> {
        let site = follower.site(&scene.navigator.graph, scene.level, machinery);
        Site { is_loose: site.is_loose || self.misses >= MISSES, ..site }
    }

    pub fn tick(
        &mut self,
        follower: &mut Follower,
        scene: &mut Scene<'_>,
        machinery: &Machinery,
        me: &Observation,
    ) -> Verdict {
        let now = machinery.tick();
        let site = self.site(follower, scene, machinery);
        self.read(&site, me);
        self.end_step(&site);
        let stamp = scene.navigator.stamp();
        let is_edited = std::mem::replace(&mut self.stamp, stamp) != stamp;
        let mut steps = self.review(&site, scene.destination.goal, is_edited);
        let goal = scene.destination.goal;
        let body = self.state.body;
        let is_idle = self.steps.is_empty() && self.search.is_none();
        let is_ashore = matches!(site.perch_of(&body, now), Perch::Spot(_))
            && !site.is_busy_between([body.x, body.feet], [body.x, body.feet], false);
        if is_idle
            && is_ashore
            && self.last.is_some()
            && (now >= self.next_search || self.outcome == Outcome::Stuck)
        {
            return Verdict::Leave {
                looks_again: if self.outcome == Outcome::Stuck { now + site.tenths(RESPITE) } else { 0 },
            };
        }
        self.think(follower, scene, machinery, goal);
        let site = self.site(follower, scene, machinery);
        let intent = self.go_on(&site, &mut steps);
        let (intent, doing) = intent.unwrap_or_else(|| (self.stay(&site, scene.destination.at.0), None));
        site.motor.advance_at(site.level, now, &mut self.state, intent);
        scene.navigator.budget.spend(steps);
        Verdict::Press(intent, doing)
    }

    /// Takes in the body as it is seen.
    fn read(&mut self, site: &Site<'_>, me: &Observation) {
        let now = site.machinery.tick();
        let expected = self.state.body;
        let body = &mut self.state.body;
        if site.motor.observe(body).moves_like(me) {
            return;
        }
        self.misses = self.misses.saturating_add(1);
        // A game's body may skip on a platform that is going down.
        let stands = me.footing == Footing::Ground
            || me.footing == Footing::Air && expected.footing == Footing::Ground && me.velocity[1] >= 0;
        let Some((block, deck)) = site.machinery.deck(me.rect(), TILE / 6, now).filter(|_| stands) else {
            return site.motor.follow(site.level, body, me);
        };
        site.motor.adopt(body, &me.with_footing(Footing::Ground));
        (body.feet, body.vy) = (deck.top, 0);
        // Some games count the platform's speed in the body's.
        let carried = site.machinery.rect(block, now + 1).map_or(0, |next| next.left - deck.left);
        if (body.vx - carried - expected.vx).abs() < (body.vx - expected.vx).abs() {
            body.vx = if (body.vx - carried).abs() < carried.abs() / 2 { 0 } else { body.vx - carried };
        }
    }

    fn end_step(&mut self, site: &Site<'_>) {
        let Some((step, progress)) = self.steps.front().zip(self.progress) else {
            return self.progress = None;
        };
        let Some(end) = step.manoeuvre.end(site, &self.state.body, site.machinery.tick(), &progress) else {
            return;
        };
        if !site.is_same_ground(end, step.lands) {
            self.give_up();
        }
        self.steps.pop_front();
        (self.progress, self.landing, self.mark) = (None, None, self.state.body.x);
    }

    fn is_at_refuge(&self, site: &Site<'_>) -> bool {
        let body = &self.state.body;
        let now = site.machinery.tick();
        let soon = site.tenths(DANGER);
        let perch = site.perch_of(body, now);
        perch != Perch::Air && site.safe_until(site.rect_of(body), perch, now, soon).0 >= now + soon
    }

    fn give_up(&mut self) {
        self.steps.clear();
        (self.search, self.last, self.outcome, self.must_move) = (None, None, Outcome::Partial, false);
    }

    /// The input for the step that is under way or due, if there is one that still works.
    fn go_on(&mut self, site: &Site<'_>, steps: &mut u32) -> Option<(Intent, Option<Move>)> {
        let now = site.machinery.tick();
        let body = self.state.body;
        let step = *self.steps.front().filter(|step| self.progress.is_some() || step.depart <= now)?;
        if self.progress.is_none() {
            let mut trial = site.trial(&self.state, now);
            let holds = site.follow(&mut trial, self.steps.iter(), None, |step, _| step.is_safe).is_some();
            *steps += trial.steps;
            if !holds {
                self.give_up();
                return None;
            }
        }
        let progress = self.progress.get_or_insert_with(|| step.manoeuvre.begin(site, &body, now));
        let intent = step.manoeuvre.intent(site, &body, now, progress);
        let kind = step.manoeuvre.kind(&body, progress);
        self.landing = step.manoeuvre.landing(site, &body, now).filter(|_| kind.is_flight());
        Some((intent, Some(kind)))
    }

    /// The input with nowhere to go. At its goal it closes in on an x, as far as its perch allows.
    fn stay(&self, site: &Site<'_>, x: Fixed) -> Intent {
        let now = site.machinery.tick();
        let body = self.state.body;
        let perch = site.perch_of(&body, now);
        let Some(ledge) =
            site.ledge(perch, now).filter(|_| self.has_arrived() && body.footing == Footing::Ground)
        else {
            return site.hold(&body, self.mark);
        };
        let inset =
            (site.motor.physics.half_width * 2 / 3 + TILE / 8).min((ledge.span[1] - ledge.span[0]) / 4);
        let x = x.min(ledge.span[1] - inset).max(ledge.span[0] + inset);
        let there = site.motor.rect_at(x, body.feet);
        let soon = site.tenths(DANGER);
        let is_on_belt = [there, site.rect_of(&body)]
            .into_iter()
            .any(|rect| site.machinery.belt_under(rect, TILE / 16).is_some());
        let intent = Intent::new(site.graph.table.ground.toward(x - body.x, body.vx), 0.0);
        let is_safe = || {
            site.safe_until(there, perch, now, soon).0 > now + soon
                && site.stays(&mut site.trial(&self.state, now), Some(intent))
        };
        if intent.x != 0.0 && !is_on_belt && is_safe() { intent } else { site.hold(&body, self.mark) }
    }
}
