//! What all the hunters with one body share: the graph, the searches over it, and the budget for both.

mod answers;
mod avoid;
mod field;
mod fields;
mod ledger;
mod nav_graph;
mod routes;
mod targets;
mod waiting;

use std::borrow::Cow;
use std::fmt;

pub(crate) use crate::brain::budget::Budget;
pub(crate) use answers::{Answer, Answers, Question};
pub(crate) use avoid::{Avoid, Scope};
pub(crate) use field::Field;
pub(crate) use ledger::Ledger;
pub(crate) use nav_graph::GraphView;
pub(crate) use routes::Route;
pub(crate) use targets::Destination;

use super::graph::{Ends, Goal, Link, Prover};
use super::terrain::SpotId;
use super::{Graph, Motor};
use crate::base::area::Area;
use crate::base::stored::stored;
use crate::brain::nav_graph::Scratch;
use crate::draw::{Layer, Shape};
use crate::{Cell, Hints, Level, Vec2};
use fields::Fields;
use targets::Targets;

/// An edit restarts the searches. So after one, the next waits this many times as long as they took, within a limit.
const CALM: u32 = 8;
const LONGEST_DELAY: u32 = 120;

/// A [`Graph`] with the searches over it. Keep one for each kind of body, and lend it to every
/// [`Hunter`](super::Hunter) with that body: those with the same target then cost one search.
#[derive(Clone)]
pub struct Navigator {
    pub(crate) graph: Graph,
    pub(crate) budget: Budget,
    fields: Fields,
    /// The link being proven, with the steps paid toward it.
    proving: Option<(Ends, u32)>,
    prover: Prover,
    unapplied: Vec<Ends>,
    edits: Edits,
    targets: Targets,
    /// Working space for whichever brain is thinking.
    pub(super) scratch: Prover,
    pub(super) answers: Answers,
    searches: Scratch,
    /// The links round the last body that asked, by the piece that they leave, each with the piece that it leads to.
    outbound: Vec<(Link, SpotId)>,
    /// These are worked out when a brain first asks. The cells with health have their level's fingerprint.
    pub(super) hints: HintCache,
    pub(super) pickups: Option<(u64, Vec<Cell>)>,
    /// The part of a field that a simulation wants drawn, if not all.
    pub(crate) drawn: Option<Area>,
}

/// When the last edit was taken in.
#[derive(Clone, Copy, Debug, Default)]
struct Edits {
    ticks_since: u32,
    /// On how many of those a search was left unfinished, and whether one has been on this.
    busy_ticks: u32,
    is_searching: bool,
}
stored!(Edits { ticks_since, busy_ticks, is_searching });

/// It plans as [`Navigator::new`] does.
impl From<Graph> for Navigator {
    fn from(graph: Graph) -> Self {
        Self::of(graph, Budget::UNLIMITED)
    }
}

impl Navigator {
    /// Bakes a level for a body. Its hunters never wait: after an edit they prove what their routes need at once.
    /// So what one does depends on nothing that the navigator holds. To use a graph that you already have, convert
    /// it with `into`.
    pub fn new(level: &Level, motor: &Motor) -> Self {
        Graph::bake(level, motor).into()
    }

    /// A navigator that bakes nothing, and plans only what its hunters need, within a budget for each tick. Call
    /// [`Navigator::begin_tick`] before they think. What it has planned so far is part of the game's state, so to
    /// roll back, keep a clone.
    pub fn on_demand(level: &Level, motor: &Motor) -> Self {
        Self::of(Graph::new(level, motor), Budget::default())
    }

    pub(crate) fn of(graph: Graph, budget: Budget) -> Self {
        Self {
            graph,
            budget,
            fields: Fields::default(),
            proving: None,
            prover: Prover::default(),
            unapplied: Vec::new(),
            edits: Edits::default(),
            targets: Targets::default(),
            scratch: Prover::default(),
            answers: Answers::default(),
            searches: Scratch::default(),
            outbound: Vec::new(),
            hints: HintCache::default(),
            pickups: None,
            drawn: None,
        }
    }

    /// Limits the planning of each tick to about the time of so many steps of the motor. The default
    /// [on demand](Navigator::on_demand) is 6,000. Too low, and hunters are slow to set off.
    pub fn set_budget(&mut self, steps: u32) {
        self.budget.set_steps(steps);
    }

    /// Renews the budget. Call it once a tick.
    pub fn begin_tick(&mut self) {
        self.budget.begin_tick();
        self.fields.begin_tick();
        let Edits { ticks_since, busy_ticks, is_searching } = self.edits;
        let busy_ticks =
            if ticks_since >= LONGEST_DELAY { 0 } else { busy_ticks.saturating_add(is_searching.into()) };
        self.edits = Edits {
            ticks_since: (ticks_since.min(LONGEST_DELAY) + 1).min(LONGEST_DELAY),
            busy_ticks,
            is_searching: false,
        };
    }

    /// The graph, as of the last level that it has taken in.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Rebakes what has been edited. Brains and trips mend what they need themselves, so it is needed only before
    /// asking [`Navigator::graph`].
    pub fn update(&mut self, level: &Level) {
        self.take_level(level);
        self.graph.finish_bake();
    }

    /// Takes in any edits, unless the searches that the last ones restarted have had too little time.
    #[inline]
    pub(crate) fn follow_edits(&mut self, level: &Level) {
        if self.is_behind(level) {
            let Edits { ticks_since, busy_ticks, is_searching } = self.edits;
            if !self.budget.is_frozen
                && (self.graph.has_other_parts(level)
                    || ticks_since
                        >= (CALM * busy_ticks.saturating_add(is_searching.into()).min(LONGEST_DELAY))
                            .min(LONGEST_DELAY))
            {
                self.take_level(level);
            }
        }
    }

    #[inline]
    pub(super) fn is_behind(&self, level: &Level) -> bool {
        level.fingerprint() != self.graph.level().fingerprint()
    }

    /// Changes whenever the routes may have.
    #[inline]
    pub(super) fn stamp(&self) -> u64 {
        self.graph.level().fingerprint() ^ self.graph.body_stamp
    }

    #[cold]
    pub(super) fn take_level(&mut self, level: &Level) {
        let has_other_parts = self.graph.has_other_parts(level);
        let changed = self.graph.edit(level);
        // Taking a pickup is an edit that changes no route.
        if changed.as_ref().is_some_and(Vec::is_empty) && !has_other_parts {
            return;
        }
        let is_spoiled = |ends: Ends| {
            let is_near =
                |&cell: &Cell| self.graph.window(ends).meets(self.graph.terrain.around(Area::of(cell)));
            changed.as_ref().is_none_or(|cells| cells.iter().any(is_near))
        };
        self.proving = self.proving.filter(|&(ends, _)| !is_spoiled(ends));
        self.prover.abandon_if(is_spoiled);
        self.apply_verdicts();
        self.targets.forget();
        self.edits = Edits::default();
        self.hints.whole = None;
        self.hints.cells.clear();
    }

    /// As [`Graph::draw`], for a level as it is now. What that bakes is kept, and changes no result.
    pub(crate) fn draw_graph(&mut self, level: &Level, layer: Layer, shapes: &mut Vec<Shape>) {
        if layer != Layer::Surfaces {
            self.graph.finish_bake();
        }
        let mut graph = Cow::Borrowed(&self.graph);
        if self.is_behind(level) {
            graph.to_mut().edit(level);
        }
        graph.draw(layer, shapes);
    }

    /// Adds the first move from each spot that the search for a goal has come to.
    pub(super) fn draw_field(&mut self, goal: &Goal, avoided: &[Avoid], shapes: &mut Vec<Shape>) {
        let Some(index) = self.fields.find(goal, avoided, true) else { return };
        let graph = &self.graph;
        let centre = |spot: &super::terrain::Spot| {
            Vec2::from_fixed(spot.x, spot.feet - graph.motor().physics.height / 2)
        };
        for (spot, entry) in self.fields[index].settled(graph) {
            let along =
                spot.next(entry.leg_end.place() - spot.id.place()).filter(|_| entry.leg_end != spot.id);
            let Some(next) = along.or(entry.landing).and_then(|id| graph.terrain.spot(id)) else { continue };
            let verdict = graph.verdict(Ends { from: spot.piece, to: next.piece });
            let kind = match verdict.and_then(|known| known.0.proof.as_ref()).filter(|_| along.is_none()) {
                Some(proof) => proof.kind,
                None if along.is_none() => super::Move::Jump,
                None if spot.id.is_ladder() => super::Move::Climb,
                None => super::Move::Walk,
            };
            if self.drawn.is_none_or(|area| area.contains(spot.id.cell())) {
                shapes.push(Shape::line(Layer::Field, kind.name(), vec![centre(spot), centre(next)]));
            }
        }
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigator").field("graph", &self.graph).finish_non_exhaustive()
    }
}

/// The hints that have been derived for the level as it is.
#[derive(Clone, Default)]
pub(super) struct HintCache {
    pub whole: Option<Hints>,
    /// By cell, a bit for each hint, and one for whether they are known.
    pub cells: Vec<u8>,
    /// Working space.
    pub prints: Vec<(crate::Cell, super::BodyState)>,
}
