//! The one place where bytes become text, and where one file finds another.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{FileError, Result};
use crate::limits::{ELEMENTS, FILE_BYTES};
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
            text = with_plain_line_ends(text);
        }
        Self { path: path.to_owned(), text }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::read_exactly(path).map(|(source, _)| Self::new(path, source.text))
    }

    /// The text with its own line ends and byte-order mark, and how to save it as it was.
    pub(crate) fn read_exactly(path: &Path) -> Result<(Self, &'static Encoding)> {
        let bytes = read_bytes(path).map_err(|cause| FileError::new(path, cause))?;
        let encoding = encoding_of(&bytes).map_err(|cause| FileError::new(path, cause))?;
        let (text, is_broken) = encoding.decode_without_bom_handling(&bytes);
        let source = Self { path: path.to_owned(), text: text.into_owned() };
        match source.text.find('\0').or_else(|| source.text.find('\u{fffd}').filter(|_| is_broken)) {
            Some(offset) => {
                Err(source
                    .error_at(offset, format!("this is not {} text; save it as UTF-8", encoding.name())))
            }
            None => Ok((source, encoding)),
        }
    }

    /// Where a path written in this file leads.
    pub(crate) fn resolve(&self, reference: &str) -> PathBuf {
        let (folder, reference) = (self.path.parent().unwrap_or(Path::new("")), reference.replace('\\', "/"));
        let path = folder.join(&reference);
        if path.exists() { path } else { in_any_case(folder, &reference).unwrap_or(path) }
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

    /// Whether too many elements start with this character to be parsed in reasonable memory.
    pub(crate) fn has_too_many(&self, opening: char) -> bool {
        self.text.matches(opening).nth(ELEMENTS).is_some()
    }

    /// As [`Source::json`], for keys near the top. Long lists of numbers are skipped unread, which is
    /// many times quicker.
    pub(crate) fn json_outline<T: DeserializeOwned>(&self, editor: &str) -> Result<T> {
        let mut outline = String::new();
        for part in self.text.split_inclusive('[') {
            let end = part.find(']').filter(|&end| end > 4096 && !part[..end].contains('"'));
            if outline.len() + part.len() - end.unwrap_or(0) > 1 << 20 {
                return self.json(editor);
            }
            outline.push_str(&part[end.unwrap_or(0)..]);
        }
        serde_json::from_str(&outline).or_else(|_| self.json(editor))
    }

    /// Parses the text as JSON saved by `editor`.
    pub(crate) fn json<'a, T: Deserialize<'a>>(&'a self, editor: &str) -> Result<T> {
        if self.has_too_many('{') {
            return Err(self.error(format!("the file has more than {ELEMENTS} JSON objects; split it")));
        }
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

/// Works in place, as the text may be large. `\r\r\n` comes from converting a file twice.
fn with_plain_line_ends(text: String) -> String {
    let mut bytes = text.into_bytes();
    let mut kept = 0;
    for index in 0..bytes.len() {
        if !matches!(bytes[index..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]) {
            bytes[kept] = if bytes[index] == b'\r' { b'\n' } else { bytes[index] };
            kept += 1;
        }
    }
    bytes.truncate(kept);
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// Follows a path as Windows and macOS would, where case does not matter.
fn in_any_case(folder: &Path, reference: &str) -> Option<PathBuf> {
    reference.split('/').try_fold(Path::new(".").join(folder), |path, part| {
        if path.join(part).exists() {
            return Some(path.join(part));
        }
        let names = path.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.file_name()));
        let name = names.filter(|name| name.to_string_lossy().to_lowercase() == part.to_lowercase()).min()?;
        Some(path.join(name))
    })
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

/// What the file says it is, by a byte-order mark or an XML declaration. Any other is UTF-8.
fn encoding_of(bytes: &[u8]) -> Result<&'static Encoding, String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let declaration = start.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split("?>").next());
    let declared = declaration.and_then(|text| text.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    match (Encoding::for_bom(bytes), declared) {
        (Some((encoding, _)), _) => Ok(encoding),
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        (None, Some(label)) => Encoding::for_label_no_replacement(label.as_bytes())
            .map(Encoding::output_encoding)
            .ok_or_else(|| format!("the encoding {} is unknown; save it as UTF-8", quote(label))),
        (None, None) => Ok(UTF_8),
    }
}

/// Only XML is ever in an encoding that lacks characters, and those are written as its references.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}
