//! The navigation graph: pieces of surface, the links between them, and the verdict on each link.
//!
//! Each of those is worked out when it is first wanted, and depends only on the controller and the terrain
//! near it. So an edit spoils only what it touches, and a baked graph is just one with nothing left to do.

mod bake;
mod boarding;
mod gaps;
mod goal;
mod inertia;
mod ledges;
mod links;
mod network;
mod proofs;
mod refusal;
mod shapes;
mod stops;
mod stored;

use std::borrow::Cow;
use std::fmt;

pub use bake::{Baker, Progress};
pub(crate) use gaps::Gap;
pub(crate) use goal::{Ending, Goal, resting_place};
pub(crate) use inertia::Run;
pub(crate) use ledges::Ledge;
pub(crate) use links::{Cost, Link, TICK, cost_of};
pub(crate) use network::{Network, NodeId};
pub(crate) use proofs::{Ends, Proof, Prover, Verdict};
pub use refusal::{Reason, Refusal};

use super::Motor;
use super::prover::{DEEPEST, HIGHEST, Sweep, WIDEST};
use super::table::MoveTable;
use super::terrain::{SpotId, Terrain};
use crate::base::area::Area;
use crate::base::random::StateHash;
use crate::base::stored::Stored;
use crate::{Cell, Error, Level};
use inertia::Inertia;
pub(crate) use stops::Kind;
use stops::Stops;

/// Every move that one body can make in one level. A jump is in it only if running the motor lands it.
///
/// One that a [`Sim`](crate::Sim) or a [`Navigator`](super::Navigator) has filled in on demand answers like any
/// other, but each question may cost a bake. [`Graph::update`] does that once.
#[derive(Clone)]
pub struct Graph {
    motor: Motor,
    /// The motor at the weak end of its margin, or of the usual one, for moves that need room for error.
    pub(super) wary: Motor,
    pub(super) table: MoveTable,
    pub(crate) terrain: Terrain,
    pub(super) stops: Stops,
    /// By block.
    pub(super) inbound: Vec<Vec<Inbound>>,
    /// What walking and climbing one cell cost.
    step_costs: [Cost; 2],
    pub(super) inertia: Inertia,
    /// Differs between bodies that move differently.
    pub(super) body_stamp: u64,
    is_baked: bool,
}

/// What is known of the ways into one piece.
#[derive(Clone, Debug, Default)]
pub(super) struct Inbound {
    pub piece: SpotId,
    pub links: Option<Links>,
    /// By the piece that they are from, each with how far a navigator has taken it in.
    pub verdicts: Vec<(Verdict, Standing)>,
}

#[derive(Clone, Debug)]
pub(super) struct Links {
    pub all: Vec<Link>,
    /// The cells that were swept for them, and the steps that took.
    area: Area,
    pub steps: u32,
    pub is_paid: bool,
}

/// A navigator pays for what it uses even if the graph has it already, so that this never changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Unpaid,
    Paid,
    /// Searches allow for it.
    Applied,
}

impl Inbound {
    #[inline]
    pub fn verdict(&self, from: SpotId) -> Option<&(Verdict, Standing)> {
        self.verdicts.iter().find(|known| known.0.from == from)
    }

    pub fn add(&mut self, verdict: Verdict) {
        let index = self.verdicts.partition_point(|known| known.0.from < verdict.from);
        self.verdicts.insert(index, (verdict, Standing::Unpaid));
    }
}

impl Graph {
    /// A graph with nothing worked out yet.
    pub(crate) fn new(level: &Level, motor: &Motor) -> Self {
        Self::with_table(level, motor, MoveTable::learn(level, &motor.slowest()))
    }

    pub(super) fn with_table(level: &Level, motor: &Motor, table: MoveTable) -> Self {
        let terrain = Terrain::new(level, &motor.physics, table.climbs());
        let step_costs =
            [table.ground, table.ladder].map(|handling| cost_of(1.0 / handling.speed()).clamp(1, 1 << 16));
        let mut bytes = Vec::new();
        (
            table.clone(),
            [
                motor.physics.half_width,
                motor.physics.height,
                motor.physics.max_rise.into(),
                motor.physics.clearance,
            ],
        )
            .save(&mut bytes);
        let mut hash = StateHash::default();
        hash.add_bytes(&bytes);
        let body_stamp = hash.finish();
        let inbound = vec![Vec::new(); terrain.block_count()];
        Self {
            motor: motor.clone(),
            wary: motor.wary(),
            inertia: Inertia::of(&table),
            table,
            terrain,
            stops: Stops::of(level),
            inbound,
            step_costs,
            body_stamp,
            is_baked: false,
        }
    }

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
        self.edit(level);
        self.finish_bake()
    }

    /// Takes an edited level, and forgets what the changes can affect. Returns those, or `None` if it forgot all.
    pub(super) fn edit(&mut self, level: &Level) -> Option<Vec<Cell>> {
        if level.fingerprint() == self.level().fingerprint() {
            return Some(Vec::new());
        } else if (level.sides(), level.has_ceiling()) != (self.level().sides(), self.level().has_ceiling()) {
            *self = Self::new(level, &self.motor);
            return None;
        }
        let changed = self.level().differences(level);
        if self.has_other_parts(level) {
            self.stops = Stops::of(level);
        }
        self.terrain.edit(level, &changed);
        self.is_baked &= changed.is_empty();
        for &cell in &changed {
            self.spoil(cell);
        }
        Some(changed)
    }

    #[inline]
    pub(super) fn has_other_parts(&self, level: &Level) -> bool {
        let [own, other] = [self.level(), level]
            .map(|level| level.machinery().map(|parts| (parts.hash(), parts.tick_rate())));
        own != other
    }

    fn spoil(&mut self, cell: Cell) {
        let around = self.terrain.around(Area::of(cell));
        let furthest = self.window(Ends { from: SpotId::new(cell, false), to: SpotId::new(cell, false) });
        let beside = WIDEST + 16 + furthest.right - cell.column;
        let above = HIGHEST + 24;
        let below = DEEPEST + 16 + cell.row - furthest.top;
        let reach = Area::new(
            (around.left - beside, around.right + beside),
            (around.top - above, around.bottom + below),
        );
        for block in self.terrain.blocks_in(reach) {
            let mut pieces = std::mem::take(&mut self.inbound[block]);
            for Inbound { piece, links, verdicts } in &mut pieces {
                links.take_if(|links| links.area.grown(4, 8).meets(around));
                verdicts.retain(|(verdict, _)| {
                    !self.window(Ends { from: verdict.from, to: *piece }).meets(around)
                });
            }
            pieces.retain(|inbound| inbound.links.is_some() || !inbound.verdicts.is_empty());
            self.inbound[block] = pieces;
        }
    }

    #[inline]
    pub(super) fn inbound(&self, piece: SpotId) -> Option<&Inbound> {
        self.inbound[self.terrain.block_of(piece.cell())?].iter().find(|inbound| inbound.piece == piece)
    }

    #[inline]
    pub(super) fn verdict(&self, ends: Ends) -> Option<&(Verdict, Standing)> {
        self.inbound(ends.to)?.verdict(ends.from)
    }

    pub(super) fn verdict_mut(&mut self, ends: Ends) -> Option<&mut (Verdict, Standing)> {
        let inbound = self.inbound[self.terrain.block_of(ends.to.cell())?]
            .iter_mut()
            .find(|known| known.piece == ends.to)?;
        inbound.verdicts.iter_mut().find(|known| known.0.from == ends.from)
    }

    #[inline]
    pub(super) fn has_paid_for_links(&self, piece: SpotId) -> bool {
        self.inbound(piece).and_then(|inbound| inbound.links.as_ref()).is_some_and(|links| links.is_paid)
    }

    /// It is added if need be. `None` outside the level.
    pub(super) fn inbound_mut(&mut self, piece: SpotId) -> Option<&mut Inbound> {
        let block = &mut self.inbound[self.terrain.block_of(piece.cell())?];
        let index = block.partition_point(|inbound| inbound.piece < piece);
        if block.get(index).is_none_or(|inbound| inbound.piece != piece) {
            block.insert(index, Inbound { piece, ..Inbound::default() });
        }
        block.get_mut(index)
    }

    /// The links into a piece, which are found if need be.
    pub(super) fn links_mut(&mut self, piece: SpotId, sweep: &mut Sweep) -> Option<&mut Links> {
        if self.inbound(piece).is_none_or(|inbound| inbound.links.is_none()) {
            self.inbound_mut(piece)?.links = self.sweep_for(piece, sweep);
        }
        self.inbound_mut(piece)?.links.as_mut()
    }

    fn sweep_for(&self, piece: SpotId, sweep: &mut Sweep) -> Option<Links> {
        let spots = Some(self.terrain.piece(piece))
            .filter(|spots| spots.first().is_some_and(|spot| spot.id == piece))?;
        let (all, steps) = self.find_links(spots, sweep);
        Some(Links { all, area: sweep.area, steps, is_paid: false })
    }

    /// What going one cell along a spot's surface or ladder costs.
    #[inline]
    pub(super) fn step_cost(&self, spot: SpotId) -> Cost {
        self.step_costs[usize::from(spot.is_ladder())]
    }

    /// Itself, or a copy with nothing left to work out.
    pub(crate) fn baked(&self) -> Cow<'_, Self> {
        let mut graph = Cow::Borrowed(self);
        if !self.is_baked {
            graph.to_mut().finish_bake();
        }
        graph
    }

    /// Each link that is proven, if it is baked.
    pub(super) fn proofs(&self) -> impl Iterator<Item = (Ends, &Proof)> {
        self.verdicts()
            .filter_map(|(to, verdict)| Some((Ends { from: verdict.from, to }, verdict.proof.as_ref()?)))
    }

    /// The verdicts on its links, each with the piece that the link leads to.
    fn verdicts(&self) -> impl Iterator<Item = (SpotId, &Verdict)> + Clone {
        self.inbound.iter().flatten().flat_map(|inbound| {
            let links = inbound.links.iter().flat_map(|links| &links.all);
            links.filter_map(|link| Some((inbound.piece, &inbound.verdict(link.from)?.0)))
        })
    }

    /// The level as it was baked.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.terrain.level
    }

    /// The motor that it was baked for.
    #[inline]
    pub fn motor(&self) -> &Motor {
        &self.motor
    }

    /// The number of links.
    pub fn link_count(&self) -> usize {
        self.baked().proofs().count()
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        let of_piece = |inbound: &Inbound| {
            let proofs = inbound.verdicts.iter().filter_map(|(verdict, _)| verdict.proof.as_ref());
            inbound.links.as_ref().map_or(0, |links| room_of(&links.all))
                + room_of(&inbound.verdicts)
                + proofs.map(|proof| size_of_val(&*proof.phases)).sum::<usize>()
        };
        let blocks =
            self.inbound.iter().map(|block| room_of(block) + block.iter().map(of_piece).sum::<usize>());
        self.terrain.heap_bytes() + room_of(&self.inbound) + blocks.sum::<usize>()
    }

    /// The cells that the body can stand in, by column and then row. At a lip that includes the
    /// cell beyond, since its centre can be there with a corner still on the ground.
    pub fn standing_cells(&self) -> Vec<Cell> {
        let spots = self.terrain.spots_in(self.terrain.whole()).filter(|spot| !spot.id.is_ladder());
        self.sorted(spots.flat_map(|spot| spot.cells()))
    }

    /// The standing cells that a body placed at `from` can get to, by column and then row.
    ///
    /// # Errors
    /// If the body cannot be placed there.
    pub fn reachable_cells(&self, from: impl Into<Cell>) -> Result<Vec<Cell>, Error> {
        let body = self.motor.place(self.level(), from)?;
        let network = Network::new(self.baked());
        let reached = network.flood(network.joins(&body));
        Ok(self.sorted(
            network.nodes().filter(|&node| reached[node as usize]).flat_map(|node| network.cells(node)),
        ))
    }

    fn sorted(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.filter(|&cell| self.level().contains(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

#[allow(clippy::ptr_arg, reason = "a slice has no capacity")]
fn room_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// Two are equal if they have the same links once baked.
impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        let has_same_links = |own: &Self, other: &Self| own.verdicts().eq(other.verdicts());
        self.level() == other.level()
            && self.motor == other.motor
            && has_same_links(&self.baked(), &other.baked())
    }
}

impl Eq for Graph {}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("proven_links", &self.proofs().count()).finish_non_exhaustive()
    }
}
