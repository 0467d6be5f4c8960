//! Follows a field to its goal, one leg at a time, from where the body is seen to be.

use super::phases::Phases;
use super::tracker::Course;
use crate::fixed::{Fixed, TILE};
use crate::platformer::field::{Field, Search, heading};
use crate::platformer::goal::{Ending, Goal};
use crate::platformer::graph::Extent;
use crate::platformer::graph::flights::Start;
use crate::platformer::graph::gaits::{Cost, NodeId, TICK};
use crate::platformer::graph::ground::{climb_intent, run_intent};
use crate::platformer::graph::link::Link;
use crate::platformer::graph::prover::{GRACE_TICKS, fly};
use crate::platformer::graph::script::{Buttons, Script};
use crate::platformer::graph::spots::Side;
use crate::platformer::{BodyState, Graph, Move, Navigator};
use crate::stored::stored;
use crate::{Footing, Intent};

/// A flight whose landing is this much worse than planned is thought out again.
pub(super) const LATE: Cost = 12 * TICK;

/// What the body is doing now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Leg {
    /// It has to choose.
    #[default]
    Unplanned,
    Run(NodeId),
    Climb(NodeId),
    Fly(Flight),
    /// It has reached the goal.
    Done,
}
stored!(enum Leg { 0 => Unplanned, 1 => Run(value), 2 => Climb(value), 3 => Fly(value), 4 => Done });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flight {
    pub kind: Move,
    pub aim: Fixed,
    pub grabs: bool,
    pub done: u32,
    pub airborne: bool,
    /// The x and feet of the node that it leads to.
    pub lands_at: [Fixed; 2],
    /// The time to the goal from where it should land.
    pub cost_after: Cost,
}
stored!(Flight { kind, aim, grabs, done, airborne, lands_at, cost_after });

#[derive(Clone, Debug, Default)]
pub(super) struct Follower {
    pub leg: Leg,
    pub goal: Option<Goal>,
    /// The time to the goal when it last chose a way.
    pub planned_cost: Cost,
    /// The flight's own copy, so that a rebake cannot take it away.
    phases: Phases,
}
stored!(Follower { leg, goal, planned_cost, phases });

/// Where the navigator's options came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Options {
    Nearby,
    Flights,
}

impl Follower {
    pub fn current_move(&self) -> Option<Move> {
        match self.leg {
            Leg::Run(_) => Some(Move::Walk),
            Leg::Climb(_) => Some(Move::Climb),
            Leg::Fly(flight) if flight.done <= self.script(&flight).lead_in() => {
                Some(if self.phases.first().is_some_and(|phase| phase.buttons.has(Buttons::CLIMB_DOWN)) {
                    Move::Climb
                } else {
                    Move::Walk
                })
            }
            Leg::Fly(flight) => Some(flight.kind),
            Leg::Unplanned | Leg::Done => None,
        }
    }

    /// Call when the graph has changed. A flight names no node, so it can go on.
    pub fn forget_nodes(&mut self) {
        if !matches!(self.leg, Leg::Fly(_)) {
            self.leg = Leg::Unplanned;
        }
    }

    /// Drops a leg that is over or that the body can no longer finish.
    #[inline]
    pub fn review(&mut self, navigator: &mut Navigator, body: &BodyState, course: Course) {
        let holds = match self.leg {
            Leg::Unplanned => false,
            Leg::Fly(flight) => {
                let script = self.script(&flight);
                !script.is_over(body, flight.done, flight.airborne)
                    && flight.done < script.ticks() + GRACE_TICKS
                    && (course == Course::Exact || self.lands_well(navigator, body, &flight))
            }
            Leg::Run(node) => {
                let (graph, speed) = (&navigator.graph, navigator.graph.gaits.speed(node));
                let past = (body.x - graph.spots[graph.gaits.spot(node)].x) * speed.signum();
                let missed = past > body.vx.abs() && body.vx.signum() == speed.signum();
                body.footing == Footing::Ground && course != Course::Lost && !missed
            }
            Leg::Done
                if body.vx == 0
                    && self
                        .goal
                        .is_some_and(|goal| goal.ending == Ending::Safe && !goal.is_level_with(body)) =>
            {
                false
            }
            Leg::Climb(_) | Leg::Done => body.footing != Footing::Air && course != Course::Lost,
        };
        if !holds {
            self.leg = Leg::Unplanned;
        }
    }

    /// Lists in the navigator the nodes that the body can join the graph at.
    #[inline(always)]
    pub fn list_options(&self, navigator: &mut Navigator, body: &BodyState, wanted: Options) {
        let Navigator { graph, options, flights, .. } = navigator;
        let (terrain, mut seen) = (graph.terrain(), Extent::at(body.x, body.feet));
        options.clear();
        if wanted == Options::Flights {
            let spot = graph.spots.under(body.x, body.feet).filter(|_| body.footing == Footing::Ground);
            flights.explore(&terrain, &Start { body: *body, window: None, spot }, &mut seen);
            options.extend(flights.arrivals.iter().map(|arrival| (arrival.node, arrival.cost)));
            return;
        }
        // A run-up in progress can be too tight to find again from halfway along.
        if let (Leg::Run(node), true) = (self.leg, graph.gaits.has_inertia()) {
            let direction = heading(graph, body.x, node);
            let distance = (graph.spots[graph.gaits.spot(node)].x - body.x) * direction;
            options.push((
                node,
                graph.gaits.run(distance, body.vx * direction, Some(graph.gaits.speed(node).abs())),
            ));
        }
        terrain.entries(body, &mut seen, &mut |node, cost| options.push((node, cost)));
    }

    /// Searches for the best of the listed options toward a goal, and sets off by it if there is one.
    #[inline(always)]
    pub fn follow(
        &mut self,
        navigator: &mut Navigator,
        body: &BodyState,
        goal: Goal,
        kind: Options,
        allowance: u32,
    ) -> Search {
        let Navigator { graph, fields, options, .. } = navigator;
        let search = fields.get(graph, &goal).best(graph, options, allowance);
        if let Search::Found { index, .. } = search {
            self.take_option(navigator, body, goal, (kind, index));
        }
        search
    }

    #[inline(always)]
    pub fn take_option(
        &mut self,
        navigator: &mut Navigator,
        body: &BodyState,
        goal: Goal,
        (kind, index): (Options, usize),
    ) {
        let Navigator { graph, fields, options, flights, .. } = navigator;
        let (node, field) = (options[index].0, fields.get(graph, &goal));
        (self.goal, self.planned_cost) = (Some(goal), field.cost(node).saturating_add(options[index].1));
        if kind == Options::Flights {
            let arrival = &flights.arrivals[index];
            self.begin_flight(graph, &flights.script(arrival), arrival.kind, (node, field.cost(node)));
        } else if body.footing == Footing::Ladder {
            self.leg = Leg::Climb(node);
        } else {
            self.leg = Leg::Run(end_of_run(graph, field, body.x, node));
        }
    }

    /// The input for this tick, or `None` with no leg to follow.
    #[inline]
    pub fn steer(
        &mut self,
        navigator: &mut Navigator,
        body: &BodyState,
        expected_x: Option<Fixed>,
    ) -> Option<Intent> {
        // One leg can end where the next begins, so a tick may finish several.
        for _ in 0..4 {
            match self.leg {
                Leg::Run(node) | Leg::Climb(node) if self.is_at(&navigator.graph, body, node, expected_x) => {
                    let leg = self.leg;
                    self.leave_node(navigator, body, node);
                    if self.leg == leg {
                        break;
                    }
                }
                _ => break,
            }
        }
        let (graph, physics) = (&navigator.graph, &navigator.graph.motor().physics);
        match self.leg {
            Leg::Unplanned | Leg::Done => None,
            Leg::Climb(node) => Some(climb_intent(physics, body, &graph.spots[graph.gaits.spot(node)])),
            Leg::Run(node) => {
                let (spot, speed) = (&graph.spots[graph.gaits.spot(node)], graph.gaits.speed(node));
                let direction = if spot.x == body.x { body.vx } else { spot.x - body.x }.signum();
                // A wall is the quickest brake.
                let bumps = graph.gaits.has_inertia() && speed == 0 && spot.side(direction) == Side::Wall;
                Some(if bumps {
                    Intent::new(direction as f32, 0.0)
                } else {
                    run_intent(physics, body, spot.x, speed)
                })
            }
            Leg::Fly(flight) => {
                let airborne = body.footing == Footing::Air;
                self.leg = Leg::Fly(Flight { done: flight.done + 1, airborne, ..flight });
                Some(self.script(&flight).intent(physics, body, flight.done))
            }
        }
    }

    #[inline(always)]
    fn is_at(&self, graph: &Graph, body: &BodyState, node: NodeId, expected_x: Option<Fixed>) -> bool {
        let (spot, speed) = (&graph.spots[graph.gaits.spot(node)], graph.gaits.speed(node));
        let distance = spot.x - body.x;
        if speed != 0 {
            let slowest_next = speed.abs().max(body.vx.abs() - graph.motor().physics.acceleration);
            return body.vx.signum() == speed.signum() && distance * speed.signum() < slowest_next;
        }
        // Other physics never stops exactly. If ours would have, near enough will do.
        let leeway =
            if expected_x == Some(spot.x) { graph.motor().physics.run_speed.max(TILE / 64) } else { 0 };
        let still =
            !graph.gaits.has_inertia() || body.footing == Footing::Ladder || body.vx.abs() <= distance.abs();
        let level = matches!(self.leg, Leg::Run(_)) || (spot.feet - body.feet).abs() <= TILE / 256;
        distance.abs() <= leeway && still && level && body.footing == spot.footing
    }

    #[inline(never)]
    fn leave_node(&mut self, navigator: &mut Navigator, body: &BodyState, node: NodeId) {
        let arrived_by = std::mem::take(&mut self.leg);
        let (Navigator { graph, fields, .. }, Some(goal)) = (&mut *navigator, self.goal) else { return };
        let field = fields.get(graph, &goal);
        if field.best(graph, &[(node, 0)], u32::MAX) == Search::NoRoute {
            return;
        }
        match field.next(node) {
            None => self.leg = Leg::Done,
            Some(link) if link.kind == Move::Walk => self.leg = Leg::Run(field.leg_end(node)),
            Some(link) if link.kind == Move::Climb => self.leg = Leg::Climb(field.leg_end(node)),
            Some(link) => {
                let flight = self.begin_link(graph, &link, field.cost(link.to));
                let (proven, physics) = (graph.terrain().state(node), &graph.motor().physics);
                let speed_matters = graph.gaits.has_inertia() || physics.keep_momentum;
                let as_proven = (body.x, body.feet, body.jump_held) == (proven.x, proven.feet, false)
                    && (body.vx == proven.vx || !speed_matters || body.footing == Footing::Ladder);
                if as_proven || self.lands_well(navigator, body, &flight) {
                    return;
                }
                if (body.x, body.feet, proven.vx) == (proven.x, proven.feet, 0) {
                    // A tick of standing still gives exactly the proven state.
                    self.leg = arrived_by;
                } else {
                    self.improvise(navigator, body, goal);
                }
            }
        }
    }

    /// Looks for a flight from exactly here, when the baked one would not land.
    fn improvise(&mut self, navigator: &mut Navigator, body: &BodyState, goal: Goal) {
        self.leg = Leg::Unplanned;
        self.list_options(navigator, body, Options::Flights);
        self.follow(navigator, body, goal, Options::Flights, u32::MAX);
    }

    pub fn begin_link(&mut self, graph: &Graph, link: &Link, cost_after: Cost) -> Flight {
        let (aim, grabs, phases) = graph.script(link);
        self.phases.set(phases);
        self.take_flight(graph, (aim, grabs), link.kind, (link.to, cost_after))
    }

    pub fn begin_flight(
        &mut self,
        graph: &Graph,
        script: &Script<'_>,
        kind: Move,
        end: (NodeId, Cost),
    ) -> Flight {
        self.phases.set(script.phases.iter().copied());
        self.take_flight(graph, (script.aim, script.grabs), kind, end)
    }

    fn take_flight(
        &mut self,
        graph: &Graph,
        (aim, grabs): (Fixed, bool),
        kind: Move,
        (to, cost_after): (NodeId, Cost),
    ) -> Flight {
        let spot = &graph.spots[graph.gaits.spot(to)];
        let flight =
            Flight { kind, aim, grabs, done: 0, airborne: false, lands_at: [spot.x, spot.feet], cost_after };
        self.leg = Leg::Fly(flight);
        flight
    }

    pub fn script(&self, flight: &Flight) -> Script<'_> {
        Script { phases: &self.phases, aim: flight.aim, grabs: flight.grabs }
    }

    /// Runs the rest of a flight from the body's real state, to see that it still serves.
    fn lands_well(&self, navigator: &mut Navigator, body: &BodyState, flight: &Flight) -> bool {
        let Navigator { graph, fields, options, .. } = navigator;
        let terrain = graph.terrain();
        let (Some(goal), Some((landed, _))) =
            (self.goal, fly(&terrain, body, &self.script(flight), flight.done, |_| ()))
        else {
            return false;
        };
        options.clear();
        terrain.landings(&landed, &mut Extent::at(0, 0), &mut |node, _| options.push((node, 0)));
        let search = fields.get(graph, &goal).best(graph, options, u32::MAX);
        matches!(search, Search::Found { cost, .. } if cost <= flight.cost_after.saturating_add(LATE))
    }
}

/// How far a body at `x` that joins the graph at a node can run with no pause.
#[inline(always)]
pub(super) fn end_of_run(graph: &Graph, field: &Field, x: Fixed, node: NodeId) -> NodeId {
    let joins_at = graph.spots[graph.gaits.spot(node)].x;
    let runs_on = field.next(node).is_some_and(|link| {
        link.kind == Move::Walk && heading(graph, joins_at, link.to) == heading(graph, x, node)
    });
    if runs_on { field.leg_end(node) } else { node }
}
