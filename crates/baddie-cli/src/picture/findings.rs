//! How a check's findings look. Each kind has its own dashes and a numbered tag, as well as a colour.

use baddie::Cell;
use baddie::check::Kind;

use super::drawing::Drawing;
use super::theme::*;
use super::view::View;

/// A colour for the ground of some cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Reachable,
    Of(Kind),
}

impl Tint {
    pub(super) fn draw(self, drawing: &mut Drawing, view: &View, cells: &[Cell]) {
        let colour = match self {
            Self::Reachable => GREEN.toward(SKY, 0.8),
            Self::Of(kind) => finding_pen(kind.name()).colour.toward(SKY, 0.6),
        };
        // With tiny tiles, one column stands for all those in its pixel.
        let step = (1.0 / view.scale).ceil() as i32;
        let runs = cells.chunk_by(|a, b| (a.column, a.row + 1) == (b.column, b.row));
        for run in runs.filter(|run| run[0].column % step == 0) {
            let Cell { column, row } = run[0];
            let [from, to] = [[column, row], [column + step, row + run.len() as i32]];
            drawing.block(
                view.pixel(from.map(|part| part as f32)),
                view.pixel(to.map(|part| part as f32)),
                colour,
            );
        }
    }
}
