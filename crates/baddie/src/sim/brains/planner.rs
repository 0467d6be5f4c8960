//! The platformer's navigators in a simulation: one for each body in use, and one budget for them all.

use std::sync::Arc;

use crate::Level;
use crate::base::stored::Stored;
use crate::brain::overrides::Movement;
use crate::platformer::{Budget, Graph, Ledger, Motor, Navigator};
use crate::sim::body::Frame;
use crate::sim::{Actor, Brain};

/// The steps that learning how a body moves counts for.
const LEARNING: u32 = 4000;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Planner {
    entries: Vec<Entry>,
    budget: Budget,
    /// The entry whose navigator has the budget in its place.
    lent: Option<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    motor: Arc<Motor>,
    /// How a state of a brain has changed that motor.
    movement: Option<Movement>,
    navigator: Box<Navigator>,
    /// Whether a brain has used it since the last with its body left. If not, it is only a cache.
    is_in_use: bool,
    /// Whether the game added its graph, and so expects it to be kept.
    is_kept: bool,
}

/// The budget, and each ledger with the index of an actor that has its body.
pub(in crate::sim) type SavedPlanning = (Budget, Vec<((usize, Option<Movement>), Ledger)>);

fn motor_of(actor: &Actor) -> Option<&Arc<Motor>> {
    let Frame::Platformer { motor, .. } = &actor.frame else { return None };
    actor.brain.as_ref().map(|_| motor)
}

impl Planner {
    fn find(&self, motor: &Motor, movement: Option<&Movement>) -> Option<usize> {
        let mut entries = (0..).zip(&self.entries).filter(|(_, entry)| entry.movement.as_ref() == movement);
        let very = entries.clone().find(|(_, entry)| std::ptr::eq(&*entry.motor, motor));
        very.or_else(|| entries.find(|(_, entry)| *entry.motor == *motor)).map(|(index, _)| index)
    }

    /// The navigator for a body, with the budget.
    #[inline(always)]
    pub fn lend(&mut self, motor: &Arc<Motor>, movement: Option<&Movement>, level: &Level) -> &mut Navigator {
        let is_same = |entry: &Entry| Arc::ptr_eq(&entry.motor, motor) && entry.movement.as_ref() == movement;
        let lent = self.lent.filter(|&index| is_same(&self.entries[index]));
        let index = lent.unwrap_or_else(|| self.turn_to(motor, movement, level));
        &mut self.entries[index].navigator
    }

    #[inline(never)]
    fn turn_to(&mut self, motor: &Arc<Motor>, movement: Option<&Movement>, level: &Level) -> usize {
        let mut budget = *self.budget();
        let index = self.find(motor, movement).unwrap_or_else(|| {
            let changed = movement.map(|movement| motor.with_movement(movement));
            self.entries.push(Entry {
                motor: Arc::clone(motor),
                movement: movement.copied(),
                navigator: Navigator::on_demand(level, changed.as_ref().unwrap_or(motor)).into(),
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

    /// Frees the graphs of a body that has left, but for those that one of these actors may have a use for.
    pub fn release(&mut self, frame: &Frame, actors: &[Actor]) {
        let Some(motor) = frame.platformer() else { return };
        self.budget();
        for entry in self.entries.iter_mut().filter(|entry| *entry.motor == *motor) {
            let moves_so = |actor: &Actor| {
                let blueprint = actor.brain.as_ref().and_then(Brain::blueprint);
                entry.movement.is_none_or(|movement| blueprint.is_some_and(|it| it.has_movement(&movement)))
            };
            entry.is_in_use &=
                actors.iter().any(|actor| motor_of(actor) == Some(&entry.motor) && moves_so(actor));
        }
        self.entries.retain(|entry| entry.is_in_use || entry.is_kept || *entry.motor != *motor);
    }

    pub fn save(&self, actors: &[Actor], level: &Level, out: &mut Vec<u8>) {
        let ledger = |entry: &Entry| {
            let index = actors.iter().position(|actor| motor_of(actor) == Some(&entry.motor))?;
            Some(((index, entry.movement), entry.navigator.ledger(level)))
        };
        let mut ledgers =
            Vec::from_iter(self.entries.iter().filter(|entry| entry.is_in_use).filter_map(ledger));
        ledgers.sort_by_cached_key(|(owner, _)| {
            let mut bytes = Vec::new();
            owner.save(&mut bytes);
            bytes
        });
        (self.lent.map_or(self.budget, |index| self.entries[index].navigator.budget), ledgers).save(out);
    }

    pub fn restore(&mut self, (budget, ledgers): SavedPlanning, actors: &[Actor], level: &Level) {
        *self.budget() = budget;
        let mut restored = Vec::new();
        for ((index, movement), ledger) in &ledgers {
            let Some(motor) = actors.get(*index).and_then(motor_of) else { continue };
            self.lend(motor, movement.as_ref(), level).restore(level, ledger);
            restored.extend(self.lent);
        }
        *self.budget() = budget;
        (0..).zip(&mut self.entries).for_each(|(index, entry)| entry.is_in_use = restored.contains(&index));
        self.entries.retain(|entry| entry.is_in_use || entry.is_kept);
    }

    /// The graph that an actor's brain plans on now.
    pub fn graph(&self, actor: &Actor) -> Option<&Graph> {
        let find = |movement: Option<Movement>| self.find(motor_of(actor)?, movement.as_ref());
        Some(self.entries[find(actor.overrides().movement()).or_else(|| find(None))?].navigator.graph())
    }

    /// Keeps a baked graph, in place of any for its body.
    pub fn add_graph(&mut self, graph: Graph, level: &Level) {
        let budget = *self.budget();
        let motor = Arc::new(graph.motor().clone());
        let mut navigator = Box::new(Navigator::of(graph, budget));
        let old = self.find(&motor, None).map(|index| self.entries.remove(index)).filter(|old| old.is_in_use);
        old.iter().for_each(|old| navigator.restore(level, &old.navigator.ledger(level)));
        self.entries.push(Entry {
            motor,
            movement: None,
            navigator,
            is_in_use: old.is_some(),
            is_kept: true,
        });
    }
}
