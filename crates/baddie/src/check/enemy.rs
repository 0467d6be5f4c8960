//! Each enemy of a check, and what becomes of it when it is run.

use super::map::Start;
use super::play::{Course, Ending};
use super::{Finding, Kind};
use crate::base::names::named_enum;
use crate::sim::{Range, Threat};
use crate::{AnyBody, Brain, Cell, HunterState, Placement, Role};

named_enum! {
    /// What becomes of an enemy that is run by itself, against a player who stands on its spawn.
    #[non_exhaustive]
    pub enum Fate {
        /// Its spawn is [bad](Kind::BadSpawn).
        BadSpawn = "bad-spawn",
        /// It dies before it gets to the player.
        Dies = "dies",
        /// It would go anywhere, and its body has no way there.
        NoRoute = "no-route",
        /// Its brain does not take it there. That is no fault in a patrol, or a guard who sees nobody.
        Misses = "misses",
        /// It catches or strikes the player.
        Reaches = "reaches",
        /// There is no player who can stand on its spawn.
        NoPlayer = "no-player",
    }
}

/// One enemy of a [`Report`](super::Report).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Enemy {
    /// The name that it was placed with.
    pub name: String,
    /// Its spawn.
    pub at: Cell,
    /// Its own body, or else the check's.
    pub body: AnyBody,
    /// The name of its brain.
    pub brain: &'static str,
    /// What becomes of it.
    pub fate: Fate,
}

/// An enemy as it was given.
#[derive(Clone)]
pub(super) struct Spawn {
    pub placement: Placement,
    pub body: AnyBody,
    pub brain: Brain,
}

/// An enemy that can start.
pub(super) struct Member {
    /// Its place in the report's list.
    pub index: usize,
    pub threat: Threat,
    pub start: Start,
    /// Whether its body can get to the player's spawn, or may.
    pub has_route: bool,
    /// `None` until it has been run, and for a chaser with nobody to chase.
    pub course: Option<Course>,
}

impl Member {
    pub fn has_reached(&self) -> bool {
        self.course.as_ref().is_some_and(|course| course.has_reached)
    }

    /// The cells that it was in.
    pub fn visited(&self) -> &[Cell] {
        self.course.as_ref().map_or(&[], |course| &course.visited)
    }

    pub fn has_died(&self) -> bool {
        self.failure().is_some_and(|ending| ending.finding.kind == Kind::Dies)
    }

    /// A hunter knows better than the areas do, since they round each body up to whole cells.
    pub fn lacks_route(&self) -> bool {
        let has_given_up =
            self.failure().is_some_and(|ending| ending.state == HunterState::Unreachable.name());
        self.threat.roams() && !self.has_reached() && (!self.has_route || has_given_up)
    }

    pub fn fate(&self, has_player: bool) -> Fate {
        match () {
            () if self.has_reached() => Fate::Reaches,
            () if self.has_died() => Fate::Dies,
            () if !has_player => Fate::NoPlayer,
            () if self.lacks_route() => Fate::NoRoute,
            () => Fate::Misses,
        }
    }

    /// Its death, or where a chaser stops short of a player whom its body could reach.
    pub fn fault(&self) -> Option<Finding> {
        let Ending { finding, .. } = self.failure()?;
        let is_fault = self.has_died() || self.threat.range == Range::Chase && !self.lacks_route();
        let aside = if self.has_died() { "" } else { ", though it has a route to the player" };
        let reason =
            format!("from the {} spawn at {}, {}{aside}", Role::Enemy, self.start.cell, finding.reason);
        is_fault.then(|| Finding { reason, enemy: Some(self.index), ..finding.clone() })
    }

    fn failure(&self) -> Option<&Ending> {
        self.course.as_ref()?.failure.as_ref()
    }
}
