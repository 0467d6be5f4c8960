//! Where tiles and objects are drawn, whatever they mean.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use baddie::Tile;

use super::outline::{Fitter, cells_in};
use crate::limits::Budget;
use crate::map::{FLIP_DIAGONAL, Grid, Object, Point, TileRef, Tileset};

/// A tile of more cells a side than this is taken to be one cell.
pub(super) const LARGEST_TILE: f64 = 64.0;

/// The box in which a tile is drawn, in cells from the top left corner of its place.
pub(super) fn drawn_box(grid: &Grid, tile: &TileRef, flips: u32, cell_pixels: Point) -> [Point; 2] {
    let place = cell_pixels.map(|pixels| pixels * grid.scale);
    let pixels = tile.info().pixels;
    let is_usable = (0..2).all(|axis| (1.0..=LARGEST_TILE * place[axis]).contains(&pixels[axis]));
    let mut frame = if is_usable && !tile.tileset.fits_cell { pixels } else { place };
    let [mut drawn, offset] = tile.drawn_in(frame);
    if flips & FLIP_DIAGONAL != 0 {
        frame.reverse();
        drawn.reverse();
    }
    let corner = |side: f64| {
        [0, 1].map(|axis| {
            let offset = (offset[axis] / cell_pixels[axis]).clamp(-1e6, 1e6);
            // Tiles that fill their cells are moved by whole cells, so that they still join up.
            let offset = if (drawn[axis] / cell_pixels[axis]).fract() == 0.0 {
                (offset + 0.5).floor()
            } else {
                offset
            };
            let centre = grid.pivot[axis] * (place[axis] - frame[axis]) + frame[axis] / 2.0;
            (centre + side * drawn[axis] / 2.0) / cell_pixels[axis] + offset
        })
    };
    [corner(-1.0), corner(1.0)]
}

/// The tilesets whose tiles are art of an odd size, placed so close as to overlap each other.
#[derive(Default)]
pub(super) struct Overhangs(BTreeSet<*const Tileset>);

fn odd_size(grid: &Grid, [low, high]: [Point; 2]) -> Option<Point> {
    let size = [0, 1].map(|axis| (high[axis] - low[axis]) / grid.scale);
    (size.iter().any(|side| side.fract() != 0.0) && size[0].max(size[1]) > 1.0).then_some(size)
}

impl Overhangs {
    /// Looks through a layer, which has these kinds of tile.
    pub(super) fn add(&mut self, grid: &Grid, kinds: impl Iterator<Item = u32>, cell_pixels: Point) {
        let if_odd = |placed| {
            let tile = grid.palette.tile(placed)?;
            let size = odd_size(grid, drawn_box(grid, &tile, placed, cell_pixels))?;
            Some((placed, (Rc::as_ptr(&tile.tileset), size)))
        };
        let odd: BTreeMap<_, _> = kinds.filter_map(if_odd).collect();
        let mut placings = 0;
        let mut overlaps = 0;
        for patch in grid.patches.iter().filter(|_| !odd.is_empty()) {
            let mut earlier = vec![false; patch.width.min(patch.tiles.len())];
            for (index, placed) in patch.tiles.iter().enumerate() {
                let column = index % patch.width;
                let own = odd.get(&placed);
                if let Some((_, [width, height])) = own {
                    let is_beside = *width > 1.0 && column > 0 && earlier[column - 1];
                    placings += 1;
                    overlaps += usize::from(is_beside || *height > 1.0 && earlier[column]);
                }
                earlier[column] = own.is_some();
            }
        }
        self.0.extend(odd.values().map(|(tileset, _)| tileset).filter(|_| 4 * overlaps > placings));
    }

    /// The box that a tile takes up, if it has no collision shapes to say so. That is where it is drawn,
    /// but one that overhangs has only its own place, or else the nearest that it covers.
    pub(super) fn extent(&self, grid: &Grid, tile: &TileRef, flips: u32, cell_pixels: Point) -> [Point; 2] {
        let drawn = drawn_box(grid, tile, flips, cell_pixels);
        if !self.0.contains(&Rc::as_ptr(&tile.tileset)) || odd_size(grid, drawn).is_none() {
            return drawn;
        }
        let corner = [0, 1].map(|axis| {
            let [first, end] = drawn.map(|corner| (corner[axis] / grid.scale - 0.5).ceil());
            grid.scale * 0.0_f64.min(end - 1.0).max(first)
        });
        [corner, corner.map(|at| at + grid.scale)]
    }
}

/// The cells of a tile with this extent at this corner, within a grid of `size`.
pub(super) fn of_tile(
    corner: Point,
    [low, high]: [Point; 2],
    size: [i32; 2],
) -> impl Iterator<Item = [i32; 2]> {
    let [columns, rows] =
        [0, 1].map(|axis| cells_in(corner[axis] + low[axis], corner[axis] + high[axis], size[axis]));
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}

/// The cells of an object, within a grid of `size` whose top left corner is at `origin`.
pub(super) fn of_object(
    object: &Object,
    origin: Point,
    size: [i32; 2],
    steps: &mut Budget,
) -> Result<Vec<[i32; 2]>, String> {
    let mut cells = Vec::new();
    let shape = object.shape.moved(|[x, y]| [x - origin[0], y - origin[1]]);
    steps.spend(super::cost::of_shape(&shape, size.map(f64::from)))?;
    Fitter { size, steps, put: &mut |cell, _| cells.push(cell) }.object(&shape, Tile::Solid)?;
    Ok(cells)
}
