//! One body's senses from tick to tick: what it notices, how late, and for how long it remembers.

use std::collections::VecDeque;

use super::hearing::{Backlog, Ear};
use super::{SenseParams, sight};
use crate::base::fixed::{Fixed, ticks};
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::cell_budget::CellBudget;
use crate::{Focus, Noise, Observation, Situation, Vec2};

/// The top of `reaction_time`'s range. It bounds the queue even if the parameters were not validated.
const SLOWEST_REACTION: f32 = 5.0;

/// What one body sees, hears and remembers. A brain that reads only this cannot cheat: nothing in
/// it depends on an opponent that is out of sight.
///
/// ```
/// use baddie::senses::{SenseParams, Senses};
/// use baddie::{Level, Observation, Situation};
///
/// let (level, params): (Level, _) = ("....#..".parse()?, SenseParams::default());
/// let body = |x: f32| Observation::new([x, 0.5], [1.0, 1.0]);
/// let mut senses = Senses::default();
/// for player in [body(3.5), body(5.5)] {
///     senses.update(&params, &Situation::new(&level, body(0.5)).with_opponents(&[player]), 60);
/// }
/// assert_eq!(senses.seen(), None);
/// assert_eq!(senses.memory().map(|memory| memory.at.x), Some(3.5));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Senses {
    focus: Focus,
    /// What it has sensed and has yet to react to, oldest first.
    pending: VecDeque<Percept>,
    /// The last body that it saw and the place of the last noise, both within the level.
    body: Option<Observation>,
    noise: [Fixed; 2],
    /// Where it sees that body now, which may be past a joined edge.
    seen_at: Option<[Fixed; 2]>,
    hears: bool,
    remembers: Option<Sense>,
    ticks_ago: u32,
    backlog: Backlog,
}
clone_in_place!(Senses { focus, pending, body, noise, seen_at, hears, remembers, ticks_ago, backlog });
stored!(Senses { focus, pending, body, noise, seen_at, hears, remembers, ticks_ago } added "senses" { backlog });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sense {
    Sight,
    Hearing,
}
stored!(enum Sense { 0 => Sight, 1 => Hearing });

/// Where and when something was last sensed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The place, counted within the level where edges are joined.
    pub at: Vec2,
    /// The opponent as it was then, if it was seen and not heard.
    pub body: Option<Observation>,
    /// The ticks since [`Senses::seen`] or [`Senses::heard`] reported it.
    pub ticks_ago: u32,
}

/// What was sensed on one tick.
#[derive(Clone, Copy, Debug)]
struct Percept {
    seen: Option<Observation>,
    heard: Option<[Fixed; 2]>,
}
stored!(Percept { seen, heard });

impl Senses {
    /// Looks and listens. Call it once a tick.
    pub fn update(&mut self, params: &SenseParams, situation: &Situation<'_>, tick_rate: u32) {
        self.update_within(params, situation, tick_rate, None);
    }

    /// The same, but a far noise waits until a budget can pay for tracing it.
    pub(crate) fn update_within(
        &mut self,
        params: &SenseParams,
        situation: &Situation<'_>,
        tick_rate: u32,
        budget: Option<&mut CellBudget>,
    ) {
        let Situation { level, me, noises, .. } = situation;
        let seen = self.focus.pick_among(situation, |other| sight::sees(params, situation, other));
        let seen = seen.map(|body| {
            let [x, y] = level.wrapped_point(body.centre());
            Observation { x, y, ..body }
        });
        let mut ear = Ear { level, at: me.centre(), hearing: params.hearing, budget };
        let percept = Percept { seen, heard: ear.loudest(noises, &mut self.backlog) };

        // While a longer delay fills up, the view holds still and no noise is heard twice.
        self.hears = false;
        let delay = ticks(params.reaction_time.clamp(0.0, SLOWEST_REACTION), tick_rate) as usize;
        while self.pending.len() >= delay
            && let Some(due) = self.pending.pop_front()
        {
            self.react(due);
        }
        if delay == 0 {
            self.react(percept);
        } else {
            self.pending.push_back(percept);
        }

        self.seen_at = self.seen().map(|body| body.nearest_to(level, me).centre());
        if self.ticks_ago > ticks(params.memory_time, tick_rate) {
            self.forget();
        }
    }

    /// The opponent that it sees on this tick. If that is across a joined edge, its position is
    /// past the edge.
    pub fn seen(&self) -> Option<Observation> {
        self.body.zip(self.seen_at).map(|(body, [x, y])| Observation { x, y, ..body })
    }

    /// Where the noise that it hears on this tick was made. Of several, it is the one with most
    /// loudness to spare.
    pub fn heard(&self) -> Option<Vec2> {
        self.hears.then(|| Vec2::from_fixed(self.noise[0], self.noise[1]))
    }

    /// The last thing that it sensed. Of a sight and a noise on one tick, it keeps the sight.
    pub fn memory(&self) -> Option<Memory> {
        let body = if self.remembers? == Sense::Sight { self.body } else { None };
        let [x, y] = body.map_or(self.noise, |body| body.centre());
        Some(Memory { at: Vec2::from_fixed(x, y), body, ticks_ago: self.ticks_ago })
    }

    /// Drops the memory. What it has sensed and has yet to react to still arrives.
    pub fn forget(&mut self) {
        (self.remembers, self.ticks_ago) = (None, 0);
    }

    /// Listens for a noise on a later tick.
    pub(crate) fn put_off(&mut self, noise: Noise) {
        self.backlog.add(noise);
    }

    fn react(&mut self, Percept { seen, heard }: Percept) {
        (self.body, self.seen_at) = (seen.or(self.body), seen.map(|body| body.centre()));
        // Several are due at once when the delay has shrunk, and a noise among them is not lost.
        (self.noise, self.hears) = (heard.unwrap_or(self.noise), self.hears || heard.is_some());
        if let Some(sense) = seen.map(|_| Sense::Sight).or(heard.map(|_| Sense::Hearing)) {
            (self.remembers, self.ticks_ago) = (Some(sense), 0);
        } else if self.remembers.is_some() {
            self.ticks_ago = self.ticks_ago.saturating_add(1);
        }
    }
}
