//! Finds the moving parts that are wrong, or of no use.

use super::map::{Ground, Map};
use super::{Finding, Kind};
use crate::base::fixed::{TILE, cell_of};
use crate::base::rect::Rect;
use crate::level::machinery::{Block, Machinery};
use crate::platformer::{Graph, Motor, State};
use crate::{Cell, Death, Footing, Intent, Level, Tile};

/// A ride is followed for no more seconds.
const LONGEST_RIDE: u64 = 600;

/// A part is at fault only if it is for every body.
pub(super) fn faults(level: &Level, maps: &[&Map<'_>]) -> Vec<Finding> {
    let Some(machinery) = level.machinery() else { return Vec::new() };
    let mut findings = Vec::new();
    let mut judge = |part: String, at: Cell, fault: &dyn Fn(&Map<'_>) -> Option<String>| {
        let faults: Option<Vec<_>> = maps.iter().map(|map| fault(map)).collect();
        let fault = faults.into_iter().flatten().next();
        findings.extend(fault.map(|fault| Finding::new(Kind::BadPart, vec![at], format!("{part} {fault}"))));
    };
    for (index, link) in level.links().iter().enumerate() {
        let name = named("link", index, &link.name);
        judge(format!("the exit of {name}"), link.to, &|map| end_fault(map, link.to, link.both_ways));
        judge(format!("the entrance of {name}"), link.from, &|map| end_fault(map, link.from, true));
    }
    for (index, spring) in level.springs().iter().enumerate() {
        judge(named("spring", index, ""), spring.at, &|map| {
            let is_dead = graph_of(map).is_none_or(|graph| !can_stand(level, graph.motor(), spring.at));
            is_dead.then(|| "is where no body stands".into())
        });
    }
    for (index, (mover, block)) in level.movers().iter().zip(machinery.blocks()).enumerate() {
        let [column, row] = block.home.centre().map(cell_of);
        let at = Cell::new(column.clamp(0, level.width() - 1), row.clamp(0, level.height() - 1));
        judge(named("mover", index, &mover.name), at, &|map| match graph_of(map) {
            None => (block.tile == Tile::OneWay).then(|| "is one-way, which means nothing from above".into()),
            Some(graph) if block.tile == Tile::OneWay && !graph.can_board(index) => {
                Some("cannot be boarded from anywhere".into())
            }
            Some(graph) => crush(level, (machinery, index, block), graph.motor())
                .map(|cell| format!("crushes whoever rides it, at {cell}")),
        });
    }
    findings
}

fn graph_of<'a>(map: &'a Map<'_>) -> Option<&'a Graph> {
    match &map.ground {
        Ground::Side(network, _) => Some(&network.graph),
        Ground::Above(_) => None,
    }
}

fn named(kind: &str, index: usize, name: &str) -> String {
    if name.is_empty() { format!("{kind} {index}") } else { format!("{kind} {name:?}") }
}

fn end_fault(map: &Map<'_>, cell: Cell, is_entrance: bool) -> Option<String> {
    let is_aloft =
        || is_entrance && graph_of(map).is_some_and(|graph| !can_stand(map.level, graph.motor(), cell));
    map.enter(cell)
        .err()
        .or_else(|| is_aloft().then_some("has no floor to be entered from"))
        .map(String::from)
}

/// On tiles, or on a block that comes by.
fn can_stand(level: &Level, motor: &Motor, cell: Cell) -> bool {
    let below = Rect::block(cell, [1, 1]).shifted([0, TILE / 8]);
    let mut blocks = level.machinery().into_iter().flat_map(Machinery::blocks);
    motor.place(level, cell).is_ok_and(|body| body.footing() == Footing::Ground)
        || blocks.any(|block| block.carries() && block.ever_enters(below))
}

/// Where a body that stands in the middle of a solid mover is crushed. One with no room on it at its start is a press.
fn crush(
    level: &Level,
    (machinery, index, block): (&Machinery, usize, &Block),
    motor: &Motor,
) -> Option<Cell> {
    let deck = machinery.rect(index, machinery.tick()).filter(|_| block.tile == Tile::Solid)?;
    let mut rider = State::from(
        Some(motor.still(deck.centre()[0], deck.top, Footing::Ground))
            .filter(|body| motor.fits(level, body))?,
    );
    let ticks = block.period().min(LONGEST_RIDE * u64::from(motor.tick_rate()));
    let death = (0..ticks)
        .find_map(|tick| motor.advance_at(level, machinery.tick() + tick, &mut rider, Intent::default()))?;
    (death == Death::Crushed).then(|| rider.body.cell())
}
