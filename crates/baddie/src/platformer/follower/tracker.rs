//! Runs the controller a step ahead, and compares that with what the body is seen to do.
//!
//! It also carries what cannot be seen, such as a controller's memory.

use super::drift::Drift;
use crate::base::fixed::TILE;
use crate::base::stored::stored;
use crate::platformer::motor::State;
use crate::platformer::{BodyState, Graph, Motor};
use crate::{Footing, Intent, Level, Observation};

/// A knock makes one prediction miss by a lot. This many running, or by a little, mean that the game has its own physics.
const MISSES: u8 = 3;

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

#[derive(Clone, Debug, Default)]
pub(super) struct Tracker {
    /// The body as the next intent will find it, and after [`Tracker::send`], as that should leave it.
    pub state: State,
    pub has_seen: bool,
    /// Whether the game has handed over a memory that is not the one predicted.
    is_corrected: bool,
    /// An intent whose last step only moved the body along, and whether the latest prediction is just more of that.
    steady: Option<Intent>,
    is_reckoned: bool,
    /// The predictions that have missed by a little, and those that have missed running.
    near_misses: u8,
    streak: u8,
    /// Whether the next miss comes of a stun or a knock, and so says nothing of the physics.
    is_excused: bool,
    /// Only in physics that it cannot predict to the bit.
    pub drift: Option<Box<Drift>>,
}
stored!(Tracker { state, has_seen, is_corrected, steady, is_reckoned, near_misses, streak, drift } added "tracker" { is_excused });

impl Tracker {
    #[inline(always)]
    pub fn read(&mut self, graph: &Graph, level: &Level, seen: &Observation) -> Course {
        let is_plain = self.has_seen & self.drift.is_none() & !self.is_corrected;
        if is_plain && graph.motor().observe(&self.state.body).moves_like(seen) {
            self.streak = 0;
            return Course::Exact;
        }
        self.compare(graph, level, seen)
    }

    #[inline(never)]
    fn compare(&mut self, graph: &Graph, level: &Level, seen: &Observation) -> Course {
        let motor = graph.motor();
        let had_seen = std::mem::replace(&mut self.has_seen, true);
        let is_corrected = std::mem::take(&mut self.is_corrected);
        if !had_seen {
            self.state.body = motor.still(0, 0, seen.footing);
        }
        let had_seen = had_seen & !std::mem::take(&mut self.is_excused);
        let is_reckoned = std::mem::take(&mut self.is_reckoned);
        if let Some(intent) = self.steady.take().filter(|_| is_reckoned) {
            move_along(&mut self.state.body, -1);
            motor.advance(level, &mut self.state, intent);
        }
        if self.drift.take_if(|drift| motor.physics.margin == 0 && drift.is_needless(motor)).is_some() {
            (self.near_misses, self.streak) = (MISSES - 1, 0);
        }
        if motor.physics.margin > 0 || self.drift.is_some() {
            return self.drift.get_or_insert_default().read(graph, level, seen, &mut self.state);
        }
        let expected = self.state.body;
        let body = &mut self.state.body;
        motor.follow(level, body, seen);
        let off = (body.x - expected.x).abs().max((body.feet - expected.feet).abs());
        let off_speed = (body.vx - expected.vx).abs().max((body.vy - expected.vy).abs());
        let is_on_course = had_seen && expected.footing == body.footing && off <= TILE / 2;
        let is_exact = is_on_course && off <= TILE / 512 && off_speed <= 2;
        let is_miss = had_seen && !is_exact || (seen.feet() - body.feet).abs() > TILE / 16;
        self.streak = if is_miss { self.streak.saturating_add(1) } else { 0 };
        let is_near = is_on_course && !is_exact && off_speed <= motor.physics.fastest() / 8;
        let is_caught =
            had_seen && (expected.footing, body.footing) == (Footing::Air, Footing::Ground) && off <= TILE;
        self.near_misses = self.near_misses.saturating_add((is_near || is_caught).into());
        if self.streak.max(self.near_misses) >= MISSES && motor.custom.is_none() {
            self.drift.insert(Drift::late().into()).read(graph, level, seen, &mut self.state);
        } else if is_exact {
            *body = expected;
        }
        match is_exact && !is_corrected && self.drift.is_none() {
            true => Course::Exact,
            false if is_on_course => Course::Drifted,
            false => Course::Lost,
        }
    }

    /// Takes the body back from something else that has been predicting it.
    pub fn resume(&mut self, state: State) {
        (self.state, self.steady) = (state, None);
    }

    /// For a body that is out of its hands until the next reading.
    pub fn excuse(&mut self) {
        (self.is_excused, self.is_corrected) = (self.has_seen, self.has_seen);
        self.drift.iter_mut().for_each(|drift| drift.lose_track());
    }

    /// The best guess at what moves the body.
    #[inline]
    pub fn motor<'a>(&'a self, graph: &'a Graph) -> &'a Motor {
        self.drift.as_ref().and_then(|drift| drift.guess.as_ref()).unwrap_or(graph.motor())
    }

    /// The ticks since the last reading.
    #[inline]
    pub fn elapsed(&self) -> f32 {
        self.drift.as_ref().map_or(1.0, |drift| drift.elapsed)
    }

    /// The most ticks that the next intent may last for.
    pub fn horizon(&self) -> f32 {
        self.drift.as_ref().map_or(1.0, |drift| drift.horizon)
    }

    /// Notes what is pressed, and returns it as the game should get it.
    #[inline(always)]
    pub fn send(&mut self, graph: &Graph, level: &Level, intent: Intent) -> Intent {
        if let Some(drift) = &mut self.drift {
            self.steady = None;
            return drift.send(graph, level, &self.state.body, intent);
        }
        // Dead reckoning: the step is run only if the body is not then seen where it would have carried on to.
        self.is_reckoned = self.steady == Some(intent);
        if self.is_reckoned {
            move_along(&mut self.state.body, 1);
        } else {
            let mut reckoned = self.state.body;
            move_along(&mut reckoned, 1);
            graph.motor().advance(level, &mut self.state, intent);
            // A step in the air, or with a memory, can change what cannot be seen.
            let is_plain = self.state.memory.is_none() && reckoned.footing != Footing::Air;
            self.steady = (is_plain && self.state.body == reckoned).then_some(intent);
        }
        intent
    }

    pub fn set_memory(&mut self, bytes: &[u8]) {
        let memory = self.state.memory.get_or_insert_default();
        self.is_corrected |= !memory.bytes().starts_with(bytes);
        memory.set(bytes);
        self.drift.iter_mut().for_each(|drift| drift.has_memory = true);
    }
}

#[inline(always)]
fn move_along(body: &mut BodyState, ticks: i32) {
    body.x += ticks * body.vx;
    body.feet += ticks * body.vy;
}
