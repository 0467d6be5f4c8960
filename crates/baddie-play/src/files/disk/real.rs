//! The disk itself.

use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

use baddie_files::Files;
pub use baddie_files::saving::is_same_file;
use baddie_files::saving::{Draft, folder_of, unwritable};

use crate::files::open::{Failure, Opened};

/// It differs once a file has been saved.
pub type Stamp = (SystemTime, u64);

pub fn files() -> Files {
    Files::default()
}

/// Reads a file and those that it names.
pub fn open(_: &Path, read: impl Fn(Files) -> Result<Opened, Failure>) -> Result<Opened, Failure> {
    read(files())
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub fn check_folder_of(path: &Path) -> Result<(), String> {
    folder_of(path).read_dir().map(drop).map_err(|error| unwritable(path, &error).to_string())
}

pub fn make_folder_of(path: &Path) -> Result<(), String> {
    std::fs::create_dir_all(folder_of(path)).map_err(|error| unwritable(path, &error).to_string())
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || {
        let mut draft = Draft::new(path)?;
        draft.write(|file| file.write_all(bytes))?;
        draft.finish()?.keep()
    };
    write().map_err(|error| error.to_string())
}
