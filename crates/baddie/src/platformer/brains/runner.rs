//! The platformer `runner`.

use crate::platformer::{Hunter, HunterParams, Move, Navigator};

crate::tactics::shells::runner!(navigator: &mut Navigator);

impl Runner {
    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.legs.current_move()
    }
}
