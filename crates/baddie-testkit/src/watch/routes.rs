//! Where a body can plainly get to, found with none of the library's planning. It errs toward no.

use std::collections::BTreeSet;

use baddie::platformer::{BodyState, Motor};
use baddie::{AnyBody, Cell, Footing, Intent, Level, Observation, Tile, topdown};

use super::SECOND;
use super::film::{Film, gap};
use crate::rooms::{breadth_first, fits};

/// Boxes must overlap by this much for a touch to count as plain.
const PLAIN: f32 = 0.2;

/// The boxes that a body can fill on its way somewhere safe, and those where it can rest.
#[derive(Default)]
pub(super) struct Reach {
    passes: Vec<Observation>,
    pub rests: Vec<Observation>,
}

impl Reach {
    pub fn of(level: &Level, body: &AnyBody, from: &Observation) -> Self {
        match body {
            AnyBody::Platformer(body) => by_simple_moves(level, &crate::bodies::motor(body), from),
            AnyBody::Topdown(body) => by_cells(level, block(body), from),
            _ => Self::default(),
        }
    }

    pub fn touches(&self, other: &Observation) -> bool {
        self.passes.iter().chain(&self.rests).any(|body| gap(body, other) <= -PLAIN)
    }
}

impl Film<'_> {
    /// The forms that the terrain took between two ticks, and last with every door shut that was shut in any.
    pub fn levels_between(&self, [from, to]: [usize; 2]) -> Vec<Level> {
        let seen = BTreeSet::from_iter(&self.level_at[from..=to]);
        let mut levels = Vec::from_iter(seen.into_iter().map(|&index| self.levels[index].clone()));
        let mut worst = levels[0].clone();
        for &cell in self.scene.doors.iter().flat_map(|door| &door.cells) {
            if levels.iter().any(|level| level.tile(cell) == Tile::Solid) {
                worst.set(cell, Tile::Solid).expect("a cell of the level");
            }
        }
        if levels.iter().all(|level| level.fingerprint() != worst.fingerprint()) {
            levels.push(worst);
        }
        levels
    }
}

/// The cells that a top-down body covers.
pub(super) fn block(body: &topdown::Body) -> [i32; 2] {
    [body.width, body.height].map(|side| side.ceil() as i32)
}

fn by_cells(level: &Level, block: [i32; 2], from: &Observation) -> Reach {
    let [x, y] = from.position().into();
    let [half_width, half_height] = block.map(|side| side as f32 / 2.0);
    let start = Cell::new((x - half_width).round() as i32, (y - half_height).round() as i32);
    let cells = breadth_first(level, start, block).into_keys().filter(|_| fits(level, start, block));
    let boxed = |at: Cell| {
        Observation::new([at.column as f32 + half_width, at.row as f32 + half_height], from.size())
    };
    Reach { passes: Vec::new(), rests: cells.map(boxed).collect() }
}

/// Tries what anyone would from each place of rest: a few steps, a climb, a drop, and jumps with the
/// stick held for a while.
fn by_simple_moves(level: &Level, motor: &Motor, from: &Observation) -> Reach {
    let mut reach = Reach::default();
    let Some(mut start) = level.tiles().find_map(|(cell, _)| motor.place(level, cell).ok()) else {
        return reach;
    };
    motor.adopt(&mut start, from);
    let mut open = vec![start];
    let mut seen = BTreeSet::new();
    let mut path = Vec::new();
    let moves = simple_moves();
    while let Some(body) = open.pop() {
        for phases in &moves {
            path.clear();
            let Some(end) = perform(level, motor, body, phases, &mut path) else { continue };
            let rest = motor.observe(&end);
            reach.passes.extend(path.iter().step_by(2));
            if seen.insert([rest.position().x * 2.0, rest.position().y * 2.0].map(|part| part as i32)) {
                reach.rests.push(rest);
                open.push(end);
            }
        }
    }
    reach
}

type Phases = [(Intent, usize); 2];

fn simple_moves() -> Vec<Phases> {
    let nothing = Intent::default();
    let jump = nothing.with_jump(true);
    let up = Intent::new(0.0, -1.0);
    let alone =
        [(up, 15), (Intent::new(0.0, 1.0), 15), (nothing.with_drop(true), 8), (up.with_jump(true), 25)];
    let mut moves = Vec::from(alone.map(|phase| [phase, (nothing, 0)]));
    for walk in [-1.0, 1.0].map(|way| Intent::new(way, 0.0)) {
        let leap = walk.with_jump(true);
        moves.extend([11, 24].map(|ticks| [(walk, ticks), (nothing, 0)]));
        moves.extend([22, 42].map(|ticks| [(leap, ticks), (nothing, 0)]));
        moves.push([(jump, 12), (leap, 20)]);
    }
    moves
}

/// Where a body comes to rest after a move, if it lives.
fn perform(
    level: &Level,
    motor: &Motor,
    mut body: BodyState,
    phases: &Phases,
    path: &mut Vec<Observation>,
) -> Option<BodyState> {
    let mut presses = phases.iter().flat_map(|&(intent, ticks)| std::iter::repeat_n(intent, ticks));
    for _ in 0..4 * SECOND {
        let press = presses.next();
        let before = body;
        if motor.step(level, &mut body, press.unwrap_or_default()).is_some() {
            return None;
        } else if press.is_none() && body == before && body.footing() != Footing::Air {
            return Some(body);
        }
        path.push(motor.observe(&body));
    }
    None
}
