//! Someone who plays with no aim, and the room that they play in.

use baddie::platformer::PlayStep;
use baddie::{Cell, Intent, Level, Rng};

use crate::rooms::pick;

/// Where play starts in [`room`].
pub const START: Cell = Cell::new(14, 16);

/// Walls, a pillar, ledges, one-way platforms and a ladder.
///
/// # Panics
/// Never, as the text is a valid level.
pub fn room() -> Level {
    let rows = "
        #..............................#
        #..............................#
        #..............................#
        #..............................#
        #..............................#
        #..............................#
        #..............................#
        #..............................#
        #.......................H......#
        #.......................H###...#
        #.......................H......#
        #...#...................H......#
        #...#....====...........H......#
        #...#...................H......#
        #.......................H.....##
        #.......======....====..H.....##
        ##......................H.....##
        ################################";
    Vec::from_iter(rows.split_whitespace()).join("\n").parse().expect("a valid level")
}

/// Presses buttons at random, each for as long as a person might.
pub struct Player {
    rng: Rng,
    is_analog: bool,
    intent: Intent,
    /// When each of the stick, its vertical axis, jump, drop and dash next changes.
    changes: [f64; 5],
}

impl Player {
    /// One with keys, or else a stick.
    pub fn new(seed: u64, is_analog: bool) -> Self {
        Self { rng: Rng::new(seed), is_analog, intent: Intent::default(), changes: [0.5; 5] }
    }

    /// What is held at a time.
    pub fn intent(&mut self, time: f64) -> Intent {
        for (index, change) in self.changes.iter_mut().enumerate().filter(|(_, change)| **change <= time) {
            let intent = &mut self.intent;
            let rng = &mut self.rng;
            let toggle = |button: &mut bool, [down, up]: [(f32, f32); 2]| {
                *button = !*button;
                if *button { down } else { up }
            };
            let (least, most) = match index {
                0 => {
                    let tilt = if self.is_analog && rng.below(2) == 0 { 0.2 + 0.8 * rng.unit() } else { 1.0 };
                    intent.x = pick(rng, &[-1.0, -1.0, 0.0, 1.0, 1.0]) * tilt;
                    if intent.x == 0.0 { (0.1, 0.8) } else { (0.1, 2.5) }
                }
                1 => {
                    intent.y = pick(rng, &[-1.0, 0.0, 0.0, 1.0]);
                    (0.5, 2.0)
                }
                2 => toggle(&mut intent.jump, [(0.05, 0.9), (0.1, 2.0)]),
                3 => toggle(&mut intent.drop, [(0.1, 0.3), (0.5, 4.0)]),
                _ => toggle(&mut intent.dash, [(0.05, 0.2), (0.5, 5.0)]),
            };
            // Short holds are the commoner.
            *change = time + f64::from(least + (most - least) * rng.unit().powi(2));
        }
        self.intent
    }

    /// Plays for some seconds. `step` fills in where the body is, moves it by the row's buttons,
    /// and returns the step's length.
    pub fn play(mut self, seconds: f64, mut step: impl FnMut(&mut PlayStep) -> f64) -> Vec<PlayStep> {
        let mut log = Vec::new();
        let mut time = 0.0;
        while time < seconds {
            let mut row = PlayStep::new(time, [0.0, 0.0], self.intent(time));
            time += step(&mut row);
            log.push(row);
        }
        log
    }
}
