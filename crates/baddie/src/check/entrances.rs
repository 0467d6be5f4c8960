//! The gaps in the edges of a level that is one room of a larger world.

use std::collections::BTreeSet;

use super::map::{Ground, Map, Start};
use crate::{Cell, Tile};

/// Adds a start for each way in that leads somewhere new, and one that leads nowhere for each way out.
pub(super) fn add(map: &Map<'_>, starts: &mut Vec<Start>) {
    let mut known = BTreeSet::from_iter(starts.iter().flat_map(|start| start.areas.clone()));
    let entered = ways_in(map).into_iter().filter_map(|cell| map.enter(cell).ok());
    starts.extend(entered.filter(|start| start.areas.iter().filter(|&&area| known.insert(area)).count() > 0));
    if matches!(map.ground, Ground::Side(..)) {
        let level = map.level;
        let shaft = |column| {
            let is_open = move |row: &i32| matches!(level.tile([column, *row]), Tile::Empty | Tile::Ladder);
            (0..level.height()).rev().take_while(is_open).last().unwrap_or(level.height())
        };
        // For each column, the highest row from which a body falls into the room below.
        let tops = Vec::from_iter((0..level.width()).map(shaft));
        let is_exit = |cell: Cell| {
            let top = |column| tops.get(usize::try_from(column).ok()?);
            [-1, 1].iter().any(|side| top(cell.column + side).is_some_and(|&top| top <= cell.row))
        };
        let exits = map.areas.all_cells().iter().filter(|&&(_, cell)| is_exit(cell));
        starts.extend(exits.map(|&(area, cell)| Start::exit(cell, area)));
    }
}

fn ways_in(map: &Map<'_>) -> Vec<Cell> {
    let level = map.level;
    let [width, height] = map.level.sides();
    if let Ground::Above(_) = map.ground {
        // The void round a building lines most of the level's edge, and is no door.
        let on_edge = |area| Vec::from_iter(map.areas.cells(area).filter(|&cell| map.is_on_edge(cell)));
        let doors = map.areas.ids().map(on_edge).filter(|cells| cells.len() as i32 <= width + height);
        return doors.filter_map(|cells| cells.first().copied()).collect();
    }
    let mut cells = map.standing();
    cells.retain(|cell| [0, width - 1].contains(&cell.column));
    let row = |row| Vec::from_iter((0..width).map(|column| Cell::new(column, row)));
    cells.extend(row(height - 1).into_iter().filter(|&cell| level.tile(cell) == Tile::Ladder));
    // A roof with holes in it, and not the sky.
    let mut holes = row(0);
    holes.retain(|&cell| !level.tile(cell).fills_cell());
    let is_sky = 2 * holes.len() as i32 > width;
    cells.extend(holes.into_iter().filter(|&cell| !is_sky || level.tile(cell) == Tile::Ladder));
    cells
}
