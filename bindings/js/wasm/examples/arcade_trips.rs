//! Writes ten real levels as JSON, each with trips for the characters of the Phaser example.
//!
//! `arcade_trips FOLDER SEED BODIES` takes a JSON object of bodies by name. A goal never comes from the planner: a search
//! of every input must get there with 5% less speed and jump, and no inertia, which would make the search too large.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use baddie_engine::baddie::platformer::{Body, Motor};
use baddie_engine::baddie::{Cell, Level, Rng, Tile};
use baddie_files::{Legend, ReadOptions, read_level};
use baddie_testkit::engine_trials::LEVELS;
use baddie_testkit::rooms::pick;
use baddie_testkit::{levels, reference};
use serde_json::{Value, json};

const TRIPS: usize = 12;
const TRIPS_A_START: usize = 3;

/// Each trip is the longest of so many draws.
const DRAWS: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, seed, bodies] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the folder of levels, a seed and the bodies".into());
    };
    let bodies: BTreeMap<String, Body> = serde_json::from_str(bodies)?;
    let mut rng = Rng::new(seed.parse()?);
    let mut courses = Vec::new();
    for (path, name, legend) in LEVELS {
        let mut options = ReadOptions::default();
        options.best_guess = true;
        options.legend = legend.map(|text| Legend::parse(text, "legend")).transpose()?;
        let level = for_arcade(&read_level(Path::new(folder).join(path), name, &options)?.level)?;
        let mut trips = BTreeMap::new();
        for (character, body) in &bodies {
            trips.insert(character, choose_trips(&level, body.clone(), &mut rng)?);
        }
        courses
            .push(json!({ "name": path, "rows": Vec::from_iter(level.to_string().lines()), "trips": trips }));
    }
    println!("{}", Value::from(courses));
    Ok(())
}

/// Arcade has no slopes, so they become steps. Moving parts are left out.
fn for_arcade(real: &Level) -> Result<Level, Box<dyn Error>> {
    let mut level = Level::new(real.width(), real.height())?;
    for (cell, tile) in real.tiles() {
        let tile = match tile {
            Tile::OneWay | Tile::Ladder | Tile::Hazard => tile,
            _ if matches!(tile, Tile::Floor(_)) || "#T~B".contains(tile.to_char()) => Tile::Solid,
            _ => Tile::Empty,
        };
        level.set(cell, tile)?;
    }
    Ok(level)
}

fn choose_trips(level: &Level, mut body: Body, rng: &mut Rng) -> Result<Vec<Value>, Box<dyn Error>> {
    body.run_speed *= 0.95;
    body.jump_height *= 0.95;
    let places = levels::starts(level, &Motor::new(&body, 60)?);
    let mut trips = Vec::new();
    for _ in 0..40 {
        let from = pick(rng, &places);
        let is_goal = |to: &Cell| {
            (to.column - from.column).abs() + (to.row - from.row).abs() >= 4 && places.contains(to)
        };
        let mut goals = Vec::from_iter(reference::search(level, &body, from).ticks);
        goals.retain(|(to, _)| is_goal(to));
        for _ in 0..TRIPS_A_START.min(goals.len()) {
            let longest = (0..DRAWS).map(|_| pick(rng, &goals)).max_by_key(|&(_, ticks)| ticks);
            trips.extend(longest.map(|(to, ticks)| json!({ "from": from, "to": to, "ticks": ticks })));
        }
        if trips.len() >= TRIPS {
            break;
        }
    }
    Ok(trips)
}
