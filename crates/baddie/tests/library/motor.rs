use baddie::platformer::{Body, Motor};
use baddie::{Death, Error, Footing, Intent, Level, Rng, Tile};
use baddie_testkit::bodies::{self, body, motor};
use baddie_testkit::levels::{random_cell, random_tile};
use baddie_testkit::overlap::overlapped;

use crate::support::{Puppet, assert_near};

const RIGHT: Intent = Intent::new(1.0, 0.0);
const LEFT: Intent = Intent::new(-1.0, 0.0);
const UP: Intent = Intent::new(0.0, -1.0);
const DOWN: Intent = Intent::new(0.0, 1.0);
const WAIT: Intent = Intent::new(0.0, 0.0);
const JUMP: Intent = WAIT.with_jump(true);
const FLAT: &str = ".P............................ ##############################";

/// The highest that the feet rise during these inputs.
pub fn peak(puppet: &mut Puppet, inputs: &[(Intent, u32)]) -> f32 {
    let start = puppet.feet();
    let ticks = inputs.iter().flat_map(|&(intent, ticks)| (0..ticks).map(move |_| intent));
    ticks.fold(0.0, |peak: f32, intent| {
        puppet.hold(intent, 1);
        peak.max(start - puppet.feet())
    })
}

#[test]
fn jumps_rise_to_their_height_at_any_gravity_and_tick_rate() {
    for (height, gravity, rate) in
        [(3.25, 50.0, 60), (0.1, 2000.0, 10), (1.0, 9.8, 240), (64.0, 500.0, 30), (3.0, 50.0, 144)]
    {
        let jumper = body(|body| (body.jump_height, body.gravity) = (height, gravity));
        let mut puppet = Puppet { motor: Motor::new(&jumper, rate).unwrap(), ..Puppet::new(FLAT, &jumper) };
        let peak = peak(&mut puppet, &[(JUMP, 4 * rate)]);
        assert!((height - 1e-4..=height * 1.01).contains(&peak), "{peak} for {height}");
    }
}

#[test]
fn a_held_button_jumps_once() {
    let mut puppet = Puppet::new(FLAT, &Body::default());
    puppet.hold(JUMP, 50);
    assert_eq!(peak(&mut puppet, &[(JUMP, 50)]), 0.0);
}

#[test]
fn letting_go_cuts_only_a_variable_jump() {
    let tap = [(JUMP, 1), (WAIT, 60)];
    assert_near(peak(&mut Puppet::new(FLAT, &Body::default()), &tap), 3.25, 0.01);
    let variable = body(|body| body.variable_jump = true);
    assert_near(peak(&mut Puppet::new(FLAT, &variable), &tap), 1.0, 0.05);
    assert_near(peak(&mut Puppet::new(FLAT, &variable), &[(JUMP, 60)]), 3.25, 0.01);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut puppet = Puppet::new(FLAT, &body(|body| body.air_jumps = 1));
    let three_tries = [(JUMP, 21), (WAIT, 1), (JUMP, 21), (WAIT, 1), (JUMP, 21), (WAIT, 60)];
    assert_near(peak(&mut puppet, &three_tries), 6.5, 0.02);
    assert_near(peak(&mut puppet, &three_tries), 6.5, 0.02);
}

#[test]
fn speeds_follow_the_axis_on_the_ground_and_in_the_air() {
    let mut puppet = Puppet::new(FLAT, &body(|body| (body.run_speed, body.air_speed) = (8.0, Some(3.0))));
    for (intent, speed) in [
        (RIGHT, 8.0),
        (Intent::new(0.25, 0.0), 2.0),
        (Intent::new(f32::NAN, 0.0), 0.0),
        (Intent::new(9.0, 0.0), 8.0),
        (RIGHT.with_jump(true), 3.0),
    ] {
        puppet.hold(intent, 2);
        assert_near(puppet.velocity()[0], speed, 0.01);
    }
}

#[test]
fn acceleration_is_also_braking_and_differs_in_the_air() {
    let mut puppet =
        Puppet::new(FLAT, &body(|body| (body.acceleration, body.air_acceleration) = (Some(4.0), Some(12.0))));
    for (intent, ticks, speed) in [(RIGHT, 60, 4.0), (WAIT, 30, 2.0), (RIGHT.with_jump(true), 10, 4.0)] {
        puppet.hold(intent, ticks);
        assert_near(puppet.velocity()[0], speed, 0.02);
    }
}

#[test]
fn kept_momentum_yields_only_to_reversing_or_speeding_up() {
    let mut puppet =
        Puppet::new(FLAT, &body(|body| (body.keep_momentum, body.air_speed) = (true, Some(2.0))));
    let steps =
        [(RIGHT, 6.0), (JUMP, 6.0), (RIGHT, 6.0), (Intent::new(-0.5, 0.0), -1.0), (LEFT, -2.0), (WAIT, -2.0)];
    for (intent, speed) in steps {
        puppet.hold(intent, 3);
        assert_near(puppet.velocity()[0], speed, 0.01);
    }
}

#[test]
fn a_fall_tops_out_and_ends_in_the_pit() {
    let mut puppet = Puppet::new(&format!("P {}", ". ".repeat(20)), &body(|body| body.max_fall_speed = 9.0));
    assert_eq!(puppet.hold(WAIT, 6), None);
    assert_near(puppet.velocity()[1], 5.0, 0.01);
    assert_eq!(puppet.hold(WAIT, 60), None);
    assert_near(puppet.velocity()[1], 9.0, 0.01);
    assert_eq!(puppet.hold(WAIT, 120), Some(Death::Pit));
}

#[test]
fn the_sides_are_walls_even_above_the_level() {
    let mut puppet = Puppet::new("P. ##", &Body::default());
    puppet.hold(RIGHT.with_jump(true), 20);
    assert!(puppet.x() == 1.625 && puppet.feet() < -2.0);
}

#[test]
fn hazards_kill_on_overlap_but_not_along_an_edge() {
    let mut puppet = Puppet::new("^^^. P..^ ####", &body(|body| body.height = 1.0));
    assert_eq!(puppet.hold(RIGHT, 21), None);
    assert_eq!(puppet.hold(RIGHT, 1), Some(Death::Hazard));
}

#[test]
fn one_way_platforms_hold_from_above_until_dropped_through() {
    for (drop_through, ends_at) in [(true, 3.0), (false, 1.0)] {
        let mut puppet = Puppet::new(". = P #", &body(|body| body.drop_through = drop_through));
        puppet.hold(JUMP, 60);
        assert_eq!(puppet.feet(), 1.0);
        puppet.hold(WAIT.with_drop(true), 1);
        puppet.hold(WAIT, 40);
        assert_eq!(puppet.feet(), ends_at);
    }
}

#[test]
fn ladders_are_climbed_at_their_speed_and_their_tops_stood_on() {
    let rows = "... #H# .H. .H. PH. ###";
    let mut puppet = Puppet::new(rows, &Body::default());
    // Off centre, so that the ladder has to line it up with the hole.
    puppet.hold(RIGHT, 7);
    puppet.hold(UP, 15);
    puppet.hold(WAIT, 30);
    assert_near(puppet.feet(), 4.0, 0.001);
    puppet.hold(UP, 90);
    assert_eq!((puppet.feet(), puppet.state.footing()), (1.0, Footing::Ground));
    puppet.hold(DOWN, 90);
    assert_eq!((puppet.feet(), puppet.state.footing()), (5.0, Footing::Ground));

    let mut puppet = Puppet::new(rows, &body(|body| body.climb_speed = 0.0));
    puppet.hold(RIGHT, 10);
    assert_eq!(peak(&mut puppet, &[(UP, 30)]), 0.0);
}

#[test]
fn a_ladder_cannot_be_retaken_after_jumping_from_it() {
    let mut puppet = Puppet::new(&format!("{} PH ##", ".H ".repeat(9)), &Body::default());
    puppet.hold(RIGHT, 10);
    puppet.hold(UP, 15);
    puppet.hold(JUMP, 10);
    puppet.hold(UP, 10);
    assert_eq!(puppet.state.footing(), Footing::Air);
}

#[test]
fn slopes_are_walked_up_and_down_without_leaving_the_ground() {
    for width in [0.2, 0.75, 1.0, 2.5] {
        let mut puppet = Puppet::new(
            r"............... ......./\...... ....../##\..... ..P../####\.... ###############",
            &body(|body| body.width = width),
        );
        let mut highest = puppet.feet();
        for _ in 0..110 {
            puppet.hold(RIGHT, 1);
            assert_eq!(puppet.state.footing(), Footing::Ground);
            highest = highest.min(puppet.feet());
        }
        assert_eq!((highest, puppet.feet()), (1.0, 4.0));
        assert_near(puppet.x(), 13.5, 0.01);
    }
}

#[test]
fn a_low_block_stops_a_walk_at_any_speed() {
    for run_speed in [1.0, 6.0, 200.0] {
        let mut puppet = Puppet::new("P... ####", &body(|body| body.run_speed = run_speed));
        puppet.level.set([2, 0], Tile::floor(0.25, 0.25)).unwrap();
        puppet.hold(RIGHT, 120);
        assert_eq!((puppet.x(), puppet.feet()), (1.625, 1.0));
    }
}

#[test]
fn steep_ground_stops_a_walk_and_sheds_a_body_that_cannot_jump_from_it() {
    let careful = body(|body| body.max_slope = 30.0);
    let mut puppet = Puppet::new("P./# ####", &careful);
    puppet.hold(RIGHT, 60);
    assert_eq!((puppet.x(), puppet.feet()), (1.625, 1.0));
    puppet.level.set([2, 0], Tile::floor(0.0, 0.5)).unwrap();
    puppet.hold(RIGHT, 60);
    assert_eq!(puppet.feet(), 0.5);

    let mut puppet = Puppet::new("..P.. .../# ../## ./### #####", &careful);
    puppet.hold(WAIT, 16);
    assert_eq!(peak(&mut puppet, &[(JUMP, 60)]), 0.0);
    assert_eq!((puppet.feet(), puppet.state.footing()), (4.0, Footing::Ground));
}

#[test]
fn no_speed_passes_through_a_tile() {
    let bullet = body(|body| {
        (body.width, body.height, body.run_speed, body.climb_speed) = (0.05, 0.05, 200.0, 200.0);
        (body.jump_height, body.gravity, body.max_fall_speed) = (64.0, 2000.0, 200.0);
    });
    let fast = |rows: &str| Puppet { motor: Motor::new(&bullet, 10).unwrap(), ..Puppet::new(rows, &bullet) };
    let mut puppet = fast("....... #...... ....... P..#... =......  ....... #######");
    assert_near(peak(&mut puppet, &[(JUMP, 1)]), 1.95, 0.001);
    puppet.hold(WAIT, 3);
    puppet.hold(RIGHT, 1);
    assert_near(puppet.x(), 2.975, 0.001);
    assert_eq!(fast("P..^.... ########").hold(RIGHT, 1), Some(Death::Hazard));
    assert_eq!(fast("P . . ^ . . #").hold(WAIT, 1), Some(Death::Hazard));
}

#[test]
fn random_input_never_puts_a_living_body_inside_terrain() {
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let mut level = Level::new(14, 12).unwrap();
        (0..50).for_each(|_| level.set(random_cell(&mut rng, &level), random_tile(&mut rng)).unwrap());
        (0..14).for_each(|column| level.set([column, 11], Tile::Solid).unwrap());
        let mut wild = bodies::random(&mut rng);
        if seed % 4 == 0 {
            (wild.run_speed, wild.climb_speed, wild.gravity, wild.max_fall_speed) =
                (150.0, 90.0, 1500.0, 200.0);
        }
        let motor = motor(&wild);
        let mut state = None;
        let mut intent = Intent::default();
        for _ in 0..1500 {
            state = state.or_else(|| motor.place(&level, random_cell(&mut rng, &level)).ok());
            let Some(body) = &mut state else { continue };
            if rng.below(8) == 0 {
                let mut axis = || [-1.0, 0.0, 1.0, rng.unit() - 0.5][rng.below(4) as usize];
                intent =
                    Intent::new(axis(), axis()).with_jump(rng.below(3) == 0).with_drop(rng.below(6) == 0);
            }
            match motor.step(&level, body, intent) {
                Some(_) => state = None,
                None => assert_eq!(overlapped(&level, &motor.observe(body)), None, "seed {seed}"),
            }
        }
    }
}

#[test]
fn placing_centres_a_body_or_moves_it_just_enough() {
    let level: Level = "#..../\n#.../#\n######".parse().unwrap();
    let wide = motor(&body(|body| body.width = 1.5));
    let placed = |cell: [i32; 2]| {
        wide.place(&level, cell).map(|state| <[f32; 2]>::from(wide.observe(&state).position()))
    };
    assert_eq!(placed([2, 1]), Ok([2.5, 1.5625]));
    assert_eq!(placed([1, 1]), Ok([1.75, 1.5625]));
    assert_eq!(placed([4, 1]), Ok([4.5, 0.3125]));
    assert!(matches!(placed([0, 1]), Err(Error::InsideWall { .. })));
    assert!(matches!(placed([-1, i32::MAX]), Err(Error::OutsideLevel { .. })));
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let bad = [
        ("gravity", body(|body| body.gravity = 0.0)),
        ("width", body(|body| body.width = -1.0)),
        ("run_speed", body(|body| body.run_speed = f32::NAN)),
        ("jump_height", body(|body| body.jump_height = 1e30)),
        ("acceleration", body(|body| body.acceleration = Some(f32::INFINITY))),
        ("jump_height", body(|body| (body.jump_height, body.gravity) = (30.0, 1.0))),
        ("air_jumps", body(|body| body.air_jumps = u32::MAX)),
    ];
    for (key, body) in bad {
        let error = Motor::new(&body, 60).unwrap_err();
        assert_eq!(error.key(), Some(key));
        assert!(error.to_string().contains(key) && error.to_string().contains("use a number from"));
    }
    assert_eq!(Motor::new(&Body::default(), 0).unwrap_err().key(), Some("tick_rate"));
}
