//! Where files come from: the disk, or bytes that a game hands over.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::error::{FileError, Result};
use crate::limits::FILE_BYTES;

/// The files that can be read. By default they are those on the disk.
///
/// A game that runs from a pack or in a browser gives each file's bytes with a path. One file then finds another
/// by its relative path, as on a disk. A clone is cheap.
///
/// ```
/// use baddie_files::{Files, ReadOptions, read_level};
///
/// let mut options = ReadOptions::default();
/// options.files = Files::in_memory();
/// options.files.insert("levels/cave.txt", "E..P\n####");
/// assert_eq!(read_level("levels/cave.txt", None, &options)?.level.width(), 4);
/// # Ok::<(), baddie_files::FileError>(())
/// ```
#[derive(Clone, Default)]
pub struct Files {
    given: Arc<BTreeMap<PathBuf, Arc<[u8]>>>,
    lacks_disk: bool,
}

impl Files {
    /// None so far, and the disk is never looked at.
    pub fn in_memory() -> Self {
        Self { lacks_disk: true, ..Self::default() }
    }

    /// Gives a file, in place of any that is at its path.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        Arc::make_mut(&mut self.given).insert(plain(path.as_ref()), bytes.into().into());
    }

    /// A file's bytes.
    ///
    /// # Errors
    /// If it is missing, unreadable or too large.
    pub fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, FileError> {
        let bytes = match self.given.get(&plain(path)) {
            Some(bytes) => check_size(bytes.len() as u64).map(|()| Cow::Borrowed(&**bytes)),
            None if self.lacks_disk => {
                Err("no file was given with this path; give it, or check the path".into())
            }
            None => read_from_disk(path).map(Cow::Owned),
        };
        bytes.map_err(|cause| FileError::new(path, cause))
    }

    /// Whether a file at this path would be sought on the disk.
    pub(crate) fn is_on_disk(&self, path: &Path) -> bool {
        !self.lacks_disk && !self.given.contains_key(&plain(path))
    }

    /// Whether there is a file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.given.contains_key(&plain(path)) || !self.lacks_disk && path.is_file()
    }

    /// Whether there is a file or a folder.
    pub(crate) fn has(&self, path: &Path) -> bool {
        self.under(&plain(path)).next().is_some() || !self.lacks_disk && path.exists()
    }

    /// A path that is the same however a file's is spelled, if there is such a file.
    pub fn identity(&self, path: &Path) -> Option<PathBuf> {
        let given = Some(plain(path)).filter(|path| self.given.contains_key(path));
        given.or_else(|| if self.lacks_disk { None } else { path.canonicalize().ok() })
    }

    /// What is in a folder, sorted.
    pub(crate) fn names_in(&self, folder: &Path) -> io::Result<BTreeSet<OsString>> {
        let mut names: BTreeSet<_> =
            self.under(&plain(folder)).filter_map(|rest| Some(rest.iter().next()?.to_owned())).collect();
        if !self.lacks_disk {
            match Path::new(".").join(folder).read_dir() {
                Ok(entries) => names.extend(entries.flatten().map(|entry| entry.file_name())),
                Err(error) if names.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(names)
    }

    /// Follows a path as Windows and macOS would, where case does not matter.
    pub(crate) fn in_any_case(&self, folder: &Path, reference: &str) -> Option<PathBuf> {
        reference.split('/').try_fold(Path::new(".").join(folder), |path, part| {
            if self.has(&path.join(part)) {
                return Some(path.join(part));
            }
            let mut names = self.names_in(&path).ok()?.into_iter();
            Some(path.join(names.find(|name| name.to_string_lossy().to_lowercase() == part.to_lowercase())?))
        })
    }

    /// The rest of each given path that starts with this one.
    fn under<'a>(&'a self, start: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.given.range(start.to_owned()..).map_while(move |(path, _)| path.strip_prefix(start).ok())
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files")
            .field("given", &self.given.keys())
            .field("lacks_disk", &self.lacks_disk)
            .finish()
    }
}

/// With each `.` and `..` worked out from the words alone.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > FILE_BYTES {
        Err(format!("the file is larger than {} MiB; split it", FILE_BYTES >> 20))
    } else {
        Ok(())
    }
}

fn read_from_disk(path: &Path) -> Result<Vec<u8>, String> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => "there is no such file; check the path".to_owned(),
        _ => format!("the file cannot be read: {error}; check its path and permissions"),
    };
    let metadata = path.metadata().map_err(explain)?;
    if metadata.is_dir() {
        Err("this is a directory; name a file in it".into())
    } else if !metadata.is_file() {
        Err("this is a pipe or a device; save its contents as a file".into())
    } else {
        check_size(metadata.len())?;
        std::fs::read(path).map_err(explain)
    }
}
