//! What ends the program with exit status 2.

use std::fmt::{self, Display};
use std::path::Path;

use baddie_files::FileError;

/// One line with the place, the cause and the fix.
#[derive(Debug)]
pub struct Failure(String);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(place: impl Display, cause_and_fix: impl Display) -> Self {
        Self(format!("{place}: {cause_and_fix}"))
    }

    pub fn in_file(path: &Path, cause_and_fix: impl Display) -> Self {
        Self::new(path.display(), cause_and_fix)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self(error.to_string())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
