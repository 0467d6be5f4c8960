//! A map's size: checked before anything is unpacked, and for an infinite map, found afterwards.

use super::document::{self, Header};
use crate::limits::{Budget, check_size};
use crate::map::{Content, Grid, Map, Point, bounds};
use crate::message::quote;

/// An infinite map keeps the editor's coordinates if its tiles start within this many cells of 0,0.
const NEAR_ORIGIN: f64 = 256.0;
/// Chunks with no more cells than this are unpacked even if far apart, as some may be blank.
const CHEAP_CELLS: f64 = 4e6;

pub(super) fn check_header(map: &Header) -> Result<(), String> {
    if let Some(orientation) =
        map.orientation.as_deref().filter(|name| !name.eq_ignore_ascii_case("orthogonal"))
    {
        return Err(format!(
            "the map is {}, which is not supported; use an orthogonal map",
            quote(orientation)
        ));
    }
    if ![map.tilewidth, map.tileheight].iter().all(|pixels| (1.0..=1e6).contains(pixels)) {
        return Err("`tilewidth` and `tileheight` must be from 1 to 1,000,000 pixels; set them in the map's properties".into());
    }
    if map.infinite { Ok(()) } else { check_size(map.width as usize, map.height as usize) }
}

pub(super) fn check_layers(map: &mut document::Map) -> Result<(), String> {
    let whole = (!map.infinite).then_some([map.width, map.height]);
    gather_chunks(&mut map.layers, whole, &mut Budget::layer_cells())?;
    let mut boxes = Vec::new();
    add_boxes(&map.layers, [0.0; 2], [map.tilewidth, map.tileheight], &mut boxes);
    let cells: f64 = boxes.iter().map(|[low, high]| (high[0] - low[0]) * (high[1] - low[1])).sum();
    if map.infinite && cells > CHEAP_CELLS {
        let [low, high] = bounds(boxes.into_iter().flatten());
        let low = origin(low);
        check_size((high[0] - low[0]) as usize, (high[1] - low[1]) as usize)?;
    }
    Ok(())
}

/// The corners of every chunk.
fn add_boxes(layers: &[document::Layer], offset: Point, cell_pixels: Point, boxes: &mut Vec<[Point; 2]>) {
    for layer in layers {
        let [x, y] = [offset[0] + layer.offsetx / cell_pixels[0], offset[1] + layer.offsety / cell_pixels[1]];
        for chunk in &layer.chunks {
            let [left, top] = [x + chunk.x, y + chunk.y];
            boxes.push([[left, top], [left + chunk.width.max(0.0), top + chunk.height.max(0.0)]]);
        }
        add_boxes(&layer.layers, [x, y], cell_pixels, boxes);
    }
}

fn origin(low: Point) -> Point {
    low.map(|cells| if (0.0..=NEAR_ORIGIN).contains(&cells) { 0.0 } else { cells })
}

/// Makes the data of a fixed-size layer its one chunk, and counts the cells of every chunk.
fn gather_chunks(
    layers: &mut [document::Layer],
    whole: Option<Point>,
    cells: &mut Budget,
) -> Result<(), String> {
    for layer in layers {
        if let Some(data) = layer.data.take().filter(|data| whole.is_some() || !data.is_blank()) {
            let [width, height] = whole.unwrap_or_default();
            let width = layer.width.unwrap_or(width);
            let height = layer.height.unwrap_or(height);
            layer.chunks.push(document::Chunk { x: 0.0, y: 0.0, width, height, data });
        }
        for chunk in &layer.chunks {
            cells.spend((chunk.width as usize).saturating_mul(chunk.height as usize))?;
        }
        gather_chunks(&mut layer.layers, whole, cells)?;
    }
    Ok(())
}

/// Gives an infinite map the size of its tiles, or with none, of its objects.
pub(super) fn crop(map: &mut Map) {
    let grids = map.layers.iter().filter_map(|layer| match &layer.content {
        Content::Grid(grid) => Some(grid),
        Content::Objects(_) => None,
    });
    let [mut low, mut high] =
        bounds(grids.flat_map(Grid::tiles).map(|(corner, _)| corner.map(|cells| (cells + 0.5).floor())));
    let contents = if low[0] > high[0] { "objects" } else { "tiles" };
    if low[0] > high[0] {
        let [first, last] = bounds(map.objects().flat_map(|(_, object)| object.bounds()));
        low = first.map(f64::floor);
        high = [0, 1].map(|axis| (last[axis].ceil() - 1.0).max(low[axis]));
    }
    if !low[0].is_finite() {
        return;
    }
    let origin = origin(low);
    map.origin = origin;
    [map.width, map.height] = [0, 1].map(|axis| (high[axis] - origin[axis] + 1.0) as usize);
    let shift = |[x, y]: Point| [x - origin[0], y - origin[1]];
    for layer in &mut map.layers {
        match &mut layer.content {
            Content::Grid(grid) => {
                grid.patches.iter_mut().for_each(|patch| patch.origin = shift(patch.origin))
            }
            Content::Objects(objects) => {
                objects.iter_mut().for_each(|object| object.shape = object.shape.moved(shift))
            }
        }
    }
    let [column, row] = origin;
    map.guesses.push(format!(
        "size: the infinite map is cut to its {contents}, and cell 0,0 is Tiled's {column},{row}"
    ));
}
