use super::*;

/// A body in mid-air, against a wall on its right: tiles, or else the level's side.
fn at_a_wall(wall: &str, change: impl FnOnce(&mut Body)) -> Puppet {
    let row = format!("........{wall} ");
    let mut puppet =
        Puppet::new(&format!("{}.......P{wall} {}", row.repeat(6), row.repeat(20)), &body(change));
    puppet.hold(RIGHT, 2);
    puppet
}

fn wall_jumper(body: &mut Body) {
    (body.wall_jump_height, body.wall_jump_speed, body.wall_jump_lock) = (2.0, 9.0, 0.1);
}

#[test]
fn a_body_slides_only_while_it_steers_into_a_wall() {
    let mut puppet = at_a_wall("#", |body| body.wall_slide_speed = Some(2.0));
    let speeds = velocities(&mut puppet, [(RIGHT, 30), (WAIT, 6), (RIGHT, 1), (LEFT, 6)]);
    assert_all_near(speeds.map(|[_, y]| y), [2.0, 7.0, 2.0, 7.0]);
}

#[test]
fn a_wall_jump_rises_and_pushes_away_with_no_steering_for_a_time_whatever_the_margin() {
    for margin in [0.0, 0.1] {
        let change = |body: &mut Body| {
            wall_jumper(body);
            body.margin = margin;
        };
        let puppet = || at_a_wall("#", change);
        assert_near(peak(&mut puppet(), &[(JUMP, 40)]), 2.0, 0.01);
        let speeds = velocities(&mut puppet(), [(RIGHT.with_jump(true), 6), (RIGHT, 1)]);
        assert_all_near(speeds.map(|[x, _]| x), [-9.0, 6.0]);
    }
}

#[test]
fn a_wall_jump_needs_a_wall_and_saves_the_air_jump() {
    let mut puppet = at_a_wall("#", wall_jumper);
    puppet.hold(LEFT, 1);
    assert_eq!(peak(&mut puppet, &[(JUMP, 10)]), 0.0);
    let mut puppet = at_a_wall("#", |body| (body.wall_jump_height, body.air_jumps) = (2.0, 1));
    assert_near(peak(&mut puppet, &[(JUMP, 40)]), 2.0, 0.01);
    assert_eq!(puppet.state.air_jumps_left(), 1);
}

#[test]
fn the_levels_sides_cannot_be_jumped_from() {
    assert_eq!(peak(&mut at_a_wall("", wall_jumper), &[(JUMP, 10)]), 0.0);
}

#[test]
fn a_grab_delay_ignores_a_wall_after_a_jump_and_then_stops_the_rise() {
    let mut puppet = Puppet::new(
        ".# .# .# .# .# P# ##",
        &body(|body| {
            (body.width, body.wall_jump_height) = (1.0, 1.0);
            (body.wall_slide_speed, body.wall_grab_delay) = (Some(2.0), Some(0.1));
        }),
    );
    let leap = RIGHT.with_jump(true);
    let [launch, rest @ ..] =
        velocities(&mut puppet, [(leap, 1), (RIGHT, 1), (leap, 4), (RIGHT, 1), (RIGHT, 6)]).map(|[_, y]| y);
    assert_all_near(rest, [launch + 50.0 / 60.0, launch + 250.0 / 60.0, 2.0, 2.0]);
}
