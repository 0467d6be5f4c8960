//! Judges the ground for all the bodies together: what none can get to, and where each is trapped.

use std::cmp::Reverse;

use super::squad::Squad;
use super::{Check, Finding, Report, Watcher, cells, margins, mend, places};
use crate::{Cell, Error};

/// Where one body stands and gets to.
struct Extent {
    standing: Vec<Cell>,
    reachable: Vec<Cell>,
    /// All that its box can be in.
    covered: Vec<Cell>,
}

/// Fills in the report's cells, and adds the findings about them.
pub(super) fn judge(
    check: &Check<'_>,
    squads: &[Squad<'_>],
    report: &mut Report,
    watch: &mut Watcher<'_>,
) -> Result<(), Error> {
    let extents = Vec::from_iter(squads.iter().map(extent));
    let mut judged = Vec::from_iter((0..squads.len()).filter(|&index| !squads[index].starts.is_empty()));
    // The cells are those of one world: the level's own, unless all who roam it fly.
    let own = check.body.world();
    let world = judged.iter().map(|&index| squads[index].body.world()).min_by_key(|&world| world != own);
    judged.retain(|&index| Some(squads[index].body.world()) == world);
    // The ablest body is the nearest to getting anywhere else.
    judged.sort_by_key(|&index| Reverse(extents[index].reachable.len()));

    report.starts = cells::sorted(squads.iter().flat_map(Squad::start_cells));
    for &index in &judged {
        let squad = &squads[index];
        let Extent { standing, reachable, .. } = &extents[index];
        let is_anothers = |&cell: &Cell| {
            squads.iter().zip(&extents).any(|(other, extent)| {
                if Some(other.body.world()) == world && cells::has(&extent.standing, cell) {
                    cells::has(&extent.reachable, cell)
                } else {
                    squad.map.covered(cell).any(|part| cells::has(&extent.covered, part))
                }
            })
        };
        let (anothers, unreachable): (Vec<_>, Vec<_>) =
            cells::without(standing, reachable).into_iter().partition(is_anothers);
        let map = &*squad.map;
        let reach = squad.reach();
        let unreachable = cells::without(&unreachable, &report.unreachable);
        let mut findings = places::unreachable(map, &reach, &unreachable);
        if squad.roams() {
            let traps = cells::without(&map.cells(&reach.onward), &map.cells(&reach.both_ways()));
            findings.extend(places::traps(map, &reach, &traps));
            findings.extend(margins::tight_jumps(check, squad, &reach, watch)?);
            add(&mut report.traps, &traps);
        }
        // A place that lies beyond another unreachable one comes after it.
        let is_beyond = |finding: &Finding| finding.reason.ends_with(places::BEYOND);
        findings.sort_by_key(|finding| (finding.is_sealed, is_beyond(finding), Reverse(finding.cells.len())));
        let effort = check.effort / judged.len() as f32;
        report.ran_out_of_effort |= !mend::mend(check, (squad, effort), &mut findings, watch);
        report.findings.extend(findings.into_iter().map(|found| Finding { enemy: squad.first(), ..found }));
        add(&mut report.reachable, &[&anothers[..], reachable].concat());
        add(&mut report.unreachable, &unreachable);
    }
    report.reachable = cells::without(&report.reachable, &report.unreachable);
    Ok(())
}

fn extent(squad: &Squad<'_>) -> Extent {
    let standing = squad.map.standing();
    let beats =
        squad.members.iter().filter(|member| !member.threat.roams()).flat_map(|member| member.visited());
    let mut reachable = squad.map.cells(&squad.reach().onward);
    add(&mut reachable, &Vec::from_iter(beats.copied().filter(|&cell| cells::has(&standing, cell))));
    let covered = cells::sorted(reachable.iter().flat_map(|&cell| squad.map.covered(cell)));
    Extent { standing, reachable, covered }
}

fn add(set: &mut Vec<Cell>, more: &[Cell]) {
    set.extend(more);
    *set = cells::sorted(std::mem::take(set));
}
