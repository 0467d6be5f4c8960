//! Restores a snapshot onto a level that has changed since it was taken.

use super::{Saved, Snapshot};
use crate::level::Edits;
use crate::sim::cast::resettle;
use crate::{ActorId, Brain, Cell, Error, Event, Level, Tile};

/// What [`Sim::restore_adapted`](crate::Sim::restore_adapted) had to change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapted {
    /// Whether the snapshot was of another level. If not, the restore was exact.
    pub is_other_level: bool,
    /// Those who were put somewhere else. A game that moves bodies itself must put its own there too.
    pub moved: Vec<ActorId>,
    /// The cells that the game had edited, and that are now outside the level.
    pub lost_edits: Vec<Cell>,
}

impl Saved {
    /// Fits it to another level than the one that it began with. Returns that level, with the game's edits.
    pub fn adapt(&mut self, origin: &Level) -> Result<(Level, Adapted), Error> {
        let (mut level, lost_edits) = edited(origin, &self.edits);
        level.redo(&self.changes);
        level.set_clock(self.tick, self.config.tick_rate)?;
        // One whose link has been patched away stays at the entrance.
        for actor in self.actors.iter_mut().filter(|actor| actor.has_lost_link(&level)) {
            self.pending.extend(actor.pull_out(&level));
            actor.join(&mut self.crowd);
        }
        let moved = resettle(&level, &mut self.actors, &mut self.crowd)?;
        for brain in self.actors.iter_mut().filter_map(|actor| actor.brain.as_mut()) {
            brain.driver_mut().adapt(&level);
        }
        self.planning.1.clear();
        self.searches.clear();
        self.teams.packs.fill_with(crate::Pack::new);
        self.missiles.retain(|missile| level.contains(missile.body.cell()));
        self.pending
            .retain(|event| !matches!(*event, Event::TileChanged { cell, .. } if !level.contains(cell)));
        Ok((level, Adapted { is_other_level: true, moved, lost_edits }))
    }
}

impl Brain {
    /// As [`Brain::restore`], for a level that may have changed since the snapshot. It keeps its parameters,
    /// state, timers and what it has sensed, and plans afresh. Moving its body out of a wall is left to the game.
    ///
    /// # Errors
    /// As [`Brain::restore`].
    pub fn restore_adapted(&mut self, snapshot: &Snapshot, level: &Level) -> Result<(), Error> {
        self.restore(snapshot)?;
        self.driver_mut().adapt(level);
        Ok(())
    }
}

/// A level with another's edits, and the cells of those that are outside it.
///
/// An edit holds both the tile and the cost of its cell, and does not say which of them the game set.
fn edited(origin: &Level, edits: &Edits) -> (Level, Vec<Cell>) {
    let mut level = origin.clone();
    let mut lost = Vec::new();
    for &(cell, tile, cost) in edits {
        let new = level.tile(cell);
        let is_cost = cost != level.cost(cell) && (cost > 1 || tile == new);
        // A cost on bare ground must not knock a hole in a new wall, but what was taken from there stays taken.
        let is_only_cost = is_cost && tile == Tile::Empty && !new.is_pickup() && new != Tile::Block;
        let tile = if is_only_cost { new } else { tile };
        let cost = if is_cost { cost } else { level.cost(cell) };
        if level.set(cell, tile).and_then(|()| level.set_cost(cell, cost)).is_err() {
            lost.push(cell);
        }
    }
    (level, lost)
}
