//! Carries bodies with a mover that the game has moved.

use crate::sim::body::Frame;
use crate::{Actor, Error, Level, Vec2};

/// Room for the indices of those who stand on one mover.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Riders(Vec<usize>);

impl Riders {
    /// Puts a mover's middle here, and its riders with it.
    pub fn carry(
        &mut self,
        mover: usize,
        centre: Vec2,
        level: &mut Level,
        actors: &mut [Actor],
    ) -> Result<(), Error> {
        let before = level.machinery().and_then(|machinery| machinery.rect(mover, machinery.tick()));
        let rides = |actor: &Actor| before.is_some_and(|deck| actor.frame.rides(level, (mover, deck)));
        let riders = actors.iter().map(|actor| actor.is_stepped() && rides(actor));
        self.0.clear();
        self.0.extend(riders.enumerate().filter(|rider| rider.1).map(|rider| rider.0));
        level.report_mover(mover, centre)?;
        let after = level.machinery().and_then(|machinery| machinery.rect(mover, machinery.tick()));
        // Those whom our motors move were carried to where it was expected.
        for &index in &self.0 {
            if let (Frame::Platformer { motor, state, .. }, Some(from), Some(to)) =
                (&mut actors[index].frame, before, after)
            {
                motor.carry(level, state, from, to);
            }
        }
        Ok(())
    }
}
