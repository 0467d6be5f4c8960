//! Applies a legend to an editor's layers, tiles and objects.

use std::cell::Cell;

use baddie::Mark;

use super::clue::truth;
use super::words::fold;
use crate::legend::{Entry, Rule, Selector, name_of};
use crate::map::{Labels, Layer, Object, TileRef};
use crate::message::quote;

/// A legend's rules, each with whether it has matched anything yet.
pub(super) struct Overrides<'a>(Vec<(&'a Rule, Cell<bool>)>);

impl<'a> Overrides<'a> {
    pub(super) fn new(rules: &'a [Rule]) -> Self {
        Self(rules.iter().map(|rule| (rule, Cell::new(false))).collect())
    }

    pub(super) fn layer(&self, layer: &Layer) -> Option<Mark> {
        let mut all = [&layer.labels].into_iter().chain(layer.groups.iter().map(|group| &**group));
        all.find_map(|labels| {
            self.find(|selector| match selector {
                Selector::Layer(name) => is_named(labels, name),
                other => has_property(labels, other),
            })
        })
    }

    /// An id with no tileset's name counts only where `bare_ids` is set.
    pub(super) fn tile(&self, tile: &TileRef, holds_values: bool, bare_ids: bool) -> Option<Mark> {
        self.labelled(tile, &tile.info().labels, holds_values, bare_ids)
    }

    fn labelled(&self, tile: &TileRef, labels: &Labels, holds_values: bool, bare_ids: bool) -> Option<Mark> {
        self.find(|selector| match selector {
            Selector::Ids { tileset, ids } => {
                ids.contains(&tile.id)
                    && tileset.as_ref().map_or(bare_ids, |name| *name == fold(&tile.tileset.labels.name))
            }
            Selector::Value(name) => is_named(labels, name) || holds_values && name.parse() == Ok(tile.id),
            other => has_property(labels, other),
        })
    }

    pub(super) fn object(&self, object: &Object) -> Option<Mark> {
        let own = self.find(|selector| match selector {
            Selector::Object(name) => is_named(&object.labels, name),
            other => has_property(&object.labels, other),
        });
        own.or_else(|| self.labelled(&object.tile.as_ref()?.0, &object.inherited_labels()?, false, false))
    }

    /// A warning for each rule that matched nothing, which is probably misspelt.
    pub(super) fn unused(&self) -> impl Iterator<Item = String> {
        let unused = self.0.iter().filter(|(_, used)| !used.get());
        unused.map(|(rule, _)| {
            let Entry { field, text } = &rule.written;
            format!(
                "the legend's {}.{field} {} matches nothing in this file",
                name_of(rule.mark),
                quote(text)
            )
        })
    }

    /// The narrowest range of ids wins, and otherwise the most particular kind of terrain, since a
    /// spike often has `collides` too.
    fn find(&self, matches: impl Fn(&Selector) -> bool) -> Option<Mark> {
        let width = |rule: &Rule| match &rule.selector {
            Selector::Ids { ids, .. } => ids.end() - ids.start(),
            _ => u32::MAX,
        };
        let matching =
            self.0.iter().filter(|(rule, _)| matches(&rule.selector)).inspect(|(_, used)| used.set(true));
        matching
            .map(|(rule, _)| rule)
            .min_by_key(|rule| (width(rule), rule.mark == super::verdict::SOLID))
            .map(|rule| rule.mark)
    }
}

fn is_named(labels: &Labels, name: &str) -> bool {
    labels.names().any(|other| fold(other) == name)
}

fn has_property(labels: &Labels, selector: &Selector) -> bool {
    let Selector::Property { name, value: wanted } = selector else { return false };
    let has_value =
        |value: &str| wanted.as_ref().map_or(truth(value) != Some(false), |wanted| *wanted == fold(value));
    labels.properties.iter().any(|(key, value)| fold(key) == *name && has_value(value))
}
