//! What behaviours and conditions are shown, and what they can do. The built-in ones have no more than a game's own.

mod acting;
mod airway;
mod firing;
mod going;
mod probing;

use std::fmt;

use super::Feeling;
use super::blackboard::Blackboard;
use super::table::{Row, Table};
use crate::base::fixed::to_tiles;
use crate::base::stored::stored;
use crate::senses::Senses;
use crate::sim::brains::AnyMotor;
use crate::sim::brains::Turn;
use crate::{Facing, Legs, Observation, Overrides, Rng, Situation, Vec2, World};

/// One tick of one [`Custom`](super::Custom) brain.
pub struct Moment<'a, 'b> {
    pub(super) turn: &'a mut Turn<'b>,
    pub(super) opponent: Option<&'a Observation>,
    pub(super) table: &'a Table,
    pub(super) row: &'a Row,
    pub(super) ticks_in_state: u32,
    pub(super) senses: Option<&'a Senses>,
    pub(super) notes: &'a mut Notes,
    pub(super) blackboard: &'a mut Blackboard,
}

/// What every brain keeps for its behaviours.
#[derive(Clone, Debug)]
pub(super) struct Notes {
    pub rng: Rng,
    pub memory: [i32; 4],
    pub finished: bool,
}
stored!(Notes { rng, memory, finished });

impl<'b> Moment<'_, 'b> {
    /// The level, its own body, and everyone else's.
    #[inline]
    pub fn situation(&self) -> &Situation<'b> {
        &self.turn.situation
    }

    /// The nearest opponent, seen or not.
    #[inline]
    pub fn opponent(&self) -> Option<&Observation> {
        self.opponent
    }

    /// What it sees, hears and remembers. A brain with any behaviour or condition of the game's own has them.
    pub fn senses(&self) -> Option<&Senses> {
        self.senses
    }

    /// The situation with its motor and navigator, to run any other [brain](crate::Brain::think) on. What that brain
    /// remembers is not saved.
    pub fn lend(&mut self) -> (Situation<'_>, Legs<'_>) {
        let Turn { situation, legs } = self.turn.reborrow();
        (situation, legs)
    }

    /// Ticks a second.
    #[inline]
    pub fn tick_rate(&self) -> u32 {
        self.turn.legs.tick_rate()
    }

    /// The ticks since the state was entered: 0 on its first.
    #[inline]
    pub fn ticks_in_state(&self) -> u32 {
        self.ticks_in_state
    }

    /// The centre of its body.
    pub fn position(&self) -> Vec2 {
        self.me().position()
    }

    /// From its centre to a point, across a joined edge if that is shorter.
    pub fn offset_to(&self, point: Vec2) -> Vec2 {
        let [x, y] = self.situation().level.offset(self.me().centre(), point.to_fixed());
        Vec2::from_fixed(x, y)
    }

    /// Where its centre was at the start, or when it first came down.
    pub fn home(&self) -> Vec2 {
        self.blackboard.home.0
    }

    /// The way that it walks, and fires straight.
    pub fn heading(&self) -> Facing {
        self.blackboard.heading
    }

    /// Its top speed in this state, in tiles a second.
    pub fn speed(&self) -> f32 {
        self.row.overrides.speed.unwrap_or_else(|| {
            let per_tick = match self.turn.legs.motor() {
                AnyMotor::Platformer(motor) => motor.physics.run_speed,
                AnyMotor::Topdown(motor) => motor.top_speed(),
                AnyMotor::Flight(motor) => motor.top_step()[0],
            };
            (to_tiles(per_tick) * self.tick_rate() as f32).clamp(0.1, 200.0)
        })
    }

    /// Its gravity in this state, in tiles a second squared: 0 unless it runs and jumps.
    pub fn gravity(&self) -> f32 {
        let AnyMotor::Platformer(motor) = self.turn.legs.motor() else { return 0.0 };
        let own = to_tiles(motor.physics.gravity) * self.tick_rate().pow(2) as f32;
        if self.overrides().floats() { 0.0 } else { self.overrides().gravity.unwrap_or(own) }
    }

    /// What this state changes about its body.
    pub fn overrides(&self) -> &Overrides {
        &self.blackboard.overrides
    }

    /// Whether its state keeps it facing one way, so that it is no use turning.
    pub fn is_faced(&self) -> bool {
        self.row.face.is_some()
    }

    /// Whether that has happened since its last tick.
    pub fn has_felt(&self, feeling: Feeling) -> bool {
        self.blackboard.felt & feeling.bit() != 0
    }

    /// The value of a counter that an action or a condition of its blueprint names.
    pub fn counter(&self, name: &str) -> Option<i32> {
        Some(self.blackboard.counters[self.table.counters.iter().position(|&known| known == name)?])
    }

    /// The value of one of its blueprint's [parameters](super::Parameter). A switch is 0 or 1.
    pub fn param(&self, name: &str) -> Option<f32> {
        self.table.tuning.values().find(|(parameter, _)| parameter.name() == name).map(|(_, value)| value)
    }

    /// Numbers that last from tick to tick and state to state, and are saved with the brain.
    #[inline]
    pub fn memory(&self) -> &[i32] {
        &self.notes.memory
    }

    /// The same, to change. There are at least four, and they start at 0.
    #[inline]
    pub fn memory_mut(&mut self) -> &mut [i32] {
        &mut self.notes.memory
    }

    /// Numbers that are saved too, and are 0 at the start of each state. [`Moment::go_to`] uses the last four while it floats.
    pub fn locals(&mut self) -> &mut [f32; 8] {
        &mut self.blackboard.locals
    }

    /// Randomness that is saved with the brain.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.notes.rng
    }

    /// Makes [`Condition::Finished`](super::Condition::Finished) hold until the state is left.
    #[inline]
    pub fn finish(&mut self) {
        self.set_finished(true);
    }

    /// Makes it hold, or no longer hold.
    pub fn set_finished(&mut self, is_finished: bool) {
        self.notes.finished = is_finished;
    }

    /// Whether it holds.
    pub fn is_finished(&self) -> bool {
        self.notes.finished
    }

    /// Whether up is up: in a platformer, in flight, and for a top-down body in a platformer's level.
    pub fn is_side_on(&self) -> bool {
        !matches!(self.turn.legs.motor(), AnyMotor::Topdown(motor) if motor.mover().sky() == 0)
    }

    /// Whether it can only run left and right, and jump.
    pub fn has_weight(&self) -> bool {
        self.table.world == World::Platformer && !self.overrides().floats()
    }

    #[inline]
    pub(super) fn me(&self) -> &Observation {
        &self.turn.situation.me
    }
}

impl fmt::Debug for Moment<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moment").field("state", &self.row.name).field("me", self.me()).finish_non_exhaustive()
    }
}
