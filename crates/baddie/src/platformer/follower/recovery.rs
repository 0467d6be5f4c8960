//! What a follower does when its body is not where a move should have left it.

use super::leg::Leg;
use super::moves::LONGEST_OVERRUN;
use super::{FailedLink, Follower, Plan, Scene};
use crate::fixed::{Fixed, TILE, hypotenuse};
use crate::level::Area;
use crate::platformer::graph::{Cost, Goal, TICK};
use crate::platformer::navigator::Route;
use crate::platformer::prover::{Control, Cursor, Effort, Phase, Press, Solution, Steer, Target, window};
use crate::platformer::terrain::Spot;
use crate::platformer::{Move, Navigator};

/// With no way down, it looks again after this many ticks.
const RETRY: u32 = 6;

impl Follower {
    /// Jumps over something that the level does not show. Returns whether it can.
    pub(super) fn hop_to(&mut self, scene: &mut Scene<'_>, [from, spot]: [&Spot; 2]) -> bool {
        let graph = &scene.navigator.graph;
        let target = Target { span: [spot.x; 2], ..Target::new(&graph.terrain, spot, spot, Some(0)) };
        let aim = (target, window(&graph.table, [spot.id.cell(); 2]));
        let jump = Phase { control: Control { press: Press::Jump, steer: Steer::Aim }, ticks: 1 };
        let hops = self.search(scene, aim, (&[jump], Cursor::default()), Effort::new(0, 0)).is_some();
        self.link = hops.then_some(FailedLink {
            from: from.id.cell(),
            to: spot.id.cell(),
            kind: Move::Walk,
            failures: 1,
        });
        hops
    }

    /// Notes how the last link went, now that the body has footing again.
    pub(super) fn judge_link(&mut self, scene: &Scene<'_>, spot: Option<&Spot>) {
        self.overrun *= u16::from(spot.is_none());
        let Some((spot, link)) = spot.and_then(|spot| Some((spot, self.link.take()?))) else { return };
        if link.kind == Move::Walk {
            if spot.id.cell() == link.from && link.from != link.to {
                self.fail(scene.navigator, link, false);
            }
            return;
        }
        // One that has to be made again for the same goal did not get it anywhere.
        let is_repeat = self.last_link.replace([link.from, link.to]) == Some([link.from, link.to]);
        self.false_starts = 0;
        if !self.is_loose(scene.navigator) {
            return;
        }
        let terrain = &scene.navigator.graph.terrain;
        let mut near = [-1, 1].into_iter().flat_map(|direction| terrain.along(spot, direction).take(10));
        if !is_repeat && near.any(|spot| spot.id.cell() == link.to) {
            self.setbacks.iter_mut().for_each(|setbacks| setbacks.succeed([link.from, link.to]));
        } else {
            self.fail(scene.navigator, link, true);
        }
    }

    /// For a body that has slid off the ground by itself. If it has only just landed, that link did not really hold.
    pub(super) fn blame_last_link(&mut self, navigator: &Navigator) {
        let has_just_landed = 2 * self.ticks_since_plan < navigator.graph.motor().tick_rate();
        if let Some([from, to]) = self.last_link.take_if(|_| has_just_landed) {
            self.fail(navigator, FailedLink { from, to, kind: Move::Jump, failures: 2 }, true);
        }
    }

    /// For a body that is in the air with no move, or too fast to stop: finds where it can come down, and takes the best.
    pub(super) fn recover(&mut self, scene: &mut Scene<'_>) {
        let body = self.tracker.state.body;
        if self.plan.is_some_and(|plan| plan.cost == Cost::MAX) && self.ticks_since_plan < RETRY {
            return;
        }
        // A hunter that was stored by version 1 knows only where it was bound for.
        let (graph, effort) = (&scene.navigator.graph, scene.navigator.graph.effort());
        if let Some(spot) =
            self.link.and_then(|link| graph.terrain.spots_in(Area::of(link.to).grown(1, 0)).next())
        {
            let aim = (
                Target::new(&graph.terrain, spot, spot, None),
                window(&graph.table, [body.cell(), spot.piece.cell()]),
            );
            if self.plan.is_none() && self.search(scene, aim, (&[], Cursor::default()), effort).is_some() {
                return self.leg.amend(|attempt| attempt.has_left = true);
            }
        }
        let goal = scene.destination.goal;
        let meant = self.link.map(|link| [link.to.column * TILE + TILE / 2, (link.to.row + 1) * TILE]);
        let (x, feet) = if goal == Goal::ANY_REST { (body.x, body.feet) } else { scene.destination.at };
        let aim = (
            Target::anywhere(meant.unwrap_or([x, feet])),
            scene.navigator.graph.terrain.whole().grown(0, 4096),
        );
        self.leg = Leg::None;
        self.search(scene, aim, (&[], Cursor::default()), self.afford(scene.navigator, Effort::LANDING));
        let has_given_up =
            u32::from(self.overrun) >= LONGEST_OVERRUN * scene.navigator.graph.motor().tick_rate();
        let mut best: Option<((i64, Cost), Solution, Option<Route>)> = None;
        for index in 0..scene.navigator.scratch.search.solutions.len() {
            let solution = scene.navigator.scratch.search.solutions[index];
            let route = (goal != Goal::ANY_REST)
                .then(|| scene.navigator.route(&goal, self.avoided(), solution.landing).ok())
                .flatten();
            let distance = |from: [Fixed; 2]| hypotenuse(from[0] - x, from[1] - feet) / i64::from(TILE);
            let end = route
                .and_then(|route| scene.navigator.graph.terrain.spot(route.first.end))
                .map(|end| [end.x, end.feet]);
            let short = match route {
                _ if has_given_up => solution.ticks.into(),
                Some(route) if route.first.reaches => 0,
                _ if goal == Goal::ANY_REST => 0,
                _ => 1 + distance(end.unwrap_or([solution.landed.x, solution.landed.feet])),
            };
            let cost = route.map_or(0, |route| route.first.cost).saturating_add(solution.ticks * TICK);
            if best.as_ref().is_none_or(|(rank, ..)| (short, cost) < *rank) {
                best = Some(((short, cost), solution, route));
            }
        }
        let stamp = scene.navigator.stamp();
        let mut plan = Plan {
            goal,
            reaches: goal == Goal::ANY_REST,
            end: body.cell(),
            cost: Cost::MAX,
            is_proven: false,
            stamp,
        };
        if let Some(((_, cost), solution, route)) = best {
            self.begin(scene, aim, &solution);
            self.overrun = self.overrun.saturating_add(solution.ticks.min(u16::MAX.into()) as u16);
            self.leg.amend(|attempt| attempt.has_left = true);
            (plan.reaches, plan.cost) =
                (route.is_none_or(|route| route.first.reaches), cost.min(Cost::MAX - 1));
        }
        (self.plan, self.ticks_since_plan) = (Some(plan), 0);
    }
}
