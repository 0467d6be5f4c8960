//! Traces: one line of JSON for each tick, written as the run goes.

use std::io::{self, Write};

use baddie::platformer::TripStep;
use baddie::{ActorId, Cell, Event, Facing, Footing, Observation, Sim};
use serde::Serialize;

const TRAVELLER: &str = "traveller";

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    actors: Vec<Actor<'a>>,
    events: Vec<Happening<'a>>,
}

#[derive(Serialize)]
struct Actor<'a> {
    name: &'a str,
    x: f32,
    y: f32,
    facing: Facing,
    state: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Happening<'a> {
    StateChanged { actor: &'a str, from: &'a str, to: &'a str },
    Jumped { actor: &'a str },
    Landed { actor: &'a str },
    Died { actor: &'a str, cause: &'a str },
    Caught { actor: &'a str, by: &'a str },
    TileChanged { at: Cell, tile: char },
}

impl<'a> Actor<'a> {
    fn new(name: &'a str, body: Observation, facing: Facing, state: &'a str) -> Self {
        Self { name, x: body.position().x, y: body.position().y, facing, state }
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

/// Writes the line for the simulation's last tick.
pub fn write_tick(out: &mut impl Write, sim: &Sim) -> io::Result<()> {
    let name = |id| name_of(sim, id);
    let events = sim.events().iter().filter_map(|event| {
        Some(match *event {
            Event::StateChanged { actor, from, to, .. } => {
                Happening::StateChanged { actor: name(actor), from, to }
            }
            Event::Jumped { actor, .. } => Happening::Jumped { actor: name(actor) },
            Event::Landed { actor, .. } => Happening::Landed { actor: name(actor) },
            Event::Died { actor, cause, .. } => Happening::Died { actor: name(actor), cause: cause.name() },
            Event::Caught { actor, by, .. } => Happening::Caught { actor: name(actor), by: name(by) },
            Event::TileChanged { cell, tile, .. } => {
                Happening::TileChanged { at: cell, tile: tile.to_char() }
            }
            _ => return None,
        })
    });
    let actors = sim
        .actors()
        .map(|actor| Actor::new(actor.name(), actor.observation(), actor.facing(), actor.state()));
    Line { tick: sim.tick(), actors: actors.collect(), events: events.collect() }.write(out)
}

/// Writes a whole trip.
pub fn write_trip(out: &mut impl Write, steps: &[TripStep]) -> io::Result<()> {
    let mut facing = Facing::default();
    for (tick, step) in steps.iter().enumerate() {
        facing = facing.steered(step.intent);
        let actors = vec![Actor::new(TRAVELLER, step.body, facing, step.state.name())];
        let events = trip_events(&steps[tick.saturating_sub(1)], step);
        Line { tick: tick as u64, actors, events }.write(out)?;
    }
    Ok(())
}

/// Whether a jump began between two steps of a trip.
pub fn jumped(before: &TripStep, after: &TripStep) -> bool {
    after.intent.jump && !before.intent.jump
}

/// A trip has no events of its own, so they are read from one step and the next.
fn trip_events(before: &TripStep, after: &TripStep) -> Vec<Happening<'static>> {
    let (actor, from, to) = (TRAVELLER, before.state.name(), after.state.name());
    let landed = (before.body.footing(), after.body.footing()) == (Footing::Air, Footing::Ground);
    let events = [
        (from != to).then_some(Happening::StateChanged { actor, from, to }),
        jumped(before, after).then_some(Happening::Jumped { actor }),
        landed.then_some(Happening::Landed { actor }),
    ];
    events.into_iter().flatten().collect()
}
