//! Whose turn it is to strike a target. One winds up at a time, and the one who has waited longest goes next.

use crate::base::stored::stored;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Turns {
    /// In order of target.
    all: Vec<Turn>,
}
stored!(Turns { all });

#[derive(Clone, Copy, Debug, PartialEq)]
struct Turn {
    target: u64,
    holder: u64,
    /// Whether the holder has used it on this tick, and is not done.
    is_kept: bool,
    /// Of the others who have asked on this tick: the longest wait, and whose that is.
    next: Option<(u32, u64)>,
}
stored!(Turn { target, holder, is_kept, next });

impl Turns {
    pub(super) fn begin_tick(&mut self) {
        self.all.retain_mut(|turn| {
            let is_kept = std::mem::take(&mut turn.is_kept);
            let next = turn.next.take();
            turn.holder = next.filter(|_| !is_kept).map_or(turn.holder, |next| next.1);
            is_kept || next.is_some()
        });
    }

    /// Whether it is the turn of one who has waited for so many ticks. It has to ask on each tick to keep it.
    pub fn ask(&mut self, target: u64, id: u64, waited: u32) -> bool {
        let index = self.all.binary_search_by_key(&target, |turn| turn.target).unwrap_or_else(|index| {
            self.all.insert(index, Turn { target, holder: id, is_kept: false, next: None });
            index
        });
        let turn = &mut self.all[index];
        turn.is_kept |= turn.holder == id;
        if turn.holder != id && turn.next.is_none_or(|(longest, _)| waited > longest) {
            turn.next = Some((waited, id));
        }
        turn.holder == id
    }

    /// For one who has struck.
    pub fn pass(&mut self, target: u64) {
        if let Ok(index) = self.all.binary_search_by_key(&target, |turn| turn.target) {
            self.all[index].is_kept = false;
        }
    }

    pub(super) fn is_held_by(&self, id: u64) -> bool {
        self.all.iter().any(|turn| turn.holder == id)
    }
}
