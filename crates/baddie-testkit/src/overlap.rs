//! Checks a box against the terrain in plain floating point, sharing no code with the motor.

use baddie::{Cell, Level, Observation, Tile};

/// A cell whose solid part or hazard the box overlaps.
pub fn overlapped(level: &Level, body: &Observation) -> Option<(Cell, Tile)> {
    let blocks = |tile| {
        matches!(tile, Tile::Solid | Tile::Hazard | Tile::Block | Tile::Tree | Tile::Water | Tile::Floor(_))
    };
    overlapped_by(level, body, blocks)
}

/// The same for only the tiles that pass a test.
pub fn overlapped_by(
    level: &Level,
    body: &Observation,
    counts: impl Fn(Tile) -> bool,
) -> Option<(Cell, Tile)> {
    let centre = body.position();
    let size = body.size();
    // Observations are `f32`, which rounds more the further out they are.
    let slack = 2e-5 + 2e-7 * f64::from(centre.x.abs().max(centre.y.abs()));
    let ends = |middle: f32, length: f32| {
        let half = f64::from(length) / 2.0 - slack;
        (f64::from(middle) - half, f64::from(middle) + half)
    };
    let (left, right) = ends(centre.x, size.x);
    let (top, bottom) = ends(centre.y, size.y);
    let rows = top.floor() as i32..=bottom.floor() as i32;
    let cells = rows.flat_map(|row| {
        (left.floor() as i32..=right.floor() as i32).map(move |column| Cell::new(column, row))
    });
    let tile =
        |cell: Cell| if (0..level.width()).contains(&cell.column) { level.tile(cell) } else { Tile::Solid };
    cells.map(|cell| (cell, tile(cell))).find(|&(cell, tile)| match tile {
        _ if !counts(tile) => false,
        Tile::Floor(floor) => [left, right].into_iter().any(|x| {
            let along = (x - f64::from(cell.column)).clamp(0.0, 1.0);
            let height = f64::from(floor.left()) * (1.0 - along) + f64::from(floor.right()) * along;
            bottom > f64::from(cell.row + 1) - height
        }),
        _ => true,
    })
}
