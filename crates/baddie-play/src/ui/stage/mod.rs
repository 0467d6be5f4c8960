//! The level on screen.

mod notes;
pub mod parts;
mod pointer;
mod scenery;

use eframe::egui::{Role, Sense, Ui, WidgetInfo};

use super::commands::Command;
use super::style::PAPER;
use crate::session::{Preferences, Session, Tool};

pub fn show(session: &mut Session, preferences: &Preferences, ui: &mut Ui, chosen: &mut Vec<Command>) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Level"));
    ui.painter().rect_filled(rect, 0, PAPER);
    if let Some(frame) = session.frame.as_ref().filter(|_| rect.is_positive()) {
        if session.camera.update(rect, frame, ui.input(|input| input.stable_dt).min(0.1)) {
            ui.ctx().request_repaint();
        }
        if let Some(chooser) = session.chooser.as_mut().filter(|_| session.tool == Tool::Meaning) {
            chooser.survey(&frame.level);
        }
        let pointed = pointer::follow(session, &response);
        let cell = pointed.map(|point| session.camera.cell(point));
        session.study(ui.ctx(), preferences, cell.filter(|_| session.tool == Tool::Select));
        scenery::paint(session, &ui.painter_at(rect), cell);
        pointed.into_iter().for_each(|point| notes::at_pointer(session, ui, point));
    }
    notes::show(session, ui, rect, chosen);
}
