//! `baddie replay`: names the first tick of a recording that differs, and shows the run as it was.

use std::io;

use baddie::{Recording, Replayed, Sim};
use baddie_files::{Vocabulary, read_recording};
use serde::Serialize;

use super::filming::{Steps, animate, draw, name_tags};
use crate::console::{self, Answer};
use crate::failure::{Failure, Result};
use crate::flags::Replay;
use crate::output::Outputs;
use crate::picture::{self, Figure, Subject, Trails};
use crate::trace;

#[derive(Serialize)]
struct Report {
    matches: bool,
    ticks: usize,
    first_difference: Option<u64>,
    version: u8,
}

/// A recording that is being played as it was recorded.
#[derive(Clone)]
struct Rerun<'a> {
    recording: &'a Recording,
    sim: Sim,
    played: usize,
    /// The first tick that could not be played so.
    strayed: Option<u64>,
}

pub fn replay(flags: &Replay) -> Result<Answer> {
    let in_file = |error| Failure::in_file(&flags.file, error);
    let (recording, blueprints) = read_recording(&flags.file, &Vocabulary::default())?;
    let mut outputs = Outputs::open(&flags.report, &flags.motion, std::slice::from_ref(&flags.file))?;
    let first_difference = recording.first_difference(&blueprints).map_err(in_file)?;
    if outputs.has_pictures() || outputs.trace.is_some() {
        let sim = recording.start(&blueprints).map_err(in_file)?;
        show(flags, Rerun { recording: &recording, sim, played: 0, strayed: None }, &mut outputs)?;
    }
    outputs.keep()?;
    let report = Report {
        matches: first_difference.is_none(),
        ticks: recording.ticks(),
        first_difference,
        version: recording.version(),
    };
    let answer = if flags.report.json { Answer::json(&report)? } else { Answer::lines(report.lines()) };
    Ok(answer.no_if(!report.matches))
}

impl Report {
    fn lines(&self) -> Vec<String> {
        let all = console::count(self.ticks, "tick");
        let Some(tick) = self.first_difference else { return vec![format!("matches: {all}")] };
        let mut lines = vec![format!("differs: first at tick {tick}, of {all}")];
        if self.version < Recording::VERSION {
            lines.push(format!(
                "an earlier version of baddie made this recording (format {}), and its enemies may have decided otherwise",
                self.version
            ));
        }
        lines
    }
}

/// Writes the trace and the pictures.
fn show(flags: &Replay, mut rerun: Rerun<'_>, outputs: &mut Outputs) -> Result<()> {
    let again = outputs.gif.is_some().then(|| rerun.clone());
    let starts: Vec<_> = rerun.sim.actors().map(|actor| Figure::from(actor).faded()).collect();
    let mut trails = Trails::default();
    loop {
        if outputs.has_pictures() {
            trails.follow(&rerun.sim);
        }
        if let Some(file) = &mut outputs.trace {
            file.write(|out| trace::write_tick(out, &rerun.sim))?;
        }
        if rerun.played == rerun.recording.ticks() {
            break;
        }
        rerun.advance().map_err(|error| Failure::in_file(&flags.file, error))?;
    }
    if let Some(tick) = rerun.strayed {
        let cause = if rerun.recording.has_decisions() {
            "bodies now move otherwise"
        } else {
            "the recording does not hold what its enemies decided"
        };
        console::warning(format!("from tick {tick}, what is shown is not what was recorded: {cause}"));
    }
    if !outputs.has_pictures() {
        return Ok(());
    }
    let sim = &rerun.sim;
    let ticks = rerun.played as u64;
    let title = flags.file.file_name().unwrap_or_default().to_string_lossy();
    let last = Subject {
        caption: format!("a replay of {}", console::duration(ticks, sim.tick_rate())),
        figures: sim.actors().map(Figure::from).collect(),
        teams: picture::teams_of(sim),
        missiles: sim.missiles(),
        trails,
        shapes: draw(sim, flags.report.show.iter().copied()),
        scale: flags.report.scale,
        ..Subject::new(&title, sim.world(), sim.level())
    };
    if let (Some(file), Some(again)) = (&mut outputs.gif, again) {
        file.write(|out| animate(out, again, (&last, ticks), None, &flags.report.show))?;
    }
    if let Some((format, file)) = &mut outputs.picture {
        let still = Subject { figures: [starts, last.figures].concat(), names: name_tags(sim), ..last };
        file.write(|out| picture::write_still(out, *format, &still))?;
    }
    Ok(())
}

impl Steps for Rerun<'_> {
    fn sim(&self) -> &Sim {
        &self.sim
    }

    fn advance(&mut self) -> io::Result<()> {
        let replayed =
            self.recording.play_as_recorded(self.played, &mut self.sim).map_err(io::Error::other)?;
        self.played += 1;
        self.strayed = self.strayed.or((replayed == Replayed::Different).then(|| self.sim.tick()));
        Ok(())
    }
}
