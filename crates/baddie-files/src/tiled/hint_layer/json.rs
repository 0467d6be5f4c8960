//! The edits to a map saved as JSON.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;

use super::{Draft, LAYER_NAME, fresh_id};
use crate::error::Result;
use crate::recognise::EXACT_HINTS;
use crate::source::Source;

/// Deeper than any path in a map whose groups are within the limit.
const DEEPEST: usize = 48;

/// A JSON object whose values are slices of the file.
type Table<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn edit(source: &Source, draft: &mut Draft) -> Result<()> {
    let broken = || source.error("the map has no list of `layers`; save it again from Tiled");
    let map = table(source.text.trim_start_matches('\u{feff}')).ok_or_else(broken)?;
    let layers = map.get("layers").filter(|layers| layers.get().starts_with('[')).ok_or_else(broken)?;
    let earlier = items(layers).into_iter().find(|layer| is_ours(layer));
    let mut walk = Walk { text: &source.text, draft, earlier, layer_ids: Vec::new(), object_ids: Vec::new() };
    walk.visit(&map, "", 0);

    let counter = |name: &str| map.get(name).map(|value| value.get());
    let layer_id = fresh_id(counter("nextlayerid"), walk.layer_ids.iter().copied());
    let object_id = fresh_id(counter("nextobjectid"), walk.object_ids.iter().copied());
    let range = |value: &RawValue| range(&source.text, value);
    for (name, next) in
        [("nextlayerid", layer_id + 1), ("nextobjectid", object_id + draft.marks.len() as u64)]
    {
        draft.edits.extend(map.get(name).map(|value| (range(value), next.to_string())));
    }
    let layer = layer(draft, layer_id, object_id);
    draft.edits.push(match (earlier, items(layers).last()) {
        (Some(earlier), _) => (range(earlier), layer),
        (None, Some(last)) => (range(last).end..range(last).end, format!(",{}  {layer}", draft.newline)),
        (None, None) => (range(layers).start + 1..range(layers).start + 1, layer),
    });
    Ok(())
}

/// Gathers ids and moves paths.
struct Walk<'a> {
    text: &'a str,
    draft: &'a mut Draft,
    earlier: Option<&'a RawValue>,
    layer_ids: Vec<u32>,
    object_ids: Vec<u32>,
}

impl Walk<'_> {
    /// `list` is the key that the table is under.
    fn visit(&mut self, entries: &Table, list: &str, depth: usize) {
        let id = entries.get("id").and_then(|id| id.get().parse::<f64>().ok()).map(|id| id as u32);
        match list {
            "layers" => self.layer_ids.extend(id),
            "objects" => self.object_ids.extend(id),
            _ => {}
        }
        let is_file = entries.get("type").is_some_and(|kind| kind.get() == r#""file""#);
        for (key, value) in entries.iter().filter(|(key, _)| *key != "data" && depth < DEEPEST) {
            // Before Tiled 1.2, `properties` was a table with the designer's own keys.
            let is_path = match key.as_str() {
                "source" | "image" | "template" => list != "properties" && list != "value",
                "target" => list == "export",
                key => key == "value" && is_file,
            };
            let place = range(self.text, value);
            if is_path && self.earlier.is_none_or(|layer| !range(self.text, layer).contains(&place.start)) {
                let moved = serde_json::from_str::<String>(value.get())
                    .ok()
                    .and_then(|path| self.draft.rebase(&path));
                self.draft.edits.extend(moved.map(|path| (place, Value::from(path).to_string())));
            }
            for inner in items(value).into_iter().filter_map(|item| table(item.get())) {
                self.visit(&inner, key, depth + 1);
            }
        }
    }
}

fn table(text: &str) -> Option<Table<'_>> {
    serde_json::from_str(text).ok()
}

/// A list's items. Any other value is a list of one.
fn items(value: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value])
}

fn range(text: &str, value: &RawValue) -> Range<usize> {
    let start = value.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + value.get().len()
}

fn is_ours(layer: &RawValue) -> bool {
    let has = |value: &RawValue, key: &str, text: &str| {
        table(value.get()).and_then(|entries| Some(entries.get(key)?.get().trim_matches('"') == text))
            == Some(true)
    };
    let properties = table(layer.get()).and_then(|layer| layer.get("properties").copied());
    has(layer, "type", "objectgroup")
        && properties.is_some_and(|list| items(list).iter().any(|entry| has(entry, "name", EXACT_HINTS)))
}

fn layer(draft: &Draft, layer_id: u64, first_id: u64) -> String {
    let newline = draft.newline;
    let [width, height] = draft.size;
    let objects: Vec<_> = (first_id..).zip(&draft.marks).map(|(id, ([x, y], hint))| {
        format!(
            r#"{newline}    {{"id":{id}, "name":"{hint}", "type":"{hint}", "x":{x}, "y":{y}, "width":{width}, "height":{height}, "rotation":0, "visible":true}}"#
        )
    }).collect();
    [
        format!(r#"{{"id":{layer_id}, "name":"{LAYER_NAME}", "type":"objectgroup", "draworder":"topdown","#),
        r#"   "x":0, "y":0, "opacity":1, "visible":true,"#.into(),
        format!(r#"   "properties":[{{"name":"{EXACT_HINTS}", "type":"bool", "value":true}}],"#),
        format!(r#"   "objects":[{}]}}"#, objects.join(",")),
    ]
    .join(newline)
}
