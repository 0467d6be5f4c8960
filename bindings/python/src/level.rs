//! Reads and edits the level.

use baddie::{Outcome, Role};
use baddie_engine as engine;
use pyo3::prelude::*;

use crate::records::{Info, Spawn};
use crate::sim::Sim;

#[pymethods]
impl Sim {
    #[getter]
    fn tick(&self) -> PyResult<u64> {
        self.read(|game| game.sim().tick())
    }

    #[getter]
    fn hash(&self) -> PyResult<u64> {
        self.read(|game| game.sim().hash())
    }

    #[getter]
    fn outcome(&self) -> PyResult<Option<&'static str>> {
        self.read(|game| game.sim().outcome().map(Outcome::name))
    }

    fn get_info(&self) -> PyResult<Info> {
        self.read(|game| {
            let engine::Info { tick, hash, width, height, scrolled, world, outcome, .. } = game.info();
            let outcome = outcome.map(Outcome::name);
            Info {
                tick,
                hash,
                width,
                height,
                scrolled,
                world: world.name(),
                outcome,
                warnings: game.warnings().into(),
            }
        })
    }

    fn get_spawns(&self) -> PyResult<Vec<Spawn>> {
        let spawn = |it: &engine::Spawn| Spawn {
            column: it.at.column,
            row: it.at.row,
            is_player: it.role == Role::Player,
        };
        self.read(|game| game.spawns().iter().map(spawn).collect())
    }

    fn get_tiles(&self) -> PyResult<Vec<String>> {
        self.read(|game| {
            let level = game.sim().level();
            let mut tiles = game.tiles();
            (0..level.height()).map(|_| tiles.by_ref().take(level.width() as usize).collect()).collect()
        })
    }

    fn set_tile(&self, column: i32, row: i32, tile: char) -> PyResult<()> {
        self.with(|game| game.set_tile([column, row], tile))
    }

    fn get_floor(&self, column: i32, row: i32) -> PyResult<(f32, f32)> {
        self.with(|game| game.floor([column, row]).map(Into::into))
    }

    fn set_floor(&self, column: i32, row: i32, left: f32, right: f32) -> PyResult<()> {
        self.with(|game| game.set_floor([column, row], left, right))
    }

    fn get_cost(&self, column: i32, row: i32) -> PyResult<u8> {
        self.with(|game| game.cost([column, row]))
    }

    fn set_cost(&self, column: i32, row: i32, cost: i32) -> PyResult<()> {
        self.with(|game| game.set_cost([column, row], cost))
    }
}
