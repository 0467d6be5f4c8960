//! The platformer `companion`.

use crate::platformer::{Hunter, HunterParams, Move, Navigator};

crate::tactics::shells::companion!(navigator: &mut Navigator);

impl Companion {
    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.legs.current_move()
    }
}
