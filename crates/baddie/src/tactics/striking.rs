//! Winding up and striking, for the brains that fight at close range.

use super::judgement::{Approach, Task};
use crate::base::fixed::{from_tiles, ticks};
use crate::draw::{Layer, Shape};
use crate::tactics::attack::is_within;
use crate::{AttackParams, Facing, Intent, Observation, Situation};

/// A wind-up is kept for this many seconds after its target has got out of reach, not counting a jump.
const GRACE: f32 = 0.75;

/// What a fighter's eyes and arms do on one tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gesture {
    pub look: Option<Facing>,
    pub strikes: bool,
}

impl Gesture {
    pub fn apply(self, legs: Intent) -> Intent {
        Intent { look: self.look, attack: self.strikes, ..legs }
    }
}

/// All in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Arm {
    pub wound_up: u32,
    pub cooling: u32,
    /// Since it last wound up, and for how long it has been waiting for its turn.
    pub idle: u32,
    pub waited: u32,
    /// Whether it has closed in, and its opponent is still in reach.
    pub has_closed: bool,
}
crate::base::stored::stored!(Arm { wound_up, cooling } added "arm" { idle, waited, has_closed });

impl Arm {
    /// Call it once a tick, with the opponent that it sees.
    pub fn tick(&mut self, tick_rate: u32, seen: Option<&Observation>) {
        self.cooling = self.cooling.saturating_sub(1);
        let is_away = seen.is_none_or(|body| body.footing != crate::Footing::Air);
        self.idle = self.idle.saturating_add(u32::from(is_away && self.wound_up > 0));
        if self.idle > ticks(GRACE, tick_rate) {
            (self.wound_up, self.idle) = (0, 0);
        }
    }

    /// One tick with an opponent in reach. Returns whether it strikes. In a pack it waits for its turn.
    pub fn wind(
        &mut self,
        situation: &mut Situation<'_>,
        (opponent, takes_turns): (&Observation, bool),
        [wind_up, cooldown]: [u32; 2],
    ) -> bool {
        self.idle = 0;
        let mut turns = situation.pack.as_deref_mut().filter(|_| takes_turns).map(|pack| pack.turns());
        if self.cooling > 0 {
            return false;
        } else if turns.as_mut().is_some_and(|turns| !turns.ask(opponent.id, situation.me.id, self.waited)) {
            self.waited = self.waited.saturating_add(1);
            return false;
        }
        self.wound_up = self.wound_up.saturating_add(1);
        let strikes = self.wound_up > wind_up;
        if strikes {
            *self = Self { cooling: cooldown, has_closed: self.has_closed, ..Self::default() };
            turns.into_iter().for_each(|turns| turns.pass(opponent.id));
        }
        strikes
    }

    /// As [`close_on`], remembering whether it has.
    pub fn close_on(&mut self, situation: &Situation<'_>, attack: &AttackParams, body: Observation) -> Task {
        let task = close_on(situation, attack, body, self.has_closed);
        self.has_closed = matches!(task, Task::Approach(Approach { is_near: true, .. }));
        task
    }

    /// Adds its shape of [`Layer::Attack`] or [`Layer::Pack`], for one with an opponent in reach.
    pub fn draw(
        &self,
        situation: &Situation<'_>,
        attack: &AttackParams,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        let has_turn = situation.pack.as_ref().is_some_and(|pack| pack.has_turn(situation.me.id));
        let label = match layer {
            Layer::Attack if self.cooling > 0 => "cooldown",
            Layer::Attack if self.waited > 0 && !has_turn => "waits",
            Layer::Attack => "wind-up",
            Layer::Pack if has_turn => "turn",
            _ => return,
        };
        shapes.push(Shape::line(
            layer,
            label,
            situation.me.rect().grown(from_tiles(attack.attack_range)).outline(),
        ));
    }
}

/// Closes to half its reach, and then stays until the opponent has left the whole of it.
pub(crate) fn close_on(
    situation: &Situation<'_>,
    attack: &AttackParams,
    body: Observation,
    has_closed: bool,
) -> Task {
    let range = attack.attack_range / if has_closed { 1.0 } else { 2.0 };
    let is_near = is_within(situation.level, &situation.me, &body, range);
    Task::Approach(Approach { body, gap: from_tiles(0.4 * attack.attack_range), is_near, is_opponent: true })
}

/// The facing that points most nearly at another body. A tie keeps the present one.
pub(crate) fn facing_toward(situation: &Situation<'_>, other: &Observation, facings: &[Facing]) -> Facing {
    let me = &situation.me;
    let other = other.nearest_to(situation.level, &situation.me);
    let along = |way: Facing| (other.centre()[way.axis()] - me.centre()[way.axis()]) * way.sign();
    facings.iter().copied().max_by_key(|&way| (along(way), way == me.facing)).unwrap_or(me.facing)
}
