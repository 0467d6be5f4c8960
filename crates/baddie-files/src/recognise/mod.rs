//! Gives an editor's map a meaning.
//!
//! Names and properties are read as clues (`words`, `clue`). With the legend (`overrides`), these
//! give a ranked verdict on each kind of tile and each object (`survey`). The verdicts suggest the
//! world (`viewpoint`), and the best of them are painted (`painter`).

mod canvas;
mod clue;
mod objects;
mod outline;
mod overrides;
mod painter;
mod spawns;
mod stamp;
mod survey;
mod tiles;
mod verdict;
mod viewpoint;
mod words;

use baddie::Level;

use crate::limits::{Budget, SHAPE_STEPS};
use crate::map::Map;
use crate::message::{printable, quote};
use crate::{LevelFile, ReadOptions, World};
use canvas::Canvas;
pub(crate) use clue::names_solids;
use overrides::Overrides;
use painter::Painter;
pub(crate) use words::fold;

/// The levels of one file.
pub(crate) fn levels(maps: &[Map], options: &ReadOptions) -> Result<Vec<LevelFile>, String> {
    let cells =
        maps.iter().fold(0_usize, |cells, map| cells.saturating_add(map.width.saturating_mul(map.height)));
    if maps.len() > 1 && cells > Level::MAX_CELLS {
        return Err(format!(
            "the levels have more than {} cells in all; split the project",
            Level::MAX_CELLS
        ));
    }
    let overrides = Overrides::new(options.legend.as_ref().map_or(&[], |legend| &legend.rules));
    let steps = &mut Budget::new(
        SHAPE_STEPS,
        "there are too many shapes and tiles to fit to the grid; simplify or split the file",
    );
    let blame = |map: &Map, cause| {
        if maps.len() > 1 { format!("level {}: {cause}", quote(&map.name)) } else { cause }
    };
    let surveys =
        maps.iter().map(|map| survey::survey(map, &overrides, steps).map_err(|cause| blame(map, cause)));
    let surveys = surveys.collect::<Result<Vec<_>, _>>()?;

    let mut warnings: Vec<_> = overrides.unused().take(20).collect();
    if options.legend.as_ref().is_some_and(|legend| legend.rules.is_empty()) {
        warnings.push(
            "the legend names no ids, layers, properties, values or objects, so it does nothing here".into(),
        );
    }
    let read = |(map, layers): (&Map, &Vec<survey::Surveyed>)| {
        let mut file = level(map, layers, options.world, steps).map_err(|cause| blame(map, cause))?;
        file.warnings.extend_from_slice(&warnings);
        Ok(file)
    };
    maps.iter().zip(&surveys).map(read).collect()
}

fn level(
    map: &Map,
    layers: &[survey::Surveyed],
    world: Option<World>,
    steps: &mut Budget,
) -> Result<LevelFile, String> {
    let mut guesses = map.guesses.clone();
    let world = world.unwrap_or_else(|| {
        let (world, reason) = viewpoint::guess(map, layers);
        guesses.insert(0, format!("world: {world}, as {reason}"));
        world
    });
    let mut painter =
        Painter { canvas: Canvas::new(map, world, steps)?, world, guesses, warnings: map.warnings.clone() };
    painter.paint(layers)?;
    let Painter { canvas, guesses, warnings, .. } = painter;
    let mut file = LevelFile {
        name: printable(&map.name),
        world,
        level: canvas.level,
        spawns: Vec::new(),
        guesses,
        warnings,
        linked_files: map.linked_files.clone(),
    };
    spawns::settle(canvas.candidates, &mut file);
    Ok(file)
}
