//! Traces: one line of JSON for each tick, written as the run goes.

mod happening;

use std::io::{self, Write};
use std::ops::Not;

use baddie::{ActorId, Facing, Footing, Level, Observation, Sim, Team, Vec2};
use serde::Serialize;

use crate::journey::Step;
use happening::Happening;

const TRAVELLER: &str = "traveller";

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    actors: Vec<Actor<'a>>,
    events: Vec<Happening<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missiles: Vec<Missile<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    movers: Vec<Option<Centre>>,
}

#[derive(Serialize)]
struct Centre {
    x: f32,
    y: f32,
}

#[derive(Serialize)]
struct Missile<'a> {
    name: &'a str,
    x: f32,
    y: f32,
    facing: Facing,
}

#[derive(Serialize)]
struct Actor<'a> {
    name: &'a str,
    x: f32,
    y: f32,
    facing: Facing,
    state: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    animation: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<&'a str>,
    #[serde(skip_serializing_if = "Not::not")]
    stunned: bool,
    #[serde(skip_serializing_if = "Not::not")]
    invulnerable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<usize>,
}

impl<'a> Actor<'a> {
    fn new(name: &'a str, body: Observation, facing: Facing, state: &'a str) -> Self {
        Self {
            name,
            x: body.position().x,
            y: body.position().y,
            facing,
            state,
            animation: None,
            team: None,
            stunned: false,
            invulnerable: false,
            link: None,
        }
    }

    fn of(sim: &'a Sim, actor: &'a baddie::Actor) -> Self {
        Self {
            animation: Some(actor.animation()).filter(|&name| name != actor.state()),
            team: team_of(sim, actor),
            stunned: actor.is_stunned(),
            invulnerable: actor.is_invulnerable(),
            link: actor.transit().map(|transit| transit.link),
            ..Self::new(actor.name(), actor.observation(), actor.facing(), actor.state())
        }
    }
}

impl Line<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        out.write_all(b"\n")
    }
}

/// The name of an actor in the last tick's events.
pub fn name_of(sim: &Sim, id: ActorId) -> &str {
    sim.actor(id).map_or("", baddie::Actor::name)
}

/// The name of an actor's team, unless it is on its role's.
pub fn team_of<'a>(sim: &'a Sim, actor: &baddie::Actor) -> Option<&'a str> {
    let usual = if actor.is_player() { Team::PLAYERS } else { Team::ENEMIES };
    (actor.team() != usual).then(|| sim.team_name(actor.team()))
}

/// Writes the line for the simulation's last tick.
pub fn write_tick(out: &mut impl Write, sim: &Sim) -> io::Result<()> {
    let events = sim.events().iter().filter_map(|event| Happening::of(event, sim));
    let actors = sim.actors().map(|actor| Actor::of(sim, actor));
    let missiles = sim.missiles().iter().map(|missile| {
        let body = missile.observation();
        Missile { name: missile.name(), x: body.position().x, y: body.position().y, facing: body.facing() }
    });
    Line {
        tick: sim.tick(),
        actors: actors.collect(),
        events: events.collect(),
        missiles: missiles.collect(),
        movers: movers_of(sim.level()),
    }
    .write(out)
}

fn movers_of(level: &Level) -> Vec<Option<Centre>> {
    let centres = (0..level.movers().len()).map(|mover| level.mover_centre(mover));
    centres.map(|centre| centre.map(|Vec2 { x, y }| Centre { x, y })).collect()
}

/// Writes a whole trip, which began on tick 0.
pub fn write_trip(out: &mut impl Write, level: &Level, steps: &[Step]) -> io::Result<()> {
    let mut level = level.clone();
    for (tick, step) in steps.iter().enumerate() {
        level.set_clock(tick as u64, level.tick_rate()).map_err(io::Error::other)?;
        let actors = vec![Actor::new(TRAVELLER, step.body, step.body.facing(), step.state.name())];
        let events = trip_events(&steps[tick.saturating_sub(1)], step);
        Line { tick: tick as u64, actors, events, missiles: Vec::new(), movers: movers_of(&level) }
            .write(out)?;
    }
    Ok(())
}

/// A trip has no events of its own, so they are read from one step and the next.
fn trip_events(before: &Step, after: &Step) -> Vec<Happening<'static>> {
    let actor = TRAVELLER;
    let from = before.state.name();
    let to = after.state.name();
    let landed = (before.body.footing(), after.body.footing()) == (Footing::Air, Footing::Ground);
    let events = [
        (from != to).then_some(Happening::StateChanged { actor, from, to, cause: None }),
        after.jumped_since(before).then_some(Happening::Jumped { actor }),
        landed.then_some(Happening::Landed { actor }),
    ];
    events.into_iter().flatten().collect()
}
