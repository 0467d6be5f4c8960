//! Built-in brains that enemies have finished with, so that a change of state allocates nothing.

use std::sync::Mutex;

use crate::Brain;

/// Only their memory is used again, so sharing them cannot change a result. Nobody waits for the lock.
#[derive(Default)]
pub(super) struct Spares(Mutex<Vec<Brain>>);

impl Spares {
    pub fn copy_of(&self, fresh: &Brain) -> Brain {
        let Some(mut brain) = self.0.try_lock().ok().and_then(|mut spares| spares.pop()) else {
            return fresh.clone();
        };
        brain.copy(fresh);
        brain
    }

    pub fn keep(&self, brain: Brain) {
        if let Ok(mut spares) = self.0.try_lock() {
            spares.push(brain);
        }
    }
}
