//! The platformer hunter among moving parts, against a search of every input through time.

use baddie_testkit::moving::{self, Course, Kind, Score};

use crate::{Failure, remembered};

/// The levels of each kind, and the starting ticks on each.
const LEVELS: u64 = 6;
const PHASES: usize = 4;

/// Prints a row for each kind of level and each body, or for those that are named.
///
/// # Errors
/// If a name is neither, or `BADDIE_SEED` is no number.
pub fn report(names: &[&str]) -> Result<(), Failure> {
    let kinds = chosen(&Kind::ALL, names);
    let bodies = chosen(&moving::bodies(), names);
    let known = Vec::from_iter(Kind::ALL.map(|it| it.0).into_iter().chain(moving::bodies().map(|it| it.0)));
    if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
        return Err(format!("there is no kind or body {unknown:?}; choose from {}", known.join(", ")).into());
    }
    let seed = std::env::var("BADDIE_SEED").map_or(Ok(0), |seed| seed.parse::<u32>());
    let first = LEVELS * u64::from(seed.map_err(|error| format!("BADDIE_SEED: {error}"))?);
    println!("| Level | Body | Trips | Made | Deaths | Median | Worst | Reversals a trip |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let mut total = Score::default();
    for &(kind_name, kind) in &kinds {
        for (body_name, body) in &bodies {
            let mut score = Score::default();
            for seed in first..first + LEVELS {
                let course = Course::new(kind, seed);
                for start in moving::phases(seed, PHASES) {
                    let name = format!("{kind_name} {seed}, {body_name}, from tick {start}");
                    let Some(best) = remembered::best_moving_time(&course, body, start) else {
                        eprintln!("  impossible: {name}");
                        continue;
                    };
                    let run = moving::hunt(&course, body, start);
                    [&mut score, &mut total].into_iter().for_each(|score| score.add(&name, best, &run));
                }
            }
            print_row(kind_name, body_name, &score);
            score.failed.iter().for_each(|trip| eprintln!("  failed: {trip}"));
            score.ratios.last().iter().for_each(|ratio| eprintln!("  slowest: {}", ratio.1));
        }
    }
    print_row("all", "all", &total);
    Ok(())
}

/// Those that are named, or all if none is.
fn chosen<T: Clone>(all: &[(&'static str, T)], names: &[&str]) -> Vec<(&'static str, T)> {
    let named = Vec::from_iter(all.iter().filter(|it| names.contains(&it.0)).cloned());
    if named.is_empty() { all.to_vec() } else { named }
}

fn print_row(kind: &str, body: &str, score: &Score) {
    let made = 100.0 * score.share();
    let median = score.ratio(0.5);
    let worst = score.ratio(1.0);
    let reversals = f64::from(score.reversals) / score.ratios.len() as f64;
    let Score { trips, deaths, .. } = score;
    println!(
        "| {kind} | {body} | {trips} | {made:.1}% | {deaths} | {median:.3} | {worst:.3} | {reversals:.1} |"
    );
}
