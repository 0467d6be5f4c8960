//! The WebAssembly module in baddie's npm package. `src/module.ts` is the other side of these functions.
//!
//! Most calls are a JSON object of named arguments, and get JSON back. What a game does for every body on every tick
//! goes as rows of numbers. No tool generates glue, so that the package can replace an instance that has trapped.

mod arguments;
mod calls;
mod describe;
mod host;
mod open;
mod rows;
mod settings;

use std::cell::RefCell;

use baddie_engine::handles::{SimId, enter};
use baddie_engine::{Error, ErrorKind, Result};
use serde_json::json;

use arguments::Arguments;

thread_local! {
    /// A call's arguments, and then its answer. A call takes them out, since a step function may make another.
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static NUMBERS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

/// Has a panic say why before it traps.
#[unsafe(no_mangle)]
pub extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| host::report_panic(&panic.to_string())));
}

/// Makes room for so many bytes of arguments. It gives null if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn reserve_bytes(length: usize) -> *mut u8 {
    BYTES.with_borrow_mut(|bytes| reserve(bytes, length))
}

/// The same for numbers.
#[unsafe(no_mangle)]
pub extern "C" fn reserve_numbers(length: usize) -> *mut f64 {
    NUMBERS.with_borrow_mut(|numbers| reserve(numbers, length))
}

/// Where the bytes of the last answer are.
#[unsafe(no_mangle)]
pub extern "C" fn bytes() -> *const u8 {
    BYTES.with_borrow(|bytes| bytes.as_ptr())
}

/// Where its numbers are.
#[unsafe(no_mangle)]
pub extern "C" fn numbers() -> *const f64 {
    NUMBERS.with_borrow(|numbers| numbers.as_ptr())
}

/// Makes the call whose JSON is so many of the bytes. The rest are its data. With no `sim`, it is one that needs none.
///
/// This and those below give the length of their answer, or minus the length of an error's JSON.
#[unsafe(no_mangle)]
pub extern "C" fn call(sim: SimId, json_length: usize) -> isize {
    let request = BYTES.take();
    let answer = Arguments::read(&request, json_length).and_then(|(method, arguments)| match sim {
        0 => open::call(&method, arguments),
        _ => enter(sim, |game| calls::call(game, &method, arguments)),
    });
    status(answer.map(reply))
}

/// Runs a tick.
#[unsafe(no_mangle)]
pub extern "C" fn step(sim: SimId) -> isize {
    status(enter(sim, |game| {
        game.step();
        Ok(0)
    }))
}

/// Runs a tick on rows of bodies, and leaves rows of intents in their place.
#[unsafe(no_mangle)]
pub extern "C" fn think(sim: SimId) -> isize {
    with_numbers(|numbers| enter(sim, |game| rows::think(game, numbers)))
}

/// Gives the row of one actor, or with 0 of all.
#[unsafe(no_mangle)]
pub extern "C" fn actors(sim: SimId, actor: u32) -> isize {
    with_numbers(|numbers| enter(sim, |game| rows::actors(game, actor, numbers)))
}

fn reserve<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> *mut T {
    buffer.truncate(length);
    if buffer.try_reserve(length - buffer.len()).is_err() {
        return std::ptr::null_mut();
    }
    buffer.resize(length, T::default());
    buffer.as_mut_ptr()
}

fn with_numbers(call: impl FnOnce(&mut Vec<f64>) -> Result) -> isize {
    let mut numbers = NUMBERS.take();
    let length = call(&mut numbers).map(|()| numbers.len());
    NUMBERS.set(numbers);
    status(length)
}

fn reply(bytes: Vec<u8>) -> usize {
    let length = bytes.len();
    BYTES.set(bytes);
    length
}

fn status(length: Result<usize>) -> isize {
    length.map_or_else(|error| -reply(describe_error(&error)).cast_signed(), usize::cast_signed)
}

fn describe_error(error: &Error) -> Vec<u8> {
    let kind = match error.kind {
        ErrorKind::BadHandle => "badHandle",
        ErrorKind::Invalid => "invalid",
        ErrorKind::Unreadable => "unreadable",
        ErrorKind::Bug => "bug",
        ErrorKind::Unfit => "unfit",
    };
    describe::to_bytes(&json!({ "kind": kind, "message": error.message }))
}
