//! The actors of a simulation: who is there, on whose side, and who has left.

mod actor;
mod adding;
mod observed;
mod placement;
mod placing;
mod resettle;
mod shared;
mod teams;
mod upkeep;

pub use actor::Actor;
pub(in crate::sim) use actor::Cold;
pub use placement::Placement;
pub(in crate::sim) use resettle::{Search, has_room, resettle};
pub use teams::Team;
pub(in crate::sim) use teams::Teams;

use super::brains::Planner;
use super::stage::Stage;
use super::{Event, Outcome};
use crate::{ActorId, Crowd, Error, Intent};
use shared::Shared;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Cast {
    /// In order of id.
    pub actors: Vec<Actor>,
    /// Those who have left, each with the last tick whose events can name it.
    pub departed: Vec<(Actor, u64)>,
    pub next_id: u64,
    /// The top-down bodies, which are in each other's way.
    pub crowd: Crowd,
    pub teams: Teams,
    pub outcome: Option<Outcome>,
    /// It changes whenever an actor comes or goes, or gets another team or brain, so that lists of them can be kept.
    pub revision: u64,
    /// The indices of the busy actors.
    pub busy: Vec<usize>,
    pub shared: Shared,
}

impl Cast {
    pub fn index(&self, id: ActorId) -> Result<usize, Error> {
        self.actors.binary_search_by_key(&id, Actor::id).map_err(|_| Error::UnknownActor)
    }

    /// The index of one who must be alive.
    pub fn living(&self, actor: ActorId) -> Result<usize, Error> {
        let index = self.index(actor)?;
        let actor = &self.actors[index];
        if actor.alive { Ok(index) } else { Err(Error::Dead { name: actor.name().into() }) }
    }

    /// One who is there, or has only just left.
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        let departed = || self.departed.iter().map(|(actor, _)| actor).find(|actor| actor.id == id);
        self.index(id).ok().map(|index| &self.actors[index]).or_else(departed)
    }

    pub fn get_mut(&mut self, id: ActorId) -> Result<&mut Actor, Error> {
        let index = self.index(id)?;
        Ok(&mut self.actors[index])
    }

    pub fn begin_tick(&mut self, stage: &Stage) {
        self.departed.retain(|(_, until)| *until >= stage.tick);
        self.teams.packs.iter_mut().for_each(|pack| pack.begin_tick(stage.config.tick_rate));
    }

    /// Takes an actor out between ticks.
    pub fn remove(&mut self, index: usize, stage: &Stage, planner: &mut Planner, events: &mut Vec<Event>) {
        let mut actor = self.actors.remove(index);
        actor.retire(&mut self.crowd, events);
        planner.release(&actor.frame, &self.actors);
        self.departed.push((actor, stage.tick + 1));
        self.busy.retain(|&other| other != index);
        self.busy.iter_mut().for_each(|other| *other -= usize::from(*other > index));
        self.revision += 1;
    }

    /// Takes out the enemies who have died on this tick.
    pub fn remove_dead(&mut self, stage: &Stage, planner: &mut Planner, events: &[Event]) {
        if events.iter().any(|event| matches!(event, Event::Died { .. })) {
            let earlier = self.departed.len();
            let dead = self.actors.extract_if(.., |actor| !actor.alive && !actor.is_player());
            self.departed.extend(dead.map(|actor| (actor, stage.tick)));
            for (actor, _) in &self.departed[earlier..] {
                planner.release(&actor.frame, &self.actors);
            }
            self.reindex();
        }
    }

    /// Has its brain drop what it was in the middle of, and gives up the room that it had claimed.
    pub fn interrupt(&mut self, index: usize, stage: &Stage) {
        let actor = &mut self.actors[index];
        if let Some(brain) = &mut actor.brain {
            brain.interrupt(stage.config.tick_rate);
            self.crowd.claim(actor.id.0, [0; 2]);
        }
    }

    /// Whether any of the brains that it goes to waits for this signal.
    pub fn signal(&mut self, to: Option<ActorId>, name: &str) -> bool {
        let chosen =
            to.map_or(0..self.actors.len(), |id| self.index(id).map_or(0..0, |index| index..index + 1));
        let actors = self.actors[chosen].iter_mut();
        actors.filter_map(|actor| actor.brain.as_mut()).fold(false, |heard, brain| brain.signal(name) | heard)
    }

    /// What each actor that the game drives is pressing.
    pub fn inputs(&self) -> Vec<Intent> {
        self.actors.iter().filter(|actor| actor.brain.is_none()).map(|actor| actor.intent).collect()
    }

    pub fn set_inputs(&mut self, inputs: &[Intent]) {
        let driven = self.actors.iter_mut().filter(|actor| actor.brain.is_none());
        driven.zip(inputs).for_each(|(actor, &intent)| actor.intent = intent);
    }
}
