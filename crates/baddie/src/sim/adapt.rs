//! Restores a snapshot onto a level that has changed since it was taken.

use super::resettle::resettle;
use super::{ActorId, Brain, Event, Sim, Snapshot};
use crate::level::Edits;
use crate::{Cell, Error, Level, Tile};

/// What [`Sim::restore_adapted`] had to change.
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

impl Sim {
    /// Loads a saved game, even if the level has been patched since. On the same level it is [`Sim::restore`].
    ///
    /// On another, cells are counted from the top left as before. The game's edits are made again, actors keep
    /// their state, and brains plan afresh. An actor that is now in a wall, on a hazard or outside the level is
    /// stood in the nearest free place. Nothing can tell a patched level from an unrelated one, so keep the
    /// level's name in your save file.
    ///
    /// ```
    /// use baddie::{Cell, Placement, Sim, World};
    ///
    /// let mut sim = Sim::new(World::Platformer, "....\n####".parse()?);
    /// let player = sim.add_player(Placement::new("player", [0, 0]).with_health(2, 3))?;
    /// let save = sim.snapshot();
    ///
    /// let mut patched = Sim::new(World::Platformer, "##....\n######".parse()?);
    /// assert_eq!(patched.restore_adapted(&save)?.moved, [player]);
    /// let player = patched.actor(player).ok_or("no player")?;
    /// assert_eq!((player.cell(), player.health()), (Cell::new(2, 0), 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Sim::restore`] but for the level, and if an actor fits nowhere in it. Nothing changes.
    pub fn restore_adapted(&mut self, snapshot: &Snapshot) -> Result<Adapted, Error> {
        if self.began_like(snapshot)? {
            return self.restore(snapshot).map(|()| Adapted::default());
        }
        let mut saved = self.read(snapshot)?;
        let (mut level, lost_edits) = edited(&self.origin, &saved.edits);
        level.redo(&saved.changes);
        level.set_clock(saved.tick, saved.config.tick_rate)?;
        // One whose link has been patched away stays at the entrance.
        for actor in saved.actors.iter_mut().filter(|actor| actor.has_lost_link(&level)) {
            saved.pending.extend(actor.pull_out(&level));
            actor.join(&mut saved.crowd);
        }
        let moved = resettle(&level, &mut saved.actors, &mut saved.crowd)?;
        for brain in saved.actors.iter_mut().filter_map(|actor| actor.brain.as_mut()) {
            brain.adapt(&level);
        }
        saved.planning.1.clear();
        saved.teams.packs.fill_with(crate::Pack::new);
        saved.missiles.retain(|missile| level.contains(missile.body.cell()));
        saved
            .pending
            .retain(|event| !matches!(*event, Event::TileChanged { cell, .. } if !level.contains(cell)));
        self.take_up(saved, Some(level));
        Ok(Adapted { is_other_level: true, moved, lost_edits })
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
        self.adapt(level);
        Ok(())
    }

    /// The other brains keep no plan, or check theirs against the terrain before each use.
    pub(super) fn adapt(&mut self, level: &Level) {
        match self {
            Self::PlatformerHunter(hunter) => hunter.forget_level(),
            Self::PlatformerGuard(guard) => guard.adapt(level),
            Self::RayFighter(fighter) => fighter.legs.forget_level(),
            Self::TopdownHunter(hunter) => hunter.forget_level(),
            Self::TopdownGuard(guard) => guard.adapt(level),
            Self::PlatformerRunner(runner) => runner.legs.forget_level(),
            Self::PlatformerCompanion(companion) => companion.legs.forget_level(),
            Self::TopdownRunner(runner) => runner.legs.forget_level(),
            Self::TopdownCompanion(companion) => companion.legs.forget_level(),
            Self::Custom(brain) => brain.adapt(level),
            _ => {}
        }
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
        let is_only_cost = is_cost
            && tile == Tile::Empty
            && !matches!(new, Tile::Heart | Tile::Pill | Tile::Health | Tile::Block);
        let tile = if is_only_cost { new } else { tile };
        let cost = if is_cost { cost } else { level.cost(cell) };
        if level.set(cell, tile).and_then(|()| level.set_cost(cell, cost)).is_err() {
            lost.push(cell);
        }
    }
    (level, lost)
}
