//! What moving parts do to bodies that no brain drives.

mod blocks;
mod links;
mod reports;
mod saving;

use baddie::machinery::{Conveyor, Link, Mover, MoverState, Spring, Timed};
use baddie::platformer::Body;
use baddie::{Actor, ActorId, Death, Event, Footing, Intent, Level, Placement, Sim, SimConfig, Tile, World};
use baddie_testkit::bodies;

use crate::support::assert_near;

/// The row of the floor.
const FLOOR: i32 = 20;
const STILL: Intent = Intent::new(0.0, 0.0);

/// A player in an empty hall, 30 tiles wide.
struct Hall {
    sim: Sim,
    body: Body,
}

const PLAYER: u64 = 0;

fn hall() -> Level {
    let mut level = Level::new(30, FLOOR + 1).unwrap();
    (0..30).for_each(|column| level.set([column, FLOOR], Tile::Solid).unwrap());
    level
}

fn at_rate(world: World, level: Level, tick_rate: u32) -> Sim {
    let mut config = SimConfig::default();
    config.tick_rate = tick_rate;
    Sim::with_config(world, level, config).unwrap()
}

/// One for each standard body at each of several tick rates.
fn halls() -> impl Iterator<Item = Hall> {
    [20, 60, 144].into_iter().flat_map(|rate| {
        bodies::standard().into_iter().map(move |(name, body)| {
            println!("{name} at {rate}");
            Hall { sim: at_rate(World::Platformer, hall(), rate), body }
        })
    })
}

fn mover(tile: Tile, [x, y, width, height]: [f32; 4], to: [f32; 2], speed: f32) -> Mover {
    let mut mover = Mover::new([x, y], [width, height], [to]);
    (mover.tile, mover.speed) = (tile, speed);
    mover
}

impl Hall {
    fn place(&mut self, at: [i32; 2]) -> ActorId {
        self.sim.add_player(Placement::new("player", at).with_body(self.body.clone())).unwrap()
    }

    fn player(&self) -> &Actor {
        self.sim.actor(PLAYER.into()).unwrap()
    }

    fn x(&self) -> f32 {
        self.player().observation().position().x
    }

    fn feet(&self) -> f32 {
        self.player().observation().position().y + self.body.height / 2.0
    }

    fn hold(&mut self, intent: Intent, seconds: f32) -> Vec<Event> {
        self.sim.set_intent(PLAYER.into(), intent).unwrap();
        let ticks = (seconds * self.sim.tick_rate() as f32).round().max(1.0) as u32;
        (0..ticks).flat_map(|_| self.sim.step().to_vec()).collect()
    }
}

/// The name of each event's kind.
fn kinds(events: &[Event]) -> Vec<String> {
    events.iter().map(|event| format!("{event:?}").split(' ').next().unwrap().into()).collect()
}

fn death(events: &[Event]) -> Option<Death> {
    events.iter().find_map(|event| if let Event::Died { cause, .. } = event { Some(*cause) } else { None })
}

#[test]
fn a_body_placed_on_a_mover_is_carried_any_way_with_no_event() {
    for to in [[14.0, 10.0], [2.0, 10.0], [8.0, 4.0], [8.0, 16.0], [12.0, 14.5]] {
        for (mut hall, tile) in halls().zip([Tile::OneWay, Tile::Solid].into_iter().cycle()) {
            hall.sim.add_mover(mover(tile, [8.0, 9.5, 3.0, 1.0], to, 5.0)).unwrap();
            hall.place([9, 9]);
            for _ in 0..7 {
                assert_eq!(hall.player().observation().footing(), Footing::Ground);
                assert_eq!(hall.hold(STILL, 0.45), []);
                let centre = hall.sim.level().mover_centre(0).unwrap();
                assert_near(hall.x(), centre.x, 0.001);
                assert_near(hall.feet(), centre.y - 0.5, 0.001);
            }
        }
    }
}

#[test]
fn a_jump_on_a_lift_is_one_jump_and_one_landing() {
    for to in [4.0, 18.0] {
        for mut hall in halls() {
            hall.sim.add_mover(mover(Tile::OneWay, [8.0, 11.0, 3.0, 1.0], [8.0, to], 3.0)).unwrap();
            hall.place([9, 10]);
            assert_eq!(kinds(&hall.hold(STILL.with_jump(true), 2.0)), ["Jumped", "Landed"]);
        }
    }
}

#[test]
fn a_lift_takes_a_body_off_the_floor_past_a_platform_and_sets_it_down_again() {
    for mut hall in halls() {
        hall.sim.add_mover(mover(Tile::OneWay, [8.0, 22.0, 3.0, 1.0], [8.0, 12.0], 5.0)).unwrap();
        hall.sim.set_tile([9, 15], Tile::OneWay).unwrap();
        hall.place([9, FLOOR - 1]);
        assert_eq!(kinds(&hall.hold(STILL, 2.0)), ["TileChanged"]);
        assert_near(hall.feet(), 12.0, 0.01);
        assert_eq!(hall.hold(STILL, 2.0), []);
        assert_eq!(hall.feet(), 20.0);
    }
}

#[test]
fn a_body_drops_through_a_one_way_mover_and_not_a_solid_one() {
    for (tile, feet) in [(Tile::OneWay, 20.0), (Tile::Solid, 10.0)] {
        for mut hall in halls() {
            hall.sim.add_mover(mover(tile, [8.0, 10.0, 3.0, 1.0], [20.0, 10.0], 3.0)).unwrap();
            hall.place([9, 9]);
            hall.hold(STILL.with_drop(true), 1.5);
            assert_eq!(hall.feet(), feet);
        }
    }
}

#[test]
fn a_spring_throws_a_body_to_its_height_whatever_it_holds() {
    for (height, jump) in [(2.0, false), (8.0, false), (8.0, true), (14.0, false)] {
        for mut hall in halls() {
            hall.sim.add_spring(Spring::new([9, FLOOR - 1], height)).unwrap();
            hall.place([9, FLOOR - 2]);
            let mut events = Vec::new();
            let mut top = f32::MAX;
            while events.len() < 2 && hall.sim.tick() < 1000 {
                events.extend(
                    hall.hold(STILL.with_jump(jump && !events.is_empty() && hall.body.air_jumps == 0), 0.0),
                );
                top = if events.is_empty() { top } else { top.min(hall.feet()) };
            }
            assert_eq!(kinds(&events), ["Sprung", "Sprung"]);
            assert_near(20.0 - top, height, 0.1);
        }
    }
}

#[test]
fn a_conveyor_carries_what_stands_on_it_up_to_a_wall() {
    for way in [-1, 1] {
        for mut hall in halls() {
            hall.sim.add_conveyor(Conveyor::new([5, FLOOR], [25, FLOOR], 3.0 * way as f32)).unwrap();
            hall.sim.set_tile([15 + 5 * way, FLOOR - 1], Tile::Solid).unwrap();
            hall.place([15, FLOOR - 1]);
            hall.hold(STILL, 1.0);
            assert_near(hall.x(), 15.5 + 3.0 * way as f32, 0.01);
            assert_eq!(hall.hold(STILL, 1.0), []);
            assert_near(hall.x(), 15.5 + (4.5 - hall.body.width / 2.0) * way as f32, 0.01);
        }
    }
}

#[test]
fn a_player_respawns_where_it_is_safe_once_its_mover_has_left() {
    let mut sim = Sim::new(World::Platformer, "............\n............\n#...........".parse().unwrap());
    sim.add_mover(mover(Tile::OneWay, [4.0, 2.0, 2.0, 1.0], [10.0, 2.0], 2.0)).unwrap();
    let mut fight = baddie::FightParams::default();
    fight.respawn = Some(2.0);
    let player = sim.add_player(Placement::new("player", [4, 1]).with_fight(fight)).unwrap();
    sim.set_health(player, 0).unwrap();
    let events = Vec::from_iter((0..600).flat_map(|_| sim.step().to_vec()));
    assert_eq!(kinds(&events), ["Died", "Revived"]);
}

#[test]
fn a_games_own_controller_rides_jumps_and_is_sprung() {
    for to in [[8.0, 5.0], [8.0, 17.0], [20.0, 11.0]] {
        let mut hall =
            Hall { sim: Sim::new(World::Platformer, hall()), body: bodies::body(|body| body.height = 0.75) };
        hall.sim.add_controller("hopper", crate::controllers::Hopper).unwrap();
        hall.sim.add_mover(mover(Tile::OneWay, [8.0, 11.0, 9.0, 1.0], to, 2.0)).unwrap();
        hall.sim.add_spring(Spring::new([2, FLOOR - 1], 6.0)).unwrap();
        let placement = Placement::new("player", [14, 10]).with_body(hall.body.clone());
        let player = hall.sim.add_player(placement.with_controller("hopper")).unwrap();
        assert_eq!(hall.hold(STILL, 0.5), []);
        assert_eq!(kinds(&hall.hold(STILL.with_jump(true), 2.0)), ["Jumped", "Landed"]);
        assert_near(hall.feet(), hall.sim.level().mover_centre(0).unwrap().y - 0.5, 0.001);
        hall.sim.revive(player, [2, FLOOR - 2], 1).unwrap();
        let mut top = f32::MAX;
        let events = Vec::from_iter((0..60).flat_map(|_| {
            top = top.min(hall.feet());
            hall.hold(STILL, 0.0)
        }));
        assert_eq!(kinds(&events), ["Revived", "Sprung"]);
        assert_near(20.0 - top, 6.0, 0.3);
    }
}
