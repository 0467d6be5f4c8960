//! Finds routes within the budget: search the coarse graph, prove the links of the answer, and search again
//! if any of them was worse than it looked.

use super::field::{Entry, Field, Turn};
use super::{Avoid, Navigator};
use crate::base::fixed::{hypotenuse, to_tiles};
use crate::brain::nav_graph::Unfinished;
use crate::platformer::graph::{Cost, Ends, Goal, Graph, Proof, Standing, Verdict};
use crate::platformer::terrain::{Spot, SpotId};

/// The way on from a spot.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub first: Entry,
    /// The way on from where the first link lands.
    pub second: Option<Entry>,
    /// Whether the first link is known to hold, and is safe to take before the rest are.
    pub starts_well: bool,
}

impl Navigator {
    /// The route from a spot to a goal, or else to the nearest place to it.
    #[inline]
    pub(crate) fn route(
        &mut self,
        goal: &Goal,
        avoided: &[Avoid],
        from: SpotId,
    ) -> Result<Route, Unfinished> {
        let field = self.fields.find(goal, avoided, self.budget.is_frozen);
        let known = field.map(|index| &self.fields[index]).filter(|field| field.turns == field.paid);
        match known.and_then(|field| Some((field, *field.entry(&self.graph, from)?))) {
            Some((field, first)) if first.is_proven => {
                let second = first.landing.and_then(|landing| field.entry(&self.graph, landing).copied());
                Ok(Route { first, second, starts_well: true })
            }
            _ => {
                // Whether a route was known to be proven is only a cache, so finding it may leave no other trace.
                let was_patient = self.budget.is_patient;
                let route = self.find_route(goal, avoided, from);
                self.budget.is_patient = was_patient;
                route
            }
        }
    }

    /// As much of that as is known already, which costs nothing. It keeps the goal's field from being forgotten.
    pub(crate) fn known_route(&mut self, goal: &Goal, avoided: &[Avoid], from: SpotId) -> Option<Route> {
        if !self.budget.is_limited() {
            return self.route(goal, avoided, from).ok();
        }
        let budget = self.budget;
        let edits = self.edits;
        self.budget.open(0, 0);
        let route = self.route(goal, avoided, from).ok();
        (self.budget, self.edits) = (budget, edits);
        route
    }

    /// A link's proof, if it has been paid for.
    #[inline]
    pub(crate) fn paid_proof(&self, ends: Ends) -> Option<&Proof> {
        self.graph.verdict(ends).filter(|known| known.1 != Standing::Unpaid)?.0.proof.as_ref()
    }

    #[inline(never)]
    fn find_route(&mut self, goal: &Goal, avoided: &[Avoid], from: SpotId) -> Result<Route, Unfinished> {
        let could_begin = self.budget.allowance() > 0;
        let mut last = Err(Unfinished);
        loop {
            let Ok((index, mut first)) = self.search(goal, avoided, from) else {
                self.edits.is_searching |= !self.budget.is_frozen;
                break;
            };
            let second =
                first.landing.and_then(|landing| self.fields[index].entry(&self.graph, landing).copied());
            let (starts_well, holds) = self.prove_route(index, from);
            first.is_proven = holds == Ok(true);
            last = Ok(Route { first, second, starts_well });
            match holds {
                Ok(true) => return last,
                Ok(false) if self.budget.allowance() > 0 => self.apply_verdicts(),
                _ => break,
            }
        }
        self.budget.note_unfinished();
        if !could_begin {
            self.budget.note_denial();
        }
        last
    }

    /// Runs a field until it has settled a spot.
    fn search(&mut self, goal: &Goal, avoided: &[Avoid], from: SpotId) -> Result<(usize, Entry), Unfinished> {
        self.run_field(goal, avoided, |field, graph| field.entry(graph, from).copied())
    }

    /// The cost of a proven route from a spot or a stop, if one reaches the goal.
    pub(crate) fn cost_from(
        &mut self,
        goal: &Goal,
        avoided: &[Avoid],
        from: SpotId,
    ) -> Result<Option<Cost>, Unfinished> {
        let (_, reaches) = self.run_field(goal, avoided, |field, graph| match field.entry(graph, from) {
            Some(entry) => Some(entry.reaches),
            None => field.frontier(graph).is_none().then_some(false),
        })?;
        if !reaches {
            return Ok(None);
        }
        let first = self.route(goal, avoided, from)?.first;
        if first.is_proven { Ok(first.reaches.then_some(first.cost)) } else { Err(Unfinished) }
    }

    /// Runs a field until it has settled all that reaches its goal within a cost, and returns its index.
    pub(crate) fn flood(&mut self, goal: &Goal, avoided: &[Avoid], most: Cost) -> Result<usize, Unfinished> {
        let is_done = |field: &mut Field, graph: &Graph| {
            field.frontier(graph).is_none_or(|cost| cost > most).then_some(())
        };
        self.run_field(goal, avoided, is_done).map(|done| done.0)
    }

    pub(crate) fn field(&self, index: usize) -> &Field {
        &self.fields[index]
    }

    /// Runs a field until it has an answer.
    #[inline]
    fn run_field<T>(
        &mut self,
        goal: &Goal,
        avoided: &[Avoid],
        answer: impl Fn(&mut Field, &Graph) -> Option<T>,
    ) -> Result<(usize, T), Unfinished> {
        let index = match self.fields.find(goal, avoided, self.budget.is_frozen) {
            Some(index) => index,
            None if self.budget.allowance() == 0 => return Err(Unfinished),
            None => {
                self.budget.spend(8);
                self.fields.add(&self.graph, *goal, avoided)
            }
        };
        loop {
            let field = &mut self.fields[index];
            let is_owed = field.turns < field.paid;
            if !is_owed && let Some(answer) = answer(field, &self.graph) {
                return Ok((index, answer));
            } else if !is_owed && self.budget.allowance() == 0 {
                return Err(Unfinished);
            }
            let steps = match field.next_turn(&self.graph) {
                Turn::Settle(spot) => {
                    if let Some(piece) = self.graph.terrain.spot(spot).map(|spot| spot.piece) {
                        self.pay_for_links(piece);
                    }
                    self.fields[index].settle(&self.graph, spot)
                }
                Turn::Seed => field.seed_nearest(&self.graph),
                Turn::Done if is_owed => {
                    field.paid = field.turns;
                    continue;
                }
                Turn::Done => return Err(Unfinished),
            };
            if !is_owed {
                self.budget.spend(steps);
                self.fields[index].paid += 1;
            }
        }
    }

    pub(super) fn pay_for_links(&mut self, piece: SpotId) {
        if !self.graph.has_paid_for_links(piece)
            && let Some(links) = self.graph.links_mut(piece, &mut self.scratch.sweep)
        {
            links.is_paid = true;
            self.budget.spend(links.steps);
        }
    }

    /// Whether a hunter can set off from a spot, and whether all the links from there hold.
    fn prove_route(&mut self, index: usize, from: SpotId) -> (bool, Result<bool, Unfinished>) {
        let mut at = from;
        let mut holds = true;
        let mut starts_well = true;
        while let Some((ends, landing)) = self.unproven_link(index, at) {
            let known = self
                .verdict(ends)
                .map(|(verdict, standing)| verdict.confirms() || standing == Standing::Applied);
            if at == from {
                starts_well = known == Ok(true) && self.is_harmless(index, from);
                if known == Ok(false) {
                    return (false, known);
                }
                self.budget.is_patient |= starts_well;
            }
            match known {
                Ok(is_as_planned) => holds &= is_as_planned,
                Err(unfinished) => return (starts_well, Err(unfinished)),
            }
            at = landing;
        }
        at = from;
        while let Some((_, landing)) = self.unproven_link(index, at).filter(|_| holds) {
            self.fields[index].mark_proven(&self.graph, std::mem::replace(&mut at, landing));
        }
        if holds {
            self.fields[index].mark_proven(&self.graph, at);
        }
        (starts_well, Ok(holds))
    }

    /// Whether little is lost by the first link from a spot if the rest of its route proves false. A drop must be
    /// toward the goal, and no deeper than the body could get back up.
    fn is_harmless(&self, index: usize, from: SpotId) -> bool {
        let field = &self.fields[index];
        let terrain = &self.graph.terrain;
        let ends = |entry: &Entry| terrain.spot(entry.leg_end).zip(terrain.spot(entry.landing?));
        field.entry(&self.graph, from).and_then(ends).zip(field.goal).is_some_and(|((from, to), goal)| {
            let distance = |spot: &Spot| hypotenuse(spot.x - goal.centre.0, spot.feet - goal.centre.1);
            let depth = to_tiles(to.feet - from.feet);
            depth <= 1.0_f32.min(self.graph.table.highest())
                || depth <= self.graph.table.highest() && distance(to) <= distance(from)
        })
    }

    fn unproven_link(&self, index: usize, from: SpotId) -> Option<(Ends, SpotId)> {
        let unproven =
            |from: SpotId| self.fields[index].entry(&self.graph, from).filter(|entry| !entry.is_proven);
        let mut entry = unproven(from)?;
        // A way by moving parts has no proof that holds at all times.
        while entry.leg_end.stop().or(entry.landing?.stop()).is_some() {
            entry = unproven(entry.landing?)?;
        }
        let piece = |spot: SpotId| self.graph.terrain.spot(spot).map(|spot| spot.piece);
        Some((Ends { from: piece(entry.leg_end)?, to: piece(entry.landing?)? }, entry.landing?))
    }

    /// The verdict on a link, once it has been paid for. One proof is in hand at a time, and is finished first.
    pub(super) fn verdict(&mut self, ends: Ends) -> Result<(&Verdict, Standing), Unfinished> {
        while self.graph.verdict(ends).is_none_or(|known| known.1 == Standing::Unpaid) {
            if self.budget.allowance() == 0 {
                return Err(Unfinished);
            }
            let (job, paid) = self.proving.take().unwrap_or((ends, 0));
            let until = paid.saturating_add(self.budget.allowance());
            if self.graph.verdict(job).is_none()
                && let Some(verdict) = self.prover.run(&self.graph, job, until)
            {
                self.graph.inbound_mut(job.to).ok_or(Unfinished)?.add(verdict);
            }
            match self.graph.verdict_mut(job).filter(|known| known.0.steps <= until) {
                Some((verdict, standing)) => {
                    self.budget.spend(verdict.steps.saturating_sub(paid));
                    *standing = if verdict.confirms() { Standing::Applied } else { Standing::Paid };
                    self.unapplied.extend((*standing == Standing::Paid).then_some(job));
                }
                None => {
                    self.budget.spend(until - paid);
                    self.proving = Some((job, until));
                }
            }
        }
        self.graph.verdict(ends).map(|known| (&known.0, known.1)).ok_or(Unfinished)
    }

    /// Lets searches allow for the links that were worse than they looked, which restarts them all.
    pub(super) fn apply_verdicts(&mut self) {
        for ends in self.unapplied.drain(..) {
            self.graph.verdict_mut(ends).into_iter().for_each(|known| known.1 = Standing::Applied);
        }
        self.fields.forget();
    }
}
