use baddie::Facing::{Down, Left, Right, Up};

use super::*;

/// The cells that a skull with whole steps heads for.
fn path(rows: &str, facing: Facing, count: usize) -> String {
    let mut room = Room::new(rows);
    let skull = room.spawn(brain("skull", []), facing, whole_steps());
    room.cells(skull, count)
}

#[test]
fn the_worked_examples_hold_cell_for_cell() {
    for (rows, cells) in [
        (
            "......... ....#.... .E..#.... ....#..P. ....#.... .........",
            "2,2 3,2 3,3 3,4 3,5 4,5 5,5 6,5 7,5 7,4 7,3",
        ),
        (
            "......... ..####... .....#... .E...#... .....#.P. ..####... .........",
            "2,3 3,3 4,3 4,4 3,4 2,4 1,4 1,5 1,6 2,6 3,6 4,6 5,6 6,6 7,6 7,5 7,4",
        ),
    ] {
        for mut room in Room::both_ways(rows) {
            let skull = room.spawn(brain("skull", []), Right, whole_steps());
            assert_eq!(room.cells(skull, cells.split(' ').count()), cells);
            assert!(room.is_caught());
        }
    }
}

#[test]
fn a_charge_prefers_ahead_then_a_quarter_turn_then_behind() {
    assert_eq!(path("E.. ... ..P", Right, 4), "1,0 2,0 2,1 2,2");
    assert_eq!(path("E.. ... ..P", Down, 4), "0,1 0,2 1,2 2,2");
    assert_eq!(path("E.. ... ..P", Up, 1), "1,0");
    assert_eq!(path("E.. ... ..P", Left, 1), "0,1");
    assert_eq!(path("E.P ...", Left, 1), "1,0");
}

#[test]
fn a_blocked_charge_turns_to_the_players_side_or_clockwise_in_the_same_decision() {
    assert_eq!(path("..P E#. ...", Right, 1), "0,0");
    assert_eq!(path("... E#P ...", Right, 1), "0,2");
    assert_eq!(path("... P#E ...", Left, 1), "2,0");
    let mut room = Room::new("... E#P ...");
    let skull = room.enemy("skull");
    room.run(1);
    assert_eq!((room.states(skull).as_str(), room.at(skull)), ("charge patrol", [0.5, 1.5625]));
}

#[test]
fn a_patrol_tries_its_hand_then_ahead_then_away_then_behind() {
    assert_eq!(path(".... .E#P ....", Right, 2), "1,2 2,2");
    assert_eq!(path(".... .E#P .#..", Right, 1), "0,1");
    assert_eq!(path(".... #E#P .#..", Right, 1), "1,0");
}

#[test]
fn a_step_in_the_charge_direction_ends_the_patrol() {
    let mut room = Room::new(".... E#.P ....");
    let skull = room.spawn(brain("skull", []), Right, whole_steps());
    room.run(32);
    assert_eq!((room.actor(skull).state(), room.at(skull)), ("patrol", [1.5, 2.5]));
    room.run(1);
    assert_eq!(room.actor(skull).state(), "charge");
}

#[test]
fn boxed_in_it_turns_only_to_a_player_in_its_row() {
    let mut room = Room::new("..#.. .#E#. P.#..");
    let skull = room.spawn(brain("skull", []), Up, Body::default());
    for (player, facing) in [([0.5, 2.5], Up), ([0.5, 1.5], Left), ([4.5, 2.0], Left), ([4.5, 1.5], Right)] {
        room.put_player(player);
        room.run(20);
        assert_eq!((room.at(skull), room.actor(skull).facing()), ([2.5, 1.5], facing));
    }
}

#[test]
fn it_can_circle_for_ever() {
    let mut room = Room::new("......... .######.. E#..P.... .######.. .........");
    let skull = room.enemy("skull");
    room.sim.set_tile([6, 2], Tile::Solid).unwrap();
    room.run(3000);
    let before = room.at(skull);
    room.run(8);
    assert!(!room.is_caught() && room.at(skull) != before);
}

#[test]
fn it_takes_half_steps_and_decides_only_between_them() {
    let mut room = Room::new("....... ...E..P");
    let skull = room.enemy("skull");
    room.run(2);
    room.put_player([0.5, 1.5]);
    room.run(6);
    assert_eq!(room.at(skull), [4.0, 1.5]);
    room.run(8);
    assert_eq!(room.at(skull), [3.5, 1.5]);
}

#[test]
fn with_no_player_chasers_stand_still() {
    for name in ["alma", "skull", "leeper", "hunter"] {
        let mut room = Room::new("... .E. ...");
        let enemy = room.enemy(name);
        room.run(60);
        assert_eq!(room.at(enemy), [1.5, 1.5], "{name}");
    }
}

#[test]
fn it_goes_for_the_nearest_player_and_the_first_on_a_tie() {
    for (second, wanted) in [(8, 3.5), (6, 5.5)] {
        let mut room = Room::new("P...E....");
        room.sim.add_player(Placement::new("second", [second, 0])).unwrap();
        let skull = room.enemy("skull");
        room.run(16);
        assert_eq!(room.at(skull)[0], wanted);
    }
}

#[test]
fn another_enemy_is_a_wall_to_follow() {
    let mut room = Room::new("..... EE#.P .....");
    let skull = room.spawn(brain("skull", []), Right, whole_steps());
    room.enemy("medusa");
    assert_eq!(room.cells(skull, 2), "0,2 1,2");
}

#[test]
fn a_skull_is_harmless_until_the_last_heart_and_never_waits_again() {
    let mut room = Room::new("P*E..*.");
    let skull = room.enemy("skull");
    room.walk(Right, 64);
    assert_eq!((room.actor(skull).state(), room.at(skull), room.is_caught()), ("waiting", [2.5, 0.5], false));
    room.walk(Right, 16);
    room.sim.set_tile([0, 0], Tile::Heart).unwrap();
    room.until(99, Room::is_caught);
    assert_eq!(room.states(skull), "charge");
}

#[test]
fn a_leeper_sleeps_for_good_against_the_player_and_is_an_obstacle() {
    for mut room in Room::both_ways("E..P..") {
        let leeper = room.enemy("leeper");
        room.run(99);
        let slept = room.at(leeper);
        let stood = room.player_at();
        assert_eq!((room.actor(leeper).state(), room.actor(leeper).cell()), ("sleeping", room.cell(2, 0)));
        room.walk(Left, 40);
        assert_eq!(room.player_at(), stood);
        room.walk(Right, 99);
        assert_eq!((room.at(leeper), room.sim.outcome()), (slept, None));
    }
}

#[test]
fn a_corner_does_not_put_a_leeper_to_sleep() {
    let mut room = Room::new("E# #P");
    let leeper = room.enemy("leeper");
    room.run(60);
    assert_eq!(room.actor(leeper).state(), "patrol");
}

#[test]
fn an_alma_rolls_twice_as_fast_until_it_is_stopped_though_the_player_leaves() {
    for mut room in Room::both_ways("E.......P..# ............") {
        let alma = room.enemy("alma");
        room.walk(Down, 16);
        assert_eq!((room.actor(alma).state(), room.actor(alma).cell()), ("roll", room.cell(2, 0)));
        room.run(64);
        assert_eq!((room.actor(alma).cell(), room.is_caught()), (room.cell(10, 0), false));
        room.run(1);
        assert_eq!(room.states(alma), "roll charge");
    }
}

#[test]
fn an_alma_rolls_only_along_exactly_its_row_with_the_step_free() {
    for (rows, player) in [("E . . . P", [0.5, 4.5]), ("E....P ......", [5.5, 1.0]), ("E#...P", [5.5, 0.5])] {
        let mut room = Room::new(rows);
        room.put_player(player);
        let alma = room.enemy("alma");
        room.run(40);
        assert!(!room.states(alma).contains("roll"), "{rows}");
    }
}

#[test]
fn an_alma_rolls_out_of_a_patrol_at_its_own_speed_and_catches() {
    let mut room = Room::new("E#...... .#...... .......P");
    let alma = room.spawn(brain("alma", [("roll_speed", ParamValue::Number(15.0))]), Right, Body::default());
    assert_eq!(room.until(99, Room::is_caught), 32 + 25);
    assert!(room.states(alma).starts_with("patrol roll"));
}

#[test]
fn a_chaser_goes_the_short_way_round_a_joined_level() {
    let mut room = Room::build(".E.......P.", Wrap::X, false);
    room.enemy("skull");
    assert_eq!(room.until(99, Room::is_caught), 33);
}
