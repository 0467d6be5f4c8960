//! Where and how an actor starts.

use crate::{AnyBody, AttackParams, Cell, Facing, FightParams, flight};

/// Where and how an actor starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub(crate) name: String,
    pub(crate) at: Cell,
    pub(in crate::sim) facing: Facing,
    pub(crate) body: Option<AnyBody>,
    /// What it has, and the most.
    pub(in crate::sim) health: [u16; 2],
    pub(in crate::sim) attack: AttackParams,
    pub(in crate::sim) assistant: Option<flight::Assistant>,
    pub(in crate::sim) controller: Option<String>,
    pub(in crate::sim) team: Option<String>,
    pub(in crate::sim) fight: FightParams,
}

impl Placement {
    /// The health of an actor that is given no other.
    pub const HEALTH: u16 = 3;

    /// An actor in this cell, facing right, with the default body of its brain's world or else the
    /// simulation's.
    pub fn new(name: impl Into<String>, at: impl Into<Cell>) -> Self {
        Self {
            name: name.into(),
            at: at.into(),
            facing: Facing::default(),
            body: None,
            health: [Self::HEALTH; 2],
            attack: AttackParams::default(),
            assistant: None,
            controller: None,
            team: None,
            fight: FightParams::default(),
        }
    }

    /// The same with this body. It can be another world's, as for a bat in a platformer.
    #[must_use]
    pub fn with_body(self, body: impl Into<AnyBody>) -> Self {
        Self { body: Some(body.into()), ..self }
    }

    /// The same, moved by the controller that was [added](crate::Sim::add_controller) with this name. Its
    /// body must be a platformer one, and needs only `width`, `height` and `steering`.
    #[must_use]
    pub fn with_controller(self, name: impl Into<String>) -> Self {
        Self { controller: Some(name.into()), ..self }
    }

    /// The same, facing this way.
    #[must_use]
    pub fn with_facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// The same with `health` out of `most`. It must be from 1 to that.
    #[must_use]
    pub fn with_health(self, health: u16, most: u16) -> Self {
        Self { health: [health, most], ..self }
    }

    /// The same with this strike. A brain that has its own uses that, with this one's `knockback` and `stun` if it has none.
    #[must_use]
    pub fn with_attack(self, attack: AttackParams) -> Self {
        Self { attack, ..self }
    }

    /// The same on the team of this name: `players`, `enemies` or one that was [declared](crate::Sim::add_team).
    #[must_use]
    pub fn with_team(self, name: impl Into<String>) -> Self {
        Self { team: Some(name.into()), ..self }
    }

    /// The same with this touch, and this way of taking blows.
    #[must_use]
    pub fn with_fight(self, fight: FightParams) -> Self {
        Self { fight, ..self }
    }

    /// The same with no team and no way of fighting, neither of which changes where a body can go.
    pub(crate) fn plain(self) -> Self {
        Self { team: None, fight: FightParams::default(), ..self }
    }

    /// The same with an assistant to filter its intent. The body must be a ship.
    #[must_use]
    pub fn with_assistant(self, assistant: flight::Assistant) -> Self {
        Self { assistant: Some(assistant), ..self }
    }
}
