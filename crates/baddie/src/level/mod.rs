//! The terrain: a grid of tiles, mirrored as rows of bits so that a scan is a mask test.

mod bits;
mod edges;
mod flags;
mod hints;
pub mod machinery;
mod rows;
mod stored;
mod text;
mod tile;
mod window;

pub use edges::Wrap;
pub use flags::Flag;
pub(crate) use flags::Planes;
pub use hints::{Hint, Hints};
pub(crate) use stored::Edits;
pub use text::{Mark, TextLevel};
pub use tile::{Floor, Tile};

use crate::base::area::Area;
use crate::base::error::check_range;
use crate::base::geometry;
use crate::base::random::scramble;
use crate::{Cell, Error};
use bits::BitRows;

/// A rectangle of tiles.
///
/// It parses from the text alphabet and displays as it:
///
/// ```
/// use baddie::{Flag, Level, Tile};
///
/// let mut level: Level = "..=.\n####".parse()?;
/// level.set([0, 0], Tile::Ladder)?;
/// assert!(level.has([0, 0], Flag::Ladder));
/// assert_eq!(level.to_string(), "H.=.\n####\n");
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Level {
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
    bits: BitRows,
    wrap: Wrap,
    has_ceiling: bool,
    /// Empty while every cell costs 1.
    costs: Vec<u8>,
    costly_cells: u32,
    hearts: u32,
    hints: Hints,
    machinery: Option<Box<machinery::Machinery>>,
    fingerprint: u64,
}

impl Level {
    /// The most tiles along one side.
    pub const MAX_SIDE: usize = geometry::MAX_SIDE;
    /// The most tiles in all.
    pub const MAX_CELLS: usize = geometry::MAX_CELLS;

    /// An empty level. The sides can be of any integer type.
    ///
    /// # Errors
    /// If a side is under 1, or the size is past [`Level::MAX_SIDE`] or [`Level::MAX_CELLS`].
    pub fn new(width: impl TryInto<usize>, height: impl TryInto<usize>) -> Result<Self, Error> {
        Self::empty(width.try_into().unwrap_or(0), height.try_into().unwrap_or(0))
    }

    /// A level with one tile in every cell. It is far quicker than setting each.
    ///
    /// # Errors
    /// As [`Level::new`].
    pub fn filled(
        width: impl TryInto<usize>,
        height: impl TryInto<usize>,
        tile: Tile,
    ) -> Result<Self, Error> {
        let mut level = Self::new(width, height)?;
        level.tiles.fill(tile);
        level.hearts = if tile == Tile::Heart { level.tiles.len() as u32 } else { 0 };
        level.fingerprint ^= (0..level.tiles.len()).fold(0, |hash, index| hash ^ tile_hash(index, tile));
        for row in 0..level.height {
            level.bits.fill_row(row, tile.planes(level.tile([0, row - 1])));
        }
        Ok(level)
    }

    fn empty(width: usize, height: usize) -> Result<Self, Error> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || width * height > Self::MAX_CELLS {
            return Err(Error::LevelSize { width, height });
        }
        Ok(Self {
            width: width as i32,
            height: height as i32,
            tiles: vec![Tile::Empty; width * height],
            bits: BitRows::new(width, height),
            wrap: Wrap::None,
            has_ceiling: false,
            costs: Vec::new(),
            costly_cells: 0,
            hearts: 0,
            hints: Hints::default(),
            machinery: None,
            fingerprint: scramble((width as u64) << 32 | height as u64),
        })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether the cell is in the level.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.index(cell.into()).is_some()
    }

    /// The tile in a cell. Cells outside the level are empty.
    #[inline]
    pub fn tile(&self, cell: impl Into<Cell>) -> Tile {
        self.index(cell.into()).map_or(Tile::Empty, |index| self.tiles[index])
    }

    /// Every cell with its tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        (0..).zip(&self.tiles).map(|(index, &tile)| (self.cell(index), tile))
    }

    /// Whether a cell has a flag. Cells outside the level have none.
    #[inline]
    pub fn has(&self, cell: impl Into<Cell>, flag: Flag) -> bool {
        let cell = cell.into();
        self.any(Planes::of(flag), Area::new((cell.column, cell.column), (cell.row, cell.row)))
    }

    /// Changes a tile. Brains notice by themselves.
    ///
    /// # Errors
    /// If the cell is outside the level.
    pub fn set(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<(), Error> {
        let cell = cell.into();
        let index = self.index(cell).ok_or_else(|| self.outside(cell))?;
        let old = std::mem::replace(&mut self.tiles[index], tile);
        if old == tile {
            return Ok(());
        }
        self.fingerprint ^= tile_hash(index, old) ^ tile_hash(index, tile);
        self.hearts = self.hearts + u32::from(tile == Tile::Heart) - u32::from(old == Tile::Heart);
        // The cell below may start or stop being the top of a ladder.
        for row in cell.row..(cell.row + 2).min(self.height) {
            let planes = self.tile([cell.column, row]).planes(self.tile([cell.column, row - 1]));
            self.bits.set(cell.column, row, planes);
        }
        Ok(())
    }

    /// Which opposite edges are joined.
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// Joins or parts opposite edges.
    pub fn set_wrap(&mut self, wrap: Wrap) {
        let hash = |wrap: Wrap| scramble(wrap as u64);
        self.fingerprint ^= hash(std::mem::replace(&mut self.wrap, wrap)) ^ hash(wrap);
    }

    /// How many times its length a top-down route counts a cell for. It is 1 unless set.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> u8 {
        self.index(cell.into()).and_then(|index| self.costs.get(index)).map_or(1, |&cost| cost)
    }

    /// Makes top-down routes avoid a cell, as if it were `cost` tiles across. No body is slowed.
    ///
    /// # Errors
    /// If the cell is outside the level, or `cost` is 0.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: u8) -> Result<(), Error> {
        let cell = cell.into();
        let index = self.index(cell).ok_or_else(|| self.outside(cell))?;
        check_range("cost", cost.into(), (1.0, 255.0), "tiles")?;
        let old = self.cost(cell);
        if old == cost {
            return Ok(());
        }
        self.costs.resize(self.tiles.len(), 1);
        self.costs[index] = cost;
        let hash =
            |cost: u8| if cost == 1 { 0 } else { scramble(u64::from(cost) << 32 | index as u64 | 1 << 62) };
        self.fingerprint ^= hash(old) ^ hash(cost);
        self.costly_cells = self.costly_cells + u32::from(cost > 1) - u32::from(old > 1);
        if self.costly_cells == 0 {
            self.costs = Vec::new();
        }
        Ok(())
    }

    /// The number of [`Tile::Heart`]s.
    pub fn hearts(&self) -> u32 {
        self.hearts
    }

    /// A hash of the size, tiles, costs, hints, wrap and moving parts, kept current by every edit. Equal levels have equal
    /// fingerprints, on every machine.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(crate) fn check_contains(&self, cell: Cell) -> Result<(), Error> {
        self.index(cell).map(drop).ok_or_else(|| self.outside(cell))
    }

    /// Whether any cell of the area that lies in the level is in one of the planes.
    #[inline(always)]
    pub(crate) fn any(&self, planes: Planes, area: Area) -> bool {
        self.bits.any(planes, area)
    }

    /// Whether any cell at all is in one of the planes.
    #[inline(always)]
    pub(crate) fn uses(&self, planes: Planes) -> bool {
        self.bits.uses(planes)
    }

    /// The cells that are in any of the planes, row by row.
    pub(crate) fn cells_in(&self, planes: Planes) -> impl Iterator<Item = Cell> + '_ {
        self.bits.cells(planes)
    }

    /// The cells whose tiles differ from those of another level of the same size.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Cell> {
        let mut cells = self.bits.differences(&other.bits);
        // Two floors set the same bits whatever their heights.
        cells.extend(self.bits.cells(Planes::SHAPED).filter(|&cell| self.tile(cell) != other.tile(cell)));
        cells
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&self.tiles[..]) + self.costs.len() + self.bits.heap_bytes()
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        ((0..self.width).contains(&cell.column) && (0..self.height).contains(&cell.row))
            .then(|| (cell.row * self.width + cell.column) as usize)
    }

    fn cell(&self, index: i32) -> Cell {
        Cell::new(index % self.width, index / self.width)
    }

    fn outside(&self, cell: Cell) -> Error {
        Error::OutsideLevel { cell, last: Cell::new(self.width - 1, self.height - 1) }
    }
}

/// Empty cells hash to zero, so a new level needs no pass over its tiles.
fn tile_hash(index: usize, tile: Tile) -> u64 {
    match tile.code() {
        0 => 0,
        code => scramble(u64::from(code) << 32 | index as u64 | 1 << 63),
    }
}
