//! The one place where bytes become text, and where one file finds another.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Files;
use crate::error::{FileError, Result};
use crate::limits::ELEMENTS;
use crate::message::quote;

/// A file's text, with `\n` line ends and no byte-order mark.
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
    /// Where the files that it refers to are.
    pub files: Files,
}

impl Source {
    pub(crate) fn new(path: &Path, mut text: String) -> Self {
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        if text.contains('\r') {
            text = with_plain_line_ends(text);
        }
        Self { path: path.to_owned(), text, files: Files::default() }
    }

    pub(crate) fn read(files: &Files, path: &Path) -> Result<Self> {
        let (exact, _) = Self::read_exactly(files, path)?;
        Ok(Self { files: exact.files, ..Self::new(path, exact.text) })
    }

    /// The text with its own line ends and byte-order mark, and how to save it as it was.
    pub(crate) fn read_exactly(files: &Files, path: &Path) -> Result<(Self, &'static Encoding)> {
        let bytes = files.read(path)?;
        let encoding = encoding_of(&bytes).map_err(|cause| FileError::new(path, cause))?;
        let (text, is_broken) = encoding.decode_without_bom_handling(&bytes);
        let source = Self { path: path.to_owned(), text: text.into_owned(), files: files.clone() };
        Ok((source.checked(encoding.name(), is_broken)?, encoding))
    }

    /// For TOML, which declares no encoding. A program that reads only that links no tables of old ones.
    pub(crate) fn read_unicode(files: &Files, path: &Path) -> Result<Self> {
        let bytes = files.read(path)?;
        let wide = |unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let units = Vec::from_iter(pairs.iter().copied().map(unit).chain(odd.first().map(|_| 0xd800)));
            String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
        };
        let (encoding, decoded) = match *bytes {
            [0xff, 0xfe, ..] => ("UTF-16LE", wide(u16::from_le_bytes)),
            [0xfe, 0xff, ..] => ("UTF-16BE", wide(u16::from_be_bytes)),
            _ => (
                "UTF-8",
                str::from_utf8(&bytes).map(String::from).map_err(|_| String::from_utf8_lossy(&bytes).into()),
            ),
        };
        let is_broken = decoded.is_err();
        let source = Self::new(path, decoded.unwrap_or_else(|mended| mended));
        Self { files: files.clone(), ..source }.checked(encoding, is_broken)
    }

    fn checked(self, encoding: &str, is_broken: bool) -> Result<Self> {
        match self.text.find('\0').or_else(|| self.text.find('\u{fffd}').filter(|_| is_broken)) {
            Some(offset) => {
                Err(self.error_at(offset, format!("this is not {encoding} text; save it as UTF-8")))
            }
            None => Ok(self),
        }
    }

    /// Reads a file that this one refers to.
    pub(crate) fn open(&self, path: &Path) -> Result<Self> {
        Self::read(&self.files, path)
    }

    /// Where a path written in this file leads.
    pub(crate) fn resolve(&self, reference: &str) -> PathBuf {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let reference = reference.replace('\\', "/");
        let path = folder.join(&reference);
        if self.files.has(&path) { path } else { self.files.in_any_case(folder, &reference).unwrap_or(path) }
    }

    /// Like [`Source::resolve`], but a missing file is an error, which `blame` gives its place.
    pub(crate) fn find(
        &self,
        what: &str,
        reference: &str,
        blame: impl FnOnce(String) -> FileError,
    ) -> Result<PathBuf> {
        let path = self.resolve(reference);
        if self.files.is_file(&path) {
            return Ok(path);
        }
        let cause = format!(
            "the {what} {} is not a file at {}; put it there, or correct the path, which is relative to this file",
            quote(reference),
            path.display()
        );
        Err(blame(cause).lacking(&path))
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

fn end_of(text: &str) -> (usize, usize) {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    (text.matches('\n').count() + 1, last_line.chars().count() + 1)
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
