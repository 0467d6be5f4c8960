//! Marks on the ground that tell simple platformer brains what is around them.

use super::Level;
use crate::base::names::named_enum;
use crate::base::random::scramble;
use crate::draw::{Layer, Shape};
use crate::{Cell, Error, Vec2};
use std::collections::BTreeSet;

named_enum! {
    /// A mark on the tile under an enemy's feet.
    #[non_exhaustive]
    pub enum Hint {
        /// A jump to the left from here reaches a higher ledge.
        UpLeft = "upLeft",
        /// A jump to the right from here reaches a higher ledge.
        UpRight = "upRight",
        /// The last tile before a gap or ledge on the left.
        JumpLeft = "jumpLeft",
        /// The last tile before a gap or ledge on the right.
        JumpRight = "jumpRight",
        /// A wall, or a drop not to be taken, on the left.
        EdgeLeft = "edgeLeft",
        /// A wall, or a drop not to be taken, on the right.
        EdgeRight = "edgeRight",
    }
}

/// Each takes a direction, -1 or 1.
impl Hint {
    pub(crate) const fn up(way: i32) -> Self {
        if way < 0 { Self::UpLeft } else { Self::UpRight }
    }

    pub(crate) const fn jump(way: i32) -> Self {
        if way < 0 { Self::JumpLeft } else { Self::JumpRight }
    }

    pub(crate) const fn edge(way: i32) -> Self {
        if way < 0 { Self::EdgeLeft } else { Self::EdgeRight }
    }
}

/// Hints and their cells. A cell can hold several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// Row, column and hint.
    marks: BTreeSet<(i32, i32, Hint)>,
}

impl Hints {
    /// Whether a cell holds a hint.
    pub fn has(&self, cell: impl Into<Cell>, hint: Hint) -> bool {
        let cell = cell.into();
        self.marks.contains(&(cell.row, cell.column, hint))
    }

    /// Every hint, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Hint)> + '_ {
        self.marks.iter().map(|&(row, column, hint)| (Cell::new(column, row), hint))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Adds a [`Layer::Hints`] shape on top of each hint's tile, labelled with its name: a steep arrow
    /// for an up hint, a shallow one for a jump, and a post for an edge.
    pub fn draw(&self, shapes: &mut Vec<Shape>) {
        shapes.extend(self.iter().map(|(cell, hint)| {
            let way = if matches!(hint, Hint::UpLeft | Hint::JumpLeft | Hint::EdgeLeft) { -1.0 } else { 1.0 };
            let at = |across: f32, up: f32| Vec2::new(cell.centre().x + way * across, cell.row as f32 - up);
            let arrow = |tip: Vec2| Shape::arrow(Layer::Hints, hint.name(), at(0.05, 0.05), tip);
            match hint {
                Hint::UpLeft | Hint::UpRight => arrow(at(0.25, 0.85)),
                Hint::JumpLeft | Hint::JumpRight => arrow(at(0.5, 0.35)),
                Hint::EdgeLeft | Hint::EdgeRight => {
                    Shape::line(Layer::Hints, hint.name(), vec![at(0.1, 0.05), at(0.4, 0.05), at(0.4, 0.6)])
                }
            }
        }));
    }

    /// Returns whether anything changed.
    pub(crate) fn set(&mut self, cell: Cell, hint: Hint, present: bool) -> bool {
        let mark = (cell.row, cell.column, hint);
        if present { self.marks.insert(mark) } else { self.marks.remove(&mark) }
    }
}

impl Level {
    /// The hints that the level's designer placed.
    pub fn hints(&self) -> &Hints {
        &self.hints
    }

    /// Adds a hint to the tile that an enemy stands on, or takes it away.
    ///
    /// # Errors
    /// If the cell is outside the level.
    pub fn set_hint(&mut self, cell: impl Into<Cell>, hint: Hint, present: bool) -> Result<(), Error> {
        let cell = cell.into();
        let index = self.index(cell).ok_or_else(|| self.outside(cell))?;
        if self.hints.set(cell, hint, present) {
            self.fingerprint ^= scramble((hint as u64) << 32 | index as u64 | 1 << 61);
        }
        Ok(())
    }
}
