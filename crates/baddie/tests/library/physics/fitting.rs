//! Bodies fitted to logs of play, clean and otherwise.

use baddie::platformer::{Body, Fit, Fitter, Motion, PlayStep, Steering, Unfit, Unseen};
use baddie::{Error, Footing, Level, ParamValue, Params, Rng, Units, Vec2};
use baddie_testkit::bodies::{self, motor};
use baddie_testkit::games::aimless::{Player, START, room};
use baddie_testkit::games::arcade::{Game, Kind};
use baddie_testkit::games::{Boxes, Controller};

const SIZE: [f32; 2] = [0.75, 0.875];

/// Aimless play with the built-in motor. `meddle` may move the body before each step.
fn play(
    body: &Body,
    seed: u64,
    mut meddle: impl FnMut(f64, baddie::Observation) -> Option<baddie::Observation>,
) -> Vec<PlayStep> {
    let room = room();
    let motor = motor(body);
    let mut state = motor.place(&room, START).unwrap();
    Player::new(seed, body.steering == Steering::Analog).play(90.0, |row| {
        meddle(row.time, motor.observe(&state)).iter().for_each(|seen| motor.adopt(&mut state, seen));
        row.position = motor.observe(&state).position();
        motor.step(&room, &mut state, row.intent);
        1.0 / 60.0
    })
}

fn fit_in(level: &Level, units: Units, size: [f32; 2], log: &[PlayStep]) -> Result<Fit, Error> {
    let mut fitter = Fitter::new(size, units)?;
    log.iter().for_each(|&step| fitter.push(step));
    fitter.fit(level)
}

fn fit(log: &[PlayStep]) -> Fit {
    fit_in(&room(), Units::default(), SIZE, log).unwrap()
}

#[track_caller]
fn assert_alike(fitted: &Body, truth: &Body, share: f32, except: &[&str]) {
    for (own, wanted) in fitted.list().into_iter().zip(truth.list()) {
        let is_alike = match (&own.value, &wanted.value) {
            (ParamValue::Number(a), ParamValue::Number(b)) => (a - b).abs() <= share * b,
            (a, b) => a == b,
        };
        let is_free = own.key == "margin" || except.contains(&own.key);
        assert!(is_alike || is_free, "{} is {:?}, not {:?}, in {fitted:?}", own.key, own.value, wanted.value);
    }
}

#[test]
fn the_motors_own_bodies_are_recovered_key_for_key() {
    let walls = bodies::body(|body| {
        (body.steering, body.fall_gravity, body.wall_slide_speed) =
            (Steering::Digital, Some(80.0), Some(3.0));
        (body.wall_jump_height, body.wall_jump_speed, body.wall_jump_lock) = (2.5, 8.0, 0.2);
    });
    let dash = bodies::body(|body| (body.dash_speed, body.dash_time, body.jump_hold) = (20.0, 0.2, 0.15));
    let heavy_hops =
        bodies::body(|body| (body.release_gravity, body.fall_gravity) = (Some(120.0), Some(80.0)));
    for (seed, truth) in (1..).zip([Body::default(), bodies::modern(), walls, dash, heavy_hops]) {
        let fit = fit(&play(&truth, seed, |_, _| None));
        // It promises only the shortest wait that it saw.
        assert_alike(&fit.body, &truth, 0.02, &["dash_cooldown", "climb_speed"]);
        assert_eq!(fit.body.climb_speed, if fit.unseen.contains(&Unseen::Ladder) { 0.0 } else { 4.0 });
        assert!(fit.body.dash_cooldown >= truth.dash_cooldown && fit.error < 0.05, "{fit:?}");
        assert_eq!((fit.tick_rate, fit.is_steady, fit.lag, fit.body.margin), (60, true, 0, 0.01));
    }
}

#[test]
fn each_games_tick_rate_lag_and_moves_are_found() {
    for kind in Kind::ALL.into_iter().chain(Kind::FURTHER) {
        let game = Game::new(kind, 1);
        let fit = game.fit(&game.practise(40.0, 1)).unwrap();
        let lag = u32::from(kind == Kind::Skid) + 2 * u32::from(kind == Kind::Force);
        assert_eq!((fit.tick_rate, fit.lag), (game.tick_rate(), lag), "{kind:?}");
        let Body { wall_jump_height, dash_speed, air_jumps, steering, committed_jump, .. } = fit.body;
        assert_eq!(committed_jump, kind == Kind::Knight);
        let moves = [wall_jump_height > 0.0, dash_speed > 0.0, air_jumps > 0, steering == Steering::Analog];
        assert_eq!(
            moves,
            [Kind::Wall, Kind::Dash, Kind::Ease, Kind::Ease].map(|has| kind == has),
            "{kind:?}"
        );
        assert!(fit.error < 0.25, "{kind:?}: {}", fit.error);
    }
}

#[test]
fn a_jump_that_skims_ceilings_is_told_from_one_that_does_not() {
    for ends in [true, false] {
        let truth = bodies::body(|body| {
            (body.jump_hold, body.jump_height, body.ceiling_ends_hold) = (0.35, 4.5, ends)
        });
        assert_eq!(fit(&play(&truth, 1, |_, _| None)).body.ceiling_ends_hold, ends);
    }
}

#[test]
fn air_resistance_is_not_taken_for_a_cut_jump() {
    for seed in 0..6 {
        let game = Game::new(Kind::Drag, seed);
        let body = game.fit(&game.practise(60.0, seed)).unwrap().body;
        assert!(body.vertical_drag > 3.0 && body.release_gravity.is_none() && body.margin < 0.02, "{body:?}");
    }
}

#[test]
fn respawns_knocks_pauses_and_ragged_clocks_change_nothing() {
    let truth = bodies::modern();
    let mut rng = Rng::new(1);
    let home = motor(&truth).observe(&motor(&truth).place(&room(), START).unwrap());
    let is_due = |time: f64, every: u32| (time * 60.0).round() as u32 % every == every - 1;
    let respawns = play(&truth, 2, |time, _| is_due(time, 500).then_some(home));
    let knocks = play(&truth, 2, |time, seen| {
        let velocity = [20.0 * rng.unit() - 10.0, -12.0 * rng.unit()];
        is_due(time, 350).then(|| seen.with_velocity(velocity).with_footing(Footing::Air))
    });
    let clean = play(&truth, 2, |_, _| None);
    let retimed = |time: &mut dyn FnMut(f64) -> f64| {
        let step = |&(mut step): &PlayStep| {
            step.time = time(step.time);
            step
        };
        Vec::from_iter(clean.iter().map(step))
    };
    let gaps = retimed(&mut |time| time + 3.0 * (time / 11.0).floor());
    let rounded = retimed(&mut |time| (time * 100.0).round() / 100.0);
    let ragged = retimed(&mut |time| time + 0.008 * f64::from(rng.unit()));
    let frozen = Vec::from_iter(
        clean.iter().flat_map(|&step| vec![step; if is_due(step.time, 700) { 200 } else { 1 }]),
    );
    let mut still = frozen.clone();
    (0..).zip(&mut still).for_each(|(index, step)| step.time = f64::from(index) / 60.0);
    let twice = [&clean[..2700], &clean[..2700]].concat();
    for (index, log) in [respawns, knocks, gaps, rounded, ragged, frozen, still, twice].iter().enumerate() {
        let fit = fit(log);
        assert_eq!((fit.tick_rate, fit.is_steady, fit.body.margin), (60, true, 0.01), "log {index}");
        // Not every one of them finds the ladder.
        assert_alike(&fit.body, &truth, 0.02, &["climb_speed"]);
    }
}

#[test]
fn uneven_steps_give_the_body_that_even_ones_do() {
    let room = room();
    let controller = Controller { body: bodies::modern(), ..Controller::default() };
    let mut rng = Rng::new(1);
    let [even, uneven] = [false, true].map(|is_uneven| {
        let mut motion = Motion::new([START.centre().x, 17.0 - SIZE[1] / 2.0]);
        fit(&Player::new(3, true).play(90.0, |row| {
            let seconds =
                if is_uneven { 1.0 / 144.0 + rng.unit() * (1.0 / 30.0 - 1.0 / 144.0) } else { 1.0 / 60.0 };
            row.position = motion.position;
            controller.step(&room, &Boxes, &mut motion, row.intent, seconds);
            seconds.into()
        }))
    });
    assert_eq!([even.is_steady, uneven.is_steady], [true, false]);
    assert_alike(&uneven.body, &even.body, 0.06, &["climb_speed"]);
}

#[test]
fn it_says_what_it_never_saw() {
    let truth = bodies::modern();
    let room = room();
    let motor = motor(&truth);
    let mut state = motor.place(&room, START).unwrap();
    let step = |tick: u32| {
        let intent = baddie::Intent::new([1.0, -1.0][tick as usize / 45 % 2], 0.0).with_jump(tick % 100 < 60);
        let step = PlayStep::new(f64::from(tick) / 60.0, motor.observe(&state).position(), intent);
        motor.step(&room, &mut state, intent);
        step
    };
    let timid = fit(&Vec::from_iter((0..1800).map(step)));
    for unseen in
        [Unseen::ShortHop, Unseen::AirJump, Unseen::Dash, Unseen::Drop, Unseen::Ladder, Unseen::PartialStick]
    {
        assert!(timid.unseen.contains(&unseen), "{unseen:?} in {:?}", timid.unseen);
    }
    assert!(!timid.body.variable_jump && timid.body.air_jumps == 0 && !timid.body.drop_through);
    assert_eq!(fit(&play(&Body::default(), 1, |_, _| None)).unseen, []);
}

#[test]
fn a_log_that_does_not_belong_is_refused_with_the_cause() {
    let room = room();
    let log = play(&Body::default(), 1, |_, _| None);
    let changed = |change: &dyn Fn(&mut PlayStep)| {
        let mut log = log.clone();
        log.iter_mut().for_each(change);
        log
    };
    let cause =
        |level: &Level, units: Units, size: [f32; 2], log: &[PlayStep]| match fit_in(level, units, size, log)
        {
            Err(Error::Unfit(cause)) => cause,
            other => panic!("{other:?}"),
        };
    let plain = |log: &[PlayStep]| cause(&room, Units::default(), SIZE, log);
    for short in [&log[..0], &log[..1], &log[..400]] {
        assert!(matches!(plain(short), Unfit::TooShort { .. }));
    }
    assert!(matches!(plain(&changed(&|step| step.time *= 1000.0)), Unfit::TimeUnit { .. }));
    assert!(matches!(plain(&changed(&|step| step.intent.x *= -1.0)), Unfit::Unexplained { .. }));
    let up = Units::y_up(32.0, room.height()).unwrap();
    let size = [24.0, 28.0];
    let pixels = changed(&|step| step.position = up.point_to_pixels(step.position));
    assert_alike(&fit_in(&room, up, size, &pixels).unwrap().body, &Body::default(), 0.01, &[]);
    let flipped = cause(&room, Units::y_down(32.0).unwrap(), size, &pixels);
    assert!(matches!(flipped, Unfit::YDirection { y_up: true, .. }), "{flipped}");
    for wrong in [16.0, 30.0, 64.0] {
        let resized = cause(&room, Units::y_up(wrong, room.height()).unwrap(), size, &pixels);
        assert!(
            matches!(resized, Unfit::TileSize { size, y_up: true, .. } if size == Vec2::new(32.0, 32.0)),
            "{resized}"
        );
    }
    let bare: Level = (format!("#{:.<30}#\n", "").repeat(17) + &"#".repeat(32)).parse().unwrap();
    assert!(matches!(cause(&bare, Units::default(), SIZE, &log), Unfit::OtherLevel { .. }));
}

#[test]
fn no_log_makes_it_panic() {
    let room = room();
    let log = play(&bodies::modern(), 1, |_, _| None);
    let extremes = [0.0, -1.0, 1e-30, 1e9, -1e30, f32::MAX, f32::NAN, f32::INFINITY];
    let mut fitted = 0;
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let mut log = log[..1500].to_vec();
        for step in &mut log {
            let extreme = extremes[rng.below(8) as usize];
            match rng.below(5 << (seed % 8)) {
                0 => step.time = extreme.into(),
                1 => step.position.x = extreme,
                2 => step.position.y = extreme,
                3 => step.intent.x = extreme,
                _ => {}
            }
        }
        let size = [SIZE, [0.05, 0.05], [16.0, 16.0]][seed as usize % 5 / 3 + seed as usize % 5 / 4];
        if let Ok(fit) = fit_in(&room, Units::default(), size, &log) {
            assert_eq!(fit.body.validate(), Ok(()));
            fitted += 1;
        }
    }
    assert!((1..24).contains(&fitted), "{fitted}");
}
