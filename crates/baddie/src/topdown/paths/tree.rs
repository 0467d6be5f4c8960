//! The routes that a best-first search has tried, and the order in which to extend them.

use super::direction::{self, Direction};
use super::frame::Frame;

/// Finer than a field's units, so that of two long routes the shorter always wins.
pub(super) type FineCost = u64;

/// The cost of a line across any level, over plain ground, fits in a `u32`.
const STRAIGHT: u32 = 195_025;
const DIAGONAL: u32 = 275_807;
/// The most that one move over the dearest terrain can add to an estimate, in tiles.
const DEAREST_MOVE: i32 = 363;
/// How many buckets are tested at once, to pass empty ones.
const STRIDE: usize = 16;
pub(super) const NONE: u32 = u32::MAX;

#[inline(always)]
pub(super) const fn length(direction: Direction) -> u32 {
    if direction::is_diagonal(direction) { DIAGONAL } else { STRAIGHT }
}

/// The cost of going so far across and down if nothing were in the way.
#[inline(always)]
pub(super) fn estimate(across: u32, down: u32, diagonal: bool) -> u32 {
    across.max(down) * STRAIGHT + across.min(down) * if diagonal { DIAGONAL - STRAIGHT } else { STRAIGHT }
}

/// A vertex of the graph that is searched, and the direction in which a route arrives there.
#[derive(Clone, Copy, Default)]
pub(super) struct State(pub u32);

impl State {
    #[inline(always)]
    pub(super) fn new(vertex: usize, arrival: Direction) -> Self {
        Self((vertex << 4 | arrival) as u32)
    }

    #[inline(always)]
    pub(super) fn vertex(self) -> usize {
        self.0 as usize >> 4
    }

    #[inline(always)]
    pub(super) fn arrival(self) -> Direction {
        self.0 as Direction & 15
    }
}

/// The end of a route.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cost: FineCost,
    pub state: State,
    /// What is left to the goal, at the least.
    pub estimate: u32,
    parent: u32,
    next_in_bucket: u32,
}

impl Node {
    #[inline(always)]
    fn total(&self) -> FineCost {
        self.cost + FineCost::from(self.estimate)
    }
}

/// Nodes wait in a ring of buckets by their estimated total cost, newest first within a bucket. That
/// is cheaper than a heap but not quite in order, so a vertex may be extended twice, and the search
/// ends only when no bucket is left that could beat the best route to the goal.
#[derive(Clone, Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// The least cost found for each vertex. Whoever lowers one must push a node for it.
    pub least: Vec<FineCost>,
    /// The first node in each bucket. The length is a power of two.
    buckets: Vec<u32>,
    /// A bucket spans two to this power.
    shift: u32,
    current: u64,
    /// The cost and node of the best route to the goal.
    best: (FineCost, u32),
}

impl Tree {
    /// Starts a search whose routes cost at least `estimate`. Its buckets span two to the power `shift`.
    /// It clears only what the last one touched.
    pub(super) fn restart(&mut self, frame: Frame, estimate: u32, shift: u32) {
        let least = &mut self.least[..];
        self.nodes.iter().for_each(|node| least[node.state.vertex()] = FineCost::MAX);
        if self.nodes.len() * STRIDE > self.buckets.len() {
            self.buckets.clear();
        } else {
            for node in &self.nodes {
                let place = self.place(node.total() >> self.shift);
                self.buckets[place] = NONE;
            }
        }
        self.nodes.clear();
        self.shift = shift;
        let widest_leap = DEAREST_MOVE.max(2 * (frame.width + frame.height));
        let ring = ((widest_leap as u64 * u64::from(STRAIGHT)) >> self.shift) + 2;
        self.buckets.resize(ring.next_power_of_two() as usize, NONE);
        self.current = u64::from(estimate) >> self.shift;
        self.best = (FineCost::MAX, NONE);
    }

    /// Makes room for this many vertices.
    #[inline]
    pub(super) fn cover(&mut self, vertices: usize) {
        if self.least.len() < vertices {
            self.least.resize(vertices, FineCost::MAX);
        }
    }

    /// Adds a route, and gives its node's id.
    #[inline(always)]
    pub(super) fn push(&mut self, state: State, cost: FineCost, estimate: u32, parent: u32) -> u32 {
        self.extend(std::iter::once((state, cost, estimate, parent)));
        self.nodes.len() as u32 - 1
    }

    /// Adds several, each given as to [`Tree::push`].
    #[inline(always)]
    pub(super) fn extend(&mut self, routes: impl Iterator<Item = (State, FineCost, u32, u32)>) {
        let buckets = &mut self.buckets[..];
        let shift = self.shift;
        let first = self.nodes.len();
        self.nodes.extend(routes.enumerate().map(move |(count, (state, cost, estimate, parent))| {
            let place = ((cost + FineCost::from(estimate)) >> shift) as usize & (buckets.len() - 1);
            let next_in_bucket = std::mem::replace(&mut buckets[place], (first + count) as u32);
            Node { cost, state, estimate, parent, next_in_bucket }
        }));
    }

    /// Notes that the goal can be reached from a node at just the cost that was estimated.
    #[inline]
    pub(super) fn finish(&mut self, id: u32) {
        self.best = self.best.min((self.nodes[id as usize].total(), id));
    }

    /// Takes the ids of the next nodes to extend, all from one bucket, and says how many there are: none
    /// when the search is over. The goal must be within reach.
    #[inline(always)]
    pub(super) fn pop(&mut self, ids: &mut [u32]) -> usize {
        while self.current << self.shift < self.best.0 {
            let place = self.place(self.current);
            let mut id = self.buckets[place];
            let mut count = 0;
            while id != NONE && count < ids.len() {
                let node = &self.nodes[id as usize];
                ids[count] = id;
                count += usize::from(
                    (node.cost == self.least[node.state.vertex()]) & (node.total() < self.best.0),
                );
                id = node.next_in_bucket;
            }
            self.buckets[place] = id;
            if count > 0 {
                return count;
            }
            self.pass_empty_buckets();
        }
        0
    }

    /// The best route's nodes, from the last back to the start.
    pub(super) fn route_back(&self) -> impl Iterator<Item = &Node> + Clone {
        std::iter::successors(self.nodes.get(self.best.1 as usize), |node| {
            self.nodes.get(node.parent as usize)
        })
    }

    #[inline(always)]
    fn pass_empty_buckets(&mut self) {
        let (strides, _) = self.buckets.as_chunks::<STRIDE>();
        let waiting = |number: u64| {
            let stride = &strides[self.place(number) / STRIDE];
            (0..STRIDE).fold(0_u32, |bits, at| bits | u32::from(stride[at] != NONE) << at)
                >> (number as usize % STRIDE)
        };
        let mut number = self.current;
        let mut bits = waiting(number);
        while bits == 0 && number << self.shift < self.best.0 {
            number = (number | (STRIDE as u64 - 1)) + 1;
            bits = waiting(number);
        }
        self.current = number + u64::from(bits.trailing_zeros());
    }

    #[inline(always)]
    fn place(&self, bucket: u64) -> usize {
        bucket as usize & (self.buckets.len() - 1)
    }
}
