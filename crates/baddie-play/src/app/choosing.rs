//! Reads the level again as the user chooses, and saves the choice as a legend.

use std::path::{Path, PathBuf};

use super::Playground;
use super::loading::Arrival;
use crate::chooser::Chooser;
use crate::files::{disk, save};
use crate::session::Tab;

impl Playground {
    pub(crate) fn chooser(&self) -> Option<&Chooser> {
        self.session.as_ref()?.chooser.as_ref()
    }

    pub(crate) fn show_legend(&mut self) {
        (self.preferences.tab, self.preferences.shows_panel) = (Tab::Legend, Some(true));
    }

    pub(super) fn follow_choice(&mut self) {
        let Some((source, session)) = self.source.as_mut().zip(self.session.as_ref()) else { return };
        let Some(chooser) = session.chooser.as_ref().filter(|chooser| chooser.choice != source.choice) else {
            return;
        };
        source.choice.clone_from(&chooser.choice);
        // Naming a player could make another level the first that has one.
        if !chooser.reading.outline.levels.is_empty() {
            source.options.level_name = session.draft().map(|draft| draft.base.level.name.clone());
        }
        self.reload(Arrival::Choice);
    }

    /// A legend that was saved here may be saved again, until someone else writes in it.
    pub(super) fn own_legend(&self) -> Option<&PathBuf> {
        let (path, text) = self.chooser()?.written.as_ref()?;
        disk::read_text(&disk::files(), path).is_ok_and(|now| now == *text).then_some(path)
    }

    pub(super) fn save_legend(&mut self, path: &Path) -> Result<(), String> {
        let Some((source, session)) = self.source.as_mut().zip(self.session.as_mut()) else { return Ok(()) };
        let chooser = session.chooser.as_mut().ok_or("This level takes no legend.")?;
        let legend = chooser.legend().clone();
        let name = save::name_of(path);
        let text = legend.to_toml();
        disk::write_whole(path, text.as_bytes())?;
        chooser.settle();
        (chooser.written, chooser.is_unlinked) = (Some((path.into(), text)), source.is_scene());
        (chooser.reading.legend, source.legend, source.choice) = (legend, Some(path.into()), None);
        let use_it = if crate::IN_BROWSER { "Drop it with the level, or use" } else { "Read the level with" };
        session.say(Ok(format!("Saved {name}. {use_it} --legend {name}")));
        self.watch.accept(path);
        self.reload(Arrival::Choice);
        Ok(())
    }
}
