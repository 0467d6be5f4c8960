//! Notices when files are saved. Asking for their times works on every file system, and with editors that
//! save by renaming.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::disk::{Stamp, stamp};

/// The seconds between looks.
pub const INTERVAL: f64 = 0.2;

#[derive(Default)]
pub struct Watch {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    has_changed: bool,
    next_look: f64,
}

impl Watch {
    /// Files that it already watches keep their stamps, so a save during a read is not missed.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    /// Takes a file as it is now, after a save of our own.
    pub fn accept(&mut self, path: &Path) {
        self.stamps.insert(path.into(), stamp(path));
    }

    pub fn keep_only(&mut self, paths: &[PathBuf]) {
        self.stamps.retain(|path, _| paths.contains(path));
        self.add(paths.iter().cloned());
    }

    /// Whether some file has changed, and that is not yet due.
    pub fn is_pending(&self) -> bool {
        self.has_changed || self.stamps.iter().any(|(path, known)| stamp(path) != *known)
    }

    /// Whether some file has changed and then kept still, as it does when a save is over.
    pub fn is_due(&mut self, time: f64) -> bool {
        if time < self.next_look {
            return false;
        }
        self.next_look = time + INTERVAL;
        let mut is_changing = false;
        for (path, known) in &mut self.stamps {
            let new = stamp(path);
            is_changing |= std::mem::replace(known, new) != new;
        }
        std::mem::replace(&mut self.has_changed, is_changing) && !is_changing
    }
}
