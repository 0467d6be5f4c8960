//! Tiled's custom properties, as flat text.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::map::{Labels, Link, property_text};
use crate::references::References;
use crate::source::Source;

/// Classes within classes are followed this far.
pub(super) const DEEPEST: usize = 4;
/// Every member repeats its property's name, so a long one is cut short.
const LONGEST_PREFIX: usize = 80;

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties {
    pub values: BTreeMap<String, String>,
    /// Those that refer to objects. JSON does not say which members of a class do, so they are
    /// not here.
    pub links: Vec<(String, Link)>,
    /// The paths in those that are files.
    pub files: Vec<String>,
    /// Those that name no file, colour or object. They say nothing, and undo a template's.
    pub unset: Vec<String>,
}

impl From<Value> for Properties {
    fn from(value: Value) -> Self {
        let mut properties = Self::default();
        match value {
            Value::Array(list) => list.iter().for_each(|entry| properties.add_entry(entry)),
            // Before Tiled 1.2.
            Value::Object(table) => {
                properties
                    .values
                    .extend(table.into_iter().map(|(name, value)| (name, property_text(&value))));
            }
            _ => {}
        }
        properties
    }
}

impl Properties {
    /// Tiled 1.9 writes `class` where other versions write `type`, so both are passed.
    pub(super) fn into_labels(self, name: String, classes: impl IntoIterator<Item = String>) -> Labels {
        Labels {
            name,
            classes: classes.into_iter().filter(|class| !class.is_empty()).collect(),
            properties: self.values,
        }
    }

    /// Adds a property from the type and text of each of its items. Only a list has more than one.
    pub(super) fn add(&mut self, name: String, mut items: Vec<(String, String)>) {
        items.retain(|(kind, text)| {
            !matches!((kind.as_str(), text.trim()), ("file" | "color" | "object", "") | ("object", "0"))
        });
        if items.is_empty() {
            return self.unset.push(name);
        }
        self.files.extend(items.iter().filter(|(kind, _)| kind == "file").map(|(_, path)| path.clone()));
        let (links, values): (Vec<_>, Vec<_>) = items.into_iter().partition(|(kind, _)| kind == "object");
        let link = |(_, id)| (format!("{name:.LONGEST_PREFIX$}"), Link::Object(id));
        self.links.extend(links.into_iter().map(link));
        if !values.is_empty() {
            self.values.insert(name, values.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(","));
        }
    }

    /// Adds a class, which has no text, or one of its members. JSON does not give a member's type,
    /// so any that is empty is taken to be unset.
    pub(super) fn add_member(&mut self, name: String, text: Option<String>) {
        match text {
            Some(text) if text.is_empty() => self.unset.push(name),
            text => drop(self.values.insert(name, text.unwrap_or_default())),
        }
    }

    pub(super) fn refer(&self, owner: &Source, references: &mut References) {
        self.files.iter().for_each(|path| references.add(owner, path));
        self.values.values().for_each(|text| references.add_if_file(owner, text));
    }

    fn add_entry(&mut self, entry: &Value) {
        let item = |item: &Value| (property_text(&item["type"]), property_text(&item["value"]));
        let name = property_text(&entry["name"]);
        match &entry["value"] {
            Value::Array(items) => self.add(name, items.iter().map(item).collect()),
            class @ Value::Object(_) => self.add_value(name, class, 0),
            _ => self.add(name, vec![item(entry)]),
        }
    }

    fn add_value(&mut self, name: String, value: &Value, depth: usize) {
        for (member, value) in value.as_object().into_iter().flatten().filter(|_| depth < DEEPEST) {
            self.add_value(member_name(&name, member), value, depth + 1);
        }
        self.add_member(name, (!value.is_object()).then(|| property_text(value)));
    }
}

pub(super) fn member_name(property: &str, member: &str) -> String {
    format!("{property:.LONGEST_PREFIX$}.{member}")
}
