//! What can be wrong with a file.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::Question;
use crate::message::printable;

/// A file that cannot be used. It displays as one line with the file, the place, the cause and
/// the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    path: PathBuf,
    line_and_column: Option<(usize, usize)>,
    message: String,
    question: Option<Box<Question>>,
    missing: Option<Box<Path>>,
}

pub(crate) type Result<T, E = FileError> = std::result::Result<T, E>;

impl FileError {
    pub(crate) fn new(path: &Path, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self { path: path.to_owned(), line_and_column: None, message, question: None, missing: None }
    }

    pub(crate) fn asking(path: &Path, question: &Question) -> Self {
        Self { question: Some(Box::new(question.clone())), ..Self::new(path, question) }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { line_and_column: Some((line, column)), ..self }
    }

    pub(crate) fn lacking(self, file: &Path) -> Self {
        Self { missing: Some(file.into()), ..self }
    }

    /// Where a file was sought, if the fault is that it refers to one that is not there.
    pub fn missing(&self) -> Option<&Path> {
        self.missing.as_deref()
    }

    /// The file at fault. It may be one that the opened file refers to, such as a tileset.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The choice to put to the user, if the file is sound but can be read in several ways.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_deref()
    }

    /// The line at fault, from 1, if the fault is on one line.
    pub fn line(&self) -> Option<usize> {
        self.line_and_column.map(|(line, _)| line)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.path.to_string_lossy()))?;
        if let Some((line, column)) = self.line_and_column {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", printable(&self.message))
    }
}

impl std::error::Error for FileError {}
