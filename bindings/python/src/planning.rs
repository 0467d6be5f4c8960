//! Routes, graphs, and fitting a body to plan with.

use baddie::platformer::Move;
use baddie_engine::{self as engine, handles};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::exception;
use crate::options::{Keywords, bytes, read};
use crate::records::{Fit, Route, Waypoint, pair};
use crate::sim::Sim;
use crate::values::{Intent, footing_name, footing_of};

fn waypoint(&engine::Waypoint { body, intent, current_move, .. }: &engine::Waypoint) -> Waypoint {
    Waypoint {
        x: body.position.x,
        y: body.position.y,
        vx: body.velocity.x,
        vy: body.velocity.y,
        footing: footing_name(body.footing),
        intent: intent.into(),
        current_move: current_move.map(Move::name),
    }
}

#[pymethods]
impl Sim {
    #[pyo3(signature = (from_column, from_row, to_column, to_row, **options))]
    fn find_route(
        &self,
        from_column: i32,
        from_row: i32,
        to_column: i32,
        to_row: i32,
        options: Option<Keywords>,
    ) -> PyResult<Route> {
        let options = read(options)?;
        let route =
            self.with(|game| game.find_route([from_column, from_row], [to_column, to_row], options))?;
        Ok(Route {
            arrives: route.arrives,
            seconds: route.seconds,
            reason: (!route.arrives).then_some(route.reason),
            fails_from: route.fails.map(|ends| pair(ends[0])),
            fails_to: route.fails.map(|ends| pair(ends[1])),
        })
    }

    fn get_waypoints(&self) -> PyResult<Vec<Waypoint>> {
        self.read(|game| game.waypoints().iter().map(waypoint).collect())
    }

    #[pyo3(signature = (**options))]
    fn bake_graph<'py>(&self, py: Python<'py>, options: Option<Keywords>) -> PyResult<Bound<'py, PyBytes>> {
        let options = read(options)?;
        Ok(PyBytes::new(py, &self.with(|game| game.bake_graph(options))?))
    }

    #[pyo3(signature = (graph, **options))]
    fn add_graph(&self, graph: &Bound<PyAny>, options: Option<Keywords>) -> PyResult<()> {
        let graph = bytes(graph)?;
        let options = read(options)?;
        self.with(|game| game.add_graph(options, graph.as_bytes()))
    }

    fn set_planning_budget(&self, steps: i32) -> PyResult<()> {
        self.with(|game| game.set_planning_budget(steps))
    }

    fn add_fitter(&self, name: &str, width: f32, height: f32) -> PyResult<()> {
        self.with(|game| game.add_fitter(name, [width, height]))
    }

    fn remove_fitter(&self, name: &str) -> PyResult<()> {
        self.with(|game| game.remove_fitter(name))
    }

    #[pyo3(signature = (name, time, x, y, intent, footing = None))]
    fn feed_fitter(
        &self,
        name: &str,
        time: f64,
        x: f32,
        y: f32,
        intent: Intent,
        footing: Option<&str>,
    ) -> PyResult<()> {
        let footing = footing.map(footing_of).transpose()?;
        self.with(|game| game.feed_fitter(name, time, [x, y], footing, intent.into()))
    }

    fn fit_body(&self, py: Python, name: &str) -> PyResult<Fit> {
        let fitting = self.with(|game| game.fitting(name))?;
        let fitted = py.detach(|| handles::guard(|| fitting.run())).map_err(exception)?;
        let engine::Fit { error, seconds, tick_rate, lag, is_steady, unseen, .. } =
            self.with(|game| game.keep_fit(name, fitted))?;
        Ok(Fit { error, seconds, tick_rate, lag, is_steady, unseen })
    }

    fn get_body_file(&self, name: &str) -> PyResult<String> {
        self.with(|game| game.body_file(name))
    }
}
