//! Version 1 snapshots of platformer enemies in the middle of things.

use baddie::platformer::{Hunter, Navigator};
use baddie::{Actor, Cell, Event, Footing, HunterState, Observation, Outcome, Situation};

use super::stage::*;
use super::*;

/// What the release that made each sample saw in it.
const FACTS: &str = include_str!("../../../frozen/facts-1.txt");

/// Restores a sample, and checks what holds for all of them.
fn open_with(name: &str, rows: &str, blueprints: &[Blueprint]) -> Sim {
    let mut fresh = Sim::new(World::Platformer, level(rows));
    blueprints.iter().for_each(|blueprint| fresh.learn(blueprint));
    let mut sim = fresh.clone();
    sim.restore(&Snapshot::from_bytes(first(name)).unwrap()).unwrap();
    let (_, section) = FACTS.split_once(&format!("[{name}]\n")).unwrap();
    // A brain may have gained parameters since.
    let now = facts(&sim);
    for fact in section.lines().take_while(|line| !line.is_empty()) {
        assert!(now.iter().any(|known| known == fact), "{name}: {fact}\n{now:#?}");
    }
    assert_resaves(&sim, &fresh, name);
    sim
}

fn open(name: &str, rows: &str) -> Sim {
    open_with(name, rows, &[])
}

pub fn enemy(sim: &Sim) -> &Actor {
    sim.actors().find(|actor| !actor.is_player()).expect("the enemy has died")
}

/// Steps until something holds, which must be within ten seconds, and returns the tick.
#[track_caller]
pub fn until(sim: &mut Sim, name: &str, holds: impl Fn(&Sim) -> bool) -> u64 {
    for _ in 0..600 {
        let died = sim.step().iter().any(|event| matches!(event, Event::Died { .. }));
        if holds(sim) {
            return sim.tick();
        }
        assert!(!died, "{name}: {:?}", sim.events());
    }
    panic!("{name}: {:#?}", facts(sim));
}

pub fn is_caught(sim: &Sim) -> bool {
    sim.outcome() == Some(Outcome::Caught)
}

fn lands_and_catches(name: &str, rows: &str, far_edge: f32) {
    let mut sim = open(name, rows);
    assert_eq!(enemy(&sim).observation().footing(), Footing::Air, "{name}");
    until(&mut sim, name, |sim| enemy(sim).observation().footing() == Footing::Ground);
    let body = enemy(&sim).observation();
    assert!(body.position().x + body.size().x / 2.0 > far_edge, "{name}: {body:?}");
    until(&mut sim, name, is_caught);
}

#[test]
fn a_hunter_in_mid_jump_lands_on_the_far_side_and_catches() {
    for body in ["default", "inertia", "margin"] {
        for moment in ["take-off", "rising", "falling"] {
            lands_and_catches(&format!("jump-{body}-{moment}"), PIT, 9.0);
        }
    }
}

#[test]
fn so_does_one_that_needs_a_jump_in_the_air() {
    for moment in ["take-off", "before", "after"] {
        lands_and_catches(&format!("air-jump-{moment}"), CHASM, 11.0);
    }
}

#[test]
fn a_hunter_on_a_ladder_climbs_on() {
    let mut sim = open("ladder", TOWER);
    let start = enemy(&sim).observation();
    assert_eq!(start.footing(), Footing::Ladder);
    until(&mut sim, "ladder", |sim| {
        assert!(enemy(sim).observation().position().y < start.position().y + 0.5);
        is_caught(sim)
    });
}

#[test]
fn a_hunter_with_an_unfinished_search_sets_off() {
    let mut sim = open("searching", ARENA);
    let start = enemy(&sim).cell();
    // Its budget is so small that another planner may need minutes.
    assert!((0..30_000).any(|_| {
        sim.step();
        is_caught(&sim)
    }));
    assert_ne!(enemy(&sim).cell(), start);
}

#[test]
fn a_fleeing_guard_gets_away() {
    let mut sim = open("guard-fleeing", ARENA);
    until(&mut sim, "guard", |sim| {
        assert_eq!(enemy(sim).state(), "flee");
        enemy(sim).cell().column < 8 && enemy(sim).observation().footing() == Footing::Ground
    });
}

#[test]
fn a_guard_that_is_winding_up_strikes_on_time() {
    let mut sim = open("guard-winding-up", ARENA);
    let strikes = |sim: &Sim| sim.events().iter().any(|event| matches!(event, Event::Hurt { .. }));
    assert_eq!(until(&mut sim, "guard", strikes), 89);
}

#[test]
fn a_ray_fighter_on_its_way_to_a_platform_finds_the_player() {
    for name in ["fighter-crossing", "fighter-errand"] {
        until(&mut open(name, ARENA), name, |sim| enemy(sim).state() == "attack");
    }
}

#[test]
fn an_evading_ray_fighter_gets_its_health() {
    let mut sim = open("fighter-evading", ARENA);
    until(&mut sim, "fighter", |sim| {
        assert_eq!(enemy(sim).state(), "evade");
        enemy(sim).health() == 2
    });
}

#[test]
fn a_blueprint_with_no_text_is_not_taken_to_be_edited() {
    for brain in ["hunter", "guard"] {
        let name = format!("blueprint-{brain}");
        // Of two of one name, the last is chosen unless the other is known to be the same.
        let mut sim = open_with(&name, ARENA, &[sprinter(brain, 2.0), sprinter(brain, 5.0)]);
        assert_eq!(until(&mut sim, &name, |sim| enemy(sim).state() == "rest"), 121, "{name}");
    }
}

#[test]
fn a_brain_alone_in_mid_jump_keeps_its_failed_link_and_lands() {
    let mut brain = Brain::from(Hunter::default());
    brain.restore(&Snapshot::from_bytes(first("brain-jump")).unwrap()).unwrap();
    let mut resaved = Brain::from(Hunter::default());
    resaved.restore(&brain.snapshot()).unwrap();
    let paths = [brain, resaved].map(|brain| {
        let hunter = Hunter::try_from(brain).unwrap();
        assert_eq!(hunter.state(), HunterState::Chase);
        let failed = Vec::from_iter(hunter.failed_links().map(|link| (link.from, link.to)));
        assert_eq!(failed, [(Cell::new(0, 5), Cell::new(2, 2))]);
        finish_jump(hunter)
    });
    assert_eq!(paths[0], paths[1]);
}

/// The game is a simulation with a weaker body than the hunter believes in.
fn finish_jump(mut hunter: Hunter) -> Vec<Observation> {
    let level = level(DETOUR);
    let mut navigator = Navigator::new(&level, &motor("margin"));
    let mut game = Sim::new(World::Platformer, level.clone());
    let id = game.add_player(Placement::new("", [0, 5]).with_body(body("weak"))).unwrap();
    game.knock(id, [9.805908, 0.33703613], [-6.000366, -6.545105]).unwrap();
    let path = Vec::from_iter((0..240).map(|_| {
        let me = game.actor(id).unwrap().observation();
        hunter.set_time_step(1.0 / 60.0);
        let intent = hunter.pursue(Situation::new(&level, me), &mut navigator, Cell::new(5, 2));
        game.set_intent(id, intent).unwrap();
        game.step();
        me
    }));
    let landing = path.iter().find(|me| me.footing() == Footing::Ground).unwrap().position();
    assert!(landing.x < 8.375 && landing.y < 3.0, "{landing:?}");
    assert_eq!((game.outcome(), hunter.state()), (None, HunterState::Arrived));
    assert_eq!(game.actor(id).unwrap().cell(), Cell::new(5, 2));
    path
}
