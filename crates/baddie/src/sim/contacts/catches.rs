//! Touches and gazes. They catch a player and hurt anyone else, or with contact damage they hurt everyone.

use super::Contacts;
use crate::base::fixed::{TILE, cell_of, ticks};
use crate::sim::cast::Cast;
use crate::sim::fight::Blow;
use crate::sim::perception::Sides;
use crate::sim::saving::Tape;
use crate::sim::stage::Stage;
use crate::{Actor, ActorId, Event, Observation, Outcome, World};

/// False for nearly everyone on nearly every tick.
#[inline]
pub(in crate::sim) fn may_catch(actor: &Actor, stage: &Stage, sides: &Sides, tape: &Tape) -> bool {
    let Some(brain) = &actor.brain else { return actor.contact_damage().is_some() };
    actor.catching
        || !tape.is_off()
        || brain.gazes()
        || sides.may_meet(&stage.level, actor.team(), &actor.observation())
}

/// What one actor has reached on this tick.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Reached {
    /// Whether it harms the victims, whom it touches.
    touches: bool,
    /// The index of the one that its gaze is on.
    seen: Option<usize>,
}

impl Contacts {
    /// Finds whom an actor touches. `seen` is whom it has gazed at.
    pub fn reach(
        &mut self,
        index: usize,
        seen: Option<usize>,
        stage: &Stage,
        cast: &mut Cast,
        sides: &mut Sides,
    ) -> Reached {
        let actor = &cast.actors[index];
        let is_stunned = actor.is_stunned();
        // A player's own touch and gaze do nothing unless they have been given damage.
        let is_armed = actor.contact_damage().is_some() || !actor.is_player();
        self.victims.clear();
        // A stunned ghost can still be eaten.
        let touches = is_armed && self.touch(index, stage, cast, sides) && !is_stunned;
        Reached { touches, seen: seen.filter(|_| is_armed) }
    }

    /// Takes hold of a player that it has reached, and returns any blow for the others.
    pub fn catch(
        &mut self,
        index: usize,
        Reached { touches, seen }: Reached,
        stage: &Stage,
        cast: &mut Cast,
        tape: &mut Tape,
        events: &mut Vec<Event>,
    ) -> Option<Blow> {
        let has_damage = cast.actors[index].contact_damage().is_some();
        let touched = self.victims.iter().copied().filter(|_| touches);
        let is_catch =
            |other: usize| !has_damage && !stage.config.events_only && cast.actors[other].is_player();
        let mut reached = seen.into_iter().chain(touched).filter(|&other| cast.actors[other].can_be_hurt());
        let caught = reached.clone().find(|&other| is_catch(other)).map(|other| cast.actors[other].id);
        let wounds = cast.actors[index].cold.fight.cooling == 0 && reached.any(|other| !is_catch(other));
        hold(index, caught, cast, tape, events);
        let wound = wounds.then(|| (touches, seen.map(|other| cast.actors[other].id)));

        let (touches, seen) = tape.wound(cast.actors[index].id, wound)?;
        Some(self.wound(index, touches, seen, stage, cast))
    }

    /// Lists the opponents that it touches in `victims`, and returns whether there are any that it harms.
    fn touch(&mut self, index: usize, stage: &Stage, cast: &mut Cast, sides: &mut Sides) -> bool {
        let actor = &cast.actors[index];
        let level = &stage.level;
        let rate = stage.config.tick_rate as i32;
        let me = actor.observation();
        let world = actor.world();
        let is_ghost = actor.brain.as_ref().is_some_and(|brain| brain.ghost().is_some());
        let touches = |other: &Observation| {
            let other = other.nearest_to(level, &me);
            other.overlaps(&me)
                || world == World::Topdown && passed_through(&me, &other, rate)
                || is_ghost && swapped_cells(&me, &other, rate)
        };
        let range = if is_ghost { TILE } else { 0 };
        sides.find((level, &cast.actors, rate), (actor.team(), &me, range), touches, &mut self.victims);
        self.victims.retain(|&other| {
            let other = &cast.actors[other];
            !other.is_in_link() && !actor.spares(&other.observation(), rate as u32)
        });
        if self.victims.is_empty() {
            return false;
        }
        let actor = &mut cast.actors[index];
        let has_damage = actor.contact_damage().is_some();
        let Some(brain) = &mut actor.brain else { return true };
        if let Some(ghost) = brain.ghost_mut() {
            ghost.be_eaten();
        }
        let chooses = brain.driver().harmless_states().is_some();
        brain.driver().is_harmful() || has_damage && !chooses
    }

    /// The blow for the one that it sees, and those that it touches.
    fn wound(
        &mut self,
        index: usize,
        touches: bool,
        seen: Option<ActorId>,
        stage: &Stage,
        cast: &mut Cast,
    ) -> Blow {
        let seen = seen.and_then(|id| cast.index(id).ok());
        self.victims.retain(|&other| touches && Some(other) != seen);
        self.victims.extend(seen);
        if cast.actors[index].contact_damage().is_none() && !stage.config.events_only {
            self.victims.retain(|&other| !cast.actors[other].is_player());
        }
        let actor = cast.mark_busy(index);
        actor.cold.fight.cooling = ticks(actor.fight().contact_cooldown, stage.config.tick_rate);
        Blow::touch(actor)
    }
}

/// Takes hold of a player, or lets go.
fn hold(index: usize, caught: Option<ActorId>, cast: &mut Cast, tape: &mut Tape, events: &mut Vec<Event>) {
    let actor = &mut cast.actors[index];
    let change = (caught.is_some() != actor.catching).then_some(caught);
    let Some(held) = tape.catch(actor.id, change) else { return };
    actor.catching = held.is_some();
    let by = actor.id;
    let Some(player) = held.and_then(|id| cast.index(id).ok()) else { return };
    let player = cast.mark_busy(player);
    events.push(Event::Caught { actor: player.id, by });
    if player.fight().respawn.is_some() {
        player.health[0] = 0;
        cast.actors[index].catching = false;
    } else {
        cast.outcome.get_or_insert(Outcome::Caught);
    }
}

fn a_tick_ago(body: &Observation, tick_rate: i32) -> Observation {
    Observation {
        x: body.x - body.velocity[0] / tick_rate,
        y: body.y - body.velocity[1] / tick_rate,
        ..*body
    }
}

/// Whether two bodies in one lane went from one side of each other to the other within a tick.
fn passed_through(a: &Observation, b: &Observation, tick_rate: i32) -> bool {
    let old_a = a_tick_ago(a, tick_rate);
    let old_b = a_tick_ago(b, tick_rate);
    (0..2).any(|axis| {
        let side = |a: &Observation, b: &Observation| (a.centre()[axis] - b.centre()[axis]).signum();
        let in_lane = |a: &Observation, b: &Observation| a.rect().gaps(b.rect())[1 - axis] < 0;
        side(a, b) * side(&old_a, &old_b) < 0 && in_lane(a, b) && in_lane(&old_a, &old_b)
    })
}

fn swapped_cells(a: &Observation, b: &Observation, tick_rate: i32) -> bool {
    let cells =
        |body: &Observation| [*body, a_tick_ago(body, tick_rate)].map(|body| body.centre().map(cell_of));
    let [a_now, a_before] = cells(a);
    let [b_now, b_before] = cells(b);
    a_now != a_before && (a_now, a_before) == (b_before, b_now)
}
