//! Shows what the level's file has in each cell, and lets the user click it.

use baddie::Cell;
use eframe::egui::ecolor::Hsva;
use eframe::egui::{Color32, Painter, Rect, Shape, StrokeKind, Vec2};

use crate::chooser::{Chooser, Target};
use crate::session::Session;
use crate::ui::style::{INK, PAPER};

/// With smaller cells, in points, only what is pointed at is shown.
const SMALLEST: f32 = 7.0;

/// The golden ratio keeps neighbours apart, however many there are.
pub fn colour(chooser: &Chooser, Target { layer, part }: Target) -> Color32 {
    let behind = chooser.reading.outline.layers.iter().take(layer as usize).map(|layer| layer.parts.len());
    let number = behind.sum::<usize>() + part.unwrap_or(0) as usize;
    Hsva::new((0.08 + 0.618 * number as f32).fract(), 0.8, 0.85, 1.0).into()
}

/// With Shift, the pointer takes the whole layer.
pub fn follow(session: &mut Session, cell: Cell, is_clicked: bool, takes_layer: bool) {
    let Some((chooser, frame)) = session.chooser.as_mut().zip(session.frame.as_ref()) else { return };
    let target = chooser.at(&frame.level, cell);
    chooser.pointed = target.map(|target| Target { part: target.part.filter(|_| !takes_layer), ..target });
    chooser.pointed.filter(|_| is_clicked).into_iter().for_each(|target| chooser.paint(target));
}

pub fn name(chooser: &Chooser) -> Option<String> {
    let target = chooser.pointed?;
    let layer = &chooser.part(Target { part: None, ..target })?.name;
    Some(match target.part {
        Some(_) => format!("{}, on {layer}", chooser.part(target)?.name),
        None => format!("All of {layer}"),
    })
}

/// Each cell has a chip in the colour of its part, so that what is read as empty can be seen too.
pub fn paint(session: &Session, painter: &Painter) {
    let Some((chooser, frame)) = session.chooser.as_ref().zip(session.frame.as_ref()) else { return };
    let camera = &session.camera;
    let [first, last] = session.camera.area();
    let square = |cell: Cell, share| {
        Rect::from_center_size(camera.point(cell.centre()), Vec2::splat(share * camera.scale))
    };
    let rows = (first.row..=last.row).filter(|_| camera.scale >= SMALLEST);
    for cell in rows.flat_map(|row| (first.column..=last.column).map(move |column| Cell::new(column, row))) {
        if let Some(target) = chooser.at(&frame.level, cell) {
            painter.rect(square(cell, 0.3), 0, colour(chooser, target), (0.5, PAPER), StrokeKind::Outside);
        }
    }
    let cells =
        chooser.pointed.and_then(|target| chooser.part(target)).into_iter().flat_map(|part| &part.cells);
    let seen = cells.map(|&cell| square(cell, 1.0)).filter(|rect| rect.intersects(painter.clip_rect()));
    painter.extend(seen.map(|rect| Shape::rect_filled(rect, 0, INK.gamma_multiply(0.3))));
}
