use baddie::platformer::Motor;

use super::*;

#[test]
fn a_held_jump_rises_to_its_height_whatever_its_shape() {
    let shapes: [fn(&mut Body); 5] = [
        |body| body.jump_hold = 0.2,
        |body| (body.jump_hold, body.jump_curve) = (0.35, vec![1.5, 0.3, 0.0]),
        |body| (body.apex_gravity, body.apex_speed) = (Some(20.0), 5.0),
        |body| body.vertical_drag = 4.5,
        |body| body.fall_gravity = Some(200.0),
    ];
    for (shape, rate) in shapes.into_iter().flat_map(|shape| [10, 60, 240].map(|rate| (shape, rate))) {
        let mut puppet = Puppet { motor: Motor::new(&body(shape), rate).unwrap(), ..on_the_flat(shape) };
        assert_near(peak(&mut puppet, &[(JUMP, 2 * rate)]), 3.25, 0.04);
    }
}

#[test]
fn holding_powers_a_jump_until_release_and_no_later_press_resumes_it() {
    let mut puppet = on_the_flat(|body| body.jump_hold = 0.2);
    let [first, last, after] = velocities(&mut puppet, [(JUMP, 1), (JUMP, 11), (JUMP, 6)]).map(|[_, y]| y);
    assert_all_near([last, after], [first, first + 5.0]);
    puppet.hold(WAIT, 60);
    let speeds = velocities(&mut puppet, [(JUMP, 1), (WAIT, 3), (JUMP, 3)]);
    assert_all_near(speeds.map(|[_, y]| y - first), [0.0, 2.5, 5.0]);
}

#[test]
fn a_ceiling_ends_a_powered_jump() {
    let mut puppet = Puppet::new("# P #", &body(|body| body.jump_hold = 1.0));
    assert!(peak(&mut puppet, &[(JUMP, 15)]) > 0.1);
    assert_eq!(puppet.feet(), 2.0);
}

#[test]
fn a_curve_gives_the_speed_through_the_hold() {
    let mut puppet = on_the_flat(|body| (body.jump_hold, body.jump_curve) = (0.15, vec![0.5, 0.25]));
    let speeds = velocities(&mut puppet, [(JUMP, 1), (JUMP, 2), (JUMP, 2), (JUMP, 4)]).map(|[_, y]| y);
    assert_all_near(speeds, [1.0, 0.75, 0.5, 0.25].map(|share| share * speeds[0]));
}

#[test]
fn release_keeps_a_share_of_the_speed_up_to_a_limit() {
    let released = |cut, limit| {
        let mut puppet =
            on_the_flat(|body| (body.variable_jump, body.jump_cut, body.jump_cut_speed) = (true, cut, limit));
        velocities(&mut puppet, [(JUMP, 1), (WAIT, 1)]).map(|[_, y]| y)
    };
    let launch = released(0.5, None)[0];
    let gravity = 50.0 / 60.0;
    let kept =
        [(0.0, None), (0.8, None), (0.8, Some(4.0))].map(|(cut, limit)| released(cut, limit)[1] - gravity);
    assert_all_near(kept, [0.0, 0.8 * launch, -4.0]);
}

#[test]
fn gravity_differs_on_the_way_down_and_at_the_top() {
    let mut puppet = on_the_flat(|body| (body.fall_gravity, body.apex_gravity) = (Some(120.0), Some(6.0)));
    let mut pull_past = |speed: f32, intent| {
        puppet.hold(intent, 1);
        while puppet.velocity()[1] < speed {
            puppet.hold(intent, 1);
        }
        let before = puppet.velocity()[1];
        puppet.hold(intent, 1);
        (puppet.velocity()[1] - before) * 60.0
    };
    let pulls = [pull_past(-10.0, JUMP), pull_past(-1.0, JUMP), pull_past(0.0, WAIT), pull_past(2.0, JUMP)];
    assert_all_near(pulls, [50.0, 6.0, 120.0, 120.0]);
}

#[test]
fn vertical_drag_limits_a_fall() {
    let mut puppet = Puppet::new(&format!("P {}#", ". ".repeat(30)), &body(|body| body.vertical_drag = 10.0));
    assert_near(velocities(&mut puppet, [(WAIT, 90)])[0][1], 5.0, 0.02);
}

#[test]
fn an_air_jump_has_its_own_height() {
    let mut puppet = on_the_flat(|body| (body.air_jumps, body.air_jump_height) = (1, Some(1.0)));
    assert_near(peak(&mut puppet, &[(JUMP, 21), (WAIT, 1), (JUMP, 60)]), 4.25, 0.02);
}

#[test]
fn coyote_time_allows_a_late_jump_off_an_edge_only() {
    let coyote = body(|body| (body.coyote_time, body.air_jumps) = (0.1, 1));
    let air_jumps_left = |rows, leaving, late| {
        let mut puppet = Puppet::new(rows, &coyote);
        while puppet.state.footing() == baddie::Footing::Ground {
            puppet.hold(leaving, 1);
        }
        let [_, [_, y]] = velocities(&mut puppet, [(WAIT, late), (JUMP, 1)]);
        assert!(y < -17.0);
        puppet.state.air_jumps_left()
    };
    let ledge = "P... #... .... ####";
    assert_eq!([air_jumps_left(ledge, RIGHT, 5), air_jumps_left(ledge, RIGHT, 6)], [1, 0]);
    assert_eq!([air_jumps_left(ledge, JUMP, 1), air_jumps_left("P = . #", WAIT.with_drop(true), 1)], [0, 0]);
}

#[test]
fn a_committed_jump_keeps_its_course_past_a_wall_and_a_fall_has_none() {
    let knight = body(|body| body.committed_jump = true);
    let mut puppet = Puppet::new("........ ........ ........ ...##### P..##### ########", &knight);
    let speeds = velocities(&mut puppet, [(RIGHT, 20), (RIGHT.with_jump(true), 3), (LEFT, 15)]);
    assert_all_near(speeds.map(|[x, _]| x), [6.0, 0.0, 6.0]);
    let mut puppet = Puppet::new("P... #... .... .... .... ####", &knight);
    let speeds = velocities(&mut puppet, [(RIGHT, 8), (RIGHT, 8)]);
    assert_all_near(speeds.map(|[x, _]| x), [6.0, 0.0]);
}

#[test]
fn a_held_jump_can_skim_a_ceiling() {
    let is_aloft = |ends: bool| {
        let skimmer = body(|body| (body.jump_hold, body.ceiling_ends_hold) = (0.4, ends));
        let mut puppet = Puppet::new("# . P #", &skimmer);
        puppet.hold(JUMP, 24);
        puppet.velocity()[1] == 0.0 && puppet.state.cell().row == 1
    };
    assert_eq!([is_aloft(true), is_aloft(false)], [false, true]);
}
