//! Starting cells seen from above: as far apart as can be, by walking distance.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use baddie::topdown::paths::{DistanceField, Grid, Mover};
use baddie::{Cell, Level, Tile};

use super::Picked;

pub(super) fn pick(level: &Level, size: [f32; 2], player: Option<Cell>, enemies: &[Cell]) -> Picked {
    let grid = Grid::new(level, Mover::new(size));
    let farthest = |from: &[Cell]| {
        let mut field = DistanceField::new(&grid, from.iter().copied());
        field.fill(&grid);
        let reached = bare_cells(level).filter_map(|cell| Some((field.distance(cell)?, cell)));
        reached.filter(|(far, _)| *far > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    };
    match player {
        Some(Cell { column, row }) => {
            // A large enemy touches the player from any block that covers its cell.
            let [wide, tall] = size.map(|length| length.ceil() as i32);
            let blocks = (0..wide * tall).map(|index| Cell::new(column - index % wide, row - index / wide));
            Some((Some(farthest(&blocks.filter(|&cell| grid.is_open(cell)).collect::<Vec<_>>())?), None))
        }
        None if enemies.is_empty() => {
            let player = farthest(&[best_region(level, &grid)?])?;
            Some((Some(farthest(&[player])?), Some(player)))
        }
        None => Some((None, Some(farthest(enemies)?))),
    }
}

fn bare_cells(level: &Level) -> impl Iterator<Item = Cell> {
    level.tiles().filter(|(_, tile)| *tile == Tile::Empty).map(|(cell, _)| cell)
}

/// A cell of the largest region. One that runs along most of the level's edge may be only the void
/// round a building, so it counts for less.
fn best_region(level: &Level, grid: &Grid) -> Option<Cell> {
    let mut regions = BTreeMap::new();
    for cell in bare_cells(level) {
        let Some(region) = grid.region(cell) else { continue };
        let (_, cells, on_edge) = regions.entry(region).or_insert((cell, 0, 0));
        *cells += 1;
        *on_edge += i32::from(
            [0, level.width() - 1].contains(&cell.column) || [0, level.height() - 1].contains(&cell.row),
        );
    }
    let worth =
        |cells: i32, on_edge| if on_edge > level.width() + level.height() { cells } else { 4 * cells };
    let roomy = regions.into_values().filter(|&(_, cells, _)| cells > 1);
    roomy.min_by_key(|&(_, cells, on_edge)| Reverse(worth(cells, on_edge))).map(|(first, ..)| first)
}
