//! An intent on its way into or out of a call.

use crate::{Facing, Intent};

/// An [`Intent`] that a call is lent has to be in memory. Writing it there by fields and reading it back whole stalls the
/// processor, even on the ticks that make no call. So calls take this, and the intent stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Pressed([f32; 2], [bool; 4], Option<Facing>);

impl From<Intent> for Pressed {
    #[inline(always)]
    fn from(Intent { x, y, jump, drop, attack, dash, look }: Intent) -> Self {
        Self([x, y], [jump, drop, attack, dash], look)
    }
}

impl From<Pressed> for Intent {
    #[inline(always)]
    fn from(Pressed([x, y], [jump, drop, attack, dash], look): Pressed) -> Self {
        Self { x, y, jump, drop, attack, dash, look }
    }
}
