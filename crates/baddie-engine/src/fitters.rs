//! Learns a body by watching a player. A simulation's fitters are known by name, as its controllers are.

use std::collections::BTreeMap;

use baddie::platformer::{self, Fitter, PlayStep};
use baddie::{Footing, Intent, Level, Vec2};
use baddie_files::fitted_body_file;

use crate::actors::checked;
use crate::error::finite;
use crate::{Error, ErrorKind, Game, Result};

/// How far to trust a fitted body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Three in four of its jumps stay this near to the player's throughout. It goes by a tile's width.
    pub error: f32,
    /// How much movement it was learned from.
    pub seconds: f32,
    /// The game's steps a second, which the body should be run at. It is 60 if they are uneven.
    pub tick_rate: u32,
    /// The ticks from a press to its effect. A hunter finds that out for itself.
    pub lag: u32,
    /// Whether the steps were all of one length.
    pub is_steady: bool,
    /// What the player never tried, as advice.
    pub unseen: Vec<String>,
}

/// A copy of all that a fit needs, so that another thread can work it out while the game goes on.
pub struct Fitting {
    fitter: Fitter,
    level: Level,
}

impl Fitting {
    /// Does the work, which takes about a hundredth of the time that the play did. Give the result to [`Game::keep_fit`].
    pub fn run(self) -> Result<platformer::Fit> {
        Ok(self.fitter.fit(&self.level)?)
    }
}

/// Each with its last fit.
#[derive(Default)]
pub(crate) struct Fitters(BTreeMap<String, (Fitter, Option<platformer::Fit>)>);

impl Fitters {
    fn get_mut(&mut self, name: &str) -> Result<&mut (Fitter, Option<platformer::Fit>)> {
        self.0.get_mut(name).ok_or_else(|| unknown(name))
    }

    pub fn fit(&self, name: &str) -> Result<&platformer::Fit> {
        let no_body =
            || Error::invalid(format!("the fitter {name:?} has no body yet; call `fit_body` first"));
        self.0.get(name).ok_or_else(|| unknown(name))?.1.as_ref().ok_or_else(no_body)
    }
}

impl Game {
    /// Adds a fitter, which learns how a player with a box of this size moves. Snapshots leave it alone.
    pub fn add_fitter(&mut self, name: &str, size: impl Into<Vec2>) -> Result {
        let size = finite("the size", size)?;
        if self.fitters.0.contains_key(name) {
            let message =
                format!("the fitter {name:?} has been added already; remove it, or use another name");
            return Err(Error::invalid(message));
        }
        let fitter = Fitter::new(size, self.units).map_err(|error| {
            Error::invalid(format!(
                "a box of {}×{} in your units is refused, as in tiles {error}",
                size.x, size.y
            ))
        })?;
        self.fitters.0.insert(name.into(), (fitter, None));
        Ok(())
    }

    /// Frees a fitter's steps and its name. Actors keep the body that it gave them.
    pub fn remove_fitter(&mut self, name: &str) -> Result {
        self.fitters.0.remove(name).map(drop).ok_or_else(|| unknown(name))
    }

    /// Gives a fitter one physics step: when it began, the centre of the box and any known footing before it, and the
    /// buttons held during it. It keeps the latest 250,000. Deaths, pauses and knock-backs need no marking.
    pub fn feed_fitter(
        &mut self,
        name: &str,
        time: f64,
        position: impl Into<Vec2>,
        footing: Option<Footing>,
        intent: Intent,
    ) -> Result {
        if !time.is_finite() {
            return Err(Error::invalid(format!("`time` is {time}; use a finite number")));
        }
        let step = PlayStep::new(time, finite("the position", position)?, checked(intent)?);
        let step = footing.map_or(step, |footing| step.with_grounded(footing == Footing::Ground));
        self.fitters.get_mut(name)?.0.push(step);
        Ok(())
    }

    /// Works out the body that best explains a fitter's steps so far, for [`ActorOptions::fitter`](crate::ActorOptions)
    /// to name. If none does, the error is [`ErrorKind::Unfit`], and any earlier body is kept.
    pub fn fit_body(&mut self, name: &str) -> Result<Fit> {
        let fit = self.fitting(name)?.run()?;
        self.keep_fit(name, fit)
    }

    /// The first part of [`Game::fit_body`], for a binding that does the work on another thread.
    pub fn fitting(&mut self, name: &str) -> Result<Fitting> {
        Ok(Fitting { fitter: self.fitters.get_mut(name)?.0.clone(), level: self.sim.level().clone() })
    }

    /// The last part of it.
    pub fn keep_fit(&mut self, name: &str, fit: platformer::Fit) -> Result<Fit> {
        let summary = Fit {
            error: fit.error * self.units.tile_size(),
            seconds: fit.seconds,
            tick_rate: fit.tick_rate,
            lag: fit.lag,
            is_steady: fit.is_steady,
            unseen: fit.unseen.iter().map(ToString::to_string).collect(),
        };
        self.fitters.get_mut(name)?.1 = Some(fit);
        Ok(summary)
    }

    /// The text of a body file for a fitter's last body.
    pub fn body_file(&self, name: &str) -> Result<String> {
        Ok(fitted_body_file(self.fitters.fit(name)?))
    }
}

fn unknown(name: &str) -> Error {
    let message = format!("there is no fitter {name:?}; use one that was added and has not been removed");
    Error::new(ErrorKind::BadHandle, message)
}
