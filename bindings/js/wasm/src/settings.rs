//! Turns a body and a brain's parameters from the game's units into tiles.

use baddie_engine::baddie::{AnyBody, Param, ParamKind, Params, Vec2, World};
use baddie_engine::{Error, Game, Result, Setting, Settings, Table, Value};
use serde_json::json;

use crate::arguments::Arguments;

/// Each brain file is for one world, which then goes for its body too.
pub fn in_tiles(game: &mut Game, given: &mut Arguments) -> Result<serde_json::Value> {
    let unknown = || Error::invalid("`world` must be \"platformer\", \"topdown\" or \"flight\"");
    let world = given.optional("world", Arguments::text)?;
    let world = world.map_or(Ok(game.sim().world()), |name| World::from_name(&name).ok_or_else(unknown))?;
    let brain = given.optional("brain", Arguments::text)?.map(|name| game.brain(&name, world)).transpose()?;
    let world = brain.as_ref().map_or(world, |brain| brain.world());
    let params = brain.map(|brain| brain.list()).unwrap_or_default();
    Ok(json!({
        "world": world.name(),
        "body": convert(given.table("body")?, &AnyBody::of(world).list(), game)?,
        "params": convert(given.table("params")?, &params, game)?,
    }))
}

/// What is unknown or no length stays as it is, for whoever takes the table to judge.
fn convert(mut table: Table, params: &[Param], game: &Game) -> Result<Table> {
    let lengths =
        params.iter().filter_map(|param| Some((param.key.into(), length(param, table.get(param.key)?)?)));
    let converted = Setting::table(&Settings::from_iter(lengths), params, &game.units())?;
    table.extend(converted);
    Ok(table)
}

fn length(param: &Param, value: &Value) -> Option<Setting> {
    let value = value.clone();
    match param.kind {
        ParamKind::Cell => value.try_into().ok().map(|point: [f32; 2]| Setting::Point(point.into())),
        ParamKind::Cells => {
            let points: Vec<[f32; 2]> = value.try_into().ok()?;
            Some(Setting::Points(points.into_iter().map(Vec2::from).collect()))
        }
        _ => Setting::time_power(param).and(value.try_into().ok()).map(Setting::Number),
    }
}
