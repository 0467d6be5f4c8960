//! The whole window: what is open, and how it comes to be opened, reloaded, saved and left.

use std::path::{Path, PathBuf};
use std::time::Duration;

use baddie::Cell;
use baddie_files::SceneOptions;
use eframe::egui::{Context, Ui, ViewportCommand};

use crate::draft::History;
use crate::engine::Order;
use crate::files::gallery::{self, Exhibit};
use crate::files::open::{Content, Failure, Opened, Source};
use crate::files::save;
use crate::files::watch::{self, Watch};
use crate::layers::Layers;
use crate::session::{Preferences, Session, Tab};
use crate::ui::browser::{Browser, Purpose};
use crate::ui::{self, style};
use crate::worker::Worker;

/// Something that leaves the scene, and so drops its edits.
#[derive(Clone)]
pub(crate) enum Departure {
    Gallery,
    Exhibit(usize),
    Open(Box<Source>),
    Reload,
    Quit,
}

pub(crate) enum Dialog {
    Confirm(Departure),
    /// With what to do once it has saved.
    Browse(Browser, Option<Departure>),
    Help,
}

/// A file that is being read, or whose last read failed.
struct Loading {
    source: Source,
    is_reload: bool,
    worker: Worker<Source, Result<Opened, Failure>>,
}

/// The playground's whole state.
pub struct Playground {
    pub(crate) gallery: Vec<Exhibit>,
    pub(crate) session: Option<Session>,
    pub(crate) preferences: Preferences,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) error: Option<String>,
    pub(crate) warnings: Vec<String>,
    /// Whether the files have changed under edits that are not saved.
    pub(crate) is_stale: bool,
    /// Where the session came from, unless it is built in.
    source: Option<Source>,
    watch: Watch,
    loading: Option<Loading>,
    /// Watches the files of a failed open, so that mending them opens it.
    retry: Watch,
    is_quitting: bool,
    title: String,
}

impl Default for Playground {
    fn default() -> Self {
        let gallery = gallery::read().map_err(|error| format!("The gallery cannot be unpacked: {error}"));
        Self {
            error: gallery.as_ref().err().cloned(),
            gallery: gallery.unwrap_or_default(),
            session: None,
            preferences: Preferences {
                layers: Layers::default(),
                tab: Tab::Inspect,
                shows_panel: None,
                stops_when_caught: true,
                patience: Duration::from_millis(9),
            },
            dialog: None,
            warnings: Vec::new(),
            is_stale: false,
            source: None,
            watch: Watch::default(),
            loading: None,
            retry: Watch::default(),
            is_quitting: false,
            title: String::new(),
        }
    }
}

impl Playground {
    /// Starts to read a scene, a level or a recording. `legend` is where the options' legend came from.
    pub fn open_with(&mut self, path: &Path, options: SceneOptions, legend: Option<PathBuf>) {
        self.leave(Departure::Open(Box::new(Source { path: path.into(), options, legend })));
    }

    /// Makes each frame wait for all of its work, so that tests and timings repeat.
    #[must_use]
    pub fn patient(mut self) -> Self {
        self.preferences.patience = Duration::from_secs(3600);
        self
    }

    /// Where the first player is.
    pub fn player_cell(&self) -> Option<Cell> {
        Some(self.session.as_ref()?.frame.as_ref()?.player.as_ref()?.cell)
    }

    /// Runs and paints one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if self.title.is_empty() {
            // The fonts take effect on the next frame.
            style::install(&ctx);
            ctx.request_repaint();
        } else {
            self.follow_files(&ctx);
            ui::show(self, ui);
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_quitting && self.is_unsaved() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Departure::Quit);
        } else if self.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        let name = self.session.as_ref().map(|session| format!("{} - ", session.title)).unwrap_or_default();
        let title = format!("{}{name}baddie playground", if self.is_unsaved() { "*" } else { "" });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Asks first if there are edits to lose.
    pub(crate) fn leave(&mut self, departure: Departure) {
        if self.is_unsaved() {
            self.dialog = Some(Dialog::Confirm(departure));
        } else {
            self.depart(departure);
        }
    }

    pub(crate) fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Gallery => self.start(None, None, Vec::new()),
            Departure::Exhibit(index) => {
                let Exhibit { name, scene } = &self.gallery[index];
                let session =
                    Session::new((*name).into(), Content::Scene(Box::new(scene.clone())), Vec::new());
                self.start(Some(session), None, Vec::new());
            }
            Departure::Open(source) => self.load(*source, false),
            Departure::Reload => self.source.clone().into_iter().for_each(|source| self.load(source, true)),
            Departure::Quit => self.is_quitting = true,
        }
    }

    pub(crate) fn browse(&mut self, purpose: Purpose, then: Option<Departure>) {
        let folder = self.source.as_ref().map_or(Path::new("."), |source| save::folder_of(&source.path));
        let title = self.session.as_ref().map_or("", |session| &session.title);
        self.dialog = Some(Dialog::Browse(Browser::new(purpose, folder, title), then));
    }

    /// The files that no save may replace: all that were read, but for a scene file itself.
    pub(crate) fn protected_files(&self) -> Vec<PathBuf> {
        let own = self.source.as_ref().map(|source| &source.path);
        let files = self.session.iter().flat_map(|session| &session.files);
        files.filter(|&file| Some(file) != own).cloned().collect()
    }

    /// Does what the browser was opened for.
    pub(crate) fn use_path(&mut self, purpose: Purpose, path: PathBuf) -> Result<(), String> {
        match (purpose, &mut self.session) {
            (Purpose::SaveScene, Some(session)) => {
                let files = [vec![path.clone()], session.save_scene(&path)?].concat();
                (self.watch, self.source, self.is_stale) = (Watch::default(), Some(path.into()), false);
                self.watch.add(files.iter().cloned());
                session.files.extend(files);
            }
            (Purpose::SaveRecording, Some(session)) => session.order(Order::SaveRecording(path)),
            _ => self.leave(Departure::Open(Box::new(path.into()))),
        }
        Ok(())
    }

    /// The name of a file that is taking long to read.
    pub(crate) fn slow_file(&self) -> Option<String> {
        self.loading
            .as_ref()
            .filter(|load| load.worker.is_slow())
            .map(|load| save::name_of(&load.source.path))
    }

    fn is_unsaved(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_unsaved)
    }

    fn start(&mut self, session: Option<Session>, source: Option<Source>, warnings: Vec<String>) {
        self.watch = Watch::default();
        self.watch.add(session.iter().flat_map(|session| session.files.clone()));
        (self.session, self.source, self.warnings) = (session, source, warnings);
        (self.loading, self.error, self.is_stale) = (None, None, false);
    }

    fn load(&mut self, source: Source, is_reload: bool) {
        let mut worker = Worker::spawn(|source: Source| source.read());
        worker.ask(source.clone());
        self.retry = Watch::default();
        self.loading = Some(Loading { source, is_reload, worker });
    }

    fn follow_files(&mut self, ctx: &Context) {
        let (time, dropped) = ctx.input(|input| (input.time, input.raw.dropped_files.first().cloned()));
        if let Some(file) = dropped {
            self.leave(Departure::Open(Box::new(file.path().to_owned().into())));
        }
        let failed = self.loading.as_ref().filter(|load| load.worker.is_idle() && !load.is_reload);
        if let Some(load) = failed.filter(|_| self.error.is_some() && self.retry.is_due(time)) {
            self.leave(Departure::Open(Box::new(load.source.clone())));
        } else if self.loading.as_ref().is_none_or(|load| load.worker.is_idle()) && self.watch.is_due(time) {
            self.is_stale = self.is_unsaved();
            if !self.is_stale {
                self.depart(Departure::Reload);
            }
        }
        if self.source.is_some() || self.loading.is_some() {
            ctx.request_repaint_after(Duration::from_secs_f64(watch::INTERVAL / 2.0));
        }
        let Some(load) = &mut self.loading else { return };
        match load.worker.answer(self.preferences.patience) {
            Some(Ok(opened)) => {
                let (source, is_reload) = (load.source.clone(), load.is_reload);
                self.arrive(source, opened, is_reload);
            }
            Some(Err(Failure { message, path })) => {
                let watch = if load.is_reload { &mut self.watch } else { &mut self.retry };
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

    fn arrive(&mut self, source: Source, Opened { content, files, warnings }: Opened, is_reload: bool) {
        match (content, self.session.as_mut().filter(|session| is_reload && session.frame.is_some())) {
            // The camera, the selection and the graphs are kept.
            (Content::Scene(scene), Some(session)) => {
                self.watch.keep_only(&files);
                (session.history, session.files) = (Some(History::new(*scene)), files);
                session.say(Ok(format!("Reloaded {}", session.title)));
                (self.loading, self.error, self.is_stale, self.warnings) = (None, None, false, warnings);
            }
            (content, _) => {
                let session = Session::new(save::name_of(&source.path), content, files);
                self.start(Some(session), Some(source), warnings);
            }
        }
    }
}
