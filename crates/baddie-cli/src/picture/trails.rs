//! Where everyone has been, kept in bounded memory however long the run is.

use std::collections::{BTreeMap, VecDeque};

use baddie::platformer::{FittedJump, Move};
use baddie::{ActorId, Brain, Event, Footing, Level, Observation, Sim, Vec2, Wrap};

use super::drawing::Pen;
use super::theme::{FITTED_PEN, LOGGED_PEN, PLAYER_PEN, RIDE_PEN, move_pen, state_pen};
use crate::journey::Step;

/// Past this many points, the oldest strokes are forgotten.
const MOST_POINTS: usize = 100_000;
/// A longer stroke is split, so that its start can be forgotten.
const MOST_IN_A_STROKE: usize = 500;
/// The trails of a larger crowd would hide the level.
const MOST_ACTORS: usize = 64;

/// What made part of a trail.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Motion {
    Player,
    /// A path-finder has few states, and its moves say more.
    Move(Move),
    /// Standing on something that moves.
    Ride,
    /// A state, with its place in the order of first appearance.
    State(usize, &'static str),
    /// A jump in a log of play.
    Logged,
    /// The same jump by the body that was fitted to it.
    Fitted,
}

impl Motion {
    pub(super) fn pen(self) -> Pen {
        match self {
            Self::Player => PLAYER_PEN,
            Self::Move(motion) => move_pen(motion),
            Self::Ride => RIDE_PEN,
            Self::State(index, _) => state_pen(index),
            Self::Logged => LOGGED_PEN,
            Self::Fitted => FITTED_PEN,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Player => "player's path",
            Self::Move(motion) => motion.name(),
            Self::Ride => "ride",
            Self::State(_, name) => name,
            Self::Logged => "logged jump",
            Self::Fitted => "fitted jump",
        }
    }
}

pub struct Stroke {
    pub motion: Motion,
    pub points: Vec<Vec2>,
}

#[derive(Default)]
pub struct Trails {
    finished: VecDeque<Stroke>,
    finished_points: usize,
    /// Each actor's latest stroke. The traveller of a trip has no id.
    open: BTreeMap<Option<ActorId>, Stroke>,
    states: Vec<&'static str>,
}

impl Trails {
    pub fn of_trip(level: &Level, steps: &[Step]) -> Self {
        let mut trails = Self::default();
        for (before, step) in steps.first().into_iter().chain(steps).zip(steps) {
            if step.is_through_link(before, level) {
                trails.open.remove(&None).into_iter().for_each(|stroke| trails.finish(stroke));
            }
            trails.extend(level, None, name_move(level, step.motion, step.body), step.body.position());
        }
        trails
    }

    /// Every fitted jump is drawn over every logged one.
    pub fn of_jumps(jumps: &[&FittedJump]) -> Self {
        let logged = jumps.iter().map(|jump| Stroke { motion: Motion::Logged, points: jump.logged.clone() });
        let fitted = jumps.iter().map(|jump| Stroke { motion: Motion::Fitted, points: jump.fitted.clone() });
        let finished = VecDeque::from_iter(logged.chain(fitted));
        let finished_points = finished.iter().map(|stroke| stroke.points.len()).sum();
        Self { finished, finished_points, ..Self::default() }
    }

    /// Adds the simulation's last tick.
    pub fn follow(&mut self, sim: &Sim) {
        // A revival or a link is no way that anyone went.
        for event in sim
            .events()
            .iter()
            .filter(|event| matches!(event, Event::Revived { .. } | Event::LeftLink { .. }))
        {
            self.open.remove(&event.actor()).into_iter().for_each(|stroke| self.finish(stroke));
        }
        for actor in sim.actors().take(MOST_ACTORS) {
            let body = actor.observation();
            let motion = match actor.brain() {
                _ if actor.is_player() => Motion::Player,
                Some(Brain::PlatformerHunter(_)) => name_move(sim.level(), actor.current_move(), body),
                _ => self.state(actor.state()),
            };
            self.extend(sim.level(), Some(actor.id()), motion, body.position());
        }
    }

    pub fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.finished.iter().chain(self.open.values()).filter(|stroke| stroke.points.len() > 1)
    }

    fn state(&mut self, name: &'static str) -> Motion {
        let index = self.states.iter().position(|&known| known == name).unwrap_or_else(|| {
            self.states.push(name);
            self.states.len() - 1
        });
        Motion::State(index, name)
    }

    fn extend(&mut self, level: &Level, actor: Option<ActorId>, motion: Motion, place: Vec2) {
        let stroke = self.open.entry(actor).or_insert_with(|| Stroke { motion, points: vec![place] });
        let Some(last) = stroke.points.last().copied().filter(|&last| last != place) else { return };
        let has_wrapped = crosses_an_edge(level, last, place);
        if !has_wrapped && stroke.motion == motion && stroke.points.len() < MOST_IN_A_STROKE {
            if let [.., before, _] = stroke.points[..]
                && carries_on(before, last, place)
            {
                stroke.points.pop();
            }
            return stroke.points.push(place);
        }
        let points = if has_wrapped { vec![place] } else { vec![last, place] };
        let finished = std::mem::replace(stroke, Stroke { motion, points });
        self.finish(finished);
    }

    fn finish(&mut self, finished: Stroke) {
        self.finished_points += finished.points.len();
        self.finished.push_back(finished);
        while self.finished_points > MOST_POINTS {
            self.finished_points -= self.finished.pop_front().map_or(0, |oldest| oldest.points.len());
        }
    }
}

/// A hunter that is closing in, or has lost its way, names no move.
fn name_move(level: &Level, motion: Option<Move>, body: Observation) -> Motion {
    let can_carry = !level.movers().is_empty() || !level.conveyors().is_empty();
    if can_carry
        && motion.is_none()
        && body.footing() == Footing::Ground
        && body.velocity() == Vec2::default()
    {
        return Motion::Ride;
    }
    Motion::Move(motion.unwrap_or(match body.footing() {
        Footing::Air => Move::Fall,
        Footing::Ladder => Move::Climb,
        _ => Move::Walk,
    }))
}

fn crosses_an_edge(level: &Level, from: Vec2, to: Vec2) -> bool {
    let leaps = |from: f32, to: f32, side: i32| 2.0 * (to - from).abs() > side as f32;
    level.wrap() != Wrap::None && (leaps(from.x, to.x, level.width()) || leaps(from.y, to.y, level.height()))
}

/// Whether three points run one way along a row or a column.
fn carries_on(a: Vec2, b: Vec2, c: Vec2) -> bool {
    let in_line = (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
    in_line && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_trail_keeps_only_its_newest_points() {
        let mut trails = Trails::default();
        let level = Level::new(1, 1).unwrap();
        let place = |tick: usize| Vec2::new(tick as f32, (tick % 2) as f32);
        (0..=3 * MOST_POINTS).for_each(|tick| trails.extend(&level, None, Motion::Player, place(tick)));
        let points: Vec<_> = trails.strokes().flat_map(|stroke| &stroke.points).collect();
        assert!(points.len() <= MOST_POINTS + MOST_IN_A_STROKE);
        assert_eq!(points.last(), Some(&&place(3 * MOST_POINTS)));
    }
}
