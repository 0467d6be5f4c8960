//! The places that a search has got to, and when.
//!
//! A body with inertia cannot wait at a run, but it can have waited before it set off. So a node that is moving also stands for
//! each later arrival that its run-up allows.

use super::manoeuvre::Style;
use super::trial::Trial;
use super::{HORIZON, Manoeuvre, NEVER, Perch, REFUGE, Site, Step};
use crate::Footing;
use crate::base::stored::stored;
use crate::platformer::graph::Cost;
use crate::platformer::motor::{GRIP, State};

/// Two arrivals that are this few ticks apart are one.
const ALIKE: u64 = 3;
/// In steps of about a tile.
const SHORT_WALK: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub state: State,
    pub tick: u64,
    pub perch: Perch,
    /// 0 for a body at rest, and otherwise about how fast it is going, rightward.
    pub speed_band: i8,
    /// The last tick on which its place is safe, and the last on which the body can be there as it is.
    pub until: u64,
    pub latest: u64,
    /// What its jumps and its steps away from the goal count for, so that near-ties go to the calmer way.
    pub effort: Cost,
    /// The node before, and the way from there.
    parent: Option<(usize, Step)>,
}
stored!(Node { state, tick, perch, speed_band, until, latest, effort, parent } if |node| node.tick < 1 << 48 && node.effort < 1 << 28);

impl Node {
    /// The last arrival that it makes needless.
    pub fn covers_until(&self) -> u64 {
        if self.speed_band == 0 { self.until } else { self.latest.saturating_add(ALIKE) }
    }

    /// Whether a body can stay for so many tenths of a second.
    pub fn lasts(&self, site: &Site<'_>, tenths: u32) -> bool {
        self.speed_band == 0 && self.until >= self.tick + site.tenths(tenths)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The nodes, in order of their perches.
    by_perch: Vec<usize>,
}
stored!(Tree { nodes, by_perch } if |tree| {
    !tree.nodes.is_empty()
        && tree.by_perch.iter().all(|&node| node < tree.nodes.len())
        && (0..).zip(&tree.nodes).all(|(index, node)| node.parent.is_none_or(|parent| parent.0 < index))
});

impl std::ops::Deref for Tree {
    type Target = [Node];

    fn deref(&self) -> &[Node] {
        &self.nodes
    }
}

/// A move that has been run.
pub(super) struct Arrival {
    pub from: usize,
    pub depart: u64,
    pub manoeuvre: Manoeuvre,
    pub effort: Cost,
}

impl Tree {
    /// Keeps the end of a trial, unless an earlier node makes it needless. Returns the node that stands for it.
    pub fn add(
        &mut self,
        site: &Site<'_>,
        trial: &mut Trial,
        perch: Perch,
        arrival: Option<Arrival>,
    ) -> usize {
        let body = &trial.state.body;
        let tick = trial.tick;
        let top = site.graph.table.ground.top_speed;
        let mut held = site.trial(&trial.state, tick);
        let is_on_belt = || site.machinery.belt_under(site.rect_of(body), GRIP).is_some();
        let is_resting = site.is_resting(body) && (!is_on_belt() || site.stays(&mut held, None));
        trial.steps += held.steps;
        let speed_band = match body.vx {
            _ if is_resting => 0,
            vx => {
                (if vx < 0 { -1 } else { 1 })
                    * (1 + i8::from(3 * vx.abs() > top) + i8::from(4 * vx.abs() > 3 * top))
            }
        };
        let is_earlier = |&other: &usize| {
            let other = &self.nodes[other];
            other.speed_band == speed_band && (other.tick..=other.covers_until()).contains(&tick)
        };
        if let Some(other) = self.indices_on(perch, false).find(is_earlier) {
            return other;
        }
        let (until, steps) = match body.footing {
            Footing::Air => (tick, 0),
            _ => site.safe_until(site.rect_of(body), perch, tick, site.tenths(HORIZON)),
        };
        trial.steps += steps + 2;
        let delay = arrival.as_ref().map_or(0, |&Arrival { from, depart, manoeuvre, .. }| {
            let from = &self.nodes[from];
            let is_alike =
                manoeuvre.style == Style::Walk && site.is_same_ground(from.perch, perch) || !trial.met_parts;
            if is_alike { from.latest.saturating_sub(depart) } else { 0 }
        });
        let latest = match body.footing {
            _ if speed_band == 0 => until,
            // A spring throws whenever it is stepped on.
            Footing::Air => tick.saturating_add(delay),
            _ => tick.saturating_add(delay).min(until),
        };
        let effort = arrival
            .as_ref()
            .map_or(0, |arrival| (self.nodes[arrival.from].effort + arrival.effort).min(1 << 27));
        let parent = arrival.map(|Arrival { from, depart, manoeuvre, .. }| {
            (from, Step { depart, manoeuvre, lands: perch, is_safe: false })
        });
        let place = self.by_perch.partition_point(|&other| self.nodes[other].perch <= perch);
        self.by_perch.insert(place, self.nodes.len());
        self.nodes.push(Node {
            state: trial.state.clone(),
            tick,
            perch,
            speed_band,
            until,
            latest,
            effort,
            parent,
        });
        self.nodes.len() - 1
    }

    /// The nodes on a perch, or anywhere on its deck.
    pub fn on(&self, perch: Perch, is_anywhere: bool) -> impl Iterator<Item = &Node> {
        self.indices_on(perch, is_anywhere).map(|index| &self.nodes[index])
    }

    fn indices_on(&self, perch: Perch, is_anywhere: bool) -> impl Iterator<Item = usize> {
        let [first, last] = match perch {
            Perch::Deck(block, _) if is_anywhere => [0, u8::MAX].map(|place| Perch::Deck(block, place)),
            _ => [perch; 2],
        };
        let from = self.by_perch.partition_point(|&other| self.nodes[other].perch < first);
        self.by_perch[from..].iter().copied().take_while(move |&index| self.nodes[index].perch <= last)
    }

    /// The steps to a node. Each wait is moved back to where the body was last at rest.
    pub fn plan_to(&self, site: &Site<'_>, last: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut node = &self.nodes[last];
        let mut delay = 0;
        while let Some((parent, step)) = node.parent {
            let from = &self.nodes[parent];
            let depart = step.depart.saturating_add(delay);
            let waits = parent == 0 || from.speed_band == 0 && depart > from.tick;
            steps.push(Step {
                depart: if waits { depart } else { 0 },
                is_safe: node.lasts(site, REFUGE),
                ..step
            });
            (node, delay) = (from, if from.speed_band == 0 { 0 } else { depart.saturating_sub(from.tick) });
        }
        steps.reverse();
        self.wait_at_root(last, &mut steps);
        steps
    }

    /// One that is a short walk from where it would wait stays where it is, which may be its place in a queue.
    fn wait_at_root(&self, last: usize, steps: &mut [Step]) {
        let mut chain = Vec::from_iter(std::iter::successors(Some(&self.nodes[last]), |node| {
            Some(&self.nodes[node.parent?.0])
        }));
        chain.reverse();
        let Some(wait) =
            steps.iter().skip(1).take(SHORT_WALK).position(|step| step.depart > 0).map(|index| index + 1)
        else {
            return;
        };
        let is_walk = steps[..wait].iter().all(|step| step.manoeuvre.style <= Style::Halt);
        if is_walk
            && chain[0].speed_band == 0
            && chain[..=wait]
                .iter()
                .all(|node| node.until == NEVER && node.perch.block() == chain[0].perch.block())
        {
            steps[0].depart += steps[wait].depart.saturating_sub(chain[wait].tick + ALIKE);
        }
    }
}
