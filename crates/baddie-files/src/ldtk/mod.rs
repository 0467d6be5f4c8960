//! Reads LDtk projects and their separate level files.

mod cells;
mod definitions;
mod document;
mod fields;
mod simplified;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::limits::{Budget, check_size};
use crate::map::{Content, Grid, Labels, Layer, Map, Nature, Object, Patch, Point, Shape};
use crate::message::quote;
use crate::recognise::names_solids;
use crate::references::References;
use crate::source::Source;
use definitions::Definitions;
pub(crate) use simplified::read_simplified;

const RESAVE: &str = "save the project again from LDtk";

pub(crate) fn read_project(source: &Source) -> Result<Vec<Map>> {
    let project: document::Project = source.json("LDtk")?;
    let mut reader = Reader::new(source, Definitions::new(source, project.defs));
    let several_worlds = project.worlds.len() > 1;
    let mut levels = project.levels;
    for world in project.worlds {
        // Two worlds can use the same names for their levels.
        let prefix = if several_worlds { format!("{:.80}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.into_iter().map(|mut level| {
            level.identifier.insert_str(0, &prefix);
            level
        }));
    }
    if levels.is_empty() {
        return Err(source.error("the project has no levels; add one in LDtk"));
    }

    let mut opened = BTreeSet::new();
    let read = |level: document::Level| match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(reference)) => {
            let path = source.find("level file", reference).map_err(|cause| source.error(cause))?;
            if !opened.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                return Err(source.error(format!("two levels use the file {}; {RESAVE}", quote(reference))));
            }
            let file = Source::read(&path)?;
            let level = document::Level { identifier: level.identifier, ..file.json("LDtk")? };
            let mut map = reader.level(&file, level)?;
            map.linked_files.push(path);
            Ok(map)
        }
        _ => reader.level(source, level),
    };
    levels.into_iter().map(read).collect()
}

/// Reads a `.ldtkl` file. LDtk keeps these in a folder named after their project, which holds the
/// names of the values.
pub(crate) fn read_lone_level(source: &Source) -> Result<Map> {
    read_part(source, 1, |_| source.json("LDtk"))
}

/// Reads a level that is `depth` folders into the one that is named after its project.
fn read_part(
    source: &Source,
    depth: usize,
    level: impl FnOnce(&Definitions) -> Result<document::Level>,
) -> Result<Map> {
    let project = project_of(&source.path, depth).map(|path| Source::read(&path)).transpose()?;
    let definitions = match &project {
        Some(project) => Definitions::new(project, project.json::<document::Project>("LDtk")?.defs),
        None => Definitions::default(),
    };
    let level = level(&definitions)?;
    // Paths start from where the project should be, even if it is not there.
    let absent = Source::new(&source.path.with_file_name("../".repeat(depth)).join("absent"), String::new());
    let mut map = Reader::new(project.as_ref().unwrap_or(&absent), definitions).level(source, level)?;
    if project.is_none() {
        map.warnings.push(
            "the level's project was not found, so its IntGrid values have no names; open the `.ldtk` file"
                .into(),
        );
    }
    map.linked_files.extend(project.map(|project| project.path));
    Ok(map)
}

fn project_of(level: &Path, depth: usize) -> Option<PathBuf> {
    let project = level.canonicalize().ok()?.ancestors().nth(depth)?.with_added_extension("ldtk");
    project.is_file().then_some(project)
}

struct Reader<'a> {
    project: &'a Source,
    definitions: Definitions,
    cells: Budget,
}

impl<'a> Reader<'a> {
    fn new(project: &'a Source, definitions: Definitions) -> Self {
        Self { project, definitions, cells: Budget::layer_cells() }
    }

    fn level(&mut self, source: &Source, level: document::Level) -> Result<Map> {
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
        let (origin, scale) = ([layer.offset_x / pixels, layer.offset_y / pixels], layer.grid_size / pixels);
        let grid = |patches, palette, holds_values| {
            Content::Grid(Grid {
                patches,
                palette,
                scale,
                pivot: pivot.map(|at| at.clamp(0.0, 1.0)),
                holds_values,
            })
        };
        let (width, palette) = (layer.columns as usize, self.definitions.tiles(layer));
        let cells = width.saturating_mul(layer.rows as usize);
        match layer.kind.as_str() {
            "Entities" => {
                let objects = layer.entity_instances.iter().map(|entity| self.entity(entity, layer, pixels));
                add(Nature::Drawn, Content::Objects(objects.collect::<Result<_, _>>()?));
            }
            "IntGrid" => {
                self.cells.spend(cells)?;
                let patch = Patch { origin, width, tiles: cells::values(layer, cells)? };
                add(Nature::Drawn, grid(vec![patch], self.definitions.values(layer), true));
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
            is_drawn: false,
            tile: None,
        })
    }
}
