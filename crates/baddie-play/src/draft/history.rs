//! Undo and redo.

use baddie::Error;
use baddie_files::Scene;

use super::Draft;
use crate::worker::Shared;

const MOST_UNDOS: usize = 500;

/// A draft with its past and future.
pub struct History {
    pub draft: Shared<Draft>,
    saved: Shared<Draft>,
    undone: Vec<Shared<Draft>>,
    done: Vec<Shared<Draft>>,
    /// Whether the next change belongs to the same stroke or drag as the last.
    is_mid_gesture: bool,
}

impl History {
    pub fn new(scene: Scene) -> Self {
        let draft = Shared::from(Draft::new(scene));
        Self { saved: draft.clone(), draft, undone: Vec::new(), done: Vec::new(), is_mid_gesture: false }
    }

    /// Changes the draft, unless `change` fails.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> Result<T, Error>) -> Result<T, Error> {
        let mut draft = Draft::clone(&self.draft);
        let result = change(&mut draft)?;
        let old = std::mem::replace(&mut self.draft, draft.into());
        if !std::mem::replace(&mut self.is_mid_gesture, true) {
            self.done.push(old);
            self.done.drain(..self.done.len().saturating_sub(MOST_UNDOS));
        }
        self.undone.clear();
        Ok(result)
    }

    /// Carries the edits that are not saved, and the way back through them, over to a scene that was read again.
    pub fn rebase(&mut self, scene: Scene) {
        let new = Shared::from(Draft::new(scene));
        for draft in self.done.iter_mut().chain(&mut self.undone).chain([&mut self.draft]) {
            *draft = if *draft == self.saved { new.clone() } else { draft.rebased(&self.saved, &new).into() };
        }
        self.saved = new;
    }

    pub fn end_gesture(&mut self) {
        self.is_mid_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.done.pop().map(|draft| std::mem::replace(&mut self.draft, draft)));
        self.end_gesture();
    }

    pub fn redo(&mut self) {
        self.done.extend(self.undone.pop().map(|draft| std::mem::replace(&mut self.draft, draft)));
        self.end_gesture();
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.draft.clone();
    }
}
