//! What a top-down hunter goes after.

use super::nav_graph::{GridView, target_of};
use super::{Errand, Hunter, HunterParams};
use crate::brain::nav_graph::NavGraph;
use crate::tactics::judgement::{Approach, Judgement, Task, Temper};
use crate::tactics::travel::Travel;
use crate::topdown::{Motor, Navigator};
use crate::{Cell, Facing, Intent, Level, Observation, Situation, Target};

impl Hunter {
    /// Decides one tick of going after the opponent that it can reach soonest. Call it on every tick of the motor.
    pub fn think(&mut self, situation: Situation<'_>, motor: &Motor, navigator: &mut Navigator) -> Intent {
        let mut focus = self.focus;
        let target = if situation.opponents.len() > 1 {
            let (judgement, mut nav) =
                self.parts((situation.level, &situation.me, situation.team), motor, navigator);
            judgement.choice.pick(&mut focus, &situation, &mut nav, &|_| true)
        } else {
            focus.pick(&situation)
        };
        self.focus = focus;
        self.pursue(situation, motor, navigator, target)
    }

    /// As [`Hunter::think`], with a target of your choice. A large body goes to the block that has a
    /// target cell at its top left.
    pub fn pursue(
        &mut self,
        mut situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        target: impl Into<Target>,
    ) -> Intent {
        let target = target.into();
        let is_chase = matches!(target, Target::Body(_)) && self.params.skill >= 1.0;
        if is_chase && self.judgement.is_quiet(&situation, situation.level.fingerprint()) {
            return self.run(situation, motor, navigator, Errand::Seek(target));
        }
        let task = self.judgement.task_for(self.params.skill, motor.tick_rate(), target);
        self.carry_out(&mut situation, motor, navigator, &task)
    }

    /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
    pub fn seed(&mut self, seed: u64) {
        self.judgement.seed = seed;
    }

    /// Takes the tuning of a brain that walks on its legs, and lends that brain's rules its judgement and its view of the level.
    pub(in crate::topdown) fn with_travel<T>(
        &mut self,
        params: &HunterParams,
        situation: &mut Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        decide: impl FnOnce(&mut Situation<'_>, Travel<'_>) -> T,
    ) -> T {
        self.params.clone_from(params);
        let me = situation.me;
        let temper = self.temper();
        let is_resting = self.is_resting() && !self.judgement.is_diverted();
        let (judgement, mut nav) = self.parts((situation.level, &me, situation.team), motor, navigator);
        // Other bodies can stop it as well as terrain.
        let is_thwarted = is_resting || judgement.is_cut_off();
        let facings = Facing::ALL;
        decide(situation, Travel { judgement, nav: &mut nav, temper, is_resting, is_thwarted, facings })
    }

    /// Lends the level as it sees it.
    pub(crate) fn survey<T>(
        &self,
        situation: &Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        look: impl FnOnce(&mut dyn NavGraph) -> T,
    ) -> T {
        look(&mut self.nav(situation, motor, navigator))
    }

    /// The same for drawing, which must not change what a budget has paid for.
    pub(in crate::topdown) fn with_nav_graph(
        &self,
        situation: &Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        draw: impl FnOnce(&mut dyn NavGraph),
    ) {
        navigator.unmetered(|navigator| self.survey(situation, motor, navigator, draw));
    }

    fn temper(&self) -> Temper {
        Temper { skill: self.params.skill, pack: self.params.pack }
    }

    /// Its judgement, and the level as that sees it.
    fn parts<'a>(
        &'a mut self,
        (level, me, team): (&'a Level, &'a Observation, &'a str),
        motor: &'a Motor,
        navigator: &'a mut Navigator,
    ) -> (&'a mut Judgement, GridView<'a>) {
        (
            &mut self.judgement,
            GridView { level, me, team, motor, params: &self.params, route: &self.plan.route, navigator },
        )
    }

    fn nav<'a>(
        &'a self,
        situation: &'a Situation<'_>,
        motor: &'a Motor,
        navigator: &'a mut Navigator,
    ) -> GridView<'a> {
        let level = situation.level;
        let me = &situation.me;
        let team = situation.team;
        GridView { level, me, team, motor, params: &self.params, route: &self.plan.route, navigator }
    }

    pub(in crate::topdown) fn carry_out(
        &mut self,
        situation: &mut Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        task: &Task,
    ) -> Intent {
        let me = situation.me;
        let temper = self.temper();
        let (judgement, mut nav) = self.parts((situation.level, &me, situation.team), motor, navigator);
        let end = judgement.aim(situation, &mut nav, (task, temper), None);
        let errand = match (task, end.as_ref().map_or(Target::None, target_of)) {
            (&Task::Approach(Approach { body, is_near: true, is_opponent: true, .. }), Target::None) => {
                Errand::Hold(body)
            }
            (_, target) => Errand::Seek(target),
        };
        self.run(situation.reborrow(), motor, navigator, errand)
    }

    /// As [`Hunter::think`], but gets away from a threat by a [`FleeField`](crate::topdown::paths::FleeField).
    /// It is `arrived` when it has nowhere better to go.
    pub fn flee(
        &mut self,
        situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        threat: impl Into<Cell>,
    ) -> Intent {
        let threat = threat.into();
        let threat = situation.level.wrapped(threat).unwrap_or(threat);
        self.judgement.forget_level();
        self.run(situation, motor, navigator, Errand::Flee(threat))
    }
}
