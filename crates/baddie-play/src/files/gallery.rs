//! The scenes that are built into the program.

use baddie::World;
use baddie_files::{FileError, Files, Scene, SceneOptions};

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/scenes.rs"));
/// The best to meet first under each heading.
const FIRST: [&str; 6] = ["keep", "guard-platformer", "walker", "ghost", "guard-topdown", "assist"];

pub struct Exhibit {
    pub name: &'static str,
    /// Its path among the built-in files.
    pub file: &'static str,
    pub scene: Scene,
    /// Whether it shows one of the classic enemies, whatever its world.
    pub is_classic: bool,
}

impl Exhibit {
    /// Its heading's place on the page, and its words.
    pub fn heading(&self) -> (u8, &'static str) {
        match self.scene.level.world {
            _ if self.is_classic => (1, "Classic enemies"),
            World::Platformer => (0, "Platformer"),
            World::Topdown => (2, "Top-down"),
            _ => (3, "Flight"),
        }
    }
}

pub fn files() -> Files {
    let mut files = Files::in_memory();
    FILES.iter().for_each(|(name, bytes)| files.insert(name, *bytes));
    files
}

pub fn read() -> Result<Vec<Exhibit>, FileError> {
    let mut options = SceneOptions::default();
    options.read.files = files();
    let mut exhibits = Vec::new();
    for (file, bytes) in FILES {
        let has_about = bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"about"));
        let classic = file.strip_prefix("classics/");
        let name = classic.unwrap_or(file).strip_suffix(".toml");
        if let Some(name) = name.filter(|name| has_about && !name.contains('/')) {
            let scene = Scene::read_with(file, &options)?;
            exhibits.push(Exhibit { name, file, scene, is_classic: classic.is_some() });
        }
    }
    exhibits.sort_by_key(|exhibit| {
        let rank = FIRST.iter().position(|first| *first == exhibit.name).unwrap_or(FIRST.len());
        (exhibit.heading(), rank, exhibit.name)
    });
    Ok(exhibits)
}
