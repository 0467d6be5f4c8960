//! Files that say what a level's own marks mean.

mod edit;
mod machinery;
mod starter;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use baddie::{Mark, Tile, World};

use crate::Files;
use crate::error::{FileError, Result};
use crate::message::quote;
use crate::source::Source;
use crate::toml_file::{self, Table, Value};
pub use edit::Entry;
use edit::FIELDS;
#[cfg(test)]
pub(crate) use machinery::Form;
pub(crate) use machinery::{Kind, PartRule};

/// The player and the enemy come after so many tiles, which are those of nearly every level.
const BASIC_TILES: usize = 5;

pub(crate) const MARKS: [(&str, Mark); Tile::KINDS.len() + 2] = {
    let mut marks = [("player", Mark::Player); Tile::KINDS.len() + 2];
    marks[BASIC_TILES + 1] = ("enemy", Mark::Enemy);
    let mut index = 0;
    while index < Tile::KINDS.len() {
        let tile = Tile::KINDS[index];
        marks[if index < BASIC_TILES { index } else { index + 2 }] = (tile.name(), Mark::Tile(tile));
        index += 1;
    }
    marks
};

const RULES: usize = 4096;

pub(crate) fn name_of(mark: Mark) -> &'static str {
    MARKS.iter().find(|(_, other)| *other == mark).map_or("slope", |(name, _)| name)
}

/// What a level's marks mean. For text it replaces the alphabet, and for CSV, Tiled and LDtk
/// it overrides the guesses.
///
/// ```
/// let text = r#"
///     solid = { chars = "X", layers = ["Rock"] }
///     one_way = { ids = ["26-77"] }
/// "#;
/// let mut options = baddie_files::ReadOptions::default();
/// options.legend = Some(baddie_files::Legend::parse(text, "my legend")?);
/// # Ok::<(), baddie_files::FileError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    alphabet: BTreeMap<char, Mark>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) parts: Vec<PartRule>,
    pub(crate) world: Option<World>,
    teams: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub selector: Selector,
    pub mark: Mark,
    pub written: Entry,
}

/// Names are folded, so that case and separators do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selector {
    Ids { tileset: Option<String>, ids: RangeInclusive<u32> },
    Layer(String),
    Property { name: String, value: Option<String> },
    Value(String),
    Object(String),
}

impl Files {
    /// As [`Legend::read`], from these files.
    ///
    /// # Errors
    /// As that.
    pub fn read_legend(&self, path: impl AsRef<Path>) -> Result<Legend, FileError> {
        toml_file::parse(&Source::read_unicode(self, path.as_ref())?, Legend::from_table)
    }
}

impl Legend {
    /// Reads a legend file.
    ///
    /// # Errors
    /// If the file is missing or broken, a key is unknown, or a mark has two meanings.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Files::default().read_legend(path)
    }

    /// Reads a legend's text. Errors use `name` in place of a path.
    ///
    /// # Errors
    /// As [`Legend::read`].
    pub fn parse(text: &str, name: impl AsRef<Path>) -> Result<Self, FileError> {
        toml_file::parse(&Source::new(name.as_ref(), text.to_owned()), Self::from_table)
    }

    /// The teams that it declares for a level's spawns, besides `players` and `enemies`.
    pub fn teams(&self) -> &[String] {
        &self.teams
    }

    /// Whether it says anything besides what marks mean.
    pub(crate) fn has_settings(&self) -> bool {
        self.world.is_some() || !self.teams.is_empty() || !self.parts.is_empty()
    }

    pub(crate) fn has_alphabet(&self) -> bool {
        !self.alphabet.is_empty()
    }

    /// A space needs no entry, because editors add and strip them unseen.
    pub(crate) fn mark(&self, character: char) -> Option<Mark> {
        self.alphabet.get(&character).copied().or((character == ' ').then_some(Mark::Tile(Tile::Empty)))
    }

    fn from_table(table: Table) -> Result<Self> {
        table.allow(&keys())?;
        let world = |value: Value| crate::parse_world(value.text()?).map_err(|cause| value.error(cause));
        let mut legend = Self { world: table.optional("world", world)?, ..Self::default() };
        legend.teams = crate::scene::teams::read(table, &[])?;
        legend.parts = machinery::read(table)?;
        for (key, mark) in MARKS {
            let Some(entry) = table.optional(key, |value| value.table(&FIELDS))? else { continue };
            for value in entry.items("chars") {
                legend.add_characters(value, mark)?;
            }
            for &field in &FIELDS[1..] {
                entry.items(field).into_iter().try_for_each(|value| legend.add_rule(field, value, mark))?;
            }
        }
        Ok(legend)
    }

    fn add_characters(&mut self, value: Value, mark: Mark) -> Result<()> {
        for character in value.text()?.chars() {
            if let Some(other) = self.alphabet.insert(character, mark).filter(|other| *other != mark) {
                return Err(two_meanings(value, &format!("{character:?}"), [other, mark]));
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, field: &'static str, value: Value, mark: Mark) -> Result<()> {
        let (written, selector) = read_entry(field, value)?;
        if let Some(other) = self.rules.iter().find(|rule| rule.selector == selector && rule.mark != mark) {
            return Err(two_meanings(value, &quote(&written.text), [other.mark, mark]));
        }
        if self.rules.len() == RULES {
            return Err(value.error(format!("the legend has more than {RULES} entries; use ranges of ids")));
        }
        self.rules.push(Rule { selector, mark, written });
        Ok(())
    }
}

pub(crate) fn keys() -> Vec<&'static str> {
    let marks = MARKS.into_iter().map(|(name, _)| name);
    marks.chain(["format", "world", "teams"]).chain(Kind::ALL.map(Kind::key)).collect()
}

fn read_entry(field: &'static str, value: Value) -> Result<(Entry, Selector)> {
    let text = match value.as_text() {
        Some(text) => text.to_owned(),
        None if matches!(field, "ids" | "values") => value.integer(0..=u32::MAX)?.to_string(),
        None => return Err(value.expected("names in quotes")),
    };
    if text.trim().is_empty() {
        return Err(value.expected("a name that is not blank"));
    }
    let written = Entry { field, text };
    let selector = written.selector();
    let selector =
        selector.ok_or_else(|| value.expected("an id, a range such as \"0-8\", or \"tileset:0-8\""))?;
    Ok((written, selector))
}

fn two_meanings(value: Value, what: &str, marks: [Mark; 2]) -> FileError {
    let [first, second] = marks.map(name_of);
    value.error(format!("{what} is under both `{first}` and `{second}`; remove it from one"))
}
