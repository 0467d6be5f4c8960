//! Reactions and changes of state.

use super::Custom;
use super::conditions::Heeded;
use crate::base::fixed::ticks;
use crate::blueprint::behaviour::Doing;
use crate::blueprint::deferral::Deferral;
use crate::blueprint::table::{Rule, Table, Transition};
use crate::blueprint::{Action, Effect, Feeling};
use crate::machine::Chart;
use crate::sim::brains::{Driver, Turn};
use crate::{Observation, Situation};

/// No more transitions are taken in one tick, so a design cannot loop for ever. A machine remembers as many.
const MOST_CHANGES: usize = 4;

impl Custom {
    /// Follows a rule and any that then hold, and begins the behaviour of the state that it ends in.
    #[inline(never)]
    pub(super) fn change_state(
        &mut self,
        mut turn: Turn<'_>,
        opponent: Option<Observation>,
        mut way_out: Option<u16>,
    ) {
        let turn = &mut turn;
        let opponent = opponent.as_ref();
        let before = self.machine.state();
        let mut is_mid_move = None;
        while let Some(index) = way_out {
            let table = &*self.blueprint.0;
            let rule = &table.rules[usize::from(index)];
            let Some(to) = rule.to else { break };
            let row = self.row();
            let next = &table.states[usize::from(to)];
            let is_replaced =
                self.part.as_ref().is_some_and(|part| part.0 != next.part || row.movement != next.movement)
                    || self.blackboard.as_ref().is_some_and(|blackboard| blackboard.is_walking);
            if is_replaced
                && !rule.is_urgent()
                && *is_mid_move.get_or_insert_with(|| self.deferral.goes_on(turn))
            {
                self.deferral.rule = Some(index);
                break;
            }
            let animation = self.animation();
            self.perform(turn, opponent, |table, state| &table.states[state].exit);
            self.follow(turn, opponent, index);
            self.machine.interrupt(to, index, &mut |_| false);
            (self.entered, self.deferral) = (false, Deferral::default());
            self.arrive(turn, opponent, Some(animation));
            let may_go_on = self.machine.changes().count() < MOST_CHANGES;
            way_out = if may_go_on { self.way_out(turn, opponent) } else { None };
        }
        if self.deferral.rule.is_none() {
            self.signals = 0;
        }
        if !self.entered {
            // This starts a machine that has yet to take a transition.
            self.machine.decide(&Chart::new(0, &[]), &mut |_| false);
            let has_new_legs = self.blueprint.0.states[usize::from(before)].movement != self.row().movement;
            self.begin_behaviour(&mut turn.situation, has_new_legs);
        }
    }

    /// Takes in the tick, and says whether there is any more to do about it than to try the transitions.
    #[inline]
    pub(super) fn observe(&mut self, me: Observation) -> bool {
        let Some(blackboard) = &mut self.blackboard else { return false };
        blackboard.observe(&me, self.leaned);
        let is_first = blackboard.age == 1;
        let row = self.row();
        is_first || !self.entered || row.face.is_some() || row.reactions != 0
    }

    /// Takes the actions of each reaction whose condition has come to hold.
    #[inline(never)]
    pub(super) fn react(&mut self, mut turn: Turn<'_>, opponent: Option<Observation>) {
        let turn = &mut turn;
        let opponent = opponent.as_ref();
        if self.blackboard.as_ref().is_some_and(|blackboard| blackboard.age == 1) {
            self.machine.rewind(u32::MAX);
            self.arrive(turn, opponent, None);
        } else if !self.entered {
            self.take_overrides(turn, opponent);
        }
        self.moment(turn, opponent).iter_mut().for_each(|moment| moment.keep_facing());
        // Signals are kept while a transition waits, and must not set a reaction off again.
        let mut tried = self.row().reactions;
        let is_waiting = self.deferral.rule.is_some();
        while tried != 0 {
            let bit = tried.trailing_zeros();
            tried &= tried - 1;
            let index = self.blueprint.0.reactions[bit as usize];
            let first_check = self.blueprint.0.rules[usize::from(index)].first_check;
            let holds = self.test(first_check, self.machine.ticks_in_state(), turn, opponent).is_some();
            let Some(blackboard) = &mut self.blackboard else {
                return;
            };
            let rule = &self.blueprint.0.rules[usize::from(index)];
            let is_new = blackboard.latched >> bit & 1 == 0 || rule.is_pulse && !is_waiting;
            blackboard.latched = blackboard.latched & !(1 << bit) | u64::from(holds) << bit;
            if holds && is_new {
                self.follow(turn, opponent, index);
            }
        }
    }

    /// The rule to leave its state by. One that is waiting gives way only to one that is urgent, or to one from any state,
    /// which would have taken it on from there.
    #[inline(always)]
    pub(super) fn way_out(&mut self, turn: &mut Turn<'_>, opponent: Option<&Observation>) -> Option<u16> {
        let waiting = self.deferral.rule;
        let row = self.row();
        // A state whose behaviour has yet to begin has had no time.
        let ticks_in_state = self.machine.ticks_in_state() * u32::from(self.entered);
        if row.minimum_stay > 0.0 && ticks_in_state < ticks(row.minimum_stay, turn.legs.tick_rate())
            || waiting.is_some_and(|rule| self.blueprint.0.leads_to_final(rule))
        {
            return waiting;
        }
        for place in row.transitions.clone() {
            let Transition { rule, first_check } = self.blueprint.0.transitions[place];
            let is_tried = waiting.is_none() || self.blueprint.0.rules[usize::from(rule)].overtakes();
            if is_tried && let Some(heeded) = self.test(first_check, ticks_in_state, turn, opponent) {
                return self.take(rule, heeded).or(waiting);
            }
        }
        waiting
    }

    /// A transition that holds uses up the signals and feelings that it has looked at. One from any state that leads to
    /// the current one only keeps it there.
    fn take(&mut self, index: u16, heeded: Heeded) -> Option<u16> {
        self.signals &= !heeded.signals;
        self.blackboard.iter_mut().for_each(|blackboard| blackboard.felt &= !heeded.feelings);
        let rule = &self.blueprint.0.rules[usize::from(index)];
        (rule.from.is_some() || rule.to != Some(self.machine.state())).then_some(index)
    }

    /// Takes a rule's actions.
    fn follow(&mut self, turn: &mut Turn<'_>, opponent: Option<&Observation>, index: u16) {
        let rule = &self.blueprint.0.rules[usize::from(index)];
        // Whoever kicks a harmless thing is not at once hit by it.
        if rule.feelings & Feeling::Touched.bit() != 0 && !self.is_harmful() {
            self.blackboard.iter_mut().for_each(|blackboard| blackboard.ask(Effect::Spare));
        }
        self.perform(turn, opponent, |table, _| &table.rules[usize::from(index)].actions);
    }

    fn perform(
        &mut self,
        turn: &mut Turn<'_>,
        opponent: Option<&Observation>,
        actions: impl FnOnce(&Table, usize) -> &Vec<Action>,
    ) {
        let state = usize::from(self.machine.state());
        if let Some(mut moment) = self.moment(turn, opponent) {
            actions(moment.table, state).iter().for_each(|action| moment.perform(action));
        }
    }

    /// Does all that comes of entering a state but starting its behaviour, as it may be left again on this tick.
    fn arrive(&mut self, turn: &mut Turn<'_>, opponent: Option<&Observation>, old_animation: Option<&str>) {
        let table = &*self.blueprint.0;
        let animation = self.animation();
        let Some(blackboard) = &mut self.blackboard else { return };
        let from_any =
            table.reactions.iter().take_while(|&&rule| table.rules[usize::from(rule)].from.is_none());
        blackboard.latched &= u64::MAX.checked_shr(u64::BITS - from_any.count() as u32).unwrap_or(0);
        if old_animation != Some(animation) && table.states.iter().any(|row| row.animation.is_some()) {
            blackboard.ask(Effect::Animate(animation));
        }
        self.take_overrides(turn, opponent);
        self.perform(turn, opponent, |table, state| &table.states[state].entry);
    }

    fn take_overrides(&mut self, turn: &mut Turn<'_>, opponent: Option<&Observation>) {
        let Some(mut moment) = self.moment(turn, opponent) else { return };
        moment.blackboard.overrides.clone_from(&moment.row.overrides);
        moment.blackboard.overrides.speed =
            moment.overrides().floats().then(|| moment.speed()).or(moment.row.overrides.speed);
        (moment.blackboard.locals, moment.blackboard.stalled) = Default::default();
        if std::mem::take(&mut moment.blackboard.is_walking) {
            moment.turn.situation.claim([0; 2]);
        }
        moment.keep_facing();
    }

    fn begin_behaviour(&mut self, situation: &mut Situation<'_>, has_new_legs: bool) {
        let states = &self.blueprint.0.states;
        let row = &states[usize::from(self.machine.state())];
        (self.entered, self.notes.finished) = (true, false);
        if let Some((part, brain)) = self.part.take_if(|(part, _)| *part != row.part)
            && let Some(first) = states.get(usize::from(part))
        {
            first.spares.keep(brain);
            // A top-down motor finishes its own step, and claims that much again.
            situation.claim([0; 2]);
        }
        let Doing::Part(fresh, held) = &row.doing else { return self.part = None };
        let (_, mut brain) = self.part.take().unwrap_or_else(|| {
            let mut brain = states[usize::from(row.part)].spares.copy_of(fresh);
            brain.driver_mut().seed(self.notes.rng.next_u64());
            (row.part, brain)
        });
        if has_new_legs {
            brain.driver_mut().adapt(situation.level);
        }
        brain.hold(*held);
        self.part = Some((row.part, brain));
    }
}

impl Table {
    fn leads_to_final(&self, rule: u16) -> bool {
        self.rules[usize::from(rule)].to.is_some_and(|to| self.states[usize::from(to)].is_final)
    }
}

impl Rule {
    fn overtakes(&self) -> bool {
        self.from.is_none() || self.is_urgent()
    }

    /// A blow or a touch cannot wait for the end of a jump.
    fn is_urgent(&self) -> bool {
        self.feelings & !Feeling::Landed.bit() != 0
    }
}
