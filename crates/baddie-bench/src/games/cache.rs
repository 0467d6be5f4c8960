//! Keeps the chosen trips between runs, since searching for them takes minutes.

use std::path::PathBuf;

use baddie::{Cell, Level};
use baddie_testkit::games::arcade::{Game, Kind, Trip};

/// [`Game::trips`], from the folder in `BADDIE_REFERENCE_CACHE` if that is set. Empty the folder after
/// changing a game or its search.
pub fn trips(level: &Level, kind: Kind, seed: u64, count: usize) -> Vec<Trip> {
    let search = || Game::new(kind, seed).trips(level, count);
    let Some(folder) = super::setting("BADDIE_REFERENCE_CACHE").map(PathBuf::from) else { return search() };
    let file = folder.join(format!("{}-{:016x}-{seed}-{count}", kind.name(), level.fingerprint()));
    std::fs::read_to_string(&file).ok().and_then(|text| parse(&text)).unwrap_or_else(|| {
        let trips = search();
        let line = |trip: &Trip| {
            format!("{},{},{},{}\n", trip.start, trip.goal, trip.ticks, u8::from(trip.needs_ability))
        };
        let text = String::from_iter(trips.iter().map(line)) + "end";
        if let Err(error) = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&file, text)) {
            eprintln!("{}: {error}", file.display());
        }
        trips
    })
}

/// `None` for a file that was cut short.
fn parse(text: &str) -> Option<Vec<Trip>> {
    let trip = |line: &str| {
        let mut numbers = line.split(',');
        let mut next = || numbers.next()?.parse::<i32>().ok();
        Some(Trip {
            start: Cell::new(next()?, next()?),
            goal: Cell::new(next()?, next()?),
            ticks: next()? as u32,
            needs_ability: next()? != 0,
        })
    };
    text.strip_suffix("end")?.lines().map(trip).collect()
}
