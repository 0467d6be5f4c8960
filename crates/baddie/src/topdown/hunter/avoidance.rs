//! Steering round other bodies before they are in the way, by the time until each would be hit.
//!
//! Every body counts as its whole block of cells. So however a crowd is packed, each has a cell to fall back on.

use std::cmp::Ordering;

use super::leg::Footwork;
use crate::base::fixed::{Fixed, HALF, TILE};
use crate::brain::right_of_way::Rank;
use crate::topdown::sweep::minus;
use crate::topdown::vector::Vector;

/// It minds this many of the nearest bodies.
const MOST: usize = 6;
/// It looks this many seconds ahead, but for bodies no further off than `RANGE`.
const HORIZON: f64 = 2.5;
const RANGE: f64 = 5.0 * TILE as f64;
/// The room that it likes to leave.
const COMFORT: f64 = TILE as f64 / 8.0;
/// It closes a gap in no less than this many seconds.
const HEADWAY: f64 = 0.12;
/// The tangents of half of each swerve that it tries: 10°, 20°, 30°, 45°, 60° and 80°.
const SWERVES: [f64; 6] = [0.0875, 0.1763, 0.2679, 0.4142, 0.5774, 0.8391];
/// What counts against a velocity, beside how far it is from the one wanted: a hit that is imminent, a change from the
/// last, and going left. If all keep right, two that meet head on do not dodge the same way.
const DANGER: f64 = 7.0;
const CHANGE: f64 = 0.4;
const LEFT: f64 = 0.12;

#[derive(Clone, Copy, Default)]
struct Neighbour {
    id: u64,
    offset: Vector,
    /// How near their centres can come along each axis.
    reach: Vector,
    /// Per tick.
    velocity: Vector,
    /// Less for one that is moving and has to give way.
    weight: f64,
}

/// The bodies round a hunter, nearest first.
pub(super) struct Neighbours {
    all: [Neighbour; MOST],
    count: usize,
    tick_rate: f64,
}

impl Neighbour {
    /// The ticks until it is hit, at this velocity relative to it and with this much to spare.
    fn ticks_to_hit(&self, velocity: Vector, spare: f64) -> Option<f64> {
        let gaps = [0, 1].map(|axis| self.offset.0[axis].abs() - self.reach.0[axis]);
        let widest = usize::from(gaps[1] > gaps[0]);
        if gaps[widest] < spare {
            let closing = velocity.0[widest] * self.offset.0[widest].signum();
            return if gaps[widest] < 0.0 {
                (closing > 0.0).then_some(0.0)
            } else {
                self.ticks_to_hit(velocity, 0.0)
            };
        }
        let mut enters = 0.0;
        let mut leaves = f64::MAX;
        for axis in 0..2 {
            let offset = self.offset.0[axis];
            let reach = self.reach.0[axis] + spare;
            let speed = velocity.0[axis];
            if speed != 0.0 {
                let one = (offset - reach) / speed;
                let other = (offset + reach) / speed;
                (enters, leaves) = (one.min(other).max(enters), one.max(other).min(leaves));
            } else if offset.abs() >= reach {
                return None;
            }
        }
        (enters < leaves).then_some(enters)
    }

    /// An order that does not depend on how the crowd happens to be filed.
    fn compare(&self, other: &Self) -> Ordering {
        let key = |it: &Self| (it.offset.dot(it.offset) as u64, it.id, it.offset.rounded());
        key(self).cmp(&key(other))
    }
}

impl Neighbours {
    pub fn new(footwork: &Footwork<'_>, rank: Rank) -> Self {
        let motor = footwork.motor;
        let rect = footwork.rect();
        let tick_rate = f64::from(motor.tick_rate());
        let speed = f64::from(motor.speed);
        let mut near = Self { all: Default::default(), count: 0, tick_rate };
        let range =
            (speed * tick_rate * HORIZON).max(motor.inertia.room_to_stop(speed)).clamp(TILE.into(), RANGE);
        let own = motor.lattice(1).block;
        footwork.collider.for_each_blocker(rect.grown(range as Fixed), |other| {
            let block = |axis: usize| (other.body.span(axis).1 - other.body.span(axis).0 + TILE - 1) / TILE;
            let gives_way = other.velocity != [0; 2] && other.rank.is_some_and(|other| other.obeys(&rank));
            near.add(Neighbour {
                id: other.id,
                offset: Vector::of(minus(other.body.centre(), rect.centre())),
                reach: Vector::of([0, 1].map(|axis| (own[axis] + block(axis)) * HALF)),
                velocity: Vector::of(other.velocity) * tick_rate.recip(),
                weight: if gives_way { 0.5 } else { 1.0 },
            });
        });
        near
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The best velocity, given the one that it wants, its last, and the move to the end of its line. `is_open` says
    /// whether the terrain lets it swerve in a direction.
    pub fn choose(&self, [wanted, last, to_end]: [Vector; 3], is_open: impl Fn(Vector) -> bool) -> Vector {
        let speed = wanted.length().max(1.0);
        let horizon = HORIZON * self.tick_rate;
        // Its line tells nothing of where it will be once it has got to the end.
        let until = horizon.min(to_end.length() / speed + horizon / 8.0);
        // Those behind look out for it, and there is no way round one who stands where it has to go.
        let counts = |other: &&Neighbour| {
            let covers_end = (0..2).all(|axis| (to_end - other.offset).0[axis].abs() < other.reach.0[axis]);
            other.offset.dot(wanted) > 0.0 && !(covers_end && other.velocity == Vector::ZERO)
        };
        let danger = |velocity: Vector| {
            let dangers = self.all[..self.count].iter().filter(counts).filter_map(|other| {
                let ticks =
                    other.ticks_to_hit(velocity - other.velocity, COMFORT).filter(|&ticks| ticks < until)?;
                Some(other.weight * (1.0 - ticks / horizon))
            });
            DANGER * dangers.fold(0.0, f64::max)
        };
        if danger(wanted) == 0.0 {
            return wanted;
        }
        let swerves = SWERVES.into_iter().flat_map(|tangent| [tangent, -tangent]);
        let tried = [0.0].into_iter().chain(swerves).flat_map(|tangent| [(tangent, 1.0), (tangent, 0.6)]);
        let mut best = (f64::MAX, Vector::ZERO);
        for (tangent, share) in tried.chain([(0.0, 0.3), (0.0, 0.0)]) {
            let velocity = wanted.turned(tangent) * share;
            let effort = ((velocity - wanted).length() + CHANGE * (velocity - last).length()) / speed;
            let effort = effort + if tangent < 0.0 { LEFT } else { 0.0 };
            if effort < best.0 {
                let cost = effort + danger(velocity);
                if cost < best.0 && (tangent == 0.0 || is_open(velocity.unit())) {
                    best = (cost, velocity);
                }
            }
        }
        best.1
    }

    /// The longest move in a direction that keeps its distance. `speed_within` is the speed for a length of free room.
    pub fn speed_limit(&self, direction: Vector, speed_within: impl Fn(f64) -> f64) -> f64 {
        let limits = self.all[..self.count].iter().filter_map(|other| {
            let gap = other.ticks_to_hit(direction, 0.0)?;
            let easing = (gap / (HEADWAY * self.tick_rate)).min(speed_within(gap));
            // Less than this is a creep that would never end.
            let easing = if gap < COMFORT / 4.0 { 0.0 } else { easing };
            Some(gap.min(other.velocity.dot(direction).max(0.0) + easing))
        });
        limits.fold(f64::MAX, f64::min)
    }

    /// Whether it would soon come up against someone who is not getting on.
    pub fn is_queue_ahead(&self, wanted: Vector) -> bool {
        self.all[..self.count].iter().any(|other| {
            let is_near = other.ticks_to_hit(wanted.unit(), COMFORT).is_some_and(|gap| gap < f64::from(TILE));
            is_near && other.velocity.dot(wanted) < 0.5 * wanted.dot(wanted)
        })
    }

    fn add(&mut self, new: Neighbour) {
        if let Err(place @ ..MOST) = self.all[..self.count].binary_search_by(|known| known.compare(&new)) {
            self.all.copy_within(place..MOST - 1, place + 1);
            (self.all[place], self.count) = (new, MOST.min(self.count + 1));
        }
    }
}
