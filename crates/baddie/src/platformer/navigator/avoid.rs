//! Moves that one hunter's searches leave out, because they have failed in the game.

use crate::Cell;
use crate::base::stored::stored;
use crate::platformer::graph::{Ends, Graph};
use crate::platformer::terrain::{Side, Spot, SpotId};

/// What has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// A walk or a climb between two cells.
    Step,
    /// A link, and those like it.
    Link,
    /// Dropping through platforms, or climbing, wherever it is.
    Drops,
    Ladders,
    /// A moving part, whose index stands in the place of `within`.
    Part,
    /// Letting go of a ladder, or moving sideways on one. Most links from one can be made in other ways.
    LetGo,
    Sidle,
}
stored!(enum Scope { 0 => Step, 1 => Link, 2 => Drops, 3 => Ladders, 4 => Part, 5 => LetGo, 6 => Sidle });

/// Every move that is like one between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avoid {
    pub from: Cell,
    pub to: Cell,
    pub scope: Scope,
    /// How many columns away its ends may be.
    pub within: u32,
}
stored!(Avoid { from, to, scope, within });

impl Avoid {
    pub fn part(index: u32) -> Self {
        Self { from: Cell::new(0, 0), to: Cell::new(0, 0), scope: Scope::Part, within: index }
    }

    fn is_near(&self, own: Cell, other: SpotId) -> bool {
        // A piece is named by its first spot, which can be three cells away.
        let (slack, within) = if other.is_ladder() { ([0, 3], 0) } else { ([3, 0], i64::from(self.within)) };
        let other = other.cell();
        let columns = i64::from(own.column) - i64::from(other.column);
        let rows = i64::from(own.row) - i64::from(other.row);
        (-within..=within + slack[0]).contains(&columns) && (-1..=1 + slack[1]).contains(&rows)
    }

    pub fn bars_link(&self, graph: &Graph, ends: Ends) -> bool {
        match self.scope {
            Scope::Step | Scope::Part | Scope::LetGo | Scope::Sidle => false,
            Scope::Link => self.is_near(self.from, ends.from) && self.is_near(self.to, ends.to),
            Scope::Drops => needs_drop(graph, ends),
            Scope::Ladders => ends.to.is_ladder(),
        }
    }

    pub fn bars_step(&self, from: SpotId, to: SpotId) -> bool {
        self.scope == Scope::Step && (from.cell(), to.cell()) == (self.from, self.to)
    }
}

/// Whether a link goes down from a one-way platform, and not over its lip.
fn needs_drop(graph: &Graph, ends: Ends) -> bool {
    let [source, piece] = [ends.from, ends.to].map(|id| graph.terrain.piece(id));
    let is_platform = |spot: &Spot| !graph.level().tile(spot.id.cell().plus([0, 1])).fills_cell();
    let is_way_off = |from: &Spot| {
        let is_beyond = |way: i32| piece.iter().any(|to| (to.x - from.x) * way > 0);
        [-1, 1].into_iter().any(|way| from.side(way) == Side::Lip && is_beyond(way))
    };
    let is_down = ends.to.cell().row > ends.from.cell().row && !ends.from.is_ladder() && !ends.to.is_ladder();
    is_down && source.iter().all(is_platform) && !source.iter().any(is_way_off)
}
