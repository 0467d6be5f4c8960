//! A treadmill: it steps a body, notes how far that moved it, and puts it back.
//!
//! So a little clear space is enough, which matters for a controller that knows only its own level.

use crate::base::area::Area;
use crate::base::fixed::{Fixed, HALF, TILE, to_tiles};
use crate::level::Planes;
use crate::platformer::motor::OFF_GRID;
use crate::platformer::motor::State;
use crate::platformer::motor::collider::Collider;
use crate::platformer::{BodyState, Motor};
use crate::{Cell, Footing, Intent, Level, Tile};

/// No step is believed to move a body further, in tiles.
const LONGEST_STEP: f32 = 24.0;

/// An x and the feet there.
pub(super) type Point = [Fixed; 2];

pub(super) struct Rig<'a> {
    pub level: &'a Level,
    pub motor: &'a Motor,
    floor: Point,
    /// The clear space above the floor and to each side.
    room: Fixed,
}

/// A level with all that a rig looks for, and room for a tick at the greatest speed.
pub(super) fn empty_room(motor: &Motor) -> Option<Level> {
    let physics = &motor.physics;
    let room = if motor.custom.is_some() { 4 } else { physics.fastest() / TILE + 2 };
    let [width, height] = [2 * physics.half_width, physics.height].map(|side| side / TILE + 1);
    let floor = 2 * room + height;
    let right = 3 * (2 * room + width);
    let mut level = Level::new(right + 1, floor + room + 2).ok()?;
    for column in 0..right {
        level.set([column, floor], if column < right / 3 { Tile::Solid } else { Tile::OneWay }).ok()?;
    }
    for row in 0..floor {
        level.set([right, row], Tile::Solid).and_then(|()| level.set([right / 2, row], Tile::Ladder)).ok()?;
    }
    Some(level)
}

impl<'a> Rig<'a> {
    /// `None` if there is nowhere to stand with its room below `top`.
    pub fn new(level: &'a Level, motor: &'a Motor, top: Fixed) -> Option<Self> {
        let most =
            if motor.custom.is_some() { 2 * TILE } else { (motor.physics.fastest() / TILE + 2) * TILE };
        [most, TILE, TILE / 8].into_iter().find_map(|room| {
            let rig = Self { level, motor, floor: [0; 2], room };
            let is_flat = |&cell: &Cell| {
                let (left, right) = rig.grown(room.min(most - TILE)).columns(cell.column * TILE + HALF);
                (left..=right).all(|column| level.tile([column, cell.row]) == level.tile(cell))
            };
            let tops = level.cells_in(Planes::FULL.or(Planes::ONE_WAY));
            let floor = tops
                .filter(is_flat)
                .map(top_of)
                .find(|&at| at[1] - motor.physics.height - room >= top && rig.is_clear(at, room, room))?;
            // A game that rounds to pixels would otherwise seem to creep.
            let x = motor.at_rest(level, floor, Footing::Ground).body.x;
            Some(Self { floor: [x.clamp(floor[0] - TILE / 8, floor[0] + TILE / 8), floor[1]], ..rig })
        })
    }

    fn grown(&self, beside: Fixed) -> Collider<'a> {
        let collider = self.motor.collider(self.level);
        Collider { half_width: collider.half_width + beside, ..collider }
    }

    fn is_clear(&self, [x, feet]: Point, beside: Fixed, above: Fixed) -> bool {
        let collider = self.grown(beside.min(self.room - TILE).max(TILE / 8));
        let columns = collider.columns(x);
        let rows = (collider.rows(feet - above).0, collider.rows(feet).1);
        let anything = Planes::FULL.or(Planes::SHAPED).or(Planes::ONE_WAY).or(Planes::HAZARD);
        columns.0 >= 0
            && columns.1 < self.level.width()
            && !self.level.any(anything, Area::new(columns, rows))
    }

    /// A place on a one-way platform with room below.
    pub fn platform(&self) -> Option<Point> {
        let collider = self.motor.collider(self.level);
        let platforms =
            self.level.cells_in(Planes::ONE_WAY).filter(|&cell| self.level.tile(cell) == Tile::OneWay);
        platforms.map(top_of).find(|&[x, feet]| collider.fits(x, feet) && collider.fits(x, feet + HALF))
    }

    /// A place in the middle of a ladder.
    pub fn ladder(&self) -> Option<Point> {
        let collider = self.motor.collider(self.level);
        let rungs =
            self.level.cells_in(Planes::LADDER).map(top_of).map(|[x, top]| [x, top + TILE - TILE / 8]);
        { rungs }.find(|&[x, feet]| {
            let is_clear = |feet: Fixed| collider.fits(x, feet) && collider.on_ladder(x, feet);
            is_clear(feet) && is_clear(feet - self.room + TILE / 4)
        })
    }

    /// A place in the air against a wall, and the direction of that.
    pub fn wall(&self) -> Option<(Point, i32)> {
        let collider = self.motor.collider(self.level);
        let sides = self.level.cells_in(Planes::FULL).flat_map(|cell| [(cell, 1), (cell, -1)]);
        { sides }.find_map(|(cell, way)| {
            let [middle, top] = top_of(cell);
            let x = middle - way * (HALF + collider.half_width + 4);
            let feet = top + TILE - TILE / 8;
            let is_beside = |feet: Fixed| collider.fits(x, feet) && !collider.fits(x + way * TILE / 8, feet);
            let has_room =
                || collider.fits(x - way * HALF, feet) && collider.ground(x, feet, TILE, true).is_none();
            (is_beside(feet) && is_beside(feet - TILE) && has_room()).then_some(([x, feet], way))
        })
    }

    pub fn standing(&self) -> State {
        self.motor.at_rest(self.level, self.floor, Footing::Ground)
    }

    /// A body in the air that has not jumped.
    pub fn aloft(&self) -> State {
        let mut state = self.standing();
        state.body.footing = Footing::Air;
        state
    }

    /// Steps a body on the floor or in the air above it, and returns how far it moved.
    pub fn step(&self, state: &mut State, intent: Intent) -> [f32; 2] {
        let BodyState { feet, vy, footing, .. } = state.body;
        let lift = if vy < 0 { (OFF_GRID + TILE / 8).min(self.room / 4) } else { self.room * 7 / 8 };
        let feet = if footing == Footing::Ground { feet } else { self.floor[1] - lift };
        self.step_at(state, [self.floor[0], feet], intent)
    }

    pub fn step_at(&self, state: &mut State, [x, feet]: Point, intent: Intent) -> [f32; 2] {
        (state.body.x, state.body.feet) = (x, feet);
        self.motor.advance(self.level, state, intent);
        [state.body.x - x, state.body.feet - feet].map(|by| to_tiles(by).clamp(-LONGEST_STEP, LONGEST_STEP))
    }
}

fn top_of(cell: Cell) -> Point {
    [cell.column * TILE + HALF, cell.row * TILE]
}
