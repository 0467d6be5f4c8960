//! The keys of bodies and brains in a game's own units, for an inspector that shows no tiles.

use std::collections::BTreeMap;

use baddie::{Param, ParamKind, ParamValue, Units, Vec2};
use toml::{Table, Value};

use crate::{Error, Result};

/// The keys that are measured up and down, which matters where tiles are not square.
const UPRIGHT: [&str; 9] =
    ["height", "gravity", "fall", "climb", "slide", "apex", "vertical", "jump_cut", "altitude"];

/// The value of a key, with lengths in the game's units and points in place of cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// A number.
    Number(f32),
    /// On or off.
    Switch(bool),
    /// A name, or one of some choices.
    Name(String),
    /// A place.
    Point(Vec2),
    /// A list of places.
    Points(Vec<Vec2>),
    /// A list of numbers, which are never lengths.
    Numbers(Vec<f32>),
}

/// Settings by their keys.
pub type Settings = BTreeMap<String, Setting>;

impl Setting {
    /// What a parameter is now, unless it is unset.
    pub fn of(param: &Param, units: &Units) -> Option<Self> {
        let point = |cell: baddie::Cell| units.point_to_pixels(cell.centre());
        Some(match &param.value {
            ParamValue::Number(number) => Self::Number(number * scale(param, units)),
            ParamValue::Switch(switch) => Self::Switch(*switch),
            ParamValue::Name(name) => Self::Name(name.clone()),
            ParamValue::Cell(cell) => Self::Point(point(*cell)),
            ParamValue::Cells(cells) => Self::Points(cells.iter().copied().map(point).collect()),
            ParamValue::Numbers(numbers) => Self::Numbers(numbers.clone()),
            _ => return None,
        })
    }

    /// For a length, speed or acceleration, the power of a second that it is divided by: 0, 1 or 2.
    pub fn time_power(param: &Param) -> Option<usize> {
        let ParamKind::Number { unit, .. } = param.kind else { return None };
        let unit = unit.replace("cells", "tiles").replace("rows", "tiles");
        ["tiles", "tiles a second", "tiles a second squared"].iter().position(|&known| known == unit)
    }

    /// A table for [`ActorOptions`](crate::ActorOptions), of the settings that are for one of these parameters.
    ///
    /// # Errors
    /// If a number is out of range, which is given in the game's units.
    pub fn table(settings: &Settings, params: &[Param], units: &Units) -> Result<Table> {
        let known = params.iter().filter_map(|param| Some((param, settings.get(param.key)?)));
        known.map(|(param, setting)| Ok((param.key.into(), setting.value(param, units)?))).collect()
    }

    fn value(&self, param: &Param, units: &Units) -> Result<Value> {
        let cell = |&point: &Vec2| {
            let cell = units.cell_at(point);
            Value::from(vec![cell.column, cell.row])
        };
        Ok(match (self, param.kind) {
            (&Self::Number(number), ParamKind::Number { min, max, whole, .. }) => {
                let scale = scale(param, units);
                let [least, most] = [min * scale, max * scale];
                if !(least..=most).contains(&number) {
                    return Err(Error::invalid(format!(
                        "`{}` is {number}; use {least} to {most}",
                        param.key
                    )));
                }
                let number = (number / scale).clamp(min, max);
                if whole { Value::Integer(number.round() as i64) } else { number.into() }
            }
            (&Self::Number(number), _) => number.into(),
            (&Self::Switch(switch), _) => switch.into(),
            (Self::Name(name), _) => name.as_str().into(),
            (Self::Point(point), _) => cell(point),
            (Self::Points(points), _) => Value::Array(points.iter().map(cell).collect()),
            (Self::Numbers(numbers), _) => numbers.clone().into(),
        })
    }
}

/// The game's units in one of a parameter's own.
fn scale(param: &Param, units: &Units) -> f32 {
    let tile = units.vector_to_pixels([1.0, 1.0]);
    match Setting::time_power(param) {
        None => 1.0,
        Some(_) if UPRIGHT.iter().any(|word| param.key.contains(word)) => tile.y.abs(),
        Some(_) => tile.x,
    }
}
