//! What a brain file does besides pressing buttons.

use std::ffi::c_char;

use baddie_engine::EventKind;

use super::{ActorId, Push, SimId, Status};
use crate::boundary::{Room, list, with};
use crate::describe;

/// What the state of an actor's brain changes about it. A number is -1 where the body's own holds.
#[repr(C)]
pub struct Overrides {
    /// What to play: its state's `animation`, or else its state's name.
    pub animation: *const c_char,
    /// Its top speed across, a second.
    pub speed_x: f32,
    /// The same up or down, for a body that floats or is seen from above. It differs only if tiles are not square.
    pub speed_y: f32,
    /// How high a held jump rises.
    pub jump_height: f32,
    /// What is added to its downward speed in a second.
    pub gravity: f32,
    /// 1 if its velocity is simply its intent times its speed, on both axes.
    pub floats: u8,
    /// 1 if it collides with no terrain.
    pub through: u8,
    /// 1 if blows should pass it by.
    pub invulnerable: u8,
}

/// A missile, from a ship's gun or a brain's action.
#[repr(C)]
pub struct Missile {
    /// The `name` that it was fired with, or "missile".
    pub name: *const c_char,
    /// Who fired it, and may have died since.
    pub owner: ActorId,
    /// The centre of its box, across.
    pub x: f32,
    /// The centre of its box, up or down.
    pub y: f32,
    /// Of its box.
    pub width: f32,
    /// Of its box.
    pub height: f32,
    /// Its speed across, a second.
    pub vx: f32,
    /// Its speed up or down, a second.
    pub vy: f32,
    /// What is added to its downward speed in a second. Each tick's share comes before its move.
    pub gravity: f32,
    /// How far over its place to draw one that is aloft, or 0.
    pub altitude: f32,
    /// The ticks until it is gone or lands, if it hits nothing.
    pub ticks_left: u32,
    /// The health that it takes.
    pub damage: u16,
    /// 1 if terrain lets it by.
    pub through: u8,
    /// 1 for a lob that is seen from above, which hits only where it lands.
    pub is_aloft: u8,
}

/// Says what an actor's state changes about it. A game that moves the body should apply that after each tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_overrides(
    sim: SimId,
    actor: ActorId,
    overrides: *mut Overrides,
) -> Status {
    with(sim, |game| {
        Room::new("overrides", overrides, 1)?.write([describe::overrides(game, game.overrides(actor)?)]);
        Ok(())
    })
}

/// Lists the missiles in flight, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_missiles(
    sim: SimId,
    missiles: *mut Missile,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        list(("missiles", missiles), capacity, count, game.missiles().map(|it| describe::missile(game, it)))
    })
}

/// Lists the missile of each BADDIE_EVENT_FIRED of the last tick, in order, as it set off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_launches(
    sim: SimId,
    missiles: *mut Missile,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        list(
            ("missiles", missiles),
            capacity,
            count,
            game.events().filter_map(|it| Some(describe::missile(game, it.missile?))),
        )
    })
}

/// Lists the velocity of each BADDIE_EVENT_STOMPED of the last tick, in order. Its `actor` is the one who bounces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_bounces(
    sim: SimId,
    bounces: *mut Push,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| list(("bounces", bounces), capacity, count, describe::pushes(game, EventKind::Stomped)))
}
