//! Levels drawn as characters, in a file of their own or in a scene.

use std::collections::BTreeSet;

use baddie::{Error, Mark, TextLevel};

use crate::error::FileError;
use crate::level_file::has_ground;
use crate::limits::SPAWNS;
use crate::message::printable;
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
    let read = TextLevel::parse_with(rows, alphabet).map_err(|error| match error {
        Error::UnknownCharacter { character, line, column, .. } => {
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
    if read.players.len() + read.enemies.len() > SPAWNS {
        let message = format!("the level has more than {SPAWNS} spawns; remove some");
        return Err(Fault { line_and_column: None, message });
    }

    let spawns = [(Role::Player, read.players), (Role::Enemy, read.enemies)]
        .into_iter()
        .flat_map(|(role, cells)| {
            cells.into_iter().map(move |at| Spawn { role, at, name: role.name().into() })
        })
        .collect();
    let (mut guesses, mut warnings) = (Vec::new(), Vec::new());
    if options.world.is_none() {
        guesses.push("world: platformer, the default for text levels".into());
    }
    if options.legend.is_some() && legend.is_none() {
        warnings.push("the legend has no `chars`, so it does nothing for a text level".into());
    }
    if legend.is_none() && has_stray_spaces(rows) {
        warnings.push("spaces at the ends of lines add empty columns or rows to the level; remove them, or draw them as `.`".into());
    }
    let world = options.world.unwrap_or(World::Platformer);
    if world == World::Platformer && !has_ground(&read.level) {
        warnings.push(
            "no solid tiles were found; draw them with `#`, or name their characters in a legend".into(),
        );
    }
    Ok(LevelFile {
        name: printable(&name),
        world,
        level: read.level,
        spawns,
        guesses,
        warnings,
        linked_files: Vec::new(),
    })
}

/// Whether spaces enlarge a level that otherwise draws its empty cells as dots.
fn has_stray_spaces(rows: &str) -> bool {
    let widest = |trim: fn(&str) -> &str| rows.lines().map(|line| trim(line).len()).max();
    let mut drawn = rows.lines().filter(|line| !line.is_empty());
    let blank_edge = [drawn.next(), drawn.next_back()].iter().flatten().any(|line| line.trim().is_empty());
    rows.contains('.') && (blank_edge || widest(str::trim_end) != widest(|line| line))
}
