//! The values and tiles of a layer, as patches.

use std::collections::BTreeMap;

use super::{RESAVE, document};
use crate::limits::Budget;
use crate::map::{Builder, Cells, FLIP_X, FLIP_Y, ID_BITS, Patch, Point};

pub(super) fn values(layer: &document::Layer, cells: usize) -> Result<Cells, String> {
    match (&layer.int_grid_csv, &layer.int_grid) {
        (Some(dense), _) if dense.len() == cells => {
            Cells::gather(dense.iter().map(|&value| Ok((value as u32).min(ID_BITS))), cells)
        }
        (_, Some(sparse)) => {
            if let Some(cell) = sparse.iter().find(|cell| !(0.0..cells as f64).contains(&cell.coord_id)) {
                return Err(format!("cell {} is outside it; {RESAVE}", cell.coord_id));
            }
            let values =
                sparse.iter().map(|cell| (cell.coord_id as usize, ((cell.v + 1.0) as u32).min(ID_BITS)));
            spread(values.collect(), cells)
        }
        (dense, None) => Err(format!(
            "it holds {} values, but its size needs {cells}; {RESAVE}",
            dense.as_ref().map_or(0, Vec::len)
        )),
    }
}

/// A 1 wherever the patch has no value.
pub(super) fn blanks(patch: &Patch) -> Result<Patch, String> {
    let tiles = Cells::gather(patch.tiles.iter().map(|value| Ok(u32::from(value == 0))), patch.tiles.len())?;
    Ok(Patch { tiles, ..*patch })
}

/// The tiles that `keep` accepts. A cell can hold a stack of them, so there is a patch for each depth.
/// `origin` and `scale` place the layer in the level.
pub(super) fn tiles(
    layer: &document::Layer,
    (origin, scale): (Point, f64),
    keep: impl Fn(u32) -> bool,
    budget: &mut Budget,
) -> Result<Vec<Patch>, String> {
    let width = layer.columns as usize;
    let mut stacks = BTreeMap::<usize, Vec<u32>>::new();
    for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
        let [column, row] = tile.px.map(|pixels| (pixels / layer.grid_size).round());
        let flips = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y][tile.flips as usize % 4];
        let placed = ((tile.id + 1.0) as u32).min(ID_BITS) | flips;
        if (0.0..width as f64).contains(&column) && (0.0..layer.rows.floor()).contains(&row) && keep(placed) {
            stacks.entry(row as usize * width + column as usize).or_default().push(placed);
        }
    }
    let mut patches = Vec::new();
    while let (Some(first), Some(last)) = (stacks.keys().next(), stacks.keys().next_back()) {
        let top = first / width;
        let bottom = last / width;
        let cells = (bottom + 1 - top) * width;
        // The layer's own cells pay for its front tiles.
        budget.spend(if patches.is_empty() { 0 } else { cells + 1024 })?;
        let front = stacks.iter_mut().filter_map(|(index, stack)| Some((index - top * width, stack.pop()?)));
        let tiles = spread(front.collect(), cells)?;
        patches.push(Patch { origin: [origin[0], origin[1] + top as f64 * scale], width, tiles });
        stacks.retain(|_, stack| !stack.is_empty());
    }
    Ok(patches)
}

/// Fills the gaps between numbers that are given by their places.
fn spread(numbers: BTreeMap<usize, u32>, cells: usize) -> Result<Cells, String> {
    let mut all = Builder::new(cells);
    for (index, number) in numbers {
        all.push_many(0, index - all.cells.len())?;
        all.push(number)?;
    }
    all.push_many(0, cells - all.cells.len())?;
    Ok(all.cells)
}
