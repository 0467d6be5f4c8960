//! Players who try to fool the hunter, or who stand in awkward places.

use baddie::platformer::{Body, HunterParams};
use baddie::{Event, Intent, Outcome, Sim};
use baddie_testkit::bodies::body;

use crate::support::{Case, count_turns, run};

/// A direction, whether jump is held, and for how many ticks.
type Press = (f32, bool, u32);

struct Chase {
    sim: Sim,
    turns: usize,
    state_changes: usize,
}

fn play(case: &Case, hunter: &Body, presses: impl IntoIterator<Item = Press>, ticks: usize) -> Chase {
    let (mut sim, player, enemy) = case.sim(hunter, HunterParams::default());
    let held =
        |(x, jump, ticks): Press| (0..ticks).map(move |_| Intent::new(x * case.sign, 0.0).with_jump(jump));
    let mut speeds = Vec::new();
    let mut state_changes = 0;
    for intent in presses.into_iter().flat_map(held).chain(std::iter::repeat(Intent::default())).take(ticks) {
        sim.set_intent(player, intent).unwrap();
        state_changes +=
            run(&mut sim, 1).iter().filter(|event| matches!(event, Event::StateChanged { .. })).count();
        speeds.push(sim.actor(enemy).unwrap().observation().velocity().x);
        if sim.outcome().is_some() {
            break;
        }
    }
    Chase { sim, turns: count_turns(speeds), state_changes }
}

#[test]
fn a_player_who_hops_back_and_forth_is_soon_caught() {
    for case in Case::both_ways("..P..........E.. ################") {
        for leg in 4..44 {
            let chase = play(
                &case,
                &Body::default(),
                [(1.0, true, leg), (-1.0, false, leg)].into_iter().cycle(),
                300,
            );
            assert_eq!(chase.sim.outcome(), Some(Outcome::Caught), "legs of {leg}");
            assert!(chase.turns <= 4, "{} turns at legs of {leg}", chase.turns);
        }
    }
}

#[test]
fn a_feint_does_not_lure_it_down_a_drop_that_it_cannot_climb() {
    let rows = format!("......E.P... .....####... {} ############", "............ ".repeat(5));
    for case in Case::both_ways(&rows) {
        let chase = play(&case, &Body::default(), [(-1.0, true, 29), (1.0, false, 25)], 300);
        assert_eq!(chase.sim.outcome(), Some(Outcome::Caught));
    }
}

#[test]
fn the_same_feint_does_not_work_for_ever() {
    let rows = "
        .........===..H.
        .#P........=..H.
        .####.........H.
        ..............H.
        ..............H.
        ..............H.
        ..E...........H.
        ################";
    for case in Case::both_ways(rows) {
        let chase =
            play(&case, &Body::default(), [(1.0, true, 35), (-1.0, false, 35)].into_iter().cycle(), 900);
        assert_eq!(chase.sim.outcome(), Some(Outcome::Caught));
    }
}

#[test]
fn it_waits_calmly_under_a_player_who_hops_out_of_reach() {
    let rows = format!("..P....... {} ..#...E... ##########", "..#....... ".repeat(4));
    for case in Case::both_ways(&rows) {
        for leg in [3, 12] {
            let presses = [(1.0, true, leg), (-1.0, false, leg), (0.0, false, 46 - 2 * leg)];
            let chase = play(&case, &Body::default(), presses.into_iter().cycle(), 600);
            assert_eq!((chase.sim.outcome(), chase.turns, chase.state_changes), (None, 0, 1));
        }
    }
}

#[test]
fn it_does_not_copy_the_shuffles_of_a_player_it_cannot_reach() {
    for case in Case::both_ways(".....P...... ############ .....E...... ############") {
        let chase =
            play(&case, &Body::default(), [(1.0, false, 4), (-1.0, false, 4)].into_iter().cycle(), 300);
        assert_eq!((chase.turns, chase.state_changes), (0, 1));
    }
}

#[test]
fn it_reaches_across_a_gap_to_a_player_on_the_far_lip() {
    for case in Case::both_ways("E....P. ####.##") {
        let chase = play(&case, &body(|body| body.jump_height = 0.0), [(-1.0, false, 5)], 120);
        assert_eq!(chase.sim.outcome(), Some(Outcome::Caught));
    }
}

#[test]
fn it_jumps_again_after_landing_at_the_very_top_of_a_jump() {
    let case = Case::new("P.. ==. ... ... ==. ... ... ==. ... ..E ###");
    let trip = case.trip(&body(|body| body.jump_height = 3.0));
    assert!(trip.arrived && trip.ticks() < 75, "{}", trip.ticks());
}

#[test]
fn it_stays_in_reach_on_a_slope_under_a_bouncing_player() {
    for case in Case::both_ways(r"...P.E. ====/#\ .../### ../#### #######") {
        let chase = play(&case, &Body::default(), [(0.0, true, 36), (0.0, false, 36)], 200);
        assert_eq!(chase.sim.outcome(), Some(Outcome::Caught));
    }
}

#[test]
fn it_sheds_kept_momentum_before_a_jump_that_needs_none() {
    for case in Case::both_ways("........ ####P##. ....#... ......H. ......H. ....E.H. ########") {
        let chase = play(&case, &body(|body| body.keep_momentum = true), [], 300);
        assert_eq!(chase.sim.outcome(), Some(Outcome::Caught));
    }
}

#[test]
fn it_catches_a_player_beside_the_top_of_a_ladder() {
    for rows in ["..... ...P. ##H## ..H.. E.H.. #####", "..... ..HP. ##H## ..H.. E.H.. #####"] {
        for case in Case::both_ways(rows) {
            let chase = play(&case, &body(|body| body.jump_height = 0.0), [], 200);
            assert_eq!(chase.sim.outcome(), Some(Outcome::Caught), "{rows}");
        }
    }
}
