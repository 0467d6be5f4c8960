//! Where a game's own buttons can take a body, when they are held for several ticks at a time.

use std::collections::BTreeMap;

use baddie::{Cell, Footing, Intent, Level};
use rustc_hash::FxHashSet;

use super::{Character, Game, Kind};

/// Buttons are held again while the body counts as the same state, up to this many times.
const MOST_HOLDS: usize = 6;

/// How a search is run.
#[derive(Clone, Copy)]
pub struct Search {
    /// The seconds for which buttons are held.
    pub hold: f32,
    /// Bodies in the air count as one state within about this many tiles. A coarse grain loses
    /// narrow ways, but never invents one: every state kept is one that the controller made.
    pub grain: f32,
    /// It gives up after this many states.
    pub most_states: usize,
}

/// What a search found.
pub struct Reach {
    /// The cells where the body came to rest alive, and after how many ticks.
    pub ticks: BTreeMap<Cell, u32>,
    /// Whether it ran out of states to try, rather than giving up.
    pub is_complete: bool,
}

impl Search {
    /// Searches in order of time, from rest in a cell.
    pub fn run(&self, game: &Game, level: &Level, start: Cell) -> Reach {
        let hold = (self.hold * game.tick_rate as f32).round() as usize;
        let mut ticks = BTreeMap::new();
        let mut seen = FxHashSet::default();
        // The states to try, by the number of holds that led to them.
        let mut queue = vec![Vec::from_iter(game.place(level, start))];
        let mut now = 0;
        while now < queue.len() && seen.len() < self.most_states {
            for from in std::mem::take(&mut queue[now]) {
                if let Some(cell) = resting_cell(game, level, &from) {
                    ticks.entry(cell).or_insert((now * hold) as u32);
                }
                let key = self.key(game, level, &from);
                if !seen.insert(key) {
                    continue;
                }
                for intent in choices(game, &from) {
                    let mut body = from;
                    for then in now + 1..=now + MOST_HOLDS {
                        if !(0..hold).all(|_| game.step(level, &mut body, intent) && !is_on_roof(game, &body))
                        {
                            break;
                        }
                        let next = self.key(game, level, &body);
                        if next != key {
                            if !seen.contains(&next) {
                                queue.resize_with(queue.len().max(then + 1), Vec::new);
                                queue[then].push(body);
                            }
                            break;
                        }
                    }
                }
            }
            now += 1;
        }
        Reach { ticks, is_complete: now == queue.len() }
    }

    /// States with one key count as the same. Of the memory, only which bytes are zero counts.
    fn key(&self, game: &Game, level: &Level, body: &Character) -> [i16; 6] {
        let at = body.motion.position;
        let speed = body.motion.velocity;
        let stands = body.motion.footing == Footing::Ground;
        let flags =
            body.memory.iter().fold(i16::from(stands), |flags, &byte| 2 * flags + i16::from(byte != 0));
        let (grain, speed_grain) = if stands { (0.25, 3.0) } else { (self.grain, 8.0 * self.grain) };
        // Rest has a class of its own, and so has each direction.
        let class =
            |speed: f32| (speed / speed_grain) as i16 + i16::from(speed > 0.0) - i16::from(speed < 0.0);
        let across = if stands { class(speed.x) } else { (speed.x / speed_grain) as i16 };
        // Otherwise a body that can kick off a wall would count as one that is only near it.
        let touches = game.kind == Kind::Wall && game.hull.wall(level, at).is_some();
        // A hold must take a slow body to another state, or its way across is lost to one that only falls.
        let width = match game.kind {
            Kind::Wall => 0.25,
            Kind::Curve => grain.min(0.5),
            _ => grain,
        };
        [(at.x / width) as i16, ((at.y + 64.0) / grain) as i16, across, class(speed.y), flags, touches.into()]
    }
}

fn choices(game: &Game, body: &Character) -> impl Iterator<Item = Intent> {
    let drops = body.motion.footing == Footing::Ground;
    let dashes = game.kind == Kind::Dash && game.tuning.ability;
    [0.0, -1.0, 1.0].into_iter().flat_map(move |x| {
        let plain = Intent::new(x, 0.0);
        let drop = (drops && x == 0.0).then_some(plain.with_drop(true));
        let dash = (dashes && x != 0.0).then_some(plain.with_dash(true));
        [Some(plain), Some(plain.with_jump(true)), drop, dash].into_iter().flatten()
    })
}

/// The top of the first row is outside the level, so no fair route walks on it.
fn is_on_roof(game: &Game, body: &Character) -> bool {
    body.motion.footing == Footing::Ground && body.motion.position.y + game.size().y / 2.0 < 0.3
}

/// The cell beyond a lip is a way of standing and not a place, so it does not count.
fn resting_cell(game: &Game, level: &Level, body: &Character) -> Option<Cell> {
    let motion = &body.motion;
    if motion.footing != Footing::Ground || motion.velocity != Default::default() {
        return None;
    }
    let row = (motion.position.y + game.size().y / 2.0).floor() as i32;
    let mut cells = [row - 1, row].into_iter().map(|row| Cell::new(motion.position.x as i32, row));
    cells.find(|&cell| game.stands_in(level, motion, cell))
}
