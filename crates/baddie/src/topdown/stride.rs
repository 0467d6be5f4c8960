//! Walking in whole steps, for the brains that decide only between them.

use super::Motor;
use super::collider::Collider;
use super::lattice::Lattice;
use super::motor::Throttle;
use crate::base::fixed::Fixed;
use crate::draw::{Layer, Shape};
use crate::{Facing, Intent, Observation, Situation, Vec2};

/// One tick's view of the steps that a body could take. The motor's own steps may be shorter, or
/// it may move freely.
pub(super) struct Stride<'a, 'b> {
    pub situation: &'a mut Situation<'b>,
    motor: &'a Motor,
    pub lattice: Lattice,
    is_indoors: bool,
}

impl<'a, 'b> Stride<'a, 'b> {
    pub fn new(situation: &'a mut Situation<'b>, motor: &'a Motor, steps_a_tile: i32) -> Self {
        Self { situation, motor, lattice: motor.lattice(steps_a_tile), is_indoors: false }
    }

    /// Keeps a flyer out of the sky, unless it is there already.
    pub fn indoors(self) -> Self {
        Self { is_indoors: self.situation.me.rect().top > -self.lattice.tolerance, ..self }
    }

    /// In the motor's own steps, or half tiles if it moves freely.
    pub fn of_motor(situation: &'a mut Situation<'b>, motor: &'a Motor) -> Self {
        Self::new(situation, motor, if motor.steps_a_tile > 0 { motor.steps_a_tile } else { 2 })
    }

    /// The direction of a step that is under way.
    pub fn under_way(&self) -> Option<Facing> {
        let me = &self.situation.me;
        let axis =
            (0..2).find(|&axis| me.velocity[axis] != 0 && self.lattice.to_nearest(me.centre(), axis) != 0)?;
        Some(Facing::along(axis, me.velocity[axis]))
    }

    /// The input that finishes a step, or gets back in line after a knock. `None` means that it is
    /// time to decide.
    pub fn finish(&mut self, throttle: Throttle) -> Option<Intent> {
        let centre = self.situation.me.centre();
        let into_line =
            || (0..2).flat_map(|axis| self.lattice.ways_onto(centre, axis)).find(|&way| self.is_free(way));
        match self.under_way() {
            Some(way) if !self.is_free(way) => Some(Intent::default()),
            way => way.or_else(into_line).map(|way| self.take(way, throttle)),
        }
    }

    pub fn length(&self, way: Facing) -> Fixed {
        self.lattice.to_next(self.situation.me.centre(), way)
    }

    pub fn is_free(&self, way: Facing) -> bool {
        let centre = self.situation.me.centre();
        let from = self.motor.rect(centre).shifted(self.across(way));
        self.collider().is_free(from, way.times(self.length(way)))
    }

    /// Claims the room for a step, and returns the input that makes it.
    pub fn take(&mut self, way: Facing, throttle: Throttle) -> Intent {
        let by = way.times(self.length(way));
        self.situation.claim(by);
        let across = self.across(way);
        self.motor.steer([by[0] + across[0], by[1] + across[1]], throttle)
    }

    /// Gives up any claim, and returns no input.
    pub fn stand(&mut self) -> Intent {
        self.situation.claim([0; 2]);
        Intent::default()
    }

    /// The hair's breadth by which a step this way is out of line.
    fn across(&self, way: Facing) -> [Fixed; 2] {
        let mut residue = self.lattice.residue(self.situation.me.centre());
        residue[way.axis()] = 0;
        residue
    }

    fn collider(&self) -> Collider<'_> {
        let Situation { level, crowd, me, .. } = &*self.situation;
        let collider = self.motor.collider(level, crowd.as_deref(), me.id).wary();
        if self.is_indoors { collider.indoors() } else { collider }
    }
}

/// An arrow from the centre of a body to some way past its edge.
pub(super) fn arrow(me: &Observation, way: Facing, label: &'static str) -> Shape {
    let from = me.position();
    let size = me.size();
    let [x, y] = way.times(1).map(|part| part as f32);
    let tip = Vec2::new(from.x + x * (size.x / 2.0 + 0.75), from.y + y * (size.y / 2.0 + 0.75));
    Shape::arrow(Layer::Choices, label, from, tip)
}
