//! Proposes flights by moving a whole interval of positions through the terrain.
//!
//! In the air, height does not depend on steering until the body hits something. So everywhere that
//! a body could be on one tick of a jump is an interval of x, which widens each tick, is clipped by
//! walls, and is split by floors and ceilings. Each piece that meets a floor or a ladder is a
//! [`Touch`], and the bounds that shaped it are the script that gets there. A touch is only a
//! proposal: the motor has the last word.

mod choices;
mod clearance;
mod front;
mod split;

use std::sync::Arc;

use super::script::{Buttons, Phase};
use super::spans::{Extent, Span, Spans};
use crate::Footing;
use crate::fixed::{FAR, Fixed, HALF, TILE, cell_of};
use crate::level::{Area, Planes};
use crate::platformer::collider::Collider;
use crate::platformer::controller::Custom;
use crate::platformer::physics::Physics;
use crate::platformer::{BodyState, Motor};
use front::{Front, widen};

const LONGEST_FLIGHT: u16 = 60_000;
const NO_PHASE: u32 = u32::MAX;

/// A piece of a front that meets ground, or that could take hold of a ladder.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub front: Front,
    pub footing: Footing,
    /// The highest that the ground can be. The front's feet are the lowest.
    pub top: Fixed,
}

/// Reusable working space.
#[derive(Clone, Default)]
pub(super) struct Sweep {
    pub touches: Vec<Touch>,
    /// Finished phases, each with the index of the one before.
    trail: Vec<(Phase, u32)>,
    fronts: Vec<Front>,
    air_jumps: Vec<Front>,
    kept: Vec<Front>,
    open: Spans,
    met: Spans,
    /// The spans already followed, sorted by their tick, height, speed and count of air jumps.
    followed: Vec<((u16, Fixed, Fixed, u8), Span)>,
    /// The ticks and index of each touch, sorted.
    pub by_time: Vec<(u16, u32)>,
    /// How far fronts keep from edges, and how far they can in the narrowest hole that the body fits.
    clearance: Fixed,
    hole_clearance: Fixed,
    custom: Option<Arc<Custom>>,
}

impl Sweep {
    pub fn reset(&mut self, motor: &Motor) {
        self.clearance = motor.physics.clearance;
        self.hole_clearance = (HALF - motor.physics.half_width % HALF).max(TILE / 32);
        self.custom.clone_from(&motor.custom);
        self.touches.clear();
        self.trail.clear();
        self.followed.clear();
    }

    /// Adds a way to leave: from `body`, as it is after the `lead_in`, with these buttons.
    pub fn launch(&mut self, body: &BodyState, lead_in: Phase, buttons: Buttons) {
        let on_ladder = body.footing == Footing::Ladder;
        let own_ladder = (on_ladder && buttons.has(Buttons::JUMP)).then_some(cell_of(body.x));
        let starts_jump = buttons.has(Buttons::JUMP) && body.footing != Footing::Air;
        self.fronts.push(Front {
            span: Span::new(body.x, body.x),
            speeds: [if on_ladder { 0 } else { body.vx }; 2],
            feet: body.feet,
            vy: if on_ladder { 0 } else { body.vy },
            room: FAR,
            phase: Phase { buttons: lead_in.buttons.with(Buttons::JUMP, body.jump_held), ..lead_in },
            earlier: NO_PHASE,
            next: buttons,
            grounded: body.footing == Footing::Ground && !buttons.has(Buttons::JUMP),
            jump_in: starts_jump.then_some(0),
            air_jumps_left: body.air_jumps_left,
            may_jump_again: true,
            plain: true,
            bumped: false,
            obstacles: 0,
            spent_ladder: own_ladder.or(body.spent_ladder()),
        });
    }

    /// Follows every launch to its end. `seen` grows to hold every position reached.
    pub fn run(&mut self, collider: &Collider<'_>, physics: &Physics, seen: &mut Extent) {
        loop {
            while let Some(mut front) = self.fronts.pop() {
                while self.advance(collider, physics, &mut front, seen) {}
            }
            if self.air_jumps.is_empty() {
                break;
            }
            self.choose_air_jumps(physics);
        }
        self.by_time.clear();
        self.by_time.extend(self.touches.iter().map(|touch| touch.front.ticks()).zip(0..));
        self.by_time.sort_unstable();
    }

    /// Writes out the phases that lead to a front.
    pub fn phases(&self, front: &Front, phases: &mut Vec<Phase>) {
        let earlier = |&(_, index): &(Phase, u32)| self.trail.get(index as usize).copied();
        let start = phases.len();
        phases.extend(
            std::iter::successors(Some((front.phase, front.earlier)), earlier).map(|(phase, _)| phase),
        );
        phases[start..].reverse();
    }

    /// Moves a front by one tick. Returns false once it has ended or been split.
    #[inline(always)]
    fn advance(
        &mut self,
        collider: &Collider<'_>,
        physics: &Physics,
        front: &mut Front,
        seen: &mut Extent,
    ) -> bool {
        if physics.variable_jump || front.air_jumps_left > 0 {
            self.branch(collider, physics, front);
        }
        let jumps = front.jump_in == Some(0);
        // The button is up by the first tick that could land, ready for the next jump.
        let buttons = front
            .next
            .with(Buttons::JUMP, jumps || front.next.has(Buttons::JUMP) && front.vy + physics.gravity < 0);
        front.jump_in = front.jump_in.and_then(|ticks| ticks.checked_sub(1));
        front.next = buttons.with(Buttons::DROP, false);
        let released = front.phase.buttons.has(Buttons::JUMP) && !buttons.has(Buttons::JUMP);
        front.vy = match &self.custom {
            _ if jumps => -physics.jump_speed,
            Some(custom) => {
                custom.fall(physics.cut(front.vy, released)).unwrap_or(physics.fall(front.vy, released))
            }
            None => physics.fall(front.vy, released),
        };
        let (mut phase, before) = (Phase::free(front.ticks() + 1, buttons), front.span);
        widen(collider, physics, front, &mut phase);
        if self.clearance > 0 && collider.level.uses(Planes::HAZARD) {
            self.shun_hazards(collider, before, front, &mut phase);
        }
        let (from, to) = (front.feet, front.feet + front.vy);
        seen.add(front.span.left, to);
        seen.add(front.span.right, to);
        let (rows, planes) = if to < from {
            let rows = (cell_of(to - collider.height), cell_of(from - collider.height) - 1);
            (rows, Planes::FULL.or(Planes::SHAPED).or(Planes::HAZARD))
        } else {
            let first =
                if collider.level.uses(Planes::SHAPED) { cell_of(from - 1) } else { cell_of(from - 1) + 1 };
            ((first, cell_of(to)), Planes::FULL.or(Planes::SHAPED).or(Planes::HAZARD).or(Planes::ONE_WAY))
        };
        if rows.0 <= rows.1 && collider.level.any(planes, Area::new(front.span.columns(collider), rows)) {
            self.split(collider, physics, front, phase, rows);
            return false;
        }
        front.feet = to;
        self.record(front, phase);
        self.carry_on(collider, physics, front, from)
    }

    /// Notes ladders in reach, and says whether the front is still in play.
    #[inline(always)]
    fn carry_on(&mut self, collider: &Collider<'_>, physics: &Physics, front: &Front, from: Fixed) -> bool {
        let passed_a_rung = from.div_euclid(HALF) != front.feet.div_euclid(HALF);
        if collider.level.uses(Planes::LADDER)
            && physics.climb_speed > 0
            && (passed_a_rung || front.ticks().is_multiple_of(3))
        {
            self.touch_ladders(collider, front);
        }
        !collider.in_pit(front.feet) && front.ticks() < LONGEST_FLIGHT && front.feet > -FAR / 2
    }

    fn touch_ladders(&mut self, collider: &Collider<'_>, front: &Front) {
        let (columns, rows) =
            ((cell_of(front.span.left), cell_of(front.span.right)), collider.rows(front.feet));
        if !collider.level.any(Planes::LADDER, Area::new(columns, rows)) {
            return;
        }
        for column in (columns.0..=columns.1).filter(|&column| Some(column) != front.spent_ladder) {
            let ladder = Span::new(column * TILE, (column + 1) * TILE - 1).grown(-self.clearance);
            let holds = |lower: Fixed| collider.on_ladder(column * TILE, front.feet + lower);
            let has_room =
                || holds(self.clearance) && holds(-self.clearance) && !ladder.meet(front.span).is_empty();
            if holds(0) && (self.clearance == 0 || has_room()) {
                let mut before = *front;
                // Reopens the last tick, to bound it by the ladder's column.
                before.phase.until -= 1;
                let mut front = self.piece(&before, front.phase, ladder.meet(front.span), front.feet);
                (front.phase.min_x, front.phase.max_x) =
                    (front.phase.min_x.max(ladder.left), front.phase.max_x.min(ladder.right));
                self.touches.push(Touch { front, footing: Footing::Ladder, top: front.feet });
            }
        }
    }

    /// The part of a front that ends this tick within `span`.
    fn piece(&mut self, front: &Front, mut phase: Phase, span: Span, feet: Fixed) -> Front {
        let mut piece = Front { span, feet, ..*front };
        if span.left > front.span.left {
            phase.min_x = span.left;
        }
        if span.right < front.span.right {
            phase.max_x = span.right;
        }
        if span != front.span {
            piece.room = piece.room.min(span.right - span.left);
        }
        self.record(&mut piece, phase);
        piece
    }

    #[inline(always)]
    fn record(&mut self, front: &mut Front, phase: Phase) {
        let earlier_until = self.trail.get(front.earlier as usize).map_or(0, |(phase, _)| phase.until);
        if (Phase { until: phase.until, ..front.phase }) != phase && front.phase.until > earlier_until {
            self.trail.push((front.phase, front.earlier));
            front.earlier = self.trail.len() as u32 - 1;
        }
        front.phase = phase;
    }
}
