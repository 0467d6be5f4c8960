//! How every benchmark is timed. Times are in seconds, and are the least of several runs, since other
//! work on the machine can only add to them.

use std::hint::black_box;
use std::time::{Duration, Instant};

const LEAST_RUNS: usize = 3;
/// Long enough to outlast a burst of other work on the machine.
const LEAST_TIME: Duration = Duration::from_millis(300);

/// The time of one run.
pub fn once<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The least time of some work. It should take a microsecond or more, to outweigh reading the clock.
pub fn least<T>(mut work: impl FnMut() -> T) -> f64 {
    mean_of_least(&[()], |()| work())
}

/// The time of one case, from the least time of a pass over them all. It is for work that is too short to
/// time alone.
pub fn each<C, T>(cases: &[C], mut work: impl FnMut(&C) -> T) -> f64 {
    least(|| cases.iter().for_each(|case| drop(black_box(work(black_box(case)))))) / cases.len() as f64
}

/// The least time of some work, leaving out that of making its input afresh for each run.
pub fn least_from<I, T>(mut prepare: impl FnMut() -> I, mut work: impl FnMut(&mut I) -> T) -> f64 {
    let mut least = f64::MAX;
    repeat(|| {
        let mut input = prepare();
        least = least.min(once(|| work(black_box(&mut input))));
    });
    least
}

/// The mean over the cases of each one's least time. A pass runs each once, so that the processor
/// cannot learn one by heart.
pub fn mean_of_least<C, T>(cases: &[C], mut work: impl FnMut(&C) -> T) -> f64 {
    let mut least = vec![f64::MAX; cases.len()];
    repeat(|| {
        for (case, least) in cases.iter().zip(&mut least) {
            *least = least.min(once(|| work(black_box(case))));
        }
    });
    least.iter().sum::<f64>() / cases.len() as f64
}

fn repeat(mut run: impl FnMut()) {
    let began = Instant::now();
    let mut runs = 0;
    while runs < LEAST_RUNS || began.elapsed() < LEAST_TIME {
        run();
        runs += 1;
    }
}

/// The least times of two sides, 0 and 1, that take turns so that both meet the same load.
pub fn least_in_turn<T>(rounds: usize, mut work: impl FnMut(usize) -> T) -> [f64; 2] {
    (0..rounds).fold([f64::MAX; 2], |least, _| [0, 1].map(|side| least[side].min(once(|| work(side)))))
}
