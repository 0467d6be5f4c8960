//! Where everyone has been, kept in bounded memory however long the run is.

use std::collections::{BTreeMap, VecDeque};

use baddie::platformer::{Move, Trip};
use baddie::{ActorId, Footing, Observation, Sim, Vec2};

/// Past this many points, the oldest strokes are forgotten.
const MOST_POINTS: usize = 100_000;
/// A longer stroke is split, so that its start can be forgotten.
const MOST_IN_A_STROKE: usize = 500;
/// The trails of a larger crowd would hide the level.
const MOST_ACTORS: usize = 64;

/// Part of a trail, made by one move.
pub struct Stroke {
    /// `None` for the player, whose moves have no names.
    pub motion: Option<Move>,
    pub points: Vec<Vec2>,
}

#[derive(Default)]
pub struct Trails {
    finished: VecDeque<Stroke>,
    finished_points: usize,
    /// Each actor's latest stroke. The traveller of a trip has no id.
    open: BTreeMap<Option<ActorId>, Stroke>,
}

impl Trails {
    pub fn of_trip(trip: &Trip) -> Self {
        let mut trails = Self::default();
        for step in &trip.steps {
            trails.extend(None, Some(name_move(step.motion, step.body)), step.body.position());
        }
        trails
    }

    /// Adds the simulation's last tick.
    pub fn follow(&mut self, sim: &Sim) {
        for actor in sim.actors().take(MOST_ACTORS) {
            let body = actor.observation();
            let motion = (!actor.is_player()).then(|| name_move(actor.current_move(), body));
            self.extend(Some(actor.id()), motion, body.position());
        }
    }

    pub fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.finished.iter().chain(self.open.values()).filter(|stroke| stroke.points.len() > 1)
    }

    fn extend(&mut self, actor: Option<ActorId>, motion: Option<Move>, place: Vec2) {
        let stroke = self.open.entry(actor).or_insert_with(|| Stroke { motion, points: vec![place] });
        let Some(last) = stroke.points.last().copied().filter(|&last| last != place) else { return };
        if stroke.motion == motion && stroke.points.len() < MOST_IN_A_STROKE {
            if let [.., before, _] = stroke.points[..]
                && carries_on(before, last, place)
            {
                stroke.points.pop();
            }
            return stroke.points.push(place);
        }
        let finished = std::mem::replace(stroke, Stroke { motion, points: vec![last, place] });
        self.finished_points += finished.points.len();
        self.finished.push_back(finished);
        while self.finished_points > MOST_POINTS {
            self.finished_points -= self.finished.pop_front().map_or(0, |oldest| oldest.points.len());
        }
    }
}

/// A hunter that is closing in, or has lost its way, names no move.
fn name_move(motion: Option<Move>, body: Observation) -> Move {
    motion.unwrap_or(match body.footing() {
        Footing::Air => Move::Fall,
        Footing::Ladder => Move::Climb,
        _ => Move::Walk,
    })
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
        let place = |tick: usize| Vec2::new(tick as f32, (tick % 2) as f32);
        (0..=3 * MOST_POINTS).for_each(|tick| trails.extend(None, None, place(tick)));
        let points: Vec<_> = trails.strokes().flat_map(|stroke| &stroke.points).collect();
        assert!(points.len() <= MOST_POINTS + MOST_IN_A_STROKE);
        assert_eq!(points.last(), Some(&&place(3 * MOST_POINTS)));
    }
}
