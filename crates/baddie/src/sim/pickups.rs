//! What actors do to the terrain: they collect things and push blocks.

use super::frame::Frame;
use super::{Brain, Event, Sim};
use crate::{Cell, Team, Tile};

impl Sim {
    /// A player takes any heart or pill that it overlaps, and anyone who is hurt takes health.
    /// The players' allies leave it for them, but for a ray fighter, which would stand on it for ever.
    #[inline]
    pub(super) fn collect(&mut self, index: usize) {
        let actor = &self.actors[index];
        let id = actor.id;
        let is_player = actor.is_player();
        if !is_player && actor.health[0] == actor.health[1] {
            return;
        }
        let team = actor.team();
        if !is_player && team == Team::PLAYERS && !matches!(actor.brain, Some(Brain::RayFighter(_))) {
            return;
        }
        for cell in actor.observation().rect().cells().cells() {
            let Some(cell) = self.level.wrapped(cell) else { continue };
            let tile = self.level.tile(cell);
            let [health, most] = &mut self.actors[index].health;
            match tile {
                Tile::Health if health < most => {
                    *health = health.saturating_add(self.config.healing).min(*most)
                }
                Tile::Pill if is_player => self.frighten_ghosts(team),
                Tile::Heart if is_player => {}
                _ => continue,
            }
            self.events.push(Event::Collected { actor: id, cell, tile });
            self.change_tile(cell, Tile::Empty);
        }
    }

    pub(super) fn push_blocks(&mut self, index: usize) {
        let actor = &self.actors[index];
        let id = actor.id;
        let Frame::Topdown { motor, state, .. } = &actor.frame else { return };
        for (from, to) in motor.pushes(&self.level, (&self.crowd, id.0), state, actor.intent()) {
            self.events.push(Event::Pushed { actor: id, from, to });
            self.change_tile(from, Tile::Empty);
            self.change_tile(to, Tile::Block);
        }
    }

    fn frighten_ghosts(&mut self, of: Team) {
        for actor in self.actors.iter_mut().filter(|actor| actor.team() != of) {
            if let Some(ghost) = actor.brain.as_mut().and_then(Brain::ghost_mut) {
                ghost.frighten();
            }
        }
    }

    fn change_tile(&mut self, cell: Cell, tile: Tile) {
        self.events.extend(self.level.set(cell, tile).ok().map(|()| Event::TileChanged { cell, tile }));
    }
}
