//! Looks for the smallest change of body that mends each unreachable area and trap.
//!
//! A change counts only if the level, baked again for that body, shows the finding gone. One bake
//! answers for every finding, so a level with hundreds costs no more than its ladders have rungs.

use std::collections::BTreeMap;

use super::ladders::{Rung, ladders};
use super::map::{Ground, Map};
use super::squad::Squad;
use super::{Check, Finding, Kind, Stage, Watcher, cells};
use crate::{AnyBody, Cell, Role};

/// The work at an effort of 1, in links baked for a body that turns instantly.
const BUDGET: f32 = 2e7;

/// Returns whether it tried all that it meant to.
pub(super) fn mend(
    check: &Check<'_>,
    (squad, effort): (&Squad<'_>, f32),
    findings: &mut [Finding],
    watch: &mut Watcher<'_>,
) -> bool {
    let is_open =
        |finding: &&mut Finding| matches!(finding.kind, Kind::Unreachable | Kind::Trap) && !finding.is_sealed;
    let mut findings: Vec<_> = findings.iter_mut().filter(is_open).collect();
    let ladders = ladders(&squad.body);
    let mut best = vec![None::<&Rung>; findings.len()];
    let mut search = Search {
        check,
        body: &squad.body,
        starts: &squad.start_cells(),
        findings: &findings,
        left: effort * BUDGET,
        last: work(&squad.map, &squad.body),
        watch,
    };
    let is_complete = ladders.iter().all(|ladder| {
        let mut tried = BTreeMap::new();
        best.iter_mut().enumerate().all(|(index, best)| {
            let count = ladder.partition_point(|rung| best.is_none_or(|best| rung.size < best.size));
            let mends = |step: usize| {
                if let std::collections::btree_map::Entry::Vacant(entry) = tried.entry(step) {
                    entry.insert(search.attempt(&ladder[step].body)?);
                }
                let is_mended = tried[&step][index];
                *best = if is_mended { Some(&ladder[step]) } else { *best };
                Some(is_mended)
            };
            narrow(count, mends).is_some()
        })
    });
    for (finding, rung) in findings.iter_mut().zip(best) {
        finding.fix = rung.map(Rung::fix).or(finding.fix.take());
    }
    is_complete
}

/// Takes ever longer strides up `count` rungs until one works, then halves its way back. The last
/// that works is just above one that does not. It stops if `works` has no answer.
fn narrow(count: usize, mut works: impl FnMut(usize) -> Option<bool>) -> Option<()> {
    let mut low = 0;
    let mut high = count;
    let mut has_worked = false;
    while low < high {
        let step = if has_worked { (low + high) / 2 } else { (2 * low).min(high - 1) };
        if works(step)? {
            (high, has_worked) = (step, true);
        } else {
            low = step + 1;
        }
    }
    Some(())
}

struct Search<'a, 'b> {
    check: &'a Check<'a>,
    body: &'a AnyBody,
    starts: &'a [Cell],
    findings: &'a [&'a mut Finding],
    left: f32,
    /// The work of the last bake, as a guess at the next.
    last: f32,
    watch: &'a mut Watcher<'b>,
}

impl Search<'_, '_> {
    /// Whether a body mends each finding, or `None` if the effort has run out.
    fn attempt(&mut self, body: &AnyBody) -> Option<Vec<bool>> {
        if self.left < self.last * choices(body) / choices(self.body) || self.left <= 0.0 {
            return None;
        }
        let map = Map::new(self.check, body, Role::Enemy, (Stage::Fixes, self.watch)).ok()?;
        self.left -= work(&map, body);
        let starts: Vec<_> = self.starts.iter().filter_map(|&cell| map.enter(cell).ok()).collect();
        let reach = map.reach(&starts);
        let standing = map.standing();
        let reachable = map.cells(&reach.onward);
        let free = map.cells(&reach.both_ways());
        let is_mended = |finding: &&mut Finding| {
            let wanted = if finding.kind == Kind::Trap { &free } else { &reachable };
            // A smaller body stands in slightly different cells.
            let mut cells = finding.cells.iter().filter(|&&cell| cells::has(&standing, cell)).peekable();
            cells.peek().is_some() && cells.all(|&cell| cells::has(wanted, cell))
        };
        Some(self.findings.iter().map(is_mended).collect())
    }
}

fn work(map: &Map<'_>, body: &AnyBody) -> f32 {
    let area = (map.level.width() * map.level.height()) as f32;
    match &map.ground {
        Ground::Side(graph, _) => graph.graph.link_count() as f32 * choices(body) + area / 16.0,
        Ground::Above(_) => area / 4.0,
    }
}

/// Roughly how many flights are tried for each link that is kept.
fn choices(body: &AnyBody) -> f32 {
    let AnyBody::Platformer(body) = body else { return 1.0 };
    let inertia =
        if body.acceleration.or(body.air_acceleration).is_some() || body.keep_momentum { 6 } else { 1 };
    let further =
        (1 + 2 * u32::from(body.wall_jump_height > 0.0)) * (1 + 2 * u32::from(body.dash_speed > 0.0));
    (further * inertia * (1 + 2 * u32::from(body.variable_jump)) * (1 + 5 * body.air_jumps)) as f32
}
