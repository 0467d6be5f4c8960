//! Logs of someone playing, as games write them and spreadsheets save them again.

mod header;
mod row;

use std::path::Path;

use baddie::platformer::{Fitter, PlayStep};
use csv::{ReaderBuilder, StringRecord};

use crate::error::{FileError, Result};
use crate::limits::{Budget, LOG_BYTES, LOG_LINE_BYTES};
use crate::message::{count, printable};
use crate::source::Source;
use header::MOST_NOTES;

/// The steps in one file, for a [`Fitter`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayLog {
    /// In the file's order, and the game's units.
    pub steps: Vec<PlayStep>,
    /// What was left out. Always show these to the user.
    pub warnings: Vec<String>,
}

/// Reads CSV logs of play, and gives one [`PlayLog`] for each path.
///
/// # Errors
/// If a file is missing, broken or over 64 MiB, or there are more than [`Fitter::MOST_STEPS`] rows in all.
pub fn read_play_logs(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<PlayLog>, FileError> {
    let refusal =
        "the logs have more than 250,000 rows in all; give fewer, as a few minutes of play are enough";
    let mut rows = Budget::new(Fitter::MOST_STEPS, refusal);
    paths.into_iter().map(|path| read(&open(path.as_ref())?, &mut rows)).collect()
}

fn open(path: &Path) -> Result<Source> {
    if path.metadata().is_ok_and(|file| file.len() > LOG_BYTES) {
        let message = format!("the log is larger than {} MiB; keep a few minutes of it", LOG_BYTES >> 20);
        return Err(FileError::new(path, message));
    }
    let source = Source::read(&crate::Files::default(), path)?;
    match source.text.lines().position(|line| line.len() > LOG_LINE_BYTES) {
        Some(index) => {
            Err(source.error("this line is far too long; end each row with a new line").at(index + 1, 1))
        }
        None => Ok(source),
    }
}

/// What is wrong with a row.
struct Fault {
    /// From 0.
    cell: usize,
    message: String,
    /// Whether it only lacks something, as a title or a row that was cut short does.
    is_partial: bool,
}

fn read(source: &Source, rows: &mut Budget) -> Result<PlayLog> {
    let (start, separator, mut header) = header::find(source)?;
    let text = &source.text[start..];
    // The reader counts the blank lines before a row as part of it.
    let line_of =
        |at: usize| source.line_and_column(source.text.len() - text[at..].trim_start_matches('\n').len()).0;
    let refuse = |(at, fault): (usize, Fault)| source.error(fault.message).at(line_of(at), fault.cell + 1);

    let mut reader = reader(text, separator);
    let mut cells = StringRecord::new();
    // A partial row is forgiven only where a log ends, which the rows after it show.
    let mut steps = Vec::new();
    let mut doubts = Vec::new();
    let mut skipped = Vec::new();
    reader.read_record(&mut cells).map_err(|error| source.error(error))?;
    while reader.read_record(&mut cells).map_err(|error| source.error(error))? {
        let at = cells.position().map_or(0, |start| start.byte() as usize);
        let end = reader.position().byte() as usize;
        let written = text[at..end].trim();
        let is_last = end == text.len();
        if is_last && written.contains('\n') && written.matches('"').count() % 2 == 1 {
            return Err(source
                .error("a quote in this row is never closed; close or remove it")
                .at(line_of(at), 1));
        }
        if cells.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        rows.spend(1).map_err(|cause| source.error(cause).at(line_of(at), 1))?;
        match header.step(&cells) {
            Ok(step) if doubts.is_empty() => steps.push(step),
            Ok(_) => return Err(refuse(doubts.swap_remove(0))),
            Err(_) if written.starts_with('#') && !written.contains(char::from(separator)) => {}
            Err(fault) => match header.next(&cells) {
                Some(next) => {
                    header = next;
                    skipped.extend(doubts.drain(..).map(|(at, _)| at));
                }
                None => {
                    let is_partial = fault.is_partial || is_last && !text.ends_with('\n');
                    doubts.push((at, fault));
                    if !is_partial || doubts.len() > MOST_NOTES {
                        return Err(refuse(doubts.swap_remove(0)));
                    }
                }
            },
        }
    }
    if steps.is_empty() {
        let empty = source.error("the log has no rows under its header; write one on every physics step");
        return Err(doubts.into_iter().next().map_or(empty, refuse));
    }
    skipped.extend(doubts.iter().map(|(at, _)| at));
    let warning = skipped.first().map(|&at| {
        let path = source.path.display();
        let rows = count(skipped.len(), "incomplete row");
        let line = line_of(at);
        printable(&format!("{path}:{line}: left out {rows} where a log ends"))
    });
    Ok(PlayLog { steps, warnings: warning.into_iter().collect() })
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}
