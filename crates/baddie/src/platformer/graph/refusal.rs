//! Why a body cannot get from one place to another. Nothing here is worked out until it is asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Gap, Goal, Graph, Network, NodeId};
use crate::base::area::Area;
use crate::base::fixed::{TILE, to_tiles};
use crate::draw::{Layer, Shape};
use crate::platformer::BodyState;
use crate::platformer::prover::length;
use crate::platformer::terrain::{Side, Spot};
use crate::{Cell, Death, Error, Footing, Intent, Tile, Vec2};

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
        let graph = self.baked();
        let terrain = &self.terrain;
        let linked: BTreeSet<_> = graph.proofs().map(|(ends, _)| graph.surfaces(ends)).collect();
        let beside = self.table.reach(0.0).min(64.0) as i32 + 4;
        let above = self.table.highest() as i32 + 3;
        let mut closest = BTreeMap::new();
        for to in terrain.spots_in(terrain.whole()).filter(|spot| spot.sides.contains(&Side::Lip)) {
            let surface = Some(terrain.surface(to));
            for from in terrain
                .spots_in(Area::of(to.id.cell()).grown(beside, above))
                .filter(|spot| !spot.id.is_ladder())
            {
                let pair = [Some(terrain.surface(from)), surface];
                if pair[0] != pair[1] && !linked.contains(&pair) {
                    let distance = (from.x - to.x).abs() + (from.feet - to.feet).abs();
                    let best = closest.entry(pair).or_insert((distance, from, to));
                    *best = if distance < best.0 { (distance, from, to) } else { *best };
                }
            }
        }
        closest.into_values().map(|(_, from, to)| self.attempt(from, to)).collect()
    }

    /// The move that comes closest to joining two cells, or `None` if a route does. For a body with a
    /// margin it bakes the level again without one, to see if that is the cause.
    ///
    /// # Errors
    /// If either cell is outside the level or in a wall.
    pub fn why_no_route(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Option<Refusal>, Error> {
        let from = from.into();
        let to = to.into();
        let Some(refusal) = self.closest_attempt(from, to)? else { return Ok(None) };
        let bold = self.motor().without_margin().map(|motor| Self::new(self.level(), &motor));
        let is_the_margin = bold.is_some_and(|graph| graph.closest_attempt(from, to) == Ok(None));
        Ok(Some(if is_the_margin { Refusal { reason: Reason::Margin, ..refusal } } else { refusal }))
    }

    fn closest_attempt(&self, from: Cell, to: Cell) -> Result<Option<Refusal>, Error> {
        let (body, goal) = self.trip_ends(from, to)?;
        let network = Network::new(self.baked());
        let starts = network.joins(&body);
        let ends = Vec::from_iter(goal.spots(&self.terrain));
        let reached = network.flood(starts.clone());
        let is_reached = |node: NodeId| reached[node as usize];
        let is_finish = |spot: &&Spot| {
            network
                .node(spot.id)
                .is_some_and(|node| is_reached(node) || goal.is_crossed_on(spot) && is_reached(node + 1))
        };
        if goal.holds(&body) || ends.iter().any(is_finish) {
            return Ok(None);
        }
        if starts.is_empty() || ends.is_empty() {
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
        let onward = network.flood_back(ends.iter().filter_map(|spot| network.node(spot.id)).collect());
        let gap = network.gaps(is_reached, |node| onward[node as usize]).next();
        Ok(Some(gap.map_or(Refusal::untried(from, to, Reason::NoRoom), |gap| network.attempt(gap))))
    }

    pub(in crate::platformer) fn trip_ends(&self, from: Cell, to: Cell) -> Result<(BodyState, Goal), Error> {
        let body = self.motor().place(self.level(), from)?;
        self.level().check_contains(to)?;
        if self.level().tile(to).fills_cell() {
            return Err(Error::InsideWall { cell: to });
        }
        Ok((body, Goal::finish_in(self, to)))
    }

    /// Takes a run at one spot from another, jumps at the last moment, and sees what goes wrong.
    fn attempt(&self, from: &Spot, to: &Spot) -> Refusal {
        let way = (to.x - from.x).signum();
        let table = &self.table;
        let side = usize::from(way > 0);
        let take_off = if way == 0 || from.id.is_ladder() { from.x } else { from.span[side] };
        let back = self.terrain.end(
            from,
            -way,
            if way == 0 || from.id.is_ladder() { 0 } else { table.ground.run_up().ceil() as usize },
        );
        let mut state = self.at_rest(back, back.x);
        let mut path = Vec::new();
        let mut bumped = false;
        let mut death = None;
        let collider = self.terrain.collider();
        let lowest = to.feet.max(from.feet) + 2 * TILE;
        for _ in 0..30 * self.motor.tick_rate() {
            let body = state.body;
            let is_at_edge = (take_off - body.x - body.vx) * way <= table.ground.top_speed / 4;
            let has_left = !path.is_empty();
            let jump = if has_left {
                body.vy < 0 || !body.jump_held && body.feet + body.vy >= to.feet
            } else {
                is_at_edge
            };
            let axis = if jump || has_left { table.air.toward(to.x - body.x, body.vx) } else { way as f32 };
            if jump || has_left {
                path.push(self.motor.observe(&body).position());
            }
            death = self.motor.advance(self.level(), &mut state, Intent::new(axis, 0.0).with_jump(jump));
            let body = state.body;
            bumped |= body.footing == Footing::Air && body.vy == 0 && !collider.fits(body.x, body.feet - 1);
            if death.is_some() || body.feet > lowest || has_left && body.footing != Footing::Air {
                break;
            }
        }
        path.push(self.motor.observe(&state.body).position());
        let landing = self.terrain.spot_of(&state.body).filter(|_| death.is_none());
        let arrives = landing.is_some_and(|spot| self.terrain.surface(spot) == self.terrain.surface(to));
        let up = to_tiles(from.feet - to.feet);
        let gap = to_tiles((to.span[1 - side] - take_off) * way);
        let reason = if arrives && self.motor.physics.margin > 0 {
            Reason::Margin
        } else if up > table.highest() {
            Reason::TooHigh
        } else if gap > table.reach(up) {
            Reason::TooFar
        } else if bumped {
            Reason::Ceiling
        } else if death == Some(Death::Hazard)
            && length(&self.terrain, from, table.ground.run_up()) >= table.ground.run_up()
        {
            Reason::Hazard
        } else {
            Reason::NoRoom
        };
        Refusal { from: from.id.cell(), to: to.id.cell(), reason, path }
    }
}

impl Network<'_> {
    /// Jumps across a gap, and sees what goes wrong.
    pub(crate) fn attempt(&self, gap: Gap) -> Refusal {
        self.graph.attempt(self.spot(gap.from), self.spot(gap.to))
    }
}
