//! Twenty bodies share too small a budget while the level changes, so every tick ends in mid-plan.

use baddie::draw::{Layer, Scope};
use baddie::platformer::{Body, Graph, Hunter};
use baddie::{HunterState, Intent, Level, Placement, Rng, Sim, Snapshot, World};
use baddie_testkit::bodies::{motor, random_with_moves};

use crate::{level_of, toggle};

const TICKS: u64 = 240;
const BUDGET: u32 = 1500;
/// How long each restored run is followed.
const FOLLOWED: u64 = 12;

fn room() -> Level {
    level_of([40, 12], |column, row| {
        row == 11 || (row == 10 && column % 9 == 7) || ([5, 8].contains(&row) && (column + row) % 8 < 3)
    })
}

fn bodies() -> impl Iterator<Item = Body> {
    (0..20).map(|seed| random_with_moves(&mut Rng::new(seed)))
}

fn crowd() -> Sim {
    let mut sim = Sim::new(World::Platformer, room());
    sim.set_planning_budget(BUDGET);
    sim.add_player(Placement::new("player", [36, 4])).unwrap();
    for (index, body) in bodies().enumerate() {
        let placement = Placement::new("hunter", [[4, 5, 12, 13, 20][index % 5], 10]).with_body(body);
        sim.add_enemy(placement, Hunter::default()).unwrap();
    }
    sim
}

/// One tick of the game, which depends only on the simulation's state. Returns the hash after it, and
/// the snapshot, which shows a difference in planning before any body does.
fn advance(sim: &mut Sim) -> (u64, Snapshot) {
    let tick = sim.tick();
    let player = sim.actors().next().unwrap().id();
    sim.set_intent(player, Intent::new([0.0, -0.3, 0.0, 0.3][tick as usize / 30 % 4], 0.0)).unwrap();
    if tick % 17 == 5 {
        toggle(sim, [[10, 8], [28, 5], [22, 10], [38, 1]][tick as usize / 17 % 4]);
    }
    // A body leaves, and so does its graph.
    if tick == 100 {
        sim.remove(sim.actors().last().unwrap().id()).unwrap();
    }
    sim.step();
    // A snapshot can also hold an edit that no navigator has seen yet.
    if tick % 23 == 11 {
        toggle(sim, [[9, 11], [17, 8], [30, 11]][tick as usize / 23 % 3]);
    }
    (sim.hash(), sim.snapshot())
}

/// The state at each tick, from 0 to the last.
fn history(sim: &mut Sim) -> Vec<(u64, Snapshot)> {
    let start = (sim.hash(), sim.snapshot());
    Vec::from_iter([start].into_iter().chain((0..TICKS).map(|_| advance(sim))))
}

fn assert_follows(sim: &mut Sim, history: &[(u64, Snapshot)], from: u64, ticks: u64) {
    sim.restore(&history[from as usize].1).unwrap();
    for tick in from..(from + ticks).min(TICKS) {
        assert!(advance(sim) == history[tick as usize + 1], "restored to tick {from}, it differs on {tick}");
    }
}

/// Runs a crowd that is meddled with before each tick beside one that is not.
fn assert_changes_nothing(mut meddle: impl FnMut(&mut Sim)) {
    let mut plain = crowd();
    let mut sim = crowd();
    for tick in 0..TICKS {
        meddle(&mut sim);
        assert!(advance(&mut sim) == advance(&mut plain), "it differs on tick {tick}");
    }
}

#[test]
fn the_crowd_is_short_of_budget_and_still_gets_going() {
    let mut sim = crowd();
    let mut planning = 0;
    let mut moving = 0;
    for _ in 0..TICKS {
        advance(&mut sim);
        planning += u64::from(sim.actors().any(|actor| actor.state() == HunterState::Planning.name()));
        moving += u64::from(sim.actors().any(|actor| actor.current_move().is_some()));
    }
    assert!(planning > TICKS / 4 && moving > TICKS / 2, "{planning} ticks planning, and {moving} moving");
}

#[test]
fn a_simulation_goes_back_or_forward_to_any_tick() {
    let mut sim = crowd();
    let history = history(&mut sim);
    // The stride shares no factor with the count, so it visits every tick once.
    (0..TICKS).for_each(|turn| assert_follows(&mut sim, &history, turn * 77 % TICKS, FOLLOWED));
    assert_follows(&mut sim, &history, 0, TICKS);
}

#[test]
fn a_fresh_simulation_goes_on_from_any_tick() {
    let history = history(&mut crowd());
    for from in 0..TICKS {
        let ticks = if from % 40 == 9 { TICKS } else { FOLLOWED };
        assert_follows(&mut Sim::new(World::Platformer, room()), &history, from, ticks);
    }
}

#[test]
fn drawing_changes_no_result() {
    assert_changes_nothing(|sim| {
        // Some layers bake the graph, which is slow, so they are drawn less often.
        let cheap = [Layer::Route, Layer::Field, Layer::Target, Layer::Surfaces];
        let layers = if sim.tick() % 43 == 11 { Layer::ALL } else { &cheap };
        let hunter = sim.actors().nth(1 + sim.tick() as usize % 19).unwrap().id();
        layers.iter().for_each(|&layer| drop(sim.draw_only(layer, Scope::default().of(hunter))));
    });
}

#[test]
fn adding_graphs_changes_no_result() {
    // Of the level as it began, so they are out of date after the first edit.
    let graphs = Vec::from_iter(bodies().step_by(4).map(|body| Graph::bake(&room(), &motor(&body))));
    assert_changes_nothing(|sim| {
        if [0, 3, 40, 91, 150].contains(&sim.tick()) {
            graphs.iter().for_each(|graph| sim.add_graph(graph.clone()));
        }
    });
    assert_changes_nothing(|sim| {
        let tick = sim.tick() as usize;
        if tick % 31 == 7 {
            sim.add_graph(Graph::bake(sim.level(), graphs[tick % graphs.len()].motor()));
        }
    });
}
