//! The files that were dropped on a page. A browser gives their names and no folders, so each is put wherever
//! another file turns out to look for it.

mod kind;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use baddie_files::Files;

use super::open::{Failure, Opened};
use super::save::name_of;
use kind::Kind;

/// Where parts wait, since a brain may have its scene's name, and a tileset its map's.
const PARTS: &str = ".dropped";

#[derive(Clone, Copy)]
struct Held {
    /// Copies of one file share it.
    serial: u64,
    kind: Kind,
}

pub struct Shelf {
    files: Files,
    held: BTreeMap<PathBuf, Held>,
    last_serial: u64,
    /// The file that the last read lacked, and the one that was being opened.
    wanted: Option<[PathBuf; 2]>,
    /// A legend that came before its level.
    early_legend: Option<PathBuf>,
    /// What each file was last opened for, by its serial.
    users: BTreeMap<u64, PathBuf>,
}

/// What came of a drop.
#[derive(Debug, Default, PartialEq)]
pub struct Delivery {
    /// Whether it had the file that the last read lacked.
    pub is_awaited: bool,
    /// The one to open.
    pub lead: Option<PathBuf>,
    pub legend: Option<PathBuf>,
}

impl Default for Shelf {
    fn default() -> Self {
        let (held, last_serial, wanted, early_legend, users) = Default::default();
        Self { files: Files::in_memory(), held, last_serial, wanted, early_legend, users }
    }
}

impl Shelf {
    pub fn files(&self) -> Files {
        self.files.clone()
    }

    pub fn serial(&self, path: &Path) -> Option<u64> {
        Some(self.held.get(&self.files.identity(path)?)?.serial)
    }

    pub fn write(&mut self, path: &Path, bytes: Vec<u8>) {
        let held = self.stamp(Kind::of(path, &bytes));
        self.put(path, held, bytes);
        // A scene that is saved here uses its level's files by right.
        self.users.clear();
    }

    /// A file replaces any earlier one of its name, unless it is the one that was asked for.
    pub fn receive(&mut self, files: Vec<(String, Vec<u8>)>) -> Delivery {
        let mut delivery = Delivery::default();
        let mut leads = Vec::new();
        for (name, bytes) in files {
            let name = PathBuf::from(name);
            let kind = Kind::of(&name, &bytes);
            let held = self.stamp(kind);
            let is_wanted = |[wanted, lead]: &mut [PathBuf; 2]| {
                is_namesake(wanted, &name) && !(kind.can_be_opened() && *lead == name)
            };
            if let Some([wanted, _]) = self.wanted.take_if(is_wanted) {
                self.put(&wanted, held, bytes);
                delivery.is_awaited = true;
            } else if kind != Kind::Picture {
                let is_older = |(path, old): &(&PathBuf, &Held)| {
                    is_namesake(path, &name) && old.kind.can_be_opened() == kind.can_be_opened()
                };
                let mut places = Vec::from_iter(self.held.iter().filter(is_older).map(|it| it.0.clone()));
                places.push(if kind == Kind::Part { Path::new(PARTS).join(&name) } else { name.clone() });
                places.iter().for_each(|place| self.put(place, held, bytes.clone()));
                delivery.legend = delivery.legend.or((kind == Kind::Legend).then(|| name.clone()));
                leads.extend(kind.can_be_opened().then_some((kind, name)));
            }
        }
        delivery.lead = leads.into_iter().min().map(|(_, name)| name).filter(|_| !delivery.is_awaited);
        if delivery.lead.is_some() {
            delivery.legend = delivery.legend.or(self.early_legend.take());
        } else if delivery.legend.is_some() {
            self.early_legend.clone_from(&delivery.legend);
        }
        delivery
    }

    /// Reads `lead`, and again each time that a file which it lacks is found by name.
    pub fn open(
        &mut self,
        lead: &Path,
        read: impl Fn(Files) -> Result<Opened, Failure>,
    ) -> Result<Opened, Failure> {
        let result = loop {
            let result = read(self.files());
            let sought = match &result {
                Ok(opened) => opened.files.as_slice(),
                Err(failure) => failure.missing.as_slice(),
            };
            if sought.iter().filter(|path| self.supply(path, lead)).count() == 0 {
                break result;
            }
        };
        let result = result.and_then(|opened| self.vouch(opened, lead));
        let missing = result.as_ref().err().and_then(|failure| failure.missing.clone());
        self.wanted = missing.map(|missing| [missing, lead.into()]);
        result.map_err(|failure| match &failure.missing {
            Some(missing) => Failure { message: request(lead, missing), ..failure },
            None => failure,
        })
    }

    /// Returns whether the file was lacking, and now is not.
    fn supply(&mut self, path: &Path, lead: &Path) -> bool {
        let own = self.serial(lead);
        let mut spare = Vec::from_iter(self.held.iter().map(|(path, held)| (path.clone(), *held)));
        spare.retain(|(other, held)| {
            Some(held.serial) != own
                && held.kind != Kind::Scene
                && other.extension().map(|it| it.to_ascii_lowercase())
                    == path.extension().map(|it| it.to_ascii_lowercase())
        });
        spare.sort_by_key(|(_, held)| std::cmp::Reverse(held.serial));
        let found =
            spare.iter().find(|(other, _)| is_namesake(other, path)).filter(|_| !self.files.is_file(path));
        let Some((found, held)) = found else { return false };
        self.copy(found, path, *held);
        // Its like are probably beside it, and a project of a hundred levels should not be read a hundred times.
        for (other, held) in spare.iter().filter(|(_, other)| other.kind == held.kind) {
            let place = path.with_file_name(other.file_name().unwrap_or_default());
            if !self.files.is_file(&place) {
                self.copy(other, &place, *held);
            }
        }
        self.files.is_file(path)
    }

    /// Refuses one file standing in for two, and tells of any that was dropped for another level.
    fn vouch(&mut self, mut opened: Opened, lead: &Path) -> Result<Opened, Failure> {
        self.early_legend.take_if(|legend| opened.files.contains(legend));
        let mut places = BTreeMap::new();
        for path in opened.files.iter().filter_map(|path| self.files.identity(path)) {
            let Some(serial) = self.serial(&path) else { continue };
            let first = places.entry(serial).or_insert_with(|| path.clone());
            if !first.as_os_str().eq_ignore_ascii_case(&path) {
                return Err(Failure { message: String::new(), path: lead.into(), missing: Some(path) });
            }
        }
        for (serial, path) in places.into_iter().filter(|(_, path)| path != lead) {
            let earlier = self.users.insert(serial, lead.into()).filter(|user| user != lead);
            opened.warnings.extend(earlier.map(|user| {
                format!(
                    "{} is the one that came with {}; drop another to replace it",
                    name_of(&path),
                    name_of(&user)
                )
            }));
        }
        Ok(opened)
    }

    fn stamp(&mut self, kind: Kind) -> Held {
        self.last_serial += 1;
        Held { serial: self.last_serial, kind }
    }

    fn copy(&mut self, from: &Path, to: &Path, held: Held) {
        if let Ok(bytes) = self.files.read(from).map(Vec::from) {
            self.put(to, held, bytes);
        }
    }

    fn put(&mut self, path: &Path, held: Held, bytes: Vec<u8>) {
        self.files.insert(path, bytes);
        self.held.extend(self.files.identity(path).map(|path| (path, held)));
    }
}

/// Levels that were made on Windows or macOS may name their files in any case.
fn is_namesake(one: &Path, other: &Path) -> bool {
    name_of(one).to_lowercase() == name_of(other).to_lowercase()
}

fn request(lead: &Path, missing: &Path) -> String {
    let name = name_of(missing);
    let has_folder = missing.parent().is_some_and(|folder| folder.components().next().is_some());
    let place =
        if has_folder { format!(", from {}", missing.with_file_name("").display()) } else { String::new() };
    format!("{} needs {name}{place}. Drop that here, or choose it.", name_of(lead))
}
