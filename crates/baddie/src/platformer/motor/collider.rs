//! A box against the terrain.
//!
//! A box is placed by the middle of its bottom edge, `x` and `feet`. It rests on the highest ground
//! under any part of it, so it never overlaps a slope or the solid at a slope's end.

use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::level::{Floor, Level, Planes, Tile};

/// The highest lip that a walking body steps over, which forgives slopes drawn a pixel apart.
pub(crate) const STEP: Fixed = TILE / 16;

const OBSTACLES: Planes = Planes::FULL.or(Planes::SHAPED);

/// The highest ground under a box.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub y: Fixed,
    /// The way that a body slides off it, or 0 if it can stand.
    pub slide: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Collider<'a> {
    pub level: &'a Level,
    pub half_width: Fixed,
    pub height: Fixed,
    /// The steepest walkable floor, as the difference between its two heights.
    pub max_rise: u8,
}

impl Collider<'_> {
    #[inline(always)]
    pub fn columns(&self, x: Fixed) -> (i32, i32) {
        (cell_of(x - self.half_width), cell_of(x + self.half_width - 1))
    }

    #[inline(always)]
    pub fn rows(&self, feet: Fixed) -> (i32, i32) {
        (cell_of(feet - self.height), cell_of(feet - 1))
    }

    #[inline(always)]
    pub fn touches_hazard(&self, x: Fixed, feet: Fixed) -> bool {
        self.level.uses(Planes::HAZARD)
            && self.level.any(Planes::HAZARD, Area::new(self.columns(x), self.rows(feet)))
    }

    #[inline(always)]
    pub fn in_pit(&self, feet: Fixed) -> bool {
        feet - self.height >= self.level.height() * TILE
    }

    /// Whether a ladder crosses the box's centre line.
    pub fn on_ladder(&self, x: Fixed, feet: Fixed) -> bool {
        self.level.any(Planes::LADDER, Area::new((cell_of(x), cell_of(x)), self.rows(feet)))
    }

    pub fn ladder_underfoot(&self, x: Fixed, feet: Fixed) -> bool {
        self.level.tile([cell_of(x), cell_of(feet)]) == Tile::Ladder
    }

    /// Whether the box is clear of solids and of the level's sides.
    pub fn fits(&self, x: Fixed, feet: Fixed) -> bool {
        let columns = self.columns(x);
        let (top, bottom) = self.rows(feet);
        columns.0 >= 0
            && columns.1 < self.level.width()
            && (top >= 0 || !self.level.has_ceiling())
            && !self.level.any(Planes::FULL, Area::new(columns, (top, bottom)))
            && (!self.level.uses(Planes::SHAPED)
                || !self.level.any(Planes::SHAPED, Area::new(columns, (top, bottom - 1)))
                    && self.highest_floor(x, bottom).is_none_or(|ground| ground.y >= feet))
    }

    /// The first ground from `feet` down to `feet + reach`.
    #[inline(always)]
    pub fn ground(&self, x: Fixed, feet: Fixed, reach: Fixed, one_ways: bool) -> Option<Ground> {
        let shaped = self.level.uses(Planes::SHAPED);
        // Only a floor can lie within the row that the feet are already in.
        for row in cell_of(feet - 1) + i32::from(!shaped)..cell_of(feet + reach) + 1 {
            let area = Area::new(self.columns(x), (row, row));
            if row * TILE >= feet
                && (self.level.any(Planes::FULL, area) || one_ways && self.level.any(Planes::ONE_WAY, area))
            {
                return Some(Ground { y: row * TILE, slide: 0 });
            }
            if shaped
                && self.level.any(Planes::SHAPED, area)
                && let Some(ground) = self.highest_floor(x, row)
                && (feet..=feet + reach).contains(&ground.y)
                && ground.y < (row + 1) * TILE
            {
                return Some(ground);
            }
        }
        None
    }

    /// Whether the box rests on ground that it can stand on.
    pub fn is_supported(&self, x: Fixed, feet: Fixed) -> bool {
        self.ground(x, feet, 0, true).is_some_and(|ground| ground.slide == 0)
    }

    /// Where the feet are if the head meets a ceiling within `rise`.
    #[inline(always)]
    pub fn ceiling(&self, x: Fixed, feet: Fixed, rise: Fixed) -> Option<Fixed> {
        let head = feet - self.height;
        let blocked = |&row: &i32| {
            self.level.any(OBSTACLES, Area::new(self.columns(x), (row, row)))
                || row < 0 && self.level.has_ceiling()
        };
        (cell_of(head - rise)..cell_of(head)).rev().find(blocked).map(|row| (row + 1) * TILE + self.height)
    }

    /// Moves sideways by up to half a tile, riding up walkable slopes, and down them too if
    /// `grounded`. It stops short of `x + dx` at a wall.
    #[inline(always)]
    pub fn slide(&self, x: Fixed, feet: Fixed, dx: Fixed, grounded: bool) -> (Fixed, Fixed) {
        let side = usize::from(dx > 0);
        let leading = |x: Fixed| <[i32; 2]>::from(self.columns(x))[side];
        let column = leading(x + dx);
        let contact = [(column + 1) * TILE + self.half_width, column * TILE - self.half_width][side];
        let enters = column != leading(x);
        if self.level.uses(Planes::SHAPED)
            && self.level.any(Planes::SHAPED, Area::new(self.columns(x), self.rows(feet)).grown(1, 1))
        {
            return self.slide_over_floors((x, feet), x + dx, enters.then_some(contact), grounded);
        }
        let blocked = enters
            && (!(0..self.level.width()).contains(&column)
                || self.level.any(Planes::FULL, Area::new((column, column), self.rows(feet))));
        (if blocked { contact } else { x + dx }, feet)
    }

    /// Splits the move where the box enters a column, so that a lip stops it at any speed.
    #[inline(never)]
    fn slide_over_floors(
        &self,
        from: (Fixed, Fixed),
        to: Fixed,
        contact: Option<Fixed>,
        grounded: bool,
    ) -> (Fixed, Fixed) {
        let (mut x, mut feet) = from;
        let stops = contact.map_or([to; 3], |contact| [contact, contact + (to - x).signum(), to]);
        for stop in stops {
            let step = if grounded || feet < from.1 { STEP } else { 1 };
            let ride = |to: Fixed| self.ride(to, feet, (to - x).abs() + step);
            let reached =
                if ride(stop).is_some() { stop } else { last_where(x, stop, |to| ride(to).is_some()) };
            (x, feet) = (reached, ride(reached).unwrap_or(feet));
            if reached != stop {
                break;
            }
        }
        let below = self.ground(x, feet, (x - from.0).abs() + STEP, true);
        (x, below.filter(|ground| grounded && ground.slide == 0).map_or(feet, |ground| ground.y))
    }

    /// The feet of a box moved to `x` and lifted by at most `lift` onto walkable ground.
    fn ride(&self, x: Fixed, feet: Fixed, lift: Fixed) -> Option<Fixed> {
        if self.fits(x, feet) {
            return Some(feet);
        }
        let ground = self.ground(x, feet - lift, lift, false)?;
        (ground.slide == 0 && self.fits(x, ground.y)).then_some(ground.y)
    }

    /// The highest point under the box of the floors in one row.
    pub fn highest_floor(&self, x: Fixed, row: i32) -> Option<Ground> {
        let (left, right) = self.columns(x);
        let floors = (left..=right).filter_map(|column| match self.level.tile([column, row]) {
            Tile::Floor(floor) => Some(self.floor_under(x, column, row, floor)),
            _ => None,
        });
        floors.min_by_key(|ground| (ground.y, ground.slide.abs()))
    }

    fn floor_under(&self, x: Fixed, column: i32, row: i32, floor: Floor) -> Ground {
        let rise = floor.left.abs_diff(floor.right);
        let steps = i32::from(Floor::STEPS);
        let (downhill, from_low_side) = if floor.left < floor.right {
            (-1, x + self.half_width - column * TILE)
        } else {
            (1, (column + 1) * TILE - (x - self.half_width))
        };
        // Rounding up keeps the box out of the floor.
        let scaled =
            i32::from(floor.left.min(floor.right)) * TILE + i32::from(rise) * from_low_side.min(TILE);
        let height = (scaled + steps - 1) / steps;
        // A box that covers the high side rests on that corner, however steep the face.
        let steep = rise > self.max_rise && from_low_side < TILE;
        Ground { y: (row + 1) * TILE - height, slide: if steep { downhill } else { 0 } }
    }
}

/// Bisects for the last value that passes, on the way from `good`, which does, to `bad`.
pub(crate) fn last_where(mut good: Fixed, mut bad: Fixed, passes: impl Fn(Fixed) -> bool) -> Fixed {
    while (bad - good).abs() > 1 {
        let middle = good + (bad - good) / 2;
        if passes(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    good
}
