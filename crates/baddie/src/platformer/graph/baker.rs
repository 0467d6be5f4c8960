//! Bakes a graph a few spots at a time.

use std::ops::Range;

use super::Graph;
use super::bake::Batch;
use super::flights::Flights;
use super::gaits::Gaits;
use super::ground::Terrain;
use super::spots::{SpotId, Spots};
use super::survey::{inset, survey};

use crate::Level;
use crate::platformer::Motor;

/// Why [`Baker::advance`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Nothing is left to do.
    Done,
    /// It used its steps.
    #[non_exhaustive]
    OutOfSteps {
        /// The steps taken since the start.
        done: usize,
        /// The steps of the whole bake.
        total: usize,
    },
}

/// A bake that can be spread over frames, such as behind a loading screen.
///
/// ```
/// use baddie::platformer::{Baker, Body, Graph, Motor, Progress};
///
/// let level = "......\n##..##".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let mut baker = Baker::new(&level, &motor);
/// while baker.advance(4) != Progress::Done {
///     // Draw a frame.
/// }
/// assert_eq!(baker.finish(), Graph::bake(&level, &motor));
/// # Ok::<(), baddie::Error>(())
/// ```
pub struct Baker {
    /// Has its spots, and the links of those done so far.
    pub(super) graph: Graph,
    flights: Flights,
    threads: usize,
}

impl Baker {
    /// Finds where the body can stand, ready to bake the links.
    pub fn new(level: &Level, motor: &Motor) -> Self {
        let mut spots = Vec::new();
        let gaits = Gaits::new(&motor.physics.weakest());
        survey(level, motor, &gaits, 0..2 * level.width(), &mut spots);
        let graph =
            Graph::unlinked(level, motor, gaits, Spots::new(spots, level.width(), inset(&motor.physics)));
        Self { graph, flights: Flights::default(), threads: 1 }
    }

    /// Bakes on up to this many threads. The graph is the same on any number.
    #[cfg(feature = "threads")]
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Takes up to this many steps. A step bakes the links from one half tile of ground.
    pub fn advance(&mut self, steps: usize) -> Progress {
        let (start, total) = (self.graph.baked.footprints.len(), self.graph.spots.all.len());
        let done = start.saturating_add(steps).min(total);
        let mut batch = std::mem::take(&mut self.graph.baked);
        let (terrain, spots) = (self.graph.terrain(), start as SpotId..done as SpotId);
        if self.threads > 1 && spots.len() > 2 * CHUNK {
            bake_on_threads(&terrain, spots, self.threads, &mut batch);
        } else {
            spots.for_each(|spot| batch.bake(&terrain, spot, &mut self.flights));
        }
        self.graph.baked = batch;
        if done == total { Progress::Done } else { Progress::OutOfSteps { done, total } }
    }

    /// Bakes whatever is left.
    pub fn finish(mut self) -> Graph {
        self.advance(usize::MAX);
        self.graph.index_links();
        self.graph
    }
}

/// Threads take spots in runs of this many.
const CHUNK: usize = 32;

fn bake_on_threads(terrain: &Terrain<'_>, spots: Range<SpotId>, threads: usize, batch: &mut Batch) {
    use std::sync::atomic::{AtomicUsize, Ordering};

    let next = AtomicUsize::new(spots.start as usize);
    let work = || {
        let (mut flights, mut parts) = (Flights::default(), Vec::new());
        loop {
            let first = next.fetch_add(CHUNK, Ordering::Relaxed);
            if first >= spots.end as usize {
                return parts;
            }
            let mut part = Batch::default();
            let run = first as SpotId..spots.end.min((first + CHUNK) as SpotId);
            run.for_each(|spot| part.bake(terrain, spot, &mut flights));
            parts.push((first, part));
        }
    };
    let mut parts = std::thread::scope(|scope| {
        // If a thread cannot start, the others take its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads.min(spots.len() / CHUNK)).filter_map(spawn).collect();
        let mut parts = work();
        for helper in helpers {
            parts.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        parts
    });
    parts.sort_by_key(|&(first, _)| first);
    for (first, part) in parts {
        batch.replace(first..first, terrain.gaits.count(), &part);
    }
}
