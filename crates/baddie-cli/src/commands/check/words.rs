//! What `check` says of one level, for a person to read.

use baddie::Role;
use baddie::check::{Enemy, Fate, Finding, Kind, Report};

use super::Checked;
use crate::console::count;
use crate::flags::Check;

/// Without `--all`, this many findings of each kind are listed.
const MOST_LISTED: usize = 8;
/// This many spawns are named for a fate.
const MOST_NAMED: usize = 4;

/// The findings with the numbers that a picture gives them. Sealed areas have none.
pub(super) fn numbered(report: &Report) -> impl Iterator<Item = (usize, &Finding)> {
    (1..).zip(report.findings.iter().filter(|finding| !finding.is_sealed))
}

pub(super) fn summary(report: &Report) -> String {
    let reachable = report.reachable.len();
    let total = report.reachable.len() + report.unreachable.len();
    match (total, report.traps.len()) {
        (0, _) => "the body has nowhere to stand".into(),
        (_, 0) => format!("{reachable} of {} reachable", count(total, "cell")),
        (_, traps) => {
            format!("{reachable} of {} reachable, {traps} of them with no way back", count(total, "cell"))
        }
    }
}

pub(super) fn describe(flags: &Check, level: &Checked) -> Vec<String> {
    let report = &level.report;
    let most = if flags.all { usize::MAX } else { MOST_LISTED };
    let mut lines = vec![format!("{}: {}", level.name(), summary(report))];
    for &kind in Kind::ALL {
        let mut findings = numbered(report).filter(|(_, finding)| finding.kind == kind);
        lines.extend(findings.by_ref().take(most).flat_map(|numbered| entry(level, numbered)));
        let left = findings.count();
        lines.extend((left > 0).then(|| format!("     and {left} more of this kind, which `--all` lists")));
    }
    lines.extend(report.findings.is_empty().then(|| "     no findings".into()));
    let sealed: Vec<_> = report.findings.iter().filter(|finding| finding.is_sealed).collect();
    if !sealed.is_empty() {
        let cells = count(sealed.iter().map(|finding| finding.cells.len()).sum(), "cell");
        let places = places(sealed.iter().map(|finding| finding.at), most);
        lines.push(format!("     walled off: {} ({cells}), at {places}", count(sealed.len(), "area")));
    }
    let named = if flags.all { usize::MAX } else { MOST_NAMED };
    let runs = fates(report.enemies.iter(), named).into_iter().chain(trials(flags, [report]));
    lines.extend(runs.map(|line| format!("     {line}")));
    lines
}

/// One finding, and its fix.
pub(super) fn entry(level: &Checked, (number, finding): (usize, &Finding)) -> Vec<String> {
    let Finding { kind, at, cells, reason, fix, .. } = finding;
    let is_area = matches!(kind, Kind::Unreachable | Kind::Trap | Kind::Safe);
    let size = if is_area { format!(" ({})", count(cells.len(), "cell")) } else { String::new() };
    let mut lines = vec![format!("{number:>3}. {kind} at {at}{size}: {reason}{}", whose(level, finding))];
    lines.extend(fix.iter().map(|fix| format!("     fix: {fix}")));
    if fix.is_none() && matches!(kind, Kind::Unreachable | Kind::Trap) && !level.report.ran_out_of_effort {
        lines.push("     no small change to the body mends it".into());
    }
    lines
}

/// Says which enemy a finding is about, where that is not plain.
fn whose(level: &Checked, finding: &Finding) -> String {
    let enemies = &level.report.enemies;
    let Some((index, enemy)) = finding.enemy.map(|index| (index, &enemies[index])) else {
        return String::new();
    };
    let spawn = level.scene.level.spawns_of(Role::Enemy).nth(index).filter(|spawn| spawn.name != "enemy");
    let name = spawn.map_or(&enemy.name, |spawn| &spawn.name);
    match finding.kind {
        Kind::Unreachable | Kind::Trap | Kind::Tight
            if enemies.iter().any(|other| other.body != enemy.body) =>
        {
            format!(" [the body of `{name}` at {}]", enemy.at)
        }
        Kind::Unreachable | Kind::Trap | Kind::Tight => String::new(),
        _ if spawn.is_none() && enemy.brain == "hunter" => String::new(),
        _ => format!(" [`{name}`, {} {}]", enemy.body.world(), enemy.brain),
    }
}

/// What becomes of the enemies that were run against a player, with up to `named` spawns for each fate.
pub(super) fn fates<'a>(enemies: impl Iterator<Item = &'a Enemy> + Clone, named: usize) -> Option<String> {
    let words = [
        (Fate::Reaches, "gets to the player", "get to the player"),
        (Fate::Misses, "does not find the player", "do not find the player"),
        (Fate::NoRoute, "has no route to the player", "have no route to the player"),
        (Fate::Dies, "dies", "die"),
        (Fate::BadSpawn, "cannot start", "cannot start"),
        (Fate::NoPlayer, "has no player to go after", "have no player to go after"),
    ];
    let parts = words.into_iter().filter_map(|(fate, one, many)| {
        let spawns = Vec::from_iter(enemies.clone().filter(|enemy| enemy.fate == fate).map(|enemy| enemy.at));
        let is_named = named > 0 && matches!(fate, Fate::Misses | Fate::NoRoute);
        let aside =
            if is_named { format!(" ({})", places(spawns.iter().copied(), named)) } else { String::new() };
        (!spawns.is_empty())
            .then(|| format!("{} {}{aside}", spawns.len(), if spawns.len() == 1 { one } else { many }))
    });
    let parts = Vec::from_iter(parts);
    (!parts.is_empty()).then(|| format!("enemies: {}", parts.join(", ")))
}

/// How the brain of `--brain` did.
pub(super) fn trials<'a>(flags: &Check, reports: impl IntoIterator<Item = &'a Report>) -> Option<String> {
    let (catches, runs) = reports
        .into_iter()
        .fold((0, 0), |(catches, runs), report| (catches + report.catches, runs + report.runs));
    flags
        .brain
        .as_ref()
        .map(|brain| format!("`{brain}` got to the player in {catches} of {}", count(runs, "run")))
}

fn places(mut cells: impl Iterator<Item = baddie::Cell>, most: usize) -> String {
    let mut places = Vec::from_iter(cells.by_ref().take(most).map(|cell| cell.to_string()));
    places.extend(cells.next().map(|_| "and elsewhere".into()));
    places.join(" ")
}
