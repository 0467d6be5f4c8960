//! A breadth-first search of every input on every tick, through time.
//!
//! States of different ticks are never merged, so each has the parts' phase. Those of one tick share a bucket if they
//! are in the same column and the same half tile of height (1/32 on a ladder), with the same footing, timers and vertical
//! speed. A body with inertia must also be going the same way, and on the ground be in the same half column and
//! the same twelfth of its top speed. A bucket keeps two states: the one that is furthest left, and the one that is furthest
//! right, counting where its speed takes it in half a second. Every state kept is real, so the time found can be made.
//! With inertia it may not be the very best: on a level with nothing moving it has been 7% over that of the finer search.

use std::collections::BTreeMap;

use baddie::platformer::{Body, BodyState, Motor};
use baddie::{Flag, Footing, Tile};
use rustc_hash::FxHashMap;

use super::{Course, LONGEST_BEST, has_finished, set_clock, through_link};
use crate::reference::{every_input, is_near, jump_matters};

/// A body, and whether its jump button is down.
type State = (BodyState, bool);

/// The fewest ticks in which a body that sets off on the tick `start` can stand in the goal. The axes are only ever
/// -1, 0 or 1, so `steering` makes no difference.
///
/// # Panics
/// If the body is invalid or does not fit at the start.
pub fn best_time(course: &Course, body: &Body, start: u64) -> Option<u32> {
    let mut level = course.level.clone();
    let motor = crate::bodies::motor(body);
    let inputs = [false, true]
        .map(|climbs| [false, true].map(|drops| every_input(climbs, drops, body.dash_speed > 0.0)));
    let mut tiles = level.movers().iter().map(|it| it.tile).chain(level.timed().iter().map(|it| it.tile));
    let has_decks = tiles.any(|tile| tile == Tile::OneWay);
    let [has_ladders, has_one_ways] =
        [Flag::Ladder, Flag::OneWay].map(|flag| level.tiles().any(|(cell, _)| level.has(cell, flag)));
    let mut frontier = vec![(motor.place(&level, course.start).expect("a start that the body fits"), false)];
    let mut next = Buckets::new(&motor, body);
    let mut in_links = BTreeMap::<u32, Vec<BodyState>>::new();
    for tick in 0..=LONGEST_BEST {
        if frontier.iter().any(|(state, _)| has_finished(state, course.goal)) {
            return Some(tick);
        }
        set_clock(&mut level, start, tick);
        for &(state, is_held) in &frontier {
            if let Some((ticks, out)) = through_link(&level, &motor, &state) {
                in_links.entry(tick + ticks).or_default().push(out);
            }
            let jumps = jump_matters(&motor, body, &state, is_held);
            let climbs = has_ladders && is_near(&level, body, &state, Flag::Ladder, 0);
            let drops = state.footing() == Footing::Ladder
                || has_decks && state.footing() == Footing::Ground
                || has_one_ways && is_near(&level, body, &state, Flag::OneWay, 0);
            for &input in
                inputs[usize::from(climbs)][usize::from(drops)].iter().filter(|it| jumps || !it.jump)
            {
                let mut moved = state;
                if motor.step(&level, &mut moved, input).is_none() {
                    next.add((moved, input.jump));
                }
            }
        }
        in_links.remove(&(tick + 1)).into_iter().flatten().for_each(|out| next.add((out, false)));
        next.drain_into(&mut frontier);
    }
    None
}

/// The states of one tick.
struct Buckets<'a> {
    motor: &'a Motor,
    /// Its top speed, if its speed outlasts a tick.
    top_speed: Option<f32>,
    places: FxHashMap<([i16; 4], u64), usize>,
    /// The leftmost and the rightmost, each with how far that way it is.
    kept: Vec<[(f32, State); 2]>,
}

impl<'a> Buckets<'a> {
    fn new(motor: &'a Motor, body: &Body) -> Self {
        let rates = [body.acceleration, body.air_acceleration, body.braking, body.air_braking];
        let top_speed = (rates != [None; 4] || body.keep_momentum).then_some(body.run_speed);
        Self { motor, top_speed, places: FxHashMap::default(), kept: Vec::new() }
    }

    fn add(&mut self, (state, is_held): State) {
        let seen = self.motor.observe(&state);
        let at = seen.position();
        let velocity = seen.velocity();
        let footing = state.footing();
        let is_running = self.top_speed.is_some() && footing == Footing::Ground;
        let pace = self.top_speed.filter(|_| velocity.x != 0.0).map_or(0, |top| {
            velocity.x.signum() as i16
                * (1 + if is_running { (velocity.x.abs() / top * 11.998) as i16 } else { 0 })
        });
        let key = [
            (at.x * if is_running { 2.0 } else { 1.0 }) as i16,
            ((at.y + 64.0) * if footing == Footing::Ladder { 32.0 } else { 2.0 }) as i16,
            (velocity.y * 2.0).round() as i16,
            ((pace * 4 + footing as i16) * 2 + i16::from(is_held)) * 16 + state.air_jumps_left() as i16,
        ];
        let ahead = at.x + self.top_speed.map_or(0.0, |_| velocity.x / 2.0);
        // Of two that are as far, the higher is kept.
        let entries = [-ahead, ahead].map(|far| (far - at.y / 64.0, (state, is_held)));
        let place = *self.places.entry((key, state.timers() >> 1)).or_insert(self.kept.len());
        match self.kept.get_mut(place) {
            Some(kept) => kept
                .iter_mut()
                .zip(entries)
                .filter(|(old, new)| new.0 > old.0)
                .for_each(|(old, new)| *old = new),
            None => self.kept.push(entries),
        }
    }

    fn drain_into(&mut self, states: &mut Vec<State>) {
        states.clear();
        self.places.clear();
        for [(_, left), (_, right)] in self.kept.drain(..) {
            states.push(left);
            states.extend((right != left).then_some(right));
        }
    }
}
