//! Turns where a brain wants to be into what it presses.

use super::Moment;
use crate::base::fixed::{HALF, TILE, cell_of, to_tiles};
use crate::blueprint::blackboard::Walker;
use crate::brain::nav_graph::{Cost, Direction, NavGraph, Place, STRIDE, Scratch, Unfinished, with_scratch};
use crate::sim::brains::Turn;
use crate::sim::brains::{AnyMotor, Legs, Locomotion};
use crate::{
    Cell, Facing, Footing, HunterState, Intent, Observation, Target, Vec2, World, platformer, topdown,
};

/// The furthest that it looks for a place, in tiles of running.
const FURTHEST: f32 = 24.0;

impl Moment<'_, '_> {
    /// The intent that gives it this velocity, in tiles a second. It floats for the rest of the state, and its `speed`
    /// is raised if need be. A ship stops short of terrain.
    pub fn fly(&mut self, velocity: Vec2) -> Intent {
        let is_sound = velocity.x.is_finite() && velocity.y.is_finite();
        let mut velocity = if is_sound { velocity.limited(200.0) } else { Vec2::ZERO };
        if self.table.world == World::Flight && !self.overrides().through {
            // A hair is added for rounding.
            let reach = velocity / self.tick_rate() as f32 * 1.01;
            let rect = self.me().rect();
            let choices = [Vec2::new(1.0, 1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)];
            let is_open = |kept: &Vec2| {
                self.is_open(rect.swept(Vec2::new(reach.x * kept.x, reach.y * kept.y).to_fixed()))
            };
            let kept = choices.into_iter().find(is_open);
            velocity = kept.map_or(Vec2::ZERO, |kept| Vec2::new(velocity.x * kept.x, velocity.y * kept.y));
        }
        let speed = self.overrides().speed.unwrap_or(self.speed());
        // A whole number, so that it seldom changes.
        let speed =
            if velocity.length() > speed * 1.001 { velocity.length().ceil().min(200.0) } else { speed };
        (self.blackboard.overrides.gravity, self.blackboard.overrides.speed) = (Some(0.0), Some(speed));
        Intent::new((velocity.x / speed).clamp(-1.0, 1.0), (velocity.y / speed).clamp(-1.0, 1.0))
    }

    /// The intent that takes it straight toward a point at its speed, and not past it. One that runs goes only across.
    pub fn steer_to(&mut self, point: Vec2) -> Intent {
        let offset = self.offset_to(point);
        let rate = self.tick_rate() as f32;
        match self.turn.legs.motor() {
            _ if self.has_weight() => Intent::new((offset.x * rate / self.speed()).clamp(-1.0, 1.0), 0.0),
            AnyMotor::Topdown(motor) if !self.overrides().floats() => motor.walk_by(offset.to_fixed()),
            _ => self.fly((offset * rate).limited(self.speed())),
        }
    }

    /// The intent that takes it to a body or a cell by the quickest route, as a hunter goes. One that floats flies round the
    /// terrain. It [finishes](Moment::finish) while it is there, or as near as it can get.
    pub fn go_to(&mut self, target: impl Into<Target>) -> Intent {
        let target = target.into();
        if self.overrides().floats() || self.table.world == World::Flight {
            return match target {
                Target::Body(body) => self.fly_to(body.position()),
                Target::Cell(cell) => self.fly_to(self.centre_in(cell)),
                Target::None => self.fly(Vec2::ZERO),
            };
        }
        let me = *self.me();
        let has_begun = self.blackboard.is_walking;
        let (walker, Turn { situation, legs }) = self.walker();
        let (intent, state, is_resting) = match (walker, legs.0) {
            (Walker::Topdown(hunter), Locomotion::Topdown(motor, navigator)) => {
                (hunter.pursue(situation, motor, navigator, target), hunter.state(), hunter.is_resting())
            }
            (Walker::Platformer(hunter), locomotion) => {
                let Some(navigator) = Legs(locomotion).navigator(situation.level) else {
                    return Intent::default();
                };
                (hunter.pursue(situation, navigator, target), hunter.state(), hunter.is_resting(&me))
            }
            _ => return Intent::default(),
        };
        let is_stuck = state == HunterState::Unreachable || self.table.world == World::Topdown && has_begun;
        self.set_finished(state == HunterState::Arrived || is_resting && is_stuck && target != Target::None);
        intent
    }

    /// The best place that it can get to and rest in, within so many tiles of running, 24 at most. `penalty` is shown where
    /// its centre would be, and says how many tiles further it would go to avoid that, or `None` if it must not even pass there.
    /// There is no answer in the air, for one that floats, or while the tick's planning budget is spent.
    pub fn best_place(&mut self, within: f32, mut penalty: impl FnMut(Vec2) -> Option<f32>) -> Option<Cell> {
        if self.overrides().floats() || self.me().footing == Footing::Air {
            return None;
        }
        let origin = self.centre_in(Cell::new(0, 0));
        let limit = (within.min(FURTHEST) * STRIDE as f32) as Cost;
        let mut judge = |place: Place| {
            let penalty = penalty(origin + Vec2::new(place.cell().column as f32, place.cell().row as f32))?;
            Some((penalty.clamp(0.0, 1e6) * STRIDE as f32) as Cost)
        };
        let look =
            |nav: &mut dyn NavGraph| with_scratch(nav, |nav, scratch| best(nav, scratch, limit, &mut judge));
        let (walker, Turn { situation, legs }) = self.walker();
        let found = match (walker, legs.0) {
            (Walker::Topdown(hunter), Locomotion::Topdown(motor, navigator)) => {
                hunter.survey(&situation, motor, navigator, look)
            }
            (Walker::Platformer(hunter), locomotion) => {
                hunter.survey(&situation, Legs(locomotion).navigator(situation.level)?, look)
            }
            _ => return None,
        };
        found.ok()?.map(Place::cell)
    }

    /// Where its centre is when it has been placed in a cell, or has gone there.
    pub fn centre_in(&self, cell: Cell) -> Vec2 {
        let me = self.me();
        let corner = Vec2::new(cell.column as f32, cell.row as f32);
        let block = |half| to_tiles(cell_of(2 * half + TILE - 1) * HALF);
        corner
            + match self.table.world {
                World::Platformer => Vec2::from_fixed(HALF, TILE - me.half_height),
                _ => Vec2::new(block(me.half_width), block(me.half_height)),
            }
    }

    /// The cell that it would be in with its centre at a point.
    pub fn cell_at(&self, centre: Vec2) -> Cell {
        let corner = centre - self.centre_in(Cell::new(0, 0));
        // Feet are in the cell that they stand in, however high its floor.
        let lift = if self.table.world == World::Platformer { 0.9 } else { 0.5 };
        let [column, row] = (corner + Vec2::new(0.5, lift)).to_fixed().map(cell_of);
        Cell::new(column, row)
    }

    /// The cell to go to for the place of another body.
    pub(in crate::sim::blueprint) fn cell_of(&self, other: &Observation) -> Cell {
        let drop = if self.has_weight() { to_tiles(other.half_height - self.me().half_height) } else { 0.0 };
        self.cell_at(other.position() + Vec2::new(0.0, drop))
    }

    /// Looks the way that it did at the start.
    pub(in crate::sim::blueprint) fn home_facing(&self) -> Facing {
        self.blackboard.home.1
    }

    /// It starts afresh in each state, and takes no part in a pack.
    fn walker(&mut self) -> (&mut Walker, Turn<'_>) {
        let world = self.table.world;
        let is_new = !std::mem::replace(&mut self.blackboard.is_walking, true);
        let walker = self.blackboard.walker.get_or_insert_with(|| match world {
            World::Platformer => Walker::Platformer(Box::default()),
            _ => Walker::Topdown(Box::default()),
        });
        match walker {
            Walker::Platformer(hunter) if is_new => {
                (**hunter).clone_from(&platformer::Hunter::default());
                hunter.params.pack = false;
            }
            Walker::Topdown(hunter) if is_new => {
                (**hunter).clone_from(&topdown::Hunter::default());
                hunter.params.pack = false;
            }
            _ => {}
        }
        (walker, self.turn.reborrow())
    }
}

fn best(
    nav: &mut dyn NavGraph,
    Scratch { searches: [search, _], path: places, .. }: &mut Scratch,
    limit: Cost,
    penalty: &mut impl FnMut(Place) -> Option<Cost>,
) -> Result<Option<Place>, Unfinished> {
    let Some(here) = nav.here() else { return Ok(None) };
    nav.survey()?;
    places.clear();
    search.restart([(here, 0)]);
    let mut least = Cost::MAX;
    search.flood(nav, (Direction::Forward, limit), |place, cost| {
        // The best so far may be no place to rest, so it looks a little further.
        if cost > least.saturating_add(2 * STRIDE) {
            return false;
        }
        let Some(total) = penalty(place).map(|penalty| cost + penalty) else { return place == here };
        places.push((place, total));
        least = least.min(total);
        true
    })?;
    let restful =
        places.iter().filter(|&&(place, _)| place == here && !place.is_ladder() || nav.is_restful(place));
    Ok(Some(restful.min_by_key(|&&(place, total)| (total, place)).map_or(here, |&(place, _)| place)))
}
