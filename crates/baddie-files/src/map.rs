//! A level as an editor holds it, before anything is given a meaning.
//!
//! Each editor's reader makes a [`Map`], and `recognise` turns it into terrain. Lengths are in the
//! level's cells, from its top left corner.

mod cells;
mod object;
mod position;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use baddie::Mark;
pub(crate) use cells::{Builder, Cells};
pub(crate) use object::{Link, Object, Shape, bounds};
pub(crate) use position::{Order, Position};

pub(crate) type Point = [f64; 2];

pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;
/// The top four bits of a placed tile's number are flags.
pub(crate) const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Default)]
pub(crate) struct Map {
    pub name: String,
    pub width: usize,
    pub height: usize,
    /// The size of a cell in pixels.
    pub cell_pixels: Point,
    /// The editor's own column and row of cell 0,0.
    pub origin: Point,
    pub position: Position,
    pub labels: Labels,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Those of its image layers.
    pub pictures: Vec<Labels>,
    /// Its cells can be characters, which a legend's `chars` apply to.
    pub uses_alphabet: bool,
    pub guesses: Vec<String>,
    pub warnings: Vec<String>,
    pub linked_files: Vec<PathBuf>,
}

impl Map {
    pub(crate) fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
    }
}

/// The words that a designer attached to something.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub name: String,
    /// Its class or type, then any tags.
    pub classes: Vec<String>,
    /// Values are as text, and sorted by name. A member of a class is named `property.member`.
    pub properties: BTreeMap<String, String>,
}

impl Labels {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// The classes and the name, without blanks.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.classes.iter().chain([&self.name]).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// Roughly the bytes that it holds.
    pub(crate) fn weight(&self) -> usize {
        let properties = self.properties.iter().map(|(name, value)| name.len() + value.len());
        self.names().map(str::len).chain(properties).map(|bytes| bytes + 48).sum()
    }
}

pub(crate) struct Layer {
    pub labels: Labels,
    /// The groups that hold it, innermost first.
    pub groups: Vec<Rc<Labels>>,
    pub nature: Nature,
    pub hidden: bool,
    pub content: Content,
}

/// How a layer came to be, where that bears on what it can mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    Drawn,
    /// It has a parallax factor, so nothing on it has a fixed cell.
    Sliding,
    /// The editor's rules drew it from another layer.
    Generated,
    /// The labelled tiles that rules drew on an IntGrid. It has that layer's name, which is about the values.
    Dressing,
    /// The cells of an IntGrid that have no value, as value 0. It too has that layer's name.
    Blanks,
}

impl Nature {
    /// Whether it is another side of a layer, and not one that the editor shows.
    pub(crate) fn is_derived(self) -> bool {
        matches!(self, Self::Dressing | Self::Blanks)
    }
}

impl Layer {
    pub(crate) fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            Content::Grid(_) => &[],
        }
    }
}

pub(crate) enum Content {
    Grid(Grid),
    Objects(Vec<Object>),
}

pub(crate) struct Grid {
    pub patches: Vec<Patch>,
    pub palette: Rc<Palette>,
    /// The side of one of its cells, in the level's cells.
    pub scale: f64,
    /// The point that a tile of another size shares with its cell, from 0 to 1 on each axis.
    pub pivot: Point,
    /// It holds values that exist to carry meaning, as an IntGrid does, and not pictures.
    pub holds_values: bool,
}

/// A rectangle of placed tiles, row by row. 0 is no tile.
pub(crate) struct Patch {
    pub origin: Point,
    pub width: usize,
    pub tiles: Cells,
}

impl Grid {
    /// The top left corner and number of every placed tile.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Point, u32)> {
        self.patches.iter().flat_map(move |patch| {
            patch.tiles.iter().enumerate().filter(|(_, tile)| tile & ID_BITS != 0).map(
                move |(index, tile)| {
                    let column = (index % patch.width) as f64;
                    let row = (index / patch.width) as f64;
                    ([patch.origin[0] + column * self.scale, patch.origin[1] + row * self.scale], tile)
                },
            )
        })
    }
}

/// Tilesets by the number that their first tile has in layers.
#[derive(Default)]
pub(crate) struct Palette(pub BTreeMap<u32, Rc<Tileset>>);

impl Palette {
    pub(crate) fn tile(&self, placed: u32) -> Option<TileRef> {
        let number = placed & ID_BITS;
        let (first, tileset) = self.0.range(..=number).next_back()?;
        Some(TileRef { tileset: Rc::clone(tileset), id: number - first })
    }
}

#[derive(Default)]
pub(crate) struct Tileset {
    pub labels: Labels,
    /// The tiles that have anything of their own.
    pub tiles: BTreeMap<u32, TileInfo>,
    /// What all the others are like.
    pub plain: TileInfo,
    /// The point of a tile object that its position names, from 0 to 1 on each axis.
    pub anchor: Point,
    /// How far its tiles are drawn from their places, in pixels.
    pub offset: Point,
    /// In layers, its tiles are scaled to one cell whatever their size.
    pub fits_cell: bool,
    /// A scaled tile keeps its proportions, and is centred in its box.
    pub keeps_aspect: bool,
    /// Whether its tiles' `slope` is the number of a shape, once that has been asked.
    pub numbers_slopes: OnceCell<bool>,
}

#[derive(Default)]
pub(crate) struct TileInfo {
    pub labels: Labels,
    /// Its size in pixels, or zeros if it is one cell.
    pub pixels: Point,
    /// Collision shapes, in pixels from its top left corner.
    pub shapes: Vec<Object>,
    /// The name of its image file, if it has one to itself.
    pub picture: String,
    /// What it is, if it is a character with a meaning in the alphabet.
    pub mark: Option<Mark>,
}

#[derive(Clone)]
pub(crate) struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
}

impl TileRef {
    pub(crate) fn info(&self) -> &TileInfo {
        self.tileset.tiles.get(&self.id).unwrap_or(&self.tileset.plain)
    }

    /// The size at which it is drawn in a box of this size, and how far from the box's centre, in pixels.
    pub(crate) fn drawn_in(&self, size: Point) -> [Point; 2] {
        let pixels = self.info().pixels;
        if pixels.iter().any(|side| *side < 1.0) {
            return [size, self.tileset.offset];
        }
        let scale = [0, 1].map(|axis| size[axis] / pixels[axis]);
        let scale = if self.tileset.keeps_aspect { [scale[0].min(scale[1]); 2] } else { scale };
        let drawn = if self.tileset.keeps_aspect { pixels.map(|side| side * scale[0]) } else { size };
        [drawn, [0, 1].map(|axis| self.tileset.offset[axis] * scale[axis])]
    }
}

/// A JSON value as a property's text. Lists and tables have none.
pub(crate) fn property_text(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(_) | serde_json::Value::Object(_) => String::new(),
        other => other.to_string(),
    }
}
