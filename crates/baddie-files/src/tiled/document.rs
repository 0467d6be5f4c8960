//! Tiled's files, in the shape of its JSON format. The XML reader fills the same structs.
//!
//! Numbers are all floats, because exporters write `16.0` for `16`.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::properties::Properties;

/// What is enough to refuse a map, without copying its layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Header {
    pub orientation: Option<String>,
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub class: String,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub image: String,
    pub compression: Option<String>,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub data: Data,
}

/// Tile numbers, not yet decoded.
pub(super) enum Data {
    Csv(String),
    Base64(String),
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?.get();
        match raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(numbers) => Ok(Self::Csv(numbers.to_owned())),
            None => serde_json::from_str(raw)
                .map(Self::Base64)
                .map_err(|_| D::Error::custom("`data` is neither a list nor base64 text")),
        }
    }
}

/// Fields that a template can supply are `None` when they are left out.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: f64,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub properties: Properties,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<f64>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<Xy>>,
    pub polyline: Option<Vec<Xy>>,
    pub text: Option<serde::de::IgnoredAny>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Xy {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: f64,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub image: String,
    /// Every tileset has one, though an empty collection's is 0.
    pub tilewidth: Option<f64>,
    pub tileheight: f64,
    pub objectalignment: String,
    pub fillmode: String,
    pub tilerendersize: String,
    pub tileoffset: Xy,
    #[serde(deserialize_with = "tiles_by_id")]
    pub tiles: Vec<Tile>,
    /// Where tiles' properties were before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
    pub wangsets: Vec<TerrainSet>,
}

/// Read only for the files that its properties name.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TerrainSet {
    pub properties: Properties,
    pub colors: Vec<TerrainSet>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: f64,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub image: String,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub objectgroup: Option<Layer>,
}

/// Before Tiled 1.2, tiles were a table keyed by id.
fn tiles_by_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let raw = <&RawValue>::deserialize(deserializer)?.get();
    let tiles = if raw.starts_with('{') {
        serde_json::from_str::<BTreeMap<u32, Tile>>(raw)
            .map(|tiles| tiles.into_iter().map(|(id, tile)| Tile { id: id.into(), ..tile }).collect())
    } else {
        serde_json::from_str(raw)
    };
    tiles.map_err(|error| {
        let cause = error.to_string();
        D::Error::custom(format!(
            "in the `tiles` that end here, {}",
            cause.split(" at line ").next().unwrap_or("")
        ))
    })
}
