//! The whole window: what is open, and how it comes to be opened, reloaded, saved and left.

mod brains;
mod choosing;
#[cfg(target_arch = "wasm32")]
mod dropping;
mod loading;
mod saving;
#[cfg(target_arch = "wasm32")]
mod status;

use std::path::{Path, PathBuf};
use std::time::Duration;

use baddie::Cell;
use baddie_files::SceneOptions;
use eframe::egui::{Ui, ViewportCommand};

use crate::files::gallery::{self, Exhibit};
use crate::files::open::{BrainFile, Content, Source};
use crate::files::watch::Watch;
use crate::layers::Layers;
use crate::session::{Preferences, Session, Tab};
use crate::ui::browser::Browser;
use crate::ui::{self, style};
use loading::{Arrival, Loading};
pub(crate) use saving::Name;

/// Something that leaves the scene, and so drops its edits.
#[derive(Clone)]
pub(crate) enum Departure {
    Gallery,
    Exhibit(usize),
    Open(Box<Source>),
    Reload,
    Quit,
    /// A save that waits for the legend's, and what is to follow it.
    Save(Name, Option<Box<Departure>>),
}

pub(crate) enum Dialog {
    Confirm(Departure),
    /// With what to do once it has saved.
    Browse(Browser, Option<Departure>),
    /// Why a save in place did nothing, and what was to follow it.
    NotSaved(String, Option<Departure>),
    Help,
}

/// The playground's whole state.
pub struct Playground {
    pub(crate) gallery: Vec<Exhibit>,
    pub(crate) session: Option<Session>,
    pub(crate) preferences: Preferences,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) error: Option<String>,
    pub(crate) warnings: Vec<String>,
    /// Where the session came from, unless it is built in.
    source: Option<Source>,
    /// Where it came from if it is.
    exhibit: Option<Source>,
    watch: Watch,
    loading: Option<Loading>,
    /// Watches the files of a failed open, so that mending them opens it.
    retry: Watch,
    is_quitting: bool,
    title: String,
}

impl Default for Playground {
    fn default() -> Self {
        let gallery = gallery::read().map_err(|error| format!("The gallery cannot be read: {error}"));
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
            source: None,
            exhibit: None,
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
        self.leave(Departure::Open(Box::new(Source {
            path: path.into(),
            options,
            legend,
            ..Source::default()
        })));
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
            self.follow_choice();
            self.follow_editor(&ctx);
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
            Departure::Gallery => self.start(None, None),
            Departure::Exhibit(index) => {
                let Exhibit { name, file, scene, .. } = &self.gallery[index];
                let exhibit = Source { path: file.into(), is_built_in: true, ..Source::default() };
                let mut session =
                    Session::new((*name).into(), Content::Scene(Box::new(scene.clone())), Vec::new());
                session.editor.follow(BrainFile::all_of(scene, &gallery::files()));
                self.start(Some(session), None);
                self.exhibit = Some(exhibit);
            }
            Departure::Open(source) => self.load(*source, Arrival::New),
            Departure::Reload => self.reload(Arrival::Revert),
            Departure::Save(name, then) => self.save_the_rest(name, then.map(|then| *then)),
            Departure::Quit => self.is_quitting = true,
        }
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_unsaved)
    }

    fn start(&mut self, session: Option<Session>, source: Option<Source>) {
        self.watch = Watch::default();
        self.watch.add(session.iter().flat_map(|session| session.files.clone()));
        (self.session, self.source) = (session, source);
        (self.exhibit, self.loading, self.error, self.warnings) = Default::default();
    }
}
