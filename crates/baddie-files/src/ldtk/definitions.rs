//! What a project's levels share: the names of IntGrid values, tile tags and entity sizes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::document::{self, EntityDefinition, LayerDefinition, TilesetDefinition};
use crate::map::{Labels, Palette, TileInfo, Tileset};
use crate::references::References;
use crate::source::Source;

/// Each is keyed by its `uid`.
#[derive(Default)]
pub(super) struct Definitions {
    values: BTreeMap<i64, Rc<Palette>>,
    tilesets: BTreeMap<i64, Rc<Palette>>,
    pub layers: BTreeMap<i64, LayerDefinition>,
    pub entities: BTreeMap<i64, EntityDefinition>,
    /// The images of the tilesets, and the files that enums come from.
    pub files: Vec<PathBuf>,
}

impl Definitions {
    pub(super) fn new(project: &Source, document: document::Definitions) -> Self {
        let mut references = References::default();
        let images = document.tilesets.iter().filter_map(|tileset| tileset.rel_path.as_ref());
        let enums = document.external_enums.iter().filter_map(|list| list.external_rel_path.as_ref());
        images.chain(enums).for_each(|path| references.add(project, path));
        Self {
            values: document.layers.iter().map(|layer| (layer.uid as i64, values(layer))).collect(),
            tilesets: document
                .tilesets
                .into_iter()
                .map(|tileset| (tileset.uid as i64, tags(tileset)))
                .collect(),
            layers: document.layers.into_iter().map(|layer| (layer.uid as i64, layer)).collect(),
            entities: document.entities.into_iter().map(|entity| (entity.uid as i64, entity)).collect(),
            files: references.paths(),
        }
    }

    pub(super) fn layer(&self, layer: &document::Layer) -> Option<&LayerDefinition> {
        self.layers.get(&(layer.layer_def_uid as i64))
    }

    pub(super) fn values(&self, layer: &document::Layer) -> Rc<Palette> {
        let known = self.values.get(&(layer.layer_def_uid as i64)).cloned();
        known.unwrap_or_else(|| values(&LayerDefinition::default()))
    }

    pub(super) fn tiles(&self, layer: &document::Layer) -> Rc<Palette> {
        // Old files name the tileset in the definition only.
        let usual = self.layer(layer).and_then(|layer| layer.tileset_def_uid.or(layer.auto_tileset_def_uid));
        let known = layer.tileset.or(usual).and_then(|uid| self.tilesets.get(&(uid as i64))).cloned();
        known.unwrap_or_else(|| tags(TilesetDefinition::default()))
    }

    pub(super) fn entity(&self, entity: &document::Entity) -> Option<&EntityDefinition> {
        self.entities.get(&(entity.def_uid as i64))
    }
}

fn palette(first: u32, name: &str, pixels: f64, mut tiles: BTreeMap<u32, TileInfo>) -> Rc<Palette> {
    tiles.values_mut().for_each(|tile| tile.pixels = [pixels; 2]);
    let plain = TileInfo { pixels: [pixels; 2], ..TileInfo::default() };
    let tileset = Tileset { labels: Labels::named(name), tiles, plain, ..Tileset::default() };
    Rc::new(Palette([(first, Rc::new(tileset))].into()))
}

/// A value's id is the value itself, and its group's name is its class.
fn values(layer: &LayerDefinition) -> Rc<Palette> {
    let groups: BTreeMap<_, _> = layer
        .int_grid_values_groups
        .iter()
        .filter_map(|group| Some((group.uid as i64, group.identifier.as_ref()?)))
        .collect();
    let tiles = (1..).zip(&layer.int_grid_values).map(|(place, value)| {
        let group = value.group_uid.and_then(|uid| groups.get(&(uid as i64)));
        let classes = group.map(|name| name.chars().take(80).collect()).into_iter().collect();
        let labels =
            Labels { name: value.identifier.clone().unwrap_or_default(), classes, ..Labels::default() };
        (value.value.map_or(place, |value| value as u32), TileInfo { labels, ..TileInfo::default() })
    });
    palette(0, "", 0.0, tiles.collect())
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
    for note in tileset.custom_data {
        let labels = &mut tiles.entry(note.tile_id as u32).or_default().labels;
        add_custom_data(labels, &note.data);
    }
    palette(1, &tileset.identifier, tileset.tile_grid_size, tiles)
}

/// People write it as bare words, as `key=value` or `key: value`, or as JSON.
fn add_custom_data(labels: &mut Labels, data: &str) {
    let tidy = |text: &str| text.trim_matches(|c: char| c.is_whitespace() || "{}\"".contains(c)).to_owned();
    for entry in data.split(['\n', ',', ';']).take(64) {
        match entry.split_once(['=', ':']) {
            Some((key, value)) => drop(labels.properties.insert(tidy(key), tidy(value))),
            None => labels.classes.push(tidy(entry)),
        }
    }
}
