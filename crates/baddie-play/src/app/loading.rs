//! Opens files, and reads them again when they change.

use std::time::Duration;

use eframe::egui::Context;

use super::{Departure, Playground};
use crate::chooser::Chooser;
use crate::draft::{Draft, History};
use crate::editor::Editor;
use crate::files::open::{Content, Failure, Opened, Source};
use crate::files::save;
use crate::files::watch::{self, Watch};
use crate::session::Session;
use crate::studies::errand;
use crate::studies::starts::Starts;
use crate::worker::Worker;

/// What becomes of the open scene when a file has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    New,
    /// The camera and the selection are kept.
    Revert,
    /// So are the edits.
    Refresh,
    /// The same, when only the legend or the text of a brain has changed.
    Choice,
}

/// A file that is being read, or whose last read failed.
pub struct Loading {
    source: Source,
    arrival: Arrival,
    worker: Worker<Source, Result<Opened, Failure>>,
    /// A level that has been read, while starts are found for it.
    casting: Option<(Opened, errand::Question, errand::Runner<Starts>)>,
    /// Whether it failed for lack of a file that it names.
    lacks_file: bool,
}

impl Loading {
    fn has_failed(&self) -> bool {
        self.worker.is_idle() && self.casting.is_none()
    }

    fn is_slow(&self) -> bool {
        self.worker.is_slow() || self.casting.as_ref().is_some_and(|(.., study)| study.is_slow())
    }

    fn answer(&mut self, patience: Duration) -> Option<Result<Opened, Failure>> {
        match self.worker.answer(patience) {
            Some(Ok(opened)) => {
                let Some(scene) = self.source.uncast(&opened) else { return Some(Ok(opened)) };
                let question = errand::Question { draft: Draft::new(scene.clone()).into(), selected: None };
                self.casting = Some((opened, question, errand::spawn()));
            }
            Some(failed) => return Some(failed),
            None => {}
        }
        let (_, question, study) = self.casting.as_mut()?;
        let is_alive = study.follow(Some(question.clone()), patience);
        let starts = study
            .answer
            .take()
            .or((!is_alive).then(|| Err("placing its actors met a bug in baddie".into())))?;
        Some(self.source.cast(self.casting.take()?.0, starts))
    }
}

impl Playground {
    /// The name of a file that is taking long to read.
    pub(crate) fn slow_file(&self) -> Option<String> {
        self.loading.as_ref().filter(|load| load.is_slow()).map(|load| save::name_of(&load.source.path))
    }

    /// Whether the error that is shown asks for a file.
    pub(crate) fn lacks_file(&self) -> bool {
        self.loading.as_ref().is_some_and(|load| load.lacks_file)
    }

    pub(super) fn failed_load(&self) -> Option<(Source, Arrival)> {
        self.loading.as_ref().filter(|load| load.has_failed()).map(|load| (load.source.clone(), load.arrival))
    }

    pub(crate) fn pick_level(&mut self, name: String) {
        let Some(mut source) = self.source.clone() else { return };
        source.options.level_name = Some(name);
        // The choices of meaning hold for the whole project, so only edits to the scene are lost.
        if self.session.as_ref().is_some_and(Session::is_scene_unsaved) {
            self.leave(Departure::Open(source.into()));
        } else {
            self.load(source, Arrival::New);
        }
    }

    pub(super) fn load(&mut self, source: Source, arrival: Arrival) {
        let is_current = self.loading.as_ref().is_none_or(|load| load.arrival == Arrival::Choice);
        let known = self.chooser().filter(|_| arrival == Arrival::Choice && is_current);
        let outline = known.map(|chooser| chooser.reading.outline.clone());
        let mut worker = Worker::spawn(move |source: Source| source.read_again(outline.clone()));
        worker.ask(source.clone());
        self.retry = Watch::default();
        self.loading = Some(Loading { source, arrival, worker, casting: None, lacks_file: false });
    }

    pub(super) fn reload(&mut self, arrival: Arrival) {
        let Some(mut source) = self.origin() else { return };
        if arrival == Arrival::Revert {
            (source.choice, source.texts) = Default::default();
        }
        self.load(source, arrival);
    }

    /// How to read the open scene again, with its brains as they have been typed.
    fn origin(&self) -> Option<Source> {
        let source = self.source.as_ref().or(self.exhibit.as_ref())?.clone();
        Some(Source { texts: self.session.as_ref()?.editor.texts(), ..source })
    }

    /// Takes in any change to the files at once, so that a save does not undo it.
    pub(super) fn catch_up(&mut self) -> Result<(), String> {
        let is_behind = self.loading.is_some() || self.watch.is_pending();
        let Some(source) = self.origin().filter(|_| is_behind) else { return Ok(()) };
        let opened = source.read().map_err(|failure| failure.message)?;
        self.arrive(source, opened, Arrival::Refresh);
        Ok(())
    }

    pub(super) fn follow_files(&mut self, ctx: &Context) {
        let (time, dropped) = ctx.input(|input| (input.time, input.raw.dropped_files.first().cloned()));
        // A page reads what is dropped on it, and hands that over later.
        if let Some(file) = dropped.filter(|_| !crate::IN_BROWSER) {
            self.leave(Departure::Open(Box::new(file.path().to_owned().into())));
        }
        let failed = self.failed_load().filter(|(_, arrival)| *arrival == Arrival::New);
        if let Some((source, _)) = failed.filter(|_| self.error.is_some() && self.retry.is_due(time)) {
            self.leave(Departure::Open(Box::new(source)));
        } else if self.loading.as_ref().is_none_or(Loading::has_failed) && self.watch.is_due(time) {
            self.reload(Arrival::Refresh);
        }
        if self.source.is_some() || self.loading.is_some() {
            ctx.request_repaint_after(Duration::from_secs_f64(watch::INTERVAL / 2.0));
        }
        let Some(load) = &mut self.loading else { return };
        match load.answer(self.preferences.patience) {
            Some(Ok(opened)) => {
                let source = load.source.clone();
                let arrival = load.arrival;
                self.arrive(source, opened, arrival);
            }
            Some(Err(Failure { message, path, missing })) => {
                let watch = if load.arrival == Arrival::New { &mut self.retry } else { &mut self.watch };
                watch.add([path, load.source.path.clone()]);
                load.lacks_file = missing.is_some();
                self.error = Some(message);
            }
            None if load.worker.has_crashed() => {
                self.error = Some(format!("Reading {} met a bug in baddie.", load.source.path.display()));
                self.loading = None;
            }
            None => {}
        }
    }

    fn arrive(&mut self, mut source: Source, opened: Opened, arrival: Arrival) {
        let Opened { content, files, warnings, reading, brains } = opened;
        source.texts.clear();
        let goes_on = |session: &&mut Session| {
            arrival != Arrival::New && (session.frame.is_some() || session.is_unsaved() || source.is_built_in)
        };
        let was_asking = arrival != Arrival::New && self.chooser().is_some_and(Chooser::is_asking);
        match (content, self.session.as_mut().filter(goes_on)) {
            (Content::Scene(scene), Some(session)) => {
                // It may be a brain file as that was before, or of another world.
                session.new_brain.take_if(|it| it.blueprint().is_some() || it.world() != scene.level.world);
                match session.history.as_mut().filter(|_| arrival != Arrival::Revert) {
                    Some(history) => history.rebase(*scene),
                    None => session.history = Some(History::new(*scene)),
                }
                match (&mut session.chooser, reading) {
                    (Some(chooser), Some(reading)) => chooser.follow(reading),
                    (chooser, reading) => *chooser = reading.map(|reading| Chooser::new(reading, None)),
                }
                if arrival == Arrival::Revert {
                    session.chooser.iter_mut().for_each(Chooser::settle);
                    session.editor = Editor::default();
                }
                session.editor.follow(brains);
                if arrival != Arrival::Choice {
                    let kept = if session.is_unsaved() { ", with your edits" } else { "" };
                    session.say(Ok(format!("Reloaded {}{kept}", session.title)));
                }
                self.watch.keep_only(&files);
                (session.files, self.loading, self.error) = (files, None, None);
                self.source = Some(source).filter(|source| !source.is_built_in);
            }
            (content, _) => {
                let mut session = Session::new(save::name_of(&source.path), content, files);
                session.chooser = reading.map(|reading| Chooser::new(reading, source.choice.clone()));
                session.editor.follow(brains);
                self.start(Some(session), Some(source));
            }
        }
        self.warnings = warnings;
        if !was_asking && self.chooser().is_some_and(Chooser::is_asking) {
            self.show_legend();
        }
    }
}
