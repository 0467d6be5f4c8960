//! Moves that one hunter's searches leave out, because they have failed in the game.

use crate::Cell;
use crate::platformer::graph::Ends;
use crate::platformer::terrain::SpotId;
use crate::stored::stored;

/// Every move that is like one between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avoid {
    pub from: Cell,
    pub to: Cell,
    /// Whether it is a link, or a walk or climb.
    pub is_link: bool,
    /// How many columns away its ends may be.
    pub within: u32,
}
stored!(Avoid { from, to, is_link, within });

impl Avoid {
    fn is_near(&self, own: Cell, other: SpotId) -> bool {
        // A piece is named by its first spot, which can be three cells away.
        let (slack, within) = if other.is_ladder() { ([0, 3], 0) } else { ([3, 0], i64::from(self.within)) };
        let other = other.cell();
        let (columns, rows) =
            (i64::from(own.column) - i64::from(other.column), i64::from(own.row) - i64::from(other.row));
        (-within..=within + slack[0]).contains(&columns) && (-1..=1 + slack[1]).contains(&rows)
    }

    pub fn bars_link(&self, ends: Ends) -> bool {
        self.is_link && self.is_near(self.from, ends.from) && self.is_near(self.to, ends.to)
    }

    pub fn bars_step(&self, from: SpotId, to: SpotId) -> bool {
        !self.is_link && (from.cell(), to.cell()) == (self.from, self.to)
    }
}
