//! `baddie replay`: plays a recording, and names the first tick that differs.

use baddie_files::{Vocabulary, read_recording};
use serde::Serialize;

use crate::console::{self, Answer};
use crate::failure::{Failure, Result};
use crate::flags::Replay;

#[derive(Serialize)]
struct Report {
    matches: bool,
    ticks: usize,
    first_difference: Option<u64>,
}

pub fn replay(Replay { file, json }: &Replay) -> Result<Answer> {
    let (recording, blueprints) = read_recording(file, &Vocabulary::default())?;
    let first_difference =
        recording.first_difference(&blueprints).map_err(|error| Failure::in_file(file, error))?;
    let report = Report { matches: first_difference.is_none(), ticks: recording.ticks(), first_difference };
    let all = console::count(report.ticks, "tick");
    let answer = match (json, first_difference) {
        (true, _) => Answer::json(&report)?,
        (false, None) => Answer::lines([format!("matches: {all}")]),
        (false, Some(tick)) => Answer::lines([format!("differs: first at tick {tick}, of {all}")]),
    };
    Ok(answer.no_if(!report.matches))
}
