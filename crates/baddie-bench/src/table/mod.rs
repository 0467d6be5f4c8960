//! The table of speed and memory: which benchmarks fill it, and how they are run.

mod print;
mod row;

use std::path::PathBuf;

pub use row::Row;

use crate::{Failure, corpus, peers, platformer, scaling};

/// What the benchmarks run on. Each makes its own levels if there are no real ones of its kind.
pub struct Levels {
    /// The folder in `BADDIE_LEVELS`.
    pub folder: Option<PathBuf>,
    /// The platformer levels in that folder.
    pub platformers: Vec<corpus::Sample>,
}

/// Checks both sides' answers, and measures.
type Measure = fn(&Levels) -> Result<Vec<Row>, Failure>;

/// Each benchmark in the table's order, with the keys that ask for it. It may give further rows.
const BENCHMARKS: &[(&[&str], Measure)] = &[
    (&["bake"], platformer::bake::against_search),
    (&["bake_modern"], platformer::bake::modern),
    (&["stall"], platformer::stall::measure),
    (&["fit"], platformer::fit::measure),
    (&["edit"], platformer::bake::edit),
    (&["bake_threads"], platformer::bake::threads),
    // The crowd leaves the heap in pieces, which slows the larger side of `growth` alone.
    (&["growth"], scaling::growth::measure),
    (&["worst_tick"], scaling::worst_tick::measure),
    (&["crowd"], platformer::crowd::measure),
    (&["graph_bytes"], platformer::memory::graphs),
    (&["enemy_bytes"], platformer::memory::enemies),
    (&["path", "path_worst"], peers::path::measure),
    (&["field"], peers::field::measure),
    (&["fov"], peers::fov::measure),
    (&["brain"], peers::brain::measure),
    (&["corridor"], peers::corridor::measure),
];

/// The keys that can be asked for.
pub fn keys() -> Vec<&'static str> {
    BENCHMARKS.iter().flat_map(|(keys, _)| keys.iter().copied()).collect()
}

/// Runs the benchmarks of some keys, or all for none, and prints a table as it goes or JSON at the end.
///
/// # Errors
/// If a key is unknown, a level cannot be read, or a side gives a wrong answer. A miss is no error.
pub fn report(levels: &Levels, wanted: &[&str], json: bool) -> Result<(), Failure> {
    if let Some(unknown) = wanted.iter().find(|key| !keys().contains(key)) {
        return Err(format!("there is no key {unknown:?}; choose from {}", keys().join(", ")).into());
    }
    if !json {
        println!("{}", print::HEADING);
    }
    let mut all = Vec::new();
    for (keys, measure) in BENCHMARKS {
        if wanted.is_empty() || keys.iter().any(|key| wanted.contains(key)) {
            let rows = measure(levels).map_err(|error| format!("{}: {error}", keys[0]))?;
            if !json {
                rows.iter().for_each(|row| println!("{}", print::line(row)));
            }
            all.extend(rows);
        }
    }
    if json {
        println!("{}", print::json(&all));
    }
    Ok(())
}
