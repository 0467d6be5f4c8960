//! Runs manoeuvres on the controller, with the parts where they will be.

use super::manoeuvre::Style;
use super::{Manoeuvre, Perch, Progress, Site};
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::stored::stored;
use crate::platformer::motor::State;
use crate::{Cell, Footing, Intent, Tile};

/// The room that a move keeps from a hazard that it does not know exactly.
const ROOM: Fixed = TILE / 6;
/// A wait ends with so many real steps, for a controller that remembers.
const SETTLING: u64 = 3;

/// One part of a plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The tick that it waits for.
    pub depart: u64,
    pub manoeuvre: Manoeuvre,
    pub lands: Perch,
    /// Whether the body can then stay there long enough to think again.
    pub is_safe: bool,
}
stored!(Step { depart, manoeuvre, lands, is_safe });

/// A body that is only imagined.
#[derive(Clone)]
pub(crate) struct Trial {
    pub state: State,
    pub tick: u64,
    /// The steps that it has taken, and whether it has been where a part can be.
    pub steps: u32,
    pub met_parts: bool,
}

impl Site<'_> {
    pub fn trial(&self, state: &State, tick: u64) -> Trial {
        Trial { state: state.clone(), tick, steps: 0, met_parts: false }
    }

    fn step(&self, trial: &mut Trial, intent: Intent) -> Option<()> {
        let is_alive = self.motor.advance_at(self.level, trial.tick, &mut trial.state, intent).is_none();
        let rect = self.rect_of(&trial.state.body).grown(ROOM);
        // A step among parts takes about twice as long as one among tiles.
        (trial.tick, trial.steps) =
            (trial.tick + 1, trial.steps + 3 + self.machinery.blocks().len() as u32 / 24);
        trial.met_parts = trial.met_parts || self.machinery.near(rect).next().is_some();
        is_alive.then_some(())
    }

    /// Whether a body that holds is still on its ground a moment later, after a tick of some other input.
    pub fn stays(&self, trial: &mut Trial, first: Option<Intent>) -> bool {
        let x = trial.state.body.x;
        let end = trial.tick + self.tenths(30);
        let least = trial.tick + if self.machinery.conveyors().is_empty() { 1 } else { self.tenths(4) };
        let mut intent = first.unwrap_or_else(|| self.hold(&trial.state.body, x));
        while self.step(trial, intent).is_some() && trial.state.body.footing != Footing::Air {
            if trial.tick >= end || trial.tick >= least && self.is_resting(&trial.state.body) {
                return true;
            }
            intent = self.hold(&trial.state.body, x);
        }
        false
    }

    /// Has a body on its perch on a later tick, just as it is now.
    pub fn skip(&self, trial: &mut Trial, to: u64) -> Option<()> {
        let body = &mut trial.state.body;
        if let Some(block) = self.perch_of(body, trial.tick).block() {
            let [then, now] = [trial.tick, to].map(|tick| self.machinery.rect(block, tick));
            (body.x, body.feet) = (body.x + now?.left - then?.left, now?.top);
        }
        trial.tick = to;
        Some(())
    }

    /// Keeps a body where it is until a tick. Whether that is safe is for the caller to know.
    pub fn wait(&self, trial: &mut Trial, until: u64) -> Option<()> {
        let x = trial.state.body.x;
        while trial.tick < until {
            let skip_to = until.saturating_sub(SETTLING);
            if trial.tick < skip_to && self.is_resting(&trial.state.body) {
                self.skip(trial, skip_to)?;
            }
            let intent = self.hold(&trial.state.body, x);
            self.step(trial, intent)?;
            (trial.state.body.footing != Footing::Air || trial.steps < 3000).then_some(())?;
        }
        Some(())
    }

    /// Runs a manoeuvre, or the rest of one, and returns where it ends. If `is_wary`, it has to keep clear of saws.
    pub fn run(
        &self,
        trial: &mut Trial,
        manoeuvre: &Manoeuvre,
        progress: Option<Progress>,
        is_wary: bool,
    ) -> Option<Perch> {
        let is_new = progress.is_none();
        let mut progress = progress.unwrap_or_else(|| manoeuvre.begin(self, &trial.state.body, trial.tick));
        let cell = trial.state.body.cell();
        if manoeuvre.style == Style::Enter && (is_new || trial.state.body.footing == Footing::Ground) {
            let mut ways = self
                .machinery
                .links()
                .iter()
                .enumerate()
                .flat_map(|(index, link)| link.ways().map(move |way| (index, way)));
            let leads_there = |exit: Cell| {
                self.ledge(manoeuvre.to, trial.tick).is_some_and(|to| cell_of(to.x) == exit.column)
            };
            let (link, [_, exit]) = ways.find(|(_, way)| way[0] == cell && leads_there(way[1]))?;
            let body = self.motor.place(self.level, exit).ok()?;
            trial.state = self.motor.at_rest(self.level, [body.x, body.feet], body.footing);
            (trial.tick, trial.met_parts) =
                (trial.tick + u64::from(self.machinery.ticks_through(link)), true);
            if let Some(end) = manoeuvre.end(self, &trial.state.body, trial.tick, &progress) {
                return Some(end).filter(|&end| end != Perch::Air);
            }
        }
        loop {
            let intent = manoeuvre.intent(self, &trial.state.body, trial.tick, &mut progress);
            self.step(trial, intent)?;
            let body = &trial.state.body;
            if is_wary
                && trial.met_parts
                && self.machinery.overlaps(self.rect_of(body).grown(ROOM), Tile::Hazard, trial.tick)
            {
                return None;
            } else if let Some(end) = manoeuvre.end(self, body, trial.tick, &progress) {
                return Some(end).filter(|&end| end != Perch::Air);
            }
        }
    }

    /// Follows a plan, of which the first step may be under way, until one is `is_last`. Returns how many steps that is.
    pub fn follow<'a>(
        &self,
        trial: &mut Trial,
        steps: impl Iterator<Item = &'a Step>,
        mut progress: Option<Progress>,
        is_last: impl Fn(&Step, u64) -> bool,
    ) -> Option<usize> {
        let mut count = 0;
        for step in steps {
            if progress.is_none() && step.depart > trial.tick {
                let body = &trial.state.body;
                let ticks = step.depart - trial.tick;
                let (until, steps) =
                    self.safe_until(self.rect_of(body), self.perch_of(body, trial.tick), trial.tick, ticks);
                trial.steps += steps;
                (until.saturating_add(SETTLING) >= step.depart).then_some(())?;
                self.wait(trial, step.depart)?;
            }
            let end = self.run(trial, &step.manoeuvre, progress.take(), false)?;
            self.is_same_ground(end, step.lands).then_some(())?;
            count += 1;
            if is_last(step, trial.tick) {
                break;
            }
        }
        Some(count)
    }
}
