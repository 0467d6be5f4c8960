//! What all the hunters with one body share: the graph, and the searches over it.

use std::fmt;

use super::avoided::Avoided;
use super::field::Field;
use super::goal::{Goal, resting_place};
use super::graph::flights::Flights;
use super::graph::gaits::{Cost, NodeId};
use super::race::Race;
use super::ray_fighter::Platforms;
use super::waiting::Outside;
use super::{Graph, Motor};
use crate::fixed::Fixed;
use crate::random::StateHash;
use crate::recent::Recent;
use crate::stored::stored;
use crate::{Footing, Hints, Level, Observation, Target};

/// Searches are kept for this many goals, or as many as fit in `FIELD_NODES` nodes.
const MOST_FIELDS: usize = 256;
const FIELD_NODES: usize = 1 << 21;
const QUARRY_SLOTS: usize = 256;

type QuarrySlot = Option<(Target, Option<Quarry>)>;

/// A [`Graph`] with the searches over it. Keep one for each kind of body, and lend it to every
/// [`Hunter`](super::Hunter) with that body: those with the same target then cost one search.
#[derive(Clone)]
pub struct Navigator {
    pub(super) graph: Graph,
    pub(super) fields: Fields,
    pub(super) flights: Flights,
    pub(super) options: Vec<(NodeId, Cost)>,
    pub(super) races: [Race; 2],
    pub(super) outside: Outside,
    /// Recent targets, each in its own slot with luck.
    quarries: Box<[QuarrySlot; QUARRY_SLOTS]>,
    /// These two are worked out from the graph when a brain first asks.
    hints: Option<Hints>,
    pub(super) platforms: Option<Platforms>,
    /// The part of a field that a simulation wants drawn, if not all.
    pub(crate) drawn: Option<crate::level::Area>,
}

/// A target as a goal, and the exact point to close in on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quarry {
    pub goal: Goal,
    pub at: (Fixed, Fixed),
    /// The surface there, if the hunter can stand on it.
    pub surface: Option<u32>,
    /// How long until the target is there.
    pub ticks: u32,
}
stored!(Quarry { goal, at, surface, ticks });

impl Quarry {
    pub const NONE: Self = Self { goal: Goal::ANY_REST, at: Goal::ANY_REST.centre, surface: None, ticks: 0 };
}

impl From<Goal> for Quarry {
    fn from(goal: Goal) -> Self {
        Self { goal, at: goal.centre, surface: None, ticks: 0 }
    }
}

#[derive(Clone)]
pub(super) struct Fields {
    /// A search that avoids links is shared only by those who avoid the same ones.
    recent: Recent<(Goal, u64), Field>,
    /// What the hunter now thinking avoids, and a hash of that.
    pub avoided: Vec<Avoided>,
    avoided_hash: u64,
}

impl Fields {
    fn new(graph: &Graph) -> Self {
        let recent = Recent::new((FIELD_NODES / graph.node_count().max(1)).clamp(4, MOST_FIELDS));
        Self { recent, avoided: Vec::new(), avoided_hash: 0 }
    }

    /// Leaves these links out of every search until the next call.
    pub fn avoid(&mut self, avoided: impl Iterator<Item = Avoided>) {
        self.avoided.clear();
        self.avoided.extend(avoided);
        self.avoided_hash = 0;
        if !self.avoided.is_empty() {
            let mut hash = StateHash::default();
            self.avoided.iter().for_each(|avoided| avoided.add_to(&mut hash));
            self.avoided_hash = hash.finish();
        }
    }

    /// The search toward a goal, which is started if need be.
    #[inline]
    pub fn get(&mut self, graph: &Graph, goal: &Goal) -> &mut Field {
        self.recent
            .get((*goal, self.avoided_hash), |field| field.restart_avoiding(graph, goal, &self.avoided))
    }
}

impl From<Graph> for Navigator {
    fn from(graph: Graph) -> Self {
        Self {
            fields: Fields::new(&graph),
            graph,
            flights: Flights::default(),
            options: Vec::new(),
            races: Default::default(),
            outside: Outside::default(),
            quarries: Box::new([None; QUARRY_SLOTS]),
            hints: None,
            platforms: None,
            drawn: None,
        }
    }
}

impl Navigator {
    /// Bakes a level for a body. To use a graph that you already have, convert it with `into`.
    pub fn new(level: &Level, motor: &Motor) -> Self {
        Graph::bake(level, motor).into()
    }

    /// The graph, as of the last level that a hunter or a trip was given.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// [`Graph::derive_hints`] for a level as it is now. They are kept until its terrain changes.
    pub fn hints(&mut self, level: &Level) -> &Hints {
        self.motor_and_hints(level).1
    }

    pub(super) fn motor_and_hints(&mut self, level: &Level) -> (&Motor, &Hints) {
        self.follow_edits(level);
        (self.graph.motor(), self.hints.get_or_insert_with(|| self.graph.derive_hints()))
    }

    /// Rebakes what has been edited. Brains and trips do this themselves, so it is needed only before
    /// asking [`Navigator::graph`].
    pub fn update(&mut self, level: &Level) {
        self.follow_edits(level);
    }

    #[inline]
    pub(crate) fn follow_edits(&mut self, level: &Level) {
        if level.fingerprint() != self.graph.level().fingerprint() {
            self.rebake(level);
        }
    }

    #[cold]
    fn rebake(&mut self, level: &Level) {
        let old = self.graph.level();
        // Taking a pickup is an edit that changes no hint.
        self.hints.take_if(|_| old.sides() != level.sides() || !old.differences(level).is_empty());
        self.platforms = None;
        self.graph.update(level);
        self.fields.recent.forget();
        self.quarries.fill(None);
    }

    /// `None` for a body that is falling to its death.
    pub(super) fn quarry(&mut self, target: &Target) -> Option<Quarry> {
        let cell = match target {
            Target::None => return Some(Quarry::NONE),
            Target::Body(body) => return self.quarry_of(body).copied(),
            Target::Cell(cell) => *cell,
        };
        let slot = (cell.column as usize).wrapping_add((cell.row as usize).wrapping_mul(37)) % QUARRY_SLOTS;
        match self.quarries[slot] {
            Some((known, _)) if known == *target => {}
            _ => self.quarries[slot] = Some((*target, Some(Goal::stop_in(&self.graph, cell).into()))),
        }
        self.quarries[slot]?.1
    }

    #[inline(always)]
    pub(super) fn quarry_of(&mut self, body: &Observation) -> Option<&Quarry> {
        let slot = ((body.id as usize) << 1 | usize::from(body.footing == Footing::Air)) % QUARRY_SLOTS;
        if !matches!(&self.quarries[slot], Some((Target::Body(known), _)) if known.moves_like(body)) {
            self.find_quarry(body, slot);
        }
        self.quarries[slot].as_ref()?.1.as_ref()
    }

    #[inline(never)]
    fn find_quarry(&mut self, body: &Observation, slot: usize) {
        let graph = &self.graph;
        let quarry = resting_place(graph, body).map(|(at, ticks)| {
            let surface = graph.spots.under(at.0, at.1).map(|spot| graph.spots.surface_id(spot));
            Quarry { goal: Goal::touching(graph, body, at), at, surface, ticks }
        });
        self.quarries[slot] = Some((Target::Body(*body), quarry));
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigator").field("graph", &self.graph).finish_non_exhaustive()
    }
}
