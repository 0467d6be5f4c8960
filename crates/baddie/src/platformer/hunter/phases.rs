//! The script of the flight that a hunter is making. Nearly all fit with no allocation.

use crate::platformer::graph::script::{Buttons, Phase};
use crate::stored::{Stored, save_list};

const FEW: usize = 6;

#[derive(Clone, Debug)]
pub(super) enum Phases {
    Few(u8, [Phase; FEW]),
    /// Once it has needed the room, it keeps it.
    Many(Vec<Phase>),
}

impl Default for Phases {
    fn default() -> Self {
        Self::Few(0, [Phase::free(0, Buttons::NONE); FEW])
    }
}

impl Phases {
    pub fn set(&mut self, mut phases: impl Iterator<Item = Phase>) {
        match self {
            Self::Few(count, few) => {
                *count = 0;
                for (slot, phase) in few.iter_mut().zip(&mut phases) {
                    (*slot, *count) = (phase, *count + 1);
                }
                if let Some(next) = phases.next().filter(|_| usize::from(*count) == FEW) {
                    let mut many = Vec::from_iter(few.iter().copied().chain([next]).chain(phases));
                    many.shrink_to_fit();
                    *self = Self::Many(many);
                }
            }
            Self::Many(many) => {
                many.clear();
                for phase in phases {
                    many.reserve_exact(1);
                    many.push(phase);
                }
            }
        }
    }
}

impl std::ops::Deref for Phases {
    type Target = [Phase];

    #[inline]
    fn deref(&self) -> &[Phase] {
        match self {
            Self::Few(count, few) => &few[..usize::from(*count)],
            Self::Many(many) => many,
        }
    }
}

impl Stored for Phases {
    fn save(&self, out: &mut Vec<u8>) {
        save_list(self.iter(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let mut phases = Self::default();
        phases.set(Vec::load(input)?.into_iter());
        Some(phases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_it_was_last_given_however_long() {
        let mut phases = Phases::default();
        for count in [0, 3, 6, 1, 7, 20, 2] {
            let given = Vec::from_iter((0..count).map(|index| Phase::toward(index, count.into())));
            phases.set(given.iter().copied());
            assert_eq!(*phases, *given);
        }
    }
}
