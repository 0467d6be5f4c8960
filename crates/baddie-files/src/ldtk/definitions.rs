//! What a project's levels share: the names of IntGrid values, tile tags and entity sizes.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::document::{self, EntityDefinition, LayerDefinition, TilesetDefinition};
use crate::map::{Labels, Palette, TileInfo, Tileset};

/// Each is keyed by its `uid`.
#[derive(Default)]
pub(super) struct Definitions {
    values: BTreeMap<i64, Rc<Palette>>,
    tilesets: BTreeMap<i64, Rc<Palette>>,
    entities: BTreeMap<i64, EntityDefinition>,
}

impl Definitions {
    pub(super) fn new(document: document::Definitions) -> Self {
        Self {
            values: document.layers.into_iter().map(|layer| (layer.uid as i64, values(layer))).collect(),
            tilesets: document
                .tilesets
                .into_iter()
                .map(|tileset| (tileset.uid as i64, tags(tileset)))
                .collect(),
            entities: document.entities.into_iter().map(|entity| (entity.uid as i64, entity)).collect(),
        }
    }

    pub(super) fn values(&self, layer: &document::Layer) -> Rc<Palette> {
        let known = self.values.get(&(layer.layer_def_uid as i64)).cloned();
        known.unwrap_or_else(|| values(LayerDefinition::default()))
    }

    pub(super) fn tiles(&self, layer: &document::Layer) -> Rc<Palette> {
        let known = layer.tileset.and_then(|uid| self.tilesets.get(&(uid as i64))).cloned();
        known.unwrap_or_else(|| tags(TilesetDefinition::default()))
    }

    pub(super) fn entity(&self, entity: &document::Entity) -> Option<&EntityDefinition> {
        self.entities.get(&(entity.def_uid as i64))
    }
}

fn palette(first: u32, name: String, tiles: BTreeMap<u32, TileInfo>) -> Rc<Palette> {
    Rc::new(Palette([(first, Rc::new(Tileset { name, tiles, ..Tileset::default() }))].into()))
}

/// A value's id is the value itself, and its group's name is its class.
fn values(layer: LayerDefinition) -> Rc<Palette> {
    let groups: BTreeMap<_, _> = layer
        .int_grid_values_groups
        .iter()
        .filter_map(|group| Some((group.uid as i64, group.identifier.as_ref()?)))
        .collect();
    let tiles = (1..).zip(layer.int_grid_values).map(|(place, value)| {
        let group = value.group_uid.and_then(|uid| groups.get(&(uid as i64)));
        let classes = group.map(|name| name.chars().take(80).collect()).into_iter().collect();
        let labels = Labels { name: value.identifier.unwrap_or_default(), classes, ..Labels::default() };
        (value.value.map_or(place, |value| value as u32), TileInfo { labels, ..TileInfo::default() })
    });
    palette(0, String::new(), tiles.collect())
}

/// Tile ids count from 0, so layers hold them plus one.
fn tags(tileset: TilesetDefinition) -> Rc<Palette> {
    let mut tiles = BTreeMap::<u32, TileInfo>::new();
    for tag in tileset.enum_tags {
        for id in tag.tile_ids {
            tiles
                .entry(id as u32)
                .or_default()
                .labels
                .classes
                .push(tag.enum_value_id.chars().take(80).collect());
        }
    }
    palette(1, tileset.identifier, tiles)
}
