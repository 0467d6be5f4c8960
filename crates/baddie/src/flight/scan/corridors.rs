//! The search for clear bands of rows.

use std::ops::Range;

use super::{Rows, word};
use crate::base::fixed::{Fixed, TILE, cell_of, from_tiles, to_tiles};
use crate::base::rect::Rect;
use crate::flight::ScanParams;
use crate::flight::motor::nose;
use crate::level::Planes;
use crate::{Level, Observation};

/// A band of clear rows that a ship fits in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corridor {
    top: i32,
    end: i32,
    /// The least and the greatest move down that leave the ship fully inside.
    fit: (Fixed, Fixed),
}

impl Corridor {
    #[inline]
    pub(super) fn new(rows: Range<i32>, ship: Rect) -> Self {
        Self {
            top: rows.start,
            end: rows.end,
            fit: (rows.start * TILE - ship.top, rows.end * TILE - ship.bottom),
        }
    }

    /// Its rows. Those of one that is reached across a joined edge are counted on past that edge.
    #[inline]
    pub fn rows(&self) -> Range<i32> {
        self.top..self.end
    }

    /// How far the ship must move to be fully inside: negative for up, and 0 if it is there.
    #[inline]
    pub fn offset(&self) -> f32 {
        to_tiles(self.entry())
    }

    #[inline]
    pub(in crate::flight) fn entry(&self) -> Fixed {
        self.fit.0.max(0).min(self.fit.1)
    }

    /// How much further than its entry a ship goes, to leave `clearance` behind it.
    pub(in crate::flight) fn inset(&self, clearance: Fixed) -> Fixed {
        self.entry().signum() * clearance.min((self.fit.1 - self.fit.0) / 2)
    }
}

/// The corridors, nearest first and upward on a tie. Where top and bottom are joined, each is listed
/// once upward and once downward.
///
/// A corridor is a band of at least `corridor_rows` rows, and at least the ship's height, with
/// nothing in it: across the whole field, or from the ship's tail to `corridor_length` ahead.
#[inline]
pub fn corridors<'a>(
    level: &'a Level,
    ship: &Observation,
    params: &ScanParams,
) -> impl Iterator<Item = Corridor> + use<'a> {
    Search::of(level, ship, params).corridors()
}

/// Of the bands that are just tall enough for a corridor, the one that stays clear for longest from
/// the ship's tail onward. On a tie it is the nearest, and then the upper.
pub fn longest_band(level: &Level, ship: &Observation, params: &ScanParams) -> Option<Corridor> {
    Search::of(level, ship, params).longest(|_| true)
}

/// One ship's search.
#[derive(Clone, Copy)]
pub(in crate::flight) struct Search<'a> {
    level: &'a Level,
    ship: Rect,
    way: i32,
    fewest_rows: i32,
    length: Option<Fixed>,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(level: &'a Level, ship: Rect, way: i32, params: &ScanParams) -> Self {
        let own_rows = cell_of(ship.bottom - ship.top + TILE - 1).max(1);
        let fewest_rows = own_rows.max(params.corridor_rows.min(Level::MAX_SIDE as u32 + 1) as i32);
        Self {
            level,
            ship,
            way,
            fewest_rows,
            length: params.corridor_length.map(|length| from_tiles(length).max(0)),
        }
    }

    #[inline]
    fn of(level: &'a Level, ship: &Observation, params: &ScanParams) -> Self {
        Self::new(level, ship.rect(), nose(ship.facing), params)
    }

    /// The stretch that a corridor must be clear for, or `None` for the whole field.
    #[inline]
    pub fn stretch(&self) -> Option<Rect> {
        self.length.map(|length| self.ship.swept([self.way * length, 0]))
    }

    #[inline]
    pub fn corridors(self) -> impl Iterator<Item = Corridor> + use<'a> {
        let mut is_first = true;
        let mut known = 0;
        let mut rest = None;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                // Most callers want only the nearest.
                if std::mem::take(&mut is_first)
                    && self.length.is_none()
                    && !self.level.wrap().joins(1)
                    && let Some(rows) = word::nearest(self.level, self.ship, self.fewest_rows)
                {
                    known = 1;
                    return Some(Corridor::new(rows, self.ship));
                }
                std::hint::cold_path();
                // Lending out a copy lets the compiler keep the rest of this in registers.
                let mut others = rest.take().unwrap_or_else(move || self.by_rows().skip(known));
                let next = others.next();
                rest = Some(others);
                Some(Corridor::new(next?.rows(), self.ship))
            },
        )
    }

    /// The same, by scans outward from the ship.
    pub(super) fn by_rows(self) -> impl Iterator<Item = Corridor> + use<'a> {
        let Self { level, ship, fewest_rows, .. } = self;
        let rows = self.stretch().map_or(Rows::whole(level), |stretch| Rows::over(level, stretch.cells()));
        let height = level.height();
        let wraps = level.wrap().joins(1);
        let home = if wraps { cell_of(ship.top) } else { cell_of(ship.top).clamp(0, height - 1) };
        // The band that holds the ship's top row is the first of those upward.
        let most = if wraps { height } else { height - home };
        let mut split = home + rows.run(false, (home, 1), most);
        let mut ends = if wraps { [split - 1 - height, split + height] } else { [-1, height] };
        if wraps && split == home + height {
            // Nothing is blocked, so there is one band, with the ship in its middle.
            split = home + height - (height - (ship.cells().bottom - home + 1)).max(0) / 2;
            ends = [split - 1 - height, split];
        }
        let mut cursors = [split - 1, split];
        let mut found: [Option<Corridor>; 2] = [None; 2];
        std::iter::from_fn(move || {
            for (side, way) in [(0, -1), (1, 1)] {
                while found[side].is_none()
                    && let Some(band) = rows.next_band(&mut cursors[side], way, ends[side])
                {
                    found[side] = (band.end - band.start >= fewest_rows).then(|| Corridor::new(band, ship));
                }
            }
            let [up, down] =
                found.map(|corridor| corridor.map_or(Fixed::MAX, |corridor| corridor.entry().abs()));
            found[usize::from(down < up)].take()
        })
    }

    /// The longest band of those that are accepted. It asks only about one that is the best so far.
    pub fn longest(self, mut accept: impl FnMut(&Corridor) -> bool) -> Option<Corridor> {
        let Self { level, ship, way, fewest_rows, .. } = self;
        let cells = ship.cells();
        let height = level.height();
        if fewest_rows > height {
            return None;
        }
        let tail = if way < 0 { cells.right } else { cells.left };
        let most =
            self.stretch().map_or(level.width(), |stretch| stretch.cells().right - stretch.cells().left + 1);
        let tops = if level.wrap().joins(1) {
            cells.top - (height + fewest_rows) / 2..=cells.top + height / 2 + 1
        } else {
            0..=height - fewest_rows
        };
        let mut best = None;
        for top in tops {
            let clear = level.clear_columns(Planes::CRASH, (top, top + fewest_rows - 1), (tail, way), most);
            let band = Corridor::new(top..top + fewest_rows, ship);
            let rank = (clear, -band.entry().abs());
            if clear > 0 && best.is_none_or(|(known, _)| rank > known) && accept(&band) {
                best = Some((rank, band));
            }
        }
        best.map(|(_, band)| band)
    }
}
