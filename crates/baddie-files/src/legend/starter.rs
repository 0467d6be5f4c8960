//! Writes a legend that spells out how a file was read, for the user to edit.
//!
//! An entry in a legend is stronger than the guess that it stands for, so it can change how other
//! things are read. Each is therefore tried, and kept only if the levels stay the same.

use std::collections::BTreeMap;
use std::path::Path;

use baddie::{Mark, Tile, World};

use super::Legend;
use super::edit::quoted;
use crate::error::{FileError, Result};
use crate::map::Map;
use crate::message::{count, printable};
use crate::read::Format;
use crate::recognise::{self, Proposal};
use crate::source::Source;
use crate::{LevelFile, ReadOptions, movingai};

/// Trials stop when they have read this many cells and objects.
const EFFORT: usize = 1 << 25;
/// These are there even when they are empty, to move entries into.
const USUAL_SECTIONS: usize = 7;
const EMPTY: Mark = Mark::Tile(Tile::Empty);

impl Legend {
    /// The text of a legend that gives the same levels as `options` do for this file.
    ///
    /// For a text level with unknown characters, which cannot be read without a legend, it guesses
    /// their meanings and says so in comments. For a level that raises a [`Question`](crate::Question), it
    /// is the likeliest reading, and the others are in comments.
    ///
    /// # Errors
    /// As [`read_levels`](crate::read_levels), apart from those two cases.
    pub fn starter(path: impl AsRef<Path>, options: &ReadOptions) -> Result<String, FileError> {
        let source = Source::read(&options.files, path.as_ref())?;
        let draft = match Format::of(&source, options)? {
            Format::Text => for_text(&source, options)?,
            Format::MovingAi => for_moving_ai(&source, options)?,
            Format::Layered(format) => {
                for_maps(&format.maps(&source, options)?, options).map_err(|cause| source.error(cause))?
            }
        };
        Ok(draft.to_toml())
    }
}

#[derive(Default)]
struct Draft {
    notes: Vec<String>,
    legend: Legend,
    /// Entries in comments, for the moving parts that were found.
    examples: Vec<String>,
}

impl Draft {
    fn of(world: Option<World>) -> Self {
        Self { legend: Legend { world, ..Legend::default() }, ..Self::default() }
    }

    fn add_character(&mut self, character: char, mark: Mark) {
        self.legend.alphabet.insert(character, mark);
    }

    fn to_toml(&self) -> String {
        let mut text = String::from("# Move an entry to another section to change what it means.\n");
        self.notes.iter().for_each(|note| text.extend(["# ", &printable(note), "\n"]));
        text += &self.legend.with_sections(USUAL_SECTIONS);
        if !self.examples.is_empty() {
            text += "\n# These parts are read from the level. Uncomment one, and keep the lines that say what the level does not.\n";
        }
        text + &self.examples.concat()
    }
}

fn for_text(source: &Source, options: &ReadOptions) -> Result<Draft> {
    let legend = options.legend.as_ref().filter(|legend| legend.has_alphabet());
    let known = |character| legend.map_or(Mark::from_char(character), |legend| legend.mark(character));
    let mut uses = BTreeMap::<char, usize>::new();
    source
        .text
        .chars()
        .filter(|character| *character != '\n')
        .for_each(|character| *uses.entry(character).or_default() += 1);
    if uses.len() > 256 {
        return Err(source.error("the file has more than 256 different characters; check that it is a level"));
    }
    let total: usize = uses.values().sum();
    let looks_open =
        |character| known(character).map_or(matches!(character, '-' | '0'), |mark| mark == EMPTY);
    let has_open_space = uses.iter().any(|(character, uses)| looks_open(*character) && 4 * uses > total);
    let commonest = uses.iter().max_by_key(|(_, uses)| **uses).map(|(character, _)| *character);
    let last_row = source.text.trim_end().lines().next_back().unwrap_or_default();

    let mut draft = Draft::of(options.world().or(Some(World::Platformer)));
    for (&character, &uses) in &uses {
        let mark = known(character).unwrap_or_else(|| {
            let is_open = looks_open(character) || Some(character) == commonest && !has_open_space;
            let is_solid = !is_open && (last_row.contains(character) || 50 * uses > total);
            let guess = if is_solid { "solid" } else { "empty" };
            draft.notes.push(format!(
                "Check {character:?}, used {}: it is only a guess that it is {guess}.",
                count(uses, "time")
            ));
            if is_solid { Mark::Tile(Tile::Solid) } else { EMPTY }
        });
        draft.add_character(character, mark);
    }
    if !draft.notes.is_empty() && legend.is_none() {
        draft.notes.push("The other characters have baddie's meanings, which may not be this game's.".into());
    }
    Ok(draft)
}

fn for_moving_ai(source: &Source, options: &ReadOptions) -> Result<Draft> {
    let file = movingai::read(source, options)?;
    let rows = source.text.lines().map(str::trim_end).filter(|line| !line.is_empty()).rev();
    let mut tiles = BTreeMap::new();
    for (row, line) in (0..file.level.height()).rev().zip(rows) {
        tiles.extend(
            (0..).zip(line.chars()).map(|(column, character)| (character, file.level.tile([column, row]))),
        );
    }
    let mut draft = Draft::of(Some(file.world));
    tiles.into_iter().for_each(|(character, tile)| draft.add_character(character, Mark::Tile(tile)));
    Ok(draft)
}

fn for_maps(maps: &[Map], options: &ReadOptions) -> Result<Draft, String> {
    let mut options = ReadOptions { best_guess: true, ..options.clone() };
    let files = recognise::levels(maps, None, &options)?;
    let mut notes = Vec::new();
    if let Some(question) = files.iter().find_map(|file| file.question.as_ref()) {
        notes.push(format!("Check it with care: {}.", question.text));
        for (index, candidate) in question.candidates.iter().enumerate() {
            let opening = if index == 0 { "It is written as if" } else { "Or use only these lines, if" };
            notes.push(format!("{opening} {}{}", candidate.summary, if index == 0 { "." } else { ":" }));
            notes.extend(candidate.lines.iter().filter(|_| index > 0).map(|line| format!("    {line}")));
        }
        options.legend = Some(question.candidates[0].legend.clone());
    } else if files.iter().any(|file| file.warnings.iter().any(|warning| warning.contains("legend"))) {
        notes.push("Check it with care: the file says too little about what is solid.".into());
    }
    let world = Some(files[0].world).filter(|world| files.iter().all(|file| file.world == *world));
    let (mut entries, parts) = recognise::proposals(maps, &options)?;
    let examples = parts.iter().map(|(kind, entry)| super::machinery::example(*kind, entry)).collect();
    let draft =
        Draft { notes, legend: Legend { world, ..options.legend.clone().unwrap_or_default() }, examples };
    entries.retain(|proposal| draft.legend.get(&proposal.entry).is_none());

    let size: usize = maps
        .iter()
        .map(|map| (map.width * map.height) * map.layers.len().max(1) / 2 + 200 * map.objects().count())
        .sum();
    let mut trial = Trial {
        maps,
        files: &files,
        draft,
        left: (EFFORT / size.max(1)).clamp(3, 400),
        unlisted: Vec::new(),
    };
    while !entries.is_empty() {
        let mut refused = trial.add(entries);
        trial.unlisted.extend(refused.extract_if(.., |entry| entry.marks.len() == 1));
        refused.iter_mut().for_each(|entry| entry.marks = entry.marks[1..].to_vec());
        entries = refused;
    }
    let Trial { mut draft, unlisted, .. } = trial;
    for field in ["layers", "values", "ids", "objects"] {
        let names: Vec<_> = unlisted
            .iter()
            .filter(|own| own.entry.field == field)
            .map(|own| quoted(&own.entry.text))
            .collect();
        if !names.is_empty() {
            draft.notes.push(format!(
                "These {field} are still guessed, as no one section fits them: {}",
                names.join(", ")
            ));
        }
    }
    Ok(draft)
}

struct Trial<'a> {
    maps: &'a [Map],
    files: &'a [LevelFile],
    draft: Draft,
    /// How many more times the maps may be read.
    left: usize,
    unlisted: Vec<Proposal>,
}

impl Trial<'_> {
    /// Adds as many of the entries as change nothing, and returns the rest.
    fn add(&mut self, mut entries: Vec<Proposal>) -> Vec<Proposal> {
        let before = self.draft.legend.clone();
        entries.iter().for_each(|own| self.draft.legend.set(&own.entry, Some(own.marks[0])));
        if self.left > 0 && self.changes_nothing() {
            return Vec::new();
        }
        self.draft.legend = before;
        if entries.len() == 1 || self.left == 0 {
            return entries;
        }
        let second = entries.split_off(entries.len() / 2);
        [self.add(entries), self.add(second)].concat()
    }

    fn changes_nothing(&mut self) -> bool {
        self.left -= 1;
        let options =
            ReadOptions { legend: Legend::parse(&self.draft.to_toml(), "").ok(), ..ReadOptions::default() };
        let is_same = |(new, old): (&LevelFile, &LevelFile)| {
            (new.world, &new.level, &new.spawns, new.moving_platforms)
                == (old.world, &old.level, &old.spawns, old.moving_platforms)
                && new.question.is_none()
                && new.warnings.iter().all(|warning| old.warnings.contains(warning))
        };
        options.legend.is_some()
            && recognise::levels(self.maps, None, &options)
                .is_ok_and(|files| files.iter().zip(self.files).all(is_same))
    }
}
