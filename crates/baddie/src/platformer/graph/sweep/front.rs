//! One interval of the sweep, and how it spreads sideways.

use crate::fixed::{Fixed, TILE};
use crate::level::{Area, Planes, Tile};
use crate::platformer::collider::Collider;
use crate::platformer::graph::script::{Buttons, Phase};
use crate::platformer::graph::spans::Span;
use crate::platformer::physics::Physics;

/// Everywhere that one way of pressing the buttons and passing obstacles can have reached.
#[derive(Clone, Copy)]
pub(crate) struct Front {
    pub span: Span,
    /// The speeds at the two ends of the span.
    pub speeds: [Fixed; 2],
    pub feet: Fixed,
    pub vy: Fixed,
    /// The narrowest that obstacles have cut the span: the room for error.
    pub room: Fixed,
    /// The phase in progress. Its `until` is the number of ticks so far.
    pub phase: Phase,
    pub earlier: u32,
    /// What to press on the next tick.
    pub next: Buttons,
    /// Whether the next tick is steered on the ground.
    pub grounded: bool,
    /// The ticks to wait before pressing jump.
    pub jump_in: Option<u8>,
    pub air_jumps_left: u8,
    pub may_jump_again: bool,
    /// Whether it is the plain form of its launch: not cut short, with no air jump.
    pub plain: bool,
    /// Whether its head has hit a ceiling.
    pub bumped: bool,
    /// How many times it has been cut.
    pub obstacles: u8,
    pub spent_ladder: Option<i32>,
}

impl Front {
    pub fn ticks(&self) -> u16 {
        self.phase.until
    }
}

/// Spreads a front sideways by one tick, as far as walls and hazards allow.
#[inline(always)]
pub(super) fn widen(collider: &Collider<'_>, physics: &Physics, front: &mut Front, phase: &mut Phase) {
    let grounded = std::mem::take(&mut front.grounded);
    let (top_speed, acceleration) = physics.control(grounded);
    let coasts = physics.keep_momentum && !grounded;
    let push = |speed: Fixed| match speed > top_speed {
        true if coasts => speed,
        true => (speed - acceleration).max(top_speed),
        false => (speed + acceleration).min(top_speed),
    };
    front.speeds = [-push(-front.speeds[0]), push(front.speeds[1])];
    let Span { left, right } = front.span;
    let mut span = Span::new(left + front.speeds[0], right + front.speeds[1]);
    span = Span::new(span.left.min(span.right), span.right.max(span.left));
    if let Some(wall) = wall_ahead(collider, front.feet, right, span.right, 1) {
        if span.left >= wall {
            front.speeds = [0, 0];
        }
        (span, phase.max_x) = (Span::new(span.left.min(wall), wall), wall);
    }
    if let Some(wall) = wall_ahead(collider, front.feet, left, span.left, -1) {
        if span.right <= wall {
            front.speeds = [0, 0];
        }
        (span, phase.min_x) = (Span::new(wall, span.right.max(wall)), wall);
    }
    front.span = span;
}

/// Where a box moving from `x` to `to` in a direction is stopped, if it is.
#[inline(always)]
fn wall_ahead(collider: &Collider<'_>, feet: Fixed, x: Fixed, to: Fixed, direction: i32) -> Option<Fixed> {
    let leading = |x: Fixed| if direction > 0 { collider.columns(x).1 } else { collider.columns(x).0 };
    let column = (1..=(leading(to) - leading(x)) * direction)
        .map(|count| leading(x) + count * direction)
        .find(|&column| {
            let (level, (top, bottom)) = (collider.level, collider.rows(feet));
            let stopped_by_floor = || match level.tile([column, bottom]) {
                Tile::Floor(floor) => floor.height_facing(-direction) > (bottom + 1) * TILE - feet,
                _ => false,
            };
            !(0..level.width()).contains(&column)
                || level.any(Planes::FULL.or(Planes::HAZARD), Area::new((column, column), (top, bottom)))
                || level.uses(Planes::SHAPED)
                    && (level.any(Planes::SHAPED, Area::new((column, column), (top, bottom - 1)))
                        || stopped_by_floor())
        })?;
    Some(if direction > 0 {
        column * TILE - collider.half_width
    } else {
        (column + 1) * TILE + collider.half_width
    })
}
