use baddie::Footing;

use super::*;

fn dasher(body: &mut Body) {
    (body.dash_speed, body.dash_time, body.dash_cooldown) = (30.0, 0.1, 0.2);
}

/// How far these inputs move it sideways.
fn travel(puppet: &mut Puppet, inputs: &[(Intent, u32)]) -> f32 {
    let start = puppet.x();
    inputs.iter().for_each(|&(intent, ticks)| _ = puppet.hold(intent, ticks));
    puppet.x() - start
}

#[test]
fn a_dash_goes_the_way_of_the_stick_or_else_the_way_last_steered() {
    let mut puppet = on_the_flat(dasher);
    assert_near(travel(&mut puppet, &[(DASH, 60), (WAIT, 1)]), 3.0, 0.01);
    assert_near(travel(&mut puppet, &[(LEFT, 1), (WAIT, 9), (DASH, 1), (WAIT, 30)]), -3.1, 0.01);
    assert_near(travel(&mut puppet, &[(RIGHT.with_dash(true), 1), (LEFT, 5), (WAIT, 30)]), 3.0, 0.01);
}

#[test]
fn a_dash_is_level_and_ends_at_the_top_speed() {
    let mut puppet =
        on_the_flat(|body| (body.dash_speed, body.acceleration, body.air_jumps) = (30.0, Some(10.0), 1));
    puppet.hold(JUMP, 5);
    let feet = puppet.feet();
    let speeds = velocities(&mut puppet, [(DASH, 1), (JUMP, 7), (WAIT, 1)]);
    assert_eq!(puppet.feet(), feet);
    assert_all_near(speeds.map(|[x, _]| x), [30.0, 30.0, 6.0]);
}

#[test]
fn the_cooldown_runs_from_the_end_of_a_dash() {
    let twice = |wait| travel(&mut on_the_flat(dasher), &[(DASH, 6), (WAIT, wait), (DASH, 30)]);
    assert_all_near([twice(11), twice(12)], [3.0, 6.0]);
}

#[test]
fn air_dashes_are_counted_and_come_back_on_landing() {
    for count in 0..3 {
        let mut puppet = on_the_flat(|body| {
            dasher(body);
            (body.dash_cooldown, body.air_dashes) = (0.0, count);
        });
        let flight = [vec![(JUMP, 20)], [(DASH, 6), (WAIT, 1)].repeat(3), vec![(WAIT, 60)]].concat();
        assert_all_near([(); 2].map(|()| travel(&mut puppet, &flight)), [3.0 * count as f32; 2]);
    }
}

#[test]
fn a_wall_ends_a_dash_and_a_ladder_does_not() {
    let mut puppet = Puppet::new("... P.# ###", &body(dasher));
    assert_near(travel(&mut puppet, &[(DASH, 3)]), 1.125, 0.001);
    assert!(velocities(&mut puppet, [(JUMP, 1)])[0][1] < 0.0);

    let mut puppet = Puppet::new(".HHHHHH PHHHHHH #######", &body(dasher));
    let up = Intent::new(0.0, -1.0);
    puppet.hold(RIGHT, 10);
    puppet.hold(up, 5);
    assert_eq!(puppet.state.footing(), Footing::Ladder);
    assert_near(travel(&mut puppet, &[(up.with_dash(true), 6)]), 3.0, 0.01);
}
