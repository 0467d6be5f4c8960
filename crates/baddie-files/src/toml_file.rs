//! TOML values that know where they are, so that every complaint points at its line.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use baddie::ParamValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{FileError, Result};
use crate::limits::TOML_BYTES;
use crate::message::{quote, suggest};
use crate::source::Source;

/// The newest version of the scene, body, brain and legend formats.
const FORMAT: i64 = 1;

/// Parses a file, checks its version, and gives its top table to `read`.
pub(crate) fn parse<T>(source: &Source, read: impl FnOnce(Table) -> Result<T>) -> Result<T> {
    if source.text.len() > TOML_BYTES {
        return Err(source.error(format!("the file is larger than {} MiB; split it", TOML_BYTES >> 20)));
    }
    let root = DeTable::parse(&source.text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let in_escape = error.message().contains("escape") || error.message().contains("unicode");
        let line = source.text.lines().nth(source.line_and_column(start).0 - 1).unwrap_or_default();
        let fix = if in_escape {
            "put text that has backslashes in single quotes"
        } else if line.contains(['\u{a0}', '“', '”', '‘', '’']) {
            "retype the line's no-break spaces or curly quotes as plain ones"
        } else if line.trim_start().starts_with("```") {
            "remove the lines of backticks that were copied with it"
        } else {
            "correct it"
        };
        source.error_at(start, format!("this is not valid TOML: {}; {fix}", error.message()))
    })?;
    let table = Table { source, owner: None, entries: root.get_ref(), start: None, hidden: &[], named: None };
    if let Some(format) = table.get("format") {
        let version =
            format.integer(1..=i64::MAX).map_err(|_| format.expected(format!("`format = {FORMAT}`")))?;
        if version > FORMAT {
            return Err(format.error(format!(
                "format {version} is newer than this version of baddie, which reads format {FORMAT}; update baddie"
            )));
        }
    }
    read(table)
}

/// Gives `read` a table that was made from an editor's fields. Errors name their `owner`, not a line.
pub(crate) fn parse_fields<T>(
    source: &Source,
    owner: &str,
    read: impl FnOnce(Table) -> Result<T>,
) -> Result<T> {
    let root = DeTable::parse(&source.text)
        .map_err(|error| source.error(format!("{owner}: {}; correct its fields", error.message())))?;
    read(Table { source, owner: Some(owner), entries: root.get_ref(), start: None, hidden: &[], named: None })
}

fn locate(source: &Source, owner: Option<&str>, start: Option<usize>, message: impl Display) -> FileError {
    match (owner, start) {
        (Some(owner), _) => source.error(format!("{owner}: {message}")),
        (None, Some(start)) => source.error_at(start, message),
        (None, None) => source.error(message),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub source: &'a Source,
    owner: Option<&'a str>,
    entries: &'a DeTable<'a>,
    start: Option<usize>,
    hidden: &'a [&'a str],
    named: Option<&'a Named>,
}

/// The values that `"$name"` can stand for, wherever a number or a switch is wanted.
pub(crate) struct Named {
    pub values: Vec<(&'static str, ParamValue)>,
    /// The names that have been looked up.
    pub used: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Table<'a> {
    pub(crate) fn with_named(self, named: &'a Named) -> Self {
        Self { named: Some(named), ..self }
    }

    /// The same without these keys.
    pub(crate) fn hiding(self, hidden: &'a [&'a str]) -> Self {
        Self { hidden, ..self }
    }

    /// Each key's value, in the order written.
    pub(crate) fn values(self) -> Vec<Value<'a>> {
        let mut values = Vec::from_iter(self.entries.keys().filter_map(|key| self.get(key.get_ref())));
        values.sort_by_key(|value| value.start());
        values
    }

    /// Refuses the first key that is not one of `keys`.
    pub(crate) fn allow(self, keys: &[&str]) -> Result<Self> {
        self.allow_with(keys, |_| None)
    }

    /// The same, where `proper_home` can say what an unknown key is really for. If it adds no fix after a
    /// semicolon, the nearest key is offered.
    pub(crate) fn allow_with(
        self,
        keys: &[&str],
        proper_home: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let unknown = self.entries.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let start = key.span().start;
        let key = key.get_ref();
        let cause = proper_home(key).unwrap_or_else(|| format!("unknown key {}", quote(key)));
        let has_fix = cause.replace(&quote(key), "").contains("; ");
        let message = if has_fix { cause } else { format!("{cause}; {}", suggest(key, keys)) };
        Err(locate(self.source, self.owner, Some(start), message))
    }

    pub(crate) fn get(self, key: &'a str) -> Option<Value<'a>> {
        let Self { source, owner, named, .. } = self;
        let value = self.entries.get(key).filter(|_| !self.hidden.contains(&key))?;
        Some(Value { source, owner, key, value, named })
    }

    pub(crate) fn optional<T>(
        self,
        key: &'a str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn required(self, key: &'a str, example: &str) -> Result<Value<'a>> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing; add it, as in `{key} = {example}`")))
    }

    /// The items of a list that may be left out.
    pub(crate) fn items(self, key: &'a str) -> Vec<Value<'a>> {
        self.get(key).map(Value::items).unwrap_or_default()
    }

    pub(crate) fn error(self, message: impl Display) -> FileError {
        locate(self.source, self.owner, self.start, message)
    }

    /// An error at a key's value, or at the table if the key was left out.
    pub(crate) fn error_at(self, key: &'a str, message: impl Display) -> FileError {
        match self.get(key) {
            Some(value) => value.error(message),
            None => self.error(message),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    source: &'a Source,
    owner: Option<&'a str>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    named: Option<&'a Named>,
}

impl<'a> Value<'a> {
    pub(crate) fn error(self, message: impl Display) -> FileError {
        locate(self.source, self.owner, Some(self.value.span().start), message)
    }

    pub(crate) fn key(self) -> &'a str {
        self.key
    }

    pub(crate) fn expected(self, what: impl Display) -> FileError {
        let written = self.written().lines().next().unwrap_or_default();
        let is = match (self.reference(), self.look_up()) {
            (_, Some(ParamValue::Number(number))) => format!(", which is {number}"),
            (_, Some(_)) => ", which is a switch".into(),
            (Some((name, named)), None) => {
                let names = Vec::from_iter(named.values.iter().map(|(name, _)| *name));
                let fix = if names.is_empty() { "add it there".into() } else { suggest(name, &names) };
                return self.error(format!("{} is not one of the file's own `params`; {fix}", quote(name)));
            }
            _ => String::new(),
        };
        let mut own = self.named.into_iter().flat_map(|named| &named.values).map(|(name, _)| *name);
        if let Some(name) = own.find(|&name| Some(name) == self.as_text()) {
            return self.error(format!("`{name}` is a parameter, so it needs a `$`; write \"${name}\""));
        }
        self.error(format!("`{}` cannot be {}{is}; use {what}", self.key, quote(written)))
    }

    /// A number as it should be shown, which is by its name if it has one.
    pub(crate) fn shown(self, number: f32) -> String {
        self.reference().map_or_else(|| number.to_string(), |(name, _)| format!("${name}"))
    }

    fn reference(self) -> Option<(&'a str, &'a Named)> {
        self.as_text()?.strip_prefix('$').zip(self.named)
    }

    fn look_up(self) -> Option<&'a ParamValue> {
        let (name, named) = self.reference()?;
        let (name, value) = named.values.iter().find(|(known, _)| *known == name)?;
        named.used.borrow_mut().insert(name);
        Some(value)
    }

    /// The value as it stands in the file.
    pub(crate) fn written(self) -> &'a str {
        self.source.text.get(self.value.span()).unwrap_or_default()
    }

    pub(crate) fn start(self) -> usize {
        self.value.span().start
    }

    pub(crate) fn line(self) -> usize {
        self.source.line_and_column(self.value.span().start).0
    }

    pub(crate) fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    pub(crate) fn boolean(self) -> Result<bool> {
        let named = || if let Some(&ParamValue::Switch(is_on)) = self.look_up() { Some(is_on) } else { None };
        self.value
            .get_ref()
            .as_bool()
            .or_else(named)
            .ok_or_else(|| self.expected("true or false, without quotes"))
    }

    pub(crate) fn number(self) -> Result<f32> {
        self.as_number().map(|number| number as f32).ok_or_else(|| self.expected("a number, without quotes"))
    }

    pub(crate) fn integer<T: TryFrom<i128> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        // Up to 2^53, a float with no fraction names one integer.
        let whole_float = || self.as_number().filter(|number| number.fract() == 0.0 && number.abs() < 9e15);
        let integer = self.as_integer().or_else(|| whole_float().map(|number| number as i128));
        integer
            .and_then(|integer| T::try_from(integer).ok())
            .filter(|integer| range.contains(integer))
            .ok_or_else(|| self.expected(format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// A list's items. Any other value is a list of one.
    pub(crate) fn items(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    pub(crate) fn table(self, keys: &[&str]) -> Result<Table<'a>> {
        self.any_table(keys[0])?.allow(keys)
    }

    /// A table whose keys are yet to be checked.
    pub(crate) fn any_table(self, example_key: &str) -> Result<Table<'a>> {
        let entries = self.value.get_ref().as_table();
        let entries =
            entries.ok_or_else(|| self.expected(format!("a table, as in `{{ {example_key} = … }}`")))?;
        let Self { source, owner, named, .. } = self;
        Ok(Table { source, owner, entries, start: Some(self.start()), hidden: &[], named })
    }

    fn as_integer(self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    fn as_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::String(_) if let Some(&ParamValue::Number(number)) = self.look_up() => {
                Some(number.into())
            }
            _ => self.as_integer().map(|integer| integer as f64),
        }
    }
}
