//! Steps a simulation, reads what came of it, and saves it.

use std::iter::repeat_n;

use baddie::Vec2;
use baddie_engine::{self as engine, EventKind, Game};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::options::bytes;
use crate::records::{Event, Line, Missile, Push, pair};
use crate::sim::Sim;
use crate::values::{Body, Intent};

fn point(Vec2 { x, y }: Vec2) -> (f32, f32) {
    (x, y)
}

fn missile(it: engine::Missile) -> Missile {
    Missile {
        name: it.name.into(),
        owner: it.owner,
        x: it.position.x,
        y: it.position.y,
        width: it.size.x,
        height: it.size.y,
        vx: it.velocity.x,
        vy: it.velocity.y,
        gravity: it.gravity,
        altitude: it.altitude,
        ticks_left: it.ticks_left,
        damage: it.damage,
        through: it.through,
    }
}

fn event(it: engine::Event) -> Event {
    Event {
        kind: it.kind.name(),
        actor: it.actor,
        by: it.by,
        cell: it.cell.map(pair),
        amount: it.amount,
        name: it.name.into(),
        velocity: it.velocity.map(point),
        missile: it.missile.map(missile),
    }
}

fn pushes(game: &Game, kind: EventKind) -> impl Iterator<Item = Push> {
    let events = game.events().filter(move |it| it.kind == kind);
    events.filter_map(|it| {
        it.velocity.map(|speed| Push { actor: it.actor, by: it.by, vx: speed.x, vy: speed.y })
    })
}

#[pymethods]
impl Sim {
    fn step(&self) -> PyResult<()> {
        self.undoably(|game| {
            game.step();
            Ok(())
        })
    }

    fn think<'py>(&self, bodies: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, Intent>>> {
        let mut observed = Vec::with_capacity(bodies.cast::<PyList>().map_or(0, |list| list.len()));
        for (index, body) in bodies.try_iter()?.enumerate() {
            let wrong = |_| PyTypeError::new_err(format!("`bodies[{index}]` must be a `baddie.Body`"));
            observed.push(body?.cast::<Body>().map_err(wrong)?.try_borrow()?.observed());
        }
        let pressed: Vec<_> =
            self.undoably(|game| Ok(game.think(observed.into_iter().map(Ok))?.collect()))?;
        let mut intents = Vec::with_capacity(pressed.len());
        // An intent cannot be changed, so neighbours in a crowd who press the same share one.
        for same in pressed.chunk_by(|a, b| a == b) {
            intents.extend(repeat_n(Bound::new(bodies.py(), Intent::from(same[0]))?, same.len()));
        }
        Ok(intents)
    }

    fn get_events(&self) -> PyResult<Vec<Event>> {
        self.read(|game| game.events().map(event).collect())
    }

    fn get_pushes(&self) -> PyResult<Vec<Push>> {
        self.read(|game| pushes(game, EventKind::Knocked).collect())
    }

    fn get_bounces(&self) -> PyResult<Vec<Push>> {
        let of_stomper = |push: Push| Push { actor: push.by, by: push.actor, ..push };
        self.read(|game| pushes(game, EventKind::Stomped).map(of_stomper).collect())
    }

    fn get_missiles(&self) -> PyResult<Vec<Missile>> {
        self.read(|game| game.missiles().map(missile).collect())
    }

    fn get_launches(&self) -> PyResult<Vec<Missile>> {
        self.read(|game| game.events().filter_map(|it| it.missile.map(missile)).collect())
    }

    fn get_lines(&self, layer: &str) -> PyResult<Vec<Line>> {
        let lines = self.with(|game| game.lines(layer))?;
        Ok(lines
            .iter()
            .map(|it| Line { start: point(it.from), end: point(it.to), label: it.label })
            .collect())
    }

    fn snapshot<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, self.read(|game| game.snapshot())?.as_bytes()))
    }

    fn restore(&self, snapshot: &Bound<PyAny>) -> PyResult<()> {
        let snapshot = bytes(snapshot)?;
        self.with(|game| game.restore(snapshot.as_bytes()))
    }

    fn restore_adapted(&self, snapshot: &Bound<PyAny>) -> PyResult<usize> {
        let snapshot = bytes(snapshot)?;
        self.with(|game| game.restore_adapted(snapshot.as_bytes()))
    }
}
