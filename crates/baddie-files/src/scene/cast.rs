//! Changes to who starts where in a scene.

use std::collections::BTreeSet;

use baddie::Cell;
use baddie::platformer::Body;

use super::actors::default_name;
use super::{Scene, SceneEnemy, ScenePlayer};
use crate::Role;

/// Starting cells and a body to use in place of a scene's. The default changes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cast {
    /// Moves the player, or adds a still one.
    pub player: Option<Cell>,
    /// If there are any, the scene has exactly one enemy in each. Its own enemies are moved there in
    /// order, and the rest are new hunters.
    pub enemies: Vec<Cell>,
    /// The body of every enemy.
    pub enemy_body: Option<Body>,
}

impl Cast {
    pub(super) fn changes(&self, role: Role) -> bool {
        match role {
            Role::Player => self.player.is_some(),
            Role::Enemy => !self.enemies.is_empty() || self.enemy_body.is_some(),
        }
    }
}

impl Scene {
    /// Moves, adds and removes actors.
    pub fn recast(&mut self, cast: &Cast) {
        if let Some(at) = cast.player {
            self.player.get_or_insert(ScenePlayer::still(at)).at = at;
        }
        if !cast.enemies.is_empty() {
            self.enemies.truncate(cast.enemies.len());
            self.enemies.iter_mut().zip(&cast.enemies).for_each(|(enemy, &at)| enemy.at = at);
            let taken: BTreeSet<_> = self.enemies.iter().map(|enemy| enemy.name.clone()).collect();
            let numbers = (taken.len() + 1..).filter(|&number| !taken.contains(&default_name(number)));
            let added = numbers.zip(&cast.enemies[self.enemies.len()..]);
            self.enemies.extend(added.map(|(number, &at)| SceneEnemy::hunter(number, at)));
        }
        if let Some(body) = &cast.enemy_body {
            self.enemies.iter_mut().for_each(|enemy| enemy.body = body.clone());
        }
    }
}
