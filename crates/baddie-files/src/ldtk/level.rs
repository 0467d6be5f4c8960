//! Turns one level of a project into a map.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::definitions::Definitions;
use super::{RESAVE, cells, document, fields};
use crate::error::Result;
use crate::limits::{Budget, check_size};
use crate::map::{Content, Grid, Labels, Layer, Map, Nature, Object, Palette, Patch, Point, Shape};
use crate::message::quote;
use crate::recognise::{names_floor, names_solids};
use crate::references::References;
use crate::source::Source;

pub(super) struct Reader<'a> {
    project: &'a Source,
    definitions: Definitions,
    cells: Budget,
}

impl<'a> Reader<'a> {
    pub(super) fn new(project: &'a Source, definitions: Definitions) -> Self {
        Self { project, definitions, cells: Budget::layer_cells() }
    }

    pub(super) fn level(&mut self, source: &Source, level: document::Level) -> Result<Map> {
        let name = quote(&level.identifier);
        let layers = level.layer_instances.unwrap_or_default();
        let refuse = |layer: &document::Layer, cause: &str| {
            source.error(format!("level {name}, layer {}: {cause}", quote(&layer.identifier)))
        };
        if let Some(layer) = layers.iter().find(|layer| !(1.0..=1e6).contains(&layer.grid_size)) {
            return Err(refuse(layer, &format!("its grid size is not from 1 to 1,000,000 pixels; {RESAVE}")));
        }
        let main = layers.iter().min_by_key(|layer| self.distance_from_terrain(layer));
        let main =
            main.ok_or_else(|| source.error(format!("level {name} has no layers; add one in LDtk")))?;
        let pixels = main.grid_size;
        let [width, height] = [level.px_wid, level.px_hei].map(|length| (length / pixels).ceil() as usize);
        check_size(width, height).map_err(|cause| source.error(format!("level {name}: {cause}")))?;
        let mut guesses = Vec::new();
        if layers.iter().any(|layer| layer.grid_size != pixels) {
            guesses.push(format!("size: a cell is {pixels} pixels, as in layer {}", quote(&main.identifier)));
        }
        let mut references = References::default();
        let images = layers.iter().filter_map(|layer| layer.image.as_ref()).chain(&level.bg_rel_path);
        images.for_each(|path| references.add(self.project, path));
        let entities = layers.iter().flat_map(|layer| &layer.entity_instances);
        for fields in entities.map(|entity| &entity.field_instances).chain([&level.field_instances]) {
            fields::refer(fields, self.project, &mut references);
        }
        self.cells.spend(16 * self.definitions.files.len()).map_err(|cause| source.error(cause))?;
        let linked_files = BTreeSet::from_iter([references.paths(), self.definitions.files.clone()].concat());

        let mut all = Vec::new();
        for layer in layers.iter().rev() {
            self.add_layer(layer, pixels, &mut all).map_err(|cause| refuse(layer, &cause))?;
        }
        let properties = fields::properties(&level.field_instances, |cell| cell.map(|at| at + 0.5));
        Ok(Map {
            layers: all,
            name: level.identifier,
            width,
            height,
            cell_pixels: [pixels; 2],
            labels: Labels { properties, ..Labels::default() },
            guesses,
            linked_files: linked_files.into_iter().collect(),
            ..Map::default()
        })
    }

    /// Least for the layer whose grid the level should take.
    fn distance_from_terrain(&self, layer: &document::Layer) -> (bool, bool, bool, u64) {
        let palette = self.definitions.values(layer);
        let mut values = palette.0.values().flat_map(|values| values.tiles.values()).take(256);
        let solid = names_solids(&Labels::named(&layer.identifier))
            || values.any(|value| names_solids(&value.labels));
        let walls =
            layer.entity_instances.iter().filter(|entity| names_solids(&Labels::named(&entity.identifier)));
        let is_built =
            !layer.entity_instances.is_empty() && (solid || 2 * walls.count() > layer.entity_instances.len());
        (
            layer.kind != "IntGrid",
            layer.kind == "Entities" && !is_built,
            !solid && !is_built,
            layer.grid_size as u64,
        )
    }

    fn add_layer(
        &mut self,
        layer: &document::Layer,
        pixels: f64,
        all: &mut Vec<Layer>,
    ) -> Result<(), String> {
        let definition = self.definitions.layer(layer);
        let slides = definition.is_some_and(|own| [own.parallax_factor_x, own.parallax_factor_y] != [0.0; 2]);
        let pivot = definition.map_or([0.0; 2], |own| [own.tile_pivot_x, own.tile_pivot_y]);
        let mut add = |nature, content| {
            all.push(Layer {
                labels: Labels::named(&layer.identifier),
                groups: Vec::new(),
                nature: if slides { Nature::Sliding } else { nature },
                hidden: layer.visible == Some(false),
                content,
            });
        };
        let origin = [layer.offset_x / pixels, layer.offset_y / pixels];
        let scale = layer.grid_size / pixels;
        let grid = |patches, palette, holds_values| {
            Content::Grid(Grid {
                patches,
                palette,
                scale,
                pivot: pivot.map(|at| at.clamp(0.0, 1.0)),
                holds_values,
            })
        };
        let width = layer.columns as usize;
        let palette = self.definitions.tiles(layer);
        let cells = width.saturating_mul(layer.rows as usize);
        match layer.kind.as_str() {
            "Entities" => {
                let objects = layer.entity_instances.iter().map(|entity| self.entity(entity, layer, pixels));
                add(Nature::Drawn, Content::Objects(objects.collect::<Result<_, _>>()?));
            }
            "IntGrid" => {
                self.cells.spend(cells)?;
                let patch = Patch { origin, width, tiles: cells::values(layer, cells)? };
                let values = self.definitions.values(layer);
                let blanks = (marks_only_floors(layer, &values) && !slides)
                    .then(|| cells::blanks(&patch))
                    .transpose()?;
                add(Nature::Drawn, grid(vec![patch], values, true));
                if let Some(blanks) = blanks {
                    self.cells.spend(cells)?;
                    add(
                        Nature::Blanks,
                        grid(vec![blanks], Rc::new(Palette([(1, Rc::default())].into())), true),
                    );
                }
                let is_labelled =
                    |placed| palette.tile(placed).is_some_and(|tile| tile.info().labels.weight() > 0);
                let patches = cells::tiles(layer, (origin, scale), is_labelled, &mut self.cells)?;
                if !patches.is_empty() && !slides {
                    add(Nature::Dressing, grid(patches, palette, false));
                }
            }
            kind @ ("Tiles" | "AutoLayer") => {
                self.cells.spend(cells)?;
                let patches = cells::tiles(layer, (origin, scale), |_| true, &mut self.cells)?;
                add(
                    if kind == "Tiles" { Nature::Drawn } else { Nature::Generated },
                    grid(patches, palette, false),
                );
            }
            other => return Err(format!("its type {} is unknown; {RESAVE}", quote(other))),
        }
        Ok(())
    }

    fn entity(
        &self,
        entity: &document::Entity,
        layer: &document::Layer,
        pixels: f64,
    ) -> Result<Object, String> {
        let offset = [layer.offset_x, layer.offset_y];
        // Old files keep the size and pivot in the definition only.
        let definition = self.definitions.entity(entity);
        let usual = definition.map_or([pixels; 2], |definition| [definition.width, definition.height]);
        let size = [entity.width.unwrap_or(usual[0]), entity.height.unwrap_or(usual[1])];
        let pivot = entity
            .pivot
            .or(definition.map(|definition| [definition.pivot_x, definition.pivot_y]))
            .unwrap_or_default();
        let corner = [0, 1].map(|axis| entity.px[axis] + offset[axis] - pivot[axis] * size[axis]);
        if !corner.iter().chain(&size).all(|pixels| pixels.abs() <= 1e9) {
            return Err(format!(
                "entity {} is absurdly large or far away; move or delete it",
                quote(&entity.identifier)
            ));
        }
        let centre =
            |cell: Point| [0, 1].map(|axis| ((cell[axis] + 0.5) * layer.grid_size + offset[axis]) / pixels);
        Ok(Object {
            id: entity.iid.clone(),
            links: fields::links(&entity.field_instances, centre),
            labels: Labels {
                name: entity.identifier.clone(),
                // Its name outranks its tags.
                classes: [&entity.identifier].into_iter().chain(&entity.tags).cloned().collect(),
                properties: fields::properties(&entity.field_instances, centre),
            },
            shape: Shape::rectangle(corner, size).moved(|point| point.map(|length| length / pixels)),
            pivot,
            grid: layer.grid_size / pixels,
            is_drawn: false,
            tile: None,
        })
    }
}

/// Whether an IntGrid says where one can walk and has no value for walls, which may then be its blanks.
fn marks_only_floors(layer: &document::Layer, values: &Palette) -> bool {
    let all = || values.0.values().flat_map(|set| set.tiles.values()).take(256).map(|value| &value.labels);
    let is_wall = |labels: &Labels| names_solids(labels) && !names_floor(labels);
    (all().any(names_floor) || names_floor(&Labels::named(&layer.identifier))) && !all().any(is_wall)
}
