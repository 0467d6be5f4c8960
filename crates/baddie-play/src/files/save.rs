//! Writes files, whole or not at all, and never over a level.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use baddie_files::printable;

use super::open::has_extension;

pub fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// The path to save at for a name that the user typed. `linked` are the files that the scene was made from.
pub fn target(typed: &Path, extension: &str, linked: &[PathBuf]) -> Result<PathBuf, String> {
    let path = if typed.extension().is_none() { typed.with_extension(extension) } else { typed.into() };
    // A link is followed, so it must not lead to a level either.
    let real = path.canonicalize().unwrap_or_else(|_| path.clone());
    if !has_extension(&path, extension) || !has_extension(&real, extension) {
        Err(format!("The name must end in .{extension}, so that no level is overwritten."))
    } else if linked.iter().any(|file| is_same_file(file, &path)) {
        Err(format!(
            "{} is one of the files that this scene was read from; choose another name.",
            name_of(&path)
        ))
    } else if real.metadata().is_ok_and(|found| !found.is_file() || found.permissions().readonly()) {
        Err(format!("{} is a folder or is read-only; choose another name.", name_of(&path)))
    } else {
        Ok(path)
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// How a file in `folder` names another. On another drive, the path is absolute.
pub fn link(file: &Path, folder: &Path) -> String {
    let real = |folder: &Path| folder.canonicalize().unwrap_or_else(|_| folder.into());
    // If the file is a symbolic link it stays one, since its own paths start from beside it.
    let (path, folder) = (real(folder_of(file)).join(file.file_name().unwrap_or_default()), real(folder));
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into();
    }
    let parts =
        folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared));
    Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy())).join("/")
}

/// A file that is replaced keeps its permissions, and a symbolic link to it stays one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || -> io::Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        // Made like any other file, and so with the usual permissions.
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(&path), |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        path.metadata().into_iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|error| unwritable(path, &error))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn unwritable(path: &Path, error: &io::Error) -> String {
    format!(
        "{} cannot be written: {}; check the folder, its permissions and the free space.",
        path.display(),
        error.kind()
    )
}
