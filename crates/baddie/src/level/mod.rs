//! The terrain: a grid of tiles, mirrored as rows of bits so that a scan is a mask test.

mod bits;
mod text;
mod tile;

pub(crate) use bits::Area;
pub use text::{Mark, TextLevel};
pub(crate) use tile::Planes;
pub use tile::{Flag, Floor, Tile};

use crate::random::scramble;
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
    fingerprint: u64,
}

impl Level {
    /// The most tiles along one side.
    pub const MAX_SIDE: usize = 8192;
    /// The most tiles in all.
    pub const MAX_CELLS: usize = 1 << 25;

    /// An empty level.
    ///
    /// # Errors
    /// If a side is 0, or the size is past [`Level::MAX_SIDE`] or [`Level::MAX_CELLS`].
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || width * height > Self::MAX_CELLS {
            return Err(Error::LevelSize { width, height });
        }
        Ok(Self {
            width: width as i32,
            height: height as i32,
            tiles: vec![Tile::Empty; width * height],
            bits: BitRows::new(width, height),
            fingerprint: scramble((width as u64) << 32 | height as u64),
        })
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether the cell is in the level.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.index(cell.into()).is_some()
    }

    /// The tile in a cell. Cells outside the level are empty.
    pub fn tile(&self, cell: impl Into<Cell>) -> Tile {
        self.index(cell.into()).map_or(Tile::Empty, |index| self.tiles[index])
    }

    /// Every cell with its tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        (0..).zip(&self.tiles).map(|(index, &tile)| (self.cell(index), tile))
    }

    /// Whether a cell has a flag. Cells outside the level have none.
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
        // The cell below may start or stop being the top of a ladder.
        for row in cell.row..(cell.row + 2).min(self.height) {
            let planes = self.tile([cell.column, row]).planes(self.tile([cell.column, row - 1]));
            self.bits.set(cell.column, row, planes);
        }
        Ok(())
    }

    /// A hash of the size and tiles, kept current by every edit. Equal levels have equal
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

    /// The cells whose tiles differ from those of another level of the same size.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Cell> {
        let mut cells = self.bits.differences(&other.bits);
        // Two floors set the same bits whatever their heights.
        cells.extend(self.bits.cells(Planes::SHAPED).filter(|&cell| self.tile(cell) != other.tile(cell)));
        cells
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&self.tiles[..]) + self.bits.heap_bytes()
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
