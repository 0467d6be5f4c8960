//! Copies a Tiled map with hints as a new object layer. The copy is made by splicing text, so that
//! everything else stays as it was.

mod json;
mod xml;

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use baddie::{Cell, Hint};

use crate::ReadOptions;
use crate::error::{FileError, Result};
use crate::map::Point;
use crate::read::{Format, Layered};
use crate::source::{Source, encode};

const LAYER_NAME: &str = "Hints";

/// The bytes of a copy of the Tiled map at `path`, with `hints` in a new object layer.
///
/// Each hint is a rectangle over its cell, whose name and class are the hint's name. A layer that
/// this function made earlier is replaced. Relative paths are changed to suit `saved_as`, which
/// is where you will save the copy. Nothing is written here.
///
/// # Errors
/// If the file is not a Tiled map that can be read, a hint is outside it, or `saved_as` is in a
/// missing folder or has the other format's extension.
pub fn tiled_map_with_hints(
    path: impl AsRef<Path>,
    hints: impl IntoIterator<Item = (Cell, Hint)>,
    saved_as: impl AsRef<Path>,
) -> Result<Vec<u8>, FileError> {
    let path = path.as_ref();
    let saved_as = saved_as.as_ref();
    let source = Source::read(&crate::Files::default(), path)?;
    if !matches!(Format::of(&source, &ReadOptions::default())?, Format::Layered(Layered::Tiled)) {
        return Err(source.error(
            "this is not a Tiled map, so hints cannot be added to a copy; give a `.tmx` or `.tmj` file",
        ));
    }
    let is_json = super::is_json(&source);
    let (own, others) = if is_json { ("tmj", ["tmx", "xml"]) } else { ("tmx", ["tmj", "json"]) };
    if saved_as
        .extension()
        .is_some_and(|extension| others.iter().any(|other| extension.eq_ignore_ascii_case(other)))
    {
        return Err(FileError::new(
            saved_as,
            format!("the copy is in the map's own format; end its name in `.{own}`"),
        ));
    }
    let map = super::read(&source)?;
    let place = |(cell, hint): (Cell, Hint)| {
        let at = [cell.column, cell.row];
        if !at
            .iter()
            .zip([map.width, map.height])
            .all(|(at, size)| usize::try_from(*at).is_ok_and(|at| at < size))
        {
            return Err(source
                .error(format!("the hint at {cell} is outside the map; derive the hints from this map")));
        }
        Ok(([0, 1].map(|axis| (f64::from(at[axis]) + map.origin[axis]) * map.cell_pixels[axis]), hint))
    };
    let marks = hints.into_iter().map(place).collect::<Result<_>>()?;

    let (exact, encoding) = Source::read_exactly(&source.files, path)?;
    let mut copy = Draft {
        marks,
        size: map.cell_pixels,
        newline: if exact.text.contains("\r\n") { "\r\n" } else { "\n" },
        folders: [folder_of(path)?, folder_of(saved_as)?],
        edits: Vec::new(),
    };
    if is_json { json::edit(&exact, &mut copy) } else { xml::edit(&exact, &mut copy) }?;
    Ok(encode(&copy.apply(&exact.text), encoding))
}

struct Draft {
    /// Each hint, with the top left corner of its cell in the editor's pixels.
    marks: Vec<(Point, Hint)>,
    size: Point,
    newline: &'static str,
    /// Those of the map and of the copy.
    folders: [PathBuf; 2],
    /// What replaces each range of the text. They do not overlap.
    edits: Vec<(Range<usize>, String)>,
}

impl Draft {
    /// What a path in the map must be in the copy, if it changes.
    fn rebase(&self, reference: &str) -> Option<String> {
        let [from, to] = &self.folders;
        // A colon starts a drive, a URL or one of the editor's own files.
        if from == to || reference.is_empty() || reference.starts_with(['/', '\\']) || reference.contains(':')
        {
            return None;
        }
        let mut target = from.clone();
        for part in reference.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
            if part == ".." {
                target.pop();
            } else {
                target.push(part);
            }
        }
        let shared = target.components().zip(to.components()).take_while(|(a, b)| a == b).count();
        if shared == 0 {
            // It is on another drive.
            return Some(target.to_string_lossy().trim_start_matches(r"\\?\").replace('\\', "/"));
        }
        let up = to.components().skip(shared).map(|_| Component::ParentDir);
        let parts: Vec<_> = up
            .chain(target.components().skip(shared))
            .map(|part| part.as_os_str().to_string_lossy())
            .collect();
        Some(if parts.is_empty() { ".".into() } else { parts.join("/") })
    }

    fn apply(mut self, text: &str) -> String {
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut copy = String::new();
        let mut done = 0;
        for (range, replacement) in &self.edits {
            copy.extend([&text[done..range.start], replacement]);
            done = range.end;
        }
        copy + &text[done..]
    }
}

/// The first id that is neither in use nor, by the map's own counter, retired.
fn fresh_id(counter: Option<&str>, used: impl Iterator<Item = u32>) -> u64 {
    let counter = counter.and_then(|text| text.trim().parse::<f64>().ok()).map_or(1, |next| next as u32);
    used.map(|id| u64::from(id) + 1).fold(u64::from(counter.max(1)), u64::max)
}

fn folder_of(path: &Path) -> Result<PathBuf> {
    let folder = Path::new(".").join(path).with_file_name("").canonicalize();
    folder.map_err(|_| FileError::new(path, "its folder does not exist; create the folder, or name another"))
}
