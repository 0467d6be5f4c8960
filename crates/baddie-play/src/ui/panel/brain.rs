//! The editor of the scene's brain files.

use baddie::Brain;
use eframe::egui::{Align, Button, ComboBox, Label, Layout, Panel, RichText, ScrollArea, Ui};

use super::code;
use crate::editor::Sheet;
use crate::files::save::name_of;
use crate::session::Session;
use crate::ui::commands::Command;
use crate::ui::style::{PAPER, SOFT_INK};

/// Scenes of the gallery whose brain files are good to start on.
const SAMPLES: [&str; 4] = ["walker", "archer", "charger", "sentry"];

/// Returns the scene of the gallery that was picked.
pub fn show(session: &mut Session, ui: &mut Ui, chosen: &mut Vec<Command>) -> Option<&'static str> {
    if session.editor.sheets.is_empty() {
        ui.label("The enemies here have built-in brains, which the Tune tab adjusts.");
        ui.add_space(6.0);
        ui.weak("Others are short files of states, which you can rewrite here while they run. Try one:");
        let buttons = |ui: &mut Ui| SAMPLES.map(|name| ui.button(name).clicked().then_some(name));
        return ui.horizontal_wrapped(buttons).inner.into_iter().flatten().next();
    }
    follow_selection(session);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| header(session, ui, chosen))
    });
    let sheet = session.editor.sheets.get_mut(session.editor.shown)?;
    Panel::bottom("verdict")
        .resizable(false)
        .frame(eframe::egui::Frame::new().inner_margin(3))
        .show(ui, |ui| verdict(sheet, ui));
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 4, PAPER);
    ScrollArea::vertical().id_salt(&sheet.file.path).auto_shrink(false).show(ui, |ui| {
        // They are about an earlier text, whose lines may have moved.
        let remarks = if sheet.typed_at.is_some() { &[][..] } else { &sheet.remarks };
        if code::show(ui, &mut sheet.text, remarks).changed() {
            sheet.typed_at = Some(ui.input(|input| input.time));
            ui.ctx().request_repaint();
        }
    });
    None
}

/// Turns to the file of an actor when that is selected.
fn follow_selection(session: &mut Session) {
    let Some(detail) = session.frame.as_ref().and_then(|frame| frame.selected.as_ref()) else { return };
    let editor = &mut session.editor;
    if editor.followed.as_deref() != Some(detail.actor.name()) {
        editor.followed = Some(detail.actor.name().into());
        let name = detail.actor.brain().and_then(Brain::blueprint).map(|blueprint| blueprint.name());
        let own = editor.sheets.iter().position(|sheet| Some(sheet.file.name) == name);
        editor.shown = own.unwrap_or(editor.shown);
    }
}

/// From right to left.
fn header(session: &mut Session, ui: &mut Ui, chosen: &mut Vec<Command>) {
    let editor = &mut session.editor;
    let save = if crate::IN_BROWSER { "Download" } else { "Save file" };
    chosen.extend(ui.button(save).clicked().then_some(Command::SaveBrain));
    let Some(sheet) = editor.sheets.get_mut(editor.shown) else { return };
    if ui.add_enabled(sheet.is_edited(), Button::new("Revert")).clicked() {
        sheet.revert();
    }
    let label = |sheet: &Sheet| {
        format!("{}{}", name_of(&sheet.file.path), if sheet.is_unsaved() { " *" } else { "" })
    };
    let shown = RichText::new(label(sheet)).monospace();
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        if editor.sheets.len() == 1 {
            ui.add(Label::new(shown).truncate());
            return;
        }
        ComboBox::from_id_salt("brain file").truncate().selected_text(shown).show_ui(ui, |ui| {
            for (index, sheet) in editor.sheets.iter().enumerate() {
                ui.selectable_value(&mut editor.shown, index, label(sheet));
            }
        });
    });
}

/// One line that is always in view, wherever the text is scrolled to.
fn verdict(sheet: &Sheet, ui: &mut Ui) {
    let (ink, words) = match sheet.remarks.first() {
        _ if sheet.typed_at.is_some() => (SOFT_INK, "…".into()),
        Some(remark) => {
            let place =
                remark.place.map_or(String::new(), |[line, column]| format!("Line {line}:{column}: "));
            (code::ink(remark), format!("{place}{}", remark.words))
        }
        None if sheet.is_edited() => (SOFT_INK, "No errors.".into()),
        None => (SOFT_INK, "Change it, and the scene restarts with your version.".into()),
    };
    ui.add(Label::new(RichText::new(words).color(ink)).truncate());
}
