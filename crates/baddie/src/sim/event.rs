//! What happens in a simulation.

use super::{Limit, Push, Team};
use crate::base::stored::stored;
use crate::{ActorId, Cell, Death, Missile, Tile};

/// Something that happened on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A brain entered its first state, on its first tick.
    #[non_exhaustive]
    Started {
        /// Whose.
        actor: ActorId,
        /// The state entered.
        state: &'static str,
    },
    /// A brain exited its last state, because its actor died or was removed.
    #[non_exhaustive]
    Stopped {
        /// Whose.
        actor: ActorId,
        /// The state left.
        state: &'static str,
    },
    /// A brain changed state.
    #[non_exhaustive]
    StateChanged {
        /// Whose.
        actor: ActorId,
        /// The state left.
        from: &'static str,
        /// The state entered.
        to: &'static str,
        /// The condition that held.
        cause: &'static str,
    },
    /// A jump began, from the ground, a ladder, a wall or the air.
    #[non_exhaustive]
    Jumped {
        /// Who.
        actor: ActorId,
    },
    /// A body came down on the ground.
    #[non_exhaustive]
    Landed {
        /// Who.
        actor: ActorId,
    },
    /// An actor died. An enemy leaves the simulation, and a player stays where it is.
    #[non_exhaustive]
    Died {
        /// Who.
        actor: ActorId,
        /// Of what.
        cause: Death,
    },
    /// An enemy's touch or gaze took hold of a player, or its strike took the last of its health.
    #[non_exhaustive]
    Caught {
        /// The player.
        actor: ActorId,
        /// The enemy.
        by: ActorId,
    },
    /// An actor struck, whether or not it hit.
    #[non_exhaustive]
    Attacked {
        /// Who.
        actor: ActorId,
    },
    /// A strike, a touch, a gaze or a missile hit.
    #[non_exhaustive]
    Hurt {
        /// Whom.
        actor: ActorId,
        /// Whose.
        by: ActorId,
        /// The health that it took.
        damage: u16,
        /// The health that is left.
        health: u16,
    },
    /// A ship's gun or a brain's action launched a missile.
    #[non_exhaustive]
    Fired {
        /// Who.
        actor: ActorId,
        /// As it set off.
        missile: Missile,
    },
    /// A missile hit. A ship dies of it, and any other body is hurt.
    #[non_exhaustive]
    Shot {
        /// Whom.
        actor: ActorId,
        /// Whose.
        by: ActorId,
    },
    /// A missile met terrain, or an edge of the level.
    #[non_exhaustive]
    MissileStopped {
        /// Whose.
        by: ActorId,
        /// Where its centre was.
        cell: Cell,
    },
    /// A heart, a power pill or health was taken.
    #[non_exhaustive]
    Collected {
        /// By whom.
        actor: ActorId,
        /// Where.
        cell: Cell,
        /// What.
        tile: Tile,
    },
    /// A player pushed a block.
    #[non_exhaustive]
    Pushed {
        /// Who.
        actor: ActorId,
        /// Where the block was.
        from: Cell,
        /// Where it is.
        to: Cell,
    },
    /// A tile changed: by an edit since the last tick, or by being collected or pushed.
    #[non_exhaustive]
    TileChanged {
        /// Where.
        cell: Cell,
        /// What is there now.
        tile: Tile,
    },
    /// An actor was stunned, by a blow or by a call.
    #[non_exhaustive]
    Stunned {
        /// Who.
        actor: ActorId,
        /// By whose blow.
        by: Option<ActorId>,
        /// For how long.
        ticks: u32,
    },
    /// A stun ended.
    #[non_exhaustive]
    Recovered {
        /// Whose.
        actor: ActorId,
    },
    /// A spell of invulnerability began.
    #[non_exhaustive]
    Invulnerable {
        /// Whose.
        actor: ActorId,
        /// For how long.
        ticks: u32,
    },
    /// A spell of invulnerability ended.
    #[non_exhaustive]
    Vulnerable {
        /// Whose.
        actor: ActorId,
    },
    /// An actor was thrown, by a blow or by a call. A game that moves the body itself should give it this velocity.
    #[non_exhaustive]
    Knocked {
        /// Who.
        actor: ActorId,
        /// By whose blow.
        by: Option<ActorId>,
        /// How fast, and which way.
        push: Push,
    },
    /// A player was revived, or has respawned. A game that moves the body itself should put it there.
    #[non_exhaustive]
    Revived {
        /// Who.
        actor: ActorId,
        /// Where.
        cell: Cell,
    },
    /// An actor changed sides.
    #[non_exhaustive]
    TeamChanged {
        /// Who.
        actor: ActorId,
        /// Its new team.
        team: Team,
    },
    /// A spring threw a body up. That is neither a landing nor a jump.
    #[non_exhaustive]
    Sprung {
        /// Whom.
        actor: ActorId,
        /// The spring's index.
        spring: usize,
    },
    /// An actor went into a link. If that is a custom one, the game makes the move and then calls
    /// [`Sim::finish_link`](crate::Sim::finish_link).
    #[non_exhaustive]
    EnteredLink {
        /// Who.
        actor: ActorId,
        /// The link's index.
        link: usize,
        /// The end that it is going to.
        to: Cell,
    },
    /// An actor came out of a link. A game that moves the body itself should put it there, at rest.
    #[non_exhaustive]
    LeftLink {
        /// Who.
        actor: ActorId,
        /// The link's index.
        link: usize,
        /// Where, which is the exit unless that was blocked.
        cell: Cell,
    },
    /// An opponent landed on an enemy, and bounced. A game that moves that one's body itself should give it this velocity.
    #[non_exhaustive]
    Stomped {
        /// On whom.
        actor: ActorId,
        /// Who.
        by: ActorId,
        /// How fast it bounced.
        push: Push,
    },
    /// A brain added an enemy. Its motor moves it, until the game [observes](crate::Sim::observe) it.
    #[non_exhaustive]
    Spawned {
        /// The new one.
        actor: ActorId,
        /// Its parent.
        by: ActorId,
    },
    /// A brain called to its team.
    #[non_exhaustive]
    Shouted {
        /// Whose.
        actor: ActorId,
    },
    /// A brain has something to tell the game.
    #[non_exhaustive]
    Told {
        /// Whose.
        actor: ActorId,
        /// What.
        name: &'static str,
    },
    /// The [animation](crate::Actor::animation) of a brain that names some has changed.
    #[non_exhaustive]
    Animated {
        /// Whose.
        actor: ActorId,
        /// The new one.
        name: &'static str,
    },
    /// A strike, a touch or a gaze hit, in a simulation that [leaves damage to the game](crate::SimConfig::events_only).
    #[non_exhaustive]
    Hit {
        /// Whom.
        actor: ActorId,
        /// Whose.
        by: ActorId,
        /// The health that it would take.
        damage: u16,
    },
    /// A brain asked for too much. Each limit is reported once a tick, and shows as a message.
    #[non_exhaustive]
    Limited {
        /// The first whose brain met it.
        actor: ActorId,
        /// Which.
        limit: Limit,
    },
}

impl Event {
    /// Its `actor`: the one that it happened to.
    pub fn actor(&self) -> Option<ActorId> {
        match *self {
            Self::Started { actor, .. }
            | Self::Stopped { actor, .. }
            | Self::StateChanged { actor, .. }
            | Self::Jumped { actor }
            | Self::Landed { actor }
            | Self::Died { actor, .. }
            | Self::Caught { actor, .. }
            | Self::Attacked { actor }
            | Self::Hurt { actor, .. }
            | Self::Fired { actor, .. }
            | Self::Stomped { actor, .. }
            | Self::Spawned { actor, .. }
            | Self::Shouted { actor, .. }
            | Self::Told { actor, .. }
            | Self::Animated { actor, .. }
            | Self::Hit { actor, .. }
            | Self::Limited { actor, .. }
            | Self::Shot { actor, .. }
            | Self::Collected { actor, .. }
            | Self::Stunned { actor, .. }
            | Self::Recovered { actor, .. }
            | Self::Invulnerable { actor, .. }
            | Self::Vulnerable { actor, .. }
            | Self::Knocked { actor, .. }
            | Self::Revived { actor, .. }
            | Self::TeamChanged { actor, .. }
            | Self::Sprung { actor, .. }
            | Self::EnteredLink { actor, .. }
            | Self::LeftLink { actor, .. }
            | Self::Pushed { actor, .. } => Some(actor),
            Self::MissileStopped { .. } | Self::TileChanged { .. } => None,
        }
    }
}

/// The first thing that ended a player's run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// An enemy caught a player, or a player lost all of its health.
    Caught,
    /// The terrain killed a player, or a player's ship met a missile or another ship.
    Crashed,
}
stored!(enum Outcome { 0 => Caught, 1 => Crashed });

impl Outcome {
    /// The name used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Caught => "caught",
            Self::Crashed => "crashed",
        }
    }
}
