//! Saves scenes and recordings, whole or not at all, and never over a level.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use baddie::blueprint::Blueprint;
use baddie_files::{Scene, Vocabulary, printable, read_brain};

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
    } else if linked.iter().any(|file| file.canonicalize().is_ok_and(|file| file == real)) {
        Err(format!(
            "{} is one of the files that this scene was read from; choose another name.",
            name_of(&path)
        ))
    } else if real.metadata().is_ok_and(|found| !found.is_file() || found.permissions().readonly()) {
        Err(format!("{} is a folder or is read-only; choose another name.", name_of(&path)))
    } else {
        Ok(real)
    }
}

/// Saves a scene, and returns the brain files that it names. Those not among `known` are written beside it.
pub fn scene(scene: &Scene, path: &Path, known: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    if let Some((_, actor, error)) = scene.misfit() {
        return Err(format!("{} has no room to start ({error}); move or remove it.", actor.name));
    }
    let folder = folder_of(path).canonicalize().map_err(|error| unwritable(path, &error))?;
    let (mut brains, mut failure) = (Vec::<(String, PathBuf)>::new(), None);
    let text = scene.to_toml(|blueprint| {
        let identity = format!("{}\n{}", blueprint.name(), blueprint.source());
        let done = brains.iter().find(|(other, _)| *other == identity).map(|(_, file)| Ok(file.clone()));
        let file = done.unwrap_or_else(|| brain_file(blueprint, &folder, known));
        let file = file.map_err(|error| failure = Some(error)).unwrap_or_default();
        brains.push((identity, file.clone()));
        relative(&file, &folder)
    });
    failure.map_or_else(|| write_whole(path, text.as_bytes()), Err)?;
    Ok(brains.into_iter().map(|(_, file)| file).collect())
}

fn brain_file(blueprint: &Blueprint, folder: &Path, known: &[PathBuf]) -> Result<PathBuf, String> {
    let holds_it = |path: &Path| {
        path.file_stem().is_some_and(|stem| stem == blueprint.name())
            && read_brain(path, &Vocabulary::default())
                .is_ok_and(|read| read.blueprint.source() == blueprint.source())
    };
    if let Some(path) = known.iter().filter(|path| holds_it(path)).find_map(|path| path.canonicalize().ok()) {
        return Ok(path);
    }
    let folders = ["brains".into()].into_iter().chain((2..).map(|number| format!("brains-{number}")));
    let mut places = folders.map(|name| folder.join(name).join(format!("{}.toml", blueprint.name())));
    let path = places.find(|path| !path.exists() || holds_it(path)).unwrap_or_default();
    if !path.exists() {
        fs::create_dir_all(folder_of(&path)).map_err(|error| unwritable(&path, &error))?;
        write_whole(&path, blueprint.source().as_bytes())?;
    }
    Ok(path)
}

/// Both are absolute. On another drive, the path stays so.
fn relative(path: &Path, folder: &Path) -> String {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into();
    }
    let parts =
        folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared));
    Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy())).join("/")
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || -> io::Result<()> {
        // Made like any other file, and so with the usual permissions.
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(path), |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|error| unwritable(path, &error))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unwritable(path: &Path, error: &io::Error) -> String {
    format!(
        "{} cannot be written: {}; check the folder, its permissions and the free space.",
        path.display(),
        error.kind()
    )
}
