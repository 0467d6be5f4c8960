//! Bodies in order across the level, to find whom something has met without a look at everyone.

use crate::base::fixed::{Fixed, TILE};
use crate::flight::met;
use crate::{Level, Observation};

#[derive(Clone, Debug, Default)]
pub(super) struct Lineup {
    /// Each after its x within the level.
    bodies: Vec<(Fixed, Observation)>,
    /// The greatest [`reach`] among them.
    reach: i64,
}

/// How far across from its centre any of a body has been in the last tick.
fn reach(body: &Observation, tick_rate: i32) -> i64 {
    i64::from(body.half_width) + i64::from(body.velocity[0] / tick_rate).abs()
}

impl Lineup {
    pub fn fill(&mut self, level: &Level, bodies: impl Iterator<Item = Observation>, tick_rate: i32) {
        self.bodies.clear();
        self.bodies.extend(bodies.map(|body| (level.wrapped_point(body.centre())[0], body)));
        self.bodies.sort_unstable_by_key(|entry| entry.0);
        self.reach = self.bodies.iter().map(|(_, body)| reach(body, tick_rate)).max().unwrap_or(0);
    }

    /// Those that a body has [`met`], in any order and perhaps more than once.
    pub fn met_by<'a>(
        &'a self,
        level: &'a Level,
        body: &'a Observation,
        tick_rate: i32,
    ) -> impl Iterator<Item = &'a Observation> {
        let x = level.wrapped_point(body.centre())[0];
        let laps = i32::from(level.wrap().joins(0));
        let most = self.reach + reach(body, tick_rate);
        let near = (-laps..=laps).flat_map(move |lap| {
            let x = i64::from(x) + i64::from(lap * level.width() * TILE);
            let first = self.bodies.partition_point(|entry| i64::from(entry.0) < x - most);
            self.bodies[first..].iter().take_while(move |entry| i64::from(entry.0) <= x + most)
        });
        near.map(|(_, other)| other).filter(move |other| met(level, body, other, tick_rate))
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
            lineup.fill(&level, bodies[5..].iter().copied(), 60);
            for body in &bodies[..5] {
                let found = BTreeSet::from_iter(lineup.met_by(&level, body, 60).map(Observation::id));
                let slow = bodies[5..].iter().filter(|other| met(&level, body, other, 60));
                assert_eq!(found, slow.map(Observation::id).collect());
                meetings += found.len();
            }
        }
        assert!(meetings > 500, "{meetings}");
    }
}
