//! The list of busy actors, which are all that need looking at before the brains decide and after the blows are dealt.

use super::{Actor, Cast};
use crate::sim::stage::Stage;
use crate::{Death, Event};

impl Cast {
    /// Call it on starting any of an actor's clocks, pushing it, taking it into a link or taking the last of its health.
    pub fn mark_busy(&mut self, index: usize) -> &mut Actor {
        let actor = &mut self.actors[index];
        if !std::mem::replace(&mut actor.is_busy, true) {
            self.busy.push(index);
        }
        actor
    }

    /// Call it when the actors have changed places in their list.
    pub fn reindex(&mut self) {
        self.revision += 1;
        self.busy.clear();
        self.busy.extend((0..self.actors.len()).filter(|&index| self.actors[index].is_busy));
    }

    /// Runs the clocks, and ends those whom the game has wounded or buried since the last tick.
    pub fn upkeep(&mut self, stage: &Stage, events: &mut Vec<Event>) {
        debug_assert!(self.actors.iter().all(|actor| actor.is_busy || !actor.needs_upkeep()));
        let edited = events.iter().any(|event| matches!(event, Event::TileChanged { .. }));
        if edited {
            (0..self.actors.len()).for_each(|index| _ = self.mark_busy(index));
        }
        self.for_each_busy(|cast, index| {
            cast.run_clocks(index, stage, events);
            if cast.actors[index].is_dying() {
                cast.kill(index, Death::Wounds, stage, events);
            } else if edited {
                cast.dig_out(index, stage, events);
            }
        });
        self.busy.retain(|&index| {
            let actor = &mut self.actors[index];
            actor.is_busy = actor.needs_upkeep();
            actor.is_busy
        });
    }

    /// Kills those who have no health left.
    pub fn kill_dying(&mut self, stage: &Stage, events: &mut Vec<Event>) {
        self.for_each_busy(|cast, index| {
            if cast.actors[index].is_dying() {
                cast.kill(index, Death::Wounds, stage, events);
            }
        });
    }

    /// In order of id.
    fn for_each_busy(&mut self, mut visit: impl FnMut(&mut Self, usize)) {
        self.busy.sort_unstable();
        for place in 0..self.busy.len() {
            visit(self, self.busy[place]);
        }
    }
}

impl Actor {
    pub(super) fn needs_upkeep(&self) -> bool {
        self.cold.fight.is_busy() || self.transit().is_some() || self.is_dying()
    }

    fn is_dying(&self) -> bool {
        self.alive && self.health[0] == 0
    }
}
