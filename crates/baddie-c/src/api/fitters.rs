//! Learns a body by watching a player.

use std::ffi::c_char;

use baddie_engine::handles::enter;

use super::{Intent, SimId, Status};
use crate::boundary::{Room, array, c_string, guard, list, text, with};
use crate::describe;

/// One physics step of your player.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayStep {
    /// When it began, in seconds.
    pub time: f64,
    /// The centre of the box before it, across.
    pub x: f32,
    /// The centre of the box before it, up or down.
    pub y: f32,
    /// The buttons that were held during it.
    pub intent: Intent,
    /// 1 if you give `footing`. With 0, that is worked out from the level.
    pub has_footing: u8,
    /// A baddie_footing, before the step.
    pub footing: u8,
}

/// How far to trust a fitted body.
#[repr(C)]
pub struct Fit {
    /// Three in four of its jumps stay this near to the player's throughout. It goes by a tile's width.
    pub error: f32,
    /// How much movement it was learned from.
    pub seconds: f32,
    /// Your game's steps a second, which the body should be run at. It is 60 if they are uneven.
    pub tick_rate: u32,
    /// The ticks from a press to its effect. A hunter finds that out for itself.
    pub lag: u32,
    /// 1 if the steps were all of one length.
    pub is_steady: u8,
    /// What the player never tried, as advice, one to a line, or "".
    pub unseen: *const c_char,
}

/// Adds a fitter, which learns how a player with a box of this size moves. Snapshots leave it alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_add_fitter(
    sim: SimId,
    name: *const c_char,
    width: f32,
    height: f32,
) -> Status {
    with(sim, |game| Ok(game.add_fitter(text("name", name)?, [width, height])?))
}

/// Frees a fitter's steps and its name. Actors keep the body that it gave them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_remove_fitter(sim: SimId, name: *const c_char) -> Status {
    with(sim, |game| Ok(game.remove_fitter(text("name", name)?)?))
}

/// Gives a fitter one step. It keeps the latest 250,000. Deaths, pauses and knock-backs need no marking.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_feed_fitter(
    sim: SimId,
    name: *const c_char,
    step: *const PlayStep,
) -> Status {
    with(sim, |game| {
        let step = array("step", step, 1)?[0];
        Ok(game.feed_fitter(
            text("name", name)?,
            step.time,
            [step.x, step.y],
            step.known_footing()?,
            step.intent.decoded()?,
        )?)
    })
}

/// Works out the body that best explains a fitter's steps so far, for an actor to take with the option
/// `fitter = "name"`. If none does, it returns BADDIE_UNFIT and keeps any earlier one. It takes about a
/// hundredth of the time that the steps did, and meanwhile other threads can go on using the simulation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_fit_body(sim: SimId, name: *const c_char, fit: *mut Fit) -> Status {
    guard(|| {
        let room = Room::new("fit", fit, 1)?;
        let name = text("name", name)?;
        let fitted = enter(sim, |game| game.fitting(name))?.run()?;
        enter(sim, |game| {
            let summary = game.keep_fit(name, fitted)?;
            room.write([describe::fit(game, summary)]);
            Ok(())
        })
    })
}

/// Lists the text of a body file for a fitter's last body. `count` includes the terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_get_body_file(
    sim: SimId,
    name: *const c_char,
    file: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(sim, |game| {
        let written = c_string(&game.body_file(text("name", name)?)?);
        list(("file", file), capacity, count, written.as_bytes_with_nul().iter().map(|&byte| byte as c_char))
    })
}
