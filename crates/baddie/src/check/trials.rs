//! Runs a brain against still players whom its body can reach, and finds where it fails.

use std::cmp::Reverse;

use super::squad::Squad;
use super::{Check, Finding, Report, Stage, Watcher, cells, play};
use crate::sim::Range;
use crate::{Brain, Cell, Error, Placement};

/// The runs that ended alike in one place. The finding is that of the first.
struct Failures {
    finding: Finding,
    trip: [Cell; 2],
    count: usize,
}

pub(super) fn run(
    check: &Check<'_>,
    brain: &Brain,
    squads: &[Squad<'_>],
    report: &mut Report,
    watch: &mut Watcher<'_>,
) -> Result<Vec<Finding>, Error> {
    let mut groups: Vec<Failures> = Vec::new();
    for squad in squads.iter().filter(|squad| squad.body.world() == brain.world()) {
        let map = &*squad.map;
        let mut sim = play::empty_sim(check, &squad.map)?;
        let empty = sim.snapshot();
        let stand_ins =
            squad.starts.iter().filter(|start| squad.members.is_empty() && !start.areas.is_empty());
        let starts = Vec::from_iter(squad.members.iter().map(|member| &member.start).chain(stand_ins));
        for (done, &start) in starts.iter().enumerate() {
            let mut targets = map.cells(&map.reach(std::slice::from_ref(start)).onward);
            // A player would take a pickup, and so change what is being tried.
            targets.retain(|&cell| cell != start.rest && !map.level.tile(cell).is_pickup());
            let count = check.targets.min(targets.len());
            for index in 0..count {
                watch(Stage::Brain, done * count + index, starts.len() * count);
                let target = targets[(2 * index + 1) * targets.len() / (2 * count)];
                sim.restore(&empty)?;
                let enemy = Placement::new("enemy", start.cell).with_body(squad.body.clone());
                let enemy = sim.add_enemy(enemy, brain.clone())?;
                if sim.add_player(Placement::new("player", target).with_body(check.body_of_player())).is_err()
                {
                    continue;
                }
                let course = play::play(&mut sim, enemy, &squad.body, Range::Chase);
                if !course.has_lost_player {
                    report.runs += 1;
                    report.catches += usize::from(course.has_reached);
                    let failure = course.failure.into_iter();
                    failure.for_each(|ending| file(&mut groups, ending.finding, [start.cell, target]));
                }
            }
        }
    }
    groups.sort_by_key(|group| Reverse(group.count));
    let finish = |Failures { finding, trip: [from, to], count }| {
        let reason = format!("{} in {count} of {} runs, as from {from} to {to}", finding.reason, report.runs);
        Finding { reason, ..finding }
    };
    Ok(groups.into_iter().map(finish).collect())
}

fn file(groups: &mut Vec<Failures>, finding: Finding, trip: [Cell; 2]) {
    let is_beside = |other: &Cell| (-1..=1).any(|step| cells::has(&finding.cells, other.plus([step, 0])));
    let is_alike = |group: &&mut Failures| {
        group.finding.reason == finding.reason && group.finding.cells.iter().any(is_beside)
    };
    match groups.iter_mut().find(is_alike) {
        Some(group) => group.count += 1,
        None => groups.push(Failures { finding, trip, count: 1 }),
    }
}
