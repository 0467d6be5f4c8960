//! What is asked when a file can be read in several ways.

use std::fmt;

use crate::Legend;

/// No reading of a level is clearly best, so the user has to choose.
///
/// ```no_run
/// use baddie_files::{ReadOptions, read_level};
///
/// let mut options = ReadOptions::default();
/// if let Err(error) = read_level("caves.tmx", None, &options)
///     && let Some(question) = error.question()
/// {
///     question.candidates.iter().for_each(|candidate| println!("{}", candidate.summary));
///     options.legend = Some(question.candidates[0].legend.clone());
/// }
/// let file = read_level("caves.tmx", None, &options)?;
/// # Ok::<(), baddie_files::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The name of the level that is in doubt.
    pub level: String,
    /// What is unclear, in words.
    pub text: String,
    /// Likeliest first. There is at least one.
    pub candidates: Vec<Candidate>,
}

/// One way to read a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The reading, in words.
    pub summary: String,
    /// The lines of a legend that choose it.
    pub lines: Vec<String>,
    /// The legend that was given, if any, with those lines added.
    pub legend: Legend,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; choose with a legend:", self.text)?;
        for (number, Candidate { summary, lines, .. }) in (1..).zip(&self.candidates) {
            write!(f, " ({number}) if {summary}, `{}`", lines.join("` and `"))?;
        }
        Ok(())
    }
}
