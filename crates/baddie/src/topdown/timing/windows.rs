//! When each cell is safe. Ticks are counted from now.

use crate::Cell;
use crate::base::rect::Rect;
use crate::level::machinery::Machinery;
use crate::topdown::paths::Grid;

/// A tick that never comes.
pub(super) const NEVER: i32 = i32::MAX / 2;

/// The spells in which a part is in each cell, worked out when they are first asked for.
#[derive(Clone, Default)]
pub(super) struct Windows {
    /// For each cell, where its spells start and end in `spells`.
    ranges: Vec<Option<[u32; 2]>>,
    known: Vec<u32>,
    /// The first and last tick of each, in order and apart.
    spells: Vec<[i32; 2]>,
    horizon: u32,
    margin: Option<u32>,
}

/// A cell that a run needs, and the first and last ticks after its start on which it does.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub cell: Cell,
    pub ticks: [i32; 2],
}

impl Windows {
    /// A cell that any part comes into counts as unsafe after `horizon`. With a `margin`, spells are so much longer at
    /// each end, and longer still for a mover that has not been keeping time.
    pub fn restart(&mut self, grid: &Grid, horizon: u32, margin: Option<u32>) {
        self.known.drain(..).for_each(|index| self.ranges[index as usize] = None);
        self.ranges.resize(grid.cell_count(), None);
        self.spells.clear();
        (self.horizon, self.margin) = (horizon, margin);
    }

    /// The first spell in a cell that is not over by a tick.
    pub fn next_spell(&mut self, (machinery, grid): (&Machinery, &Grid), cell: Cell, tick: i32) -> [i32; 2] {
        let index = grid.number_of(cell);
        let [first, end] = self.ranges[index].unwrap_or_else(|| {
            let range = self.list(machinery, Rect::block(cell, grid.mover().block()));
            self.known.push(index as u32);
            *self.ranges[index].insert(range)
        });
        let spells = &self.spells[first as usize..end as usize];
        spells.get(spells.partition_point(|spell| spell[1] < tick)).copied().unwrap_or([NEVER; 2])
    }

    /// The first tick in a range on which a run can start.
    pub fn departure(
        &mut self,
        scene: (&Machinery, &Grid),
        holds: &[Hold],
        [mut tick, last]: [i32; 2],
    ) -> Option<i32> {
        while tick <= last.min(self.horizon as i32) {
            let clash = holds.iter().find_map(|&Hold { cell, ticks: [from, to] }| {
                let spell = self.next_spell(scene, cell, tick + from);
                (spell[0] <= tick + to).then_some(spell[1] + 1 - from)
            });
            let Some(later) = clash else { return Some(tick) };
            tick = later;
        }
        None
    }

    fn list(&mut self, machinery: &Machinery, rect: Rect) -> [u32; 2] {
        let start = self.spells.len();
        let horizon = i64::from(self.horizon);
        for (index, block) in machinery.near(rect).filter(|(_, block)| block.obstructs()) {
            let margin = self.margin.map_or(0, |margin| i64::from(margin + machinery.doubt(index)));
            machinery.spells(index, rect, self.horizon, |first, last| {
                self.spells.push([first - margin, last + margin].map(|tick| tick.clamp(-1, horizon) as i32));
            });
            self.spells.extend(block.ever_enters(rect).then_some([horizon as i32, NEVER]));
        }
        self.spells[start..].sort_unstable();
        let mut end = start;
        for index in start..self.spells.len() {
            let spell = self.spells[index];
            if end > start && spell[0] <= self.spells[end - 1][1] + 1 {
                self.spells[end - 1][1] = self.spells[end - 1][1].max(spell[1]);
            } else {
                self.spells[end] = spell;
                end += 1;
            }
        }
        self.spells.truncate(end);
        [start as u32, end as u32]
    }
}
