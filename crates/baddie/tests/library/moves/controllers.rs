//! Jumps from the rules of real games, each against the body that describes it.

use baddie::platformer::Motor;

use super::*;

/// A game's upward speed on a tick, given the last one and whether the button is still held.
type Rule = fn(f32, u32, bool) -> f32;

/// Compares the rise and the time in the air, however long the button is held.
fn jumps_alike(rate: u32, rule: Rule, describe: fn(&mut Body)) {
    let real = |held: u32| {
        let mut height = 0.0;
        let mut speed = 0.0;
        let mut top = 0.0_f32;
        let mut tick = 0;
        while tick == 0 || height > 0.0 {
            speed = rule(speed, tick, tick < held);
            height += speed / rate as f32;
            (top, tick) = (top.max(height), tick + 1);
        }
        (top, tick)
    };
    let mut body = body(describe);
    body.jump_height = real(rate).0;
    for held in 1..rate {
        let mut puppet = Puppet { motor: Motor::new(&body, rate).unwrap(), ..on_the_flat(describe) };
        let mut top = 0.0_f32;
        let mut ticks = 0_u32;
        while ticks == 0 || puppet.feet() < 1.0 {
            puppet.hold(WAIT.with_jump(ticks < held), 1);
            (top, ticks) = (top.max(1.0 - puppet.feet()), ticks + 1);
        }
        let wanted = real(held);
        assert!(
            (top - wanted.0).abs() < 0.1 && ticks.abs_diff(wanted.1) <= 1,
            "{held}: {top} in {ticks} for {wanted:?}"
        );
    }
}

#[test]
fn a_jump_that_counts_down_against_drag() {
    let rule: Rule =
        |speed, tick, held| if held && tick < 7 { 3.56 * (7 - tick) as f32 } else { 0.85 * speed - 5.6 };
    jumps_alike(30, rule, |body| {
        (body.jump_hold, body.jump_curve) = (7.0 / 30.0, vec![1.0 / 7.0]);
        (body.gravity, body.vertical_drag, body.max_fall_speed) = (168.0, 4.5, 40.0);
    });
}

#[test]
fn a_jump_on_a_power_curve_with_a_speed_limit() {
    fn powered(tick: f32) -> f32 {
        3500.0 / 32.0 * (1.0 - ((tick + 1.0) / 21.0).powf(0.14))
    }
    let rule: Rule = |speed, tick, held| match held && tick < 21 {
        true => powered(tick as f32),
        false => (speed - 3400.0 / 32.0 / 60.0).clamp(-550.0 / 32.0, 550.0 / 32.0),
    };
    jumps_alike(60, rule, |body| {
        body.jump_hold = 0.35;
        body.jump_curve = (1..=16).map(|point| powered(1.25 * point as f32) / powered(0.0)).collect();
        (body.gravity, body.max_fall_speed) = (106.25, 17.2);
        (body.variable_jump, body.jump_cut, body.jump_cut_speed) = (true, 1.0, Some(19.0));
    });
}

#[test]
fn a_steady_jump_that_hangs_at_the_top() {
    let rule: Rule = |speed, tick, held| match held && tick < 12 {
        true => 13.1,
        false => (speed - if held && speed.abs() < 5.0 { 56.0 } else { 112.0 } / 60.0).max(-20.0),
    };
    jumps_alike(60, rule, |body| {
        (body.gravity, body.jump_hold, body.apex_gravity, body.apex_speed) = (112.0, 0.2, Some(56.0), 5.0);
    });
}
