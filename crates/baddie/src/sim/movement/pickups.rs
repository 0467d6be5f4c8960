//! What actors do to the terrain: they collect things and push blocks.

use crate::sim::body::Frame;
use crate::sim::cast::Cast;
use crate::sim::stage::Stage;
use crate::{Actor, Brain, Crowd, Event, Team, Tile};

/// A player takes any heart or pill that it overlaps, and anyone who is hurt takes health.
/// The players' allies leave it for them, but for any that seek it.
#[inline]
pub(super) fn collect(index: usize, stage: &mut Stage, cast: &mut Cast, events: &mut Vec<Event>) {
    let actor = &cast.actors[index];
    let id = actor.id;
    let is_player = actor.is_player();
    if !is_player && actor.health[0] == actor.health[1] {
        return;
    }
    let team = actor.team();
    if !is_player
        && team == Team::PLAYERS
        && !actor.brain().is_some_and(|brain| brain.driver().seeks_health())
    {
        return;
    }
    for cell in actor.observation().rect().cells().cells() {
        let Some(cell) = stage.level.wrapped(cell) else { continue };
        let tile = stage.level.tile(cell);
        let [health, most] = &mut cast.actors[index].health;
        match tile {
            Tile::Health if health < most => *health = health.saturating_add(stage.config.healing).min(*most),
            Tile::Pill if is_player => frighten_ghosts(&mut cast.actors, team),
            Tile::Heart if is_player => {}
            _ => continue,
        }
        events.push(Event::Collected { actor: id, cell, tile });
        stage.change_tile(cell, Tile::Empty, events);
    }
}

pub(super) fn push_blocks(actor: &Actor, stage: &mut Stage, crowd: &Crowd, events: &mut Vec<Event>) {
    let id = actor.id;
    let Frame::Topdown { motor, state, .. } = &actor.frame else { return };
    for (from, to) in motor.pushes(&stage.level, (crowd, id.0), state, actor.intent()) {
        events.push(Event::Pushed { actor: id, from, to });
        stage.change_tile(from, Tile::Empty, events);
        stage.change_tile(to, Tile::Block, events);
    }
}

fn frighten_ghosts(actors: &mut [Actor], of: Team) {
    for actor in actors.iter_mut().filter(|actor| actor.team() != of) {
        if let Some(ghost) = actor.brain.as_mut().and_then(Brain::ghost_mut) {
            ghost.frighten();
        }
    }
}
