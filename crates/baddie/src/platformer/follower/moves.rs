//! Makes a link from the body's real state, and mends it when the body is off course.

use super::leg::{Attempt, Hop, Leg, Stage, Walk};
use super::planning::{REFRESH, walk_to};
use super::shortcuts::SHORTCUTS;
use super::tracker::Course;
use super::{FailedLink, Follower, Scene};
use crate::fixed::to_tiles;
use crate::level::Area;
use crate::platformer::graph::{Ending, Ends, Proof};
use crate::platformer::navigator::{Answer, Question};
use crate::platformer::prover::{Cursor, Effort, Phase, Press, Problem, Script, Solution, Target, window};
use crate::platformer::terrain::Spot;
use crate::platformer::{BodyState, Move, Navigator};
use crate::{Cell, Footing, Intent};

/// A first look for a move is each hunter's own cost, like being moved. Any more comes out of the budget.
const GLANCE: u32 = 400;
pub(super) const LOOK: Effort = Effort::new(2500, 220);
/// A flight is given up once mending has made it this many seconds longer, as it might never land.
pub(super) const LONGEST_OVERRUN: u32 = 5;
/// A link fails when this many runs at it have had to be broken off.
const FALSE_STARTS: u8 = 4;
/// In a race, a finish this many cells from a landing is part of the move.
const FINISH: u32 = 12;

impl Follower {
    #[inline(always)]
    pub(super) fn go_on_moving(&mut self, scene: &mut Scene<'_>, course: Course) -> Option<Intent> {
        let Leg::Move(attempt) = &self.leg else { return None };
        let is_airborne = self.tracker.state.body.footing == Footing::Air;
        let is_quiet = course == Course::Exact && attempt.tried_in == scene.level.fingerprint();
        if !(is_quiet && is_airborne) {
            self.review_move(scene, is_quiet);
        }
        if is_airborne && matches!(&self.leg, Leg::Move(attempt) if attempt.shortcuts < SHORTCUTS) {
            self.look_for_shortcut(scene);
        }
        match &self.leg {
            Leg::Move(attempt) if attempt.has_left || is_airborne => {
                if self.ticks_since_plan.is_multiple_of(REFRESH / 4) && scene.navigator.budget.is_limited() {
                    self.plan_ahead(scene, attempt.landing);
                }
                self.play(scene)
            }
            Leg::Move(_) if self.is_current(scene) => self.play(scene),
            _ => None,
        }
    }

    /// Ends a move that is over, and mends one that would now fail.
    #[inline(never)]
    fn review_move(&mut self, scene: &mut Scene<'_>, is_quiet: bool) {
        if !is_quiet {
            self.doubt_ladder(scene.navigator);
        }
        let (Leg::Move(attempt), graph) = (&self.leg, &scene.navigator.graph) else { return };
        let problem = self.problem(graph, scene.level, &attempt.target, attempt.window);
        if attempt
            .done
            .is_some_and(|done| problem.arrival(&self.tracker.state.body, &attempt.script, done).is_some())
        {
            return self.leg = Leg::None;
        } else if is_quiet {
            return;
        }
        let (attempt, next) = (*attempt, self.next_cursor(attempt).map(|next| next.0));
        let holds = next.is_some_and(|next| {
            problem.play(&mut self.tracker.state.clone(), (&attempt.script, next), |_| ()).0.is_some()
        });
        if let (true, Leg::Move(attempt)) = (holds, &mut self.leg) {
            return attempt.tried_in = scene.level.fingerprint();
        }
        self.leg = Leg::None;
        let body = self.tracker.state.body;
        if body.footing == Footing::Ground
            && body.vx == 0
            && self.link.is_some_and(|link| link.kind == Move::Walk)
        {
            // The hop has not got it past what is in its way.
            return;
        }
        let rest = next.map_or((&[][..], Cursor::default()), |next| (&attempt.script[..], next));
        let effort = self.afford(
            scene.navigator,
            Effort { most: scene.navigator.graph.effort().most, is_bold: attempt.has_left, ..LOOK },
        );
        let (second, overrun) = (scene.navigator.graph.motor().tick_rate(), u32::from(self.overrun));
        let is_refused =
            attempt.kind == Move::Drop && body.footing == Footing::Ground && 4 * overrun >= second;
        if let Some(link) = self.link.take_if(|_| is_refused) {
            return self.fail(scene.navigator, FailedLink { failures: 3, ..link }, true);
        }
        let is_hopeful = overrun < LONGEST_OVERRUN * second;
        let tries = [effort.is_bold, true]
            .into_iter()
            .skip(usize::from(effort.is_bold || !self.is_unsure(&scene.navigator.graph)));
        let mended = tries.filter(|_| attempt.target.piece.is_some() && is_hopeful).find_map(|is_bold| {
            self.search(scene, (attempt.target, attempt.window), rest, Effort { is_bold, ..effort })
        });
        if let Some(mended) = mended {
            let added =
                mended.ticks.saturating_sub(rest.1.ticks_left(&attempt.script)).max(attempt.has_left.into());
            self.overrun = self.overrun.saturating_add(added.min(u16::MAX.into()) as u16);
            self.leg.amend(|mended| {
                (mended.has_left, mended.kind) = (attempt.has_left, attempt.kind.and(mended.kind))
            });
        } else if !attempt.has_left {
            self.false_starts = self.false_starts.saturating_add(self.is_loose(scene.navigator).into());
            if let Some(link) = self.link.take().filter(|_| self.false_starts >= FALSE_STARTS) {
                self.false_starts = 0;
                self.fail(scene.navigator, FailedLink { failures: 2, ..link }, true);
            }
        }
    }

    /// The game may have no climbing, whatever the body says.
    fn doubt_ladder(&mut self, navigator: &Navigator) {
        let (Leg::Move(attempt), body) = (&self.leg, &self.tracker.state.body) else { return };
        let phase = attempt.done.and_then(|done| attempt.script.get(usize::from(done.phase)));
        let climbs = phase.is_some_and(|phase| matches!(phase.control.press, Press::Up | Press::Down));
        if climbs && body.footing == Footing::Ground && body.vx == 0 {
            self.overrun = self.overrun.saturating_add(1);
            let is_refused = 2 * u32::from(self.overrun) >= navigator.graph.motor().tick_rate();
            if let Some(link) = self.link.take_if(|_| is_refused) {
                self.fail(navigator, FailedLink { failures: 3, ..link }, true);
            }
        }
    }

    /// The cursor for this tick, and how far the time is then ahead of it.
    #[inline(always)]
    pub(super) fn next_cursor(&self, attempt: &Attempt) -> Option<(Cursor, f32)> {
        let Some(mut cursor) = attempt.done else { return Some((Cursor::default(), 0.0)) };
        if self.tracker.drift.is_none() {
            return Some((cursor.next(&attempt.script)?, 0.0));
        }
        // A press is neither skipped nor made twice, whatever the length of a step.
        let (mut overdue, mut is_first) = (attempt.overdue + self.tracker.elapsed(), true);
        while if cursor.tick == 0 { is_first } else { overdue >= 0.5 } {
            (cursor, overdue, is_first) = (cursor.next(&attempt.script)?, overdue - 1.0, false);
        }
        // A long step must not carry it past a take-off, which may be at a lip.
        let [phase, next] = [0, 1].map(|later| attempt.script.get(usize::from(cursor.phase) + later));
        let (horizon, stands) = (self.tracker.horizon(), self.tracker.state.body.footing == Footing::Ground);
        let left = f32::from(phase?.ticks.saturating_sub(cursor.tick)) - overdue;
        if stands
            && horizon > 1.0
            && left < horizon
            && next.is_some_and(|next| next.control.press == Press::Jump)
        {
            return Some((Cursor { phase: cursor.phase + 1, tick: 0 }, 0.0));
        }
        Some((cursor, overdue.clamp(-8.0, 8.0)))
    }

    /// The input of its script, if it has one.
    #[inline(always)]
    pub(super) fn play(&mut self, scene: &Scene<'_>) -> Option<Intent> {
        let Leg::Move(attempt) = &self.leg else { return None };
        let next = self
            .next_cursor(attempt)
            .and_then(|next| Some((next, *attempt.script.get(usize::from(next.0.phase))?)));
        let (Some(((cursor, overdue), phase)), Leg::Move(attempt)) = (next, &mut self.leg) else {
            self.leg = Leg::None;
            return None;
        };
        let body = &self.tracker.state.body;
        (attempt.done, attempt.overdue) = (Some(cursor), overdue);
        attempt.has_left |= body.footing == Footing::Air
            || !matches!(phase.control.press, Press::Nothing | Press::Up | Press::Down);
        self.doing = Some(match body.footing {
            _ if attempt.has_left => attempt.kind,
            Footing::Ground if phase.control.press == Press::Nothing => Move::Walk,
            _ => Move::Climb,
        });
        Some(phase.control.intent(&scene.navigator.graph.table, &attempt.target, body, cursor.tick.into()))
    }

    fn problem<'a>(
        &'a self,
        graph: &'a crate::platformer::Graph,
        level: &'a crate::Level,
        target: &'a Target,
        window: Area,
    ) -> Problem<'a> {
        Problem { level, motor: self.tracker.motor(graph), ..graph.problem(target, window, false) }
    }

    pub(super) fn afford(&self, navigator: &Navigator, effort: Effort) -> Effort {
        Effort {
            most: effort.most.min(navigator.budget.allowance_for_move().saturating_add(GLANCE)),
            ..effort
        }
    }

    /// Searches from the body, along the rest of a script first, and begins the best move.
    pub(super) fn search(
        &mut self,
        scene: &mut Scene<'_>,
        (target, window): (Target, Area),
        rest: (&[Phase], Cursor),
        effort: Effort,
    ) -> Option<Solution> {
        let (body, navigator) = (self.tracker.state.body, &*scene.navigator);
        let is_common = target.piece.is_some() && rest.1 == Cursor::default() && !self.is_loose(navigator);
        let fingerprints = [scene.level.fingerprint(), navigator.stamp()];
        let question = is_common.then_some(Question {
            body,
            aim: (target, window),
            script: Script::new(rest.0.iter().copied()),
            effort,
            fingerprints,
        });
        let (best, steps) =
            question.and_then(|question| navigator.answers.get(&question)).unwrap_or_else(|| {
                let answer = self.run_search(scene, (target, window), rest, effort);
                question.into_iter().for_each(|question| scene.navigator.answers.keep(question, answer));
                answer
            });
        scene.navigator.budget.spend(steps.saturating_sub(GLANCE));
        best.inspect(|solution| self.begin(scene, (target, window), solution))
    }

    fn run_search(
        &self,
        scene: &mut Scene<'_>,
        (target, window): (Target, Area),
        rest: (&[Phase], Cursor),
        effort: Effort,
    ) -> Answer {
        let Navigator { graph, scratch, .. } = &mut *scene.navigator;
        let mut problem = self.problem(graph, scene.level, &target, window);
        if self.tracker.state.body.footing != Footing::Air && self.is_unsure(graph) && !effort.is_bold {
            problem = graph.problem(&target, window, true);
        }
        scratch.search.reset();
        if let Some(piece) = target.piece {
            if graph.terrain.spot(piece).is_none() {
                return (None, 0);
            }
            scratch.search.steps =
                scratch.sweep.run(&graph.terrain, &graph.table, graph.terrain.piece(piece), Some(window));
            problem.guide = Some(&scratch.sweep);
        }
        scratch.search.add_start(&problem, &self.tracker.state, 0.0);
        scratch.search.follow(&problem, rest.0, rest.1);
        scratch.search.run(&problem, effort, u32::MAX);
        (scratch.search.solutions.first().copied(), scratch.search.steps)
    }

    pub(super) fn begin(&mut self, scene: &Scene<'_>, (target, window): (Target, Area), solution: &Solution) {
        let Solution { script, kind, landing, landed, .. } = *solution;
        let (lands_at, tried_in) = ([landed.x, landed.feet], scene.level.fingerprint());
        self.leg = Leg::Move(Attempt {
            target,
            window,
            script,
            done: None,
            overdue: 0.0,
            kind,
            landing,
            lands_at,
            has_left: false,
            tried_in,
            shortcuts: 0,
        });
    }

    /// The end of a hop, and the cells that the way there keeps to.
    pub(super) fn aim(
        &self,
        scene: &Scene<'_>,
        (from, cell): (&Spot, Cell),
        hop: &Hop,
    ) -> Option<(Target, Area)> {
        let (graph, goal) = (&scene.navigator.graph, self.plan?.goal);
        let (terrain, table) = (&graph.terrain, &graph.table);
        let [take_off, landing, onward] = [hop.take_off, hop.landing, hop.onward].map(|id| terrain.spot(id));
        let (take_off, landing, onward) = (take_off?, landing?, onward?);
        let mut target = graph.target(from, landing, onward);
        if let Some(beyond) = hop.beyond.and_then(|id| terrain.spot(id)) {
            target = target.leaving(terrain, table, [onward, beyond]);
        } else if goal.ending == Ending::Flying
            && goal.includes(onward)
            && !target.is_ladder()
            && hop.onward.place().abs_diff(hop.landing.place()) <= FINISH
        {
            target = target.finishing([goal.xs.0, goal.xs.1]);
        }
        let areas = [cell, take_off.piece.cell()].map(|cell| window(table, [cell, landing.piece.cell()]));
        Some((target, areas[0].joined(areas[1]).grown(2, 0)))
    }

    /// Whether the link that it is making lacks the room for error of the body's margin.
    pub fn is_on_tight_link(&self, graph: &crate::platformer::Graph) -> bool {
        let pieces = |cell: Cell| graph.terrain.spots_in(Area::of(cell)).map(|spot| spot.piece);
        let is_tight = |ends| {
            graph.verdict(ends).and_then(|known| known.0.proof.as_ref()).is_some_and(|proof| proof.is_tight)
        };
        self.link.is_some_and(|link| {
            pieces(link.from).any(|from| pieces(link.to).any(|to| is_tight(Ends { from, to })))
        })
    }

    /// Looks for the hop's move from however the body is going. Failing that, it turns to the link's own proof.
    pub(super) fn take_off(&mut self, scene: &mut Scene<'_>, spot: &Spot) {
        let Leg::Walk(Walk { hop: Some(hop), .. }) = self.leg else { return };
        let (Some(aim), Some(proof)) =
            (self.aim(scene, (spot, spot.id.cell()), &hop), proof_of(scene.navigator, &hop))
        else {
            return self.leg = Leg::None;
        };
        let (graph, body) = (&scene.navigator.graph, self.tracker.state.body);
        let (table, start, x, kind) = (&graph.table, proof.start, proof.x, proof.kind);
        let script = if start == spot.id { proof.script() } else { Script::default() };
        let polish =
            LOOK.polish.max(3 * u32::from(proof.ticks)) * if table.carries_momentum() { 4 } else { 1 };
        let effort =
            self.afford(scene.navigator, Effort { polish, is_bold: proof.is_tight, ..graph.effort() });
        // A body that is slow to turn may do better to stop than to overshoot.
        let landing = graph.terrain.spot(proof.landing);
        let from_rest =
            landing.filter(|to| table.carries_momentum() && !to.id.is_ladder() && !start.is_ladder());
        let from_rest = from_rest.map_or(f32::MAX, |landing| {
            table.ground.ticks_to_rest(to_tiles(x - body.x).abs(), to_tiles(body.vx * (x - body.x).signum()))
                + f32::from(proof.ticks)
                + aim.0.ticks_onward(table, &BodyState { x: landing.x, vx: 0, ..body })
        });
        let earlier = self.leg;
        let found = self.search(scene, aim, (&script, Cursor::default()), effort);
        let graph = &scene.navigator.graph;
        if found.is_some_and(|found| {
            found.ticks as f32 + aim.0.ticks_onward(&graph.table, &found.landed) < from_rest
        }) {
            self.link =
                Some(FailedLink { from: hop.take_off.cell(), to: hop.landing.cell(), kind, failures: 1 });
        } else if hop.stage == Stage::FromRest {
            self.leg = earlier;
        } else {
            self.leg = graph.terrain.spot(start).map_or(Leg::None, |start| {
                let hop = Some(Hop { stage: Stage::FromRest, ..hop });
                Leg::Walk(Walk { to: [x, start.feet], hop, ..walk_to(graph, spot, start) })
            });
        }
    }

    /// Runs the link's proof, mended if the body is not exactly where that began.
    pub(super) fn take_off_from_rest(&mut self, scene: &mut Scene<'_>, spot: &Spot) {
        let (Leg::Walk(Walk { hop: Some(hop), .. }), graph) = (self.leg, &scene.navigator.graph) else {
            return;
        };
        let known =
            proof_of(scene.navigator, &hop).and_then(|proof| Some((proof, graph.terrain.spot(proof.aim)?)));
        let (Some((proof, aim)), Some((wanted, window))) =
            (known, self.aim(scene, (spot, spot.id.cell()), &hop))
        else {
            return self.leg = Leg::None;
        };
        let (script, finish) = (proof.script(), wanted.finish.filter(|_| !proof.is_safe()));
        let target = Target { finish, ..graph.target(spot, aim, aim) };
        let link =
            FailedLink { from: hop.take_off.cell(), to: hop.landing.cell(), kind: proof.kind, failures: 1 };
        let (full, effort) = (graph.effort(), self.afford(scene.navigator, graph.effort()));
        let rest = (&script[..], Cursor::default());
        // With no margin, the link was proven with no room for error, and may have none.
        let may_be_tight = proof.is_tight || graph.motor().physics.margin == 0 && self.is_unsure(graph);
        let tries = [false, true].into_iter().skip(proof.is_tight.into()).take(1 + usize::from(may_be_tight));
        let mut efforts = tries.map(|is_bold| Effort { polish: 0, is_bold, ..effort });
        if efforts.any(|effort| self.search(scene, (target, window), rest, effort).is_some()) {
            self.link = Some(link);
        } else if effort.most < full.most.min(LOOK.most) {
            scene.navigator.budget.note_denial();
        } else if scene.navigator.is_behind(scene.level) && !scene.navigator.budget.is_frozen {
            scene.navigator.take_level(scene.level);
        } else {
            // It would fail in just the same way again.
            self.fail(scene.navigator, FailedLink { failures: 2, ..link }, true);
        }
    }
}

fn proof_of<'a>(navigator: &'a Navigator, hop: &Hop) -> Option<&'a Proof> {
    let [from, to] =
        [hop.take_off, hop.landing].map(|id| navigator.graph.terrain.spot(id).map(|spot| spot.piece));
    navigator.paid_proof(Ends { from: from?, to: to? })
}

impl Leg {
    pub(super) fn amend(&mut self, change: impl FnOnce(&mut Attempt)) {
        if let Self::Move(attempt) = self {
            change(attempt);
        }
    }
}
