//! Work on another thread.

use std::thread::{self, JoinHandle};

use baddie_engine::{Error, Result, handles};

/// It is waited for when it is dropped, since the thread must not outlive the addon's code.
pub struct Job<T>(Option<JoinHandle<Result<T>>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self(thread::Builder::new().spawn(|| handles::guard(work)).ok())
    }

    pub fn is_done(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn wait(mut self) -> Result<T> {
        let result = self.0.take().and_then(|thread| thread.join().ok());
        result.unwrap_or_else(|| Err(Error::invalid("no thread could be started; close some programs")))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}
