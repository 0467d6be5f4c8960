//! Random rooms, and the rules of routes applied to them a tile at a time.

use std::collections::{BTreeMap, VecDeque};

use baddie::topdown::paths::{Grid, Mover};
use baddie::{Cell, Flag, Level, Rng, Role, Tile, Wrap};

pub struct Room {
    pub level: Level,
    pub block: [i32; 2],
    role: Role,
    diagonal: bool,
    costly: bool,
    rng: Rng,
}

impl Room {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut pick = |choices: &[i32]| choices[rng.below(choices.len() as u32) as usize];
        let mut size = [pick(&[1, 2, 3, 9, 20, 30, 63, 64, 65, 128, 130]), pick(&[1, 2, 3, 7, 12, 18])];
        size.rotate_left(pick(&[0, 0, 1]) as usize);
        let mut level = Level::new(size[0] as usize, size[1] as usize).unwrap();
        level.set_wrap([Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][pick(&[0, 0, 0, 1, 2, 3]) as usize]);
        let block = [pick(&[1, 1, 1, 2, 3]), pick(&[1, 1, 1, 2, 3])];
        let role = [Role::Enemy, Role::Player][pick(&[0, 1]) as usize];
        let diagonal = pick(&[0, 1]) == 1;
        let costly = pick(&[0, 0, 1]) == 1;
        let edits = size[0] * size[1] * pick(&[1, 10, 30, 70]) / 100 / (block[0] * block[1]);
        let mut room = Self { level, block, role, diagonal, costly, rng };
        (0..edits).for_each(|_| room.edit());
        room
    }

    pub fn edit(&mut self) {
        use Tile::{Empty, Grass, Hazard, Heart, Pill, Solid, Water};
        let cell = self.any_cell();
        let tile = self.rng.below(8) as usize;
        self.level.set(cell, [Solid, Solid, Water, Grass, Heart, Hazard, Pill, Empty][tile]).unwrap();
        if self.costly {
            let cell = self.any_cell();
            let cost = self.rng.below(5) as usize;
            self.level.set_cost(cell, [1, 2, 3, 9, 255][cost]).unwrap();
        }
    }

    pub fn any_cell(&mut self) -> Cell {
        let [column, row] = [self.level.width(), self.level.height()].map(|side| self.rng.below(side as u32));
        Cell::new(column as i32, row as i32)
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.level.tiles().map(|(cell, _)| cell).collect()
    }

    pub fn grid(&self) -> Grid {
        let mover = Mover::new(self.block.map(|side| side as f32 - 0.3));
        Grid::new(&self.level, mover.with_role(self.role).with_diagonal(self.diagonal))
    }

    /// The highest cost under the block, or `None` if it does not fit.
    pub fn terrain(&self, at: Cell) -> Option<u8> {
        let stopper = if self.role == Role::Enemy { Flag::BlocksEnemies } else { Flag::BlocksPlayers };
        (0..self.block[0] * self.block[1]).try_fold(1, |highest, part| {
            let cell =
                self.level.wrapped([at.column + part % self.block[0], at.row + part / self.block[0]])?;
            let free = !self.level.has(cell, stopper) && !self.level.has(cell, Flag::Hazard);
            free.then(|| self.level.cost(cell).max(highest))
        })
    }

    /// Each neighbour with the length of the move.
    pub fn moves(&self, from: Cell) -> Vec<(Cell, f64)> {
        let shifted = |[across, down]: [i32; 2]| Cell::new(from.column + across, from.row + down);
        let offsets = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
        let allowed =
            offsets.into_iter().take(if self.diagonal { 8 } else { 4 }).filter(|&[across, down]| {
                [[0, 0], [across, 0], [0, down], [across, down]]
                    .iter()
                    .all(|&by| self.terrain(shifted(by)).is_some())
            });
        allowed
            .map(|by| (self.level.wrapped(shifted(by)).unwrap(), f64::from(by[0]).hypot(by[1].into())))
            .collect()
    }

    /// The length and cost of a move, which must be legal.
    pub fn measure(&self, from: Cell, to: Cell) -> (f64, f64) {
        let (_, length) = self.moves(from).into_iter().find(|&(cell, _)| cell == to).expect("a legal move");
        (length, length * f64::from(self.terrain(to).unwrap()))
    }

    /// The least cost from each cell that can reach a goal.
    pub fn costs_to(&self, goals: &[Cell]) -> BTreeMap<Cell, f64> {
        let mut queue: VecDeque<_> =
            goals.iter().copied().filter(|&goal| self.terrain(goal).is_some()).collect();
        let mut costs: BTreeMap<_, _> = queue.iter().map(|&goal| (goal, 0.0)).collect();
        while let Some(cell) = queue.pop_front() {
            for (from, length) in self.moves(cell) {
                let cost = costs[&cell] + length * f64::from(self.terrain(cell).unwrap());
                if costs.get(&from).is_none_or(|known| cost < known - 1e-9) {
                    costs.insert(from, cost);
                    queue.push_back(from);
                }
            }
        }
        costs
    }
}
