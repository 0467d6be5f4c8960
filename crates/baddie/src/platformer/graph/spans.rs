//! Intervals of x, and sorted sets of them.

use crate::fixed::{Fixed, TILE};
use crate::level::Tile;
use crate::platformer::collider::Collider;

/// An interval with both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub left: Fixed,
    pub right: Fixed,
}

impl Span {
    #[inline(always)]
    pub const fn new(left: Fixed, right: Fixed) -> Self {
        Self { left, right }
    }

    pub fn is_empty(self) -> bool {
        self.left > self.right
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.left.max(other.left), self.right.min(other.right))
    }

    /// The columns that a box anywhere in the span overlaps.
    #[inline(always)]
    pub fn columns(self, collider: &Collider<'_>) -> (i32, i32) {
        (collider.columns(self.left).0, collider.columns(self.right).1)
    }

    /// Of the positions that overlap a tile's column, those where its floor is at least `height`.
    pub fn over_floor(self, tile: Tile, height: Fixed) -> Option<Self> {
        let Tile::Floor(floor) = tile else { return None };
        let (left, right) = (floor.height_facing(-1), floor.height_facing(1));
        let (low, high) = (left.min(right), left.max(right));
        if height <= low {
            return Some(self);
        }
        (height <= high).then(|| {
            let too_low = (i64::from(height - low) * i64::from(TILE) / i64::from(high - low)) as Fixed;
            if left < right {
                Self::new(self.left + too_low, self.right)
            } else {
                Self::new(self.left, self.right - too_low)
            }
        })
    }
}

/// Spans that do not touch, from left to right.
#[derive(Clone, Default)]
pub(super) struct Spans(Vec<Span>);

impl std::ops::Index<usize> for Spans {
    type Output = Span;

    fn index(&self, index: usize) -> &Span {
        &self.0[index]
    }
}

impl Spans {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn reset(&mut self, span: Span) {
        self.0.clear();
        self.0.push(span);
    }

    /// Becomes the parts of `open` that `hit` returns. It is asked about each column, with the
    /// positions at which the box overlaps that column.
    pub fn gather(&mut self, open: &Self, collider: &Collider<'_>, hit: impl Fn(i32, Span) -> Option<Span>) {
        self.0.clear();
        for &span in &open.0 {
            let (first, last) = span.columns(collider);
            for column in first..=last {
                let whole = Span::new(
                    column * TILE - collider.half_width + 1,
                    (column + 1) * TILE + collider.half_width - 1,
                );
                let Some(part) =
                    hit(column, whole).map(|part| part.meet(span)).filter(|part| !part.is_empty())
                else {
                    continue;
                };
                match self.0.last_mut() {
                    Some(last) if part.left <= last.right + 1 => {
                        *last = Span::new(last.left.min(part.left), last.right.max(part.right));
                    }
                    _ => self.0.push(part),
                }
            }
        }
    }

    pub fn remove_all(&mut self, parts: &Self) {
        parts.0.iter().for_each(|&part| self.remove(part));
    }

    pub fn remove(&mut self, part: Span) {
        while let Some(index) = self.0.iter().position(|span| !span.meet(part).is_empty()) {
            let whole = self.0.remove(index);
            for rest in [Span::new(part.right + 1, whole.right), Span::new(whole.left, part.left - 1)] {
                if !rest.is_empty() {
                    self.0.insert(index, rest);
                }
            }
        }
    }
}

/// The bounds of the positions that baking one spot has looked at.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub xs: Span,
    pub feet: Span,
}

impl Extent {
    pub fn at(x: Fixed, feet: Fixed) -> Self {
        Self { xs: Span::new(x, x), feet: Span::new(feet, feet) }
    }

    #[inline(always)]
    pub fn add(&mut self, x: Fixed, feet: Fixed) {
        self.xs = Span::new(self.xs.left.min(x), self.xs.right.max(x));
        self.feet = Span::new(self.feet.left.min(feet), self.feet.right.max(feet));
    }
}
