//! Output files, which appear whole or not at all.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{FileError, Result};

/// A file that has no name while it is written, so nothing is left behind however the program ends.
///
/// A file that it replaces keeps its permissions, and a symbolic link to that stays one.
pub struct Draft {
    /// The path as the user gave it.
    named: PathBuf,
    target: PathBuf,
    /// Those of the file that it replaces.
    permissions: Option<Permissions>,
    writer: BufWriter<File>,
}

/// A [`Draft`] that is safely on the disk, and lacks only its name.
pub struct Finished {
    named: PathBuf,
    target: PathBuf,
    copy: NamedTempFile,
}

impl Draft {
    /// Starts one that is to be at `path`.
    ///
    /// # Errors
    /// If something that cannot be replaced is there, or its folder cannot be written.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let refuse = |cause: &str| Err(FileError::new(path, format!("{cause}; name another file")));
        let existing = path.metadata().ok();
        match &existing {
            Some(found) if !found.is_file() => return refuse("this is a folder, a pipe or a device"),
            Some(found) if found.permissions().readonly() => return refuse("this file is read-only"),
            _ => {}
        }
        let target = real_path(path).map_err(|error| unwritable(path, &error))?;
        let file = tempfile::tempfile_in(folder_of(&target)).map_err(|error| unwritable(path, &error))?;
        let permissions = existing.map(|found| found.permissions());
        Ok(Self { named: path.to_owned(), target, permissions, writer: BufWriter::new(file) })
    }

    /// Where it will be, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Runs `work` on the file.
    ///
    /// # Errors
    /// That of `work`, with the file's name.
    pub fn write<T>(
        &mut self,
        work: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>,
    ) -> Result<T, FileError> {
        work(&mut self.writer).map_err(|error| unwritable(&self.named, &error))
    }

    /// Does all that may run out of room, so that several files can then be kept together.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn finish(mut self) -> Result<Finished, FileError> {
        let folder = folder_of(&self.target).to_owned();
        let permissions = self.permissions.take();
        let copy = self.write(|writer| {
            writer.rewind()?;
            // The default is a file that only its owner can read.
            let mut copy =
                tempfile::Builder::new().prefix(".baddie-").make_in(folder, |path| File::create_new(path))?;
            if let Some(permissions) = permissions {
                // Some file systems have no permissions to keep.
                copy.as_file().set_permissions(permissions).ok();
            }
            io::copy(writer.get_mut(), copy.as_file_mut())?;
            copy.as_file().sync_all().map(|()| copy)
        })?;
        Ok(Finished { named: self.named, target: self.target, copy })
    }
}

impl Finished {
    /// Gives it its name.
    ///
    /// # Errors
    /// If the system refuses. What was at the path is then untouched.
    pub fn keep(self) -> Result<(), FileError> {
        self.copy.persist(&self.target).map(drop).map_err(|failed| unwritable(&self.named, &failed.error))
    }
}

/// Whether two paths are one file by any link or spelling, even if it does not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing opens both, which for a pipe would wait for a writer.
    one == other
        || one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
        || real_path(one).is_ok_and(|one| real_path(other).is_ok_and(|other| one == other))
}

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// With links followed, for a file that need not exist yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let name = path.file_name().filter(|_| !names_a_folder).ok_or(error)?;
            let folder = Path::new(".").join(path).with_file_name("").canonicalize()?;
            path.read_link().map_or_else(|_| Ok(folder.join(name)), |link| real_path(&folder.join(link)))
        }
        found => found,
    }
}

/// Says why a path cannot be written, and the fix.
pub fn unwritable(path: &Path, error: &io::Error) -> FileError {
    let cause = match error.kind() {
        ErrorKind::NotFound => "its folder does not exist; create the folder, or name another".to_owned(),
        _ => format!("{error}; check the path, its permissions and the free space"),
    };
    FileError::new(path, format!("cannot be written: {cause}"))
}
