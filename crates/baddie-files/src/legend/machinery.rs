//! A legend's entries for moving parts: which things are such parts, and what the level does not say of them.

use std::fmt::Write;

use baddie::Tile;

use super::edit::{FIELDS, quoted};
use super::{Entry, Selector, read_entry};
use crate::error::Result;
use crate::message::suggest;
use crate::toml_file::{Table, Value};

const MOST_RULES: usize = 256;
const LONGEST_PATH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Mover,
    Timed,
    Spring,
    Conveyor,
    Link,
}

/// What a setting can be.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Number(f32, f32),
    Switch,
    Text,
    Choice(&'static [&'static str]),
    Size,
    Offsets,
}

const TIME: Form = Form::Number(0.0, 3600.0);
const SPELL: Form = Form::Number(0.01, 3600.0);
const TILE: (&str, Form) = ("tile", Form::Choice(&["=", "#", "^"]));
const SPEED_UNIT: (&str, Form) =
    ("speed_unit", Form::Choice(&["tiles/s", "pixels/s", "tiles/frame", "pixels/frame", "paths/s"]));
const SPEED_SCALE: (&str, Form) = ("speed_scale", Form::Number(1e-6, 1e6));
const LENGTH_UNIT: (&str, Form) = ("length_unit", Form::Choice(&["tiles", "pixels"]));

impl Kind {
    pub(crate) const ALL: [Self; 5] = [Self::Mover, Self::Timed, Self::Spring, Self::Conveyor, Self::Link];

    pub(crate) fn key(self) -> &'static str {
        ["mover", "timed", "spring", "conveyor", "link"][self as usize]
    }

    pub(crate) fn settings(self) -> &'static [(&'static str, Form)] {
        match self {
            Self::Mover => &[
                TILE,
                ("size", Form::Size),
                ("offsets", Form::Offsets),
                ("loop", Form::Switch),
                ("speed", Form::Number(0.01, 60.0)),
                ("pause", TIME),
                SPEED_UNIT,
                SPEED_SCALE,
                LENGTH_UNIT,
            ],
            Self::Timed => &[TILE, ("on", SPELL), ("off", SPELL), ("offset", Form::Number(-3600.0, 3600.0))],
            Self::Spring => &[("height", Form::Number(0.25, 64.0)), LENGTH_UNIT],
            Self::Conveyor => &[("speed", Form::Number(-60.0, 60.0)), SPEED_UNIT, SPEED_SCALE],
            Self::Link => &[
                ("field", Form::Text),
                ("time", TIME),
                ("both_ways", Form::Switch),
                ("open", Form::Switch),
                ("team", Form::Text),
                ("custom", Form::Switch),
                LENGTH_UNIT,
            ],
        }
    }

    /// The fields that say which things it is about, and then its settings.
    pub(crate) fn keys(self) -> Vec<&'static str> {
        let fields = if self == Self::Link { &["layers", "properties", "objects"] } else { &FIELDS[1..] };
        fields.iter().copied().chain(self.settings().iter().map(|setting| setting.0)).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Setting {
    Number(f32),
    Switch(bool),
    Text(String),
    Pair([f32; 2]),
    Pairs(Vec<[f32; 2]>),
}

// Every number is checked to be in a range.
impl Eq for Setting {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PartRule {
    pub kind: Kind,
    pub entries: Vec<(Entry, Selector)>,
    settings: Vec<(&'static str, Setting)>,
}

pub(super) fn read(legend: Table) -> Result<Vec<PartRule>> {
    let mut rules = Vec::new();
    for (kind, value) in Kind::ALL
        .into_iter()
        .flat_map(|kind| legend.items(kind.key()).into_iter().map(move |value| (kind, value)))
    {
        let table = value.table(&kind.keys())?;
        let mut rule = PartRule::plain(kind);
        for &field in &FIELDS[1..] {
            for value in table.items(field) {
                rule.entries.push(read_entry(field, value)?);
            }
        }
        for &(key, form) in kind.settings() {
            rule.settings
                .extend(table.optional(key, |value| form.read(value))?.map(|setting| (key, setting)));
        }
        if rule.entries.is_empty() {
            return Err(table.error(format!(
                "this `{}` names nothing; add `objects = [\"Name\"]` or `layers`",
                kind.key()
            )));
        }
        rules.push(rule);
        if rules.iter().map(|rule| rule.entries.len()).sum::<usize>() > MOST_RULES {
            return Err(table.error(format!(
                "more than {MOST_RULES} things are named as moving parts; name their layers"
            )));
        }
    }
    Ok(rules)
}

impl Form {
    fn read(self, value: Value) -> Result<Setting> {
        let number = |value: Value, min: f32, max: f32| {
            let number = Some(value.number()?).filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| value.expected(format!("a number from {min} to {max}")))
        };
        let pair = |pair: Value, min: f32, max: f32, example: &str| match pair.items()[..] {
            [x, y] => Ok([number(x, min, max)?, number(y, min, max)?]),
            _ => Err(value.expected(example)),
        };
        Ok(match self {
            Self::Number(min, max) => Setting::Number(number(value, min, max)?),
            Self::Switch => Setting::Switch(value.boolean()?),
            Self::Text => Setting::Text(value.text()?.to_owned()),
            Self::Choice(choices) => match value.text()? {
                text if choices.contains(&text) => Setting::Text(text.to_owned()),
                text => {
                    let key = value.key();
                    let written = crate::message::quote(text);
                    return Err(
                        value.error(format!("`{key}` cannot be {written}; {}", suggest(text, choices)))
                    );
                }
            },
            Self::Size => {
                Setting::Pair(pair(value, 0.05, 256.0, "a width and a height in tiles, as in `[3, 1]`")?)
            }
            Self::Offsets => {
                let example =
                    format!("up to {LONGEST_PATH} places, in tiles from its start, as in `[[0, -4]]`");
                let pairs = value.items().into_iter().map(|item| pair(item, -8192.0, 8192.0, &example));
                let pairs = pairs.collect::<Result<Vec<_>>>()?;
                if pairs.len() > LONGEST_PATH || pairs.iter().all(|pair| *pair == [0.0; 2]) {
                    return Err(value.expected(example));
                }
                Setting::Pairs(pairs)
            }
        })
    }
}

impl PartRule {
    /// One that names and says nothing.
    pub(crate) const fn plain(kind: Kind) -> Self {
        Self { kind, entries: Vec::new(), settings: Vec::new() }
    }

    fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.0 == key).map(|setting| &setting.1)
    }

    pub(crate) fn number(&self, key: &str) -> Option<f64> {
        if let Setting::Number(number) = self.get(key)? { Some(f64::from(*number)) } else { None }
    }

    pub(crate) fn switch(&self, key: &str) -> Option<bool> {
        if let Setting::Switch(switch) = self.get(key)? { Some(*switch) } else { None }
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        if let Setting::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    pub(crate) fn tile(&self) -> Option<Tile> {
        Tile::from_char(self.text("tile")?.chars().next()?)
    }

    /// None if it is not set.
    pub(crate) fn pairs(&self, key: &str) -> Vec<[f64; 2]> {
        let pairs = match self.get(key) {
            Some(Setting::Pair(pair)) => std::slice::from_ref(pair),
            Some(Setting::Pairs(pairs)) => pairs,
            _ => &[],
        };
        pairs.iter().map(|pair| pair.map(f64::from)).collect()
    }

    pub(super) fn to_toml(&self) -> String {
        let mut text = format!("\n[[{}]]\n", self.kind.key());
        for entries in self.entries.chunk_by(|one, next| one.0.field == next.0.field) {
            let names = Vec::from_iter(entries.iter().map(|(entry, _)| quoted(&entry.text)));
            writeln!(text, "{} = [{}]", entries[0].0.field, names.join(", ")).ok();
        }
        for (key, setting) in &self.settings {
            let value = match setting {
                Setting::Number(number) => number.to_string(),
                Setting::Switch(switch) => switch.to_string(),
                Setting::Text(text) => quoted(text),
                Setting::Pair(pair) => format!("{pair:?}"),
                Setting::Pairs(pairs) => format!("{pairs:?}"),
            };
            writeln!(text, "{key} = {value}").ok();
        }
        text
    }
}

/// An entry in comments, for a starter legend.
pub(super) fn example(kind: Kind, entry: &Entry) -> String {
    let settings: &[&str] = match kind {
        Kind::Mover => &["speed = 2", "pause = 0", "offsets = [[4, 0]]"],
        Kind::Timed => &["on = 1", "off = 1"],
        Kind::Spring => &["height = 6"],
        Kind::Conveyor => &["speed = -2"],
        Kind::Link => &["time = 0.5"],
    };
    let lines = settings.iter().map(|line| format!("# {line}\n"));
    format!("\n# [[{}]]\n# {entry}\n{}", kind.key(), String::from_iter(lines))
}
