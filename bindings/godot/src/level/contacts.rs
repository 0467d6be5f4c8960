//! Where Godot's collisions differ from what brains expect, bodies are described so that they come to the same.

use baddie_engine::Body;
use baddie_engine::baddie::{Footing, Vec2, World};

use super::cast::{Cast, Member};
use crate::convert::point;

/// How far below its top a one-way platform still catches a body, in pixels. It is Godot's default.
const ONE_WAY_MARGIN: f32 = 1.0;

/// How far above a platform a body that it would still catch is said to be.
const CLEARANCE: f32 = 0.25;

/// Godot would put a body that has just walked off a one-way platform back on it. So until the body is past the margin it
/// is reported as above the edge, or a hunter would turn back too soon, again and again. `ledge` is where it last stood.
pub fn allow_for_ledge(body: &mut Body, ledge: &mut Option<f32>) {
    if body.footing == Footing::Ground {
        *ledge = Some(body.position.y);
        return;
    }
    let is_falling = body.footing == Footing::Air && body.velocity.y >= 0.0;
    *ledge = ledge.filter(|ledge| is_falling && (body.position.y - ledge).abs() <= ONE_WAY_MARGIN);
    body.position.y = ledge.map_or(body.position.y, |ledge| ledge - CLEARANCE);
}

/// A hunter stops once it is up to half a tile into its target. If the two collide it never gets so far, and would try to jump
/// over what is in its way. So a player's box grows by that much while an enemy is against it. `bodies` are the cast's, in order.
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
