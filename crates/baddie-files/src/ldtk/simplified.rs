//! LDtk's simplified export: a folder for each level, with `data.json` and a CSV for each IntGrid layer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::definitions::Definitions;
use super::{RESAVE, document};
use crate::error::Result;
use crate::limits::Budget;
use crate::map::{Map, Point};
use crate::message::quote;
use crate::source::Source;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    identifier: String,
    width: f64,
    height: f64,
    #[serde(default)]
    custom_fields: BTreeMap<String, Value>,
    /// The names of its pictures.
    #[serde(default)]
    layers: Vec<String>,
    entities: BTreeMap<String, Vec<Entity>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entity {
    iid: String,
    layer: String,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    custom_fields: BTreeMap<String, Value>,
}

pub(crate) fn read_simplified(source: &Source) -> Result<Map> {
    let data: Data = source.json("LDtk")?;
    let folder = source.path.with_file_name(".");
    let neighbours = source.files.names_in(&folder).into_iter().flatten();
    let tables: Vec<_> = neighbours.map(|name| folder.join(name)).filter(|path| is_table(path)).collect();
    let pictures = data.layers.iter().map(String::as_str).chain(["_composite.png", "_bg.png"]);
    let mut linked: Vec<_> = pictures.map(|name| source.path.with_file_name(name)).collect();
    linked.extend(tables.iter().map(|path| path.with_file_name(format!("{}-int.png", stem(path)))));
    // The folder is `project/simplified/level`.
    let mut map = super::read_part(source, 3, |definitions| level(source, data, &tables, definitions))?;
    map.linked_files.extend(linked.into_iter().chain(tables));
    Ok(map)
}

fn is_table(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn level(
    source: &Source,
    data: Data,
    tables: &[PathBuf],
    definitions: &Definitions,
) -> Result<document::Level> {
    let size = [data.width, data.height];
    let mut cells = Budget::layer_cells();
    let grids = tables.iter().map(|path| grid(&source.open(path)?, size, definitions, &mut cells));
    let grids = grids.collect::<Result<Vec<_>>>()?;
    let Some(usual_size) = grids.first().map(|grid| grid.grid_size) else {
        return Err(source.error("the export has no IntGrid's `.csv` beside it; open the `.ldtk` file"));
    };
    let mut layers = BTreeMap::new();
    for (identifier, entities) in data.entities {
        let definition = definitions.entities.values().find(|own| own.identifier == identifier);
        for entity in entities {
            let layer = layers.entry(entity.layer.clone());
            let layer = layer.or_insert_with(|| blank(&entity.layer, "Entities", usual_size, definitions));
            layer.entity_instances.push(document::Entity {
                identifier: format!("{identifier:.200}"),
                pivot: None,
                tags: definition.map_or(Vec::new(), |own| own.tags.clone()),
                iid: entity.iid,
                def_uid: definition.map_or(-1.0, |own| own.uid),
                px: [entity.x, entity.y],
                width: entity.width,
                height: entity.height,
                field_instances: fields(entity.custom_fields),
            });
        }
    }
    Ok(document::Level {
        identifier: data.identifier,
        px_wid: data.width,
        px_hei: data.height,
        world_x: None,
        world_y: None,
        world_depth: None,
        external_rel_path: None,
        bg_rel_path: None,
        layer_instances: Some(layers.into_values().chain(grids).collect()),
        field_instances: fields(data.custom_fields),
    })
}

fn fields(values: BTreeMap<String, Value>) -> Vec<document::Field> {
    let field = |(identifier, value)| document::Field { identifier, kind: String::new(), value };
    values.into_iter().map(field).collect()
}

/// A layer with nothing on it. `grid_size` counts only if the project does not give one.
fn blank(name: &str, kind: &str, grid_size: f64, definitions: &Definitions) -> document::Layer {
    let definition = definitions.layers.values().find(|own| own.identifier == name);
    document::Layer {
        identifier: name.to_owned(),
        kind: kind.to_owned(),
        grid_size: definition.map_or(grid_size, |own| own.grid_size),
        offset_x: definition.map_or(0.0, |own| own.px_offset_x),
        offset_y: definition.map_or(0.0, |own| own.px_offset_y),
        layer_def_uid: definition.map_or(-1.0, |own| own.uid),
        ..document::Layer::default()
    }
}

fn grid(
    table: &Source,
    size: Point,
    definitions: &Definitions,
    cells: &mut Budget,
) -> Result<document::Layer> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(table.text.as_bytes());
    let mut values = Vec::new();
    let mut rows = 0;
    for record in reader.records() {
        let record = record.map_err(|error| table.error(error))?;
        rows += 1;
        cells.spend(record.len()).map_err(|cause| table.error(cause))?;
        for (column, text) in (1..).zip(record.iter().map(str::trim)).filter(|(_, text)| !text.is_empty()) {
            let refuse =
                |_| table.error(format!("{} is not a value; {RESAVE}", quote(text))).at(rows, column);
            values.push(text.parse().map_err(refuse)?);
        }
    }
    let [columns, rows] = [values.len() / rows.max(1), rows].map(|count| count as f64);
    // The last column and row may be cut short, so several sizes can fit. The roundest is the likeliest.
    let least = (size[0] / columns).max(size[1] / rows).ceil().clamp(1.0, 1e6) as u32;
    let fits = |side: &u32| size.map(|pixels| (pixels / f64::from(*side)).ceil()) == [columns, rows];
    let is_exact = [columns, rows].map(|count| count * f64::from(least)) == size;
    let sides = (least..least + if is_exact { 1 } else { 64 }).rev().filter(fits);
    let side = sides.max_by_key(|side| side.trailing_zeros()).ok_or_else(|| {
        table.error(format!(
            "{columns}×{rows} cells do not fit the level in `data.json`; move it away, or {RESAVE}"
        ))
    })?;
    let layer = blank(&table.stem(), "IntGrid", side.into(), definitions);
    Ok(document::Layer { columns, rows, int_grid_csv: Some(values), ..layer })
}
