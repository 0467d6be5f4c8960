//! The platformer's navigators in a simulation: one for each body in use, and one budget for them all.

use std::sync::Arc;

use super::frame::Frame;
use super::{Actor, Sim};
use crate::Level;
use crate::platformer::{Budget, Graph, Ledger, Motor, Navigator};
use crate::stored::Stored;

/// The steps that learning how a body moves counts for.
const LEARNING: u32 = 4000;

#[derive(Clone, Debug, Default)]
pub(super) struct Planner {
    entries: Vec<Entry>,
    budget: Budget,
    /// The entry whose navigator has the budget in its place.
    lent: Option<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    motor: Arc<Motor>,
    navigator: Box<Navigator>,
    /// Whether a brain has used it since the last with its body left. If not, it is only a cache.
    is_in_use: bool,
    /// Whether the game added its graph, and so expects it to be kept.
    is_kept: bool,
}

/// The budget, and each ledger with the index of an actor that has its body.
pub(super) type Saved = (Budget, Vec<(usize, Ledger)>);

fn motor_of(actor: &Actor) -> Option<&Arc<Motor>> {
    let Frame::Platformer { motor, .. } = &actor.frame else { return None };
    actor.brain.as_ref().map(|_| motor)
}

impl Planner {
    fn find(&self, motor: &Motor) -> Option<usize> {
        let same = || self.entries.iter().position(|entry| *entry.motor == *motor);
        self.entries.iter().position(|entry| std::ptr::eq(&*entry.motor, motor)).or_else(same)
    }

    /// The navigator for a body, with the budget.
    #[inline]
    pub fn lend(&mut self, motor: &Arc<Motor>, level: &Level) -> &mut Navigator {
        let lent = self.lent.filter(|&index| Arc::ptr_eq(&self.entries[index].motor, motor));
        let index = lent.unwrap_or_else(|| self.turn_to(motor, level));
        &mut self.entries[index].navigator
    }

    #[inline(never)]
    fn turn_to(&mut self, motor: &Arc<Motor>, level: &Level) -> usize {
        let mut budget = *self.budget();
        let index = self.find(motor).unwrap_or_else(|| {
            let navigator = Navigator::on_demand(level, motor).into();
            self.entries.push(Entry {
                motor: Arc::clone(motor),
                navigator,
                is_in_use: false,
                is_kept: false,
            });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[index];
        if !entry.is_in_use {
            entry.navigator.clear_ledger(level);
            entry.is_in_use = !budget.is_frozen;
            budget.spend(LEARNING);
        }
        entry.motor.clone_from(motor);
        (entry.navigator.budget, self.lent) = (budget, Some(index));
        index
    }

    pub fn budget(&mut self) -> &mut Budget {
        if let Some(index) = self.lent.take() {
            self.budget = self.entries[index].navigator.budget;
        }
        &mut self.budget
    }

    pub fn begin_tick(&mut self) {
        self.budget().begin_tick();
        self.entries
            .iter_mut()
            .filter(|entry| entry.is_in_use)
            .for_each(|entry| entry.navigator.begin_tick());
    }

    pub fn navigators(&mut self) -> impl Iterator<Item = &mut Navigator> {
        self.entries.iter_mut().map(|entry| &mut *entry.navigator)
    }

    /// Frees the graph of a body that has left, unless one of these actors has it too.
    pub fn release(&mut self, frame: &Frame, actors: &[Actor]) {
        let Some(index) = frame.platformer().and_then(|motor| self.find(motor)) else { return };
        let motor = &self.entries[index].motor;
        if !actors.iter().filter_map(motor_of).any(|other| other == motor) {
            self.budget();
            self.entries[index].is_in_use = false;
            self.entries.retain(|entry| entry.is_in_use || entry.is_kept);
        }
    }

    pub fn save(&self, actors: &[Actor], level: &Level, out: &mut Vec<u8>) {
        let ledger = |entry: &Entry| {
            let index = actors.iter().position(|actor| motor_of(actor) == Some(&entry.motor))?;
            Some((index, entry.navigator.ledger(level)))
        };
        let mut ledgers =
            Vec::from_iter(self.entries.iter().filter(|entry| entry.is_in_use).filter_map(ledger));
        ledgers.sort_unstable_by_key(|ledger| ledger.0);
        (self.lent.map_or(self.budget, |index| self.entries[index].navigator.budget), ledgers).save(out);
    }

    pub fn restore(&mut self, (budget, ledgers): Saved, actors: &[Actor], level: &Level) {
        *self.budget() = budget;
        let mut restored = Vec::new();
        for (index, ledger) in &ledgers {
            let Some(motor) = actors.get(*index).and_then(motor_of) else { continue };
            self.lend(motor, level).restore(level, ledger);
            restored.extend(self.lent);
        }
        *self.budget() = budget;
        (0..).zip(&mut self.entries).for_each(|(index, entry)| entry.is_in_use = restored.contains(&index));
        self.entries.retain(|entry| entry.is_in_use || entry.is_kept);
    }
}

impl Sim {
    /// The graph that a platformer brain plans on, as far as it has been needed.
    pub fn graph(&self, actor: super::ActorId) -> Option<&Graph> {
        let planner = &self.navigators.platformer;
        Some(planner.entries[planner.find(motor_of(self.actor(actor)?)?)?].navigator.graph())
    }

    /// Gives it a graph that is already baked, which it keeps. Enemies with that body do just as they would
    /// without it, in less of the processor's time.
    pub fn add_graph(&mut self, graph: Graph) {
        let planner = &mut self.navigators.platformer;
        let budget = *planner.budget();
        let (motor, mut navigator) =
            (Arc::new(graph.motor().clone()), Box::new(Navigator::of(graph, budget)));
        let old = planner.find(&motor).map(|index| planner.entries.remove(index)).filter(|old| old.is_in_use);
        old.iter().for_each(|old| navigator.restore(&self.level, &old.navigator.ledger(&self.level)));
        planner.entries.push(Entry { motor, navigator, is_in_use: old.is_some(), is_kept: true });
    }

    /// Limits all the platformer planning of a tick to about the time of so many steps of the motor, 100 or more.
    /// The default is 6,000. Too low, and hunters are slow to set off. Too high, and a spawn costs a long frame.
    pub fn set_planning_budget(&mut self, steps: u32) {
        self.navigators.platformer.budget().set_steps(steps);
    }
}
