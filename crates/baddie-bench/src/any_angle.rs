//! How near to the shortest the walks of a hunter at any angle are, and what it costs beside one on the grid.

use std::path::Path;

use baddie::topdown::paths::{DistanceField, Grid, Mover};
use baddie::topdown::{Body, Hunter, HunterParams, Motor, Navigator};
use baddie::{Placement, Rng, Sim, Tile, World};
use baddie_testkit::rooms::{open_cells, pick, scattered};
use baddie_testkit::visibility::{Visibility, walked};

use crate::peers::scenarios::{self, Scenario};
use crate::{Failure, timing};

/// The sides of the default body and of a small one.
pub const SIZES: [f32; 2] = [1.0, 0.5];
/// The problems that are taken from each map, spread evenly through its list.
const PROBLEMS: usize = 20;
const TICKS: u32 = 300;

fn params(any_angle: bool) -> HunterParams {
    let mut params = HunterParams::default();
    (params.any_angle, params.diagonal) = (any_angle, true);
    params
}

/// The mean share by which the walks on a map are longer than the shortest for the same box.
///
/// # Errors
/// If the hunter does not arrive, or its walk is shorter than can be.
pub fn excess(scenario: &Scenario, size: f32) -> Result<f64, Failure> {
    let mut body = Body::default();
    (body.width, body.height) = (size, size);
    let motor = Motor::new(&body, 60)?;
    let mut navigator = Navigator::new();
    let graph = Visibility::new(&scenario.level, [size; 2]);
    let problems = scenario.sample(PROBLEMS);
    let mut sum = 0.0;
    for problem in &problems {
        let trip = navigator.trip_with(&scenario.level, &motor, problem.from, problem.to, &params(true))?;
        let length = walked(&trip);
        let shortest = graph.shortest(problem.from, problem.to, length + 0.01).filter(|_| trip.arrived);
        sum += length / shortest.ok_or_else(|| format!("{problem:?} gave a walk of {length}"))? - 1.0;
    }
    Ok(sum / problems.len() as f64)
}

/// Prints the lengths, if there are maps in the folder, and the costs.
///
/// # Errors
/// If a map cannot be read, or as [`excess`].
pub fn report(folder: Option<&Path>) -> Result<(), Failure> {
    println!(
        "| Map | Default body | Half the size | A whole field, against eight directions |\n|---|--:|--:|--:|"
    );
    for scenario in folder.map_or(Ok(Vec::new()), scenarios::read)? {
        let [default, small] = SIZES.map(|size| excess(&scenario, size));
        let grids = [Mover::default().with_diagonal(true), Mover::any_angle([1.0; 2])];
        let grids = grids.map(|mover| Grid::new(&scenario.level, mover));
        let mut field = DistanceField::default();
        let [grid, any] = timing::least_in_turn(3, |side| {
            field.restart(&grids[side], [scenario.sample(1)[0].to]);
            field.fill(&grids[side]);
        });
        let default = 100.0 * default?;
        let small = 100.0 * small?;
        println!(
            "| `{}` | {default:.2}% | {small:.2}% | {:.0} times ({:.0} ms) |",
            scenario.name,
            any / grid,
            any * 1e3
        );
    }
    println!("\n| Hunters | Player | A hunter's tick, against eight directions |\n|--:|---|--:|");
    for (count, walks) in [(1, false), (100, false), (100, true)] {
        let [grid, any] = [chase(count, false)?, chase(count, true)?]
            .map(|sim| timing::least_from(|| sim.clone(), |sim| run(sim, walks)) / f64::from(count * TICKS));
        let player = if walks { "Walks" } else { "Stands" };
        println!("| {count} | {player} | {:.1} times ({:.2} µs) |", any / grid, any * 1e6);
    }
    Ok(())
}

/// Hunters all over a room that is a tenth walls, after their first tick. The first is far from the player.
fn chase(count: u32, any_angle: bool) -> Result<Sim, Failure> {
    let rng = &mut Rng::new(1);
    let mut level = scattered(rng, [96, 96], 0.1, &[Tile::Solid]);
    (0..96).try_for_each(|column| level.set([column, 48], Tile::Empty))?;
    let open = open_cells(&level, [1, 1]);
    let mut sim = Sim::new(World::Topdown, level);
    sim.add_player(Placement::new("player", [40, 48]))?;
    for index in 0..count {
        let at = if index == 0 { open[200] } else { pick(rng, &open) };
        sim.add_enemy(Placement::new("hunter", at), Hunter::new(params(any_angle))?)?;
    }
    sim.step();
    Ok(sim)
}

fn run(sim: &mut Sim, walks: bool) {
    let player = sim.actors().next().map(baddie::Actor::id).filter(|_| walks);
    player.into_iter().for_each(|player| drop(sim.set_intent(player, baddie::Facing::Right.into())));
    for _ in 0..TICKS {
        sim.step();
    }
}
