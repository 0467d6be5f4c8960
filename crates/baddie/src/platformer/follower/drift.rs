//! Learns how a game really moves the body, and works out where the next intent will find it.

use super::floors::Floors;
use super::ledges::Ledges;
use super::stick::Stick;
use super::tracker::Course;
use crate::base::fixed::{FAR, Fixed, HALF, TILE};
use crate::base::stored::stored;
use crate::platformer::motor::OFF_GRID;
use crate::platformer::motor::State;
use crate::platformer::motor::margin::scale;
use crate::platformer::table::MoveTable;
use crate::platformer::{BodyState, Graph, Motor};
use crate::{Footing, Intent, Level, Observation};

/// It can learn lags of fewer steps than this.
const LAGS: usize = 4;
/// The shortest and longest step, in ticks.
const STEPS: (f32, f32) = (1.0 / 16.0, 8.0);
/// How far from a wall it keeps in the air.
const WALL_GAP: Fixed = TILE / 32;
/// Other people's physics never stops exactly.
const NEAR: Fixed = TILE / 32;
/// A step that is off by no more than this may only have been rounded to pixels, so it is half believed.
const NOISE: Fixed = TILE / 12;
/// After this many seconds of moving just as predicted, there is nothing to learn.
const EXACT_FOR: u32 = 4;

#[derive(Clone, Debug)]
struct Past {
    state: State,
    /// The x and feet as the game gave them.
    at: [Fixed; 2],
    /// The length of the step that followed.
    ticks: f32,
}
stored!(Past { state, at, ticks } if |past| {
    (STEPS.0..=STEPS.1).contains(&past.ticks) && past.at.iter().all(|at| at.unsigned_abs() <= (FAR + FAR / 4) as u32)
});

#[derive(Clone, Debug, Default)]
pub(super) struct Drift {
    /// The length of the coming step, if it is not a tick.
    pub seconds: Option<f32>,
    past: Option<Past>,
    /// The latest first.
    sent: [Intent; LAGS],
    /// How many of those are from before it began to watch, and so unknown.
    unknown: u8,
    /// How badly each lag has explained what the body did.
    doubts: [f32; LAGS],
    /// The longest step of late, in ticks.
    longest: f32,
    /// How far the game is from the body's numbers, as shares.
    speed_error: f32,
    gravity_error: f32,
    floors: Floors,
    ledges: Ledges,
    stick: Stick,
    /// The ticks of movement since a prediction last missed.
    exact_for: u32,
    /// Whether the game has handed over the memory for the coming reading.
    pub has_memory: bool,
    /// These are as of the last reading: the game's physics, the ticks that had passed, and the most ticks that
    /// the next intent may last for.
    pub guess: Option<Motor>,
    pub elapsed: f32,
    pub horizon: f32,
}
stored!(Drift { seconds, past, sent, unknown, doubts, longest, speed_error, gravity_error, floors, stick, exact_for, has_memory } added "drift" { ledges } skip { guess, elapsed, horizon } if |drift| {
    !drift.seconds.is_some_and(f32::is_nan)
        && (0.0..=STEPS.1).contains(&drift.longest)
        && drift.speed_error.abs() <= 0.5
        && drift.gravity_error.abs() <= 0.5
});

impl Drift {
    /// For a body that is already under way.
    pub fn late() -> Self {
        Self { unknown: LAGS as u8, ..Self::default() }
    }

    /// What the body does before the next reading is none of its doing.
    pub fn lose_track(&mut self) {
        (self.past, self.sent, self.unknown) = (None, Default::default(), LAGS as u8);
    }

    /// Sets `ahead` to the body once the intents already sent have had their effect.
    pub fn read(&mut self, graph: &Graph, level: &Level, me: &Observation, ahead: &mut State) -> Course {
        let motor = self.guessed(graph);
        let ticks =
            self.seconds.map_or(1.0, |seconds| (seconds * motor.tick_rate() as f32).clamp(STEPS.0, STEPS.1));
        self.longest = ticks.max(self.longest * 0.998);
        let mut seen = ahead.clone();
        let mut course = Course::Lost;
        let at = [me.x, me.feet()];
        let is_built_in = motor.custom.is_none();
        let mut on_grid = Observation { y: me.y - self.floors.sink(), ..*me };
        self.elapsed = ticks;
        let earlier = self.seen().map(|state| state.body);
        if let Some(past) = self.past.take() {
            let step = |intent| advance(&motor, level, past.state.clone(), intent, past.ticks);
            let outcomes = self.sent.map(step);
            let before = &past.state.body;
            let moved = [at[0] - past.at[0], at[1] - past.at[1]];
            let misses = outcomes.each_ref().map(|State { body, .. }| {
                [moved[0] - (body.x - before.x), moved[1] - (body.feet - before.feet)]
            });
            // A press that the game ignores is not a late one.
            let may_be_ignored =
                me.footing == Footing::Ladder || self.sent.iter().any(|sent| sent.drop || sent.y != 0.0);
            if moved != [0; 2] || !may_be_ignored {
                self.weigh_lags(graph, &outcomes, &misses, me.footing);
            }
            let expected = &outcomes[self.lag()];
            let miss = misses[self.lag()];
            let sent = self.sent[self.lag()];
            let off = miss[0].abs().max(miss[1].abs());
            course = if off <= HALF { Course::Drifted } else { Course::Lost };
            // A landing that did not happen has given nothing back.
            let is_early = expected.body.footing != Footing::Air && me.footing == Footing::Air;
            seen.body = BodyState {
                jump_held: expected.body.jump_held,
                ..if is_early { *before } else { expected.body }
            };
            if !self.has_memory {
                seen.memory.clone_from(&expected.memory);
            }
            if is_built_in && off <= TILE {
                let speeds = speeds([before, &expected.body], me.footing, [moved, miss], past.ticks);
                on_grid.velocity = speeds.map(|speed| speed.saturating_mul(motor.tick_rate() as i32));
                self.stick.weigh(sent.x, moved[0], |x| step(Intent { x, ..sent }).body.x - before.x);
                self.learn(
                    graph,
                    [before, &expected.body],
                    me.footing,
                    miss.map(|miss| miss as f32 / past.ticks),
                );
                if is_early
                    && speeds[1] > 0
                    && on_grid.feet() - expected.body.feet <= OFF_GRID
                    && before.footing == Footing::Air
                {
                    // The floor may be a little lower than the grid has it.
                    on_grid.y -= (on_grid.feet() - expected.body.feet).max(0);
                }
            }
            let is_exact = off <= TILE / 512 && self.lag() == 0 && me.footing == expected.body.footing;
            self.exact_for =
                if is_exact { self.exact_for.saturating_add((moved != [0; 2]).into()) } else { 0 };
            self.elapsed = if self.lag() == 0 { past.ticks } else { ticks };
        }
        motor.follow(level, &mut seen.body, &on_grid);
        if is_built_in {
            self.floors.note(me, &seen.body);
            if let Some(before) = earlier {
                self.ledges.note(&motor, level, [&before, &seen.body]);
            }
        }
        let motor = self.guessed(graph);
        let pending = &self.sent[..self.lag()];
        *ahead =
            pending.iter().rfold(seen.clone(), |state, &intent| advance(&motor, level, state, intent, ticks));
        self.horizon = if pending.is_empty() { ticks } else { self.longest }.max(1.0);
        (self.past, self.guess, self.has_memory) =
            (Some(Past { state: seen, at, ticks }), Some(motor), false);
        course
    }

    /// The body at the last reading, before the intents that have yet to show.
    pub fn seen(&self) -> Option<&State> {
        self.past.as_ref().map(|past| &past.state)
    }

    /// Whether the game has turned out to move the body just as a motor does.
    pub fn is_needless(&self, motor: &Motor) -> bool {
        let is_plain = self.seconds.is_none()
            && !self.stick.is_rounded()
            && self.floors.sink() == 0
            && self.ledges == Ledges::default();
        is_plain && self.exact_for >= EXACT_FOR * motor.tick_rate()
    }

    /// How near to a mark it can be asked to stop.
    pub fn nearest(&self, table: &MoveTable) -> Fixed {
        let tap = crate::base::fixed::from_tiles(table.ground.first_tick * self.horizon.max(1.0));
        if self.stick.is_rounded() { (tap * 3 / 4).max(2 * NEAR) } else { NEAR }
    }

    pub fn send(&mut self, graph: &Graph, level: &Level, body: &BodyState, mut intent: Intent) -> Intent {
        let air = &graph.table.air;
        if intent.x.abs() < 1.0 && !graph.table.is_digital && !self.stick.is_rounded() {
            // A fraction is meant to land on a mark within one tick.
            intent.x /= self.horizon.max(1.0);
        }
        if body.footing == Footing::Air
            && air.is_proportional
            && !graph.table.jumps_off_walls()
            && graph.motor().custom.is_none()
            && !self.stick.is_rounded()
        {
            // Many controllers stick to a wall that they are pressed against.
            let wanted = Intent::speed(intent.x, air.top_speed).clamp(-HALF + WALL_GAP, HALF - WALL_GAP);
            let probe = wanted + wanted.signum() * WALL_GAP;
            let room = graph.motor().collider(level).slide(body.x, body.feet, probe, false).0 - body.x;
            if room != probe {
                intent.x = Intent::axis((room.abs() - WALL_GAP).max(0) * wanted.signum(), air.top_speed);
            }
        }
        intent = self.stick.press(graph.motor(), body, self.ledges.press(body, intent));
        self.sent.rotate_right(1);
        (self.sent[0], self.unknown) = (intent, self.unknown.saturating_sub(1));
        intent
    }

    fn lag(&self) -> usize {
        (1..LAGS).fold(0, |best, lag| if self.doubts[lag] < self.doubts[best] { lag } else { best })
    }

    fn guessed(&self, graph: &Graph) -> Motor {
        let mut motor = graph.motor().clone();
        let learned = motor.physics.with_speeds(1.0 + self.speed_error);
        (motor.physics.run_speed, motor.physics.air_speed) = (learned.run_speed, learned.air_speed);
        motor.physics.gravity = scale(learned.gravity, 1.0 + self.gravity_error);
        motor
    }

    /// By how far the body went, as games mean various things by its velocity.
    fn weigh_lags(
        &mut self,
        graph: &Graph,
        outcomes: &[State; LAGS],
        misses: &[[Fixed; 2]; LAGS],
        footing: Footing,
    ) {
        let misses: [f32; LAGS] = std::array::from_fn(|lag| {
            let off = (misses[lag][0].abs() as f32 + misses[lag][1].abs() as f32 / 4.0)
                / graph.table.ground.top_speed.max(1) as f32;
            off.min(2.0) + f32::from(outcomes[lag].body.footing != footing)
        });
        // Most steps would have gone the same with any lag, and must not wear away the evidence.
        if self.unknown == 0 && misses.iter().any(|miss| (miss - misses[0]).abs() > 0.01) {
            self.doubts.iter_mut().zip(misses).for_each(|(doubt, miss)| *doubt = *doubt * 0.97 + miss);
        }
    }

    /// `miss` is how much further than expected the body went in a tick.
    fn learn(
        &mut self,
        graph: &Graph,
        [before, expected]: [&BodyState; 2],
        footing: Footing,
        miss: [f32; 2],
    ) {
        let declared = &graph.motor().physics;
        let margin = graph.wary.physics.margin();
        // Anything far outside the margin is a wall, a ceiling or a knock.
        let refine = |error: &mut f32, by: f32| {
            if by.abs() <= 3.0 * margin {
                *error = (*error + by / 4.0).clamp(-margin, margin);
            }
        };
        if footing != before.footing || footing != expected.footing || footing == Footing::Ladder {
            return;
        }
        let top_speed = declared.control(footing == Footing::Ground).0;
        if self.sent[self.lag()].x.abs() >= 0.5 && expected.vx.abs() >= top_speed * 9 / 10 && expected.vx != 0
        {
            refine(&mut self.speed_error, miss[0] / expected.vx as f32);
        }
        if footing == Footing::Air && expected.vy > before.vy && expected.vy < declared.max_fall_speed * 3 / 4
        {
            refine(&mut self.gravity_error, miss[1] / declared.gravity as f32 / 2.0);
        }
    }
}

/// The motor's speeds are the distances of the last tick, and a game's own may be from before or after its drag
/// and gravity. So they are those expected, put right by how far the body really went.
fn speeds(
    [before, expected]: [&BodyState; 2],
    footing: Footing,
    [moved, miss]: [[Fixed; 2]; 2],
    ticks: f32,
) -> [Fixed; 2] {
    let jumps = expected.vy < before.vy.min(0);
    let speed = |axis: usize, hoped: Fixed| match moved[axis] {
        0 if axis == 0 => 0,
        moved if axis == 1 && footing != expected.footing => scale(moved, 1.0 / ticks),
        // It ran into something, and so was stopped whatever the distance.
        _ if hoped == 0 && miss[axis].abs() <= NEAR => 0,
        _ => {
            hoped
                + scale(
                    miss[axis],
                    if miss[axis].abs() <= NOISE && !(axis == 1 && jumps) { 0.5 } else { 1.0 }
                        / ticks.max(1.0),
                )
        }
    };
    [speed(0, expected.vx), if footing == Footing::Ground { 0 } else { speed(1, expected.vy) }]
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
