//! The starter legend of `--write-legend`. It never replaces a file, which may hold the user's edits.

use std::io::Write;
use std::path::Path;

use baddie_files::{Legend, ReadOptions};

use crate::console;
use crate::failure::{Failure, Result};
use baddie_files::saving::Draft;

pub struct Starter<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> Starter<'a> {
    pub fn new(path: &'a Path, level: &Path, options: &ReadOptions) -> Result<Self> {
        if path == Path::new("-") {
            return Err(Failure::in_file(path, "standard output is kept for the answer; name a file"));
        }
        if path.symlink_metadata().is_ok() {
            return Err(Failure::in_file(
                path,
                "this already exists, and may hold your edits; remove it, or name another file",
            ));
        }
        Ok(Self { path, text: Legend::starter(level, options)? })
    }

    pub fn legend(&self) -> Result<Legend> {
        Ok(Legend::parse(&self.text, self.path)?)
    }

    pub fn write(&self, file: &mut Draft) -> Result<()> {
        Ok(file.write(|out| out.write_all(self.text.as_bytes()))?)
    }

    pub fn mention(&self) {
        console::note(format!("wrote {0}; check it, then add `--legend {0}`", self.path.display()));
    }
}
