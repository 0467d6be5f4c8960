//! Bodies that the game moves with its own physics.

use super::frame::Frame;
use super::{Actor, ActorId, Sim};
use crate::base::fixed::{TILE, cell_of};
use crate::{Cell, Error, Level, Observation, topdown};

impl Sim {
    /// Says where the game's own physics has put an actor. From then on no motor moves it, until it is
    /// [knocked](Sim::knock): observe it before each step, and apply [`Actor::intent`] afterwards.
    ///
    /// Brains, crowds, pickups, catches and strikes all use what was observed. Its health and id stay
    /// the simulation's. Jumps, landings, pushes and deaths by terrain are left to the game, and a ship gets its
    /// assistance from [`Sim::assist`].
    /// A step turns it by its intent, so a game that tracks no facing can pass [`Actor::facing`] back.
    ///
    /// ```
    /// use baddie::{Observation, Placement, Sim, World, topdown::Hunter};
    ///
    /// let mut sim = Sim::new(World::Topdown, "........".parse()?);
    /// sim.add_player(Placement::new("player", [7, 0]))?;
    /// let wolf = sim.add_enemy(Placement::new("wolf", [0, 0]), Hunter::default())?;
    /// let mut x = 0.5;
    /// while sim.outcome().is_none() && sim.tick() < 600 {
    ///     sim.observe(wolf, Observation::new([x, 0.5], [1.0, 1.0]))?;
    ///     sim.step();
    ///     x += sim.actor(wolf).map_or(0.0, |wolf| wolf.intent().x) * 3.75 / 60.0;
    /// }
    /// assert!(x > 6.5);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn observe(&mut self, actor: ActorId, body: Observation) -> Result<(), Error> {
        let index = self.index(actor)?;
        let [x, y] = self.level.wrapped_point(body.centre());
        let actor = &mut self.actors[index];
        **actor.observed.get_or_insert_with(|| Box::new(body)) = Observation { x, y, ..body };
        actor.join(&mut self.crowd);
        Ok(())
    }
}

impl Actor {
    /// Whether the game [moves it](Sim::observe), and not its motor.
    pub fn is_observed(&self) -> bool {
        self.observed.is_some()
    }

    /// Turns an observed body as its motor would. Returns false if it is not observed.
    #[inline]
    pub(super) fn turn_if_observed(&mut self, level: &Level) -> bool {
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

    pub(super) fn observed_cell(&self) -> Option<Cell> {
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
