//! Who gives way to whom in a crowd.
//!
//! A hunter that is blocked by one that it outranks posts its route as a lane. Those who must obey
//! step off it, and pass its rank on to whoever is in their own way. Since ranks form one order,
//! someone can always move.

use crate::Level;
use crate::base::rect::Rect;
use crate::base::stored::stored;

/// A hunter's standing among others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rank {
    /// Whose it is.
    pub id: u64,
    /// Equal for hunters that are going to the same place.
    pub goal: u64,
    /// How far it has to go.
    pub cost: u32,
    /// Raised for one that has no room to give way, so that the other backs off.
    pub urgency: u8,
    /// It is as near as it can get.
    pub resting: bool,
    /// One that it has no room to give way to, and no reason to push back.
    pub refuses: Option<u64>,
    /// How many times this rank has been passed on.
    pub depth: u8,
}
stored!(Rank { id, goal, cost, urgency, resting, refuses, depth });

impl Rank {
    /// No chain of pushes is longer, so that a ring of them dies out.
    const DEEPEST: u8 = 64;

    /// Whether this one's owner has to make room for another.
    pub fn obeys(&self, other: &Self) -> bool {
        let is_nearer = (other.cost, other.id) < (self.cost, self.id);
        if other.id == self.id || self.refuses == Some(other.id) || other.depth >= Self::DEEPEST {
            false
        } else if other.urgency != self.urgency {
            other.urgency > self.urgency
        } else if other.goal == self.goal {
            is_nearer
        } else {
            !other.resting && (self.resting || is_nearer)
        }
    }

    pub fn passed_on(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

/// The next moves of a hunter that needs room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane {
    pub owner: u64,
    pub rank: Rank,
    moves: [Rect; Lane::LENGTH],
    length: usize,
}
stored!(Lane { owner, rank, moves, length } if |lane| lane.length <= Lane::LENGTH);

impl Lane {
    /// Those who give way get off all of these moves, so that they take a side passage and do not
    /// just keep ahead.
    pub const LENGTH: usize = 24;
    /// Only those on the first few have to move yet.
    pub const NEAR: usize = 6;

    pub fn new(owner: u64, rank: Rank, rects: impl Iterator<Item = Rect>) -> Self {
        let mut moves = [Rect::default(); Self::LENGTH];
        let length = moves.iter_mut().zip(rects).map(|(slot, rect)| *slot = rect).count();
        Self { owner, rank, moves, length }
    }

    pub fn moves(&self) -> &[Rect] {
        &self.moves[..self.length]
    }

    /// The least box that holds all its moves.
    pub fn bounds(&self) -> Rect {
        let joined = |one: Rect, other: Rect| Rect {
            left: one.left.min(other.left),
            right: one.right.max(other.right),
            top: one.top.min(other.top),
            bottom: one.bottom.max(other.bottom),
        };
        self.moves().iter().copied().reduce(joined).unwrap_or_default()
    }

    /// The first of its moves that overlaps a box.
    pub fn meets(&self, level: &Level, rect: Rect) -> Option<usize> {
        self.moves().iter().position(|&other| {
            let from = other.centre();
            let to = rect.centre();
            let [dx, dy] = level.offset(from, to);
            other.overlaps(rect.shifted([from[0] + dx - to[0], from[1] + dy - to[1]]))
        })
    }
}
