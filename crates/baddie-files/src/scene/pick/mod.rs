//! Chooses starting cells for a level that lacks a player, enemies or both.

mod platformer;
mod topdown;

use baddie::{AnyBody, Cell, Error};

use crate::{Cast, Scene, size_of_body};

/// A cell for an enemy and one for the player, each only if the scene lacks it.
type Picked = Option<(Option<Cell>, Option<Cell>)>;

impl Scene {
    /// Cells for a player, an enemy or both, whichever the scene lacks: far apart, and joined by a route.
    /// Give them to [`Scene::recast`]. It is `None` if there are no such cells. In a platformer it bakes the level.
    ///
    /// # Errors
    /// If a number is out of range, or the player does not fit where it starts.
    pub fn missing_cast(&self) -> Result<Option<Cast>, Error> {
        if !self.players.is_empty() && !self.enemies.is_empty() {
            return Ok(Some(Cast::default()));
        }
        let enemies: Vec<_> = self.enemies.iter().map(|enemy| enemy.at).collect();
        let player = self.players.first().map(|player| player.at);
        let picked = match self.enemy_body.clone().unwrap_or_else(|| AnyBody::of(self.level.world)) {
            AnyBody::Platformer(body) => platformer::pick(self, &body, player, &enemies)?,
            body => topdown::pick(&self.level.level, size_of_body(&body), player, &enemies),
        };
        Ok(picked.map(|(enemy, player)| Cast { player, enemies: Vec::from_iter(enemy) }))
    }
}
