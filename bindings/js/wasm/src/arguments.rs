//! A call's arguments by name, so that an error can say which is wrong.

use baddie_engine::baddie::{Cell, Footing, Vec2};
use baddie_engine::{Error, Result, Table, Value};
use serde::de::DeserializeOwned;

pub struct Arguments<'a> {
    named: Table,
    /// The bytes of a snapshot, a graph or some files.
    pub data: &'a [u8],
}

impl<'a> Arguments<'a> {
    /// They come with the method's name.
    pub fn read(request: &'a [u8], json_length: usize) -> Result<(String, Self)> {
        let (json, data) = request.split_at(json_length);
        let named = serde_json::from_slice(json)
            .map_err(|error| Error::invalid(format!("the arguments cannot be read ({error}); check them")))?;
        let mut arguments = Self { named, data };
        Ok((arguments.text("method")?, arguments))
    }

    /// One that may be left out.
    pub fn optional<T>(&mut self, name: &str, read: fn(&mut Self, &str) -> Result<T>) -> Result<Option<T>> {
        self.named.contains_key(name).then(|| read(self, name)).transpose()
    }

    /// `wanted` says what `convert` takes.
    fn take<T>(&mut self, name: &str, wanted: &str, convert: fn(Value) -> Option<T>) -> Result<T> {
        let value = self.named.remove(name);
        let given = match &value {
            None => "missing".into(),
            Some(Value::Integer(number)) => number.to_string(),
            Some(Value::Float(number)) => number.to_string(),
            Some(Value::Boolean(switch)) => switch.to_string(),
            Some(Value::String(text)) if text.len() < 40 => format!("{text:?}"),
            Some(Value::String(_)) => "a long string".into(),
            Some(Value::Array(_)) => "an array".into(),
            Some(_) => "an object".into(),
        };
        value.and_then(convert).ok_or_else(|| Error::invalid(format!("`{name}` is {given}; use {wanted}")))
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        self.take(name, "a string", |value| value.try_into().ok())
    }

    pub fn tile(&mut self, name: &str) -> Result<char> {
        self.take(name, "one character, such as \"#\"", |value| value.as_str()?.parse().ok())
    }

    pub fn switch(&mut self, name: &str) -> Result<bool> {
        self.take(name, "true or false", |value| value.as_bool())
    }

    pub fn footing(&mut self, name: &str) -> Result<Footing> {
        self.take(name, "\"ground\", \"air\" or \"ladder\"", |value| match value.as_str()? {
            "ground" => Some(Footing::Ground),
            "air" => Some(Footing::Air),
            "ladder" => Some(Footing::Ladder),
            _ => None,
        })
    }

    pub fn time(&mut self, name: &str) -> Result<f64> {
        self.take(name, "a number", |value| value.try_into().ok())
    }

    pub fn number(&mut self, name: &str) -> Result<f32> {
        self.take(name, "a number within 1e38 of 0", |value| {
            value.try_into().ok().filter(|number: &f32| number.is_finite())
        })
    }

    pub fn integer(&mut self, name: &str) -> Result<i32> {
        self.take(name, "a whole number of 32 bits", |value| value.as_integer()?.try_into().ok())
    }

    pub fn index(&mut self, name: &str) -> Result<usize> {
        self.take(name, "a whole number from 0", |value| value.as_integer()?.try_into().ok())
    }

    pub fn health(&mut self) -> Result<u16> {
        self.take("health", "a whole number from 0 to 65535", |value| value.as_integer()?.try_into().ok())
    }

    pub fn id(&mut self, name: &str) -> Result<u32> {
        self.take(name, "the number that it was given when it was added", |value| {
            value.as_integer()?.try_into().ok()
        })
    }

    pub fn actor(&mut self) -> Result<u32> {
        self.id("actor")
    }

    pub fn points(&mut self, name: &str) -> Result<Vec<[f32; 2]>> {
        self.take(name, "an array of [x, y]", |value| value.try_into().ok())
    }

    pub fn pair(&mut self, x: &str, y: &str) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x)?, self.number(y)?))
    }

    pub fn cell(&mut self) -> Result<Cell> {
        Ok(Cell::new(self.integer("column")?, self.integer("row")?))
    }

    /// The far end of something that starts at [`Self::cell`].
    pub fn far_cell(&mut self) -> Result<Cell> {
        Ok(Cell::new(self.integer("to_column")?, self.integer("to_row")?))
    }

    /// An object, which is empty if it was left out.
    pub fn table(&mut self, name: &str) -> Result<Table> {
        let table = self.optional(name, |arguments, name| {
            arguments.take(name, "an object", |value| match value {
                Value::Table(table) => Some(table),
                _ => None,
            })
        });
        Ok(table?.unwrap_or_default())
    }

    /// One that serde can check. If it was left out, it is the default.
    pub fn object<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        parse(name, Value::Table(self.table(name)?))
    }

    pub fn list<T: DeserializeOwned>(&mut self, name: &str) -> Result<Vec<T>> {
        parse(name, self.take(name, "an array", |value| Some(value).filter(Value::is_array))?)
    }

    pub fn options<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.object("options")
    }
}

pub fn parse<T: DeserializeOwned>(name: &str, value: Value) -> Result<T> {
    value.try_into().map_err(|error| refusal(name, &error.to_string()))
}

fn refusal(name: &str, cause: &str) -> Error {
    Error::invalid(format!("`{name}`: {}", cause.trim().replace('\n', " ")))
}
