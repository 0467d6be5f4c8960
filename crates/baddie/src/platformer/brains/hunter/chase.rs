//! What a platformer hunter goes after.

use super::{Anticipation, Hunter, HunterParams};
use crate::brain::nav_graph::{End, NavGraph};
use crate::platformer::Navigator;
use crate::platformer::follower::Scene;
use crate::platformer::graph::Goal;
use crate::platformer::navigator::{Destination, GraphView};
use crate::tactics::judgement::{Judgement, Task, Temper};
use crate::tactics::travel::Travel;
use crate::{Facing, HunterState, Intent, Observation, Situation, Target};

impl Hunter {
    /// Decides one tick of going after the opponent that it can reach soonest. Call it on every tick of the navigator's
    /// motor. It notices edits to the level by itself.
    pub fn think(&mut self, mut situation: Situation<'_>, navigator: &mut Navigator) -> Intent {
        self.prepare(&situation, navigator);
        if let [only] = situation.opponents {
            self.focus.set(Some(only));
            return self.go_after(&mut situation, navigator, only);
        }
        let mut focus = self.focus;
        let (judgement, mut nav) = self.parts(&situation.me, navigator);
        let prey = judgement.choice.pick(&mut focus, &situation, &mut nav, &|_| true);
        self.focus = focus;
        match prey {
            Some(prey) => self.go_after(&mut situation, navigator, &prey),
            None => self.seek(&mut situation, navigator, Target::None),
        }
    }

    /// As [`Hunter::think`], with a target of your choice.
    pub fn pursue(
        &mut self,
        mut situation: Situation<'_>,
        navigator: &mut Navigator,
        target: impl Into<Target>,
    ) -> Intent {
        self.prepare(&situation, navigator);
        self.seek(&mut situation, navigator, target.into())
    }

    /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
    pub fn seed(&mut self, seed: u64) {
        self.judgement.seed = seed;
    }

    /// Takes the tuning of a brain that walks on its legs, begins its turn, and lends that brain's rules its judgement and its view of the level.
    pub(in crate::platformer) fn with_travel<T>(
        &mut self,
        params: &HunterParams,
        situation: &mut Situation<'_>,
        navigator: &mut Navigator,
        decide: impl FnOnce(&mut Situation<'_>, Travel<'_>) -> T,
    ) -> T {
        self.params.clone_from(params);
        self.prepare(situation, navigator);
        let me = situation.me;
        let temper = self.temper();
        let is_resting = self.is_resting(&me);
        let is_thwarted = self.state() == HunterState::Unreachable;
        let (judgement, mut nav) = self.parts(&me, navigator);
        let facings = &[Facing::Right, Facing::Left];
        decide(situation, Travel { judgement, nav: &mut nav, temper, is_resting, is_thwarted, facings })
    }

    /// Lends the level as it sees it, for drawing, which must not change what a budget has paid for.
    pub(in crate::platformer) fn with_nav_graph(
        &self,
        Situation { me, .. }: &Situation<'_>,
        navigator: &mut Navigator,
        draw: impl FnOnce(&mut dyn NavGraph),
    ) {
        let budget = navigator.budget;
        let landing = self.follower.bound_for();
        let avoided = self.follower.avoided();
        navigator.budget.is_frozen = budget.is_limited();
        draw(&mut GraphView { navigator, me, landing, avoided });
        navigator.budget = budget;
    }

    /// Begins its turn, and lends the level as it sees it.
    pub(crate) fn survey<T>(
        &mut self,
        situation: &Situation<'_>,
        navigator: &mut Navigator,
        look: impl FnOnce(&mut dyn NavGraph) -> T,
    ) -> T {
        self.prepare(situation, navigator);
        look(&mut self.parts(&situation.me, navigator).1)
    }

    fn temper(&self) -> Temper {
        Temper { skill: self.params.skill, pack: self.params.pack }
    }

    /// Its judgement, and the level as that sees it.
    pub(in crate::platformer) fn parts<'a>(
        &'a mut self,
        me: &'a Observation,
        navigator: &'a mut Navigator,
    ) -> (&'a mut Judgement, GraphView<'a>) {
        let landing = self.follower.bound_for();
        let avoided = self.follower.avoided();
        (&mut self.judgement, GraphView { navigator, me, landing, avoided })
    }

    #[inline(always)]
    fn go_after(
        &mut self,
        situation: &mut Situation<'_>,
        navigator: &mut Navigator,
        prey: &Observation,
    ) -> Intent {
        if self.params.skill < 1.0
            || self.follower.is_thwarted()
            || !self.judgement.is_quiet(situation, navigator.stamp())
        {
            return self.seek(situation, navigator, Target::Body(*prey));
        }
        self.anticipation.update(navigator, prey);
        self.steer(navigator, situation, Some(prey), false)
    }

    #[inline(never)]
    fn seek(&mut self, situation: &mut Situation<'_>, navigator: &mut Navigator, target: Target) -> Intent {
        let task = self.judgement.task_for(self.params.skill, navigator.graph.motor().tick_rate(), target);
        self.carry_out(situation, navigator, &task)
    }

    /// Decides one tick. The navigator must have been [prepared](Hunter::prepare).
    pub(in crate::platformer) fn carry_out(
        &mut self,
        situation: &mut Situation<'_>,
        navigator: &mut Navigator,
        task: &Task,
    ) -> Intent {
        let level = situation.level;
        let me = situation.me;
        let target = task.target();
        let temper = self.temper();
        let is_asked = temper.pack && situation.pack.as_ref().is_some_and(|pack| pack.is_calling_roll());
        let stand = is_asked.then(|| self.stand(&navigator.graph, &me, task)).flatten();
        let (judgement, mut nav) = self.parts(&me, navigator);
        let end = judgement.aim(situation, &mut nav, (task, temper), stand);
        let end = self.step_aside(&navigator.graph, &me).map(End::Place).or(end);
        let prey = if let Target::Body(body) = &target { Some(body) } else { None };
        match (end, prey) {
            (None | Some(End::Target(Target::Body(_))), Some(prey)) => {
                self.anticipation.update(navigator, prey)
            }
            (None, None) => {}
            (Some(End::Target(target)), _) => {
                self.anticipation = Anticipation::of(navigator.destination(&target))
            }
            (Some(End::Place(place)), _) => {
                self.anticipation =
                    Anticipation::of(navigator.spot_at(place).map(|spot| Goal::rest_at(spot).into()));
            }
        }
        let intent = self.steer(navigator, situation, prey, end.is_none());
        if let (Task::Touch(prey), true) =
            (task, self.follower.is_thwarted() && !self.judgement.is_diverted())
        {
            let mut scene =
                Scene { navigator, level, destination: &Destination::NONE, plan_interval: 0.0, berth: None };
            self.follower.leap_at(&mut scene, prey);
        }
        intent
    }
}
