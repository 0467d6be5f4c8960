use baddie::Role;
use std::path::{Path, PathBuf};

use baddie_files::{FileError, Legend, LevelFile, ReadOptions, read_level};

/// A scratch folder, removed when it is dropped.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }
}

/// A file under `tests/`.
pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

pub fn open(path: impl AsRef<Path>) -> LevelFile {
    read_level(path, None, &ReadOptions::default()).unwrap()
}

pub fn try_read(
    name: &str,
    contents: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<LevelFile, FileError> {
    read_level(Folder::new().write(name, contents), None, options)
}

pub fn read(name: &str, contents: impl AsRef<[u8]>) -> LevelFile {
    try_read(name, contents, &ReadOptions::default()).unwrap()
}

pub fn refusal(name: &str, contents: impl AsRef<[u8]>) -> FileError {
    try_read(name, contents, &ReadOptions::default()).unwrap_err()
}

pub fn with_legend(text: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.legend = Some(Legend::parse(text, "legend").unwrap());
    options
}

/// The rows with their spawns, joined by spaces.
pub fn picture(file: &LevelFile) -> String {
    let mut rows: Vec<_> = file.level.to_string().lines().map(str::to_owned).collect();
    for spawn in &file.spawns {
        let column = spawn.at.column as usize;
        rows[spawn.at.row as usize]
            .replace_range(column..=column, if spawn.role == Role::Player { "P" } else { "E" });
    }
    rows.join(" ")
}

#[track_caller]
pub fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "{part:?} is not in {message:?}");
}

/// A 4×2 map of 16-pixel cells, with one tileset whose `<tile>` elements are given.
pub fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="marks" tilewidth="16" tileheight="16">{tiles}</tileset>
{layers}</map>"#
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

pub fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub fn tile_with(id: u32, property: &str, value: &str) -> String {
    format!(
        r#"<tile id="{id}"><properties><property name="{property}" value="{value}"/></properties></tile>"#
    )
}

/// The hints, row by row.
pub fn hints(file: &LevelFile) -> String {
    file.level.hints().iter().map(|(cell, hint)| format!("{cell} {hint}")).collect::<Vec<_>>().join("; ")
}

/// Returns the legend's text.
#[track_caller]
pub fn assert_starter_agrees(path: &Path, options: &ReadOptions) -> String {
    let text = Legend::starter(path, options).unwrap();
    let [before, after] = [options, &with_legend(&text)].map(|options| {
        let files = baddie_files::read_levels(path, options).unwrap();
        files.into_iter().map(|file| (file.world, file.level, file.spawns)).collect::<Vec<_>>()
    });
    assert_eq!(before, after, "{path:?}\n{text}");
    text
}

/// The rows without their spawns, joined by spaces.
pub fn rows(file: &LevelFile) -> String {
    file.level.to_string().lines().collect::<Vec<_>>().join(" ")
}

/// A map of 16-pixel cells. Each layer is a name and rows of digits, which are its tiles' numbers.
pub fn drawn(tiles: &str, layers: &[(&str, &str)], rest: &str) -> String {
    let rows: Vec<_> = layers[0].1.split(' ').collect();
    let csv = |rows: &str| {
        rows.replace(' ', "").replace('.', "0").chars().flat_map(|id| [id, ',']).collect::<String>()
    };
    let layers: String = layers.iter().map(|(name, rows)| layer(name, &csv(rows))).collect();
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    tmx(tiles, &(layers + rest)).replacen(r#"width="4" height="2""#, &size, 1)
}

pub fn best_guess() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.best_guess = true;
    options
}
