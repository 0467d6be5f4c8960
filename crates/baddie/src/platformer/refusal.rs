//! Why a body cannot get from one place to another. Nothing here is worked out until it is asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::field::{Field, Search};
use super::goal::Goal;
use super::graph::gaits::NodeId;
use super::graph::gaps::Gap;
use super::graph::script::Script;
use super::graph::spots::{Side, SpotId};
use super::{BodyState, Graph};
use crate::draw::{Layer, Shape};
use crate::fixed::{Fixed, TILE};
use crate::{Cell, Death, Error, Footing, Tile, Vec2};

/// Why a link fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The jump does not rise that far.
    TooHigh,
    /// The jump does not carry that far, even with nothing in the way.
    TooFar,
    /// The head hits a ceiling.
    Ceiling,
    /// The body touches a hazard.
    Hazard,
    /// A wall is in the way, or there is no space for the body or its run-up.
    NoRoom,
    /// The goal, or the start, has nothing to stand on.
    NoGround,
    /// The body could make it, but not with the room for error that its `margin` asks for.
    Margin,
}

impl Reason {
    /// A few words, used in reports and as a debug shape's label.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooHigh => "too high",
            Self::TooFar => "too far",
            Self::Ceiling => "head hits a ceiling",
            Self::Hazard => "touches a hazard",
            Self::NoRoom => "no room",
            Self::NoGround => "nothing to stand on",
            Self::Margin => "too tight for the margin",
        }
    }
}

/// A move that was tried and fails.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// Where it starts.
    pub from: Cell,
    /// Where it should end.
    pub to: Cell,
    /// What goes wrong.
    pub reason: Reason,
    /// The path of the body's centre on the attempt.
    pub path: Vec<Vec2>,
}

impl Refusal {
    /// The attempt as a [`Layer::Refused`] shape.
    pub fn shape(&self) -> Shape {
        Shape::line(Layer::Refused, self.reason.name(), self.path.clone())
    }

    fn untried(from: Cell, to: Cell, reason: Reason) -> Self {
        Self { from, to, reason, path: vec![from.centre(), to.centre()] }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reason {
            Reason::NoGround => write!(f, "{} under {}", self.reason.name(), self.to),
            reason => write!(f, "{} on the way from {} to {}", reason.name(), self.from, self.to),
        }
    }
}

impl Graph {
    /// For each two surfaces that are near each other and have no link, the closest failed jump.
    pub fn refused_links(&self) -> Vec<Refusal> {
        let surface = |node: NodeId| self.spots.surface_id(self.gaits.spot(node));
        let linked: BTreeSet<_> = self.links().map(|link| (surface(link.from), surface(link.to))).collect();
        let physics = &self.motor().physics;
        let height = self.highest_jump() + 3 * TILE;
        let width = (i64::from(physics.air_speed) * i64::from(2 * physics.jump_speed / physics.gravity + 1))
            .min((64 * TILE).into()) as Fixed
            * (1 + Fixed::from(physics.air_jumps))
            + 4 * TILE;
        let mut closest = BTreeMap::new();
        for to in self.spots.ids().filter(|&id| self.spots[id].sides.contains(&Side::Lip)) {
            let (x, feet) = (self.spots[to].x, self.spots[to].feet);
            for from in self.spots.within(x - width..=x + width, feet - height..=feet + height) {
                let pair = (self.spots.surface_id(from), self.spots.surface_id(to));
                if self.spots[from].footing == Footing::Ground && pair.0 != pair.1 && !linked.contains(&pair)
                {
                    let attempt =
                        ((self.spots[from].x - x).abs() + (self.spots[from].feet - feet).abs(), from, to);
                    let best = closest.entry(pair).or_insert(attempt);
                    *best = attempt.min(*best);
                }
            }
        }
        closest.into_values().map(|(_, from, to)| self.attempt(Gap { from, to, cost: 0 }, |_| true)).collect()
    }

    /// The move that comes closest to joining two cells, or `None` if a route does. For a body with a
    /// margin it bakes the level again without one, to see if that is the cause.
    ///
    /// # Errors
    /// If either cell is outside the level or in a wall.
    pub fn why_no_route(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Option<Refusal>, Error> {
        let (from, to) = (from.into(), to.into());
        let Some(refusal) = self.closest_attempt(from, to)? else { return Ok(None) };
        let bold = self.motor().without_margin().map(|motor| Self::bake(self.level(), &motor));
        let is_the_margin = bold.is_some_and(|graph| graph.closest_attempt(from, to) == Ok(None));
        Ok(Some(if is_the_margin { Refusal { reason: Reason::Margin, ..refusal } } else { refusal }))
    }

    fn closest_attempt(&self, from: Cell, to: Cell) -> Result<Option<Refusal>, Error> {
        let (body, goal) = self.trip_ends(from, to)?;
        let starts = self.first_nodes(&body);
        let mut field = Field::default();
        field.restart(self, &goal);
        let options: Vec<_> = starts.iter().map(|&node| (node, 0)).collect();
        if goal.holds(&body) || field.best(self, &options, u32::MAX) != Search::NoRoute {
            return Ok(None);
        }
        if starts.is_empty() || field.touched().is_empty() {
            let on_hazard = [from, to].iter().any(|&cell| self.level().tile(cell) == Tile::Hazard);
            let no_room = self.motor().place(self.level(), to).is_err();
            let reason = if on_hazard {
                Reason::Hazard
            } else if no_room {
                Reason::NoRoom
            } else {
                Reason::NoGround
            };
            return Ok(Some(Refusal::untried(from, if starts.is_empty() { from } else { to }, reason)));
        }
        let reached = self.flood(starts);
        let is_reached = |node: NodeId| reached[node as usize];
        let onward: BTreeSet<_> = field.touched().iter().collect();
        Ok(Some(match self.gaps(is_reached, |node| onward.contains(&node)).next() {
            Some(gap) => self.attempt(gap, is_reached),
            None => Refusal::untried(from, to, Reason::NoRoom),
        }))
    }

    pub(super) fn trip_ends(&self, from: Cell, to: Cell) -> Result<(BodyState, Goal), Error> {
        let body = self.motor().place(self.level(), from)?;
        self.level().check_contains(to)?;
        if self.level().tile(to).fills_cell() {
            return Err(Error::InsideWall { cell: to });
        }
        Ok((body, Goal::finish_in(self, to)))
    }

    fn highest_jump(&self) -> Fixed {
        self.motor().physics.jump_height * (1 + Fixed::from(self.motor().physics.air_jumps))
    }

    /// Jumps from one spot at another, as fast as `usable` nodes allow, and sees what goes wrong.
    pub(crate) fn attempt(&self, Gap { from, to, .. }: Gap, usable: impl Fn(NodeId) -> bool) -> Refusal {
        let (start, end) = (&self.spots[from], &self.spots[to]);
        let direction = (end.x - start.x).signum();
        let nodes = self.gaits.nodes(from);
        let speed_toward = |&node: &NodeId| self.gaits.speed(node) * direction;
        let fastest = |usable: &dyn Fn(NodeId) -> bool| {
            let node = nodes.clone().rev().filter(|&node| usable(node)).max_by_key(speed_toward);
            self.terrain().state(node.unwrap_or(self.gaits.at_rest(from)))
        };
        let mut path = Vec::new();
        let (mut bumped, mut landed_on) = (false, None);
        let death = self.leap(fastest(&usable), to, |body| {
            path.push(self.motor().observe(body).position());
            bumped |= body.footing == Footing::Air
                && body.vy == 0
                && !self.motor().collider(self.level()).fits(body.x, body.feet - 1);
            landed_on =
                (body.footing == Footing::Ground).then(|| self.spots.under(body.x, body.feet)).flatten();
        });
        let arrives = death.is_none()
            && landed_on.is_some_and(|spot| self.spots.surface_id(spot) == self.spots.surface_id(to));
        let reason = if arrives && self.motor().physics.margin > 0 {
            Reason::Margin
        } else if start.feet - end.feet > self.highest_jump() {
            Reason::TooHigh
        } else if !self.carries(fastest(&|_| true), to) {
            Reason::TooFar
        } else if bumped {
            Reason::Ceiling
        } else if death == Some(Death::Hazard) && self.carries(fastest(&usable), to) {
            Reason::Hazard
        } else {
            Reason::NoRoom
        };
        Refusal { from: self.drawn_cell(from), to: self.drawn_cell(to), reason, path }
    }

    /// At a lip the body's centre is over the drop. The ground that a designer drew is further in.
    pub(super) fn drawn_cell(&self, spot: SpotId) -> Cell {
        let has_ground = |cell: &Cell| {
            matches!(self.level().tile(*cell), Tile::Floor(_) | Tile::Ladder)
                || !matches!(self.level().tile([cell.column, cell.row + 1]), Tile::Empty | Tile::Hazard)
        };
        let inward = [-1, 1]
            .into_iter()
            .filter_map(|way| self.spots.along(spot, way).map(|id| self.spots[id].cell()).find(has_ground));
        let own = self.spots[spot].cell();
        inward.min_by_key(|cell| (cell.column - own.column).abs()).unwrap_or(own)
    }

    /// Whether a jump would get to a spot with nothing in the way.
    fn carries(&self, body: BodyState, to: SpotId) -> bool {
        let (physics, end) = (&self.motor().physics, &self.spots[to]);
        let (mut left, mut feet, mut jumps) = ((end.x - body.x).abs(), body.feet, physics.air_jumps);
        let (mut vx, mut vy) = (body.vx * (end.x - body.x).signum(), -physics.jump_speed);
        while left > 0 {
            if vy >= 0 && feet + vy > end.feet {
                let Some(fewer) = jumps.checked_sub(1) else { return false };
                (jumps, vy) = (fewer, -physics.jump_speed);
            }
            vx = physics.steer(vx, 1.0, false);
            (left, feet, vy) = (left - vx, feet + vy, physics.fall(vy, false));
        }
        true
    }

    /// A plain jump at a spot, until the body lands, dies or is well below it.
    fn leap(&self, mut body: BodyState, to: SpotId, mut visit: impl FnMut(&BodyState)) -> Option<Death> {
        let (motor, end) = (self.motor(), &self.spots[to]);
        let onward = (end.x - body.x).signum() * TILE / 2;
        let (script, lowest) =
            (Script { phases: &[], aim: end.x + onward, grabs: false }, end.feet.max(body.feet) + 2 * TILE);
        visit(&body);
        for tick in 0..30 * motor.tick_rate() {
            let jump = tick == 0 || body.vy < 0 || !body.jump_held && body.feet + body.vy >= end.feet;
            let intent = script.intent(&motor.physics, &body, 0).with_jump(jump);
            let death = motor.step(self.level(), &mut body, intent);
            visit(&body);
            if death.is_some() || body.footing != Footing::Air || body.feet > lowest {
                return death;
            }
        }
        None
    }
}
