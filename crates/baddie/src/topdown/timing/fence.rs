//! The level with hazards wherever a part ever comes.

use std::sync::Arc;

use crate::base::rect::Rect;
use crate::level::machinery::{Block, Machinery, rect_of};
use crate::topdown::Navigator;
use crate::{Cell, Level, Tile};

/// That level, and the searches over it.
#[derive(Clone)]
pub(in crate::topdown) struct Fenced {
    pub level: Arc<Level>,
    pub navigator: Navigator,
    /// The fingerprint and the size of the level that it was made from.
    source: (u64, [i32; 2]),
}

impl Fenced {
    /// Brings one up to date, or makes it.
    pub fn follow(old: Option<Box<Self>>, level: &Level) -> Box<Self> {
        let source = (level.fingerprint(), level.sides());
        match old {
            Some(old) if old.source == source => old,
            old => {
                let navigator = old.map(|old| old.navigator).unwrap_or_default();
                Box::new(Self { level: Arc::new(fenced(level)), navigator, source })
            }
        }
    }
}

/// Whether any of a level's parts matter from above.
#[inline]
pub(in crate::topdown) fn has_obstacles(level: &Level) -> bool {
    level.machinery().is_some_and(|it| !it.links().is_empty() || it.blocks().iter().any(Block::obstructs))
}

/// Whether a block of cells is within the fence.
pub(in crate::topdown) fn is_exposed(level: &Level, rect: Rect) -> bool {
    level.machinery().is_some_and(|machinery| {
        machinery.blocks().iter().any(|block| block.obstructs() && block.ever_enters(rect))
            || entrances(machinery).any(|cell| rect_of(cell, cell).overlaps(rect))
    })
}

/// Shut ones too, so that one fence serves every team.
fn entrances(machinery: &Machinery) -> impl Iterator<Item = Cell> {
    machinery.links().iter().flat_map(|link| link.ways()).map(|[from, _]| from)
}

fn fenced(level: &Level) -> Level {
    let mut fenced = level.clone();
    fenced.set_machinery(None);
    let Some(machinery) = level.machinery() else { return fenced };
    let swept = machinery.blocks().iter().filter(|block| block.obstructs()).flat_map(|block| {
        block
            .bounds
            .cells()
            .cells()
            .filter(|&cell| level.contains(cell) && block.ever_enters(rect_of(cell, cell)))
    });
    for cell in swept.chain(entrances(machinery)).filter(|&cell| !level.tile(cell).fills_cell()) {
        _ = fenced.set(cell, Tile::Hazard);
    }
    fenced
}
