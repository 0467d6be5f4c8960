//! Where a body can and cannot go, for an editor to draw over its level.

use std::collections::BTreeSet;

use baddie::check::{Check, Kind};
use baddie::{AnyBody, Cell, Level, Units, Vec2};

use crate::{Game, Result, RouteOptions};

/// Where a body can go from its start. Each place is the centre of a cell.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// It can get there and back.
    pub reachable: Vec<Vec2>,
    /// It can get there, and never back.
    pub traps: Vec<Vec2>,
    /// It could stand there, and cannot get there. Places that walls close off are left out.
    pub unreachable: Vec<Vec2>,
    /// The closest that it comes to each area that it cannot reach: the path of a jump, and why that fails.
    pub failed_jumps: Vec<(Vec<Vec2>, &'static str)>,
}

/// A copy of all that finding a [`Reach`] needs, so that another thread can do that.
pub struct Survey {
    level: Level,
    body: AnyBody,
    start: Cell,
    tick_rate: u32,
    units: Units,
}

impl Survey {
    /// Does the work, which bakes the whole level.
    pub fn run(self) -> Result<Reach> {
        let check =
            Check::new(&self.level, self.body).with_starts([self.start]).with_tick_rate(self.tick_rate);
        let mut report = check.with_margin(0.0).with_effort(0.0).run()?;
        report.traps.sort_unstable();
        report.reachable.retain(|cell| report.traps.binary_search(cell).is_err());
        // Nobody can be where walls close off, such as on the roof of a room.
        let sealed = BTreeSet::from_iter(
            report.findings.iter().filter(|found| found.is_sealed).flat_map(|found| &found.cells),
        );
        report.unreachable.retain(|cell| !sealed.contains(cell));
        let centres =
            |cells: &[Cell]| cells.iter().map(|cell| self.units.point_to_pixels(cell.centre())).collect();
        let areas =
            report.findings.iter().filter(|found| found.kind == Kind::Unreachable && !found.is_sealed);
        let failed_jumps = areas.filter(|found| found.path.len() > 1).filter_map(|found| {
            let path = found.path.iter().map(|&point| self.units.point_to_pixels(point));
            Some((path.collect(), found.refusal.as_ref()?.reason.name()))
        });
        Ok(Reach {
            reachable: centres(&report.reachable),
            traps: centres(&report.traps),
            unreachable: centres(&report.unreachable),
            failed_jumps: failed_jumps.collect(),
        })
    }
}

impl Game {
    /// Gets ready to find where a body can go from a cell, in the level as it is now.
    pub fn survey(&self, start: impl Into<Cell>, options: &RouteOptions) -> Result<Survey> {
        if options.controller.is_some() {
            return Err(crate::Error::invalid("a survey takes no `controller`; describe or fit its body"));
        }
        Ok(Survey {
            level: self.sim.level().clone(),
            body: options.body(self)?,
            start: start.into(),
            tick_rate: self.sim.tick_rate(),
            units: self.units,
        })
    }
}
