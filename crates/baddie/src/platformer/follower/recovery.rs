//! What a follower does when its body is not where a move should have left it.

use super::leg::{Attempt, Leg};
use super::{FailedLink, Follower, Plan, Scene};
use crate::Footing;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, hypotenuse};
use crate::platformer::graph::{Cost, Goal, TICK};
use crate::platformer::navigator::{Route, Scope};
use crate::platformer::prover::{Control, Cursor, Effort, Phase, Press, Solution, Steer, Target, window};
use crate::platformer::terrain::Spot;
use crate::platformer::{Move, Navigator};

/// With no way down, it looks again after this many ticks.
const RETRY: u32 = 6;
/// A flight is given up once mending has made it this many seconds longer, as it might never land.
const LONGEST_OVERRUN: u32 = 5;
/// A link fails when this many runs at it have had to be broken off.
const FALSE_STARTS: u8 = 4;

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

    pub(super) fn add_overrun(&mut self, ticks: u32) {
        self.overrun = self.overrun.saturating_add(ticks.min(u16::MAX.into()) as u16);
    }

    pub(super) fn has_overrun(&self, navigator: &Navigator) -> bool {
        u32::from(self.overrun) >= LONGEST_OVERRUN * navigator.graph.motor().tick_rate()
    }

    pub(super) fn note_false_start(&mut self, navigator: &Navigator) {
        self.false_starts = self.false_starts.saturating_add(self.is_loose(navigator).into());
        if let Some(link) = self.link.take().filter(|_| self.false_starts >= FALSE_STARTS) {
            self.false_starts = 0;
            self.fail(navigator, FailedLink { failures: 2, ..link }, Scope::Link);
        }
    }

    /// What a move's last press should have done, if the body shows no sign of it.
    fn ignored_press(&self, scene: &Scene<'_>, attempt: &Attempt) -> Option<Scope> {
        let graph = &scene.navigator.graph;
        let seen = self.tracker.drift.as_ref().filter(|_| self.is_unsure(graph))?.seen()?;
        let control = attempt.script.get(usize::from(attempt.done?.phase))?.control;
        let scope = match (seen.body.footing, control.press) {
            (Footing::Ground, Press::Drop) => Scope::Drops,
            (Footing::Ground, Press::Up | Press::Down) => Scope::Ladders,
            (Footing::Ladder, Press::Drop) => Scope::LetGo,
            (Footing::Ladder, Press::Nothing | Press::Up | Press::Down) if seen.body.vx == 0 => Scope::Sidle,
            _ => return None,
        };
        let mut state = seen.clone();
        let intent = control.intent(&graph.table, &attempt.target, &seen.body, 0);
        graph.motor().advance(scene.level, &mut state, intent);
        let should_show = match scope {
            Scope::Sidle => intent.x.abs() >= 0.5 && state.body.x != seen.body.x,
            _ => state.body.footing != seen.body.footing,
        };
        should_show.then_some(scope)
    }

    /// The game may have no climbing or dropping, whatever the body says. Returns whether that has failed the link.
    pub(super) fn gives_up_ignored_press(&mut self, scene: &Scene<'_>, attempt: &Attempt) -> bool {
        let Some(scope) = self.ignored_press(scene, attempt) else { return false };
        self.add_overrun(1);
        let is_ignored = 3 * u32::from(self.overrun) >= scene.navigator.graph.motor().tick_rate();
        let Some(link) = self.link.take_if(|_| is_ignored) else { return false };
        let before = self.avoided().len();
        let failures = if matches!(scope, Scope::LetGo | Scope::Sidle) { 2 } else { link.failures };
        self.fail(scene.navigator, FailedLink { failures, ..link }, scope);
        // This one is avoided by itself, unless they have all just come to be.
        if self.avoided().len() == before {
            self.fail(scene.navigator, FailedLink { failures: 2, ..link }, Scope::Link);
        }
        true
    }

    /// Notes how the last link went, now that the body has footing again.
    pub(super) fn judge_link(&mut self, scene: &Scene<'_>, spot: Option<&Spot>) {
        self.overrun *= u16::from(spot.is_none());
        let Some((spot, link)) = spot.and_then(|spot| Some((spot, self.link.take()?))) else { return };
        if link.kind == Move::Walk {
            if spot.id.cell() == link.from && link.from != link.to {
                self.fail(scene.navigator, link, Scope::Step);
            }
            return;
        }
        // One that has to be made again for the same goal did not get it anywhere.
        let is_repeat =
            self.last_link.replace(link).is_some_and(|last| (last.from, last.to) == (link.from, link.to));
        self.false_starts = 0;
        if !self.is_loose(scene.navigator) {
            return;
        }
        let terrain = &scene.navigator.graph.terrain;
        let mut near = [-1, 1].into_iter().flat_map(|direction| terrain.along(spot, direction).take(10));
        if !is_repeat && near.any(|spot| spot.id.cell() == link.to) {
            self.setbacks.iter_mut().for_each(|setbacks| setbacks.succeed([link.from, link.to]));
        } else {
            self.fail(scene.navigator, link, Scope::Link);
        }
    }

    /// For a body that has slid off the ground by itself. If it has only just landed, that link did not really hold.
    pub(super) fn blame_last_link(&mut self, navigator: &Navigator) {
        let has_just_landed = 2 * self.ticks_since_plan < navigator.graph.motor().tick_rate();
        if let Some(link) = self.last_link.take_if(|_| has_just_landed) {
            self.fail(navigator, FailedLink { failures: 2, ..link }, Scope::Link);
        }
    }

    /// For a body that is in the air with no move, or too fast to stop: finds where it can come down, and takes the best.
    pub(super) fn recover(&mut self, scene: &mut Scene<'_>) {
        let body = self.tracker.state.body;
        if self.plan.is_some_and(|plan| plan.cost == Cost::MAX) && self.ticks_since_plan < RETRY {
            return;
        }
        // A hunter that was stored by version 1 knows only where it was bound for.
        let graph = &scene.navigator.graph;
        let effort = scene.navigator.graph.effort();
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
        let has_given_up = self.has_overrun(scene.navigator);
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
            self.add_overrun(solution.ticks);
            self.leg.amend(|attempt| attempt.has_left = true);
            (plan.reaches, plan.cost) =
                (route.is_none_or(|route| route.first.reaches), cost.min(Cost::MAX - 1));
        }
        (self.plan, self.ticks_since_plan) = (Some(plan), 0);
    }
}
