//! The part of a file that readings are tried on. It is all of any usual level, and bounds the work on a vast one.

use baddie::{Mark, Tile};

use crate::map::{Content, Map, Point};

/// About the most cells in a sample.
const AREA: usize = 1 << 17;
/// The levels of a project are added until there are this many.
const ENOUGH: usize = 1 << 15;
/// Rows of outside between levels, so that a look two cells up or down stays in the sample.
const MARGIN: usize = 2;

/// What a cell is to a body. Where things overlap, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ground {
    Open,
    /// Seen from above. Bridges are not drawn on the sample, so it says nothing of who is where.
    Water,
    Hazard,
    OneWay,
    Ladder,
    Solid,
    Outside,
}

impl Ground {
    pub(super) fn of(tile: Tile) -> Self {
        match tile {
            Tile::Hazard => Self::Hazard,
            Tile::OneWay => Self::OneWay,
            Tile::Ladder => Self::Ladder,
            Tile::Solid | Tile::Floor(_) | Tile::Tree | Tile::Block => Self::Solid,
            _ => Self::Open,
        }
    }

    pub(super) fn mark(self) -> Mark {
        Mark::Tile(match self {
            Self::Open | Self::Outside => Tile::Empty,
            Self::Water => Tile::Water,
            Self::Hazard => Tile::Hazard,
            Self::OneWay => Tile::OneWay,
            Self::Ladder => Tile::Ladder,
            Self::Solid => Tile::Solid,
        })
    }

    /// Whether a level with only this has any terrain.
    pub(super) fn is_terrain(self) -> bool {
        self.holds() || self == Self::Water
    }

    /// Whether a body can stand on it.
    pub(super) fn holds(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }
}

/// Windows on levels, one under another in a single grid, with outside all round each.
pub(super) struct Sample {
    /// How far apart a cell and the one under it are.
    pub stride: usize,
    /// Open inside the windows.
    pub blank: Vec<Ground>,
    /// For each level, if it is in the sample.
    pub windows: Vec<Option<Window>>,
}

#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The level's cell at its top left corner.
    pub origin: Point,
    pub size: [i32; 2],
    start: usize,
}

impl Window {
    pub(super) fn area(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }
}

impl Sample {
    pub(super) fn new(maps: &[&Map]) -> Self {
        // The fullest levels say the most, and a project often starts with an empty title screen.
        let mut order: Vec<_> = (0..maps.len()).collect();
        order.sort_by_cached_key(|&index| std::cmp::Reverse(maps[index].objects().count().min(8)));
        let mut windows = vec![None; maps.len()];
        let mut width = 0;
        let mut rows = MARGIN;
        for index in order {
            let (origin, size) = window(maps[index]);
            let wider = width.max(size[0]);
            if rows == MARGIN || width * rows < ENOUGH && wider * (rows + size[1]) <= AREA {
                windows[index] = Some(Window { origin, size: size.map(|side| side as i32), start: rows });
                (width, rows) = (wider, rows + size[1] + MARGIN);
            }
        }
        let stride = width + 2;
        let mut blank = vec![Ground::Outside; stride * rows];
        for window in windows.iter_mut().flatten() {
            window.start = window.start * stride + 1;
            for row in 0..window.size[1] as usize {
                blank[window.start + row * stride..][..window.size[0] as usize].fill(Ground::Open);
            }
        }
        Self { stride, blank, windows }
    }

    /// The place in the sample of a cell that is counted from a window's corner.
    pub(super) fn index(&self, window: &Window, [column, row]: [i32; 2]) -> Option<usize> {
        let is_inside = (0..window.size[0]).contains(&column) && (0..window.size[1]).contains(&row);
        is_inside.then(|| window.start + row as usize * self.stride + column as usize)
    }

    /// The top cell and the height of every column.
    pub(super) fn columns(&self) -> impl Iterator<Item = (usize, usize)> {
        let windows = self.windows.iter().flatten();
        windows.flat_map(|own| {
            (0..own.size[0] as usize).map(|column| (own.start + column, own.size[1] as usize))
        })
    }
}

/// The whole level, or else as much as fits around its first object or a tile of its front layer.
fn window(map: &Map) -> (Point, [usize; 2]) {
    let width = map.width.min((AREA / map.height).max(512));
    let size = [width, map.height.min(AREA / width)];
    if size == [map.width, map.height] {
        return ([0.0; 2], size);
    }
    let mut tiles = map.layers.iter().rev().filter_map(|layer| match &layer.content {
        Content::Grid(grid) => grid.tiles().next().map(|(corner, _)| corner),
        Content::Objects(_) => None,
    });
    let centre =
        map.objects().next().map(|(_, object)| object.feet()).or_else(|| tiles.next()).unwrap_or_default();
    let start = |axis: usize, side: usize| {
        (centre[axis] - (size[axis] / 2) as f64).floor().clamp(0.0, (side - size[axis]) as f64)
    };
    ([start(0, map.width), start(1, map.height)], size)
}
