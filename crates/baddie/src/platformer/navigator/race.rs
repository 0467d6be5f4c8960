//! The least time from one spot to each spot near it, for brains that choose where to go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Navigator, Unfinished};
use crate::level::Area;
use crate::platformer::graph::{Cost, Ends, Link};
use crate::platformer::terrain::{Spot, SpotId};

/// A race keeps within this many columns and rows of its middle.
const COLUMNS: i32 = 32;
const ROWS: i32 = 16;

/// It keeps its working space between runs.
#[derive(Clone, Default)]
pub(crate) struct Race {
    area: Area,
    /// The links in the area, by the piece that they leave, each with the piece that it leads to.
    links: Vec<(Link, SpotId)>,
    /// A time, a spot, and the piece that a link to it leaves.
    open: BinaryHeap<Reverse<(Cost, SpotId, Option<SpotId>)>>,
    /// By cell, for the ground and then for ladders.
    times: Vec<Cost>,
    /// Soonest first.
    pub reached: Vec<(SpotId, Cost)>,
}

impl Race {
    fn index(&self, spot: SpotId) -> Option<usize> {
        let (cell, Area { left, top, .. }) = (spot.cell(), self.area);
        let index = || {
            ((cell.row - top) * (2 * COLUMNS + 1) + cell.column - left) as usize * 2
                + usize::from(spot.is_ladder())
        };
        self.area.contains(cell).then(index)
    }

    /// `Cost::MAX` for a spot that was not reached.
    pub fn time(&self, spot: SpotId) -> Cost {
        self.index(spot).map_or(Cost::MAX, |index| self.times[index])
    }

    /// The pieces that may be one link from a piece.
    pub fn onward(&self, piece: SpotId) -> impl Iterator<Item = SpotId> + '_ {
        Self::leaving(&self.links, piece).map(|link| link.1)
    }

    fn leaving(links: &[(Link, SpotId)], piece: SpotId) -> impl Iterator<Item = &(Link, SpotId)> {
        links[links.partition_point(|link| link.0.from < piece)..]
            .iter()
            .take_while(move |link| link.0.from == piece)
    }

    /// Lists the links round a spot.
    pub fn prepare(&mut self, navigator: &mut Navigator, middle: SpotId) -> Result<(), Unfinished> {
        self.area = Area::of(middle.cell()).grown(COLUMNS, ROWS);
        self.links.clear();
        for block in navigator.graph.terrain.blocks_in(self.area) {
            for index in 0..navigator.graph.terrain.spots_of(block).len() {
                let Spot { id, index: 0, .. } = navigator.graph.terrain.spots_of(block)[index] else {
                    continue;
                };
                if !navigator.graph.has_paid_for_links(id) && navigator.budget.allowance() == 0 {
                    return Err(Unfinished);
                }
                navigator.pay_for_links(id);
                let links = navigator.graph.inbound(id).and_then(|inbound| inbound.links.as_ref());
                self.links.extend(links.iter().flat_map(|links| &links.all).map(|&link| (link, id)));
            }
        }
        if navigator.budget.allowance() == 0 {
            return Err(Unfinished);
        }
        navigator.budget.spend(self.links.len() as u32);
        self.links.sort_unstable_by_key(|link| (link.0.from, link.1));
        Ok(())
    }

    pub fn prepare_like(&mut self, other: &Self) {
        self.area = other.area;
        self.links.clone_from(&other.links);
    }

    /// Runs from a spot until a time, going on only from the spots that pass a test. Unless it `proves` the links
    /// that it takes, the times are optimistic.
    pub fn run(
        &mut self,
        navigator: &mut Navigator,
        (start, limit, proves): (Option<SpotId>, Cost, bool),
        mut passes: impl FnMut(&Navigator, SpotId, Cost) -> bool,
    ) -> Result<(), Unfinished> {
        self.times.clear();
        self.times.resize(((2 * COLUMNS + 1) * (2 * ROWS + 1) * 2) as usize, Cost::MAX);
        self.reached.clear();
        self.open.clear();
        self.open.extend(start.map(|start| Reverse((0, start, None))));
        while let Some(Reverse((time, id, from))) = self.open.pop().filter(|next| next.0.0 <= limit) {
            let (Some(index), Some(&spot)) = (self.index(id), navigator.graph.terrain.spot(id)) else {
                continue;
            };
            if self.times[index] != Cost::MAX {
                continue;
            } else if let Some(from) = from.filter(|_| proves) {
                let (verdict, _) = navigator.verdict(Ends { from, to: spot.piece })?;
                if verdict.proof.as_ref().is_none_or(|proof| !proof.is_safe()) {
                    continue;
                }
            }
            self.times[index] = time;
            self.reached.push((id, time));
            if !passes(navigator, id, time) {
                continue;
            }
            let graph = &navigator.graph;
            let walks = [-1, 1].into_iter().filter_map(|direction| spot.next(direction));
            self.open
                .extend(walks.map(|next| Reverse((time.saturating_add(graph.step_cost(id)), next, None))));
            for (link, piece) in Self::leaving(&self.links, spot.piece) {
                let costs = graph
                    .terrain
                    .piece(*piece)
                    .iter()
                    .filter_map(|to| Some((link.cost(spot.index.into(), to.index.into())?, to.id)));
                if let Some((cost, to)) = costs.min().filter(|&(_, to)| self.time(to) == Cost::MAX) {
                    self.open.push(Reverse((time.saturating_add(cost), to, Some(spot.piece))));
                }
            }
        }
        navigator.budget.spend(4 * self.reached.len() as u32);
        Ok(())
    }
}
