//! Reads and edits the level's tiles. Brains notice an edit by themselves.

use baddie::{Cell, Tile};

use crate::{Error, Game, Result};

impl Game {
    /// The tiles' characters, row by row from the top. A floor has the nearest one.
    pub fn tiles(&self) -> impl Iterator<Item = char> {
        self.sim.level().tiles().map(|(_, tile)| tile.to_char())
    }

    /// Changes a tile to one of the characters of a text level.
    pub fn set_tile(&mut self, at: impl Into<Cell>, tile: char) -> Result {
        let unknown = || Error::invalid(format!("{tile:?} is not a tile; use one such as '#' or '.'"));
        Ok(self.sim.set_tile(at, Tile::from_char(tile).ok_or_else(unknown)?)?)
    }

    /// Makes a tile a slope or a low block, with these heights above the bottom of its cell at its left and right
    /// sides. Each is from 0 to a tile's height, and is kept to 1/64 of that.
    pub fn set_floor(&mut self, at: impl Into<Cell>, left: f32, right: f32) -> Result {
        let most = self.tile_height();
        for (name, height) in [("left", left), ("right", right)] {
            if !(0.0..=most).contains(&height) {
                return Err(Error::invalid(format!("`{name}` is {height}; use a height from 0 to {most}")));
            }
        }
        Ok(self.sim.set_tile(at, Tile::floor(left / most, right / most))?)
    }

    /// Those heights. They are a tile's height for `#`, and 0 for any other tile that is not a floor.
    pub fn floor(&self, at: impl Into<Cell>) -> Result<[f32; 2]> {
        let shares = match self.sim.level().tile(self.inside(at.into())?) {
            Tile::Floor(floor) => [floor.left(), floor.right()],
            Tile::Solid => [1.0; 2],
            _ => [0.0; 2],
        };
        Ok(shares.map(|share| share * self.tile_height()))
    }

    /// Makes top-down routes avoid a cell, as if it were `cost` tiles across, from 1 to 255. No body is slowed.
    pub fn set_cost(&mut self, at: impl Into<Cell>, cost: i32) -> Result {
        let refused = || Error::invalid(format!("`cost` is {cost}; use a number from 1 to 255"));
        let cost = u8::try_from(cost).ok().filter(|&cost| cost > 0).ok_or_else(refused)?;
        Ok(self.sim.set_cost(at, cost)?)
    }

    /// A cell's cost. It is 1 unless it was set.
    pub fn cost(&self, at: impl Into<Cell>) -> Result<u8> {
        Ok(self.sim.level().cost(self.inside(at.into())?))
    }

    /// Refuses a cell that the level would read as a wall or as open sky.
    fn inside(&self, cell: Cell) -> Result<Cell> {
        let level = self.sim.level();
        let last = Cell::new(level.width() - 1, level.height() - 1);
        level.contains(cell).then_some(cell).ok_or_else(|| {
            Error::invalid(format!("cell {cell} is outside the level; use a cell from 0,0 to {last}"))
        })
    }
}
