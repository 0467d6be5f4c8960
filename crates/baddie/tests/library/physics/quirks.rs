//! Games that move a body as the motor does, but for one habit that is common in engines.

use std::collections::VecDeque;

use baddie::platformer::{Body, BodyState, Hunter, Motor, Navigator};
use baddie::{Cell, Footing, HunterState, Intent, Observation, Situation};
use baddie_testkit::bodies::{body, motor};

use crate::support::Case;

/// The intent, state and body of each tick of ten seconds' chase of a player who stands still.
fn chase(
    case: &Case,
    body: &Body,
    mut step: impl FnMut(&Motor, &mut BodyState, Intent),
) -> Vec<(Intent, HunterState, Observation)> {
    let motor = motor(body);
    let mut navigator = Navigator::new(&case.level, &motor);
    let mut hunter = Hunter::default();
    let mut body = motor.place(&case.level, case.enemy).unwrap();
    let player = [motor.observe(&motor.place(&case.level, case.player).unwrap())];
    let tick = |_| {
        let situation = Situation::new(&case.level, motor.observe(&body)).with_opponents(&player);
        let intent = hunter.think(situation, &mut navigator);
        step(&motor, &mut body, intent);
        (intent, hunter.state(), motor.observe(&body))
    };
    (0..600).map(tick).collect()
}

#[test]
fn it_gets_under_a_platform_that_catches_bodies_from_below_its_top() {
    let case = Case::new("........ .E...... ###=.... ........ ........ .P...... ###..... ........");
    for (margin, depth) in [(0.0, 0.06), (0.0, 0.25), (0.05, 0.5), (0.05, 0.9)] {
        let mut catches = 0;
        let ticks = chase(
            &case,
            &body(|body| (body.margin, body.drop_through) = (margin, false)),
            |motor, body, intent| {
                motor.step(&case.level, body, intent);
                let seen = motor.observe(body);
                let (place, size) = (seen.position(), seen.size());
                let sunk = place.y + size.y / 2.0 - 2.0;
                if sunk > 0.001 && sunk <= depth && (place.x - 3.5).abs() < 0.499 + size.x / 2.0 {
                    motor.adopt(
                        body,
                        &Observation::new([place.x, place.y - sunk], size).with_footing(Footing::Ground),
                    );
                    catches += 1;
                }
            },
        );
        assert_eq!(ticks[299].1, HunterState::Arrived, "at a depth of {depth}, after {catches} catches");
        assert!((1..=8).contains(&catches), "{catches} catches at a depth of {depth}");
    }
}

#[test]
fn it_leans_on_a_player_that_it_collides_with_and_does_not_hop() {
    let case = Case::new(".......... .......... .......... .......... E......P.. ##########");
    let ticks = chase(&case, &body(|body| body.margin = 0.05), |motor, body, intent| {
        motor.step(&case.level, body, intent);
        let seen = motor.observe(body);
        let wall = 7.5 - seen.size().x - 0.005;
        if seen.position().x > wall {
            motor.adopt(
                body,
                &Observation::new([wall, seen.position().y], seen.size()).with_footing(seen.footing()),
            );
        }
    });
    assert!(ticks.iter().all(|tick| !tick.0.jump));
    assert!(ticks[90..].iter().all(|tick| tick.1 == HunterState::Arrived));
}

#[test]
fn it_finds_another_way_down_if_the_game_ignores_drop() {
    let ladder =
        Case::new("E...... #H..... #H..... #H..... #H..... #H..... #H..... #H..... #H..... #HP.... #######");
    let ladder = Case { enemy: Cell::new(1, 2), ..ladder };
    let platform =
        Case::new("#...E...# #..===..# #.......# #.......# #.......# #.......# #...P...# #########");
    for (name, case) in [("ladder", &ladder), ("platform", &platform)] {
        for (margin, lag) in [(0.0, 0), (0.05, 0), (0.05, 1), (0.05, 2)] {
            let mut ignored = 0;
            let mut pending = VecDeque::from(vec![Intent::default(); lag]);
            let ticks = chase(case, &body(|body| body.margin = margin), |motor, body, intent| {
                ignored += u32::from(intent.drop);
                pending.push_back(intent);
                let intent = pending.pop_front().unwrap();
                // Its ladders cannot be left sideways either.
                let x = if body.footing() == Footing::Ladder && !intent.jump { 0.0 } else { intent.x };
                motor.step(&case.level, body, Intent::new(x, intent.y).with_jump(intent.jump));
            });
            assert!((1..=90).contains(&ignored), "{ignored} presses on the {name}, with a lag of {lag}");
            assert_eq!(ticks[299].1, HunterState::Arrived, "on the {name}, with a lag of {lag}");
        }
    }
}
