//! Following a line through the tiles.

use super::line::{Along, Contact, Line};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, cell_of};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::{Cell, Flag, Level, Tile, Wrap};

pub(super) const OPAQUE: Planes = Planes::of(Flag::BlocksSight);

/// The tiles of a level that have one flag.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    level: &'a Level,
    planes: Planes,
}

impl<'a> Terrain<'a> {
    pub fn new(level: &'a Level, flag: Flag) -> Self {
        Self { level, planes: Planes::of(flag) }
    }

    /// Whether nothing stops the line that goes `offset` from a point.
    pub fn is_clear(self, from: [Fixed; 2], offset: [Fixed; 2]) -> bool {
        Line::segment(from, offset).is_none_or(|line| self.first_stop(&line).is_none())
    }

    /// Where the line is first stopped, and by which cell of the level. Of two at once, it is the
    /// upper, then the left.
    pub fn first_stop(self, line: &Line) -> Option<(Along, Cell)> {
        let axis = line.main_axis();
        let span_across = line.span_across();
        let cells = |(low, high): (i64, i64)| (cell_of(low as Fixed), cell_of(high as Fixed));
        let (mut first, mut last) = cells(line.span(axis));
        if !self.level.wrap().joins(axis) {
            (first, last) = (first.max(0), last.min(self.level.sides()[axis] - 1));
        }
        let (along, row, column) = (0..=last - first).find_map(|count| {
            let strip = if line.step[axis] > 0 { first + count } else { last - count };
            let (low, high) = Rect::block(Cell::new(strip, strip), [1, 1]).span(axis);
            let across = cells(span_across((low.into(), high.into())));
            let area =
                if axis == 0 { Area::new((strip, strip), across) } else { Area::new(across, (strip, strip)) };
            if self.any(area) { self.first_stop_in(line, area) } else { None }
        })?;
        Some((along, self.level.wrapped([column, row])?))
    }

    #[inline(always)]
    fn any(self, area: Area) -> bool {
        // The usual case is spelt out, since a constant plane is read with one load.
        if self.planes == OPAQUE && self.level.wrap() == Wrap::None {
            self.level.any(OPAQUE, area)
        } else {
            self.level.any_wrapped(self.planes, area)
        }
    }

    /// The place, the row and the column, which is the order that breaks ties.
    fn first_stop_in(self, line: &Line, area: Area) -> Option<(Along, i32, i32)> {
        let stop_at = |cell: Cell| {
            let contact = self.contact(line, cell)?;
            if contact.stops() {
                return Some((contact.enter, cell.row, cell.column));
            }
            // A tile that is only grazed may still form a seam with a neighbour.
            let around = Area::new((cell.column, cell.column), (cell.row, cell.row)).grown(1, 1);
            let seams = around.cells().filter_map(|other| {
                let touch = self.contact(line, other).filter(|touch| !touch.stops())?;
                let seam = line.shared(contact, touch).filter(|seam| seam.stops())?;
                let (row, column) = (cell.row, cell.column).min((other.row, other.column));
                Some((seam.enter, row, column))
            });
            seams.min()
        };
        area.cells().filter_map(stop_at).min()
    }

    fn contact(self, line: &Line, cell: Cell) -> Option<Contact> {
        let inside = self.level.wrapped(cell)?;
        if self.level.row_bits(self.planes, inside, 1) == 0 {
            return None;
        }
        let floor = if let Tile::Floor(floor) = self.level.tile(inside) { Some(floor) } else { None };
        line.contact(Rect::block(cell, [1, 1]), floor)
    }
}
