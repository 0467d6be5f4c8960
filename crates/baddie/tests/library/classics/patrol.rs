use baddie::draw::Layer;
use baddie::platformer::Patrol;
use baddie::{Facing, Footing, Hint, ParamValue, Params, Rng, Situation, Tile};
use baddie_testkit::{bodies, levels};

use super::stage::{brain, script};
use crate::support::assert_near;

const GAP: &str = "
    ............
    ............
    ............
    .E..........
    #####..#####
    #####^^#####";

#[test]
fn it_turns_at_walls_ledges_and_hazards() {
    let ends = [("..E...#.. #########", 5.625), ("..E...... ######...", 6.0), ("..E...^.. #########", 5.625)];
    for (rows, end) in ends {
        for mut stage in script("patrol", rows).both_ways() {
            stage.run(600);
            assert!(stage.is_alive() && !stage.has_flown() && stage.turns() > 8);
            assert_near(stage.span().0, 0.375, 0.04);
            assert_near(stage.span().1, end - 0.05, 0.06);
        }
    }
}

#[test]
fn it_walks_down_a_slope_that_ends_at_a_cliff_and_climbs_back() {
    for acceleration in [None, Some(10.0)] {
        let slope = script("patrol", r"#.E...... ####\.... #####\... ......... ^^^^^^^^^");
        for mut stage in slope.body(|body| body.acceleration = acceleration).both_ways() {
            stage.until(200, |stage| stage.x() > 5.8);
            stage.until(200, |stage| stage.x() < 1.5);
            stage.run(900);
            assert!(stage.is_alive() && !stage.has_flown());
        }
    }
}

#[test]
fn it_walks_off_ledges_if_told_to() {
    let careless =
        script("patrol", ".E...... ###..... ########").set("turn_at_ledges", ParamValue::Switch(false));
    for mut stage in careless.both_ways() {
        assert_eq!(stage.next_landing(), [4, 1]);
    }
}

#[test]
fn it_turns_beyond_its_limits_and_walks_back_between_them() {
    let limited =
        script("patrol", ".E.............. ################").number("min_x", 6.0).number("max_x", 11.0);
    for mut stage in limited.both_ways() {
        stage.until(100, |stage| stage.x() > 7.0);
        stage.track.clear();
        stage.run(600);
        assert_near(stage.span().0, 5.95, 0.06);
        assert_near(stage.span().1, 11.05, 0.06);
        assert_eq!(stage.sim.draw(Layer::Target).len(), 2);
    }
    let error = brain("patrol", &[("max_x", ParamValue::Number(2.0))]).set("min_x", ParamValue::Number(3.0));
    assert!(error.unwrap_err().to_string().contains("swap"));
}

#[test]
fn with_no_room_it_stands_between_turns() {
    for mut stage in script("patrol", "#E# ###").both_ways() {
        stage.run(600);
        assert_eq!(stage.turns(), 20);
        assert!(stage.track.iter().filter(|body| body.velocity().x == 0.0).count() > 500);
    }
}

#[test]
fn jump_hints_take_it_over_a_gap_and_up_a_step() {
    let hinted = script("patrol", GAP).hint([4, 4], Hint::JumpRight).hint([7, 4], Hint::JumpLeft);
    for script in [hinted.clone(), script("patrol", GAP).source("derived")] {
        for mut stage in script.both_ways() {
            assert_eq!([stage.next_landing(), stage.next_landing()], [[8, 3], [3, 3]]);
        }
    }
    for script in [
        hinted.clone().source("none"),
        hinted.clone().body(|body| body.jump_height = 0.0),
        hinted.number("max_x", 3.0),
    ] {
        for mut stage in script.both_ways() {
            stage.run(300);
            assert!(!stage.has_flown() && stage.turns() > 2);
        }
    }
    for mut stage in script("patrol", ".E..###### ##########").hint([3, 1], Hint::JumpRight).both_ways() {
        assert_eq!(stage.next_landing()[1], -1);
    }
}

#[test]
fn it_ignores_the_player_and_other_hints_and_its_touch_catches() {
    let script =
        script("patrol", "P.E..... ########").hint([4, 1], Hint::EdgeRight).hint([5, 1], Hint::UpRight);
    for mut stage in script.both_ways() {
        stage.until_caught(200);
        assert!(stage.span().1 > 7.5 && !stage.has_flown());
    }
}

#[test]
fn it_notices_a_new_ledge_and_lets_go_of_a_ladder() {
    for mut stage in script("patrol", ".E...... ########").both_ways() {
        stage.run(5);
        stage.edit([5, 1], Tile::Empty);
        stage.run(300);
        assert!(stage.span().1 <= 5.0 && !stage.has_flown());
    }
    let level = "..H..\n..H..\n..H..\n#####".parse().unwrap();
    let mut sim = baddie::Sim::new(baddie::World::Platformer, level);
    let id = sim.add_enemy(baddie::Placement::new("enemy", [2, 1]), Patrol::default()).unwrap();
    crate::support::run(&mut sim, 30);
    assert_eq!(sim.actor(id).unwrap().cell().row, 2);
}

#[test]
fn any_patrol_never_falls_and_turns_at_most_twice_a_second() {
    let mut rng = Rng::new(4);
    let mut turns = 0;
    for seed in 0..400 {
        let level = levels::random(seed, 30, 12);
        let body = bodies::random(&mut rng);
        let rate = [60, 60, 25, 144][seed as usize % 4];
        let motor = baddie::platformer::Motor::new(&body, rate).unwrap();
        let starts = levels::starts(&level, &motor);
        let mut state = motor.place(&level, starts[rng.below(starts.len() as u32) as usize]).unwrap();
        let mut patrol = Patrol::default();
        let mut facing = Facing::Right;
        let mut last_turn = None;
        for tick in 0..5 * rate {
            let intent = patrol.think(Situation::new(&level, motor.observe(&state)), &motor);
            let death = motor.step(&level, &mut state, intent);
            assert_eq!(
                (death, state.footing()),
                (None, Footing::Ground),
                "seed {seed}, tick {tick}, {body:?}"
            );
            if facing != facing.steered(intent) {
                assert!(last_turn.is_none_or(|last| 2 * (tick - last) >= rate), "seed {seed}");
                (facing, last_turn, turns) = (facing.steered(intent), Some(tick), turns + 1);
            }
        }
    }
    assert!(turns > 1000, "{turns}");
}
