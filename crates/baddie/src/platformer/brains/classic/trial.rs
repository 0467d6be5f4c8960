//! Runs the motor ahead with the inputs that a walker gives. A `way` is -1 or 1.

use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::level::machinery::Machinery;
use crate::platformer::{BodyState, Motor};
use crate::{Cell, Footing, Intent, Level, Observation, Tile};

/// No trial is run for longer, in seconds.
const LONGEST: u32 = 30;

/// Ground is felt for in steps this long.
pub(super) const STRIDE: Fixed = TILE / 8;

/// A wall this near counts as touched, since other people's physics stops a hair short.
const TOUCHING: Fixed = TILE / 32;

const GROUND: Planes = Planes::FULL.or(Planes::ONE_WAY).or(Planes::SHAPED);

#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub level: &'a Level,
    pub motor: &'a Motor,
    pub(super) parts: Option<&'a Machinery>,
}

/// Whether a jumper keeps the button down. It lets go at the top, ready to jump again on landing.
pub(crate) fn holds_jump(motor: &Motor, body: &BodyState) -> bool {
    body.vy + motor.physics.gravity < 0
}

impl Motor {
    /// Whether a body that lets go of every button now comes to rest on what it stands on or holds.
    pub(crate) fn can_let_go(&self, level: &Level, body: &Observation) -> bool {
        let trial = Trial::new(level, self);
        body.footing == Footing::Ladder || trial.skid(trial.read(body)).is_some()
    }
}

impl<'a> Trial<'a> {
    /// Among the level's moving parts as they are now.
    pub fn new(level: &'a Level, motor: &'a Motor) -> Self {
        Self { level, motor, parts: level.machinery() }
    }

    /// For an answer that holds at any time.
    pub fn on_tiles(level: &'a Level, motor: &'a Motor) -> Self {
        Self { level, motor, parts: None }
    }

    pub fn ticks(&self) -> std::ops::Range<u32> {
        0..LONGEST * self.motor.tick_rate()
    }

    /// The body after one tick, if it lives.
    pub fn step(&self, mut body: BodyState, way: i32, jump: bool) -> Option<BodyState> {
        let intent = Intent::new(way as f32, 0.0).with_jump(jump);
        let death = match self.parts {
            Some(parts) => self.step_among(parts, &mut body, intent),
            None => self.motor.step_on_tiles(self.level, &mut body, intent),
        };
        death.is_none().then_some(body)
    }

    /// Where a standing body stops if it brakes now, unless it dies or leaves the ground.
    pub fn skid(&self, mut body: BodyState) -> Option<BodyState> {
        for _ in self.ticks() {
            if self.belt(&body) != 0 {
                return self.stem(body);
            } else if body.footing != Footing::Ground || body.vx == 0 {
                break;
            }
            body = self.step(body, 0, false)?;
        }
        (body.footing == Footing::Ground).then_some(body)
    }

    /// Where a body in the air comes down holding a direction, if it lives and has room to stop.
    pub fn fall(&self, mut body: BodyState, way: i32) -> Option<BodyState> {
        for _ in self.ticks() {
            if body.footing != Footing::Air {
                break;
            }
            body = self.step(body, way, body.jump_held && holds_jump(self.motor, &body))?;
        }
        self.skid(body).map(|_| body)
    }

    /// As [`Trial::fall`], for a standing body that jumps.
    pub fn leap(&self, body: BodyState, way: i32) -> Option<BodyState> {
        self.fall(self.step(body, way, true)?, way)
    }

    pub fn is_at_wall(&self, body: &BodyState, way: i32) -> bool {
        self.motor.collider(self.level).slide(body.x, body.feet, way * TOUCHING, true).0
            != body.x + way * TOUCHING
            || self.meets_block(body, way * TOUCHING)
    }

    /// Whether a standing body's centre is past the end of the ground, or of the mover that it rides.
    pub fn overhangs(&self, body: &BodyState, way: i32) -> bool {
        let collider = self.motor.collider(self.level);
        let is_past = |deck: Rect| (body.x - if way < 0 { deck.left } else { deck.right }) * way > 0;
        if let Some((_, deck)) = self.deck(body) {
            return is_past(deck);
        }
        let mut at = (body.x, body.feet);
        let mut left = collider.half_width - 1;
        while left > 0 {
            at = collider.slide(at.0, at.1, way * left.min(STRIDE), true);
            left -= STRIDE;
            if !collider.is_supported(at.0, at.1) {
                return true;
            }
        }
        false
    }

    /// The first ground straight down from a body's centre, or with none there from its back.
    pub fn below(&self, body: &BodyState, way: i32) -> Option<Cell> {
        let rows = cell_of(body.feet).max(0)..self.level.height();
        let columns = [body.x, body.x - way * self.motor.physics.half_width].map(cell_of).into_iter();
        let mut cells = columns.flat_map(|column| rows.clone().map(move |row| Cell::new(column, row)));
        cells.find(|&cell| self.level.any(GROUND, Area::of(cell)))
    }

    /// The tile under a standing body's centre, or with none there the nearest that holds it up.
    pub fn underfoot(&self, body: &BodyState) -> Cell {
        let centre = cell_of(body.x);
        let row = cell_of(body.feet);
        let ground_in = |column: i32| {
            // On a slope the box rests on a corner, which can be a row above the ground at its centre.
            let is_above_slope = || matches!(self.level.tile([column, row + 1]), Tile::Floor(_));
            let is_ground = self.level.any(GROUND, Area::new((column, column), (row, row)));
            (is_ground || is_above_slope()).then(|| Cell::new(column, row + i32::from(!is_ground)))
        };
        let nearest = || {
            let (left, right) = self.motor.collider(self.level).columns(body.x);
            (left..=right)
                .filter_map(ground_in)
                .min_by_key(|cell| (cell.column * TILE + TILE / 2 - body.x).abs())
        };
        ground_in(centre).or_else(nearest).unwrap_or(Cell::new(centre, row))
    }
}

/// Whether a jump has ended on a higher ledge.
pub(super) fn is_higher(landed: &BodyState, from: &BodyState) -> bool {
    landed.feet < from.feet - TILE / 4
}
