//! What `check` says of a project: the findings that matter most, and then a summary of them all.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use baddie::check::{Finding, Kind};

use super::{Checked, words};
use crate::console::count;
use crate::flags::Check;

/// Without `--all`, this many findings of the whole project are listed.
const MOST_LISTED: usize = 10;

pub(super) fn describe(flags: &Check, levels: &[Checked]) -> Vec<Vec<String>> {
    let mut sections = if flags.all {
        levels.iter().map(|level| words::describe(flags, level)).collect()
    } else {
        most_pressing(flags, levels)
    };
    sections.push(summary(flags, levels));
    sections
}

/// Least for what a designer should see first: what fails the check, then what befalls the enemies that
/// were placed, and of two alike the larger.
fn rank(flags: &Check, level: &Checked, finding: &Finding) -> impl Ord + use<> {
    let is_of_ground = matches!(finding.kind, Kind::Unreachable | Kind::Trap | Kind::Tight);
    let kind = if finding.kind == Kind::Trap { Kind::Unreachable } else { finding.kind };
    let is_supposed = is_of_ground && level.report.enemies.is_empty();
    (
        !super::fails_on(flags, finding.kind),
        finding.is_sealed,
        is_supposed,
        kind,
        Reverse(finding.cells.len()),
    )
}

/// A section for each level that has one of them. Findings keep the numbers of that level's picture.
fn most_pressing(flags: &Check, levels: &[Checked]) -> Vec<Vec<String>> {
    let all = levels
        .iter()
        .enumerate()
        .flat_map(|(index, level)| words::numbered(&level.report).map(move |numbered| (index, numbered)));
    let mut chosen = Vec::from_iter(all);
    chosen.sort_by_key(|&(index, (_, finding))| rank(flags, &levels[index], finding));
    let left = chosen.split_off(MOST_LISTED.min(chosen.len())).len();
    let mut sections = Vec::new();
    while let Some(&(first, _)) = chosen.first() {
        let level = &levels[first];
        let mut own =
            Vec::from_iter(chosen.extract_if(.., |(index, _)| *index == first).map(|found| found.1));
        own.sort_by_key(|&(number, _)| number);
        let heading = format!("{}: {}", level.name(), words::summary(&level.report));
        sections.push(
            [heading]
                .into_iter()
                .chain(own.into_iter().flat_map(|found| words::entry(level, found)))
                .collect(),
        );
    }
    if left > 0 {
        sections.push(vec![format!("and {left} more, which `--all` lists; `--level NAME` shows one level")]);
    }
    sections
}

fn summary(flags: &Check, levels: &[Checked]) -> Vec<String> {
    let (mut faulty, sound): (Vec<_>, Vec<_>) =
        levels.iter().partition(|level| !level.report.findings.is_empty());
    faulty.sort_by_key(|level| level.report.findings.iter().map(|finding| rank(flags, level, finding)).min());
    let findings = || levels.iter().flat_map(|level| &level.report.findings);
    let mut lines = vec![match faulty.len() {
        0 => format!("summary: no findings in {}", count(levels.len(), "level")),
        some => format!("summary: {} in {some} of {}", tally(findings()), count(levels.len(), "level")),
    }];
    let width = faulty.iter().map(|level| level.name().chars().count()).max().unwrap_or(0);
    let row =
        |level: &&Checked| format!("  {:width$}  {}", level.name(), tally(level.report.findings.iter()));
    lines.extend(faulty.iter().map(row));
    if !faulty.is_empty() && !sound.is_empty() {
        lines.push(format!(
            "no findings: {}",
            Vec::from_iter(sound.iter().map(|level| level.name())).join(", ")
        ));
    }
    lines.extend(words::fates(levels.iter().flat_map(|level| &level.report.enemies), 0));
    lines.extend(words::trials(flags, levels.iter().map(|level| &level.report)));

    let mut fixes = BTreeMap::<_, usize>::new();
    let of_body = findings().filter_map(|finding| finding.fix.as_ref());
    for fix in of_body.filter(|fix| matches!(fix, baddie::check::Fix::Body { .. })) {
        *fixes.entry(fix.to_string()).or_default() += 1;
    }
    let commonest =
        fixes.into_iter().min_by_key(|&(_, times)| Reverse(times)).filter(|&(_, times)| times > 1);
    lines.extend(commonest.map(|(fix, times)| format!("commonest fix, for {times} findings: {fix}")));
    lines
}

/// Such as `1 cut-off, 3 unreachable, 2 walled off`.
fn tally<'a>(findings: impl Iterator<Item = &'a Finding>) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    findings.for_each(|finding| *counts.entry((finding.is_sealed, finding.kind)).or_default() += 1);
    let part = |((is_sealed, kind), number): ((bool, Kind), usize)| {
        format!("{number} {}", if is_sealed { "walled off" } else { kind.name() })
    };
    Vec::from_iter(counts.into_iter().map(part)).join(", ")
}
