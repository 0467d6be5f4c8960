//! Bodies that the game moves with its own physics.

use super::{Actor, Cast};
use crate::base::fixed::{TILE, cell_of};
use crate::sim::body::Frame;
use crate::{Cell, Level, Observation, topdown};

impl Cast {
    /// From now on the game moves this actor.
    pub fn observe(&mut self, index: usize, body: Observation, level: &Level) {
        let [x, y] = level.wrapped_point(body.centre());
        let actor = &mut self.actors[index];
        **actor.observed.get_or_insert_with(|| Box::new(body)) = Observation { x, y, ..body };
        actor.join(&mut self.crowd);
    }
}

impl Actor {
    /// Whether the game [moves it](crate::Sim::observe), and not its motor.
    pub fn is_observed(&self) -> bool {
        self.observed.is_some()
    }

    /// Turns an observed body as its motor would. Returns false if it is not observed.
    #[inline]
    pub(in crate::sim) fn turn_if_observed(&mut self, level: &Level) -> bool {
        if !self.is_observed() {
            return false;
        }
        let intent = self.intent();
        let Some(body) = &mut self.observed else { return false };
        body.facing = match &self.frame {
            Frame::Platformer { .. } => body.facing.steered(intent),
            Frame::Topdown { .. } => intent.look.unwrap_or(topdown::turn(body.facing, intent)),
            Frame::Flight { motor, state, .. } => {
                // Only the motor knows whether this kind of ship can turn.
                let mut trial = state.with_facing(body.facing);
                motor.step(level, &mut trial, intent);
                motor.observe(&trial).facing
            }
        };
        true
    }

    pub(in crate::sim) fn observed_cell(&self) -> Option<Cell> {
        let body = self.observed.as_deref()?;
        Some(match &self.frame {
            // Other people's physics can leave the feet a hair inside the floor.
            Frame::Platformer { .. } => {
                Cell::new(cell_of(body.x), cell_of(body.feet() - body.half_height.min(TILE / 16)))
            }
            Frame::Topdown { motor, .. } => motor.cell_at(body.centre()),
            Frame::Flight { motor, .. } => motor.cell_at(body.centre()),
        })
    }
}
