//! What the canvas shows, in words, for a page's title and for screen readers.

use super::Playground;
use crate::editor::Sheet;
use crate::ui;

impl Playground {
    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// All that is being told to the user. It changes seldom enough to be read aloud.
    pub(crate) fn news(&self) -> String {
        let mut lines = Vec::from_iter(self.error.iter().chain(&self.warnings).cloned());
        lines.extend(self.slow_file().map(|name| format!("Reading {name}…")));
        if let Some(session) = &self.session {
            lines.extend(session.failure.clone());
            lines.extend(session.frame.as_ref().and_then(|frame| frame.ending.clone()));
            lines.extend(session.busy().or(ui::status(session)).map(String::from));
            lines.extend(session.editor.sheet().and_then(Sheet::complaint));
            lines.extend(session.findings.answer.iter().flatten().map(|findings| findings.summary.clone()));
            lines.extend(session.toast.iter().map(|toast| toast.note.clone().unwrap_or_else(|words| words)));
        }
        lines.join("\n")
    }

    /// The tick, and where the player and the selected actor are.
    pub(crate) fn description(&self) -> String {
        let Some(frame) = self.session.as_ref().and_then(|session| session.frame.as_ref()) else {
            return "The gallery of scenes.".into();
        };
        let mut sentences = vec![format!("Tick {}.", frame.now)];
        sentences.extend(self.player_cell().map(|cell| format!("The player is at {cell}.")));
        let selected = frame.selected.iter().map(|detail| &detail.actor);
        sentences.extend(
            selected.map(|it| format!("{} is at {}, in state {}.", it.name(), it.cell(), it.state())),
        );
        sentences.join(" ")
    }
}
