//! What lies ahead of a walker on one tick. A `way` is -1 or 1.

use super::hint_map::HintMap;
use super::overshoot::Heeds;
use super::trial::{Trial, is_higher};
use crate::draw::{Layer, Shape};
use crate::platformer::BodyState;
use crate::{Facing, Footing, Hint};

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub trial: Trial<'a>,
    pub hints: Option<HintMap<'a>>,
    /// Derived hints are proven at a run, so it tries each again from the state that it is really in.
    /// A designer's are obeyed unless that would take it past a ledge that it heeds.
    pub is_wary: bool,
    pub heeds: Heeds,
    pub body: BodyState,
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ahead {
    /// It can go on for a tick and still stop, or else take a jump hint.
    Clear,
    /// It is on a jump hint.
    Jump,
    Wall,
    /// This is its last chance to stop before the ground ends. `marked` is by an edge hint, here or
    /// where it would land too fast.
    Brink {
        marked: bool,
        beyond: Beyond,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    SafeDrop,
    DeadlyDrop,
    Hazard,
}

impl Surroundings<'_> {
    pub fn ahead(&self, way: i32) -> Ahead {
        let trial = &self.trial;
        if self.jumps(&self.body, way) {
            return Ahead::Jump;
        }
        if trial.is_at_wall(&self.body, way) {
            return Ahead::Wall;
        }
        let stop = trial.step(self.body, way, false).and_then(|next| trial.skid(next));
        // A mover is a ledge of its own, even while it touches another. Timed tiles are left freely.
        let deck = trial.deck(&self.body).map(|deck| deck.0);
        let rides = trial.ride(&self.body).is_some();
        let has_left = |body: &BodyState| trial.deck(body).map_or(rides, |other| Some(other.0) != deck);
        if stop.is_some_and(|stop| !trial.overhangs(&stop, way) && !has_left(&stop)) {
            return Ahead::Clear;
        }
        let mut body = self.body;
        let mut marked = false;
        for _ in trial.ticks() {
            marked |= self.is_on(&body, Hint::edge(way)) || self.balks(&body, Hint::jump(way), way);
            let Some(next) = trial.step(body, way, false) else {
                return Ahead::Brink { marked, beyond: Beyond::Hazard };
            };
            body = next;
            if body.footing == Footing::Air {
                break;
            } else if has_left(&body) {
                return Ahead::Brink { marked, beyond: Beyond::SafeDrop };
            }
            if self.jumps(&body, way) || trial.is_at_wall(&body, way) && trial.skid(body).is_some() {
                return Ahead::Clear;
            }
        }
        if trial.fall(body, way).is_some() {
            return Ahead::Brink { marked, beyond: Beyond::SafeDrop };
        }
        // Any other walker stops here whether it is marked or not.
        let is_trusting = self.heeds == Heeds::EdgeHints && !self.is_wary;
        Ahead::Brink {
            // No hint can be put on a mover.
            marked: marked || rides || is_trusting && self.is_doomed(body, way),
            beyond: Beyond::DeadlyDrop,
        }
    }

    /// Whether it is going this way too fast to stop before the ground ends.
    pub fn is_committed(&self, way: i32) -> bool {
        self.body.vx.signum() == way && self.trial.skid(self.body).is_none()
    }

    /// The stick that keeps a standing body where it is on a conveyor. With keys, it only keeps it from going off.
    pub fn hold(&self) -> f32 {
        let trial = &self.trial;
        let belt = self.trial.belt(&self.body);
        let is_carried_off = || {
            let stop = trial.step(self.body, 0, false).and_then(|next| trial.skid(next));
            stop.is_none_or(|stop| trial.overhangs(&stop, belt.signum()))
        };
        if belt == 0 {
            0.0
        } else if is_carried_off() {
            -belt.signum() as f32
        } else if trial.motor.physics.digital {
            0.0
        } else {
            (-belt as f32 / trial.motor.physics.run_speed as f32).clamp(-1.0, 1.0)
        }
    }

    /// Whether it is on an up hint that it can take.
    pub fn climbs(&self, way: i32) -> bool {
        let body = &self.body;
        self.can_jump()
            && self.is_on(body, Hint::up(way))
            && !self.balks(body, Hint::up(way), way)
            && (!self.is_wary || self.trial.leap(*body, way).is_some_and(|landed| is_higher(&landed, body)))
    }

    pub fn is_on(&self, body: &BodyState, hint: Hint) -> bool {
        self.hints.is_some_and(|hints| !hints.is_empty() && hints.has(self.trial.underfoot(body), hint))
    }

    /// Enemies that share hints would each draw all of them.
    pub fn draw(&self, layer: Layer, shapes: &mut Vec<Shape>) {
        let Some(hints) = self.hints.filter(|_| layer == Layer::Hints) else { return };
        let start = shapes.len();
        hints.draw(shapes);
        if shapes[..start].ends_with(&shapes[start..]) {
            shapes.truncate(start);
        }
    }

    fn jumps(&self, body: &BodyState, way: i32) -> bool {
        let gets_on = |landed: BodyState| {
            (self.trial.underfoot(&landed).column - self.trial.underfoot(body).column) * way > 0
        };
        self.can_jump()
            && body.vx * way >= 0
            && self.is_on(body, Hint::jump(way))
            && !self.balks(body, Hint::jump(way), way)
            && (!self.is_wary || self.trial.leap(*body, way).is_some_and(gets_on))
    }

    /// Whether it is on a designer's hint whose jump it would overshoot. Having slowed down for that, it
    /// does not then jump short.
    fn balks(&self, body: &BodyState, hint: Hint, way: i32) -> bool {
        let is_doomed = |body| self.trial.step(body, way, true).is_some_and(|body| self.is_doomed(body, way));
        let running = BodyState { vx: way * self.trial.motor.physics.run_speed, ..*body };
        !self.is_wary
            && self.can_jump()
            && self.is_on(body, hint)
            && self.trial.leap(*body, way).is_none()
            && (is_doomed(*body) || is_doomed(running))
    }

    fn can_jump(&self) -> bool {
        self.trial.motor.physics.jump_speed > 0
    }
}
