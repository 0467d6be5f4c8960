//! Teams, stuns, invulnerability, knock-back and revival.

use std::ffi::c_char;

use baddie_engine::EventKind;

use super::{ActorId, SimId, Status};
use crate::boundary::{Room, list, text, with};
use crate::describe;

/// How an actor stands in a fight.
#[repr(C)]
pub struct Fighter {
    /// The name of its team.
    pub team: *const c_char,
    /// The ticks that are left of its stun.
    pub stunned_for: u32,
    /// The same for its invulnerability.
    pub invulnerable_for: u32,
    /// What is left of its knock-back, across, a second. A body with no inertia can move at this until it is 0.
    pub knockback_x: f32,
    /// The same up or down. It is always 0 in a platformer.
    pub knockback_y: f32,
    /// The lives that a player has left, or -1 if they are not counted.
    pub lives: i32,
    /// Its health when it is whole.
    pub max_health: u16,
    /// 1 or 0.
    pub is_stunned: u8,
    /// 1 or 0.
    pub is_invulnerable: u8,
    /// 1 for a dead player who will come back by itself.
    pub is_respawning: u8,
}

/// A knock-back or a bounce that began on the last tick.
#[repr(C)]
pub struct Push {
    /// Whose.
    pub actor: ActorId,
    /// By whose blow or off whose head, or 0.
    pub by: ActorId,
    /// The speed to give it across, a second.
    pub vx: f32,
    /// The same up or down.
    pub vy: f32,
}

/// Declares a team besides "players" and "enemies", unless there is one of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_team(sim: SimId, name: *const c_char) -> Status {
    with(sim, |game| Ok(game.add_team(text("name", name)?)?))
}

/// Moves an actor to another team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_set_team(sim: SimId, actor: ActorId, team: *const c_char) -> Status {
    with(sim, |game| Ok(game.set_team(actor, text("team", team)?)?))
}

/// Stuns a living actor for 0 to 600 seconds. 0 ends a stun.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_stun(sim: SimId, actor: ActorId, seconds: f32) -> Status {
    with(sim, |game| Ok(game.stun(actor, seconds)?))
}

/// Keeps blows and catches from a living actor for 0 to 600 seconds. 0 ends that.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_make_invulnerable(sim: SimId, actor: ActorId, seconds: f32) -> Status {
    with(sim, |game| Ok(game.make_invulnerable(actor, seconds)?))
}

/// Throws a living actor from where it is. A body that the game moves stays the game's: see baddie_get_pushes().
#[unsafe(no_mangle)]
pub extern "C" fn baddie_knock_back(sim: SimId, actor: ActorId, vx: f32, vy: f32) -> Status {
    with(sim, |game| Ok(game.knock_back(actor, [vx, vy])?))
}

/// Stands a dead, caught or living player in a cell with this health, and clears the outcome.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_revive(sim: SimId, actor: ActorId, column: i32, row: i32, health: u16) -> Status {
    with(sim, |game| Ok(game.revive(actor, [column, row], health)?))
}

/// Lets the game go on after a catch, with everyone where they are.
#[unsafe(no_mangle)]
pub extern "C" fn baddie_clear_outcome(sim: SimId) -> Status {
    with(sim, |game| {
        game.clear_outcome();
        Ok(())
    })
}

/// Says how an actor stands in a fight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_fighter(sim: SimId, actor: ActorId, fighter: *mut Fighter) -> Status {
    with(sim, |game| {
        Room::new("fighter", fighter, 1)?.write([describe::fighter(game, game.fighter(actor)?)]);
        Ok(())
    })
}

/// Lists the velocity of each BADDIE_EVENT_KNOCKED of the last tick, in order, for a game to give to its own bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_pushes(
    sim: SimId,
    pushes: *mut Push,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| list(("pushes", pushes), capacity, count, describe::pushes(game, EventKind::Knocked)))
}
