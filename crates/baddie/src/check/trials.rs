//! Runs a brain against still players whom its body can reach, and finds where it fails.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use super::map::{Ground, Map, Start};
use super::{Check, Finding, Kind, Report, Stage, Watcher, cells};
use crate::{ActorId, AnyBody, Brain, Cell, Error, Event, Placement, Sim, SimConfig, Tile, Vec2};

/// A run ends when the enemy has come to no new cell for this many seconds, or for the time that it
/// takes to cover `PATIENT_TILES` if that is longer.
const PATIENCE: f32 = 20.0;
const PATIENT_TILES: f32 = 80.0;
/// An enemy that ends by keeping within this many tiles of one place has stuck.
const FIDGET: f32 = 1.5;
/// How many seconds of the way to a death are kept.
const LAST_MOMENTS: usize = 2;

/// The runs that ended alike in one place. The finding is that of the first.
struct Failures {
    finding: Finding,
    trip: [Cell; 2],
    count: usize,
}

pub(super) fn run(
    check: &Check<'_>,
    brain: &Brain,
    (map, starts): (&Map<'_>, &[Start]),
    report: &mut Report,
    watch: &mut Watcher<'_>,
) -> Result<Vec<Finding>, Error> {
    let config = SimConfig { tick_rate: check.tick_rate, ..SimConfig::default() };
    let mut base = Sim::with_config(check.body.world(), check.level.clone(), config)?;
    if let Ground::Side(graph, _) = &map.ground {
        base.add_graph(graph.graph.clone().into_owned());
    }
    let mut groups: Vec<Failures> = Vec::new();
    for (done, start) in starts.iter().enumerate() {
        let enemy =
            base.add_enemy(Placement::new("enemy", start.cell).with_body(check.body.clone()), brain.clone())?;
        let mut targets = map.cells(&map.reach(std::slice::from_ref(start)).onward);
        // A player would take a pickup, and so change what is being tried.
        targets.retain(|&cell| {
            cell != start.rest && !matches!(map.level.tile(cell), Tile::Heart | Tile::Pill | Tile::Health)
        });
        let count = check.targets.min(targets.len());
        for index in 0..count {
            watch(Stage::Brain, done * count + index, starts.len() * count);
            let (mut sim, target) = (base.clone(), targets[(2 * index + 1) * targets.len() / (2 * count)]);
            let body = check.player_body.clone().unwrap_or_else(|| AnyBody::of(check.body.world()));
            if sim.add_player(Placement::new("player", target).with_body(body)).is_err() {
                continue;
            }
            let Some(ending) = play(&mut sim, enemy, patience(&check.body)) else { continue };
            report.runs += 1;
            match ending {
                Ok(()) => report.catches += 1,
                Err(finding) => file(&mut groups, finding, [start.cell, target]),
            }
        }
        base.remove(enemy)?;
    }
    groups.sort_by_key(|group| Reverse(group.count));
    let finish = |Failures { finding, trip: [from, to], count }| {
        let reason = format!("{} in {count} of {} runs, as from {from} to {to}", finding.reason, report.runs);
        Finding { reason, ..finding }
    };
    Ok(groups.into_iter().map(finish).collect())
}

fn patience(body: &AnyBody) -> f32 {
    let speed = match body {
        AnyBody::Platformer(body) => body.run_speed,
        AnyBody::Topdown(body) => body.speed,
        AnyBody::Flight(body) => body.speed,
    };
    PATIENCE.max(PATIENT_TILES / speed)
}

/// `None` if the player dies by itself, which says nothing about the brain.
fn play(sim: &mut Sim, enemy: ActorId, patience: f32) -> Option<Result<(), Finding>> {
    let patience = (patience * sim.tick_rate() as f32) as usize;
    let (mut visited, mut recent, mut idle) = (BTreeSet::new(), VecDeque::new(), 0);
    while idle < patience {
        sim.step();
        let actor = sim.actor(enemy)?;
        recent.push_back((actor.cell(), actor.observation().position()));
        recent.drain(..recent.len().saturating_sub(patience / 2));
        idle = if visited.insert(actor.cell()) { 0 } else { idle + 1 };
        for event in sim.events() {
            match *event {
                Event::Caught { .. } | Event::Hurt { .. } => return Some(Ok(())),
                Event::Died { actor, .. } if actor != enemy => return None,
                Event::Died { cause, .. } => {
                    let last = recent.iter().rev().take(LAST_MOMENTS * sim.tick_rate() as usize).rev();
                    let at = actor.cell();
                    let at = Cell { row: at.row.clamp(0, sim.level().height() - 1), ..at };
                    let finding = Finding::new(Kind::Dies, vec![at], format!("it dies ({cause})"));
                    return Some(Err(Finding { path: path(sim, last.map(|step| step.1)), ..finding }));
                }
                _ => {}
            }
        }
    }
    let actor = sim.actor(enemy)?;
    let here = actor.observation().position();
    let is_near =
        |(_, place): &(Cell, Vec2)| (place.x - here.x).abs().max((place.y - here.y).abs()) <= FIDGET;
    Some(Err(if recent.iter().all(is_near) {
        Finding::new(Kind::Sticks, vec![actor.cell()], format!("it stops in the state `{}`", actor.state()))
    } else {
        let cells =
            cells::sorted(recent.iter().map(|step| step.0).filter(|&cell| sim.level().contains(cell)));
        let finding = Finding::new(Kind::Circles, cells, "it goes round and round");
        Finding { path: path(sim, recent.iter().map(|step| step.1)), ..finding }
    }))
}

/// A line through the last of some places, from after any crossing of a joined edge.
fn path(sim: &Sim, places: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut places: Vec<_> = places.collect();
    places.dedup();
    let [width, height] = [sim.level().width(), sim.level().height()].map(|side| side as f32 / 2.0);
    let lines = places.chunk_by(|a, b| (a.x - b.x).abs() <= width && (a.y - b.y).abs() <= height);
    lines.last().unwrap_or_default().to_vec()
}

fn file(groups: &mut Vec<Failures>, finding: Finding, trip: [Cell; 2]) {
    let is_beside = |other: &Cell| (-1..=1).any(|step| cells::has(&finding.cells, other.plus([step, 0])));
    let is_alike = |group: &&mut Failures| {
        group.finding.reason == finding.reason && group.finding.cells.iter().any(is_beside)
    };
    match groups.iter_mut().find(is_alike) {
        Some(group) => group.count += 1,
        None => groups.push(Failures { finding, trip, count: 1 }),
    }
}
