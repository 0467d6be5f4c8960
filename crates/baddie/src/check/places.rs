//! Splits unreachable cells and traps into findings, each with what stands in the way.

use std::cmp::Reverse;

use super::areas::{AreaId, Way};
use super::cells::Pool;
use super::map::{Ground, Map, Reach};
use super::{Finding, Kind, walls};
use crate::Cell;

/// This many findings of a kind get a search of their own for the closest failed jump.
const MOST_EXPLAINED: usize = 200;
/// A gap that costs more than this, which is seven tiles up or ten across, is no jump that a designer meant.
const HOPELESS: u32 = 20;
pub(super) const BEYOND: &str = ", and that starts in an unreachable place too";

/// In a platformer, one finding is all that one failed jump would lead to. The closest jumps have
/// first pick.
pub(super) fn unreachable(map: &Map<'_>, reach: &Reach, cells: &[Cell]) -> Vec<Finding> {
    let mut pool = Pool::new(cells);
    let mut seen = reach.onward.clone();
    let mut findings = Vec::new();
    let mut claim = |area: AreaId, way: Way| {
        let areas = map.areas.spread([area], way, &mut seen);
        let cells = pool.take(areas.iter().flat_map(|&area| map.areas.cells(area)));
        (!cells.is_empty()).then_some((cells, areas))
    };
    match &map.ground {
        _ if cells.is_empty() => return findings,
        Ground::Side(graph, area_of) => {
            let area = |node: u32| area_of[node as usize];
            let is_reached = |node: u32| reach.onward[area(node) as usize];
            let mut claimed = vec![false; map.areas.count];
            for gap in graph.gaps(is_reached, |node| !is_reached(node)) {
                let entry = area(gap.to);
                let Some((cells, areas)) = claim(entry, Way::Forward) else { continue };
                // A place far beyond another unreachable one is better explained from there.
                let is_claimed = |node: u32| claimed[area(node) as usize];
                let relay = (gap.cost > HOPELESS && findings.len() < MOST_EXPLAINED)
                    .then(|| graph.gaps(is_claimed, |node| area(node) == entry).next())
                    .flatten()
                    .filter(|relay| 3 * relay.cost < 2 * gap.cost);
                let (refusal, aside) = match relay {
                    Some(relay) => (graph.attempt(relay), BEYOND),
                    None => (graph.attempt(gap), ""),
                };
                let finding = Finding::new(Kind::Unreachable, cells, format!("{refusal}{aside}"));
                findings.push(finding.near(refusal.to).with_refusal(refusal));
                areas.iter().for_each(|&area| claimed[area as usize] = true);
            }
        }
        Ground::Above(grid) => {
            let on_edge = |area| map.areas.cells(area).filter(|&cell| map.is_on_edge(cell)).count();
            let doors: usize = map.areas.ids().filter(|&area| reach.onward[area as usize]).map(on_edge).sum();
            let side = map.level.width().min(map.level.height()) as usize;
            for (area, breach) in walls::breaches(map.level, grid, &reach.onward) {
                // The void round a building lines far more of the level's edge than its doors do.
                if !(breach.is_wall(map.level) && on_edge(area) >= side.max(2 * doors)) {
                    findings
                        .extend(claim(area, Way::Forward).map(|(cells, _)| breach.finding(map.level, cells)));
                }
            }
        }
    }
    let sealed = map.areas.ids().filter_map(|area| claim(area, Way::Either));
    let finding =
        |(cells, _)| Finding { is_sealed: true, ..Finding::new(Kind::Unreachable, cells, "walled off") };
    findings.extend(sealed.map(finding));
    findings
}

/// Each dead end is a finding, and so is each stretch that leads only on to dead ends.
pub(super) fn traps(map: &Map<'_>, reach: &Reach, cells: &[Cell]) -> Vec<Finding> {
    let areas = &map.areas;
    let mut pool = Pool::new(cells);
    let Ground::Side(graph, area_of) = &map.ground else {
        let regions = areas.ids().filter(|_| !cells.is_empty()).map(|area| pool.take(areas.cells(area)));
        let traps = regions.filter(|cells| !cells.is_empty());
        return traps.map(|cells| Finding::new(Kind::Trap, cells, "no way back from a link")).collect();
    };
    let mut seen: Vec<_> = reach.onward.iter().zip(&reach.homeward).map(|(&to, &back)| !to || back).collect();
    let mut can_rest = vec![false; areas.count];
    graph.footholds().for_each(|(nodes, _)| can_rest[area_of[nodes.start as usize] as usize] = true);
    let leads_to_rest = areas.flood(areas.ids().filter(|&area| can_rest[area as usize]), Way::Backward);
    let is_dead_end = |&area: &AreaId| {
        can_rest[area as usize] && !areas.next(area).any(|next| leads_to_rest[next as usize])
    };
    let mut groups: Vec<_> = areas
        .ids()
        .filter(|&area| !seen[area as usize])
        .filter(is_dead_end)
        .map(|area| (true, vec![area]))
        .collect();
    groups.iter().for_each(|(_, group)| seen[group[0] as usize] = true);
    groups.extend(
        areas
            .ids()
            .map(|area| (false, areas.spread([area], Way::Either, &mut seen)))
            .filter(|(_, group)| !group.is_empty()),
    );

    let with_cells = groups.into_iter().map(|(is_dead_end, group)| {
        (pool.take(group.iter().flat_map(|&area| areas.cells(area))), is_dead_end, group)
    });
    let mut traps: Vec<_> = with_cells.filter(|(cells, ..)| !cells.is_empty()).collect();
    traps.sort_by_key(|(cells, ..)| Reverse(cells.len()));
    let explain = |(index, (cells, is_dead_end, group)): (usize, (Vec<Cell>, bool, Vec<AreaId>))| {
        let way_out = (index < MOST_EXPLAINED).then(|| {
            let mut inside = vec![false; areas.count];
            group.iter().for_each(|&area| inside[area as usize] = true);
            let is_inside = |node: u32| inside[area_of[node as usize] as usize];
            let gap = graph.gaps(is_inside, |node| reach.homeward[area_of[node as usize] as usize]).next()?;
            Some(graph.attempt(gap))
        });
        let fault = if is_dead_end { "no way out" } else { "no way back" };
        match way_out.flatten() {
            Some(refusal) => Finding::new(Kind::Trap, cells, format!("{fault}: {refusal}"))
                .near(refusal.from)
                .with_refusal(refusal),
            None => Finding::new(Kind::Trap, cells, fault),
        }
    };
    traps.into_iter().enumerate().map(explain).collect()
}
