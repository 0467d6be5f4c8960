//! What the module asks of JavaScript: a game's step function, and somewhere to report a panic.

use baddie_engine::baddie::platformer::{Controller, Motion};
use baddie_engine::baddie::{Intent, Level, Vec2};

use crate::rows::{footing_code, footing_of, intent_row};

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// It changes only the first five numbers of the row, and the memory. It never throws.
    safe fn run_step(controller: u32, row: *mut f64, memory: *mut u8);
    safe fn panicked(message: *const u8, length: usize);
}

// Elsewhere the crate is only linted.
#[cfg(not(target_family = "wasm"))]
fn run_step(_: u32, _: *mut f64, _: *mut u8) {}
#[cfg(not(target_family = "wasm"))]
fn panicked(_: *const u8, _: usize) {}

pub fn report_panic(message: &str) {
    panicked(message.as_ptr(), message.len());
}

/// A step function, by its place among those of its simulation.
pub struct Callback {
    pub index: u32,
    pub memory_size: usize,
}

impl Controller for Callback {
    fn memory_size(&self) -> usize {
        self.memory_size
    }

    fn step(&self, _: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let [x, y, buttons] = intent_row(intent);
        let mut row = [
            body.position.x.into(),
            body.position.y.into(),
            body.velocity.x.into(),
            body.velocity.y.into(),
            footing_code(body.footing),
            x,
            y,
            buttons,
        ];
        run_step(self.index, row.as_mut_ptr(), memory.as_mut_ptr());
        body.position = Vec2::new(row[0] as f32, row[1] as f32);
        body.velocity = Vec2::new(row[2] as f32, row[3] as f32);
        body.footing = footing_of(row[4]);
    }
}
