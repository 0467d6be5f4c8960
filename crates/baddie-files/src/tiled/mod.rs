//! Reads Tiled maps, as XML or JSON.

mod data;
mod document;
mod library;
mod object;
mod xml;

use std::rc::Rc;

use baddie::Level;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::limits::{Budget, GROUP_DEPTH};
use crate::map::{Content, Grid, Labels, Layer, Map, Palette, Patch, Point, bounds};
use crate::message::quote;
use crate::source::Source;
use library::Library;

/// An infinite map keeps the editor's coordinates if its tiles start within this many cells of 0,0.
const NEAR_ORIGIN: f64 = 256.0;

pub(crate) fn read(source: &Source) -> Result<Map> {
    let mut document: document::Map = parse(source, "map", |element| element.map())?;
    check(&mut document).map_err(|cause| source.error(cause))?;
    let mut library = Library::new();
    let palette = Rc::new(library.palette(source, document.tilesets)?);
    let cell_pixels = [document.tilewidth, document.tileheight];
    let mut reader = Reader { source, library, palette, cell_pixels, layers: Vec::new() };
    reader.add_layers(document.layers, &Parent::default())?;

    let mut map = Map {
        name: source.stem(),
        width: document.width as usize,
        height: document.height as usize,
        cell_pixels,
        labels: document.properties.into_labels(String::new(), [document.class]),
        layers: reader.layers,
        guesses: Vec::new(),
        warnings: reader.library.warnings(),
        linked_files: reader.library.files(),
    };
    if document.infinite {
        crop(&mut map);
    }
    Ok(map)
}

/// Goes by the contents, since a map in one format can use a tileset in the other.
fn parse<T: DeserializeOwned>(
    source: &Source,
    root: &str,
    from_xml: fn(xml::Element) -> Result<T>,
) -> Result<T> {
    let named_json = matches!(source.extension().as_str(), "json" | "tmj" | "tsj" | "tj");
    let start = source.text.trim_start();
    if start.starts_with('{') || named_json && !start.starts_with('<') {
        source.json("Tiled")
    } else {
        xml::parse(source, root, from_xml)
    }
}

fn too_deep() -> String {
    format!("groups are nested more than {GROUP_DEPTH} deep; flatten them")
}

/// Refuses what cannot be read before anything is unpacked.
fn check(map: &mut document::Map) -> Result<(), String> {
    if let Some(orientation) = map.orientation.as_deref().filter(|name| *name != "orthogonal") {
        return Err(format!(
            "the map is {}, which is not supported; use an orthogonal map",
            quote(orientation)
        ));
    }
    if ![map.tilewidth, map.tileheight].iter().all(|pixels| (1.0..=1e6).contains(pixels)) {
        return Err("`tilewidth` and `tileheight` must be from 1 to 1,000,000 pixels; set them in the map's properties".into());
    }
    let (width, height) = (map.width as usize, map.height as usize);
    if !map.infinite
        && (width.max(height) > Level::MAX_SIDE || !(1..=Level::MAX_CELLS).contains(&(width * height)))
    {
        Level::new(width, height).map_err(|error| error.to_string())?;
    }
    let whole = (!map.infinite).then_some([map.width, map.height]);
    gather_chunks(&mut map.layers, whole, &mut Budget::layer_cells())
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
            let (width, height) = (layer.width.unwrap_or(width), layer.height.unwrap_or(height));
            layer.chunks.push(document::Chunk { x: 0.0, y: 0.0, width, height, data });
        }
        for chunk in &layer.chunks {
            cells.spend((chunk.width as usize).saturating_mul(chunk.height as usize))?;
        }
        gather_chunks(&mut layer.layers, whole, cells)?;
    }
    Ok(())
}

/// What layers inherit from their groups.
#[derive(Default)]
struct Parent {
    groups: Vec<Rc<Labels>>,
    offset: Point,
    scenery: bool,
}

struct Reader<'a> {
    source: &'a Source,
    library: Library,
    palette: Rc<Palette>,
    cell_pixels: Point,
    layers: Vec<Layer>,
}

impl Reader<'_> {
    fn add_layers(&mut self, layers: Vec<document::Layer>, parent: &Parent) -> Result<()> {
        if parent.groups.len() > GROUP_DEPTH {
            return Err(self.source.error(too_deep()));
        }
        for layer in layers {
            let offset = [parent.offset[0] + layer.offsetx, parent.offset[1] + layer.offsety];
            let scenery = parent.scenery
                || [layer.parallaxx, layer.parallaxy].iter().flatten().any(|rate| *rate != 1.0);
            let labels = layer.properties.into_labels(layer.name, [layer.class]);
            let refuse = |cause: String| self.source.error(format!("layer {}: {cause}", quote(&labels.name)));
            if !offset.iter().all(|pixels| pixels.abs() <= 1e9) {
                return Err(refuse("its offset is more than 1,000,000,000 pixels; reset it".into()));
            }
            let content = match layer.kind.as_str() {
                "tilelayer" => {
                    let compression = layer.compression.unwrap_or_default();
                    Content::Grid(self.grid(&layer.chunks, &compression, offset).map_err(refuse)?)
                }
                "objectgroup" => self.objects(layer.objects, offset)?,
                "group" => {
                    let groups = [&[Rc::new(labels)], &parent.groups[..]].concat();
                    self.add_layers(layer.layers, &Parent { groups, offset, scenery })?;
                    continue;
                }
                "imagelayer" => continue,
                other => {
                    return Err(refuse(format!(
                        "its type {} is unknown; save the map again from Tiled",
                        quote(other)
                    )));
                }
            };
            self.layers.push(Layer { labels, groups: parent.groups.clone(), scenery, content });
        }
        Ok(())
    }

    fn grid(&self, chunks: &[document::Chunk], compression: &str, offset: Point) -> Result<Grid, String> {
        let patch = |chunk: &document::Chunk| {
            let width = chunk.width as usize;
            Ok(Patch {
                origin: [
                    chunk.x + offset[0] / self.cell_pixels[0],
                    chunk.y + offset[1] / self.cell_pixels[1],
                ],
                width,
                tiles: chunk.data.decode(compression, width * chunk.height as usize)?,
            })
        };
        let patches = chunks.iter().map(patch).collect::<Result<_, String>>()?;
        Ok(Grid { patches, palette: Rc::clone(&self.palette), scale: 1.0, holds_values: false })
    }

    fn objects(&mut self, entries: Vec<document::Object>, offset: Point) -> Result<Content> {
        let objects = entries.into_iter().map(|entry| {
            let mut object = self.library.object(self.source, Some(&self.palette), entry)?;
            object.shape = object
                .shape
                .moved(|point| [0, 1].map(|axis| (point[axis] + offset[axis]) / self.cell_pixels[axis]));
            Ok(object)
        });
        objects.collect::<Result<_>>().map(Content::Objects)
    }
}

/// Gives an infinite map the size of its tiles.
fn crop(map: &mut Map) {
    let grids = map.layers.iter().filter_map(|layer| match &layer.content {
        Content::Grid(grid) => Some(grid),
        Content::Objects(_) => None,
    });
    let [low, high] =
        bounds(grids.flat_map(Grid::tiles).map(|(corner, _)| corner.map(|cells| (cells + 0.5).floor())));
    if low[0] > high[0] {
        return;
    }
    let origin = low.map(|cells| if (0.0..=NEAR_ORIGIN).contains(&cells) { 0.0 } else { cells });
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
    map.guesses
        .push(format!("size: the infinite map is cut to its tiles, and cell 0,0 is Tiled's {column},{row}"));
}
