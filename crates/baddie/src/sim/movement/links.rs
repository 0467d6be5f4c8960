//! Takes actors through links.

use crate::base::fixed::{FAR, Fixed, HALF, cell_of};
use crate::base::random::StateHash;
use crate::base::stored::stored;
use crate::level::machinery::rect_of;
use crate::sim::body::{Frame, crash};
use crate::sim::cast::{Cast, Cold, has_room};
use crate::sim::stage::Stage;
use crate::{Actor, Cell, Death, Error, Event, Footing, Intent, Level, Observation, World};

/// The stick must be this far up.
const UP: f32 = -0.5;

/// An actor's way through a [link](crate::machinery::Link).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transit {
    /// The link's index.
    pub link: usize,
    /// The end that it will come out of.
    pub to: Cell,
    /// The tick on which it is expected there.
    pub due: u64,
    /// Whether it stays in until [`Sim::finish_link`](crate::Sim::finish_link).
    pub awaits_game: bool,
    /// Where its centre will be.
    centre: [Fixed; 2],
}
stored!(Transit { link, to, due, awaits_game, centre } if |it| {
    it.due <= u64::MAX / 2 && it.centre.iter().all(|part| (-FAR..=FAR).contains(part))
});

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Passage {
    inside: Option<Transit>,
    /// The cell that it has come out in, which is no entrance until it has left it or let go of up.
    arrived: Option<Cell>,
}
stored!(Passage {} added "passage" { inside, arrived });

impl Passage {
    /// For a body that has been put where it is. From above, that is not entering its cell.
    pub fn at_rest(level: &Level, frame: &Frame) -> Self {
        let cell = middle(&frame.observe());
        let is_entrance = level.links().iter().flat_map(|link| link.ways()).any(|[from, _]| from == cell);
        Self { inside: None, arrived: (is_entrance && frame.world() == World::Topdown).then_some(cell) }
    }

    pub fn add_to(&self, hash: &mut StateHash) {
        if let Some(Transit { link, due, awaits_game, .. }) = self.inside {
            [link as u64, due, awaits_game.into()].into_iter().for_each(|part| hash.add(part));
        }
    }
}

fn middle(body: &Observation) -> Cell {
    Cell::new(cell_of(body.x), cell_of(body.y))
}

fn is_large(body: &Observation) -> bool {
    body.half_width.max(body.half_height) > HALF
}

impl Actor {
    /// The link that it is in. There it does not move or think, and nothing can touch it. Its observation stays at the
    /// entrance, and other brains are shown it at the exit.
    #[inline]
    pub fn transit(&self) -> Option<Transit> {
        self.cold.passage.inside
    }

    #[inline]
    pub(in crate::sim) fn is_in_link(&self) -> bool {
        self.is_busy && self.cold.passage.inside.is_some()
    }

    pub(in crate::sim) fn has_lost_link(&self, level: &Level) -> bool {
        let mut ways = level.links().iter().flat_map(|link| link.ways());
        self.transit().is_some_and(|transit| ways.all(|[_, exit]| exit != transit.to))
    }

    /// Whether it is in the level, and ours to move.
    #[inline]
    pub(in crate::sim) fn is_stepped(&self) -> bool {
        self.alive && self.observed.is_none() && !self.is_in_link()
    }

    /// What other brains are shown of it.
    #[inline]
    pub(in crate::sim) fn as_shown(&self) -> Observation {
        match self.is_busy.then(|| self.transit()).flatten() {
            None => self.observation(),
            Some(Transit { centre: [x, y], .. }) => {
                Observation { x, y, velocity: [0; 2], ..self.observation() }
            }
        }
    }

    /// Ends its way through any link, since the game has put it somewhere.
    pub(in crate::sim) fn pull_out(&mut self, level: &Level) -> Option<Event> {
        let passage = std::mem::replace(&mut self.cold.passage, Passage::at_rest(level, &self.frame));
        Some(Event::LeftLink { actor: self.id, link: passage.inside?.link, cell: self.cell() })
    }

    /// The cell whose link it would take now.
    fn knocks_at(&mut self) -> Option<Cell> {
        let body = Some(self.observation()).filter(|_| !self.overrides().floats() && self.alive)?;
        let (cell, stays, is_trying) = match self.world() {
            World::Platformer => {
                let presses = self.intent().y <= UP;
                (self.cell(), presses, presses && body.footing == Footing::Ground)
            }
            World::Topdown => (middle(&body), true, true),
            World::Flight => return None,
        };
        // The middle of a large body is not in the cell that it is placed at.
        let covers = |exit: Cell| is_large(&body) && rect_of(exit, exit).overlaps(body.rect());
        self.cold.passage.arrived =
            self.cold.passage.arrived.filter(|&exit| stays && (exit == cell || covers(exit)));
        (is_trying && self.cold.passage.arrived != Some(cell)).then_some(cell)
    }
}

/// Has an actor come out of its link on the next tick.
pub(in crate::sim) fn finish(actor: &mut Actor, stage: &Stage) -> Result<(), Error> {
    let Cold { passage, name, .. } = &mut *actor.cold;
    let message = || format!("is {name:?}, who is in no link; finish one after it has been entered");
    let transit =
        passage.inside.as_mut().ok_or_else(|| Error::Invalid { key: "actor", message: message() })?;
    (transit.awaits_game, transit.due) = (false, stage.tick + 1);
    Ok(())
}

/// Takes an actor into the link that it is at, if any. A body that would not fit at the exit stays out.
pub(in crate::sim) fn enter(index: usize, stage: &Stage, cast: &mut Cast, events: &mut Vec<Event>) -> bool {
    let cell = cast.actors[index].knocks_at();
    let actor = &cast.actors[index];
    let way = cell.and_then(|cell| stage.level.link_from(cell, cast.teams.name(actor.team())));
    let Some((link, to)) = way else { return false };
    let Some(machinery) = stage.level.machinery() else { return false };
    let Ok(exit) = actor.frame.placed(&stage.level, to, actor.facing()) else { return false };
    cast.mark_busy(index);
    let actor = &mut cast.actors[index];
    actor.cold.passage.inside = Some(Transit {
        link,
        to,
        due: stage.tick - u64::from(actor.world() == World::Platformer)
            + u64::from(machinery.ticks_through(link)),
        awaits_game: machinery.links()[link].is_custom,
        centre: exit.observe().centre(),
    });
    actor.catching = false;
    if actor.brain.is_some() {
        actor.intent = Intent::default();
    }
    cast.crowd.remove(actor.id.0);
    events.push(Event::EnteredLink { actor: actor.id, link, to });
    true
}

/// Lets an actor out of its link, if it is due. It waits while the exit is blocked, and after a second will make do with the
/// entrance.
pub(in crate::sim) fn leave(index: usize, stage: &Stage, cast: &mut Cast, events: &mut Vec<Event>) {
    let actor = &cast.actors[index];
    let Some(Transit { link, to, due, .. }) =
        actor.transit().filter(|it| !it.awaits_game && it.due <= stage.tick)
    else {
        return;
    };
    let id = actor.id;
    let team = actor.team();
    let facing = actor.facing();
    let is_overdue = stage.tick >= due + u64::from(stage.config.tick_rate);
    let back = (is_overdue && has_room(&stage.level, actor)).then(|| actor.cell());
    let place = [to].into_iter().chain(back).find_map(|cell| {
        let mut frame = actor.frame.placed(&stage.level, cell, facing).ok()?;
        let is_free = crash(&stage.level, frame.observe().rect(), 1) != Some(Death::Terrain);
        (is_free && frame.make_room(&stage.level, &mut cast.crowd, (id, team))).then_some(frame)
    });
    let Some(mut frame) = place else { return };
    let cell = frame.cell();
    let body = frame.observe();
    let actor = &mut cast.actors[index];
    let arrived = match actor.world() {
        // A brain that presses up again means it.
        World::Platformer => actor.brain.is_none().then_some(cell),
        _ => Some(if is_large(&body) { cell } else { middle(&body) }),
    };
    frame.forget_memory();
    actor.put(frame);
    actor.cold.passage = Passage { inside: None, arrived };
    actor.cold.fight.end_push();
    actor.join(&mut cast.crowd);
    cast.interrupt(index, stage);
    events.push(Event::LeftLink { actor: id, link, cell });
}
