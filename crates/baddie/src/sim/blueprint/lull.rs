//! When a state's transitions need not be tried at all.
//!
//! On most ticks none is taken. Most wait for a time or a distance, so two comparisons can show that.

use super::table::{Check, FAILS, Quantity};

/// While the opponent's distance is in a range and a time has not come, no transition holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lull {
    distance: [f32; 2],
    seconds: f32,
}

impl Lull {
    pub const NEVER: Self = Self { distance: [f32::INFINITY, 0.0], seconds: 0.0 };

    /// Follows each chain of checks to its failure, and notes what that takes.
    pub fn of(checks: &[Check], first_checks: impl Iterator<Item = u16>) -> Self {
        let mut near = 0.0_f32;
        let mut far = f32::INFINITY;
        let mut seconds = f32::INFINITY;
        for mut index in first_checks {
            while index != FAILS {
                let Some(check) = checks.get(usize::from(index)) else { return Self::NEVER };
                let [low, high] = check.range;
                let passes = check.quantity == Quantity::Distance && check.if_so == FAILS;
                match check.quantity {
                    Quantity::Time => seconds = seconds.min(low),
                    Quantity::Distance if passes => (near, far) = (near.max(low), far.min(high)),
                    Quantity::Distance if low <= 0.0 => near = near.max(high.next_up()),
                    Quantity::Distance => far = far.min(low.next_down()),
                    _ => return Self::NEVER,
                }
                index = check.next(passes);
            }
        }
        Self { distance: [near, far], seconds }
    }

    #[inline]
    pub fn lasts(&self, distance: f32, ticks_in_state: u32, tick_rate: u32) -> bool {
        (self.distance[0] <= distance)
            & (distance <= self.distance[1])
            & !has_passed(self.seconds, ticks_in_state, tick_rate)
    }
}

/// Whether so many ticks make up a time, to the nearest.
#[inline]
pub(super) fn has_passed(seconds: f32, ticks: u32, tick_rate: u32) -> bool {
    ticks as f32 + 0.5 >= seconds * tick_rate as f32
}

#[cfg(test)]
mod tests {
    use crate::blueprint::{Behaviour, Blueprint, Condition, Design, State};
    use crate::{Rng, World};

    fn random(rng: &mut Rng, depth: u32) -> Condition {
        let [low, length] = [(); 2].map(|()| rng.below(5) as f32);
        let kind = rng.below(if depth == 0 { 4 } else { 7 });
        let count = rng.below(3);
        match kind {
            0 => Condition::Time(low),
            1 => Condition::Distance(0.0..=length),
            2 => Condition::Distance(low..=low + length),
            3 => Condition::Sees,
            4 => !random(rng, depth - 1),
            5 => Condition::All((0..count).map(|_| random(rng, depth - 1)).collect()),
            _ => Condition::Any((0..count).map(|_| random(rng, depth - 1)).collect()),
        }
    }

    fn holds(condition: &Condition, facts @ (distance, seconds, sees): (f32, f32, bool)) -> bool {
        match condition {
            Condition::Time(time) => seconds >= *time,
            Condition::Distance(range) => range.contains(&distance),
            Condition::Not(part) => !holds(part, facts),
            Condition::All(parts) => parts.iter().all(|part| holds(part, facts)),
            Condition::Any(parts) => parts.iter().any(|part| holds(part, facts)),
            _ => sees,
        }
    }

    #[test]
    fn no_condition_holds_in_a_lull() {
        let mut rng = Rng::new(1);
        let mut lulls = 0;
        for _ in 0..2000 {
            let conditions = [(); 2].map(|()| random(&mut rng, 2));
            let state = State::new("state", Behaviour::stand());
            let state = conditions.iter().fold(state, |state, when| state.when(when.clone(), "state", ""));
            let lull = Blueprint::new(Design::new("", World::Topdown).state(state)).unwrap().0.states[0].lull;
            for _ in 0..50 {
                let distance = rng.below(20) as f32 / 2.0;
                let ticks = rng.below(50);
                let sees = rng.below(2) == 0;
                if lull.lasts(distance, ticks, 10) {
                    let facts = (distance, ticks as f32 / 10.0, sees);
                    assert!(!conditions.iter().any(|when| holds(when, facts)), "{conditions:?} {facts:?}");
                    lulls += 1;
                }
            }
        }
        assert!(lulls > 5000, "{lulls}");
    }
}
