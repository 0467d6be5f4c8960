//! Scripts for players who walk, jump, climb, stop and hide, and who stay alive if they can.

use baddie::{Cell, Footing, Intent, Observation, Rng, Sim, Tile, World};

use super::layouts::between;
use super::{Player, SECOND, Scene};
use crate::levels::random_cell;
use crate::rooms::pick;

/// Each is rehearsed alone with the doors, since nobody blocks or throws a player.
pub(super) fn script(scene: &mut Scene, rng: &mut Rng) {
    for index in 0..scene.players.len() {
        let mut alone =
            Scene { players: vec![scene.players[index].clone()], enemies: Vec::new(), ..scene.clone() };
        let mut sim = alone.start();
        let restlessness = pick(rng, &[0.5, 0.7, 0.9]);
        while (sim.tick() as usize) < scene.ticks {
            let wish = wish(scene, rng);
            for _ in 0..between(rng, 2, 12) {
                let tries = Vec::from_iter((0..4).map(|_| a_move(rng, scene.world, &sim, wish)));
                take_best(&mut alone, &mut sim, tries, wish);
            }
            let tenths = if rng.unit() < restlessness { between(rng, 1, 15) } else { between(rng, 40, 140) };
            take_best(
                &mut alone,
                &mut sim,
                vec![vec![Intent::default(); tenths as usize * SECOND / 10]],
                wish,
            );
        }
        scene.players[index] = alone.players.remove(0);
    }
}

/// Somewhere to go: often grass or high ground, to hide.
fn wish(scene: &Scene, rng: &mut Rng) -> Cell {
    let anywhere = random_cell(rng, &scene.level);
    let grass = scene.level.tiles().filter(|&(_, tile)| tile == Tile::Grass).map(|(cell, _)| cell);
    let grass = Vec::from_iter(grass);
    match rng.below(3) {
        0 if scene.world == World::Platformer => Cell::new(anywhere.column, 0),
        0 if !grass.is_empty() => grass[grass.len() / 2],
        _ => anywhere,
    }
}

fn a_move(rng: &mut Rng, world: World, sim: &Sim, wish: Cell) -> Vec<Intent> {
    let toward = (wish.centre().x - body(sim).position().x).signum();
    let way = pick(rng, &[toward, toward, -toward]);
    let walk = Intent::new(way, 0.0);
    let climb = Intent::new(0.0, pick(rng, &[-1.0, 1.0]));
    let mut hold = |intent, least, most| vec![intent; between(rng, least, most) as usize];
    let moves = if world == World::Topdown {
        vec![hold(walk, 16, 64), hold(climb, 16, 64)]
    } else {
        vec![
            hold(walk, 10, 45),
            hold(walk, 10, 45),
            hold(walk.with_jump(true), 20, 42),
            [hold(Intent::default().with_jump(true), 8, 16), hold(walk.with_jump(true), 10, 25)].concat(),
            hold(climb, 20, 60),
            hold(Intent::default().with_drop(true), 5, 10),
        ]
    };
    moves[rng.below(moves.len() as u32) as usize].clone()
}

/// Of the moves that it lives through and lands from, makes the one that ends nearest to a wish.
fn take_best(alone: &mut Scene, sim: &mut Sim, tries: Vec<Vec<Intent>>, wish: Cell) {
    let done = alone.players[0].presses.len();
    let mut best = None::<(f32, Sim, Player)>;
    for presses in tries.into_iter().chain([vec![Intent::default()]]) {
        let mut trial = sim.clone();
        let is_last_resort = presses.len() == 1;
        alone.players[0].presses.truncate(done);
        alone.players[0].presses.extend(presses);
        let end = alone.players[0].presses.len() as u64;
        let is_flying = |sim: &Sim| alone.world == World::Platformer && body(sim).footing() == Footing::Air;
        while trial.tick() < end || is_flying(&trial) && trial.outcome().is_none() && trial.tick() < end + 200
        {
            alone.step(&mut trial);
        }
        let at = body(&trial).position();
        let wish = wish.centre();
        let distance = (at.x - wish.x).abs() + (at.y - wish.y).abs();
        let is_better = best.as_ref().is_none_or(|best| distance < best.0 && !is_last_resort);
        if is_better && (trial.outcome().is_none() || is_last_resort) {
            alone.players[0].presses.resize(trial.tick() as usize, Intent::default());
            best = Some((distance, trial, alone.players[0].clone()));
        }
    }
    (_, *sim, alone.players[0]) = best.expect("the last resort");
}

fn body(sim: &Sim) -> Observation {
    sim.actors().next().expect("the player").observation()
}
