//! The answer of `check` as JSON.

use baddie::check::{Enemy, Finding, Fix, Kind};
use baddie::{Cell, ParamValue};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Checked;

#[derive(Serialize)]
pub struct Project<'a> {
    #[serde(flatten)]
    main: Level<'a>,
    failed: &'a [Kind],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    levels: Vec<Level<'a>>,
}

#[derive(Serialize)]
struct Level<'a> {
    level: &'a str,
    world: &'a str,
    enemies: Vec<Value>,
    starts: &'a [Cell],
    reachable: &'a [Cell],
    unreachable: &'a [Cell],
    traps: &'a [Cell],
    findings: Vec<Entry<'a>>,
    runs: usize,
    catches: usize,
    moving_platforms: usize,
    ran_out_of_effort: bool,
}

#[derive(Serialize)]
struct Entry<'a> {
    kind: Kind,
    at: Cell,
    cells: &'a [Cell],
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    enemy: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sealed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    jump: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Value>,
}

impl<'a> Project<'a> {
    pub(super) fn new(main: &'a Checked, all: &'a [Checked], failed: &'a [Kind]) -> Self {
        Self { main: level(main), failed, levels: all.iter().filter(|_| all.len() > 1).map(level).collect() }
    }
}

fn level(Checked { scene, report, .. }: &Checked) -> Level<'_> {
    let file = &scene.level;
    let enemy = |Enemy { name, at, body, brain, fate, .. }: &Enemy| json!({ "name": name, "at": at, "world": body.world().name(), "brain": brain, "fate": fate });
    Level {
        level: &file.name,
        world: file.world.name(),
        enemies: report.enemies.iter().map(enemy).collect(),
        starts: &report.starts,
        reachable: &report.reachable,
        unreachable: &report.unreachable,
        traps: &report.traps,
        findings: report.findings.iter().map(|finding| entry(finding, &report.enemies)).collect(),
        runs: report.runs,
        catches: report.catches,
        moving_platforms: file.moving_platforms,
        ran_out_of_effort: report.ran_out_of_effort,
    }
}

fn entry<'a>(finding: &'a Finding, enemies: &'a [Enemy]) -> Entry<'a> {
    let jump = finding.refusal.as_ref();
    Entry {
        kind: finding.kind,
        at: finding.at,
        cells: &finding.cells,
        reason: &finding.reason,
        enemy: finding.enemy.map(|index| enemies[index].name.as_str()),
        sealed: finding.is_sealed,
        jump: jump.map(|jump| json!({ "from": jump.from, "to": jump.to, "reason": jump.reason.name() })),
        fix: finding.fix.as_ref().and_then(fix),
    }
}

fn fix(fix: &Fix) -> Option<Value> {
    let setting = |(key, value): &(&str, ParamValue)| match *value {
        ParamValue::Number(number) => Some((key.to_string(), number.into())),
        ParamValue::Switch(switch) => Some((key.to_string(), switch.into())),
        _ => None,
    };
    match fix {
        Fix::Body { settings, .. } => {
            Some(json!({ "body": settings.iter().filter_map(setting).collect::<Map<String, Value>>() }))
        }
        Fix::Clear(cells) => Some(json!({ "clear": cells })),
        _ => None,
    }
}
