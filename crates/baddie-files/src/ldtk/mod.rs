//! Reads LDtk projects and their separate level files.

mod cells;
mod definitions;
mod document;
mod fields;
mod level;
mod simplified;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::map::Map;
use crate::message::quote;
use crate::source::Source;
use definitions::Definitions;
use level::Reader;
pub(crate) use simplified::read_simplified;

const RESAVE: &str = "save the project again from LDtk";

pub(crate) fn read_project(source: &Source) -> Result<Vec<Map>> {
    let project: document::Project = source.json("LDtk")?;
    let mut reader = Reader::new(source, Definitions::new(source, project.defs));
    let several_worlds = project.worlds.len() > 1;
    let mut levels = project.levels;
    for world in project.worlds {
        // Two worlds can use the same names for their levels.
        let prefix = if several_worlds { format!("{:.80}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.into_iter().map(|mut level| {
            level.identifier.insert_str(0, &prefix);
            level
        }));
    }
    if levels.is_empty() {
        return Err(source.error("the project has no levels; add one in LDtk"));
    }

    let mut opened = BTreeSet::new();
    let read = |level: document::Level| match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(reference)) => {
            let path = source.find("level file", reference).map_err(|cause| source.error(cause))?;
            if !opened.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                return Err(source.error(format!("two levels use the file {}; {RESAVE}", quote(reference))));
            }
            let file = Source::read(&path)?;
            let level = document::Level { identifier: level.identifier, ..file.json("LDtk")? };
            let mut map = reader.level(&file, level)?;
            map.linked_files.push(path);
            Ok(map)
        }
        _ => reader.level(source, level),
    };
    levels.into_iter().map(read).collect()
}

/// Reads a `.ldtkl` file. LDtk keeps these in a folder named after their project, which holds the
/// names of the values.
pub(crate) fn read_lone_level(source: &Source) -> Result<Map> {
    read_part(source, 1, |_| source.json("LDtk"))
}

/// Reads a level that is `depth` folders into the one that is named after its project.
fn read_part(
    source: &Source,
    depth: usize,
    level: impl FnOnce(&Definitions) -> Result<document::Level>,
) -> Result<Map> {
    let project = project_of(&source.path, depth).map(|path| Source::read(&path)).transpose()?;
    let definitions = match &project {
        Some(project) => Definitions::new(project, project.json::<document::Project>("LDtk")?.defs),
        None => Definitions::default(),
    };
    let level = level(&definitions)?;
    // Paths start from where the project should be, even if it is not there.
    let absent = Source::new(&source.path.with_file_name("../".repeat(depth)).join("absent"), String::new());
    let mut map = Reader::new(project.as_ref().unwrap_or(&absent), definitions).level(source, level)?;
    if project.is_none() {
        map.warnings.push(
            "the level's project was not found, so its IntGrid values have no names; open the `.ldtk` file"
                .into(),
        );
    }
    map.linked_files.extend(project.map(|project| project.path));
    Ok(map)
}

fn project_of(level: &Path, depth: usize) -> Option<PathBuf> {
    let project = level.canonicalize().ok()?.ancestors().nth(depth)?.with_added_extension("ldtk");
    project.is_file().then_some(project)
}
