//! A game's calls on a level's moving parts, and what those do to bodies beyond their motors' steps.

use super::frame::Frame;
use super::{Actor, Sim};
use crate::base::fixed::TILE;
use crate::base::rect::Rect;
use crate::machinery::{Conveyor, Link, Mover, MoverState, Spring, Timed};
use crate::platformer::{BodyState, Motor};
use crate::{Death, Error, Footing, Level, Tile, Vec2};

/// How far from a floor a game's controller may leave the feet that stand on it.
const TOUCH: i32 = TILE / 64;

impl Sim {
    /// As [`Level::add_mover`]. It is where it would be had it set off on tick 0.
    ///
    /// # Errors
    /// As that does.
    pub fn add_mover(&mut self, mover: Mover) -> Result<usize, Error> {
        self.level.add_mover(mover).inspect(|_| self.set_clock())
    }

    /// As [`Level::add_timed`].
    ///
    /// # Errors
    /// As that does.
    pub fn add_timed(&mut self, timed: Timed) -> Result<usize, Error> {
        self.level.add_timed(timed).inspect(|_| self.set_clock())
    }

    /// As [`Level::add_spring`].
    ///
    /// # Errors
    /// As that does.
    pub fn add_spring(&mut self, spring: Spring) -> Result<usize, Error> {
        self.level.add_spring(spring).inspect(|_| self.set_clock())
    }

    /// As [`Level::add_conveyor`].
    ///
    /// # Errors
    /// As that does.
    pub fn add_conveyor(&mut self, conveyor: Conveyor) -> Result<usize, Error> {
        self.level.add_conveyor(conveyor).inspect(|_| self.set_clock())
    }

    /// As [`Level::add_link`].
    ///
    /// # Errors
    /// As that does, and if its team has not been [declared](Sim::add_team).
    pub fn add_link(&mut self, link: Link) -> Result<usize, Error> {
        link.team.as_ref().map(|name| self.team(name)).transpose()?;
        self.level.add_link(link).inspect(|_| self.set_clock())
    }

    /// Says where the game has put the middle of a mover. Call it before each step, as you [observe](Sim::observe)
    /// bodies. The mover is expected to go on from there along its path.
    ///
    /// # Errors
    /// If there is no such mover, or the place is not a number.
    pub fn report_mover(&mut self, mover: usize, centre: impl Into<Vec2>) -> Result<(), Error> {
        let before = self.level.machinery().and_then(|machinery| machinery.rect(mover, machinery.tick()));
        let rides = |actor: &Actor| before.is_some_and(|deck| actor.frame.rides(&self.level, (mover, deck)));
        let riders = self.actors.iter().map(|actor| actor.is_stepped() && rides(actor));
        self.victims.clear();
        self.victims.extend(riders.enumerate().filter(|rider| rider.1).map(|rider| rider.0));
        self.level.report_mover(mover, centre)?;
        let after = self.level.machinery().and_then(|machinery| machinery.rect(mover, machinery.tick()));
        // Those whom our motors move were carried to where it was expected.
        for &index in &self.victims {
            if let (Frame::Platformer { motor, state, .. }, Some(from), Some(to)) =
                (&mut self.actors[index].frame, before, after)
            {
                motor.carry(&self.level, state, from, to);
            }
        }
        Ok(())
    }

    /// Stops a mover, takes it away, or starts it again.
    ///
    /// # Errors
    /// If there is no such mover.
    pub fn set_mover_state(&mut self, mover: usize, state: MoverState) -> Result<(), Error> {
        self.level.set_mover_state(mover, state)
    }

    /// Opens or shuts a link. A body that is in it still comes out.
    ///
    /// # Errors
    /// If there is no such link.
    pub fn set_link_open(&mut self, link: usize, is_open: bool) -> Result<(), Error> {
        self.level.set_link_open(link, is_open)
    }

    /// Limits a link to one team, or with `None` lets all take it.
    ///
    /// # Errors
    /// If there is no such link, or the team has not been [declared](Sim::add_team).
    pub fn set_link_team(&mut self, link: usize, team: Option<&str>) -> Result<(), Error> {
        team.map(|name| self.team(name)).transpose()?;
        self.level.set_link_team(link, team)
    }

    #[inline]
    pub(super) fn set_clock(&mut self) {
        if self.level.machinery().is_some() {
            // The rate was checked with the rest of the settings.
            _ = self.level.set_clock(self.tick, self.config.tick_rate);
        }
    }
}

impl Frame {
    fn rides(&self, level: &Level, (mover, deck): (usize, Rect)) -> bool {
        let Self::Platformer { motor, state, .. } = self else { return false };
        (state.feet - deck.top).abs() <= TOUCH
            && motor.deck_of(level, level.tick(), state, TOUCH).is_some_and(|(block, _)| block == mover)
    }
}

/// Stands a body that has just been placed on any block whose top is in its cell.
pub(super) fn on_deck(motor: &Motor, level: &Level, body: BodyState) -> BodyState {
    let deck = level.machinery().filter(|_| body.footing != Footing::Ground).and_then(|machinery| {
        machinery.deck(motor.rect_at(body.x, body.feet - TILE / 2 + TOUCH), TILE / 2, machinery.tick())
    });
    let standing = deck.map(|(_, deck)| motor.still(body.x, deck.top, Footing::Ground));
    standing.filter(|standing| motor.fits(level, standing)).unwrap_or(body)
}

/// The spring that has just thrown a body: it is rising faster than it was, and has yet to leave the floor.
#[inline]
pub(super) fn spring_of(
    motor: &Motor,
    level: &Level,
    before: &BodyState,
    after: &BodyState,
) -> Option<usize> {
    let machinery =
        level.machinery().filter(|_| after.footing == Footing::Air && after.vy < before.vy.min(0))?;
    let spring = machinery.springs().iter().position(|spring| spring.at == after.cell())?;
    let is_down = motor.collider(level).ground(after.x, after.feet - TOUCH, 2 * TOUCH, true).is_some()
        || machinery.deck(motor.rect_at(after.x, after.feet), TOUCH, machinery.tick() + 1).is_some();
    is_down.then_some(spring)
}

/// What a box has flown into, so many ticks on from the level's.
#[inline]
pub(super) fn crash(level: &Level, rect: Rect, ticks_on: u64) -> Option<Death> {
    let machinery = level.machinery()?;
    let meets = |tile| machinery.overlaps(rect, tile, machinery.tick() + ticks_on);
    if meets(Tile::Solid) { Some(Death::Terrain) } else { meets(Tile::Hazard).then_some(Death::Hazard) }
}
