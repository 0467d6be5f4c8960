//! Turns a body and a brain's parameters from the game's units into tiles, and back.

use baddie_engine::baddie::platformer::Body;
use baddie_engine::baddie::{AnyBody, Param, ParamKind, Params, Units, Vec2, World};
use baddie_engine::{Error, Game, Result, Setting, Settings, Table, Value};
use serde_json::json;

use crate::arguments::Arguments;

/// The keys that a plugin would otherwise fill in from the sprite, or with defaults of its own.
const ALWAYS: [&str; 7] =
    ["run_speed", "jump_height", "gravity", "max_fall_speed", "climb_speed", "drop_through", "margin"];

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

/// How a body moves, in the game's units and short enough to paste.
pub fn movement(body: &Body, units: &Units) -> serde_json::Value {
    // As a 64-bit float, it would show digits that it never had.
    let short = |number: f32| number.to_string().parse::<f64>().ok();
    let keys = body.list().into_iter().zip(Body::default().list()).filter_map(|(own, usual)| {
        let is_given = own.value != usual.value && !["width", "height"].contains(&own.key);
        let value: serde_json::Value = match Setting::of(&own, units)? {
            _ if !is_given && !ALWAYS.contains(&own.key) => return None,
            Setting::Number(number) => short(number).into(),
            Setting::Numbers(numbers) => numbers.into_iter().map(short).collect(),
            Setting::Switch(switch) => switch.into(),
            Setting::Name(name) => name.into(),
            Setting::Point(_) | Setting::Points(_) => return None,
        };
        Some((own.key, value))
    });
    keys.collect()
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
