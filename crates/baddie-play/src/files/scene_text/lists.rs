//! Edits a key's tables in whichever way the user wrote them: sections, an inline list, or just one.

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

pub fn entries<'a>(root: &'a mut Table, key: &str) -> Vec<&'a mut dyn TableLike> {
    match root.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
        Some(Item::Value(Value::Array(values))) => {
            values.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as _).collect()
        }
        one => one.and_then(Item::as_table_like_mut).into_iter().collect(),
    }
}

/// An emptied list stays as `[]`, since for actors that differs from none.
pub fn retain(root: &mut Table, key: &str, keeps: impl FnMut(&mut dyn TableLike) -> bool) {
    let kept = Vec::from_iter(entries(root, key).into_iter().map(keeps));
    let mut verdicts = kept.iter().copied();
    match root.get_mut(key) {
        _ if !kept.contains(&false) => {}
        _ if !kept.contains(&true) => _ = root.insert(key, Array::new().into()),
        Some(Item::ArrayOfTables(tables)) => tables.retain(|_| verdicts.next() == Some(true)),
        Some(Item::Value(Value::Array(values))) => values.retain(|_| verdicts.next() == Some(true)),
        _ => {}
    }
}

pub fn push(root: &mut Table, key: &str, entry: InlineTable) {
    let Some(list) = root.get_mut(key) else {
        root.insert(key, Array::new().into());
        return push(root, key, entry);
    };
    *list = match std::mem::take(list) {
        Item::Table(mut one) => {
            one.set_dotted(false);
            ArrayOfTables::from_iter([one]).into()
        }
        Item::Value(Value::InlineTable(mut one)) => {
            let around = std::mem::take(one.decor_mut());
            let mut list = Array::from_iter([one]);
            *list.decor_mut() = around;
            list.into()
        }
        list => list,
    };
    match list {
        Item::ArrayOfTables(tables) => tables.push(entry.into_table()),
        Item::Value(Value::Array(values)) => {
            if values.is_empty() {
                values.set_trailing("\n");
                values.set_trailing_comma(true);
            }
            let is_tall = values.trailing().as_str().is_some_and(|text| text.contains('\n'));
            values.push_formatted(Value::from(entry).decorated(if is_tall { "\n    " } else { " " }, ""));
        }
        _ => {}
    }
}

/// Keeps the key's place, and the comments round it.
pub fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    value.decor_mut().clear();
    match table.get_mut(key) {
        Some(Item::Value(old)) => {
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        _ => _ = table.insert(key, value.into()),
    }
}
