//! A C function as a controller.

use std::ffi::c_void;

use baddie::Level;
use baddie::platformer::{Controller, Memory, Motion};

use crate::api::{BADDIE_MEMORY_SIZE, Body, Intent};

const _: () = assert!(BADDIE_MEMORY_SIZE == Memory::SIZE);

type Step = unsafe extern "C" fn(*mut c_void, *mut Body, *mut c_void, *const Intent);

/// It counts in the game's units.
pub struct Callback {
    step: Step,
    user: *mut c_void,
    memory_size: usize,
}

// SAFETY: `user` is only handed back, under the simulation's lock and on a thread that the game called from.
unsafe impl Send for Callback {}
// SAFETY: as above.
unsafe impl Sync for Callback {}

impl Callback {
    /// # Safety
    /// While this value lives, `step` can be called with `user`, and touches at most `memory_size` bytes
    /// of its memory.
    pub unsafe fn new(step: Step, user: *mut c_void, memory_size: usize) -> Self {
        Self { step, user, memory_size }
    }
}

impl Controller for Callback {
    fn memory_size(&self) -> usize {
        self.memory_size
    }

    fn step(&self, _: &Level, motion: &mut Motion, memory: &mut [u8], intent: baddie::Intent) {
        let mut body = Body::imagined(motion);
        let intent = Intent::from(intent);
        // SAFETY: `new` was promised the function, and the library gives `memory_size` aligned bytes.
        unsafe { (self.step)(self.user, &raw mut body, memory.as_mut_ptr().cast(), &raw const intent) };
        body.apply_to(motion);
    }
}
