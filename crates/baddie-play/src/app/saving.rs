//! Saves what is open.

use std::path::{Path, PathBuf};

use super::{Departure, Dialog, Playground};
use crate::editor::Sheet;
use crate::engine::Order;
use crate::files::disk::is_same_file;
use crate::files::open::Source;
use crate::files::watch::Watch;
use crate::files::{save, save_scene};
use crate::session::Session;
use crate::ui::browser::{Browser, Purpose};
use baddie_files::saving::folder_of;

/// What a scene is saved under.
#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    /// If it has a file.
    Own,
    New,
}

impl Playground {
    /// A scene names its legend, so one that is not in a file yet is saved first.
    pub(crate) fn save(&mut self, name: Name, then: Option<Departure>) {
        match self.chooser().filter(|chooser| chooser.choice.is_some() || chooser.is_asking()) {
            Some(_) => self.browse(Purpose::SaveLegend, Some(Departure::Save(name, then.map(Box::new)))),
            None => self.save_now(name, then),
        }
    }

    /// What is left to do once the legend is saved. A bare level needs no scene for that alone.
    pub(super) fn save_the_rest(&mut self, name: Name, then: Option<Departure>) {
        if name == Name::New || self.session.as_ref().is_some_and(Session::is_scene_unsaved) {
            self.save_now(name, then);
        } else {
            then.into_iter().for_each(|departure| self.depart(departure));
        }
    }

    fn save_now(&mut self, name: Name, then: Option<Departure>) {
        let Some(own) = self.source.as_ref().filter(|source| source.is_scene() && name == Name::Own) else {
            return self.browse(Purpose::SaveScene, then);
        };
        match save::target(&own.path, "toml", &self.protected_files(Purpose::SaveScene))
            .and_then(|path| self.save_scene(&path))
        {
            Ok(()) => then.into_iter().for_each(|departure| self.depart(departure)),
            Err(error) => self.dialog = Some(Dialog::NotSaved(error, then)),
        }
    }

    pub(crate) fn browse(&mut self, purpose: Purpose, then: Option<Departure>) {
        #[cfg(target_arch = "wasm32")]
        if purpose == Purpose::Open {
            return crate::web::host::choose_files();
        }
        let folder = self.source.as_ref().map_or(Path::new("."), |source| folder_of(&source.path));
        let sheet =
            self.session.as_ref().and_then(|it| it.editor.sheet()).filter(|_| purpose == Purpose::SaveBrain);
        let title = self.session.as_ref().map_or("", |session| &session.title);
        let title = sheet.map_or(title, |sheet| sheet.file.name);
        let mut browser = Browser::new(purpose, folder, title);
        if let Some(chooser) = self.chooser().filter(|_| purpose == Purpose::SaveLegend) {
            let level = &chooser.reading.file;
            browser = Browser::new(purpose, folder_of(level), &save::name_of(level));
            self.own_legend().into_iter().for_each(|path| browser.suggest(path));
        }
        let brains = self.unsaved_brains().join(" and ");
        if purpose == Purpose::SaveScene && !brains.is_empty() {
            browser.note = Some(format!("What you typed is saved too, in {brains}."));
        }
        self.dialog = Some(Dialog::Browse(browser, then));
    }

    /// The files that a save may not replace: all that were read, but for the one that it is a new version of.
    pub(crate) fn protected_files(&self, purpose: Purpose) -> Vec<PathBuf> {
        let own = match purpose {
            Purpose::SaveLegend => self.own_legend(),
            _ => self.source.as_ref().filter(|source| source.is_scene()).map(|source| &source.path),
        };
        let files = self.session.iter().flat_map(|session| &session.files);
        files.filter(|&file| Some(file) != own).cloned().collect()
    }

    /// Does what the browser was opened for.
    pub(crate) fn use_path(&mut self, purpose: Purpose, path: PathBuf) -> Result<(), String> {
        match (purpose, &mut self.session) {
            (Purpose::SaveScene, Some(_)) => self.save_scene(&path)?,
            (Purpose::SaveLegend, Some(_)) => self.save_legend(&path)?,
            (Purpose::SaveBrain, Some(_)) => self.save_brain_as(&path)?,
            (Purpose::SaveRecording, Some(session)) => session.order(Order::SaveRecording(path)),
            _ => self.leave(Departure::Open(Box::new(path.into()))),
        }
        Ok(())
    }

    fn save_scene(&mut self, path: &Path) -> Result<(), String> {
        let is_in_place = self.source.as_ref().is_some_and(|source| is_same_file(&source.path, path));
        self.finish_typing()?;
        // Under another name, the last good version can be saved whatever has become of its files.
        let is_typed = self.session.as_ref().is_some_and(|session| session.editor.is_unsaved());
        self.catch_up().or_else(|cause| if is_in_place || is_typed { Err(cause) } else { Ok(()) })?;
        let scene = self.session.as_ref().and_then(Session::scene);
        let (scene, session) =
            scene.zip(self.session.as_mut()).ok_or("A recording holds no scene to save.")?;
        let sheets = &mut session.editor.sheets;
        if self.source.is_some() {
            sheets.iter_mut().filter(|sheet| sheet.is_unsaved()).try_for_each(Sheet::save)?;
        }
        let saved = save_scene::save(&scene, path, self.source.as_ref(), &session.files)?;
        for sheet in sheets.iter_mut().filter(|_| self.source.is_none()) {
            let copy = saved.brains.iter().find(|path| path.file_stem() == Some(sheet.file.name.as_ref()));
            copy.into_iter().for_each(|path| sheet.settle_at(path.clone()));
        }
        session.history.iter_mut().for_each(|history| history.mark_saved());
        session.chooser.iter_mut().for_each(|chooser| chooser.is_unlinked = false);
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
        (self.exhibit, self.loading, self.error) = Default::default();
        self.warnings.extend(saved.notes);
        Ok(())
    }
}
