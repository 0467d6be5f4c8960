//! Has the prover find a move from the body's real state, within the tick's budget.

use super::leg::{Attempt, Leg};
use super::{Follower, Scene};
use crate::base::area::Area;
use crate::platformer::navigator::{Answer, Question, Scope};
use crate::platformer::prover::{Cursor, Effort, Phase, Problem, Script, Solution, Target};
use crate::platformer::{Graph, Navigator};
use crate::{Footing, Level};

/// A first look for a move is each hunter's own cost, like being moved. Any more comes out of the budget.
const GLANCE: u32 = 400;
pub(super) const LOOK: Effort = Effort::new(2500, 220);

impl Follower {
    /// A strict one is as the graph proves its links. Any other is on the level and the physics as they really are.
    pub(super) fn problem<'a>(
        &'a self,
        graph: &'a Graph,
        level: &'a Level,
        target: &'a Target,
        window: Area,
        is_strict: bool,
    ) -> Problem<'a> {
        let problem = graph.problem(target, window, is_strict);
        if is_strict { problem } else { Problem { level, motor: self.tracker.motor(graph), ..problem } }
    }

    /// Whether a move from here should have room for error. In the air it is too late to ask for that.
    fn needs_room(&self, graph: &Graph, effort: Effort) -> bool {
        self.tracker.state.body.footing != Footing::Air && self.is_unsure(graph) && !effort.is_bold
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
        let body = self.tracker.state.body;
        let navigator = &*scene.navigator;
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
        let is_strict = self.needs_room(&scene.navigator.graph, effort);
        self.begin(scene, (target, window), &best?);
        self.leg.amend(|attempt| attempt.is_strict = is_strict);
        best
    }

    /// The same, but with no room for error if there is no move that has some.
    pub(super) fn search_or_dare(
        &mut self,
        scene: &mut Scene<'_>,
        aim: (Target, Area),
        rest: (&[Phase], Cursor),
        effort: Effort,
    ) -> Option<Solution> {
        let was_wary = self.needs_room(&scene.navigator.graph, effort);
        let found = self.search(scene, aim, rest, effort);
        found.or_else(|| {
            was_wary.then(|| self.search(scene, aim, rest, Effort { is_bold: true, ..effort }))?
        })
    }

    fn run_search(
        &self,
        scene: &mut Scene<'_>,
        (target, window): (Target, Area),
        rest: (&[Phase], Cursor),
        effort: Effort,
    ) -> Answer {
        let Navigator { graph, scratch, .. } = &mut *scene.navigator;
        let mut problem = self.problem(graph, scene.level, &target, window, self.needs_room(graph, effort));
        let works = |scope: Scope| self.avoided().iter().all(|avoid| avoid.scope != scope);
        problem.drops &= works(Scope::Drops);
        problem.lets_go = works(Scope::LetGo);
        problem.sidles = works(Scope::Sidle);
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
        let lands_at = [landed.x, landed.feet];
        let tried_in = scene.level.fingerprint();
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
            is_strict: false,
            tried_in,
            shortcuts: 0,
        });
    }
}
