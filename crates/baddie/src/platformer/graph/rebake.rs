//! Brings a graph up to date with an edit, baking only the spots that it can affect.
//!
//! Spots are numbered from left to right and links are stored by offset, so only one run of spots
//! changes. What lies either side of it is moved along whole.

use std::ops::Range;

use super::bake::{Batch, Footprint};
use super::flights::Flights;
use super::gaits::NodeId;
use super::ground::Terrain;
use super::link::Link;
use super::packing::by_destination;
use super::spots::{Spot, SpotId, Spots};
use super::survey::{inset, survey};
use super::{Graph, stamp_of};
use crate::fixed::cell_of;
use crate::{Cell, Level};

const GONE: SpotId = SpotId::MAX;

impl Graph {
    /// For a level of the same size. Returns how many spots had to be baked.
    pub(super) fn rebake(&mut self, level: &Level) -> usize {
        let mut edits = self.level.differences(level);
        edits.sort_unstable();
        self.level.clone_from(level);
        self.stamp = stamp_of(level, &self.motor);
        let (Some(first), Some(last)) = (edits.first(), edits.last()) else { return 0 };
        let spots = Spots::new(self.resurvey(&edits), level.width(), inset(&self.motor.physics));
        let old = self.spots_that_depend_on(first.column - self.reach(), last.column + self.reach());
        let new = old.start..old.end + spots.all.len() - self.spots.all.len();
        let (new_ids, old_ids) = match_spots(&self.spots.all, &spots.all);
        let renumber = |node: NodeId| {
            let spot = self.gaits.spot(node);
            self.gaits.at_rest(new_ids[spot as usize]) + (node - self.gaits.at_rest(spot))
        };

        let terrain = Terrain { spots: &spots, ..self.terrain() };
        let (mut batch, mut flights, mut rebaked) = (Batch::default(), Flights::default(), 0);
        for (spot, &old_id) in new.clone().zip(&old_ids[new.clone()]) {
            if old_id != GONE && !holds_any(self.baked.footprints[old_id as usize], &edits) {
                batch.copy(self, old_id, renumber);
            } else {
                batch.bake(&terrain, spot as SpotId, &mut flights);
                rebaked += 1;
            }
        }
        let [old_nodes, new_nodes] = [&old, &new]
            .map(|spots| self.gaits.at_rest(spots.start as SpotId)..self.gaits.at_rest(spots.end as SpotId));
        self.reindex(old_nodes, new_nodes, &batch);
        self.baked.replace(old, self.gaits.count(), &batch);
        self.spots = spots;
        self.shrink_to_fit();
        rebaked
    }

    /// How many columns from an edit a spot can appear, move or go.
    fn reach(&self) -> i32 {
        cell_of(self.motor.physics.half_width) + 5
    }

    /// Surveys the columns near the sorted edits, and keeps the spots elsewhere.
    fn resurvey(&self, edits: &[Cell]) -> Vec<Spot> {
        let (reach, strips) = (self.reach(), self.spots.strips());
        let (mut spots, mut done) = (Vec::with_capacity(self.spots.all.len() + 16), 0);
        for edit in edits {
            let (first, end) =
                ((2 * (edit.column - reach)).max(done), (2 * (edit.column + reach + 1)).min(strips));
            if first < end {
                spots.extend_from_slice(self.spots.in_strips(done..first));
                survey(&self.level, &self.motor, &self.gaits, first..end, &mut spots);
                done = end;
            }
        }
        spots.extend_from_slice(self.spots.in_strips(done..strips));
        spots
    }

    /// The shortest run of spots that holds all those in these columns, or with a footprint there.
    fn spots_that_depend_on(&self, left: i32, right: i32) -> Range<usize> {
        let overlaps = |footprint: &Footprint| {
            i32::from(footprint.columns[0]) <= right && left <= i32::from(footprint.columns[1])
        };
        let (footprints, on_the_left) = (&self.baked.footprints, self.spots.in_strips(0..2 * left).len());
        let start = footprints.iter().position(overlaps).map_or(on_the_left, |first| first.min(on_the_left));
        start..footprints.iter().rposition(overlaps).map_or(on_the_left, |last| on_the_left.max(last + 1))
    }

    /// Mends the incoming links, when a run of nodes is about to be replaced by those of a batch.
    fn reindex(&mut self, old: Range<NodeId>, new: Range<NodeId>, batch: &Batch) {
        let moved = |node: NodeId| if node >= old.end { node - old.end + new.end } else { node };
        let (mut first, mut beyond) = (old.start, 0);
        let lost = old.clone().flat_map(|node| self.outgoing(node)).map(|link| (link.to, old.end));
        for (to, end) in lost.chain(batch.links(new.start).map(|link| (link.to, new.end))) {
            (first, beyond) = (first.min(to), beyond.max((to + 1).saturating_sub(end)));
        }
        let reaching = (first..old.end + beyond).flat_map(|node| self.incoming(node));
        let from_the_left = reaching.clone().filter(|link| link.from < old.start);
        let from_the_right = reaching.filter(|link| link.from >= old.end).map(|link| {
            let from = moved(link.from);
            Link { from, to: link.to + from - link.from, ..link }
        });
        let links = from_the_left.chain(batch.links(new.start)).chain(from_the_right);
        let lists = by_destination(links, first..new.end + beyond);
        self.incoming.replace(first as usize..(old.end + beyond) as usize, &lists);
    }
}

fn holds_any(Footprint { columns: [left, right], rows: [top, bottom] }: Footprint, sorted: &[Cell]) -> bool {
    let nearby = &sorted[sorted.partition_point(|cell| cell.column < left.into())..];
    let mut in_columns = nearby.iter().take_while(|cell| cell.column <= right.into());
    in_columns.any(|cell| (i32::from(top)..=bottom.into()).contains(&cell.row))
}

/// For each old spot its new id, and for each new spot its old id.
fn match_spots(old: &[Spot], new: &[Spot]) -> (Vec<SpotId>, Vec<SpotId>) {
    let (mut new_ids, mut old_ids) = (vec![GONE; old.len()], vec![GONE; new.len()]);
    let (mut old_id, mut new_id) = (0, 0);
    while let (Some(before), Some(after)) = (old.get(old_id), new.get(new_id)) {
        let order = before.order().cmp(&after.order());
        if order.is_eq() {
            (new_ids[old_id], old_ids[new_id]) = (new_id as SpotId, old_id as SpotId);
        }
        old_id += usize::from(order.is_le());
        new_id += usize::from(order.is_ge());
    }
    (new_ids, old_ids)
}
