//! The hunter's reach and speed against a search of every input.

use std::sync::Mutex;

use baddie::platformer::{Body, Graph};
use baddie::{Cell, Level, Rng};
use baddie_testkit::compare::Score;
use baddie_testkit::{bodies, levels};

use crate::corpus::Sample;
use crate::{Failure, remembered};

const RANDOM_LEVELS: u64 = 30;

/// The size of level that the reference can search in seconds, for a body with many more states
/// than the default.
fn small_size(body: &Body) -> Option<(i32, i32)> {
    match (body.air_jumps > 0, body.acceleration.is_some()) {
        _ if body.dash_speed > 0.0 || body.wall_jump_height > 0.0 => Some((14, 9)),
        (true, true) => Some((12, 8)),
        (true, false) => Some((16, 10)),
        (false, true) => Some((18, 10)),
        (false, false) => None,
    }
}

/// Prints a row for each body, or each named one, on the real and on random levels.
///
/// # Errors
/// If a name is not a body's.
pub fn report(real: &[Sample], names: &[String]) -> Result<(), Failure> {
    let mut bodies = bodies::standard();
    if let Some(unknown) = names.iter().find(|name| bodies.iter().all(|body| body.0 != *name)) {
        let known: Vec<&str> = bodies.iter().map(|body| body.0).collect();
        return Err(format!("there is no body {unknown:?}; use one of {}", known.join(", ")).into());
    }
    bodies.retain(|body| names.is_empty() || names.iter().any(|name| name == body.0));
    println!(
        "| Body | Levels | Cells | Reached | Trips | Failed | Timed | Median | 99% | Worst | Over 1.25 | Not by luck |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, body) in &bodies {
        let random = random_samples(body);
        for (kind, samples) in
            [("real", real), ("random", &random)].into_iter().filter(|set| !set.1.is_empty())
        {
            let score = measure(samples, body);
            let [median, high, worst] = [0.5, 0.99, 1.0].map(|share| score.ratio(share));
            let slow = score.slow;
            let unlucky = score.slow_without_luck;
            println!(
                "| {name} | {} {kind} | {} | {:.2}% | {} | {} | {} | {median:.3} | {high:.3} | {worst:.3} | {slow} | {unlucky} |",
                score.starts,
                score.cells,
                100.0 * score.coverage(),
                score.trips,
                score.failed.len(),
                score.ratios.len(),
            );
            score.missed.iter().for_each(|cell| eprintln!("  missed: {cell}"));
            score.failed.iter().for_each(|trip| eprintln!("  failed: {trip}"));
            score.ratios.iter().rev().take(slow.max(1)).for_each(|ratio| eprintln!("  slowest: {}", ratio.1));
        }
    }
    Ok(())
}

/// Generated levels of the size that the reference can search for a body.
fn random_samples(body: &Body) -> Vec<Sample> {
    let (width, height) = small_size(body).unwrap_or((40, 16));
    let sample = |seed: u64| {
        let level = levels::random(seed, width, height);
        let starts = levels::starts(&level, &bodies::motor(body));
        let spawn = starts.get(Rng::new(seed).below(starts.len() as u32) as usize).copied();
        Sample { name: format!("seed {seed}"), level, spawn }
    };
    (0..RANDOM_LEVELS).map(sample).collect()
}

/// Scores a body from one start in each sample, on every core.
///
/// # Panics
/// If the body is invalid.
pub fn measure(samples: &[Sample], body: &Body) -> Score {
    let queue = Mutex::new(samples.iter());
    let total = Mutex::new(Score::default());
    let next = || queue.lock().expect("no worker panics").next();
    let work = || {
        while let Some(sample) = next() {
            if let Some((level, start)) = setting(sample, body) {
                let best = remembered::best_times(&level, body, start);
                total.lock().expect("no worker panics").add(&sample.name, &level, body, start, &best);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    total.into_inner().expect("no worker panics")
}

/// The level, or the part of it round the start, and the start: the spawn, or else whichever of a
/// spread of cells leads to the most.
fn setting(sample: &Sample, body: &Body) -> Option<(Level, Cell)> {
    let level = &sample.level;
    let motor = bodies::motor(body);
    let starts = levels::starts(level, &motor);
    let below_spawn = |spawn: Cell| {
        starts.iter().copied().find(|cell| cell.column == spawn.column && cell.row >= spawn.row)
    };
    let start = sample.spawn.and_then(below_spawn).or_else(|| {
        let graph = Graph::bake(level, &bodies::motor(&Body::default()));
        let spread = starts.iter().copied().step_by(starts.len() / 16 + 1);
        spread.max_by_key(|&cell| graph.reachable_cells(cell).map_or(0, |cells| cells.len()))
    })?;
    let (level, start) =
        small_size(body).map_or_else(|| (level.clone(), start), |size| levels::crop(level, start, size));
    let starts = levels::starts(&level, &motor);
    let start = starts.contains(&start).then_some(start)?;
    if body.air_jumps == 0 {
        return Some((level, start));
    }
    // From the middle of a small level, a double jumper is everywhere in under two seconds.
    let reached = Graph::bake(&level, &motor).reachable_cells(start).ok()?;
    let outermost = reached
        .into_iter()
        .filter(|cell| starts.contains(cell))
        .max_by_key(|cell| ((2 * cell.column - level.width()).abs(), cell.row))?;
    Some((level, outermost))
}
