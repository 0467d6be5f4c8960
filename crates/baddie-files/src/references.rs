//! The files that a level refers to, whether or not they are read. No output may replace one.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::source::Source;

/// Past this many, a path is not sought in other cases, which takes a look through its folders.
const MOST_SOUGHT: usize = 4096;
const LONGEST_PATH: usize = 1024;

#[derive(Default)]
pub(crate) struct References {
    /// As they are written, from the folders of the files that hold them.
    seen: BTreeSet<PathBuf>,
    found: BTreeSet<PathBuf>,
}

impl References {
    /// A path that `owner` gives. The file need not exist.
    pub(crate) fn add(&mut self, owner: &Source, reference: &str) {
        let path = self.follow(owner, reference);
        self.found.extend(path);
    }

    /// Text of no declared type, which counts if it is the name of a file.
    pub(crate) fn add_if_file(&mut self, owner: &Source, text: &str) {
        let is_extension = |end: &str| {
            end.len() <= 8
                && end.starts_with(char::is_alphabetic)
                && end.chars().all(|letter| letter.is_ascii_alphanumeric())
        };
        if text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end)) {
            let path = self.follow(owner, text);
            self.found.extend(path.filter(|path| owner.files.is_file(path)));
        }
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.found.iter().cloned().collect()
    }

    fn follow(&mut self, owner: &Source, reference: &str) -> Option<PathBuf> {
        if !(1..=LONGEST_PATH).contains(&reference.len()) {
            return None;
        }
        let written = owner.path.with_file_name("").join(reference.replace('\\', "/"));
        let is_new = self.seen.insert(written.clone());
        is_new.then(|| if self.seen.len() > MOST_SOUGHT { written } else { owner.resolve(reference) })
    }
}
