//! `baddie run`: plays a scene to its end.

use std::io::Write;

use baddie::{Error, Event, Limit, Recording, Sim};
use baddie_files::{Playback, Scene};

use super::ending::{Battle, Ending, Fate};
use super::filming::{animate, draw, name_tags};
use crate::console::{self, Answer};
use crate::failure::{Failure, Result};
use crate::flags::Run;
use crate::output::Outputs;
use crate::picture::{self, Figure, Mark, Subject, Trails};
use crate::trace;

pub fn run(flags: &Run) -> Result<Answer> {
    let mut scene = flags.scene()?;
    let inputs = [flags.reading.inputs(&flags.file, &scene.level), scene.linked_files.clone()].concat();
    let mut outputs = Outputs::open_with(&flags.report, &flags.motion, flags.record.as_deref(), &inputs)?;
    if !flags.names_a_scene() && (scene.players.is_empty() || scene.enemies.is_empty()) {
        complete(flags, &mut scene)?;
    }
    let mut playback = Playback::new(&scene).map_err(|error| Failure::in_file(&flags.file, error))?;
    // A run repeats exactly, so the animation replays it and no frames need be kept.
    let replay = outputs.gif.is_some().then(|| playback.clone());
    let starts: Vec<_> = playback.sim().actors().map(|actor| Figure::from(actor).faded()).collect();

    let limit = scene.ticks.unwrap_or_else(|| default_ticks(&scene));
    let mut fates = Fate::of_everyone(playback.sim());
    let mut trails = Trails::default();
    let mut recording = flags.record.is_some().then(|| Recording::new(playback.sim()));
    let mut out_of_sync = None;
    let mut battle = None;
    let mut limits = Vec::new();
    loop {
        let sim = playback.sim();
        Fate::note(&mut fates, sim);
        warn_of_limits(sim, &mut limits);
        if outputs.has_pictures() {
            trails.follow(sim);
        }
        if let Some(file) = &mut outputs.trace {
            file.write(|out| trace::write_tick(out, sim))?;
        }
        battle = battle.or_else(|| Battle::of(sim));
        if playback.is_over() || battle.is_some_and(|battle| battle.is_decided(sim)) || sim.tick() >= limit {
            break;
        }
        let result = step(playback.prepare(), recording.as_mut(), flags.sync_test);
        out_of_sync = out_of_sync.or(result.err());
    }
    if let Some((file, recording)) = outputs.saved.as_mut().zip(recording) {
        file.write(|out| out.write_all(&recording.to_bytes()))?;
    }
    let sim = playback.sim();
    let ending = Ending::new(&scene, sim, fates, battle);

    if outputs.has_pictures() {
        let last = Subject {
            caption: ending.headline.clone(),
            figures: sim.actors().map(Figure::from).collect(),
            teams: picture::teams_of(sim),
            missiles: sim.missiles(),
            trails,
            marks: ending.refusals.iter().cloned().map(Mark::Refused).collect(),
            shapes: draw(sim, flags.report.show.iter().copied()),
            scale: flags.report.scale,
            ..Subject::new(&scene.level.name, sim.world(), sim.level())
        };
        if let (Some(file), Some(replay)) = (&mut outputs.gif, replay) {
            let focus = sim.actors().find(|actor| ending.was_caught_by(actor));
            file.write(|out| animate(out, replay, (&last, sim.tick()), focus, &flags.report.show))?;
        }
        if let Some((format, file)) = &mut outputs.picture {
            let still = Subject { figures: [starts, last.figures].concat(), names: name_tags(sim), ..last };
            file.write(|out| picture::write_still(out, *format, &still))?;
        }
    }
    outputs.keep()?;
    match &out_of_sync {
        Some(error) => console::message(format_args!("the sync test failed: {error}")),
        None if flags.sync_test => console::note("the sync test passed: every tick came out the same twice"),
        None => {}
    }
    let answer = if flags.report.json { Answer::json(&ending)? } else { Answer::lines(ending.lines()) };
    Ok(answer.no_if(out_of_sync.is_some()))
}

/// Each is told of once.
fn warn_of_limits(sim: &Sim, told: &mut Vec<Limit>) {
    for event in sim.events() {
        if let Event::Limited { actor, limit, .. } = *event
            && !told.contains(&limit)
        {
            told.push(limit);
            console::warning(format_args!(
                "on tick {}, {} met a limit: {limit}",
                sim.tick(),
                trace::name_of(sim, actor)
            ));
        }
    }
}

/// The tick is taken even if it fails the sync test, so that a recording shows what happened.
fn step(sim: &mut Sim, recording: Option<&mut Recording>, sync_test: bool) -> std::result::Result<(), Error> {
    match (recording, sync_test) {
        (None, false) => _ = sim.step(),
        (None, true) => _ = sim.step_twice()?,
        (Some(recording), false) => _ = recording.step(sim)?,
        (Some(recording), true) => {
            let before = sim.snapshot();
            let verdict = sim.step_twice().map(drop);
            sim.restore(&before)?;
            recording.step(sim)?;
            verdict?;
        }
    }
    Ok(())
}

/// Picks the cells that neither the level nor the flags give, and says so.
fn complete(flags: &Run, scene: &mut Scene) -> Result<()> {
    let (missing, fix) = match (scene.players.first(), scene.enemies.is_empty()) {
        (None, true) => ("spawns", "`--enemy C,R` and `--player C,R`"),
        (None, false) => ("player spawn", "`--player C,R`"),
        (Some(_), _) => ("enemy spawn", "`--enemy C,R`"),
    };
    let picked = scene.missing_cast().map_err(|error| Failure::in_file(&flags.file, error))?;
    let cast = picked.ok_or_else(|| {
        let message = format!(
            "the level has no {missing}, and no route was found between cells to start in; give {fix}, or check the terrain with `baddie inspect`"
        );
        Failure::in_file(&flags.file, message)
    })?;
    let enemies = cast.enemies.iter().map(|at| format!("--enemy {at}"));
    let chosen: Vec<_> = enemies.chain(cast.player.map(|at| format!("--player {at}"))).collect();
    console::note(format!(
        "the level has no {missing}; picked `{}`, for a long chase that has a route",
        chosen.join(" ")
    ));
    scene.recast(&cast);
    Ok(())
}

/// A minute, or a second for every two columns and rows if that is longer.
fn default_ticks(scene: &Scene) -> u64 {
    let level = &scene.level.level;
    let seconds = ((level.width() + level.height()).unsigned_abs() / 2).max(60);
    u64::from(seconds * scene.tick_rate)
}
