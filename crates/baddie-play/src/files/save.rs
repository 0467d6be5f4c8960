//! Chooses where to save, which is never over a level.

use std::path::{Component, Path, PathBuf};

use baddie_files::printable;
use baddie_files::saving::folder_of;

use super::disk::is_same_file;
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

/// How a file in `folder` names another. On another drive, the path is absolute.
pub fn link(file: &Path, folder: &Path) -> String {
    let real = |folder: &Path| folder.canonicalize().unwrap_or_else(|_| folder.into());
    // If the file is a symbolic link it stays one, since its own paths start from beside it.
    let path = real(folder_of(file)).join(file.file_name().unwrap_or_default());
    let folder = real(folder);
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into();
    }
    let parts =
        folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared));
    Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy())).join("/")
}
