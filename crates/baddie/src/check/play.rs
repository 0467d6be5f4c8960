//! Runs one enemy in a simulation, as a game would, and says how that ends.

use std::collections::{BTreeSet, VecDeque};

use super::enemy::Spawn;
use super::map::{Ground, Map};
use super::{Check, Fate, Finding, Kind, cells};
use crate::level::machinery::{Block, Machinery};
use crate::sim::Range;
use crate::{
    Actor, ActorId, AnyBody, Cell, Death, Error, Event, HunterState, Placement, Sim, SimConfig, Vec2,
};

/// A chase ends when the enemy has come to no new cell for this many seconds, or for the time that it
/// takes to cover `PATIENT_TILES` if that is longer.
const PATIENCE: f32 = 20.0;
const PATIENT_TILES: f32 = 80.0;
/// The most seconds that are added to that for a moving part, which is as far as a hunter plans.
const LONGEST_WAIT: usize = crate::platformer::HORIZON as usize / 10;
/// A brain that may wander is given this many seconds, or one for every two columns and rows.
const WANDERING: i32 = 60;
/// The most seconds that a beat is followed, or a search waited for.
const LONGEST: usize = 3600;
/// An enemy that ends by keeping within this many tiles of one place has stuck.
const FIDGET: f32 = 1.5;
/// How many seconds of the way to a death are kept.
const LAST_MOMENTS: usize = 2;

/// One run.
#[derive(Default)]
pub(super) struct Course {
    pub visited: Vec<Cell>,
    /// Whether it caught or struck the player.
    pub has_reached: bool,
    /// Whether the player died by itself, which says nothing about the brain.
    pub has_lost_player: bool,
    pub failure: Option<Ending>,
}

pub(super) struct Ending {
    pub finding: Finding,
    pub state: &'static str,
}

/// A simulation with nobody in it, which has the map's graph.
pub(super) fn empty_sim(check: &Check<'_>, map: &Map<'_>) -> Result<Sim, Error> {
    let mut sim = new_sim(check)?;
    if let Ground::Side(graph, _) = &map.ground {
        sim.add_graph(graph.graph.clone().into_owned());
    }
    Ok(sim)
}

/// No map says where it can go, so it is only run.
pub(super) fn fate_of_floater(
    check: &Check<'_>,
    spawn: &Spawn,
    player: Option<&Placement>,
) -> Result<Fate, Error> {
    let mut sim = new_sim(check)?;
    player.iter().try_for_each(|&player| sim.add_player(player.clone()).map(drop))?;
    Ok(match sim.add_enemy(spawn.placement.clone(), spawn.brain.clone()) {
        Err(_) => Fate::BadSpawn,
        Ok(_) if player.is_none() => Fate::NoPlayer,
        Ok(enemy) if play(&mut sim, enemy, &spawn.body, Range::Anywhere).has_reached => Fate::Reaches,
        Ok(_) => Fate::Misses,
    })
}

fn new_sim(check: &Check<'_>) -> Result<Sim, Error> {
    let config = SimConfig { tick_rate: check.tick_rate, ..SimConfig::default() };
    Sim::with_config(check.body.world(), check.level.clone(), config)
}

pub(super) fn play(sim: &mut Sim, enemy: ActorId, body: &AnyBody, range: Range) -> Course {
    let rate = sim.tick_rate() as usize;
    let [width, height] = sim.level().sides();
    // It may have to wait for a part to come all the way round.
    let laps = sim.level().machinery().into_iter().flat_map(Machinery::blocks).map(Block::period);
    let wait = laps.max().unwrap_or(0).min((LONGEST_WAIT * rate) as u64) as usize;
    let patience = (patience(body) * rate as f32) as usize + wait;
    let mut course = Course::default();
    let mut visited = BTreeSet::new();
    let mut recent = VecDeque::new();
    let mut last_new = 0;
    let mut death = None;
    for tick in 0.. {
        let end = match range {
            Range::Chase => last_new + patience,
            // It has to come all the way back before it finds the other end.
            Range::Beat => (3 * last_new + patience).min(LONGEST * rate),
            Range::Post | Range::Anywhere => WANDERING.max((width + height) / 2) as usize * rate,
        };
        if tick > end || death.is_some() || course.has_reached && range != Range::Beat {
            break;
        }
        sim.step();
        let Some(actor) = sim.actor(enemy) else { break };
        recent.push_back((actor.cell(), actor.observation().position()));
        recent.drain(..recent.len().saturating_sub(patience / 2));
        let is_planning = actor.state() == HunterState::Planning.name() && tick < LONGEST * rate;
        last_new = if visited.insert(actor.cell()) || is_planning { tick } else { last_new };
        for event in sim.events() {
            match *event {
                Event::Caught { .. } | Event::Hurt { .. } | Event::Shot { .. } => course.has_reached = true,
                Event::Died { actor, cause } if actor == enemy => death = Some(cause),
                Event::Died { actor, .. } if sim.actor(actor).is_some_and(Actor::is_spawned) => {}
                Event::Died { .. } => course.has_lost_player |= !course.has_reached,
                _ => {}
            }
        }
    }
    course.visited = visited.into_iter().filter(|&cell| sim.level().contains(cell)).collect();
    let is_meant = matches!(death, Some(Death::Scripted | Death::Outside));
    course.failure = sim.actor(enemy).filter(|_| !course.has_reached && !is_meant).map(|actor| {
        let finding = match death {
            Some(cause) => {
                let last = recent.iter().rev().take(LAST_MOMENTS * rate).rev();
                let at = Cell { row: actor.cell().row.clamp(0, height - 1), ..actor.cell() };
                let finding = Finding::new(Kind::Dies, vec![at], format!("it dies ({cause})"));
                Finding { path: path(sim, last.map(|step| step.1)), ..finding }
            }
            None => standstill(sim, actor, recent.make_contiguous()),
        };
        Ending { finding, state: actor.state() }
    });
    course
}

fn standstill(sim: &Sim, actor: &Actor, recent: &[(Cell, Vec2)]) -> Finding {
    let here = actor.observation().position();
    let is_near =
        |(_, place): &(Cell, Vec2)| (place.x - here.x).abs().max((place.y - here.y).abs()) <= FIDGET;
    if recent.iter().all(is_near) {
        let reason = format!("it stops in the state `{}`", actor.state());
        return Finding::new(Kind::Sticks, vec![actor.cell()], reason);
    }
    let cells = cells::sorted(recent.iter().map(|step| step.0).filter(|&cell| sim.level().contains(cell)));
    let finding = Finding::new(Kind::Circles, cells, "it goes round and round");
    Finding { path: path(sim, recent.iter().map(|step| step.1)), ..finding }
}

fn patience(body: &AnyBody) -> f32 {
    let speed = match body {
        AnyBody::Platformer(body) => body.run_speed,
        AnyBody::Topdown(body) => body.speed,
        AnyBody::Flight(body) => body.speed,
    };
    PATIENCE.max(PATIENT_TILES / speed)
}

/// A line through the last of some places, from after any crossing of a joined edge.
fn path(sim: &Sim, places: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut places: Vec<_> = places.collect();
    places.dedup();
    let [width, height] = [sim.level().width(), sim.level().height()].map(|side| side as f32 / 2.0);
    let lines = places.chunk_by(|a, b| (a.x - b.x).abs() <= width && (a.y - b.y).abs() <= height);
    lines.last().unwrap_or_default().to_vec()
}
