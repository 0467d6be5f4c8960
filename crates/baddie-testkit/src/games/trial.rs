//! Sends a hunter on trips in a game's physics. Observations go one way and intents the other.

use std::collections::VecDeque;
use std::fmt;

use baddie::platformer::{Graph, Hunter, Motion, Motor, Move, Navigator};
use baddie::{Cell, Footing, HunterState, Intent, Level, Rng, Situation, Tile, Vec2};

use super::{Controller, Solids};
use crate::levels::starts;
use crate::rooms::pick;

/// A controller, and the loop that runs it.
#[derive(Clone, Debug, Default)]
pub struct Game {
    /// What moves the body.
    pub controller: Controller,
    /// By how many steps an intent is late.
    pub lag: usize,
    /// Each step is drawn afresh from 1/144 to 1/30 of a second. Otherwise it is 1/60.
    pub uneven: bool,
}

/// One step of a trip.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The body before it.
    pub motion: Motion,
    /// What the hunter pressed.
    pub intent: Intent,
    /// What it was doing.
    pub doing: Option<Move>,
    /// Where it meant to land.
    pub landing: Option<Vec2>,
    /// How long it lasted.
    pub seconds: f32,
}

/// How some trips went.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// The trips that had a route.
    pub trips: u32,
    /// The start and goal of each that died or ran out of time, with its steps.
    pub lost: Vec<(Cell, Cell, Vec<Frame>)>,
    /// How many of those died.
    pub died: u32,
    /// How often the stick changed sides on trips that arrived.
    pub reversals: u32,
    /// The jumps that were pressed.
    pub jumps: u32,
    /// The steps of each that did not come down on the ground or ladder that it set out for.
    pub missed: Vec<Vec<Frame>>,
    /// The seconds that the trips which arrived took, and those that the graph's own motor takes.
    pub seconds: [f32; 2],
}

impl Score {
    /// The share of trips that arrived.
    pub fn arrived(&self) -> f32 {
        1.0 - self.lost.len() as f32 / self.trips as f32
    }

    /// The share of jumps that landed first time.
    pub fn landed(&self) -> f32 {
        1.0 - self.missed.len() as f32 / self.jumps as f32
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [arrived, landed] = [self.arrived(), self.landed()].map(|share| 100.0 * share);
        write!(
            f,
            "{arrived:.2}% of {} trips arrive, {landed:.2}% of {} jumps land, ",
            self.trips, self.jumps
        )?;
        write!(f, "in {:.2} of the motor's time", self.seconds[0] / self.seconds[1])
    }
}

impl Game {
    /// Makes up to `count` trips, each between a random start and a cell that the graph reaches from it
    /// with all the room for error of its margin.
    ///
    /// # Panics
    /// If the navigator cannot plan a trip between cells that its graph names.
    pub fn tour(
        &self,
        solids: &dyn Solids,
        navigator: &mut Navigator,
        count: u32,
        rng: &mut Rng,
        score: &mut Score,
    ) {
        let level = navigator.graph().level().clone();
        let mut starts = starts(&level, navigator.graph().motor());
        starts.sort_unstable();
        for _ in 0..if starts.is_empty() { 0 } else { count } {
            let from = pick(rng, &starts);
            let goals = navigator.graph().reachable_cells(from).expect("a start");
            let goals: Vec<Cell> = goals
                .into_iter()
                .filter(|&goal| goal != from && starts.binary_search(&goal).is_ok())
                .collect();
            if !goals.is_empty() {
                let ends = [from, pick(rng, &goals)];
                if !navigator.trip(&level, ends[0], ends[1]).expect("open cells").is_tight {
                    self.trip((&level, solids), navigator, &mut Hunter::default(), ends, rng, score);
                }
            }
        }
    }

    /// Makes one trip in `real`, which the navigator's level may describe wrongly. It arrives if it
    /// stops in the goal within three times what the graph's motor takes, and ten seconds.
    ///
    /// # Panics
    /// If an end is in a wall.
    pub fn trip(
        &self,
        (real, solids): (&Level, &dyn Solids),
        navigator: &mut Navigator,
        hunter: &mut Hunter,
        [from, to]: [Cell; 2],
        rng: &mut Rng,
        score: &mut Score,
    ) {
        let level = navigator.graph().level().clone();
        let size = self.controller.size();
        let ideal = navigator.trip(&level, from, to).expect("open cells");
        let start = ideal.steps[0].body.position();
        let ideal = ideal.ticks() as f32 / 60.0;
        // A controller that keeps a skin cannot start in contact.
        let mut motion = Motion::new([start.x, start.y - 0.011]);
        let mut queue = VecDeque::from(vec![Intent::default(); self.lag]);
        let mut frames = Vec::new();
        let mut time = 0.0;
        let mut arrived = false;
        while !arrived && time < 3.0 * ideal + 10.0 && !is_dead(real, motion.position, size) {
            let seconds =
                if self.uneven { 1.0 / 144.0 + rng.unit() * (1.0 / 30.0 - 1.0 / 144.0) } else { 1.0 / 60.0 };
            if self.uneven {
                hunter.set_time_step(seconds);
            }
            let intent = hunter.pursue(Situation::new(&level, motion.observe(size)), navigator, to);
            if frames.is_empty() && hunter.state() == HunterState::Unreachable {
                // A body with inertia can pass through cells that it cannot stop in.
                return;
            }
            frames.push(Frame {
                motion,
                intent,
                doing: hunter.current_move(),
                landing: hunter.landing(),
                seconds,
            });
            queue.push_back(intent);
            self.controller.step(real, solids, &mut motion, queue.pop_front().unwrap_or_default(), seconds);
            time += seconds;
            let off = [motion.position.x - to.centre().x, motion.position.y + size.y / 2.0 - to.centre().y];
            arrived = hunter.state() == HunterState::Arrived
                && motion.footing != Footing::Air
                && motion.velocity.x == 0.0
                && off[0].abs() < 0.6
                && off[1].abs() < 1.1;
        }
        frames.push(Frame { motion, intent: Intent::default(), doing: None, landing: None, seconds: 0.0 });
        score.trips += 1;
        self.count_jumps(&level, &frames, score);
        score.died += u32::from(is_dead(real, motion.position, size));
        if arrived {
            let sides = Vec::from_iter(frames.iter().map(|frame| frame.intent.x).filter(|&x| x != 0.0));
            score.reversals += sides.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as u32;
            score.seconds = [score.seconds[0] + time, score.seconds[1] + ideal];
        } else {
            score.lost.push((from, to, frames));
        }
    }

    fn count_jumps(&self, level: &Level, frames: &[Frame], score: &mut Score) {
        let motor = Motor::new(&self.controller.body, 60).expect("a valid body");
        for (index, frame) in frames.iter().enumerate() {
            let pressed = frame.intent.jump && (index == 0 || !frames[index - 1].intent.jump);
            let Some(mark) = frame.landing.filter(|_| pressed && frame.motion.footing != Footing::Air) else {
                continue;
            };
            let rest = frames.get(index + self.lag + 1..).unwrap_or_default();
            let end = rest.iter().position(|frame| frame.motion.footing != Footing::Air);
            score.jumps += 1;
            if !end.is_some_and(|end| {
                end > 0 && leads_to(level, &motor, &rest[end].motion, self.controller.size(), mark)
            }) {
                let end = end.map_or(frames.len(), |end| index + self.lag + 2 + end);
                score.missed.push(frames[index.saturating_sub(3)..end].to_vec());
            }
        }
    }
}

/// Whether a body is within a tile of a mark, on the same ladder, or a short walk from it.
fn leads_to(level: &Level, motor: &Motor, landed: &Motion, size: Vec2, mark: Vec2) -> bool {
    let feet = |centre: Vec2| centre.y + size.y / 2.0;

    if landed.footing == Footing::Ladder {
        return (landed.position.x - mark.x).abs() < 1.0 && (feet(landed.position) - mark.y).abs() < 1.5;
    }
    let mut body = motor.place(&Level::new(32, 32).expect("a small level"), [16, 31]).expect("room");
    motor.adopt(&mut body, &landed.observe(size).with_velocity([0.0, 0.0]));
    for _ in 0..60 {
        let at = motor.observe(&body).position();
        if (at.x - mark.x).abs() < 0.3 || (feet(at) - mark.y).abs() > 2.0 {
            return (feet(at) - mark.y).abs() < 0.6;
        }
        motor.step(level, &mut body, Intent::new((mark.x - at.x).signum(), 0.0));
    }
    false
}

fn is_dead(level: &Level, centre: Vec2, size: Vec2) -> bool {
    let cells = |at: f32, length: f32| {
        (at - length / 2.0 + 1e-3).floor() as i32..=(at + length / 2.0 - 1e-3).floor() as i32
    };
    centre.y - size.y / 2.0 > level.height() as f32
        || cells(centre.y, size.y)
            .any(|row| cells(centre.x, size.x).any(|column| level.tile([column, row]) == Tile::Hazard))
}

/// Of the cells that `whole` reaches from every `stride`th start, how many `part` does, and how many there are.
pub fn coverage(part: &Graph, whole: &Graph, stride: usize) -> [usize; 2] {
    let mut starts = starts(whole.level(), whole.motor());
    let mut counts = [0, 0];
    starts.sort_unstable();
    for &start in starts.iter().step_by(stride) {
        let [kept, all] = [part, whole].map(|graph| graph.reachable_cells(start).unwrap_or_default());
        // The cell beyond a lip is not a place, only a way of standing.
        for cell in all.iter().filter(|cell| starts.binary_search(cell).is_ok()) {
            counts = [counts[0] + usize::from(kept.binary_search(cell).is_ok()), counts[1] + 1];
        }
    }
    counts
}
