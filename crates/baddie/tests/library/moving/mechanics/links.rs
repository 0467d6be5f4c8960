//! Going through links.

use baddie::{Cell, Observation, topdown};

use super::*;

const UP: Intent = Intent::new(0.0, -1.0);
const ENDS: [[i32; 2]; 2] = [[3, FLOOR - 1], [25, FLOOR - 1]];

fn door(time: f32) -> Link {
    let mut link = Link::new(ENDS[0], ENDS[1]);
    (link.time, link.both_ways) = (time, true);
    link
}

fn at_door(link: Link) -> Hall {
    let mut hall = Hall { sim: Sim::new(World::Platformer, hall()), body: Body::default() };
    hall.sim.add_link(link).unwrap();
    hall.place(ENDS[0]);
    hall
}

#[test]
fn a_door_takes_its_time_and_a_player_who_holds_up_goes_through_once() {
    for mut hall in halls() {
        hall.sim.add_link(door(0.5)).unwrap();
        hall.place(ENDS[0]);
        assert_eq!(hall.hold(STILL, 0.2), []);
        for end in [ENDS[1], ENDS[0]] {
            let due = hall.sim.tick() + u64::from(hall.sim.tick_rate() / 2);
            assert!(
                matches!(hall.hold(UP, 0.0)[..], [Event::EnteredLink { link: 0, to, .. }] if to == end.into())
            );
            while hall.player().transit().is_some() {
                hall.hold(Intent::new(1.0, -1.0), 0.0);
            }
            assert!(matches!(hall.sim.events(), [Event::LeftLink { cell, .. }] if *cell == end.into()));
            assert_eq!((hall.sim.tick(), hall.x()), (due, end[0] as f32 + 0.5));
            assert_eq!(hall.hold(UP, 2.0), []);
            hall.hold(STILL, 0.0);
        }
    }
}

#[test]
fn a_link_can_be_shut_or_kept_for_a_team() {
    let mut hall = at_door(door(0.0));
    let unknown = hall.sim.set_link_team(0, Some("red")).unwrap_err().to_string();
    assert!(unknown.contains("red") && unknown.contains("players"), "{unknown}");
    for (is_open, team, goes) in
        [(false, None, false), (true, Some("enemies"), false), (true, Some("players"), true)]
    {
        hall.sim.set_link_open(0, is_open).unwrap();
        hall.sim.set_link_team(0, team).unwrap();
        assert_eq!(kinds(&hall.hold(UP, 0.0)) == ["EnteredLink", "LeftLink"], goes);
    }
}

#[test]
fn a_custom_link_waits_for_the_game_while_a_hunter_goes_to_its_exit() {
    let mut rope = door(0.1);
    (rope.is_custom, rope.team) = (true, Some("players".into()));
    let mut hall = at_door(rope);
    let hunter = hall
        .sim
        .add_enemy(Placement::new("hunter", [1, FLOOR - 1]), baddie::platformer::Hunter::default())
        .unwrap();
    assert!(hall.sim.finish_link(PLAYER.into()).is_err());
    hall.hold(UP, 6.0);
    assert_eq!((hall.sim.outcome(), hall.sim.actor(hunter).unwrap().cell()), (None, ENDS[1].into()));
    hall.sim.finish_link(PLAYER.into()).unwrap();
    assert_eq!(kinds(&hall.hold(STILL, 0.0)), ["LeftLink", "Caught"]);
}

#[test]
fn a_blocked_exit_holds_a_body_for_a_second_and_then_turns_it_back() {
    for (blocked_for, end) in [(1.0, ENDS[1]), (2.0, ENDS[0])] {
        let mut hall = at_door(door(0.5));
        hall.hold(UP, 0.1);
        hall.sim.set_tile(ENDS[1], Tile::Solid).unwrap();
        let mut events = hall.hold(STILL, blocked_for);
        events.extend(hall.hold(UP, 0.1));
        hall.sim.set_tile(ENDS[1], Tile::Empty).unwrap();
        events.extend(hall.hold(STILL, 0.1));
        assert_eq!(kinds(&events).iter().filter(|kind| kind.ends_with("Link")).count(), 1);
        assert_eq!(hall.player().cell(), end.into());
    }
}

#[test]
fn an_observed_body_is_told_where_to_go() {
    let mut hall = at_door(door(0.1));
    let seen = Observation::new([3.4, 19.5], [0.75, 1.0]).with_footing(Footing::Ground);
    hall.sim.observe(PLAYER.into(), seen).unwrap();
    let events = hall.hold(UP, 1.0);
    assert!(matches!(events[..], [_, Event::LeftLink { cell, .. }] if cell == ENDS[1].into()));
}

#[test]
fn from_above_a_body_walks_in_and_must_leave_the_exit_to_go_back() {
    for (size, step) in [(1.0, None), (0.6, Some(0.0)), (2.0, None)] {
        let mut sim = Sim::new(World::Topdown, Level::new(30, 9).unwrap());
        let mut body = topdown::Body::default();
        (body.width, body.height, body.step) = (size, size, step);
        let mut link = Link::new([5, 4], [20, 4]);
        link.both_ways = true;
        sim.add_link(link).unwrap();
        sim.add_player(Placement::new("player", [2, 5 - size.ceil() as i32]).with_body(body)).unwrap();
        let mut hall = Hall { sim, body: Body::default() };
        while hall.x() < 20.0 {
            assert!(hall.sim.tick() < 200);
            hall.hold(Intent::new(1.0, 0.0), 0.0);
        }
        assert_eq!((hall.hold(STILL, 1.0), hall.player().cell()), (vec![], Cell::new(20, 4)));
        assert_eq!(hall.hold(UP, 0.1), []);
        assert_eq!(hall.hold(Intent::new(1.0, 0.0), 1.0), []);
        assert_eq!(kinds(&hall.hold(Intent::new(-1.0, 0.0), 1.5)), ["EnteredLink", "LeftLink"]);
    }
}

#[test]
fn from_above_a_body_comes_out_beside_one_that_stands_in_the_exit() {
    let mut sim = Sim::new(World::Topdown, Level::new(12, 3).unwrap());
    sim.add_link(Link::new([1, 1], [9, 1])).unwrap();
    let walker = sim.add_player(Placement::new("walker", [0, 1])).unwrap();
    let rock = sim
        .add_enemy(Placement::new("rock", [9, 1]).with_team("players"), topdown::Leeper::default())
        .unwrap();
    sim.stun(rock, 60.0).unwrap();
    sim.set_intent(walker, Intent::new(1.0, 0.0)).unwrap();
    assert!((0..60).any(|_| matches!(sim.step(), [Event::LeftLink { .. }])));
    let cell = sim.actor(walker).unwrap().cell();
    assert_eq!((cell.column - 9).abs() + (cell.row - 1).abs(), 1);
}
