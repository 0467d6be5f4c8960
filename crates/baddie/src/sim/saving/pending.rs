//! What a game has done between ticks, as a snapshot holds it.

use crate::base::stored::stored;
use crate::{Actor, ActorId, Cell, Event, Push, Team, Tile};

/// What the game has done that the next tick reports.
pub(in crate::sim) enum Pending {
    Tile(Cell, Tile),
    Removed(ActorId),
    Stunned(ActorId, u32),
    Recovered(ActorId),
    Invulnerable(ActorId, u32),
    Vulnerable(ActorId),
    Knocked(ActorId, Push),
    Revived(ActorId, Cell),
    Joined(ActorId, Team),
    LeftLink(ActorId, usize, Cell),
}
stored!(enum Pending {
    0 => Tile(cell, tile),
    1 => Removed(actor),
    2 => Stunned(actor, ticks),
    3 => Recovered(actor),
    4 => Invulnerable(actor, ticks),
    5 => Vulnerable(actor),
    6 => Knocked(actor, push),
    7 => Revived(actor, cell),
    8 => Joined(actor, team),
    9 => LeftLink(actor, link, cell),
});

impl Pending {
    pub fn of(event: &Event) -> Option<Self> {
        Some(match *event {
            Event::TileChanged { cell, tile } => Self::Tile(cell, tile),
            Event::Stopped { actor, .. } => Self::Removed(actor),
            Event::Stunned { actor, ticks, .. } => Self::Stunned(actor, ticks),
            Event::Recovered { actor } => Self::Recovered(actor),
            Event::Invulnerable { actor, ticks } => Self::Invulnerable(actor, ticks),
            Event::Vulnerable { actor } => Self::Vulnerable(actor),
            Event::Knocked { actor, push, .. } => Self::Knocked(actor, push),
            Event::Revived { actor, cell } => Self::Revived(actor, cell),
            Event::TeamChanged { actor, team } => Self::Joined(actor, team),
            Event::LeftLink { actor, link, cell } => Self::LeftLink(actor, link, cell),
            _ => return None,
        })
    }

    pub fn event(self, removed: &[Actor]) -> Option<Event> {
        Some(match self {
            Self::Tile(cell, tile) => Event::TileChanged { cell, tile },
            Self::Removed(actor) => {
                Event::Stopped { actor, state: removed.iter().find(|other| other.id == actor)?.state() }
            }
            Self::Stunned(actor, ticks) => Event::Stunned { actor, by: None, ticks },
            Self::Recovered(actor) => Event::Recovered { actor },
            Self::Invulnerable(actor, ticks) => Event::Invulnerable { actor, ticks },
            Self::Vulnerable(actor) => Event::Vulnerable { actor },
            Self::Knocked(actor, push) => Event::Knocked { actor, by: None, push },
            Self::Revived(actor, cell) => Event::Revived { actor, cell },
            Self::Joined(actor, team) => Event::TeamChanged { actor, team },
            Self::LeftLink(actor, link, cell) => Event::LeftLink { actor, link, cell },
        })
    }
}
