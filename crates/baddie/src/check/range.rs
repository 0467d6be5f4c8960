//! Who can come near enough to some cells to hurt a player in them.

use std::collections::{BTreeMap, BTreeSet};

use super::areas::Way;
use super::cells;
use super::enemy::Member;
use super::map::Map;
use crate::sim::Threat;
use crate::{Cell, Facing, Flag, Level, Tile};

/// Says which enemies can come within range of some cells.
pub(super) struct Leads<'a> {
    map: &'a Map<'a>,
    cells: Vec<Cell>,
    /// The cells in range of those, and for each area whether it leads to one.
    by_habit: BTreeMap<Threat, (Vec<Cell>, Vec<bool>)>,
}

impl<'a> Leads<'a> {
    pub fn new(map: &'a Map<'a>, cells: Vec<Cell>) -> Self {
        Self { map, cells, by_habit: BTreeMap::new() }
    }

    pub fn comes_near(&mut self, member: &Member) -> bool {
        let map = self.map;
        let meets = |near: &[Cell], cell| map.covered(cell).any(|part| cells::has(near, part));
        let (near, leads) = self.by_habit.entry(member.threat).or_insert_with(|| {
            let near = in_range(map.level, member.threat, self.cells.clone());
            let areas = map.areas.ids().filter(|&area| map.areas.cells(area).any(|cell| meets(&near, cell)));
            let leads = map.areas.flood(areas, Way::Backward);
            (near, leads)
        });
        if member.threat.roams() {
            member.start.areas.iter().any(|&area| leads[area as usize])
        } else {
            member.visited().iter().any(|&cell| meets(near, cell))
        }
    }
}

/// Some cells, and those that a strike or a shot may carry to from them. It errs toward more.
pub(super) fn in_range(level: &Level, threat: Threat, cells: Vec<Cell>) -> Vec<Cell> {
    if threat.strike == 0 && !threat.shoots {
        return cells;
    }
    let open = |cell: Cell| level.wrapped(cell).filter(|&cell| level.tile(cell) != Tile::Solid);
    let mut all = BTreeSet::from_iter(cells.iter().copied());
    let mut front = cells.clone();
    for _ in 0..threat.strike {
        let around =
            front.iter().flat_map(|cell| (0..9).map(|index| cell.plus([index % 3 - 1, index / 3 - 1])));
        front = around.filter_map(open).filter(|&cell| all.insert(cell)).collect();
    }
    for way in Facing::ALL.iter().filter(|_| threat.shoots) {
        let is_clear =
            |cell: &Cell| !level.has(*cell, Flag::BlocksSight) || !level.has(*cell, Flag::BlocksShots);
        let mut seen = BTreeSet::from_iter(cells.iter().copied());
        for &cell in &cells {
            let next = |cell: &Cell| level.wrapped(cell.plus(way.times(1))).filter(is_clear);
            all.extend(std::iter::successors(next(&cell), next).take_while(|&cell| seen.insert(cell)));
        }
    }
    all.into_iter().collect()
}
