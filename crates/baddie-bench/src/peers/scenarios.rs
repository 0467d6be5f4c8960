//! The problems of the Moving AI benchmarks, with their published answers.

use std::path::{Path, PathBuf};

use baddie::topdown::paths::{Grid, Mover};
use baddie::{Cell, Level};
use baddie_files::{ReadOptions, read_level};

use super::generated;
use crate::Failure;
use crate::table::Levels;

/// One line of a `.scen` file.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The published length in eight directions.
    pub length: f64,
}

impl Problem {
    /// Whether a length is the published one, which may have only six figures.
    ///
    /// # Errors
    /// If it is not.
    pub fn check(&self, length: Option<f64>) -> Result<(), Failure> {
        let right = length.is_some_and(|length| (length - self.length).abs() <= 6e-6 * self.length);
        if right { Ok(()) } else { Err(format!("{self:?} gave {length:?}").into()) }
    }
}

/// A `.scen` file and its map.
pub struct Scenario {
    /// The map's name.
    pub name: String,
    /// The map.
    pub level: Level,
    /// In the file's order.
    pub problems: Vec<Problem>,
}

impl Scenario {
    pub(super) fn grid(&self, diagonal: bool) -> Grid {
        Grid::new(&self.level, Mover::default().with_diagonal(diagonal))
    }

    /// About this many of the problems, spread evenly.
    pub(crate) fn sample(&self, count: usize) -> Vec<Problem> {
        let stride = self.problems.len().div_ceil(count);
        self.problems.iter().copied().skip(stride / 2).step_by(stride).collect()
    }
}

/// The real scenarios, or generated ones if there are none.
pub(super) fn of(levels: &Levels) -> Result<Vec<Scenario>, Failure> {
    let real = levels.folder.as_deref().map_or(Ok(Vec::new()), read)?;
    if real.is_empty() { generated::scenarios() } else { Ok(real) }
}

/// Reads every `.scen` file under a folder. Each one's map must be under it too.
///
/// # Errors
/// If a file is missing or malformed.
pub fn read(folder: &Path) -> Result<Vec<Scenario>, Failure> {
    let mut files = Vec::new();
    list(folder, &mut files)?;
    files.sort();
    (files.iter().filter(|file| file.extension() == Some("scen".as_ref())))
        .map(|file| read_one(file, &files).map_err(|error| format!("{}: {error}", file.display()).into()))
        .collect()
}

fn list(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() { list(&path, files)? } else { files.push(path) }
    }
    Ok(())
}

fn read_one(file: &Path, files: &[PathBuf]) -> Result<Scenario, Failure> {
    let text = std::fs::read_to_string(file)?;
    let mut map = None;
    let mut problems = Vec::new();
    for line in text.lines().skip(1).filter(|line| !line.trim().is_empty()) {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [_, name, _, _, from_column, from_row, to_column, to_row, length] = fields[..] else {
            return Err(format!("{line:?} does not have nine fields").into());
        };
        map = Path::new(name).file_name();
        problems.push(Problem {
            from: Cell::new(from_column.parse()?, from_row.parse()?),
            to: Cell::new(to_column.parse()?, to_row.parse()?),
            length: length.parse()?,
        });
    }
    let map = files.iter().find(|file| file.file_name() == map).ok_or("its map is missing")?;
    let map = read_level(map, None, &ReadOptions::default())?;
    Ok(Scenario { name: map.name, level: map.level, problems })
}
