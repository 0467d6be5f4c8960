//! Games that move a body as the motor does, but for one habit that is common in engines.

use std::collections::VecDeque;

use baddie::platformer::{Body, BodyState, Controller, Hunter, Motion, Motor, Navigator};
use baddie::{
    Cell, Footing, HunterState, Intent, Level, Observation, Outcome, Placement, Sim, Situation, Vec2, World,
};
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

/// The built-in motor, in a game that lets nothing be above its level.
struct Sealed(Motor);

impl Controller for Sealed {
    fn memory_size(&self) -> usize {
        0
    }

    fn step(&self, level: &Level, body: &mut Motion, _: &mut [u8], intent: Intent) {
        if body.position.y < 0.0 {
            return body.velocity = Vec2::new(0.0, 0.0);
        }
        let mut state = self.0.place(level, [1, 1]).unwrap();
        let seen = Observation::new(body.position, self.0.observe(&state).size());
        self.0.adopt(&mut state, &seen.with_velocity(body.velocity).with_footing(body.footing));
        self.0.step(level, &mut state, intent.with_jump(intent.jump && !body.jump_held));
        let seen = self.0.observe(&state);
        (body.position, body.velocity, body.footing) = (seen.position(), seen.velocity(), seen.footing());
    }
}

#[test]
fn it_learns_to_jump_in_a_game_whose_outside_is_solid() {
    let case = Case::new("######### #.......# #.......# #.......# #......P# #.....### #E....### #########");
    let mut sim = Sim::new(World::Platformer, case.level.clone());
    sim.add_controller("sealed", Sealed(motor(&Body::default()))).unwrap();
    sim.add_player(Placement::new("", case.player)).unwrap();
    sim.add_enemy(Placement::new("", case.enemy).with_controller("sealed"), Hunter::default()).unwrap();
    (0..300).for_each(|_| _ = sim.step());
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
}
