//! Acceleration and a turning rate: what they do to a move, and what a brain has to allow for.

use super::{BodyState, Motor};
use crate::base::fixed::{Fixed, HALF, TILE, from_tiles};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::level::Planes;
use crate::topdown::Body;
use crate::topdown::collider::Collider;
use crate::topdown::sweep::{any_entered, minus, plus};
use crate::topdown::vector::Vector;
use crate::{Cell, Facing, Intent, Observation, Role, Vec2};

/// A brain plans to brake with this share of its acceleration, and keeps the rest for steering.
const BRAKING: f64 = 0.8;

/// Each is 0 if there is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::topdown) struct Inertia {
    /// The most that one tick's move differs from the last.
    acceleration: Fixed,
    /// The most that it turns in a tick, with a radian as long as a tile.
    turn: Fixed,
}
stored!(Inertia { acceleration, turn } if |inertia| inertia.acceleration >= 0 && inertia.turn >= 0);

impl Inertia {
    pub(super) fn new(body: &Body, tick_rate: u32) -> Self {
        let per_tick = |rate: f32| f64::from(rate) / f64::from(tick_rate);
        Self {
            acceleration: body
                .acceleration
                .map_or(0, |rate| from_tiles(per_tick(rate) / f64::from(tick_rate)).max(2)),
            turn: body.turn_rate.map_or(0, |rate| from_tiles(per_tick(rate).to_radians())),
        }
    }

    #[inline]
    pub fn is_some(self) -> bool {
        self != Self::default()
    }

    /// How far it goes after a move of this length, if it brakes as hard as it can.
    pub fn skid(self, speed: f64) -> f64 {
        skid(speed, self.acceleration.into())
    }

    /// The room in which it plans to make a move of this length and then stop.
    pub fn room_to_stop(self, speed: f64) -> f64 {
        speed + skid(speed, BRAKING * f64::from(self.acceleration))
    }

    /// The longest move for which that is no more than `room`.
    pub fn speed_within(self, room: f64) -> f64 {
        let braking = BRAKING * f64::from(self.acceleration);
        if braking == 0.0 {
            return room;
        }
        let ticks = (((1.0 + 8.0 * room / braking).sqrt() - 1.0) / 2.0).floor();
        room / (ticks + 1.0) + braking * ticks / 2.0
    }

    /// The longest move with which it can go round a circle.
    pub fn speed_round(self, radius: f64) -> f64 {
        let or_any = |limit: Fixed, speed: f64| if limit > 0 { speed } else { f64::MAX };
        or_any(self.acceleration, (f64::from(self.acceleration) * radius).sqrt())
            .min(or_any(self.turn, self.angle() * radius))
    }

    /// The share of a skid by which rounding can take it to one side.
    pub fn drift(self) -> f64 {
        f64::from(self.acceleration.max(16)).recip()
    }

    /// For a body that only has a turning rate: the direction that it can take next, if not the one that it wants.
    pub fn carve(self, from: Vector, to: Vector) -> Option<Vector> {
        self.turning(from, to).filter(|_| self.acceleration == 0 && from != Vector::ZERO)
    }

    /// The ticks that it takes to get up to a speed, or to stop from it.
    pub fn ticks_to(self, speed: Fixed) -> u32 {
        speed.checked_div(self.acceleration).map_or(0, |ticks| ticks as u32 + 1)
    }

    /// The ticks that it takes to gain one unit of speed, and that it plans to take to lose one.
    pub fn ticks_per_speed(self) -> (f64, f64) {
        let gaining = if self.acceleration > 0 { f64::from(self.acceleration).recip() } else { 0.0 };
        (gaining, gaining / BRAKING)
    }

    /// The ticks that it takes to turn right round.
    #[inline]
    pub fn ticks_to_turn(self) -> u32 {
        (22 * TILE / 7).checked_div(self.turn).map_or(0, |ticks| ticks as u32 + 1)
    }

    fn angle(self) -> f64 {
        f64::from(self.turn) / f64::from(TILE)
    }

    /// Where a direction has got to after a tick of turning toward another, unless that is all the way.
    fn turning(self, from: Vector, to: Vector) -> Option<Vector> {
        (self.turn > 0).then(|| from.unit().turned_toward(to.unit(), self.angle())).flatten()
    }
}

fn skid(speed: f64, braking: f64) -> f64 {
    let ticks = if braking > 0.0 { (speed / braking).floor() } else { 0.0 };
    ticks * (speed - braking * (ticks + 1.0) / 2.0)
}

impl BodyState {
    fn direction(&self) -> Vector {
        Vector::of(if self.heading == [0; 2] { self.facing.times(TILE) } else { self.heading })
    }

    /// From its first move on, it points its own way, whichever way it is told to look.
    pub(super) fn keep_heading(&mut self) {
        self.heading = self.direction().rounded();
    }

    fn head(&mut self, direction: Vector) {
        self.heading = (direction.unit() * f64::from(TILE)).rounded();
    }
}

impl Motor {
    /// The way that a body points, as a vector of length 1, for drawing it. With no `acceleration` or `turn_rate`,
    /// that is the way that it last moved, or at rest the way that it faces.
    pub fn heading(&self, body: &BodyState) -> Vec2 {
        let is_plain = !self.inertia.is_some() && body.moved != [0; 2];
        let [x, y] = if is_plain { Vector::of(body.moved) } else { body.direction() }.unit().0;
        Vec2::new(x as f32, y as f32)
    }

    /// The last tick's move of a body.
    #[inline]
    pub(in crate::topdown) fn last_move(&self, body: &Observation) -> [Fixed; 2] {
        body.velocity.map(|speed| speed / self.tick_rate)
    }

    /// Whether a move is so small that inertia does not count.
    pub(in crate::topdown) fn is_a_hair(&self, by: [Fixed; 2]) -> bool {
        by.iter().all(|part| part.abs() <= self.tolerance())
    }

    /// The move that a free body makes after another, when it asks for `wanted` and need not turn on the spot.
    pub(in crate::topdown) fn next_move(&self, last: [Fixed; 2], wanted: [Fixed; 2]) -> [Fixed; 2] {
        if self.is_a_hair(last) && self.is_a_hair(wanted) {
            return wanted;
        }
        let last = Vector::of(last);
        let wanted = Vector::of(wanted);
        let inertia = self.inertia;
        let next = if inertia.acceleration > 0 {
            last + (wanted - last).capped(inertia.acceleration.into())
        } else {
            wanted
        };
        let turning = inertia.turning(last, next).filter(|_| last != Vector::ZERO);
        turning.map_or(next, |way| way * next.dot(way).max(0.0)).rounded()
    }

    /// This tick's move of a free body that has inertia.
    pub(super) fn glide(
        &self,
        collider: &Collider<'_>,
        body: &mut BodyState,
        wanted: [Fixed; 2],
    ) -> [Fixed; 2] {
        let sets_off = body.moved == [0; 2] || self.is_a_hair(body.moved) && body.pace == 0;
        let pivot = self
            .inertia
            .turning(body.direction(), Vector::of(wanted))
            .filter(|_| sets_off && !self.is_a_hair(wanted));
        let last = if sets_off { [0; 2] } else { body.moved };
        let by = if pivot.is_some() { [0; 2] } else { self.next_move(last, wanted) };
        let is_under_way = by != [0; 2] && !(sets_off && self.is_a_hair(wanted));
        body.pace = is_under_way.into();
        if let Some(direction) = pivot.or(is_under_way.then(|| Vector::of(by))) {
            body.head(direction);
            let [x, y] = direction.unit().0;
            body.facing = super::turn(body.facing, Intent::new(x as f32, y as f32));
        }
        // If it slid along another body, it would head somewhere that its brain has not made sure it can stop.
        let bumps = self.role == Role::Enemy && collider.any_blocker(self.rect(body.centre), by, |_| true);
        if bumps { [0; 2] } else { by }
    }

    /// The speed of a stepping body that has inertia. A step that has begun always shows, if only by a crawl.
    pub(super) fn pace(&self, body: &mut BodyState, way: Facing, (top, begins): (Fixed, bool)) -> Fixed {
        let direction = Vector::of(way.times(1));
        let pivot = self.inertia.turning(body.direction(), direction);
        let before = if body.moved[way.axis()] * way.sign() > 0 { body.pace } else { 0 };
        body.head(pivot.unwrap_or(direction));
        body.pace = match self.inertia.acceleration {
            _ if pivot.is_some() => 0,
            0 => top,
            acceleration => top.min(before.saturating_add(acceleration)),
        };
        body.pace.max(if begins { self.tolerance() + 2 } else { 1 })
    }

    /// Whether a move at an angle is clear of everything, though across and then down may not be. A body with inertia
    /// then makes it as it is, or it could not brake along a line that grazes a hazard.
    pub(super) fn goes_straight(&self, collider: &Collider<'_>, centre: [Fixed; 2], by: [Fixed; 2]) -> bool {
        let rect = self.rect(centre);
        let wary = collider.wary();
        let is_obstacle = |cell: Cell| wary.hits_terrain(Rect::block(cell, [1, 1]));
        let reach = self.half.map(|half| half + HALF - 64);
        self.inertia.is_some()
            && !by.contains(&0)
            && wary.hits_terrain(rect.swept(by))
            && !wary.hits_terrain(self.rect(plus(centre, by)))
            && !collider.level.any_wrapped(Planes::HAZARD, rect.cells())
            && !any_entered((minus(centre, [HALF; 2]), by), reach, is_obstacle, |_| true)
            && !collider.any_blocker(rect, by, |_| true)
            && collider.blocks_in(rect.swept(by)).next().is_none()
    }

    /// How much of a move it would make with no other body about, if hazards were walls.
    pub(in crate::topdown) fn slide(
        &self,
        wary: &Collider<'_>,
        centre: [Fixed; 2],
        by: [Fixed; 2],
    ) -> [Fixed; 2] {
        let mut rect = self.rect(centre);
        if !wary.hits_terrain(rect.swept(by)) || self.goes_straight(wary, centre, by) {
            return by;
        }
        [0, 1].map(|axis| {
            let way = Facing::along(axis, by[axis]);
            let room = wary.room_in_terrain(rect, way, by[axis].abs());
            rect = rect.shifted(way.times(room));
            room * way.sign()
        })
    }
}
