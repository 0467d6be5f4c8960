//! Finds a time for one move from a node, and runs it then.

use super::candidates::Way;
use super::manoeuvre::Style;
use super::search::{Context, Search, Task};
use super::tree::{Arrival, Node};
use super::trial::Trial;
use super::{HORIZON, Manoeuvre, NEVER, Perch, Site};
use crate::Tile;
use crate::base::fixed::TILE;
use crate::base::stored::stored;
use crate::platformer::graph::{Cost, TICK};

/// A move is tried at so many different times, and so many times are looked at in one turn.
const MOST_TRIES: u8 = 40;
const LOOKS: usize = 12;
/// What leaving the ground counts for, and a step away from the goal.
const EFFORT: Cost = 4 * TICK;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attempt {
    pub depart: u64,
    pub way: Way,
    pub manoeuvre: Manoeuvre,
    pub tries: u8,
}
stored!(Attempt { depart, way, manoeuvre, tries } if |attempt| attempt.depart < 1 << 48 && attempt.tries <= MOST_TRIES);

impl Attempt {
    fn arrival(&self) -> (Perch, u64) {
        (self.manoeuvre.to, self.depart + u64::from(self.manoeuvre.ticks))
    }

    /// Each tick in the air is a risk if what it will land on may not keep time.
    fn effort(&self, site: &Site<'_>) -> Cost {
        let is_risky = self.manoeuvre.to.block().is_some_and(|block| site.machinery.is_reported(block));
        let risk = if is_risky { 2 * self.manoeuvre.ticks.min(1 << 12) * TICK } else { 0 };
        if self.manoeuvre.style > Style::Halt { EFFORT + risk } else { 0 }
    }

    fn is_met_by(&self, site: &Site<'_>, end: Option<Perch>) -> bool {
        end.is_some_and(|end| {
            self.manoeuvre.style == Style::Halt || site.is_same_ground(end, self.manoeuvre.to)
        })
    }
}

impl Search {
    /// Has a move timed again, from so many ticks later, if the node can wait that long.
    pub(super) fn put_off(&mut self, context: Context<'_>, index: usize, attempt: Attempt, ticks: u64) {
        let node = &self.nodes[index];
        let depart = attempt.depart.saturating_add(ticks);
        if depart <= node.latest.min(self.nodes[0].tick + context.site.tenths(HORIZON))
            && attempt.tries < MOST_TRIES
        {
            let task = Task::Time(Attempt { depart, ..attempt });
            self.queue(context, (index, task), (attempt.manoeuvre.to, depart + 1), 0);
        }
    }

    pub(super) fn time(&mut self, context: Context<'_>, index: usize, mut attempt: Attempt) {
        for _ in 0..LOOKS {
            self.steps += if attempt.way == Way::Plain { 2 } else { 4 };
            match self.timed(context.site, index, attempt) {
                Ok(timed) => {
                    return self.queue(
                        context,
                        (index, Task::Try(timed)),
                        timed.arrival(),
                        timed.effort(context.site),
                    );
                }
                Err(wait)
                    if wait > context.site.tenths(HORIZON)
                        || attempt.depart + wait > self.nodes[index].latest =>
                {
                    return;
                }
                Err(wait) => attempt.depart += wait,
            }
        }
        self.put_off(context, index, attempt, 0);
    }

    /// An attempt with the move to make at its time, or else the ticks until one could be worth making.
    fn timed(&self, site: &Site<'_>, index: usize, attempt: Attempt) -> Result<Attempt, u64> {
        let node = &self.nodes[index];
        let Attempt { depart, way, manoeuvre, .. } = attempt;
        let manoeuvre = match way {
            Way::Plain => manoeuvre,
            Way::Link => {
                site.next_style(node, Manoeuvre { style: Style::Fly, ..manoeuvre }, depart).ok_or(NEVER)?
            }
            Way::Flight | Way::Boarding => site.flight(node, (manoeuvre.to, way == Way::Boarding), depart)?,
        };
        let attempt = Attempt { manoeuvre, ..attempt };
        self.wait_for_use(site, index, &attempt).map_or(Ok(attempt), Err)
    }

    /// The ticks until a move would end where nobody has been already, and not in a saw, unless it would now.
    fn wait_for_use(&self, site: &Site<'_>, index: usize, attempt: &Attempt) -> Option<u64> {
        let node = &self.nodes[index];
        let (to, arrival) = attempt.arrival();
        let has_inertia = !site.graph.table.ground.is_instant && !to.is_ladder();
        let is_enough = |other: &&Node| match attempt.manoeuvre.style {
            Style::Halt => false,
            Style::Walk if attempt.way == Way::Plain && has_inertia => {
                let way = site.ledge(to, node.tick).map_or(0, |to| (to.x - node.state.body.x).signum());
                i32::from(other.speed_band) * way > (i32::from(node.speed_band) * way).clamp(1, 2)
            }
            Style::Sidle => other.speed_band == 0,
            _ if has_inertia && to.block().is_some() => other.speed_band == 0,
            _ => true,
        };
        let others = self.nodes.on(to, attempt.way == Way::Boarding).filter(is_enough);
        let covered = others.filter(|other| other.tick <= arrival + 1).map(Node::covers_until).max();
        let is_cut = || {
            site.ledge(to, arrival).is_some_and(|to| {
                site.machinery.overlaps(site.motor.rect_at(to.x, to.feet), Tile::Hazard, arrival)
            })
        };
        match covered.filter(|&until| until >= arrival) {
            Some(until) => Some((until - arrival).saturating_add(1)),
            None => is_cut().then_some(3),
        }
    }

    pub(super) fn attempt(&mut self, context: Context<'_>, index: usize, attempt: Attempt) {
        let site = context.site;
        let Attempt { way, manoeuvre, tries, .. } = attempt;
        if let Some(wait) = self.wait_for_use(site, index, &attempt) {
            return self.put_off(context, index, attempt, wait);
        }
        let (mut trial, end, depart) = self.run_surely(site, index, &attempt);
        let from = self.nodes[index].perch;
        let count = self.nodes.len();
        let again = Attempt { tries: tries + 1, ..attempt };
        // A jump that comes down where it set off from would only look like a twitch.
        let is_futile = |&perch: &Perch| {
            attempt.effort(site) > 0 && !attempt.is_met_by(site, end) && site.is_same_ground(from, perch)
        };
        if let Some(perch) = end.filter(|perch| !is_futile(perch)) {
            let [before, after] = [from, perch]
                .map(|perch| context.forecast.and_then(|forecast| forecast.cost_on(perch, depart)));
            let effort = attempt.effort(site) + if after > before { EFFORT } else { 0 };
            let added = self.nodes.add(
                site,
                &mut trial,
                perch,
                Some(Arrival { from: index, depart, manoeuvre, effort }),
            );
            self.steps += trial.steps;
            if added == count {
                self.queue(context, (added, Task::Expand), (perch, trial.tick), 0);
            }
            // One that lands at speed may not be able to stay.
            let is_hasty =
                matches!(manoeuvre.style, Style::Rush | Style::Leap) && self.nodes[added].speed_band != 0;
            if attempt.is_met_by(site, end) && !is_hasty {
                // The place may be worth reaching again later.
                let wait = self.nodes[added]
                    .covers_until()
                    .saturating_sub(trial.tick)
                    .saturating_add(1 + u64::from(tries) / 2);
                return self.put_off(context, index, again, wait);
            }
        }
        match site.next_style(&self.nodes[index], manoeuvre, attempt.depart).filter(|_| way != Way::Plain) {
            Some(manoeuvre) => self.queue(
                context,
                (index, Task::Try(Attempt { manoeuvre, ..attempt })),
                attempt.arrival(),
                EFFORT.max(attempt.effort(site)),
            ),
            None if trial.met_parts || from.block().or(manoeuvre.to.block()).is_some() => {
                self.put_off(context, index, again, site.tenths(1) / 2 + u64::from(tries).pow(2) / 16);
            }
            None => {}
        }
    }

    /// Where it cannot be sure of the time, it takes the middle of a spell in which the move works, if there is one.
    fn run_surely(
        &mut self,
        site: &Site<'_>,
        index: usize,
        attempt: &Attempt,
    ) -> (Trial, Option<Perch>, u64) {
        let first = self.run_at(site, index, attempt, attempt.depart);
        let node = &self.nodes[index];
        let blocks = [node.perch, attempt.manoeuvre.to].into_iter().filter_map(Perch::block);
        let doubt: u64 = blocks.clone().map(|block| u64::from(site.machinery.doubt(block))).sum();
        let slack = (site.tenths(1) / 2 + doubt / 2).min(site.tenths(3));
        let is_timed = first.0.met_parts || blocks.count() > 0;
        let has_choice = attempt.way != Way::Plain
            && attempt.depart + slack <= node.latest
            && attempt.tries < MOST_TRIES / 2;
        if !(site.is_loose || doubt > 0) || !is_timed || !has_choice {
            return first;
        }
        let is_sure = attempt.is_met_by(site, first.1)
            && attempt.is_met_by(site, self.run_at(site, index, attempt, attempt.depart + 2 * slack).1);
        if is_sure {
            self.run_at(site, index, attempt, attempt.depart + slack)
        } else {
            (first.0, None, first.2)
        }
    }

    fn run_at(
        &mut self,
        site: &Site<'_>,
        index: usize,
        attempt: &Attempt,
        depart: u64,
    ) -> (Trial, Option<Perch>, u64) {
        let node = &self.nodes[index];
        let mut trial = site.trial(&node.state, node.tick);
        let is_ready =
            if node.speed_band == 0 { site.wait(&mut trial, depart) } else { site.skip(&mut trial, depart) };
        let end = is_ready
            .and_then(|()| site.run(&mut trial, &attempt.manoeuvre, None, site.is_loose && index > 0));
        self.steps += std::mem::take(&mut trial.steps);
        // A landing by a toe is no plan.
        let toe = if site.is_loose { TILE / 8 } else { 0 };
        let is_firm = |end: &Perch| {
            let deck = end.block().and_then(|_| site.ledge(*end, trial.tick));
            deck.is_none_or(|deck| (deck.span[0] + toe..=deck.span[1] - toe).contains(&trial.state.body.x))
        };
        let end = end.filter(is_firm);
        (trial, end, depart)
    }
}
