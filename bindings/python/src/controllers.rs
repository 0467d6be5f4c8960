//! A Python function as a controller.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use baddie::Level;
use baddie::platformer::{Controller, Memory, Motion};
use baddie_engine::ActorId;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use pyo3::{PyTraverseError, PyVisit, intern};

use crate::errors::InvalidError;
use crate::exiting::unless_exiting;
use crate::options::bytes;
use crate::sim::Sim;
use crate::values::{Body, Intent};

/// An exception cannot pass through the planner, so it waits here until the call has ended.
type Raised = Arc<Mutex<Option<PyErr>>>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Those of one simulation.
#[derive(Default)]
pub struct StepFunctions {
    added: Mutex<Vec<Arc<StepFunction>>>,
    raised: Raised,
}

impl StepFunctions {
    pub fn take_raised(&self) -> Option<PyErr> {
        lock(&self.raised).take()
    }

    pub fn has_raised(&self) -> bool {
        lock(&self.raised).is_some()
    }

    pub fn clear(&self) {
        // Dropping one can run any Python, so the lock is let go first.
        let added = mem::take(&mut *lock(&self.added));
        drop(added);
    }

    pub fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        lock(&self.added).iter().try_for_each(|it| visit.call(&it.step).and_then(|()| visit.call(&it.memory)))
    }
}

struct StepFunction {
    step: Py<PyAny>,
    /// A type of `ctypes`.
    memory: Option<Py<PyType>>,
    memory_size: usize,
    raised: Raised,
}

impl StepFunction {
    fn call(&self, py: Python, motion: &mut Motion, memory: &mut [u8], intent: Intent) -> PyResult<()> {
        let body = Bound::new(py, Body::imagined(motion))?;
        let load = |kind: &Py<PyType>| {
            kind.bind(py).call_method1(intern!(py, "from_buffer_copy"), (PyBytes::new(py, memory),))
        };
        let loaded = self.memory.as_ref().map(load).transpose()?;
        self.step.call1(py, (&body, &loaded, intent))?;
        let moved = body.try_borrow()?.observed();
        if let Some(loaded) = loaded {
            let stored = bytes(&loaded)?;
            if stored.as_bytes().len() != memory.len() {
                return Err(InvalidError::new_err("`memory` has changed its size; change only its fields"));
            }
            memory.copy_from_slice(stored.as_bytes());
        }
        motion.position = moved.position;
        motion.velocity = moved.velocity;
        motion.footing = moved.footing;
        Ok(())
    }
}

impl Controller for StepFunction {
    fn memory_size(&self) -> usize {
        self.memory_size
    }

    fn step(&self, _: &Level, motion: &mut Motion, memory: &mut [u8], intent: baddie::Intent) {
        if lock(&self.raised).is_none() {
            let call = |py: Python| unless_exiting(|| self.call(py, motion, memory, intent.into()));
            let raised = Python::attach(call).err();
            *lock(&self.raised) = raised;
        }
    }
}

fn size_of_memory(kind: &Bound<PyType>) -> PyResult<usize> {
    let py = kind.py();
    let refused = |cause| {
        let error = PyTypeError::new_err("`memory` must be a `ctypes.Structure` that holds no pointers");
        error.set_cause(py, Some(cause));
        error
    };
    let size: usize = py.import("ctypes")?.call_method1("sizeof", (kind,)).map_err(refused)?.extract()?;
    if size > Memory::SIZE {
        return Err(InvalidError::new_err(format!(
            "`memory` has {size} bytes; use at most {}",
            Memory::SIZE
        )));
    }
    // A pointer from a snapshot would dangle. Pickling is how `ctypes` tells of one.
    let blank = kind.call_method1("from_buffer_copy", (PyBytes::new(py, &vec![0; size]),))?;
    blank.call_method0("__reduce__").map_err(refused)?;
    Ok(size)
}

#[pymethods]
impl Sim {
    #[pyo3(signature = (name, step, memory = None))]
    fn add_controller(&self, name: &str, step: Bound<PyAny>, memory: Option<Bound<PyType>>) -> PyResult<()> {
        if !step.is_callable() {
            return Err(PyTypeError::new_err("`step` must be a function of a body, a memory and an intent"));
        }
        let function = Arc::new(StepFunction {
            step: step.unbind(),
            memory_size: memory.as_ref().map_or(Ok(0), size_of_memory)?,
            memory: memory.map(Bound::unbind),
            raised: Arc::clone(&self.steps.raised),
        });
        self.with(|game| game.add_controller(name, Arc::clone(&function)))?;
        lock(&self.steps.added).push(function);
        Ok(())
    }

    fn set_memory(&self, actor: ActorId, memory: &Bound<PyAny>) -> PyResult<()> {
        let memory = bytes(memory)?;
        self.with(|game| game.set_memory(actor, memory.as_bytes()))
    }

    fn forget_moves(&self) -> PyResult<()> {
        self.read(|game| game.forget_moves())
    }
}
