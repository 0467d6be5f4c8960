//! Small levels on which enemies in real games go wrong. Each is also run mirrored.

use baddie::platformer::{Body, Hunter, HunterParams, Move, Navigator, Reason, Trip};
use baddie::{Event, Footing, HunterState, Intent, Outcome, Situation};
use baddie_testkit::bodies::{body, motor};

use crate::support::{Case, count_jumps, run, trip_jumps, trip_turns};

/// The trip arrives within a tenth of the best time, plus a few ticks, and a hunter catches the player.
#[track_caller]
fn arrives(case: &Case, body: &Body, best: usize) -> Trip {
    let trip = case.trip(body);
    assert!(trip.reachable && trip.arrived);
    assert!(trip.ticks() <= best + best / 10 + 4, "{} ticks against {best}", trip.ticks());
    let (mut sim, ..) = case.sim(body, HunterParams::default());
    run(&mut sim, 2 * best as u32);
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
    trip
}

fn best(case: &Case, body: &Body) -> usize {
    baddie_testkit::reference::search(&case.level, body, case.enemy).ticks[&case.player] as usize
}

fn why_not(case: &Case) -> Reason {
    let navigator = Navigator::new(&case.level, &motor(&Body::default()));
    navigator.graph().why_no_route(case.enemy, case.player).unwrap().unwrap().reason
}

#[test]
fn backs_up_for_a_run_up_and_jumps_once() {
    for case in Case::both_ways(".....E......P. ######....#### ######^^^^####") {
        let trip = arrives(&case, &body(|body| body.acceleration = Some(4.0)), 200);
        assert!(trip.steps[10].body.velocity().x * case.sign < 0.0);
        assert_eq!((trip_jumps(&trip), trip_turns(&trip)), (1, 1));
    }
}

#[test]
fn walks_away_to_the_way_up_and_never_hops_under_the_shelf() {
    let rows = "
        .........P..
        ....########
        ............
        ............
        .##.........
        .##.........
        .##......E..
        ############";
    for case in Case::both_ways(rows) {
        let trip = arrives(&case, &Body::default(), 132);
        assert!(trip.steps[1].body.velocity().x * case.sign < 0.0);
        assert_eq!((trip_jumps(&trip), trip_turns(&trip)), (2, 1));
    }
}

#[test]
fn jumps_out_and_steers_back_round_an_overhang() {
    for case in Case::both_ways("..P..... .####... ........ ..E..... ########") {
        let trip = arrives(&case, &Body::default(), 44);
        assert_eq!((trip_jumps(&trip), trip_turns(&trip)), (1, 1));
    }
}

#[test]
fn passes_through_a_window_near_the_top_of_a_jump() {
    let rows = "
        ###########
        ......#....
        ......#....
        ...........
        ......#....
        ......#....
        .E....#..P.
        ###########";
    for case in Case::both_ways(rows) {
        let trip = arrives(&case, &Body::default(), 76);
        assert_eq!((trip_jumps(&trip), trip_turns(&trip)), (1, 0));
    }
}

#[test]
fn steers_late_in_a_long_fall() {
    let rows =
        format!(".E........ {} {} ....P..... ^^^^##^^^^", "##.####### ".repeat(8), ".......... ".repeat(4));
    for case in Case::both_ways(&rows) {
        let trip = arrives(&case, &Body::default(), best(&case, &Body::default()));
        assert_eq!((trip_jumps(&trip), trip_turns(&trip)), (0, 0));
    }
}

#[test]
fn waits_alive_at_the_lip_under_a_low_ceiling() {
    for case in Case::both_ways("########### ########### .E.......P. ####...#### ####^^^####") {
        assert!(!case.trip(&Body::default()).reachable);
        assert_eq!(why_not(&case), Reason::Ceiling);
        let (mut sim, _, enemy) = case.sim(&Body::default(), HunterParams::default());
        let events = run(&mut sim, 600);
        let states = events.iter().filter_map(|event| match event {
            Event::StateChanged { to, .. } => Some(*to),
            _ => None,
        });
        assert!(states.filter(|&state| state != "planning").eq(["unreachable"]), "{events:?}");
        let waiting = sim.actor(enemy).unwrap();
        assert_eq!(waiting.observation().position().x, 5.5 - 2.0 * case.sign);
        assert_eq!(waiting.intent(), Intent::default());
    }
}

const DROP_THROUGH: &str = "#...E...# #=======# #.......# #.......# #.......# #...P...# #########";

#[test]
fn drops_through_without_jumping_and_cannot_go_back() {
    for case in Case::both_ways(DROP_THROUGH) {
        let trip = arrives(&case, &Body::default(), 28);
        assert!(
            trip.steps[1..].iter().all(|step| step.current_move == Some(Move::Drop) && !step.intent.jump)
        );
        let case = case.swapped();
        assert!(!case.trip(&Body::default()).reachable);
        assert_eq!(why_not(&case), Reason::TooHigh);
    }
}

#[test]
fn drops_through_when_it_plans_on_every_fourth_tick() {
    let mut params = HunterParams::default();
    params.plan_interval = 4.0 / 60.0;
    let (mut sim, _, enemy) = Case::new(DROP_THROUGH).sim(&Body::default(), params.clone());
    assert_eq!(count_jumps(&run(&mut sim, 32), enemy), 0);
    assert_eq!(sim.outcome(), Some(Outcome::Caught));

    let (mut sim, _, enemy) = Case::new(DROP_THROUGH).swapped().sim(&Body::default(), params);
    assert_eq!(count_jumps(&run(&mut sim, 300), enemy), 0);
    assert_eq!((sim.outcome(), sim.actor(enemy).unwrap().state()), (None, "unreachable"));
}

#[test]
fn drops_through_when_its_intent_is_held_for_four_ticks() {
    let cases = [
        (Case::new(DROP_THROUGH), HunterState::Arrived),
        (Case::new(DROP_THROUGH).swapped(), HunterState::Unreachable),
    ];
    for (case, ending) in cases {
        let motor = motor(&Body::default());
        let mut navigator = Navigator::new(&case.level, &motor);
        let mut hunter = Hunter::default();
        let player = motor.observe(&motor.place(&case.level, case.player).unwrap());
        let mut state = motor.place(&case.level, case.enemy).unwrap();
        for _ in 0..9 {
            let intent =
                hunter.pursue(Situation::new(&case.level, motor.observe(&state)), &mut navigator, player);
            assert!(!intent.jump);
            (0..4).for_each(|_| assert_eq!(motor.step(&case.level, &mut state, intent), None));
        }
        assert_eq!(hunter.state(), ending);
    }
}

#[test]
fn steps_off_a_ladder_halfway_from_below_and_from_above() {
    let from_below =
        "#...H...# ####H#### #...H...# #...H..P# ####H#### #...H...# #...H...# #E..H...# #########";
    let from_above = from_below.replace('E', ".").replacen("#.", "#E", 1);
    let climber = body(|body| body.jump_height = 0.0);
    for case in [from_below, &from_above].into_iter().flat_map(Case::both_ways) {
        let trip = arrives(&case, &climber, best(&case, &climber));
        let climbs = trip.steps.iter().any(|step| step.body.footing() == Footing::Ladder);
        assert!(climbs || case.enemy.row < case.player.row);
        assert_eq!((trip_jumps(&trip), trip_turns(&trip)), (0, 0));
    }
}

#[test]
fn walks_a_slope_that_ends_at_a_cliff_without_leaving_it() {
    let rows = r"#.E...... ####\.... #####\... ......... ^^^^^^^^P";
    for case in Case::both_ways(rows) {
        let (mut sim, player, enemy) = case.sim(&Body::default(), HunterParams::default());
        // A player who hangs out of reach draws the hunter to the low end.
        let hanging = [4.5 + 4.0 * case.sign, 2.5];
        for _ in 0..240 {
            sim.knock(player, hanging, [0.0, 0.0]).unwrap();
            sim.step();
            assert_eq!(sim.actor(enemy).unwrap().observation().footing(), Footing::Ground);
        }
        let mut navigator = Navigator::new(&case.level, &motor(&Body::default()));
        let low_end = [4 + case.sign as i32, 2];
        for (from, to) in [(case.enemy, low_end.into()), (low_end.into(), case.enemy)] {
            let trip = navigator.trip(&case.level, from, to).unwrap();
            assert!(trip.arrived && trip.steps[1..].iter().all(|step| step.current_move == Some(Move::Walk)));
        }
    }
}

#[test]
fn a_copy_from_any_tick_of_a_jump_goes_on_as_the_unbroken_run_does() {
    for case in Case::both_ways(".E.......P. ####...#### ####^^^####") {
        let (mut sim, ..) = case.sim(&Body::default(), HunterParams::default());
        let mut whole = sim.clone();
        let all_events = run(&mut whole, 200);
        assert_eq!(whole.outcome(), Some(Outcome::Caught));
        let mut events = Vec::new();
        while sim.outcome().is_none() {
            let mut copy = sim.clone();
            assert_eq!([events.clone(), run(&mut copy, 200)].concat(), all_events);
            assert_eq!(copy.hash(), whole.hash());
            events.extend_from_slice(sim.step());
        }
    }
}

#[test]
fn climbs_off_the_foot_of_a_hanging_ladder_to_pass_under_a_ledge() {
    for case in Case::both_ways("####E.. ####H.. ....... ....... ....... P...... ##..... ##^^^^^") {
        let climber = body(|body| body.jump_height = 0.0);
        // The best lets go and catches the ladder again, which saves ten ticks and which the planner does not try.
        arrives(&case, &climber, best(&case, &climber) + 10);
    }
}

#[test]
fn falls_down_a_deep_shaft_whose_wall_is_full_of_slots() {
    let rows = format!("E... #..# {} #..# #..# #.P# ####", "#..# #... ".repeat(20));
    for case in Case::both_ways(&rows) {
        let trip = case.trip(&Body::default());
        assert!(trip.arrived && trip.ticks() < 200, "{} ticks", trip.ticks());
    }
}
