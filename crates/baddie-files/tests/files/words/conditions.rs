use super::*;

/// The ticks on which a reaction to a condition is taken.
fn reactions(world: &str, lines: &str, when: &str, rows: &str, rest: &str) -> Vec<usize> {
    let lines = format!("{lines}; on = [{{ when = {when}, then = {{ tell = 'now' }} }}]");
    let [plain, mirrored] = play(world, &lines, rows, rest).map(|trace| trace.ticks_of("enemy1", "Told"));
    assert_eq!(plain, mirrored, "{when}");
    plain
}

#[test]
fn each_holds_on_the_tick_that_it_should() {
    let walk = "do = 'walk'; harmful = false; speed = 6; params = { turn_at_walls = false }";
    let rows = "E.........# ###....P..# ###########";
    let rest = "ticks = 150; [player]; facing = 'left'";
    for (when, ticks) in [
        ("'grounded'", &[1, 41][..]),
        ("'at_ledge'", &[25]),
        ("'landed'", &[41]),
        ("'at_wall'", &[92]),
        ("{ at_home = false }", &[7]),
        ("{ from_home = { min = 1.95 } }", &[21]),
        ("'in_front'", &[1]),
        ("'behind'", &[71]),
        ("{ watched = false }", &[71]),
        ("'touched'", &[63]),
        ("{ every = 1 }", &[61, 121]),
    ] {
        let found = reactions("platformer", walk, when, rows, rest);
        assert!(
            found.len() == ticks.len() && found.iter().zip(ticks).all(|(a, b)| a.abs_diff(*b) <= 1),
            "{when}: {found:?}"
        );
    }
}

#[test]
fn every_wound_is_felt_even_on_ticks_in_a_row() {
    let rest = "ticks = 60; cue = [{ tick = 10, to = 'enemy1', health = 2 }, { tick = 11, to = 'enemy1', health = 1 }, { tick = 20, to = 'enemy1', health = 3 }]";
    for world in ["platformer", "topdown", "flight"] {
        assert_eq!(reactions(world, "", "'hurt'", "..... .E... #####", rest), [10, 11], "{world}");
    }
}

#[test]
fn allies_are_counted_by_distance_and_team() {
    let rows = "E.E.E......E..P";
    let rest = "ticks = 30; teams = ['other']; cue = [{ tick = 10, to = 'enemy2', team = 'other' }]";
    let count = |when| reactions("topdown", "", when, rows, rest);
    assert_eq!(count("{ allies = { within = 4, min = 2, max = 2 } }"), [1]);
    assert_eq!(count("{ allies = { within = 4, max = 1 } }"), [10]);
    assert_eq!(count("{ allies = { within = 11, min = 3 } }"), [1]);
    assert!(count("{ allies = { within = 1.9 } }").is_empty());
}

#[test]
fn a_stomp_is_used_up_by_one_transition_and_not_lost_to_another() {
    let brain = "world = 'platformer'; state = [; { name = 'a', on = [{ when = { in_row = 0.9 }, to = 'b' }], stompable = true },; \
                 { name = 'b', on = [{ when = 'stomped', to = 'c' }] },; { name = 'c', on = [{ when = 'touched', to = 'a' }] }]";
    for trace in Trace::both_ways(&scene(brain, "P . . E #", "ticks = 40")) {
        assert_eq!((trace.ticks_of("enemy1", "Stomped").len(), trace.last("enemy1").state), (1, "c"));
    }
}

#[test]
fn a_stomp_does_not_wait_for_a_hunter_to_land_and_a_spiky_state_hurts() {
    let brain = "world = 'platformer'; on = [{ when = 'stomped', to = 'flat' }]; contact_damage = 1; \
                 [[state]]; name = 'hunt'; do = 'hunter'; @; [[state]]; name = 'flat'; harmful = false; final = true";
    let rows = "P . . . . . E . . . . . . . . . #";
    let rest = "ticks = 70 @ body = { gravity = 10 }";
    let soft = Trace::of(scene(&brain.replace('@', ""), rows, rest), false);
    let flat = soft.spells("enemy1", "flat")[0][0];
    assert!(
        !flat.is_grounded
            && flat.tick == soft.ticks_of("enemy1", "Stomped")[0] + 1
            && soft.last("player").health == 3
    );
    let spiky = Trace::of(scene(&brain.replace('@', "stompable = false"), rows, rest), false);
    assert!(spiky.ticks_of("enemy1", "Stomped").is_empty() && spiky.last("player").health < 3);
}

#[test]
fn a_tree_stops_a_line_of_fire_and_water_does_not() {
    let rest = "ticks = 30; edit = [{ tick = 10, at = [2, 0], tile = '~' }]";
    assert_eq!(reactions("topdown", "", "'line_of_fire'", "E.T.P", rest), [10]);
}
