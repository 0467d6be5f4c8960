//! Bodies filed by place, to find whom something has met without a look at everyone.

use crate::brain::bins::Bins;
use crate::flight::met;
use crate::{Level, Observation};

#[derive(Clone, Debug, Default)]
pub(super) struct Lineup {
    bodies: Vec<Observation>,
    bins: Bins,
}

impl Lineup {
    pub fn fill(&mut self, level: &Level, bodies: impl Iterator<Item = Observation>) {
        self.bodies.clear();
        self.bodies.extend(bodies);
        self.bins.fill(level, self.bodies.iter());
    }

    /// Shows `visit` those that a body has [`met`], in any order.
    pub fn for_each_met(
        &self,
        level: &Level,
        body: &Observation,
        tick_rate: i32,
        mut visit: impl FnMut(&Observation),
    ) {
        let reach = [0, 1].map(|axis| {
            let speed = self.bins.speed[axis] + i64::from(body.velocity[axis]).abs();
            self.bins.half[axis]
                + i64::from([body.half_width, body.half_height][axis])
                + speed / i64::from(tick_rate)
        });
        self.bins.for_each_near(level, body.centre(), reach, |place| {
            let other = &self.bodies[place];
            if met(level, body, other, tick_rate) {
                visit(other);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{Rng, Wrap};

    #[test]
    fn it_finds_whom_a_look_at_everyone_does() {
        let mut rng = Rng::new(1);
        let mut lineup = Lineup::default();
        let mut meetings = 0;
        for round in 0..400 {
            let mut level = Level::new(1 + rng.below(60) as usize, 6).unwrap();
            level.set_wrap(Wrap::ALL[round % 4]);
            let bodies = Vec::from_iter((0..20).map(|id| {
                let [x, y, width, across, down] = [70.0, 6.0, 3.0, 400.0, 20.0].map(|most| most * rng.unit());
                Observation::new([x - 5.0, y], [width, 1.0]).with_velocity([across - 200.0, down]).with_id(id)
            }));
            lineup.fill(&level, bodies[5..].iter().copied());
            for body in &bodies[..5] {
                let mut found = BTreeSet::new();
                lineup.for_each_met(&level, body, 60, |other| found.extend([other.id]));
                let slow = bodies[5..].iter().filter(|other| met(&level, body, other, 60));
                assert_eq!(found, slow.map(Observation::id).collect());
                meetings += found.len();
            }
        }
        assert!(meetings > 500, "{meetings}");
    }
}
