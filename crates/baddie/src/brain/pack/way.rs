//! The end of one member's route.

use crate::base::stored::{Stored, load_list, save_list};
use crate::brain::nav_graph::Place;

/// The places nearest to the target, from there outward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Way {
    places: [Place; Self::LENGTH],
    length: usize,
}

impl Way {
    pub const LENGTH: usize = 24;

    pub fn new(from_target: impl IntoIterator<Item = Place>) -> Self {
        let mut places = [Place::default(); Self::LENGTH];
        let length = places.iter_mut().zip(from_target).map(|(slot, place)| *slot = place).count();
        Self { places, length }
    }

    pub fn places(&self) -> &[Place] {
        &self.places[..self.length]
    }
}

impl Stored for Way {
    fn save(&self, out: &mut Vec<u8>) {
        save_list(self.places().iter(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        load_list(input, Place::load).map(Self::new)
    }
}
