//! A page's stand-in for the disk. What is saved is downloaded, and stays on the shelf.

use std::cell::RefCell;
use std::path::Path;

use baddie_files::Files;

use crate::files::open::{Failure, Opened};
use crate::files::shelf::{Delivery, Shelf};
use crate::web::host;

/// It differs once a file has been replaced.
pub type Stamp = u64;

thread_local! {
    static SHELF: RefCell<Shelf> = RefCell::default();
}

pub fn files() -> Files {
    SHELF.with_borrow(Shelf::files)
}

/// Reads a file and those that it names.
pub fn open(path: &Path, read: impl Fn(Files) -> Result<Opened, Failure>) -> Result<Opened, Failure> {
    SHELF.with_borrow_mut(|shelf| shelf.open(path, read))
}

pub fn receive(files: Vec<(String, Vec<u8>)>) -> Delivery {
    SHELF.with_borrow_mut(|shelf| shelf.receive(files))
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    SHELF.with_borrow(|shelf| shelf.serial(path))
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || stamp(one).is_some_and(|serial| stamp(other) == Some(serial))
}

pub fn check_folder_of(path: &Path) -> Result<(), String> {
    let is_bare = path.parent().is_none_or(|folder| ["", "."].iter().any(|here| folder == Path::new(here)));
    if is_bare { Ok(()) } else { Err("A download has no folder; give only its name.".into()) }
}

#[allow(clippy::unnecessary_wraps, reason = "on a disk it can fail")]
pub fn make_folder_of(_: &Path) -> Result<(), String> {
    Ok(())
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let name = path.file_name().ok_or("A download needs a name.")?;
    host::download(&name.to_string_lossy(), bytes);
    SHELF.with_borrow_mut(|shelf| shelf.write(path, bytes.into()));
    Ok(())
}
