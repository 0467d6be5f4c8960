//! Refuses a map that would take too long to paint, before any of it is painted.

use baddie::{Mark, Tile};

use super::canvas::outlines;
use super::hints;
use super::outline::is_box;
use super::stamp;
use super::survey::{Items, Surveyed};
use crate::limits::{Budget, COVERED_CELLS, HINTS, SPAWNS};
use crate::map::{Map, Point, Shape, bounds};

/// How many times a rectangle's cell a polygon's costs.
const MEASURED: usize = 16;

pub(super) fn budget() -> Budget {
    Budget::new(
        COVERED_CELLS,
        "the shapes and large tiles cover too many cells in all; merge those that overlap, or split the file",
    )
}

pub(super) fn check(map: &Map, layers: &[Surveyed], covered: &mut Budget) -> Result<(), String> {
    let spawns: usize =
        layers.iter().map(|layer| layer.count(|verdict| !matches!(verdict.mark, Mark::Tile(_)))).sum();
    if spawns > SPAWNS {
        return Err(format!(
            "there are more than {SPAWNS} spawns; name their layer under `empty` in a legend"
        ));
    }
    if layers.iter().map(hints::most).fold(0, usize::saturating_add) > HINTS {
        return Err(format!("there are more than {HINTS} hints; name their layer under `empty` in a legend"));
    }
    let size = [map.width as f64, map.height as f64];
    for layer in layers {
        match &layer.items {
            Items::Tiles(grid, kinds) => {
                for (placed, kind) in
                    kinds.iter().filter(|(_, kind)| kind.verdict.mark != Mark::Tile(Tile::Empty))
                {
                    let cells = stamp::most_cells(grid, (*placed, kind), map.cell_pixels);
                    // A tile that strays into the cells around it costs no more than its layer did.
                    covered.spend(if cells > 4 { cells } else { cells / 4 }.saturating_mul(kind.cells))?;
                }
            }
            Items::Objects(objects) => {
                for (object, verdict) in
                    objects.iter().filter(|(_, verdict)| verdict.mark != Mark::Tile(Tile::Empty))
                {
                    outlines(object, verdict)
                        .iter()
                        .try_for_each(|(shape, _)| covered.spend(of_shape(shape, size)))?;
                }
            }
        }
    }
    Ok(())
}

pub(super) fn of_shape(shape: &Shape, size: Point) -> usize {
    let sides = |points: &[Point]| {
        let [low, high] = bounds(points.iter().copied());
        [0, 1].map(|axis| (high[axis].min(size[axis]) - low[axis].max(0.0)).ceil() as usize + 1)
    };
    match shape {
        Shape::Line(points) if points.len() < 4 || points.first() != points.last() => {
            points.windows(2).flat_map(sides).sum()
        }
        _ => {
            sides(shape.points()).iter().product::<usize>()
                * if is_box(shape.points()) { 1 } else { MEASURED }
        }
    }
}
