//! A body for a game, learned from aimless play in it.

use baddie::platformer::{Fit, Fitter, PlayStep};
use baddie::{Error, Footing, Units};

use super::{Game, Kind};
use crate::games::aimless::{Player, START, room};

impl Game {
    /// A log of aimless play in the [`room`].
    ///
    /// # Panics
    /// If the body does not fit there.
    pub fn practise(&self, seconds: f64, seed: u64) -> Vec<PlayStep> {
        let room = room();
        let mut body = self.place(&room, START).expect("room to stand");
        Player::new(seed, self.kind == Kind::Ease).play(seconds, |row| {
            (row.position, row.grounded) =
                (body.motion.position, Some(body.motion.footing == Footing::Ground));
            self.step(&room, &mut body, row.intent);
            1.0 / f64::from(self.tick_rate)
        })
    }

    /// Fits a body to a log of that room.
    ///
    /// # Errors
    /// If the fitter refuses it.
    pub fn fit(&self, log: &[PlayStep]) -> Result<Fit, Error> {
        let mut fitter = Fitter::new(self.size(), Units::default())?;
        log.iter().for_each(|&step| fitter.push(step));
        fitter.fit(&room())
    }
}
