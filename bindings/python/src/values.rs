//! What goes both ways: bodies and intents.

use baddie::platformer::Motion;
use baddie::{Facing, Footing, Vec2};
use baddie_engine::{self as engine, ActorId};
use pyo3::prelude::*;

use crate::errors::InvalidError;
use crate::records::describe;

pub fn footing_name(footing: Footing) -> &'static str {
    match footing {
        Footing::Ground => "ground",
        Footing::Ladder => "ladder",
        _ => "air",
    }
}

pub fn footing_of(name: &str) -> PyResult<Footing> {
    let known =
        [Footing::Ground, Footing::Air, Footing::Ladder].into_iter().find(|&it| footing_name(it) == name);
    known.ok_or_else(|| {
        InvalidError::new_err(format!("`footing` is {name:?}; use `ground`, `air` or `ladder`"))
    })
}

fn facing_of(key: &str, name: Option<&str>) -> PyResult<Option<Facing>> {
    let unknown =
        |name| InvalidError::new_err(format!("`{key}` is {name:?}; use `right`, `down`, `left` or `up`"));
    name.map(|name| Facing::from_name(name).ok_or_else(|| unknown(name))).transpose()
}

/// Where a body is and how it moves. Its numbers are Python's own, so that a game can keep its state in it.
#[pyclass(eq, module = "baddie")]
#[derive(PartialEq)]
pub struct Body {
    #[pyo3(get, set)]
    actor: ActorId,
    #[pyo3(get, set)]
    x: f64,
    #[pyo3(get, set)]
    y: f64,
    #[pyo3(get, set)]
    vx: f64,
    #[pyo3(get, set)]
    vy: f64,
    footing: Footing,
    facing: Option<Facing>,
}

impl Body {
    pub fn imagined(&Motion { position, velocity, footing, .. }: &Motion) -> Self {
        Self {
            actor: 0,
            x: position.x.into(),
            y: position.y.into(),
            vx: velocity.x.into(),
            vy: velocity.y.into(),
            footing,
            facing: None,
        }
    }

    pub fn observed(&self) -> engine::Body {
        engine::Body {
            velocity: Vec2::new(self.vx as f32, self.vy as f32),
            footing: self.footing,
            facing: self.facing,
            ..engine::Body::at(self.actor, [self.x as f32, self.y as f32])
        }
    }
}

#[pymethods]
impl Body {
    #[new]
    #[pyo3(signature = (actor, x, y, vx = 0.0, vy = 0.0, footing = "ground", facing = None))]
    fn new(
        actor: ActorId,
        x: f64,
        y: f64,
        vx: f64,
        vy: f64,
        footing: &str,
        facing: Option<&str>,
    ) -> PyResult<Self> {
        Ok(Self { actor, x, y, vx, vy, footing: footing_of(footing)?, facing: facing_of("facing", facing)? })
    }

    #[getter]
    fn footing(&self) -> &'static str {
        footing_name(self.footing)
    }

    #[setter]
    fn set_footing(&mut self, footing: &str) -> PyResult<()> {
        self.footing = footing_of(footing)?;
        Ok(())
    }

    #[getter]
    fn facing(&self) -> Option<&'static str> {
        self.facing.map(Facing::name)
    }

    #[setter]
    fn set_facing(&mut self, facing: Option<&str>) -> PyResult<()> {
        self.facing = facing_of("facing", facing)?;
        Ok(())
    }

    fn __getnewargs__(&self) -> (ActorId, f64, f64, f64, f64, &'static str, Option<&'static str>) {
        (self.actor, self.x, self.y, self.vx, self.vy, self.footing(), self.facing())
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        describe(slf.as_any(), &["actor", "x", "y", "vx", "vy", "footing", "facing"])
    }
}

/// What a gamepad could say.
#[pyclass(frozen, eq, from_py_object, module = "baddie")]
#[derive(Clone, Copy, PartialEq)]
pub struct Intent {
    #[pyo3(get)]
    x: f32,
    #[pyo3(get)]
    y: f32,
    #[pyo3(get)]
    jump: bool,
    #[pyo3(get)]
    drop: bool,
    #[pyo3(get)]
    attack: bool,
    #[pyo3(get)]
    dash: bool,
    look: Option<Facing>,
}

#[pymethods]
impl Intent {
    #[new]
    #[pyo3(signature = (x = 0.0, y = 0.0, jump = false, drop = false, attack = false, dash = false, look = None))]
    fn new(
        x: f32,
        y: f32,
        jump: bool,
        drop: bool,
        attack: bool,
        dash: bool,
        look: Option<&str>,
    ) -> PyResult<Self> {
        Ok(Self { x, y, jump, drop, attack, dash, look: facing_of("look", look)? })
    }

    #[getter]
    fn look(&self) -> Option<&'static str> {
        self.look.map(Facing::name)
    }

    fn __getnewargs__(&self) -> (f32, f32, bool, bool, bool, bool, Option<&'static str>) {
        (self.x, self.y, self.jump, self.drop, self.attack, self.dash, self.look())
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        describe(slf.as_any(), &["x", "y", "jump", "drop", "attack", "dash", "look"])
    }
}

impl From<baddie::Intent> for Intent {
    fn from(baddie::Intent { x, y, jump, drop, attack, dash, look, .. }: baddie::Intent) -> Self {
        Self { x, y, jump, drop, attack, dash, look }
    }
}

impl From<Intent> for baddie::Intent {
    fn from(given: Intent) -> Self {
        let mut intent = Self::new(given.x, given.y).with_jump(given.jump);
        intent.drop = given.drop;
        intent.attack = given.attack;
        intent.dash = given.dash;
        intent.look = given.look;
        intent
    }
}
