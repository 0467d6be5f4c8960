//! One enemy's brain, run from a blueprint's tables.

mod conditions;
mod deciding;
mod driver;
mod params;
mod pressed;
mod stored;

use super::behaviour::{Doing, press, strike};
use super::blackboard::{Blackboard, Walker};
use super::deferral::Deferral;
use super::moment::Notes;
use super::table::{Row, Table};
use super::{Blueprint, Effect, Feeling, Moment, Offspring};
use crate::machine::{Change, Chart, Machine};
use crate::senses::Senses;
use crate::sim::brains::Turn;
use crate::{Brain, Focus, Intent, Legs, Observation, Overrides, Rng, Situation, World, topdown};
use pressed::Pressed;

/// A brain that runs a [`Blueprint`]. On each tick it senses, reacts, takes up to four transitions, and then
/// runs the behaviour of the state that it is in. A built-in platformer brain finishes its move before it is
/// replaced. Its [`Params`](crate::Params) are the blueprint's own.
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
        self.run(Turn { situation, legs })
    }

    /// What it calls is given copies, so that a tick which calls nothing need not put the situation in memory.
    #[inline(always)]
    fn run(&mut self, mut turn: Turn<'_>) -> Intent {
        if self.senses.is_some() {
            self.sense(turn.situation.reborrow(), turn.legs.reborrow());
        }
        let opponent = self.focus.pick(&turn.situation.reborrow());
        self.machine.tick();
        if self.observe(turn.situation.me) {
            self.react(turn.reborrow(), opponent);
        }
        let way_out = self.way_out(&mut turn, opponent.as_ref());
        if way_out.is_some() || !self.entered {
            self.change_state(turn.reborrow(), opponent, way_out);
        } else {
            self.signals = 0;
        }
        let intent = match &self.row().doing {
            Doing::Stand => Intent::default(),
            Doing::Press(params) => press(params, &turn.situation.me, opponent.as_ref()),
            _ => self.act(turn.reborrow(), opponent).into(),
        };
        let intent = if self.blackboard.is_some() {
            // A top-down brain may have its own reason to look elsewhere, but a turn comes first.
            if self.row().face.is_some() {
                self.keep_facing(turn.reborrow(), opponent);
            }
            self.amend(intent.into(), turn.situation.me).into()
        } else {
            intent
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

    /// Runs a behaviour that does more than hold buttons.
    #[inline(never)]
    fn act(&mut self, mut turn: Turn<'_>, opponent: Option<Observation>) -> Pressed {
        let intent = match self.row().movement {
            None => self.behave(&mut turn, opponent.as_ref()),
            Some(movement) => turn.legs.with_movement(Some(&movement), |mut legs| {
                self.behave(
                    &mut Turn { situation: turn.situation.reborrow(), legs: legs.reborrow() },
                    opponent.as_ref(),
                )
            }),
        };
        intent.unwrap_or_default().into()
    }

    /// Adds the turns and jumps that actions have asked for.
    #[inline(never)]
    fn amend(&mut self, pressed: Pressed, me: Observation) -> Pressed {
        let intent = Intent::from(pressed);
        let stands = matches!(self.row().doing, Doing::Stand);
        let world = self.blueprint.0.world;
        let Some(blackboard) = &mut self.blackboard else { return pressed };
        let is_told = blackboard.has_turned || stands;
        let heading = blackboard.heading;
        let intent = if is_told { intent.with_look(heading) } else { intent };
        blackboard.heading = match world {
            _ if is_told => heading,
            World::Topdown => intent.look.unwrap_or_else(|| topdown::turn(heading, intent)),
            _ => heading.steered(intent),
        };
        blackboard.felt = 0;
        blackboard.jump.press(intent, &me).into()
    }

    #[inline(never)]
    fn keep_facing(&mut self, mut turn: Turn<'_>, opponent: Option<Observation>) {
        self.moment(&mut turn, opponent.as_ref()).iter_mut().for_each(Moment::keep_facing);
    }

    fn behave(&mut self, turn: &mut Turn<'_>, opponent: Option<&Observation>) -> Option<Intent> {
        if let Some((_, brain)) = &mut self.part {
            return Some(brain.driver_mut().drive(turn.reborrow()));
        }
        if let Doing::Strike(params) = &self.row().doing {
            let time = (self.machine.ticks_in_state(), turn.legs.tick_rate());
            let intent = strike(params, time, (&turn.situation.me, opponent), self.blueprint.0.world);
            self.notes.finished |= intent.attack;
            return Some(intent);
        }
        let mut moment = self.moment(turn, opponent)?;
        match &moment.row.doing {
            Doing::Locomotion(locomotion) => Some(locomotion.step(&mut moment)),
            Doing::Custom(_, act) => Some(act(&mut moment)),
            _ => None,
        }
    }

    /// What actions and behaviours work with. Only a brain with a blackboard has any that need it.
    #[inline]
    fn moment<'a, 'b>(
        &'a mut self,
        turn: &'a mut Turn<'b>,
        opponent: Option<&'a Observation>,
    ) -> Option<Moment<'a, 'b>> {
        let table = &*self.blueprint.0;
        Some(Moment {
            blackboard: self.blackboard.as_deref_mut()?,
            table,
            row: &table.states[usize::from(self.machine.state())],
            turn,
            opponent,
            ticks_in_state: self.machine.ticks_in_state(),
            senses: self.senses.as_deref(),
            notes: &mut self.notes,
        })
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
}
