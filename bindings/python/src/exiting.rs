//! Keeps daemon threads out of step functions while Python exits. Before 3.14 it ends such a thread by unwinding its
//! stack, which aborts the process if Rust is on it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

/// A step function that never returns must not keep the program open.
const PATIENCE: Duration = Duration::from_secs(5);

static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Call it while attached, so that [`await_step_functions`] cannot begin between its test and its count.
pub fn unless_exiting(step: impl FnOnce() -> PyResult<()>) -> PyResult<()> {
    if EXITING_THREAD.get().is_some_and(|&exiting| exiting != thread::current().id()) {
        return Err(PySystemExit::new_err(()));
    }
    RUNNING.fetch_add(1, Ordering::SeqCst);
    let result = step();
    RUNNING.fetch_sub(1, Ordering::SeqCst);
    result
}

/// For `atexit`.
#[pyfunction]
pub fn await_step_functions(py: Python) {
    EXITING_THREAD.get_or_init(|| thread::current().id());
    let started = Instant::now();
    while RUNNING.load(Ordering::SeqCst) > 0 && started.elapsed() < PATIENCE {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}
