//! Learns how a game really moves the body, and works out where the next intent will find it.

use super::tracker::Course;
use crate::fixed::{Fixed, HALF, TILE};
use crate::platformer::motor::State;
use crate::platformer::motor::margin::scale;
use crate::platformer::motor::physics::Physics;
use crate::platformer::{BodyState, Graph, Motor};
use crate::stored::stored;
use crate::{Footing, Intent, Level, Observation};

/// It can learn lags of fewer steps than this.
const LAGS: usize = 4;
/// The shortest and longest step, in ticks.
const STEPS: (f32, f32) = (1.0 / 16.0, 8.0);
/// How far from a wall it keeps in the air.
const WALL_GAP: Fixed = TILE / 32;

#[derive(Clone, Debug)]
struct Past {
    state: State,
    /// As the game gave it.
    vy: Fixed,
    /// The length of the step that followed.
    ticks: f32,
}
stored!(Past { state, vy, ticks } if |past| (STEPS.0..=STEPS.1).contains(&past.ticks) && past.vy.unsigned_abs() < 1 << 24);

#[derive(Clone, Debug, Default)]
pub(super) struct Drift {
    /// The length of the coming step, if it is not a tick.
    pub seconds: Option<f32>,
    past: Option<Past>,
    /// The latest first.
    sent: [Intent; LAGS],
    /// How badly each lag has explained what the body did.
    doubts: [f32; LAGS],
    /// The longest step of late, in ticks.
    longest: f32,
    /// How far the game is from the body's numbers, as shares.
    speed_error: f32,
    gravity_error: f32,
    /// Whether the game has handed over the memory for the coming reading.
    pub has_memory: bool,
    /// These are as of the last reading: the game's physics, the ticks that had passed, and the most ticks that
    /// the next intent may last for.
    pub guess: Option<Motor>,
    pub elapsed: f32,
    pub horizon: f32,
}
stored!(Drift { seconds, past, sent, doubts, longest, speed_error, gravity_error, has_memory } skip { guess, elapsed, horizon } if |drift| {
    !drift.seconds.is_some_and(f32::is_nan)
        && (0.0..=STEPS.1).contains(&drift.longest)
        && drift.speed_error.abs() <= 0.5
        && drift.gravity_error.abs() <= 0.5
});

impl Drift {
    /// Sets `ahead` to the body once the intents already sent have had their effect.
    pub fn read(&mut self, graph: &Graph, level: &Level, me: &Observation, ahead: &mut State) -> Course {
        let motor = self.guessed(graph);
        let ticks =
            self.seconds.map_or(1.0, |seconds| (seconds * motor.tick_rate() as f32).clamp(STEPS.0, STEPS.1));
        self.longest = ticks.max(self.longest * 0.998);
        let (mut seen, mut course, mut vy) = (ahead.clone(), Course::Lost, 0);
        self.elapsed = ticks;
        if let Some(past) = self.past.take() {
            let outcomes =
                self.sent.map(|intent| advance(&motor, level, past.state.clone(), intent, past.ticks));
            motor.follow(level, &mut seen.body, me);
            self.weigh_lags(graph, &outcomes, &seen.body);
            let expected = &outcomes[self.lag()];
            // A landing that did not happen has given nothing back.
            let is_early = expected.body.footing != Footing::Air && seen.body.footing == Footing::Air;
            seen.body = BodyState {
                jump_held: expected.body.jump_held,
                ..if is_early { past.state.body } else { expected.body }
            };
            if !self.has_memory {
                seen.memory.clone_from(&expected.memory);
            }
            motor.follow(level, &mut seen.body, me);
            vy = seen.body.vy;
            if (seen.body.x - expected.body.x).abs().max((seen.body.feet - expected.body.feet).abs()) <= HALF
            {
                course = Course::Drifted;
            }
            if motor.custom.is_none() {
                self.learn(&graph.motor().physics, &past, &seen.body);
                seen.body.vy = true_fall(&motor.physics, &past, &seen.body);
            }
            self.elapsed = if self.lag() == 0 { past.ticks } else { ticks };
        } else {
            motor.follow(level, &mut seen.body, me);
            vy += seen.body.vy;
        }
        let (motor, pending) = (self.guessed(graph), &self.sent[..self.lag()]);
        *ahead =
            pending.iter().rfold(seen.clone(), |state, &intent| advance(&motor, level, state, intent, ticks));
        self.horizon = if pending.is_empty() { ticks } else { self.longest }.max(1.0);
        (self.past, self.guess, self.has_memory) =
            (Some(Past { state: seen, vy, ticks }), Some(motor), false);
        course
    }

    pub fn send(&mut self, graph: &Graph, level: &Level, body: &BodyState, mut intent: Intent) -> Intent {
        let (air, physics) = (&graph.table.air, &graph.motor().physics);
        if intent.x.abs() < 1.0 && !graph.table.is_digital {
            // A fraction is meant to land on a mark within one tick.
            intent.x /= self.horizon.max(1.0);
        }
        if body.footing == Footing::Air
            && air.is_proportional
            && !graph.table.jumps_off_walls()
            && physics.margin > 0
        {
            // Many controllers stick to a wall that they are pressed against.
            let wanted = Intent::speed(intent.x, air.top_speed).clamp(-HALF + WALL_GAP, HALF - WALL_GAP);
            let probe = wanted + wanted.signum() * WALL_GAP;
            let room = graph.motor().collider(level).slide(body.x, body.feet, probe, false).0 - body.x;
            if room != probe {
                intent.x = Intent::axis((room.abs() - WALL_GAP).max(0) * wanted.signum(), air.top_speed);
            }
        }
        self.sent.rotate_right(1);
        self.sent[0] = intent;
        intent
    }

    fn lag(&self) -> usize {
        (1..LAGS).fold(0, |best, lag| if self.doubts[lag] < self.doubts[best] { lag } else { best })
    }

    /// What it has not learned, it takes to be the worst that the margin allows.
    fn guessed(&self, graph: &Graph) -> Motor {
        let (declared, mut motor) = (&graph.motor().physics, graph.weakest.clone());
        let learned = declared.with_speeds(1.0 + self.speed_error);
        (motor.physics.run_speed, motor.physics.air_speed) = (learned.run_speed, learned.air_speed);
        motor.physics.climb_speed = declared.climb_speed;
        motor.physics.gravity = scale(declared.gravity, 1.0 + self.gravity_error);
        motor
    }

    fn weigh_lags(&mut self, graph: &Graph, outcomes: &[State; LAGS], seen: &BodyState) {
        let misses = outcomes.each_ref().map(|State { body, .. }| {
            let off = (body.vx - seen.vx).abs() as f32 / graph.table.ground.top_speed.max(1) as f32;
            off.min(2.0) + f32::from(body.footing != seen.footing)
        });
        // Most steps would have gone the same with any lag, and must not wear away the evidence.
        if misses.iter().any(|miss| (miss - misses[0]).abs() > 0.02) {
            self.doubts.iter_mut().zip(misses).for_each(|(doubt, miss)| *doubt = *doubt * 0.97 + miss);
        }
    }

    fn learn(&mut self, declared: &Physics, past: &Past, seen: &BodyState) {
        let (margin, axis, before) = (declared.margin(), self.sent[self.lag()].x, &past.state.body);
        // Anything far outside the margin is a wall, a ceiling or a knock.
        let refine = |error: &mut f32, ratio: f32| {
            if (ratio - 1.0).abs() <= 2.0 * margin {
                *error = (*error + (ratio - 1.0).clamp(-margin, margin)) / 2.0;
            }
        };
        if seen.footing != before.footing || seen.footing == Footing::Ladder {
            return;
        }
        let top_speed = declared.control(seen.footing == Footing::Ground).0;
        if axis.abs() >= 0.5 && (seen.vx - before.vx).abs() <= top_speed / 512 {
            refine(&mut self.speed_error, seen.vx as f32 / (axis * top_speed as f32));
        }
        if seen.footing == Footing::Air && seen.vy < declared.max_fall_speed * 3 / 4 {
            refine(
                &mut self.gravity_error,
                (seen.vy - past.vy) as f32 / (past.ticks * declared.gravity as f32),
            );
        }
    }
}

/// The motor's vertical speed is the distance of the last tick. Games mean various things by theirs,
/// and half a tick of gravity is 5% of a jump, so the distance really fallen is the better guide.
fn true_fall(physics: &Physics, past: &Past, seen: &BodyState) -> Fixed {
    let mean = scale(seen.feet - past.state.body.feet, 1.0 / past.ticks);
    let vy = mean + scale(physics.gravity, (past.ticks - 1.0) / 2.0);
    let agrees = (vy - seen.vy).abs() <= scale(physics.gravity, past.ticks.max(1.0) * 1.1);
    if seen.footing == Footing::Air && agrees { vy } else { seen.vy }
}

/// A body after one step of this many ticks. A game's own step has one length.
fn advance(motor: &Motor, level: &Level, mut state: State, intent: Intent, ticks: f32) -> State {
    if (ticks - 1.0).abs() < 0.01 || motor.custom.is_some() {
        motor.advance(level, &mut state, intent);
        return state;
    }
    // A speed is that at the middle of the step before, which moves with the step's length.
    let shift = |body: &BodyState| match body.footing {
        Footing::Air => scale(motor.physics.gravity, (ticks - 1.0) / 2.0),
        _ => 0,
    };
    let body = &mut state.body;
    (body.vx, body.vy) = (scale(body.vx, ticks), scale(body.vy - shift(body), ticks));
    Motor::of(motor.physics.stretched(ticks)).step(level, body, intent);
    (body.vx, body.vy) = (scale(body.vx, 1.0 / ticks), scale(body.vy, 1.0 / ticks) + shift(body));
    state
}
