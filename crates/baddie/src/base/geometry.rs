//! Points and cells. x grows rightward and y downward.

use std::fmt;

use crate::base::fixed::{Fixed, from_tiles, to_tiles};
use crate::base::stored::stored;

/// The most tiles of a level along one side, and in all.
pub(crate) const MAX_SIDE: usize = 8192;
pub(crate) const MAX_CELLS: usize = 1 << 25;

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
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// No length at all.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The dot product.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Its length.
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The straight distance to another point.
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The same direction with a length of 1, or zero if it has none.
    #[must_use]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// The same direction, no longer than this.
    #[must_use]
    pub fn limited(self, most: f32) -> Self {
        let length = self.length();
        if length > most { self * (most / length) } else { self }
    }

    /// Turned clockwise, as y is downward. Unlike `f32::sin`, it gives the same bits on every machine.
    #[must_use]
    pub fn rotated(self, degrees: f32) -> Self {
        let degrees = f64::from(degrees);
        let [cosine, sine] = cosine_and_sine(degrees - 360.0 * (degrees / 360.0).round());
        let [x, y] = [self.x, self.y].map(f64::from);
        Self::new((x * cosine - y * sine) as f32, (x * sine + y * cosine) as f32)
    }

    #[inline]
    pub(crate) fn from_fixed(x: Fixed, y: Fixed) -> Self {
        Self::new(to_tiles(x), to_tiles(y))
    }

    pub(crate) fn to_fixed(self) -> [Fixed; 2] {
        [self.x, self.y].map(from_tiles)
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident $assign:ident $assign_method:ident($other:ident: $type:ty) => $x:expr, $y:expr;)+) => {$(
        impl std::ops::$trait<$type> for Vec2 {
            type Output = Self;

            fn $method(self, $other: $type) -> Self {
                Self::new(self.x.$method($x), self.y.$method($y))
            }
        }

        impl std::ops::$assign<$type> for Vec2 {
            fn $assign_method(&mut self, other: $type) {
                *self = std::ops::$trait::$method(*self, other);
            }
        }
    )+};
}

arithmetic! {
    Add add AddAssign add_assign(other: Vec2) => other.x, other.y;
    Sub sub SubAssign sub_assign(other: Vec2) => other.x, other.y;
    Mul mul MulAssign mul_assign(factor: f32) => factor, factor;
    Div div DivAssign div_assign(divisor: f32) => divisor, divisor;
}

impl std::ops::Neg for Vec2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// By their series, up to half a turn either way: `f64::sin_cos` differs between platforms.
pub(crate) fn cosine_and_sine(degrees: f64) -> [f64; 2] {
    let angle = degrees * (std::f64::consts::PI / 180.0);
    let series = |first: i32| {
        let share = |term: i32| 1.0 / f64::from((2 * term + first) * (2 * term + first + 1));
        (0..10).rev().fold(1.0, |rest, term| 1.0 - angle * angle * share(term) * rest)
    };
    [series(1), angle * series(2)]
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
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
    #[inline]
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
    #[inline]
    fn from([column, row]: [i32; 2]) -> Self {
        Self { column, row }
    }
}

impl From<Cell> for [i32; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.column, cell.row]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}
