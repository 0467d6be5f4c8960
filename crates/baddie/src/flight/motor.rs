//! The step function that moves players' and enemies' ships alike.
//!
//! A ship crashes if its box overlaps terrain at the end of a tick. One that can move more than half
//! its size or half a tile in a tick is tested over the whole box that it sweeps, so none can pass
//! through anything.

use super::missile::Launcher;
use super::{Body, Flight};
use crate::base::error::{check_range, check_tick_rate};
use crate::base::fixed::{FAR, Fixed, HALF, TILE, cell_of, from_tiles, resized};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::brain::overrides::Movement;
use crate::level::Planes;
use crate::{Cell, Death, Error, Facing, Intent, Level, Observation, Overrides, Params};

/// One ship's place and motion. A [`Motor`] makes it, steps it and reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyState {
    centre: [Fixed; 2],
    /// The last tick's move.
    moved: [Fixed; 2],
    facing: Facing,
}
stored!(BodyState { centre, moved, facing });

impl BodyState {
    /// The same, facing left or right. Any other way counts as right.
    #[must_use]
    pub fn with_facing(self, facing: Facing) -> Self {
        Self { facing: Facing::along(0, nose(facing)), ..self }
    }
}

/// -1 for a ship that faces left, or else 1.
#[inline]
pub(super) fn nose(facing: Facing) -> i32 {
    if facing == Facing::Left { -1 } else { 1 }
}

pub(crate) fn check_scroll(scroll: f32) -> Result<(), Error> {
    check_range("scroll", scroll, (-200.0, 200.0), "tiles a second")
}

/// A flight [`Body`] made ready to move at a tick rate.
///
/// ```
/// use baddie::flight::{Body, Motor};
/// use baddie::{Death, Intent, Level};
///
/// let level: Level = "....#".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let mut ship = motor.place(&level, [0, 0])?;
/// let end = (0..60).find_map(|_| motor.step(&level, &mut ship, Intent::new(1.0, 0.0)));
/// assert_eq!(end, Some(Death::Terrain));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motor {
    pub(super) flight: Flight,
    pub(super) tick_rate: i32,
    half: [Fixed; 2],
    /// The most that it moves in a tick, across and down.
    pub(super) speed: [Fixed; 2],
    /// What scrolling adds to every tick's move across.
    pub(super) drift: Fixed,
    pub(super) launcher: Launcher,
}
stored!(Motor {
    flight, tick_rate, half, speed, drift, launcher,
} if |motor| (10..=240).contains(&motor.tick_rate));

impl Motor {
    /// A motor for manual flight, unless the body says otherwise. Each pilot has a `motor` method
    /// that gives its own kind of flight.
    ///
    /// # Errors
    /// If the body has a number out of range, or `tick_rate` is not from 10 to 240.
    pub fn new(body: &Body, tick_rate: u32) -> Result<Self, Error> {
        body.validate()?;
        check_tick_rate(tick_rate)?;
        let speeds = [body.speed, body.vertical_speed.unwrap_or(body.speed)];
        Ok(Self {
            flight: body.flight.unwrap_or(Flight::Manual),
            tick_rate: tick_rate as i32,
            half: [body.width, body.height].map(|size| from_tiles(size / 2.0)),
            speed: speeds.map(|speed| per_tick(speed, tick_rate)),
            drift: 0,
            launcher: Launcher::new(body, tick_rate),
        })
    }

    /// The same in a field that scrolls leftward at this many tiles a second. The level stays where
    /// it is, and the ship is carried rightward through it, as the view is.
    ///
    /// # Errors
    /// If `scroll` is not from -200 to 200.
    pub fn with_scroll(self, scroll: f32) -> Result<Self, Error> {
        check_scroll(scroll)?;
        Ok(Self { drift: per_tick(scroll, self.tick_rate()), ..self })
    }

    /// Ticks a second.
    #[inline]
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate as u32
    }

    /// Its kind of flight.
    pub fn flight(&self) -> Flight {
        self.flight
    }

    /// A ship that faces right, centred on the smallest block of cells that holds it and has `cell`
    /// at its top left.
    ///
    /// # Errors
    /// If the cell is outside the level, or the ship does not fit.
    pub fn place(&self, level: &Level, cell: impl Into<Cell>) -> Result<BodyState, Error> {
        let cell = cell.into();
        level.check_contains(cell)?;
        let centre = level.wrapped_point(Rect::block(cell, self.block()).centre());
        let ship = BodyState { centre, moved: [0; 2], facing: Facing::Right };
        if self.fits(level, &ship) { Ok(ship) } else { Err(Error::InsideWall { cell }) }
    }

    /// The ship as a brain sees it.
    #[inline]
    pub fn observe(&self, ship: &BodyState) -> Observation {
        let velocity = ship.moved.map(|moved| moved * self.tick_rate);
        Observation { velocity, facing: ship.facing, ..Observation::exact(ship.centre, self.half) }
    }

    /// Moves a ship by one tick, and says what it crashed on if it did.
    pub fn step(&self, level: &Level, ship: &mut BodyState, intent: Intent) -> Option<Death> {
        let rect = Rect::around(ship.centre, self.half);
        let mut moved = self.travel(ship.facing, intent);
        let hits = |moved| level.blocks(Planes::CRASH, self.tested(rect, moved).cells());
        let mut death = None;
        if hits(moved) {
            // The wreck lies at the first thing in its way.
            let parts = cell_of(4 * moved[0].abs().max(moved[1].abs())) + 1;
            let mut moves = (1..parts).map(|part| moved.map(|length| length * part / parts));
            moved = moves.find(|&part| hits(part)).unwrap_or(moved);
            let is_solid = level.blocks(Planes::FULL.or(Planes::SHAPED), self.tested(rect, moved).cells());
            death = Some(if is_solid { Death::Terrain } else { Death::Hazard });
        }
        ship.centre = level.wrapped_point(rect.shifted(moved).centre());
        ship.moved = moved;
        if self.flight == Flight::Manual {
            ship.facing = ship.facing.steered(intent);
        }
        death
    }

    /// As [`Motor::step`], with a brain's overrides.
    pub fn step_overridden(
        &self,
        level: &Level,
        ship: &mut BodyState,
        intent: Intent,
        overrides: &Overrides,
    ) -> Option<Death> {
        let motor = overrides.movement().map_or(*self, |movement| self.with_movement(&movement));
        if !overrides.through {
            return motor.step(level, ship, intent);
        }
        (ship.moved, ship.facing) = (motor.travel(ship.facing, intent), ship.facing.steered(intent));
        ship.centre =
            level.wrapped_point([0, 1].map(|axis| (ship.centre[axis] + ship.moved[axis]).clamp(-FAR, FAR)));
        None
    }

    pub(crate) fn with_movement(&self, movement: &Movement) -> Self {
        Self {
            speed: movement.speed.map_or(self.speed, |speed| [per_tick(speed, self.tick_rate()); 2]),
            flight: if movement.floats { Flight::Manual } else { self.flight },
            ..*self
        }
    }

    /// How far it can go across in a tick, and how far scrolling carries it besides.
    pub(crate) fn top_step(&self) -> [Fixed; 2] {
        [self.speed[0], self.drift]
    }

    /// The same for a ship so many times as large, and that ship round a point, whether or not it fits.
    pub(crate) fn resized_at(&self, size: f32, centre: [Fixed; 2]) -> (Self, BodyState) {
        let ship = BodyState { centre, moved: [0; 2], facing: Facing::Right };
        (Self { half: self.half.map(|half| resized(half, size)), ..*self }, ship)
    }

    /// The move that an intent makes in a tick.
    #[inline]
    pub(super) fn travel(&self, facing: Facing, intent: Intent) -> [Fixed; 2] {
        let across = match self.flight {
            Flight::Manual => Intent::speed(intent.x, self.speed[0]),
            Flight::Auto => nose(facing) * self.speed[0],
        };
        [across + self.drift, self.climb_of(intent.y)]
    }

    #[inline]
    pub(super) fn climb_of(&self, axis: f32) -> Fixed {
        Intent::speed(axis, self.speed[1])
    }

    /// The vertical axis that moves it this far, or as near as it can.
    #[inline]
    pub(super) fn axis_for(&self, climb: Fixed) -> f32 {
        Intent::axis(climb, self.speed[1])
    }

    /// Whether a move is tested all along, and not only at its end.
    #[inline]
    pub(super) fn sweeps(&self) -> bool {
        self.speed[0] + self.drift.abs() > self.half[0].min(HALF) || self.speed[1] > self.half[1].min(HALF)
    }

    /// The box that must be clear for a move to be safe.
    #[inline]
    pub(super) fn tested(&self, rect: Rect, by: [Fixed; 2]) -> Rect {
        if self.sweeps() { rect.swept(by) } else { rect.shifted(by) }
    }

    pub(crate) fn fits(&self, level: &Level, ship: &BodyState) -> bool {
        !level.blocks(Planes::CRASH, Rect::around(ship.centre, self.half).cells())
    }

    /// The top left cell of the block that a ship is most nearly in.
    pub(crate) fn cell(&self, ship: &BodyState) -> Cell {
        self.cell_at(ship.centre)
    }

    pub(crate) fn cell_at(&self, centre: [Fixed; 2]) -> Cell {
        let [column, row] = [0, 1].map(|axis| cell_of(centre[axis] - (self.block()[axis] - 1) * HALF).max(0));
        Cell::new(column, row)
    }

    /// A ship at the place of an observation. It has no inertia, so it keeps no velocity.
    pub(crate) fn thrown(&self, level: &Level, seen: &Observation) -> Result<BodyState, Error> {
        let ship =
            BodyState { centre: level.wrapped_point(seen.centre()), moved: [0; 2], facing: seen.facing };
        if self.fits(level, &ship) { Ok(ship) } else { Err(Error::InsideWall { cell: self.cell(&ship) }) }
    }

    fn block(&self) -> [i32; 2] {
        self.half.map(|half| cell_of(2 * half + TILE - 1))
    }
}

pub(crate) fn per_tick(speed: f32, tick_rate: u32) -> Fixed {
    from_tiles(f64::from(speed) / f64::from(tick_rate))
}
