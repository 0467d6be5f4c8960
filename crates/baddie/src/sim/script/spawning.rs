//! Adds the enemies that brains have spawned.

use crate::blueprint::Offspring;
use crate::sim::cast::Cast;
use crate::sim::stage::Stage;
use crate::{ActorId, AttackParams, Brain, Event, Placement, Role, World};

/// One with no room where it was meant to start tries its parent's place, and failing that is not added.
pub(super) fn spawn(
    parent: usize,
    child: &Offspring,
    stage: &Stage,
    cast: &mut Cast,
    events: &mut Vec<Event>,
) {
    let id = ActorId(cast.next_id);
    let parent = &cast.actors[parent];
    let brood = || cast.actors.iter().filter(|actor| actor.alive && actor.parent() == Some(parent.id));
    if child.most.is_some_and(|most| brood().count() >= most as usize) {
        return;
    }
    let Some(brain) = parent.brain.as_ref().and_then(Brain::custom).map(|brain| brain.offspring(child))
    else {
        return;
    };
    let team = parent.team();
    let passes_through = brain.overrides().through;
    let places = [stage.level.wrapped_point(child.centre), parent.observation().centre()];
    let frame =
        places.into_iter().take(if parent.world() == World::Flight { 1 } else { 2 }).find_map(|centre| {
            let mut frame = parent.frame.resized_at(child.size, centre, child.facing);
            (passes_through || frame.make_room(&stage.level, &mut cast.crowd, (id, team))).then_some(frame)
        });
    let Some(mut frame) = frame else { return };
    frame.forget_memory();
    let mut fight = parent.fight().clone();
    (fight.respawn, fight.lives) = (None, None);
    // Each generation would otherwise have a longer name.
    let family = if parent.is_spawned() {
        parent.cold.name.rsplit_once('.').map_or("", |it| it.0)
    } else {
        &parent.cold.name
    };
    let health = child.health.unwrap_or(parent.health[1]);
    let placement = Placement::new(format!("{family}.{}", id.0), frame.cell())
        .with_health(health, health)
        .with_attack(AttackParams::clone(&parent.cold.attack))
        .with_fight(fight);
    let by = parent.id;
    let actor = cast.insert(placement, (Role::Enemy, team), frame, Some(brain.into()), stage);
    actor.scripted.script.get_or_insert_default().parent = Some(by);
    events.push(Event::Spawned { actor: id, by });
}
