//! Compares what a body did with what its motor said it would do.

use crate::fixed::{Fixed, TILE};
use crate::platformer::{BodyState, Graph, Motor};
use crate::stored::stored;
use crate::{Intent, Observation};

/// How far an observation is from the prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Course {
    /// No further than `f32` rounds.
    Exact,
    /// As far as different physics would take it in a tick.
    Drifted,
    /// Knocked, blocked or moved.
    Lost,
}

/// Also carries what cannot be observed, such as how many air jumps are left.
#[derive(Clone, Debug, Default)]
pub(super) struct Tracker {
    body: Option<BodyState>,
    /// The sideways axis and the jump button of a plain step that `body` has yet to take. On most ticks
    /// nothing is in the way, and seeing that spares running the motor.
    pending: Option<(f32, bool)>,
}
stored!(Tracker { body, pending });

impl Tracker {
    /// Where the motor says that the body is now.
    pub fn expected(&self, graph: &Graph) -> Option<BodyState> {
        let mut body = self.body?;
        if let Some((axis, jump)) = self.pending {
            graph.motor().step(graph.level(), &mut body, Intent::new(axis, 0.0).with_jump(jump));
        }
        Some(body)
    }

    /// The body, how it compares with the prediction, and the x that was predicted.
    #[inline]
    pub fn read(&self, graph: &Graph, seen: &Observation) -> (BodyState, Course, Option<Fixed>) {
        match self.confirm(graph.motor(), seen) {
            Some(body) => (body, Course::Exact, Some(body.x)),
            None => self.read_with_motor(graph, seen),
        }
    }

    /// The body, if arithmetic alone shows that it is exactly on course.
    #[inline(always)]
    pub fn confirm(&self, motor: &Motor, seen: &Observation) -> Option<BodyState> {
        let body = self.body.as_ref()?;
        let guess = match self.pending {
            Some((axis, jump)) => motor.unhindered(body, axis, jump),
            None => *body,
        };
        motor.observe(&guess).moves_like(seen).then_some(guess)
    }

    #[inline(never)]
    fn read_with_motor(&self, graph: &Graph, seen: &Observation) -> (BodyState, Course, Option<Fixed>) {
        let expected = self.expected(graph);
        let (body, course) = Self::compare(graph, expected, seen);
        (body, course, expected.map(|body| body.x))
    }

    fn compare(graph: &Graph, expected: Option<BodyState>, seen: &Observation) -> (BodyState, Course) {
        let motor = graph.motor();
        if let Some(expected) = expected.filter(|expected| motor.observe(expected).moves_like(seen)) {
            return (expected, Course::Exact);
        }
        let mut body = expected.unwrap_or(motor.still(0, 0, seen.footing));
        motor.adopt(&mut body, seen);
        motor.settle(graph.level(), &mut body);
        let Some(expected) = expected.filter(|expected| expected.footing == body.footing) else {
            return (body, Course::Lost);
        };
        let off = (body.x - expected.x).abs().max((body.feet - expected.feet).abs());
        let off_speed = (body.vx - expected.vx).abs().max((body.vy - expected.vy).abs());
        if off <= TILE / 512 && off_speed <= 1 {
            (expected, Course::Exact)
        } else if off <= TILE / 8 && off_speed <= motor.physics.run_speed / 4 {
            (body, Course::Drifted)
        } else {
            (body, Course::Lost)
        }
    }

    #[inline]
    pub fn predict(&mut self, graph: &Graph, mut body: BodyState, intent: Intent) {
        if graph.motor().is_plain(&body, intent) {
            return self.expect_plain(body, intent.x, intent.jump);
        }
        graph.motor().step(graph.level(), &mut body, intent);
        *self = Self { body: Some(body), pending: None };
    }

    #[inline(always)]
    pub fn expect_plain(&mut self, body: BodyState, axis: f32, jump: bool) {
        *self = Self { body: Some(body), pending: Some((axis, jump)) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::Body;
    use crate::{Level, Rng};

    #[test]
    fn it_knows_the_whole_state_of_a_body_that_its_motor_moves() {
        let level: Level = "#.........#\n#.==H==...#\n#...H...#.#\n#./#H..##.#\n###########".parse().unwrap();
        let mut rng = Rng::new(1);
        for kind in 0..4 {
            let body = Body { air_jumps: kind % 2, variable_jump: kind > 1, ..Body::default() };
            let motor = Motor::new(&body, 60).unwrap();
            let (graph, mut tracker) = (Graph::bake(&level, &motor), Tracker::default());
            let (mut body, mut intent) = (motor.place(&level, [1, 3]).unwrap(), Intent::default());
            for _ in 0..20_000 {
                if rng.below(8) == 0 {
                    let [x, y] = [rng.below(5), 2 * rng.below(3)].map(|axis| axis as f32 / 2.0 - 1.0);
                    intent = Intent::new(x, y).with_jump(rng.below(2) == 0).with_drop(rng.below(9) == 0);
                }
                tracker.predict(&graph, body, intent);
                motor.step(&level, &mut body, intent);
                assert_eq!(tracker.read(&graph, &motor.observe(&body)), (body, Course::Exact, Some(body.x)));
            }
        }
    }
}
