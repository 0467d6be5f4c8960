//! Adds, reads and changes players and enemies.

use std::ffi::c_char;

use super::{Actor, ActorId, Intent, SimId, Status};
use crate::boundary::{Room, array, list, optional_text, read, text, with};
use crate::describe;

/// Adds an enemy at a cell. `brain` is the name of a built-in brain, or the path of a brain file.
/// `options` may be null. A hunter plans as the ticks go by, so it may take a few to set off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_enemy(
    sim: SimId,
    brain: *const c_char,
    column: i32,
    row: i32,
    options: *const c_char,
    actor: *mut ActorId,
) -> Status {
    with(sim, |game| {
        Room::new("actor", actor, 1)?.write([game.add_enemy(
            text("brain", brain)?,
            [column, row],
            read(options)?,
        )?]);
        Ok(())
    })
}

/// As baddie_add_enemy(), for one whom the enemies chase. With a null `brain`, the game drives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_player(
    sim: SimId,
    brain: *const c_char,
    column: i32,
    row: i32,
    options: *const c_char,
    actor: *mut ActorId,
) -> Status {
    with(sim, |game| {
        Room::new("actor", actor, 1)?.write([game.add_player(
            optional_text("brain", brain)?,
            [column, row],
            read(options)?,
        )?]);
        Ok(())
    })
}

/// Takes an actor out.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_remove(sim: SimId, actor: ActorId) -> Status {
    with(sim, |game| Ok(game.remove(actor)?))
}

/// Lists every player and living enemy, in the order added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_actors(
    sim: SimId,
    actors: *mut Actor,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        list(("actors", actors), capacity, count, game.actors().map(|it| describe::actor(game, it)))
    })
}

/// Describes one player or living enemy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_actor(sim: SimId, actor: ActorId, description: *mut Actor) -> Status {
    with(sim, |game| {
        Room::new("description", description, 1)?.write([describe::actor(game, game.actor(actor)?)]);
        Ok(())
    })
}

/// Sets what an actor with no brain presses, until it is set again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_press(sim: SimId, actor: ActorId, intent: *const Intent) -> Status {
    with(sim, |game| Ok(game.press(actor, array("intent", intent, 1)?[0].decoded()?)?))
}

/// Replaces the help that a ship gets. `options` has `assist` and `assist_params`, as
/// when adding an actor. With null, it gets none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_set_assist(sim: SimId, actor: ActorId, options: *const c_char) -> Status {
    with(sim, |game| Ok(game.set_assist(actor, read(options)?)?))
}

/// Sets an actor's health, up to its most. With none, it dies on the next tick. With some, a dead
/// player is revived.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_set_health(sim: SimId, actor: ActorId, health: u16) -> Status {
    with(sim, |game| Ok(game.set_health(actor, health)?))
}

/// Throws a living actor from a point with a velocity. baddie moves it from then on.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_knock(sim: SimId, actor: ActorId, x: f32, y: f32, vx: f32, vy: f32) -> Status {
    with(sim, |game| Ok(game.knock(actor, [x, y], [vx, vy])?))
}

/// Makes a noise at a point, for brains within `reach` of walking to hear on the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_make_noise(sim: SimId, x: f32, y: f32, reach: f32) -> Status {
    with(sim, |game| Ok(game.make_noise([x, y], reach)?))
}

/// Sends a signal that a brain file may wait for, to one actor, or with 0 to all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_signal(sim: SimId, actor: ActorId, name: *const c_char) -> Status {
    with(sim, |game| Ok(game.signal((actor != 0).then_some(actor), text("name", name)?)?))
}
