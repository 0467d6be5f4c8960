//! Every cell that can be seen from one cell.

mod bitmap;
mod shadows;
mod stencils;
mod window;

use super::cone::Cone;
use super::exact_range;
use super::terrain::{OPAQUE, Terrain};
use crate::base::fixed::{HALF, TILE, cell_of};
use crate::level::Planes;
use crate::{Cell, Facing, Flag, Level};
use bitmap::{Bitmap, span_bits};
use shadows::Caster;
use window::Window;

/// The cells of a level that are in view from one cell. Keep it, and later calls reuse its memory.
///
/// A cell is in view if its centre is in range and in [`line_of_sight`](super::line_of_sight) from
/// the viewer's centre, so two open cells always agree about each other. A cell that blocks sight is
/// also in view if it is in range, and the centre of the cell next to it, on a side that is turned
/// to the viewer, is in sight. The viewer's own cell is always in view.
///
/// ```
/// use baddie::{Level, senses::FieldOfView};
///
/// let level: Level = "..#.\n....".parse()?;
/// let mut view = FieldOfView::default();
/// view.compute(&level, [0, 0], 8.0);
/// assert!(view.contains([2, 0]) && !view.contains([3, 0]));
/// assert_eq!(view.cells().count(), 7);
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FieldOfView {
    window: Window,
    visible: Bitmap,
    walls: Bitmap,
    /// The centres that are in sight.
    lit: Bitmap,
    caster: Caster,
}

impl FieldOfView {
    /// Looks all round from a cell, as far as `range` tiles.
    pub fn compute(&mut self, level: &Level, from: impl Into<Cell>, range: f32) {
        let range = exact_range(range);
        self.window = Window::new(level, from.into(), cell_of(range as i32)).unwrap_or_default();
        if self.window.size == [0; 2] {
            return self.visible.reset([0; 2]);
        }
        self.light(level);
        self.add_faces_and_trim((range.pow(2) / i64::from(TILE).pow(2)) as i32);
    }

    /// The same, keeping only the cells whose centres are in a cone `degrees` wide, or on its edge.
    pub fn compute_cone(
        &mut self,
        level: &Level,
        from: impl Into<Cell>,
        range: f32,
        facing: Facing,
        degrees: f32,
    ) {
        self.compute(level, from, range);
        let cone = Cone::new(facing, degrees);
        let eye = self.window.eye;
        self.visible.retain(|[column, row]| cone.holds([column - eye[0], row - eye[1]]));
    }

    /// Whether a cell is in view.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.window.place_of(cell.into()).is_some_and(|place| self.visible.get(place))
    }

    /// The cells in view, each once, row by row as the viewer sees them.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.visible.cells().map(|place| self.window.cell_at(place))
    }

    /// Fills `walls` and `lit`.
    fn light(&mut self, level: &Level) {
        let Self { window, visible: surely_lit, walls, lit, caster } = self;
        let Window { first, size, eye, .. } = *window;
        let mut cast = |walls: &Bitmap, lit: &mut Bitmap| {
            if stencils::covers(size, eye) {
                stencils::cast(walls, size, eye, lit);
            } else {
                caster.cast(walls, size, eye, lit);
            }
        };
        let has_floors = level.uses(Planes::SHAPED) && level.any_wrapped(Planes::SHAPED, window.area());
        if has_floors {
            window.read(walls, |cell, count| {
                level.row_bits(OPAQUE, cell, count) & !level.row_bits(Planes::SHAPED, cell, count)
            });
            cast(walls, lit);
        }
        window.read(walls, |cell, count| level.row_bits(OPAQUE, cell, count));
        if !has_floors {
            return cast(walls, lit);
        }
        // Floors fill part of a cell. Only what is lit without them, and dark if they were whole,
        // needs a line of its own.
        cast(walls, surely_lit);
        let terrain = Terrain::new(level, Flag::BlocksSight);
        let from = [0, 1].map(|axis| (first[axis] + eye[axis]) * TILE + HALF);
        lit.retain(|place| {
            surely_lit.get(place)
                || terrain.is_clear(from, [0, 1].map(|axis| (place[axis] - eye[axis]) * TILE))
        });
    }

    /// Fills `visible` with the lit cells and the walls that they face, within a circle.
    fn add_faces_and_trim(&mut self, range_squared: i32) {
        let Self { window: Window { size, eye, .. }, visible, walls, lit, .. } = self;
        visible.reset(*size);
        let words = visible.words_per_row();
        let faces = visible.words_mut();
        let lit = &lit.words()[..faces.len()];
        let walls = &walls.words()[..faces.len()];
        for index in 0..words {
            let centre = eye[0] - 64 * index as i32;
            let right_side = span_bits(centre + 1, 63);
            let left_side = span_bits(0, centre - 1);
            for row in 0..size[1] {
                let at = row as usize * words + index;
                let down = row - eye[1];
                // A float's root is exact at this size, and quicker than `isqrt`.
                let reach = f64::from(range_squared - down * down).sqrt() as i32;
                let in_front = lit.get(at.wrapping_add_signed(-down.signum() as isize * words as isize));
                let on_left = lit[at] << 1 | if index > 0 { lit[at - 1] >> 63 } else { 0 };
                let on_right = lit[at] >> 1 | if index + 1 < words { lit[at + 1] << 63 } else { 0 };
                let faced = in_front.unwrap_or(&0) | on_left & right_side | on_right & left_side;
                faces[at] = (lit[at] | walls[at] & faced) & span_bits(centre - reach, centre + reach);
            }
        }
        if (0..2).all(|axis| (0..size[axis]).contains(&eye[axis])) {
            visible.fill(eye[1], eye[0], eye[0]);
        }
    }
}
