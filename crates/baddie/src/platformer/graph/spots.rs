//! The places where a body can be at rest: every half tile of ground, the ends of each stretch of
//! ground, and the rungs of ladders.

use std::ops::{Range, RangeInclusive};

use super::survey::INSET;
use crate::fixed::{Fixed, HALF, cell_of};
use crate::{Cell, Footing};

pub(crate) type SpotId = u32;

/// What a walk from a spot meets on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// The next spot of the same surface.
    Open,
    Wall,
    /// A drop.
    Lip,
    Hazard,
}

/// The index of a direction, -1 or 1, in a `[left, right]` pair.
pub(crate) fn side_index(direction: i32) -> usize {
    usize::from(direction > 0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub x: Fixed,
    pub feet: Fixed,
    pub footing: Footing,
    pub sides: [Side; 2],
    /// Where the next spot is, if the right side is open. Unlike an id, this survives edits.
    pub next_at: (Fixed, Fixed),
}

impl Spot {
    pub fn rung(x: Fixed, feet: Fixed) -> Self {
        Self { x, feet, footing: Footing::Ladder, sides: [Side::Wall; 2], next_at: (x, feet) }
    }

    pub fn side(&self, direction: i32) -> Side {
        self.sides[side_index(direction)]
    }

    pub fn cell(&self) -> Cell {
        Cell::new(cell_of(self.x), cell_of(self.feet - 1))
    }

    /// The cells that the body's feet pass through from here to the next spot. On a slope there
    /// can be two.
    pub fn cells(&self) -> [Cell; 2] {
        [self.cell(), Cell::new(cell_of(self.x), cell_of(self.next_at.1 - 1))]
    }

    pub fn order(&self) -> (i32, Fixed, Fixed) {
        (strip_of(self.x), self.feet, self.x)
    }
}

/// Spots are filed in upright strips half a tile wide.
pub(crate) fn strip_of(x: Fixed) -> i32 {
    x.div_euclid(HALF)
}

/// A stretch of ground that can be walked from end to end. A rung is a surface of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surface {
    pub ends: [SpotId; 2],
}

const NO_SPOT: SpotId = SpotId::MAX;
/// Looking at this many spots is quicker than searching for the right height.
const FEW_SPOTS: usize = 16;

/// All the spots of a level for one body, sorted by [`Spot::order`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spots {
    pub all: Vec<Spot>,
    strip_starts: Vec<u32>,
    neighbours: Vec<[SpotId; 2]>,
    surface_of: Vec<u32>,
    pub surfaces: Vec<Surface>,
    /// How far the ground goes on past the last spot before a drop.
    inset: Fixed,
}

impl std::ops::Index<SpotId> for Spots {
    type Output = Spot;

    fn index(&self, id: SpotId) -> &Spot {
        &self.all[id as usize]
    }
}

impl Spots {
    pub fn new(mut all: Vec<Spot>, level_width: i32, inset: Fixed) -> Self {
        all.shrink_to_fit();
        let mut strip_starts = vec![0; 2 * level_width as usize + 1];
        all.iter().for_each(|spot| strip_starts[strip_of(spot.x) as usize + 1] += 1);
        for strip in 1..strip_starts.len() {
            strip_starts[strip] += strip_starts[strip - 1];
        }
        let (neighbours, surface_of) = (vec![[NO_SPOT; 2]; all.len()], vec![0; all.len()]);
        let mut spots = Self { all, strip_starts, neighbours, surface_of, surfaces: Vec::new(), inset };
        spots.join();
        spots
    }

    fn join(&mut self) {
        for id in self.ids() {
            let Spot { sides: [_, right], next_at: (x, feet), .. } = self[id];
            let next = self.within(x..=x, feet..=feet).find(|&next| self[next].footing == Footing::Ground);
            if let (Side::Open, Some(next)) = (right, next) {
                self.neighbours[id as usize][1] = next;
                self.neighbours[next as usize][0] = id;
            }
        }
        for first in self.ids() {
            if self.neighbour(first, -1).is_none() {
                let (mut last, mut next) = (first, Some(first));
                while let Some(id) = next {
                    self.surface_of[id as usize] = self.surfaces.len() as u32;
                    (last, next) = (id, self.neighbour(id, 1));
                }
                self.surfaces.push(Surface { ends: [first, last] });
            }
        }
    }

    pub fn ids(&self) -> Range<SpotId> {
        0..self.all.len() as SpotId
    }

    /// The spots of a run of strips, which may reach outside the level.
    pub fn in_strips(&self, strips: Range<i32>) -> &[Spot] {
        let start = |strip: i32| self.strip_starts[strip.clamp(0, self.strips()) as usize] as usize;
        &self.all[start(strips.start)..start(strips.end)]
    }

    pub fn strips(&self) -> i32 {
        self.strip_starts.len() as i32 - 1
    }

    pub fn neighbour(&self, id: SpotId, direction: i32) -> Option<SpotId> {
        Some(self.neighbours[id as usize][side_index(direction)]).filter(|&next| next != NO_SPOT)
    }

    /// This spot, then each further one of its surface in a direction.
    pub fn along(&self, id: SpotId, direction: i32) -> impl Iterator<Item = SpotId> + '_ {
        std::iter::successors(Some(id), move |&id| self.neighbour(id, direction))
    }

    pub fn surface_id(&self, id: SpotId) -> u32 {
        self.surface_of[id as usize]
    }

    /// The spot at one end of a spot's surface.
    pub fn end(&self, id: SpotId, direction: i32) -> &Spot {
        &self[self.surfaces[self.surface_id(id) as usize].ends[side_index(direction)]]
    }

    pub fn within(
        &self,
        xs: RangeInclusive<Fixed>,
        feet: RangeInclusive<Fixed>,
    ) -> impl Iterator<Item = SpotId> + '_ {
        let ((left, right), (top, bottom)) = (xs.into_inner(), feet.into_inner());
        (strip_of(left).max(0)..(strip_of(right) + 1).min(self.strips())).flat_map(move |strip| {
            let (start, end) = (self.strip_starts[strip as usize], self.strip_starts[strip as usize + 1]);
            let above = self.all[start as usize..end as usize].partition_point(|spot| spot.feet < top);
            (start + above as u32..end)
                .take_while(move |&id| self[id].feet <= bottom)
                .filter(move |&id| (left..=right).contains(&self[id].x))
        })
    }

    /// The nearest spot of the surface that a standing body is on.
    pub fn under(&self, x: Fixed, feet: Fixed) -> Option<SpotId> {
        let fit = |id: SpotId| {
            let (spot, dx) = (&self[id], x - self[id].x);
            let next = self.neighbour(id, dx).map(|next| self[next].feet);
            let beyond_the_end = next.is_none() && dx.abs() > self.inset + INSET;
            let next = next.unwrap_or(spot.feet);
            // Between two spots, the ground bulges only at the crest or foot of a slope.
            let off = (feet - feet.clamp(spot.feet.min(next), spot.feet.max(next))).abs();
            (spot.footing == Footing::Ground && !beyond_the_end && off <= dx.abs() + INSET).then_some((
                off,
                dx.abs(),
                id,
            ))
        };
        let (xs, heights) = (x - HALF..=x + HALF, feet - HALF - INSET..=feet + HALF + INSET);
        let start = |strip: i32| self.strip_starts[strip.clamp(0, self.strips()) as usize];
        let ids = start(strip_of(x) - 1)..start(strip_of(x) + 2);
        if ids.len() > FEW_SPOTS {
            return self.within(xs, heights).filter_map(fit).min().map(|(.., id)| id);
        }
        // Nothing beats the nearest spot if the feet are right on its ground, as they usually are.
        let rank = |id: SpotId| {
            let spot = &self[id];
            let distance = if heights.contains(&spot.feet) { spot.x.abs_diff(x) } else { u32::MAX };
            u64::from(distance) << 32 | u64::from(id)
        };
        let nearest = ids.clone().map(rank).min()? as SpotId;
        let is_near = |id: &SpotId| heights.contains(&self[*id].feet) & xs.contains(&self[*id].x);
        if is_near(&nearest) && fit(nearest).is_some_and(|(off, ..)| off == 0) {
            return Some(nearest);
        }
        ids.filter(is_near).filter_map(fit).min().map(|(.., id)| id)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.all[..])
            + size_of_val(&self.strip_starts[..])
            + size_of_val(&self.neighbours[..])
            + size_of_val(&self.surface_of[..])
            + size_of_val(&self.surfaces[..])
    }
}
