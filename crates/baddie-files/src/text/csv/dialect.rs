//! How a grid's cells are separated and quoted.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{LONGEST_LINE, SAMPLE};
use crate::error::Result;
use crate::source::Source;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
    /// Off where every quote stands alone in its cell, as the alphabet's grass does.
    quoting: bool,
}

/// The cells of one row.
pub(super) struct Fields(StringRecord, Dialect);

impl Dialect {
    /// The separator is the one on the most lines. A semicolon beats a comma, which may then be a
    /// decimal mark.
    pub(super) fn of(text: &str) -> Self {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| b",;|\t\n ".contains(byte));
        let stands_alone =
            |at: usize| [at.wrapping_sub(1), at + 1].map(|at| is_edge(text.as_bytes().get(at)));
        let quoting = text.match_indices('"').any(|(at, _)| stands_alone(at) != [true; 2]);
        let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE);
        let uses = |&separator: &u8| {
            let divides = |line: &&str| {
                let line = line[..line.floor_char_boundary(LONGEST_LINE)].trim();
                Self { separator, quoting }.fields(line.trim_end_matches(char::from(separator))).0.len() > 1
            };
            lines().filter(divides).count()
        };
        let best = b"|,\t;".iter().copied().max_by_key(uses);
        let usual = best.filter(|separator| 2 * uses(separator) >= lines().count().max(1));
        let is_spaced = uses(&b' ') > 0 && !text.contains(',');
        Self { separator: usual.unwrap_or(if is_spaced { b' ' } else { b',' }), quoting }
    }

    fn reader(self, text: &str) -> Reader<&[u8]> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator).quoting(self.quoting).has_headers(false).flexible(true);
        builder.from_reader(text.as_bytes())
    }

    /// The text of each row, with the number of its line. A line of spaces is not a row, but one of
    /// separators is.
    pub(super) fn rows(self, source: &Source, most: usize) -> Result<Vec<(usize, &str)>> {
        let mut reader = self.reader(&source.text);
        let mut record = StringRecord::new();
        let mut rows = Vec::new();
        while rows.len() < most && reader.read_record(&mut record).map_err(|error| source.error(error))? {
            let (start, line) =
                record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            // The reader counts the blank lines before a row as part of it.
            let written = &source.text[start..reader.position().byte() as usize];
            let row = written.trim_start_matches('\n');
            let line = line + written.len() - row.len();
            let runs_on = record.iter().any(|field| field.contains('\n'));
            if runs_on && (row.len() > LONGEST_LINE || row.matches('"').count() % 2 == 1) {
                return Err(source
                    .error("a quote in this row is never closed; close or remove it")
                    .at(line, 1));
            }
            if !row.trim().is_empty() || self.separator == b'\t' && row.contains('\t') {
                rows.push((line, row.trim_end_matches('\n')));
            }
        }
        Ok(rows)
    }

    pub(super) fn fields(self, row: &str) -> Fields {
        Fields(self.reader(row).into_records().next().and_then(Result::ok).unwrap_or_default(), self)
    }
}

impl Fields {
    /// Each without its padding.
    pub(super) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        let all = self.0.iter().map(|field| {
            // The reader leaves the quotes on a cell that has a space before them.
            let field = field.trim();
            field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim)
        });
        all.filter(|field| self.1.separator != b' ' || !field.is_empty())
    }
}
