//! Points and cells. x grows rightward and y downward.

use std::fmt;

use crate::fixed::{Fixed, to_tiles};
use crate::stored::stored;

/// A point, size or velocity in tiles (per second, for a velocity).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// Grows rightward.
    pub x: f32,
    /// Grows downward.
    pub y: f32,
}
stored!(Vec2 { x, y });

impl Vec2 {
    /// The vector with these components.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) fn from_fixed(x: Fixed, y: Fixed) -> Self {
        Self::new(to_tiles(x), to_tiles(y))
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

#[cfg(feature = "mint")]
macro_rules! convert_mint {
    ($($kind:ident),*) => {$(
        impl From<mint::$kind<f32>> for Vec2 {
            fn from(other: mint::$kind<f32>) -> Self {
                Self::new(other.x, other.y)
            }
        }

        impl From<Vec2> for mint::$kind<f32> {
            fn from(Vec2 { x, y }: Vec2) -> Self {
                Self { x, y }
            }
        }
    )*};
}
#[cfg(feature = "mint")]
convert_mint!(Point2, Vector2);

/// A square of the grid, counted from `0,0` at the top left. It is shown as `column,row` and
/// serialised as `[column, row]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "[i32; 2]", into = "[i32; 2]")
)]
pub struct Cell {
    /// Counted rightward.
    pub column: i32,
    /// Counted downward.
    pub row: i32,
}
stored!(Cell { column, row });

impl Cell {
    /// The cell in this column and row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    #[inline]
    pub(crate) const fn plus(self, [columns, rows]: [i32; 2]) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    /// The middle of the cell.
    pub fn centre(self) -> Vec2 {
        Vec2::new(self.column as f32 + 0.5, self.row as f32 + 0.5)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([column, row]: [i32; 2]) -> Self {
        Self { column, row }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.column, cell.row]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}
