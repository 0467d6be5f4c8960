//! Runs and climbs without overshooting, and takes off from near enough to the proven place.

use super::View;
use super::setbacks::Setbacks;
use crate::fixed::Fixed;
use crate::platformer::field::Search;
use crate::platformer::goal::Ending;
use crate::platformer::graph::gaits::NodeId;
use crate::platformer::graph::ground::run_intent;
use crate::platformer::graph::link::Link;
use crate::platformer::graph::loose::{NEAR, is_near, loose_climb_intent};
use crate::platformer::graph::spots::{Side, Spot};
use crate::platformer::hunter::follower::{Follower, Leg};
use crate::platformer::margin::scale;
use crate::platformer::physics::Physics;
use crate::platformer::{BodyState, Graph, Move, Navigator};
use crate::{Footing, Intent};

/// How far a body has got toward a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Approach {
    Far,
    /// A flight that works from here may as well start.
    WithinAStep,
    Near,
    /// It will get no nearer.
    There,
}

impl View {
    /// The physics to steer by, and the body as that should see it: an intent that may last for
    /// several ticks has to ask for less, and to brake sooner.
    pub(super) fn steering(&self) -> (Physics, BodyState) {
        let (physics, body) = (self.motor.physics, self.body);
        if physics.has_inertia {
            (physics, BodyState { x: body.x + scale(body.vx, (self.horizon - 1.0) / 2.0), ..body })
        } else {
            (physics.with_speeds(self.horizon), body)
        }
    }

    pub fn run_intent(&self, x: Fixed, passing: Fixed) -> Intent {
        let (mut physics, body) = self.steering();
        if !physics.has_inertia || passing != 0 {
            return run_intent(&physics, &body, x, passing);
        }
        // Braking at the last moment leaves nothing with which to correct it.
        physics.acceleration = scale(physics.acceleration, 0.85);
        let limit = Intent::axis(scale((x - body.x).abs(), 0.5 / self.horizon), physics.run_speed);
        Intent::new(run_intent(&physics, &body, x, 0).x.clamp(-limit, limit), 0.0)
    }

    pub fn climb_intent(&self, to: &Spot) -> Intent {
        loose_climb_intent(&self.motor.physics.with_speeds(self.horizon), &self.body, to)
    }

    fn approach(&self, graph: &Graph, node: NodeId, blocked: bool) -> Approach {
        let (spot, speed) = (&graph.spots[graph.gaits.spot(node)], graph.gaits.speed(node));
        let (body, physics) = (&self.body, &self.motor.physics);
        if speed != 0 {
            let (left, step) = ((spot.x - body.x) * speed.signum(), scale(body.vx.abs(), self.horizon));
            return match step - left {
                _ if body.vx.signum() != speed.signum() => Approach::Far,
                ..=0 => Approach::Far,
                overrun if overrun < physics.clearance * 3 / 4 && left > 0 => Approach::Near,
                _ => Approach::There,
            };
        }
        let off = (spot.x - body.x).abs().max((spot.feet - body.feet).abs());
        let on_ladder = body.footing == Footing::Ladder;
        let slow = !graph.gaits.has_inertia() || on_ladder || body.vx.abs() <= physics.acceleration;
        let step = scale(if on_ladder { physics.climb_speed } else { physics.run_speed }, self.horizon);
        if body.footing != spot.footing {
            Approach::Far
        } else if slow && (off <= NEAR / 4 || blocked && off <= 3 * NEAR) {
            Approach::There
        } else if slow && is_near(body, spot) {
            Approach::Near
        } else if off <= step {
            Approach::WithinAStep
        } else {
            Approach::Far
        }
    }
}

impl Follower {
    /// Drops a leg that is over or that the body can no longer finish.
    pub(super) fn review_carefully(&mut self, navigator: &mut Navigator, view: &View, overdue: &mut f32) {
        let (graph, body) = (&navigator.graph, &view.body);
        let holds = match self.leg {
            Leg::Unplanned => false,
            Leg::Fly(flight) => self.keep_flying(navigator, view, flight, overdue),
            Leg::Run(node) => {
                let speed = graph.gaits.speed(node);
                let past = (body.x - graph.spots[graph.gaits.spot(node)].x) * speed.signum();
                let missed = past > scale(body.vx.abs(), view.horizon) && body.vx.signum() == speed.signum();
                body.footing == Footing::Ground && !view.lost && !missed
            }
            Leg::Climb(_) => body.footing != Footing::Air && !view.lost,
            Leg::Done => {
                // Small pushes add up, and none of them alone loses the way.
                let strayed = self.goal.is_some_and(|goal| {
                    let beyond = |at: Fixed, (least, most): (Fixed, Fixed)| {
                        (at - at.clamp(least, most.max(least))).abs()
                    };
                    beyond(body.feet, goal.feet) > 4 * NEAR
                        || goal.ending == Ending::AtRest && beyond(body.x, goal.xs) > 4 * NEAR
                });
                body.footing != Footing::Air && !view.lost && !(strayed && body.vx == 0)
            }
        };
        if !holds {
            (self.leg, *overdue) = (Leg::Unplanned, 0.0);
        }
    }

    /// The input for this step, or `None` with no leg to follow.
    pub(super) fn steer_carefully(
        &mut self,
        navigator: &mut Navigator,
        view: &View,
        setbacks: &mut Setbacks,
    ) -> Option<Intent> {
        // One leg can end where the next begins, so a step may finish several.
        for _ in 0..4 {
            let leg @ (Leg::Run(node) | Leg::Climb(node)) = self.leg else { break };
            self.pass_node(navigator, view, node, setbacks);
            if self.leg == leg {
                break;
            }
        }
        let graph = &navigator.graph;
        match self.leg {
            Leg::Unplanned | Leg::Done => None,
            Leg::Climb(node) => Some(view.climb_intent(&graph.spots[graph.gaits.spot(node)])),
            Leg::Run(node) => {
                Some(view.run_intent(graph.spots[graph.gaits.spot(node)].x, graph.gaits.speed(node)))
            }
            Leg::Fly(flight) => Some(self.fly_carefully(graph.level(), view, flight)),
        }
    }

    /// Begins the next leg, if the body is near enough to the end of this one.
    fn pass_node(&mut self, navigator: &mut Navigator, view: &View, node: NodeId, setbacks: &mut Setbacks) {
        let (Navigator { graph, fields, .. }, Some(goal)) = (&mut *navigator, self.goal) else { return };
        let approach = view.approach(graph, node, setbacks.is_blocked(view));
        if approach == Approach::Far {
            return;
        }
        let field = fields.get(graph, &goal);
        if field.best(graph, &[(node, 0)], u32::MAX) == Search::NoRoute {
            return self.leg = Leg::Unplanned;
        }
        match field.next(node) {
            // A jump pressed on a landing that is only foreseen may come a step too soon, and be lost.
            Some(link) if link.kind.is_flight() && view.seen.footing == Footing::Air => {}
            Some(link) if link.kind.is_flight() => {
                let cost_after = field.cost(link.to);
                self.take_off(navigator, view, (&link, cost_after), approach);
                if let Leg::Fly(flight) = self.leg {
                    setbacks.attempt(&navigator.graph, &link, &flight);
                }
            }
            _ if approach == Approach::WithinAStep => {}
            Some(link) if link.kind == Move::Walk => self.leg = Leg::Run(field.leg_end(node)),
            Some(_) => self.leg = Leg::Climb(field.leg_end(node)),
            None => self.leg = Leg::Done,
        }
    }

    fn take_off(
        &mut self,
        navigator: &mut Navigator,
        view: &View,
        (link, cost_after): (&Link, u32),
        approach: Approach,
    ) {
        let (arrived_by, graph, body) = (self.leg, &navigator.graph, &view.body);
        let flight = self.begin_link(graph, link, cost_after);
        // The jump's strength is not known until it is made.
        let weakest = graph.terrain().motor.clone();
        let landing = self.landing(navigator, &weakest, body, &flight);
        if landing.is_some_and(|landed| navigator.graph.terrain().has_room(&landed)) {
            return;
        }
        let graph = &navigator.graph;
        let running = graph.gaits.speed(link.from) != 0;
        if approach < Approach::There || body.jump_held && !running {
            return self.leg = arrived_by;
        }
        let end = graph.spots.end(graph.gaits.spot(link.from), body.vx);
        let room = (end.x - graph.gaits.stopping_point(body.x, body.vx)) * body.vx.signum();
        let can_stop = end.side(body.vx) == Side::Wall || room >= 0;
        let improvised = self.reroute(navigator, &weakest, body, Some(cost_after));
        if !improvised && running && can_stop && landing.is_none() {
            self.leg = Leg::Unplanned;
        }
    }
}
