//! Steps a simulation, draws it, and saves it.

use std::iter::Peekable;

use baddie::draw::Layer;
use baddie::{Actor, Intent, Snapshot, Vec2};

use crate::actors::to_handle;
use crate::{ActorId, Body, Error, Game, Result};

/// One straight piece of a debug shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: Vec2,
    /// The other.
    pub to: Vec2,
    /// A word or two about the shape, or nothing.
    pub label: &'static str,
}

/// Finds actors with no search if they are asked for in the order added, as a game's bodies mostly are.
struct InOrder<I: Iterator>(Peekable<I>);

impl<'a, I: Iterator<Item = &'a Actor>> InOrder<I> {
    fn find(&mut self, handle: ActorId) -> Option<&'a Actor> {
        while self.0.next_if(|actor| to_handle(actor.id()) < handle).is_some() {}
        self.0.next_if(|actor| to_handle(actor.id()) == handle)
    }
}

impl Game {
    /// Runs one tick. Every body that [`Game::think`] has not been given is moved by its controller, or else by
    /// baddie's motor.
    pub fn step(&mut self) {
        self.controllers.refresh(&mut self.sim);
        self.director.iter_mut().for_each(|direct| direct(&mut self.sim));
        self.sim.step();
    }

    /// Runs one tick for a game with its own physics. It takes where the game has put its bodies, players too, and
    /// gives what each presses, in the same order. It allocates nothing.
    ///
    /// A binding converts each body as it is asked for. If one is an error or is refused, none is taken.
    pub fn think(
        &mut self,
        bodies: impl IntoIterator<Item = Result<Body>>,
    ) -> Result<impl Iterator<Item = Intent>> {
        self.observed.clear();
        let mut cast = InOrder(self.sim.actors().peekable());
        for (index, body) in bodies.into_iter().enumerate() {
            let seen = body.and_then(|body| {
                let actor = cast.find(body.actor).map_or_else(|| self.find(body.actor), Ok)?;
                Ok((actor.id(), body.observation(actor, &self.units)?))
            });
            self.observed
                .push(seen.map_err(|error| Error::new(error.kind, format!("`bodies[{index}]`: {error}")))?);
        }
        drop(cast);
        self.observed.iter().try_for_each(|&(actor, seen)| self.sim.observe(actor, seen))?;
        self.step();

        self.pressed.clear();
        let mut has_assistant = false;
        let mut cast = InOrder(self.sim.actors().peekable());
        for &(id, _) in &self.observed {
            let actor =
                cast.find(to_handle(id)).or_else(|| self.sim.actor(id)).filter(|actor| actor.is_alive());
            has_assistant |= actor.is_some_and(|actor| actor.assistant().is_some());
            self.pressed.push(self.units.intent(actor.map(Actor::intent).unwrap_or_default()));
        }
        drop(cast);
        if has_assistant {
            for (&(id, _), pressed) in self.observed.iter().zip(&mut self.pressed) {
                if self.sim.actor(id).is_some_and(Actor::is_alive) {
                    *pressed = self.units.intent(self.sim.assist(id).unwrap_or_default());
                }
            }
        }
        Ok(self.pressed.iter().copied())
    }

    /// The debug lines of a layer, such as `links`, `route`, `sight` or `bodies`.
    pub fn lines(&mut self, layer: &str) -> Result<Vec<Line>> {
        let shapes = self.sim.draw(Layer::from_name(layer).ok_or_else(|| {
            let names = Vec::from_iter(Layer::ALL.iter().map(|layer| layer.name())).join("`, `");
            Error::invalid(format!("{layer:?} is not a layer; use one of `{names}`"))
        })?);
        let pieces = shapes.iter().flat_map(|shape| shape.segments().map(|ends| (ends, shape.label)));
        let lines = pieces.map(|(ends, label)| {
            let [from, to] = ends.map(|end| self.units.point_to_pixels(end));
            Line { from, to, label }
        });
        Ok(lines.collect())
    }

    /// Everything that decides what happens next. Its bytes are the same on every machine.
    pub fn snapshot(&self) -> Snapshot {
        self.sim.snapshot()
    }

    /// Goes to a snapshot of any simulation that was opened with the same level.
    pub fn restore(&mut self, bytes: &[u8]) -> Result {
        Ok(self.sim.restore(&Snapshot::from_bytes(bytes)?)?)
    }

    /// Loads a saved game, even if the level has been patched since. Actors keep their state, and one that is now in
    /// a wall is put in the nearest free place. Returns how many were.
    pub fn restore_adapted(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(self.sim.restore_adapted(&Snapshot::from_bytes(bytes)?)?.moved.len())
    }
}
