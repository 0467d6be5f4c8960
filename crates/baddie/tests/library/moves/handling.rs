use baddie::Footing;
use baddie::platformer::Steering;

use super::*;

#[test]
fn digital_steering_rounds_both_axes() {
    let mut puppet = on_the_flat(|body| body.steering = Steering::Digital);
    let inputs = [0.49, 0.5, -0.7, f32::NAN].map(|x| (Intent::new(x, 0.0), 1));
    assert_all_near(velocities(&mut puppet, inputs).map(|[x, _]| x), [0.0, 6.0, -6.0, 0.0]);

    let mut puppet = Puppet::new(".H .H PH ##", &body(|body| body.steering = Steering::Digital));
    puppet.hold(RIGHT, 10);
    puppet.hold(Intent::new(0.0, -0.6), 2);
    assert_eq!(puppet.state.footing(), Footing::Ladder);
    assert_near(puppet.velocity()[1], -4.0, 0.01);
}

#[test]
fn braking_and_turning_have_rates_of_their_own() {
    let mut puppet = on_the_flat(|body| {
        (body.acceleration, body.braking, body.turn_acceleration) = (Some(30.0), Some(6.0), Some(120.0));
        (body.air_acceleration, body.air_braking, body.air_turn_acceleration) =
            (Some(12.0), Some(0.0), Some(60.0));
    });
    let ground = velocities(&mut puppet, [(RIGHT, 10), (WAIT, 10), (LEFT, 1), (LEFT, 3), (RIGHT, 60)]);
    assert_all_near(ground.map(|[x, _]| x), [5.0, 4.0, 2.0, -1.0, 6.0]);
    let air = velocities(&mut puppet, [(JUMP, 10), (LEFT, 3), (RIGHT, 5)]);
    assert_all_near(air.map(|[x, _]| x), [6.0, 3.0, 4.0]);
}

#[test]
fn a_sharp_turn_gives_no_flying_start() {
    let mut puppet =
        on_the_flat(|body| (body.acceleration, body.turn_acceleration) = (Some(30.0), Some(1e5)));
    assert_all_near(velocities(&mut puppet, [(RIGHT, 60), (LEFT, 1)]).map(|[x, _]| x), [6.0, -0.5]);
}

#[test]
fn drag_eases_toward_a_speed_and_back_to_rest() {
    let mut puppet = on_the_flat(|body| {
        (body.run_speed, body.acceleration, body.braking, body.drag) = (20.0, Some(30.0), Some(0.0), 6.0);
    });
    let speeds = velocities(&mut puppet, [(RIGHT, 10), (RIGHT, 120), (WAIT, 10), (WAIT, 120)]);
    let left = 0.9_f32.powi(10);
    assert_all_near(speeds.map(|[x, _]| x), [5.0 * (1.0 - left), 5.0, 5.0 * left, 0.0]);
    assert_eq!(puppet.velocity(), [0.0; 2]);
}

#[test]
fn air_drag_acts_only_in_the_air() {
    let mut puppet =
        on_the_flat(|body| (body.acceleration, body.keep_momentum, body.air_drag) = (Some(6.0), true, 6.0));
    let speeds = velocities(&mut puppet, [(RIGHT, 90), (JUMP, 10)]);
    assert_all_near(speeds.map(|[x, _]| x), [6.0, 6.0 * 0.9_f32.powi(10)]);
}
