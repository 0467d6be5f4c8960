//! What a [`Brain`] is: one from a blueprint, a ghost, or a gazer.

use super::Brain;
use crate::base::stored::Stored;
use crate::blueprint::{Blueprint, Custom};
use crate::sim::saving::Library;
use crate::topdown;

impl Brain {
    /// What it was made from, unless it is built in.
    pub fn blueprint(&self) -> Option<&Blueprint> {
        if let Self::Custom(brain) = self { Some(brain.blueprint()) } else { None }
    }

    /// As [`Custom::signal`]. A built-in brain waits for none.
    pub fn signal(&mut self, name: &str) -> bool {
        if let Self::Custom(brain) = self { brain.signal(name) } else { false }
    }

    /// A new brain of the same kind, with every parameter at its default.
    #[must_use]
    pub fn untuned(&self) -> Self {
        let own = self.blueprint().map(|blueprint| blueprint.untuned().brain().into());
        own.or_else(|| Self::named(self.world(), self.name())).unwrap_or_else(|| self.clone())
    }

    /// The brain from a blueprint that it is, for its effects and overrides.
    #[inline]
    pub fn custom(&self) -> Option<&Custom> {
        if let Self::Custom(brain) = self { Some(brain) } else { None }
    }

    /// The same, to tell it of touches.
    pub fn custom_mut(&mut self) -> Option<&mut Custom> {
        if let Self::Custom(brain) = self { Some(brain) } else { None }
    }

    #[inline]
    pub(in crate::sim) fn ghost(&self) -> Option<&topdown::Ghost> {
        match self {
            Self::Ghost(ghost) => Some(ghost),
            Self::Custom(brain) => brain.whole_part()?.ghost(),
            _ => None,
        }
    }

    /// The ghost that it is, or that its state runs all of: to tell it of a pill or of being eaten.
    pub fn ghost_mut(&mut self) -> Option<&mut topdown::Ghost> {
        match self {
            Self::Ghost(ghost) => Some(ghost),
            Self::Custom(brain) => brain.whole_part_mut()?.ghost_mut(),
            _ => None,
        }
    }

    /// A gazer changes state after the bodies have moved, and not before.
    #[inline]
    pub(in crate::sim) fn changes_late(&self) -> bool {
        self.custom().is_none() && self.gazes()
    }

    pub(in crate::sim) fn load(input: &mut &[u8], library: &mut Library<'_>) -> Option<Self> {
        let mut rest = *input;
        if !bool::load(&mut rest)? {
            return Self::load_built_in(input);
        }
        *input = rest;
        Custom::load(input, library).map(Self::from)
    }
}
