//! A body that a game's own controller moves, against terrain that may differ a little from the tiles.

use std::sync::Arc;

use super::Frame;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::stored::{Stored, save_bytes};
use crate::platformer::{BodyState, Memory, Motor};
use crate::sim::{Actor, Event};
use crate::{Footing, Intent, Level, Observation};

/// How far other people's physics may leave a box inside what it only touches.
pub(in crate::sim) const SLACK: Fixed = TILE / 16;

/// Which controller moves a body, and what it remembers about it.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Control {
    pub name: Arc<str>,
    pub memory: Memory,
}

impl Stored for Control {
    fn save(&self, out: &mut Vec<u8>) {
        save_bytes(self.name.as_bytes(), out);
        self.memory.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Some(Self { name: String::load(input)?.into(), memory: Memory::load(input)? })
    }
}

impl Actor {
    /// The name of the controller that it was placed with.
    pub fn controller(&self) -> Option<&str> {
        let Frame::Platformer { control, .. } = &self.frame else { return None };
        Some(&control.as_ref()?.name)
    }

    /// What its controller remembers about it. While it is observed, this is what was last
    /// [handed over](crate::Sim::set_memory).
    pub fn memory(&self) -> Option<&[u8]> {
        self.frame.memory()
    }

    /// Where the simulation runs the controller, it has the real memory to give the brain.
    #[inline]
    pub(in crate::sim) fn share_memory(&mut self) {
        if let (Some(bytes), None, Some(brain)) = (self.frame.memory(), &self.observed, &mut self.brain) {
            brain.set_memory(bytes);
        }
    }

    /// Whether these edits may have put it in a wall. A controller's floor can lie inside our tiles, so
    /// only a tile that is put on such a body counts.
    pub(in crate::sim) fn may_be_buried(&self, events: &[Event]) -> bool {
        if self.controller().is_none() {
            return true;
        }
        let Observation { x, y, half_width, half_height, .. } = self.observation();
        let cells = |centre: Fixed, half: Fixed| {
            let reach = (half - SLACK).max(0);
            cell_of(centre - reach)..=cell_of(centre + reach)
        };
        let columns = cells(x, half_width);
        let rows = cells(y, half_height);
        events.iter().any(|event| {
            matches!(*event, Event::TileChanged { cell, tile }
                if tile.stops_bodies()
                    && columns.contains(&cell.column)
                    && rows.contains(&cell.row))
        })
    }
}

impl Frame {
    /// Has its controller start again from rest.
    pub(in crate::sim) fn forget_memory(&mut self) {
        if let Self::Platformer { control: Some(control), .. } = self {
            control.memory = Memory::default();
        }
    }

    #[inline]
    fn memory(&self) -> Option<&[u8]> {
        let Self::Platformer { motor, control: Some(control), .. } = self else { return None };
        control.memory.bytes().get(..motor.memory_size())
    }
}

/// Whether a box is clear of the terrain, but for the slack.
pub(in crate::sim) fn nearly_fits(motor: &Motor, level: &Level, body: &BodyState) -> bool {
    let mut moved = *body;
    motor.push_out(level, &mut moved) && (moved.x - body.x).abs().max((moved.feet - body.feet).abs()) <= SLACK
}

/// A controller does not say when it jumps. It has if the button takes it up off its footing, or a new
/// press in the air speeds it upward.
pub(in crate::sim) fn has_jumped(before: &BodyState, after: &BodyState, intent: Intent) -> bool {
    let is_rising = after.footing == Footing::Air && after.vy < 0;
    if before.footing == Footing::Air {
        is_rising && intent.jump && !before.jump_held && after.vy < before.vy
    } else {
        // Some controllers show a press a step late.
        is_rising && (intent.jump || before.jump_held)
    }
}
