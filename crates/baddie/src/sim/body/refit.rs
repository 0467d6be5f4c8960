//! Gives a body another motor or size while it runs.

use super::{AnyBody, Frame};
use crate::base::fixed::Fixed;
use crate::sim::brains::Driver;
use crate::sim::stage::Stage;
use crate::{Error, Facing, Footing, Presence, Role, Team, flight, platformer, topdown};

impl Frame {
    pub fn platformer(&self) -> Option<&platformer::Motor> {
        if let Self::Platformer { motor, .. } = self { Some(motor) } else { None }
    }

    pub fn refitted(
        &self,
        stage: &Stage,
        body: &AnyBody,
        (role, team, driver): (Role, Team, Option<&dyn Driver>),
    ) -> Result<Self, Error> {
        let level = &stage.level;
        let rate = stage.config.tick_rate;
        let mut frame = self.clone();
        match (&mut frame, body) {
            (Self::Platformer { motor, .. }, AnyBody::Platformer(body)) => {
                *motor = platformer::Motor::new(body, rate)?.into();
            }
            (Self::Topdown { motor, state, presence }, AnyBody::Topdown(body)) => {
                let new = match driver {
                    Some(driver) => driver.topdown_motor(body, rate)?.with_role(team.terrain_for(role)),
                    None => topdown::Motor::for_player(body, rate)?,
                }
                .in_world(stage.world);
                // A step that is under way belongs to the old motor.
                if new != **motor {
                    let still = self.observe().with_velocity([0.0; 2]);
                    *state = match new.thrown(level, &still) {
                        Err(_) if driver.is_some_and(Driver::passes_through) => *state,
                        thrown => thrown.or_else(|_| new.place(level, self.cell()))?,
                    };
                    *motor = new.into();
                }
                *presence = driver.filter(|_| role == Role::Enemy).map_or(Presence::Player, Driver::presence);
            }
            (Self::Flight { motor, .. }, AnyBody::Flight(body)) => {
                let new = match driver {
                    Some(driver) => driver.flight_motor(body, rate)?,
                    None => flight::Motor::new(body, rate)?,
                };
                *motor = new.with_scroll(stage.config.scroll)?.into();
            }
            _ => {
                let new = body.world();
                let old = self.world();
                let message = format!("is a {new} one, and the actor's is {old}; add a new actor instead");
                return Err(Error::Invalid { key: "body", message });
            }
        }
        Ok(frame)
    }

    /// A body so many times as large, at rest round a point, whether or not it fits there.
    pub fn resized_at(&self, size: f32, centre: [Fixed; 2], way: Facing) -> Self {
        let mut frame = self.clone();
        match &mut frame {
            Self::Platformer { motor, state, facing, .. } => {
                *motor = motor.resized(size).into();
                *facing = if way.axis() == 0 { way } else { *facing };
                let still = motor.still(centre[0], centre[1] + motor.physics.height / 2, Footing::Air);
                *state = motor.facing(still, *facing);
            }
            Self::Topdown { motor, state, .. } => {
                let (resized, still) = motor.resized_at(size, centre);
                (*motor, *state) = (resized.into(), still.with_facing(way));
            }
            Self::Flight { motor, state, .. } => {
                let (resized, still) = motor.resized_at(size, centre);
                (*motor, *state) = (resized.into(), still.with_facing(way));
            }
        }
        frame
    }
}
