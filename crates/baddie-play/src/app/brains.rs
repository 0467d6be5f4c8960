//! Plays a brain file as it is typed, and saves it.

use std::path::Path;

use eframe::egui::Context;

use super::Playground;
use super::loading::Arrival;
use crate::editor::{PAUSE, Sheet};
use crate::files::{disk, save};
use crate::ui::browser::Purpose;

impl Playground {
    pub(super) fn follow_editor(&mut self, ctx: &Context) {
        let Some(editor) = self.session.as_mut().map(|session| &mut session.editor) else { return };
        if editor.sheets.iter().any(|sheet| sheet.typed_at.is_some()) {
            ctx.request_repaint_after_secs(PAUSE as f32 / 4.0);
        }
        if editor.try_out(ctx.input(|input| input.time)) {
            self.reload(Arrival::Choice);
        }
    }

    /// Saves the one that is shown, in its own file if it has one.
    pub(crate) fn save_brain(&mut self) {
        if self.source.is_none() {
            return self.browse(Purpose::SaveBrain, None);
        }
        let Some(session) = &mut self.session else { return };
        let Some(sheet) = session.editor.sheets.get_mut(session.editor.shown) else { return };
        let is_playing = sheet.typed_at.is_none() && sheet.error().is_none();
        let saved = sheet.save().map(|()| format!("Saved {}", save::name_of(&sheet.file.path)));
        if saved.is_ok() && is_playing {
            self.watch.accept(&sheet.file.path);
        }
        session.say(saved);
    }

    pub(super) fn save_brain_as(&mut self, path: &Path) -> Result<(), String> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let Some(sheet) = session.editor.sheets.get_mut(session.editor.shown) else { return Ok(()) };
        disk::write_whole(path, sheet.text.as_bytes())?;
        sheet.copied = Some(sheet.text.clone());
        session.say(Ok(format!("Saved {}", save::name_of(path))));
        Ok(())
    }

    /// The files that a save of the scene would write besides its own.
    pub(crate) fn unsaved_brains(&self) -> Vec<String> {
        let sheets = self.session.iter().filter(|_| self.source.is_some()).flat_map(|it| &it.editor.sheets);
        sheets.filter(|sheet| sheet.is_unsaved()).map(|sheet| save::name_of(&sheet.file.path)).collect()
    }

    /// Tries all that has been typed, since a scene cannot be saved with a brain that it could not read.
    pub(super) fn finish_typing(&mut self) -> Result<(), String> {
        let Some(editor) = self.session.as_mut().map(|session| &mut session.editor) else { return Ok(()) };
        let is_new = editor.try_out(f64::INFINITY);
        let complaint = editor.sheets.iter().filter(|sheet| sheet.is_unsaved()).find_map(Sheet::complaint);
        if is_new {
            self.reload(Arrival::Choice);
        }
        complaint.map_or(Ok(()), Err)
    }
}
