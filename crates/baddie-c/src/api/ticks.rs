//! Steps a simulation, and reads what came of it.

use std::ffi::c_char;

use super::{Body, Event, Intent, Line, SimId, Status};
use crate::boundary::{Room, array, list, text, with};
use crate::describe;

/// Runs one tick. Every body that baddie_think() has not been given is moved by its controller, or else
/// by baddie's motor.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_step(sim: SimId) -> Status {
    with(sim, |game| {
        game.step();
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
        let bodies = array("bodies", bodies, count)?;
        intents.write(game.think(bodies.iter().map(Body::decoded))?.map(Intent::from));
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
        list(("events", events), capacity, count, game.events().filter_map(|it| describe::event(game, it)))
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
        let pieces = game.lines(text("layer", layer)?)?;
        list(("lines", lines), capacity, count, pieces.into_iter().map(|it| describe::line(game, it)))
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
    with(sim, |game| list(("bytes", bytes), capacity, count, game.snapshot().as_bytes().iter().copied()))
}

/// Goes to a snapshot of any simulation that was opened with the same level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_restore(sim: SimId, bytes: *const u8, count: usize) -> Status {
    with(sim, |game| Ok(game.restore(array("bytes", bytes, count)?)?))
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
        Room::new("moved", moved, 1)?.write([game.restore_adapted(array("bytes", bytes, count)?)?]);
        Ok(())
    })
}
