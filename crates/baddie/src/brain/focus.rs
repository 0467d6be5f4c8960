//! Which of several players a brain goes after.

use crate::base::fixed::{TILE, hypotenuse};
use crate::base::stored::stored;
use crate::{Observation, Situation};

/// A brain changes target only for one this much nearer, so that it does not flicker.
const LOYALTY: i64 = TILE as i64;

/// Picks the nearest opponent in a straight line, and the lowest id on a tie. It leaves one that it
/// has picked only for another that is more than a tile nearer.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Focus {
    id: Option<u64>,
    /// Where that one last was among the opponents, which is the first place to look.
    index: usize,
}
stored!(Focus { id } skip { index });

impl PartialEq for Focus {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Focus {
    /// The opponent for this tick. If it is nearest across a joined edge, its position is past
    /// that edge.
    #[inline(always)]
    pub fn pick(&mut self, situation: &Situation<'_>) -> Option<Observation> {
        self.pick_among(situation, |_| true)
    }

    /// The one that it has picked, if that is still an opponent.
    #[inline(always)]
    pub(crate) fn current(&mut self, situation: &Situation<'_>) -> Option<Observation> {
        let is_picked = |other: &Observation| Some(other.id) == self.id;
        if !situation.opponents.get(self.index).is_some_and(is_picked) {
            self.index = situation.opponents.iter().position(is_picked)?;
        }
        Some(situation.opponents[self.index].nearest_to(situation.level, &situation.me))
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, picked: Option<&Observation>) {
        self.id = picked.map(|other| other.id);
    }

    /// As [`Focus::pick`], among those that pass a test.
    #[inline(always)]
    pub(crate) fn pick_among(
        &mut self,
        situation: &Situation<'_>,
        test: impl FnMut(&Observation) -> bool,
    ) -> Option<Observation> {
        let Situation { level, me, opponents, .. } = situation;
        let picked = match opponents {
            [only] => Some(only.nearest_to(level, me)).filter(test),
            _ => self.best_of(situation, test),
        };
        self.id = picked.map(|other| other.id);
        picked
    }

    #[inline(never)]
    fn best_of(
        &self,
        situation: &Situation<'_>,
        mut test: impl FnMut(&Observation) -> bool,
    ) -> Option<Observation> {
        let Situation { level, me, opponents, .. } = situation;
        // Squares of distances rule out most opponents with no root taken.
        let mut best = None::<((i64, bool, u64), Observation)>;
        let mut too_far = i64::MAX;
        for other in *opponents {
            let [dx, dy] = level.offset(me.centre(), other.centre());
            let is_current = self.id == Some(other.id);
            if i64::from(dx).pow(2) + i64::from(dy).pow(2) >= too_far && !is_current {
                continue;
            }
            let other = other.nearest_to(level, me);
            let rank = (hypotenuse(dx, dy) - if is_current { LOYALTY } else { 0 }, !is_current, other.id);
            if best.is_none_or(|best| rank < best.0) && test(&other) {
                (best, too_far) = (Some((rank, other)), (rank.0 + 1).max(0).pow(2));
            }
        }
        best.map(|best| best.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Rng};

    #[test]
    fn it_picks_what_ranking_everyone_would() {
        let level = Level::new(9, 9).unwrap();
        let mut rng = Rng::new(1);
        let mut focus = Focus::default();
        for count in (0..7).cycle().take(5000) {
            let mut anywhere = || Observation::new([(); 2].map(|()| rng.below(9) as f32 / 2.0), [1.0, 1.0]);
            let me = anywhere();
            let others = Vec::from_iter((0..count).rev().map(|id| anywhere().with_id(id)));
            let slow = others.iter().copied().filter(|other| other.id != 3).min_by_key(|other| {
                let is_current = focus.id == Some(other.id);
                (
                    hypotenuse(other.x - me.x, other.y - me.y) - LOYALTY * i64::from(is_current),
                    !is_current,
                    other.id,
                )
            });
            let situation = Situation::new(&level, me).with_opponents(&others);
            assert_eq!(focus.pick_among(&situation, |other| other.id != 3), slow);
        }
    }
}
