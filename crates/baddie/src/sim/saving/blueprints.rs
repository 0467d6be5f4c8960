//! The blueprints that saved brains may name.

use crate::base::stored::Kind;
use crate::blueprint::Blueprint;
use crate::{Error, Unreadable};

/// Those that a simulation has met.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Blueprints(Vec<Blueprint>);

impl Blueprints {
    pub fn learn(&mut self, blueprint: &Blueprint) {
        if !self.0.iter().any(|known| known.is(blueprint)) {
            self.0.push(blueprint.clone());
        }
    }

    pub fn all(&self) -> &[Blueprint] {
        &self.0
    }
}

/// Those that one snapshot is read with.
pub(crate) struct Library<'a> {
    pub known: &'a [Blueprint],
    /// The name of one that was needed and is not there.
    pub missing: Option<String>,
}

impl<'a> Library<'a> {
    pub(in crate::sim) fn new(known: &'a [Blueprint]) -> Self {
        Self { known, missing: None }
    }

    pub(in crate::sim) fn refusal(self, kind: Kind) -> Error {
        kind.refuse(self.missing.map_or(Unreadable::Damaged, Unreadable::UnknownBlueprint))
    }
}
