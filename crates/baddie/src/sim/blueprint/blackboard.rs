//! What a brain remembers for the words that go beyond time, distance and the senses.

use super::{Effect, Feeling};
use crate::base::stored::stored;
use crate::{Facing, Footing, Intent, Observation, Overrides, Vec2, platformer, topdown};

pub(super) const MOST_COUNTERS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Blackboard {
    /// The ticks on which it has thought, this one included.
    pub age: u32,
    /// Its centre and facing at the start.
    pub home: (Vec2, Facing),
    is_settled: bool,
    pub heading: Facing,
    /// The way that it was spawned heading, which its body may not be able to face.
    pub first_heading: Option<Facing>,
    /// Where its feet were when it last stood.
    pub floor: Option<f32>,
    /// Its centre, footing and health on its last tick.
    last: (Vec2, Footing, u16),
    /// For how many ticks it has pushed without moving.
    pub stalled: u32,
    /// A bit for each [`Feeling`].
    pub felt: u8,
    pub counters: [i32; MOST_COUNTERS],
    /// A bit for each reaction whose condition held on the last tick.
    pub latched: u64,
    /// Its behaviour's own.
    pub locals: [f32; 8],
    pub jump: Jump,
    pub overrides: Overrides,
    /// The hunter on whose legs it goes to places, and whether it did so on its last tick.
    pub walker: Option<Walker>,
    pub is_walking: bool,
    /// These two are of this tick alone.
    pub has_turned: bool,
    pub effects: Vec<Effect>,
}
stored!(Blackboard {
    age, home, is_settled, heading, first_heading, floor, last, stalled, felt, counters, latched, locals, jump, overrides, walker, is_walking,
} skip { has_turned, effects });

#[derive(Clone, Debug)]
pub(super) enum Walker {
    Platformer(Box<platformer::Hunter>),
    Topdown(Box<topdown::Hunter>),
}
stored!(enum Walker { 0 => Platformer(hunter), 1 => Topdown(hunter) });

impl Walker {
    pub fn forget_level(&mut self) {
        match self {
            Self::Platformer(hunter) => hunter.forget_level(),
            Self::Topdown(hunter) => hunter.forget_level(),
        }
    }

    pub fn driver(&self) -> &dyn crate::sim::brains::Driver {
        match self {
            Self::Platformer(hunter) => &**hunter,
            Self::Topdown(hunter) => &**hunter,
        }
    }
}

/// The jump button, for the action that presses it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jump {
    pub is_wanted: bool,
    /// For how many ticks the action has held it.
    held: u8,
    was_down: bool,
}
stored!(Jump { is_wanted, held, was_down });

impl Jump {
    /// Some games show a press a few steps late.
    const LAG: u8 = 3;

    /// A button that is already down comes up for a tick first.
    pub fn press(&mut self, intent: Intent, me: &Observation) -> Intent {
        let is_rising = me.footing == Footing::Air && me.velocity[1] < 0;
        let jump = if self.is_wanted {
            self.is_wanted = self.was_down;
            self.held = u8::from(!self.was_down);
            !self.was_down
        } else {
            let goes_on = self.held > 0 && (self.held < Self::LAG || is_rising);
            self.held = if goes_on { self.held.saturating_add(1) } else { 0 };
            goes_on || intent.jump
        };
        self.was_down = jump;
        intent.with_jump(jump)
    }
}

impl Blackboard {
    pub fn new(overrides: Overrides) -> Self {
        Self { overrides, ..Self::default() }
    }

    /// Takes in its body at the start of a tick. `leaned` is whether it tried to move on the last.
    pub fn observe(&mut self, me: &Observation, leaned: bool) {
        let position = me.position();
        let is_first = self.age == 0;
        if is_first {
            (self.home, self.heading) =
                ((position, me.facing), self.first_heading.take().unwrap_or(me.facing));
            self.last = (position, me.footing, me.health[0]);
            // So that its first action, which may come at any time, allocates nothing.
            self.effects.reserve(4);
        }
        let (before, footing, health) =
            std::mem::replace(&mut self.last, (position, me.footing, me.health[0]));
        let stands = me.footing == Footing::Ground;
        // One that was placed in the air is at home where it comes down.
        self.is_settled |= self.overrides.floats();
        self.home.0.y = if self.is_settled { self.home.0.y } else { position.y };
        self.is_settled |= me.footing != Footing::Air;
        self.floor = stands.then(|| position.y + me.size().y / 2.0).or(self.floor);
        self.stalled = if leaned && position == before { self.stalled.saturating_add(1) } else { 0 };
        self.felt |= Feeling::Hurt.bit() * u8::from(me.health[0] < health);
        self.felt |= Feeling::Landed.bit() * u8::from(stands && footing == Footing::Air);
        self.age = self.age.saturating_add(1);
        self.has_turned = false;
        self.effects.clear();
    }

    pub fn ask(&mut self, effect: Effect) {
        let is_endless =
            matches!(effect, Effect::Fire(_) | Effect::Spawn(_) | Effect::Shout(_) | Effect::Tell(_));
        if self.effects.len() < Effect::MOST || !is_endless {
            self.effects.push(effect);
        } else if !self.effects[Effect::MOST..].contains(&Effect::Overflow) {
            self.effects.push(Effect::Overflow);
        }
    }
}
