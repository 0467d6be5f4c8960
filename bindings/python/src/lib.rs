//! `baddie._native`: a skin on `baddie-engine`. Its reference is `baddie/_native.pyi`.

#![allow(unexpected_cfgs, reason = "the macros of `inventory` name systems that are newer than this Rust")]

mod actors;
mod controllers;
mod errors;
mod exiting;
mod level;
mod machinery;
mod options;
mod planning;
mod records;
mod sim;
mod ticks;
mod values;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::records::{
        Actor, Event, Fighter, Fit, Info, Line, Link, Missile, Mover, Overrides, Push, Route, Spawn, Timed,
        Waypoint,
    };
    #[pymodule_export]
    use crate::sim::{Sim, load, load_scene, parse};
    #[pymodule_export]
    use crate::values::{Body, Intent};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let hook = wrap_pyfunction!(crate::exiting::await_step_functions, module)?;
        module.py().import("atexit")?.call_method1("register", (hook,)).map(drop)
    }

    /// Runs the `baddie` program, and returns its exit status.
    #[pyfunction]
    fn run_program(arguments: Vec<OsString>) -> u8 {
        baddie_cli::run(["baddie".into()].into_iter().chain(arguments))
    }
}
