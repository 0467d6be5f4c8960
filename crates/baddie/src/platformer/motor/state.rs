//! Everything that the motor remembers about one body between ticks.

use super::moves::Timers;
use super::physics::SWIFTEST;
use crate::base::fixed::{FAR, Fixed, TILE, cell_of};
use crate::base::stored::Stored;
use crate::{Cell, Footing};

/// One body's place and motion. A [`Motor`](super::Motor) makes it, steps it and reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyState {
    pub(crate) x: Fixed,
    pub(crate) feet: Fixed,
    pub(crate) vx: Fixed,
    pub(crate) vy: Fixed,
    pub(crate) footing: Footing,
    pub(crate) jump_held: bool,
    pub(crate) air_jumps_left: u8,
    /// The column of the ladder last jumped from. It cannot be taken again in the same flight, or
    /// hopping up a ladder would beat climbing it.
    pub(crate) spent_ladder: Option<i16>,
    pub(crate) timers: Timers,
}

/// Stands where the footing would, which is never this, and says that timers come first.
const HAS_TIMERS: u8 = 0x7F;

impl Stored for BodyState {
    fn save(&self, out: &mut Vec<u8>) {
        let Self { x, feet, vx, vy, footing, jump_held, air_jumps_left, spent_ladder, timers } = *self;
        [x, feet, vx, vy].save(out);
        if timers != Timers::REST {
            (HAS_TIMERS, timers).save(out);
        }
        (footing, jump_held).save(out);
        (air_jumps_left, spent_ladder).save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let [x, feet, vx, vy] = Stored::load(input)?;
        let timers =
            if input.first() == Some(&HAS_TIMERS) { <(u8, _)>::load(input)?.1 } else { Timers::REST };
        let (footing, jump_held) = Stored::load(input)?;
        let (air_jumps_left, spent_ladder) = Stored::load(input)?;
        let within = |pair: [Fixed; 2], most: Fixed| pair.iter().all(|value| (-most..=most).contains(value));
        (within([x, feet], FAR + 1024 * TILE) && within([vx, vy], 2 * SWIFTEST)).then_some(Self {
            x,
            feet,
            vx,
            vy,
            footing,
            jump_held,
            air_jumps_left,
            spent_ladder,
            timers,
        })
    }
}

impl BodyState {
    pub(crate) fn still(x: Fixed, feet: Fixed, footing: Footing, air_jumps_left: u8) -> Self {
        let timers = Timers::REST;
        Self { x, feet, vx: 0, vy: 0, footing, jump_held: false, air_jumps_left, spent_ladder: None, timers }
    }

    /// The cell of the feet, in the column of the body's centre.
    #[inline]
    pub fn cell(&self) -> Cell {
        Cell::new(cell_of(self.x), cell_of(self.feet - 1))
    }

    /// What holds the body up.
    pub fn footing(&self) -> Footing {
        self.footing
    }

    /// How many more times it can jump before landing.
    pub fn air_jumps_left(&self) -> u32 {
        self.air_jumps_left.into()
    }

    /// The column of the ladder that it jumped from and cannot take again until it lands.
    #[doc(hidden)]
    pub fn spent_ladder(&self) -> Option<i32> {
        self.spent_ladder.map(i32::from)
    }

    /// All that held jumps, walls and dashes remember, as one number under 2^40. The lowest bit says that
    /// a body with a dash last steered left, and the next that the dash button is down. The rest come
    /// back to zero soon after it stands.
    #[doc(hidden)]
    #[inline]
    pub fn timers(&self) -> u64 {
        self.timers.bits()
    }

    /// Whether a dash or a wall jump holds its sideways speed, whatever the stick does.
    #[doc(hidden)]
    #[inline]
    pub fn is_committed(&self) -> bool {
        self.timers.unpack().is_committed()
    }
}
