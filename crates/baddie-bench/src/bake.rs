//! The time and memory of baking.

use std::hint::black_box;
use std::time::{Duration, Instant};

use baddie::platformer::{Baker, Body, Graph};
use baddie::{Level, Tile};
use baddie_testkit::{bodies, levels};

use crate::Failure;
use crate::corpus::Sample;

const FRAME_MS: f64 = 1000.0 / 60.0;

/// The least time of several runs, in milliseconds.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (begun, mut least, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < 2 || begun.elapsed() < Duration::from_millis(400) {
        let start = Instant::now();
        black_box(work());
        (least, runs) = (least.min(start.elapsed()), runs + 1);
    }
    least.as_secs_f64() * 1000.0
}

/// Prints the cost of baking the real levels of 14 rows and a generated one, then of an edit.
///
/// # Errors
/// If a rebake differs from a full bake.
pub fn report(real: &[Sample]) -> Result<(), Failure> {
    let generated = Sample { name: "generated".to_owned(), level: levels::random(1, 200, 14), spawn: None };
    let samples: Vec<&Sample> =
        real.iter().filter(|sample| sample.level.height() == 14).chain([&generated]).collect();
    println!("| Level | Body | One thread, ms | Frames | Two threads, ms | Links | Bytes a cell |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (name, body) in bodies::standard() {
        let usual = body == Body::default();
        for sample in samples.iter().take(if usual { usize::MAX } else { 1 }) {
            let (level, motor) = (&sample.level, bodies::motor(&body));
            let [one, two] =
                [1, 2].map(|threads| time(|| Baker::new(level, &motor).with_threads(threads).finish()));
            let graph = Graph::bake(level, &motor);
            println!(
                "| {} {}×{} | {name} | {one:.1} | {:.2} | {two:.1} | {} | {} |",
                sample.name.rsplit('/').next().unwrap_or_default(),
                level.width(),
                level.height(),
                one / FRAME_MS,
                graph.link_count(),
                graph.heap_bytes() / graph.standing_cells().len().max(1),
            );
        }
    }
    report_edit(&samples[0].level)
}

/// Repeats a level to 2,000 columns, and toggles one tile in the middle.
fn report_edit(pattern: &Level) -> Result<(), Failure> {
    let (mut level, motor) = (Level::new(2000, 14)?, bodies::motor(&Body::default()));
    for (cell, _) in level.clone().tiles() {
        level.set(cell, pattern.tile([cell.column % pattern.width(), cell.row]))?;
    }
    let (full, mut graph) = (time(|| Baker::new(&level, &motor).finish()), Graph::bake(&level, &motor));
    let edit = time(|| {
        let tile = if level.tile([1000, 9]) == Tile::Solid { Tile::Empty } else { Tile::Solid };
        level.set([1000, 9], tile).map(|()| graph.update(&level))
    });
    if graph != Graph::bake(&level, &motor) {
        return Err("the rebaked graph differs from a full bake".into());
    }
    println!(
        "\nOn 2000×14, a full bake takes {full:.1} ms and a one-tile rebake {edit:.2} ms: {:.0} times less.",
        full / edit
    );
    Ok(())
}
