//! Finds the row that names a log's columns.

use csv::StringRecord;

use super::{Fault, reader};
use crate::error::Result;
use crate::message::list;
use crate::source::Source;

pub(super) const COLUMNS: [&str; 9] =
    ["time", "x", "y", "move_x", "jump", "move_y", "drop", "dash", "grounded"];
/// The first so many of them.
pub(super) const REQUIRED: usize = 5;
/// The most lines of titles and notes above or below a log.
pub(super) const MOST_NOTES: usize = 64;

pub(super) struct Header {
    /// Every cell, folded.
    pub names: Vec<String>,
    /// The cell that each of [`COLUMNS`] is in.
    pub places: [Option<usize>; COLUMNS.len()],
    /// The decimal mark of the rows so far.
    pub mark: Option<char>,
}

/// The line that names the most columns: where it starts, what separates its cells, and what they are.
pub(super) fn find(source: &Source) -> Result<(usize, u8, Header)> {
    let lines = source.text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    });
    let mut best: Option<(usize, usize, Header)> = None;
    for (start, line) in lines.filter(|(_, line)| !line.trim().is_empty()).take(MOST_NOTES + 1) {
        for separator in *b",;\t|" {
            let Some(Ok(cells)) = reader(line, separator).into_records().next() else { continue };
            let header = Header::new(&cells);
            if header.missing().is_empty() {
                let (line, _) = source.line_and_column(start);
                header.check_twins().map_err(|fault| source.error(fault.message).at(line, fault.cell + 1))?;
                return Ok((start, separator, header));
            }
            let known = header.places.iter().flatten().count();
            if known > best.as_ref().map_or(1, |&(most, ..)| most) {
                best = Some((known, start, header));
            }
        }
    }
    let required = list(&COLUMNS[..REQUIRED]);
    Err(match best {
        Some((_, start, header)) => source.error_at(
            start,
            format!("the header has no {}; add or rename columns, so that it has {required}", list(&header.missing())),
        ),
        None => source.error(format!(
            "the log has no header; start it with a row that names the columns {required}, between commas, semicolons or tabs"
        )),
    })
}

impl Header {
    fn new(cells: &StringRecord) -> Self {
        let names = Vec::from_iter(cells.iter().map(fold));
        let places = COLUMNS.map(fold).map(|column| names.iter().position(|name| *name == column));
        Self { names, places, mark: None }
    }

    /// The header of a log that was appended, if this row is one.
    pub fn next(&self, cells: &StringRecord) -> Option<Self> {
        let own = Self::new(cells);
        // After a row that was cut short, it starts in the middle of a line.
        let mut pairs = own.names.iter().rev().zip(self.names.iter().rev());
        if own.names.len() >= self.names.len() && pairs.all(|(cell, name)| cell.ends_with(name)) {
            return Some(Self { names: self.names.clone(), places: self.places, mark: None });
        }
        (own.missing().is_empty() && own.check_twins().is_ok()).then_some(own)
    }

    fn missing(&self) -> Vec<&'static str> {
        (0..REQUIRED).filter(|&column| self.places[column].is_none()).map(|column| COLUMNS[column]).collect()
    }

    fn check_twins(&self) -> Result<(), Fault> {
        for (column, first) in COLUMNS.iter().zip(self.places).filter_map(|(column, at)| Some((column, at?)))
        {
            if let Some(cell) =
                (first + 1..self.names.len()).find(|&cell| self.names[cell] == self.names[first])
            {
                let message = format!("two columns are named `{column}`; rename or remove one");
                return Err(Fault { cell, message, is_partial: false });
            }
        }
        Ok(())
    }
}

/// `Move X` and `moveX` are `move_x`.
fn fold(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
