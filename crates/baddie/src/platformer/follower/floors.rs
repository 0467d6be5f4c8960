//! Learns how far a game's floors are from the grid.

use crate::base::fixed::{Fixed, TILE};
use crate::base::stored::stored;
use crate::platformer::BodyState;
use crate::platformer::motor::OFF_GRID;
use crate::{Footing, Observation};

/// Floors that differ by more than this are not all alike.
const ALIKE: Fixed = TILE / 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Floors {
    /// How far below the grid those that it has stood on were.
    sink: Option<Fixed>,
    is_uneven: bool,
}
stored!(Floors { sink, is_uneven } if |floors| floors.sink.is_none_or(|sink| sink.unsigned_abs() <= 2 * OFF_GRID as u32));

impl Floors {
    /// How far below the grid the next floor is likely to be.
    pub fn sink(self) -> Fixed {
        self.sink.filter(|_| !self.is_uneven).unwrap_or(0)
    }

    /// Notes where a body was seen, and where that is on the grid.
    pub fn note(&mut self, seen: &Observation, body: &BodyState) {
        let sink = seen.feet() - body.feet;
        if body.footing == Footing::Ground && body.feet % TILE == 0 && sink.abs() <= OFF_GRID {
            self.is_uneven |= (*self.sink.get_or_insert(sink) - sink).abs() > ALIKE;
        }
    }
}
