//! Gives an editor's map a meaning.
//!
//! Names and properties are read as clues (`words`, `clue`). With the legend (`overrides`), these give a
//! verdict on each kind of tile and each object (`survey`), which the world refines (`terrain`). What is
//! solid, and which world it is, are then settled by trying readings against the level (`reading`). The
//! best is painted (`painter`), without what moves (`machinery`), and spawns, routes and hints go on last.

mod canvas;
mod clue;
mod cost;
mod footprint;
mod hints;
mod leftovers;
mod machinery;
mod objects;
mod outline;
mod overrides;
mod painter;
mod parts;
mod proposals;
mod reading;
mod routes;
mod slopes;
mod spawns;
mod stamp;
mod survey;
mod terrain;
mod tiles;
mod verdict;
mod words;

use std::collections::BTreeSet;

use baddie::{Cell, Level};

use crate::limits::Budget;
use crate::map::Map;
use crate::message::{printable, quote};
use crate::rooms::{self, Layout};
use crate::{LevelFile, Question, ReadOptions};
use canvas::Canvas;
pub(crate) use canvas::firmness;
pub(crate) use clue::{names_floor, names_solids};
pub(crate) use hints::EXACT_HINTS;
use machinery::Peaks;
use overrides::Overrides;
use painter::Painter;
pub(crate) use parts::parts;
pub(crate) use proposals::{Proposal, proposals};
use reading::Settled;
pub(crate) use spawns::cell_of;
pub(crate) use words::fold;

/// The levels of one file, or with a layout the one that they make. Each that is unclear has a question, and with
/// `best_guess` is as its first candidate reads it.
pub(crate) fn levels(
    maps: &[Map],
    layout: Option<&Layout>,
    options: &ReadOptions,
) -> Result<Vec<LevelFile>, String> {
    let files = paint_all(maps, layout, options)?;
    let question = files.iter().find_map(|file| file.question.as_ref()).filter(|_| options.best_guess);
    let Some(legend) = question.map(|question| question.candidates[0].legend.clone()) else {
        return Ok(files);
    };
    let likeliest = paint_all(maps, layout, &ReadOptions { legend: Some(legend), ..options.clone() })?;
    let choose = |(file, likeliest): (LevelFile, LevelFile)| match file.question {
        None => file,
        question => LevelFile { question, ..likeliest },
    };
    Ok(files.into_iter().zip(likeliest).map(choose).collect())
}

fn paint_all(maps: &[Map], layout: Option<&Layout>, options: &ReadOptions) -> Result<Vec<LevelFile>, String> {
    let legend = options.legend.as_ref();
    let overrides = Overrides::new(legend);
    let settled = settle(maps, &overrides, options)?;
    let peaks = &Peaks::of(maps);
    let mut warnings = Vec::new();
    if legend.is_some_and(|legend| {
        legend.rules.is_empty() && !legend.has_settings() && !(legend.has_alphabet() && maps[0].uses_alphabet)
    }) {
        warnings.push(
            "the legend names no ids, layers, properties, values or objects, so it does nothing here".into(),
        );
    }
    let steps = &mut Budget::steps();
    let covered = &mut cost::budget();
    let is_wanted = |index: usize| {
        layout.is_none_or(|layout| layout.rooms.binary_search_by_key(&index, |room| room.0).is_ok())
    };
    let wanted = maps.iter().zip(settled).enumerate().filter(|(index, _)| is_wanted(*index));
    let files = wanted.map(|(_, (map, settled))| {
        let file = cost::check(map, &settled.layers, covered)
            .and_then(|()| level(map, settled, (&overrides, peaks, legend.is_some()), steps));
        file.map_err(|cause| blame(maps, map, cause))
    });
    let mut files = files.collect::<Result<Vec<_>, _>>()?;
    if let Some(layout) = layout {
        let linked = BTreeSet::from_iter(maps.iter().flat_map(|map| &map.linked_files));
        let linked_files = linked.into_iter().cloned().collect();
        files = vec![LevelFile { linked_files, ..rooms::join(layout, files)? }];
        let rooms = Vec::from_iter(layout.rooms.iter().map(|(index, room)| (&maps[*index], room.at)));
        machinery::connect((&rooms, maps), (&overrides, peaks), steps, &mut files[0])?;
    } else {
        for (map, file) in maps.iter().zip(&mut files) {
            machinery::connect((&[(map, Cell::new(0, 0))], maps), (&overrides, peaks), steps, file)?;
        }
    }
    warnings.splice(..0, overrides.unused().take(20));
    files.iter_mut().for_each(|file| file.warnings.extend_from_slice(&warnings));
    Ok(files)
}

fn settle<'a>(
    maps: &'a [Map],
    overrides: &Overrides,
    options: &ReadOptions,
) -> Result<Vec<Settled<'a>>, String> {
    let cells =
        maps.iter().fold(0_usize, |cells, map| cells.saturating_add(map.width.saturating_mul(map.height)));
    if maps.len() > 1 && cells > Level::MAX_CELLS {
        return Err(format!(
            "the levels have more than {} cells in all; split the project",
            Level::MAX_CELLS
        ));
    }
    let survey_all = |trusts_tilesets: bool| {
        let steps = &mut Budget::steps();
        let covered = &mut cost::budget();
        let mut survey = |map: &'a Map| {
            crate::limits::check_size(map.width, map.height)?;
            let layers = survey::survey(map, overrides, trusts_tilesets, steps)?;
            cost::check(map, &layers, covered).map(|()| layers)
        };
        maps.iter().map(|map| survey(map).map_err(|cause| blame(maps, map, cause))).collect()
    };
    reading::settle(maps, survey_all, options)
}

fn level<'a>(
    map: &'a Map,
    settled: Settled<'a>,
    (overrides, peaks, has_legend): (&Overrides<'a>, &'a Peaks<'a>, bool),
    steps: &mut Budget,
) -> Result<LevelFile, String> {
    let Settled { world, mut layers, reason, guesses, warnings, question } = settled;
    let parts = machinery::find(map, &mut layers, (overrides, peaks, world), steps)?;
    let reason = reason.map(|reason| format!("world: {world}, as {reason}"));
    let mut painter = Painter {
        canvas: Canvas::new(map, world, steps)?,
        world,
        guesses: reason.into_iter().chain(map.guesses.clone()).collect(),
        warnings: [map.warnings.clone(), warnings].concat(),
    };
    painter.paint(&layers)?;
    let Painter { canvas: Canvas { level, candidates, rounded, .. }, guesses: painted, warnings, .. } =
        painter;
    let mut file = LevelFile {
        guesses: [painted, guesses].concat(),
        rounded,
        warnings,
        question: question.map(|question| Question { level: printable(&map.name), ..question }),
        tile_size: (!map.uses_alphabet).then(|| map.cell_pixels.map(|pixels| pixels.round() as u32)),
        origin: map.origin.map(|cells| cells as i32).into(),
        linked_files: map.linked_files.clone(),
        ..LevelFile::bare(&map.name, world, level)
    };
    parts.install(map, &mut file);
    leftovers::report_tiles(map, &layers, has_legend, &mut file);
    leftovers::report_objects(&layers, &mut file);
    spawns::settle(candidates, map, &layers, steps, &mut file)?;
    hints::place(&layers, steps, &mut file)?;
    Ok(file)
}

fn blame(maps: &[Map], map: &Map, cause: String) -> String {
    if maps.len() > 1 { format!("level {}: {cause}", quote(&map.name)) } else { cause }
}
