//! Finds new places for the actors whom a changed level has left with no room.

use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of, hypotenuse};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::platformer::OFF_GRID;
use crate::sim::body::{Frame, crash};
use crate::{Actor, ActorId, Cell, Crowd, Error, Footing, Intent, Level, Observation, World};

/// After this many free places that are not safe, the nearest of them will do.
const MOST_UNSAFE: usize = 4096;
/// A place is safe for a ship if it can fly straight on from there for this part of a second.
const CLEAR_FOR: u32 = 2;

/// Returns those whom it moved.
pub(in crate::sim) fn resettle(
    level: &Level,
    actors: &mut [Actor],
    crowd: &mut Crowd,
) -> Result<Vec<ActorId>, Error> {
    let is_displaced = |&index: &usize| actors[index].alive && !has_room(level, &actors[index]);
    let displaced = Vec::from_iter((0..actors.len()).filter(is_displaced));
    displaced.iter().for_each(|&index| crowd.remove(actors[index].id.0));
    for &index in &displaced {
        let actor = &actors[index];
        let is_threat = |other: &&Actor| {
            let are_ships = actor.world() == World::Flight && other.world() == World::Flight;
            other.alive && other.id != actor.id && (other.team() != actor.team() || are_ships)
        };
        let threats = Vec::from_iter(actors.iter().filter(is_threat).map(|other| other.observation().rect()));
        let frame = Search { threats, ..Search::new(level, crowd, actor) }.nearest();
        let frame = frame.ok_or_else(|| Error::InsideWall { cell: actor.cell() })?;

        actors[index].put(frame);
        actors[index].join(crowd);
    }
    Ok(displaced.into_iter().map(|index| actors[index].id).collect())
}

impl Actor {
    /// Gives it a frame that is somewhere else. What the game has observed moves with it.
    pub(in crate::sim) fn put(&mut self, frame: Frame) {
        let placed = frame.observe();
        if let Some(seen) = &mut self.observed {
            let y =
                if frame.world() == World::Platformer { placed.feet() - seen.half_height } else { placed.y };
            **seen = Observation { x: placed.x, y, velocity: [0; 2], footing: placed.footing, ..**seen };
        }
        self.frame = frame;
    }

    /// Tells the crowd where a living top-down body is, and whose side it is on.
    pub(in crate::sim) fn join(&self, crowd: &mut Crowd) {
        if let (Frame::Topdown { presence, .. }, true) =
            (&self.frame, self.alive && !self.is_in_link() && !self.overrides().through)
        {
            crowd.set(&self.observation(), *presence);
            crowd.set_team(self.id.0, self.team().0);
        }
    }
}

pub(in crate::sim) fn has_room(level: &Level, actor: &Actor) -> bool {
    if actor.overrides().through {
        return !actor.has_strayed(level);
    }
    let seen = actor.observation();
    // A game's own physics leaves a body a little way into our tiles, and judges hazards itself.
    let is_loose = actor.observed.is_some() || actor.controller().is_some();
    let slack = if is_loose { OFF_GRID } else { 0 };
    let half = [seen.half_width, seen.half_height].map(|half| (half - slack).max(1));
    let cells = Rect::around(seen.centre(), half).cells();
    let is_clear = match &actor.frame {
        Frame::Platformer { .. } if is_loose => !level.any(Planes::FULL, cells),
        Frame::Platformer { motor, state, .. } => motor.fits(level, state),
        Frame::Topdown { motor, .. } => motor.has_room(level, cells),
        Frame::Flight { .. } => !level.blocks(Planes::CRASH, cells),
    };
    // The sky over a platformer is open, and `is_clear` says whether it is to a top-down body.
    let row = if actor.world() != World::Flight { cell_of(seen.y).max(0) } else { cell_of(seen.y) };
    is_clear
        && level.contains([cell_of(seen.x), row])
        && (actor.observed.is_some() || !level.any_wrapped(Planes::HAZARD, cells))
}

pub(in crate::sim) struct Search<'a> {
    level: &'a Level,
    crowd: &'a Crowd,
    actor: &'a Actor,
    /// The cell and the point that it looks outward from.
    from: (Cell, [Fixed; 2]),
    /// The boxes of those whose touch would end its game or theirs.
    threats: Vec<Rect>,
}

impl<'a> Search<'a> {
    /// From where the actor is.
    pub fn new(level: &'a Level, crowd: &'a Crowd, actor: &'a Actor) -> Self {
        Self { level, crowd, actor, from: (actor.cell(), actor.observation().centre()), threats: Vec::new() }
    }

    pub fn around(level: &'a Level, crowd: &'a Crowd, actor: &'a Actor, cell: Cell) -> Self {
        let centre =
            [cell.column, cell.row].map(|line| line.clamp(0, Level::MAX_SIDE as i32) * TILE + TILE / 2);
        Self { from: (cell, centre), ..Self::new(level, crowd, actor) }
    }

    /// The nearest free place that is safe, or failing that the nearest that is free.
    pub fn nearest(&self) -> Option<Frame> {
        let sides = self.level.sides();
        let (cell, centre) = self.from;
        let origin = Cell::new(cell.column.clamp(0, sides[0] - 1), cell.row.clamp(0, sides[1] - 1));
        // One that is outside the level measures from the edge.
        let from: [Fixed; 2] = [0, 1].map(|axis| centre[axis].clamp(0, sides[axis] * TILE));
        let way = self.actor.facing();
        let mut best = None::<((bool, i64), Frame)>;
        let mut tried = 0;
        for radius in 0..sides[0].max(sides[1]) {
            // A body is not centred on its cell, so a ring a little further out can still be nearer.
            let is_final = |&((is_unsafe, distance), _): &((bool, i64), Frame)| {
                if is_unsafe { tried > MOST_UNSAFE } else { distance < i64::from((radius - 2) * TILE) }
            };
            if best.as_ref().is_some_and(is_final) {
                break;
            }
            let placed =
                ring(origin, radius).filter_map(|cell| self.actor.frame.placed(self.level, cell, way).ok());
            for frame in placed.chain((radius == 0).then(|| self.nudged()).flatten()) {
                let seen = frame.observe();
                if self.is_free(&frame) {
                    let rank = (!self.is_safe(&frame), hypotenuse(seen.x - from[0], seen.y - from[1]));
                    tried += 1;
                    if best.as_ref().is_none_or(|(best, _)| rank < *best) {
                        best = Some((rank, frame));
                    }
                }
            }
        }
        best.map(|(_, frame)| frame)
    }

    /// A platformer body moved just clear of the wall, as after an edit, but not onto the roof of the level.
    fn nudged(&self) -> Option<Frame> {
        let mut frame = self.actor.frame.clone();
        let Frame::Platformer { motor, state, .. } = &mut frame else { return None };
        *state = motor.facing(motor.still(state.x, state.feet, Footing::Air), self.actor.facing());
        let is_out = self.actor.observed.is_none() && motor.push_out(self.level, state);
        (is_out && self.level.contains(state.cell())).then_some(frame)
    }

    pub fn is_free(&self, frame: &Frame) -> bool {
        let rect = frame.observe().rect();
        let id = self.actor.id.0;
        let team = self.actor.team().0;
        let is_taken = matches!(frame, Frame::Topdown { presence, .. }
            if self.crowd.any(self.level, rect, |other| other.id != id && other.collides_with(*presence, team)));
        !is_taken
            && !self.level.any_wrapped(Planes::HAZARD, rect.cells())
            && crash(self.level, rect, 0).is_none()
    }

    /// Whether a body that is put here, and presses nothing, touches no opponent and lives.
    pub fn is_safe(&self, frame: &Frame) -> bool {
        let level = self.level;
        let rect = frame.observe().rect();
        let lives = match frame {
            Frame::Platformer { state, .. } if state.footing != Footing::Air => true,
            Frame::Platformer { motor, state, .. } => {
                let collider = motor.collider(level);
                let depth = level.height() * TILE - state.feet;
                collider.ground(state.x, state.feet, depth, true).is_some_and(|ground| {
                    let fall: Area = rect.swept([0, ground.y - state.feet]).cells();
                    !level.any(Planes::HAZARD, fall)
                })
            }
            Frame::Topdown { .. } => true,
            Frame::Flight { motor, state, .. } => {
                let mut ship = *state;
                (0..motor.tick_rate() / CLEAR_FOR)
                    .all(|_| motor.step(level, &mut ship, Intent::default()).is_none())
            }
        };
        lives && !self.threats.iter().any(|threat| threat.overlaps(rect))
    }
}

/// The cells on the sides of a square round one.
fn ring(centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |down| {
        let step = if down.abs() == radius { 1 } else { 2 * radius as usize };
        (-radius..=radius).step_by(step).map(move |right| centre.plus([right, down]))
    })
}
