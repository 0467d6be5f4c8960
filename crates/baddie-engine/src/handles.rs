//! The numbers that stand for simulations. None is used twice, so a stale one is always noticed.
//!
//! Any thread may use one, and calls on it take turns. A call from inside its own step function is refused.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LockResult, Mutex, MutexGuard, PoisonError, TryLockError};

use crate::{Error, ErrorKind, Game, Result};

/// Names a simulation. It is never 0.
pub type SimId = u32;

struct Slot {
    /// Held by whoever is next, so that a thread that calls in a loop cannot keep the others out.
    queue: Mutex<()>,
    /// Empty once the simulation is freed, for a call that was waiting its turn.
    game: Mutex<Option<Game>>,
}

/// How a call waits for its turn. A language with a global lock must let go of that meanwhile, since the call that is
/// under way needs it for a step function.
pub trait Wait {
    /// As [`Mutex::lock`].
    fn lock<T>(mutex: &Mutex<T>) -> LockResult<MutexGuard<'_, T>>;
}

struct Block;

impl Wait for Block {
    fn lock<T>(mutex: &Mutex<T>) -> LockResult<MutexGuard<'_, T>> {
        mutex.lock()
    }
}

thread_local! {
    /// Whether this thread is in a call on a simulation, so that another can only come from a step function.
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

struct Table {
    last: SimId,
    /// Each has a lock of its own, so that threads can step different ones at once.
    games: BTreeMap<SimId, Arc<Slot>>,
}

static TABLE: Mutex<Table> = Mutex::new(Table { last: 0, games: BTreeMap::new() });

fn table() -> MutexGuard<'static, Table> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stale(sim: SimId) -> Error {
    let message = format!("there is no simulation {sim}; use one that was opened and has not been freed");
    Error::new(ErrorKind::BadHandle, message)
}

/// Keeps a simulation until it is removed.
pub fn insert(game: Game) -> Result<SimId> {
    let mut table = table();
    let used_up = || Error::new(ErrorKind::BadHandle, "every handle has been used; restart the program");
    let sim = table.last.checked_add(1).ok_or_else(used_up)?;
    table.last = sim;
    table.games.insert(sim, Arc::new(Slot { queue: Mutex::new(()), game: Mutex::new(Some(game)) }));
    Ok(sim)
}

/// Frees a simulation. It waits for any call that is under way, so that the game can free what its controllers use.
pub fn remove(sim: SimId) -> Result {
    remove_by::<Block>(sim)
}

/// As [`remove`], with another way to wait.
pub fn remove_by<W: Wait>(sim: SimId) -> Result {
    let slot = find(sim)?;
    lock::<W>(sim, &slot)?.take().ok_or_else(|| stale(sim))?;
    let mut table = table();
    table.games.remove(&sim);
    if table.games.is_empty() {
        // An emptied map keeps a node, which leak checkers would report.
        table.games = BTreeMap::new();
    }
    Ok(())
}

/// Runs the body of a binding's function, and turns a panic into an error.
pub fn guard<T, E: From<Error>>(
    call: impl FnOnce() -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let cause = cause.unwrap_or("no cause is known");
        let message = format!("baddie has a bug ({cause}); free this simulation, and report it");
        Err(Error::new(ErrorKind::Bug, message).into())
    })
}

/// Takes a turn on a simulation. Call it inside [`guard`]: after a panic, that simulation can only be removed.
pub fn enter<T, E: From<Error>>(
    sim: SimId,
    call: impl FnOnce(&mut Game) -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    enter_by::<Block, T, E>(sim, call)
}

/// As [`enter`], with another way to wait.
pub fn enter_by<W: Wait, T, E: From<Error>>(
    sim: SimId,
    call: impl FnOnce(&mut Game) -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    let slot = find(sim)?;
    let mut game = lock::<W>(sim, &slot)?;
    if slot.game.is_poisoned() {
        return Err(Error::new(ErrorKind::Bug, format!("a bug has broken simulation {sim}; free it")).into());
    }
    let _inside = Inside(IS_INSIDE.replace(true));
    call(game.as_mut().ok_or_else(|| stale(sim))?)
}

/// Puts back what [`IS_INSIDE`] was, even after a panic.
struct Inside(bool);

impl Drop for Inside {
    fn drop(&mut self) {
        IS_INSIDE.set(self.0);
    }
}

fn find(sim: SimId) -> Result<Arc<Slot>> {
    table().games.get(&sim).cloned().ok_or_else(|| stale(sim))
}

/// A call from a step function never waits: it could be waiting for itself.
fn lock<W: Wait>(sim: SimId, slot: &Slot) -> Result<MutexGuard<'_, Option<Game>>> {
    if !IS_INSIDE.get() {
        let _next = W::lock(&slot.queue);
        return Ok(W::lock(&slot.game).unwrap_or_else(PoisonError::into_inner));
    }
    match slot.game.try_lock() {
        Ok(game) => Ok(game),
        Err(TryLockError::Poisoned(broken)) => Ok(broken.into_inner()),
        Err(TryLockError::WouldBlock) => Err(Error::invalid(format!(
            "simulation {sim} is in the middle of a call; do not call it from inside a step function"
        ))),
    }
}
