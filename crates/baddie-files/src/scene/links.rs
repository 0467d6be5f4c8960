//! The other files that a scene or a level's spawns name.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use baddie::Brain;

use crate::error::Result;
use crate::toml_file::{Table, Value};
use crate::{Files, LoadedBrain, SceneOptions};

pub(super) struct Links<'a> {
    options: &'a SceneOptions,
    files: RefCell<Vec<PathBuf>>,
    /// Each is read once, so that its enemies share it.
    brains: RefCell<BTreeMap<PathBuf, LoadedBrain>>,
}

impl<'a> Links<'a> {
    pub(super) fn new(options: &'a SceneOptions) -> Self {
        Self { options, files: RefCell::default(), brains: RefCell::default() }
    }

    pub(super) fn store(&self) -> &Files {
        &self.options.read.files
    }

    pub(super) fn last(&self) -> Option<PathBuf> {
        self.files.borrow().last().cloned()
    }

    pub(super) fn follow(&self, table: Table, what: &str, value: Value) -> Result<PathBuf> {
        let path = table.source.find(what, value.text()?, |cause| value.error(cause))?;
        let mut files = self.files.borrow_mut();
        if !files.contains(&path) {
            files.push(path.clone());
        }
        Ok(path)
    }

    /// Notes the legend that a scene names, even if another is used in its place.
    pub(super) fn mention(&self, scene: Table) {
        if let Some(value) = scene.get("legend") {
            self.follow(scene, "legend", value).ok();
        }
    }

    pub(super) fn brain(&self, table: Table, value: Value) -> Result<Brain> {
        let path = self.follow(table, "brain file", value)?;
        let mut brains = self.brains.borrow_mut();
        if !brains.contains_key(&path) {
            brains.insert(path.clone(), table.source.files.read_brain(&path, &self.options.vocabulary)?);
        }
        Ok(brains[&path].blueprint.brain().into())
    }

    /// The files, and the warnings about them.
    pub(super) fn finish(self) -> (Vec<PathBuf>, impl Iterator<Item = String>) {
        (self.files.into_inner(), self.brains.into_inner().into_values().flat_map(|brain| brain.warnings))
    }
}
