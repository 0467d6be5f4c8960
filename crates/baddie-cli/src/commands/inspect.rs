//! `baddie inspect`: shows how a level file was understood.

mod legend_file;
mod parts;

use std::collections::BTreeMap;

use baddie::draw::Layer;
use baddie::platformer::{Graph, Motor};
use baddie::{AnyBody, Cell, Observation, Role, SimConfig, World};
use baddie_files::size_of_body;
use baddie_files::{LevelFile, ReadOptions, Spawn, read_level, read_levels};
use serde::Serialize;

use crate::console::{self, Answer};
use crate::failure::{Failure, Result, choices};
use crate::flags::{Inspect, Motion};
use crate::output::Outputs;
use crate::picture::{self, Figure, Subject};
use legend_file::Starter;

/// More terrain than this is left out of the readable answer.
const MOST_CELLS_PRINTED: i32 = 40_000;

#[derive(Serialize)]
struct Report<'a> {
    levels: Vec<LevelReport<'a>>,
}

#[derive(Serialize)]
struct LevelReport<'a> {
    name: &'a str,
    world: &'a str,
    width: i32,
    height: i32,
    rows: Vec<String>,
    spawns: Vec<SpawnReport<'a>>,
    hints: Vec<HintReport>,
    #[serde(flatten)]
    parts: serde_json::Map<String, serde_json::Value>,
    guesses: &'a [String],
    rounded: &'a [String],
    moving_platforms: usize,
    warnings: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<QuestionReport<'a>>,
}

#[derive(Serialize)]
struct QuestionReport<'a> {
    text: &'a str,
    candidates: Vec<CandidateReport<'a>>,
}

#[derive(Serialize)]
struct CandidateReport<'a> {
    summary: &'a str,
    lines: &'a [String],
}

#[derive(Serialize)]
struct HintReport {
    at: Cell,
    hint: &'static str,
}

#[derive(Serialize)]
struct SpawnReport<'a> {
    role: &'a str,
    at: Cell,
    name: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    route: &'a [Cell],
}

pub fn inspect(flags: &Inspect) -> Result<Answer> {
    let mut options = flags.reading.options()?;
    let name = flags.reading.level.as_deref();
    // A picture or a starter legend is how the user answers a question, so neither waits for the answer.
    options.best_guess = flags.report.picture.is_some() || flags.write_legend.is_some();
    let read = |options: &ReadOptions| match name {
        Some(_) => read_level(&flags.file, name, options).map(|level| vec![level]),
        None => read_levels(&flags.file, options),
    };
    let starter =
        flags.write_legend.as_deref().map(|path| Starter::new(path, &flags.file, &options)).transpose()?;
    let levels = match (read(&options), &starter) {
        // Text in an unknown alphabet is shown as the new legend reads it.
        (Err(_), Some(starter)) => {
            options.legend = Some(starter.legend()?);
            read(&options)?
        }
        (levels, _) => levels
            .inspect_err(|error| offer_legend(flags, error.to_string().contains("a meaning in a legend")))?,
    };
    let inputs: Vec<_> = levels.iter().flat_map(|level| flags.reading.inputs(&flags.file, level)).collect();
    let mut outputs =
        Outputs::open_with(&flags.report, &Motion::default(), flags.write_legend.as_deref(), &inputs)?;
    starter.iter().zip(&mut outputs.saved).try_for_each(|(starter, file)| starter.write(file))?;
    if let Some((format, file)) = &mut outputs.picture {
        let has_player = |level: &&LevelFile| level.spawns_of(Role::Player).next().is_some();
        let level = levels.iter().find(has_player).unwrap_or(&levels[0]);
        if levels.len() > 1 {
            console::note(format!("the picture is of `{}`; `--level NAME` draws another", level.name));
        }
        let subject = subject(flags, level)?;
        file.write(|out| picture::write_still(out, *format, &subject))?;
    } else if flags.reading.body.is_some() {
        return Err(Failure::new(
            "--body",
            "`inspect` uses a body only to draw it; add `--picture FILE.png`",
        ));
    }
    outputs.keep()?;
    starter.iter().for_each(Starter::mention);
    if let Some(question) = levels.iter().find_map(|level| level.question.as_ref()) {
        console::warning(format!(
            "{}: this is only the likeliest reading, as {}",
            question.level, question.text
        ));
        choices(question).iter().for_each(console::message);
    }
    for level in &levels {
        level.warnings.iter().for_each(|warning| console::warning(format!("{}: {warning}", level.name)));
    }
    offer_legend(
        flags,
        levels.iter().flat_map(|level| &level.warnings).any(|text| text.contains("in a legend")),
    );
    if flags.report.json {
        return Answer::json(&Report { levels: levels.iter().map(report).collect() });
    }
    let sections: Vec<_> = levels.iter().map(|level| describe(level, levels.len() == 1)).collect();
    let mut lines = sections.join(&String::new());
    if levels.len() > 1 {
        lines.extend([
            String::new(),
            "`--level NAME` shows one level with its terrain and guesses, and `--level all` joins them."
                .into(),
        ]);
    }
    Ok(Answer::lines(lines))
}

fn offer_legend(flags: &Inspect, is_needed: bool) {
    if is_needed && flags.write_legend.is_none() {
        console::note("`--write-legend FILE.toml` writes a legend to start from");
    }
}

fn report(file: &LevelFile) -> LevelReport<'_> {
    let spawns = file.spawns.iter().map(|spawn| SpawnReport {
        role: spawn.role.name(),
        at: spawn.at,
        name: &spawn.name,
        fields: &spawn.fields,
        route: &spawn.route,
    });
    LevelReport {
        name: &file.name,
        world: file.world.name(),
        width: file.level.width(),
        height: file.level.height(),
        rows: file.level.to_string().lines().map(String::from).collect(),
        spawns: spawns.collect(),
        hints: file.level.hints().iter().map(|(at, hint)| HintReport { at, hint: hint.name() }).collect(),
        parts: parts::report(file),
        guesses: &file.guesses,
        rounded: &file.rounded,
        moving_platforms: file.moving_platforms,
        warnings: &file.warnings,
        question: file.question.as_ref().map(|question| {
            let candidates = question.candidates.iter();
            let candidates =
                candidates.map(|own| CandidateReport { summary: &own.summary, lines: &own.lines });
            QuestionReport { text: &question.text, candidates: candidates.collect() }
        }),
    }
}

fn summary(file: &LevelFile) -> String {
    let doubt = if file.question.is_some() { ", in its likeliest reading" } else { "" };
    format!("{}, {}×{} tiles{doubt}", file.world, file.level.width(), file.level.height())
}

fn describe(file: &LevelFile, in_full: bool) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", file.name, summary(file))];
    if in_full && file.level.width() * file.level.height() > MOST_CELLS_PRINTED {
        lines.push("The terrain is too large to print; use `--picture FILE.png` or `--json`.".into());
    } else if in_full {
        let mut rows = report(file).rows;
        for Spawn { role, at, .. } in file.spawns.iter().filter(|spawn| file.level.contains(spawn.at)) {
            let column = at.column as usize;
            rows[at.row as usize]
                .replace_range(column..=column, if *role == Role::Player { "P" } else { "E" });
        }
        lines.extend(rows);
    }
    for role in [Role::Player, Role::Enemy] {
        let cells: Vec<_> = file.spawns_of(role).map(|spawn| spawn.at.to_string()).collect();
        lines.push(format!(
            "{} spawns: {}",
            role.name(),
            if cells.is_empty() { "none".into() } else { cells.join(" ") }
        ));
    }
    if in_full {
        for spawn in file.spawns.iter().filter(|spawn| !spawn.route.is_empty()) {
            let cells: Vec<_> = spawn.route.iter().map(Cell::to_string).collect();
            lines.push(format!("route from {}: {}", spawn.at, cells.join(" ")));
        }
        lines.extend(file.level.hints().iter().map(|(at, hint)| format!("hint at {at}: {hint}")));
        lines.extend(parts::describe(file));
        lines.extend(file.guesses.iter().map(|guess| format!("guessed {guess}")));
        lines.extend(file.rounded.iter().map(|shape| format!("rounded {shape}")));
    } else {
        lines.extend(parts::summary(file));
    }
    lines.extend(file.moving_platform_note());
    lines
}

fn subject<'a>(flags: &Inspect, file: &'a LevelFile) -> Result<Subject<'a>> {
    let show = &flags.report.show;
    if file.world != World::Platformer && show.iter().any(|&layer| picture::is_of_graph(layer)) {
        let message = format!(
            "surfaces, links and refused are for platformers, and the level is {}; leave them out, or add `--world platformer`",
            file.world
        );
        return Err(Failure::in_file(&flags.file, message));
    }
    if !show.iter().all(|&layer| picture::is_of_graph(layer) || layer == Layer::Bodies) {
        let message =
            "nobody is chasing anything here; use surfaces, links, refused or bodies, or `baddie route`";
        return Err(Failure::new("--show", message));
    }
    let enemy_body = flags.reading.read_body(file.world)?;
    let player_body = AnyBody::of(file.world);
    let mut shapes = Vec::new();
    if let AnyBody::Platformer(body) = &enemy_body
        && !show.is_empty()
    {
        let motor = Motor::new(body, SimConfig::default().tick_rate);
        let graph = Graph::bake(&file.level, &motor.map_err(|error| Failure::new("--body", error))?);
        show.iter().for_each(|&layer| graph.draw(layer, &mut shapes));
    }
    let figures = file.spawns.iter().map(|spawn| {
        let is_player = spawn.role == Role::Player;
        let [width, height] = size_of_body(if is_player { &player_body } else { &enemy_body });
        let left = spawn.at.column as f32;
        let top = spawn.at.row as f32;
        let centre = match file.world {
            World::Platformer => [left + 0.5, top + 1.0 - height / 2.0],
            _ => [left + width.ceil() / 2.0, top + height.ceil() / 2.0],
        };
        Figure { is_player, ..Figure::enemy(Observation::new(centre, [width, height])) }
    });
    Ok(Subject {
        caption: summary(file),
        figures: figures.collect(),
        shapes,
        outlines: show.contains(&Layer::Bodies),
        scale: flags.report.scale,
        ..Subject::new(&file.name, file.world, &file.level)
    })
}
