//! A level as bytes: whole, or as its differences from another.

use super::{Floor, Hint, Level, Tile};
use crate::Cell;
use crate::base::stored::{Stored, mark_of, stored, take_mark};

stored!(Floor { left, right } if |floor| Tile::floor(floor.left(), floor.right()) == Tile::Floor(*floor));

/// The cells whose tiles or costs differ from those of another level, with what they hold.
pub(crate) type Edits = Vec<(Cell, Tile, u8)>;

const MACHINERY: [u8; 4] = mark_of("machinery");
const CEILING: [u8; 4] = mark_of("ceiling");
/// Unedited stretches this long are skipped with one comparison.
const STRETCH: usize = 256;

impl Stored for Level {
    fn save(&self, out: &mut Vec<u8>) {
        ([self.width as usize, self.height as usize], self.wrap).save(out);
        runs(&self.tiles).save(out);
        runs(&self.costs).save(out);
        Vec::from_iter(self.hints.iter()).save(out);
        if self.has_ceiling {
            out.extend(CEILING);
        }
        if let Some(machinery) = &self.machinery {
            out.extend(MACHINERY);
            machinery.save(out);
        }
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let ([width, height], wrap): ([usize; 2], _) = Stored::load(input)?;
        let mut level = Self::new(width, height).ok()?;
        level.set_wrap(wrap);
        level.fill(input, Tile::Empty, |level, cell, tile| level.set(cell, tile).ok())?;
        level.fill(input, 1, |level, cell, cost| level.set_cost(cell, cost).ok())?;
        for (cell, hint) in Vec::<(Cell, Hint)>::load(input)? {
            level.set_hint(cell, hint, true).ok()?;
        }
        if take_mark(input, CEILING) {
            level.add_ceiling();
        }
        if take_mark(input, MACHINERY) {
            level.set_machinery(Some(Stored::load(input)?));
        }
        Some(level)
    }
}

impl Level {
    /// `origin` must differ only in tiles and costs.
    pub(crate) fn edits_since(&self, origin: &Self) -> Edits {
        if self.fingerprint_of_tiles() == origin.fingerprint_of_tiles() {
            return Edits::new();
        }
        let same_costs = self.costs == origin.costs;
        let stretches = self.tiles.chunks(STRETCH).zip(origin.tiles.chunks(STRETCH)).enumerate();
        let indices = stretches
            .filter(|(_, (now, then))| !same_costs || now != then)
            .flat_map(|(stretch, (now, _))| (stretch * STRETCH..).take(now.len()));
        let held = |level: &Self, cell: Cell| (cell, level.tile(cell), level.cost(cell));
        let cells = indices.map(|index| self.cell(index as i32));
        cells.map(|cell| held(self, cell)).filter(|now| *now != held(origin, now.0)).collect()
    }

    pub(crate) fn with_edits(&self, edits: &Edits) -> Option<Self> {
        let mut level = self.clone();
        for &(cell, tile, cost) in edits {
            level.set(cell, tile).and_then(|()| level.set_cost(cell, cost)).ok()?;
        }
        Some(level)
    }

    /// Reads runs of values, and sets the cells of those that are not `usual`.
    fn fill<T: Stored + Copy + PartialEq>(
        &mut self,
        input: &mut &[u8],
        usual: T,
        set: impl Fn(&mut Self, Cell, T) -> Option<()>,
    ) -> Option<()> {
        let mut start = 0_usize;
        for (value, length) in Vec::<(T, usize)>::load(input)? {
            let end = start.checked_add(length).filter(|&end| end <= self.tiles.len())?;
            if value != usual {
                (start..end).try_for_each(|index| set(self, self.cell(index as i32), value))?;
            }
            start = end;
        }
        Some(())
    }
}

fn runs<T: Copy + PartialEq>(values: &[T]) -> Vec<(T, usize)> {
    values.chunk_by(T::eq).map(|run| (run[0], run.len())).collect()
}
