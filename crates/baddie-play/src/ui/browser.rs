//! Picks a file to open, or a name to save under. It needs no desktop service. In a page it only names a download.

use std::path::{Path, PathBuf};

use baddie_files::printable;
use baddie_files::saving::folder_of;
use eframe::egui::{Align, Button, Key, Label, Layout, RichText, ScrollArea, TextEdit, Ui};

use super::style::{self, ALARM, AMBER, PAPER};
use crate::IN_BROWSER;
use crate::files::open::has_extension;
use crate::files::{disk, save};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    SaveScene,
    SaveLegend,
    SaveBrain,
    SaveRecording,
}

impl Purpose {
    fn extension(self) -> Option<&'static str> {
        match self {
            Self::Open => None,
            Self::SaveScene | Self::SaveLegend | Self::SaveBrain => Some("toml"),
            Self::SaveRecording => Some("rec"),
        }
    }
}

pub enum Verdict {
    Undecided,
    Cancelled,
    Chosen(PathBuf),
}

pub struct Browser {
    pub purpose: Purpose,
    pub error: Option<String>,
    /// What else the save will do.
    pub note: Option<String>,
    folder: PathBuf,
    /// Each with whether it is a file, so that folders sort first.
    entries: Vec<(bool, PathBuf)>,
    name: String,
    /// The file that the user has been warned of replacing.
    doomed: Option<PathBuf>,
    wants_focus: bool,
}

impl Browser {
    pub fn new(purpose: Purpose, folder: &Path, title: &str) -> Self {
        let stem = Path::new(title).file_stem().unwrap_or_default().display();
        let name = purpose.extension().and_then(|extension| {
            let mut names = (1..1000).map(|number| match (purpose, number) {
                (Purpose::SaveLegend, 1) => format!("{stem}-legend.{extension}"),
                (Purpose::SaveLegend, _) => format!("{stem}-legend-{number}.{extension}"),
                _ => format!("{stem}-{number}.{extension}"),
            });
            names.find(|name| disk::stamp(&folder.join(name)).is_none())
        });
        let name = name.unwrap_or_default();
        let entries = Vec::new();
        let mut browser = Self {
            purpose,
            error: None,
            note: None,
            folder: folder.into(),
            entries,
            name,
            doomed: None,
            wants_focus: true,
        };
        browser.enter(folder);
        browser
    }

    pub fn suggest(&mut self, path: &Path) {
        self.enter(folder_of(path));
        self.name = path.file_name().unwrap_or_default().to_string_lossy().into();
    }

    pub fn show(&mut self, ui: &mut Ui, protected: &[PathBuf]) -> Verdict {
        let (title, verb) = match self.purpose {
            Purpose::Open => ("Open a scene, level or recording", "Open"),
            Purpose::SaveScene => ("Save as a new scene", "Save"),
            Purpose::SaveLegend => ("Save the legend", "Save"),
            Purpose::SaveBrain => ("Save the brain file", "Save"),
            Purpose::SaveRecording => ("Save the recording", "Save"),
        };
        ui.heading(title);
        let mut is_sent = false;
        if !IN_BROWSER {
            let folder = RichText::new(printable(&self.folder.to_string_lossy()));
            ui.add(Label::new(folder.monospace().weak()).truncate());
            is_sent = style::card().fill(PAPER).inner_margin(4).show(ui, |ui| self.list(ui)).inner;
        }
        let (verb, hint) = if IN_BROWSER { ("Download", "A name") } else { (verb, "A name or a path") };
        let field = TextEdit::singleline(&mut self.name).hint_text(hint).desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("File name");
        is_sent |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if field.changed() {
            (self.error, self.doomed) = (None, None);
        }
        if let Some(error) = &self.error {
            ui.colored_label(ALARM, printable(error));
        } else if let Some(path) = &self.doomed {
            ui.colored_label(AMBER, format!("{} exists. Replace it?", save::name_of(path)));
        }
        self.note.iter().for_each(|note| _ = ui.colored_label(AMBER, note));
        let send = Button::new(if self.doomed.is_some() { "Replace" } else { verb });
        let buttons = |ui: &mut Ui| [ui.add_enabled(!self.name.trim().is_empty(), send), ui.button("Cancel")];
        let [sends, cancels] = ui.horizontal(buttons).inner.map(|button| button.clicked());
        if cancels {
            return Verdict::Cancelled;
        }
        let chosen = (is_sent || sends).then(|| self.send(protected)).flatten();
        chosen.map_or(Verdict::Undecided, Verdict::Chosen)
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let height = (ui.ctx().content_rect().height() - 250.0).clamp(60.0, 320.0);
        let mut clicked = None;
        let row_height = ui.spacing().interact_size.y;
        let area =
            ScrollArea::vertical().id_salt(&self.folder).max_height(height).min_scrolled_height(height);
        area.auto_shrink(false).show_rows(ui, row_height, self.entries.len(), |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for (is_file, path) in &self.entries[rows] {
                    let name = if path.ends_with("..") { "..".into() } else { save::name_of(path) };
                    let label = if *is_file { name.clone() } else { format!("{name}/") };
                    let row = ui.add(Button::selectable(*is_file && name == self.name, label).truncate());
                    if row.clicked() {
                        clicked = Some((*is_file, path.clone(), row.double_clicked()));
                    }
                }
            });
        });
        match &clicked {
            Some((true, path, _)) => {
                (self.name, self.error) =
                    (path.file_name().unwrap_or_default().to_string_lossy().into(), None);
                self.doomed = None;
            }
            Some((false, path, _)) => self.enter(path),
            None => {}
        }
        matches!(clicked, Some((true, _, true)))
    }

    fn send(&mut self, protected: &[PathBuf]) -> Option<PathBuf> {
        let path = self.folder.join(self.name.trim());
        self.wants_focus = true;
        if path.is_dir() {
            self.name.clear();
            self.enter(&path);
            return None;
        }
        let Some(extension) = self.purpose.extension() else {
            self.error = (!path.exists()).then(|| format!("There is no file {}.", path.display()));
            return self.error.is_none().then_some(path);
        };
        let path = disk::check_folder_of(&path)
            .and_then(|()| save::target(&path, extension, protected))
            .map_err(|error| self.error = Some(error))
            .ok()?;
        let is_agreed = !path.exists() || self.doomed.replace(path.clone()).as_ref() == Some(&path);
        is_agreed.then_some(path)
    }

    fn enter(&mut self, folder: &Path) {
        if IN_BROWSER {
            return self.folder = ".".into();
        }
        let listing = folder.canonicalize().and_then(|folder| Ok((folder.read_dir()?, folder)));
        let (listing, folder) = match listing {
            Ok(found) => found,
            Err(error) => {
                return self.error =
                    Some(format!("{} cannot be listed: {}.", folder.display(), error.kind()));
            }
        };
        let shown = listing.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        self.entries = shown.map(|entry| (!entry.path().is_dir(), entry.path())).collect();
        let extension = self.purpose.extension();
        self.entries
            .retain(|(is_file, path)| !is_file || extension.is_none_or(|wanted| has_extension(path, wanted)));
        self.entries.sort();
        self.entries.splice(..0, folder.parent().map(|_| (false, folder.join(".."))));
        (self.folder, self.error, self.doomed) = (folder, None, None);
    }
}
