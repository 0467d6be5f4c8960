//! Learns a body from a log of someone playing.
//!
//! `placing` checks the log against its level. `ticks` turns it into even ticks with their contacts, and `events`
//! finds the jumps and dashes among them. `replay` runs the motor through those, and `model` looks for the
//! fewest keys that make the replay match.

mod events;
mod guess;
mod least_squares;
mod model;
mod placing;
mod replay;
mod report;
mod ticks;

use std::collections::VecDeque;

pub use report::{Fit, FittedJump, Unseen};

use super::Body;
use crate::base::unfit::Unfit;
use crate::{Error, Intent, Level, Units, Vec2};
use events::Events;

/// One physics step of a player, in the game's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayStep {
    /// When it began, in seconds.
    pub time: f64,
    /// The centre of the box before it.
    pub position: Vec2,
    /// The buttons that were held during it.
    pub intent: Intent,
    /// Whether the body stood on the ground before it, if the game says.
    pub grounded: Option<bool>,
}

impl PlayStep {
    /// A step whose footing is worked out from the level.
    pub fn new(time: f64, position: impl Into<Vec2>, intent: Intent) -> Self {
        Self { time, position: position.into(), intent, grounded: None }
    }

    /// The same with the footing that the game reports.
    #[must_use]
    pub fn with_grounded(self, grounded: bool) -> Self {
        Self { grounded: Some(grounded), ..self }
    }
}

/// Watches a player, and works out the [`Body`] that moves that way.
///
/// Deaths, respawns, pauses and knock-backs need no marking. Nor does the start of another log of the same level.
///
/// ```
/// use baddie::platformer::{Body, Fitter, Motor, PlayStep};
/// use baddie::{Intent, Level, Units};
///
/// let level: Level = format!("{}{}", format!("{:.<30}\n", "").repeat(6), "#".repeat(30)).parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let (mut player, mut fitter) = (motor.place(&level, [3, 5])?, Fitter::new([0.75, 0.875], Units::default())?);
/// for tick in 0..1800 {
///     let intent = Intent::new([1.0, 0.0, -1.0][tick / 70 % 3], 0.0).with_jump(tick % 110 < 30);
///     fitter.push(PlayStep::new(tick as f64 / 60.0, motor.observe(&player).position(), intent));
///     motor.step(&level, &mut player, intent);
/// }
/// let fit = fitter.fit(&level)?;
/// assert_eq!((fit.tick_rate, fit.body.run_speed, fit.body.jump_height), (60, 6.0, 3.25));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fitter {
    size: Vec2,
    units: Units,
    steps: VecDeque<PlayStep>,
}

impl Fitter {
    /// It keeps this many of the latest steps: over an hour at 60 a second.
    pub const MOST_STEPS: usize = 250_000;

    /// For a player whose box has this size, in the game's units.
    ///
    /// # Errors
    /// If that is not a size that a [`Body`] can have.
    pub fn new(size: impl Into<Vec2>, units: Units) -> Result<Self, Error> {
        let fitter = Self { size: size.into(), units, steps: VecDeque::new() };
        fitter.plain_body().validate().map(|()| fitter)
    }

    /// Adds a step. One with a NaN or an infinity is left out.
    pub fn push(&mut self, step: PlayStep) {
        let numbers = [step.position.x, step.position.y, step.intent.x, step.intent.y];
        if step.time.is_finite() && numbers.iter().all(|number| number.is_finite()) {
            self.steps.drain(..(self.steps.len() + 1).saturating_sub(Self::MOST_STEPS));
            self.steps.push_back(step);
        }
    }

    /// How many steps it holds.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// The body that best explains the steps so far. It takes about a hundredth of the time that they did.
    ///
    /// # Errors
    /// [`Error::Unfit`], with the cause, if they are too few or do not belong in this level.
    pub fn fit(&self, level: &Level) -> Result<Fit, Error> {
        self.try_fit(level).map_err(Error::Unfit)
    }

    fn try_fit(&self, level: &Level) -> Result<Fit, Unfit> {
        let steps = Vec::from_iter(self.steps.iter().copied());
        let body = self.plain_body();
        let period = ticks::period(&steps)?;
        placing::check(level, &steps, self.size, self.units)?;
        let in_tiles =
            |step: PlayStep| PlayStep { position: self.units.point_to_tiles(step.position), ..step };
        let mut play =
            ticks::Play::new(level, &body, &Vec::from_iter(steps.into_iter().map(in_tiles)), period);
        let events = Events::mark(&mut play);
        report::check_length(&play)?;
        let mut body = model::fit(&play, &events, body);
        let jumps = replay::Rig::new(&play).jumps(&body);
        events.set_limits(&play, &mut body);
        Fit::new(&play, &events, body, jumps)
    }

    fn plain_body(&self) -> Body {
        let size = self.units.vector_to_tiles(self.size);
        Body { width: size.x, height: size.y.abs().copysign(self.size.y), ..Body::default() }
    }
}

/// The value that this share of some numbers are under.
fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    let index = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}

fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}
