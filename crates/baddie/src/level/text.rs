//! Levels drawn as lines of characters.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Level, Tile};
use crate::{Cell, Error};

/// What one character of a text level stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Terrain.
    Tile(Tile),
    /// An empty cell where a player starts.
    Player,
    /// An empty cell where an enemy starts.
    Enemy,
}

impl Mark {
    /// The meaning of a character in the standard alphabet.
    pub fn from_char(character: char) -> Option<Self> {
        match character {
            'P' => Some(Self::Player),
            'E' => Some(Self::Enemy),
            _ => Tile::from_char(character).map(Self::Tile),
        }
    }
}

/// A level read from text, with its spawns in reading order.
///
/// Short rows are padded with empty cells. Lines with no characters are dropped at the start and
/// end of the text, and are empty rows in between.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextLevel {
    /// The terrain.
    pub level: Level,
    /// Where players start.
    pub players: Vec<Cell>,
    /// Where enemies start.
    pub enemies: Vec<Cell>,
}

impl TextLevel {
    /// Reads text in the standard alphabet.
    ///
    /// # Errors
    /// If a character is unknown, or the level is empty or too large.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_with(text, Mark::from_char)
    }

    /// Reads text in an alphabet of your own.
    ///
    /// # Errors
    /// If `alphabet` returns `None`, or the level is empty or too large.
    pub fn parse_with(text: &str, alphabet: impl Fn(char) -> Option<Mark>) -> Result<Self, Error> {
        let skipped = text.lines().take_while(|line| line.is_empty()).count();
        let lines = text.trim_end_matches(['\r', '\n']).lines().skip(skipped);
        let width = lines.clone().map(|line| line.chars().count()).max().unwrap_or(0);
        let level = Level::new(width, lines.clone().count())?;
        let mut read = Self { level, players: Vec::new(), enemies: Vec::new() };
        for (row, line) in lines.enumerate() {
            for (column, character) in line.chars().enumerate() {
                let cell = Cell::new(column as i32, row as i32);
                match alphabet(character) {
                    Some(Mark::Tile(tile)) => read.level.set(cell, tile)?,
                    Some(Mark::Player) => read.players.push(cell),
                    Some(Mark::Enemy) => read.enemies.push(cell),
                    None => {
                        let line = skipped + row + 1;
                        let column = column + 1;
                        return Err(Error::UnknownCharacter { character, line, column });
                    }
                }
            }
        }
        Ok(read)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        TextLevel::parse(text).map(|read| read.level)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.tiles.chunks(self.width as usize) {
            row.iter().try_for_each(|tile| f.write_char(tile.to_char()))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level {}×{}\n{self}", self.width, self.height)
    }
}
