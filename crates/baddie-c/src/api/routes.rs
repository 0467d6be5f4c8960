//! Asks for routes, and saves and limits the planning behind them.

use std::ffi::c_char;

use super::{Body, Intent, SimId, Status};
use crate::boundary::{Room, array, list, read, with};
use crate::describe;

/// Whether a body can get from one cell to another, and if not, why.
#[repr(C)]
pub struct Route {
    /// 1 if it gets there. With 0, the route leads as near as it can.
    pub arrives: u8,
    /// How long the route takes.
    pub seconds: f32,
    /// Why it does not arrive, such as "too high" or "cut off", or "".
    pub reason: *const c_char,
    /// The column and row where the move that fails starts, if there is a reason.
    pub fails_from: [i32; 2],
    /// The column and row where that move should end.
    pub fails_to: [i32; 2],
}

/// One tick of a route.
#[repr(C)]
pub struct Waypoint {
    /// The body after the tick. Its `actor` and `facing` are 0.
    pub body: Body,
    /// What was pressed during the tick.
    pub intent: Intent,
    /// As an actor's.
    pub current_move: *const c_char,
}

/// Plans the quickest trip between two cells, and makes it with an imagined body. No actor is affected.
/// `options` may be null, or say which body. Having no route is not a failure: see `route`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_find_route(
    sim: SimId,
    from_column: i32,
    from_row: i32,
    to_column: i32,
    to_row: i32,
    options: *const c_char,
    route: *mut Route,
) -> Status {
    with(sim, |game| {
        let room = Room::new("route", route, 1)?;
        let route = game.find_route([from_column, from_row], [to_column, to_row], read(options)?)?;
        room.write([describe::route(game, route)]);
        Ok(())
    })
}

/// Lists the last route that was found: its start, and then every tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_waypoints(
    sim: SimId,
    waypoints: *mut Waypoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        list(
            ("waypoints", waypoints),
            capacity,
            count,
            game.waypoints().iter().map(|it| describe::waypoint(game, it)),
        )
    })
}

/// Bakes every move of a platformer body in the level as it is now, and lists the bytes to ship with a game.
/// `options` may be null, or say which body. Asking again does not bake again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_bake_graph(
    sim: SimId,
    options: *const c_char,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| list(("bytes", bytes), capacity, count, game.bake_graph(read(options)?)?))
}

/// Takes the bytes of a baked graph, for the same level, body and tick rate. Enemies with that body do
/// just as they would without it, in less of the processor's time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_graph(
    sim: SimId,
    options: *const c_char,
    bytes: *const u8,
    count: usize,
) -> Status {
    with(sim, |game| Ok(game.add_graph(read(options)?, array("bytes", bytes, count)?)?))
}

/// Limits all the platformer planning of a tick to about the time of so many steps of a motor, 100 or more.
/// The default is 6,000. Too low, and hunters are slow to set off. Too high, and a spawn costs a long frame.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_planning_budget(sim: SimId, steps: i32) -> Status {
    with(sim, |game| Ok(game.set_planning_budget(steps)?))
}
