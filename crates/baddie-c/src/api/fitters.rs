//! Learns a body by watching a player.

use std::ffi::c_char;

use baddie_files::fitted_body_file;

use super::{Intent, SimId, Status};
use crate::boundary::{Room, array, c_string, finite, guard, list, text};
use crate::handles::{enter, with};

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
    with(sim, |game| game.fitters.add(text("name", name)?, finite("the size", [width, height])?, game.units))
}

/// Frees a fitter's steps and its name. Actors keep the body that it gave them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_remove_fitter(sim: SimId, name: *const c_char) -> Status {
    with(sim, |game| game.fitters.remove(text("name", name)?))
}

/// Gives a fitter one step. It keeps the latest 250,000. Deaths, pauses and knock-backs need no marking.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_feed_fitter(
    sim: SimId,
    name: *const c_char,
    step: *const PlayStep,
) -> Status {
    with(sim, |game| {
        let step = array("step", step, 1)?[0].played()?;
        game.fitters.get_mut(text("name", name)?)?.push(step);
        Ok(())
    })
}

/// Works out the body that best explains a fitter's steps so far, for an actor to take with the option
/// `fitter = "name"`. If none does, it returns BADDIE_UNFIT and keeps any earlier one. It takes about a
/// hundredth of the time that the steps did, and meanwhile other threads can go on using the simulation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn baddie_fit_body(sim: SimId, name: *const c_char, fit: *mut Fit) -> Status {
    guard(|| {
        let (room, name) = (Room::new("fit", fit, 1)?, text("name", name)?);
        let (fitter, level) =
            enter(sim, |game| Ok((game.fitters.get_mut(name)?.clone(), game.sim.level().clone())))?;
        let fit = fitter.fit(&level)?;
        enter(sim, |game| {
            let summary = game.summarise(&fit);
            game.fitters.keep(name, fit)?;
            room.write([summary]);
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
        let written = c_string(&fitted_body_file(game.fitters.fit(text("name", name)?)?));
        list(("file", file), capacity, count, written.as_bytes_with_nul().iter().map(|&byte| byte as c_char))
    })
}
