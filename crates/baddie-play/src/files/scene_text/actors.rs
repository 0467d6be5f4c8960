//! Writes changed actors into a scene's text, key by key.

use std::collections::{BTreeMap, BTreeSet};

use baddie::Role;
use baddie_files::{Scene, SceneActor};
use toml_edit::{ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

use super::lists;

/// An actor, and all that an entry with no spawn would have to say of it.
pub type Full<'a> = (&'a SceneActor, InlineTable);

/// `before` has one for each entry, or each spawn. Returns the body files that are no longer followed.
pub fn patch(root: &mut Table, role: Role, scene: &Scene, [before, wanted]: [&[Full]; 2]) -> Vec<String> {
    let key = role.name();
    if before.len() == wanted.len() && before.iter().zip(wanted).all(|(old, new)| is_same(&old.1, &new.1)) {
        return Vec::new();
    }
    if !root.contains_key(key) {
        root.insert(key, ArrayOfTables::from_iter(before.iter().map(|_| Table::new())).into());
    }
    // One that was removed may have left its name to a new one, which comes later or has another brain.
    let mut rest = before.iter();
    let is_kept = |(new, keys): &&Full| {
        rest.any(|(old, old_keys)| {
            old.name == new.name && text(old_keys.get("brain")) == text(keys.get("brain"))
        })
    };
    let (kept, added) = wanted.split_at(wanted.iter().take_while(is_kept).count());
    let found = BTreeMap::from_iter(kept.iter().map(|full| (&full.0.name, full)));
    let is_placed = Vec::from_iter(lists::entries(root, key).iter().map(|entry| entry.contains_key("at")));

    // Entries with no `at` take the spawns that are left, in turn. Those whose turn would change get their own.
    let spawns = BTreeSet::from_iter(scene.level.spawns_of(role).map(|spawn| spawn.at));
    let is_left = |old: &SceneActor| found.get(&old.name).is_none_or(|(new, _)| new.at != old.at);
    let moved =
        before.iter().filter(|(old, _)| is_left(old)).filter_map(|(old, _)| found.get(&old.name).copied());
    let freed = before.iter().zip(is_placed).filter(|&((old, _), has)| has && is_left(old)).map(|it| it.0);
    let mut is_shifted = moved.chain(added).chain(freed).any(|(actor, _)| spawns.contains(&actor.at));

    let mut olds = before.iter();
    let mut number = 0;
    let mut unlinked = Vec::new();
    lists::retain(root, key, |entry| {
        // A `[player]` with nowhere to start gives no actor.
        let Some((old, old_keys)) = olds.next() else { return wanted.is_empty() };
        let follows_spawn = !entry.contains_key("at");
        is_shifted |= follows_spawn && is_left(old);
        let Some((new, new_keys)) = found.get(&old.name) else { return false };
        number += 1;
        let is_pinned = follows_spawn && (is_shifted || resets_spawn(entry, [old_keys, new_keys]));
        unlinked.extend(change(entry, [old_keys, new_keys], is_pinned));
        let usual = SceneActor::new(role, number, new.at, scene.level.world);
        if !entry.contains_key("name") && usual.name != new.name {
            lists::set(entry, "name", new.name.as_str().into());
        }
        true
    });
    for (_, keys) in added {
        if root.get(key).and_then(Item::as_array).is_some_and(|list| list.is_empty()) {
            root.insert(key, ArrayOfTables::new().into());
        }
        lists::push(root, key, keys.clone());
    }
    unlinked
}

fn text(value: Option<&Value>) -> Option<String> {
    value.map(|value| value.clone().decorated("", "").to_string())
}

fn changed_keys<'a>(old: &'a InlineTable, new: &'a InlineTable) -> Vec<&'a str> {
    let keys = new.iter().chain(old.iter().filter(|(key, _)| !new.contains_key(key)));
    keys.map(|(key, _)| key).filter(|key| text(old.get(key)) != text(new.get(key))).collect()
}

fn is_same(old: &InlineTable, new: &InlineTable) -> bool {
    changed_keys(old, new).is_empty()
}

fn inner(keys: &InlineTable, key: &str) -> InlineTable {
    keys.get(key).and_then(Value::as_inline_table).cloned().unwrap_or_default()
}

/// Whether a parameter that came from the spawn goes back to its default, which an entry cannot always say.
fn resets_spawn(entry: &dyn TableLike, both: [&InlineTable; 2]) -> bool {
    let [old, new] = both.map(|keys| inner(keys, "params"));
    let is_own = |key| entry.get("params").and_then(|params| params.get(key)).is_some();
    old.iter().any(|(key, _)| !new.contains_key(key) && !is_own(key))
}

/// A pinned entry no longer has a spawn, and so must say what that gave it.
fn change(entry: &mut dyn TableLike, [old, new]: [&InlineTable; 2], is_pinned: bool) -> Option<String> {
    let mut unlinked = None;
    for key in changed_keys(old, new) {
        let was = inner(old, key);
        let is = inner(new, key);
        let has_keys = [old, new].iter().all(|keys| keys.get(key).is_none_or(Value::is_inline_table));
        if key == "params" && !entry.contains_key(key) {
            entry.insert(key, InlineTable::new().into());
        }
        if key == "body" && has_keys {
            unlinked = entry.get(key).and_then(Item::as_str).map(str::to_owned);
        }
        match (entry.get_mut(key).and_then(Item::as_table_like_mut).filter(|_| has_keys), new.get(key)) {
            (Some(own), _) => _ = change(own, [&was, &is], false),
            (None, Some(value)) => lists::set(entry, key, value.clone()),
            // Left out, it would be the spawn's.
            (None, None) if key == "body" => lists::set(entry, key, is.into()),
            (None, None) => _ = entry.remove(key),
        }
    }
    for (key, value) in new.iter().filter(|&(key, _)| is_pinned && key != "name") {
        match entry.get_mut(key) {
            None => lists::set(entry, key, value.clone()),
            Some(own) => {
                let (Some(own), Some(all)) = (own.as_table_like_mut(), value.as_inline_table()) else {
                    continue;
                };
                change(own, [all, all], true);
            }
        }
    }
    unlinked
}
