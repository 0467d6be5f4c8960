//! One enemy's brain, run from a blueprint's tables.

mod deciding;
mod driver;
mod stored;

use super::behaviour::{Doing, press, strike};
use super::blackboard::{Blackboard, Walker};
use super::deferral::Deferral;
use super::facts::{Facts, distance};
use super::moment::Notes;
use super::table::{Row, Table};
use super::{Blueprint, Effect, Feeling, Offspring};
use crate::machine::{Change, Chart, Machine};
use crate::senses::Senses;
use crate::sim::brains::Turn;
use crate::{
    Brain, Error, Focus, Intent, Legs, Level, Observation, Overrides, Param, ParamValue, Params, Rng,
    Situation, World, topdown,
};

/// A brain that runs a [`Blueprint`]. On each tick it senses, reacts, takes up to four transitions, and then
/// runs the behaviour of the state that it is in. A built-in platformer brain finishes its move before it is
/// replaced. Its [`Params`] are the blueprint's own.
#[derive(Clone, Debug)]
pub struct Custom {
    blueprint: Blueprint,
    machine: Machine<u16, u16>,
    focus: Focus,
    notes: Notes,
    /// A bit for each signal that has been sent since its last tick, or while a transition has waited.
    signals: u64,
    /// Whether its last intent was to move.
    leaned: bool,
    /// Whether it has begun its state's behaviour.
    entered: bool,
    senses: Option<Box<Senses>>,
    /// The built-in brain that it is running, and the first state that runs it.
    part: Option<(u16, Brain)>,
    deferral: Deferral,
    blackboard: Option<Box<Blackboard>>,
}

impl Custom {
    pub(super) fn new(blueprint: Blueprint, state: u16) -> Self {
        let overrides = blueprint.0.states[usize::from(state)].overrides.clone();
        Self {
            machine: Machine::new(&Chart::new(state, &[])),
            focus: Focus::default(),
            notes: Notes { rng: Rng::new(0), memory: [0; 4], finished: false },
            signals: 0,
            leaned: false,
            entered: false,
            senses: blueprint.0.uses_senses.then(Box::default),
            part: None,
            deferral: Deferral::default(),
            blackboard: blueprint.0.uses_mind.then(|| Box::new(Blackboard::new(overrides))),
            blueprint,
        }
    }

    /// What it runs.
    pub fn blueprint(&self) -> &Blueprint {
        &self.blueprint
    }

    /// The name of its state.
    pub fn state(&self) -> &'static str {
        self.row().name
    }

    /// Its changes of state on its last tick.
    pub fn changes(&self) -> impl Iterator<Item = Change<&'static str, &'static str>> {
        let Table { states, rules, .. } = &*self.blueprint.0;
        self.machine.changes().map(|Change { tick, from, to, cause }| Change {
            tick,
            from: states[usize::from(from)].name,
            to: states[usize::from(to)].name,
            cause: rules[usize::from(cause)].cause,
        })
    }

    /// Starts its randomness from a seed. A [`Sim`](crate::Sim) gives each brain its own.
    pub fn seed(&mut self, seed: u64) {
        self.notes.rng = Rng::new(seed);
    }

    /// Sends a signal for its next tick, and says whether any of its transitions waits for that one.
    /// The first transition that uses it uses it up.
    pub fn signal(&mut self, name: &str) -> bool {
        let index = self.blueprint.0.signals.iter().position(|&known| known == name);
        self.signals |= index.map_or(0, |index| 1 << index);
        index.is_some()
    }

    /// Tells it of a touch or a stomp, for its next tick. A [`Sim`](crate::Sim) does so itself.
    pub fn feel(&mut self, feeling: Feeling) {
        let touch = if feeling == Feeling::Stomped { Feeling::Touched.bit() } else { 0 };
        self.blackboard.iter_mut().for_each(|blackboard| blackboard.felt |= feeling.bit() | touch);
    }

    /// What its actions asked for on its last tick, in order.
    pub fn effects(&self) -> &[Effect] {
        self.blackboard.as_ref().map_or(&[], |blackboard| &blackboard.effects)
    }

    /// What its state changes about its body. Read it after each tick, before the body is moved.
    pub fn overrides(&self) -> &Overrides {
        self.blackboard.as_ref().map_or(&Overrides::NONE, |blackboard| &blackboard.overrides)
    }

    /// Its state's animation, or else its state's name.
    pub fn animation(&self) -> &'static str {
        self.row().animation.unwrap_or(self.row().name)
    }

    /// The value of one of its counters.
    pub fn counter(&self, name: &str) -> Option<i32> {
        Some(
            self.blackboard.as_ref()?.counters
                [self.blueprint.0.counters.iter().position(|&known| known == name)?],
        )
    }

    /// Each of its counters, with its value.
    pub fn counters(&self) -> impl Iterator<Item = (&'static str, i32)> {
        self.blueprint
            .0
            .counters
            .iter()
            .copied()
            .zip(self.blackboard.iter().flat_map(|blackboard| blackboard.counters))
    }

    /// The brain of an enemy that it has spawned. Give that its own [seed](Custom::seed).
    pub fn offspring(&self, child: &Offspring) -> Self {
        let is_known = usize::from(child.state) < self.blueprint.0.states.len();
        let mut brain = Self::new(self.blueprint.clone(), if is_known { child.state } else { 0 });
        brain.blackboard.iter_mut().for_each(|blackboard| blackboard.first_heading = Some(child.facing));
        brain
    }

    /// As [`Brain::set_memory`], for the built-in brain that it is running.
    pub fn set_memory(&mut self, bytes: &[u8]) {
        self.part.iter_mut().for_each(|(_, brain)| brain.set_memory(bytes));
        if let Some(Walker::Platformer(hunter)) = self.walker_mut() {
            hunter.set_memory(bytes);
        }
    }

    pub(in crate::sim) fn adapt(&mut self, level: &Level) {
        self.part.iter_mut().for_each(|(_, brain)| brain.adapt(level));
        self.walker_mut().into_iter().for_each(Walker::forget_level);
    }

    /// Whether it does more than press buttons, and so needs looking after.
    #[inline]
    pub(in crate::sim) fn has_mind(&self) -> bool {
        self.blackboard.is_some()
    }

    pub(in crate::sim) fn ally_range(&self) -> Option<f32> {
        self.blueprint.0.ally_range
    }

    /// Decides one tick.
    #[inline]
    pub fn think(&mut self, situation: Situation<'_>, legs: Legs<'_>) -> Intent {
        self.run(situation, legs)
    }

    /// What it calls is given copies, so that a quiet tick need not put the situation in memory.
    #[inline(always)]
    fn run(&mut self, mut situation: Situation<'_>, mut legs: Legs<'_>) -> Intent {
        let tick_rate = legs.tick_rate();
        if self.senses.is_some() {
            self.sense(situation.reborrow(), legs.reborrow());
        }
        let opponent = self.focus.pick(&situation);
        self.machine.tick();
        let is_quiet = self.entered
            && self.deferral.rule.is_none()
            && opponent.is_some_and(|other| {
                self.row().lull.lasts(
                    distance(&situation.me, &other),
                    self.machine.ticks_in_state(),
                    tick_rate,
                )
            });
        if is_quiet {
            self.signals = 0;
        } else {
            self.decide(Turn { situation: situation.reborrow(), legs: legs.reborrow() }, opponent);
        }
        let intent = match (&self.row().doing, &self.blackboard) {
            (Doing::Stand, None) => Intent::default(),
            (Doing::Press(params), None) => press(params, &situation.me, opponent.as_ref()),
            _ => self.act(Turn { situation: situation.reborrow(), legs }, opponent),
        };
        self.leaned = (intent.x != 0.0) | (intent.y != 0.0);
        intent
    }

    #[inline(never)]
    fn sense(&mut self, situation: Situation<'_>, legs: Legs<'_>) {
        let tick_rate = legs.tick_rate();
        let params = &self.blueprint.0.states[usize::from(self.machine.state())].senses;
        if let Some(senses) = &mut self.senses {
            senses.update_within(params, &situation, tick_rate, legs.cell_budget(situation.me.id));
        }
    }

    #[inline(never)]
    fn act(&mut self, Turn { mut situation, legs }: Turn<'_>, opponent: Option<Observation>) -> Intent {
        let movement = self.row().movement;
        legs.with_movement(movement.as_ref(), |mut legs| {
            let mut turn = Turn { situation: situation.reborrow(), legs: legs.reborrow() };
            let intent = self.behave(&mut turn, opponent.as_ref());
            let world = self.blueprint.0.world;
            let mut facts = self.facts(&mut turn, opponent.as_ref());
            let Some(mut moment) = facts.moment() else { return intent };
            // A top-down brain may have its own reason to look elsewhere, but a turn comes first.
            moment.keep_facing();
            let is_told = moment.blackboard.has_turned || matches!(moment.row.doing, Doing::Stand);
            let heading = moment.heading();
            let me = *moment.me();
            let intent = if is_told { intent.with_look(heading) } else { intent };
            moment.blackboard.heading = match world {
                _ if is_told => heading,
                World::Topdown => intent.look.unwrap_or(topdown::turn(heading, intent)),
                _ => heading.steered(intent),
            };
            moment.blackboard.felt = 0;
            moment.blackboard.jump.press(intent, &me)
        })
    }

    fn behave(&mut self, turn: &mut Turn<'_>, opponent: Option<&Observation>) -> Intent {
        if let Some((_, brain)) = &mut self.part {
            return brain.driver_mut().drive(turn.reborrow());
        }
        let me = turn.situation.me;
        let tick_rate = turn.legs.tick_rate();
        let mut facts = self.facts(turn, opponent);
        let row = facts.row;
        match &row.doing {
            Doing::Press(params) => press(params, &me, opponent),
            Doing::Strike(params) => {
                let intent =
                    strike(params, (facts.ticks_in_state, tick_rate), (&me, opponent), facts.table.world);
                facts.notes.finished |= intent.attack;
                intent
            }
            Doing::Gait(gait) if let Some(mut moment) = facts.moment() => gait.step(&mut moment),
            Doing::Custom(_, act) if let Some(mut moment) = facts.moment() => act(&mut moment),
            _ => Intent::default(),
        }
    }

    #[inline]
    fn facts<'a, 'b>(
        &'a mut self,
        turn: &'a mut Turn<'b>,
        opponent: Option<&'a Observation>,
    ) -> Facts<'a, 'b> {
        let table = &*self.blueprint.0;
        Facts {
            table,
            row: &table.states[usize::from(self.machine.state())],
            turn,
            opponent,
            ticks_in_state: self.machine.ticks_in_state(),
            senses: self.senses.as_deref(),
            notes: &mut self.notes,
            blackboard: self.blackboard.as_deref_mut(),
            last_tick: self.entered.then(|| (self.leaned, self.part.as_ref().map(|(_, brain)| brain))),
            signals: &mut self.signals,
        }
    }

    #[inline]
    fn row(&self) -> &Row {
        &self.blueprint.0.states[usize::from(self.machine.state())]
    }

    fn walker_mut(&mut self) -> Option<&mut Walker> {
        self.blackboard.as_mut().filter(|blackboard| blackboard.is_walking)?.walker.as_mut()
    }

    /// The built-in brain that it is running all of, and not holding in one state.
    pub(in crate::sim) fn whole_part(&self) -> Option<&Brain> {
        self.part.as_ref().filter(|_| matches!(self.row().doing, Doing::Part(_, None))).map(|part| &part.1)
    }

    pub(in crate::sim) fn whole_part_mut(&mut self) -> Option<&mut Brain> {
        self.whole_part()?;
        self.part.as_mut().map(|part| &mut part.1)
    }

    /// The same enemy with another blueprint, in the state of the same name. It starts that state's behaviour afresh.
    fn moved_to(self, blueprint: Blueprint) -> Self {
        let state = blueprint.0.states.iter().position(|row| row.name == self.state()).unwrap_or(0) as u16;
        let fresh = Self::new(blueprint, state);
        let Self { machine, focus, notes, leaned, senses, blackboard, .. } = self;
        let blackboard = blackboard.filter(|_| fresh.blackboard.is_some()).or(fresh.blackboard.clone());
        let senses = senses.or(fresh.senses.clone());
        Self { machine: machine.in_state(state), focus, notes, leaned, senses, blackboard, ..fresh }
    }
}

impl Params for Custom {
    fn list(&self) -> Vec<Param> {
        self.blueprint.params()
    }

    fn set(&mut self, key: &str, value: ParamValue) -> Result<(), Error> {
        let blueprint = self.blueprint.tuned(key, &value)?;
        if !std::sync::Arc::ptr_eq(&blueprint.0, &self.blueprint.0) {
            *self = self.clone().moved_to(blueprint);
            let overrides = self.row().overrides.clone();
            self.blackboard.iter_mut().for_each(|blackboard| blackboard.overrides = overrides.clone());
        }
        Ok(())
    }

    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }
}
