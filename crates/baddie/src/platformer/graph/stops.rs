//! A level's moving parts as nodes of the graph, with time left out.
//!
//! A mover has a *stop* for each tile of its lap, and timed tiles, a spring and each way through a link have one. Routes by
//! way of them suppose that nothing has to be waited for. They guide the search through time, and prove nothing.

use std::ops::Range;

use super::{Cost, Graph, Ledge, TICK, cost_of};
use crate::base::area::Area;
use crate::base::fixed::{TILE, cell_of, from_tiles, to_tiles};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::level::machinery::rect_of;
use crate::platformer::terrain::{Spot, SpotId};
use crate::{Cell, Level};

/// The bit of a [`SpotId`] that makes it a stop's.
const STOP: u32 = 1 << 31;
/// In ticks: what a flight to or from a stop counts for beyond its time.
const FLIGHT: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// With the cost of riding on to the next.
    Deck(Cost),
    Spring(f32),
    /// With its exit, and the cost of getting there.
    Link(Cell, Cost),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// Its top is where a body stands.
    pub rect: Rect,
    pub kind: Kind,
    /// The blocks come first, so that of a block is its index. Then come the springs and the links.
    pub part: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stops {
    all: Vec<Stop>,
    /// The stops of each part, and a box round them.
    parts: Vec<(Range<usize>, Rect)>,
    highest_spring: Option<f32>,
}

impl SpotId {
    #[inline]
    pub(crate) const fn of_stop(index: usize) -> Self {
        Self { bits: STOP | index as u32 }
    }

    #[inline]
    pub(crate) const fn stop(self) -> Option<usize> {
        if self.bits & STOP == 0 { None } else { Some((self.bits & !STOP) as usize) }
    }
}

impl Stop {
    fn thrown(&self) -> Option<f32> {
        if let Kind::Spring(height) = self.kind { Some(height) } else { None }
    }
}

impl Stops {
    pub fn of(level: &Level) -> Self {
        let mut stops = Self::default();
        let Some(machinery) = level.machinery() else {
            return Self::default();
        };
        for (index, block) in machinery.blocks().iter().enumerate() {
            let sweeps = if block.carries() { machinery.sweeps(index) } else { Vec::new() };
            let ends =
                sweeps.iter().skip(1).map(|next| next.start).chain([block.period().min(1 << 24) as u32]);
            let rides = sweeps.iter().zip(ends).map(|(sweep, end)| {
                (sweep.rect, Kind::Deck(end.saturating_sub(sweep.start).clamp(1, 1 << 16) * TICK))
            });
            stops.add(block.bounds, rides);
        }
        let floor_of = |cell: Cell| rect_of(cell, cell).shifted([0, TILE]);
        for spring in machinery.springs() {
            stops.add(floor_of(spring.at), [(floor_of(spring.at), Kind::Spring(spring.height))]);
            stops.highest_spring = Some(spring.height.max(stops.highest_spring.unwrap_or(0.0)));
        }
        for (index, link) in machinery.links().iter().enumerate() {
            let cost = machinery.ticks_through(index) * TICK;
            let ways =
                link.ways().filter(|_| link.is_open).map(|[from, to]| (floor_of(from), Kind::Link(to, cost)));
            stops.add(rect_of(link.from, link.to), ways);
        }
        stops
    }

    fn add(&mut self, bounds: Rect, stops: impl IntoIterator<Item = (Rect, Kind)>) {
        let first = self.all.len();
        let part = self.parts.len() as u32;
        self.all.extend(stops.into_iter().map(|(rect, kind)| Stop { rect, kind, part }));
        self.parts.push((first..self.all.len(), bounds));
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, id: SpotId) -> Option<&Stop> {
        self.all.get(id.stop()?)
    }

    pub fn of_part(&self, part: usize) -> impl Iterator<Item = (SpotId, &Stop)> + Clone {
        let indices = self.parts.get(part).map_or(0..0, |part| part.0.clone());
        indices.map(|index| (SpotId::of_stop(index), &self.all[index]))
    }

    /// The stop of a block that is nearest to where that is, and of two the one that it is heading the way of.
    pub fn nearest(&self, block: usize, [now, next]: [Rect; 2]) -> Option<SpotId> {
        let stops = self.of_part(block);
        let apart = |one: Rect, other: Rect| {
            i64::from((one.left - other.left).abs()) + i64::from((one.top - other.top).abs())
        };
        let pairs = stops.clone().zip(stops.cycle().skip(1));
        let misses = pairs.map(|((id, stop), (_, after))| {
            let is_against = apart(next, after.rect) > apart(now, after.rect);
            (apart(now, stop.rect) + if is_against { 2 * i64::from(TILE) } else { 0 }, id)
        });
        misses.min().map(|miss| miss.1)
    }
}

impl Graph {
    /// Offers each stop that leads to a spot or a stop, and for a stop each spot that does. `wants` is asked first, with the cost,
    /// as it is quicker than looking for a way. Returns the steps that it counts for.
    pub(crate) fn ways_by_parts(
        &self,
        to: SpotId,
        wants: impl Fn(SpotId, Cost) -> bool,
        ways: &mut Vec<(SpotId, Cost)>,
    ) -> u32 {
        let stop = self.stops.get(to);
        let spot = self.terrain.spot(to);
        let Some(ledge) = stop.map(|stop| self.ledge_on(stop.rect)).or(spot.map(Ledge::from)) else {
            return 0;
        };
        if let Some(Stop { kind: Kind::Link(..), rect, .. }) = stop {
            let entrance = SpotId::new(Cell::new(cell_of(rect.left), cell_of(rect.top) - 1), false);
            ways.extend(self.terrain.spot(entrance).map(|spot| (spot.id, 1)));
            return 1;
        }
        let point =
            Rect { left: ledge.span[0], top: ledge.feet, right: ledge.span[1] + 1, bottom: ledge.feet + 1 };
        let near = self.within_flight(point, None);
        let mut looks = 0;
        let near_springs = self.within_flight(point, self.stops.highest_spring);
        let mut fly = |id: SpotId, from: &Ledge, thrown: Option<f32>, ways: &mut Vec<(SpotId, Cost)>| {
            looks += 1;
            let Ok(ticks) = self.flight(from, &ledge, thrown) else { return };
            let across = to_tiles((ledge.x - from.x).abs()) / self.table.ground.speed().max(1e-4);
            let cost = cost_of(ticks.max(across) + FLIGHT);
            if wants(id, cost) {
                looks += 4;
                ways.extend(self.is_open_between(from, &ledge, thrown).then_some((id, cost)));
            }
        };
        for (part, (_, bounds)) in self.stops.parts.iter().enumerate() {
            if !bounds.overlaps(near) && !bounds.overlaps(near_springs) {
                continue;
            }
            let stops = self.stops.of_part(part);
            for ((id, from), (next, after)) in stops.clone().zip(stops.cycle().skip(1)) {
                match from.kind {
                    Kind::Deck(ride) if stop.is_some_and(|stop| stop.part == from.part) => {
                        let is_next = next == to && id != to;
                        ways.extend(
                            (is_next && !self.meets_wall(from.rect, after.rect)).then_some((id, ride)),
                        );
                    }
                    Kind::Link(exit, cost) => {
                        ways.extend(spot.filter(|spot| self.comes_down_on(exit, spot)).map(|_| (id, cost)));
                    }
                    _ if id != to
                        && from.rect.overlaps(if from.thrown().is_some() { near_springs } else { near }) =>
                    {
                        fly(id, &self.ledge_on(from.rect), from.thrown(), ways);
                    }
                    _ => {}
                }
            }
        }
        if stop.is_some() {
            self.terrain.spots_in(near.cells()).for_each(|from| fly(from.id, &from.into(), None, ways));
        }
        (self.stops.parts.len() as u32 / 16 + looks) / 3
    }

    /// Whether the middle of a deck goes into a wall that is too high to jump, which sweeps a rider off.
    fn meets_wall(&self, from: Rect, to: Rect) -> bool {
        let [start, end] = [from, to].map(|rect| cell_of(rect.centre()[0]));
        let peak = from.top.min(to.top) - from_tiles(self.table.highest().min(64.0));
        let rows = cell_of(peak - TILE / 2)..=cell_of(from.top.max(to.top) - 1);
        let is_full =
            |column: i32, row: i32| self.level().any(Planes::FULL, Area::new((column, column), (row, row)));
        start != end
            && (start.min(end)..=start.max(end)).any(|column| rows.clone().all(|row| is_full(column, row)))
    }

    /// Whether a body that is put in a cell comes to rest on a spot.
    fn comes_down_on(&self, cell: Cell, spot: &Spot) -> bool {
        let own = spot.id.cell();
        let floors = Planes::FULL.or(Planes::ONE_WAY).or(Planes::HAZARD);
        let is_open =
            || !self.level().any(floors, Area::new((own.column, own.column), (cell.row + 1, own.row)));
        own == cell || own.column == cell.column && own.row > cell.row && !spot.id.is_ladder() && is_open()
    }
}
