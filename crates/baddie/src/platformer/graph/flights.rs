//! Turns the sweep's proposals into flights that the motor has really made.

use super::gaits::{Cost, NodeId, TICK};
use super::ground::Terrain;
use super::launch::launch;
use super::link::Move;
use super::prover::Prover;
use super::script::{Phase, Script};
use super::spans::Extent;
use super::spots::{Side, SpotId};
use super::sweep::{Sweep, Touch};
use super::tally::Tally;
use crate::Footing;
use crate::fixed::{FAR, Fixed, HALF, TILE};
use crate::platformer::BodyState;

/// Added to every flight, so that a body walks unless leaving the ground is clearly quicker.
const FLIGHT_PENALTY: Cost = TICK;
/// Added for each jump, and again for banging the head, which looks clumsy even where it saves a tick.
const JUMP_PENALTY: Cost = 2 * TICK;
/// Added in full to a flight with no room for error, and not at all to one with `AMPLE_ROOM`.
const RISK_PENALTY: Cost = 2 * TICK;
const AMPLE_ROOM: Fixed = TILE;
/// Added for starting a jump, or ending any flight, on the very lip.
const LIP_PENALTY: Cost = TICK;

/// A proven flight, and the run or climb from its landing to a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub node: NodeId,
    pub cost: Cost,
    pub kind: Move,
    pub aim: Fixed,
    pub grabs: bool,
    /// A range of [`Flights::phases`].
    pub script: (u32, u32),
    /// Of two as good, the one proven first is kept.
    proof: u32,
}

/// Finds the flights from one state. It keeps its working space between calls.
#[derive(Clone, Default)]
pub(crate) struct Flights {
    /// The best flight to each node that is worth flying to, by node.
    pub arrivals: Vec<Arrival>,
    phases: Vec<Phase>,
    sweep: Sweep,
    tally: Tally,
    offers: Vec<(SpotId, Fixed)>,
    prover: Prover,
}

/// Where the flights start.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub body: BodyState,
    /// A running body takes off somewhere in a window. These are its two extremes, and a flight
    /// counts only if it works from both.
    pub window: Option<[BodyState; 2]>,
    pub spot: Option<SpotId>,
}

impl Flights {
    pub fn script(&self, arrival: &Arrival) -> Script<'_> {
        let phases = &self.phases[arrival.script.0 as usize..arrival.script.1 as usize];
        Script { phases, aim: arrival.aim, grabs: arrival.grabs }
    }

    pub fn explore(&mut self, terrain: &Terrain<'_>, start: &Start, seen: &mut Extent) {
        self.arrivals.clear();
        self.phases.clear();
        self.sweep.reset(terrain.motor);
        self.prover.forget();

        launch(&mut self.sweep, terrain, start, seen);
        let physics = &terrain.motor.physics;
        self.sweep.run(&terrain.motor.collider(terrain.level), physics, seen);
        self.tally.reset(terrain.spots, seen);
        if let Some(spot) = start.spot {
            let quicker_in_the_air = physics.air_acceleration > physics.acceleration;
            self.tally.reach(
                terrain,
                spot,
                if quicker_in_the_air { terrain.gaits.wind_up() } else { 0 },
                seen,
            );
        }
        for index in 0..self.sweep.touches.len() {
            let touch = self.sweep.touches[self.sweep.by_time[index].1 as usize];
            self.list_offers(terrain, &touch);
            if terrain.gaits.has_inertia() && touch.footing == Footing::Ground {
                self.fly_with_momentum(terrain, start, &touch, seen);
            } else {
                self.fly_to_spots(terrain, start, &touch, seen);
            }
        }
        self.arrivals.sort_unstable_by_key(|arrival| (arrival.node, arrival.cost, arrival.proof));
        self.arrivals.dedup_by_key(|arrival| arrival.node);
    }

    /// Lists the spots that a touch leads to, each with where to aim.
    fn list_offers(&mut self, terrain: &Terrain<'_>, touch: &Touch) {
        let (span, feet, spots) = (touch.front.span, touch.front.feet, terrain.spots);
        self.offers.clear();
        let (xs, heights) = match touch.footing {
            Footing::Ladder => {
                (span.left / TILE * TILE..=span.left / TILE * TILE + TILE - 1, feet - HALF..=feet + HALF)
            }
            _ if touch.top == feet => (span.left - HALF + 1..=span.right + HALF - 1, feet..=feet),
            _ => (span.left - HALF + 1..=span.right + HALF - 1, touch.top - HALF..=feet + HALF),
        };
        let ids = spots.within(xs, heights).filter(|&id| spots[id].footing == touch.footing);
        self.offers.extend(ids.map(|id| (id, spots[id].x.clamp(span.left, span.right))));
        if touch.footing == Footing::Ladder {
            // The first rung taken stands in for its neighbours, so the best goes first.
            let awkwardness = |&(id, aim): &(SpotId, Fixed)| {
                let spot = &spots[id];
                ((spot.x - aim).abs().max((spot.feet - feet).abs()) + (spot.x % TILE - HALF).abs() / 4, id)
            };
            self.offers.sort_unstable_by_key(awkwardness);
        }
    }

    /// Flies to each spot of a touch that nothing else reaches as soon.
    fn fly_to_spots(&mut self, terrain: &Terrain<'_>, start: &Start, touch: &Touch, seen: &mut Extent) {
        let (grabs, physics) = (touch.footing == Footing::Ladder, &terrain.motor.physics);
        let flight = Cost::from(touch.front.ticks()) * TICK;
        let mut script = None;
        // Each flight then shares its beginning with the one before.
        if !grabs {
            self.offers
                .sort_unstable_by_key(|&(id, aim)| (aim > start.body.x, (aim - start.body.x).abs(), id));
        }
        for index in 0..self.offers.len() {
            let (id, aim) = self.offers[index];
            let spot = &terrain.spots[id];
            // Landing on every other spot of a wide stretch loses little, and halves the links.
            let span = touch.front.span;
            let amid =
                span.left <= spot.x - HALF && spot.x + HALF <= span.right && touch.top == touch.front.feet;
            if !grabs && amid && spot.x % TILE == 0 && spot.sides == [Side::Open; 2] && spot.x != start.body.x
            {
                continue;
            }
            let rest = if grabs {
                let distance = (spot.x - aim).abs().max((spot.feet - touch.front.feet).abs());
                (distance / physics.climb_speed + 1) as Cost * TICK
            } else {
                terrain.gaits.stroll(spot.x - aim)
            };
            let time = flight + rest + Self::margin(touch);
            if !self.tally.is_worth_trying(id, time) {
                continue;
            }
            let script = *script.get_or_insert_with(|| self.write_script(touch, None));
            let onward = (aim - start.body.x).signum() * FAR;
            let aims = if terrain.gaits.has_inertia() { &[aim, onward][..] } else { &[aim] };
            let arrival = Arrival { node: 0, cost: 0, kind: Move::Fall, aim, grabs, script, proof: 0 };
            if let Some(cost) = aims.iter().find_map(|&aim| {
                self.prove(terrain, start, touch, Arrival { aim, ..arrival }, Some(id), seen)
            }) {
                self.tally.reach(terrain, id, cost, seen);
            }
            if self.tally.is_worth_trying(id, time) {
                self.tally.fail(id);
            }
        }
    }

    /// How much quicker a flight must be than those before it to be worth a link of its own.
    fn margin(touch: &Touch) -> Cost {
        match (touch.front.plain, touch.footing) {
            (true, _) => TICK,
            (false, Footing::Ladder) => 8 * TICK,
            (false, _) => 3 * TICK,
        }
    }

    /// Flies a touch in several styles, because the speed of a landing matters as much as its place.
    fn fly_with_momentum(&mut self, terrain: &Terrain<'_>, start: &Start, touch: &Touch, seen: &mut Extent) {
        let (front, flight) = (&touch.front, Cost::from(touch.front.ticks()) * TICK);
        // Swinging out past a lip and back lengthens a run-up.
        let swings = |id: SpotId| {
            front.plain && terrain.spots[id].side(start.body.vx) == Side::Lip && start.body.vx != 0
        };
        // Momentum can make a later landing the better one. That is allowed for plain flights only.
        let allowance = terrain.gaits.wind_up() / 2;
        let time = flight
            + terrain.gaits.stroll(HALF)
            + if front.plain { 0 } else { allowance + Self::margin(touch) };
        if !self.offers.iter().any(|&(id, _)| self.tally.is_worth_trying(id, time) || swings(id)) {
            return;
        }
        let rate = i64::from(terrain.motor.physics.air_acceleration.max(1));
        let stop = |x: Fixed, vx: Fixed| {
            x + (i64::from(vx) * i64::from(vx.abs()) / (2 * rate))
                .clamp((-8 * TILE).into(), (8 * TILE).into()) as Fixed
        };
        let (nearest, furthest) =
            (stop(front.span.left, front.speeds[0]), stop(front.span.right, front.speeds[1]));
        let spacing = ((furthest - nearest) / (if front.plain { 6 } else { 2 } * HALF) + 1).max(1) * HALF;
        let stops =
            (nearest.div_euclid(spacing) + 1..=furthest.div_euclid(spacing)).map(|index| index * spacing);
        let plain = self.write_script(touch, None);
        let blank =
            Arrival { node: 0, cost: 0, kind: Move::Fall, aim: 0, grabs: false, script: plain, proof: 0 };
        let mut arrived = false;
        let mut fly = |flights: &mut Self, aim: Fixed, script: (u32, u32)| {
            arrived |=
                flights.prove(terrain, start, touch, Arrival { aim, script, ..blank }, None, seen).is_some();
        };
        for aim in [-FAR, FAR].into_iter().chain(stops) {
            fly(self, aim, plain);
        }
        for index in 0..self.offers.len() {
            let spot = &terrain.spots[self.offers[index].0];
            if spot.sides.contains(&Side::Lip) && (nearest..=furthest).contains(&spot.x) {
                fly(self, spot.x, plain);
            }
        }
        // Holding back at first lands in the same place with more speed.
        let winds_up_slowly =
            i64::from(terrain.motor.physics.air_speed) > rate * i64::from(front.ticks()) / 2;
        if front.plain
            && winds_up_slowly
            && self.script(&blank).lead_in() == 0
            && front.span.right - front.span.left > TILE / 4
        {
            for direction in [-1, 1] {
                for sixths in [1, 2] {
                    let script =
                        self.write_script(touch, Some((front.ticks() / 6 * sixths, -direction * (FAR - 1))));
                    fly(self, direction * FAR, script);
                }
            }
        }
        for &(id, aim) in &self.offers {
            if arrived {
                let cost = flight + terrain.gaits.stroll(terrain.spots[id].x - aim) + allowance;
                self.tally.reach(terrain, id, cost, seen);
            } else {
                self.tally.fail(id);
            }
        }
    }

    /// Stores a touch's phases. A swerve heads for some x, whatever the bounds, until some tick.
    fn write_script(&mut self, touch: &Touch, swerve: Option<(u16, Fixed)>) -> (u32, u32) {
        let start = self.phases.len();
        self.sweep.phases(&touch.front, &mut self.phases);
        if let Some((until, x)) = swerve.filter(|&(until, _)| until > 0) {
            let last = start + self.phases[start..].partition_point(|phase| phase.until < until);
            if self.phases[last].until > until {
                self.phases.insert(last, Phase { until, ..self.phases[last] });
            }
            self.phases[start..=last].iter_mut().for_each(|phase| (phase.min_x, phase.max_x) = (x, x));
        }
        (start as u32, self.phases.len() as u32)
    }

    /// Runs a flight. Adds an arrival for each node that it leads to, or only for `spot`, and
    /// returns the least time.
    fn prove(
        &mut self,
        terrain: &Terrain<'_>,
        start: &Start,
        touch: &Touch,
        flight: Arrival,
        spot: Option<SpotId>,
        seen: &mut Extent,
    ) -> Option<Cost> {
        let phases = &self.phases[flight.script.0 as usize..flight.script.1 as usize];
        let script = Script { phases, aim: flight.aim, grabs: flight.grabs };
        let nodes = self.prover.prove(terrain, start, (&script, flight.script), spot, seen);
        let kind = Move::of(&script, start.body.footing);
        if terrain.motor.physics.margin > 0
            && start.body.footing != Footing::Air
            && matches!(kind, Move::Jump | Move::AirJump)
            && !terrain.has_headroom(&start.body, &script, terrain.gaits.spot(nodes.first()?.0), seen)
        {
            return None;
        }
        let on_lip = |id: SpotId| Cost::from(terrain.spots[id].sides.contains(&Side::Lip)) * LIP_PENALTY;
        let tightness = (AMPLE_ROOM - touch.front.room.min(AMPLE_ROOM)) as Cost;
        let jumps =
            Cost::from(matches!(kind, Move::Jump | Move::AirJump)) + Cost::from(kind == Move::AirJump);
        // A hunter cannot change its mind during a script, so a scripted run-up is a last resort.
        let runs_up = kind == Move::Jump && script.lead_in() > 0;
        let penalty = FLIGHT_PENALTY
            + Cost::from(runs_up) * 6 * TICK
            + JUMP_PENALTY * (jumps + Cost::from(touch.front.bumped))
            + RISK_PENALTY * tightness / AMPLE_ROOM as Cost
            + start.spot.filter(|_| kind != Move::Fall).map_or(0, on_lip);
        let proof = self.arrivals.len() as u32;
        self.arrivals.extend(nodes.iter().map(|&(node, cost)| Arrival {
            node,
            kind,
            proof,
            cost: cost + penalty + on_lip(terrain.gaits.spot(node)),
            ..flight
        }));
        nodes.iter().map(|&(_, cost)| cost).min()
    }
}
