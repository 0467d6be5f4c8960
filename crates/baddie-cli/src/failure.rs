//! What ends the program with exit status 2.

use std::fmt::{self, Display};
use std::path::Path;

use baddie_files::{FileError, Question};

/// One line with the place, the cause and the fix.
#[derive(Debug)]
pub struct Failure {
    line: String,
    /// The lines under it, if the fix is a choice.
    pub choices: Vec<String>,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(place: impl Display, cause_and_fix: impl Display) -> Self {
        Self { line: format!("{place}: {cause_and_fix}"), choices: Vec::new() }
    }

    pub fn in_file(path: &Path, cause_and_fix: impl Display) -> Self {
        Self::new(path.display(), cause_and_fix)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match error.question() {
            Some(question) => {
                Self { choices: choices(question), ..Self::in_file(error.path(), &question.text) }
            }
            None => Self { line: error.to_string(), choices: Vec::new() },
        }
    }
}

/// A question's candidates, each with its lines of a legend.
pub fn choices(question: &Question) -> Vec<String> {
    let mut lines =
        vec!["Save the lines that fit the game in a legend, and add `--legend FILE.toml`:".to_owned()];
    for candidate in &question.candidates {
        lines.push(format!("  # If {}", candidate.summary));
        lines.extend(candidate.lines.iter().map(|line| format!("  {line}")));
    }
    lines.push("`baddie inspect` draws the first with `--picture FILE.png`, and saves it with `--write-legend FILE.toml`.".into());
    lines
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.line)
    }
}
