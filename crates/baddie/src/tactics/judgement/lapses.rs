//! What a `skill` below 1 does. Each lapse grows with the skill that is lacking.

use std::collections::VecDeque;

use crate::base::fixed::{Fixed, ticks};
use crate::base::stored::stored;
use crate::brain::nav_graph::{NavGraph, Place, STRIDE, Scratch, with_scratch};
use crate::{Observation, Rng};

/// With no skill: the seconds by which it reacts late, and how often in a second it hesitates and takes a wrong turn.
const REACTION: f32 = 0.5;
const HESITATIONS: f32 = 1.2;
const WRONG_TURNS: f32 = 0.15;
/// The shortest and the longest hesitation, and the length of a wrong turn, in seconds.
const HESITATION: [f32; 2] = [0.25, 0.75];
const WRONG_TURN: f32 = 0.8;
/// The least seconds from one wrong turn to the next. Any sooner, and it looks like dithering.
const LESSON: f32 = 6.0;

/// The seconds by which a brain of this skill reacts late.
pub(crate) fn reaction_time(skill: f32) -> f32 {
    REACTION * (1.0 - skill).clamp(0.0, 1.0)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lapses {
    /// What it has seen of its target and has yet to react to, oldest first.
    seen: VecDeque<Observation>,
    /// The ticks that are left of a lapse, and where it has wandered off to, unless it is standing.
    pub left: u32,
    pub stray: Option<Place>,
    /// The ticks until it may take a wrong turn again.
    lesson: u32,
}
stored!(Lapses { seen, left, stray, lesson });

impl Lapses {
    /// The target as it was a moment ago. It underrates how far that will go, and so where a jump will land.
    pub fn perceive(
        &mut self,
        skill: f32,
        tick_rate: u32,
        target: Option<Observation>,
    ) -> Option<Observation> {
        let delay = ticks(reaction_time(skill), tick_rate) as usize;
        let Some(target) = target else {
            self.seen.clear();
            return None;
        };
        self.seen.push_back(target);
        let seen = self.seen.drain(..self.seen.len().saturating_sub(delay)).next_back()?;
        let across = (f64::from(seen.velocity[0]) * f64::from(skill)) as Fixed;
        Some(Observation { velocity: [across, seen.velocity[1]], ..seen })
    }

    /// One tick of a chase.
    pub fn tick(&mut self, skill: f32, nav: &mut dyn NavGraph, rng: &mut Rng) {
        self.left = self.left.saturating_sub(1);
        self.lesson = self.lesson.saturating_sub(1);
        if self.left > 0 {
            return;
        }
        let lack = 1.0 - skill;
        let rate = nav.tick_rate();
        let draw = rng.unit() * rate as f32;
        // Hesitations grow faster than the rest, or the lower half of the scale would all play alike.
        let hesitations = HESITATIONS * lack * (1.0 + 2.0 * lack) / 3.0;
        self.stray = None;
        if draw < hesitations {
            self.left = ticks(HESITATION[0] + rng.unit() * (HESITATION[1] - HESITATION[0]), rate);
        } else if draw < hesitations + lack * WRONG_TURNS && self.lesson == 0 {
            self.lesson = ticks(LESSON, rate);
            (self.left, self.stray) = (ticks(WRONG_TURN, rate), anywhere_near(nav, rng));
        }
    }
}

/// A wrong turn never leaves the ground, so that it costs time and nothing else.
fn anywhere_near(nav: &mut dyn NavGraph, rng: &mut Rng) -> Option<Place> {
    let here = nav.here()?;
    with_scratch(nav, |nav, Scratch { searches: [walk, _], .. }| {
        walk.restart([(here, 0)]);
        walk.walk(nav, 4 * STRIDE).ok()?;
        let far = &walk.reached[walk.reached.len() / 2..];
        Some(far.get(rng.below(far.len() as u32) as usize)?.0).filter(|&place| nav.is_restful(place))
    })
}
