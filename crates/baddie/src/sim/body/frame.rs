//! A body of any world, with the motor that moves it.

use std::sync::Arc;

use super::AnyBody;
use super::controlled::{Control, nearly_fits};
use super::machinery::on_deck;
use crate::base::fixed::TILE;
use crate::base::stored::Stored;
use crate::sim::brains::{Driver, Legs, Locomotion, Navigators};
use crate::{
    ActorId, Cell, Crowd, Error, Facing, Footing, Level, Observation, Placement, Presence, Role, SimConfig,
    Team, World, Wrap, flight, platformer, topdown,
};

#[derive(Clone, Debug)]
pub(in crate::sim) enum Frame {
    Platformer {
        motor: Arc<platformer::Motor>,
        state: platformer::BodyState,
        facing: Facing,
        control: Option<Box<Control>>,
    },
    Topdown {
        motor: Arc<topdown::Motor>,
        state: topdown::BodyState,
        presence: Presence,
    },
    Flight {
        motor: Arc<flight::Motor>,
        state: flight::BodyState,
        assistant: Option<Box<flight::Assistant>>,
    },
}

impl Stored for Frame {
    fn save(&self, out: &mut Vec<u8>) {
        match self {
            Self::Platformer { motor, state, facing, control } => {
                out.push(if control.is_some() { 3 } else { 0 });
                motor.save(out);
                state.save(out);
                facing.save(out);
                control.iter().for_each(|control| control.save(out));
            }
            Self::Topdown { motor, state, presence } => {
                out.push(1);
                motor.save(out);
                state.save(out);
                presence.save(out);
            }
            Self::Flight { motor, state, assistant } => {
                out.push(2);
                motor.save(out);
                state.save(out);
                assistant.save(out);
            }
        }
    }

    /// A controller is only named, until the simulation reconnects it.
    fn load(input: &mut &[u8]) -> Option<Self> {
        Some(match *input.split_off_first()? {
            tag @ (0 | 3) => {
                let (motor, state, facing) = Stored::load(input)?;
                let control = if tag == 3 { Some(Stored::load(input)?) } else { None };
                Self::Platformer { motor, state, facing, control }
            }
            1 => {
                let (motor, state, presence) = Stored::load(input)?;
                Self::Topdown { motor, state, presence }
            }
            2 => {
                let (motor, state, assistant) = Stored::load(input)?;
                Self::Flight { motor, state, assistant }
            }
            _ => return None,
        })
    }
}

impl Frame {
    pub fn new(
        (level, world, &SimConfig { tick_rate, scroll, .. }): (&Level, World, &SimConfig),
        body: &AnyBody,
        &Placement { at, facing, .. }: &Placement,
        (role, team, driver): (Role, Team, Option<&dyn Driver>),
    ) -> Result<Self, Error> {
        Ok(match body {
            AnyBody::Platformer(_) if level.wrap() != Wrap::None => {
                let message = "joins edges, which a platformer body cannot cross; leave it out".into();
                return Err(Error::Invalid { key: "wrap", message });
            }
            AnyBody::Platformer(_) | AnyBody::Flight(_) if facing.axis() != 0 => {
                let message = format!(
                    "is `{facing}`, which is for the world `{}`; use `left` or `right`",
                    World::Topdown
                );
                return Err(Error::Invalid { key: "facing", message });
            }
            AnyBody::Platformer(body) => {
                let motor = platformer::Motor::new(body, tick_rate)?;
                let state = motor.facing(on_deck(&motor, level, motor.place(level, at)?), facing);
                Self::Platformer { state, motor: motor.into(), facing, control: None }
            }
            AnyBody::Topdown(body) => {
                let motor = match driver {
                    Some(driver) => driver.topdown_motor(body, tick_rate)?.with_role(team.terrain_for(role)),
                    None => topdown::Motor::for_player(body, tick_rate)?,
                }
                .in_world(world);
                let presence =
                    driver.filter(|_| role == Role::Enemy).map_or(Presence::Player, Driver::presence);
                Self::Topdown {
                    state: motor.place(level, at)?.with_facing(facing),
                    motor: motor.into(),
                    presence,
                }
            }
            AnyBody::Flight(body) => {
                let motor = match driver {
                    Some(driver) => driver.flight_motor(body, tick_rate)?,
                    None => flight::Motor::new(body, tick_rate)?,
                };
                let state = motor.place(level, at)?.with_facing(facing);
                Self::Flight { motor: motor.with_scroll(scroll)?.into(), state, assistant: None }
            }
        })
    }

    /// As [`Frame::new`], in a wall if need be. It is placed in the open, and moved.
    pub fn anywhere(
        (level, world, config): (&Level, World, &SimConfig),
        body: &AnyBody,
        placement: &Placement,
        who: (Role, Team, Option<&dyn Driver>),
    ) -> Result<Self, Error> {
        const MIDDLE: i32 = 20;
        level.check_contains(placement.at)?;
        let mut open = Level::new(2 * MIDDLE, 2 * MIDDLE)?;
        let Cell { column, row } = placement.at;
        open.set_wrap(level.wrap());
        let frame = Self::new(
            (&open, world, config),
            body,
            &Placement { at: [MIDDLE; 2].into(), ..placement.clone() },
            who,
        )?;
        let [x, y] = frame.observe().centre();
        Ok(frame.resized_at(1.0, [x + (column - MIDDLE) * TILE, y + (row - MIDDLE) * TILE], placement.facing))
    }

    pub fn set_assistant(&mut self, new: Option<flight::Assistant>) -> Result<(), Error> {
        if let Self::Flight { assistant, .. } = self {
            *assistant = new.map(Box::new);
        } else if new.is_some() {
            let message = format!("is for ships, and this is a {} body; leave it out", self.world());
            return Err(Error::Invalid { key: "assist", message });
        }
        Ok(())
    }

    #[inline]
    pub fn legs<'a>(&'a self, navigators: &'a mut Navigators) -> Legs<'a> {
        Legs(match self {
            Self::Platformer { motor, .. } => Locomotion::InSim(motor, &mut navigators.platformer, None),
            Self::Topdown { motor, .. } => Locomotion::Topdown(motor, &mut navigators.topdown),
            Self::Flight { motor, .. } => Locomotion::Flight(motor),
        })
    }

    pub fn world(&self) -> World {
        match self {
            Self::Platformer { .. } => World::Platformer,
            Self::Topdown { .. } => World::Topdown,
            Self::Flight { .. } => World::Flight,
        }
    }

    #[inline]
    pub fn observe(&self) -> Observation {
        match self {
            Self::Platformer { motor, state, facing, .. } => motor.observe(state).with_facing(*facing),
            Self::Topdown { motor, state, .. } => motor.observe(state),
            Self::Flight { motor, state, .. } => motor.observe(state),
        }
    }

    /// The same body at rest in a cell.
    pub fn placed(&self, level: &Level, cell: Cell, way: Facing) -> Result<Self, Error> {
        let mut placed = self.clone();
        match &mut placed {
            Self::Platformer { motor, state, .. } => {
                *state = motor.facing(on_deck(motor, level, motor.place(level, cell)?), way)
            }
            Self::Topdown { motor, state, .. } => *state = motor.place(level, cell)?.with_facing(way),
            Self::Flight { motor, state, .. } => *state = motor.place(level, cell)?.with_facing(way),
        }
        Ok(placed)
    }

    /// The same body at the place and velocity of an observation.
    pub fn thrown(&self, level: &Level, seen: Observation) -> Result<Self, Error> {
        let mut thrown = self.clone();
        match &mut thrown {
            Self::Platformer { motor, state, control, .. } => {
                motor.adopt(state, &seen.with_footing(Footing::Air));
                let fits = if control.is_some() {
                    nearly_fits(motor, level, state)
                } else {
                    motor.fits(level, state)
                };
                if !fits {
                    return Err(Error::InsideWall { cell: state.cell() });
                }
            }
            Self::Topdown { motor, state, .. } => *state = motor.thrown(level, &seen)?,
            Self::Flight { motor, state, .. } => *state = motor.thrown(level, &seen)?,
        }
        Ok(thrown)
    }

    /// Moves it out of terrain and other bodies, and tells the crowd where it is. Returns false if
    /// there is no room nearby.
    pub fn make_room(
        &mut self,
        level: &Level,
        crowd: &mut Crowd,
        (ActorId(id), team): (ActorId, Team),
    ) -> bool {
        match self {
            Self::Platformer { motor, state, control, .. } => {
                control.is_some() && nearly_fits(motor, level, state) || motor.push_out(level, state)
            }
            Self::Flight { motor, state, .. } => motor.fits(level, state),
            Self::Topdown { motor, state, presence } => {
                // The motor learns a body's team from the crowd, where a newcomer is on `enemies`.
                let joins = team != Team::ENEMIES && crowd.member(id).is_none();
                if joins {
                    crowd.set(&motor.observe(state).with_id(id), *presence);
                    crowd.set_team(id, team.0);
                }
                let fits = motor.make_room(level, (crowd, id, *presence), state);
                if fits {
                    crowd.set(&motor.observe(state).with_id(id), *presence);
                } else if joins {
                    crowd.remove(id);
                }
                fits
            }
        }
    }

    pub fn cell(&self) -> Cell {
        match self {
            Self::Platformer { state, .. } => state.cell(),
            Self::Topdown { motor, state, .. } => motor.cell(state),
            Self::Flight { motor, state, .. } => motor.cell(state),
        }
    }
}
