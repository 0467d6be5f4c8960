//! The layers, tiles and objects of a level, for a tool that lets people give them meanings.

use std::path::Path;

use baddie::Cell;

use crate::error::{FileError, Result};
use crate::read::{Format, choose};
use crate::source::Source;
use crate::{Entry, ReadOptions, recognise, rooms};

/// A layer and what is on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerParts {
    /// The whole layer.
    pub layer: Part,
    /// Each tile id, value or object name on it, commonest first.
    pub parts: Vec<Part>,
}

/// Something in a level that can be given a meaning with [`Legend::set`](crate::Legend::set).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Such as `Ground` or `tile 5 of sheet`.
    pub name: String,
    /// How a legend names it, if it can. An entry for a tile or value holds on every layer.
    pub entry: Option<Entry>,
    /// The level's cells that it covers, sorted.
    pub cells: Vec<Cell>,
}

/// The layers of one level that hold anything, from back to front. The level is chosen as by
/// [`read_level`](crate::read_level). A text or Moving AI file has none.
///
/// # Errors
/// As [`read_level`](crate::read_level), but never a [`Question`](crate::Question).
pub fn read_parts(
    path: impl AsRef<Path>,
    level: Option<&str>,
    options: &ReadOptions,
) -> Result<Vec<LayerParts>, FileError> {
    let source = Source::read(&options.files, path.as_ref())?;
    let Format::Layered(format) = Format::of(&source, options)? else { return Ok(Vec::new()) };
    let (maps, layout) = format.open(&source, level, options)?;
    let parts = || {
        if let Some(layout) = &layout {
            let parts = layout.rooms.iter().map(|(index, room)| Ok((room, recognise::parts(&maps[*index])?)));
            return Ok(rooms::join_parts(parts.collect::<Result<Vec<_>, String>>()?.into_iter()));
        }
        let files = recognise::levels(&maps, None, &ReadOptions { best_guess: true, ..options.clone() })?;
        recognise::parts(&maps[choose(&files, level)?])
    };
    parts().map_err(|cause| source.error(cause))
}
