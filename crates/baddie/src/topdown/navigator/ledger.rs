//! What has been paid for. It alone decides who waits, so the searches themselves are only caches.

use crate::base::stored::stored;
use crate::brain::cell_budget::{CellBudget, Priority};

/// All of a navigator that a snapshot holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub(super) budget: CellBudget,
    pub(super) tick: u32,
    pub(super) books: Vec<Book>,
}
stored!(Ledger { budget, tick, books });

/// What has been paid for one kind of body.
#[derive(Clone, Debug, Default)]
pub(super) struct Book {
    pub key: u64,
    /// The cells of its grid.
    pub measured: u32,
    /// That of the level which the whole grid was last brought up to.
    pub fingerprint: Option<u64>,
    pub fields: Accounts,
    pub guides: Accounts,
    pub escapes: Accounts,
}
stored!(Book { key, measured, fingerprint, fields, guides, escapes });

/// One account for each search that a cache would hold, the most recently used first.
#[derive(Clone, Debug, Default)]
pub(super) struct Accounts {
    all: Vec<Account>,
}
stored!(Accounts { all });

#[derive(Clone, Copy, Debug)]
struct Account {
    key: u64,
    /// That of the grid.
    stamp: u64,
    paid: u32,
    /// What had been paid before an edit. That much can be bought again at once, or a level that keeps changing would never
    /// be searched to the end.
    credit: u32,
    /// The last tick on which the budget cut it short.
    short_at: Option<u32>,
}
stored!(Account { key, stamp, paid, credit, short_at });

/// A search that a brain wants.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub key: u64,
    pub stamp: u64,
    pub priority: Priority,
    /// How many such searches are kept, and the cost of the memory for one more.
    pub capacity: usize,
    pub memory: u32,
}

impl Ledger {
    /// Forgets all that has been paid for.
    pub fn clear(&mut self) {
        self.books.clear();
    }

    #[inline]
    pub(super) fn index_of(&mut self, key: u64) -> usize {
        self.books.iter().position(|book| book.key == key).unwrap_or_else(|| {
            self.books.push(Book { key, ..Book::default() });
            self.books.len() - 1
        })
    }
}

impl Accounts {
    pub fn holds(&self, key: u64, stamp: u64) -> bool {
        self.all.iter().any(|account| account.key == key && account.stamp == stamp)
    }

    /// Turns to an account, and says how far its search may go from its start. It is `None` if none can be opened.
    #[inline]
    pub fn limit(&mut self, budget: &mut CellBudget, tick: u32, order: Order) -> Option<u32> {
        let allowance = budget.allowance(order.priority);
        match self.all.iter().position(|account| account.key == order.key) {
            Some(0) => {}
            Some(index) => self.all[..=index].rotate_right(1),
            None if allowance > 0 && self.make_room(budget, tick, order) => {
                self.all.insert(0, Account { key: order.key, stamp: 0, paid: 0, credit: 0, short_at: None });
            }
            None => {
                budget.note_refusal();
                return None;
            }
        }
        let account = &mut self.all[0];
        if std::mem::replace(&mut account.stamp, order.stamp) != order.stamp {
            account.credit = account.credit.max(std::mem::take(&mut account.paid));
        }
        Some(if allowance == 0 {
            account.paid
        } else {
            account.paid.max(account.credit).saturating_add(allowance)
        })
    }

    /// Pays for the last account's search to have gone this far. It `is_short` if its limit stopped it.
    #[inline]
    pub fn settle(&mut self, budget: &mut CellBudget, tick: u32, (needed, is_short): (u32, bool)) {
        let Some(account) = self.all.first_mut() else { return };
        let due = needed.saturating_sub(account.paid);
        if due > 0 {
            let again = account.credit.saturating_sub(account.paid).min(due);
            budget.defer(again);
            budget.spend(due - again);
            account.paid = needed;
        }
        if is_short {
            account.short_at = Some(tick);
            if due > 0 { budget.note_short() } else { budget.note_refusal() }
        }
    }

    /// A search that someone is waiting for is not dropped, or many could take turns to undo each other's.
    fn make_room(&mut self, budget: &mut CellBudget, tick: u32, order: Order) -> bool {
        if self.all.len() < order.capacity {
            budget.defer(order.memory);
            return true;
        }
        let is_awaited = |account: &Account| account.short_at.is_some_and(|at| tick.wrapping_sub(at) <= 1);
        self.all.pop_if(|oldest| !is_awaited(oldest)).is_some()
    }
}
