//! What the further moves remember between ticks. At rest it is all zeros, but for the way last steered.

use crate::base::stored::Stored;

/// How the body left its footing, for as long as that matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Takeoff {
    #[default]
    Forgotten,
    /// It walked off an edge, and may still jump.
    Coyote,
    /// It jumped, and the button no longer powers it.
    Coasting,
    Powered(Jump),
}

/// What a jump pushes off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    Footing,
    Air,
    Wall,
}

/// [`Timers`] as the step reads and writes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clocks {
    pub steered_left: bool,
    pub dash_held: bool,
    pub dashing: bool,
    pub air_dashes_used: u8,
    /// The ticks left of the dash, or else of its cooldown.
    pub dash: u16,
    pub takeoff: Takeoff,
    /// The ticks since the takeoff.
    pub age: u8,
    /// The ticks left with no steering.
    pub lock: u8,
    /// The way that a committed jump goes: -1, 0 or 1.
    pub course: i8,
}

/// [`Clocks`] in five bytes, since a search keeps and copies a great many states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Timers([u8; 5]);

impl Timers {
    pub const REST: Self = Self([0; 5]);
    pub(super) const LONGEST_COOLDOWN: u16 = 0xFFF;

    #[inline]
    pub fn bits(self) -> u64 {
        let [a, b, c, d, e] = self.0;
        u64::from_le_bytes([a, b, c, d, e, 0, 0, 0])
    }

    #[inline]
    fn from_bits(bits: u64) -> Self {
        let [a, b, c, d, e, ..] = bits.to_le_bytes();
        Self([a, b, c, d, e])
    }

    #[inline]
    pub fn unpack(self) -> Clocks {
        let bits = self.bits();
        Clocks {
            steered_left: bits & 1 != 0,
            dash_held: bits & 2 != 0,
            dashing: bits & 4 != 0,
            air_dashes_used: (bits >> 3) as u8 & 0xF,
            dash: (bits >> 7) as u16 & Self::LONGEST_COOLDOWN,
            takeoff: match bits >> 19 & 7 {
                1 => Takeoff::Coyote,
                2 => Takeoff::Coasting,
                3 => Takeoff::Powered(Jump::Footing),
                4 => Takeoff::Powered(Jump::Air),
                5 => Takeoff::Powered(Jump::Wall),
                _ => Takeoff::Forgotten,
            },
            course: i8::from(bits >> 22 & 1 != 0) - i8::from(bits >> 23 & 1 != 0),
            age: (bits >> 24) as u8,
            lock: (bits >> 32) as u8,
        }
    }
}

impl Clocks {
    #[inline]
    pub fn pack(self) -> Timers {
        let takeoff = match self.takeoff {
            Takeoff::Forgotten => 0,
            Takeoff::Coyote => 1,
            Takeoff::Coasting => 2,
            Takeoff::Powered(jump) => 3 + jump as u64,
        };
        Timers::from_bits(
            u64::from(self.steered_left)
                | u64::from(self.dash_held) << 1
                | u64::from(self.dashing) << 2
                | u64::from(self.air_dashes_used) << 3
                | u64::from(self.dash) << 7
                | takeoff << 19
                | u64::from(self.course > 0) << 22
                | u64::from(self.course < 0) << 23
                | u64::from(self.age) << 24
                | u64::from(self.lock) << 32,
        )
    }

    /// Whether steering is ignored.
    #[inline]
    pub fn is_committed(&self) -> bool {
        self.dashing || self.lock > 0
    }

    /// Forgets the flight, on the ground or on a ladder.
    #[inline]
    pub fn land(&mut self) {
        (self.takeoff, self.age, self.air_dashes_used, self.course) = (Takeoff::Forgotten, 0, 0, 0);
    }

    #[inline]
    pub fn cut_power(&mut self) {
        if let Takeoff::Powered(_) = self.takeoff {
            self.takeoff = Takeoff::Coasting;
        }
    }
}

impl Stored for Timers {
    fn save(&self, out: &mut Vec<u8>) {
        self.bits().save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        u64::load(input)
            .filter(|&bits| Self::from_bits(bits).unpack().pack().bits() == bits)
            .map(Self::from_bits)
    }
}
