//! A best-first search over inputs.
//!
//! Each try holds one control until the body lands, dies or has no hope, and leaves nodes along its way
//! to branch from. So the calmest moves are tried first and whole, and a change of input has to earn its place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tries::Until;
use super::visits::Visits;
use super::{Control, Cursor, Move, Phase, Press, Problem, Script};
use crate::Footing;
use crate::base::fixed::{Fixed, HALF, TILE, from_tiles, to_tiles};
use crate::platformer::BodyState;
use crate::platformer::motor::State;
use crate::platformer::terrain::SpotId;

pub(super) const PRESSES: [Press; 8] = [
    Press::Nothing,
    Press::Jump,
    Press::Hold,
    Press::Drop,
    Press::Up,
    Press::Down,
    Press::Dash,
    Press::DashUp,
];
/// In ticks: what a press, any change of input, and turning the stick round count for.
const PRESS: f32 = 2.0;
const CHANGE: f32 = 1.0;
pub(super) const TURN: f32 = 3.0;
/// How much later each further way to steer is tried, and each further visit to a place.
const STEERING: [f32; 5] = [0.0, 5.0, 9.0, 13.0, 24.0];
const REVISIT: f32 = 4.0;
/// And each further try from a region, so that the search spreads out from one that looks better than it is.
const RETRY: f32 = 5.0;
/// And a change in mid-air to a flight that failed, as another take-off is likelier to mend it: more so if only
/// take-offs that could work are tried.
const FAILED: [f32; 2] = [6.0, 20.0];
const MOST_VISITS: u32 = 6;
/// Above 1, the search prefers to go on with what has got further.
pub(super) const GREED: f32 = 1.15;
/// An answer this many ticks slower than the first estimate is worth more search.
const GOOD: f32 = 5.0;

/// In steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Effort {
    pub most: u32,
    /// How long it goes on looking for better once it has an answer.
    pub polish: u32,
    /// Whether a move with no room for error will do.
    pub is_bold: bool,
}

impl Effort {
    /// For finding where a body in the air can come down.
    pub const LANDING: Self = Self { is_bold: true, ..Self::new(3000, 100) };

    pub const fn new(most: u32, polish: u32) -> Self {
        Self { most, polish, is_bold: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Solution {
    /// The index of the start that it is from.
    pub start: usize,
    pub script: Script,
    pub kind: Move,
    pub landing: SpotId,
    pub landed: BodyState,
    pub ticks: u32,
    pub cost: f32,
    /// If the body cannot stop there: a bit for each spot of the piece that it runs across.
    pub touches: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The node where its phase began. A start has its own index, and no ticks.
    pub parent: u32,
    pub phase: Phase,
    pub phases: u8,
    pub ticks: u32,
    pub penalty: f32,
    /// Which way the stick was last held.
    pub stick: i8,
    /// Whether its steering is the guide's.
    pub is_guided: bool,
    pub kind: Move,
    /// The highest that its feet get with no new press.
    pub peak: Fixed,
    /// Since it last had footing.
    pub airborne: u32,
    pub jumps: u8,
    pub dashes: u8,
}

/// It keeps its working space between searches.
#[derive(Clone, Default)]
pub(crate) struct Search {
    pub(super) nodes: Vec<Node>,
    /// By node. Those past the last node are spare.
    pub(super) states: Vec<State>,
    /// The nodes from here on have yet to be queued.
    queued: usize,
    /// A priority, a node, the tries from its region that the priority allows for, a press and the rank of a way to steer.
    open: BinaryHeap<Reverse<u64>>,
    pub(super) visits: Visits,
    pub(super) spare: Vec<State>,
    pub steps: u32,
    pub(super) solved_at: Option<u32>,
    hoped: Option<f32>,
    /// The best, or with no piece as the target, the best for each of several.
    pub solutions: Vec<Solution>,
    /// The best landing that the body cannot stop on.
    pub touch: Option<Solution>,
}

impl Search {
    pub fn reset(&mut self) {
        self.nodes.clear();
        self.open.clear();
        self.solutions.clear();
        self.visits.clear();
        (self.queued, self.steps, self.solved_at, self.hoped, self.touch) = (0, 0, None, None, None);
    }

    /// Call it before anything is run. `penalty` is in ticks.
    pub fn add_start(&mut self, problem: &Problem<'_>, state: &State, penalty: f32) {
        let body = &state.body;
        let table = problem.table;
        let rising = to_tiles(-body.vy).max(0.0) * table.jump.ticks / 2.0;
        let left =
            if rising > 0.0 { (rising * rising / table.jump.height.max(0.1)).max(rising / 2.0) } else { 0.0 };
        let is_built_in = problem.motor.custom.is_none();
        let node = Node {
            parent: self.nodes.len() as u32,
            phase: Phase::default(),
            phases: 0,
            is_guided: false,
            ticks: 0,
            penalty,
            stick: body.vx.signum() as i8,
            kind: if body.footing == Footing::Air { Move::Fall } else { Move::Walk },
            peak: body.feet - from_tiles(left.min(256.0) + 0.25),
            // One that is rising has had its jump.
            airborne: if body.footing != Footing::Air {
                0
            } else if body.vy < 0 {
                u8::MAX.into()
            } else {
                1
            },
            jumps: if is_built_in { table.air_jumps.saturating_sub(body.air_jumps_left) } else { 0 },
            dashes: 0,
        };
        self.push(node, state);
    }

    /// Tries the rest of a script from the first start, so that the search branches from along it.
    pub fn follow(&mut self, problem: &Problem<'_>, script: &[Phase], cursor: Cursor) {
        let mut from = Some(0);
        for (index, phase) in script.iter().enumerate().skip(cursor.phase.into()) {
            let done = if index == cursor.phase.into() { cursor.tick } else { 0 };
            let press = match phase.control.press {
                Press::Jump if done > 1 => Press::Hold,
                Press::Dash | Press::DashUp if done > 0 => Press::Nothing,
                Press::Drop if problem.drops != problem.table.drops => return,
                press => press,
            };
            let until = if index + 1 < script.len() {
                Until::Tick(phase.ticks.saturating_sub(done).max(1).into())
            } else {
                Until::End
            };
            from = from.and_then(|from| {
                Some(self.hold(problem, from, Control { press, ..phase.control }, until)?.0)
            });
        }
    }

    /// Searches until it has taken `until` steps since it was reset, or a try more. Returns whether it is over.
    pub fn run(&mut self, problem: &Problem<'_>, effort: Effort, until: u32) -> bool {
        loop {
            let polish = if self.is_good() && problem.target.piece.is_some() {
                effort.polish
            } else {
                8 * effort.polish
            };
            let is_polished = self.solved_at.is_some_and(|at| self.steps >= at + polish);
            // A plain arc that beats the first estimate leaves the nodes along its way nothing to add.
            let is_best =
                problem.take_offs.and(self.hoped).is_some_and(|hoped| self.is_settled(problem, hoped));
            if self.steps >= effort.most || is_polished || is_best {
                return true;
            } else if self.steps >= until {
                return false;
            }
            if self.queued < self.nodes.len() {
                self.queue_nodes(problem);
            }
            let Some(&Reverse(entry)) = self.open.peek() else { return true };
            let priority = (entry >> 32) as f32 / 16.0;
            let index = entry as u32 as usize >> 12;
            let charged = entry as u32 >> 6 & 63;
            let press = PRESSES[entry as usize >> 3 & 7];
            let rank = entry as usize & 7;
            if self.is_settled(problem, priority) {
                return true;
            }
            self.hoped = self.hoped.or(Some(priority));
            let node = self.nodes[index];
            let body = self.states[index].body;
            let region = region(problem, &node, &body, press);
            let tries = self.visits.add(region, 0).min(63);
            if tries > charged {
                self.steps += 1;
                self.replace_first(try_of(
                    priority + RETRY * (tries - charged) as f32,
                    (index, tries),
                    press,
                    rank,
                ));
                continue;
            }
            match STEERING.get(rank + 1) {
                Some(later) => self.replace_first(try_of(
                    priority + later - STEERING[rank],
                    (index, charged),
                    press,
                    rank + 1,
                )),
                None => drop(self.open.pop()),
            }
            let way = problem.way(&node, &body);
            let all = problem.steering(&body, &way, press);
            let is_guided = all[rank].is_none();
            let steer = all[rank].unwrap_or(way.advice);
            let is_repeat = all[..rank].contains(&all[rank]);
            let goes_on = press == node.phase.control.press
                && matches!(press, Press::Nothing | Press::Drop | Press::Up | Press::Down)
                || press == Press::Hold
                || press == Press::Nothing
                    && !body.jump_held
                    && node.phase.control.press != Press::Drop
                    && body.footing == Footing::Air;
            self.steps += 2;
            if !is_repeat
                && (node.phases == 0
                    || !goes_on
                    || steer != node.phase.control.steer
                    || is_guided && !node.is_guided)
            {
                self.visits.add(region, 1);
                let mut next = Some((index, Control { press, steer }));
                while let Some((from, control)) = next {
                    next = self.hold(
                        problem,
                        from,
                        control,
                        if is_guided { Until::Advised } else { Until::End },
                    );
                }
            }
        }
    }

    /// Whether it has an answer that no try of this priority would beat.
    fn is_settled(&self, problem: &Problem<'_>, priority: f32) -> bool {
        problem.target.piece.is_some() && self.solutions.first().is_some_and(|best| best.cost <= priority)
    }

    /// Whether it has an answer that is about as quick as it first hoped.
    fn is_good(&self) -> bool {
        self.solutions.first().is_some_and(|best| self.hoped.is_none_or(|hoped| best.cost <= hoped + GOOD))
    }

    pub(super) fn push(&mut self, node: Node, state: &State) -> usize {
        match self.states.get_mut(self.nodes.len()) {
            Some(spare) => spare.clone_from(state),
            None => self.states.push(state.clone()),
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Quicker than a pop and a push.
    fn replace_first(&mut self, entry: Reverse<u64>) {
        self.open.peek_mut().into_iter().for_each(|mut first| *first = entry);
    }

    fn queue_nodes(&mut self, problem: &Problem<'_>) {
        let table = problem.table;
        let first = std::mem::replace(&mut self.queued, self.nodes.len());
        let speed_step = if table.air.is_instant && table.ground.is_instant {
            Fixed::MAX
        } else {
            table.ground.top_speed / 4 + 1
        };
        let fall_step = from_tiles(table.jump.height.max(1.0) / table.jump.ticks.max(8.0));
        let failed = FAILED[usize::from(problem.take_offs.is_some())];
        for index in first..self.nodes.len() {
            let node = self.nodes[index];
            let body = self.states[index].body;
            let rest = (body.footing as i32) << 16 | i32::from(node.jumps) << 8 | i32::from(node.dashes);
            let fall = (body.vy.div_euclid(fall_step)).min(1);
            let visits = self
                .visits
                .add([body.x / HALF, body.feet.div_euclid(HALF), body.vx / speed_step, fall, rest, -1], 1);
            let is_take_off = body.footing != Footing::Air && node.phases <= 1;
            if visits >= MOST_VISITS && !is_take_off || usize::from(node.phases) >= Script::MOST {
                continue;
            }
            let revisits = if is_take_off { 0.0 } else { REVISIT * (visits / 2) as f32 };
            let has_failed = body.footing == Footing::Air && node.phases > 0 && self.solutions.is_empty();
            let spent = node.ticks as f32 + node.penalty + revisits + if has_failed { failed } else { 0.0 };
            let way = problem.way(&node, &body);
            self.steps += 1;
            let mut allowed = problem.presses(&node, &body);
            while let Some(&press) = PRESSES.get(allowed.trailing_zeros() as usize) {
                allowed &= allowed - 1;
                self.steps += 1;
                if let Some(ticks) = problem.estimate(&node, &body, &way, press) {
                    self.open.push(try_of(
                        spent + penalty_of(press, &node) + GREED * ticks,
                        (index, 0),
                        press,
                        0,
                    ));
                }
            }
        }
    }
}

/// An entry of the queue.
fn try_of(priority: f32, (node, tries): (usize, u32), press: Press, rank: usize) -> Reverse<u64> {
    let key = u64::from((priority * 16.0) as u32) << 32;
    Reverse(key | (node << 12 | (tries as usize) << 6 | (press as usize) << 3 | rank) as u64)
}

/// Tries from one region end much alike.
fn region(problem: &Problem<'_>, node: &Node, body: &BodyState, press: Press) -> [i32; 6] {
    let (x, feet) = match body.footing {
        Footing::Air => (body.x / TILE, body.feet.div_euclid(2 * TILE)),
        Footing::Ladder => (body.x / TILE, body.feet / (TILE / 4)),
        Footing::Ground => (body.x / HALF, body.feet / TILE),
    };
    let press = if press == Press::Hold { Press::Nothing } else { press };
    let rest = (body.footing as i32) << 16 | i32::from(node.jumps) << 8 | i32::from(node.dashes);
    let ground = &problem.table.ground;
    let speed_band = if ground.run_up() > 0.5 { body.vx / (ground.top_speed * 3 / 10 + 1) } else { 0 };
    // Each start is there for a reason, such as the last inch of a lip.
    let start = if node.phases == 0 { 1 + node.parent as i32 } else { 0 };
    [x, feet, 2 * speed_band + i32::from(body.vy < 0), press as i32, rest, -2 - 2 * start]
}

pub(super) fn penalty_of(press: Press, node: &Node) -> f32 {
    let is_new = matches!(press, Press::Jump | Press::Scramble | Press::Dash | Press::DashUp);
    (if is_new { PRESS } else { 0.0 }) + if node.phases > 0 { CHANGE } else { 0.0 }
}
