//! How far a brain takes its body, and how far beyond that it can hurt.

use super::Brain;

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Range {
    /// It never walks.
    Post,
    /// It walks the same way wherever the player is.
    Beat,
    /// It may go wherever its body can.
    Anywhere,
    /// It always makes for the player.
    Chase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Threat {
    pub range: Range,
    /// The cells that its strike crosses.
    pub strike: u32,
    /// Whether a gaze or a missile carries along its row or column.
    pub shoots: bool,
    /// Whether it floats or passes through terrain, so that no map of where its body goes holds for it.
    pub is_free: bool,
}

impl Threat {
    pub const fn of(range: Range) -> Self {
        Self { range, strike: 0, shoots: false, is_free: false }
    }

    pub fn striking(self, attack_range: f32) -> Self {
        Self { strike: self.strike.max(attack_range.ceil() as u32), ..self }
    }

    pub fn shooting(self) -> Self {
        Self { shoots: true, ..self }
    }

    pub fn roams(self) -> bool {
        self.range >= Range::Anywhere
    }

    /// That of a brain that changes between the two, which may leave a beat and may stop chasing.
    pub fn or(self, other: Self) -> Self {
        let range = if self.range.max(other.range) == Range::Post { Range::Post } else { Range::Anywhere };
        Self {
            range,
            strike: self.strike.max(other.strike),
            shoots: self.shoots || other.shoots,
            is_free: self.is_free || other.is_free,
        }
    }
}

impl Brain {
    pub(crate) fn threat(&self) -> Threat {
        self.driver().threat().striking(self.attack().map_or(0.0, |attack| attack.attack_range))
    }
}
