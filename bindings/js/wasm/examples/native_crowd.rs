//! The native half of `bench/crowd.js`, which passes it a level and the way to tick: `step` or `think`.
//!
//! It prints the microseconds in a tick, and the last hash.

use std::error::Error;
use std::time::{Duration, Instant};

use baddie_engine::baddie::Intent;
use baddie_engine::{ActorOptions, Game, SimOptions};

const HUNTERS: usize = 1000;
const TICKS: u32 = 1200;
const PLAYER: u32 = 1;

fn crowd(rows: &str) -> Result<Game, Box<dyn Error>> {
    let mut options = SimOptions::default();
    options.events_only = true;
    let mut game = Game::parse(rows, options)?;
    let spawns = game.spawns().to_vec();
    game.add_player(None, spawns[0].at, ActorOptions::default())?;
    for spawn in spawns[1..].iter().cycle().take(HUNTERS) {
        game.add_enemy("hunter", spawn.at, ActorOptions::default())?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, rows, way] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a level, and `step` or `think`".into());
    };
    let mut moved = crowd(rows)?;
    let mut observed = crowd(rows)?;
    let mut spent = Duration::ZERO;
    for tick in 0..TICKS {
        moved.press(PLAYER, Intent::new(if tick / 120 % 2 == 0 { 1.0 } else { -1.0 }, 0.0))?;
        if way == "think" {
            let bodies = Vec::from_iter(moved.actors().map(|actor| actor.body));
            let start = Instant::now();
            std::hint::black_box(Vec::from_iter(observed.think(bodies.iter().copied().map(Ok))?));
            spent += start.elapsed();
            moved.step();
        } else {
            let start = Instant::now();
            moved.step();
            spent += start.elapsed();
        }
    }
    let timed = if way == "think" { observed } else { moved };
    println!("{} {:016x}", spent.as_secs_f64() * 1e6 / f64::from(TICKS), timed.info().hash);
    Ok(())
}
