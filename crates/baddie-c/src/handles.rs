//! The numbers that stand for simulations. None is used twice, so a stale one is always noticed.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use crate::api::{SimId, Status};
use crate::boundary::{Failure, Result, guard};
use crate::game::Game;

/// Empty once the simulation is freed, for a call that was waiting its turn.
type Slot = Mutex<Option<Game>>;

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

fn stale(sim: SimId) -> Failure {
    let message = format!("there is no simulation {sim}; use one that was opened and has not been freed");
    Failure(Status::BadHandle, message)
}

pub fn insert(game: Game) -> Result<SimId> {
    let mut table = table();
    let used_up = || Failure(Status::BadHandle, "every handle has been used; restart the program".into());
    let sim = table.last.checked_add(1).ok_or_else(used_up)?;
    table.last = sim;
    table.games.insert(sim, Arc::new(Mutex::new(Some(game))));
    Ok(sim)
}

/// Waits for any call that is under way, so that the game can free what its controllers use.
pub fn remove(sim: SimId) -> Result {
    let slot = find(sim)?;
    lock(sim, &slot)?.take().ok_or_else(|| stale(sim))?;
    let mut table = table();
    table.games.remove(&sim);
    if table.games.is_empty() {
        // An emptied map keeps a node, which leak checkers would report.
        table.games = BTreeMap::new();
    }
    Ok(())
}

/// Runs the body of a C function on a simulation.
pub fn with(sim: SimId, call: impl FnOnce(&mut Game) -> Result) -> Status {
    guard(|| enter(sim, call))
}

/// Takes a turn on a simulation, for a function that has a [`guard`] of its own.
pub fn enter<T>(sim: SimId, call: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
    let slot = find(sim)?;
    let mut game = lock(sim, &slot)?;
    if slot.is_poisoned() {
        return Err(Failure(Status::Bug, format!("a bug has broken simulation {sim}; free it")));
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
fn lock(sim: SimId, slot: &Slot) -> Result<MutexGuard<'_, Option<Game>>> {
    if !IS_INSIDE.get() {
        return Ok(slot.lock().unwrap_or_else(PoisonError::into_inner));
    }
    match slot.try_lock() {
        Ok(game) => Ok(game),
        Err(TryLockError::Poisoned(broken)) => Ok(broken.into_inner()),
        Err(TryLockError::WouldBlock) => Err(Failure::invalid(format!(
            "simulation {sim} is in the middle of a call; do not call it from inside a step function"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_breaks_only_its_own_simulation() {
        let [broken, other] = [(); 2].map(|()| insert(Game::parse("..", "").unwrap()).unwrap());
        assert_eq!(with(broken, |_| panic!("on purpose")), Status::Bug);
        assert!(!IS_INSIDE.get());
        assert_eq!(with(broken, |_| Ok(())), Status::Bug);
        assert_eq!(with(other, |_| Ok(())), Status::Ok);
        remove(broken).unwrap();
        assert_eq!(with(broken, |_| Ok(())), Status::BadHandle);
    }
}
