//! Saves what is open.

use std::path::{Path, PathBuf};

use super::{Departure, Dialog, Playground};
use crate::engine::Order;
use crate::files::open::Source;
use crate::files::watch::Watch;
use crate::files::{save, save_scene};
use crate::session::Session;
use crate::ui::browser::{Browser, Purpose};

impl Playground {
    /// Saves a scene file in place, and asks for a name for anything else.
    pub(crate) fn save(&mut self, then: Option<Departure>) {
        let Some(own) = self.source.as_ref().filter(|source| source.is_scene()) else {
            return self.browse(Purpose::SaveScene, then);
        };
        match save::target(&own.path, "toml", &self.protected_files()).and_then(|path| self.save_scene(&path))
        {
            Ok(()) => then.into_iter().for_each(|departure| self.depart(departure)),
            Err(error) => self.dialog = Some(Dialog::NotSaved(error, then)),
        }
    }

    pub(crate) fn browse(&mut self, purpose: Purpose, then: Option<Departure>) {
        let folder = self.source.as_ref().map_or(Path::new("."), |source| save::folder_of(&source.path));
        let title = self.session.as_ref().map_or("", |session| &session.title);
        self.dialog = Some(Dialog::Browse(Browser::new(purpose, folder, title), then));
    }

    /// The files that no save may replace: all that were read, but for a scene file itself.
    pub(crate) fn protected_files(&self) -> Vec<PathBuf> {
        let own = self.source.as_ref().filter(|source| source.is_scene()).map(|source| &source.path);
        let files = self.session.iter().flat_map(|session| &session.files);
        files.filter(|&file| Some(file) != own).cloned().collect()
    }

    /// Does what the browser was opened for.
    pub(crate) fn use_path(&mut self, purpose: Purpose, path: PathBuf) -> Result<(), String> {
        match (purpose, &mut self.session) {
            (Purpose::SaveScene, Some(_)) => self.save_scene(&path)?,
            (Purpose::SaveRecording, Some(session)) => session.order(Order::SaveRecording(path)),
            _ => self.leave(Departure::Open(Box::new(path.into()))),
        }
        Ok(())
    }

    fn save_scene(&mut self, path: &Path) -> Result<(), String> {
        let is_in_place = self.source.as_ref().is_some_and(|source| save::is_same_file(&source.path, path));
        // Under another name, the last good version can be saved whatever has become of its files.
        self.catch_up().or_else(|cause| if is_in_place { Err(cause) } else { Ok(()) })?;
        let scene = self.session.as_ref().and_then(Session::scene);
        let (scene, session) =
            scene.zip(self.session.as_mut()).ok_or("A recording holds no scene to save.")?;
        let saved = save_scene::save(&scene, path, self.source.as_ref(), &session.files)?;
        session.history.iter_mut().for_each(|history| history.mark_saved());
        session.title = save::name_of(path);
        session.say(Ok(format!("Saved {}", session.title)));

        // The scene that it was made from is not one that it follows.
        session
            .files
            .retain(|file| self.source.as_ref().is_none_or(|old| !old.is_scene() || old.path != *file));
        session.files.extend(saved.brains.into_iter().chain([path.into()]));
        self.watch = Watch::default();
        self.watch.add(session.files.iter().cloned());
        self.source = Some(Source::from(path.to_owned()));
        (self.loading, self.error) = (None, None);
        self.warnings.extend(saved.notes);
        Ok(())
    }
}
