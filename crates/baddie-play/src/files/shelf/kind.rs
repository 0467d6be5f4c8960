//! What a dropped file seems to be, which decides the one of several that is opened.

use std::path::Path;

use baddie::World;
use baddie_files::{Files, Legend};

/// Those that name others come before those that they name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Scene,
    World,
    Project,
    Map,
    Recording,
    /// A grid of text, or one level of a project.
    Grid,
    Unknown,
    Legend,
    /// A tileset, a template, a body or a brain.
    Part,
    /// No level needs its pictures to be read.
    Picture,
}

impl Kind {
    pub fn of(name: &Path, bytes: &[u8]) -> Self {
        let text = || String::from_utf8_lossy(bytes);
        match name.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "toml" => Self::of_toml(&text()),
            "json" | "xml" => Self::of_markup(&text()),
            "world" => Self::World,
            "ldtk" => Self::Project,
            "tmx" | "tmj" => Self::Map,
            "rec" => Self::Recording,
            "csv" | "tsv" | "txt" | "map" | "ldtkl" => Self::Grid,
            "tsx" | "tsj" | "tx" | "tj" | "tiled-project" | "tiled-session" => Self::Part,
            "png" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "svg" | "ase" | "aseprite" => Self::Picture,
            _ => Self::Unknown,
        }
    }

    pub fn can_be_opened(self) -> bool {
        self <= Self::Unknown
    }

    /// A broken file must be told apart too, so that its own reader says what is wrong with it.
    fn of_toml(text: &str) -> Self {
        let has = |keys: &[&str]| {
            text.lines().any(|line| {
                let key = line.split(['=', ']']).next().unwrap_or_default();
                keys.contains(&key.trim_matches(['\u{feff}', ' ', '\t', '[', '"', '\'']))
            })
        };
        let mut files = Files::in_memory();
        files.insert("body", text);
        match () {
            () if Legend::parse(text, "legend").is_ok() => Self::Legend,
            () if has(&["state"]) => Self::Part,
            () if has(&["rows", "level"]) => Self::Scene,
            () if World::ALL.iter().any(|&world| files.read_body("body", world).is_ok()) => Self::Part,
            () => Self::Legend,
        }
    }

    fn of_markup(text: &str) -> Self {
        let signs = [
            ("\"defs\"", Self::Project),
            ("\"layers\"", Self::Map),
            ("<map", Self::Map),
            ("\"layerInstances\"", Self::Grid),
            ("\"tilewidth\"", Self::Part),
            ("\"template\"", Self::Part),
            ("<tileset", Self::Part),
            ("<template", Self::Part),
            ("\"maps\"", Self::World),
            ("\"patterns\"", Self::World),
        ];
        signs.into_iter().find(|(sign, _)| text.contains(sign)).map_or(Self::Unknown, |(_, kind)| kind)
    }
}
