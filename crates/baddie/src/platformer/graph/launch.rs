//! The ways to leave the ground or a ladder: jump, drop, walk or climb off, or run up and jump.

use super::flights::Start;
use super::ground::Terrain;
use super::script::{Buttons, Phase, RUN_UP, Script};
use super::spans::Extent;
use super::spots::Side;
use super::survey::inset;
use super::sweep::Sweep;
use crate::fixed::{Fixed, HALF};
use crate::platformer::BodyState;
use crate::platformer::collider::last_where;
use crate::{Footing, Intent};

/// Starts a front for each way to leave.
pub(super) fn launch(sweep: &mut Sweep, terrain: &Terrain<'_>, start: &Start, seen: &mut Extent) {
    let (body, physics) = (&start.body, &terrain.motor.physics);
    let at_once = Phase::free(0, Buttons::default());

    if body.footing == Footing::Air {
        return sweep.launch(body, at_once, Buttons::NONE.with(Buttons::JUMP, body.jump_held));
    }
    if physics.jump_speed > 0 && !body.jump_held {
        sweep.launch(body, at_once, Buttons::JUMP);
    }
    let on_platform = || terrain.motor.collider(terrain.level).ground(body.x, body.feet, 0, false).is_none();
    if body.footing == Footing::Ladder || physics.drop_through && on_platform() {
        sweep.launch(body, at_once, Buttons::DROP);
    }
    let Some(spot) = start.spot.map(|spot| &terrain.spots[spot]) else { return };
    for direction in [-1, 1] {
        if body.footing == Footing::Ladder {
            climb_off(sweep, terrain, body, direction, seen);
        }
        if terrain.gaits.sluggish && body.vx == 0 && body.footing == Footing::Ground && physics.jump_speed > 0
        {
            run_up(sweep, terrain, body, direction, seen);
        }
        if spot.side(direction) == Side::Lip && body.vx * direction >= 0 {
            let collider = terrain.motor.collider(terrain.level);
            let has_ground = |x: Fixed| collider.ground(x, spot.feet, 0, true).is_some();
            let edge = last_where(spot.x, spot.x + direction * (inset(physics) + 2), has_ground) + direction;
            walk_off(sweep, terrain, body, edge, direction * RUN_UP);
            // Creeping up to the edge is the only way into a hole that the body just fits.
            if terrain.gaits.has_inertia() && body.vx == 0 {
                walk_off(sweep, terrain, body, edge, edge);
            }
        }
    }
}

/// Runs from rest and jumps on the last tick of ground, if that comes before top speed. A run
/// from a known state needs no window and no rounding of speed, so it gets the most from a
/// short runway.
fn run_up(sweep: &mut Sweep, terrain: &Terrain<'_>, from: &BodyState, direction: i32, seen: &mut Extent) {
    let (mut body, lead_in) = (*from, |ticks: u16| Phase::toward(ticks, direction * RUN_UP));
    for ticks in 0..1000 {
        let mut next = body;
        let death = terrain.motor.step(terrain.level, &mut next, Intent::new(direction as f32, 0.0));
        seen.add(next.x, next.feet);
        if death.is_some() || next.footing == Footing::Air {
            return sweep.launch(&body, lead_in(ticks), Buttons::JUMP);
        }
        if next.vx.abs() <= body.vx.abs() {
            return;
        }
        body = next;
    }
}

/// Heads for `aim`, and starts a sweep on the tick that would reach `edge`.
fn walk_off(sweep: &mut Sweep, terrain: &Terrain<'_>, from: &BodyState, edge: Fixed, aim: Fixed) {
    let (mut body, script) = (*from, Script { phases: &[], aim, grabs: false });
    for ticks in 0..1000 {
        let mut next = body;
        terrain.motor.step(terrain.level, &mut next, script.intent(&terrain.motor.physics, &body, 0));
        if next.footing == Footing::Air || (next.x - edge).signum() != (from.x - edge).signum() {
            return sweep.launch(&body, Phase::toward(ticks, aim), Buttons::default());
        }
        body = next;
    }
}

/// Climbs down and sideways off the foot of a hanging ladder. That starts the fall already clear of
/// whatever hangs beside it, which letting go does not.
fn climb_off(sweep: &mut Sweep, terrain: &Terrain<'_>, from: &BodyState, direction: i32, seen: &mut Extent) {
    let collider = terrain.motor.collider(terrain.level);
    if collider.on_ladder(from.x, from.feet + HALF) {
        return;
    }
    let mut body = *from;
    for ticks in 1..1000 {
        let death = terrain.motor.step(terrain.level, &mut body, Intent::new(direction as f32, 1.0));
        seen.add(body.x, body.feet);
        if death.is_none() && body.footing == Footing::Air && !collider.on_ladder(from.x, body.feet) {
            let buttons = Buttons::CLIMB_DOWN;
            sweep.launch(&body, Phase { buttons, ..Phase::toward(ticks, direction * RUN_UP) }, Buttons::NONE);
        }
        if death.is_some() || body.footing != Footing::Ladder {
            return;
        }
    }
}
