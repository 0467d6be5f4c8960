//! Makes a trip. The game keeps the body and its memory; only observations and intents cross over.

use baddie::platformer::{Hunter, Motion, Motor, Navigator};
use baddie::{Cell, Footing, Intent, Level, Observation, Situation};

use super::{Game, Trip};

/// How far from the middle of a cell a body can be and still stand in it, in tiles.
const NEAR: f32 = 0.6;
/// A body slower than this stands, in tiles a second.
const STILL: f32 = 0.5;

/// How a trip ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It stood alive in the goal.
    Arrived,
    /// It touched a hazard or fell out of the level.
    Died,
    /// Three times the search's time went by, and ten seconds more.
    TimedOut,
}

/// One tick of a trip.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// What the brain pressed.
    pub intent: Intent,
    /// The brain's state.
    pub state: &'static str,
    /// The body afterward.
    pub motion: Motion,
}

/// A trip as it was made.
#[derive(Clone, Debug)]
pub struct Run {
    /// What was asked.
    pub trip: Trip,
    /// What came of it.
    pub ending: Ending,
    /// Every tick.
    pub frames: Vec<Frame>,
}

impl Game {
    /// Sends a new hunter on a trip, planning with a motor. It knows nothing of earlier trips, so any can be run alone.
    pub fn hunt(&self, level: &Level, motor: &Motor, trip: Trip) -> Run {
        let mut navigator = Navigator::on_demand(level, motor);
        let mut hunter = Hunter::default();
        self.drive(level, trip, |seen| {
            navigator.begin_tick();
            let intent = hunter.pursue(Situation::new(level, seen), &mut navigator, trip.goal);
            (intent, hunter.state().name())
        })
    }

    /// Makes a trip with any brain, which answers each observation with an intent and its state's name.
    ///
    /// # Panics
    /// If the body cannot stand at the start.
    pub fn drive(
        &self,
        level: &Level,
        trip: Trip,
        mut brain: impl FnMut(Observation) -> (Intent, &'static str),
    ) -> Run {
        let mut body = self.place(level, trip.start).expect("a start to stand on");
        let mut frames = Vec::new();
        for _ in 0..3 * trip.ticks + 10 * self.tick_rate {
            let (intent, state) = brain(body.motion.observe(self.size()));
            let lives = self.step(level, &mut body, intent);
            frames.push(Frame { intent, state, motion: body.motion });
            if !lives || self.stands_in(level, &body.motion, trip.goal) {
                return Run { trip, ending: if lives { Ending::Arrived } else { Ending::Died }, frames };
            }
        }
        Run { trip, ending: Ending::TimedOut, frames }
    }

    pub(super) fn stands_in(&self, level: &Level, body: &Motion, cell: Cell) -> bool {
        body.footing == Footing::Ground
            && body.velocity.x.abs().max(body.velocity.y.abs()) < STILL
            && (body.position.x - cell.centre().x).abs() <= NEAR
            && self
                .place(level, cell)
                .is_some_and(|there| (body.position.y - there.motion.position.y).abs() <= NEAR)
    }
}
