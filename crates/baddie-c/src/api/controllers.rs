//! A game's own step function.

use std::ffi::{c_char, c_void};

use super::{ActorId, Body, Intent, SimId, Status};
use crate::boundary::{Failure, array, text, with};
use crate::controller::Callback;

/// The most bytes that a controller can remember about one body.
pub const BADDIE_MEMORY_SIZE: usize = 256;

/// Moves `body` by one tick against your own terrain, in your own units, and sets its velocity and
/// footing. baddie judges hazards and pits. `memory` is whatever else you must remember, aligned for any
/// type. All zeros must mean at rest on the ground, and baddie copies it freely.
///
/// It is called many times a tick on bodies that are only imagined, so their `actor` and `facing` are 0.
/// It must depend only on its arguments and the terrain, change nothing else, and return: no longjmp
/// and no exception. It runs inside your calls on the simulation, on their thread, and any call that it
/// makes on that simulation fails. A body that it leaves at NaN or infinity stays where it was.
pub type StepFn = Option<
    unsafe extern "C" fn(user: *mut c_void, body: *mut Body, memory: *mut c_void, intent: *const Intent),
>;

/// Adds your movement code, for a platformer actor to take with the option `controller = "name"`. `step`
/// and `user`, which may be null, are kept until the simulation is freed. `memory_size` is at most
/// BADDIE_MEMORY_SIZE. Add it before restoring a snapshot that has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_controller(
    sim: SimId,
    name: *const c_char,
    step: StepFn,
    user: *mut c_void,
    memory_size: usize,
) -> Status {
    with(sim, |game| {
        let step =
            step.ok_or_else(|| Failure(Status::BadPointer, "`step` is null; pass a function".into()))?;
        Ok(game.add_controller(text("name", name)?, Callback::new(step, user, memory_size))?)
    })
}

/// Hands over what your real controller remembers about an actor, as of the coming tick. `size` is the
/// controller's `memory_size`. Without it, baddie runs `step` on what the actor pressed to find that out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_set_memory(
    sim: SimId,
    actor: ActorId,
    memory: *const c_void,
    size: usize,
) -> Status {
    with(sim, |game| Ok(game.set_memory(actor, array("memory", memory.cast(), size)?)?))
}

/// Drops the moves that were proven by running step functions, and proves them again on the next tick. After one
/// has failed, restore a snapshot from before that, and then call this. It runs none of them itself.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_forget_moves(sim: SimId) -> Status {
    with(sim, |game| {
        game.forget_moves();
        Ok(())
    })
}
