//! The hints that a walker obeys. Derived ones are found a tile at a time as it comes to them, so that neither a spawn nor
//! an edit costs a pass over the level.

use std::cell::Cell as Shared;

use super::derive::Footprint;
use crate::base::area::Area;
use crate::draw::Shape;
use crate::platformer::Graph;
use crate::platformer::navigator::HintCache;
use crate::{Cell, Hint, Hints};

const IS_KNOWN: u8 = 1 << 7;

#[derive(Clone, Copy)]
pub(super) enum HintMap<'a> {
    Designed(&'a Hints),
    Derived { graph: &'a Graph, cells: &'a [Shared<u8>], prints: &'a Shared<Vec<Footprint>> },
}

impl<'a> HintMap<'a> {
    pub fn derived(graph: &'a Graph, cache: &'a mut HintCache) -> Self {
        cache.cells.resize((graph.level().width() * graph.level().height()) as usize, 0);
        Self::Derived {
            graph,
            cells: Shared::from_mut(&mut cache.cells[..]).as_slice_of_cells(),
            prints: Shared::from_mut(&mut cache.prints),
        }
    }

    pub fn is_empty(self) -> bool {
        matches!(self, Self::Designed(hints) if hints.is_empty())
    }

    pub fn has(self, cell: Cell, hint: Hint) -> bool {
        match self {
            Self::Designed(hints) => hints.has(cell, hint),
            Self::Derived { graph, .. } if !graph.level().contains(cell) => false,
            Self::Derived { graph, cells, prints } => {
                let bits = &cells[(cell.row * graph.level().width() + cell.column) as usize];
                if bits.get() == 0 {
                    let mut room = prints.take();
                    bits.set(IS_KNOWN | graph.derive_hints_at(cell, &mut room));
                    prints.set(room);
                }
                bits.get() >> hint as u8 & 1 != 0
            }
        }
    }

    pub fn draw(self, shapes: &mut Vec<Shape>) {
        match self {
            Self::Designed(hints) => hints.draw(shapes),
            Self::Derived { graph, .. } => {
                let mut all = Hints::default();
                let spots = graph.terrain.spots_in(graph.terrain.whole());
                for cell in spots.flat_map(|spot| Area::of(spot.id.cell().plus([0, 1])).grown(1, 1).cells()) {
                    Hint::ALL
                        .iter()
                        .filter(|&&hint| self.has(cell, hint))
                        .for_each(|&hint| _ = all.set(cell, hint, true));
                }
                all.draw(shapes);
            }
        }
    }
}
