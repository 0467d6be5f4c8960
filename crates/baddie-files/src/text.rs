//! Levels drawn as characters, in a file of their own or in a scene.

pub(crate) mod csv;

use std::collections::{BTreeMap, BTreeSet};

use baddie::{Error, Mark, TextLevel};

use crate::error::FileError;
use crate::level_file::has_ground;
use crate::limits::SPAWNS;
use crate::message::quote;
use crate::source::Source;
use crate::{LevelFile, ReadOptions, Role, Spawn, World};

/// How many further unknown characters an error names.
const MOST_LISTED: usize = 24;

/// A fault whose place is counted from the start of the rows.
pub(crate) struct Fault {
    line_and_column: Option<(usize, usize)>,
    pub message: String,
}

impl Fault {
    /// The error, for rows that begin on `first_line` of a file.
    pub(crate) fn locate(self, source: &Source, first_line: usize) -> FileError {
        let error = source.error(self.message);
        match self.line_and_column {
            Some((line, column)) => error.at(first_line + line - 1, column),
            None => error,
        }
    }

    pub(crate) fn has_place(&self) -> bool {
        self.line_and_column.is_some()
    }
}

pub(crate) fn read(rows: &str, name: String, options: &ReadOptions) -> Result<LevelFile, Fault> {
    let legend = options.legend.as_ref().filter(|legend| legend.has_alphabet());
    let alphabet = |character| legend.map_or(Mark::from_char(character), |legend| legend.mark(character));
    check_spawns(rows, alphabet)?;
    let read = TextLevel::parse_with(rows, alphabet).map_err(|error| match error {
        Error::UnknownCharacter { character, line, column, .. } => {
            if let Some(title) = title(rows, alphabet) {
                let message = format!(
                    "{} seems to be a title, as {character:?} is not a known tile; remove the line",
                    quote(title)
                );
                return Fault { line_and_column: Some((line, column)), message };
            }
            let cause = match legend {
                Some(_) => {
                    "is not in the legend, which replaces the whole alphabet; add it to some key's `chars`"
                }
                None if options.legend.is_some() => {
                    "is not a known tile, and the legend has no `chars`; list the level's characters there"
                }
                None => "is not a known tile; replace it, or give it a meaning in a legend",
            };
            let unknown =
                |other: &char| !['\n', '\r', character].contains(other) && alphabet(*other).is_none();
            let others: BTreeSet<char> = rows.chars().filter(unknown).collect();
            let listed: Vec<String> =
                others.iter().take(MOST_LISTED).map(|other| format!("{other:?}")).collect();
            let rest = if listed.is_empty() {
                String::new()
            } else {
                format!(" (also unknown: {})", listed.join(", "))
            };
            Fault { line_and_column: Some((line, column)), message: format!("{character:?} {cause}{rest}") }
        }
        other => Fault { line_and_column: None, message: other.to_string() },
    })?;

    let spawns = [(Role::Player, read.players), (Role::Enemy, read.enemies)]
        .into_iter()
        .flat_map(|(role, cells)| {
            cells.into_iter().map(move |at| Spawn {
                role,
                at,
                name: role.name().into(),
                fields: BTreeMap::new(),
                route: Vec::new(),
                point_fields: Vec::new(),
            })
        })
        .collect();
    let mut guesses = Vec::new();
    let mut warnings = Vec::new();
    if options.world().is_none() {
        guesses.push("world: platformer, the default for text levels".into());
    }
    if options
        .legend
        .as_ref()
        .is_some_and(|legend| !legend.has_alphabet() && (!legend.has_settings() || !legend.rules.is_empty()))
    {
        warnings.push("the legend has no `chars`, so it does nothing for a text level".into());
    }
    if has_stray_spaces(rows, alphabet) {
        warnings.push("spaces at the ends of lines add empty columns or rows to the level; remove them, or draw them as the other empty cells are".into());
    }
    let world = options.world().unwrap_or(World::Platformer);
    if world == World::Platformer && !has_ground(&read.level) {
        warnings.push(
            "no solid tiles were found; draw them with `#`, or name their characters in a legend".into(),
        );
    }
    Ok(LevelFile { spawns, guesses, warnings, ..LevelFile::bare(&name, world, read.level) })
}

/// Counts them before a level is made, and only where the level is not too large to be one.
fn check_spawns(rows: &str, alphabet: impl Fn(char) -> Option<Mark>) -> Result<(), Fault> {
    let cells = rows.chars().take(baddie::Level::MAX_CELLS + 2 * baddie::Level::MAX_SIDE);
    let mut spawns =
        cells.filter(|&character| matches!(alphabet(character), Some(Mark::Player | Mark::Enemy)));
    let message = format!("the level has more than {SPAWNS} spawns; remove some");
    spawns.nth(SPAWNS).map_or(Ok(()), |_| Err(Fault { line_and_column: None, message }))
}

/// The first line, if it reads as words and is the only one with unknown characters.
fn title(rows: &str, alphabet: impl Fn(char) -> Option<Mark>) -> Option<&str> {
    let (first, rest) = rows.trim_start_matches('\n').split_once('\n')?;
    let is_known = |character| character == '\n' || alphabet(character).is_some();
    let unknown_letters: BTreeSet<_> =
        first.chars().filter(|&letter| letter.is_alphanumeric() && !is_known(letter)).collect();
    let grid =
        rest.split_once("\n\n").filter(|(more, _)| more.lines().count() < 3).map_or(rest, |(_, grid)| grid);
    (unknown_letters.len() > 1 && !grid.trim().is_empty() && grid.chars().all(is_known)).then_some(first)
}

/// Whether spaces enlarge a level that draws its other empty cells with something else.
fn has_stray_spaces(rows: &str, alphabet: impl Fn(char) -> Option<Mark>) -> bool {
    let widest = |trim: fn(&str) -> &str| rows.lines().map(|line| trim(line).chars().count()).max();
    let mut drawn = rows.lines().filter(|line| !line.is_empty());
    let blank_edge = [drawn.next(), drawn.next_back()].iter().flatten().any(|line| line.trim().is_empty());
    let draws_empty =
        |character| character != ' ' && alphabet(character) == Some(Mark::Tile(baddie::Tile::Empty));
    (blank_edge || widest(str::trim_end) != widest(|line| line)) && rows.chars().any(draws_empty)
}
