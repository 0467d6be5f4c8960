//! The custom fields of entities and levels.

use std::collections::BTreeMap;

use baddie::Cell;
use serde_json::Value;

use super::document::Field;
use crate::map::{Link, Point, property_text};
use crate::recognise::cell_of;
use crate::references::References;
use crate::source::Source;

/// The fields that have values, as text. A point is the level's `[column, row]`, and references are
/// left out. `place` is as for [`links`].
pub(super) fn properties(fields: &[Field], place: impl Fn(Point) -> Point) -> BTreeMap<String, String> {
    let text = |value: &Value| match (cell(value).map(|cell| cell_of(place(cell))), value) {
        (Some(Cell { column, row }), _) => Some(format!("[{column}, {row}]")),
        (None, Value::Null | Value::Object(_)) => None,
        (None, value) => Some(property_text(value)),
    };
    let property = |field: &Field| {
        let texts: Vec<_> = items(field).iter().filter_map(text).collect();
        let is_list_of_points = field.value.is_array() && cell(&field.value[0]).is_some();
        let text = if is_list_of_points { format!("[{}]", texts.join(", ")) } else { texts.join(",") };
        // Empty text is how LDtk leaves a field unset, where in Tiled it is a switch.
        (!text.is_empty()).then(|| (field.identifier.clone(), text))
    };
    fields.iter().filter_map(property).collect()
}

/// The points and references in the fields. `place` turns a cell of the entity's layer into a point.
pub(super) fn links(fields: &[Field], place: impl Fn(Point) -> Point) -> Vec<(String, Link)> {
    let link = |value: &Value| match value["entityIid"].as_str() {
        Some(id) => Some(Link::Object(id.to_owned())),
        None => cell(value).map(|cell| Link::Place(place(cell))),
    };
    let mut links = Vec::new();
    for field in fields {
        let named = |link| (format!("{:.80}", field.identifier), link);
        links.extend(items(field).iter().filter_map(link).map(named));
    }
    links
}

/// Paths are from the project, even in a level's own file.
pub(super) fn refer(fields: &[Field], project: &Source, references: &mut References) {
    for field in fields {
        let add = if field.kind.contains("FilePath") { References::add } else { References::add_if_file };
        items(field).iter().filter_map(Value::as_str).for_each(|text| add(references, project, text));
    }
}

fn items(field: &Field) -> &[Value] {
    field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice)
}

fn cell(value: &Value) -> Option<Point> {
    Some([value["cx"].as_f64()?, value["cy"].as_f64()?].map(|at| at.clamp(-1e9, 1e9)))
}
