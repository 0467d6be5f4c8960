//! A progress bar on standard error. It appears only on a terminal, and only once the work is slow.

use std::time::{Duration, Instant};

use baddie::platformer::{Baker, Graph, Motor, Progress};
use baddie_files::{LevelFile, printable};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);
/// The steps of a bake that each thread takes between two updates.
const BAKE_STEPS: usize = 64;

/// It clears its line when it is dropped.
pub struct Bar {
    started: Instant,
    shown: Option<ProgressBar>,
}

impl Bar {
    pub fn new() -> Self {
        Self { started: Instant::now(), shown: None }
    }

    pub fn show(&mut self, task: impl FnOnce() -> String, done: usize, total: usize) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("[{bar:24}] {percent:>3}% {wide_msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(done as u64);
        });
        bar.set_message(printable(&task()));
    }
}

/// Bakes on every core, with a bar.
pub fn bake(file: &LevelFile, motor: &Motor) -> Graph {
    let mut bar = Bar::new();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut baker = Baker::new(&file.level, motor).with_threads(threads);
    while let Progress::OutOfSteps { done, total, .. } = baker.advance(BAKE_STEPS * threads) {
        bar.show(|| format!("{}: baking", file.name), done, total);
    }
    baker.finish()
}
