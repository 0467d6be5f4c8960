//! The scenes that are built into the program.

use std::error::Error;
use std::fs;

use baddie::World;
use baddie_files::Scene;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/scenes.rs"));
/// The best to meet first in each world.
const FIRST: [&str; 5] = ["keep", "guard-platformer", "ghost", "guard-topdown", "assist"];

pub struct Exhibit {
    pub name: &'static str,
    pub scene: Scene,
}

/// Scenes name files beside them, so they are read from a copy of their folder.
pub fn read() -> Result<Vec<Exhibit>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    for (name, bytes) in FILES {
        let path = folder.path().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, bytes)?;
    }
    let mut exhibits = Vec::new();
    for (file, bytes) in FILES {
        let has_about = bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"about"));
        if let Some(name) = file.strip_suffix(".toml").filter(|name| has_about && !name.contains('/')) {
            exhibits.push(Exhibit { name, scene: Scene::read(folder.path().join(file))? });
        }
    }
    exhibits.sort_by_key(|Exhibit { name, scene }| {
        let rank = FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len());
        (World::ALL.iter().position(|&world| world == scene.level.world), rank, *name)
    });
    Ok(exhibits)
}
