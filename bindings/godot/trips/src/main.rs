//! Writes ten real levels as JSON, each with trips for the two characters of the addon's trials.
//!
//! `trips FOLDER SEED` reads the levels from that folder. A goal never comes from the planner: a search of every
//! input must get there with a body that is 5% weaker than the character's true numbers.

use std::error::Error;
use std::path::Path;

use baddie_engine::baddie::platformer::{Body, Motor};
use baddie_engine::baddie::{Level, Rng, Tile};
use baddie_files::{Legend, ReadOptions, read_level};
use baddie_testkit::engine_trials::LEVELS;
use baddie_testkit::rooms::pick;
use baddie_testkit::{levels, reference};
use serde_json::{Value, json};

/// The trials' tiles are so many pixels across, which makes the template's jump 3.5 tiles high.
const TILE: f32 = 24.0;

const STARTS: usize = 4;
const TRIPS_A_START: usize = 3;

/// Each trip is the longest of so many draws.
const DRAWS: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, seed] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the folder of levels and a seed".into());
    };
    let mut rng = Rng::new(seed.parse()?);
    let mut all = Vec::new();
    for (path, name, legend) in LEVELS {
        let mut options = ReadOptions::default();
        options.best_guess = true;
        options.legend = legend.map(|text| Legend::parse(text, "legend")).transpose()?;
        let mut level = read_level(Path::new(folder).join(path), name, &options)?.level;
        level.clear_parts();
        let tiles = level.tiles().filter(|&(_, tile)| tile != Tile::Empty).map(|(cell, tile)| match tile {
            Tile::Floor(floor) => json!([cell.column, cell.row, "/", floor.left(), floor.right()]),
            _ => json!([cell.column, cell.row, tile.to_char(), 1, 1]),
        });
        all.push(json!({
            "name": path,
            "size": [level.width(), level.height()],
            "tiles": Vec::from_iter(tiles),
            "template": trips(&level, &weaker(300.0, 85.0, 980.0), &mut rng)?,
            "modern": trips(&level, &weaker(220.0, 96.0, 1500.0), &mut rng)?,
        }));
    }
    println!("{}", Value::from(all));
    Ok(())
}

/// Its speed changes at once, as a search with inertia is too large for a whole level.
fn weaker(speed: f32, jump_height: f32, gravity: f32) -> Body {
    let mut body = Body::default();
    body.width = 16.0 / TILE;
    body.height = 22.0 / TILE;
    body.run_speed = 0.95 * speed / TILE;
    body.jump_height = 0.95 * jump_height / TILE;
    body.gravity = gravity / TILE;
    body.max_fall_speed = 60.0;
    body.max_slope = 46.0;
    body.climb_speed = 0.0;
    body.drop_through = false;
    body
}

/// Each is a start, a goal, and the search's ticks.
fn trips(level: &Level, body: &Body, rng: &mut Rng) -> Result<Vec<[i32; 5]>, Box<dyn Error>> {
    let places = levels::starts(level, &Motor::new(body, 60)?);
    let mut trips = Vec::new();
    for _ in 0..10 * STARTS {
        let start = pick(rng, &places);
        let reached = reference::search(level, body, start).ticks.into_iter();
        let is_far = |goal: &baddie_engine::baddie::Cell| {
            (goal.column - start.column).abs() + (goal.row - start.row).abs() >= 4
        };
        let goals = Vec::from_iter(reached.filter(|(goal, _)| is_far(goal) && places.contains(goal)));
        for _ in 0..TRIPS_A_START.min(goals.len()) {
            let longest = (0..DRAWS).map(|_| pick(rng, &goals)).max_by_key(|&(_, ticks)| ticks);
            trips.extend(
                longest.map(|(goal, ticks)| [start.column, start.row, goal.column, goal.row, ticks as i32]),
            );
        }
        if trips.len() >= STARTS * TRIPS_A_START {
            break;
        }
    }
    Ok(trips)
}
