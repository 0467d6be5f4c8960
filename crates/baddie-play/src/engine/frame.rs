//! What the engine tells the window.

use baddie::draw::Layer;
use baddie::flight::Assist;
use baddie::machine::Diagram;
use baddie::platformer::Motor;
use baddie::{Actor, ActorId, Cell, Event, Level, Missile, Observation, Sim, Vec2, World};
use baddie_art::figure::Figure;
use baddie_art::machinery::Pose;

use super::{Change, Marks, Motion};
use crate::layers::Layers;
use crate::line::Line;
use crate::worker::Shared;

/// What the window is looking at.
#[derive(Clone, PartialEq)]
pub struct Wish {
    /// The top left and bottom right cells on screen.
    pub area: [Cell; 2],
    pub layers: Layers,
    pub selected: Option<Pick>,
    pub follows_selected: bool,
}

impl Wish {
    /// A field has a line for each place, so over more cells than this it would be a blur.
    const LARGEST_FIELD: i64 = 16_000;

    pub(super) fn hides_field(&self, level: &Level) -> bool {
        let [first, last] = self.area;
        let span = |from: i32, to: i32, count| i64::from(to.clamp(0, count) - from.clamp(0, count));
        let cells =
            span(first.column, last.column, level.width()) * span(first.row, last.row, level.height());
        self.layers.has(Layer::Field) && cells > Self::LARGEST_FIELD
    }
}

/// Names an actor across restarts, which change ids, and in recordings, whose names can repeat.
#[derive(Clone, PartialEq)]
pub struct Pick {
    pub id: Option<ActorId>,
    pub name: String,
}

impl Pick {
    pub(super) fn of(actor: &Actor) -> Self {
        Self { id: Some(actor.id()), name: actor.name().into() }
    }

    pub(super) fn find<'a>(&self, sim: &'a Sim) -> Option<&'a Actor> {
        let is_named = |actor: &&Actor| actor.name() == self.name;
        let by_id = self.id.and_then(|id| sim.actor(id)).filter(|actor| actor.is_alive());
        by_id.filter(is_named).or_else(|| sim.actors().find(is_named))
    }
}

/// One moment, with only what is near the screen.
pub struct Frame {
    pub world: World,
    pub level: Shared<Level>,
    pub pose: Pose,
    pub scrolled: f32,
    pub tick_rate: u32,
    pub now: u64,
    pub end: u64,
    pub motion: Motion,
    /// How far behind their ticks to draw moving things, in seconds, so that they glide between ticks.
    pub lag: f32,
    /// The first tick that the timeline shows, and the marks from there on.
    pub first_shown: u64,
    pub marks: Vec<Marks>,
    pub ending: Option<String>,
    pub sprites: Vec<Sprite>,
    pub missiles: Vec<Missile>,
    pub effects: Vec<Effect>,
    pub lines: Vec<Line>,
    pub hides_field: bool,
    pub player: Option<Sprite>,
    pub assists: Vec<Assist>,
    /// Whom the camera follows.
    pub lead: Option<Observation>,
    /// The first few actors, and how many there are.
    pub roster: Vec<Sprite>,
    pub actor_count: usize,
    pub selected: Option<Detail>,
    /// The actor after the selected one.
    pub next: Option<Pick>,
    /// Whose graph the layers show.
    pub walker: Option<Walker>,
    /// Each is either news or a failure.
    pub notes: Vec<Result<String, String>>,
}

impl Frame {
    /// How far from its place at the tick to draw a body, in tiles.
    pub fn glide(&self, body: Observation) -> eframe::egui::Vec2 {
        -self.lag * eframe::egui::vec2(body.velocity().x, body.velocity().y)
    }

    pub fn glided(&self, body: Observation) -> Observation {
        let Vec2 { x, y } = body.position();
        let by = self.glide(body);
        Observation::new([x + by.x, y + by.y], body.size()).with_facing(body.facing())
    }
}

#[derive(Clone)]
pub struct Sprite {
    pub pick: Pick,
    pub figure: Figure,
    pub world: World,
    pub cell: Cell,
    pub state: &'static str,
    pub is_spawned: bool,
}

impl From<&Actor> for Sprite {
    fn from(actor: &Actor) -> Self {
        let world = actor.world();
        let cell = actor.cell();
        let state = actor.state();
        Self {
            pick: Pick::of(actor),
            figure: actor.into(),
            world,
            cell,
            state,
            is_spawned: actor.is_spawned(),
        }
    }
}

/// All that is known of the selected actor.
pub struct Detail {
    pub actor: Actor,
    /// Where a route from it starts: for a body in mid-jump, where it means to land.
    pub start: Cell,
    pub diagram: Option<Diagram>,
    /// The latest first.
    pub changes: Vec<Change>,
    /// What it senses, remembers and aims for, in words.
    pub memory: Vec<String>,
}

/// A platformer body whose graph can be studied.
#[derive(Clone, PartialEq)]
pub struct Walker {
    pub name: String,
    pub motor: Motor,
    /// Whether it follows derived hints even where the level has its own.
    pub derives_hints: bool,
}

#[derive(Clone, Copy)]
pub enum EffectKind {
    Strike,
    Hurt,
    Death,
    Spark,
    /// A gaze, from this far off.
    Beam(Vec2),
    Shout,
    /// What a brain has told the game.
    Word(&'static str),
}

/// A flash that shows an event.
#[derive(Clone, Copy)]
pub struct Effect {
    pub kind: EffectKind,
    pub body: Observation,
    tick: u64,
}

impl Effect {
    const SECONDS: f32 = 0.3;
    const SECONDS_TO_READ: f32 = 1.0;

    pub(super) fn of(event: &Event, sim: &Sim, tick: u64) -> Option<Self> {
        let body = |actor| sim.actor(actor).map(Actor::observation);
        let (kind, body) = match *event {
            Event::Attacked { actor, .. } => (EffectKind::Strike, body(actor)?),
            Event::Hurt { actor, .. } | Event::Hit { actor, .. } => (EffectKind::Hurt, body(actor)?),
            Event::Revived { actor, .. }
            | Event::EnteredLink { actor, .. }
            | Event::LeftLink { actor, .. }
            | Event::Sprung { actor, .. }
            | Event::Stomped { actor, .. }
            | Event::Spawned { actor, .. }
            | Event::TeamChanged { actor, .. } => (EffectKind::Spark, body(actor)?),
            Event::Shouted { actor, .. } => (EffectKind::Shout, body(actor)?),
            Event::Told { actor, name, .. } => (EffectKind::Word(name), body(actor)?),
            Event::Died { actor, .. } => (EffectKind::Death, body(actor)?),
            Event::Caught { actor, by, .. } if sim.actor(actor)?.is_alive() => {
                (EffectKind::Beam(body(by)?.position()), body(actor)?)
            }
            Event::MissileStopped { cell, .. } | Event::Collected { cell, .. } => {
                (EffectKind::Spark, Observation::new(cell.centre(), [0.5; 2]))
            }
            _ => return None,
        };
        Some(Self { kind, body, tick })
    }

    /// From 0 as it starts to 1 when it is over.
    pub fn age(&self, now: u64, tick_rate: u32) -> f32 {
        let seconds =
            if matches!(self.kind, EffectKind::Word(_)) { Self::SECONDS_TO_READ } else { Self::SECONDS };
        now.saturating_sub(self.tick) as f32 / tick_rate as f32 / seconds
    }
}
