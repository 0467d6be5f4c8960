//! The scene's brain files, as the user is rewriting them.

use std::path::PathBuf;

use baddie_files::{LoadedBrain, Vocabulary};

use crate::files::disk;
use crate::files::open::BrainFile;
use crate::files::save::name_of;

/// A text is tried once the keys have been still for this many seconds.
pub const PAUSE: f64 = 0.6;

/// An error or a warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// The line and the column, from 1.
    pub place: Option<[usize; 2]>,
    pub words: String,
    pub is_error: bool,
}

impl Remark {
    /// From the reader's words about a file with no name, such as `:3:7: …`.
    fn new(message: &str, is_error: bool) -> Self {
        let (place, words) = message.split_once(": ").unwrap_or(("", message));
        let numbers = Vec::from_iter(place.split(':').filter_map(|number| number.parse().ok()));
        Self { place: numbers.try_into().ok(), words: words.into(), is_error }
    }
}

pub struct Sheet {
    pub file: BrainFile,
    pub text: String,
    /// When the text changed, if it has not been tried since.
    pub typed_at: Option<f64>,
    pub remarks: Vec<Remark>,
    /// The last text that had no error, if that is not the file's.
    good: Option<String>,
    /// What was last saved under another name, for a file that is built in.
    pub copied: Option<String>,
}

impl Sheet {
    fn new(file: BrainFile) -> Self {
        let text = file.text.clone();
        let mut sheet = Self { file, text, typed_at: None, remarks: Vec::new(), good: None, copied: None };
        sheet.try_out();
        sheet
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.file.text
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_edited() && self.copied.as_ref() != Some(&self.text)
    }

    pub fn error(&self) -> Option<&Remark> {
        self.remarks.iter().find(|remark| remark.is_error)
    }

    /// What is wrong with it, in a sentence.
    pub fn complaint(&self) -> Option<String> {
        let Remark { place, words, .. } = self.error()?;
        let line = place.map_or(String::new(), |[line, _]| format!(", line {line}"));
        Some(format!("{}{line}: {words}", name_of(&self.file.path)))
    }

    pub fn revert(&mut self) {
        (self.text, self.typed_at) = (self.file.text.clone(), Some(f64::NEG_INFINITY));
    }

    /// Writes the text over its own file, with that file's line ends.
    pub fn save(&mut self) -> Result<(), String> {
        let path = &self.file.path;
        let old = disk::read_text(&disk::files(), path).ok();
        let plain = |old: &String| old.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if old.as_ref().map(plain).is_some_and(|old| old != self.file.text && old != self.text) {
            let fix = "copy what you want of your text, and press Revert";
            return Err(format!("{} has been changed outside the playground; {fix}.", name_of(path)));
        }
        let end = if old.is_some_and(|old| old.contains("\r\n")) { "\r\n" } else { "\n" };
        disk::write_whole(path, self.text.replace('\n', end).as_bytes())?;
        self.settle_at(path.clone());
        Ok(())
    }

    /// The text is now that of the file at this path.
    pub fn settle_at(&mut self, path: PathBuf) {
        (self.file.path, self.file.text, self.good) = (path, self.text.clone(), None);
    }

    /// Returns whether the scene is to be read again.
    fn try_out(&mut self) -> bool {
        let was_typed = self.typed_at.take().is_some();
        match LoadedBrain::parse(&self.text, "", &Vocabulary::default()) {
            Ok(brain) => {
                self.remarks = brain.warnings.iter().map(|warning| Remark::new(warning, false)).collect();
                let good = self.is_edited().then(|| self.text.clone());
                // A file that was changed outside while it was edited here is taken up on a revert.
                std::mem::replace(&mut self.good, good) != self.good || was_typed && !self.is_edited()
            }
            Err(error) => {
                self.remarks = vec![Remark::new(&error.to_string(), true)];
                false
            }
        }
    }
}

#[derive(Default)]
pub struct Editor {
    pub sheets: Vec<Sheet>,
    /// The sheet that is shown.
    pub shown: usize,
    /// The actor whose brain was last turned to.
    pub followed: Option<String>,
}

impl Editor {
    /// Takes the files as they have just been read. What was typed stays.
    pub fn follow(&mut self, files: Vec<BrainFile>) {
        let shown = self.sheet().map(|sheet| sheet.file.path.clone());
        self.sheets.retain(|sheet| sheet.is_edited() || sheet.good.is_some());
        for file in files {
            if self.sheets.iter().all(|sheet| sheet.file.path != file.path) {
                self.sheets.push(Sheet::new(file));
            }
        }
        self.sheets.sort_by(|a, b| a.file.path.cmp(&b.file.path));
        self.shown =
            self.sheets.iter().position(|sheet| Some(&sheet.file.path) == shown.as_ref()).unwrap_or(0);
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheets.get(self.shown)
    }

    pub fn is_unsaved(&self) -> bool {
        self.sheets.iter().any(Sheet::is_unsaved)
    }

    /// Tries what was typed a pause before this time. Returns whether the scene is to be read again.
    pub fn try_out(&mut self, time: f64) -> bool {
        let due = self.sheets.iter_mut().filter(|sheet| sheet.typed_at.is_some_and(|at| at + PAUSE <= time));
        due.fold(false, |is_new, sheet| sheet.try_out() | is_new)
    }

    /// The texts to read in place of their files.
    pub fn texts(&self) -> Vec<(PathBuf, String)> {
        self.sheets.iter().filter_map(|sheet| Some((sheet.file.path.clone(), sheet.good.clone()?))).collect()
    }
}
