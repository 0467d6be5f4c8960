//! Strikes at close range.

use crate::base::fixed::{from_tiles, hypotenuse};
use crate::base::params::params;
use crate::senses::line_of_fire;
use crate::{Level, Observation};

params! {
    /// What happens when an actor presses `attack`.
    pub struct AttackParams {
        /// How wide a gap between two boxes a strike crosses.
        attack_range: f32 = 0.5, 0..=64 "tiles";
        /// The health that a strike takes.
        damage: u32 = 1, 0..=65_535 "points";
        /// The least time from one strike to the next.
        cooldown: f32 = 0.5, 0..=600 "seconds";
        /// How far a strike throws its victim.
        knockback: f32 as added = 0.0, 0..=64 "tiles";
        /// How long a strike stuns its victim. Longer than `cooldown`, and the victim never gets a turn.
        stun: f32 as added = 0.0, 0..=600 "seconds";
    }
}

impl AttackParams {
    /// Whether a strike would hit: the other is in range and not behind, and no terrain that stops
    /// shots is between their centres.
    pub fn hits(&self, level: &Level, attacker: &Observation, other: &Observation) -> bool {
        let other = other.nearest_to(level, attacker);
        let way = attacker.facing;
        let is_behind = (other.centre()[way.axis()] - attacker.centre()[way.axis()]) * way.sign() < 0;
        (!is_behind || other.overlaps(attacker)) && is_within(level, attacker, &other, self.attack_range)
    }

    /// The same, with another's knock-back and stun where it has none.
    pub(crate) fn with_effects_of(&self, other: &Self) -> Self {
        let or = |own: f32, other: f32| if own > 0.0 { own } else { other };
        Self {
            knockback: or(self.knockback, other.knockback),
            stun: or(self.stun, other.stun),
            ..self.clone()
        }
    }
}

/// Whether the gap between two boxes is at most `range` tiles, with a line of fire.
pub(crate) fn is_within(level: &Level, me: &Observation, other: &Observation, range: f32) -> bool {
    let other = other.nearest_to(level, me);
    let [across, down] = me.rect().gaps(other.rect()).map(|gap| gap.max(0));
    hypotenuse(across, down) <= from_tiles(range).into()
        && line_of_fire(level, me.position(), other.position())
}
