//! Fills in a move table by pressing buttons on a treadmill. Every trial is bounded, whatever the controller does.

use super::handling::Stopping;
use super::rig::{Rig, empty_room};
use super::{Dash, Fall, Handling, Leap, MoveTable};
use crate::base::fixed::{Fixed, TILE, from_tiles, to_tiles};
use crate::platformer::Motor;
use crate::platformer::motor::State;
use crate::{Footing, Intent, Level};

/// The longest that a speed is given to settle or a jump to peak, in seconds.
const PATIENCE: u32 = 6;
/// A body with more air jumps or dashes is planned with this many.
const MOST_REPEATS: u8 = 12;
/// In tiles a tick.
const STILL: f32 = 1.0 / 8192.0;
/// A touch of the stick.
const LIGHT: f32 = 1.0 / 64.0;
/// A jump of fewer tiles than this may have been blocked.
const HOP: f32 = 0.25;

const IDLE: Intent = Intent::new(0.0, 0.0);
const RUN: Intent = Intent::new(1.0, 0.0);

impl MoveTable {
    /// A game's controller may know no terrain but its own, so it is tried in the level.
    pub fn learn(level: &Level, motor: &Motor) -> Self {
        let learn = |top: Fixed| Some(Rig::new(level, motor, top)?.table());
        if let Some(table) = motor.has_own_terrain().then(|| learn(Fixed::MIN)).flatten() {
            // That may have been on the roof, and many games count all outside their level as solid.
            return if table.jump.height < HOP { learn(0).unwrap_or(table) } else { table };
        }
        let motor = if motor.has_own_terrain() { &Motor::of(motor.physics) } else { motor };
        empty_room(motor)
            .and_then(|room| Some(Rig::new(&room, motor, Fixed::MIN)?.table()))
            .unwrap_or_default()
    }

    /// Whether two were learnt from one controller, as far as that shows.
    pub fn is_like(&self, other: &Self) -> bool {
        let numbers = |table: &Self| [table.ground.speed(), table.jump.height, table.jump.ticks];
        numbers(self).into_iter().zip(numbers(other)).all(|(a, b)| (a - b).abs() <= 0.03 * a.max(b))
    }
}

impl Rig<'_> {
    fn ticks(&self) -> std::ops::Range<u32> {
        0..PATIENCE * self.motor.tick_rate()
    }

    fn table(&self) -> MoveTable {
        let (ground, running) = self.handling(self.standing(), None);
        let mut peak = self.standing();
        let jump = self.leap(&mut peak, IDLE, u32::MAX);
        let mut flying = running.clone();
        let mut carried = 0.0;
        for tick in 0..(2.0 * jump.ticks).max(4.0) as u32 {
            carried += self.step(&mut flying, RUN.with_jump(tick < jump.ticks as u32))[0];
            flying.body.footing = Footing::Air;
        }
        let (air, _) = self.handling(self.aloft(), Some(flying));
        let fall = self.fall(&peak, false, jump.height);
        let glide = self.fall(&peak, true, jump.height);
        let glides = glide.ticks(2.0, 0.0) > 1.03 * fall.ticks(2.0, 0.0);
        let mut spent = peak.clone();
        let (air_jump, air_jumps) = self.air_jumps(&mut spent);
        let table = MoveTable {
            ground,
            air,
            ladder: self.climbing(),
            is_digital: self.motor.physics.digital,
            air_speed: air.speed().max(carried / (2.0 * jump.ticks).max(4.0)),
            jump,
            lowest_jump: self.leap(&mut self.standing(), IDLE, 2).height,
            air_jump,
            air_jumps,
            coyote_ticks: if air_jumps == 0 { self.coyote_ticks() } else { 0 },
            wall_jump: self.wall_jump(spent).unwrap_or(jump),
            fall,
            glide: if glides { glide } else { fall },
            dash: self.dash(&peak, ground.speed().max(air.speed())),
            drops: self.drops(),
            is_ballistic: false,
        };
        MoveTable { is_ballistic: self.is_ballistic(&table), ..table }
    }

    /// Flies a whole jump, and compares each tick of it with the table's arc.
    fn is_ballistic(&self, table: &MoveTable) -> bool {
        let has_more = table.air_jumps > 0
            || table.jumps_off_walls()
            || table.carries_momentum()
            || table.dash != Dash::default()
            || table.lowest_jump > table.jump.height;
        if has_more || self.motor.custom.is_some() {
            return false;
        }
        let mut state = self.standing();
        let mut height = 0.0;
        (1..=3 * table.jump.ticks as u32).all(|tick| {
            height -= self.step(&mut state, IDLE.with_jump(true))[1];
            let depth = table.jump.height - height;
            let since_peak = tick as f32 - table.jump.ticks;
            let expected =
                if since_peak < 0.0 { -table.jump.ticks_for(depth) } else { table.glide.ticks(depth, 0.0) };
            (since_peak - expected).abs() <= 1.25
        })
    }

    /// Also returns the body at its top speed. Stopping is tried from `thrown` if that is faster.
    fn handling(&self, mut state: State, thrown: Option<State>) -> (Handling, State) {
        let footing = state.body.footing;
        let mut speeds = Vec::<f32>::new();
        let step = |state: &mut State, axis: f32| {
            let moved = self.step(state, Intent::new(axis, 0.0))[0];
            (state.body.footing, state.body.vy) = (footing, 0);
            moved
        };
        let is_steady = |speeds: &[f32]| matches!(speeds, [_, .., a, _, _, b, c] if (c - a).abs().max((c - b).abs()) <= c / 4096.0);
        while !is_steady(&speeds) && speeds.len() < self.ticks().len() {
            speeds.push(step(&mut state, 1.0));
        }
        let top = speeds.last().map_or(0.0, |speed| speed.max(0.0));
        let ticks_lost = speeds.iter().map(|speed| 1.0 - speed / top.max(STILL)).sum::<f32>();
        let fastest = thrown.filter(|thrown| thrown.body.vx > state.body.vx).unwrap_or(state.clone());
        let stopping = |axis: f32| self.stopping(&mut fastest.clone(), |state| step(state, axis));
        let coasting = stopping(0.0);
        let hard = stopping(-1.0);
        let light = stopping(-LIGHT);
        let from = to_tiles(fastest.body.vx).abs();
        let is_as_good = |other: Stopping| other.distance(from) <= 1.2 * hard.distance(from) + 2.0 * LIGHT;
        let is_analog = !self.motor.physics.digital && top > STILL;
        let is_light = is_analog && is_as_good(light);
        let handling = Handling {
            top_speed: from_tiles(top),
            acceleration: (top / (2.0 * ticks_lost + 1.0).max(1.0)).max(1e-6),
            first_tick: speeds.iter().copied().find(|&speed| speed > 0.0).unwrap_or(0.0),
            coasting,
            braking: if is_light { light } else { hard },
            counter: if is_light { LIGHT } else { 1.0 },
            is_proportional: is_light && is_as_good(stopping(LIGHT)),
            is_instant: ticks_lost < 0.01 && top > STILL && coasting.distance(from) <= STILL,
        };
        (handling, state)
    }

    /// Fits the distances that a body covers until it has all but stopped, from its speed and from half of that.
    fn stopping(&self, state: &mut State, mut step: impl FnMut(&mut State) -> f32) -> Stopping {
        let from = to_tiles(state.body.vx).max(STILL);
        let mut distance = 0.0;
        let mut half = None;
        let mut speed = from;
        for tick in self.ticks() {
            let moved = step(state);
            if moved <= 1.5 * LIGHT * from {
                break;
            } else if tick >= 8 && moved >= 0.999 * from {
                return Stopping { linear: 4096.0, square: 0.0 };
            }
            (distance, speed) = (distance + moved, to_tiles(state.body.vx));
            half = half.or((speed <= from / 2.0 && speed > from / 8.0).then_some((speed, distance)));
        }
        let Some((half, before)) = half.filter(|_| speed < from) else {
            return Stopping { linear: distance / from, square: 0.0 };
        };
        let square = ((distance / from - (distance - before) / half) / (from - half)).max(0.0);
        Stopping { linear: distance / from - square * from, square }
    }

    fn climbing(&self) -> Handling {
        let speed = self.ladder().map_or(to_tiles(self.motor.physics.climb_speed), |at| {
            let mut state = self.aloft();
            let climbed = (0..12).fold(0.0, |_, _| -self.step_at(&mut state, at, Intent::new(0.0, -1.0))[1]);
            if state.body.footing == Footing::Ladder { climbed.max(0.0) } else { 0.0 }
        });
        Handling {
            top_speed: from_tiles(speed),
            acceleration: speed,
            first_tick: speed,
            counter: 1.0,
            is_proportional: !self.motor.physics.digital,
            is_instant: true,
            ..Handling::default()
        }
    }

    /// Presses jump for so many ticks, and leaves the body at its peak.
    fn leap(&self, state: &mut State, with: Intent, held: u32) -> Leap {
        self.rise(state, |tick| with.with_jump(tick < held), Leap::default())
    }

    fn rise(&self, state: &mut State, intent: impl Fn(u32) -> Intent, mut leap: Leap) -> Leap {
        for tick in self.ticks() {
            let risen = -self.step(state, intent(tick))[1];
            if risen > STILL && state.body.footing == Footing::Air {
                leap = Leap { height: (leap.height + risen).min(256.0), ticks: leap.ticks + 1.0 };
            } else if leap.height > 0.0 || tick >= 2 {
                break;
            }
        }
        leap
    }

    /// From the peak of a jump. Its gravity gives the true time for a fall as deep as a jump.
    fn fall(&self, peak: &State, held: bool, depth: f32) -> Fall {
        let mut state = peak.clone();
        let depth = depth.max(2.0);
        (state.body.footing, state.body.vy) = (Footing::Air, 0);
        let mut fallen = 0.0;
        let mut speed = 0.0_f32;
        let mut timed = None;
        let mut steady = 0;
        for tick in self.ticks().take(2 * self.motor.tick_rate() as usize) {
            let moved = self.step(&mut state, IDLE.with_jump(held))[1];
            // Whole pixels can repeat a speed while it is still growing.
            steady = if moved <= speed * 1.001 { steady + 1 } else { 0 };
            let is_steady = tick > 8 && steady > 4 || state.body.footing != Footing::Air;
            (fallen, speed) = (fallen + moved, speed.max(moved));
            if timed.is_none() && (fallen >= depth || is_steady) {
                timed = Some(2.0 * fallen / ((tick + 1) * (tick + 1)) as f32);
            }
            if is_steady {
                break;
            }
        }
        let gravity = timed.unwrap_or(speed / (2 * self.motor.tick_rate()) as f32);
        Fall { gravity: gravity.max(1e-5), top_speed: speed.max(1e-3) }
    }

    /// From the peak of a jump. It leaves the body with none left.
    fn air_jumps(&self, state: &mut State) -> (Leap, u8) {
        let mut first = Leap::default();
        let mut count = 0;
        while count < MOST_REPEATS {
            self.step(state, IDLE);
            let leap = self.leap(state, IDLE, u32::MAX);
            if leap.height < 0.1 || state.body.footing != Footing::Air {
                break;
            }
            (first, count) = (if count == 0 { leap } else { first }, count + 1);
        }
        (first, count)
    }

    fn coyote_ticks(&self) -> u8 {
        let mut state = self.standing();
        self.step(&mut state, IDLE);
        state.body.footing = Footing::Air;
        let jumps = |_: &u8| {
            self.step(&mut state, IDLE);
            let mut trial = state.clone();
            (0..2).any(|_| self.step(&mut trial, IDLE.with_jump(true))[1] < -STILL)
        };
        (0..30).take_while(jumps).count() as u8
    }

    /// `None` if there is no wall to try.
    fn wall_jump(&self, mut state: State) -> Option<Leap> {
        let (at, way) = self.wall()?;
        let push = Intent::new(way as f32, 0.0);
        for _ in 0..self.motor.tick_rate() / 3 {
            (state.body.footing, state.body.vy) = (Footing::Air, state.body.vy.min(TILE / 8));
            self.step_at(&mut state, at, push);
        }
        let risen =
            (0..3).map(|_| -self.step_at(&mut state, at, push.with_jump(true))[1]).find(|&by| by > STILL);
        let start = |height: f32| Leap { height, ticks: 1.0 };
        Some(risen.map_or(Leap::default(), |by| self.rise(&mut state, |_| IDLE.with_jump(true), start(by))))
    }

    fn dash(&self, peak: &State, top_speed: f32) -> Dash {
        let burst = |state: &mut State| {
            let mut distance = 0.0;
            let mut ticks = 0.0;
            for tick in self.ticks() {
                let moved = self.step(state, RUN.with_dash(tick < 2))[0];
                if moved > 1.15 * top_speed + STILL {
                    (distance, ticks) = (distance + moved, ticks + 1.0);
                } else if tick >= 2 {
                    break;
                }
            }
            (ticks > 0.0).then_some((f32::min(distance, 32.0), ticks))
        };
        let on_ground = burst(&mut self.standing());
        let mut state = peak.clone();
        let Some((distance, ticks)) = burst(&mut peak.clone()).or(on_ground) else { return Dash::default() };
        let repeats = |_: &u8| {
            let dashed = burst(&mut state).is_some();
            for _ in 0..self.motor.tick_rate() / 2 {
                (state.body.footing, state.body.vy) = (Footing::Air, 0);
                self.step(&mut state, IDLE);
            }
            dashed
        };
        let upward = |tick: u32| Intent::new(0.0, -1.0).with_dash(tick < 2);
        Dash {
            in_air: (0..MOST_REPEATS).take_while(repeats).count() as u8,
            on_ground: on_ground.is_some(),
            distance,
            ticks,
            rise: self.rise(&mut peak.clone(), upward, Leap::default()).height,
        }
    }

    fn drops(&self) -> bool {
        self.platform().is_none_or(|at| {
            let mut state = self.motor.at_rest(self.level, at, Footing::Ground);
            let start = state.body.feet;
            let mut ticks = 0..self.motor.tick_rate() / 2;
            ticks.any(|_| {
                self.motor.advance(self.level, &mut state, IDLE.with_drop(true));
                state.body.footing == Footing::Air && state.body.feet > start
            })
        })
    }
}
