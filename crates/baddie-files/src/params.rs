//! Sets any [`Params`] from a table: a brain's, a strike's or a body's.

use baddie::{Brain, Cell, Error, ParamKind, ParamValue, Params};

use crate::body;
use crate::error::Result;
use crate::message::{list, quote, suggest};
use crate::toml_file::{Table, Value};

pub(crate) fn keys(params: &(impl Params + ?Sized)) -> Vec<&'static str> {
    params.list().iter().map(|param| param.key).collect()
}

/// Sets each parameter that the table has, and ignores its other keys.
pub(crate) fn fill(params: &mut (impl Params + ?Sized), table: Table) -> Result<()> {
    fill_except(params, table, &[])
}

pub(crate) fn fill_except(params: &mut (impl Params + ?Sized), table: Table, skipped: &[&str]) -> Result<()> {
    let mut waiting = Vec::new();
    for param in params.list().into_iter().filter(|param| !skipped.contains(&param.key)) {
        if let Some(written) = table.get(param.key) {
            waiting.push((param.key, written, read_value(written, param.kind)?));
        }
    }
    // A rule that joins two parameters may hold only once both are set.
    loop {
        let before = waiting.len();
        let mut fault = None;
        waiting.retain(|(key, written, value)| {
            let Err(error) = params.set(key, value.clone()) else { return false };
            fault.get_or_insert_with(|| match error {
                Error::WrongKind { kind, .. } => written.expected(kind),
                _ => written.error(error),
            });
            true
        });
        match fault {
            None => return Ok(()),
            Some(fault) if waiting.len() == before => return Err(fault),
            Some(_) => {}
        }
    }
}

/// Sets a brain from its `params` table.
pub(crate) fn tune(brain: &mut Brain, value: Value) -> Result<()> {
    let table = value.any_table("key")?.allow_with(&keys(brain), |key| proper_home(brain, key))?;
    fill(brain, table)
}

/// Where a key that this brain lacks does belong.
pub(crate) fn proper_home(brain: &Brain, key: &str) -> Option<String> {
    if body::keys(brain.world()).contains(&key) {
        return Some(format!("{} goes in `body`, not `params`", quote(key)));
    }
    if let Some(home) = crate::scene::home_of_fight_key(key) {
        return Some(home);
    } else if brain.blueprint().is_some() {
        return None;
    }
    let has_key =
        |&&(world, name): &&_| Brain::named(world, name).is_some_and(|other| keys(&other).contains(&key));
    let owners: Vec<_> = Brain::ALL.iter().filter(has_key).collect();
    let whose = match owners.iter().find(|(_, name)| *name == brain.name()) {
        Some((world, name)) => format!("the {world} `{name}`, not the {} one", brain.world()),
        None if owners.is_empty() => return None,
        None => {
            let mut names: Vec<_> = owners.iter().map(|(_, name)| *name).collect();
            names.sort_unstable();
            names.dedup();
            format!("{}, not `{}`", list(&names), brain.name())
        }
    };
    Some(format!("{} is a parameter of {whose}", quote(key)))
}

fn read_value(value: Value, kind: ParamKind) -> Result<ParamValue> {
    let wrong = |_| value.expected(kind);
    Ok(match kind {
        ParamKind::Number { .. } => ParamValue::Number(value.number()?),
        ParamKind::Switch => ParamValue::Switch(value.boolean()?),
        ParamKind::Choice(names) => ParamValue::Name(names[choose(value, names)?].into()),
        ParamKind::Cell => ParamValue::Cell(read_cell(value)?),
        ParamKind::Cells => {
            ParamValue::Cells(value.items().into_iter().map(read_cell).collect::<Result<_>>().map_err(wrong)?)
        }
        ParamKind::Numbers { .. } => ParamValue::Numbers(
            value.items().into_iter().map(Value::number).collect::<Result<_>>().map_err(wrong)?,
        ),
        _ => ParamValue::Name(value.text()?.into()),
    })
}

/// The index of the name that a value gives.
pub(crate) fn choose(value: Value, names: &[&str]) -> Result<usize> {
    let name = value.text()?;
    names.iter().position(|&known| known == name).ok_or_else(|| {
        value.error(format!("`{}` cannot be {}; {}", value.key(), quote(name), suggest(name, names)))
    })
}

/// The one of `all` that a value names.
pub(crate) fn read_named<T: baddie::Named>(value: Value, all: &[T]) -> Result<T> {
    Ok(all[choose(value, &all.iter().map(|item| item.name()).collect::<Vec<_>>())?])
}

pub(crate) fn read_cell(value: Value) -> Result<Cell> {
    let numbers: Result<Vec<_>> =
        value.items().into_iter().map(|item| item.integer(i32::MIN..=i32::MAX)).collect();
    match numbers.as_deref() {
        Ok(&[column, row]) => Ok(Cell::new(column, row)),
        _ => Err(value.expected("two whole numbers, as in `[column, row]`")),
    }
}
