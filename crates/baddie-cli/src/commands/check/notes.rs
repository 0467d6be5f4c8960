//! What a check assumed or left out.

use std::collections::BTreeMap;

use baddie::check::Fate;

use super::Checked;
use crate::console::{self, count};
use crate::flags::Check;

/// A note that holds for more levels than this counts them, and does not name them.
const MOST_NAMED: usize = 3;

/// Says each thing once, however many levels it holds for.
pub(super) fn mention(flags: &Check, levels: &[Checked]) {
    let warnings = |level: &Checked| level.scene.level.warnings.clone();
    match levels {
        [level] => crate::setup::mention_doubts(&level.scene.level),
        _ => gathered(levels, warnings).for_each(console::warning),
    }
    gathered(levels, |level| notes(flags, level, levels.len() == 1)).for_each(console::note);
}

fn gathered(levels: &[Checked], say: impl Fn(&Checked) -> Vec<String>) -> impl Iterator<Item = String> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for level in levels {
        say(level).into_iter().for_each(|text| names.entry(text).or_default().push(level.name()));
    }
    names.into_iter().map(|(text, names)| match names.len() {
        ..=MOST_NAMED => format!("{}: {text}", names.join(", ")),
        many => format!("{}: {text}", count(many, "level")),
    })
}

fn notes(flags: &Check, level: &Checked, is_alone: bool) -> Vec<String> {
    let report = &level.report;
    let mut notes = Vec::from_iter(level.scene.level.moving_platform_note());
    if report.enemies.iter().all(|enemy| enemy.fate == Fate::BadSpawn) && !report.starts.is_empty() {
        let cause = if report.enemies.is_empty() {
            "there is no enemy spawn"
        } else {
            "no enemy can start where it was put"
        };
        let place = match report.starts[..] {
            [start] if is_alone => format!("at {start}"),
            _ if !level.scene.players.is_empty() => "at the player's spawn".into(),
            _ if level.has_entrances => "in the largest area and at each gap in the edges".into(),
            _ => "in the largest area".into(),
        };
        let body = if flags.reading.body.is_some() { "" } else { ", with the default body" };
        let fix = if is_alone { "; `--from C,R` chooses another cell" } else { "" };
        notes.push(format!("{cause}, so the check starts {place}{body}{fix}"));
    }
    if flags.brain.is_some() && report.runs == 0 {
        notes.push("`--brain` was not run, as no enemy of its world has anywhere to go".into());
    }
    if report.ran_out_of_effort && flags.effort > 0 {
        notes.push("the search for fixes was cut short, so some may be missing or too large; a higher `--effort` goes further".into());
    }
    notes
}
