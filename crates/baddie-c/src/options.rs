//! Options are TOML, so that they can grow without new functions. The keys are those of scenes.

use baddie::{AnyBody, AttackParams, Brain, Cell, Facing, Level, ParamKind, ParamValue, Params, Placement};
use baddie::{SimConfig, Units, World, Wrap};
use baddie_files::read_body;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::boundary::{Failure, Result, finite};

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| Failure::invalid(format!("`options`: {}", error.to_string().trim())))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SimOptions {
    pub world: Option<World>,
    pub wrap: Option<Wrap>,
    pub level: Option<String>,
    pub legend: Option<String>,
    pub brains: Vec<String>,
    tile_size: Option<TileSize>,
    y_up: bool,
    origin: [f32; 2],
    tick_rate: Option<u32>,
    seed: u64,
    healing: Option<u16>,
    strike_noise: Option<f32>,
    scroll: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "`tile_size` must be a number, or `[width, height]`")]
enum TileSize {
    Square(f32),
    Oblong([f32; 2]),
}

impl SimOptions {
    pub fn config(&self) -> SimConfig {
        let mut config = SimConfig::default();
        config.tick_rate = self.tick_rate.unwrap_or(config.tick_rate);
        config.healing = self.healing.unwrap_or(config.healing);
        config.strike_noise = self.strike_noise.unwrap_or(config.strike_noise);
        (config.seed, config.scroll) = (self.seed, self.scroll);
        config
    }

    pub fn units(&self, level: &Level) -> Result<Units> {
        let [width, height] = match self.tile_size.unwrap_or(TileSize::Square(1.0)) {
            TileSize::Square(side) => [side; 2],
            TileSize::Oblong(sides) => sides,
        };
        let units = if self.y_up { Units::y_up(width, level.height()) } else { Units::y_down(width) };
        Ok(units?.with_tile_height(height)?.with_origin(finite("`origin`", self.origin)?))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ActorOptions {
    pub world: Option<World>,
    name: String,
    facing: Facing,
    health: Option<u16>,
    max_health: Option<u16>,
    attack: AttackParams,
    body: Option<Value>,
    controller: Option<String>,
    params: Table,
}

impl ActorOptions {
    pub fn placement(self, at: Cell, world: World) -> Result<Placement> {
        let body = match self.body {
            None => AnyBody::of(world),
            Some(Value::String(path)) => read_body(path, world)?,
            Some(Value::Table(keys)) => body_of(keys, world)?,
            Some(_) => {
                return Err(Failure::invalid("`body` must be a table of keys, or the path of a body file"));
            }
        };
        let health = self.health.or(self.max_health).unwrap_or(Placement::HEALTH);
        let placement = Placement::new(self.name, at)
            .with_body(body)
            .with_facing(self.facing)
            .with_health(health, self.max_health.unwrap_or(health.max(Placement::HEALTH)))
            .with_attack(self.attack);
        Ok(self.controller.into_iter().fold(placement, Placement::with_controller))
    }

    pub fn tune(&self, brain: Option<&mut Brain>) -> Result {
        let mut none = ();
        let params: &mut dyn Params = if let Some(brain) = brain { brain } else { &mut none };
        let known = params.list();
        let set = |params: &mut dyn Params, (key, value): (&String, &Value)| -> Result {
            let value = match known.iter().find(|param| param.key == key) {
                Some(param) => param_value(param.kind, value.clone()).ok_or_else(|| {
                    Failure::invalid(format!("`{key}` cannot take that value; use {}", param.kind))
                })?,
                None => ParamValue::Unset,
            };
            Ok(params.set(key, value)?)
        };
        // A rule that ties two keys together may hold only once the later one is set.
        let refused = Vec::from_iter(self.params.iter().filter(|&entry| set(params, entry).is_err()));
        refused.into_iter().try_for_each(|entry| set(params, entry))
    }
}

fn body_of(keys: Table, world: World) -> Result<AnyBody> {
    let body = match world {
        World::Topdown => keys.try_into().map(AnyBody::Topdown),
        World::Flight => keys.try_into().map(AnyBody::Flight),
        _ => keys.try_into().map(AnyBody::Platformer),
    };
    body.map_err(|error| {
        Failure::invalid(format!("the {world} `body`: {}", error.to_string().trim().replace('\n', " ")))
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
