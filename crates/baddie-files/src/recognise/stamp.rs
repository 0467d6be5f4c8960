//! The cells that one placed tile fills, from its size, its collision shapes and its flips.

use std::collections::BTreeMap;

use baddie::{Mark, Tile};

use super::footprint::{self, LARGEST_TILE};
use super::outline::{Fitter, SLACK, is_box};
use super::tiles::TileKind;
use super::verdict::{Rank, Verdict};
use super::{clue, slopes};
use crate::limits::Budget;
use crate::map::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Grid, Point, Shape, TileInfo, bounds};

/// Tiles, by their offsets from the cell where the stamp is placed.
pub(super) type Stamp = Vec<([i32; 2], Tile)>;

/// A tile's cells as seen from the side, and whether its shape had to be rounded.
pub(super) fn of_tile(
    grid: &Grid,
    (placed, kind): (u32, &TileKind),
    cell_pixels: Point,
    steps: &mut Budget,
) -> Result<(Stamp, bool), String> {
    let (drawn, mut pieces) = pieces(grid, (placed, kind), cell_pixels);
    let [low, high] = reach(drawn, &pieces);
    let size = [0, 1].map(|axis| (high[axis] - low[axis]) as i32);
    steps.spend(16 * (size[0] * size[1]) as usize * pieces.len().min(4))?;
    pieces.iter_mut().for_each(|(shape, _)| *shape = shape.moved(|[x, y]| [x - low[0], y - low[1]]));
    let own = drawn.map(|[x, y]| [x - low[0], y - low[1]]);
    let is_small = (0..2).all(|axis| own[1][axis] - own[0][axis] < 1.5);
    let home: Vec<_> = footprint::of_tile([0.0; 2], own, size).collect();
    let is_home = |cell: [i32; 2]| {
        (0..2).all(|axis| {
            home.first()
                .zip(home.last())
                .is_some_and(|(first, last)| (first[axis]..=last[axis]).contains(&cell[axis]))
        })
    };

    let mut cells = BTreeMap::new();
    let is_rounded = std::cell::Cell::new(false);
    let put = &mut |cell: [i32; 2], tile: Tile| {
        let old = cells.entry(cell).or_insert(tile);
        // Spikes on a low block are all that a body in that cell can touch.
        let is_spiked = matches!((*old, tile), (Tile::Floor(_), Tile::Hazard));
        *old = if is_spiked || super::canvas::firmness(tile) > super::canvas::firmness(*old) {
            tile
        } else {
            *old
        };
    };
    let mut fitter = Fitter { size, steps, put };
    let is_low = |[low, high]: [Point; 2]| high[1] - low[1] < 1.0 - SLACK && high[0] - low[0] >= 1.0;
    let is_measured = !shapes(kind.tile.info(), 0, &kind.verdict).is_empty() || is_low(kind.extent);
    let solids: Vec<_> = pieces
        .extract_if(.., |(_, fill)| is_measured && *fill == Tile::Solid)
        .map(|(shape, _)| shape)
        .collect();
    if !solids.is_empty() {
        fitter.polygons(&solids, |cover, cell, _| {
            let exact = cover.slope().or(cover.low_block());
            // Shapes are drawn by hand, and often stray a little over the tile's edge.
            let (least, is_stray) = match is_home(cell) {
                true => (if is_small { 0.0 } else { 0.25 }, false),
                false => (0.4, cover.area() < 0.4),
            };
            is_rounded.set(
                is_rounded.get() || !is_stray && exact.is_none() && (0.01..0.97).contains(&cover.area()),
            );
            exact.filter(|_| !is_stray).or((cover.area() > least).then_some(Tile::Solid))
        })?;
    }
    for (shape, fill) in &pieces {
        let [mut low, high] = bounds(shape.points().iter().copied());
        if *fill == Tile::OneWay {
            low[1] = (low[1] + 0.25).floor().min((high[1] - SLACK).floor());
        }
        fitter.steps.spend(
            ((high[0] - low[0]).min(size[0].into()) * (high[1] - low[1]).min(size[1].into())) as usize,
        )?;
        match is_small || is_box(shape.points()) || *fill == Tile::OneWay {
            true => fitter.rectangle([low, high], *fill),
            false => fitter.object(shape, *fill)?,
        }
    }
    let shift = |[column, row]: [i32; 2]| [column + low[0] as i32, row + low[1] as i32];
    let mut stamp: Stamp = cells.into_iter().map(|(cell, tile)| (shift(cell), tile)).collect();
    if let (true, Mark::Tile(fill)) = (stamp.is_empty(), kind.verdict.mark) {
        // The shape was too thin to measure.
        let middle =
            bounds(solids.iter().flat_map(Shape::points).copied().chain(solids.is_empty().then_some(own[0])));
        stamp.push((
            shift([0, 1].map(|axis| {
                (f64::midpoint(middle[0][axis], middle[1][axis]) as i32).clamp(0, size[axis] - 1)
            })),
            fill,
        ));
        is_rounded.set(true);
    }
    Ok((stamp, is_rounded.get()))
}

/// The most cells that a stamp of this tile can have.
pub(super) fn most_cells(grid: &Grid, kind: (u32, &TileKind), cell_pixels: Point) -> usize {
    let (drawn, pieces) = pieces(grid, kind, cell_pixels);
    let [low, high] = reach(drawn, &pieces);
    ((high[0] - low[0]).round() * (high[1] - low[1]).round()) as usize
}

/// The tile's box, and each outline with what it is, in cells from the corner of its place.
fn pieces(
    grid: &Grid,
    (placed, kind): (u32, &TileKind),
    cell_pixels: Point,
) -> ([Point; 2], Vec<(Shape, Tile)>) {
    let Mark::Tile(fill) = kind.verdict.mark else { return (kind.extent, Vec::new()) };
    let shapes = shapes(kind.tile.info(), placed, &kind.verdict);
    if shapes.is_empty() {
        let [low, high] = kind.extent;
        let whole = Shape::rectangle(low, [high[0] - low[0], high[1] - low[1]]);
        return (kind.extent, vec![(whole, slopes::flipped(fill, placed))]);
    }
    let [low, high] = footprint::drawn_box(grid, &kind.tile, placed, cell_pixels);
    let place = |point: Point| [0, 1].map(|axis| low[axis] + point[axis] * (high[axis] - low[axis]));
    ([low, high], shapes.into_iter().map(|(shape, fill)| (shape.moved(place), fill)).collect())
}

/// The whole cells around a tile and its outlines, which are followed only so far from it.
fn reach(drawn: [Point; 2], pieces: &[(Shape, Tile)]) -> [Point; 2] {
    let [low, high] = bounds(pieces.iter().flat_map(|(shape, _)| shape.points()).copied().chain(drawn));
    let low = [0, 1].map(|axis| (low[axis].max(drawn[0][axis] - LARGEST_TILE) + SLACK).floor());
    let high = [0, 1].map(|axis| (high[axis].min(drawn[1][axis] + LARGEST_TILE) - SLACK).ceil());
    [low, [0, 1].map(|axis| high[axis].clamp(low[axis] + 1.0, low[axis] + 8192.0))]
}

/// A tile's outlines after its flips, from 0 to 1 across it, each with what it is. One with no class of
/// its own is what the tile is, and so are all of them if the legend says what that is.
pub(super) fn shapes(tile: &TileInfo, flips: u32, verdict: &Verdict) -> Vec<(Shape, Tile)> {
    let [width, height] = tile.pixels;
    let Mark::Tile(fill) = verdict.mark else { return Vec::new() };
    if width < 1.0
        || height < 1.0
        || !matches!(fill, Tile::Solid | Tile::OneWay | Tile::Ladder | Tile::Hazard)
    {
        return Vec::new();
    }
    let filled_below = |line: &[Point]| {
        let feet = [line[line.len() - 1], line[0]].map(|[x, _]| [x, height]);
        Shape::Polygon([line, &feet].concat())
    };
    let outlines: Vec<_> = match slopes::heights(&tile.labels, height) {
        Some([left, right]) => vec![(filled_below(&[[0.0, height - left], [width, height - right]]), fill)],
        None => (tile.shapes.iter())
            .filter_map(|object| {
                let own = clue::of_labels(&object.labels).filter(|_| verdict.rank != Rank::Legend);
                let fill = match own.map(|clue| Verdict::from_clue(clue).mark) {
                    Some(Mark::Tile(Tile::Empty | Tile::Water)) => return None,
                    // On a ladder or a platform, `collision` only means "can be touched".
                    Some(Mark::Tile(own)) if own != Tile::Solid => own,
                    _ => fill,
                };
                match &object.shape {
                    Shape::Point(_) => None,
                    Shape::Line(points) if points.first() != points.last() => {
                        Some((filled_below(points), fill))
                    }
                    closed => Some((closed.clone(), fill)),
                }
            })
            .collect(),
    };
    // Tiled swaps the axes first.
    let flip = |[x, y]: Point| {
        let [x, y] =
            if flips & FLIP_DIAGONAL == 0 { [x / width, y / height] } else { [y / height, x / width] };
        [if flips & FLIP_X == 0 { x } else { 1.0 - x }, if flips & FLIP_Y == 0 { y } else { 1.0 - y }]
    };
    outlines.iter().map(|(shape, fill)| (shape.moved(flip), *fill)).collect()
}
