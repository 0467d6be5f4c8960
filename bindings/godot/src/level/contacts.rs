//! Where Godot's collisions differ from what brains expect, bodies are described so that they come to the same.

use baddie_engine::Body;
use baddie_engine::baddie::{Vec2, World};

use super::cast::{Cast, Member};
use crate::convert::point;

/// A touch needs boxes that overlap, and a hunter stops once it is up to half a tile into its target. Two that collide never get
/// so far, so a player's box grows by that much while an enemy is against it. `bodies` are the cast's, in order.
pub fn allow_for_solid_players(bodies: &mut [Body], cast: &Cast, tile: Vec2) {
    for (index, player) in cast.members.values().enumerate().filter(|(_, member)| member.agent.is_none()) {
        let place = bodies[index].position;
        let is_against = |(enemy, body): (&Member, &Body)| {
            let reach = (enemy.bounds.size + player.bounds.size) / 2.0;
            let touches =
                (body.position.x - place.x).abs() <= reach.x && (body.position.y - place.y).abs() <= reach.y;
            touches && enemy.agent.is_some() && collides(enemy, player)
        };
        let mut size = point(player.bounds.size);
        if cast.members.values().zip(&*bodies).any(is_against) {
            size.x += 1.125 * tile.x;
            size.y += if player.build.world == World::Platformer { 0.0 } else { 1.125 * tile.y };
        }
        bodies[index].size = Some(size);
    }
}

fn collides(enemy: &Member, player: &Member) -> bool {
    let pair = enemy.character.as_ref().zip(player.character.as_ref());
    pair.is_some_and(|(enemy, player)| enemy.get_collision_mask() & player.get_collision_layer() != 0)
}
