//! Step functions that break their contract. A count of their calls stands in for a hang.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use baddie::draw::Layer;
use baddie::platformer::{Body, Controller, Hunter, Memory, Motion, Motor, Navigator};
use baddie::{Cell, Footing, HunterState, Intent, Level, Placement, Rng, Sim, Situation, Vec2, World};
use baddie_testkit::games::arcade::{Game, Kind};

use crate::toggle;

const ROOM: &str = "\
....................
....................
....................
..........===.......
....................
.......#............
####..##############";
const START: Cell = Cell::new(1, 5);
const GOAL: Cell = Cell::new(18, 5);
const TICKS: u32 = 300;
const MOST_CALLS: u64 = 10_000_000;

/// Spoils a step, given the body before it and numbers that differ on every call.
type Spoil = fn(&mut Motion, Motion, &mut Rng);

/// None of these can take a body anywhere.
const STUCK: [(&str, Spoil); 5] = [
    ("a position of NaN", |body, _, _| body.position.x = f32::NAN),
    ("a velocity of NaN", |body, _, _| body.velocity.y = f32::NAN),
    ("an infinite position", |body, _, _| body.position.y = f32::NEG_INFINITY),
    ("never moves", |body, before, _| *body = before),
    ("has speed and never moves", |body, before, _| body.position = before.position),
];

const WILD: [(&str, Spoil); 11] = [
    ("NaN in the air", |body, _, _| {
        body.position.x += if body.footing == Footing::Air { f32::NAN } else { 0.0 }
    }),
    ("never lands", |body, _, _| body.footing = Footing::Air),
    ("is always on a ladder", |body, _, _| body.footing = Footing::Ladder),
    ("teleports to one place", |body, _, _| body.position = Vec2::new(10.5, 1.5)),
    ("teleports ahead", |body, before, _| body.position.x += 5000.0 * (body.position.x - before.position.x)),
    ("teleports out of the level", |body, _, _| body.position = Vec2::new(f32::MAX, f32::MIN)),
    ("has a huge speed", |body, _, _| body.velocity = Vec2::new(f32::MIN, f32::MAX)),
    ("teleports at random", |body, _, rng| body.position = Vec2::new(20.0 * rng.unit(), 7.0 * rng.unit())),
    ("jitters", |body, _, rng| body.position.x += 0.4 * (rng.unit() - 0.5)),
    ("skips steps at random", |body, before, rng| *body = if rng.below(3) == 0 { before } else { *body }),
    ("has any footing", |body, _, rng| {
        body.footing = [Footing::Ground, Footing::Air, Footing::Ladder][rng.below(3) as usize];
    }),
];

/// A sound game's controller, with each step spoiled afterward.
struct Broken {
    sound: Arc<dyn Controller>,
    spoil: Spoil,
    calls: AtomicU64,
}

impl Controller for Broken {
    fn memory_size(&self) -> usize {
        self.sound.memory_size()
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let before = *body;
        let calls = self.calls.fetch_add(1, Ordering::Relaxed);
        assert!(calls < MOST_CALLS, "the planner does not give up");
        // The sound game is not made for bodies that have been thrown far.
        if [body.position, body.velocity].iter().all(|pair| pair.x.abs().max(pair.y.abs()) < 1000.0) {
            self.sound.step(level, body, memory, intent);
        }
        (self.spoil)(body, before, &mut Rng::new(calls));
    }
}

fn broken(spoil: Spoil) -> (Body, Broken) {
    let game = Game::new(Kind::Dash, 0);
    let mut body = Body::default();
    (body.width, body.height) = (game.size().x, game.size().y);
    (body, Broken { sound: game.controller(), spoil, calls: AtomicU64::new(0) })
}

fn motor(spoil: Spoil) -> Motor {
    let (body, controller) = broken(spoil);
    Motor::with_controller(&body, 60, controller).unwrap()
}

#[derive(Debug, PartialEq)]
enum Ending {
    Arrived,
    Waiting,
    Other,
}

impl Ending {
    fn of(state: &str, cell: Cell) -> Self {
        if cell.column >= GOAL.column - 1 {
            Self::Arrived
        } else if cell == START && state == HunterState::Unreachable.name() {
            Self::Waiting
        } else {
            Self::Other
        }
    }
}

/// Tries every fault before it fails, so that one does not hide the rest.
fn try_each(run: fn(&Level, Spoil) -> Ending) {
    let level: Level = ROOM.parse().unwrap();
    assert_eq!(run(&level, |_, _, _| ()), Ending::Arrived, "a sound controller must get there");
    let mut failures = Vec::new();
    for (faults, must_wait) in [(&STUCK[..], true), (&WILD[..], false)] {
        for &(name, spoil) in faults {
            match std::panic::catch_unwind(|| run(&ROOM.parse().unwrap(), spoil)) {
                Ok(ending) if !must_wait || ending == Ending::Waiting => {}
                Ok(ending) => failures.push(format!("{name}: {ending:?}")),
                Err(_) => failures.push(format!("{name}: panicked")),
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

fn hunt(level: &Level, motor: &Motor, mut navigator: Navigator) -> Ending {
    let mut hunter = Hunter::default();
    let mut memory = Memory::default();
    let mut body = motor.place(level, START).unwrap();
    for _ in 0..TICKS {
        navigator.begin_tick();
        let intent = hunter.pursue(Situation::new(level, motor.observe(&body)), &mut navigator, GOAL);
        assert!(intent.x.abs() <= 1.0 && intent.y.abs() <= 1.0, "{intent:?}");
        motor.step_with(level, &mut body, &mut memory, intent);
    }
    Ending::of(hunter.state().name(), body.cell())
}

#[test]
fn a_baked_navigator_survives_them() {
    try_each(|level, spoil| {
        let motor = motor(spoil);
        hunt(level, &motor, Navigator::new(level, &motor))
    });
}

#[test]
fn a_navigator_on_demand_survives_them() {
    try_each(|level, spoil| {
        let motor = motor(spoil);
        hunt(level, &motor, Navigator::on_demand(level, &motor))
    });
}

#[test]
fn a_trip_survives_them() {
    try_each(|level, spoil| {
        let trip = Navigator::on_demand(level, &motor(spoil)).trip(level, START, GOAL).unwrap();
        let end = trip.steps.last().unwrap().body.position();
        match (trip.arrived, trip.reachable) {
            (true, _) => Ending::Arrived,
            (false, false) if end.x == START.centre().x => Ending::Waiting,
            _ => Ending::Other,
        }
    });
}

#[test]
fn a_simulation_survives_them_with_edits_drawing_and_rollback() {
    try_each(|level, spoil| {
        let mut sim = Sim::new(World::Platformer, level.clone());
        let (body, controller) = broken(spoil);
        sim.add_controller("broken", controller).unwrap();
        sim.add_player(Placement::new("player", GOAL)).unwrap();
        let placement = Placement::new("hunter", START).with_body(body).with_controller("broken");
        let hunter = sim.add_enemy(placement, Hunter::default()).unwrap();
        for tick in 0..TICKS {
            if tick % 100 == 20 {
                toggle(&mut sim, [14, 2]);
                sim.draw(Layer::Route);
                sim.restore(&sim.snapshot()).unwrap();
            }
            sim.step();
        }
        sim.actor(hunter).map_or(Ending::Other, |actor| Ending::of(actor.state(), actor.cell()))
    });
}
