//! Opens and frees simulations, and takes turns on them.

use std::path::PathBuf;
use std::sync::{LockResult, Mutex, MutexGuard};

use baddie_engine::handles::{self, SimId};
use baddie_engine::{ErrorKind, Game, Result};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::{PyTraverseError, PyVisit};

use crate::controllers::StepFunctions;
use crate::errors::exception;
use crate::options::{Keywords, read, read_for_sim, text};

/// Lets go of the interpreter while it waits.
struct Detached;

impl handles::Wait for Detached {
    fn lock<T>(mutex: &Mutex<T>) -> LockResult<MutexGuard<'_, T>> {
        Python::attach(|py| mutex.lock_py_attached(py))
    }
}

/// A level with its players and enemies.
#[pyclass(frozen, weakref, module = "baddie")]
pub struct Sim {
    handle: SimId,
    pub steps: StepFunctions,
}

/// Opens a simulation of a level drawn as lines of text.
#[pyfunction(signature = (rows, **options))]
pub fn parse(rows: &str, options: Option<Keywords>) -> PyResult<Sim> {
    let options = read_for_sim(options)?;
    Sim::open(|| Game::parse(rows, options))
}

/// Opens a simulation of a text, CSV, Tiled, LDtk or Moving AI file.
#[pyfunction(signature = (path, **options))]
pub fn load(py: Python, path: PathBuf, options: Option<Keywords>) -> PyResult<Sim> {
    let path = text(path)?;
    let options = read_for_sim(options)?;
    py.detach(|| Sim::open(|| Game::load(&path, options)))
}

/// Opens a simulation of a scene file, with its actors.
#[pyfunction(signature = (path, **options))]
pub fn load_scene(py: Python, path: PathBuf, options: Option<Keywords>) -> PyResult<Sim> {
    let path = text(path)?;
    let options = read(options)?;
    py.detach(|| Sim::open(|| Game::load_scene(&path, options)))
}

impl Sim {
    fn open(make: impl FnOnce() -> Result<Game>) -> PyResult<Self> {
        let handle = handles::guard(|| handles::insert(make()?)).map_err(exception)?;
        Ok(Self { handle, steps: StepFunctions::default() })
    }

    /// Makes a call, and then raises what any step function raised during it.
    pub fn with<T>(&self, call: impl FnOnce(&mut Game) -> Result<T>) -> PyResult<T> {
        let turn = |game: &mut Game| -> Result<PyResult<T>> {
            let result = call(game);
            let Some(raised) = self.steps.take_raised() else { return result.map(Ok) };
            game.forget_moves();
            Ok(Err(raised))
        };
        handles::guard(|| handles::enter_by::<Detached, _, _>(self.handle, turn)).map_err(exception)?
    }

    /// The same, for a call whose result would be wrong if a step function raised, and so is undone.
    pub fn undoably<T>(&self, call: impl FnOnce(&mut Game) -> Result<T>) -> PyResult<T> {
        self.with(|game| {
            let before = game.sim().controllers().next().map(|_| game.snapshot());
            let result = call(game);
            if let Some(before) = before.filter(|_| self.steps.has_raised()) {
                game.restore(before.as_bytes())?;
            }
            result
        })
    }

    /// As `with`, for a call that cannot be refused.
    pub fn read<T>(&self, call: impl FnOnce(&mut Game) -> T) -> PyResult<T> {
        self.with(|game| Ok(call(game)))
    }
}

#[pymethods]
impl Sim {
    /// Frees it now, unless it is freed already.
    fn free(&self) -> PyResult<()> {
        match handles::guard(|| handles::remove_by::<Detached>(self.handle)) {
            Err(error) if error.kind != ErrorKind::BadHandle => return Err(exception(error)),
            _ => self.steps.clear(),
        }
        Ok(())
    }

    fn __enter__(slf: Bound<Self>) -> Bound<Self> {
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<PyAny>) -> PyResult<()> {
        self.free()
    }

    /// A step function is often a method of whatever owns the simulation, which makes a cycle.
    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.steps.traverse(&visit)
    }

    fn __clear__(&self) {
        self.free().ok();
    }
}

impl Drop for Sim {
    fn drop(&mut self) {
        handles::remove(self.handle).ok();
    }
}
