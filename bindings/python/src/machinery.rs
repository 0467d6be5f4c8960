//! Movers, timed tiles, springs, conveyors and links.

use baddie::{Cell, machinery};
use baddie_engine::{self as engine, ActorId};
use pyo3::prelude::*;

use crate::options::{Keywords, read};
use crate::records::{Link, Mover, Timed, pair};
use crate::sim::Sim;

fn mover(it: engine::Mover) -> Mover {
    Mover {
        name: it.name.into(),
        state: it.state.name(),
        x: it.position.map(|centre| centre.x),
        y: it.position.map(|centre| centre.y),
        width: it.size.x,
        height: it.size.y,
        tile: it.tile,
    }
}

fn timed((it, is_on): (&machinery::Timed, bool)) -> Timed {
    Timed { at: pair(it.at), to: pair(it.to), tile: it.tile.to_char(), is_on }
}

fn link(it: &machinery::Link) -> Link {
    Link {
        name: it.name.clone(),
        team: it.team.clone(),
        at: pair(it.from),
        to: pair(it.to),
        time: it.time,
        both_ways: it.both_ways,
        is_open: it.is_open,
        is_custom: it.is_custom,
    }
}

#[pymethods]
impl Sim {
    #[pyo3(signature = (path, width, height, speed, **options))]
    fn add_mover(
        &self,
        path: Vec<[f32; 2]>,
        width: f32,
        height: f32,
        speed: f32,
        options: Option<Keywords>,
    ) -> PyResult<usize> {
        let options = read(options)?;
        self.with(|game| game.add_mover(&path, [width, height], speed, options))
    }

    #[allow(clippy::too_many_arguments, reason = "they are those of the C function")]
    #[pyo3(signature = (column, row, to_column, to_row, tile, on, off, offset = 0.0))]
    fn add_timed(
        &self,
        column: i32,
        row: i32,
        to_column: i32,
        to_row: i32,
        tile: char,
        on: f32,
        off: f32,
        offset: f32,
    ) -> PyResult<()> {
        let corners = [Cell::new(column, row), Cell::new(to_column, to_row)];
        self.with(|game| game.add_timed(corners, tile, on, off, offset))
    }

    fn add_spring(&self, column: i32, row: i32, height: f32) -> PyResult<()> {
        self.with(|game| game.add_spring([column, row], height))
    }

    fn add_conveyor(&self, column: i32, row: i32, to_column: i32, speed: f32) -> PyResult<()> {
        self.with(|game| game.add_conveyor([column, row], to_column, speed))
    }

    #[pyo3(signature = (column, row, to_column, to_row, **options))]
    fn add_link(
        &self,
        column: i32,
        row: i32,
        to_column: i32,
        to_row: i32,
        options: Option<Keywords>,
    ) -> PyResult<usize> {
        let options = read(options)?;
        self.with(|game| game.add_link([column, row], [to_column, to_row], options))
    }

    fn report_mover(&self, mover: usize, x: f32, y: f32) -> PyResult<()> {
        self.with(|game| game.report_mover(mover, [x, y]))
    }

    fn set_mover_state(&self, mover: usize, state: &str) -> PyResult<()> {
        self.with(|game| game.set_mover_state(mover, state))
    }

    fn set_link_open(&self, link: usize, is_open: bool) -> PyResult<()> {
        self.with(|game| game.set_link_open(link, is_open))
    }

    #[pyo3(signature = (link, team))]
    fn set_link_team(&self, link: usize, team: Option<&str>) -> PyResult<()> {
        self.with(|game| game.set_link_team(link, team))
    }

    fn finish_link(&self, actor: ActorId) -> PyResult<()> {
        self.with(|game| game.finish_link(actor))
    }

    fn get_transit(&self, actor: ActorId) -> PyResult<Option<usize>> {
        self.with(|game| game.transit(actor))
    }

    fn get_movers(&self) -> PyResult<Vec<Mover>> {
        self.read(|game| game.movers().map(mover).collect())
    }

    fn get_timed(&self) -> PyResult<Vec<Timed>> {
        self.read(|game| game.timed().map(timed).collect())
    }

    fn get_links(&self) -> PyResult<Vec<Link>> {
        self.read(|game| game.links().iter().map(link).collect())
    }
}
