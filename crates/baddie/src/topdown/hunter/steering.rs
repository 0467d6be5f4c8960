//! One tick's move toward an aim: how fast it may go, and whether the move is safe.

use super::course::Aim;
use super::leg::Footwork;
use crate::base::fixed::{Fixed, TILE};
use crate::level::Planes;
use crate::topdown::paths::{Grid, Sight};
use crate::topdown::sweep::plus;
use crate::topdown::vector::Vector;

const A_TILE: f64 = TILE as f64;
/// A body that could turn at once goes round a circle of this radius, where there is room.
const TURNING_CIRCLE: f64 = 0.4 * A_TILE;
/// One with inertia slows for a bend so as to swing no wider than this.
const SWING: f64 = 0.3 * A_TILE;

pub(super) struct Steering<'a> {
    pub footwork: Footwork<'a>,
    pub grid: &'a Grid,
    /// The body's centre, and the same as [`Sight`] counts it.
    pub centre: [Fixed; 2],
    pub at: [Fixed; 2],
    /// Its last move.
    pub last: [Fixed; 2],
}

impl Steering<'_> {
    /// Whether it could go this way over ground of this cost.
    pub fn is_open(&self, by: Vector, rate: u8) -> bool {
        Sight::new(self.grid, rate).lenient().is_clear(self.at, by.rounded())
    }

    /// The speed from which it can still make the bend or stop at the goal. It does not stop for prey that it `rams`.
    pub fn speed_for(&self, aim: &Aim, rams: bool) -> f64 {
        let motor = self.footwork.motor;
        let top = f64::from(motor.speed);
        let inertia = motor.inertia;
        let distance = aim.to.length();
        if !inertia.is_some() {
            return top.min(distance);
        }
        let direction = aim.to.unit();
        let mut speed = top;
        if !rams && inertia.speed_within(distance) < top {
            speed = top
                .min(inertia.speed_within(distance + aim.then.map_or(0.0, |then| self.run_out(aim, then))));
        }
        if aim.is_exact && self.last != [0; 2] {
            // Any faster, and it would circle the point.
            let heading = Vector::of(self.last).unit();
            let sine = if heading.dot(direction) > 0.0 { heading.cross(direction).abs() } else { 1.0 };
            speed = speed.min(inertia.speed_round(distance / (3.0 * sine + 1e-3)).max(top / 16.0));
        }
        if rams { speed } else { speed.min(distance) }
    }

    /// How far past a bend it may need to come to a stop.
    fn run_out(&self, aim: &Aim, then: Vector) -> f64 {
        let motor = self.footwork.motor;
        let direction = aim.to.unit();
        let turn = then.unit() - direction;
        let speed = motor.inertia.speed_round(2.0 * SWING / (turn.dot(turn) + 1e-3)).min(motor.speed.into());
        let wanted = motor.inertia.room_to_stop(speed).min(then.length());
        let sight = Sight::new(self.grid, u8::MAX);
        let bend = plus(self.at, aim.to.rounded());
        let mut lengths = [1.0, 0.5, 0.25, 0.1].into_iter().map(|share| share * wanted);
        lengths.find(|&length| sight.is_clear(bend, (direction * length).rounded())).unwrap_or(0.0)
    }

    /// A direction on the way from `heading` to the one that it wants, unless that would take it off its route.
    pub fn eased(&self, heading: Vector, wanted: Vector, aim: &Aim) -> Vector {
        let angle = f64::from(self.footwork.motor.speed) / TURNING_CIRCLE;
        let has_room = aim.to.length() > 3.0 * TURNING_CIRCLE * heading.cross(wanted).abs();
        let turned =
            (heading.dot(wanted) > -0.2 && has_room).then(|| heading.turned_toward(wanted, angle)).flatten();
        turned
            .filter(|&way| heading != Vector::ZERO && self.is_open(way * TURNING_CIRCLE, aim.rate))
            .unwrap_or(wanted)
    }

    /// A body that is asked for more of a turn than it can make all but stops. So it asks for a tight curve.
    fn carved(&self, wanted: Vector) -> Vector {
        let inertia = self.footwork.motor.inertia;
        let last = Vector::of(self.last);
        let turn = wanted.unit() - last.unit();
        let way = inertia.carve(last, wanted).filter(|_| turn.dot(turn) < 2.5);
        way.map_or(wanted, |way| way * wanted.length().min(inertia.speed_round(2.0 * SWING / turn.dot(turn))))
    }

    /// Whether the line that it would skid along is free. Near hazards, so must be all that rounding could add to it.
    fn can_stop_after(&self, by: Vector) -> bool {
        let inertia = self.footwork.motor.inertia;
        let skid = by.unit() * inertia.skid(by.length());
        if !self.footwork.level.uses(Planes::HAZARD) {
            return self.is_open(by + skid, u8::MAX);
        }
        let end = by + skid * 1.1;
        let [x, y] = (skid * inertia.drift()).0;
        [[-y, x], [y, -x]].into_iter().all(|aside| {
            // Rounding never turns it back along an axis, nor takes it off one.
            let edge =
                [0, 1].map(|axis| end.0[axis] + aside[axis].clamp(-end.0[axis].abs(), end.0[axis].abs()));
            Sight::new(self.grid, u8::MAX).is_clear(self.at, Vector(edge).rounded())
        })
    }

    /// The move to ask for that is most like this one, and leaves it able to stop short of walls and hazards.
    pub fn made_safe(&self, wanted: Vector) -> [Fixed; 2] {
        let Footwork { motor, collider, .. } = self.footwork;
        let is_unblocked = |by: [Fixed; 2]| !collider.any_blocker(self.footwork.rect(), by, |_| true);
        let slide = |by: [Fixed; 2]| motor.slide(&collider, self.centre, by);
        if motor.inertia.is_some() {
            let is_safe = |&asked: &[Fixed; 2]| {
                let by = motor.next_move(self.last, asked);
                slide(by) == by && is_unblocked(by) && self.can_stop_after(Vector::of(by))
            };
            let along_a_wall = Vector::of(slide(wanted.capped(A_TILE / 16.0).rounded()));
            let tried = [self.carved(wanted), wanted, wanted * 0.5, wanted * 0.2, along_a_wall];
            return tried.into_iter().map(Vector::rounded).find(is_safe).unwrap_or_default();
        }
        // A motor goes across and then down, so a long move can snag on what its line clears.
        let shorter =
            std::iter::successors(Some(wanted), |by| (by.length() > A_TILE / 8.0).then(|| *by * 0.5));
        let whole = shorter.map(Vector::rounded).find(|&by| slide(by) == by && is_unblocked(by));
        whole
            .or_else(|| Some(slide(wanted.capped(A_TILE / 8.0).rounded())).filter(|&by| is_unblocked(by)))
            .unwrap_or_default()
    }
}
