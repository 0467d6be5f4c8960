//! Keeps the reference's answers between runs, since searching takes most of the benchmark's time.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use baddie::platformer::Body;
use baddie::{Cell, Level, Params};
use baddie_testkit::compare;

/// [`compare::best_times`], from the folder in `BADDIE_REFERENCE_CACHE` if that is set. Empty the
/// folder after changing the motor or the reference.
pub fn best_times(level: &Level, body: &Body, start: Cell) -> BTreeMap<Cell, u32> {
    let Some(folder) = std::env::var_os("BADDIE_REFERENCE_CACHE").map(PathBuf::from) else {
        return compare::best_times(level, body, start);
    };
    // Only the keys that are set, so that a new key with a default loses nothing.
    let keys = body.list().into_iter().zip(Body::default().list()).filter(|(own, usual)| own != usual);
    let keys = String::from_iter(keys.map(|(own, _)| format!("{} {:?} ", own.key, own.value)));
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((level.fingerprint(), keys, start));
    let file = folder.join(format!("{key:016x}"));
    std::fs::read_to_string(&file).ok().and_then(|text| parse(&text)).unwrap_or_else(|| {
        let best = compare::best_times(level, body, start);
        let lines: String = best.iter().map(|(cell, ticks)| format!("{cell},{ticks}\n")).collect();
        if let Err(error) = std::fs::write(&file, lines + "end") {
            eprintln!("{}: {error}", file.display());
        }
        best
    })
}

/// `None` for a file that was cut short.
fn parse(text: &str) -> Option<BTreeMap<Cell, u32>> {
    let entry = |line: &str| {
        let mut numbers = line.split(',').map(|number| number.parse::<i32>().ok());
        Some((Cell::new(numbers.next()??, numbers.next()??), numbers.next()?? as u32))
    };
    text.strip_suffix("end")?.lines().map(entry).collect()
}
