//! The jump points that searches have come to, and the edges between them.
//!
//! It is only a cache of [`scan::successors`]: a search is given the same edges in the same order whatever it
//! holds. A search spends half of its time waiting for memory, so an edge is one word, with no cost in it.

use super::super::direction::{Direction, START};
use super::super::frame::Frame;
use super::super::tree::State;
use super::super::{Grid, Mover};
use super::changes::Changes;
use super::place::Place;
use super::scan;
use crate::Cell;
use crate::base::area::Area;

/// How many edges a search copies at once. So many can be read from the start of any list.
pub(super) const CHUNK: usize = 12;
/// With more words than this for each cell, it forgets every list. Long diagonal walls can need far more.
const MOST_WORDS: usize = 8;
/// The vertex that stands for the start of each search.
const ORIGIN: usize = 0;
/// Where the list that is yet to be found starts.
const UNKNOWN: u32 = 0;

/// The edges from a jump point, after one direction of arrival.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    /// Where its header is. The edges follow.
    start: u32,
    /// The count, and above that the reach. A sweep finds two edges for each cell at most, so they fit.
    header: u32,
}

impl List {
    #[inline(always)]
    pub(super) fn is_known(self) -> bool {
        self.start != UNKNOWN
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        usize::from(self.header as u16)
    }

    /// The scan came to no cell more columns or rows away than this.
    #[inline(always)]
    pub(super) fn reach(self) -> u32 {
        self.header >> 16
    }
}

/// The cells that a list depends on.
#[derive(Clone, Copy)]
struct Scanned {
    from: State,
    /// Left, right, top and bottom.
    bounds: [u16; 4],
}

#[derive(Clone)]
pub(super) struct Graph {
    stamp: u64,
    frame: Frame,
    mover: Mover,
    changes: Changes,
    /// Each cell's vertex, or [`ORIGIN`] for none.
    vertices: Vec<u32>,
    /// Each vertex's cell.
    cells: Vec<Place>,
    /// Where each list starts, by vertex and direction of arrival.
    starts: Vec<[u32; 4]>,
    /// The lists one after another, and then a chunk that is in none.
    words: Vec<u32>,
    most_words: usize,
    /// How many words are in lists that have been forgotten.
    unused: usize,
    scanned: Vec<Scanned>,
}

impl Graph {
    pub(super) fn new(grid: &Grid) -> Self {
        let cells = grid.frame().cell_count();
        Self {
            stamp: grid.stamp(),
            frame: grid.frame(),
            mover: grid.mover(),
            changes: Changes::new(grid),
            vertices: vec![ORIGIN as u32; cells],
            cells: vec![Place::default()],
            starts: Vec::new(),
            words: vec![0; 1 + CHUNK],
            most_words: MOST_WORDS * cells + 1 + CHUNK,
            unused: 0,
            scanned: Vec::new(),
        }
    }

    /// Whether it was made for this grid, or for one that edits could have turned into it.
    pub(super) fn suits(&self, grid: &Grid) -> bool {
        self.frame == grid.frame() && self.mover == grid.mover()
    }

    /// Forgets whatever may be untrue of a grid that it suits.
    pub(super) fn follow(&mut self, grid: &Grid) {
        if std::mem::replace(&mut self.stamp, grid.stamp()) != grid.stamp() {
            self.changes.find(grid);
            self.forget_changed();
            if 2 * self.unused > self.words.len() + self.frame.cell_count() / 8 {
                self.forget_all();
            }
        }
    }

    /// Keeps its memory within bounds. Any [`List`] in hand is spoiled, but states stay as they are.
    #[inline(always)]
    pub(super) fn trim(&mut self) {
        if self.words.len() > self.most_words {
            self.forget_all();
        }
    }

    /// Moves the origin to a cell, and finds its edges. They last until [`Graph::drop_origin`].
    pub(super) fn set_origin(&mut self, grid: &Grid, cell: Cell) -> (State, List) {
        self.cells[ORIGIN] = Place::of(cell);
        (State::new(ORIGIN, START), self.scan(grid, cell, START).0)
    }

    /// The origin's edges must be the last that were found.
    pub(super) fn drop_origin(&mut self, list: List) {
        self.words.truncate(list.start as usize + CHUNK);
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub(super) fn place(&self, state: State) -> Place {
        self.cells[state.vertex()]
    }

    /// It may be unknown.
    #[inline(always)]
    pub(super) fn list(&self, state: State) -> List {
        let start = self.starts[state.vertex()][state.arrival() % 4];
        List { start, header: self.words[start as usize] }
    }

    /// The bits of the states that a list's edges lead to, from one onward. Those past its end mean nothing.
    #[inline(always)]
    pub(super) fn chunk(&self, list: List, first: usize) -> &[u32] {
        let first = list.start as usize + 1 + first;
        &self.words[first..first + CHUNK]
    }

    /// Finds and keeps a jump point's edges, which may add vertices.
    #[cold]
    pub(super) fn learn(&mut self, grid: &Grid, from: State) -> List {
        let (list, Area { left, right, top, bottom }) =
            self.scan(grid, self.place(from).cell(), from.arrival());
        self.starts[from.vertex()][from.arrival()] = list.start;
        self.scanned.push(Scanned { from, bounds: [left as u16, right as u16, top as u16, bottom as u16] });
        list
    }

    #[inline(never)]
    fn scan(&mut self, grid: &Grid, from: Cell, arrival: Direction) -> (List, Area) {
        let start = self.words.len() - CHUNK;
        self.words.truncate(start + 1);
        let area = scan::successors(grid, from, arrival, |cell, arrival| {
            let vertex = &mut self.vertices[self.frame.index_within(cell)];
            if *vertex as usize == ORIGIN {
                *vertex = self.cells.len() as u32;
                self.cells.push(Place::of(cell));
            }
            self.words.push(State::new(*vertex as usize, arrival).0);
        });
        self.starts.resize(self.cells.len(), [UNKNOWN; 4]);
        let across = (from.column - area.left).max(area.right - from.column);
        let down = (from.row - area.top).max(area.bottom - from.row);
        let header = (across.max(down) as u32) << 16 | (self.words.len() - start - 1) as u32;
        self.words[start] = header;
        self.words.extend([0; CHUNK]);
        (List { start: start as u32, header }, area)
    }

    fn forget_changed(&mut self) {
        let mut at = 0;
        let is_changed = |scanned: &Scanned| {
            let [left, right, top, bottom] = scanned.bounds;
            self.changes.may_affect(Area::new((left.into(), right.into()), (top.into(), bottom.into())))
        };
        while let Some(passed) = self.scanned[at..].iter().position(is_changed) {
            at += passed;
            let from = self.scanned.swap_remove(at).from;
            self.unused += 1 + self.list(from).len();
            self.starts[from.vertex()][from.arrival()] = UNKNOWN;
        }
    }

    #[cold]
    fn forget_all(&mut self) {
        for Scanned { from, .. } in self.scanned.drain(..) {
            self.starts[from.vertex()][from.arrival()] = UNKNOWN;
        }
        self.words.truncate(1 + CHUNK);
        self.unused = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::tree::Tree;
    use super::super::JumpSearch;
    use super::*;
    use crate::{Level, Rng, Tile};

    fn any_cell(rng: &mut Rng) -> Cell {
        Cell::new(rng.below(100) as i32, rng.below(100) as i32)
    }

    fn clutter(rng: &mut Rng) -> (Level, Grid) {
        let mut level = Level::new(100, 100).unwrap();
        (0..1200).for_each(|_| level.set(any_cell(rng), Tile::Solid).unwrap());
        let grid = Grid::new(&level, Mover::default().with_diagonal(true));
        (level, grid)
    }

    fn routes(rng: &mut Rng, grid: &Grid) -> Vec<[Cell; 2]> {
        let ends = std::iter::repeat_with(|| [any_cell(rng), any_cell(rng)]);
        ends.filter(|&[from, to]| grid.is_connected(from, to)).take(100).collect()
    }

    #[test]
    fn running_out_of_room_in_a_search_changes_no_route() {
        let rng = &mut Rng::new(1);
        let (_, grid) = clutter(rng);
        let tree = &mut Tree::default();
        let mut roomy = JumpSearch::default();
        let mut cramped = JumpSearch::default();
        cramped.graphs.push(Graph { most_words: 200, ..Graph::new(&grid) });
        for [from, to] in routes(rng, &grid) {
            assert_eq!(cramped.search(&grid, tree, from, to), roomy.search(&grid, tree, from, to));
            assert!(cramped.graphs[0].words.len() <= 200);
        }
        assert!(roomy.graphs[0].words.len() > 5000);
    }

    #[test]
    fn an_edit_spoils_only_the_lists_near_it() {
        let rng = &mut Rng::new(2);
        let (mut level, mut grid) = clutter(rng);
        let tree = &mut Tree::default();
        let mut jumps = JumpSearch::default();
        routes(rng, &grid).into_iter().for_each(|[from, to]| drop(jumps.search(&grid, tree, from, to)));
        let graph = &mut jumps.graphs[0];
        let before = graph.scanned.len();
        level.set([50, 50], if grid.is_open([50, 50]) { Tile::Solid } else { Tile::Empty }).unwrap();
        grid.update(&level);
        graph.follow(&grid);
        assert!((before * 95 / 100..before).contains(&graph.scanned.len()), "{before}");
    }
}
