//! The navigation graph: where a body can be, and the proven ways between those places.
//!
//! `survey` finds the `spots`; `gaits` makes nodes of them; `launch` and `sweep` propose flights,
//! `flights` picks among them and `prover` runs them; `ground` adds runs and climbs; `bake` and `baker`
//! store the result by `packing`, and `rebake` mends it.

mod bake;
mod baker;
pub(super) mod flights;
pub(super) mod flood;
pub(super) mod gaits;
pub(super) mod gaps;
mod glide;
pub(super) mod ground;
mod launch;
pub(super) mod link;
mod lists;
pub(super) mod loose;
mod packing;
pub(super) mod prover;
mod rebake;
pub(super) mod script;
mod shapes;
mod spans;
pub(super) mod spots;
mod stored;
mod survey;
mod sweep;
mod tally;
mod topology;

use std::fmt;

pub use baker::{Baker, Progress};
pub use link::Move;
pub(super) use spans::Extent;

use super::{BodyState, Motor};
use crate::fixed::Fixed;
use crate::random::StateHash;
use crate::{Cell, Error, Footing, Level};
use bake::Batch;
use flights::{Flights, Start};
use gaits::{Gaits, NodeId};
use ground::Terrain;
use link::Link;
use lists::Lists;
use packing::{Edge, PackedScript, by_destination};
use script::Phase;
use spots::Spots;

/// Every move that one body can make in one level. A jump is in it only if running the motor
/// lands it.
#[derive(Clone, PartialEq, Eq)]
pub struct Graph {
    level: Level,
    motor: Motor,
    /// The motor at the weak end of its margin, which the links are proven with.
    weakest: Motor,
    pub(super) gaits: Gaits,
    pub(super) spots: Spots,
    stamp: u64,
    baked: Batch,
    /// For each node, the edges that reach it, by the node that they leave.
    incoming: Lists<u32>,
}

impl Graph {
    /// Bakes a level for a body. With the `threads` feature it uses every core.
    pub fn bake(level: &Level, motor: &Motor) -> Self {
        let baker = Baker::new(level, motor);
        #[cfg(feature = "threads")]
        let baker = baker.with_threads(std::thread::available_parallelism().map_or(1, usize::from));
        baker.finish()
    }

    /// Brings the graph up to date with an edited level. Only the links that the changed tiles can
    /// affect are baked again, and the result equals a full bake. Returns the number of
    /// [`Baker`] steps that it took.
    pub fn update(&mut self, level: &Level) -> usize {
        if level.fingerprint() == self.level.fingerprint() {
            return 0;
        }
        if (level.width(), level.height()) != (self.level.width(), self.level.height()) {
            *self = Self::bake(level, &self.motor);
            return self.spots.all.len();
        }
        self.rebake(level)
    }

    /// The level as it was baked.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The motor that it was baked for.
    pub fn motor(&self) -> &Motor {
        &self.motor
    }

    /// The number of links.
    pub fn link_count(&self) -> usize {
        self.links().count()
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        self.level.heap_bytes()
            + self.spots.heap_bytes()
            + self.baked.heap_bytes()
            + self.incoming.heap_bytes()
    }

    /// The cells that the body can stand in, by column and then row. At a lip that includes the
    /// cell beyond, since its centre can be there with a corner still on the ground.
    pub fn standing_cells(&self) -> Vec<Cell> {
        self.cells(|_| true)
    }

    /// The standing cells that a body placed at `from` can get to, by column and then row.
    ///
    /// # Errors
    /// If the body cannot be placed there.
    pub fn reachable_cells(&self, from: impl Into<Cell>) -> Result<Vec<Cell>, Error> {
        let reached = self.flood(self.first_nodes(&self.motor.place(&self.level, from)?));
        let speeds = self.gaits.count() as usize;
        Ok(self.cells(|spot| reached[spot * speeds..(spot + 1) * speeds].contains(&true)))
    }

    fn cells(&self, keep: impl Fn(usize) -> bool) -> Vec<Cell> {
        let spots = self.spots.all.iter().enumerate();
        let standing = spots.filter(|&(id, spot)| spot.footing == Footing::Ground && keep(id));
        let mut cells: Vec<Cell> =
            standing.flat_map(|(_, spot)| spot.cells()).filter(|&cell| self.level.contains(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The nodes by which a body in any state joins the graph.
    pub(super) fn first_nodes(&self, body: &BodyState) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        self.list_first_nodes(body, &mut Flights::default(), &mut nodes);
        nodes
    }

    pub(super) fn list_first_nodes(&self, body: &BodyState, flights: &mut Flights, nodes: &mut Vec<NodeId>) {
        let (terrain, mut seen) = (self.terrain(), Extent::at(body.x, body.feet));
        nodes.clear();
        terrain.entries(body, &mut seen, &mut |node, _| nodes.push(node));
        if nodes.is_empty() {
            flights.explore(&terrain, &Start { body: *body, window: None, spot: None }, &mut seen);
            nodes.extend(flights.arrivals.iter().map(|arrival| arrival.node));
        }
    }

    /// For each node, whether it can be reached from any of these.
    pub(super) fn flood(&self, starts: Vec<NodeId>) -> Vec<bool> {
        let mut flood = flood::Flood::default();
        flood.spread(self, starts, |_| true);
        flood.reached
    }

    /// Differs between graphs that number their nodes differently.
    #[inline]
    pub(super) fn stamp(&self) -> u64 {
        self.stamp
    }

    pub(super) fn terrain(&self) -> Terrain<'_> {
        Terrain { level: &self.level, motor: &self.weakest, gaits: &self.gaits, spots: &self.spots }
    }

    pub(super) fn node_count(&self) -> usize {
        self.spots.all.len() * self.gaits.count() as usize
    }

    pub(super) fn links(&self) -> impl Iterator<Item = Link> + Clone + '_ {
        self.baked.links(0)
    }

    #[inline]
    pub(super) fn outgoing(&self, node: NodeId) -> impl Iterator<Item = Link> + '_ {
        Edge::unpack(self.baked.edges.get(node as usize)).map(move |edge| edge.out_of(node))
    }

    #[inline]
    pub(super) fn incoming(&self, node: NodeId) -> impl Iterator<Item = Link> + Clone + '_ {
        Edge::unpack(self.incoming.get(node as usize)).map(move |edge| edge.into(node))
    }

    /// The parts of a flight's script: its aim, whether it grabs, and its phases.
    pub(super) fn script(&self, link: &Link) -> (Fixed, bool, impl Iterator<Item = Phase> + use<'_>) {
        let scripts = PackedScript::unpack(self.baked.scripts.get(link.from as usize));
        let found = self.outgoing(link.from).zip(scripts).find(|(flight, _)| flight.to == link.to);
        let script = found.map(|(_, script)| script).unwrap_or_default();
        let [from, to] = [link.from, link.to].map(|node| self.spots[self.gaits.spot(node)].x);
        (to.wrapping_add(script.aim), script.grabs, script.phases(from))
    }

    fn unlinked(level: &Level, motor: &Motor, gaits: Gaits, spots: Spots) -> Self {
        Self {
            level: level.clone(),
            motor: motor.clone(),
            weakest: motor.weakest(),
            gaits,
            spots,
            stamp: stamp_of(level, motor),
            baked: Batch::default(),
            incoming: Lists::default(),
        }
    }

    fn index_links(&mut self) {
        self.incoming = by_destination(self.links(), self.nodes());
        self.shrink_to_fit();
    }

    fn shrink_to_fit(&mut self) {
        self.baked.shrink_to_fit();
        self.incoming.shrink_to_fit();
    }
}

fn stamp_of(level: &Level, motor: &Motor) -> u64 {
    let mut stamp = StateHash::default();
    stamp.add(level.fingerprint());
    stamp.add(motor.fingerprint());
    stamp.finish()
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut graph = f.debug_struct("Graph");
        graph
            .field("surfaces", &self.spots.surfaces.len())
            .field("links", &self.link_count())
            .finish_non_exhaustive()
    }
}
