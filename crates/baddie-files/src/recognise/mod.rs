//! Gives an editor's map a meaning.
//!
//! Names and properties are read as clues (`words`, `clue`). With the legend (`overrides`), these
//! give a ranked verdict on each kind of tile and each object (`survey`). The verdicts suggest the
//! world (`viewpoint`), or failing that the level's shape does (`layout`). The world refines them
//! (`terrain`), and the best are painted (`painter`). Spawns, routes and hints go on last.

mod canvas;
mod clue;
mod cost;
mod entries;
mod hints;
mod layout;
mod leftovers;
mod objects;
mod outline;
mod overrides;
mod painter;
mod routes;
mod spawns;
mod stamp;
mod survey;
mod terrain;
mod tiles;
mod verdict;
mod viewpoint;
mod words;

use baddie::Level;

use crate::limits::Budget;
use crate::map::Map;
use crate::message::quote;
use crate::{LevelFile, ReadOptions, World};
use canvas::Canvas;
pub(crate) use clue::names_solids;
pub(crate) use entries::{Entry, entries};
pub(crate) use hints::EXACT_HINTS;
use overrides::Overrides;
use painter::Painter;
use survey::{Items, Surveyed};
use viewpoint::Sign;
use words::Sense;
pub(crate) use words::fold;

/// The levels of one file.
pub(crate) fn levels(maps: &[Map], options: &ReadOptions) -> Result<Vec<LevelFile>, String> {
    let legend = options.legend.as_ref();
    let overrides = Overrides::new(legend.map_or(&[], |legend| &legend.rules));
    let mut surveys = survey_all(maps, &overrides)?;
    let mut warnings: Vec<_> = overrides.unused().take(20).collect();
    if legend.is_some_and(|legend| {
        legend.rules.is_empty() && legend.world.is_none() && !(legend.has_alphabet() && maps[0].uses_alphabet)
    }) {
        warnings.push(
            "the legend names no ids, layers, properties, values or objects, so it does nothing here".into(),
        );
    }

    let has_legend = legend.is_some();
    let signs: Vec<_> =
        maps.iter().zip(&surveys).map(|(map, layers)| viewpoint::guess(map, layers)).collect();
    let mut files = match (options.world(), usual_sign(maps, &signs)) {
        (Some(world), _) => paint_all(maps, &mut surveys, has_legend, |_| (world, None))?,
        (None, Some(usual)) => paint_all(maps, &mut surveys, has_legend, |index| {
            let is_kept =
                |(world, _): &&Sign| *world == usual.0 || viewpoint::declared(&maps[index]).is_some();
            let (world, reason) = signs[index].as_ref().filter(is_kept).unwrap_or(&usual);
            (*world, Some(reason.as_str()))
        })?,
        (None, None) => {
            let reason = "nothing says how it is seen; if it is from above, set the world to `topdown`";
            let from_side = paint_all(maps, &mut surveys, has_legend, |_| (World::Platformer, Some(reason)))?;
            match layout::sign_of_top_down(&from_side, &surveys) {
                Some(reason) => {
                    drop(from_side);
                    warnings.push(format!("the level is taken to be top-down only because {reason}; set the world if that is wrong"));
                    paint_all(maps, &mut surveys, has_legend, |_| (World::Topdown, Some(reason)))?
                }
                None => from_side,
            }
        }
    };
    files.iter_mut().for_each(|file| file.warnings.extend_from_slice(&warnings));
    Ok(files)
}

fn survey_all<'a>(maps: &'a [Map], overrides: &Overrides) -> Result<Vec<Vec<Surveyed<'a>>>, String> {
    let cells =
        maps.iter().fold(0_usize, |cells, map| cells.saturating_add(map.width.saturating_mul(map.height)));
    if maps.len() > 1 && cells > Level::MAX_CELLS {
        return Err(format!(
            "the levels have more than {} cells in all; split the project",
            Level::MAX_CELLS
        ));
    }
    let (steps, covered) = (&mut Budget::steps(), &mut cost::budget());
    let mut survey = |map: &'a Map| {
        crate::limits::check_size(map.width, map.height)?;
        let layers = survey::survey(map, overrides, steps)?;
        cost::check(map, &layers, covered).map(|()| layers)
    };
    maps.iter().map(|map| survey(map).map_err(|cause| blame(maps, map, cause))).collect()
}

/// The levels of a project share a world, so those that do not declare their own follow the majority.
fn usual_sign(maps: &[Map], signs: &[Option<Sign>]) -> Option<Sign> {
    let votes = |world: &World| signs.iter().flatten().filter(|(other, _)| other == world).count();
    let world = [World::Flight, World::Topdown, World::Platformer].into_iter().max_by_key(votes)?;
    let index = signs.iter().position(|sign| sign.as_ref().is_some_and(|(other, _)| *other == world))?;
    Some((world, format!("level {} is one", quote(&maps[index].name))))
}

/// `world` gives each level's world by its index, with the reason if it is a guess.
fn paint_all<'a>(
    maps: &[Map],
    surveys: &mut [Vec<Surveyed>],
    has_legend: bool,
    world: impl Fn(usize) -> (World, Option<&'a str>),
) -> Result<Vec<LevelFile>, String> {
    let steps = &mut Budget::steps();
    let files = maps.iter().zip(surveys).enumerate().map(|(index, (map, layers))| {
        let (world, reason) = world(index);
        terrain::refine(map, layers, world);
        let mut file =
            level(map, layers, world, has_legend, steps).map_err(|cause| blame(maps, map, cause))?;
        file.guesses.splice(..0, reason.map(|reason| format!("world: {world}, as {reason}")));
        Ok(file)
    });
    files.collect()
}

fn level(
    map: &Map,
    layers: &[Surveyed],
    world: World,
    has_legend: bool,
    steps: &mut Budget,
) -> Result<LevelFile, String> {
    let (guesses, warnings) = (map.guesses.clone(), map.warnings.clone());
    let mut painter = Painter { canvas: Canvas::new(map, world, steps)?, world, guesses, warnings };
    let is_grounded = painter.paint(layers)?;
    let Painter { canvas: Canvas { level, candidates, rounded, .. }, guesses, warnings, .. } = painter;
    let mut file = LevelFile {
        guesses,
        rounded,
        moving_platforms: if world == World::Platformer {
            layers.iter().map(moving_platforms).sum()
        } else {
            0
        },
        warnings,
        tile_size: (!map.uses_alphabet).then(|| map.cell_pixels.map(|pixels| pixels.round() as u32)),
        linked_files: map.linked_files.clone(),
        ..LevelFile::bare(&map.name, world, level)
    };
    if is_grounded {
        leftovers::report_tiles(map, layers, has_legend, &mut file);
    }
    leftovers::report_objects(layers, &mut file);
    spawns::settle(candidates, map, layers, steps, &mut file)?;
    hints::place(layers, steps, &mut file)?;
    Ok(file)
}

/// A layer of tiles counts as one, as nothing says which of them move together.
fn moving_platforms(layer: &Surveyed) -> usize {
    let moving = layer.count(|verdict| verdict.sense == Some(Sense::Moving));
    if matches!(layer.items, Items::Tiles(..)) { moving.min(1) } else { moving }
}

fn blame(maps: &[Map], map: &Map, cause: String) -> String {
    if maps.len() > 1 { format!("level {}: {cause}", quote(&map.name)) } else { cause }
}
