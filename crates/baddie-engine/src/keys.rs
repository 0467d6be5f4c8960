//! Makes bodies, and sets parameters, from tables of keys.

use baddie::{AnyBody, ParamKind, ParamValue, Params, World};
use toml::{Table, Value};

use crate::{Error, Game, Result};

pub(crate) fn choose_body(
    body: Option<Value>,
    fitter: Option<&str>,
    world: World,
    game: &Game,
) -> Result<AnyBody> {
    match (body, fitter) {
        (None, None) => Ok(AnyBody::of(world)),
        (None, Some(name)) if world == World::Platformer => Ok(game.fitters.fit(name)?.body.clone().into()),
        (None, Some(_)) => Err(Error::invalid(format!(
            "`fitter` gives a platformer body, and this is a {world} one; leave it out"
        ))),
        (Some(_), Some(_)) => Err(Error::invalid("`body` and `fitter` each give a body; leave one out")),
        (Some(Value::String(path)), None) => Ok(game.files.read_body(path, world)?),
        (Some(Value::Table(keys)), None) => body_of(keys, world),
        (Some(_), None) => Err(Error::invalid("`body` must be a table of keys, or the path of a body file")),
    }
}

pub(crate) fn set_params(params: &mut dyn Params, table: &Table) -> Result {
    let known = params.list();
    let mut set = |(key, value): (&String, &Value)| -> Result {
        let value = match known.iter().find(|param| param.key == key) {
            Some(param) => param_value(param.kind, value.clone()).ok_or_else(|| {
                Error::invalid(format!("`{key}` cannot take that value; use {}", param.kind))
            })?,
            None => ParamValue::Unset,
        };
        Ok(params.set(key, value)?)
    };
    // A rule that ties two keys together may hold only once the later one is set.
    let refused = Vec::from_iter(table.iter().filter(|&entry| set(entry).is_err()));
    refused.into_iter().try_for_each(set)
}

fn body_of(keys: Table, world: World) -> Result<AnyBody> {
    let body = match world {
        World::Topdown => keys.try_into().map(AnyBody::Topdown),
        World::Flight => keys.try_into().map(AnyBody::Flight),
        _ => keys.try_into().map(AnyBody::Platformer),
    };
    body.map_err(|error| {
        Error::invalid(format!("the {world} `body`: {}", error.to_string().trim().replace('\n', " ")))
    })
}

fn param_value(kind: ParamKind, value: Value) -> Option<ParamValue> {
    match kind {
        ParamKind::Number { .. } => value.try_into().ok().map(ParamValue::Number),
        ParamKind::Switch => value.try_into().ok().map(ParamValue::Switch),
        ParamKind::Cell => value.try_into().ok().map(ParamValue::Cell),
        ParamKind::Cells => value.try_into().ok().map(ParamValue::Cells),
        ParamKind::Numbers { .. } => value.try_into().ok().map(ParamValue::Numbers),
        _ => value.try_into().ok().map(ParamValue::Name),
    }
}
