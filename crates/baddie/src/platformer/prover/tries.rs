//! One try of a search: it holds a control until the body lands, dies or has no hope, and judges where that ends.

use super::search::{GREED, Node, Search, Solution, TURN, penalty_of};
use super::{Control, Cursor, Move, Phase, Press, Problem, Script, Steer};
use crate::Footing;
use crate::base::fixed::{Fixed, HALF, TILE, cell_of, from_tiles, to_tiles};
use crate::platformer::motor::State;
use crate::platformer::terrain::Spot;
use crate::platformer::{BodyState, Motor};

/// The longest that one control is held, in seconds.
const LONGEST: u32 = 40;
const MOST_LANDINGS: usize = 8;

/// When a control is let go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    End,
    Tick(u32),
    /// When the guide advises another.
    Advised,
}

impl Search {
    /// Holds a control from a node. If the move goes on, it returns the node that it got to and the control advised there.
    pub(super) fn hold(
        &mut self,
        problem: &Problem<'_>,
        from: usize,
        control: Control,
        until: Until,
    ) -> Option<(usize, Control)> {
        let [mut state, mut before] =
            [(); 2].map(|()| self.spare.pop().unwrap_or_else(|| self.states[from].clone()));
        state.clone_from(&self.states[from]);
        let mut node = pressed(problem, self.nodes[from], &state.body, control);
        (node.parent, node.phase, node.phases) = (from as u32, Phase { control, ticks: 0 }, node.phases + 1);
        node.is_guided = until == Until::Advised;
        let end = self.fly(problem, node, [&mut state, &mut before], until);
        self.spare.extend([state, before]);
        end
    }

    #[inline]
    fn fly(
        &mut self,
        problem: &Problem<'_>,
        mut node: Node,
        [state, before]: [&mut State; 2],
        until: Until,
    ) -> Option<(usize, Control)> {
        let Problem { table, target, .. } = *problem;
        let control = node.phase.control;
        let relays = table.jumps_off_walls() || table.carries_momentum();
        let stride =
            (TILE * 5 / 16 / table.ground.top_speed.max(table.air.top_speed).max(1)).clamp(1, 6) as u32;
        let floor = if relays {
            Fixed::MAX
        } else {
            target.heights[1] + TILE / 8 + from_tiles(table.rise_left(node.jumps, node.dashes))
        };
        let mut awaits_dash = control.press == Press::Dash;
        for tick in 0..LONGEST * problem.motor.tick_rate() {
            let was = state.body;
            let earlier = node;
            if was.footing == Footing::Ground {
                before.clone_from(state);
            }
            let intent = control.intent(table, target, &was, tick);
            self.steps += 1;
            if !problem.step(state, intent) {
                return None;
            }
            let body = state.body;
            // A dash that does nothing here may do something in the game, whose cooldown can be shorter.
            awaits_dash = awaits_dash && to_tiles(body.x - was.x).abs() < 1.1 * table.air_speed;
            if awaits_dash && tick == 2 {
                return None;
            }
            (node.ticks, node.phase.ticks) = (node.ticks + 1, node.phase.ticks + 1);
            if intent.x.abs() > 0.1 {
                let stick = if intent.x < 0.0 { -1 } else { 1 };
                node.penalty += if std::mem::replace(&mut node.stick, stick) == -stick { TURN } else { 0.0 };
            }
            let mut branches = (tick + 1).is_multiple_of(stride) && !awaits_dash;
            if body.footing == Footing::Air {
                if was.footing != Footing::Air {
                    if problem.take_offs.is_some_and(|from| !from.allow([was.x, body.x], intent.jump)) {
                        // A jump from the lip may still do.
                        if tick > 0 {
                            self.push(earlier, before);
                        }
                        return None;
                    }
                    node.kind = node.kind.and(Move::Fall);
                    branches = true;
                    let lip = [was.x >> 10, was.feet >> 10, was.vx >> 8, 0, 0, -3];
                    let is_between =
                        was.footing == Footing::Ground && tick > 0 && !tick.is_multiple_of(stride);
                    if is_between && self.visits.add(lip, 1) == 0 {
                        self.push(earlier, before);
                    }
                }
                node.airborne += 1;
                if control.press == Press::Scramble && was.vy >= 0 && body.vy < 0 {
                    note_jump(problem, &mut node, &was);
                }
                if body.vy >= 0 && body.feet > floor {
                    return None;
                }
                // Letting go of the button takes a tick, so an air jump from the very top begins just before it.
                let slowing = body.vy - was.vy;
                let is_near_top = body.vy + slowing < 0 && body.vy + 2 * slowing >= 0;
                branches |= is_near_top && target.is_ladder() && node.jumps < table.air_jumps;
                branches |= was.vy < 0 && body.vy >= 0 || was.vx != 0 && body.vx == 0 && intent.x != 0.0;
            } else {
                let has_landed = was.footing != body.footing;
                node.kind =
                    if body.footing == Footing::Ladder { node.kind.and(Move::Climb) } else { node.kind };
                if let Some(spot) = target
                    .reached(problem.terrain, &body)
                    .filter(|_| has_landed || branches || target.piece.is_some())
                {
                    before.clone_from(state);
                    let is_over = self.arrive(problem, &node, before, spot);
                    if is_over || target.piece.is_some() {
                        return None;
                    }
                }
                if has_landed && !may_rest(problem, &node, [&was, &body]) || body == was && tick >= 2 {
                    return None;
                }
                (node.airborne, node.jumps, node.dashes, node.peak) = (0, 0, 0, body.feet);
                branches |= has_landed;
            }
            if until == Until::Tick(tick + 1) {
                return Some((self.push(node, state), control));
            } else if until == Until::Advised
                && (body.cell() != was.cell() || body.footing != was.footing || branches && relays)
                && let Some(next) = self.advice(problem, &node, &body)
            {
                return Some((self.push(node, state), next));
            } else if branches {
                let rest = i32::from(node.is_guided) << 28
                    | (body.footing as i32) << 24
                    | (control.press as i32) << 20
                    | (control.steer as i32) << 16;
                let rest = rest | i32::from(node.jumps) << 8 | i32::from(node.dashes);
                let place =
                    [body.x >> 12, body.feet >> 12, body.vx >> 8, body.vy >> 10, rest, tick.min(4) as i32];
                if !matches!(until, Until::Tick(_))
                    && self.visits.add(place, 1) > 0
                    && (body.x >> 12, body.feet >> 12) != (was.x >> 12, was.feet >> 12)
                {
                    return None;
                }
                self.push(node, state);
            }
        }
        None
    }

    /// The control that the guide advises, if it is another.
    fn advice(&mut self, problem: &Problem<'_>, node: &Node, body: &BodyState) -> Option<Control> {
        let held = node.phase.control;
        let way = problem.way(node, body);
        self.steps += 2;
        let is_bursting =
            matches!(held.press, Press::Jump | Press::Dash | Press::DashUp) && node.phase.ticks < 3;
        let is_scrambling = held.press == Press::Scramble && way.up > 0.0;
        let is_same_way = |aim: Steer| aim == Steer::Aim && held.steer == problem.side_of_aim(body);
        // Its box is still on a lip when its middle is past it.
        let keeps_steering = body.footing != Footing::Air || is_scrambling && is_same_way(way.advice);
        let steer = if keeps_steering { held.steer } else { way.advice };
        let drops = held.press != Press::Drop && problem.should_drop(node, body, &way);
        let press = match held.press {
            _ if drops => Press::Drop,
            _ if is_scrambling || problem.should_wall_jump(body, &way) => Press::Scramble,
            Press::Jump | Press::Hold | Press::Scramble if body.jump_held => Press::Hold,
            Press::Drop => Press::Drop,
            _ => Press::Nothing,
        };
        let is_new = drops || (press == Press::Scramble) != (held.press == Press::Scramble);
        // Two cells may each advise the other, which would shake the stick on every tick.
        let is_shake = node.phase.ticks < 3 && node.phases > 1 && steer == self.steering_before(node);
        let has_room = usize::from(node.phases) + 2 < Script::MOST;
        (has_room && !is_bursting && (is_new || steer != held.steer && !is_shake))
            .then_some(Control { press, steer })
    }

    fn steering_before(&self, node: &Node) -> Steer {
        self.nodes[node.parent as usize].phase.control.steer
    }

    /// Judges a body that has reached the target, and returns whether that is a solution.
    fn arrive(&mut self, problem: &Problem<'_>, node: &Node, state: &mut State, spot: &Spot) -> bool {
        let landed = state.body;
        let cost =
            node.ticks as f32 + node.penalty + GREED * problem.target.ticks_onward(problem.table, &landed);
        let is_rival = |known: &Solution| {
            problem.target.piece.is_some()
                || problem.terrain.leads_to(spot, known.landing, 0)
                || known.landing == spot.id
        };
        let rival = self.solutions.iter().position(is_rival);
        if rival.map_or(self.solutions.len() >= MOST_LANDINGS, |index| self.solutions[index].cost <= cost) {
            return true;
        }
        let mut skid = self.spare.pop().unwrap_or_else(|| state.clone());
        skid.clone_from(state);
        let (is_safe, steps) = problem.ends_well(&mut skid, spot);
        self.spare.push(skid);
        self.steps += steps + 2;
        if !is_safe && (!self.solutions.is_empty() || problem.is_strict) {
            return false;
        }
        let (start, script) = self.script_to(node);
        let mut solution = Solution {
            start,
            script,
            kind: node.kind,
            landing: spot.id,
            landed,
            ticks: node.ticks,
            cost,
            touches: 0,
        };
        if !is_safe {
            solution.touches = self.touches(problem, state);
            self.touch = self
                .touch
                .filter(|best| best.touches.count_ones() >= solution.touches.count_ones())
                .or(Some(solution));
            return false;
        } else if problem.is_strict && !self.has_headroom(problem, &solution, state) {
            return false;
        }
        match rival {
            Some(index) => self.solutions[index] = solution,
            None => self.solutions.push(solution),
        }
        self.solved_at = self.solved_at.or(Some(self.steps));
        true
    }

    fn touches(&mut self, problem: &Problem<'_>, state: &mut State) -> u8 {
        let piece = problem.target.piece.map_or(&[][..], |id| problem.terrain.piece(id));
        let mut touches = 0;
        let note = |body: &BodyState| {
            let is_here =
                |spot: &&Spot| cell_of(spot.x) == cell_of(body.x) && (spot.feet - body.feet).abs() <= TILE;
            touches |= piece.iter().find(is_here).map_or(0, |spot| 1 << spot.index);
            false
        };
        self.steps += problem.run_on(state, state.body.vx.signum(), note).1;
        touches
    }

    /// Whether a move also ends well with the highest jump that the margin allows.
    fn has_headroom(&mut self, problem: &Problem<'_>, solution: &Solution, scratch: &mut State) -> bool {
        let motor = Motor::of(problem.motor.physics.loftiest());
        scratch.clone_from(&self.states[solution.start]);
        let lofty = Problem { motor: &motor, is_strict: false, ..*problem };
        let (landing, steps) = lofty.play(scratch, (&solution.script, Cursor::default()), |_| ());
        self.steps += steps;
        landing.is_some()
    }

    fn script_to(&self, end: &Node) -> (usize, Script) {
        let mut phases = [Phase::default(); Script::MOST];
        let mut node = end;
        while let Some(index) = node.phases.checked_sub(1) {
            phases[usize::from(index).min(Script::MOST - 1)] = node.phase;
            node = &self.nodes[node.parent as usize];
        }
        (node.parent as usize, Script::new(phases.into_iter().take(end.phases.into())))
    }
}

/// A node as it is once a control has been pressed there.
fn pressed(problem: &Problem<'_>, mut node: Node, body: &BodyState, control: Control) -> Node {
    let table = problem.table;
    let is_airborne = body.footing == Footing::Air;
    node.penalty += penalty_of(control.press, &node);
    let kind = match control.press {
        Press::Jump => {
            note_jump(problem, &mut node, body);
            node.kind
        }
        Press::Dash | Press::DashUp => {
            node.dashes += u8::from(is_airborne);
            node.peak =
                body.feet - from_tiles(if control.press == Press::Dash { 0.0 } else { table.dash.rise });
            Move::Dash
        }
        Press::Drop if body.footing == Footing::Ground => Move::Drop,
        _ => node.kind,
    };
    let is_idle = control.steer == Steer::Centre || control.steer == Steer::Neutral;
    Node { kind: node.kind.and(kind), penalty: node.penalty + if is_idle { 0.5 } else { 0.0 }, ..node }
}

/// Notes a jump that starts from a body.
fn note_jump(problem: &Problem<'_>, node: &mut Node, body: &BodyState) {
    let table = problem.table;
    let is_airborne = body.footing == Footing::Air;
    node.peak = body.feet - from_tiles(problem.leap(node, body).unwrap_or(table.jump).height);
    let is_at_lip = || problem.terrain.spot_of(body).is_some_and(|spot| (spot.x - body.x).abs() > HALF);
    node.penalty += if is_airborne || is_at_lip() { 1.0 } else { 0.0 };
    let kind = if is_airborne && problem.is_at_wall(body) && !problem.is_late(node) {
        Move::WallJump
    } else if is_airborne && node.jumps < table.air_jumps {
        node.jumps += 1;
        Move::AirJump
    } else {
        Move::Jump
    };
    node.kind = node.kind.and(kind);
}

/// Whether a move may go on from footing that is not its target. Only one that needs its speed may cross a platform.
fn may_rest(problem: &Problem<'_>, node: &Node, [was, body]: [&BodyState; 2]) -> bool {
    let target = problem.target;
    if body.footing == Footing::Ladder {
        return target.is_ladder() && (target.span[0]..=target.span[1]).contains(&body.x);
    }
    let is_skip = was.footing == Footing::Air && node.airborne <= 8 && !node.kind.is_flight_by_button();
    is_skip || problem.table.carries_momentum() || target.piece.is_none()
}
