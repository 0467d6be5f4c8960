//! Who can never meet the player, and where the player is safe from all.

use std::collections::BTreeSet;

use super::areas::Way;
use super::enemy::Member;
use super::map::{Ground, Map};
use super::player::Player;
use super::range::{Leads, in_range};
use super::squad::Squad;
use super::{Check, Finding, Kind, Stage, Watcher, cells, entrances};
use crate::sim::Range;
use crate::{Cell, Error, Role, Tile};

/// Tells each member whether its body can get to the player's spawn.
pub(super) fn find_routes(squad: &mut Squad<'_>, player: &Player<'_>) {
    // The areas say nothing of a player who hangs on a ladder.
    let Some(home) = player.home.filter(|&home| cells::has(&player.reachable, home)) else { return };
    let mut leads = Leads::new(&squad.map, player.covered(&[home]));
    for member in squad.members.iter_mut().filter(|member| member.threat.roams()) {
        member.has_route = leads.comes_near(member);
    }
}

/// The enemies that cannot move, or that lead nowhere that the player can go. With no player's spawn, it is
/// those that do not lead to the largest area that any reaches.
pub(super) fn cut_off(check: &Check<'_>, squad: &Squad<'_>, player: &Player<'_>) -> Vec<Finding> {
    let map = &*squad.map;
    let mut leads = Leads::new(map, player.covered(&player.reachable));
    let onward = squad.reach().onward;
    let mut main = Vec::from_iter(map.largest(map.areas.ids().filter(|&area| onward[area as usize])));
    if check.has_entrances {
        let mut starts = Vec::new();
        entrances::add(map, &mut starts);
        let entered = map.reach(&starts).onward;
        main.extend(map.areas.ids().filter(|&area| entered[area as usize]));
    }
    let to_main = map.areas.flood(main, Way::Backward);
    // A player in the air is on no map, and may be all that a beat in the air is for.
    let is_aloft = squad.body.world() != check.body_of_player().world();
    let fault = |member: &Member| match member.threat.range {
        _ if member.has_reached() || member.has_died() => None,
        _ if !member.start.rides && is_penned(map, member) => Some("has no room to move"),
        Range::Post | Range::Beat if is_aloft || member.start.rides || player.home.is_none() => None,
        Range::Post => {
            (!leads.comes_near(member)).then_some("is out of range of all that the player can get to")
        }
        Range::Beat => (!leads.comes_near(member)).then_some("has a beat that the player cannot get to"),
        _ if player.home.is_some() => {
            (!leads.comes_near(member)).then_some("leads nowhere that the player can go")
        }
        _ => (!member.start.areas.iter().any(|&area| to_main[area as usize]))
            .then_some("has no route to the main part of the level"),
    };
    let findings = squad.members.iter().map(fault).zip(&squad.members).filter_map(|(fault, member)| {
        let finding = Finding::of_spawn(Kind::CutOff, Role::Enemy, member.start.cell, fault?);
        Some(Finding { enemy: Some(member.index), ..finding })
    });
    findings.collect()
}

/// The chasers whose own bodies keep them from the player's spawn, which the check's body would get to.
pub(super) fn held_back(
    check: &Check<'_>,
    squads: &[Squad<'_>],
    player: &Player<'_>,
    watch: &mut Watcher<'_>,
) -> Result<Vec<Finding>, Error> {
    let is_own = |squad: &&Squad<'_>| squad.body != check.body && squad.body.world() == check.body.world();
    let is_held = |member: &&Member| member.threat.range == Range::Chase && member.lacks_route();
    let held = Vec::from_iter(squads.iter().filter(is_own).flat_map(|squad| &squad.members).filter(is_held));
    let Some(home) = player.home.filter(|_| !held.is_empty()) else { return Ok(Vec::new()) };
    let map = match squads.iter().find(|squad| squad.body == check.body) {
        Some(squad) => squad.map.clone(),
        None => Map::new(check, &check.body, Role::Enemy, (Stage::Enemy, watch))?.into(),
    };
    let mut leads = Leads::new(&map, player.covered(&[home]));
    let findings = held.into_iter().filter_map(|&Member { index, threat, ref start, .. }| {
        let usual =
            Member { index, threat, start: map.enter(start.cell).ok()?, has_route: true, course: None };
        let fault = "has no route to the player, and would have without a body of its own";
        let finding = Finding::of_spawn(Kind::CutOff, Role::Enemy, start.cell, fault);
        leads.comes_near(&usual).then_some(Finding { enemy: Some(index), ..finding })
    });
    Ok(findings.collect())
}

/// Whether one that is meant to walk has only the cell that it comes down in.
fn is_penned(map: &Map<'_>, member: &Member) -> bool {
    let areas = &member.start.areas;
    let is_cramped = || {
        let is_dead_end = |&area| map.areas.cells(area).len() <= 1 && map.areas.next(area).next().is_none();
        let is_at_rest = |&area| map.areas.cells(area).all(|cell| cell == member.start.rest);
        areas.iter().all(|area| is_dead_end(area) && is_at_rest(area))
            && areas.iter().any(|&area| map.areas.cells(area).len() == 1)
            && map.level.tile(member.start.rest) != Tile::Ladder
    };
    let is_falling = |cell: &Cell| matches!(map.ground, Ground::Side(..)) && cell.row < member.start.rest.row;
    match member.threat.range {
        Range::Post => false,
        Range::Beat => member.visited().iter().filter(|cell| !is_falling(cell)).count() <= 1,
        Range::Anywhere | Range::Chase => is_cramped(),
    }
}

/// The player's spawn if no enemy that roams can get to it, and with a body of its own, its safe places.
pub(super) fn havens(check: &Check<'_>, squads: &[Squad<'_>], player: &Player<'_>) -> Vec<Finding> {
    let members = || squads.iter().flat_map(|squad| &squad.members);
    let mut roamers = members().filter(|member| member.threat.roams()).peekable();
    let is_cut_off =
        roamers.peek().is_some() && roamers.all(Member::lacks_route) && !members().any(Member::has_reached);
    let spawn = check.player.as_ref().filter(|_| is_cut_off && player.still.is_some());
    let mut findings = Vec::from_iter(spawn.map(|spawn| {
        Finding::of_spawn(Kind::CutOff, Role::Player, spawn.at, "is out of every enemy's reach")
    }));
    if let Some(map) = player.map.as_ref().filter(|_| check.player_body.is_some()) {
        let danger = cells::sorted(squads.iter().flat_map(danger));
        let is_safe = |cell: &Cell| !map.covered(*cell).any(|part| cells::has(&danger, part));
        let safe = Vec::from_iter(player.reachable.iter().copied().filter(is_safe));
        let mut areas = cells::clusters(&safe);
        areas.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
        let reason = "the player can get here, and no enemy can";
        findings.extend(areas.into_iter().map(|cells| Finding::new(Kind::Safe, cells, reason)));
    }
    findings
}

/// The cells in which any of them could hurt.
fn danger(squad: &Squad<'_>) -> Vec<Cell> {
    let map = &*squad.map;
    let covered = |cells: Vec<Cell>| cells::sorted(cells.into_iter().flat_map(|cell| map.covered(cell)));
    if squad.members.is_empty() {
        return covered(map.cells(&squad.reach().onward));
    }
    let habits = BTreeSet::from_iter(squad.members.iter().map(|member| member.threat));
    let within = habits.into_iter().flat_map(|threat| {
        let members = squad.members.iter().filter(|member| member.threat == threat);
        let cells = if threat.roams() {
            map.cells(&map.reach(&Vec::from_iter(members.map(|member| member.start.clone()))).onward)
        } else {
            members.flat_map(Member::visited).copied().collect()
        };
        in_range(map.level, threat, covered(cells))
    });
    within.collect()
}
