//! Builds a legend in memory, and writes it out.

use std::fmt::{self, Write};

use baddie::{Mark, World};

use super::{Legend, MARKS, Rule, Selector};
use crate::message::printable;
use crate::recognise::fold;

pub(super) const FIELDS: [&str; 6] = ["chars", "layers", "values", "ids", "properties", "objects"];

/// How a legend names a layer, tile, value or object. It displays as in `layers = ["Ground"]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub(crate) field: &'static str,
    pub(crate) text: String,
}

impl Entry {
    /// None for blank text, which a legend cannot hold.
    pub(crate) fn new(field: &'static str, text: &str) -> Option<Self> {
        (!text.trim().is_empty()).then(|| Self { field, text: text.to_owned() })
    }

    pub(super) fn selector(&self) -> Option<Selector> {
        let text = self.text.as_str();
        Some(match (self.field, text.split_once('=')) {
            ("ids", _) => parse_ids(text)?,
            ("layers", _) => Selector::Layer(fold(text)),
            ("properties", Some((name, value))) => {
                Selector::Property { name: fold(name), value: Some(fold(value)) }
            }
            ("properties", None) => Selector::Property { name: fold(text), value: None },
            ("values", _) => Selector::Value(fold(text)),
            _ => Selector::Object(fold(text)),
        })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = [{}]", self.field, quoted(&self.text))
    }
}

impl Legend {
    /// Each key of a legend file, with what it means.
    pub const MEANINGS: [(&'static str, Mark); MARKS.len()] = MARKS;

    /// What the legend says of exactly this entry.
    pub fn get(&self, entry: &Entry) -> Option<Mark> {
        let selector = entry.selector()?;
        self.rules.iter().find(|rule| rule.selector == selector).map(|rule| rule.mark)
    }

    /// Gives an entry one of [`Legend::MEANINGS`]. With none, or any other mark, it is guessed again.
    pub fn set(&mut self, entry: &Entry, mark: Option<Mark>) {
        let Some(selector) = entry.selector() else { return };
        self.rules.retain(|rule| rule.selector != selector);
        if let Some(mark) = mark.filter(|mark| MARKS.iter().any(|(_, known)| known == mark)) {
            self.rules.push(Rule { selector, mark, written: entry.clone() });
            self.sort();
        }
    }

    /// The world that it names.
    pub fn world(&self) -> Option<World> {
        self.world
    }

    /// Names a world, or leaves it to be guessed.
    pub fn set_world(&mut self, world: Option<World>) {
        self.world = world;
    }

    /// The text of a file that reads back as this legend.
    pub fn to_toml(&self) -> String {
        self.with_sections(0)
    }

    /// Into the order of a file, which settles ties between rules.
    fn sort(&mut self) {
        self.rules.sort_by_key(|rule| {
            let field = FIELDS.iter().position(|field| *field == rule.written.field);
            (MARKS.iter().position(|(_, mark)| *mark == rule.mark), field)
        });
    }

    /// The first `usual` sections are there even if they are empty.
    pub(super) fn with_sections(&self, usual: usize) -> String {
        let mut text = String::from("format = 1\n");
        text.extend(self.world_line().map(|line| line + "\n"));
        if !self.teams.is_empty() {
            let teams = Vec::from_iter(self.teams.iter().map(|team| crate::scene::quoted(team)));
            writeln!(text, "teams = [{}]", teams.join(", ")).ok();
        }
        for (index, (key, mark)) in MARKS.into_iter().enumerate() {
            let lists = self.lists(mark, 90);
            if !lists.is_empty() || index < usual {
                writeln!(text, "\n[{key}]").ok();
                lists.iter().for_each(|list| text.extend([list, "\n"]));
            }
        }
        text.extend(self.parts.iter().map(super::PartRule::to_toml));
        text
    }

    /// As lines that each stand alone, such as `solid.layers = ["Rock"]`.
    pub(crate) fn lines(&self) -> Vec<String> {
        let of_mark =
            |(key, mark)| self.lists(mark, usize::MAX).into_iter().map(move |list| format!("{key}.{list}"));
        self.world_line().into_iter().chain(MARKS.into_iter().flat_map(of_mark)).collect()
    }

    fn world_line(&self) -> Option<String> {
        self.world.map(|world| format!("world = \"{world}\""))
    }

    /// One for each field in use. One that is longer than `width` has a line for each item.
    fn lists(&self, mark: Mark, width: usize) -> Vec<String> {
        let characters: String =
            self.alphabet.iter().filter(|(_, own)| **own == mark).map(|(own, _)| own).collect();
        let list = |field: &str| {
            let rules = self.rules.iter().filter(|rule| rule.mark == mark && rule.written.field == field);
            let items: Vec<_> = rules.map(|rule| quoted(&rule.written.text)).collect();
            match items.join(", ") {
                _ if field == "chars" && !characters.is_empty() => {
                    Some(format!("chars = {}", quoted(&characters)))
                }
                _ if items.is_empty() => None,
                list if list.len() < width => Some(format!("{field} = [{list}]")),
                _ => Some(format!("{field} = [\n    {},\n]", items.join(",\n    "))),
            }
        };
        FIELDS.into_iter().filter_map(list).collect()
    }
}

pub(super) fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if printable(letter.encode_utf8(&mut [0; 4])).chars().ne([letter]) => {
            format!("\\u{:04x}", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn parse_ids(text: &str) -> Option<Selector> {
    let (tileset, range) =
        text.rsplit_once(':').map_or((None, text), |(name, range)| (Some(fold(name)), range));
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let ids = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    (!ids.is_empty()).then_some(Selector::Ids { tileset, ids })
}
