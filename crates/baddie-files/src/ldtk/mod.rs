//! Reads LDtk projects and their separate level files.

mod cells;
mod definitions;
mod document;
mod fields;
mod level;
mod simplified;

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::error::Result;
use crate::map::{Map, Order, Position};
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
    let unnamed =
        document::World { identifier: String::new(), levels: project.levels, layout: project.layout };
    let mut levels = Vec::new();
    for world in [unnamed].into_iter().chain(project.worlds) {
        let name = format!("{:.80}", world.identifier);
        for mut level in world.levels {
            // Two worlds can use the same names for their levels.
            if several_worlds && !name.is_empty() {
                level.identifier = format!("{name}/{}", level.identifier);
            }
            levels.push((position(&level, &name, world.layout.as_deref()), level));
        }
    }
    if levels.is_empty() {
        return Err(source.error("the project has no levels; add one in LDtk"));
    }

    let mut opened = BTreeSet::new();
    let mut read = |level: document::Level| match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(reference)) => {
            let path = source.find("level file", reference, |cause| source.error(cause))?;
            if !opened.insert(source.files.identity(&path).unwrap_or_else(|| path.clone())) {
                return Err(source.error(format!("two levels use the file {}; {RESAVE}", quote(reference))));
            }
            let file = source.open(&path)?;
            let level = document::Level { identifier: level.identifier, ..file.json("LDtk")? };
            let mut map = reader.level(&file, level)?;
            map.linked_files.push(path);
            Ok(map)
        }
        _ => reader.level(source, level),
    };
    levels.into_iter().map(|(position, level)| Ok(Map { position, ..read(level)? })).collect()
}

/// In a linear layout only the order counts: the coordinates are -1, or in old files have gaps.
fn position(level: &document::Level, world: &str, layout: Option<&str>) -> Position {
    let order = match layout {
        Some("LinearVertical") => Order::Down,
        Some("LinearHorizontal") => Order::Across,
        _ if level.world_x.is_none() => Order::Across,
        _ => Order::Placed,
    };
    let pixels = [level.world_x, level.world_y].map(Option::unwrap_or_default);
    Position { world: world.to_owned(), order, pixels, depth: level.world_depth.unwrap_or_default() as i32 }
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
    let project = project_of(source, depth).map(|path| source.open(&path)).transpose()?;
    let definitions = match &project {
        Some(project) => Definitions::new(project, project.json::<document::Project>("LDtk")?.defs),
        None => Definitions::default(),
    };
    let level = level(&definitions)?;
    // Paths start from where the project should be, even if it is not there.
    let path = source.path.with_file_name("../".repeat(depth)).join("absent");
    let absent = Source { path, text: String::new(), files: source.files.clone() };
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

fn project_of(level: &Source, depth: usize) -> Option<PathBuf> {
    let project = level.files.identity(&level.path)?.ancestors().nth(depth)?.with_added_extension("ldtk");
    level.files.is_file(&project).then_some(project)
}
