//! Runs the planner's parts to the end: every piece's links, and a verdict on each.

use super::{Ends, Graph, Inbound, Prover};
use crate::Level;
use crate::platformer::Motor;
use crate::platformer::terrain::SpotId;

/// Threads take pieces in runs of this many.
const RUN: usize = 8;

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
    graph: Graph,
    pieces: Vec<SpotId>,
    done: usize,
    prover: Prover,
    threads: usize,
}

impl Baker {
    /// Finds where the body can stand, ready to bake the links.
    pub fn new(level: &Level, motor: &Motor) -> Self {
        let graph = Graph::new(level, motor);
        Self { pieces: graph.unbaked_pieces(), graph, done: 0, prover: Prover::default(), threads: 1 }
    }

    /// Bakes on up to this many threads. The graph is the same on any number.
    #[cfg(feature = "threads")]
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Takes up to this many steps. A step bakes the links into a few tiles of ground.
    pub fn advance(&mut self, steps: usize) -> Progress {
        let start = self.done;
        let total = self.pieces.len();
        self.done = start.saturating_add(steps).min(total);
        let pieces = &self.pieces[start..self.done];
        if self.threads > 1 && pieces.len() > 2 * RUN {
            bake_on_threads(&self.graph, pieces, self.threads)
                .into_iter()
                .for_each(|baked| self.graph.keep(baked));
        } else {
            self.graph.bake_pieces(pieces, &mut self.prover);
        }
        if self.done == total { Progress::Done } else { Progress::OutOfSteps { done: self.done, total } }
    }

    /// Bakes whatever is left.
    pub fn finish(mut self) -> Graph {
        self.advance(usize::MAX);
        self.graph.finish_bake();
        self.graph
    }
}

impl Graph {
    /// Returns how many pieces were left.
    pub(crate) fn finish_bake(&mut self) -> usize {
        if std::mem::replace(&mut self.is_baked, true) {
            return 0;
        }
        let pieces = self.unbaked_pieces();
        self.bake_pieces(&pieces, &mut Prover::default());
        self.inbound.iter_mut().for_each(Vec::shrink_to_fit);
        pieces.len()
    }

    fn unbaked_pieces(&self) -> Vec<SpotId> {
        let is_baked = |inbound: &Inbound| {
            inbound
                .links
                .as_ref()
                .is_some_and(|links| links.all.iter().all(|link| inbound.verdict(link.from).is_some()))
        };
        let pieces = self.terrain.pieces_near(self.terrain.whole()).map(|piece| piece[0].id);
        pieces.filter(|&piece| !self.inbound(piece).is_some_and(is_baked)).collect()
    }

    fn bake_pieces(&mut self, pieces: &[SpotId], prover: &mut Prover) {
        for &piece in pieces {
            self.keep(self.bake_piece(piece, prover));
        }
    }

    fn bake_piece(&self, piece: SpotId, prover: &mut Prover) -> Inbound {
        let mut inbound = self.inbound(piece).cloned().unwrap_or(Inbound { piece, ..Inbound::default() });
        let links = inbound.links.take().or_else(|| self.sweep_for(piece, &mut prover.sweep));
        for link in links.iter().flat_map(|links| &links.all) {
            if inbound.verdict(link.from).is_none() {
                prover
                    .run(self, Ends { from: link.from, to: piece }, u32::MAX)
                    .into_iter()
                    .for_each(|verdict| inbound.add(verdict));
            }
        }
        inbound.verdicts.shrink_to_fit();
        Inbound { links, ..inbound }
    }

    fn keep(&mut self, baked: Inbound) {
        if let Some(inbound) = self.inbound_mut(baked.piece) {
            *inbound = baked;
        }
    }
}

fn bake_on_threads(graph: &Graph, pieces: &[SpotId], threads: usize) -> Vec<Inbound> {
    use std::sync::atomic::{AtomicUsize, Ordering};

    let next = AtomicUsize::new(0);
    let work = || {
        let mut prover = Prover::default();
        let mut baked = Vec::new();
        while let Some(run) = pieces.chunks(RUN).nth(next.fetch_add(1, Ordering::Relaxed)) {
            baked.extend(run.iter().map(|&piece| graph.bake_piece(piece, &mut prover)));
        }
        baked
    };
    std::thread::scope(|scope| {
        // If a thread cannot start, the others take its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads.min(pieces.len() / RUN)).filter_map(spawn).collect();
        let mut baked = work();
        for helper in helpers {
            baked.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        baked
    })
}
