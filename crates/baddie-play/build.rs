//! Builds the repository's `scenes` folder into the program, for the gallery.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).ok_or_else(|| io::Error::other(name));
    let scenes = folder("CARGO_MANIFEST_DIR")?.join("../../scenes");
    println!("cargo::rerun-if-changed={}", scenes.display());
    let mut entries = Vec::new();
    list(&scenes, "", &mut entries)?;
    entries.sort();
    fs::write(folder("OUT_DIR")?.join("scenes.rs"), format!("&[{}]", entries.concat()))
}

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();
        let name = format!("{prefix}{}", entry.file_name().display());
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else {
            entries.push(format!("({name:?}, include_bytes!({path:?})),\n"));
        }
    }
    Ok(())
}
