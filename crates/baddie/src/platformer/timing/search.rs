//! A* over perches and the intervals in which they are safe. It can be paused, and all of it is saved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::attempt::Attempt;
use super::manoeuvre::Style;
use super::tree::Tree;
use super::{Forecast, Manoeuvre, NEVER, Perch, REFUGE, Site, Step};
use crate::Footing;
use crate::base::fixed::{TILE, hypotenuse};
use crate::base::stored::{Stored, load_list, save_list, stored};
use crate::platformer::graph::{Cost, Ending, Goal, TICK};
use crate::platformer::motor::State;

/// In tenths of a second: how much of a long route one plan covers, how much will do once the body is
/// waiting for it, and how long a goal has to be safe.
const STRETCH: u32 = 120;
const LATE_STRETCH: u32 = 40;
const VISIT: u32 = 3;
/// The most steps that it spends on the way back from a goal that is not safe.
const RETREAT: u32 = 2500;
const MOST_NODES: usize = 4000;
const MOST_STEPS: u32 = 600_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    Expand,
    /// To find a time for a move, and to run it then.
    Time(Attempt),
    Try(Attempt),
}
stored!(enum Task { 0 => Expand, 1 => Time(attempt), 2 => Try(attempt) });

/// Each is the least cost that it can lead to, and the node that it is of. Of equals the latest node comes first.
#[derive(Clone, Debug, Default)]
struct Open(BinaryHeap<(Reverse<Cost>, usize, Task)>);

impl Stored for Open {
    fn save(&self, out: &mut Vec<u8>) {
        let entries = Vec::from_iter(self.0.iter().map(|&(Reverse(cost), node, task)| (cost, node, task)));
        save_list(entries.iter(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let entries: Vec<(Cost, usize, Task)> = load_list(input, Stored::load)?;
        Some(Self(entries.into_iter().map(|(cost, node, task)| (Reverse(cost), node, task)).collect()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    /// With [`Goal::ANY_REST`] it makes for the nearest refuge, or from the air for one toward `centre`.
    pub goal: Goal,
    /// The field's cost at the start.
    cost: Cost,
    /// Whether the start will not do as an end, however clear the route from it looks.
    must_move: bool,
    pub(super) nodes: Tree,
    open: Open,
    pub(super) steps: u32,
    /// The best node to end on if nothing is found, after how bad that is.
    second_best: Option<(u64, usize)>,
}
stored!(Search { goal, cost, must_move, nodes, open, steps, second_best } if |search| {
    let nodes = search.open.0.iter().map(|entry| entry.1).chain(search.second_best.map(|best| best.1));
    search.steps < 1 << 30 && nodes.max().is_none_or(|last| last < search.nodes.len())
});

pub(crate) enum Answer {
    /// With whether it ends at the goal.
    Plan(Vec<Step>, bool),
    None,
}

/// What one turn of a search has to hand.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub site: &'a Site<'a>,
    pub forecast: Option<&'a Forecast<'a>>,
}

impl Search {
    pub fn new(
        site: &Site<'_>,
        (state, tick): (State, u64),
        (goal, cost): (Goal, Cost),
        must_move: bool,
    ) -> Self {
        let mut nodes = Tree::default();
        let open = Open([(Reverse(0), 0, Task::Expand)].into());
        nodes.add(site, &mut site.trial(&state, tick), site.perch_of(&state.body, tick), None);
        Self { goal, cost, must_move, nodes, open, steps: 0, second_best: None }
    }

    /// When and where it starts.
    pub fn start(&self) -> (u64, Perch) {
        (self.nodes[0].tick, self.nodes[0].perch)
    }

    /// The cost up to which it needs the field.
    pub fn widest(&self, site: &Site<'_>) -> Cost {
        self.cost.saturating_add(site.tenths(STRETCH) as Cost * TICK)
    }

    /// For a deck, any place on it counts.
    pub fn has_reached(&self, perch: Perch) -> bool {
        self.nodes.on(perch, true).next().is_some()
    }

    /// Runs for about so many steps. Returns those that it took, and its answer if it has one.
    pub fn run(
        &mut self,
        site: &Site<'_>,
        forecast: Option<&Forecast<'_>>,
        allowance: u32,
    ) -> (u32, Option<Answer>) {
        let context = Context { site, forecast };
        let began = self.steps;
        let answer =
            loop {
                let is_spent = self.steps > MOST_STEPS || self.nodes.len() > MOST_NODES;
                if self.steps - began >= allowance {
                    break None;
                }
                let Some((_, node, task)) = self.open.0.pop().filter(|_| !is_spent) else {
                    break Some(self.second_best.map_or(Answer::None, |(_, node)| {
                        Answer::Plan(self.nodes.plan_to(site, node), false)
                    }));
                };
                self.steps += 1;
                match task {
                    Task::Expand if let Some(arrives) = self.ending(context, node) => {
                        break Some(Answer::Plan(self.nodes.plan_to(site, node), arrives));
                    }
                    Task::Expand => self.expand(context, node),
                    Task::Time(attempt) => self.time(context, node, attempt),
                    Task::Try(attempt) => self.attempt(context, node, attempt),
                }
            };
        (self.steps - began, answer)
    }

    /// Whether a plan can end on a node, and if so whether that is the goal.
    fn ending(&mut self, Context { site, forecast }: Context<'_>, index: usize) -> Option<bool> {
        let node = &self.nodes[index];
        let lasts = |tenths: u32| node.lasts(site, tenths);
        let Some(forecast) = forecast else {
            let rank = (NEVER - node.until, index);
            self.second_best = self
                .second_best
                .filter(|best| *best < rank)
                .or((node.speed_band == 0 && index > 0).then_some(rank));
            return lasts(REFUGE).then_some(true);
        };
        let is_there = match node.perch {
            Perch::Spot(id) => forecast.is_end(id),
            perch => perch.block().is_some() && perch.block() == self.goal.block(),
        };
        let cost = site.node_of(node.perch, node.tick).and_then(|id| forecast.cost(id)).unwrap_or(Cost::MAX);
        if is_there && lasts(REFUGE)
            || self.goal.ending == Ending::Flying && self.goal.holds(&node.state.body)
        {
            return Some(true);
        } else if is_there && lasts(VISIT) {
            let mut retreat = Self::new(site, (node.state.clone(), node.tick), (Goal::ANY_REST, 0), false);
            let (steps, answer) = retreat.run(site, None, RETREAT);
            self.steps += steps;
            return matches!(answer, Some(Answer::Plan(_, true))).then_some(true);
        } else if node.until != NEVER || node.state.body.footing == Footing::Air || cost > self.cost {
            return None;
        }
        let is_nearer = cost < self.cost && index > 0;
        let is_ashore = !site.machinery.is_busy(site.rect_of(&node.state.body).grown(TILE / 4));
        if let (Perch::Spot(id), true) = (node.perch, is_ashore) {
            self.steps += 16;
            if (is_nearer || index == 0 && !self.must_move)
                && forecast.is_clear(id)
                && self.can_stop(site, index)
            {
                return Some(false);
            }
        }
        let node = &self.nodes[index];
        if node.speed_band == 0 && is_nearer && is_ashore {
            self.second_best = self.second_best.into_iter().chain([(cost.into(), index)]).min();
        }
        let stretch = if site.machinery.tick() >= self.nodes[0].tick { LATE_STRETCH } else { STRETCH };
        (node.speed_band == 0 && self.cost - cost >= site.tenths(stretch) as Cost * TICK).then_some(false)
    }

    fn can_stop(&mut self, site: &Site<'_>, index: usize) -> bool {
        let node = &self.nodes[index];
        let mut trial = site.trial(&node.state, node.tick);
        let halt = Manoeuvre { to: node.perch, style: Style::Halt, ticks: 120 };
        let stops = node.speed_band == 0
            || site.run(&mut trial, &halt, None, false).is_some_and(|_| !trial.met_parts);
        self.steps += trial.steps;
        stops
    }

    fn expand(&mut self, context: Context<'_>, index: usize) {
        let node = &self.nodes[index];
        let mut found = Vec::new();
        self.steps += context.site.candidates(node, context.forecast, &mut |way, manoeuvre| {
            found.push(Attempt { depart: node.tick, way, manoeuvre, tries: 0 });
        });
        found.into_iter().for_each(|attempt| self.put_off(context, index, attempt, 0));
    }

    /// Queues a task of a node, by the cost of being on a perch on a tick.
    pub(super) fn queue(
        &mut self,
        context: Context<'_>,
        (index, task): (usize, Task),
        (perch, tick): (Perch, u64),
        effort: Cost,
    ) {
        let cost = self.cost_by(context, perch, tick, !matches!(task, Task::Time(_)));
        let cost = cost.map(|cost| cost.saturating_add(self.nodes[index].effort + effort));
        self.open.0.extend(cost.map(|cost| (Reverse(cost), index, task)));
    }

    /// The cost of being on a perch on a tick, and going on from there. It is a bound unless it `is_then` that it gets there.
    fn cost_by(
        &self,
        Context { site, forecast }: Context<'_>,
        perch: Perch,
        tick: u64,
        is_then: bool,
    ) -> Option<Cost> {
        let elapsed = (tick.saturating_sub(self.nodes[0].tick)).min(1 << 24) as Cost * TICK;
        let left = match forecast {
            Some(forecast) => {
                let exact = || forecast.cost_on(perch, tick);
                is_then.then(exact).flatten().or_else(|| forecast.least(perch))?
            }
            None if self.nodes[0].perch == Perch::Air && is_then => {
                site.ledge(perch, tick).map_or(0, |ledge| {
                    let apart = hypotenuse(ledge.x - self.goal.centre.0, ledge.feet - self.goal.centre.1);
                    (apart * i64::from(TICK) / i64::from(site.graph.table.ground.top_speed.max(1)))
                        .min(1 << 24) as Cost
                })
            }
            None => 0,
        };
        Some(elapsed.saturating_add(left))
    }
}
