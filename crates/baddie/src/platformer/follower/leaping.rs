//! Jumps at a target that no route leads to, if that would touch it and come down on the same surface.

use super::leg::{Attempt, Leg};
use super::shortcuts::SHORTCUTS;
use super::{Follower, Scene};
use crate::base::fixed::{TILE, from_tiles};
use crate::platformer::Move;
use crate::platformer::prover::{Control, Cursor, Phase, Press, Script, Steer, Target, window};
use crate::platformer::table::MoveTable;
use crate::{Footing, Observation};

/// It looks for a jump this often in a second.
const LOOKS: u32 = 5;
const MOST_AIR_JUMPS: u8 = 3;
/// It tries steering out toward the target for so many thirds of its rise, and then back.
const THIRDS: [u16; 5] = [0, 1, 2, 3, 4];

impl Follower {
    /// Whether it is waiting where it cannot get at its target.
    #[inline(always)]
    pub fn is_thwarted(&self) -> bool {
        self.doing.is_none()
            && self.plan.as_ref().is_some_and(|plan| !plan.reaches)
            && self.timetable.is_none()
    }

    #[inline(never)]
    pub fn leap_at(&mut self, scene: &mut Scene<'_>, prey: &Observation) {
        let graph = &scene.navigator.graph;
        let body = self.tracker.state.body;
        let table = &graph.table;
        let motor = graph.motor();
        let rate = graph.motor().tick_rate();
        let [across, up] = motor.observe(&body).rect().gaps(prey.rect());
        let is_near = across <= from_tiles(table.reach(0.0) / 2.0) && up <= from_tiles(table.highest());
        let is_due = self.ticks_since_plan % (rate / LOOKS) == 1 && self.has_arrived();
        let is_free = prey.footing != Footing::Air && body.footing == Footing::Ground && across.max(up) >= 0;
        let spot = graph.terrain.spot_of(&body).filter(|_| is_near && is_due && is_free);
        let Some(spot) = spot.filter(|_| scene.navigator.budget.allowance_for_move() > 0) else { return };

        let mut target = Target::new(&graph.terrain, spot, spot, None);
        let least = target.span[0] + motor.physics.half_width;
        let most = target.span[1] - motor.physics.half_width;
        target.aim[0] = prey.x.min(most.max(spot.x)).max(least.min(spot.x));
        let window = window(table, [spot.id.cell(); 2]).grown(table.reach(0.0) as i32 / 2, 0);
        let problem = self.problem(graph, scene.level, &target, window, self.is_unsure(graph));
        let out = if prey.x < body.x { Steer::Left } else { Steer::Right };
        let mut spent = 0;
        let mut tries =
            (0..=table.air_jumps.min(MOST_AIR_JUMPS)).flat_map(|jumps| THIRDS.map(|thirds| (jumps, thirds)));
        let found = tries.find_map(|(jumps, thirds)| {
            let script = script_of(table, jumps, (out, thirds));
            let mut ticks = 0;
            let mut touches = false;
            let (landing, steps) =
                problem.play(&mut self.tracker.state.clone(), (&script, Cursor::default()), |body| {
                    ticks += 1;
                    let moved =
                        prey.velocity.map(|speed| (speed / rate as i32).clamp(-TILE, TILE) * ticks.min(600));
                    touches |= motor.observe(body).rect().overlaps(prey.rect().shifted(moved));
                });
            spent += steps;
            landing.filter(|_| touches).map(|landing| (script, *landing, jumps))
        });
        scene.navigator.budget.spend(spent);
        let Some((script, landing, jumps)) = found else { return };
        self.leg = Leg::Move(Attempt {
            target,
            window,
            script,
            done: None,
            overdue: 0.0,
            kind: if jumps > 0 { Move::AirJump } else { Move::Jump },
            landing: landing.id,
            lands_at: [landing.x, landing.feet],
            has_left: true,
            is_strict: false,
            tried_in: scene.level.fingerprint(),
            shortcuts: SHORTCUTS,
        });
    }
}

/// A full jump, with so many more at each peak.
fn script_of(table: &MoveTable, air_jumps: u8, (out, thirds): (Steer, u16)) -> Script {
    let [first, next] = [table.jump, table.air_jump].map(|leap| (leap.ticks as u16).clamp(2, 1000));
    let rise = first + u16::from(air_jumps) * next;
    let turn = rise * thirds / 3;
    let end = 3 * rise + table.glide.ticks(table.highest(), 0.0).min(1000.0) as u16;
    let presses =
        (0..=u16::from(air_jumps)).map(|index| if index == 0 { 0 } else { first + (index - 1) * next });
    let start_after = |tick: u16| presses.clone().chain([turn]).filter(|&start| start > tick).min();
    let starts = std::iter::successors(Some(0), |&tick| start_after(tick));
    Script::new(starts.map(|tick| Phase {
        control: Control {
            press: if presses.clone().any(|start| start == tick) { Press::Jump } else { Press::Hold },
            steer: if tick < turn { out } else { Steer::Aim },
        },
        ticks: start_after(tick).unwrap_or(end) - tick,
    }))
}
