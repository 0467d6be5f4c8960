//! The one place where bytes become text, and where one file finds another.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{FileError, Result};
use crate::limits::FILE_BYTES;
use crate::message::quote;

/// A file's text, with `\n` line ends and no byte-order mark.
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub(crate) fn new(path: &Path, mut text: String) -> Self {
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { path: path.to_owned(), text }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = read_bytes(path).map_err(|cause| FileError::new(path, cause))?;
        decode(path, bytes).map(|text| Self::new(path, text))
    }

    /// Where a path written in this file leads.
    pub(crate) fn resolve(&self, reference: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"))
    }

    /// Like [`Source::resolve`], but a missing file is the fault of this one.
    pub(crate) fn find(&self, what: &str, reference: &str) -> Result<PathBuf, String> {
        let path = self.resolve(reference);
        if path.is_file() {
            return Ok(path);
        }
        Err(format!(
            "the {what} {} is not a file at {}; put it there, or correct the path, which is relative to this file",
            quote(reference),
            path.display()
        ))
    }

    pub(crate) fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub(crate) fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn error(&self, message: impl Display) -> FileError {
        FileError::new(&self.path, message)
    }

    pub(crate) fn error_at(&self, offset: usize, message: impl Display) -> FileError {
        let (line, column) = self.line_and_column(offset);
        self.error(message).at(line, column)
    }

    pub(crate) fn line_and_column(&self, offset: usize) -> (usize, usize) {
        end_of(&self.text[..self.text.floor_char_boundary(offset)])
    }

    /// Parses the text as JSON saved by `editor`.
    pub(crate) fn json<'a, T: Deserialize<'a>>(&'a self, editor: &str) -> Result<T> {
        serde_json::from_str(&self.text).map_err(|error| {
            let cause = error.to_string().replace("expected f64", "expected a number");
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let cause = &cause[..cause.floor_char_boundary(200)];
            self.error(format!(
                "this is not JSON as {editor} saves it: {cause}; correct it, or save it again from {editor}"
            ))
            .at(error.line().max(1), error.column().max(1))
        })
    }
}

fn end_of(text: &str) -> (usize, usize) {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    (text.matches('\n').count() + 1, last_line.chars().count() + 1)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => "there is no such file; check the path".to_owned(),
        _ => format!("the file cannot be read: {error}; check its path and permissions"),
    };
    let metadata = path.metadata().map_err(explain)?;
    if metadata.is_dir() {
        Err("this is a directory; name a file in it".into())
    } else if !metadata.is_file() {
        Err("this is a pipe or a device; save its contents as a file".into())
    } else if metadata.len() > FILE_BYTES {
        Err(format!("the file is larger than {} MiB; split it", FILE_BYTES >> 20))
    } else {
        std::fs::read(path).map_err(explain)
    }
}

fn decode(path: &Path, bytes: Vec<u8>) -> Result<String> {
    let not_text = || FileError::new(path, "this is not UTF-8 or UTF-16 text; save it as UTF-8");
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
        text.ok().filter(|text| rest.is_empty() && !text.contains('\0')).ok_or_else(not_text)
    };
    match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ if declares_latin1(&bytes) => Ok(bytes.into_iter().map(char::from).collect()),
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let (line, column) = end_of(&String::from_utf8_lossy(valid));
            not_text().at(line, column)
        }),
    }
}

fn declares_latin1(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(80)]).to_lowercase();
    let declaration = start.strip_prefix("<?xml").and_then(|rest| rest.split("?>").next());
    declaration.is_some_and(|text| text.contains("iso-8859-1") || text.contains("windows-1252"))
}
