//! Steps a simulation, and reads what came of it.

use std::ffi::c_char;

use baddie::Snapshot;
use baddie::draw::Layer;

use super::{Body, Event, Intent, Line, SimId, Status};
use crate::boundary::{Failure, Room, array, list, text};
use crate::handles::with;

/// Runs one tick. Every body that baddie_think() has not been given is moved by its controller, or else
/// by baddie's motor.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_step(sim: SimId) -> Status {
    with(sim, |game| {
        game.sim.step();
        Ok(())
    })
}

/// Runs one tick for a game with its own physics. `bodies` says where it has put `count` actors,
/// players too, and `intents` gets what each of them presses, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_think(
    sim: SimId,
    bodies: *const Body,
    intents: *mut Intent,
    count: usize,
) -> Status {
    with(sim, |game| {
        let intents = Room::new("intents", intents, count)?;
        game.observe(array("bodies", bodies, count)?)?;
        game.sim.step();
        intents.write(game.observed.iter().map(|&(id, _)| {
            let is_alive = game.sim.actor(id).is_some_and(baddie::Actor::is_alive);
            let intent = is_alive.then(|| game.sim.assist(id).ok()).flatten();
            Intent::of(intent.unwrap_or_default(), &game.units)
        }));
        Ok(())
    })
}

/// Lists what happened on the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_events(
    sim: SimId,
    events: *mut Event,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        list(("events", events), capacity, count, game.sim.events().iter().filter_map(|it| game.report(it)))
    })
}

/// Lists the debug lines of a layer, such as "links", "route", "sight" or "bodies".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_lines(
    sim: SimId,
    layer: *const c_char,
    lines: *mut Line,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        let name = text("layer", layer)?;
        let shapes = game.sim.draw(Layer::from_name(name).ok_or_else(|| {
            let names = Vec::from_iter(Layer::ALL.iter().map(|layer| layer.name())).join("`, `");
            Failure::invalid(format!("{name:?} is not a layer; use one of `{names}`"))
        })?);
        let pieces = shapes.iter().flat_map(|shape| shape.segments().map(|ends| (ends, shape.label)));
        let pieces = pieces.map(|(ends, label)| {
            let [from, to] = ends.map(|end| game.units.point_to_pixels(end).into());
            Line { from, to, label: game.lend(label) }
        });
        list(("lines", lines), capacity, count, pieces)
    })
}

/// Lists the bytes of everything that decides what happens next. They are the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_snapshot(
    sim: SimId,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| list(("bytes", bytes), capacity, count, game.sim.snapshot().as_bytes().iter().copied()))
}

/// Goes to a snapshot of any simulation that was opened with the same level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_restore(sim: SimId, bytes: *const u8, count: usize) -> Status {
    with(sim, |game| Ok(game.sim.restore(&Snapshot::from_bytes(array("bytes", bytes, count)?)?)?))
}

/// Loads a saved game, even if the level has been patched since. Actors keep their state, and one that is now
/// in a wall is put in the nearest free place. `moved` gets how many were; baddie_get_actors() says where.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_restore_adapted(
    sim: SimId,
    bytes: *const u8,
    count: usize,
    moved: *mut usize,
) -> Status {
    with(sim, |game| {
        let (moved, snapshot) =
            (Room::new("moved", moved, 1)?, Snapshot::from_bytes(array("bytes", bytes, count)?)?);
        moved.write([game.sim.restore_adapted(&snapshot)?.moved.len()]);
        Ok(())
    })
}
