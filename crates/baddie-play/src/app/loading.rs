//! Opens files, and reads them again when they change.

use std::time::Duration;

use eframe::egui::Context;

use super::{Departure, Playground};
use crate::chooser::Chooser;
use crate::draft::History;
use crate::files::open::{Content, Failure, Opened, Source};
use crate::files::save;
use crate::files::watch::{self, Watch};
use crate::session::Session;
use crate::worker::Worker;

/// What becomes of the open scene when a file has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    New,
    /// The camera and the selection are kept.
    Revert,
    /// So are the edits.
    Refresh,
    /// The same, when only the legend has changed.
    Choice,
}

/// A file that is being read, or whose last read failed.
pub struct Loading {
    source: Source,
    arrival: Arrival,
    worker: Worker<Source, Result<Opened, Failure>>,
}

impl Playground {
    /// The name of a file that is taking long to read.
    pub(crate) fn slow_file(&self) -> Option<String> {
        self.loading
            .as_ref()
            .filter(|load| load.worker.is_slow())
            .map(|load| save::name_of(&load.source.path))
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
        self.loading = Some(Loading { source, arrival, worker });
    }

    pub(super) fn reload(&mut self, arrival: Arrival) {
        let Some(mut source) = self.source.clone() else { return };
        source.choice.take_if(|_| arrival == Arrival::Revert);
        self.load(source, arrival);
    }

    /// Takes in any change to the files at once, so that a save does not undo it.
    pub(super) fn catch_up(&mut self) -> Result<(), String> {
        let is_behind = self.loading.is_some() || self.watch.is_pending();
        let Some(source) = self.source.clone().filter(|_| is_behind) else { return Ok(()) };
        let opened = source.read().map_err(|failure| failure.message)?;
        self.arrive(source, opened, Arrival::Refresh);
        Ok(())
    }

    pub(super) fn follow_files(&mut self, ctx: &Context) {
        let (time, dropped) = ctx.input(|input| (input.time, input.raw.dropped_files.first().cloned()));
        if let Some(file) = dropped {
            self.leave(Departure::Open(Box::new(file.path().to_owned().into())));
        }
        let failed =
            self.loading.as_ref().filter(|load| load.worker.is_idle() && load.arrival == Arrival::New);
        if let Some(load) = failed.filter(|_| self.error.is_some() && self.retry.is_due(time)) {
            self.leave(Departure::Open(Box::new(load.source.clone())));
        } else if self.loading.as_ref().is_none_or(|load| load.worker.is_idle()) && self.watch.is_due(time) {
            self.reload(Arrival::Refresh);
        }
        if self.source.is_some() || self.loading.is_some() {
            ctx.request_repaint_after(Duration::from_secs_f64(watch::INTERVAL / 2.0));
        }
        let Some(load) = &mut self.loading else { return };
        match load.worker.answer(self.preferences.patience) {
            Some(Ok(opened)) => {
                let source = load.source.clone();
                let arrival = load.arrival;
                self.arrive(source, opened, arrival);
            }
            Some(Err(Failure { message, path })) => {
                let watch = if load.arrival == Arrival::New { &mut self.retry } else { &mut self.watch };
                watch.add([path, load.source.path.clone()]);
                self.error = Some(message);
            }
            None if load.worker.has_crashed() => {
                self.error = Some(format!("Reading {} met a bug in baddie.", load.source.path.display()));
                self.loading = None;
            }
            None => {}
        }
    }

    fn arrive(&mut self, source: Source, opened: Opened, arrival: Arrival) {
        let Opened { content, files, warnings, reading } = opened;
        let goes_on = |session: &&mut Session| {
            arrival != Arrival::New && (session.frame.is_some() || session.is_unsaved())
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
                }
                if arrival != Arrival::Choice {
                    let kept = if session.is_unsaved() { ", with your edits" } else { "" };
                    session.say(Ok(format!("Reloaded {}{kept}", session.title)));
                }
                self.watch.keep_only(&files);
                (session.files, self.source, self.loading, self.error) = (files, Some(source), None, None);
            }
            (content, _) => {
                let mut session = Session::new(save::name_of(&source.path), content, files);
                session.chooser = reading.map(|reading| Chooser::new(reading, source.choice.clone()));
                self.start(Some(session), Some(source));
            }
        }
        self.warnings = warnings;
        if !was_asking && self.chooser().is_some_and(Chooser::is_asking) {
            self.show_legend();
        }
    }
}
