//! Moves that never leave the ground or a ladder: from any state to the nodes near it.

use super::gaits::{Cost, Gaits, NodeId, TICK};
use super::script::pace;
use super::spans::Extent;
use super::spots::{Side, Spot, SpotId, Spots};
use crate::fixed::{Fixed, HALF, TILE};
use crate::platformer::collider::last_where;
use crate::platformer::physics::Physics;
use crate::platformer::{BodyState, Motor};
use crate::{Footing, Intent, Level};

/// What links are made from: a level, a body, and the spots where the body can rest.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub level: &'a Level,
    pub motor: &'a Motor,
    pub gaits: &'a Gaits,
    pub spots: &'a Spots,
}

impl Terrain<'_> {
    /// The ideal state of a body at a node.
    pub fn state(&self, node: NodeId) -> BodyState {
        let spot = &self.spots[self.gaits.spot(node)];
        BodyState { vx: self.gaits.speed(node), ..self.motor.still(spot.x, spot.feet, spot.footing) }
    }

    /// Reports the nodes next to a body that stands or climbs, with the time to each.
    pub fn entries(&self, body: &BodyState, seen: &mut Extent, found: &mut impl FnMut(NodeId, Cost)) {
        match body.footing {
            Footing::Ground => {
                if let Some(spot) = self.spots.under(body.x, body.feet) {
                    self.runs(spot, body, seen, found);
                }
            }
            Footing::Ladder => self.climbs(body, found),
            Footing::Air => {}
        }
    }

    /// [`Terrain::entries`] for a body at the end of a flight.
    pub fn landings(&self, body: &BodyState, seen: &mut Extent, found: &mut impl FnMut(NodeId, Cost)) {
        self.entries(body, seen, found);
        if self.gaits.has_inertia() && body.footing == Footing::Ground {
            let near = self.spots.under(body.x, body.feet).into_iter();
            let mut either_side = near.flat_map(|id| self.spots.along(id, body.x - self.spots[id].x).take(2));
            if let Some(spot) = either_side.find(|&id| self.spots[id].cell().column == body.cell().column) {
                found(self.gaits.touch_down(spot), 0);
            }
        }
    }

    /// The nodes that a body standing near `spot` can run to.
    pub fn runs(
        &self,
        spot: SpotId,
        body: &BodyState,
        seen: &mut Extent,
        found: &mut impl FnMut(NodeId, Cost),
    ) {
        if !self.gaits.has_inertia() {
            let [near, beyond] = self.strolls(spot, body.x);
            found(near.0, near.1);
            if beyond != near {
                found(beyond.0, beyond.1);
            }
            return;
        }
        let heading = if body.vx < 0 { -1 } else { 1 };
        self.runs_toward(spot, (body.x, body.vx), heading, seen, &mut |node, cost| found(node, cost));
        // Turning round is worth a move of its own only when it happens nearby.
        let stop = self.gaits.stopping_point(body.x, body.vx);
        if (stop - body.x).abs() > self.gaits.step_length.max(TILE) {
            return;
        }
        let ahead =
            self.spots.along(spot, heading).inspect(|&id| seen.add(self.spots[id].x, self.spots[id].feet));
        let passes = |id: &SpotId| {
            (self.spots[*id].x - stop) * heading >= 0 || self.spots[*id].side(heading) != Side::Open
        };
        let Some(turn) = { ahead }.find(passes) else { return };
        let overruns = (stop - self.spots[turn].x) * heading > 0;
        if body.vx == 0 || !overruns {
            let braking = self.gaits.run((stop - body.x).abs(), body.vx.abs(), Some(0));
            self.runs_toward(turn, (stop, 0), -heading, seen, &mut |node, cost| found(node, braking + cost));
        }
    }

    /// For a body with no inertia at `x`: the spot that it is near and the one on its other side, each with
    /// the time to it. With none on that side, the first is given twice.
    #[inline(always)]
    pub fn strolls(&self, spot: SpotId, x: Fixed) -> [(NodeId, Cost); 2] {
        let past = x - self.spots[spot].x;
        let beyond = self.spots.neighbour(spot, past).filter(|_| past != 0).unwrap_or(spot);
        [(spot, self.gaits.stroll(past)), (beyond, self.gaits.stroll(self.spots[beyond].x - x))]
    }

    /// Reports each speed at the first spot where the body can have it.
    fn runs_toward(
        &self,
        spot: SpotId,
        (x, vx): (Fixed, Fixed),
        direction: i32,
        seen: &mut Extent,
        found: &mut dyn FnMut(NodeId, Cost),
    ) {
        let (speed, mut reported, mut spots_ahead) = (vx.abs(), 0_u64, 0);
        for id in self.spots.along(spot, direction) {
            let place = &self.spots[id];
            seen.add(place.x, place.feet);
            let distance = (place.x - x) * direction;
            let at_wall = place.side(direction) == Side::Wall;
            if at_wall && distance >= 0 {
                found(self.gaits.at_rest(id), self.gaits.run(distance, speed, None));
                break;
            }
            if distance < 0 {
                continue;
            }
            for (index, &wanted) in self.gaits.speeds.iter().enumerate() {
                let size = wanted * direction;
                if size >= 0 && reported >> index & 1 == 0 && self.can_pass(distance, speed, size) {
                    // Being there already says nothing about the spots ahead.
                    reported |= u64::from(distance > 0) << index;
                    found(self.gaits.at_rest(id) + index as u32, self.gaits.run(distance, speed, Some(size)));
                }
            }
            spots_ahead += i32::from(distance > 0);
            if spots_ahead >= 2 && reported != 0 && distance > self.gaits.step_length {
                break;
            }
        }
    }

    /// Whether a body at one speed can have another by the time it has gone `distance`.
    fn can_pass(&self, distance: Fixed, from: Fixed, to: Fixed) -> bool {
        from == to || self.gaits.ramp(from, to).max(to.max(1).into()) <= distance.into()
    }

    /// The nodes that a body on or at a ladder can climb to.
    pub fn climbs(&self, body: &BodyState, found: &mut impl FnMut(NodeId, Cost)) {
        let reach = HALF + TILE / 8;
        for id in self.spots.within(body.x - reach..=body.x + reach, body.feet - reach..=body.feet + reach) {
            let spot = &self.spots[id];
            let walks = body.footing == Footing::Ground && spot.footing == Footing::Ground;
            if let Some(ticks) = self.climb_ticks(body, spot).filter(|_| !walks) {
                // A sidestep takes no extra time. These keep a climb straight, and in the middle.
                let sidestep = (spot.x - body.x).unsigned_abs() * 4 * TICK / TILE as Cost;
                let leans = spot.footing == Footing::Ladder && spot.x % TILE != HALF;
                found(self.gaits.at_rest(id), ticks * TICK + sidestep + Cost::from(leans) * TICK);
            }
        }
    }

    /// Runs a climb to a spot nearby.
    pub fn climb_ticks(&self, from: &BodyState, to: &Spot) -> Option<u32> {
        let (mut body, speed) = (*from, self.motor.physics.climb_speed);
        let longest = 4 + ((to.x - body.x).abs() + (to.feet - body.feet).abs()) / speed.max(1);
        if self.motor.physics.is_loose() {
            return self.loose_climb_ticks(from, to, longest as u32);
        }
        for ticks in 0..=longest as u32 {
            if (body.x, body.feet, body.footing) == (to.x, to.feet, to.footing) {
                return (body.vx == 0 || body.footing == Footing::Ladder).then_some(ticks);
            }
            let intent = climb_intent(&self.motor.physics, &body, to);
            if self.motor.step(self.level, &mut body, intent).is_some() || body.footing == Footing::Air {
                break;
            }
        }
        None
    }
}

/// The input that climbs straight to a spot, taking hold first if need be.
pub(crate) fn climb_intent(physics: &Physics, body: &BodyState, to: &Spot) -> Intent {
    let (dx, dy) = (to.x - body.x, to.feet - body.feet);
    let vertical = match body.footing {
        Footing::Ladder => Intent::axis(dy, physics.climb_speed),
        _ if dy < 0 => -1.0,
        _ => 1.0,
    };
    Intent::new(Intent::axis(dx, physics.climb_speed), vertical)
}

/// The input that soonest brings a standing body to `x` at the speed `passing`.
pub(crate) fn run_intent(physics: &Physics, body: &BodyState, x: Fixed, passing: Fixed) -> Intent {
    let (top_speed, acceleration) = physics.control(true);
    let wanted = if passing == 0 && acceleration >= top_speed {
        x - body.x
    } else if passing == 0 {
        pace(x - body.x, u32::MAX, acceleration)
    } else {
        let (direction, floor) = (passing.signum(), passing.abs());
        let distance = i64::from((x - body.x) * direction);
        let can_slow_in_time = |speed: Fixed| {
            let (excess, rate) = (i64::from(speed - floor), i64::from(acceleration));
            let ticks = (excess + rate - 1) / rate;
            (ticks + 1) * i64::from(floor) + ticks * excess - rate * ticks * (ticks - 1) / 2 <= distance
        };
        let fastest = (body.vx * direction + acceleration).clamp(floor, top_speed);
        direction
            * if can_slow_in_time(fastest) { fastest } else { last_where(floor, fastest, can_slow_in_time) }
    };
    Intent::new(Intent::axis(wanted, top_speed), 0.0)
}
